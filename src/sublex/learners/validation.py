"""Learning many times over: cross-validation and sweeps, in parallel through joblib."""

import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sublex.constraints.constraint import Constraint
from sublex.errors import InputError
from sublex.learners.evaluation import Responses, join, sides, spearman, unproduced
from sublex.learners.lexicon import Learned, Lexicon
from sublex.learners.ot.indexed import IndexedModel, index
from sublex.learners.settings import Settings
from sublex.learners.training import learn
from sublex.operations.alignment import Costs

T = TypeVar("T")
Learner = Callable[[Lexicon], Learned]
FLOOR = 1e-6  # the probability at which log-loss scores a form that the model cannot make


class HeldOut(NamedTuple):
    folds: int
    accuracy: float  # the attested share of the top prediction; tied ones divide the credit
    log_loss: float  # in nats a pair
    unreachable: float  # the share of pairs that no operation derives


def learner_of(model: Learned, **changes: Any) -> Learner:
    """What learned this model, perhaps with other settings."""
    if isinstance(model, IndexedModel):
        if changes:
            raise InputError(
                "An indexed model has no σ or minimum size to sweep. Give a sublexical one."
            )
        given = model.constraints[: model.settings["given_constraints"]]
        a_priori = model.grammar.a_priori
        return partial(_index, constraints=given, assign=model.rule, a_priori=a_priori)
    names = {field.name for field in fields(Settings)}  # a newer one keeps its default
    saved = {name: value for name, value in model.settings.items() if name in names}
    saved["costs"] = Costs(**saved["costs"])
    settings = Settings(**saved | changes)
    return partial(
        learn, given=model.constraints[: model.settings["given_constraints"]], settings=settings
    )


def _index(lexicon: Lexicon, constraints: list[Constraint], **options: Any) -> Learned:
    return index(lexicon, constraints, **options)[0]


def in_parallel(task: Callable[..., T], arguments: Sequence[tuple[Any, ...]], jobs: int) -> list[T]:
    from joblib import Parallel, delayed

    return Parallel(n_jobs=jobs)(delayed(task)(*own) for own in arguments)


def cross_validate(learner: Learner, lexicon: Lexicon, folds: int, jobs: int = 1) -> HeldOut:
    """Rows with one base stay in one fold. The folds do not depend on the order of the rows."""
    lexicon = replace(lexicon, entries=[entry for entry in lexicon.entries if entry.weight])
    spell = lexicon.transcription.inventory.spell
    bases = sorted(
        {e.base for e in lexicon.entries},
        key=lambda b: (zlib.crc32(" ".join(spell(b)).encode()), b),
    )
    if not 2 <= folds <= len(bases):
        raise InputError(
            f"The number of folds must be from 2 to {len(bases)}, the number of bases."
        )
    tasks = [(learner, lexicon, set(bases[fold::folds])) for fold in range(folds)]
    scores = [score for fold in in_parallel(_held_out, tasks, jobs) for score in fold]
    weights, *columns = zip(*scores, strict=True)
    means = (
        math.fsum(map(math.prod, zip(weights, column, strict=True))) / math.fsum(weights)
        for column in columns
    )
    return HeldOut(folds, *means)


def _held_out(learner: Learner, lexicon: Lexicon, bases: set[str]) -> list[tuple[float, ...]]:
    model = learner(replace(lexicon, entries=[e for e in lexicon.entries if e.base not in bases]))
    tests = [entry for entry in lexicon.in_order() if entry.base in bases]
    scores: list[tuple[float, ...]] = []
    for prediction in model.predict(tests):
        (entry, outcomes), share = prediction, prediction.attested
        top = [
            o.derivative for o in outcomes if math.isclose(o.probability, outcomes[0].probability)
        ]
        right = 1 / len(top) if entry.derivative in top else 0.0
        scores.append(
            (entry.weight, right, -math.log(max(share or 0, FLOOR)), float(share is None))
        )
    return scores


def sweep(
    learners: Sequence[Learner], lexicon: Lexicon, responses: Responses, jobs: int = 1
) -> list[float]:
    """The Spearman correlation with speakers of each learner's model."""
    return in_parallel(
        _fit_to_speakers, [(learner, lexicon, responses) for learner in learners], jobs
    )


def _fit_to_speakers(learner: Learner, lexicon: Lexicon, responses: Responses) -> float:
    model = learner(lexicon)
    return spearman(*sides(join(model, responses.with_forms(unproduced(model, responses)))))
