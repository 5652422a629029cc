"""Allen & Becker's training: each grammar on its own, as one softmax over all the bases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sublex.arrays import (
    Bools,
    Floats,
    Sparse,
    column_fingerprints,
    distinct_rows,
    fingerprint_keys,
    totals_by,
)
from sublex.constraints.constraint import prior_parameters
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.learners.sublexical.marks import Marks
from sublex.learners.sublexical.merged_columns import MergedColumns
from sublex.learners.sublexical.observations import Observations
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Weights

DEFAULT_SIGMA = 100_000.0


class _Fitted(NamedTuple):
    weights: Weights
    bias: float = 0.0  # what the grammar adds to its sublexicon's
    converged: bool = True


def train(observations: Observations, marks: Marks, settings: Settings) -> Iterator[Grammars]:
    """A base stands once in each softmax, with the observed probabilities of all its rows."""
    candidates, homes = observations.candidates, observations.choices.chosen
    first, base_of_row = candidates.bases.distinct()
    trainer = _Trainer(marks, settings)
    on_bases = marks.of_bases()[first]
    for sublexicon in range(len(candidates.operations)):
        target = totals_by(base_of_row, observations.weights * (homes == sublexicon))
        gatekeeper = proper = _Fitted({})
        if marks.judges_bases.any():
            gatekeeper = trainer.fit(on_bases, target, marks.judges_bases)
        if marks.judges_derivatives.any() and settings.grammars_proper:
            fits = candidates.fits[first, sublexicon]
            made = marks.of_derivatives(sublexicon)[first[fits]]
            proper = trainer.fit(made, target[fits], marks.judges_derivatives)
        converged = gatekeeper.converged and proper.converged
        yield Grammars(gatekeeper.bias + proper.bias, gatekeeper.weights, proper.weights, converged)


class _Trainer:
    def __init__(self, marks: Marks, settings: Settings) -> None:
        self._numbers, self._settings = marks.numbers, settings
        sigma = settings.sigma or DEFAULT_SIGMA
        self._mu, self._sigma = prior_parameters(marks.constraints, settings.mu, sigma)
        self._signed = np.array([settings.signed or c.signed for c in marks.constraints], bool)

    def fit(self, violations: Sparse, target: Floats, in_scope: Bools) -> _Fitted:
        """One grammar. Forms with equal violations are taken together."""
        first, kinds = distinct_rows(violations @ fingerprint_keys(len(in_scope)))
        violations, log_sizes = violations[first].astype(float), np.log(np.bincount(kinds))
        shares = totals_by(kinds, target) / (target.sum() or 1)
        evidence = Evidence.of_counts(np.zeros(len(shares), int), shares, log_sizes)
        weights, converged = self._weights(violations, evidence)
        weights *= in_scope
        penalties = violations @ weights
        bias = 0.0
        if self._settings.divide_by_z:
            _, log_z = evidence.tableaux.softmax(log_sizes - penalties)
            bias = -log_z.item()
        elif weights.min() < 0 and not self._settings.signed:
            # Induced rewards must not lift one grammar above the others: its best base scores 0.
            bias = penalties.min().item()
        used = np.flatnonzero(weights)
        named = dict(zip(self._numbers[used].tolist(), weights[used].tolist(), strict=True))
        return _Fitted(named, bias, converged)

    def _weights(self, violations: Sparse, evidence: Evidence) -> tuple[Floats, bool]:
        """A constraint that does not tell the forms apart keeps its μ."""
        spread = (violations.max(axis=0) - violations.min(axis=0)).toarray()
        active = np.flatnonzero(spread)
        mu, sigma, signed = self._mu[active], self._sigma[active], self._signed[active]
        # Only constraints with the same prior are merged, so that none is pushed below 0.
        marks = column_fingerprints([violations])[active]
        merged = MergedColumns(np.column_stack([marks, mu, sigma, signed]), mu, sigma)
        design = violations[:, active[merged.kept]]
        result = fit(design, evidence, Prior(merged.mu, merged.sigma), signed=signed[merged.kept])
        weights = self._mu.copy()
        weights[active] = merged.shared_out(result.weights)
        return weights, result.converged
