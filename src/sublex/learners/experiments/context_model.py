"""The generalized context model, as a baseline."""

from functools import cache

import numpy as np

from sublex.arrays import Floats
from sublex.learners.experiments.structural_changes import ChangeSite, Rival, StructuralChange
from sublex.learners.lexicon import Lexicon
from sublex.phonology.distances import Neighbourhood

SENSITIVITY = 0.8  # the distance over which similarity falls to 1/e


class GeneralizedContext(Rival):
    """Nosofsky's model: the share of a word's similarity to the lexicon that comes from words with
    the same change."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._numbers: dict[tuple[StructuralChange, ...], int] = {}
        changes = map(_changes, self._sites)
        self._kinds = np.array([self._numbers.setdefault(c, len(self._numbers)) for c in changes])
        self._neighbours = {
            values: Neighbourhood(self._bases[np.array(rows)], graded=True)
            for values, rows in self._peers.items()
        }
        self._shares = cache(self._find_shares)

    def _score(self, base: str, sites: tuple[ChangeSite, ...], values: tuple[str, ...]) -> float:
        number = self._numbers.get(_changes(sites))
        return 0.0 if number is None else float(self._shares(base, values)[number])

    def _find_shares(self, base: str, values: tuple[str, ...]) -> Floats:
        rows, distances = self._peers[values], self._neighbours[values].distances(base)
        similarity = np.exp((distances.min() - distances) / SENSITIVITY) * self._weights[rows]
        return np.bincount(self._kinds[rows], similarity, len(self._numbers)) / similarity.sum()


def _changes(sites: tuple[ChangeSite, ...]) -> tuple[StructuralChange, ...]:
    return tuple(site.change for site in sites)
