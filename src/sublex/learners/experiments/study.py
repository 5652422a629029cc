"""One table of responses, and all the models that are set beside it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from sublex.arrays import Floats
from sublex.learners.experiments.choices import are_choices, as_choices
from sublex.learners.experiments.fit import Comparison, Fit, class_means, compare
from sublex.learners.experiments.outcomes import Classing, OutcomeRow, by_outcome, means
from sublex.learners.experiments.predictors import (
    PREDICTED,
    Frequencies,
    LearnedPredictor,
    Predictor,
    predict,
    with_unproduced,
)
from sublex.learners.experiments.responses import Responses
from sublex.learners.experiments.statistics import pearson, spearman

FEWEST_MEANS = 3
COUNTED = 0.001  # the probability from which a form adds to a model's share of an outcome


class Baselines(NamedTuple):
    """The Spearman of predictions that know nothing of a word's sound."""

    frequencies: float  # each operation's share of the lexicon
    class_means: float  # the speakers' own mean for each outcome


class OverMeans(NamedTuple):
    n: int
    pearson: float
    spearman: float


class Study:
    def __init__(
        self,
        predictors: Mapping[str, Predictor],
        responses: Responses,
        by_condition: Responses,
        conditions: Sequence[str],
    ) -> None:
        """The first predictor is the model that read the responses. `by_condition` has the same
        trials, with the items told apart by the conditions too."""
        self.predictors, self.conditions = predictors, conditions
        self._learned = [p for p in predictors.values() if isinstance(p, LearnedPredictor)]
        self.main = self._learned[0]
        self.is_halved = are_choices(responses)
        self.responses, self._by_condition = self._prepared(responses), by_condition
        self.classing = Classing(self.responses, self.main)
        self.fits = {
            name: Fit(self.responses, predict(predictor, self.responses))
            for name, predictor in predictors.items()
        }

    def _prepared(self, responses: Responses, predicted: float = PREDICTED) -> Responses:
        if self.is_halved:
            return as_choices(responses, self.main)
        return with_unproduced(responses, self._learned, predicted)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        """Of the first model with each other."""
        first, *others = self.fits
        return {name: compare(self.fits[first], self.fits[name]) for name in others}

    def baselines(self, numbers: Sequence[int] | None = None) -> Baselines:
        """On these items, or all."""
        rows = slice(None) if numbers is None else list(numbers)
        frequencies, classes = (values[rows] for values in self._baselines)
        observed = self.responses.values[rows]
        return Baselines(spearman(frequencies, observed), spearman(classes, observed))

    @cached_property
    def _baselines(self) -> tuple[Floats, Floats]:
        frequencies = predict(Frequencies(self.main), self.responses).values
        return frequencies, class_means(self.responses, self.classing.of_items)

    @cached_property
    def outcomes(self) -> list[OutcomeRow]:
        responses = self._prepared(self._by_condition, COUNTED)
        classing = Classing(responses, self.main)
        return by_outcome(responses, [*self.predictors.values()], classing, self.conditions)

    @cached_property
    def over_means(self) -> dict[str, OverMeans]:
        """Each model's correlation over the rows of `outcomes` that speakers gave."""
        rows = [row for row in self.outcomes if row.items]
        if len(rows) < FEWEST_MEANS:
            return {}
        correlations = {}
        for number, name in enumerate(self.predictors):
            model, speakers = means(rows, number)
            correlations[name] = OverMeans(
                len(rows), pearson(model, speakers), spearman(model, speakers)
            )
        return correlations
