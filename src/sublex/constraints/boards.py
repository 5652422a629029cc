"""Many words as bit sets. A word's places, before each segment and at its end, are the bits of one
integer, and an array has such an integer for each word."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.constraints.segments import ANY, SegmentSet, position_cells
from sublex.phonology.words import Words, squeeze


class Board(ABC):
    def __init__(self, right: Array, width: int) -> None:
        self.right = right  # the place at the end of each word
        self.width = width  # the most places that a word has
        self.everywhere = (right << 1) - 1
        self._before: dict[SegmentSet, Array] = {}
        self._runs: dict[SegmentSet, list[Array]] = {}

    def before(self, segments: SegmentSet) -> Array:
        """The places just before a member of the set."""
        places = self._before.get(segments)
        if places is None:
            places = self._before[segments] = self._find(segments)
        return places

    def runs(self, segments: SegmentSet) -> list[Array]:
        """The places just before 1 member of the set, before 2 in a row, before 4, and so on."""
        if segments not in self._runs:
            self._runs[segments] = self._find_runs(segments)
        return self._runs[segments]

    @abstractmethod
    def _find(self, segments: SegmentSet) -> Array: ...

    @abstractmethod
    def _find_runs(self, segments: SegmentSet) -> list[Array]: ...


class WordBoard(Board):
    """Words, or the cells of them that are on one tier."""

    def __init__(self, words: Words, tier: Bools | None = None) -> None:
        self._words, self._tier = words, tier
        self._grid = self._on_tier(words.grid)
        width = self._grid.shape[1]
        self._bits = np.array([1 << i for i in range(width)], np.min_scalar_type(1 << width))
        super().__init__(self._bits[self._grid.argmin(axis=1)], width)

    def segments_after(self, places: Array) -> Ints:
        """For one place in each word, the segment there. No place gives 0."""
        columns = np.where(places != 0, np.searchsorted(self._bits, places), -1)
        return self._grid[np.arange(len(places)), columns]

    def _on_tier(self, cells: Array) -> Array:
        if self._tier is None:
            return cells
        (squeezed,) = squeeze(self._tier, cells)
        return squeezed

    @cached_property
    def _before_each(self) -> Array:
        """Segments × words: the places just before that segment."""
        count = len(self._grid)
        places = np.zeros((self._grid.max(initial=0) + 1, count), self._bits.dtype)
        cells = self._grid.T.astype(np.intp) * count + np.arange(count)
        for column, bit in zip(cells, self._bits, strict=True):
            places.ravel()[column] |= bit
        return places

    def _find(self, segments: SegmentSet) -> Array:
        if segments == ANY:
            return self.everywhere >> 1
        members = segments.members(self._words.inventory)[: len(self._before_each)]
        places = np.bitwise_or.reduce(self._before_each[members], axis=0, initial=0)
        for position, wanted in segments.positions:
            places &= self._on_tier(position_cells(self._words, position) == wanted) @ self._bits
        return places

    def _find_runs(self, segments: SegmentSet) -> list[Array]:
        runs: list[Array] = []
        places = self.before(segments)
        while places.any():
            length = 1 << len(runs)
            runs.append(places)
            places = places & (places >> length)
        return runs


class PartialBoard(Board):
    """Some of the words of another board."""

    def __init__(self, whole: Board, rows: Ints) -> None:
        super().__init__(whole.right[rows], whole.width)
        self._whole, self._rows = whole, rows

    def _find(self, segments: SegmentSet) -> Array:
        return self._whole.before(segments)[self._rows]

    def _find_runs(self, segments: SegmentSet) -> list[Array]:
        return [places[self._rows] for places in self._whole.runs(segments)]
