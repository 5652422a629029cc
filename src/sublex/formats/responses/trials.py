"""The rows of a table of responses, and the items that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.learners.experiments.responses import CLASS, PAIR, Item, Responses, Trials
from sublex.learners.lexicon import Entry

STAND_INS = 40  # participants, among whom anonymous trials are dealt out


@dataclass(frozen=True)
class Answers:
    """The rows that have an answer."""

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
        words = np.array(
            [numbers.setdefault(item.entry.word(keys), len(numbers)) for item in items]
        )
        # An item's response is the sum of its values over the sum of its group's chances.
        groups = np.arange(len(items))
        if self.totals is not None:
            chances = self.totals
        elif self.is_rating:
            chances = np.ones(len(self.values))
        else:  # a count without a total is a share of all the counts for its word
            groups, chances = words, self.values
        order = np.lexsort((chances, self.values))  # so that sums do not depend on the rows' order
        scores = np.bincount(of_rows[order], self.values[order])
        totals = np.bincount(groups[of_rows[order]], chances[order])[groups]
        means = scores / np.where(totals > 0, totals, 1)
        items = [
            item._replace(entry=item.entry._replace(weight=mean))
            for item, mean in zip(items, means.tolist(), strict=True)
        ]
        is_whole = np.isclose(np.bincount(words, means), 1) & (not self.is_rating)
        exhausted = frozenset(word for word, number in numbers.items() if is_whole[number])
        trials = None
        if len(self.values) > len(items):
            trials = self._trials(items, of_rows, chances, groups)
        return Responses(items, keys, exhausted, trials).in_order()

    def as_productions(self) -> "Answers":
        """For choices between two forms that have no fixed order: each form has its own count."""
        if self.totals is None:
            low, high = scale_ends(self.values)
            for_form = (self.values - low) / (high - low)
            for_rival = 1 - for_form
        else:
            for_form, for_rival = self.values, self.totals - self.values
        forms, rivals = [], []
        for item in self.items:
            form, rival = item.entry, item.rival or item.entry
            choice = " or ".join(sorted(map(_typed_derivative, (form, rival))))
            columns = {**form.columns, PAIR: choice}
            forms.append(Item(form._replace(columns=columns)))
            rivals.append(Item(rival._replace(columns=columns)))
        return Answers(
            items=forms + rivals,
            of_rows=np.append(self.of_rows, self.of_rows + len(forms)),
            values=np.append(for_form, for_rival),
            totals=None,
            participants=None if self.participants is None else np.tile(self.participants, 2),
            is_rating=False,
        )

    @property
    def has_both_orders(self) -> bool:
        """Whether two forms are each the rival of the other."""
        choices = {(item.entry.typed, item.rival.typed) for item in self.items if item.rival}
        return any((rival, form) in choices for form, rival in choices)

    def _merged(self, keys: Sequence[str]) -> tuple[list[Item], Ints]:
        numbers: dict[tuple[Any, ...], int] = {}
        items: list[Item] = []
        places = np.zeros(len(self.items), int)
        for i in sorted(range(len(self.items)), key=lambda i: _sorting(self.items[i])):
            places[i] = numbers.setdefault(_identity(self.items[i], keys), len(numbers))
            if len(numbers) > len(items):
                entry, rival = self.items[i].entry, self.items[i].rival
                columns = {
                    key: cell for key, cell in entry.columns.items() if key in (*keys, CLASS)
                }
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


def _identity(item: Item, keys: Sequence[str]) -> tuple[Any, ...]:
    forms = (
        entry and (entry.derivative or _typed_derivative(entry))
        for entry in (item.entry, item.rival)
    )
    return item.entry.word(keys), item.entry.columns.get(CLASS), *forms


def _sorting(item: Item) -> tuple[object, ...]:
    return item.entry.typed, sorted(item.entry.columns.items())


def _typed_derivative(entry: Entry) -> str:
    _, derivative = entry.typed
    return derivative


def scale_ends(ratings: Floats) -> tuple[float, float]:
    """The extremes that were used, as in 1 to 7. Ratings up to 1 run from 0, or below, to 1."""
    low, high = float(ratings.min()), float(ratings.max())
    return (low, high) if high > 1 else (min(low, 0), 1)
