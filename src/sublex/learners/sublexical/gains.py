"""When a constraint is worth adopting: if it shortens the description of the lexicon. What it adds
to the log-likelihood must be more than it costs to say which constraint it is."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats

ROUNDS = 8  # of induction
ROUNDING = 1e-4  # the share of a gain that may be an error of rounding
TIE = 0.01  # nats, within which gains are equal


class Threshold(NamedTuple):
    sigma: float  # of a new weight
    inflation: float  # how many words of a large lexicon each word counts as

    def price(self, choices: Floats | float) -> Floats:
        """Of picking one out of so many, in nats."""
        return np.log(choices) / self.inflation

    def gain(self, surplus: Floats, variance: Floats) -> Floats:
        """What a new weight adds to the log-likelihood, where its violators have this surplus over
        what was expected. That is treated as a count, so as not to overrate a few words."""
        surplus = np.abs(surplus)
        variance = variance + np.float32(self.sigma**-2 / self.inflation)
        return (variance + surplus) * np.log1p(surplus / variance) - surplus


def first_best(gains: Floats) -> int:
    """Of constraints that do equally well, the first is the simplest."""
    best = gains.max()
    return int(np.argmax(gains >= best - ROUNDING * abs(best) - TIE))
