"""The reading of each pair that makes the description of the whole lexicon shortest.

A description states each process once, and then says of each word which processes it takes. The
search starts by crediting every change with all the pairs that offer it, and withdraws that credit
round by round, so that pairs can move together to an analysis that none of them has yet.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.operations.processes.readings import Reading

CREDITS = (1, 1, 1, 1, 0.5, 0.25, 0, 0, 0)  # the share of its offers that a change is given
STEM, ENDING, SUFFIX = range(3)
# Where most words take a process, one that does not is dearer than one that does. Each search caps
# that gain differently, in nats for each kind, and the shortest result is kept.
BONUSES = ((0, 0, 0), (0, 0, 2), (0, 2, 2))


class _Lists:
    """Lists of numbers, laid end to end. None is empty."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        self.items = np.fromiter(chain.from_iterable(lists), np.intp)
        self.sizes = np.fromiter(map(len, lists), np.intp)
        self.starts = self.sizes.cumsum() - self.sizes
        self.owners = np.repeat(np.arange(len(lists)), self.sizes)

    def totals(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self.items], self.starts)

    def least(self, values: Floats) -> Ints:
        """The first item of each list that has its lowest value."""
        own = values[self.items]
        best = np.flatnonzero(own == np.minimum.reduceat(own, self.starts)[self.owners])
        return self.items[best[np.searchsorted(best, self.starts)]]

    def matrix(self, width: int) -> Any:
        from scipy.sparse import csr_array

        marks = np.ones(len(self.items), np.float32)
        return csr_array((marks, (self.owners, self.items)), (len(self.sizes), width))


def select(
    readings: Sequence[Sequence[Reading]],
    weights: Floats,
    menus: Sequence[Sequence[int]],
    costs: Floats,
    kinds: Ints,
    discounts: Floats,
) -> list[list[int]]:
    """The changes that each pair takes. `costs` are in nats, and `kinds` are STEM and the like.
    What is said of each kind counts for only the share that `discounts` gives it."""
    numbers: dict[Reading, int] = {}
    groups: dict[tuple[int, ...], int] = {}
    group_of = []
    for ways in readings:
        numbered = tuple([numbers.setdefault(reading, len(numbers)) for reading in ways])
        group_of.append(groups.setdefault(numbered, len(groups)))
    sizes = np.bincount(group_of, weights).astype(float)

    def shortest(choices: Sequence[Sequence[int]]) -> _Analysis:
        search = _Search(menus, list(numbers), choices, sizes, costs, kinds, discounts)
        return min(map(search.run, BONUSES), key=lambda found: found.length)

    free = shortest(list(groups))
    # With the readings settled, pairs can find the changes that they have in common.
    best = min(free, shortest(free.readings[:, None].tolist()), key=lambda found: found.length)
    listed, changes = list(numbers), best.changes.tolist()
    by_group = [[changes[menu] for menu in listed[reading]] for reading in best.readings.tolist()]
    return [by_group[group] for group in group_of]


class _Analysis(NamedTuple):
    length: float
    readings: Ints  # of each group of pairs
    changes: Ints  # from each menu


class _Search:
    def __init__(
        self,
        menus: Sequence[Sequence[int]],
        readings: Sequence[Reading],
        groups: Sequence[Sequence[int]],
        sizes: Floats,
        costs: Floats,
        kinds: Ints,
        discounts: Floats,
    ) -> None:
        self._discounts, costs = discounts, costs * discounts[kinds]
        self._sizes, self._total, self._costs, self._kinds = sizes, sizes.sum(), costs, kinds
        nothing = len(costs)  # a change and a menu that cost nothing, so that no reading is empty
        self._menus = _Lists([*menus, [nothing]])
        self._readings = _Lists([(*reading, len(menus)) for reading in readings])
        self._groups = _Lists(groups)
        self._menus_of = self._readings.matrix(len(menus) + 1)
        offered = (
            self._groups.matrix(len(readings)) @ self._menus_of @ self._menus.matrix(nothing + 1)
        )
        self._offers = (sizes @ (offered > 0))[:-1]

    def run(self, bonuses: tuple[float, float, float]) -> _Analysis:
        counts, found = np.zeros(len(self._costs)), []
        for credit in CREDITS:
            hoped = np.maximum(counts, credit * self._offers)
            lengths = self._lengths(hoped, self._without(counts), np.array(bonuses))
            changes = self._menus.least(lengths)
            readings = self._groups.least(self._readings.totals(lengths[changes]))
            uses = np.bincount(readings, self._sizes, self._menus_of.shape[0]) @ self._menus_of
            counts = np.bincount(changes, uses, len(lengths))[:-1].astype(float)
            found.append(_Analysis(self._length(counts), readings, changes))
        return min(reversed(found), key=lambda analysis: analysis.length)

    def _without(self, counts: Floats) -> Floats:
        """For each kind, the words that have no process of it."""
        return self._total - np.bincount(self._kinds, counts, 3)

    def _lengths(self, counts: Floats, without: Floats, bonuses: Floats) -> Floats:
        """What it adds to the description that one more word takes each change, and not none."""
        counts = np.maximum(counts, 1)
        others = np.where(self._kinds == STEM, self._total - counts, without[self._kinds])
        declining = np.log(self._total / np.maximum(others, 1e-9))
        choosing = np.log(self._total / counts) - np.minimum(declining, bonuses[self._kinds])
        choosing *= self._discounts[self._kinds]
        return np.append(self._costs / counts + choosing + 1e-6 * self._costs, 0).round(9)

    def _length(self, counts: Floats) -> float:
        """Endings exclude each other, and so do suffixes. Each stem change is a choice apart."""
        used = counts > 1e-9
        declined = self._total - counts[used & (self._kinds == STEM)]
        choices = np.concatenate([counts[used], declined, self._without(counts)[[ENDING, SUFFIX]]])
        kinds = np.concatenate([self._kinds[used], np.full(len(declined), STEM), [ENDING, SUFFIX]])
        lengths = choices * np.log(self._total / np.maximum(choices, 1e-9)) * self._discounts[kinds]
        return round(float(self._costs[used].sum() + lengths[choices > 1e-9].sum()), 6)
