"""The changes that stems undergo in a lexicon, freed from the places where they were seen."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

import numpy as np

from sublex.operations.alignment import Alignment, Edit
from sublex.operations.changes import Insertion
from sublex.operations.operation import Operation
from sublex.phonology.classes import is_internal
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.words import Words

MOST_COMBINATIONS = 40  # of several changes in one stem


class StemChange(NamedTuple):
    """One segment for another, a deletion, an insertion, or two segments swapped."""

    old: str
    new: str

    @property
    def is_substitution(self) -> bool:
        return len(self.old) == len(self.new) == 1


def observed_changes(
    inventory: Inventory, homes: Mapping[tuple[Word, Word], Operation]
) -> set[StemChange]:
    """`homes` has the operation that takes each input to its output."""
    inputs: dict[Operation, list[Word]] = {}
    for (form, _), operation in homes.items():
        inputs.setdefault(operation, []).append(form)
    changes = set()
    for operation, forms in inputs.items():
        made = operation.apply(Words.of(inventory, forms)).correspondence
        _, before, after = made.unfaithful
        for old, new in set(zip(before.tolist(), after.tolist(), strict=True)):
            if old:
                changes.add(StemChange(chr(old), chr(new) if new else ""))
        sources, grid = made.sources, made.outputs.grid
        is_swap = (sources[:, :-1] == sources[:, 1:] + 1) & (sources[:, 1:] > 0)
        for row, column in np.argwhere(is_swap).tolist():
            swapped = chr(grid[row, column]) + chr(grid[row, column + 1])
            changes.add(StemChange(swapped[::-1], swapped))
        for change in operation.changes:
            is_inside = isinstance(change, Insertion) and not change.edge
            if is_inside and len(change.introduces) == 1:
                changes.add(StemChange("", change.introduces))
    return changes


def major_class(inventory: Inventory, segment: str) -> tuple[bool, bool]:
    """Vowel, sonorant consonant or obstruent."""
    return bool(inventory.nuclei()[ord(segment)]), bool(inventory.plus("sonorant")[ord(segment)])


class StemChanges:
    """Where each change could apply.

    A change of features applies to any segment of the same major class, if the language has the
    result. A deletion applies to the same segment, a swap to neighbours of the same major classes,
    and an insertion between any two segments.
    """

    def __init__(self, inventory: Inventory, changes: Sequence[StemChange]) -> None:
        self._inventory = inventory
        self._substitutions = [change for change in changes if change.is_substitution]
        self._deleted = {change.old for change in changes if not change.new}
        self._inserted = [change.new for change in changes if not change.old]
        self._swapped = {self._classes(change.old) for change in changes if len(change.old) == 2}
        self._outcomes: dict[str, list[str]] = {}

    def variants(self, form: str, in_stem: Sequence[bool]) -> Iterator[Alignment]:
        """Each change alone, then two, three and so on for as long as they are few. Otherwise one
        more variant makes each segment's first change everywhere at once."""
        edits = list(self._edits(form, in_stem))
        yield from combinations(edits, 1)
        budget = MOST_COMBINATIONS
        for size in range(2, len(edits) + 1):
            budget -= comb(len(edits), size)
            if budget < 0:
                yield self._everywhere(edits)
                return
            yield from filter(_are_apart, combinations(edits, size))

    def _edits(self, form: str, in_stem: Sequence[bool]) -> Iterator[Edit]:
        for at, segment in enumerate(form):
            if not in_stem[at]:
                continue
            if at and in_stem[at - 1]:
                yield from (Edit(at, at, inserted) for inserted in self._inserted)
            for outcome in self._outcomes_of(segment):
                yield Edit(at, at + 1, outcome)
            two = form[at : at + 2]
            is_pair = self._swapped and len(set(two)) == 2 and in_stem[at + 1]
            if is_pair and self._classes(two) in self._swapped:
                yield Edit(at, at + 2, two[::-1])

    @staticmethod
    def _everywhere(edits: list[Edit]) -> Alignment:
        firsts: dict[int, Edit] = {}
        for edit in edits:
            if edit.end - edit.start == len(edit.material) == 1:
                firsts.setdefault(edit.start, edit)
        return tuple(firsts.values())

    def _outcomes_of(self, segment: str) -> list[str]:
        if segment not in self._outcomes:
            results = {self._result(segment, change) for change in self._substitutions} - {segment}
            deletion = [""] if segment in self._deleted else []
            self._outcomes[segment] = sorted(results) + deletion
        return self._outcomes[segment]

    def _result(self, segment: str, change: StemChange) -> str:
        inventory = self._inventory
        if segment == change.old:
            return change.new
        values = inventory.difference(ord(change.old), ord(change.new))
        is_alike = self._classes(segment) == self._classes(change.old)
        if not is_alike or any(is_internal(name) for name, _ in values):
            return segment
        result = inventory.result(ord(segment), values)
        return chr(result) if 0 < result <= len(inventory.attested) else segment

    def _classes(self, segments: str) -> tuple[tuple[bool, bool], ...]:
        return tuple(major_class(self._inventory, segment) for segment in segments)


def _are_apart(edits: Alignment) -> bool:
    return all(a.end <= b.start and a.start < b.end for a, b in pairwise(edits))


def edited(form: str, edits: Alignment) -> Word:
    for start, end, material in reversed(edits):
        form = form[:start] + material + form[end:]
    return Word(form)
