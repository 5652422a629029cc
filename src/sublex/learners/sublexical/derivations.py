"""Taking words through the steps: along given paths, or along all the likely ones.

A path is a row of process numbers, with one column for each time that a step may be taken.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints, places_in_runs
from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import Forms
from sublex.learners.candidates import MAX_OPERATIONS
from sublex.learners.sublexical.steps import NONE, WHOLE, Situations, Step, log_shares
from sublex.operations.operation import applied
from sublex.phonology.words import Words


class Beam(NamedTuple):
    """Which derivations of a word are followed."""

    most: int
    least_share: float  # of the word's best


EVERY = Beam(MAX_OPERATIONS, 0.0)  # of whole operations
WIDE = Beam(20, 1e-5)
NARROW = Beam(10, 1e-3)  # where a step repeats, and so derivations are past counting


class Choices(NamedTuple):
    """Each time that a word met one step, and the process that it took there."""

    words: Ints
    situations: Situations
    chosen: Ints  # numbered within the step
    made: Array  # the form that it left with


class Derivations(NamedTuple):
    words: Ints
    forms: Array
    paths: Ints
    log_shares: Floats

    def select(self, rows: Ints) -> "Derivations":
        return Derivations(
            self.words[rows], self.forms[rows], self.paths[rows], self.log_shares[rows]
        )


def _situations(bases: Forms, words: Ints, forms: Array, taken: Ints) -> Situations:
    current = Words.of(bases.words.inventory, forms.tolist())
    selected = bases.select(words)
    return Situations(Forms(current, selected.attributes), taken, selected.words)


def replay(steps: Sequence[Step], bases: Forms, paths: Ints) -> Iterator[Choices]:
    """The choices at each step, as each base follows its path."""
    forms, start = bases.words.strings().astype(object), 0
    for step in steps:
        end, turns = start + step.repeats, []
        for column in range(start, end):
            words = np.flatnonzero(paths[:, column] != NONE)
            taken = np.where(np.arange(end - 1) < column, paths[words, : end - 1], NONE)
            given, chosen = forms[words], paths[words, column] - step.first
            forms[words] = applied(bases.words.inventory, step.operations, given, chosen)
            turns.append((words, given, taken, chosen, forms[words]))
        words, given, taken, chosen, made = map(np.concatenate, zip(*turns, strict=True))
        yield Choices(words, _situations(bases, words, given, taken), chosen, made)
        start = end


def derive(steps: Sequence[Step], bases: Forms, constraints: Sequence[Constraint]) -> Derivations:
    """The likely derivations of each base: by word, and the likeliest first."""
    count = len(bases.words)
    forms, paths = bases.words.strings().astype(object), np.zeros((count, 0), np.int16)
    derivations = Derivations(np.arange(count), forms, paths, np.zeros(count))
    beam = NARROW if any(step.repeats > 1 for step in steps) else WIDE
    if steps[0].name == WHOLE:
        beam = EVERY
    for step in steps:
        changes = np.array([bool(operation.changes) for operation in step.operations])
        goes_on = np.ones(len(derivations.words), bool)
        for _ in range(step.repeats):
            derivations = _extended(derivations, goes_on, step, bases, constraints, beam)
            last = derivations.paths[:, -1]
            goes_on = (last != NONE) & changes[np.maximum(last - step.first, 0)]
    return derivations


def _extended(
    derivations: Derivations,
    goes_on: Bools,
    step: Step,
    bases: Forms,
    constraints: Sequence[Constraint],
    beam: Beam,
) -> Derivations:
    """The derivations after one more turn. Those that have left the step only wait."""
    parents = np.flatnonzero(~goes_on)
    chosen, shares = np.full(len(parents), NONE), derivations.log_shares[parents]
    if goes_on.any():
        active = np.flatnonzero(goes_on)
        totals = _turn(derivations.select(active), step, bases, constraints)
        best = np.full(len(bases.words), -np.inf)
        np.maximum.at(best, derivations.words[active], totals.max(axis=1))
        np.maximum.at(best, derivations.words[parents], shares)
        margin = np.log(beam.least_share) if beam.least_share else -np.inf
        least = best[derivations.words[active], None] + margin
        rows, columns = np.nonzero(totals > least)
        parents, chosen = np.append(parents, active[rows]), np.append(chosen, columns)
        shares = np.append(shares, totals[rows, columns])
    kept = _likeliest(derivations.words[parents], shares, beam.most)
    words, forms, paths, _ = derivations.select(parents[kept])
    chosen = chosen[kept]
    moves = chosen != NONE
    forms[moves] = applied(bases.words.inventory, step.operations, forms[moves], chosen[moves])
    numbers = np.where(moves, chosen + step.first, NONE).astype(np.int16)
    return Derivations(words, forms, np.column_stack([paths, numbers]), shares[kept])


def _turn(
    derivations: Derivations, step: Step, bases: Forms, constraints: Sequence[Constraint]
) -> Floats:
    """Derivations × processes: the log probability of going on by each."""
    situations = _situations(bases, derivations.words, derivations.forms, derivations.paths)
    candidates = step.candidates(situations.forms)
    penalties = step.penalties(situations, candidates, constraints).total
    return derivations.log_shares[:, None] + log_shares(penalties, candidates.fits)


def _likeliest(words: Ints, shares: Floats, most: int) -> Ints:
    """The rows of so many derivations of each word, in order."""
    order = np.lexsort((-shares, words))
    return order[places_in_runs(words[order]) < most]
