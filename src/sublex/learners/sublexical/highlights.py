"""The few constraints that carry each process's predictions, with the words behind them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, Sparse
from sublex.constraints.constraint import Constraint
from sublex.learners.lexicon import amount
from sublex.learners.sublexical.marks import Marks
from sublex.learners.sublexical.observations import Observations
from sublex.learners.sublexical.steps import Highlight, Process, Step, Weights
from sublex.phonology.transcription import Transcription

MOST = 5
LEAST_SHARE = 0.05  # of what the strongest constraint does
EXAMPLES = 4


class _Contender(NamedTuple):
    strength: float
    constraint: int
    judges: str
    weight: float
    violators: Bools


def evenly(rows: Ints, most: int = EXAMPLES) -> list[int]:
    """A few of the rows, spread over all of them."""
    return rows[len(rows) // (2 * most) :: max(1, len(rows) // most)][:most].tolist()


def typical(rows: Ints, weights: Floats) -> list[int]:
    """A few of these pairs, passing over the minor variants of a word."""
    return evenly(rows[weights[rows] >= min(0.5, weights[rows].max(initial=0) / 2)])


def with_highlights(
    step: Step,
    observations: Observations,
    induced: Mapping[int, Constraint],
    transcription: Transcription,
) -> Step:
    """Each process gets its examples and its highlights."""
    weighted: set[int] = set()
    for process in step.processes:
        weighted.update(process.grammars.gatekeeper, process.grammars.proper)
    marks = observations.marks_with({n: c for n, c in induced.items() if n in weighted})
    processes = []
    for number, process in enumerate(step.processes):
        members = observations.choices.chosen == number
        highlights = _highlights(process, number, members, marks, observations)
        rows = typical(np.flatnonzero(members), observations.weights)
        examples = [observations.entries[row].typed for row in rows]
        given = _typed_form(rows[0], observations, transcription)
        processes.append(replace(process, examples=examples, given=given, highlights=highlights))
    return replace(step, processes=processes)


def _typed_form(row: int, observations: Observations, transcription: Transcription) -> str:
    """A word as it reaches the step, in the user's own notation."""
    entry = observations.entries[row]
    typed_base, _ = entry.typed
    forms = observations.candidates.bases.words[row : row + 1].tolist()
    return typed_base if forms == [entry.base] else transcription.write(forms, like=typed_base)[0]


def _highlights(
    process: Process, number: int, members: Bools, marks: Marks, observations: Observations
) -> list[Highlight]:
    # A constraint carries a process by how much more it costs other words than its members.
    weights = observations.weights
    inside, outside = weights * members, weights * ~members
    contrast = outside / (outside.sum() or 1) - inside / (inside.sum() or 1)
    gatekeeper, proper = process.grammars.gatekeeper, process.grammars.proper
    contenders = []
    if gatekeeper:
        contenders += _strongest(gatekeeper, "base", marks.of_bases(), marks.numbers, contrast)
    if proper:
        made = marks.of_derivatives(number)
        contenders += _strongest(proper, "derivative", made, marks.numbers, contrast)
    contenders.sort(key=lambda contender: -contender.strength)
    least = max(0, contenders[0].strength * LEAST_SHARE) if contenders else 0
    best = [contender for contender in contenders[:MOST] if contender.strength > least]
    return [_highlight(contender, members, observations) for contender in best]


def _strongest(
    grammar: Weights, judges: str, violations: Sparse, numbers: Ints, contrast: Floats
) -> list[_Contender]:
    """`numbers` are those of the constraints in the columns of `violations`."""
    weights = np.zeros(len(numbers))
    weights[np.searchsorted(numbers, list(grammar))] = list(grammar.values())
    strengths = weights * (contrast @ violations).round(12)
    columns = np.argsort(-strengths, kind="stable")[:MOST]
    violators = violations[:, columns].toarray().T > 0
    return [
        _Contender(strengths[c], int(numbers[c]), judges, float(weights[c]), of_constraint)
        for c, of_constraint in zip(columns, violators, strict=True)
    ]


def _highlight(contender: _Contender, members: Bools, observations: Observations) -> Highlight:
    """The words that support a reward are members, and those that support a penalty are not."""
    violators, weights = contender.violators, observations.weights
    supporters = np.flatnonzero(violators & (members == (contender.weight < 0)))
    pairs = (observations.entries[row].typed for row in typical(supporters, weights))
    return Highlight(
        constraint=contender.constraint,
        judges=contender.judges,
        weight=contender.weight,
        members=amount(weights[violators & members].sum()),
        violators=amount(weights[violators].sum()),
        examples=[base for base, _ in pairs],
    )
