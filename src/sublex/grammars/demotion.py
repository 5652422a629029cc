"""The one demotion loop. RCD, BCD and LFCD differ only in which free constraints they place.

A set of winner–loser pairs is an integer with one bit for each pair.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints


def to_bits(rows: Bools) -> int:
    return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")


def from_bits(bits: int, size: int) -> Bools:
    packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").astype(bool)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


class Columns(NamedTuple):
    """For each constraint, the pairs where it has W and those where it has L."""

    w: list[int]
    l: list[int]  # noqa: E741
    pairs: int  # those that no placed constraint has settled yet

    @classmethod
    def of(cls, marks: Ints) -> "Columns":
        columns = np.ascontiguousarray(marks.T)
        return cls(
            w=[to_bits(column) for column in columns > 0],
            l=[to_bits(column) for column in columns < 0],
            pairs=(1 << len(marks)) - 1,
        )

    def only(self, pairs: int) -> "Columns":
        return self._replace(pairs=pairs)

    def free(self, constraints: Iterable[int]) -> list[int]:
        return [c for c in constraints if not self.l[c] & self.pairs]

    def after(self, placed: Iterable[int]) -> "Columns":
        return self.only(self.pairs & ~union(self.w[c] for c in placed))


class Placement(NamedTuple):
    placed: list[int]
    reason: str
    ties: tuple[list[int], ...] = ()  # other choices that were as good


# Given the pairs that remain, the free constraints and all the unplaced ones.
Bias = Callable[[Columns, list[int], list[int]], Placement]


def rcd(columns: Columns, free: list[int], unplaced: list[int]) -> Placement:
    return Placement(free, "all that prefer no loser")


@dataclass(frozen=True)
class Demotion:
    steps: list[Placement]
    remaining: list[int]  # the pairs left after each step
    unplaced: list[int]  # constraints that could not be placed: the data are then inconsistent
    stuck: int  # the pairs that block them

    @property
    def strata(self) -> list[list[int]]:
        return [step.placed for step in self.steps]


def demote(columns: Columns, bias: Bias = rcd, withheld: int | None = None) -> Demotion:
    unplaced = [c for c in range(len(columns.w)) if c != withheld]
    steps, remaining = [], []
    free = columns.free(unplaced)
    while free:
        step = bias(columns, free, unplaced)
        placed = set(step.placed)
        columns, unplaced = columns.after(placed), [c for c in unplaced if c not in placed]
        steps.append(step)
        remaining.append(columns.pairs)
        free = columns.free(unplaced)
    return Demotion(steps, remaining, unplaced, columns.pairs if unplaced else 0)


def necessary_rankings(columns: Columns) -> list[tuple[int, int]]:
    """A ≫ B holds in every consistent ranking if B cannot be placed while A is withheld.
    Rankings that follow by transitivity are left out."""
    below = [set(demote(columns, withheld=c).unplaced) for c in range(len(columns.w))]
    rankings = []
    for high, lows in enumerate(below):
        indirect = set().union(*(below[middle] for middle in lows))
        rankings += [(high, low) for low in sorted(lows - indirect)]
    return rankings


def ranks_of(strata: Sequence[Sequence[int]], size: int) -> Ints:
    ranks = np.full(size, len(strata))
    for rank, stratum in enumerate(strata):
        ranks[list(stratum)] = rank
    return ranks
