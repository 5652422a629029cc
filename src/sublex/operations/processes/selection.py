"""The reading of each pair that makes the description of the whole lexicon shortest.

A description states each process once, and then says of each word which processes it takes, given
the word's context. So a choice that the context settles costs next to nothing. The search starts by
crediting every change with all the pairs that offer it, and withdraws that credit round by round,
so that pairs can move together to an analysis that none of them has yet.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from sublex.arrays import Floats, Ints, Sparse, sparse_rows, totals_by
from sublex.operations.menus import Reading

CREDITS = (1, 1, 1, 1, 0.5, 0.25, 0, 0, 0)  # the share of its offers that a change is given
# Where most words take a process, one that does not is dearer than one that does. Each search caps
# that gain differently, in nats for each kind, and the shortest result is kept.
BONUSES = ((0, 0, 0), (0, 0, 2), (0, 2, 2))
PRIOR = 1.0  # each context starts from the whole lexicon's rates, with the weight of so many words
# Two changes may share out words that one could serve. So each of the commonest is shunned in turn.
MOST_SHUNNED = 12
SHUNNING = 8.0  # nats

Bonuses = tuple[float, float, float]
Key = TypeVar("Key")


class Domain(IntEnum):
    """Where a change is made."""

    STEM = 0
    ENDING = 1
    SUFFIX = 2


class Prices(NamedTuple):
    costs: Floats  # of stating each change, in nats
    kinds: Ints  # the Domain of each change
    discounts: Floats  # for each kind, the share of what is said of it that counts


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
        listed = values[self.items]
        best = np.flatnonzero(listed == np.minimum.reduceat(listed, self.starts)[self.owners])
        return self.items[best[np.searchsorted(best, self.starts)]]

    def matrix(self, width: int) -> Sparse:
        return sparse_rows(self.items, self.sizes, width)


class _Group(NamedTuple):
    """Pairs that are alike in all that matters here."""

    context: int
    readings: Sequence[Reading]


def select(
    readings: Sequence[Sequence[Reading]],
    contexts: Ints,
    weights: Floats,
    menus: Sequence[Sequence[int]],
    prices: Prices,
) -> list[list[int]]:
    """The changes that each pair takes."""
    groups: dict[_Group, int] = {}
    keys = map(_Group, contexts.tolist(), readings)
    group_of = [groups.setdefault(key, len(groups)) for key in keys]
    sizes = totals_by(group_of, weights)
    free = _DescriptionSearch(menus, list(groups), sizes, prices).shortest()
    # With the readings settled, pairs can find the changes that they have in common.
    settled = [
        _Group(group.context, [reading])
        for group, reading in zip(groups, free.readings, strict=True)
    ]
    shared = _DescriptionSearch(menus, settled, sizes, prices).shortest()
    best = min(free, shared, key=lambda description: description.length)
    return [best.changes[group] for group in group_of]


class _Description(NamedTuple):
    length: float  # in nats
    readings: list[Reading]  # of each group
    changes: list[list[int]]  # likewise


class _State(NamedTuple):
    length: float
    readings: Ints  # of each group
    uses: Ints  # from each menu
    counts: Floats  # of each use
    bonuses: Bonuses


class _DescriptionSearch:
    """Readings, menus and changes are numbered anew in each context. A change in one context is
    a *use*. So that no reading is empty, each ends in one more menu, whose one use is free. Arrays
    of menus and of uses have that one last, and `[:-1]` leaves it out."""

    def __init__(
        self,
        menus: Sequence[Sequence[int]],
        groups: Sequence[_Group],
        sizes: Floats,
        prices: Prices,
    ) -> None:
        self._sizes, self._total, self._prices = sizes, sizes.sum(), prices
        self._costs = prices.costs * prices.discounts[prices.kinds]
        self._in_context = totals_by([group.context for group in groups], sizes)  # words
        readings = self._number_readings(groups)
        offered = self._number_menus(readings)
        self._number_uses(offered, menus)
        self._menus_of = self._readings.matrix(len(offered) + 1)  # readings × menus
        menus_of_groups = self._groups.matrix(len(readings)) @ self._menus_of
        uses_of_menus = self._menus.matrix(len(self._change) + 1)
        self._reached = menus_of_groups @ uses_of_menus > 0  # groups × uses
        self._offers = (sizes @ self._reached)[:-1]  # the words that could have each use

    def _number_readings(self, groups: Sequence[_Group]) -> list[tuple[int, Reading]]:
        """Each with its context."""
        numbers: dict[tuple[int, Reading], int] = {}
        of_groups = []
        for context, readings in groups:
            of_groups.append([_number(numbers, (context, reading)) for reading in readings])
        self._groups = _Lists(of_groups)
        self._listed = [reading for _, reading in numbers]
        return list(numbers)

    def _number_menus(self, readings: list[tuple[int, Reading]]) -> list[tuple[int, int]]:
        """Each with its context."""
        numbers: dict[tuple[int, int], int] = {}
        self._menus_in = []  # each reading
        for context, reading in readings:
            self._menus_in.append([_number(numbers, (context, menu)) for menu in reading])
        free_menu = len(numbers)
        self._readings = _Lists([(*menus, free_menu) for menus in self._menus_in])
        return list(numbers)

    def _number_uses(self, offered: list[tuple[int, int]], menus: Sequence[Sequence[int]]) -> None:
        self._menus = _Lists([*(menus[menu] for _, menu in offered), [0]])
        contexts = np.array([context for context, _ in offered], int)[self._menus.owners[:-1]]
        keys = contexts * len(self._costs) + self._menus.items[:-1]
        uses, numbers = np.unique(keys, return_inverse=True)
        free_use = len(uses)
        self._menus.items = np.append(numbers, free_use)
        self._context, self._change = np.divmod(uses, max(1, len(self._costs)))  # of each use
        self._kind = self._prices.kinds[self._change]

    def shortest(self) -> _Description:
        starts = (self._run(self._offers * 0, CREDITS, bonuses) for bonuses in BONUSES)
        best = min(starts, key=lambda state: state.length)
        overall = self._overall(best.counts)
        for change in np.argsort(-overall, kind="stable")[:MOST_SHUNNED].tolist():
            if self._has_rival(best, change):
                trial = self._run(best.counts, (0, 0), best.bonuses, shunned=change)
                best = min(best, trial, key=lambda state: state.length)
        # Where two changes of the analysis would do the same to a word, it takes the commoner.
        rarity = np.append(-self._overall(best.counts)[self._change], 0)
        changes = self._change[self._menus.least(rarity)[:-1]].tolist()
        description = _Description(best.length, [], [])
        for reading in best.readings.tolist():
            description.readings.append(self._listed[reading])
            description.changes.append([changes[menu] for menu in self._menus_in[reading]])
        return description

    def _has_rival(self, state: _State, change: int) -> bool:
        """Whether another change of the analysis could serve most of this one's words."""
        overall = self._overall(state.counts)
        takes = (np.append(self._change, -1)[state.uses] == change).astype(np.float32)
        words = self._sizes * (self._menus_of @ takes)[state.readings]
        served = self._overall((words @ self._reached)[:-1]) * (overall > 0)
        served[change] = 0
        kinds = self._prices.kinds
        return bool((2 * served[kinds == kinds[change]] > overall[change]).any())

    def _run(
        self, counts: Floats, credits: Sequence[float], bonuses: Bonuses, shunned: int = -1
    ) -> _State:
        """In the first round, words leave the `shunned` change if they have another way."""
        states: list[_State] = []
        for credit in credits:
            credited = np.maximum(counts, credit * self._offers)
            lengths = self._lengths(credited, self._without(counts), np.array(bonuses))
            if not states:
                lengths[:-1][self._change == shunned] += SHUNNING
            uses = self._menus.least(lengths)
            readings = self._groups.least(self._readings.totals(lengths[uses]))
            takers = np.bincount(readings, self._sizes, self._menus_of.shape[0]) @ self._menus_of
            counts = totals_by(uses, takers, len(lengths))[:-1]
            states.append(_State(self._length(counts), readings, uses, counts, bonuses))
        return min(reversed(states), key=lambda state: state.length)

    def _overall(self, counts: Floats) -> Floats:
        """From the count of each use to that of each change."""
        return totals_by(self._change, counts, len(self._costs))

    def _without(self, counts: Floats) -> Floats:
        """Contexts × kinds: the words that have no process of that kind."""
        shape = len(self._in_context), len(Domain)
        cells = np.ravel_multi_index((self._context, self._kind), shape)
        taken = np.bincount(cells, counts, np.prod(shape)).reshape(shape)
        return np.maximum(self._in_context[:, None] - taken, 0)

    def _lengths(self, counts: Floats, without: Floats, bonuses: Floats) -> Floats:
        """What it adds to the description that one more word has each use, and not none."""
        overall = np.maximum(self._overall(counts), 1)[self._change]
        words = self._in_context[self._context] + PRIOR
        kind = self._kind
        taking = (counts + PRIOR * overall / self._total) / words
        usual = without.sum(axis=0) / self._total
        none = (without[self._context, kind] + PRIOR * usual[kind]) / words
        declining = -np.log(np.maximum(np.where(kind == Domain.STEM, 1 - taking, none), 1e-9))
        choosing = -np.log(taking) - np.minimum(declining, bonuses[kind])
        choosing *= self._prices.discounts[kind]
        costs = self._costs[self._change]
        tie_break = 1e-6 * costs
        return np.append(costs / overall + choosing + tie_break, 0).round(9)

    def _length(self, counts: Floats) -> float:
        """Endings exclude each other, and so do suffixes. Each stem change is a choice apart."""
        used = np.flatnonzero(self._overall(counts) > 1e-9)
        rows = np.flatnonzero(counts > 1e-9)
        table = np.zeros((len(used), len(self._in_context)))  # changes × contexts
        table[np.searchsorted(used, self._change[rows]), self._context[rows]] = counts[rows]
        kinds, without = self._prices.kinds[used], self._without(counts)
        stem = table[kinds == Domain.STEM]
        choices = [_choice_length(np.stack([stem, np.maximum(self._in_context - stem, 0)]))]
        for kind in (Domain.ENDING, Domain.SUFFIX):
            choices.append(_choice_length(np.vstack([table[kinds == kind], without[:, kind]])))
        return round(float(self._costs[used].sum() + self._prices.discounts @ choices), 6)


def _number(numbers: dict[Key, int], key: Key) -> int:
    return numbers.setdefault(key, len(numbers))


def _choice_length(counts: Floats) -> float:
    """The nats that it takes to tell each word's choice, while learning each context's rates.
    The first axis of `counts` is the outcome, and the last is the context."""
    from scipy.special import gammaln

    words = counts.sum(axis=0)
    rates = counts.sum(axis=-1, keepdims=True) / words.sum(axis=-1, keepdims=True)
    start = PRIOR * rates + 1e-12
    return float(
        (gammaln(words + PRIOR) - gammaln(PRIOR)).sum()
        - (gammaln(counts + start) - gammaln(start)).sum()
    )
