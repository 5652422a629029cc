"""Learning many times over: cross-validation and sweeps, in parallel through joblib."""

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sublex.constraints.constraint import Constraint
from sublex.errors import InputError
from sublex.learners.experiments.predictors import LearnedPredictor, predict, with_unproduced
from sublex.learners.experiments.responses import Responses
from sublex.learners.experiments.statistics import spearman
from sublex.learners.lexicon import Learned, Lexicon, Outcome, Prediction
from sublex.learners.ot.indexed import IndexedModel, index
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.training import learn
from sublex.operations.alignment import Costs
from sublex.phonology.inventory import Word

T = TypeVar("T")
Learner = Callable[[Lexicon], Learned]
FLOOR = 1e-6  # the probability at which log-loss scores a form that the model cannot make


class HeldOut(NamedTuple):
    folds: int
    accuracy: float  # the attested share of the top prediction; tied ones divide the credit
    log_loss: float  # in nats a pair
    unreachable: float  # the share of pairs that no operation derives


class Mistake(NamedTuple):
    word: str
    attested: str
    predicted: str
    probability: float  # of what was predicted
    attested_probability: float
    kind: str  # the operation that was predicted, or the cell of a paradigm


class Score(NamedTuple):
    weight: float
    credit: float
    probability: float | None  # of the attested form, if the model can make it
    mistake: Mistake | None


def learner_of(model: Learned, **changes: Any) -> Learner:
    """What learned this model, perhaps with other settings."""
    given = model.constraints[: model.settings["given_constraints"]]
    if isinstance(model, IndexedModel):
        if changes:
            raise InputError(
                "An indexed model has no σ or minimum size to sweep. Give a sublexical one."
            )
        a_priori = model.grammar.a_priori
        return partial(_index, constraints=given, assign=model.rule, a_priori=a_priori)
    names = {field.name for field in fields(Settings)}  # a newer one keeps its default
    saved = {name: value for name, value in model.settings.items() if name in names}
    saved["costs"] = Costs(**saved["costs"])
    return partial(learn, given=given, settings=Settings(**saved | changes))


def _index(lexicon: Lexicon, constraints: list[Constraint], **options: Any) -> Learned:
    model, _ = index(lexicon, constraints, **options)
    return model


def in_parallel(task: Callable[..., T], arguments: Sequence[tuple[Any, ...]], jobs: int) -> list[T]:
    from joblib import Parallel, delayed

    return Parallel(n_jobs=jobs)(delayed(task)(*of_task) for of_task in arguments)


def in_folds(names: Mapping[str, str], folds: int, noun: str) -> list[set[str]]:
    """The keys are dealt out by a hash of their names, whatever the order of the rows."""
    if not 2 <= folds <= len(names):
        raise InputError(
            f"The number of folds must be from 2 to {len(names)}, the number of {noun}."
        )
    keys = sorted(names, key=lambda key: (zlib.crc32(names[key].encode()), key))
    return [set(keys[fold::folds]) for fold in range(folds)]


def held_out(
    task: Callable[..., list[Score]], folds: Sequence[tuple[Any, ...]], jobs: int
) -> tuple[HeldOut, list[Mistake]]:
    """The mistakes that were made most confidently come first."""
    scores = [score for fold in in_parallel(task, folds, jobs) for score in fold]
    if not scores:
        raise InputError("No form is left to predict once a lexeme's known forms are set aside.")

    def mean(measure: Callable[[Score], float]) -> float:
        total = math.fsum(score.weight for score in scores)
        return math.fsum(score.weight * measure(score) for score in scores) / total

    accuracy = mean(lambda score: score.credit)
    log_loss = mean(lambda score: -math.log(max(score.probability or 0, FLOOR)))
    unreachable = mean(lambda score: score.probability is None)
    mistakes = sorted(score.mistake for score in scores if score.mistake)
    mistakes.sort(key=lambda mistake: -round(mistake.probability, 6))
    return HeldOut(len(folds), accuracy, log_loss, unreachable), mistakes


def cross_validate(
    learner: Learner, lexicon: Lexicon, folds: int, jobs: int = 1
) -> tuple[HeldOut, list[Mistake]]:
    """Rows with one base stay in one fold."""
    lexicon = replace(lexicon, entries=[entry for entry in lexicon.entries if entry.weight])
    spell = lexicon.transcription.inventory.spell
    names = {str(entry.base): " ".join(spell(entry.base)) for entry in lexicon.entries}
    tasks = [(learner, lexicon, bases) for bases in in_folds(names, folds, "bases")]
    return held_out(_scores, tasks, jobs)


def _scores(learner: Learner, lexicon: Lexicon, bases: set[str]) -> list[Score]:
    model = learner(replace(lexicon, entries=[e for e in lexicon.entries if e.base not in bases]))
    tests = [entry for entry in lexicon.in_order() if entry.base in bases]
    return [_score(prediction, model) for prediction in model.predict(tests)]


def _score(prediction: Prediction, model: Learned) -> Score:
    entry, outcomes = prediction
    best = outcomes[0] if outcomes else Outcome(Word(""), 0.0, "")
    tied = [o.derivative for o in outcomes if math.isclose(o.probability, best.probability)]
    if entry.derivative in tied:
        return Score(entry.weight, 1 / len(tied), prediction.attested, None)
    base, attested = entry.typed
    (predicted,) = model.transcription.write([best.derivative], like=base)
    of_attested = prediction.attested or 0.0
    mistake = Mistake(base, attested, predicted, best.probability, of_attested, best.source)
    return Score(entry.weight, 0.0, prediction.attested, mistake)


def sweep(
    learners: Sequence[Learner], lexicon: Lexicon, responses: Responses, jobs: int = 1
) -> list[float]:
    """The Spearman correlation with speakers of each learner's model."""
    return in_parallel(
        _fit_to_speakers, [(learner, lexicon, responses) for learner in learners], jobs
    )


def _fit_to_speakers(learner: Learner, lexicon: Lexicon, responses: Responses) -> float:
    predictor = LearnedPredictor(learner(lexicon))
    responses = with_unproduced(responses, [predictor])
    return spearman(predict(predictor, responses).values, responses.values)
