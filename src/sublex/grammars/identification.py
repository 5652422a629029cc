"""MaxEnt weights that the data do not settle."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.grammars.maxent import Runs, units
from sublex.grammars.separation import must_grow

RULED_OUT = 1e-5  # the probability below which a candidate that nobody chose counts as impossible
MOST_CONSTRAINTS = 2_000  # beyond which this is not worked out


class Unsettled(NamedTuple):
    unbounded: list[int]  # the best fit needs the weight to grow without limit
    idle: list[int]  # it tells no candidates apart
    twins: list[list[int]]  # sets of constraints that do just the same
    confounded: list[list[int]]  # other sets of weights that can be traded against each other

    @property
    def indistinguishable(self) -> list[list[int]]:
        return self.twins + self.confounded


def find_unsettled(
    violations: Floats, tableau: Ints, counts: Floats, shares: Floats, free: Bools
) -> Unsettled:
    """`shares` are the fitted probabilities, and `free` the weights above 0 that have no prior.

    A direction in which weights can move unnoticed is a null vector of the differences between
    candidates. If only candidates that are ruled out notice it, the fit may run off along it.
    """
    if violations.shape[1] > MOST_CONSTRAINTS:
        return Unsettled([], [], [], [])
    runs = Runs(tableau)
    observed = runs.spread(runs.sum(counts)) > 0
    everyone = _scatter(violations, tableau, observed)
    ruled_out = observed & (counts == 0) & (shares <= RULED_OUT)
    unbounded = []
    if ruled_out.any() and free.any():
        possible = _scatter(violations, tableau, observed & ~ruled_out)
        movable = np.flatnonzero(free)[
            _null_projection(possible[np.ix_(free, free)]).diagonal() > 1e-6
        ]
        winners = np.lexsort((-counts, tableau))[runs.starts]
        marks = (violations / units(violations))[:, movable]
        gaps = marks - np.repeat(marks[winners], runs.sizes, axis=0)
        unbounded = movable[must_grow(gaps[ruled_out], gaps[observed & ~ruled_out])].tolist()
    active = everyone.diagonal() > 0
    both_active, lengths = np.outer(active, active), everyone.diagonal()
    twins = _linked(
        both_active & np.isclose(everyone, lengths) & np.isclose(everyone, lengths[:, None])
    )
    traded = _linked(both_active & (np.abs(_null_projection(everyone)) > 1e-6))
    confounded = [group for group in traded if group not in twins]
    return Unsettled(unbounded, np.flatnonzero(~active).tolist(), twins, confounded)


def _scatter(violations: Floats, tableau: Ints, rows: Bools) -> Floats:
    """The cross products of the differences between these candidates."""
    marks, runs = violations[rows], Runs(tableau[rows])
    marks -= np.repeat(marks[runs.starts], runs.sizes, axis=0)
    marks /= units(violations)
    return marks.T @ marks


def _null_projection(scatter: Floats) -> Floats:
    values, vectors = np.linalg.eigh(scatter)
    null = vectors[:, values <= 1e-11 * values.max(initial=0)]
    return null @ null.T


def _linked(links: Bools) -> list[list[int]]:
    """The connected sets of two or more."""
    groups: list[set[int]] = []
    for row in links[links.sum(axis=1) > 1]:
        group = set(np.flatnonzero(row).tolist())
        touching = [other for other in groups if other & group]
        groups = [other for other in groups if not other & group] + [group.union(*touching)]
    return sorted(map(sorted, groups))
