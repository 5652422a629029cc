"""The sublexical learner from end to end: processes, their grammars, then sublexicons."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np

from sublex.arrays import Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import idle_notices
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import Progress, quiet
from sublex.grammars.maxent import one_thread
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry, Lexicon, amount, base_forms
from sublex.learners.sublexical import paper
from sublex.learners.sublexical.analysis import Analysis, analyse
from sublex.learners.sublexical.derivations import Choices
from sublex.learners.sublexical.grammar_fitting import Fitting
from sublex.learners.sublexical.highlights import typical, with_highlights
from sublex.learners.sublexical.joint import Joint
from sublex.learners.sublexical.model import LISTED, SublexicalModel, Sublexicon
from sublex.learners.sublexical.phonotactics import learn_phonotactics
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Step
from sublex.learners.sublexical.unsettled import twin_notices, unbounded_notices
from sublex.operations.alignment import shared_start
from sublex.operations.processes.ordering import LINKER, SUFFIX

MOST_WORDS = 5_000  # of one process, that its step's grammars are fitted to
INDUCTION_IS_OFF = (
    "Only your constraints were weighed: none were induced. --induce adds induced ones to them."
)


@one_thread
def learn(
    lexicon: Lexicon, given: Sequence[Constraint], settings: Settings, progress: Progress = quiet
) -> SublexicalModel:
    entries, unsampled = _sample(lexicon.in_order(), settings.sample)
    transcription = lexicon.transcription
    bases = base_forms(transcription, entries, lexicon.attributes)
    analysis = analyse(bases, entries, transcription.show, settings, progress)
    vocabulary = Vocabulary(transcription, lexicon.attributes)
    fitting = Fitting(vocabulary, given, settings, bases)
    steps: list[Step] = []
    violated, evidence = np.zeros(len(given), bool), []
    for step, choices in zip(analysis.steps, analysis.choices, strict=True):
        progress(f"Fitting the grammars: step {len(steps) + 1} of {len(analysis.steps)}")
        own = [entries[i] for i in choices.words.tolist()]
        candidates = step.candidates(choices.situations.forms)
        evidence.append(candidates)
        step = _trained(step, choices, candidates, own, fitting)
        step, met = with_highlights(
            step, fitting.constraints, candidates, own, choices.chosen, transcription
        )
        steps.append(step)
        violated |= met[: len(given)]
    words = [word for entry in entries for word in entry.pair]
    general = learn_phonotactics(words, vocabulary) if settings.phonotactics else []
    constraints = fitting.constraints
    model = SublexicalModel(
        transcription=transcription,
        constraints=[
            *constraints,
            *(replace(c, name=f"phonotactic {i}") for i, (c, _) in enumerate(general, 1)),
        ],
        attributes=lexicon.attributes,
        cells=lexicon.cells,
        training=[],
        settings=asdict(settings) | {"given_constraints": len(given)},
        notices=list(idle_notices(given, violated, transcription.inventory)),
        steps=steps,
        sublexicons=_sublexicons(analysis, entries, settings),
        proven_smallest=analysis.proven_smallest,
        phonotactics={i: weight for i, (_, weight) in enumerate(general, len(constraints))},
    )
    fates = [*_fates(model, analysis, entries), *((e, "", "not in the sample") for e in unsampled)]
    model.training = lexicon.account(fates)
    if any(map(_stopped_short, steps)):
        model.notices.append("Some weights did not converge. A smaller --sigma will help.")
    model.notices += twin_notices(given, evidence)
    if settings.method == "paper":
        model.notices += unbounded_notices(steps[0], given, bases, analysis.paths[:, 0], settings)
    elif given and settings.induce is None:
        model.notices.append(INDUCTION_IS_OFF)
    return model


def _sample(entries: list[Entry], size: int | None) -> tuple[list[Entry], list[Entry]]:
    order = np.random.default_rng(0).permutation(len(entries)).tolist()
    taken, left = (sorted(rows) for rows in np.split(order, [size or len(order)]))
    return [entries[i] for i in taken], [entries[i] for i in left]


def _trained(
    step: Step, choices: Choices, candidates: Candidates, entries: Sequence[Entry], fitting: Fitting
) -> Step:
    settings, weights = fitting.settings, np.array([entry.weight for entry in entries])
    step = replace(
        step, edges=_changing_edges(choices.situations.forms.words.tolist(), choices.made.tolist())
    )
    if step.name in (LINKER, SUFFIX):
        derives = choices.chosen[:, None] == np.arange(len(step.processes))
    else:  # several processes may make the same form
        derives = candidates.giving(choices.made.tolist())
    derives &= candidates.fits
    # Only words that had a choice are evidence for one.
    rows: Ints = np.flatnonzero(
        (candidates.fits.sum(axis=1) > 1) & derives.any(axis=1) & (weights > 0)
    )
    grammars = [Grammars()] * len(step.processes)
    if len(rows) and (settings.method == "joint" or fitting.induces):
        rows, thinning = _thinned(rows, choices.chosen, len(step.processes))
        situations = choices.situations.select(rows)
        joint = Joint(step.candidates(situations.forms), derives[rows], weights[rows])
        grammars = [
            own._replace(bias=round(own.bias + math.log(factor), 4))
            for own, factor in zip(fitting.grammars(step, situations, joint), thinning, strict=True)
        ]
    if settings.method == "paper":
        grammars = list(
            paper.train(candidates, weights, choices.chosen, fitting.constraints, settings)
        )
    processes = []
    for p, (process, own) in enumerate(zip(step.processes, grammars, strict=True)):
        members = weights[choices.chosen == p].tolist()
        if settings.size_prior:
            own = own._replace(bias=own.bias + math.log(math.fsum(members)))
        processes.append(replace(process, size=_size(members, settings), grammars=own))
    return replace(step, processes=processes)


def _stopped_short(step: Step) -> bool:
    """A fit with resemblance is stopped early on purpose, so it is no cause for a notice."""
    grammars = [process.grammars for process in step.processes]
    return not (all(own.converged for own in grammars) or any(own.resemblance for own in grammars))


def _thinned(rows: Ints, chosen: Ints, processes: int) -> tuple[Ints, list[float]]:
    """An even sample of each very large process, and how many words each kept one stands for.
    Sampling by the outcome shifts only the biases, by the log of that."""
    members = [rows[chosen[rows] == p] for p in range(processes)]
    kept = [
        own[np.linspace(0, len(own) - 1, min(len(own), MOST_WORDS)).astype(int)] for own in members
    ]
    return np.sort(np.concatenate(kept)), [max(1, len(own) / MOST_WORDS) for own in members]


def _size(weights: Sequence[float], settings: Settings) -> float:
    return amount(math.fsum(map(settings.size_of, weights)))


def _changing_edges(given: Sequence[str], made: Sequence[str]) -> tuple[str, ...]:
    """The edges that many of the changes are nearest to."""
    counts = {"right": 0, "left": 0}
    for old, new in zip(given, made, strict=True):
        if old != new:
            head, tail = shared_start(old, new), shared_start(old[::-1], new[::-1])
            counts["left" if head < tail and head < 2 else "right"] += 1
    return tuple(edge for edge, count in counts.items() if 2 * count >= max(counts.values()))


def _sublexicons(
    analysis: Analysis, entries: Sequence[Entry], settings: Settings
) -> list[Sublexicon]:
    """The largest first, or in the order of their whole operations."""
    members: dict[tuple[int, ...], list[int]] = {}
    for row, path in enumerate(analysis.paths.tolist()):
        if row not in analysis.reasons and row not in analysis.exceptions:
            members.setdefault(tuple(path), []).append(row)
    weights = np.array([entry.weight for entry in entries])
    sublexicons = [
        Sublexicon(
            path,
            _size(weights[rows].tolist(), settings),
            [entries[i].typed for i in typical(np.array(rows), weights)],
        )
        for path, rows in sorted(members.items())
    ]
    return (
        sorted(sublexicons, key=lambda own: -own.size)
        if settings.takes_operations_apart
        else sublexicons
    )


def _fates(
    model: SublexicalModel, analysis: Analysis, entries: Sequence[Entry]
) -> Iterator[tuple[Entry, str, str]]:
    for row, (entry, path) in enumerate(zip(entries, analysis.paths.tolist(), strict=True)):
        if row in analysis.reasons:
            yield entry, "", analysis.reasons[row]
        elif row in analysis.exceptions:
            yield entry, LISTED, ""
        else:
            yield entry, model.describe(tuple(path)), ""
