"""Allen & Becker's training: each grammar on its own, as one softmax over all the bases."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Floats, Ints, distinct_rows
from sublex.constraints.constraint import Constraint, prior_parameters, violations
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.learners.candidates import Candidates
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Weights

DEFAULT_SIGMA = 100_000.0


class _Pooled(NamedTuple):
    """Bases with equal violations, taken together."""

    violations: Floats
    kind: Ints
    log_sizes: Floats

    @classmethod
    def of(cls, matrix: Ints) -> "_Pooled":
        first, kind = distinct_rows(matrix)
        return cls(matrix[first].astype(float), kind, np.log(np.bincount(kind)))


def train(
    pairs: Candidates,
    weights: Floats,
    homes: Ints,
    constraints: Sequence[Constraint],
    settings: Settings,
) -> Iterator[Grammars]:
    """A base stands once in each softmax, with the observed probabilities of all its rows."""
    first, base = pairs.bases.distinct()
    candidates = Candidates(pairs.operations, pairs.bases.select(first))
    on_bases = [i for i, c in enumerate(constraints) if c.judges_bases]
    on_derivatives = [
        i for i, c in enumerate(constraints) if c.judges_derivatives and settings.grammars_proper
    ]
    bases = _Pooled.of(violations([constraints[i] for i in on_bases], candidates.bases))
    for s in range(len(candidates.operations)):
        target, fits = np.bincount(base, weights * (homes == s)), candidates.fits[:, s]
        made = violations([constraints[i] for i in on_derivatives], candidates.derivatives(s))
        gatekeeper, bias1, done1 = _fit(bases, target, on_bases, constraints, settings)
        proper, bias2, done2 = _fit(
            _Pooled.of(made[fits]), target[fits], on_derivatives, constraints, settings
        )
        yield Grammars(bias1 + bias2, gatekeeper, proper, done1 and done2)


def _fit(
    pooled: _Pooled,
    target: Array,
    used: list[int],
    constraints: Sequence[Constraint],
    settings: Settings,
) -> tuple[Weights, float, bool]:
    """One grammar's weights, what it adds to the sublexicon's bias, and whether it converged."""
    if not used:
        return {}, 0.0, True
    mu, sigma = prior_parameters(
        [constraints[i] for i in used], settings.mu, settings.sigma or DEFAULT_SIGMA
    )
    shares = np.bincount(pooled.kind, target) / (target.sum() or 1)
    evidence = Evidence.of_counts(np.zeros(len(shares), int), shares, pooled.log_sizes)
    active = np.ptp(pooled.violations, axis=0) > 0  # the others keep their μ
    signed = np.array([settings.signed or constraints[i].signed for i in used])
    result = fit(
        pooled.violations[:, active],
        evidence,
        Prior(mu[active], sigma[active]),
        signed=signed[active],
    )
    weights = mu.copy()
    weights[active] = result.weights
    penalties = pooled.violations @ weights
    if settings.divide_by_z:
        bias = -evidence.tableaux.softmax(pooled.log_sizes - penalties)[1][0]
    else:  # induced rewards must not lift one grammar above the others: its best base scores 0
        bias = 0 if settings.signed or weights.min() >= 0 else penalties.min()
    return (
        {i: w for i, w in zip(used, weights.tolist(), strict=True) if w},
        float(bias),
        result.converged,
    )
