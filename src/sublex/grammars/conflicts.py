"""Why data are inconsistent: a small set of pairs that no ranking satisfies together."""

from bisect import bisect_left

import numpy as np

from sublex.arrays import Ints, distinct_rows
from sublex.grammars.demotion import Columns, demote, union

ATTEMPTS = 6


def smallest_conflict(marks: Ints, attempts: int = ATTEMPTS) -> list[int]:
    """Rows of an inconsistent support. One or two are found exactly, and more by a search that
    leaves none that could be spared."""
    rows = distinct_rows(marks)[0]
    rows = rows[np.lexsort(marks[rows].T)]  # so that the order of the tableaux cannot matter
    rows = rows[(marks[rows] < 0).any(axis=1)]
    rows = rows[np.argsort((marks[rows] > 0).sum(axis=1), kind="stable")]
    small = _one_or_two(marks[rows])
    if small:
        return sorted(rows[small].tolist())
    shuffle = np.random.default_rng(0).permutation
    orders = [rows, *(shuffle(rows) for _ in range(attempts - 1))]
    conflicts = [order[_irreducible(marks[order])].tolist() for order in orders]
    return sorted(min(conflicts, key=len))


def _one_or_two(marks: Ints) -> list[int]:
    """A row with no W, which would come first, or two that each have L wherever the other has W."""
    if not (marks[0] > 0).any():
        return [0]
    columns = Columns.of(marks)
    for number, row in enumerate(marks.tolist()):
        opposed = columns.pairs
        for constraint, mark in enumerate(row):
            if mark > 0:
                opposed &= columns.l[constraint]
        if opposed:
            opposed &= ~union(w for w, mark in zip(columns.w, row, strict=True) if mark >= 0)
        if opposed:
            lowest_bit = opposed & -opposed
            return [number, lowest_bit.bit_length() - 1]
    return []


def _irreducible(marks: Ints) -> list[int]:
    """The shortest inconsistent start of the list ends in a pair that is needed. Repeat."""
    columns = Columns.of(marks)
    needed: list[int] = []

    def is_inconsistent(size: int) -> bool:
        """The first so many pairs, together with the needed ones."""
        pairs = union(1 << row for row in needed) | ((1 << size) - 1)
        return bool(demote(columns.only(pairs)).stuck)

    size = bisect_left(range(len(marks) + 1), True, key=is_inconsistent)
    while size:
        needed.append(size - 1)
        size = bisect_left(range(size), True, key=is_inconsistent)
    return needed
