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
    if small := _one_or_two(marks[rows]):
        return sorted(rows[small].tolist())
    shuffle = np.random.default_rng(0).permutation
    orders = [rows, *(shuffle(rows) for _ in range(attempts - 1))]
    return sorted(min((order[_irreducible(marks[order])].tolist() for order in orders), key=len))


def _one_or_two(marks: Ints) -> list[int]:
    if not (marks[0] > 0).any():
        return [0]
    columns = Columns.of(marks)
    for i, row in enumerate(marks.tolist()):
        opposed = columns.pairs
        for c in (c for c, mark in enumerate(row) if mark > 0):
            opposed &= columns.l[c]
        if opposed and (
            opposed := opposed & ~union(w for w, m in zip(columns.w, row, strict=True) if m >= 0)
        ):
            return [i, (opposed & -opposed).bit_length() - 1]
    return []


def _irreducible(marks: Ints) -> list[int]:
    """The shortest inconsistent start of the list ends in a pair that is needed. Repeat."""
    columns = Columns.of(marks)
    needed: list[int] = []
    while True:
        kept = union(1 << row for row in needed)
        size = bisect_left(
            range(needed[-1] + 1 if needed else len(marks) + 1),
            True,
            key=lambda size: bool(demote(columns.only(kept | (1 << size) - 1)).stuck),
        )
        if not size:
            return needed
        needed.append(size - 1)
