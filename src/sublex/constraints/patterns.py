"""Regular expressions over segments, matched against all words at once.

A pattern maps the set of places where it may start to the set where it may end, or the reverse.
Nothing backtracks, so no pattern is slow.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sublex.arrays import Array, Ints
from sublex.constraints.boards import Board, PartialBoard
from sublex.constraints.segments import SegmentSet


class Pattern(ABC):
    @abstractmethod
    def step(self, places: Array, board: Board, forward: bool) -> Array: ...

    def repeated(self, places: Array, board: Board, forward: bool, most: int | None) -> Array:
        """The places that up to so many steps reach, or none."""
        reached = places
        for _ in range(board.width if most is None else min(most, board.width)):
            places = self.step(places, board, forward) & ~reached
            if not places.any():
                break
            reached = reached | places
        return reached

    def segment_sets(self) -> Iterator[SegmentSet]:
        return iter(())


@dataclass(frozen=True)
class One(Pattern):
    segments: SegmentSet

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        before = board.before(self.segments)
        return (places & before) << 1 if forward else (places >> 1) & before

    def repeated(self, places: Array, board: Board, forward: bool, most: int | None) -> Array:
        """A run of any length is crossed in strides of 1, 2, 4 and so on."""
        if most is not None:
            return super().repeated(places, board, forward, most)
        for power, before in enumerate(board.runs(self.segments)):
            stride = 1 << power
            crossed = (places & before) << stride if forward else (places >> stride) & before
            places = places | crossed
        return places

    def segment_sets(self) -> Iterator[SegmentSet]:
        yield self.segments


@dataclass(frozen=True)
class WordEdge(Pattern):
    left: bool = True
    right: bool = True

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        left = 1 if self.left else 0
        return places & (board.right | left if self.right else left)


@dataclass(frozen=True)
class Chain(Pattern):
    parts: tuple[Pattern, ...]

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        for part in self.parts if forward else reversed(self.parts):
            places = part.step(places, board, forward)
        return places

    def segment_sets(self) -> Iterator[SegmentSet]:
        for part in self.parts:
            yield from part.segment_sets()


@dataclass(frozen=True)
class Alternatives(Chain):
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
        more = None if self.most is None else self.most - self.least
        return self.part.repeated(places, board, forward, more)

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.part.segment_sets()


@dataclass(frozen=True)
class Look(Pattern):
    part: Pattern
    behind: bool
    negated: bool

    def step(self, places: Array, board: Board, forward: bool) -> Array:
        context = self.part.step(board.everywhere, board, self.behind)
        return places & (~context if self.negated else context)

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.part.segment_sets()


def starts_of_matches(pattern: Pattern, board: Board) -> Array:
    return pattern.step(board.everywhere, board, forward=False)


def count_matches(pattern: Pattern, board: Board, lazy: bool, overlap: bool) -> Ints:
    """The matches that lie inside no other, each as long (or short) as it can be. Without
    `overlap`, a match can start only where the last one ended."""
    starts = starts_of_matches(pattern, board)
    counts = (starts != 0).astype(np.int16)
    if not (isinstance(pattern, Chain) and _is_anchored(pattern)):
        (rows,) = ((starts & (starts - 1)) != 0).nonzero()  # the words with several starts
        if len(rows):
            counts[rows] = _count(pattern, starts[rows], PartialBoard(board, rows), lazy, overlap)
    return counts


def _count(pattern: Pattern, starts: Array, board: Board, lazy: bool, overlap: bool) -> Ints:
    """Take the starts from left to right. A match is inside another unless it reaches further."""
    counts = np.zeros(len(starts), np.int16)
    reached = np.zeros_like(starts)
    while starts.any():
        start = _lowest(starts)
        ends = pattern.step(start, board, forward=True)
        up_to_end = _lowest(ends) if lazy else ends
        for power in range(board.width.bit_length()):
            up_to_end = up_to_end | up_to_end >> (1 << power)
        counts += up_to_end > reached if overlap else start != 0
        reached = reached | up_to_end
        starts = starts & ~(start if overlap else start | up_to_end >> 1)
    return counts


def _lowest(places: Array) -> Array:
    return places & (~places + 1)


def _is_anchored(chain: Chain) -> bool:
    ends = (*chain.parts[:1], *chain.parts[-1:])
    return not isinstance(chain, Alternatives) and any(isinstance(end, WordEdge) for end in ends)
