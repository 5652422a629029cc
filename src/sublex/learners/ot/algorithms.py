"""The table of algorithms that learn from tableaux."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sublex.grammars.noisy import NoisyGrammar, NoisyHarmonicGrammar, StochasticOT
from sublex.grammars.online import PRESENTATIONS
from sublex.grammars.tableaux import Tableaux
from sublex.learners.ot import ranking, weighting
from sublex.learners.ot.ranking import Ranking, Strategy
from sublex.learners.ot.weighting import Biases, Weighting


class AlgorithmSettings(NamedTuple):
    clone: bool | None = None  # by default, if the tableaux name morphemes
    assign: str = "default"
    sigma: float | None = None
    biases: Biases | None = None
    seed: int = 0
    presentations: int = PRESENTATIONS


class Algorithm(NamedTuple):
    name: str
    title: str
    learn: Callable[[Tableaux, AlgorithmSettings], Ranking | Weighting]
    uses_families: bool = False


def _demote(strategy: Strategy, tableaux: Tableaux, settings: AlgorithmSettings) -> Ranking:
    cloning = tableaux.morphemes is not None if settings.clone is None else settings.clone
    return ranking.rank(tableaux, strategy, cloning, settings.assign)


def _maxent(tableaux: Tableaux, settings: AlgorithmSettings) -> Weighting:
    return weighting.weigh(tableaux, settings.sigma, settings.biases)


def _gradual(
    theory: type[NoisyGrammar], tableaux: Tableaux, settings: AlgorithmSettings
) -> Weighting:
    return weighting.weigh_gradually(tableaux, theory, settings.seed, settings.presentations)


def _linear_program(tableaux: Tableaux, settings: AlgorithmSettings) -> Weighting:
    return weighting.weigh_categorically(tableaux)


ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("bcd", "BCD", partial(_demote, ranking.biased), uses_families=True),
        Algorithm("rcd", "RCD", partial(_demote, ranking.unbiased)),
        Algorithm("lfcd", "LFCD", partial(_demote, ranking.low_faithfulness), uses_families=True),
        Algorithm("maxent", "MaxEnt", _maxent),
        Algorithm("gla", "Stochastic OT", partial(_gradual, StochasticOT)),
        Algorithm("nhg", "Noisy HG", partial(_gradual, NoisyHarmonicGrammar)),
        Algorithm("hg", "HG", _linear_program),
    )
}
