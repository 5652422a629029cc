"""Tableaux straight from words: the candidates come from operations, the marks from constraints."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.constraints.constraint import Constraint, Forms, violations
from sublex.families import IO, MARKEDNESS, OO
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry, Lexicon, base_forms
from sublex.operations.alignment import Costs, align, sources
from sublex.operations.operation import Operation
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.words import Correspondence, Words

Contest = dict[Word, Ints]  # one word's candidates, with their violations


class _Side(NamedTuple):
    """The forms that operations apply to, and the other forms that candidates are compared with."""

    family: str
    forms: list[Word]
    other_family: str
    others: list[Word]


def generate(
    inventory: Inventory,
    operations: Sequence[Operation],
    constraints: Sequence[Constraint],
    entries: Sequence[Entry],
    attributes: Sequence[str] = (),
) -> list[Contest]:
    """Operations apply to the underlying form. Where the base differs, they apply to it too, so
    that the uniform paradigm competes."""
    contests: list[Contest] = [{} for _ in entries]
    everyone, abstract = range(len(entries)), [i for i, e in enumerate(entries) if e.underlying]
    for rows, flipped in (
        ((everyone, False), (abstract, True)) if abstract else ((everyone, False),)
    ):
        own = [entries[i] for i in rows]
        inputs, bases = [e.underlying or e.base for e in own], [e.base for e in own]
        side = _Side(OO, bases, IO, inputs) if flipped else _Side(IO, inputs, OO, bases)
        columns = {name: [entry.columns[name] for entry in own] for name in attributes}
        for at, form, marks in _candidates(inventory, operations, constraints, side, columns):
            contests[rows[at]].setdefault(form, marks)
    return [_structure_preserving(c, e, inventory) for c, e in zip(contests, entries, strict=True)]


def _candidates(
    inventory: Inventory,
    operations: Sequence[Operation],
    constraints: Sequence[Constraint],
    side: _Side,
    columns: dict[str, list[str]],
) -> Iterator[tuple[int, Word, Ints]]:
    candidates = Candidates(operations, Forms(Words.of(inventory, side.forms)))
    others, bridge = Words.of(inventory, side.others), _bridge(inventory, side)
    for s in range(len(operations)):
        direct, fits, _ = candidates.application(s)
        across = Correspondence(
            others, direct.outputs, np.take_along_axis(bridge, direct.sources, axis=1)
        )
        forms = Forms(direct.outputs, columns, {side.family: direct, side.other_family: across})
        marks, made = violations(constraints, forms), direct.outputs.tolist()
        yield from ((i, made[i], marks[i]) for i in np.flatnonzero(fits).tolist())


def _bridge(inventory: Inventory, side: _Side) -> Ints:
    """For each position (from 1) of a form, the position of its counterpart in the other."""
    width = max(map(len, side.forms)) + 2
    bridge = np.tile(np.arange(width), (len(side.forms), 1))
    differing = [
        i for i, pair in enumerate(zip(side.others, side.forms, strict=True)) if pair[0] != pair[1]
    ]
    pairs = [(side.others[i], side.forms[i]) for i in differing]
    for i, (other, form), alignments in zip(
        differing, pairs, align(inventory, pairs, Costs()), strict=True
    ):
        bridge[i, 1:] = sources(other, alignments[0]) + [0] * (width - 1 - len(form))
    return bridge


def _structure_preserving(contest: Contest, entry: Entry, inventory: Inventory) -> Contest:
    """Candidates with segments that the language lacks stand in only if nothing else competes."""
    newest = chr(len(inventory.attested))
    own = entry.base + entry.underlying
    usual = {
        f: v
        for f, v in contest.items()
        if max(f) <= newest or all(s <= newest or s in own for s in f)
    }
    return dict(sorted((usual if len(usual) > 1 else contest).items()))


def attested_violations(lexicon: Lexicon, constraint: Constraint) -> tuple[Ints, Ints]:
    """The violations of each base, and of each attested derivative."""
    inventory, entries = lexicon.transcription.inventory, lexicon.entries
    bases = base_forms(lexicon.transcription, entries, lexicon.attributes)
    made = [entry.derivative for entry in entries]
    outputs, correspondences = Words.of(inventory, made), {}
    if (family := constraint.family) != MARKEDNESS:
        inputs = [(family == IO and entry.underlying) or entry.base for entry in entries]
        bridge = _bridge(inventory, _Side(family, made, family, inputs))[:, 1:] * (outputs.grid > 0)
        correspondences[family] = Correspondence(Words.of(inventory, inputs), outputs, bridge)
    derivatives = Forms(outputs, bases.attributes, correspondences)
    count = constraint.condition.count
    return count(bases) * constraint.judges_bases, count(
        derivatives
    ) * constraint.judges_derivatives
