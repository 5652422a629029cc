"""A MaxEnt problem together with its optimum, from which standard errors and tests follow."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sublex.arrays import Array, Floats, Ints
from sublex.grammars.a_priori import APriori, as_marks
from sublex.grammars.maxent import Evidence, Optimum, Prior, Runs, fit, loss, units
from sublex.grammars.tableaux import Tableaux, weighted

AT_BOUND = 1e-6  # a weight this near to 0, or to a weight that it may not pass, is held there
NO_CURVATURE = 1e-9  # of the greatest


@dataclass(frozen=True)
class MaxEntGrammar:
    values: Floats
    decision: ClassVar[str] = "MaximumEntropy"
    adds_up: ClassVar[bool] = True

    def probabilities(self, tableaux: Tableaux) -> Floats:
        shares, _ = tableaux.runs.softmax(-weighted(tableaux.violations, self.values))
        return shares


@dataclass(frozen=True)
class Problem:
    """Weights are 0 or more, and each is at least as great as those that it ranks above."""

    violations: Array  # which may be whole numbers, in a fraction of the memory
    evidence: Evidence
    prior: Prior = Prior()  # noqa: RUF009 (it cannot be changed)
    a_priori: APriori = ()

    def solve(self, start: Floats | None = None) -> "FittedProblem":
        violations = self.violations.astype(float, copy=False)
        scale = 1 / units(violations)
        optimum = fit(violations, self.evidence, self.prior, start=start, scale=scale)
        order = as_marks(self.a_priori, len(optimum.weights))
        if (order @ optimum.weights < 0).any():
            optimum = self._fit_in_order(violations, optimum.weights, order)
        return FittedProblem(self, *optimum)

    def _fit_in_order(self, violations: Floats, start: Floats, order: Ints) -> Optimum:
        from scipy.optimize import minimize

        observations = self.evidence.counts.sum()

        def mean_loss(weights: Floats) -> tuple[float, Floats]:
            value, gradient = loss(weights, violations, self.evidence, self.prior)
            return value / observations, gradient / observations

        result = minimize(
            mean_loss,
            start,
            jac=True,
            method="SLSQP",
            bounds=[(0, None)] * len(start),
            constraints={"type": "ineq", "fun": lambda w: order @ w, "jac": lambda _: 1.0 * order},
            options={"ftol": 1e-14, "maxiter": 2_000},
        )
        weights = np.maximum(result.x, 0).round(12)
        for high, low in reversed(self.a_priori):  # what rounding has left
            weights[high] = max(weights[high], weights[low])
        judged = self.evidence.judge(-(violations @ weights))
        return Optimum(weights, judged.log_likelihood, bool(result.success))


@dataclass(frozen=True)
class FittedProblem:
    problem: Problem
    weights: Floats
    log_likelihood: float  # without the prior
    converged: bool

    @property
    def loss(self) -> float:
        problem = self.problem
        value, _ = loss(self.weights, problem.violations, problem.evidence, problem.prior)
        return value

    def information(self) -> Floats:
        """The curvature of minus the log posterior: the variance of the violations among each
        tableau's candidates, less that among each observation's parses, plus the prior's."""
        violations, evidence = self.problem.violations, self.problem.evidence
        harmony, parses = self._harmony(), evidence.candidates
        among_candidates = _variance(violations, harmony, evidence.tableaux, evidence.totals)
        among_parses = _variance(
            violations[parses], harmony[parses], Runs(evidence.observation), evidence.counts
        )
        precision = np.ones(len(self.weights)) / np.square(self.problem.prior.sigma)
        return among_candidates - among_parses + np.diag(precision)

    def covariance(self) -> Floats:
        """Of the weights, with those at a bound held there. The row and column of a weight at 0,
        or of one that could move with no change in fit, are NaN."""
        from scipy.linalg import null_space

        size, scale = len(self.weights), units(self.problem.violations)
        bounds = np.vstack([np.eye(size), as_marks(self.problem.a_priori, size)]) / scale
        held = bounds[np.abs(bounds @ (self.weights * scale)) <= AT_BOUND * bounds.max(axis=1)]
        free = null_space(held) if len(held) else np.eye(size)
        curvature = free.T @ (self.information() / np.outer(scale, scale)) @ free
        values, vectors = np.linalg.eigh(curvature)
        directions = free @ vectors
        is_curved = values > NO_CURVATURE * values.max(initial=0)
        covariance = directions[:, is_curved] / values[is_curved] @ directions[:, is_curved].T
        unknown = np.square(directions[:, ~is_curved]).sum(axis=1) > AT_BOUND
        unknown |= np.square(directions).sum(axis=1) < AT_BOUND
        covariance[unknown, :] = covariance[:, unknown] = np.nan
        return covariance / np.outer(scale, scale)

    def _harmony(self) -> Floats:
        return self.problem.evidence.offset - self.problem.violations @ self.weights


def _variance(violations: Floats, harmony: Floats, runs: Runs, counts: Floats) -> Floats:
    """The covariance of the violations within each run, totalled over its count."""
    shares, _ = runs.softmax(harmony)
    means = runs.sum(violations * shares[:, None])
    deviations = violations - np.repeat(means, runs.sizes, axis=0)
    return (deviations.T * (shares * runs.spread(counts))) @ deviations
