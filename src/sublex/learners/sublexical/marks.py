"""The violations of a step's forms and of all their candidates, as sparse matrices."""

from collections.abc import Mapping

import numpy as np

from sublex.arrays import Bools, Ints, Sparse, sparse_rows
from sublex.constraints.constraint import Constraint, sparse_violations
from sublex.constraints.forms import Forms
from sublex.learners.candidates import Candidates, derivatives
from sublex.operations.operation import Operation

BATCH = 30_000  # forms that are judged at once, since each pass over the constraints has a cost
MOST_KEPT = 10_000_000  # marks. Beyond that, they are worked out each time that they are needed.
_UNCHANGED = Operation()  # what it makes is the forms themselves


class Marks:
    """Each matrix is forms × constraints. A constraint has no marks outside its scope."""

    def __init__(self, constraints: Mapping[int, Constraint], candidates: Candidates) -> None:
        self.numbers = np.array(list(constraints), int)  # the model's, of each column
        self.constraints = list(constraints.values())
        self.judges_bases = np.array([c.judges_bases for c in self.constraints], bool)
        self.judges_derivatives = np.array([c.judges_derivatives for c in self.constraints], bool)
        self._candidates = candidates
        self._fits = dict(zip(candidates.operations, candidates.fits.T, strict=True))
        self._fits[_UNCHANGED] = np.ones(len(candidates.fits), bool)
        self._batch_of = self._batches()
        self._known: dict[Operation, Sparse] = {}

    def of_bases(self) -> Sparse:
        return _in_scope(self._of(_UNCHANGED), self.judges_bases)

    def of_derivatives(self, process: int) -> Sparse:
        """A form that the process does not fit has none."""
        marks = self._of(self._candidates.operations[process])
        return _in_scope(marks, self.judges_derivatives)

    def _batches(self) -> dict[Operation, list[Operation]]:
        """The bases go with derivatives only if most of the constraints judge those too."""
        batch, size = [_UNCHANGED], len(self._candidates.fits)
        if 2 * self.judges_derivatives.sum() < len(self.constraints):
            size = BATCH
        batches = {_UNCHANGED: batch}
        for operation, fits in self._fits.items():
            if operation.changes:
                if size + fits.sum() > BATCH:
                    batch, size = [], 0
                batch.append(operation)
                size += fits.sum()
                batches[operation] = batch
        return batches

    def _of(self, operation: Operation) -> Sparse:
        if operation not in self._known:
            if sum(marks.nnz for marks in self._known.values()) > MOST_KEPT:
                self._known.clear()
            self._judge(self._batch_of[operation])
        return self._known[operation]

    def _judge(self, batch: list[Operation]) -> None:
        bases = self._candidates.bases
        columns = np.flatnonzero(self.judges_derivatives | (_UNCHANGED in batch))
        rows = [np.flatnonzero(self._fits[operation]) for operation in batch]
        forms = Forms.joined(list(map(derivatives, batch, map(bases.select, rows))))
        marks = sparse_violations([self.constraints[c] for c in columns.tolist()], forms)
        start = 0
        for operation, fitting in zip(batch, rows, strict=True):
            of_operation = marks[start : start + len(fitting)]
            self._known[operation] = self._in_place(of_operation, fitting, columns)
            start += len(fitting)

    def _in_place(self, marks: Sparse, rows: Ints, columns: Ints) -> Sparse:
        """The marks of some forms and some constraints, among all the others."""
        sizes = np.zeros(len(self._candidates.fits), int)
        sizes[rows] = np.diff(marks.indptr)
        return sparse_rows(columns[marks.indices], sizes, len(self.constraints), marks.data)


def _in_scope(marks: Sparse, in_scope: Bools) -> Sparse:
    if in_scope.all():
        return marks
    marks = marks.copy()
    marks.data *= in_scope[marks.indices]
    marks.eliminate_zeros()
    return marks
