"""What each operation makes of each base."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sublex.arrays import Array, Bools
from sublex.constraints.forms import Forms
from sublex.errors import LimitError
from sublex.families import IO, OO
from sublex.operations.operation import Application, Operation

MAX_CANDIDATES = 30_000_000
MAX_OPERATIONS = 1_000


def check_size(operations: int, words: int) -> None:
    if operations > MAX_OPERATIONS or operations * words > MAX_CANDIDATES:
        raise LimitError(
            f"The pairs need {operations:,} operations, which is too many: the limits are "
            f"{MAX_OPERATIONS:,} operations and {MAX_CANDIDATES:,} candidates. Check that the "
            "two columns hold related words, or raise --min-size to leave out rare patterns."
        )


class Candidates:
    def __init__(self, operations: Sequence[Operation], bases: Forms, vacuous: bool = True) -> None:
        """Unless `vacuous`, an operation does not fit a base that one of its steps leaves alone."""
        check_size(len(operations), len(bases.words))
        self.operations = operations
        self.bases = bases
        self._vacuous = vacuous

    def application(self, operation: int) -> Application:
        return self.operations[operation].apply(self.bases.words)

    def derivatives(self, operation: int) -> Forms:
        """The base is both the input and the paradigm's base."""
        correspondence = self.application(operation).correspondence
        families = dict.fromkeys((IO, OO), correspondence)
        return replace(self.bases, words=correspondence.outputs, correspondences=families)

    @cached_property
    def fits(self) -> Bools:
        """Bases × operations."""
        drafts = (operation.draft(self.bases.words) for operation in self.operations)
        return self._table([own.fits & (self._vacuous | ~own.vacuous) for own in drafts])

    def strings(self, operation: int) -> Array:
        return self.application(operation).outputs.strings()

    def giving(self, derivatives: Sequence[str]) -> Bools:
        """Where an operation gives each base this derivative. One that needs a vacuous step to
        do so counts only if all do."""
        wanted = np.array(derivatives)
        made = map(self.application, range(len(self.operations)))
        grades = self._table(
            [a.fits * (a.outputs.strings() == wanted) * (2 - a.vacuous.view(np.int8)) for a in made]
        )
        return (grades > 0) & (grades == grades.max(axis=1, keepdims=True))

    def _table(self, columns: list[Array]) -> Array:
        return np.array(columns).T.copy()
