"""Joint training: all the sublexicons' weights at once, fitted to each derivative given its
base."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.constraints.constraint import Constraint, priors, violations
from sublex.errors import LimitError
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.learners.candidates import Candidates
from sublex.learners.sublexical import Grammars, Weights

BIAS_SIGMA = 10.0
MAX_CELLS = 400_000_000  # violations held at once
DECIMALS = 4


class Gate(NamedTuple):
    """A constraint on bases, with its prior in each sublexicon: σ 0 where it plays no part."""

    constraint: Constraint
    violations: Ints | Bools
    sigma: Floats
    mu: float = 0.0


class Proper(NamedTuple):
    """Constraints on one sublexicon's derivatives."""

    sublexicon: int
    constraints: list[Constraint]
    violations: Ints  # bases × constraints
    sigma: Floats
    mu: Floats | float = 0.0


class Design:
    """The violations of all candidates, as a matrix that is never written out. Its columns are
    the biases, the gatekeepers' weights, then the weights of the grammars proper."""

    __array_ufunc__ = None  # so that `array @ design` comes here

    def __init__(self, fits: Bools, gates: list[Gate], propers: list[Proper]) -> None:
        self._fits = fits
        self.bases = np.array(
            [np.ones(len(fits)), *(gate.violations for gate in gates)], np.float32
        )
        self.means = self.bases.mean(axis=1)
        self.means[0] = 0
        self.bases -= self.means[:, None]  # centred columns converge faster
        self.sigma = np.array([np.full(fits.shape[1], BIAS_SIGMA), *(gate.sigma for gate in gates)])
        self.used = self.sigma > 0
        self._propers = [(own.sublexicon, own.violations.astype(np.float32)) for own in propers]
        self._cuts = np.cumsum([self.used.sum(), *(len(own.constraints) for own in propers)])
        self.shape = (int(fits.sum()), int(self._cuts[-1]))

    def split(self, weights: Floats) -> tuple[Floats, list[Floats]]:
        gates, *propers = np.split(weights, self._cuts[:-1])
        table = np.zeros(self.used.shape)
        table[self.used] = gates
        return table, propers

    def __matmul__(self, weights: Floats) -> Floats:
        gates, propers = self.split(weights)
        penalties = self.bases.T @ gates.astype(np.float32)
        for (s, marks), own in zip(self._propers, propers, strict=True):
            penalties[:, s] += marks @ own.astype(np.float32)
        return penalties[self._fits].astype(float)

    def __rmatmul__(self, values: Floats) -> Floats:
        table = np.zeros(self._fits.shape, np.float32)
        table[self._fits] = values
        propers = (table[:, s] @ marks for s, marks in self._propers)
        return np.concatenate([(self.bases @ table)[self.used], *propers], dtype=float)


@dataclass
class Joint:
    """A joint model as it grows. Each fit starts from the last."""

    candidates: Candidates
    derives: Bools  # bases × sublexicons: the operation gives the attested derivative
    weights: Floats  # of each pair
    gates: list[Gate] = field(default_factory=list)
    propers: list[Proper] = field(default_factory=list)

    def __post_init__(self) -> None:
        fits = self.candidates.fits
        self.weights = self.weights * self.derives.any(axis=1)
        self.sizes = self.weights @ self.derives
        observed = self.derives & (self.weights > 0)[:, None]
        self.evidence = Evidence(
            np.nonzero(fits)[0],
            np.flatnonzero(observed[fits]),
            np.nonzero(observed)[0],
            self.weights[self.weights > 0],
        )
        penalties = -np.log(self.sizes + 0.1)
        self.gate_weights = (penalties - penalties.mean())[None]  # row 0 is minus the bias
        self._proper_weights: list[Floats] = []
        self.probabilities = fits * self.sizes / self.sizes.sum()
        self._converged = True

    def add_given(
        self, constraints: list[Constraint], sigma: Floats, mu: float, propers: bool
    ) -> None:
        """Constraints that play a part in every sublexicon. `sigma` is by sublexicon."""
        on_bases = [c for c in constraints if c.judges_bases]
        on_derivatives = [c for c in constraints if c.judges_derivatives and propers]
        if len(self.weights) * (len(on_bases) + len(sigma) * len(on_derivatives)) > MAX_CELLS:
            raise LimitError(
                f"Pairs × constraints × sublexicons is over {MAX_CELLS:,}. Use fewer constraints, "
                "raise --min-size, or use --method paper."
            )
        for c, marks in zip(on_bases, violations(on_bases, self.candidates.bases).T, strict=True):
            self.gates.append(
                Gate(c, marks, np.full(len(sigma), c.sigma or sigma), mu if c.mu is None else c.mu)
            )
        for s in range(len(sigma)) if on_derivatives else ():
            marks = (
                violations(on_derivatives, self.candidates.derivatives(s))
                * self.candidates.fits[:, [s]]
            )
            mus, sigmas = priors(on_derivatives, mu, sigma[s])
            active = np.flatnonzero(marks.any(axis=0) | (mus != 0))
            own = [on_derivatives[i] for i in active]
            self.propers.append(Proper(s, own, marks[:, active], sigmas[active], mus[active]))

    def fit(self, tolerance: float) -> None:
        design = Design(self.candidates.fits, self.gates, self.propers)
        gates = np.zeros(design.used.shape)
        gates[: len(self.gate_weights)] = self.gate_weights
        gates[0] += design.means @ gates
        fresh = [
            np.zeros(len(own.constraints)) for own in self.propers[len(self._proper_weights) :]
        ]
        start = np.concatenate([gates[design.used], *self._proper_weights, *fresh])
        mu = np.array([0, *(gate.mu for gate in self.gates)])[:, None] + np.zeros(design.used.shape)
        prior = Prior(
            np.concatenate([mu[design.used], *(own.mu + 0 * own.sigma for own in self.propers)]),
            np.concatenate([design.sigma[design.used], *(own.sigma for own in self.propers)]),
        )
        scale = (self._curvature(design) + 1 / np.square(prior.sigma)) ** -0.5
        result = fit(
            design, self.evidence, prior, signed=True, start=start, scale=scale, tolerance=tolerance
        )
        self.gate_weights, self._proper_weights = design.split(result.weights)
        self.gate_weights[0] -= design.means @ self.gate_weights
        self.probabilities[self.candidates.fits] = self.evidence.judge(
            -(design @ result.weights)
        ).probabilities
        self._converged = result.converged

    def _curvature(self, design: Design) -> Floats:
        """A guess at how sharply the likelihood depends on each weight, as the model now stands."""
        shares = self.probabilities
        spread = (self.weights[:, None] * (shares * (1 - shares) + 0.02 * self.derives)).astype(
            np.float32
        )
        gates = np.square(design.bases) @ spread
        propers = (
            spread[:, own.sublexicon] @ np.square(own.violations, dtype=float)
            for own in self.propers
        )
        return np.concatenate([gates[design.used], *propers])

    def grammars(self, given: list[Constraint]) -> tuple[list[Constraint], list[Grammars]]:
        """The given constraints, then the induced ones that have any weight; and the grammars."""
        constraints = {c.name: c for c in given}
        numbers = {name: i for i, name in enumerate(constraints)}

        def weigh(grammar: Weights, constraint: Constraint, weight: float) -> None:
            if rounded := round(weight, DECIMALS):
                constraints.setdefault(constraint.name, constraint)
                number = numbers.setdefault(constraint.name, len(numbers))
                grammar[number] = round(grammar.get(number, 0) + rounded, DECIMALS)

        grammars = [
            Grammars(round(-b, DECIMALS), {}, {}, self._converged)
            for b in self.gate_weights[0].tolist()
        ]
        for gate, row in zip(self.gates, self.gate_weights[1:].tolist(), strict=True):
            for own, weight in zip(grammars, row, strict=True):
                weigh(own.gatekeeper, gate.constraint, weight)
        for proper, weights in zip(self.propers, self._proper_weights, strict=True):
            for constraint, weight in zip(proper.constraints, weights.tolist(), strict=True):
                weigh(grammars[proper.sublexicon].proper, constraint, weight)
        return list(constraints.values()), grammars
