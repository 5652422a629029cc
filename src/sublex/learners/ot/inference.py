"""How sure MaxEnt weights are, which constraints are needed, and which prior predicts best.

Tests and comparisons are of likelihoods alone: each side is fitted again with no prior and no
a-priori rankings, which is what the χ² distribution assumes.
"""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools
from sublex.errors import InputError, LimitError, Progress, quiet
from sublex.grammars.maxent import one_thread
from sublex.grammars.problem import AT_BOUND, FittedProblem
from sublex.grammars.tableaux import Tableaux, weighted
from sublex.learners.ot.weighting import Biases, Likelihood, fit_maxent, prior_of

CONFIDENCE = 0.95
FOLDS = 5
MOST_TESTED = 500  # constraints, each of which needs a fit of its own


class WeightTest(NamedTuple):
    standard_error: float  # NaN for a weight at 0, and for one that the data do not settle
    lower: float
    upper: float
    chi_square: float  # for dropping the constraint
    p: float


class ConstraintSetFit(NamedTuple):
    """One set of constraints. The test is against the main set, if one is part of the other."""

    name: str
    constraints: int
    log_likelihood: float
    aic: float
    bic: float
    chi_square: float = math.nan
    df: float = math.nan
    p: float = math.nan


def information_criteria(fitted: FittedProblem) -> tuple[float, float]:
    """AIC and BIC. Every constraint counts as a parameter, whatever its weight."""
    size, observations = len(fitted.weights), fitted.problem.evidence.counts.sum()
    deviance = -2 * fitted.log_likelihood
    return deviance + 2 * size, deviance + size * math.log(observations)


def with_constraints(tableaux: Tableaux, kept: Bools) -> Tableaux:
    columns = np.flatnonzero(kept).tolist()
    return replace(
        tableaux,
        constraints=[tableaux.constraints[c] for c in columns],
        families=[tableaux.families[c] for c in columns],
        violations=tableaux.violations[:, columns],
        a_priori=(),
    )


@one_thread
def weight_tests(
    tableaux: Tableaux, likelihood: Likelihood, progress: Progress = quiet
) -> dict[str, WeightTest]:
    from scipy.special import ndtri

    size, weights = len(tableaux.constraints), likelihood.fitted.weights
    if size > MOST_TESTED:
        raise LimitError(
            f"--test fits the weights again without each constraint, and is limited to "
            f"{MOST_TESTED} constraints. Test chosen ones with --without."
        )
    errors = np.sqrt(likelihood.fitted.covariance().diagonal())
    errors[likelihood.unsettled.unbounded] = np.nan
    reach = ndtri((1 + CONFIDENCE) / 2) * errors
    lower, upper = np.maximum(weights - reach, 0), weights + reach
    whole, tests = _most_likely(tableaux), {}
    for c, name in enumerate(tableaux.constraints):
        progress(f"Testing constraint {c + 1} of {size}")
        without = whole
        if whole.weights[c] > AT_BOUND:
            without = _most_likely(with_constraints(tableaux, np.arange(size) != c))
        chi_square, p = _likelihood_ratio(without, whole, 1)
        tests[name] = WeightTest(float(errors[c]), float(lower[c]), float(upper[c]), chi_square, p)
    return tests


@one_thread
def compare(sets: Mapping[str, Tableaux]) -> list[ConstraintSetFit]:
    """The first is the main set. All have the same candidates, in the same order."""
    fits = {name: _most_likely(tableaux) for name, tableaux in sets.items()}
    main = next(iter(sets))
    set_fits = []
    for name, fitted in fits.items():
        size = len(fitted.weights)
        set_fit = ConstraintSetFit(name, size, fitted.log_likelihood, *information_criteria(fitted))
        smaller, larger = sorted((name, main), key=lambda key: len(fits[key].weights))
        df = abs(size - len(fits[main].weights))
        if df and _is_part(sets[smaller], sets[larger]):
            chi_square, p = _likelihood_ratio(fits[smaller], fits[larger], df)
            set_fit = set_fit._replace(chi_square=chi_square, df=df, p=p)
        set_fits.append(set_fit)
    return set_fits


def _is_part(smaller: Tableaux, larger: Tableaux) -> bool:
    """By the violations, whatever the constraints are called."""
    return all((column == larger.violations.T).all(axis=1).any() for column in smaller.violations.T)


def _most_likely(tableaux: Tableaux) -> FittedProblem:
    return fit_maxent(replace(tableaux, a_priori=()))


def _likelihood_ratio(
    smaller: FittedProblem, larger: FittedProblem, df: int
) -> tuple[float, float]:
    from scipy.special import chdtrc

    chi_square = max(0.0, round(2 * (larger.log_likelihood - smaller.log_likelihood), 9))
    return chi_square, float(chdtrc(df, chi_square))


@one_thread
def cross_validate(
    tableaux: Tableaux, sigmas: Sequence[float], folds: int | None, biases: Biases | None
) -> dict[float, float]:
    """For each σ, the log-likelihood of held-out tableaux. Those of one input stay together."""
    observed = np.flatnonzero(tableaux.winner_counts).tolist()
    inputs = sorted({tableaux.inputs[t] for t in observed})
    inputs.sort(key=lambda form: zlib.crc32(form.encode()))
    folds = min(FOLDS, len(inputs)) if folds is None else folds
    if len(inputs) < 2:
        raise InputError("Cross-validation holds out whole inputs, so it needs at least two.")
    if not 2 <= folds <= len(inputs):
        raise InputError(f"The number of folds must be from 2 to {len(inputs)}, that of inputs.")
    fold_of = {form: place % folds for place, form in enumerate(inputs)}
    fold = np.array([fold_of.get(form, -1) for form in tableaux.inputs])
    scores = dict.fromkeys(sorted(map(float, sigmas)), 0.0)
    for held_out in range(folds):
        training, test = tableaux.only(fold != held_out), tableaux.only(fold == held_out)
        for sigma in scores:
            weights = fit_maxent(training, prior_of(tableaux, sigma, biases)).weights
            scores[sigma] += test.evidence.judge(-weighted(test.violations, weights)).log_likelihood
    return scores
