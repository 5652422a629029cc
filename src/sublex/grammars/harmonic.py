"""Categorical Harmonic Grammar as a linear program (Potts et al. 2010).

A row of `gaps` has a loser's violations minus its winner's. Weights must make every row positive.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.errors import LimitError
from sublex.grammars.tableaux import Support, Tableaux, weighted

LEAST_WEIGHT = 1.0
MARGIN = 1.0  # by which a winner must beat each loser
ROWS_AT_ONCE = 300  # that join a large program, as the weights so far turn out to fail them
SYSTEMS_AT_ONCE = 60
TOLERANCE = 1e-6
_INFEASIBLE = 2
_UNSOLVED = (
    "The linear program could not be solved, as the weights or violations differ too much in "
    "size. Rescale the violations, or use fewer constraints."
)


@dataclass(frozen=True)
class HarmonicGrammar:
    values: Floats
    decision: ClassVar[str] = "HarmonicGrammar"
    adds_up: ClassVar[bool] = True

    def probabilities(self, tableaux: Tableaux) -> Floats:
        """Candidates that tie share their tableau."""
        costs, runs = weighted(tableaux.violations, self.values), tableaux.runs
        is_best = costs <= runs.spread(runs.least(costs)) + TOLERANCE
        return is_best / runs.spread(runs.sum(is_best.astype(float)))


class _Solution(NamedTuple):
    weights: Floats | None
    used: Bools  # the rows that were needed to find them, or to find that there are none


def smallest_weights(gaps: Array) -> Floats | None:
    """Those with the least sum, or None if there are none. Rows of zeros are ties, and pass."""
    return _solve(np.unique(gaps[gaps.any(axis=1)], axis=0)).weights


def by_weighting(tableaux: Tableaux, pairs: Support) -> Array | None:
    weights = smallest_weights(tableaux.differences(pairs))
    return None if weights is None else weighted(tableaux.violations, weights)


def conflicting_rows(gaps: Array) -> Ints:
    """Rows that no weights satisfy together, with none to spare."""
    rows = np.flatnonzero(gaps.any(axis=1))
    _, firsts = np.unique(gaps[rows], axis=0, return_index=True)
    rows = rows[firsts]
    rows = rows[_solve(gaps[rows]).used]
    # Some mixture of them favours the loser on every constraint. A vertex uses few.
    mixture = _program(
        np.abs(gaps[rows]).sum(axis=1),
        A_ub=gaps[rows].T,
        b_ub=np.zeros(gaps.shape[1]),
        A_eq=np.ones((1, len(rows))),
        b_eq=[1],
    )
    needed = rows if mixture is None else rows[mixture > 0]
    for row in needed.tolist():
        if smallest_weights(gaps[needed[needed != row]]) is None:
            needed = needed[needed != row]
    return np.sort(needed)


def have_weights(systems: Iterable[Floats]) -> Bools:
    """For each of many small systems. Each has a margin, which reaches 1 if it can be above 0."""
    verdicts = []
    with_margins = (np.column_stack([gaps, -np.ones(len(gaps))]) for gaps in systems)
    for matrix, shape in _together(with_margins):
        is_margin = np.zeros(shape, bool)
        is_margin[:, -1] = True
        limits = np.where(is_margin, MARGIN, np.inf).ravel()
        best = _program(
            -1.0 * is_margin.ravel(),
            A_ub=-matrix,
            b_ub=np.zeros(matrix.shape[0]),
            bounds=np.column_stack([np.zeros(len(limits)), limits]),
        )
        assert best is not None, "weights and margins of 0 always do"
        verdicts.append(best[is_margin.ravel()] > MARGIN / 2)
    return np.concatenate(verdicts)


def smallest_weights_of_each(systems: Iterable[Floats]) -> Floats:
    """A row for each of many small systems, all of which have weights."""
    rows = []
    for matrix, shape in _together(systems):
        weights = _least_sum(matrix)
        if weights is None:
            raise LimitError(_UNSOLVED)
        rows.append(weights.reshape(shape))
    return np.vstack(rows)


def _together(systems: Iterable[Floats]) -> Iterator[tuple[Any, tuple[int, int]]]:
    """Several systems as the blocks of one program, which is far quicker than a program for each.
    With each matrix come the number of its systems and of the variables in one."""
    from scipy import sparse

    systems = iter(systems)
    for first in systems:
        blocks = [first, *islice(systems, SYSTEMS_AT_ONCE - 1)]
        matrix = sparse.block_diag([sparse.coo_array(block) for block in blocks])
        yield sparse.csr_array(matrix), (len(blocks), first.shape[1])


def _least_sum(gaps: Any) -> Floats | None:
    rows, size = gaps.shape
    weights = _program(
        np.ones(size), A_ub=-gaps, b_ub=np.full(rows, -MARGIN), bounds=(LEAST_WEIGHT, None)
    )
    return None if weights is None else weights.round(9)


def _solve(gaps: Array) -> _Solution:
    """Rows join the program as the weights so far fail them, so most of a large one never do."""
    weights: Floats | None = np.full(gaps.shape[1], LEAST_WEIGHT)
    used = np.zeros(len(gaps), bool)
    while weights is not None:
        margins = weighted(gaps, weights)
        failed = np.flatnonzero((margins < MARGIN - TOLERANCE) & ~used)
        if not len(failed):
            return _Solution(weights, used)
        worst = failed[np.argsort(margins[failed], kind="stable")[:ROWS_AT_ONCE]]
        used[worst if len(gaps) > ROWS_AT_ONCE else slice(None)] = True
        weights = _least_sum(gaps[used])
    return _Solution(None, used)


def _program(costs: Floats, **conditions: Any) -> Floats | None:
    from scipy.optimize import linprog

    best = linprog(costs, **conditions)
    if not best.success and best.status != _INFEASIBLE:
        raise LimitError(_UNSOLVED)
    return best.x if best.success else None
