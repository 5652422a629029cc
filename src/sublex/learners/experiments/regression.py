"""Logistic regression on shares, with standard errors that do not assume independent trials."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.grammars.problem import FittedProblem, Problem
from sublex.learners.experiments.responses import Trials

SIGMA = 10.0  # of a faint prior, which keeps the weight of an exceptionless constraint finite


class Estimate(NamedTuple):
    value: float
    error: float
    freedom: float  # its degrees

    @property
    def interval(self) -> tuple[float, float]:
        from scipy.special import stdtrit

        reach = float(stdtrit(self.freedom, 0.975)) * self.error
        return self.value - reach, self.value + reach

    @property
    def p(self) -> float:
        """That the true value is 0, two-sided."""
        from scipy.special import stdtr

        return 2 * float(stdtr(self.freedom, -abs(self.value) / max(self.error, 1e-12)))

    def minus(self, other: "Estimate") -> "Estimate":
        error = float(np.hypot(self.error, other.error))
        return Estimate(self.value - other.value, error, min(self.freedom, other.freedom))


def regress(
    violations: Floats, shares: Floats, bases: Ints, trials: Trials | None = None
) -> list[Estimate]:
    """The penalty for each column. Each row is a word, which takes an outcome in some share. The
    errors are clustered by base, and by participant if `trials` has them."""
    count, size = violations.shape
    candidates = np.zeros((2 * count, size))
    candidates[::2] = violations
    observed = np.column_stack([shares, 1 - shares]).ravel()
    evidence = Evidence.of_counts(np.arange(2 * count) // 2, observed)
    problem = Problem(candidates, evidence, Prior(0, SIGMA))
    optimum = fit(candidates, evidence, problem.prior, signed=True, tolerance=1e-13)
    inverse = np.linalg.inv(FittedProblem(problem, *optimum).information())
    expected = evidence.judge(-candidates @ optimum.weights).probabilities[::2]
    # A word that has much influence hides part of its own error.
    leverage = expected * (1 - expected) * ((violations @ inverse) * violations).sum(axis=1)
    residuals = (shares - expected) / np.maximum(1 - leverage, 0.05)
    by_base = np.zeros((bases.max() + 1, size))
    np.add.at(by_base, bases, violations * residuals[:, None])
    variance = np.square(by_base @ inverse).sum(axis=0)
    freedom = len(np.unique(bases)) - size
    if trials and trials.are_participants:
        variance += _from_participants(violations @ inverse, shares, trials)
    errors = np.sqrt(variance) if freedom > 0 else np.full(size, np.nan)
    pairs = zip(optimum.weights.tolist(), errors.tolist(), strict=True)
    return [Estimate(weight, error, max(freedom, 1)) for weight, error in pairs]


def _from_participants(influence: Floats, shares: Floats, trials: Trials) -> Floats:
    """What one participant's answers share, beyond the noise of single trials."""
    totals = np.maximum(trials.chances.sum(axis=0), 1e-12)
    deviations = (trials.scores - trials.chances.multiply(shares)).multiply(1 / totals).tocsr()
    together = np.square(deviations @ influence).sum(axis=0)
    apart = deviations.multiply(deviations).sum(axis=0) @ np.square(influence)
    return np.maximum(together - apart, 0)
