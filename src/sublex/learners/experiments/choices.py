"""Responses that choose between two forms, where each word is one observation and not two."""

from dataclasses import replace

import numpy as np

from sublex.learners.experiments.predictors import Frequencies, LearnedPredictor
from sublex.learners.experiments.responses import CLASS, PAIR, Item, Responses
from sublex.learners.experiments.statistics import FEWEST_UNITS


def are_choices(responses: Responses) -> bool:
    """Whether the words have two forms each, whose responses sum to the whole."""
    if PAIR in responses.keys:
        return True
    if any(item.rival for item in responses.items):
        return False
    words = list(responses.by_word.values())
    totals = np.array([responses.values[numbers].sum() for numbers in words])
    is_whole = np.allclose(totals, 1, atol=0.011) or np.allclose(totals, 100, atol=1.1)
    sizes = [len(numbers) for numbers in words]
    is_binary = max(sizes) == 2 and sizes.count(2) > len(words) / 2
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

    firsts, items = [], []
    for numbers in whole.by_word.values():
        first, *others = sorted(numbers, key=precedence)
        firsts.append(first)
        items.append(Item(entries[first], rival=entries[others[0]] if others else None))
    return replace(whole.select(firsts), items=items, exhausted=frozenset()).in_order()


def _with_two_forms(responses: Responses, predictor: LearnedPredictor) -> Responses:
    """Where all chose one form, the other is the model's best alternative."""
    groups = {item.group for item in responses.items}
    lone = [responses.items[first] for first, *others in responses.by_word.values() if not others]
    added = []
    predicted = predictor.outcomes([item.entry for item in lone])
    for item, outcomes in zip(lone, predicted, strict=True):
        other_group = min(groups - {item.group}) if len(groups) == 2 else item.group
        word = item.entry._replace(columns={**item.entry.columns, CLASS: other_group})
        alternatives = [outcome for form, outcome in outcomes.items() if form != word.derivative]
        if alternatives:
            added.append(predictor.written(word, alternatives[0]))
    return responses.with_unproduced(added)
