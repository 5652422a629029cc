"""Words that a lexicon could have had, from a model of its sequences of segments."""

import math
import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sublex.phonology.inventory import LONGEST_WORD, Inventory
from sublex.phonology.prosody import roles

EDGE = "\0"
_START, _NUCLEUS = "\ufffe", "\uffff"  # beyond the number of any segment
MOST_RANKED = 2_000  # real words, among which a word's likeness is ranked


class _Followers(NamedTuple):
    segments: list[str]
    cumulated: list[float]  # their weights


class Lookalikes:
    def __init__(self, inventory: Inventory, weights: Mapping[str, float]) -> None:
        """`weights` says how much each real word counts when new ones are drawn."""
        self._words, self._weights = sorted(weights), weights
        self._segments = [chr(number) for number in inventory.attested]
        self._roles = roles(inventory).tolist()
        self._shapes = {word.translate(self._roles) for word in self._words}
        self._without_nuclei = dict.fromkeys(np.flatnonzero(inventory.nuclei()).tolist(), _NUCLEUS)
        self._clusters = {cluster for word in self._words for cluster in self._clusters_of(word)}
        self._counts: Counter[str] = Counter()  # of sequences of one to three segments
        for word in self._words:
            self._counts.update(_sequences(word))
        self._totals: Counter[str] = Counter()  # of what follows each context…
        self._kinds: Counter[str] = Counter()  # …and of the different segments that do
        for sequence, count in self._counts.items():
            self._totals[sequence[:-1]] += count
            self._kinds[sequence[:-1]] += 1
        self._followers = cache(self._find_followers)

    def draw(self, rng: random.Random, memory: int) -> str:
        """Each segment follows the `memory` before it as in some real word. Empty if the word is
        not well formed."""
        followers, word = self._followers(memory), EDGE * 2
        while len(word) < LONGEST_WORD:
            segments, cumulated = followers[word[-memory:]]
            segment = segments[bisect(cumulated, rng.random() * cumulated[-1])]
            if segment == EDGE:
                return word[2:] if self._is_well_formed(word[2:]) else ""
            word += segment
        return ""

    def neighbours(self, word: str) -> Iterator[str]:
        """The well-formed words that have one segment more, fewer or different."""
        for at in range(len(word) + 1):
            for new in ("", *self._segments):
                for other in (word[:at] + new + word[at:], word[:at] + new + word[at + 1 :]):
                    around = (EDGE + other + EDGE)[at : at + 3]
                    is_attested = self._counts[around[:2]] and self._counts[around[-2:]]
                    if is_attested and other != word and self._is_well_formed(other):
                        yield other

    def _is_well_formed(self, word: str) -> bool:
        """Real words have its prosodic shape, and each of its clusters in that position."""
        has_shape = word.translate(self._roles) in self._shapes
        return has_shape and self._clusters.issuperset(self._clusters_of(word))

    def _clusters_of(self, word: str) -> list[str]:
        return (_START + word + EDGE).translate(self._without_nuclei).split(_NUCLEUS)

    def likeness(self, word: str) -> float:
        """The share of the real words that are less probable than this one, segment for segment."""
        below = bisect(self._of_real_words, self.mean_log_probability(word))
        return below / len(self._of_real_words)

    def mean_log_probability(self, word: str, is_real: bool = False) -> float:
        """By trigrams, smoothed as Witten and Bell do. A real word is left out of the counts."""
        padded, total, left_out = _padded(word), 0.0, int(is_real)
        for end in range(3, len(padded) + 1):
            probability = 1 / (len(self._segments) + 1)
            for size in (1, 2, 3):
                sequence, context = padded[end - size : end], padded[end - size : end - 1]
                count, seen = self._counts[sequence] - left_out, self._totals[context] - left_out
                kinds = self._kinds[context] - (left_out if count == 0 else 0)
                if seen > 0:
                    probability = (count + kinds * probability) / (seen + kinds)
            total += math.log(probability)
        return total / (len(word) + 1)

    @cached_property
    def _of_real_words(self) -> list[float]:
        sample = self._words[:: 1 + len(self._words) // MOST_RANKED]
        return sorted(self.mean_log_probability(word, is_real=True) for word in sample)

    def _find_followers(self, memory: int) -> dict[str, _Followers]:
        """For each context of so many segments."""
        weights: dict[str, dict[str, float]] = {}
        for word in self._words:
            padded = _padded(word)
            for at in range(2, len(padded)):
                after = weights.setdefault(padded[at - memory : at], {})
                after[padded[at]] = after.get(padded[at], 0) + self._weights[word]
        return {
            context: _Followers(list(after), list(accumulate(after.values())))
            for context, after in weights.items()
        }


def _padded(word: str) -> str:
    return EDGE * 2 + word + EDGE


def _sequences(word: str) -> list[str]:
    padded = _padded(word)
    return [padded[end - size : end] for end in range(3, len(padded) + 1) for size in (1, 2, 3)]
