"""`rank`: tableaux in, and a ranking or a weighting out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sublex.api.arguments import as_list, follows, given_options
from sublex.api.tableaux.inputs import TableauInputs, read_inputs
from sublex.api.tableaux.ranked import RankedTableaux
from sublex.api.tableaux.weighted import Inference, WeightedTableaux
from sublex.errors import InputError, Progress, quiet, suggestion
from sublex.formats.source import Source
from sublex.formats.tableaux.matching import with_same_candidates, with_same_constraints
from sublex.formats.tableaux.priors import read_biases
from sublex.grammars.tableaux import Tableaux
from sublex.learners.ot import inference
from sublex.learners.ot.algorithms import ALGORITHMS, Algorithm, AlgorithmSettings
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.weighting import Biases
from sublex.options.tableaux import RANK


@follows(RANK)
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
    if sigmas and sigma is not None:
        raise InputError("--sweep-sigma chooses σ. Leave out either that or --sigma.")
    chosen = ALGORITHMS[algorithm]
    sampling = given_options({"seed": seed, "presentations": presentations})
    options = AlgorithmSettings(clone, assign, sigma, **sampling)
    progress("Reading the tableaux")
    read, inputs = read_inputs(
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
    options = options._replace(biases=_biases(bias, bias_spread, read, inputs))
    rivals = _rival_sets(read, inputs, against, without)
    new = _new_tableaux(read, inputs, predict)
    statistics = Inference(sigma=sigma)
    if sigmas:
        progress("Cross-validating σ")
        scores = inference.cross_validate(read, sigmas, folds, options.biases)
        best = max(scores, key=lambda sigma: round(scores[sigma], 6))
        statistics, options = Inference(held_out=scores, sigma=best), options._replace(sigma=best)
    inputs.settings = _settings(chosen, options)
    progress("Learning")
    learned = chosen.learn(read, options)
    result: RankedTableaux | WeightedTableaux
    if isinstance(learned, Ranking):
        result = RankedTableaux(learned, chosen, inputs)
    else:
        if test and learned.likelihood:
            statistics.tests = inference.weight_tests(read, learned.likelihood, progress)
        if rivals:
            statistics.comparisons = inference.compare({inputs.title: read} | rivals)
        result = WeightedTableaux(learned, chosen, inputs, statistics)
    if new and result.consistent:
        result.predictions = result.apply(new)
    elif new:
        result.notices.append("The new tableaux are not predicted, since there is no grammar.")
    return result


def _settings(algorithm: Algorithm, options: AlgorithmSettings) -> dict[str, Any]:
    """Those that bear on this algorithm, for the report."""
    settings = options._asdict() | {"sigma": options.sigma or "none"}
    run = {"algorithm": algorithm.name}
    bearing = {option.name for option in RANK.options if RANK.applies(option, run)}
    return {name: value for name, value in settings.items() if name in bearing}


def _biases(
    bias: Any, spread: str | None, tableaux: Tableaux, inputs: TableauInputs
) -> Biases | None:
    if bias is None:
        return None
    source = inputs.sources["bias"] = Source.of(bias, "bias")
    return read_biases(source, spread, tableaux.constraints, inputs.encoding)


def _new_tableaux(tableaux: Tableaux, inputs: TableauInputs, predict: Any) -> Tableaux | None:
    if predict is None:
        return None
    new = inputs.read_another(predict, "new tableaux")
    return with_same_constraints(new, tableaux, inputs.sources["new tableaux"].name)


def _rival_sets(
    tableaux: Tableaux, inputs: TableauInputs, against: Any, without: Any
) -> dict[str, Tableaux]:
    """The other sets of constraints, by what they are called in the comparison."""
    rivals = {}
    for number, given in enumerate(as_list(against), 1):
        role = f"against {number}"
        other, name = inputs.read_another(given, role), inputs.sources[role].name
        title = Path(name).name
        if title in rivals or title == inputs.title:
            title += f" ({number})"
        rivals[title] = with_same_candidates(other, tableaux, name)
    dropped, names = as_list(without), tableaux.constraints
    for name in dropped:
        if name not in names:
            raise InputError(f'There is no constraint "{name}". {suggestion(str(name), names)}')
    if dropped:
        kept = ~np.isin(names, dropped)
        rivals[f"without {', '.join(dropped)}"] = inference.with_constraints(tableaux, kept)
    return rivals
