"""Recipes that make more pairs than those whose own edits suggested them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from sublex.arrays import Array
from sublex.operations.alignment import WordPair
from sublex.operations.changes import Change
from sublex.operations.material import Copy
from sublex.operations.operation import Operation
from sublex.operations.processes.recipes import Recipe, fixed_suffix, is_suffix, materials
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

MOST_TRIED = 12  # recipes, on the pairs of all the others
SAMPLE = 50  # pairs, on which a rule for all is tried first

Rivals = Callable[[Change], list[Change]]


def widened(
    recipes: Sequence[Recipe], inventory: Inventory, pairs: Sequence[WordPair], rivals: Rivals
) -> list[Recipe]:
    bases = Words.of(inventory, [base for base, _ in pairs])
    derivatives = np.array([derivative for _, derivative in pairs])
    rule = _rule_for_all(recipes, bases, derivatives, rivals)
    if rule:
        return [rule] * len(pairs)
    return _with_widest_recipes(recipes, bases, derivatives, rivals)


def _with_widest_recipes(
    recipes: Sequence[Recipe],
    bases: Words,
    derivatives: Array,
    rivals: Rivals,
) -> list[Recipe]:
    """Each pair takes the recipe that makes the most pairs, of the common ones that make it."""
    counts = Counter(recipes)
    widest = list(recipes)
    reach = np.array([counts[recipe] for recipe in recipes])  # of each pair's recipe
    for common, count in counts.most_common(MOST_TRIED):
        # Only copies and prosody let a recipe make a pair whose own edits did not suggest it.
        is_plain = common.ending.changes or all(map(fixed_suffix, common.processes))
        if is_plain or not 1 < count < len(recipes):
            continue
        for recipe in _variants(common, rivals, MOST_TRIED):
            made = Operation.of_all(recipe.processes).apply(bases)
            rows = np.flatnonzero(~made.vacuous & made.fits & (made.strings() == derivatives))
            for row in rows[reach[rows] < len(rows)].tolist():
                widest[row], reach[row] = recipe, len(rows)
    return widest


def _variants(recipe: Recipe, rivals: Rivals, most: int | None) -> Iterator[Recipe]:
    """The recipe, and if it is one copy, that copy's rivals. A copy may be of a part, such as an
    onset, that is empty in some words."""
    yield recipe
    changes = Operation.of_all(recipe.processes).changes
    if len(changes) == 1 and any(isinstance(part, Copy) for part in materials(changes)):
        for rival in rivals(changes[0])[:most]:
            processes = (Operation((rival,)),)
            yield Recipe(suffixes=processes) if is_suffix(rival) else Recipe(changes=processes)


def _rule_for_all(
    recipes: Sequence[Recipe],
    bases: Words,
    derivatives: Array,
    rivals: Rivals,
) -> Recipe | None:
    """A common recipe that makes every pair, if only by doing nothing to some."""
    few = slice(None, None, 1 + len(bases) // SAMPLE)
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
