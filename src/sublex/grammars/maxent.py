"""The one MaxEnt optimiser. Weights are penalties: harmony is minus the weighted violations."""

from contextlib import ContextDecorator
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import Any, NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints

MAX_ITERATIONS = 15_000
FLAT = 1e-4  # the projected gradient of a fit that has converged, for each observation
RESTARTS = 3  # of an exact fit that stops short of that


class _ThreadLimit(ContextDecorator):
    """Matrix products on one thread round alike on any number of cores, and waste none of them.
    The limit holds for the whole process, so only the last job to finish lifts it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._jobs = 0
        self._limit: Any = None

    def __enter__(self) -> None:
        import scipy.linalg  # noqa: F401 (the limit reaches only the libraries that are loaded)
        from threadpoolctl import threadpool_limits

        with self._lock:
            if not self._jobs:
                self._limit = threadpool_limits(1)
            self._jobs += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._jobs -= 1
            if not self._jobs:
                self._limit.restore_original_limits()


one_thread = _ThreadLimit()


class Runs:
    """Consecutive stretches of an array, such as the candidates of each tableau."""

    def __init__(self, labels: Ints) -> None:
        self.starts = np.flatnonzero(np.diff(labels, prepend=-1))
        self.sizes = np.diff(self.starts, append=len(labels))

    def sum(self, values: Array) -> Floats:
        return np.add.reduceat(values, self.starts)

    def least(self, values: Array) -> Floats:
        return np.minimum.reduceat(values, self.starts)

    def spread(self, values: Floats) -> Floats:
        return np.repeat(values, self.sizes)

    def softmax(self, harmony: Floats) -> tuple[Floats, Floats]:
        """Each entry's share of its stretch, and each stretch's log Z."""
        top = np.maximum.reduceat(harmony, self.starts)
        shares = np.exp(harmony - self.spread(top))
        totals = self.sum(shares)
        shares /= self.spread(totals)
        return shares, top + np.log(totals)


@dataclass(frozen=True)
class Evidence:
    """What was observed. One observation may be any of several candidates of its tableau."""

    tableau: Ints  # of each candidate, in ascending order
    candidates: Ints  # those observed…
    observation: Ints  # …and the observation that each is part of, in ascending order
    counts: Floats  # of each observation
    offset: Floats | float = 0.0  # added to each candidate's harmony

    @classmethod
    def of_counts(cls, tableau: Ints, counts: Floats, offset: Floats | float = 0.0) -> "Evidence":
        seen = np.flatnonzero(counts)
        return cls(tableau, seen, seen, counts[seen], offset)

    @cached_property
    def tableaux(self) -> Runs:
        return Runs(self.tableau)

    @cached_property
    def _observations(self) -> Runs:
        return Runs(self.observation)

    @cached_property
    def totals(self) -> Floats:
        """The count of each tableau."""
        firsts = self.candidates[self._observations.starts]
        return self.tableaux.sum(np.bincount(firsts, self.counts, len(self.tableau)))

    def judge(self, harmony: Floats) -> "Judgement":
        harmony = harmony + self.offset
        shares, log_z = self.tableaux.softmax(harmony)
        # Where an observation may be any of several candidates, they share out its count.
        within, observed_log_z = self._observations.softmax(harmony[self.candidates])
        surplus = shares * self.tableaux.spread(self.totals)
        np.subtract.at(surplus, self.candidates, within * self._observations.spread(self.counts))
        return Judgement(float(self.counts @ observed_log_z - self.totals @ log_z), shares, surplus)


class Judgement(NamedTuple):
    log_likelihood: float
    probabilities: Floats
    surplus: Floats  # expected minus observed count of each candidate


class Prior(NamedTuple):
    mu: Floats | float = 0.0
    sigma: Floats | float = np.inf


class Optimum(NamedTuple):
    weights: Floats
    log_likelihood: float  # without the prior
    converged: bool  # the projected gradient is small


def units(violations: Floats) -> Floats:
    """For each constraint, 1, or its range if it is a gradient one of an extreme size."""
    ranges = np.ptp(violations, axis=0)
    return np.where((ranges > 100) | ((ranges > 0) & (ranges < 0.1)), ranges, 1)


def loss(
    weights: Floats, violations: Any, evidence: Evidence, prior: Prior
) -> tuple[float, Floats]:
    """Minus the log posterior, and its gradient. `violations` may be dense or sparse."""
    judged = evidence.judge(-(violations @ weights))
    pull = (weights - prior.mu) / np.square(prior.sigma)
    penalty = float(pull @ (weights - prior.mu)) / 2
    return penalty - judged.log_likelihood, pull - judged.surplus @ violations


def fit(
    violations: Any,
    evidence: Evidence,
    prior: Prior = Prior(),  # noqa: B008
    *,
    signed: Bools | bool = False,
    start: Floats | None = None,
    scale: Floats | float = 1.0,
    tolerance: float = 1e-15,
) -> Optimum:
    """The most probable weights, none below 0 unless `signed`.

    `scale` is a guess at how far each weight may move. It changes only the speed.
    """
    from scipy.optimize import Bounds, minimize

    def scaled_loss(point: Floats) -> tuple[float, Floats]:
        value, gradient = loss(point * scale, violations, evidence, prior)
        return value, gradient * scale

    weights = np.zeros(violations.shape[1]) + prior.mu if start is None else start
    converged = not (len(weights) and len(evidence.counts))
    is_exact = tolerance < 1e-12
    # In a rough fit of many weights, a long memory is the main cost.
    memory = 20 if is_exact or len(weights) < 2_000 else 5
    options = {"ftol": tolerance, "gtol": 1e-10, "maxiter": MAX_ITERATIONS, "maxcor": memory}
    bounds = None if np.all(signed) else Bounds(np.where(signed, -np.inf, 0), np.inf)
    for _ in range(RESTARTS if is_exact else 1):
        if converged:
            break
        result = minimize(
            scaled_loss,
            weights / scale,
            jac=True,
            method="L-BFGS-B",
            bounds=bounds,
            options=options,
        )
        weights = result.x * scale
        held_at_zero = (weights <= 0) & (result.jac > 0) & ~np.asarray(signed)
        steepest = np.abs(result.jac[~held_at_zero]).max(initial=0)
        converged = bool(steepest <= FLAT * evidence.counts.sum())
    return Optimum(weights, evidence.judge(-(violations @ weights)).log_likelihood, converged)
