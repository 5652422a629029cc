"""Restating the chosen processes more simply, where several of them turn out to be one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from sublex.arrays import Array
from sublex.operations.alternations import Alternation
from sublex.operations.changes import Change, Deletion, FeatureChange, Insertion
from sublex.operations.generalisation import harmonised, searched
from sublex.operations.material import Copy
from sublex.operations.operation import Operation
from sublex.operations.processes.recipes import Recipe, ending, fixed_suffix, is_suffix, materials
from sublex.phonology.classes import familiar_classes
from sublex.phonology.words import Words

HARMONY = 0.98  # of its words that an affix must get right: variation needs rival allomorphs
NEARLY_ALL = 0.9
MOST_TRIED = 12  # recipes, on the pairs of all the others

Members = dict[Operation, list[int]]


def members_of(lists: Iterable[Iterable[Operation]]) -> Members:
    members: Members = {}
    for row, processes in enumerate(lists):
        for process in processes:
            members.setdefault(process, []).append(row)
    return members


def _outputs(process: Operation, words: Words) -> list[str]:
    made = process.apply(words)
    return np.where(made.fits, made.outputs.strings(), "").tolist()


def _replacements(
    wider: Operation, family: Members, stems: Words
) -> dict[tuple[int, Operation], Operation]:
    """The uses of a family's processes for which a wider one does the same."""
    found = {}
    for process, rows in family.items():
        words = stems[np.array(rows)]
        for row, old, new in zip(
            rows, _outputs(process, words), _outputs(wider, words), strict=True
        ):
            if old == new:
                found[row, process] = wider
    return found


def with_wider_processes(recipes: Sequence[Recipe], stems: Words) -> list[Recipe]:
    """One change at a class's first or last member, or one affix that harmonises."""
    classes = cache(lambda: familiar_classes(stems.inventory, 3))
    searches: list[tuple[Callable[[Members], Iterable[tuple[Operation, Any]]], float]] = [
        (lambda members: searched(stems, _within_stems(members), classes), NEARLY_ALL),
        (lambda members: harmonised(stems, members), HARMONY),
    ]
    for search, needed in searches:
        members = members_of((*recipe.changes, *recipe.suffixes) for recipe in recipes)
        replaced: dict[tuple[int, Operation], Operation] = {}
        for wider, family in search(members):
            found = _replacements(wider, family, stems)
            sizes = [len(rows) for rows in family.values()]
            if len(found) >= needed * sum(sizes) and NEARLY_ALL * len(found) > max(sizes):
                kin = {p: rows for p, rows in members.items() if _are_alike(p, wider)}
                replaced = _replacements(wider, kin, stems) | found | replaced
        rows = {row for row, _ in replaced}
        recipes = [
            _replaced(recipe, row, replaced) if row in rows else recipe
            for row, recipe in enumerate(recipes)
        ]
    return list(recipes)


def _are_alike(one: Operation, other: Operation) -> bool:
    """Both are suffixes, or both insertions of another kind, or neither."""
    sides = (one.changes[0], other.changes[0])
    return len({(isinstance(change, Insertion), is_suffix(change)) for change in sides}) == 1


def _within_stems(members: Members) -> Members:
    return {process: rows for process, rows in members.items() if not is_suffix(process.changes[0])}


def _replaced(recipe: Recipe, row: int, replaced: dict[tuple[int, Operation], Operation]) -> Recipe:
    changes = tuple(replaced.get((row, process), process) for process in recipe.changes)
    suffixes = tuple(replaced.get((row, process), process) for process in recipe.suffixes)
    return recipe._replace(changes=changes, suffixes=suffixes)


def with_attested_alternations(recipes: Sequence[Recipe], stems: Words) -> list[Recipe]:
    """An alternation lists only the segments that take it, and none if features say it all."""
    inventory, restated = stems.inventory, {}
    for process, rows in members_of(recipe.changes for recipe in recipes).items():
        (change,) = process.changes
        if isinstance(change, Alternation):
            words = stems[np.array(rows)]
            used = set(map(chr, words.at(change.locus.find(words)[0]).tolist()))
            mapping = {
                a: b for a, b in zip(change.source, change.segments, strict=True) if a in used
            }
            simpler: Change = replace(
                change, source="".join(mapping), segments="".join(mapping.values())
            )
            differences = (inventory.difference(ord(a), ord(b)) for a, b in mapping.items())
            values = tuple(sorted(set().union(*differences)))
            if all(inventory.result(ord(a), values) == ord(b) for a, b in mapping.items()):
                simpler = FeatureChange(change.locus, values)
            restated[process] = Operation((simpler,))
    return (
        [r._replace(changes=tuple(restated.get(p, p) for p in r.changes)) for r in recipes]
        if restated
        else list(recipes)
    )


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


def with_named_endings(recipes: Sequence[Recipe], lost: Sequence[str]) -> list[Recipe]:
    """A deletion that few endings undergo is stated of each of them: that is its condition."""
    counts = Counter(zip((recipe.ending for recipe in recipes), lost, strict=True))
    sizes = Counter(recipe.ending for recipe in recipes)
    named = []
    for recipe, segments in zip(recipes, lost, strict=True):
        count, size = counts[recipe.ending, segments], sizes[recipe.ending]
        is_deletion = segments and (size == 1 or isinstance(recipe.ending.changes[0], Deletion))
        is_rule = size >= NEARLY_ALL * len(recipes)
        if is_deletion and len(recipes) > 1 and (count == size or (count > 2 and not is_rule)):
            recipe = recipe._replace(ending=Operation((ending(segments),)))
        named.append(recipe)
    return named


def with_replaced_endings(recipes: Sequence[Recipe]) -> list[Recipe]:
    """A suffix that only ever stands in the place of one ending makes one process with its loss."""
    uses = Counter(process for recipe in recipes for process in recipe.suffixes)
    after = Counter((recipe.ending, recipe.suffixes[0]) for recipe in recipes if recipe.suffixes)
    changed = {process for recipe in recipes if recipe.changes for process in recipe.suffixes}
    losses = Counter(recipe.ending for recipe in recipes)
    joined = []
    for recipe in recipes:
        if recipe.ending.changes and recipe.suffixes and fixed_suffix(recipe.suffixes[0]):
            first, *rest = recipe.suffixes
            count = after[recipe.ending, first]
            # An ending that most words lose is a choice of its own, and leaves a stem to judge.
            is_citation_ending = (
                2 * losses[recipe.ending] > len(recipes) and count < losses[recipe.ending]
            )
            if count == uses[first] and not is_citation_ending and first not in changed:
                replacement = replace(first, changes=recipe.ending.changes + first.changes)
                recipe = recipe._replace(ending=replacement, suffixes=tuple(rest))
        joined.append(recipe)
    return joined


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
