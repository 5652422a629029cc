"""The few constraints that carry each process's predictions, with the words behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry, amount
from sublex.learners.sublexical.steps import Highlight, Step, Weights
from sublex.phonology.transcription import Transcription

MOST = 5
LEAST_SHARE = 0.05  # of what the strongest constraint does
EXAMPLES = 4


def evenly(rows: Ints, most: int = EXAMPLES) -> list[int]:
    """A few of the rows, spread over all of them."""
    return rows[len(rows) // (2 * most) :: max(1, len(rows) // most)][:most].tolist()


class _Judged(NamedTuple):
    """The violations of the bases, or of one process's derivatives."""

    judges: str
    constraints: Sequence[int]
    marks: Ints  # pairs × those constraints
    totals: Floats  # of each, with the pairs weighted


class _Contender(NamedTuple):
    strength: float
    constraint: int
    judges: str
    weight: float
    marks: Ints


def with_highlights(
    step: Step,
    constraints: Sequence[Constraint],
    candidates: Candidates,
    entries: Sequence[Entry],
    chosen: Ints,
    transcription: Transcription,
) -> tuple[Step, Bools]:
    """Also, which of the user's constraints anything violates."""
    weights = np.array([entry.weight for entry in entries])
    on_bases = violations(constraints, candidates.bases)
    bases = _Judged("base", range(len(constraints)), on_bases, _weighted(weights, on_bases))
    violated = bases.totals > 0
    forms, described = candidates.bases.words.tolist(), []
    for p, process in enumerate(step.processes):
        members, grammars = chosen == p, process.grammars
        contenders = list(_contenders(grammars.gatekeeper, bases, members, weights))
        unseen = [c for c in np.flatnonzero(~violated).tolist() if constraints[c].scope != "base"]
        if used := sorted({*grammars.proper, *unseen}):
            made = violations([constraints[c] for c in used], candidates.derivatives(p))
            made = made * candidates.fits[:, [p]]
            violated[used] |= made.any(axis=0)
            derivatives = _Judged("derivative", used, made, _weighted(weights, made))
            contenders += _contenders(grammars.proper, derivatives, members, weights)
        contenders.sort(key=lambda contender: -contender.strength)
        least = max(0, contenders[0].strength * LEAST_SHARE) if contenders else 0
        best = [contender for contender in contenders[:MOST] if contender.strength > least]
        rows = typical(np.flatnonzero(members), weights)
        base = entries[rows[0]].typed[0]
        is_base = forms[rows[0]] == entries[rows[0]].base
        described.append(
            replace(
                process,
                examples=[entries[i].typed for i in rows],
                given=base if is_base else transcription.write([forms[rows[0]]], like=base)[0],
                highlights=[_highlight(own, members, weights, entries) for own in best],
            )
        )
    return replace(step, processes=described), violated


def _weighted(weights: Floats, marks: Ints) -> Floats:
    return np.einsum("p,pc->c", weights, marks)  # which makes no copy of the marks as floats


def typical(rows: Ints, weights: Floats) -> list[int]:
    """A few of these pairs, passing over the minor variants of a word."""
    return evenly(rows[weights[rows] >= min(0.5, weights[rows].max(initial=0) / 2)])


def _contenders(
    grammar: Weights, judged: _Judged, members: Bools, weights: Floats
) -> Iterator[_Contender]:
    """A constraint carries a process by how much more it costs other words than its own."""
    if not grammar:
        return
    inside = _weighted(weights[members], judged.marks[members])
    sizes = weights[members].sum() or 1, weights[~members].sum() or 1
    gaps = ((judged.totals - inside) / sizes[1] - inside / sizes[0]).round(12)
    for i, c in enumerate(judged.constraints):
        if c in grammar:
            yield _Contender(grammar[c] * gaps[i], c, judged.judges, grammar[c], judged.marks[:, i])


def _highlight(
    contender: _Contender, members: Bools, weights: Floats, entries: Sequence[Entry]
) -> Highlight:
    """The words that support a reward are members, and those that support a penalty are not."""
    violators = contender.marks > 0
    supporters = violators & (members == (contender.weight < 0))
    return Highlight(
        constraint=contender.constraint,
        judges=contender.judges,
        weight=contender.weight,
        members=amount(weights[violators & members].sum()),
        violators=amount(weights[violators].sum()),
        examples=[entries[i].typed[0] for i in typical(np.flatnonzero(supporters), weights)],
    )
