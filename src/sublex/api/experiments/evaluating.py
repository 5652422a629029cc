"""`evaluate`: a model against speakers, held-out words, other models, or other settings."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from sublex.api.arguments import as_list, follows, given_sources, sort_options
from sublex.api.experiments.evaluation import Evaluation
from sublex.api.experiments.lineup import Lineup, of_pairs
from sublex.api.inflecting import Paradigms
from sublex.api.lexicons.model import Model
from sublex.api.loading import opened
from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import FEW_CLASSES
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.formats.layout import Layout
from sublex.formats.lexicons.constraints import read_constraints
from sublex.formats.responses.reading import ResponseReading, read_responses
from sublex.learners.experiments.stability import chosen_again
from sublex.learners.experiments.study import Study
from sublex.learners.experiments.usage import FEWEST_WORDS, UsageTest, named_constraints
from sublex.learners.paradigms import validation as of_paradigms
from sublex.learners.validation import cross_validate, learner_of, sweep
from sublex.options.experiments import EVALUATE
from sublex.report.experiments import fits, held_out
from sublex.report.table import Table


@follows(EVALUATE)
def evaluate(
    model: Any,
    responses: Any = None,
    *,
    against: Any = None,
    without: str | Sequence[str] = (),
    by: str | Sequence[str] = (),
    test: bool = False,
    constraints: Any = None,
    folds: int | None = None,
    sigmas: Sequence[float] = (),
    min_sizes: Sequence[int] = (),
    jobs: int = 1,
    progress: Progress = quiet,
    **options: Any,
) -> Evaluation:
    """`model` is a model or its file. `against` is another, "mgl" or "gcm", or a list or dictionary
    of them. `without` names attributes to learn again without, and `by` columns of conditions.
    `test` weighs the model's constraints, or these `constraints`, by the responses. `sigmas` and
    `min_sizes` are swept."""
    model, (layout,) = opened(model), sort_options(options, Layout)
    without, by = as_list(without), as_list(by)
    test = test or constraints is not None
    if responses is None and folds is None:
        raise InputError("Give a file of responses. Without one, only --folds can be worked out.")
    if jobs == 0:
        raise InputError("--jobs must be at least 1, or -1 for all the cores.")
    if isinstance(model, Paradigms) and responses is None:
        progress("Cross-validating")
        return _of_paradigms(model, folds or 0, jobs)
    main = of_pairs(model, "A model of paradigms is evaluated with --folds alone.")
    lineup = Lineup.of(main, against, without, progress)
    sources = lineup.sources | given_sources(responses=responses, constraints=constraints)
    result = Evaluation(main, sources, lineup.cited)
    if responses is not None:
        progress("Comparing with the speakers")
        reading = read_responses(sources["responses"], main.expected, layout, lineup.attributes, by)
        study = _study(result, main, lineup, reading)
        if test:
            progress("Weighing the constraints")
            tested = None
            if constraints is not None:
                tested = read_constraints(sources["constraints"], main.vocabulary, layout.encoding)
            _test(result, main, study, tested, jobs)
        if sigmas or min_sizes:
            progress("Sweeping the settings")
            result.sweep = _sweep(main, study, reading, sigmas, min_sizes, jobs)
    result.read.append(main.origin)
    if folds is not None:
        progress("Cross-validating")
        learned = main.learned
        result.held_out, mistakes = cross_validate(
            learner_of(learned), learned.lexicon(), folds, jobs
        )
        result.errors = held_out.error_tables(mistakes, learned)
    return result


def _of_paradigms(model: Paradigms, folds: int, jobs: int) -> Evaluation:
    result = Evaluation(model, model.sources, model.methods)
    result.read.append(f"{model.origin} {of_paradigms.METHOD}")
    result.held_out, mistakes = of_paradigms.cross_validate(model.learned.paradigms, folds, jobs)
    result.errors = held_out.paradigm_error_tables(mistakes)
    return result


def _study(result: Evaluation, model: Model, lineup: Lineup, reading: ResponseReading) -> Study:
    responses = reading.rows.responses(reading.keys)
    keys = list(dict.fromkeys([*reading.keys, *reading.conditions]))
    by_condition = responses if keys == reading.keys else reading.rows.responses(keys)
    # Without a choice of conditions, an attribute that sorts the words into a few sets serves.
    few = [key for key in keys if _has_few_values(reading, key)]
    study = Study(lineup.predictors, responses, by_condition, reading.conditions or few[:1])
    result.study, result.reading = study, reading
    result.read.append(reading.statement)
    result.notices += [*reading.notices, *_reading_notices(model, reading), *fits.notices(study)]
    return study


def _has_few_values(reading: ResponseReading, column: str) -> bool:
    return len({item.entry.columns[column] for item in reading.items}) <= FEW_CLASSES


def _reading_notices(model: Model, reading: ResponseReading) -> Iterator[str]:
    bases = {item.entry.base: item.entry.typed[0] for item in reading.rows.items}
    trained = {entry.base for entry in model.expected.lexicon().entries}
    seen = sorted(bases[base] for base in trained.intersection(bases))
    if seen:
        yield (
            f"The model was trained on {len(seen):,} of the {counted(len(bases), 'base')}, "
            f"so the fit may flatter it on new words: {listing(seen)}."
        )


def _test(
    result: Evaluation, model: Model, study: Study, tested: list[Constraint] | None, jobs: int
) -> None:
    learned = model.learned
    test = UsageTest(study.main, study.responses, study.classing)
    by_outcome = {
        outcome: tested or named_constraints(learned, study.classing, outcome)
        for outcome in test.outcomes()
    }
    result.usage = test.run(by_outcome)
    if not result.usage.uses:
        result.notices.append(
            f"No constraint could be tested: that takes an outcome with constraints, which "
            f"{FEWEST_WORDS} words could have, both in the lexicon and among the responses."
        )
    induced = [] if tested else learned.constraints[learned.settings["given_constraints"] :]
    used = {use.constraint.name for use in result.usage.uses}
    induced = [constraint for constraint in induced if constraint.name in used]
    if induced:
        shares = chosen_again(learned, induced, jobs)
        result.chosen_again = dict(zip((c.name for c in induced), shares, strict=True))


def _sweep(
    model: Model,
    study: Study,
    reading: ResponseReading,
    sigmas: Sequence[float],
    min_sizes: Sequence[int],
    jobs: int,
) -> Table:
    learned = model.learned
    its_sigma: Any = learned.settings.get("sigma")
    its_size: Any = learned.settings.get("min_size")
    grid = list(product(sigmas or [its_sigma], min_sizes or [its_size]))
    learners = [learner_of(learned, sigma=sigma, min_size=size) for sigma, size in grid]
    responses = study.responses if study.is_halved else reading.rows.responses(reading.keys)
    scores = sweep(learners, learned.lexicon(), responses, jobs)
    rows = [
        (float(sigma) if sigma else "default", size or 1, score)
        for (sigma, size), score in zip(grid, scores, strict=True)
    ]
    return Table("Sweep", ["sigma", "min_size", "spearman"], rows)
