"""Columns of a design that are equal. Only the sum of their weights affects the likelihood, so
they are fitted as one, and that weight is shared out as their priors would have it."""

import numpy as np

from sublex.arrays import Floats, distinct_rows, totals_by


class MergedColumns:
    def __init__(self, fingerprints: Floats, mu: Floats, sigma: Floats) -> None:
        """Each argument has a row for each column of the design."""
        self.kept, self._groups = distinct_rows(fingerprints)
        variances = np.square(sigma, dtype=float)
        self.mu = totals_by(self._groups, mu)
        self.sigma = np.sqrt(totals_by(self._groups, variances))
        self._shares = variances / np.square(self.sigma)[self._groups]
        self._mu = mu

    def shared_out(self, weights: Floats) -> Floats:
        """From the weights of the kept columns to those of all."""
        return self._mu + (weights - self.mu)[self._groups] * self._shares
