"""`rank`: tableaux in, and a ranking or a weighting out."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np

from sublex.api.arguments import as_list
from sublex.api.tableaux.inputs import TableauInputs, read_inputs
from sublex.api.tableaux.ranked import RankedTableaux
from sublex.api.tableaux.weighted import Inference, WeightedTableaux
from sublex.errors import InputError, Progress, listing, quiet, suggestion
from sublex.formats.source import Source
from sublex.formats.tableaux.matching import with_same_candidates, with_same_constraints
from sublex.formats.tableaux.priors import read_biases
from sublex.grammars.assignment import RULES
from sublex.grammars.tableaux import Tableaux
from sublex.learners.ot import inference
from sublex.learners.ot.algorithms import ALGORITHMS, Algorithm, AlgorithmSettings
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.weighting import Biases

__all__ = ["RankedTableaux", "WeightedTableaux", "check_rule", "rank"]

MOST_PRESENTATIONS = 100_000_000


def check_rule(assign: str) -> None:
    if assign not in RULES:
        raise InputError(f"assign must be one of: {', '.join(RULES)}.")


def rank(
    tableaux: Any,
    algorithm: str = "bcd",
    *,
    a_priori: Any = None,
    predict: Any = None,
    clone: bool | None = None,
    assign: str = "default",
    families: Mapping[str, str] | None = None,
    sigma: float | None = None,
    bias: Any = None,
    bias_spread: str | None = None,
    sigmas: Sequence[float] | None = None,
    folds: int | None = None,
    test: bool = False,
    against: Any = None,
    without: str | Sequence[str] | None = None,
    seed: int | None = None,
    presentations: int | None = None,
    winners: Any = None,
    distribution: str | None = None,
    grammar: str | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    progress: Progress = quiet,
) -> RankedTableaux | WeightedTableaux:
    """Rank or weight constraints. They are cloned if asked, or if the tableaux name morphemes."""
    check_rule(assign)
    chosen = _algorithm(algorithm)
    _check_taken(chosen, clone=clone, seed=seed, presentations=presentations)
    _check_taken(chosen, sigma=sigma, bias=bias, sigmas=sigmas, folds=folds)
    _check_taken(chosen, test=test, against=against, without=without)
    _check_priors(sigma, as_list(sigmas), folds)
    options = AlgorithmSettings(clone, assign, sigma, **_sampling(seed, presentations))
    progress("Reading the tableaux")
    read, run = read_inputs(
        tableaux,
        a_priori=a_priori,
        winners=winners,
        distribution=distribution,
        grammar=grammar,
        encoding=encoding,
        sheet=sheet,
        families=families,
        needs_winners=True,
    )
    options = options._replace(biases=_biases(bias, bias_spread, read, run))
    rivals, new = _rival_sets(read, run, against, without), _new_tableaux(read, run, predict)
    asked = Inference(sigma=sigma)
    if as_list(sigmas):
        progress("Cross-validating σ")
        asked.held_out = inference.cross_validate(read, as_list(sigmas), folds, options.biases)
        asked.sigma = max(asked.held_out, key=lambda sigma: round(asked.held_out[sigma], 6))
        options = options._replace(sigma=asked.sigma)
    run.settings = _settings(chosen, options)
    progress("Learning")
    learned = chosen.learn(read, options)
    result: RankedTableaux | WeightedTableaux
    if isinstance(learned, Ranking):
        result = RankedTableaux(learned, chosen, run)
    else:
        if test and learned.likelihood:
            asked.tests = inference.weight_tests(read, learned.likelihood, progress)
        if rivals:
            asked.comparisons = inference.compare({run.title: read} | rivals)
        result = WeightedTableaux(learned, chosen, run, asked)
    if new and result.consistent:
        result.predictions = result.apply(new)
    elif new:
        result.notices.append("The new tableaux are not predicted, since there is no grammar.")
    return result


def _algorithm(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"algorithm must be one of: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]


def _check_taken(algorithm: Algorithm, **options: Any) -> None:
    for option, value in options.items():
        if value is not None and value is not False and option not in algorithm.takes:
            takers = [other.name for other in ALGORITHMS.values() if option in other.takes]
            flag = "sweep-sigma" if option == "sigmas" else option
            raise InputError(f"--{flag} goes with --algorithm {listing(takers, 8, ' or ')}.")


def _check_priors(sigma: Any, sigmas: list[Any], folds: Any) -> None:
    for value in sigmas if sigma is None else [sigma, *sigmas]:
        if not (isinstance(value, Real) and 1e-9 < float(value) < math.inf):
            raise InputError("σ must be a number above 0.")
    if sigmas and sigma is not None:
        raise InputError("--sweep-sigma chooses σ. Leave out either that or --sigma.")
    if folds is not None and not (sigmas and isinstance(folds, Integral)):
        raise InputError("--folds is a whole number, and goes with --sweep-sigma 0.1,1,10.")


def _sampling(seed: Any, presentations: Any) -> dict[str, Any]:
    if seed is not None and not (isinstance(seed, Integral) and int(seed) >= 0):
        raise InputError("--seed must be a whole number, 0 or more.")
    if presentations is not None and not (
        isinstance(presentations, Integral) and 0 < int(presentations) <= MOST_PRESENTATIONS
    ):
        raise InputError(f"--presentations must be from 1 to {MOST_PRESENTATIONS:,}.")
    given = {"seed": seed, "presentations": presentations}
    return {name: int(value) for name, value in given.items() if value is not None}


def _settings(algorithm: Algorithm, options: AlgorithmSettings) -> dict[str, Any]:
    """Those that bear on this algorithm, for the report."""
    settings = options._asdict() | {"sigma": options.sigma or "none"}
    return {name: value for name, value in settings.items() if name in algorithm.takes}


def _biases(bias: Any, spread: str | None, tableaux: Tableaux, run: TableauInputs) -> Biases | None:
    if bias is None:
        return None
    source = run.sources["bias"] = Source.of(bias, "bias")
    return read_biases(source, spread, tableaux.constraints, run.encoding)


def _new_tableaux(tableaux: Tableaux, run: TableauInputs, predict: Any) -> Tableaux | None:
    if predict is None:
        return None
    new = run.another(predict, "new tableaux")
    return with_same_constraints(new, tableaux, run.sources["new tableaux"].name)


def _rival_sets(
    tableaux: Tableaux, run: TableauInputs, against: Any, without: Any
) -> dict[str, Tableaux]:
    """The other sets of constraints, by what they are called in the comparison."""
    rivals = {}
    for number, given in enumerate(as_list(against), 1):
        role = f"against {number}"
        other, name = run.another(given, role), run.sources[role].name
        title = Path(name).name
        title += f" ({number})" * (title in rivals or title == run.title)
        rivals[title] = with_same_candidates(other, tableaux, name)
    dropped, names = as_list(without), tableaux.constraints
    for name in dropped:
        if name not in names:
            raise InputError(f'There is no constraint "{name}". {suggestion(str(name), names)}')
    if dropped:
        kept = ~np.isin(names, dropped)
        rivals[f"without {', '.join(dropped)}"] = inference.with_constraints(tableaux, kept)
    return rivals
