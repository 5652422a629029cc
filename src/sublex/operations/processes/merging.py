"""Restating the chosen processes more simply, where several of them turn out to be one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from sublex.operations.alternations import Alternation
from sublex.operations.changes import Change, FeatureChange, Insertion
from sublex.operations.generalisation import harmonised, searched
from sublex.operations.operation import Operation
from sublex.operations.processes.recipes import NEARLY_ALL, Members, Recipe, is_suffix, members_of
from sublex.phonology.classes import familiar_classes
from sublex.phonology.words import Words

HARMONY = 0.98  # of its words that an affix must get right: variation needs rival allomorphs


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
