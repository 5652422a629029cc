"""Speakers' and models' shares for each outcome, under each condition."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats
from sublex.learners.experiments.predictors import LearnedPredictor, Predictor, predict
from sublex.learners.experiments.responses import Item, Responses

UNLISTED = "(not given)"  # the class of forms whose operation no response has
WORTH_A_ROW = 0.005  # a model's share of an outcome that nobody gave


class Classing:
    """The outcome of a form: its class, or its operation where the responses have no classes. A
    form that nobody gave has the class that its operation mostly has."""

    def __init__(self, responses: Responses, predictor: LearnedPredictor) -> None:
        operations = predictor.operations([item.entry for item in responses.items])
        self.has_classes = any(item.group for item in responses.items)
        counts = Counter(zip(operations, (item.group for item in responses.items), strict=True))
        commonest_last = sorted(counts, key=lambda pair: (counts[pair], pair))
        self._classes = {operation: group for operation, group in commonest_last if group}
        self.of_items = [
            item.group or self.of_operation(operation)
            for item, operation in zip(responses.items, operations, strict=True)
        ]

    def of_operation(self, operation: str) -> str:
        return self._classes.get(operation, UNLISTED) if self.has_classes else operation


class OutcomeRow(NamedTuple):
    condition: tuple[str, ...]
    outcome: str
    items: int
    speakers: float
    models: list[float]


def by_outcome(
    responses: Responses, predictors: Sequence[Predictor], classing: Classing, by: Sequence[str]
) -> list[OutcomeRow]:
    """Shares are averaged over a condition's words, so that they sum to 1. Other responses are
    averaged over the outcome's items."""
    conditions = [_condition(item, by) for item in responses.items]
    words = Counter(conditions[numbers[0]] for numbers in responses.by_word.values())
    members: dict[tuple[tuple[str, ...], str], list[int]] = {}
    for number, key in enumerate(zip(conditions, classing.of_items, strict=True)):
        members.setdefault(key, []).append(number)
    predictions = [predict(predictor, responses).values for predictor in predictors]
    rows = []
    for (condition, outcome), numbers in members.items():
        count = words[condition] if responses.are_shares else len(numbers)
        speakers = fsum(responses.values[numbers]) / count
        models = [fsum(values[numbers]) / count for values in predictions]
        given = sum(responses.items[number].given for number in numbers)
        if given or max(models) >= WORTH_A_ROW:
            rows.append(OutcomeRow(condition, outcome, given, speakers, models))
    totals = _speakers_totals(rows)
    return sorted(rows, key=lambda row: (row.condition, -totals[row.outcome], row.outcome))


def commonest_outcomes(rows: Sequence[OutcomeRow]) -> list[str]:
    totals = _speakers_totals(rows)
    return sorted(totals, key=totals.__getitem__, reverse=True)


def _speakers_totals(rows: Sequence[OutcomeRow]) -> dict[str, float]:
    """Of each outcome, over all the conditions."""
    totals: dict[str, float] = {}
    for row in rows:
        totals[row.outcome] = totals.get(row.outcome, 0) + round(row.speakers, 9)
    return totals


def _condition(item: Item, by: Sequence[str]) -> tuple[str, ...]:
    return tuple(item.entry.columns[name] for name in by)


def means(rows: Sequence[OutcomeRow], model: int) -> tuple[Floats, Floats]:
    """A model's and the speakers'."""
    return np.array([row.models[model] for row in rows]), np.array([row.speakers for row in rows])
