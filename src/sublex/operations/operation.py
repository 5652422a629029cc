"""An operation: the changes that together make a derivative."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.operations.changes import Change, Insertion
from sublex.operations.draft import Draft
from sublex.operations.material import Show
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Correspondence, Words


class Application(NamedTuple):
    """What an operation makes of each base. Rows that it does not fit mean nothing."""

    correspondence: Correspondence
    fits: Bools
    vacuous: Bools

    @property
    def outputs(self) -> Words:
        return self.correspondence.outputs

    def strings(self) -> Array:
        """The outputs, or nothing where the operation does not fit."""
        return np.where(self.fits, self.outputs.strings(), "")


@dataclass(frozen=True)
class Operation:
    changes: tuple[Change, ...] = ()

    @classmethod
    def of_all(cls, operations: Iterable["Operation"]) -> "Operation":
        """One that makes all their changes at once."""
        return cls(tuple(change for operation in operations for change in operation.changes))

    def draft(self, bases: Words) -> Draft:
        draft = Draft(bases)
        for change in self.changes:
            change.apply(draft)
        draft.fits &= draft.growth() > -bases.lengths  # something must be left
        return draft

    def apply(self, bases: Words) -> Application:
        draft = self.draft(bases)
        return Application(draft.finish(), draft.fits, draft.vacuous)

    def derives(self, bases: Words, derivatives: Words) -> tuple[Bools, Bools]:
        """Whether it turns each base into that derivative, and whether by a vacuous step."""
        draft = self.draft(bases)
        rows = np.flatnonzero(draft.fits & (draft.growth() == derivatives.lengths - bases.lengths))
        made = self.apply(bases[rows])
        derived, vacuous = np.zeros((2, len(bases)), bool)
        derived[rows] = made.fits & (made.outputs.strings() == derivatives[rows].strings())
        vacuous[rows] = made.vacuous
        return derived, vacuous

    @property
    def cost(self) -> float:
        return round(sum(change.cost for change in self.changes), 6)

    @property
    def preference(self) -> tuple[float, str]:
        """Sorts the simplest first, in an order that the rows of the lexicon cannot affect."""
        return self.cost, repr(self)

    def describe(self, show: Show) -> str:
        return ", ".join(change.describe(show) for change in self.changes) or "no change"

    def with_fewer_stem_changes(self) -> Iterator["Operation"]:
        """Its affixes with each subset of its other changes (of at most three, or all)."""
        stem = [change for change in self.changes if not _is_affix(change)]
        for size in sorted({*range(min(len(stem), 3) + 1), len(stem)}):
            for kept in combinations(stem, size):
                yield Operation(tuple(c for c in self.changes if c in kept or _is_affix(c)))


Members = dict[Operation, list[int]]  # the rows of the words that take each operation


def _is_affix(change: Change) -> bool:
    return isinstance(change, Insertion) and change.edge is not None


def applied(
    inventory: Inventory, operations: Sequence[Operation], forms: Array, chosen: Ints
) -> Array:
    """What each form's own operation makes of it, or nothing where that does not fit."""
    words, made = Words.of(inventory, forms.tolist()), forms.copy()
    for number in np.unique(chosen).tolist():
        if operations[number].changes:
            rows = np.flatnonzero(chosen == number)
            made[rows] = operations[number].apply(words[rows]).strings()
    return made
