"""What a constraint counts in a form: a pattern, an attribute, a conjunction, or a mismatch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.constraints.boards import WordBoard
from sublex.constraints.forms import Forms
from sublex.constraints.patterns import Chain, Pattern, count_matches, starts_of_matches
from sublex.constraints.segments import ANY, BOUNDARY, SegmentSet
from sublex.phonology.words import Words

LONGEST_FAST_WORD = 62  # its places fit a 64-bit integer


class Condition(ABC):
    @abstractmethod
    def count(self, forms: Forms) -> Ints: ...

    def holds(self, forms: Forms) -> Bools:
        """Whether each form violates it at all."""
        return self.count(forms) > 0

    def segment_sets(self) -> Iterator[SegmentSet]:
        return iter(())


@dataclass(frozen=True)
class Tier:
    """The segments that a pattern sees."""

    only: SegmentSet | None = None
    skipping: tuple[SegmentSet, ...] = ()

    def scan(self, words: Words, read: Callable[[WordBoard], Array]) -> Array:
        """What `read` finds in each word's tier."""
        boards = words.remember(self, lambda: self._boards(words))
        if len(boards) == 1:
            return read(*boards)
        in_order = np.argsort(words.lengths > LONGEST_FAST_WORD, kind="stable").argsort()
        return np.concatenate([read(board) for board in boards])[in_order]

    def _boards(self, words: Words) -> list[WordBoard]:
        """Very long words go apart, so that they do not slow the others down."""
        inventory, grid = words.inventory, words.grid
        grids = [grid]
        if grid.shape[1] > LONGEST_FAST_WORD + 1:
            is_long = words.lengths > LONGEST_FAST_WORD
            grids = [grid[~is_long, : LONGEST_FAST_WORD + 1], grid[is_long]]
        # The words keep their boards, so the boards get copies, and make no cycle of references.
        copies = (Words(inventory, part) for part in grids)
        return [WordBoard(copy, self._cells(copy)) for copy in copies]

    def _cells(self, words: Words) -> Bools | None:
        """Those that are on the tier, or None if all are."""
        skipping = [skipped for skipped in self.skipping if skipped.members(words.inventory).any()]
        if not (self.only or skipping):
            return None
        cells = (self.only or ANY).cells(words)
        for skipped in skipping:
            cells &= ~skipped.cells(words)
        return cells


@dataclass(frozen=True)
class Matches(Condition):
    pattern: Pattern
    tier: Tier = Tier(skipping=(BOUNDARY,))
    lazy: bool = False
    overlap: bool = True  # matches may share segments

    def count(self, forms: Forms) -> Ints:
        count = partial(count_matches, self.pattern, lazy=self.lazy, overlap=self.overlap)
        return self.tier.scan(forms.words, count)

    def holds(self, forms: Forms) -> Bools:
        return self.tier.scan(
            forms.words, lambda board: starts_of_matches(self.pattern, board) != 0
        )

    def segments_at(self, part: int, words: Words) -> Ints:
        """The segment that one part of an anchored chain matches in each word, or 0."""
        assert isinstance(self.pattern, Chain)
        before, after = Chain(self.pattern.parts[:part]), Chain(self.pattern.parts[part + 1 :])

        def read(board: WordBoard) -> Ints:
            ends = before.step(board.everywhere, board, forward=True)
            return board.segments_after(ends & (starts_of_matches(after, board) >> 1))

        # A pool asks this once of each of many tiers, so a copy takes their boards away with it.
        return self.tier.scan(Words(words.inventory, words.grid), read)

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.pattern.segment_sets()


@dataclass(frozen=True)
class HasAttribute(Condition):
    column: str
    value: str

    def count(self, forms: Forms) -> Ints:
        column, wanted = forms.columns[self.column], self.value.casefold()
        return np.array([wanted in values for values in column.values], np.int16)[column.of_words]


@dataclass(frozen=True)
class Conjunction(Condition):
    """Violated once by a word that meets all the required conditions and none of the others."""

    required: tuple[Condition, ...]
    excluded: tuple[Condition, ...] = ()

    def count(self, forms: Forms) -> Ints:
        return self.holds(forms).astype(np.int16)

    def holds(self, forms: Forms) -> Bools:
        met = np.ones(len(forms.words), bool)
        for condition in self.required:
            met &= condition.holds(forms)
        for condition in self.excluded:
            met &= ~condition.holds(forms)
        return met

    def segment_sets(self) -> Iterator[SegmentSet]:
        for condition in self.required + self.excluded:
            yield from condition.segment_sets()


@dataclass(frozen=True)
class Faithfulness(Condition):
    """Max, Dep, or Ident of a feature (or of the whole segment), for a class of segments."""

    kind: str
    family: str
    segments: SegmentSet  # in the input for Max, else in the output
    feature: str | None = None

    def count(self, forms: Forms) -> Ints:
        if self.family not in forms.correspondences:
            return np.zeros(len(forms.words), np.int16)
        correspondence = forms.correspondences[self.family]
        inventory = forms.words.inventory
        rows, old, new = correspondence.unfaithful
        if self.kind == "Ident":
            values = inventory.values(self.feature) if self.feature else np.arange(len(inventory))
            kinds = np.unique(values, return_inverse=True)[1]
            violated = (old > 0) & (kinds[old] != kinds[new])
        else:
            violated = (new if self.kind == "Max" else old) == 0
        violated &= self.segments.members(inventory)[old if self.kind == "Max" else new]
        return np.bincount(rows[violated], minlength=len(forms.words)).astype(np.int16)

    def segment_sets(self) -> Iterator[SegmentSet]:
        yield self.segments


@dataclass(frozen=True)
class Linearity(Faithfulness):
    """Violated by each two segments that have changed places."""

    def count(self, forms: Forms) -> Ints:
        counts = np.zeros(len(forms.words), np.int16)
        if self.family in forms.correspondences:
            sources = forms.correspondences[self.family].sources
            for shift in range(1, sources.shape[1]):
                earlier, later = sources[:, :-shift], sources[:, shift:]
                counts += ((earlier > later) & (later > 0)).sum(axis=1, dtype=np.int16)
        return counts
