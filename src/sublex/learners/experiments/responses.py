"""What speakers did, as items that any model can be asked about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.learners.lexicon import Entry

CLASS = "class"  # the column of an entry that has its class
PAIR = "choice between"  # and the one that names the two forms of a forced choice


class Trials(NamedTuple):
    """Sparse matrices of participants × items. An item's response is its score over its chances.
    Where the participants are unknown, the trials are dealt out among some at random."""

    scores: Any
    chances: Any
    are_participants: bool

    def of_items(self, items: Ints) -> "Trials":
        return self._replace(scores=self.scores[:, items], chances=self.chances[:, items])

    def responses(self, weights: Floats) -> Floats:
        """For each row of weights on the participants. NaN where none of them had the item."""
        chances = weights @ self.chances
        return weights @ self.scores / np.where(chances > 0, chances, np.nan)


class Item(NamedTuple):
    """One observation."""

    entry: Entry  # with the mean rating or the share as its weight
    rival: Entry | None = None  # the form that it was chosen over
    given: bool = True  # if not, a model predicts it and nobody produced it

    @property
    def group(self) -> str:
        return self.entry.columns.get(CLASS, "")


@dataclass(frozen=True)
class Responses:
    items: list[Item]
    keys: tuple[str, ...]  # the columns that tell words of one base apart
    exhausted: frozenset[tuple[str, ...]] = frozenset()  # words whose shares are all accounted for
    trials: Trials | None = None

    def word(self, item: Item) -> tuple[str, ...]:
        return item.entry.word(self.keys)

    @cached_property
    def values(self) -> Floats:
        return np.array([item.entry.weight for item in self.items])

    @cached_property
    def bases(self) -> Ints:
        """A number for each item's base."""
        typed = [item.entry.typed[0] for item in self.items]
        _, numbers = np.unique(typed, return_inverse=True)
        return numbers

    @cached_property
    def by_word(self) -> dict[tuple[str, ...], list[int]]:
        numbers: dict[tuple[str, ...], list[int]] = {}
        for number, item in enumerate(self.items):
            numbers.setdefault(self.word(item), []).append(number)
        return numbers

    @property
    def are_shares(self) -> bool:
        """Whether each word's items share out all its answers."""
        return len(self.exhausted) == len(self.by_word)

    def select(self, numbers: Sequence[int]) -> "Responses":
        trials = self.trials and self.trials.of_items(np.array(numbers, int))
        return replace(self, items=[self.items[number] for number in numbers], trials=trials)

    def with_unproduced(self, entries: Iterable[Entry]) -> "Responses":
        """Each gets a share of 0, in as many trials as its word had."""
        added = [Item(entry._replace(weight=0.0), given=False) for entry in entries]
        trials = self.trials
        if trials and added:
            from scipy.sparse import csc_array, hstack

            siblings = [self.by_word[self.word(item)][0] for item in added]
            nothing = csc_array((trials.scores.shape[0], len(added)))
            trials = trials._replace(
                scores=hstack([trials.scores, nothing], "csc"),
                chances=hstack([trials.chances, trials.chances[:, siblings]], "csc"),
            )
        whole = replace(self, items=self.items + added, trials=trials)
        return whole.in_order()

    def in_order(self) -> "Responses":
        """One that does not depend on the order of the rows."""

        def key(number: int) -> tuple[object, ...]:
            entry, rival, _ = self.items[number]
            return entry.typed, sorted(entry.columns.items()), entry.word(()), rival and rival.typed

        return self.select(sorted(range(len(self.items)), key=key))
