"""The sublexical learner from end to end: processes, their grammars, then sublexicons."""

import math
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from sublex.constraints.constraint import Constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import Progress, quiet
from sublex.grammars.maxent import one_thread
from sublex.learners.lexicon import Entry, Lexicon, Placed, base_forms
from sublex.learners.sublexical.analysis import analyse
from sublex.learners.sublexical.highlights import with_highlights
from sublex.learners.sublexical.methods import METHODS
from sublex.learners.sublexical.model import SublexicalModel
from sublex.learners.sublexical.observations import Observations
from sublex.learners.sublexical.phonotactics import learn_phonotactics
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Step
from sublex.learners.sublexical.sublexicons import find_sublexicons, homes
from sublex.learners.sublexical.unsettled import redundancy_notices

NOT_CONVERGED = "Some weights did not converge. A smaller --sigma will help."


@one_thread
def learn(
    lexicon: Lexicon, given: Sequence[Constraint], settings: Settings, progress: Progress = quiet
) -> SublexicalModel:
    entries, unsampled = _sample(lexicon.in_order(), settings.sample)
    transcription = lexicon.transcription
    vocabulary = Vocabulary(transcription, lexicon.attributes)
    bases = base_forms(transcription, entries, lexicon.attributes)
    analysis = analyse(bases, entries, transcription.show, settings, progress)

    observed = [
        Observations(step, choices, entries, given)
        for step, choices in zip(analysis.steps, analysis.choices, strict=True)
    ]
    method = METHODS[settings.method](vocabulary, given, settings, bases)
    grammars = method.grammars(observed)
    steps = []
    for number, observations in enumerate(observed, 1):
        progress(f"Fitting the grammars: step {number} of {len(observed)}")
        step = _with_grammars(observations, next(grammars), settings)
        steps.append(with_highlights(step, observations, method.induced, transcription))

    constraints, phonotactics = [*given, *method.induced.values()], {}
    if settings.phonotactics:
        words = [word for entry in entries for word in entry.pair]
        for constraint, weight in learn_phonotactics(words, vocabulary):
            phonotactics[len(constraints)] = weight
            constraints.append(replace(constraint, name=f"phonotactic {len(phonotactics)}"))

    notices = list(redundancy_notices(given, observed, transcription.inventory))
    if any(map(_stopped_short, steps)):
        notices.append(NOT_CONVERGED)
    notices += method.notices(steps, observed)
    placed = homes(analysis, entries, transcription.show)
    placed += [Placed(entry, "", "not in the sample") for entry in unsampled]
    return SublexicalModel(
        transcription=transcription,
        constraints=constraints,
        attributes=lexicon.attributes,
        cells=lexicon.cells,
        training=lexicon.account(placed),
        settings=asdict(settings) | {"given_constraints": len(given)},
        notices=notices,
        steps=steps,
        sublexicons=find_sublexicons(analysis, entries, settings),
        proven_smallest=analysis.proven_smallest,
        phonotactics=phonotactics,
    )


def _sample(entries: list[Entry], size: int | None) -> tuple[list[Entry], list[Entry]]:
    """So many of the entries, and the rest, each in the order that they had."""
    if size is None:
        return entries, []
    order = np.random.default_rng(0).permutation(len(entries)).tolist()
    return [entries[i] for i in sorted(order[:size])], [entries[i] for i in sorted(order[size:])]


def _with_grammars(
    observations: Observations, fitted: Sequence[Grammars], settings: Settings
) -> Step:
    """The step, with the size and the grammars of each process."""
    step, processes = observations.step, []
    for number, (process, grammars) in enumerate(zip(step.processes, fitted, strict=True)):
        weights = observations.weights[observations.choices.chosen == number].tolist()
        if settings.size_prior:
            grammars = grammars._replace(bias=grammars.bias + math.log(math.fsum(weights)))
        processes.append(replace(process, size=settings.size_of(weights), grammars=grammars))
    return replace(step, processes=processes)


def _stopped_short(step: Step) -> bool:
    """A fit with resemblance is stopped early on purpose, so it is no cause for a notice."""
    fitted = [process.grammars for process in step.processes]
    has_resemblance = any(grammars.resemblance for grammars in fitted)
    return not (has_resemblance or all(grammars.converged for grammars in fitted))
