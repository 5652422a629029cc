"""Which weights must grow without limit to take all probability from some candidates."""

import numpy as np

from sublex.arrays import Bools, Floats

_NOTICEABLE = 1e-7
_MOST_WORK = 1_000_000  # cells of all the linear programs that try doing without each weight


def must_grow(losers: Floats, rivals: Floats) -> Bools:
    """Each row has a candidate's violations minus its winner's. Growth must set the losers back,
    and leave the rivals where they are.

    These are the weights that no such growth can do without. If they are not enough, there is a
    choice, and those that could complete them count too. In a large problem, they are simply those
    of the least growth.
    """
    losers, rivals = (np.unique(gaps[gaps.any(axis=1)], axis=0) for gaps in (losers, rivals))
    nothing = np.zeros(losers.shape[1], bool)
    if not losers.size:
        return nothing
    margins: Floats = np.ones(len(losers))
    least = _growing(losers, rivals, margins, ~nothing)
    if not least.any():
        margins = _separable(losers, rivals)
        least = _growing(losers, rivals, margins, ~nothing)
    if least.sum() * (losers.size + rivals.size) > _MOST_WORK:
        return least
    needed, possible = nothing.copy(), least.copy()
    for weight in np.flatnonzero(least):
        instead = _growing(losers, rivals, margins, np.arange(len(least)) != weight)
        needed[weight] = not instead.any()
        possible |= instead
    return needed if _growing(losers, rivals, margins, needed).any() else possible


def _separable(losers: Floats, rivals: Floats) -> Floats:
    """1 for each loser that can be set back without limit, and 0 for one that is only unlikely."""
    from scipy import sparse
    from scipy.optimize import linprog

    count, weights = losers.shape
    best = linprog(
        np.r_[np.zeros(weights), -np.ones(count)],
        A_ub=sparse.hstack([sparse.csr_array(-losers), sparse.eye_array(count)]),
        b_ub=np.zeros(count),
        A_eq=sparse.hstack([sparse.csr_array(rivals), sparse.csr_array((len(rivals), count))]),
        b_eq=np.zeros(len(rivals)),
        bounds=[(0, None)] * weights + [(0, 1)] * count,
    )
    return best.x[weights:].round() if best.success else np.zeros(count)


def _growing(losers: Floats, rivals: Floats, margins: Floats, allowed: Bools) -> Bools:
    """The weights in the least growth that gives these margins; none if the allowed ones cannot."""
    from scipy.optimize import linprog

    best = linprog(
        np.ones(len(allowed)),
        A_ub=-losers,
        b_ub=-margins,
        A_eq=rivals,
        b_eq=np.zeros(len(rivals)),
        bounds=[(0, None if may_grow else 0) for may_grow in allowed],
    )
    return best.x > _NOTICEABLE if best.success else np.zeros_like(allowed)
