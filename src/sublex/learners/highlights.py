"""The few constraints that carry each sublexicon's predictions, with the words behind them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry
from sublex.learners.sublexical import Highlight, Sublexicon, Weights

MOST = 5
LEAST_SHARE = 0.05  # of what the strongest constraint does
EXAMPLES = 4


def evenly(rows: Ints, most: int = EXAMPLES) -> list[int]:
    """A few of the rows, spread over all of them."""
    return rows[len(rows) // (2 * most) :: max(1, len(rows) // most)][:most].tolist()


def with_highlights(
    sublexicons: Sequence[Sublexicon],
    constraints: Sequence[Constraint],
    candidates: Candidates,
    entries: Sequence[Entry],
    homes: Ints,
) -> tuple[list[Sublexicon], Bools]:
    """Also, which constraints anything violates."""
    on_bases = violations(constraints, candidates.bases)
    violated = np.count_nonzero(on_bases, axis=0) > 0
    totals = on_bases.sum(axis=0)
    described = []
    for s, own in enumerate(sublexicons):
        members = homes == s
        used = sorted({*own.grammars.proper, *np.flatnonzero(~violated).tolist()})
        made = (
            violations([constraints[c] for c in used], candidates.derivatives(s))
            * candidates.fits[:, [s]]
        )
        violated[used] |= made.any(axis=0)
        scored = [
            *_scored(
                own.grammars.gatekeeper, "base", range(len(constraints)), on_bases, totals, members
            ),
            *_scored(own.grammars.proper, "derivative", used, made, made.sum(axis=0), members),
        ]
        scored.sort(key=lambda item: -item[0])
        best = [item for item in scored[:MOST] if item[0] > max(0, scored[0][0] * LEAST_SHARE)]
        highlights = [_highlight(*item[1:], members, entries) for item in best]
        examples = [entries[i].typed for i in evenly(np.flatnonzero(members))]
        described.append(replace(own, examples=examples, highlights=highlights))
    return described, violated


def _scored(
    weights: Weights, judges: str, columns: Sequence[int], marks: Ints, totals: Ints, members: Bools
) -> list[tuple[float, int, str, float, Ints]]:
    """A constraint carries a sublexicon by how much more it costs other words than its own."""
    inside = marks[members].sum(axis=0)
    gaps = (totals - inside) / max((~members).sum(), 1) - inside / max(members.sum(), 1)
    return [
        (weights[c] * gaps[i], c, judges, weights[c], marks[:, i])
        for i, c in enumerate(columns)
        if c in weights
    ]


def _highlight(
    constraint: int,
    judges: str,
    weight: float,
    marks: Ints,
    members: Bools,
    entries: Sequence[Entry],
) -> Highlight:
    """The words that support a reward are members, and those that support a penalty are not."""
    violators = marks > 0
    examples = [
        entries[i].typed[0] for i in evenly(np.flatnonzero(violators & (members == (weight < 0))))
    ]
    return Highlight(
        constraint, judges, weight, int((violators & members).sum()), int(violators.sum()), examples
    )
