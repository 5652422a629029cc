"""MaxEnt weights that the data do not settle."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.grammars.maxent import Runs, units
from sublex.grammars.separation import must_grow

RULED_OUT = 1e-5  # the probability below which a candidate that nobody chose counts as impossible
MOST_CONSTRAINTS = 2_000  # beyond which this is not worked out
NOTICEABLE = 1e-6  # an entry of a projection that is more than rounding
ROWS_AT_ONCE = 10_000  # candidates, which bounds memory


class Unsettled(NamedTuple):
    unbounded: list[int]  # the best fit needs the weight to grow without limit
    idle: list[int]  # it tells no candidates apart
    twins: list[list[int]]  # sets of constraints that do just the same
    confounded: list[list[int]]  # other sets of weights that can be traded against each other

    @property
    def indistinguishable(self) -> list[list[int]]:
        return self.twins + self.confounded


def find_unsettled(
    violations: Array, tableau: Ints, counts: Floats, shares: Floats, free: Bools
) -> Unsettled:
    """`shares` are the fitted probabilities, and `free` the weights above 0 that have no prior.

    A direction in which weights can move unnoticed is a null vector of the differences between
    candidates. If only candidates that are ruled out notice it, the fit may run off along it.
    """
    if violations.shape[1] > MOST_CONSTRAINTS:
        return Unsettled([], [], [], [])
    runs, scale = Runs(tableau), units(violations)
    observed = runs.spread(runs.sum(counts)) > 0
    ruled_out = observed & (counts == 0) & (shares <= RULED_OUT)
    possible = observed & ~ruled_out
    unbounded = []
    if ruled_out.any() and free.any():
        among_possible = _scatter(violations, tableau, possible, scale)[np.ix_(free, free)]
        movable = np.flatnonzero(free)[_null_projection(among_possible).diagonal() > NOTICEABLE]
        winners = np.lexsort((-counts, tableau))[runs.starts]
        marks = violations[:, movable] / scale[movable]
        gaps = marks - np.repeat(marks[winners], runs.sizes, axis=0)
        unbounded = movable[must_grow(gaps[ruled_out], gaps[possible])].tolist()
    scatter = _scatter(violations, tableau, observed, scale)
    lengths = scatter.diagonal()
    active = lengths > 0
    both_active = np.outer(active, active)
    are_same = np.isclose(scatter, lengths) & np.isclose(scatter, lengths[:, None])
    twins = _linked(both_active & are_same)
    traded = _linked(both_active & (np.abs(_null_projection(scatter)) > NOTICEABLE))
    confounded = [group for group in traded if group not in twins]
    return Unsettled(unbounded, np.flatnonzero(~active).tolist(), twins, confounded)


def _scatter(violations: Array, tableau: Ints, included: Bools, scale: Floats) -> Floats:
    """The cross products of the differences between these candidates."""
    rows, runs = np.flatnonzero(included), Runs(tableau[included])
    firsts = np.repeat(rows[runs.starts], runs.sizes)
    scatter = np.zeros((len(scale), len(scale)))
    for start in range(0, len(rows), ROWS_AT_ONCE):
        block = slice(start, start + ROWS_AT_ONCE)
        differences = (violations[rows[block]] - violations[firsts[block]]) / scale
        scatter += differences.T @ differences
    return scatter


def _null_projection(scatter: Floats) -> Floats:
    values, vectors = np.linalg.eigh(scatter)
    null = vectors[:, values <= 1e-11 * values.max(initial=0)]
    return null @ null.T


def _linked(links: Bools) -> list[list[int]]:
    """The connected sets of two or more."""
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(links, directed=False)
    large = np.flatnonzero(np.bincount(component) > 1)
    return sorted(np.flatnonzero(component == number).tolist() for number in large)
