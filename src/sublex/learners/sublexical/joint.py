"""Joint training: the weights of all a step's processes at once, fitted to the choices made."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows, totals_by
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.learners.sublexical.design import Blocks, Design, Gates, SharedWeights
from sublex.learners.sublexical.steps import log_shares

# A fit stops once an iteration gains less than this share of the loss.
ROUGH = 1e-4  # while constraints are being chosen
WITH_RESEMBLANCE = 3e-5
WITH_TAGS = 3e-4  # and resemblance, where a closer fit predicts no better
CLOSE = 1e-10
BIAS_SIGMA = 10.0
LEAST_VARIANCE = 0.02  # of an attested choice, in guessing how far a weight may move


class Residuals(NamedTuple):
    """Each as forms × processes."""

    surplus: Floats  # observed minus expected
    variance: Floats


class Joint:
    """One step's model as it grows. Each fit starts from the last."""

    def __init__(self, fits: Bools, derives: Bools, weights: Floats) -> None:
        """`fits` and `derives` are forms × processes: where the process applies, and where it
        makes what is attested."""
        self.fits, self.derives, self.weights = fits, derives, weights
        self.sizes = weights @ derives
        self.gates: dict[str, Gates] = {}
        self.shared: dict[str, SharedWeights] = {}
        log_sizes = np.log(self.sizes + 0.1)
        self.bias = log_sizes - log_sizes.mean()
        self.converged, self.log_likelihood = True, -np.inf
        _, self._choices = distinct_rows(np.packbits(np.hstack([fits, derives]), axis=1))
        # Forms that the model cannot tell apart are fitted as one.
        self._rows, self._row_of = distinct_rows(self._choices[:, None])
        self._probabilities = np.exp(log_shares(-self.bias, fits[self._rows]))

    @property
    def probabilities(self) -> Floats:
        """Forms × processes."""
        return self._probabilities[self._row_of]

    def residuals(self) -> Residuals:
        expected, weights = self._probabilities, self.weights[:, None]
        observed = (expected + 1e-100) * self.derives[self._rows]
        observed /= observed.sum(axis=1, keepdims=True)
        surplus, variance = observed - expected, expected * (1 - expected)
        return Residuals(weights * surplus[self._row_of], weights * variance[self._row_of])

    def fit(self, tolerance: float) -> None:
        gates, shared = list(self.gates.values()), list(self.shared.values())
        blocks: list[Gates | SharedWeights] = [*gates, *shared]
        fingerprints = (block.fingerprints for block in blocks)
        rows, row_of = distinct_rows(np.column_stack([self._choices, *fingerprints]))
        weights = totals_by(row_of, self.weights)
        design = Design(self.fits, rows, gates, shared, weights[:, None] * self._variances(rows))
        evidence = _evidence(design.fits, self.derives[rows], weights)
        prior = self._prior(design)
        tables = [block.weights for block in gates]
        start = Blocks(design.at_centre(tables) - self.bias, tables, [b.weights for b in shared])
        result = fit(
            design,
            evidence,
            prior,
            signed=True,
            start=design.join(start),
            scale=(design.curvature() + 1 / np.square(prior.sigma)) ** -0.5,
            tolerance=tolerance,
        )
        self._rows, self._row_of = rows, row_of
        self._probabilities = np.zeros(design.fits.shape)
        self._probabilities[design.fits] = evidence.judge(-(design @ result.weights)).probabilities
        fitted = design.split(result.weights)
        self.bias = design.at_centre(fitted.gates) - fitted.biases
        for block, values in zip(blocks, (*fitted.gates, *fitted.shared), strict=True):
            block.weights = values
        self.converged, self.log_likelihood = result.converged, result.log_likelihood

    def _prior(self, design: Design) -> Prior:
        gates, shared = self.gates.values(), self.shared.values()
        mu = Blocks(
            np.zeros(len(self.bias)),
            [np.broadcast_to(block.mu, block.sigma.shape) for block in gates],
            [block.mu for block in shared],
        )
        sigma = Blocks(
            np.full(len(self.bias), BIAS_SIGMA),
            [block.sigma for block in gates],
            [block.sigma for block in shared],
        )
        return Prior(design.join(mu), design.join(sigma))

    def _variances(self, rows: Ints) -> Floats:
        expected = self._probabilities[self._row_of[rows]]
        return expected * (1 - expected) + LEAST_VARIANCE * self.derives[rows]


def _evidence(fits: Bools, derives: Bools, weights: Floats) -> Evidence:
    """Each form is a tableau, and one observation of any process that derives it."""
    form_of_candidate, _ = np.nonzero(fits)
    observed = np.flatnonzero(derives[fits])
    return Evidence(form_of_candidate, observed, form_of_candidate[observed], weights)
