"""MaxEnt on tableaux."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from sublex.arrays import Floats
from sublex.grammars.identification import Unsettled, find_unsettled
from sublex.grammars.maxent import Evidence, Prior, fit, one_thread, units
from sublex.grammars.tableaux import Tableaux


@dataclass(frozen=True)
class Weighting:
    tableaux: Tableaux
    weights: dict[str, float]
    probabilities: Floats  # of each candidate
    log_likelihood: float  # of the raw counts, without the prior
    converged: bool
    unsettled: Unsettled

    @property
    def aic(self) -> float:
        return 2 * len(self.weights) - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return len(self.weights) * math.log(self.tableaux.counts.sum()) - 2 * self.log_likelihood


@one_thread
def weigh(
    tableaux: Tableaux,
    sigma: float | None = None,
    biases: Mapping[str, tuple[float, float]] | None = None,
) -> Weighting:
    """`biases` has μ and σ by name. With neither those nor `sigma`, there is no prior."""
    priors = [(biases or {}).get(name, (0, sigma or math.inf)) for name in tableaux.constraints]
    mu, sigmas = np.array(priors, float).T
    violations = tableaux.violations.astype(float)
    evidence = Evidence.of_counts(tableaux.tableau, tableaux.counts)
    result = fit(violations, evidence, Prior(mu, sigmas), scale=1 / units(violations))
    weights = dict(zip(tableaux.constraints, result.weights.tolist(), strict=True))
    shares = evidence.judge(-violations @ result.weights).probabilities
    free = (result.weights > 0) & np.isinf(sigmas)
    unsettled = find_unsettled(violations, tableaux.tableau, tableaux.counts, shares, free)
    return Weighting(tableaux, weights, shares, result.log_likelihood, result.converged, unsettled)
