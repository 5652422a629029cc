"""Recipes that make more pairs than those whose own edits suggested them."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from sublex.arrays import Array
from sublex.operations.changes import Change
from sublex.operations.material import Copy
from sublex.operations.operation import Operation
from sublex.operations.processes.recipes import Recipe, fixed_suffix, is_suffix, materials
from sublex.phonology.words import Words

MOST_TRIED = 12  # recipes, on the pairs of all the others


def with_widest_recipes(
    recipes: Sequence[Recipe],
    bases: Words,
    derivatives: Array,
    rivals: Callable[[Change], list[Change]],
) -> list[Recipe]:
    """Each pair takes the recipe that makes the most pairs, of the common ones that make it."""
    counts = Counter(recipes)
    widest, reach = list(recipes), np.array([counts[recipe] for recipe in recipes])
    # Only copies and prosody let a recipe make a pair whose own edits did not suggest it.
    common = [
        recipe
        for recipe, count in counts.most_common(MOST_TRIED)
        if 1 < count < len(recipes)
        and not recipe.ending.changes
        and not all(map(fixed_suffix, recipe.processes))
    ]
    for recipe in [variant for own in common for variant in _variants(own, rivals, MOST_TRIED)]:
        whole = Operation(
            tuple(change for process in recipe.processes for change in process.changes)
        )
        made = whole.apply(bases)
        rows = np.flatnonzero(made.fits & ~made.vacuous & (made.outputs.strings() == derivatives))
        for row in rows[reach[rows] < len(rows)].tolist():
            widest[row], reach[row] = recipe, len(rows)
    return widest


def _variants(
    recipe: Recipe, rivals: Callable[[Change], list[Change]], most: int | None
) -> list[Recipe]:
    """A copy may be of a part, such as an onset, that is empty in some words."""
    changes = [change for process in recipe.processes for change in process.changes]
    if len(changes) != 1 or not any(isinstance(part, Copy) for part in materials(changes)):
        return [recipe]
    processes = [(Operation((rival,)),) for rival in rivals(changes[0])[:most]]
    return [
        recipe,
        *(
            Recipe(suffixes=p) if is_suffix(p[0].changes[0]) else Recipe(changes=p)
            for p in processes
        ),
    ]


def rule_for_all(
    recipes: Sequence[Recipe],
    bases: Words,
    derivatives: Array,
    rivals: Callable[[Change], list[Change]],
) -> Recipe | None:
    """A common recipe that makes every pair, if only by doing nothing to some."""
    few = slice(None, None, 1 + len(bases) // 50)
    sample = Words(bases.inventory, bases.grid[few])
    for common, _ in Counter(recipes).most_common(3):
        for recipe in _variants(common, rivals, None):
            if _makes(recipe, sample, derivatives[few]) and _makes(recipe, bases, derivatives):
                return recipe
    return None


def _makes(recipe: Recipe, words: Words, derivatives: Array) -> bool:
    for process in recipe.processes:
        made = process.apply(words)
        if not made.fits.all():
            return False
        words = made.outputs
    return bool((words.strings() == derivatives).all())
