"""What each operation makes of each base."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sublex.arrays import Array, Bools
from sublex.constraints.constraint import Forms
from sublex.errors import LimitError
from sublex.families import IO, OO
from sublex.operations.operation import Application, Operation

MAX_CANDIDATES = 30_000_000
MAX_OPERATIONS = 1_000


class Candidates:
    def __init__(self, operations: Sequence[Operation], bases: Forms) -> None:
        if len(operations) > MAX_OPERATIONS or len(operations) * len(bases.words) > MAX_CANDIDATES:
            raise LimitError(
                f"The pairs need {len(operations):,} operations, which is too many: the limits are "
                f"{MAX_OPERATIONS:,} operations and {MAX_CANDIDATES:,} candidates. Check that the "
                "two columns hold related words, or raise --min-size to leave out rare patterns."
            )
        self.operations = operations
        self.bases = bases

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
        return self._table([op.draft(self.bases.words).fits for op in self.operations])

    def strings(self, operation: int) -> Array:
        return self.application(operation).outputs.strings()

    def giving(self, derivatives: Sequence[str]) -> Bools:
        """Where an operation gives each base this derivative."""
        wanted = np.array(derivatives)
        return self.fits & self._table([self.strings(s) == wanted for s in range(len(self.operations))])

    def _table(self, columns: list[Bools]) -> Bools:
        return np.array(columns, bool).reshape(len(columns), len(self.bases.words)).T.copy()
