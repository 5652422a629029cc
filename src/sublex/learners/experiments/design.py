"""Choosing an experiment's items from a pool of nonce words."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from statistics import median
from typing import TypeVar

import numpy as np

from sublex.arrays import Floats
from sublex.constraints.constraint import Constraint
from sublex.learners.experiments.pool import WordPool
from sublex.learners.experiments.predictors import LearnedPredictor, Predictor, read_again
from sublex.learners.lexicon import Entry
from sublex.phonology.distances import Neighbourhood
from sublex.phonology.words import Words

T = TypeVar("T")
BANDS = 10  # of probability
COMPARED_FORMS = 3  # of each model, for one word
SPARE_SETS = 2  # times as many matched sets are tried as are kept


def evenly_spread(words: Sequence[Entry], predictor: LearnedPredictor) -> list[Entry]:
    """The words in an order whose every start covers the bands of probability, and within each
    band the commonest operation, the others, and the endings. The band is that of the likeliest
    form."""
    usual = median(len(word.base) for word in words)
    words = sorted(words, key=lambda word: max(len(word.base), usual))  # long ones come last
    bands: dict[int, dict[str, dict[str, list[Entry]]]] = {}
    for word, outcomes in zip(words, predictor.outcomes(words), strict=True):
        for best in list(outcomes.values())[:1]:
            band = bands.setdefault(min(int(best.probability * BANDS), BANDS - 1), {})
            band.setdefault(best.source, {}).setdefault(word.base[-2:], []).append(word)
    by_band = []
    for _, operations in sorted(bands.items()):
        by_operation = [_in_turn(list(endings.values())) for endings in operations.values()]
        commonest, *others = sorted(by_operation, key=len, reverse=True)
        by_band += [commonest, _in_turn(others)]
    return _in_turn(by_band)


def _in_turn(lists: Sequence[Sequence[T]]) -> list[T]:
    return [item for item in chain(*zip_longest(*lists)) if item is not None]


def disagreements(words: Sequence[Entry], one: LearnedPredictor, other: Predictor) -> Floats:
    """The Hellinger distance between the models' shares for each word's likeliest forms, which
    says how soon its responses would tell the two apart."""
    forms: list[dict[str, Entry]] = [{} for _ in words]
    for model in (model for model in (one, other) if isinstance(model, LearnedPredictor)):
        for found, word, outcomes in zip(forms, words, model.outcomes(words), strict=True):
            for outcome in list(outcomes.values())[:COMPARED_FORMS]:
                entry = model.written(word, outcome)
                entry = entry if model is one else read_again(entry, one.model.transcription)
                found.setdefault(entry.derivative, entry)
    owners = np.repeat(np.arange(len(words)), [len(found) for found in forms])
    entries = [entry for found in forms for entry in found.values()]
    roots = []
    for predictor in (one, other):
        scores = np.nan_to_num(predictor.scores(entries))
        totals = np.bincount(owners, scores, len(words))[owners]
        roots.append(np.sqrt(scores / np.maximum(totals, 1e-300)))
    return np.sqrt(np.bincount(owners, np.square(roots[0] - roots[1]), len(words)) / 2).round(6)


class Crossing:
    """Sets of words that violate some constraints in every combination, and differ little else."""

    def __init__(self, pool: WordPool, words: Sequence[Entry], constraints: Sequence[Constraint]):
        self._pool, self._constraints = pool, constraints
        # In this order each combination differs from the last in one constraint.
        self._order = [cell ^ cell >> 1 for cell in range(2 ** len(constraints))]
        cells = self._cells(words)
        self.stock = {
            c: [w for w, x in zip(words, cells, strict=True) if x == c] for c in self._order
        }
        self._used: set[str] = set()

    def sets(self, count: int) -> list[list[Entry]]:
        """The closest ones, each in the order of the combinations as binary numbers. They start
        from the rarest combination that the pool has."""
        start = min(self._order, key=lambda cell: len(self.stock[cell]) or np.inf)
        found = []
        for seed in self.stock[start][: SPARE_SETS * count + 10]:
            matched = self._matched(seed, start) if seed.base not in self._used else None
            if matched:
                self._used.update(word.base for word in matched[1])
                found.append(matched)
        return [words for _, words in sorted(found, key=lambda pair: pair[0])[:count]]

    def _cells(self, words: Sequence[Entry]) -> list[int]:
        marks = self._pool.marks(self._constraints, words)
        return (marks @ 2 ** np.arange(len(self._constraints))[::-1]).tolist()

    def _matched(self, seed: Entry, start: int) -> tuple[float, list[Entry]] | None:
        chosen, last, total = {start: seed}, seed, 0.0
        for cell in (start ^ step for step in self._order[1:]):
            near = dict.fromkeys(self._pool.lookalikes.neighbours(last.base))
            options = self._pool.admitted(near, like=seed)
            options = [w for w, c in zip(options, self._cells(options), strict=True) if c == cell]
            options = self._pool.written([w for w in options if w.base not in self._used])
            options = options or [word for word in self.stock[cell] if word.base not in self._used]
            if not options:
                return None
            distance, last = self._closest(options, list(chosen.values()))
            chosen[cell], total = last, total + distance
        return total, [chosen[cell] for cell in sorted(chosen)]

    def _closest(self, options: list[Entry], chosen: list[Entry]) -> tuple[float, Entry]:
        """To the words so far. Of those that are as close, the one that sounds best."""
        words = Words.of(self._pool.inventory, [option.base for option in options])
        distances = sum(Neighbourhood(words).distances(word.base) for word in chosen)
        tied = [options[i] for i in np.flatnonzero(distances == np.min(distances))]
        best = max(tied, key=lambda word: self._pool.lookalikes.mean_log_probability(word.base))
        return float(np.min(distances)), best
