"""How many of the total rankings give each language, exactly, by dynamic programming.

A ranking is built from the top. All that matters of its upper part is which candidates survive it,
so upper parts with the same survivors are counted together. Each constraint that still tells
survivors apart is equally likely to be the next such constraint.
"""

from collections.abc import Sequence
from math import factorial
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Ints, distinct_rows
from sublex.grammars.demotion import to_bits
from sublex.grammars.entailment import to_sets

MOST_CELLS = 400_000_000  # states × tableaux, in the whole count
MOST_SETS = 60_000  # of survivors, in all the tableaux


class _Counted(NamedTuple):
    states: Ints
    counts: Array  # of the rankings that pass through each


def count_rankings(tableaux: Sequence[Array], a_priori: Ints, languages: Ints) -> list[int] | None:
    """For each of the system's OT languages. None if the count would be too much work."""
    # An a-priori ranking is one more tableau, whose first candidate must win.
    fixed = [np.array([row < 0, row > 0], np.int8) for row in a_priori]
    contenders = [np.unique(column) for column in languages.T]
    contests = [violations[rows] for violations, rows in zip(tableaux, contenders, strict=True)]
    survivors = _Survivors(contests + fixed)
    final = survivors.count(first_fixed=len(tableaux)) if survivors.complete else None
    if final is None:
        return None
    winners = survivors.winners[final.states]
    reached = np.column_stack([rows[winners[:, t]] for t, rows in enumerate(contenders)])
    _, kinds = distinct_rows(np.vstack([languages, reached.astype(languages.dtype)]))
    totals = np.zeros(len(languages), final.counts.dtype)
    totals[kinds[len(languages) :]] = final.counts
    return totals.tolist()


class _Survivors:
    """Every set of one tableau's candidates that can be left, numbered through all the tableaux.
    A state is a row with one such number for each tableau."""

    def __init__(self, tableaux: Sequence[Array]) -> None:
        self._sets: list[int] = []
        self._successors: list[list[int]] = []
        self._start = [self._explore(violations) for violations in tableaux]
        self.complete = len(self._sets) <= MOST_SETS
        self.winners = np.array([alive.bit_length() - 1 for alive in self._sets])

    def _explore(self, violations: Array) -> int:
        """Add all that can become of one tableau, and give the number of the whole tableau."""
        grades = [_grades(column) for column in violations.T]
        first = len(self._sets)
        self._sets.append((1 << len(violations)) - 1)
        numbers = {self._sets[first]: first}
        while len(self._successors) < len(self._sets) <= MOST_SETS:
            alive = self._sets[len(self._successors)]
            successors = []
            for best_first in grades:
                left = next(alive & grade for grade in best_first if alive & grade)
                if left not in numbers:
                    numbers[left] = len(self._sets)
                    self._sets.append(left)
                successors.append(numbers[left])
            self._successors.append(successors)
        return first

    def count(self, first_fixed: int) -> _Counted | None:
        """The final states, and the number of rankings that end in each."""
        successors = np.array(self._successors, np.uint16).T.copy()
        size = len(successors)
        deciding = to_sets((successors != np.arange(len(self._sets))).T)
        is_second = np.array(self._sets) == 0b10  # which breaks an a-priori ranking
        # States wait by how many constraints are still deciding, which only ever falls.
        waiting: list[list[_Counted]] = [[] for _ in range(size + 1)]

        def active(states: Ints) -> Array:
            return np.bitwise_or.reduce(deciding.take(states.T), axis=0)

        def add(states: Ints, counts: Array) -> None:
            allowed = ~is_second[states[:, first_fixed:]].any(axis=1)
            levels = np.bitwise_count(active(states)).astype(int)
            for level in np.flatnonzero(np.bincount(levels[allowed])).tolist():
                rows = allowed & (levels == level)
                waiting[level].append(_Counted(states[rows], counts[rows]))

        total = factorial(size)
        add(np.array([self._start], np.uint16), np.array([total], np.min_scalar_type(total)))
        cells = 0
        for level in range(size, 0, -1):
            if not waiting[level]:
                continue
            states, counts = _pooled(waiting[level])
            cells += states.size * level
            if cells > MOST_CELLS:
                return None
            choices = active(states)
            for constraint, successor in enumerate(successors):
                rows = (choices >> constraint) & 1 == 1
                add(successor.take(states[rows]), counts[rows] // level)
        return _pooled(waiting[0])


def _grades(violations: Array) -> list[int]:
    """The sets of candidates that do equally well on one constraint, from the best."""
    return [to_bits(violations == marks) for marks in np.unique(violations)]


def _pooled(parts: list[_Counted]) -> _Counted:
    """Each state once, with the sum of its counts. The parts are used up."""
    states = np.concatenate([part.states for part in parts])
    counts = np.concatenate([part.counts for part in parts])
    parts.clear()
    keys = states.view(f"V{states.itemsize * states.shape[1]}")[:, 0]
    order = np.argsort(keys, kind="stable")
    states = states[order]
    firsts = np.flatnonzero(np.r_[True, (states[1:] != states[:-1]).any(axis=1)])
    return _Counted(states[firsts], np.add.reduceat(counts[order], firsts))
