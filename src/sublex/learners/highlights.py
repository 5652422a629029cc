"""The few constraints that carry each sublexicon's predictions, with the words behind them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry, amount
from sublex.learners.sublexical import Highlight, Sublexicon, Weights

MOST = 5
LEAST_SHARE = 0.05  # of what the strongest constraint does
EXAMPLES = 4


def evenly(rows: Ints, most: int = EXAMPLES) -> list[int]:
    """A few of the rows, spread over all of them."""
    return rows[len(rows) // (2 * most) :: max(1, len(rows) // most)][:most].tolist()


class _Judged(NamedTuple):
    """The violations of the bases, or of one sublexicon's derivatives."""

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
    sublexicons: Sequence[Sublexicon],
    constraints: Sequence[Constraint],
    candidates: Candidates,
    entries: Sequence[Entry],
    homes: Ints,
) -> tuple[list[Sublexicon], Bools]:
    """Also, which constraints anything violates."""
    weights = np.array([entry.weight for entry in entries])
    on_bases = violations(constraints, candidates.bases)
    bases = _Judged("base", range(len(constraints)), on_bases, _weighted(weights, on_bases))
    violated = bases.totals > 0
    described = []
    for s, sublexicon in enumerate(sublexicons):
        members, grammars = homes == s, sublexicon.grammars
        used = sorted({*grammars.proper, *np.flatnonzero(~violated).tolist()})
        made = violations([constraints[c] for c in used], candidates.derivatives(s))
        made = made * candidates.fits[:, [s]]
        violated[used] |= made.any(axis=0)
        derivatives = _Judged("derivative", used, made, _weighted(weights, made))
        contenders = [
            *_contenders(grammars.gatekeeper, bases, members, weights),
            *_contenders(grammars.proper, derivatives, members, weights),
        ]
        contenders.sort(key=lambda contender: -contender.strength)
        least = max(0, contenders[0].strength * LEAST_SHARE) if contenders else 0
        best = [contender for contender in contenders[:MOST] if contender.strength > least]
        highlights = [_highlight(contender, members, weights, entries) for contender in best]
        examples = [entries[i].typed for i in _typical(members, weights)]
        described.append(replace(sublexicon, examples=examples, highlights=highlights))
    return described, violated


def _weighted(weights: Floats, marks: Ints) -> Floats:
    return np.einsum("p,pc->c", weights, marks)  # which makes no copy of the marks as floats


def _typical(rows: Bools, weights: Floats) -> list[int]:
    """A few of these pairs, passing over the minor variants of a word."""
    heavy = weights >= min(0.5, weights[rows].max(initial=0) / 2)
    return evenly(np.flatnonzero(rows & heavy))


def _contenders(
    grammar: Weights, judged: _Judged, members: Bools, weights: Floats
) -> Iterator[_Contender]:
    """A constraint carries a sublexicon by how much more it costs other words than its own."""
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
        examples=[entries[i].typed[0] for i in _typical(supporters, weights)],
    )
