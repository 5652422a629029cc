"""Anything that scores forms, set to the items of an experiment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.learners.experiments.responses import CLASS, PAIR, Item, Responses
from sublex.learners.experiments.statistics import FEWEST_UNITS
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

    def _own(self, entries: Sequence[Entry]) -> list[Outcome | None]:
        outcomes = zip(entries, self.outcomes(entries), strict=True)
        return [of_word.get(self.as_read(entry).derivative) for entry, of_word in outcomes]

    def scores(self, entries: Sequence[Entry]) -> Floats:
        return np.array([made.probability if made else np.nan for made in self._own(entries)])

    def operations(self, entries: Sequence[Entry]) -> list[str]:
        return [made.source if made else UNMADE for made in self._own(entries)]

    def as_read(self, entry: Entry) -> Entry:
        return entry if self._is_reader else read_again(entry, self.model.transcription)

    def written(self, word: Entry, outcome: Outcome) -> Entry:
        """The word with that derivative, as typed."""
        (typed,) = self.model.transcription.write([outcome.derivative], like=word.typed[0])
        return word._replace(typed=(word.typed[0], typed), derivative=outcome.derivative)


def read_again(entry: Entry, transcription: Transcription) -> Entry:
    read = transcription.read
    derivative = read(entry.typed[1]) if entry.derivative else entry.derivative
    underlying = read(entry.typed_underlying)
    return entry._replace(base=read(entry.typed[0]), derivative=derivative, underlying=underlying)


class Frequencies:
    """A baseline: each form scores the share of the lexicon that takes its operation."""

    def __init__(self, predictor: LearnedPredictor) -> None:
        self._predictor = predictor
        self.sizes: Counter[str] = Counter()
        for row in predictor.model.training:
            self.sizes[row.home] += row.weight or 0  # type: ignore[assignment]

    def scores(self, entries: Sequence[Entry]) -> Floats:
        sizes = [self.sizes[operation] for operation in self._predictor.operations(entries)]
        return np.array(sizes) / self.sizes.total()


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
    words = [numbers for word, numbers in responses.by_word.items() if word in responses.exhausted]
    groups = [{responses.items[number].group for number in numbers} for numbers in words]
    of_words = all(len(names) == 1 for names in groups)  # and not of single forms
    firsts = [responses.items[numbers[0]].entry for numbers in words]
    known = {(responses.word(item), item.entry.derivative) for item in responses.items}
    missing = []
    for predictor in predictors:
        for word, outcomes in zip(firsts, predictor.outcomes(firsts), strict=True):
            word = word if of_words else word._replace(columns={**word.columns, CLASS: ""})
            least = min([predicted, *(outcome.probability for outcome in outcomes.values())][:2])
            for outcome in (o for o in outcomes.values() if o.probability >= least):
                entry = read_again(
                    predictor.written(word, outcome), predictors[0].model.transcription
                )
                if (entry.word(responses.keys), entry.derivative) not in known:
                    known.add((entry.word(responses.keys), entry.derivative))
                    missing.append(entry)
    return responses.with_unproduced(missing)


def are_choices(responses: Responses) -> bool:
    """Whether the words have two forms each, whose responses sum to the whole."""
    words = list(responses.by_word.values())
    if PAIR in responses.keys or any(item.rival for item in responses.items):
        return PAIR in responses.keys
    totals = np.array([responses.values[numbers].sum() for numbers in words])
    is_whole = np.allclose(totals, 1, atol=0.011) or np.allclose(totals, 100, atol=1.1)
    is_binary = max(map(len, words)) == 2 and 2 * sum(len(n) == 2 for n in words) > len(words)
    return is_whole and is_binary and len(words) >= FEWEST_UNITS


def as_choices(responses: Responses, predictor: LearnedPredictor) -> Responses:
    """One observation for each word: the form of the first class, or else of the commoner
    operation, against the other."""
    whole = _with_two_forms(responses, predictor)
    entries, sizes = [item.entry for item in whole.items], Frequencies(predictor).sizes
    operations = predictor.operations(entries)
    is_classed = len({item.group for item in responses.items}) == 2

    def precedence(number: int) -> tuple[object, ...]:
        group = whole.items[number].group if is_classed else ""
        return group, -sizes[operations[number]], entries[number].typed

    pairs = [sorted(numbers, key=precedence) for numbers in whole.by_word.values()]
    chosen = whole.select([first for first, *_ in pairs])
    items = [
        Item(entries[first], entries[others[0]] if others else None) for first, *others in pairs
    ]
    return replace(chosen, items=items, exhausted=frozenset()).in_order()


def _with_two_forms(responses: Responses, predictor: LearnedPredictor) -> Responses:
    """Where all chose one form, the other is the model's best alternative."""
    groups = {item.group for item in responses.items}
    lone = [responses.items[n[0]] for n in responses.by_word.values() if len(n) == 1]
    added = []
    for item, outcomes in zip(lone, predictor.outcomes([i.entry for i in lone]), strict=True):
        other_group = min(groups - {item.group}) if len(groups) == 2 else item.group
        word = item.entry._replace(columns={**item.entry.columns, CLASS: other_group})
        others = [o for form, o in outcomes.items() if form != word.derivative]
        added += [predictor.written(word, outcome) for outcome in others[:1]]
    return responses.with_unproduced(added)
