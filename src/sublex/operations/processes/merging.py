"""Restating the chosen processes more simply, where several of them turn out to be one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sublex.operations.alternations import Alternation
from sublex.operations.changes import Change, FeatureChange, Insertion
from sublex.operations.generalisation import Generalisation, harmonised, searched
from sublex.operations.operation import Members, Operation
from sublex.operations.processes.recipes import NEARLY_ALL, Recipe, is_suffix, rows_by_process
from sublex.phonology.classes import familiar_classes
from sublex.phonology.words import Words

HARMONY = 0.98  # of its words that an affix must get right: variation needs rival allomorphs

Replacements = dict[tuple[int, Operation], Operation]  # by the row and the process that it took


def with_wider_processes(recipes: Sequence[Recipe], stems: Words) -> list[Recipe]:
    """One change at a class's first or last member, or one affix that harmonises."""
    members = _members(recipes)
    in_stems = {p: rows for p, rows in members.items() if not is_suffix(p.changes[0])}
    classes = partial(familiar_classes, stems.inventory, 3)
    recipes = _widened(recipes, members, searched(stems, in_stems, classes), stems, NEARLY_ALL)
    members = _members(recipes)
    return _widened(recipes, members, harmonised(stems, members), stems, HARMONY)


def _members(recipes: Sequence[Recipe]) -> Members:
    return rows_by_process(recipe.changes + recipe.suffixes for recipe in recipes)


def _widened(
    recipes: Sequence[Recipe],
    members: Members,
    generalisations: Iterable[Generalisation],
    stems: Words,
    least_share: float,
) -> list[Recipe]:
    """A wider process is adopted if it serves that share of its family's words, and clearly more
    than any one of the family does. It then takes over from like processes wherever it can."""
    replacements: Replacements = {}
    for wider, family in generalisations:
        in_family = _replacements(wider, family, stems)
        sizes = [len(rows) for rows in family.values()]
        if len(in_family) >= least_share * sum(sizes) and NEARLY_ALL * len(in_family) > max(sizes):
            alike = {p: rows for p, rows in members.items() if _kind(p) == _kind(wider)}
            replacements = _replacements(wider, alike, stems) | in_family | replacements
    widened = list(recipes)
    for row in {row for row, _ in replacements}:
        recipe = recipes[row]
        changes = tuple([replacements.get((row, p), p) for p in recipe.changes])
        suffixes = tuple([replacements.get((row, p), p) for p in recipe.suffixes])
        widened[row] = Recipe(recipe.ending, changes, suffixes)
    return widened


def _replacements(wider: Operation, family: Members, stems: Words) -> Replacements:
    """The uses of a family's processes for which a wider one does the same."""
    replacements = {}
    for process, rows in family.items():
        words = stems[np.array(rows)]
        is_same = process.apply(words).strings() == wider.apply(words).strings()
        for row in np.compress(is_same, rows).tolist():
            replacements[row, process] = wider
    return replacements


def _kind(process: Operation) -> str:
    change = process.changes[0]
    if is_suffix(change):
        return "suffix"
    return "insertion" if isinstance(change, Insertion) else "other"


def with_attested_alternations(recipes: Sequence[Recipe], stems: Words) -> list[Recipe]:
    """An alternation lists only the segments that take it, and none if features say it all."""
    restated = list(recipes)
    for process, rows in rows_by_process(recipe.changes for recipe in recipes).items():
        (change,) = process.changes
        if isinstance(change, Alternation):
            simpler = Operation((_as_attested(change, stems[np.array(rows)]),))
            for row in rows:
                changes = tuple(simpler if p == process else p for p in restated[row].changes)
                restated[row] = restated[row]._replace(changes=changes)
    return restated


def _as_attested(alternation: Alternation, stems: Words) -> Change:
    inventory = stems.inventory
    attested = set(map(chr, alternation.locus.first_segments(stems).tolist()))
    listed = zip(alternation.source, alternation.segments, strict=True)
    mapping = {old: new for old, new in listed if old in attested}
    differences = (inventory.difference(ord(old), ord(new)) for old, new in mapping.items())
    values = tuple(sorted(set().union(*differences)))
    if all(inventory.result(ord(old), values) == ord(new) for old, new in mapping.items()):
        return FeatureChange(alternation.locus, values)
    return replace(alternation, source="".join(mapping), segments="".join(mapping.values()))
