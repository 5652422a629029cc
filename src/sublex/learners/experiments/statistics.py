"""Correlations, and the seeded resampling behind their intervals.

scipy.stats is not used: it takes 0.5 s to import, as long as a whole evaluation, and its
correlations take no weights, by which a batch of resamples is ranked here in one pass.
"""

from collections.abc import Iterator

import numpy as np

from sublex.arrays import Floats, Ints

RESAMPLES = 1_000
FEWEST_UNITS = 5  # bases or participants: with fewer, resampling says nothing about others
CELLS_AT_ONCE = 200_000  # resamples × observations
Interval = tuple[float, float]


def ranks(values: Floats, weights: Floats | None = None) -> Floats:
    """From 1, with ties averaged. Each row of `weights` says how often each value is there."""
    _, kind = np.unique(values, return_inverse=True)
    order = np.argsort(kind, kind="stable")
    starts = np.flatnonzero(np.diff(kind[order], prepend=-1))
    weights = np.ones(len(values)) if weights is None else weights
    counts = np.add.reduceat(weights[..., order], starts, axis=-1)
    return (counts.cumsum(axis=-1) - (counts - 1) / 2)[..., kind]


def pearsons(x: Floats, y: Floats, weights: Floats) -> Floats:
    """One for each row of weights. Not a number where either side is constant."""
    shares = weights / weights.sum(axis=-1, keepdims=True)
    x, y = _deviations(x, shares), _deviations(y, shares)
    covariance, of_x, of_y = ((shares * product).sum(axis=-1) for product in (x * y, x * x, y * y))
    is_constant = np.minimum(of_x, of_y) < 1e-24
    return covariance / np.sqrt(np.where(is_constant, np.nan, of_x * of_y))


def _deviations(values: Floats, shares: Floats) -> Floats:
    """From each weighted mean, in units of the range."""
    scaled = (values - values.mean()) / (np.ptp(values) or 1)
    return scaled - (shares * scaled).sum(axis=-1, keepdims=True)


def spearmans(x: Floats, y: Floats, weights: Floats) -> Floats:
    return pearsons(ranks(x, weights), ranks(y, weights), weights)


def pearson(x: Floats, y: Floats) -> float:
    return float(pearsons(x, y, np.ones(len(x)))) if len(x) > 1 else float("nan")


def spearman(x: Floats, y: Floats) -> float:
    return pearson(ranks(x), ranks(y)) if len(x) > 1 else float("nan")


def jittered_spearman(x: Floats, y: Floats) -> float:
    """The paper's figure: the mean over many random ways of breaking ties. That mean is exactly
    the covariance of the averaged ranks over the variance of untied ones."""
    n = len(x)
    if n < 2:
        return float("nan")
    middle = (n + 1) / 2
    return float((ranks(x) - middle) @ (ranks(y) - middle) / (n * (n * n - 1) / 12))


def resamples(units: Ints) -> Iterator[Floats]:
    """Batches of resamples × observations: how often each is drawn. A unit's go together."""
    distinct, unit_of = np.unique(units, return_inverse=True)
    if len(distinct) >= FEWEST_UNITS:
        rng, size = np.random.default_rng(0), len(distinct)
        step = max(1, CELLS_AT_ONCE // len(units))
        for start in range(0, RESAMPLES, step):
            draws = rng.multinomial(size, np.full(size, 1 / size), min(step, RESAMPLES - start))
            yield draws[:, unit_of].astype(float)


def defined(batches: list[Floats]) -> Floats:
    values = np.concatenate([np.empty(0), *batches])
    return values[~np.isnan(values)]


def interval(values: Floats) -> Interval:
    low, high = np.quantile(values, [0.025, 0.975]) if len(values) else (np.nan, np.nan)
    return float(low), float(high)


def tail_probability(differences: Floats) -> float:
    """Two-sided, for resamples of a difference."""
    tail = min((differences <= 0).sum(), (differences >= 0).sum())
    return min(1.0, 2 * float(tail + 1) / (len(differences) + 1)) if len(differences) else np.nan
