"""How well predictions fit speakers' responses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats
from sublex.learners.experiments import statistics
from sublex.learners.experiments.predictors import ItemScores
from sublex.learners.experiments.responses import Responses, Trials
from sublex.learners.experiments.statistics import (
    Interval,
    defined,
    interval,
    pearson,
    pearsons,
    ranks,
    resamples,
    spearman,
    spearmans,
)

SPLITS = 100  # of the participants into halves
UNKNOWN = float("nan"), float("nan")


class Correlation(NamedTuple):
    n: int
    spearman: float
    spearman_interval: Interval  # by resampling the bases
    spearman_jitter: float
    pearson: float
    pearson_interval: Interval
    participant_interval: Interval  # of Spearman, by resampling the participants
    ceiling: float  # the Spearman that the true probabilities would be expected to reach

    @classmethod
    def of(cls, predicted: Floats, responses: Responses) -> "Correlation":
        x, y, trials = predicted, responses.values, responses.trials
        rhos, rs = [], []
        for weights in resamples(responses.bases):
            rhos.append(spearmans(x, y, weights))
            rs.append(pearsons(x, y, weights))
        rho = spearman(x, y)
        return cls(
            n=len(x),
            spearman=rho,
            spearman_interval=interval(defined(rhos)),
            spearman_jitter=statistics.jittered_spearman(x, y),
            pearson=pearson(x, y),
            pearson_interval=interval(defined(rs)),
            participant_interval=_by_participant(x, trials, rho) if trials else UNKNOWN,
            ceiling=ceiling(trials) if trials else float("nan"),
        )


def _by_participant(predicted: Floats, trials: Trials, rho: float) -> Interval:
    """Resampling adds noise, which lowers every correlation, so the interval is moved back."""
    if not trials.are_participants:
        return UNKNOWN
    batches = []
    for weights in resamples(np.arange(trials.scores.shape[0])):
        rhos = [_defined_spearman(predicted, y) for y in trials.responses(weights)]
        batches.append(np.array(rhos))
    values = defined(batches)
    return interval((values - values.mean() + rho).clip(-1, 1)) if len(values) else UNKNOWN


def ceiling(trials: Trials) -> float:
    """The root of the split-half reliability, raised to the whole by Spearman and Brown's rule."""
    rng, count = np.random.default_rng(0), trials.scores.shape[0]
    halves = rng.permuted(np.tile(np.arange(count) % 2, (SPLITS, 1)), axis=1).astype(float)
    pairs = zip(trials.responses(halves), trials.responses(1 - halves), strict=True)
    agreement = defined([np.array([_defined_spearman(*pair) for pair in pairs])])
    mean = float(agreement.mean()) if len(agreement) else 0
    return (2 * mean / (1 + mean)) ** 0.5 if mean > 0 else float("nan")


def _defined_spearman(x: Floats, y: Floats) -> float:
    both = ~np.isnan(x + y)
    return spearman(x[both], y[both])


class Scored(NamedTuple):
    base: str
    derivative: str
    group: str  # the response's class
    response: float
    probability: float
    made: bool  # the model can make this form


@dataclass(frozen=True)
class Fit:
    responses: Responses
    predictions: ItemScores

    @cached_property
    def items(self) -> list[Scored]:
        values, made = self.predictions.values.tolist(), self.predictions.made.tolist()
        scored = []
        for item, value, is_made in zip(self.responses.items, values, made, strict=True):
            base, derivative = item.entry.typed
            scored.append(Scored(base, derivative, item.group, item.entry.weight, value, is_made))
        return scored

    @cached_property
    def overall(self) -> Correlation:
        return Correlation.of(self.predictions.values, self.responses)

    @cached_property
    def classes(self) -> dict[str, list[int]]:
        """The items of each."""
        members: dict[str, list[int]] = {}
        for number, item in enumerate(self.items):
            members.setdefault(item.group, []).append(number)
        return {group: members[group] for group in sorted(members) if group}

    @cached_property
    def by_class(self) -> dict[str, Correlation]:
        return {group: self._within(numbers) for group, numbers in self.classes.items()}

    def _within(self, numbers: list[int]) -> Correlation:
        if len(numbers) == len(self.items):
            return self.overall
        return Correlation.of(self.predictions.values[numbers], self.responses.select(numbers))

    @cached_property
    def ranks(self) -> tuple[Floats, Floats]:
        """Each item's rank for the speakers and for the model, from 1 for the highest."""
        return ranks(-self.responses.values), ranks(-self.predictions.values)

    def worst(self, most: int = 10) -> list[int]:
        """The items that the model and the speakers rank most differently. A favourite of the
        model's that got nothing comes first."""
        x, y = self.predictions.values, self.responses.values
        refuted = (x > 0.5) & (y == 0) & (y.min() == 0)
        return np.lexsort((-np.abs(np.subtract(*self.ranks)), ~refuted))[:most].tolist()

    def misses(self, most: int = 10) -> list[Scored]:
        return [self.items[number] for number in self.worst(most)]


def class_means(responses: Responses, classes: Sequence[str]) -> Floats:
    """A baseline: each item gets the speakers' own mean for its class."""
    _, kinds = np.unique(classes, return_inverse=True)
    return (np.bincount(kinds, responses.values) / np.bincount(kinds)).round(12)[kinds]


class Comparison(NamedTuple):
    """Two models on the same responses."""

    difference: float  # the first's Spearman minus the second's
    interval: Interval  # by a paired bootstrap
    p: float
    chi_squared: tuple[float, float]  # what each adds to the other, as in the paper's footnote 4
    nested_p: tuple[float, float]


def compare(first: Fit, second: Fit) -> Comparison:
    from scipy.special import chdtrc

    x1, x2, y = first.predictions.values, second.predictions.values, first.responses.values
    batches = resamples(first.responses.bases)
    gaps = defined([spearmans(x1, y, weights) - spearmans(x2, y, weights) for weights in batches])
    first_adds, second_adds = _nested_tests(y, x1, x2)
    return Comparison(
        difference=spearman(x1, y) - spearman(x2, y),
        interval=interval(gaps),
        p=statistics.tail_probability(gaps),
        chi_squared=(first_adds, second_adds),
        nested_p=(float(chdtrc(1, first_adds)), float(chdtrc(1, second_adds))),
    )


def _nested_tests(y: Floats, x1: Floats, x2: Floats) -> tuple[float, float]:
    """χ² for what each predictor adds to the other, in a linear regression of ranks."""
    with_both = _residual_squares(y, x1, x2)

    def chi_square(remaining: Floats) -> float:
        return max(0.0, len(y) * float(np.log(_residual_squares(y, remaining) / with_both)))

    return chi_square(x2), chi_square(x1)


def _residual_squares(y: Floats, *predictors: Floats) -> float:
    design = np.column_stack([np.ones(len(y)), *map(ranks, predictors)])
    coefficients, *_ = np.linalg.lstsq(design, ranks(y))
    residuals = ranks(y) - design @ coefficients
    return float(residuals @ residuals) + 1e-9
