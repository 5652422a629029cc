"""Choosing an experiment's items from a pool of nonce words."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, zip_longest
from typing import NamedTuple, TypeVar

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
    usual = float(np.median([len(word.base) for word in words]))
    words = sorted(words, key=lambda word: max(len(word.base), usual))  # long ones come last
    bands: dict[int, dict[str, dict[str, list[Entry]]]] = {}
    for word, outcomes in zip(words, predictor.outcomes(words), strict=True):
        if outcomes:
            best = next(iter(outcomes.values()))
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


def disagreements(words: Sequence[Entry], main: LearnedPredictor, other: Predictor) -> Floats:
    """The Hellinger distance between the models' shares for each word's likeliest forms, which
    says how soon its responses would tell the two apart."""
    forms = _likeliest_forms(words, main, other)
    owners = np.repeat(np.arange(len(words)), [len(of_word) for of_word in forms])
    entries = [entry for of_word in forms for entry in of_word.values()]

    def root_shares(predictor: Predictor) -> Floats:
        scores = np.nan_to_num(predictor.scores(entries))
        totals = np.bincount(owners, scores, len(words))[owners]
        return np.sqrt(scores / np.maximum(totals, 1e-300))

    squares = np.square(root_shares(main) - root_shares(other))
    return np.sqrt(np.bincount(owners, squares, len(words)) / 2).round(6)


def _likeliest_forms(
    words: Sequence[Entry], main: LearnedPredictor, other: Predictor
) -> list[dict[str, Entry]]:
    """For each word, by derivative as the main model reads it. A baseline makes no forms."""
    forms: list[dict[str, Entry]] = [{} for _ in words]
    for model in [main, other] if isinstance(other, LearnedPredictor) else [main]:
        for of_word, word, outcomes in zip(forms, words, model.outcomes(words), strict=True):
            for outcome in list(outcomes.values())[:COMPARED_FORMS]:
                entry = model.written(word, outcome)
                if model is not main:
                    entry = read_again(entry, main.model.transcription)
                of_word.setdefault(entry.derivative, entry)
    return forms


class _MatchedSet(NamedTuple):
    distance: float  # the total between its words
    words: list[Entry]


class Crossing:
    """Sets of words that violate some constraints in every combination, and differ little else.
    A combination is a number, with a binary digit for each constraint."""

    def __init__(self, pool: WordPool, words: Sequence[Entry], constraints: Sequence[Constraint]):
        self._pool, self._constraints = pool, constraints
        # A Gray code: each combination differs from the last in one constraint.
        self._order = [number ^ (number >> 1) for number in range(2 ** len(constraints))]
        self.stock: dict[int, list[Entry]] = {combination: [] for combination in self._order}
        for word, combination in zip(words, self._combinations(words), strict=True):
            self.stock[combination].append(word)
        self._used: set[str] = set()

    def sets(self, count: int) -> list[list[Entry]]:
        """The closest ones, each in the order of the combinations. They start from the rarest
        combination that the pool has."""
        start = min(self._order, key=lambda combination: len(self.stock[combination]) or np.inf)
        sets = []
        for seed in self.stock[start][: SPARE_SETS * count + 10]:
            matched = self._matched(seed, start) if seed.base not in self._used else None
            if matched:
                self._used.update(word.base for word in matched.words)
                sets.append(matched)
        sets.sort(key=lambda matched: matched.distance)
        return [matched.words for matched in sets[:count]]

    def _combinations(self, words: Sequence[Entry]) -> list[int]:
        marks = self._pool.marks(self._constraints, words)
        return (marks @ 2 ** np.arange(len(self._constraints))[::-1]).tolist()

    def _matched(self, seed: Entry, start: int) -> _MatchedSet | None:
        chosen, last, total = {start: seed}, seed, 0.0
        for step in self._order[1:]:
            combination = start ^ step
            options = self._neighbours(last, combination, like=seed)
            options = options or self._unused(self.stock[combination])
            if not options:
                return None
            distance, last = self._closest(options, list(chosen.values()))
            chosen[combination] = last
            total += distance
        return _MatchedSet(total, [chosen[combination] for combination in sorted(chosen)])

    def _neighbours(self, word: Entry, wanted: int, like: Entry) -> list[Entry]:
        near = dict.fromkeys(self._pool.lookalikes.neighbours(word.base))
        admitted = self._pool.admitted(near, like)
        is_wanted = [combination == wanted for combination in self._combinations(admitted)]
        return self._pool.written(self._unused(compress(admitted, is_wanted)))

    def _unused(self, words: Iterable[Entry]) -> list[Entry]:
        return [word for word in words if word.base not in self._used]

    def _closest(self, options: list[Entry], chosen: list[Entry]) -> tuple[float, Entry]:
        """To the words so far. Of those that are as close, the one that sounds best."""
        among = Neighbourhood(Words.of(self._pool.inventory, [option.base for option in options]))
        distances = sum(among.distances(word.base) for word in chosen)
        tied = [options[i] for i in np.flatnonzero(distances == np.min(distances))]
        best = max(tied, key=lambda word: self._pool.lookalikes.mean_log_probability(word.base))
        return float(np.min(distances)), best
