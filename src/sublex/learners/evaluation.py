"""How well probabilities fit speakers' responses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.learners.lexicon import Entry, Learned

RESAMPLES = 1_000
FEWEST_BASES = 5  # with fewer, resampling says nothing about other words
PREDICTED = 0.05  # the probability from which a form counts against the model if nobody gave it
Interval = tuple[float, float]


def ranks(values: Floats) -> Floats:
    """From 1, with ties averaged."""
    _, kind, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (counts.cumsum() - (counts - 1) / 2)[kind]


def pearson(x: Floats, y: Floats) -> float:
    """Not a number if either side is constant."""
    if len(x) < 2 or not (np.ptp(x) and np.ptp(y)):
        return float("nan")
    x, y = ((v - v.mean()) / np.ptp(v) for v in (x, y))
    return float(x @ y / np.sqrt((x @ x) * (y @ y)))


def spearman(x: Floats, y: Floats) -> float:
    return pearson(ranks(x), ranks(y))


def jittered_spearman(x: Floats, y: Floats) -> float:
    """The paper's figure: the mean over many random ways of breaking ties. That mean is exactly
    the covariance of the averaged ranks over the variance of untied ones."""
    n = len(x)
    centred = [ranks(v) - (n + 1) / 2 for v in (x, y)]
    return float(centred[0] @ centred[1] / (n * (n * n - 1) / 12)) if n > 1 else float("nan")


def _bootstrap(statistic: Callable[[Ints], float], items: Sequence["Item"]) -> Floats:
    if len({item.base for item in items}) < FEWEST_BASES:
        return np.empty(0)
    random, size = np.random.default_rng(0), len(items)
    values = np.array([statistic(random.integers(size, size=size)) for _ in range(RESAMPLES)])
    return values[~np.isnan(values)]


def _interval(values: Floats) -> Interval:
    low, high = np.quantile(values, [0.025, 0.975]) if len(values) else (np.nan, np.nan)
    return float(low), float(high)


class Correlation(NamedTuple):
    n: int
    spearman: float
    spearman_interval: Interval
    spearman_jitter: float
    pearson: float
    pearson_interval: Interval

    @classmethod
    def of(cls, items: Sequence["Item"]) -> "Correlation":
        x, y = sides(items)

        def interval(measure: Callable[[Floats, Floats], float]) -> Interval:
            return _interval(_bootstrap(lambda rows: measure(x[rows], y[rows]), items))

        rho, r = spearman(x, y), pearson(x, y)
        return cls(len(x), rho, interval(spearman), jittered_spearman(x, y), r, interval(pearson))


class Item(NamedTuple):
    base: str
    derivative: str
    group: str  # the response's class
    response: float
    probability: float
    made: bool  # the model can make this form; if not, its probability is 0


class Responses(NamedTuple):
    forms: list[Entry]  # each with its mean rating or its share, as its weight
    exhausted: list[Entry]  # the words for which the forms are all that speakers gave

    def with_forms(self, forms: Iterable[Entry]) -> "Responses":
        return self._replace(forms=[*self.forms, *forms])


def unproduced(model: Learned, responses: Responses) -> list[Entry]:
    """The forms that the model predicts and that nobody gave, each with a share of 0."""
    given: dict[tuple[str, ...], set[str]] = {}
    classes: dict[tuple[str, ...], set[str]] = {}
    for form in responses.forms:
        given.setdefault(form.word(model.attributes), set()).add(form.derivative)
        classes.setdefault(form.word(model.attributes), set()).add(form.columns.get("class", ""))
    of_words = all(len(names) == 1 for names in classes.values())  # and not of single forms
    missing = []
    for word, outcomes in model.predict(responses.exhausted):
        columns = word.columns if of_words else {**word.columns, "class": ""}
        least = min(PREDICTED, outcomes[0].probability) if outcomes else 0
        for derivative, probability, _ in outcomes:
            if probability >= least and derivative not in given[word.word(model.attributes)]:
                (typed,) = model.transcription.write([derivative], like=word.typed[0])
                missing.append(
                    word._replace(
                        derivative=derivative,
                        typed=(word.typed[0], typed),
                        weight=0.0,
                        columns=columns,
                    )
                )
    return missing


def join(model: Learned, responses: Responses) -> list[Item]:
    items = []
    for prediction in model.predict(responses.forms):
        entry, share = prediction.wug, prediction.attested
        group = entry.columns.get("class", "")
        # Rounding keeps noise in the last digits from ordering forms that are really tied.
        items.append(
            Item(*entry.typed, group, entry.weight, float(f"{share or 0:.10g}"), share is not None)
        )
    return sorted(items)


def sides(items: Sequence[Item]) -> tuple[Floats, Floats]:
    return np.array([i.probability for i in items]), np.array([i.response for i in items])


@dataclass(frozen=True)
class Fit:
    items: list[Item]
    overall: Correlation
    by_class: dict[str, Correlation]

    @classmethod
    def of(cls, items: list[Item]) -> "Fit":
        groups = sorted({item.group for item in items} - {""})
        by_class = {g: Correlation.of([i for i in items if i.group == g]) for g in groups}
        whole = next((c for c in by_class.values() if c.n == len(items)), None)
        return cls(items, whole or Correlation.of(items), by_class)

    def misses(self, most: int = 10) -> list[Item]:
        """The forms that the model and the speakers rank most differently. A favourite of the
        model's that got nothing comes first."""
        x, y = sides(self.items)
        refuted = (x > 0.5) & (y == 0) & (y.min() == 0)
        order = np.lexsort((-np.abs(ranks(x) - ranks(y)), ~refuted))
        return [self.items[i] for i in order[:most]]


class Comparison(NamedTuple):
    """Two models on the same responses."""

    difference: float  # the first's Spearman minus the second's
    interval: Interval  # by a paired bootstrap
    p: float
    chi_squared: tuple[float, float]  # what each adds to the other, as in the paper's footnote 4
    nested_p: tuple[float, float]


def compare(one: Sequence[Item], other: Sequence[Item]) -> Comparison:
    from scipy.special import chdtrc

    (x1, y), (x2, _) = sides(one), sides(other)
    gaps = _bootstrap(lambda rows: spearman(x1[rows], y[rows]) - spearman(x2[rows], y[rows]), one)
    tail = min((gaps <= 0).sum(), (gaps >= 0).sum())
    p = min(1.0, 2 * (tail + 1) / (len(gaps) + 1)) if len(gaps) else np.nan

    def misfit(*predictors: Floats) -> float:
        design = np.column_stack([np.ones(len(y)), *map(ranks, predictors)])
        residuals = ranks(y) - design @ np.linalg.lstsq(design, ranks(y))[0]
        return float(residuals @ residuals) + 1e-9

    first, second = (max(0.0, len(y) * float(np.log(misfit(x) / misfit(x1, x2)))) for x in (x2, x1))
    nested = float(chdtrc(1, first)), float(chdtrc(1, second))
    return Comparison(
        spearman(x1, y) - spearman(x2, y), _interval(gaps), float(p), (first, second), nested
    )
