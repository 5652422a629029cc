"""What each operation makes of each base."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sublex.arrays import Bools
from sublex.constraints.forms import Forms
from sublex.errors import LimitError
from sublex.families import IO, OO
from sublex.operations.operation import Operation
from sublex.phonology.words import Words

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

    def derivatives(self, operation: int) -> Forms:
        return derivatives(self.operations[operation], self.bases)

    @cached_property
    def fits(self) -> Bools:
        """Bases × operations."""
        fits = np.empty((len(self.bases.words), len(self.operations)), bool)
        for column, operation in zip(fits.T, self.operations, strict=True):
            draft = operation.draft(self.bases.words)
            column[:] = draft.fits if self._vacuous else draft.fits & ~draft.vacuous
        return fits


def derivatives(operation: Operation, bases: Forms) -> Forms:
    """The base is both the input and the paradigm's base."""
    correspondence = operation.apply(bases.words).correspondence
    families = dict.fromkeys((IO, OO), correspondence)
    return Forms(correspondence.outputs, bases.attributes, families)


def deriving(operations: Sequence[Operation], bases: Words, derivatives: Sequence[str]) -> Bools:
    """Bases × operations: where the operation gives the base its derivative. One that needs a
    vacuous step to do so counts only if all do."""
    check_size(len(operations), len(bases))
    wanted = Words.of(bases.inventory, derivatives)
    derived, vacuous = np.empty((2, len(bases), len(operations)), bool)
    for column, operation in enumerate(operations):
        derived[:, column], vacuous[:, column] = operation.derives(bases, wanted)
    plainly = derived & ~vacuous
    return np.where(plainly.any(axis=1, keepdims=True), plainly, derived)
