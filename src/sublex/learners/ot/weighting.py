"""Grammars that give each constraint a number: MaxEnt, HG, noisy HG and stochastic OT."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sublex.arrays import Floats
from sublex.errors import LimitError
from sublex.grammars import harmonic
from sublex.grammars.grammar import NumericGrammar
from sublex.grammars.identification import Unsettled, find_unsettled
from sublex.grammars.maxent import Prior, one_thread, units
from sublex.grammars.noisy import NoisyGrammar
from sublex.grammars.online import learn_gradually
from sublex.grammars.parses import by_ranking, choose_parses, with_parses
from sublex.grammars.problem import FittedProblem, MaxEntGrammar, Problem
from sublex.grammars.tableaux import Support, Tableaux
from sublex.learners.ot.set_aside import in_free_variation

RANDOM_STARTS = 6  # with hidden structure, where the likelihood has several peaks
PERFECT = 1e-6  # a shortfall in log-likelihood, for each observation, that ends the search

Biases = Mapping[str, tuple[float, float]]  # μ and σ, by constraint


@dataclass(frozen=True)
class Likelihood:
    """What only MaxEnt has to say of its fit."""

    fitted: FittedProblem
    unsettled: Unsettled


@dataclass(frozen=True)
class Weighting:
    tableaux: Tableaux
    grammar: NumericGrammar | None  # none if no weights choose the winners
    likelihood: Likelihood | None = None
    pairs: Support | None = None  # if each winner had to beat each loser…
    conflict: Support | None = None  # …and those that no weights satisfy together
    set_aside: dict[int, str] = field(default_factory=dict)
    unparsable: Sequence[int] = ()  # tableaux that no choice of parses reconciles
    trials: int = 0  # for each tableau, if the probabilities are sampled

    @cached_property
    def weights(self) -> dict[str, float]:
        if self.grammar is None:
            return {}
        return dict(zip(self.tableaux.constraints, self.grammar.values.tolist(), strict=True))

    @cached_property
    def probabilities(self) -> Floats:
        """Of each candidate."""
        assert self.grammar
        return self.grammar.probabilities(self.tableaux)


def mean_error(tableaux: Tableaux, probabilities: Floats) -> float:
    """Between observed and predicted shares, over the overt forms of the observed tableaux."""
    is_first_parse = tableaux.form == np.arange(len(tableaux.form))
    forms = np.flatnonzero(is_first_parse & (tableaux.winner_counts > 0)[tableaux.tableau])
    errors = np.abs(tableaux.observed - tableaux.by_form(probabilities))[forms]
    return math.fsum(errors) / len(forms) if len(forms) else math.nan


@one_thread
def weigh(
    tableaux: Tableaux, sigma: float | None = None, biases: Biases | None = None
) -> Weighting:
    """MaxEnt. With neither `sigma` nor `biases`, there is no prior."""
    fitted = fit_maxent(tableaux, prior_of(tableaux, sigma, biases))
    grammar = MaxEntGrammar(fitted.weights)
    shares = grammar.probabilities(tableaux)
    counts = tableaux.with_winners(tableaux.likeliest_parses(shares)).counts
    free = (fitted.weights > 0) & np.isinf(fitted.problem.prior.sigma)
    unsettled = find_unsettled(fitted.problem.violations, tableaux.tableau, counts, shares, free)
    return Weighting(tableaux, grammar, Likelihood(fitted, unsettled))


def prior_of(tableaux: Tableaux, sigma: float | None, biases: Biases | None) -> Prior:
    biases, default = biases or {}, (0, sigma or math.inf)
    mus, sigmas = np.array([biases.get(name, default) for name in tableaux.constraints], float).T
    return Prior(mus, sigmas)


def fit_maxent(tableaux: Tableaux, prior: Prior = Prior()) -> FittedProblem:  # noqa: B008
    """With hidden structure, the best of several starts, tried until one fits perfectly."""
    problem = Problem(tableaux.violations, tableaux.evidence, prior, tableaux.a_priori)
    if not (tableaux.is_ambiguous and tableaux.constraints):
        return problem.solve()
    ordered, _ = tableaux.in_order()
    sorted_problem = replace(
        problem, violations=ordered.violations.astype(float), evidence=ordered.evidence
    )
    seen = ordered.counts > 0
    ceiling = ordered.counts[seen] @ np.log(ordered.observed[seen])
    fits = []
    for start in _starts(ordered, sorted_problem):
        fits.append(sorted_problem.solve(start))
        if ceiling - fits[-1].log_likelihood < PERFECT * ordered.counts.sum():
            break
    return replace(min(fits, key=lambda fitted: round(fitted.loss, 6)), problem=problem)


def _starts(tableaux: Tableaux, problem: Problem) -> Iterator[Floats]:
    """Equal weights, then those that best suit the parses of a ranking, then random ones."""
    scale = 1 / units(problem.violations)
    yield scale
    try:
        parsed = tableaux.with_winners(choose_parses(tableaux, by_ranking).parses)
    except LimitError:
        pass  # the other starts remain
    else:
        yield replace(problem, evidence=replace(parsed, overt=None).evidence).solve().weights
    rng = np.random.default_rng(0)
    for _ in range(RANDOM_STARTS):
        yield scale * rng.exponential(2, len(scale))


def weigh_gradually(
    tableaux: Tableaux, theory: type[NoisyGrammar], seed: int, presentations: int
) -> Weighting:
    grammar = learn_gradually(tableaux, theory, seed, presentations)
    return Weighting(tableaux, grammar, trials=grammar.trials(tableaux))


@one_thread
def weigh_categorically(tableaux: Tableaux) -> Weighting:
    tableaux, unparsable = with_parses(tableaux, harmonic.by_weighting)
    pairs = tableaux.with_a_priori(tableaux.pairs(tableaux.winner_counts == 1))
    pairs = pairs[np.argsort(tableaux.places_of(pairs), kind="stable")]
    weights = harmonic.smallest_weights(tableaux.differences(pairs))
    conflict = pairs[np.arange(0)]
    if weights is None:
        suspects = pairs.within(unparsable) if unparsable else pairs
        conflict = suspects[harmonic.conflicting_rows(tableaux.differences(suspects))]
    return Weighting(
        tableaux,
        None if weights is None else harmonic.HarmonicGrammar(weights),
        pairs=pairs,
        conflict=conflict,
        set_aside=in_free_variation(tableaux),
        unparsable=unparsable,
    )
