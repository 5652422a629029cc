"""Tableaux, and the winner–loser pairs that they yield."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.grammars.maxent import Runs


def split_morphemes(cell: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s+,;]+", cell))


@dataclass(frozen=True)
class Tableaux:
    """The candidates of all tableaux, one a row. A tableau with no counts is a new word."""

    constraints: list[str]
    families: list[str]
    inputs: list[str]
    candidates: list[str]
    tableau: Ints  # of each candidate
    counts: Floats
    violations: Array
    morphemes: list[tuple[str, ...]] | None = None  # of each input

    @cached_property
    def runs(self) -> Runs:
        return Runs(self.tableau)

    def rows(self, tableau: int) -> slice:
        start = int(self.runs.starts[tableau])
        return slice(start, start + int(self.runs.sizes[tableau]))

    @cached_property
    def winner_counts(self) -> Ints:
        return np.bincount(self.tableau[self.counts > 0], minlength=len(self.inputs))

    def pairs(self, included: Bools) -> "Support":
        """Each observed candidate of these tableaux against each of its rivals."""
        observed = np.flatnonzero((self.counts > 0) & included[self.tableau])
        own = self.tableau[observed]
        sizes = self.runs.sizes[own]
        winners = np.repeat(observed, sizes)
        losers = np.arange(sizes.sum()) + np.repeat(
            self.runs.starts[own] - sizes.cumsum() + sizes, sizes
        )
        winners, losers = winners[winners != losers], losers[winners != losers]
        marks = np.sign(self.violations[losers] - self.violations[winners]).astype(np.int8)
        return Support(marks, self.tableau[winners], winners, losers)


@dataclass(frozen=True)
class Support:
    """A comparative tableau: 1 is W, -1 is L."""

    marks: Ints
    tableau: Ints
    winners: Ints
    losers: Ints

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, rows: Ints | Bools | np.bool_) -> "Support":
        return Support(self.marks[rows], self.tableau[rows], self.winners[rows], self.losers[rows])

    def satisfied(self, ranks: Ints) -> Bools:
        """Pairs whose every L is below a W. `ranks` are strata, for all pairs or for each."""
        never = np.iinfo(np.int32).max
        w, lost = (
            np.where(self.marks == m, ranks, never).min(axis=1, initial=never) for m in (1, -1)
        )
        return (w < lost) | (lost == never)


def optima(violations: Array, ranks: Ints) -> Ints:
    """The best candidates of one tableau. Violations within a stratum are added up."""
    alive = np.arange(len(violations))
    for rank in np.unique(ranks[np.ptp(violations, axis=0) > 0]):
        marks = violations[alive][:, ranks == rank].sum(axis=1)
        alive = alive[marks == marks.min()]
        if len(alive) == 1:
            break
    return alive
