"""Anything that scores forms, set to the items of an experiment."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.learners.experiments.responses import CLASS, Responses
from sublex.learners.lexicon import Entry, Learned, Outcome
from sublex.phonology.transcription import Transcription

PREDICTED = 0.05  # the probability from which a form counts against the model if nobody gave it
UNMADE = "no operation of the model"


class Predictor(Protocol):
    def scores(self, entries: Sequence[Entry]) -> Floats:
        """Of each entry's derivative. NaN if it cannot be made."""


class LearnedPredictor:
    """A model, which may number its segments otherwise than the one that read the entries."""

    def __init__(self, model: Learned, reader: Transcription | None = None) -> None:
        self.model, self._is_reader = model, reader in (None, model.transcription)
        self._outcomes: dict[tuple[str, ...], dict[str, Outcome]] = {}

    def outcomes(self, entries: Sequence[Entry]) -> list[dict[str, Outcome]]:
        """For each, by derivative and the likeliest first."""
        entries = [*map(self.as_read, entries)]
        words = [entry.word(self.model.attributes) for entry in entries]
        new = {w: entry for w, entry in zip(words, entries, strict=True) if w not in self._outcomes}
        for word, (_, outcomes) in zip(new, self.model.predict([*new.values()]), strict=True):
            self._outcomes[word] = {outcome.derivative: outcome for outcome in outcomes}
        return [self._outcomes[word] for word in words]

    def _outcome_of_each(self, entries: Sequence[Entry]) -> list[Outcome | None]:
        outcomes = zip(entries, self.outcomes(entries), strict=True)
        return [of_word.get(self.as_read(entry).derivative) for entry, of_word in outcomes]

    def scores(self, entries: Sequence[Entry]) -> Floats:
        return np.array(
            [made.probability if made else np.nan for made in self._outcome_of_each(entries)]
        )

    def operations(self, entries: Sequence[Entry]) -> list[str]:
        return [made.source if made else UNMADE for made in self._outcome_of_each(entries)]

    def as_read(self, entry: Entry) -> Entry:
        return entry if self._is_reader else read_again(entry, self.model.transcription)

    def written(self, word: Entry, outcome: Outcome) -> Entry:
        """The word with that derivative, as typed."""
        base, _ = word.typed
        (derivative,) = self.model.transcription.write([outcome.derivative], like=base)
        return word._replace(typed=(base, derivative), derivative=outcome.derivative)


def read_again(entry: Entry, transcription: Transcription) -> Entry:
    base, derivative = entry.typed
    return entry._replace(
        derivative=transcription.read(derivative) if entry.derivative else entry.derivative,
        underlying=transcription.read(entry.typed_underlying),
        base=transcription.read(base),
    )


class Frequencies:
    """A baseline: each form scores the share of the lexicon that takes its operation."""

    def __init__(self, predictor: LearnedPredictor) -> None:
        self._predictor = predictor
        self.sizes: dict[str, float] = defaultdict(float)
        for row in predictor.model.training:
            self.sizes[row.home] += row.weight or 0

    def scores(self, entries: Sequence[Entry]) -> Floats:
        sizes = [self.sizes[operation] for operation in self._predictor.operations(entries)]
        return np.array(sizes) / sum(self.sizes.values())


class ItemScores(NamedTuple):
    values: Floats  # for each item
    made: Bools  # if not, its value is 0, or a half against a rival that is not made either


def predict(predictor: Predictor, responses: Responses) -> ItemScores:
    """A form that was set against a rival gets its share of the two."""
    values = predictor.scores([item.entry for item in responses.items])
    made, values = ~np.isnan(values), np.nan_to_num(values)
    paired = [number for number, item in enumerate(responses.items) if item.rival]
    rivals = [item.rival for item in responses.items if item.rival]
    both = values[paired] + np.nan_to_num(predictor.scores(rivals))
    values[paired] = np.divide(values[paired], both, out=np.full(len(both), 0.5), where=both > 0)
    if responses.are_shares and not isinstance(predictor, LearnedPredictor):
        for numbers in responses.by_word.values():  # its scores do not sum to 1 by themselves
            values[numbers] /= values[numbers].sum() or 1
    # Rounding keeps noise in the last digits from ordering forms that are really tied.
    return ItemScores(np.array([float(f"{value:.10g}") for value in values]), made)


def with_unproduced(
    responses: Responses, predictors: Sequence[LearnedPredictor], predicted: float = PREDICTED
) -> Responses:
    """With the forms that any model predicts and that nobody gave. The first read the responses."""
    words = _exhausted_words(responses)
    known = {(responses.word(item), item.entry.derivative) for item in responses.items}
    missing = []
    for predictor in predictors:
        for word, outcomes in zip(words, predictor.outcomes(words), strict=True):
            for outcome in _likely(list(outcomes.values()), predicted):
                entry = predictor.written(word, outcome)
                entry = read_again(entry, predictors[0].model.transcription)
                key = entry.word(responses.keys), entry.derivative
                if key not in known:
                    known.add(key)
                    missing.append(entry)
    return responses.with_unproduced(missing)


def _exhausted_words(responses: Responses) -> list[Entry]:
    """An entry for each word whose answers are all known. It keeps its class only if the classes
    are of whole words, and not of single forms."""
    words, classes_are_of_words = [], True
    for word, numbers in responses.by_word.items():
        if word in responses.exhausted:
            first, *others = (responses.items[number] for number in numbers)
            classes_are_of_words &= all(other.group == first.group for other in others)
            words.append(first.entry)
    if classes_are_of_words:
        return words
    return [word._replace(columns={**word.columns, CLASS: ""}) for word in words]


def _likely(outcomes: list[Outcome], least: float) -> list[Outcome]:
    """If none is as likely as that, the likeliest."""
    most = max((outcome.probability for outcome in outcomes), default=0)
    return [outcome for outcome in outcomes if outcome.probability >= min(least, most)]
