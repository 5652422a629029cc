"""Joint training: the weights of all a step's processes at once, fitted to the choices made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.errors import LimitError
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.learners.candidates import Candidates

BIAS_SIGMA = 10.0
MAX_CELLS = 400_000_000  # violations held at once


@dataclass
class Gates:
    """Properties of the forms, each with a weight for each process. The marks, as forms ×
    properties, are the product of the `factors`, which may be sparse."""

    factors: list[Any]
    sigma: Floats  # properties × processes: 0 where there is no weight
    mu: Floats | float = 0.0
    weights: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.weights = np.zeros(self.sigma.shape, np.float32)

    def spread(self, weights: Floats) -> Floats:
        """From properties × anything to forms × anything."""
        for factor in reversed(self.factors):
            weights = factor @ weights
        return weights

    def gather(self, values: Floats) -> Floats:
        """From forms × anything to properties × anything."""
        for factor in self.factors:
            values = factor.T @ values
        return values


@dataclass
class Proper:
    """A constraint on what the processes make, with one weight for them all."""

    constraint: Constraint
    marks: Ints  # forms × processes
    sigma: float
    mu: float = 0.0
    weight: float = 0.0


class _Design:
    """The violations of all candidates, as a matrix that is never written out. Its columns are
    centred, which makes the fit converge sooner."""

    __array_ufunc__ = None  # so that `array @ design` comes here

    def __init__(self, fits: Bools, gates: Sequence[Gates], propers: Sequence[Proper]) -> None:
        self._fits, self._gates = fits, gates
        self._cells = np.flatnonzero(fits)
        self.used = [np.flatnonzero(own.sigma) for own in gates]
        evenly = np.full((len(fits), 1), 1 / len(fits), np.float32)
        self.means = [own.gather(evenly)[:, 0] for own in gates]
        self.marks = np.array([own.marks[fits] for own in propers], np.float32).reshape(
            -1, len(self._cells)
        )
        self._cuts = np.cumsum([fits.shape[1], *map(len, self.used)])
        self.shape = (len(self._cells), int(self._cuts[-1]) + len(propers))

    def join(self, bias: Floats, tables: Sequence[Array], shared: Array | list[float]) -> Floats:
        own = (table.ravel()[used] for table, used in zip(tables, self.used, strict=True))
        return np.concatenate([bias, *own, shared], dtype=float)

    def split(self, weights: Floats) -> tuple[Floats, list[Floats], Floats]:
        bias, *parts, shared = np.split(weights, self._cuts)
        tables = [np.zeros(own.sigma.shape, np.float32) for own in self._gates]
        for table, used, part in zip(tables, self.used, parts, strict=True):
            table.ravel()[used] = part
        return bias, tables, shared

    def average(self, tables: Sequence[Floats]) -> Floats | int:
        return sum(means @ table for means, table in zip(self.means, tables, strict=True))

    def __matmul__(self, weights: Floats) -> Floats:
        bias, tables, shared = self.split(weights)
        penalties = np.zeros(self._fits.shape, np.float32)
        penalties += bias - self.average(tables)
        for own, table in zip(self._gates, tables, strict=True):
            penalties += own.spread(table)
        flat = penalties.ravel()[self._cells].astype(float)
        return flat + shared.astype(np.float32) @ self.marks if len(shared) else flat

    def __rmatmul__(self, values: Floats) -> Floats:
        table = np.zeros(self._fits.shape, np.float32)
        table.ravel()[self._cells] = values
        totals = table.sum(axis=0, dtype=float)
        table -= totals / len(table)
        tables = [own.gather(table) for own in self._gates]
        return self.join(totals, tables, self.marks @ values.astype(np.float32))


class Joint:
    """One step's model as it grows. Each fit starts from the last."""

    def __init__(self, candidates: Candidates, derives: Bools, weights: Floats) -> None:
        """`derives` is forms × processes: where the process makes what is attested."""
        self.candidates, self.derives, self.weights = candidates, derives, weights
        self.sizes = weights @ derives
        self.gates: dict[str, Gates] = {}
        self.propers: list[Proper] = []
        self.bias = np.log(self.sizes + 0.1) - np.log(self.sizes + 0.1).mean()
        self.converged = True
        self.slack = 1  # multiplies every tolerance
        fits = candidates.fits
        self.probabilities = np.exp(self.bias) * fits
        self.probabilities /= self.probabilities.sum(axis=1, keepdims=True)
        self._evidence = Evidence(
            np.nonzero(fits)[0], np.flatnonzero(derives[fits]), np.nonzero(derives)[0], weights
        )

    def derivative_marks(self, constraints: Sequence[Constraint]) -> Ints:
        """Constraints × forms × processes."""
        fits = self.candidates.fits
        if len(constraints) * fits.size > MAX_CELLS:
            raise LimitError(
                f"Pairs × constraints × processes is over {MAX_CELLS:,}. Use fewer constraints, "
                "raise --min-size, or use --method paper."
            )
        made = map(self.candidates.derivatives, range(fits.shape[1]))
        return np.stack([violations(constraints, forms).T for forms in made], axis=2) * fits

    def residuals(self) -> tuple[Floats, Floats]:
        """Observed minus expected, and its variance, as forms × processes."""
        expected, weights = self.probabilities, self.weights[:, None]
        observed = (expected + 1e-100) * self.derives
        observed /= observed.sum(axis=1, keepdims=True)
        return weights * (observed - expected), weights * expected * (1 - expected)

    def fit(self, tolerance: float) -> None:
        gates, propers, fits = list(self.gates.values()), self.propers, self.candidates.fits
        design = _Design(fits, gates, propers)
        tables = [own.weights for own in gates]
        start = design.join(design.average(tables) - self.bias, tables, [p.weight for p in propers])
        mus = [own.mu + np.zeros(own.sigma.shape, np.float32) for own in gates]
        prior = Prior(
            design.join(0 * self.bias, mus, [p.mu for p in propers]),
            design.join(
                0 * self.bias + BIAS_SIGMA, [g.sigma for g in gates], [p.sigma for p in propers]
            ),
        )
        scale = (self._curvature(design) + 1 / np.square(prior.sigma)) ** -0.5
        result = fit(
            design,
            self._evidence,
            prior,
            signed=True,
            start=start,
            scale=scale,
            tolerance=tolerance * self.slack,
        )
        penalty, tables, shared = design.split(result.weights)
        self.bias = design.average(tables) - penalty
        for own, table in zip(gates, tables, strict=True):
            own.weights = table
        for proper, weight in zip(propers, shared.tolist(), strict=True):
            proper.weight = weight
        self.probabilities[fits] = self._evidence.judge(-(design @ result.weights)).probabilities
        self.converged = result.converged

    def _curvature(self, design: _Design) -> Floats:
        """A guess at how sharply the likelihood depends on each weight, as the model now stands."""
        spread = (self.residuals()[1] + 0.02 * self.weights[:, None] * self.derives).astype(
            np.float32
        )
        tables = [
            own.gather(spread) * np.abs(1 - means)[:, None]
            for own, means in zip(self.gates.values(), design.means, strict=True)
        ]
        shared = np.square(design.marks) @ spread[self.candidates.fits]
        return design.join(spread.sum(axis=0), tables, shared)
