"""The rows of a table of responses, and the items that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.learners.experiments.responses import CLASS, PAIR, Item, Responses, Trials

STAND_INS = 40  # participants, among whom anonymous trials are dealt out


@dataclass(frozen=True)
class Rows:
    """Those that have an answer."""

    items: list[Item]  # the distinct ones, as the rows give them, with all their columns
    of_rows: Ints
    values: Floats
    totals: Floats | None  # of which each value is a part
    participants: Ints | None
    is_rating: bool  # and so averaged; else the values are counts

    def responses(self, keys: Sequence[str]) -> Responses:
        """Rows are one item if they agree in their forms, their class and these columns."""
        keys = (*keys, PAIR) if PAIR in self.items[0].entry.columns else tuple(keys)
        items, of_rows = self._merged(keys)
        numbers: dict[tuple[str, ...], int] = {}
        words = np.array([numbers.setdefault(i.entry.word(keys), len(numbers)) for i in items])
        # A count without a total is a share of all the counts for its word.
        groups, chances = np.arange(len(items)), self.totals
        if chances is None:
            groups = groups if self.is_rating else words
            chances = np.ones(len(self.values)) if self.is_rating else self.values
        order = np.lexsort((chances, self.values))  # so that sums do not depend on the rows' order
        scores = np.bincount(of_rows[order], self.values[order])
        totals = np.bincount(groups[of_rows[order]], chances[order])[groups]
        means = scores / np.where(totals > 0, totals, 1)
        for number, (item, mean) in enumerate(zip(items, means.tolist(), strict=True)):
            items[number] = item._replace(entry=item.entry._replace(weight=mean))
        is_whole = np.isclose(np.bincount(words, means), 1) & (not self.is_rating)
        exhausted = frozenset(word for word, number in numbers.items() if is_whole[number])
        trials = None
        if len(self.values) > len(items):
            trials = self._trials(items, of_rows, chances, groups)
        return Responses(items, keys, exhausted, trials).in_order()

    def as_productions(self) -> "Rows":
        """For choices between two forms that have no fixed order: each form has its own count."""
        low, high = min(self.values.min(), 0), max(self.values.max(), 1)
        low = self.values.min() if high > 1 else low  # a scale such as 1 to 7
        ours = self.values if self.totals is not None else (self.values - low) / (high - low)
        theirs = (1 if self.totals is None else self.totals) - ours
        firsts, seconds = [], []
        for entry, rival, _ in self.items:
            rival = rival or entry
            pair = {PAIR: " or ".join(sorted([entry.typed[1], rival.typed[1]]))}
            firsts.append(Item(entry._replace(columns={**entry.columns, **pair})))
            seconds.append(Item(rival._replace(columns={**entry.columns, **pair})))
        return Rows(
            firsts + seconds,
            np.append(self.of_rows, self.of_rows + len(firsts)),
            np.append(ours, theirs),
            None,
            None if self.participants is None else np.tile(self.participants, 2),
            is_rating=False,
        )

    def _merged(self, keys: Sequence[str]) -> tuple[list[Item], Ints]:
        numbers: dict[tuple[Any, ...], int] = {}
        items: list[Item] = []
        places = np.zeros(len(self.items), int)
        for i in sorted(range(len(self.items)), key=lambda i: _sorting(self.items[i])):
            places[i] = numbers.setdefault(_name(self.items[i], keys), len(numbers))
            if len(numbers) > len(items):
                entry, rival, _ = self.items[i]
                columns = {k: v for k, v in entry.columns.items() if k in keys or k == CLASS}
                items.append(Item(entry._replace(columns=columns), rival))
        return items, places[self.of_rows]

    def _trials(self, items: list[Item], of_rows: Ints, chances: Floats, groups: Ints) -> Trials:
        from scipy.sparse import csc_array

        participants, values = self.participants, self.values
        if participants is None:
            order = np.lexsort((chances, values, of_rows))
            participants = np.empty(len(values), int)
            participants[order] = np.random.default_rng(0).integers(STAND_INS, size=len(values))
        count = int(participants.max()) + 1
        scores = csc_array((values, (participants, of_rows)), (count, len(items)))
        by_group = csc_array((chances, (participants, groups[of_rows])), (count, groups.max() + 1))
        return Trials(scores, by_group[:, groups], self.participants is not None)


def _name(item: Item, keys: Sequence[str]) -> tuple[Any, ...]:
    forms = (entry and (entry.derivative or entry.typed[1]) for entry in (item.entry, item.rival))
    return item.entry.word(keys), item.entry.columns.get(CLASS), *forms


def _sorting(item: Item) -> tuple[object, ...]:
    return item.entry.typed, sorted(item.entry.columns.items())
