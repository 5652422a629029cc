"""Regular expressions over segments, matched against all words at once.

A word's places (before each segment, and at its end) are the bits of one integer. A pattern maps
the set of places where it may start to the set where it may end, or the reverse. Nothing
backtracks, so no pattern is slow.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.constraints.segments import SegmentSet, position_cells
from sublex.phonology.words import Words, squeeze


class Board:
    """Words, or one tier of them, as bit sets."""

    def __init__(self, words: Words, tier: Bools | None = None) -> None:
        self._words, self._tier = Words(words.inventory, words.grid), tier  # no cycle of references
        self.grid = words.grid if tier is None else squeeze(tier, words.grid)[0]
        self.width = self.grid.shape[1]
        self._bits = np.array(
            [1 << i for i in range(self.width)], np.min_scalar_type(1 << self.width)
        )
        self.right = self._bits[np.count_nonzero(self.grid, axis=1)]
        self.left = np.ones_like(self.right)
        self.everywhere = (self.right << 1) - 1
        self._planes = np.zeros((len(words.inventory), len(words)), self._bits.dtype)
        for column, bit in zip(self.grid.T, self._bits, strict=True):
            self._planes[column, np.arange(len(words))] |= bit
        self._known: dict[SegmentSet, Array] = {}

    def segments_after(self, places: Array) -> Ints:
        """For one place in each word, the segment there. No place gives 0."""
        return (self.grid * (places[:, None] & self._bits != 0)).max(axis=1)

    def before(self, segments: SegmentSet) -> Array:
        """The places just before a member of the set."""
        if segments not in self._known:
            members = segments.members(self._words.inventory)[: len(self._planes)]
            places = np.bitwise_or.reduce(self._planes[members], axis=0, initial=0)
            for position, wanted in segments.positions:
                cells = position_cells(self._words, position) == wanted
                places &= (
                    cells if self._tier is None else squeeze(self._tier, cells)[0]
                ) @ self._bits
            self._known[segments] = places
        return self._known[segments]


class Pattern(ABC):
    @abstractmethod
    def step(self, places: Array, board: Board, forward: bool) -> Array: ...

    def segment_sets(self) -> Iterator[SegmentSet]:
        return iter(())


@dataclass(frozen=True)
class One(Pattern):
    segments: SegmentSet

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        before = board.before(self.segments)
        return (places & before) << 1 if forward else (places >> 1) & before

    def segment_sets(self) -> Iterator[SegmentSet]:
        yield self.segments


@dataclass(frozen=True)
class Edge(Pattern):
    left: bool = True
    right: bool = True

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        return places & (board.left * self.left | board.right * self.right)


@dataclass(frozen=True)
class Chain(Pattern):
    parts: tuple[Pattern, ...]

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        for part in self.parts if forward else reversed(self.parts):
            places = part.step(places, board, forward)
        return places

    def segment_sets(self) -> Iterator[SegmentSet]:
        return (found for part in self.parts for found in part.segment_sets())


@dataclass(frozen=True)
class Choice(Chain):
    def step(self, places: Array, board: Board, forward: bool) -> Array:
        return np.bitwise_or.reduce([part.step(places, board, forward) for part in self.parts])


@dataclass(frozen=True)
class Repeat(Pattern):
    part: Pattern
    least: int = 0
    most: int | None = None

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        for _ in range(min(self.least, board.width)):
            places = self.part.step(places, board, forward)
        reached = places
        for _ in range(
            board.width if self.most is None else min(self.most - self.least, board.width)
        ):
            places = self.part.step(places, board, forward) & ~reached
            if not places.any():
                break
            reached = reached | places
        return reached

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.part.segment_sets()


@dataclass(frozen=True)
class Look(Pattern):
    part: Pattern
    behind: bool
    negated: bool

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        found = self.part.step(board.everywhere, board, self.behind)
        return places & (~found if self.negated else found)

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.part.segment_sets()


def count_matches(pattern: Pattern, board: Board, lazy: bool, overlap: bool) -> Ints:
    """The matches that lie inside no other, each as long (or short) as it can be. Without
    `overlap`, a match can start only where the last one ended."""
    starts = pattern.step(board.everywhere, board, forward=False)
    if isinstance(pattern, Chain) and _is_anchored(pattern):
        return (starts != 0).astype(np.int16)
    counts = np.zeros(len(starts), np.int16)
    reached = np.zeros_like(starts)
    while starts.any():
        start = _lowest(starts)
        ends = pattern.step(start, board, forward=True)
        up_to_end = _lowest(ends) if lazy else ends
        for shift in range(board.width.bit_length()):
            up_to_end = up_to_end | up_to_end >> (1 << shift)
        counts += up_to_end > reached if overlap else start != 0
        reached = reached | up_to_end
        starts = starts & ~(start if overlap else start | up_to_end >> 1)
    return counts


def _lowest(places: Array) -> Array:
    return places & (~places + 1)


def _is_anchored(chain: Chain) -> bool:
    ends = (*chain.parts[:1], *chain.parts[-1:])
    return not isinstance(chain, Choice) and any(isinstance(end, Edge) for end in ends)
