"""Edit distances from one word to many."""

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.phonology.words import Words


class Neighbourhood:
    def __init__(self, words: Words, graded: bool = False) -> None:
        """Each edit costs 1. If it is `graded`, half of a substitution's goes by features."""
        self._words, self._graded = words, graded
        self._columns = np.ascontiguousarray(words.grid.T[:-1])

    def _costs(self) -> Floats:
        inventory = self._words.inventory
        costs = 1 - np.eye(len(inventory), dtype=np.float32)
        if self._graded:
            features = np.maximum(inventory.distances() ** 2 - 1, 0)
            attested = features[np.ix_(inventory.attested, inventory.attested)]
            if attested.any():
                costs = (costs + features / attested[attested > 0].mean()) / 2
        return costs.astype(np.float32)

    def distances(self, word: str) -> Floats:
        costs = self._words.inventory.remember(("edit costs", self._graded), self._costs)
        lengths = self._words.lengths
        steps = np.arange(len(self._columns) + 1, dtype=np.float32)
        # One line of the usual table at a time, for all the words: the cost of each prefix.
        prefixes = np.repeat(steps[:, None], len(lengths), axis=1)
        for segment in word:
            paired = prefixes[:-1] + costs[ord(segment)][self._columns]
            prefixes += 1
            np.minimum(prefixes[1:], paired, out=prefixes[1:])
            for place in range(1, len(prefixes)):
                np.minimum(prefixes[place], prefixes[place - 1] + 1, out=prefixes[place])
        return prefixes[lengths, np.arange(len(lengths))]

    def nearest(self, word: str, count: int) -> Ints:
        return np.argsort(self.distances(word).round(4), kind="stable")[:count]
