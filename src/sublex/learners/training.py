"""The sublexical learner from end to end: operations, sublexicons, then grammars."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import idle_notices
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress, counted, quiet
from sublex.grammars.maxent import one_thread
from sublex.learners import paper
from sublex.learners.candidates import Candidates
from sublex.learners.highlights import with_highlights
from sublex.learners.induction import Induction, productivity, strong_sigmas
from sublex.learners.joint import Joint
from sublex.learners.lexicon import Entry, Lexicon, amount, base_forms
from sublex.learners.phonotactics import learn_phonotactics
from sublex.learners.settings import Settings
from sublex.learners.sublexical import Grammars, SublexicalModel, Sublexicon
from sublex.learners.unsettled import unsettled_notices
from sublex.operations.operation import Operation
from sublex.operations.reduction import Reduction, find_operations


@one_thread
def learn(
    lexicon: Lexicon, given: Sequence[Constraint], settings: Settings, progress: Progress = quiet
) -> SublexicalModel:
    entries, unsampled = _sample(lexicon.in_order(), settings.sample)
    transcription, pairs = lexicon.transcription, [entry.pair for entry in entries]
    reduction = find_operations(
        transcription.inventory,
        pairs,
        settings.repertoire,
        settings.costs,
        settings.threshold,
        progress,
    )
    operations = _large_enough(reduction, entries, settings)
    candidates = Candidates(operations, base_forms(transcription, entries, lexicon.attributes))
    derives = candidates.giving([entry.derivative for entry in entries])
    homes = _homes(entries, reduction, candidates, derives)
    vocabulary = Vocabulary(transcription, lexicon.attributes)
    constraints, grammars = _train(
        candidates, entries, derives, homes, list(given), vocabulary, settings, progress
    )
    sublexicons = _sublexicons(operations, grammars, entries, homes, settings)
    sublexicons, violated = with_highlights(sublexicons, constraints, candidates, entries, homes)
    general = (
        learn_phonotactics([word for pair in pairs for word in pair], vocabulary)
        if settings.phonotactics
        else []
    )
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
        notices=list(idle_notices(given, violated[: len(given)], transcription.inventory)),
        sublexicons=sublexicons,
        proven_smallest=reduction.proven_smallest,
        phonotactics={i: weight for i, (_, weight) in enumerate(general, len(constraints))},
    )
    fates = [
        *_fates(model, entries, homes, reduction, settings),
        *((e, "", "not in the sample") for e in unsampled),
    ]
    model.training = lexicon.account(fates)
    if not all(own.converged for own in grammars):
        model.notices.append("Some weights did not converge. A smaller --sigma will help.")
    model.notices += unsettled_notices(model, given, candidates, homes, settings)
    return model


def _sample(entries: list[Entry], size: int | None) -> tuple[list[Entry], list[Entry]]:
    order = np.random.default_rng(0).permutation(len(entries)).tolist()
    taken, left = (sorted(rows) for rows in np.split(order, [size or len(order)]))
    return [entries[i] for i in taken], [entries[i] for i in left]


def _large_enough(
    reduction: Reduction, entries: Sequence[Entry], settings: Settings
) -> list[Operation]:
    """The largest first. A minimum of 1 keeps all, even a minor variant of one word."""
    sizes, min_size = dict.fromkeys(reduction.operations, 0.0), settings.min_size
    for entry in entries:
        if operation := reduction.homes.get(entry.pair):
            sizes[operation] += settings.size_of(entry.weight)
    ranked = sorted(sizes, key=lambda operation: -amount(sizes[operation]))
    kept = [op for op in ranked if min_size == 1 or amount(sizes[op]) >= min_size]
    if not kept:
        raise InputError(
            "No sublexicon is large enough: the largest has "
            f"{counted(amount(max(sizes.values(), default=0)), 'pair')}. "
            "Lower --min-size or --threshold."
        )
    return kept


def _sublexicons(
    operations: Sequence[Operation],
    grammars: Sequence[Grammars],
    entries: Sequence[Entry],
    homes: Ints,
    settings: Settings,
) -> list[Sublexicon]:
    sublexicons = []
    for s, (operation, grammar) in enumerate(zip(operations, grammars, strict=True)):
        weights = [entries[i].weight for i in np.flatnonzero(homes == s).tolist()]
        if settings.size_prior:
            grammar = grammar._replace(bias=grammar.bias + math.log(math.fsum(weights)))
        size = amount(math.fsum(map(settings.size_of, weights)))
        sublexicons.append(Sublexicon(operation, size, grammar))
    return sublexicons


def _homes(
    entries: Sequence[Entry], reduction: Reduction, candidates: Candidates, derives: Bools
) -> Ints:
    """Each pair's sublexicon, or -1. If its own was too small, another that derives it will do."""
    numbers: dict[object, int] = {operation: s for s, operation in enumerate(candidates.operations)}
    homes = np.array([numbers.get(reduction.homes.get(entry[:2]), -1) for entry in entries])
    return np.where((homes < 0) & derives.any(axis=1), derives.argmax(axis=1), homes)


def _train(
    candidates: Candidates,
    entries: Sequence[Entry],
    derives: Bools,
    homes: Ints,
    given: list[Constraint],
    vocabulary: Vocabulary,
    settings: Settings,
    progress: Progress,
) -> tuple[list[Constraint], list[Grammars]]:
    weights = np.array([entry.weight for entry in entries])
    is_joint = settings.method == "joint"
    competing = len(candidates.operations) > 1 and (weights @ derives).any()
    induces = competing and (not given if settings.induce is None else settings.induce)
    if is_joint and not competing:
        return given, [Grammars(0.0, {}, {}) for _ in candidates.operations]
    constraints = given
    if is_joint or induces:
        joint = Joint(candidates, derives, weights)
        edges = _changing_edges(entries) if induces else []
        _fit_jointly(joint, given, edges, vocabulary, settings, progress)
        constraints, grammars = joint.grammars(given)
        if is_joint:
            return constraints, grammars
    grammars = []
    for own in paper.train(candidates, weights, homes, constraints, settings):
        grammars.append(own)
        progress(f"Fitting the grammars: {len(grammars)} of {len(candidates.operations)}")
    return constraints, grammars


def _fit_jointly(
    joint: Joint,
    given: list[Constraint],
    edges: list[str],
    vocabulary: Vocabulary,
    settings: Settings,
    progress: Progress,
) -> None:
    """More constraints are induced only if there are edges to look at."""
    is_joint = settings.method == "joint"
    scale = settings.sigma if is_joint and settings.sigma else 1.0
    joint.add_given(given, strong_sigmas(joint, scale), settings.mu, settings.grammars_proper)
    if edges:
        induction = Induction(joint, vocabulary, edges, scale)
        induction.choose(progress, settings.grammars_proper)
        if is_joint:
            induction.add_tendencies()
    progress("Fitting the grammars")
    joint.fit(tolerance=1e-6)
    joint.gate_weights[0] -= productivity(joint)


def _changing_edges(entries: Sequence[Entry]) -> list[str]:
    """The edges at or next to which many words change."""
    changed = [(base, derivative) for base, derivative, *_ in entries if base != derivative]
    counts = {
        "right": sum(base[-2:] != derivative[-2:] for base, derivative in changed),
        "left": sum(base[:2] != derivative[:2] for base, derivative in changed),
    }
    return [edge for edge, count in counts.items() if 2 * count >= max(counts.values())]


def _fates(
    model: SublexicalModel,
    entries: Sequence[Entry],
    homes: Ints,
    reduction: Reduction,
    settings: Settings,
) -> Iterator[tuple[Entry, str, str]]:
    for entry, home in zip(entries, homes.tolist(), strict=True):
        if home >= 0:
            yield entry, model.descriptions[home], ""
        elif operation := reduction.homes.get(entry[:2]):
            description = operation.describe(model.transcription.show)
            yield (
                entry,
                "",
                f"its sublexicon ({description}) has fewer than {settings.min_size} pairs",
            )
        else:
            yield entry, "", f"each of its hypotheses has fewer than {settings.threshold} pairs"
