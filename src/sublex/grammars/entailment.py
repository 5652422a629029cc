"""What ranking conditions entail, and the fewest that say as much.

A condition says that one of its W constraints dominates all its L constraints. Here a set of
constraints is an integer with one bit for each, so that demotion runs on many systems at once.
"""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.grammars.demotion import Columns, from_bits, union

AT_ONCE = 100  # pairs that join a basis together
CELLS = 1 << 19  # in one step of demotion, which keeps it within the processor's cache


def to_sets(members: Bools) -> Array:
    """One integer for each row."""
    size = members.shape[-1]
    bits = np.array([1 << c for c in range(size)], np.min_scalar_type((1 << size) - 1))
    return members @ bits


def constraints_in(constraints: int) -> list[int]:
    """The members of one set."""
    return [c for c in range(constraints.bit_length()) if constraints >> c & 1]


class Conditions(NamedTuple):
    """A row for each condition, and a column for each system. One with no L is only padding."""

    w: Array
    l: Array  # noqa: E741

    @classmethod
    def of(cls, marks: Ints) -> "Conditions":
        """One system, from a comparative tableau."""
        return cls(to_sets(marks > 0)[:, None], to_sets(marks < 0)[:, None])

    def rows(self, rows: Ints | Bools | slice) -> "Conditions":
        return Conditions(self.w[rows], self.l[rows])

    def systems(self, columns: Ints | Bools | slice) -> "Conditions":
        return Conditions(*(np.ascontiguousarray(side[:, columns]) for side in self))

    def joined(self, others: "Conditions") -> "Conditions":
        """Each system with the conditions of its counterpart too."""
        return Conditions(np.vstack([self.w, others.w]), np.vstack([self.l, others.l]))

    def consistent(self) -> Bools:
        return self._blocked(np.zeros((1, self.w.shape[1]), self.w.dtype))[0] == 0

    def reduced(self) -> "Conditions":
        """The skeletal basis of each consistent system. Conditions keep their rows.

        With a condition's Ws withheld, demotion stops at some set of constraints. A W that is
        still blocked there cannot be the highest, and goes. An L goes if another condition keeps
        it down beyond that set, or if an earlier one does so just as far.
        """
        blocked = self._blocked(self.w)
        placed = ~(blocked | self.w)
        rows = np.arange(len(self.w))
        earlier = (rows[:, None] < rows)[:, :, None]
        as_strong = (self.w[:, None] & placed) == 0
        stronger = as_strong & (earlier | (placed[:, None] != placed))
        implied = np.bitwise_or.reduce(self.l[:, None] * stronger, axis=0, initial=0)
        return Conditions(self.w & ~blocked, self.l & ~implied)

    def fused(self) -> "Conditions":
        """Conditions with the same Ws as one, in an order of their own, and less padding."""
        same = self.w[:, None] == self.w
        lower = np.bitwise_or.reduce(self.l[:, None] * same, axis=0, initial=0)
        order = np.argsort(self.w, axis=0, kind="stable")
        fused = Conditions(self.w, lower)._reordered(order)
        fused.l[1:] *= fused.w[1:] != fused.w[:-1]  # a repetition becomes padding
        depth = np.count_nonzero(fused.l, axis=0).max(initial=0)
        padding_last = np.argsort(fused.l == 0, axis=0, kind="stable")
        return fused._reordered(padding_last[:depth])

    def _reordered(self, order: Ints) -> "Conditions":
        """Each system by its own column of `order`."""
        return Conditions(*(np.take_along_axis(side, order, axis=0) for side in self))

    def _blocked(self, withheld: Array) -> Array:
        """The constraints that still have an L when demotion has placed all that it can. Each
        row of `withheld` has, for each system, some constraints that it may not place."""
        blocked = np.bitwise_or.reduce(self.l, axis=0, initial=0) | np.zeros_like(withheld)
        step = max(1, CELLS // max(1, self.w.size))
        for start in range(0, len(withheld), step):
            moving = np.arange(start, min(start + step, len(withheld)))
            while len(moving):
                placed = ~(blocked[moving] | withheld[moving])
                unsettled = (self.w[:, None] & placed) == 0
                now = np.bitwise_or.reduce(self.l[:, None] * unsettled, axis=0, initial=0)
                changed = (now != blocked[moving]).any(axis=1)
                blocked[moving] = now
                moving = moving[changed]
        return blocked


def side_by_side(parts: list[Conditions]) -> Conditions:
    """The systems of all the parts."""
    depth = max(len(part.w) for part in parts)
    width = sum(part.w.shape[1] for part in parts)
    whole = Conditions(*np.zeros((2, depth, width), parts[0].w.dtype))
    start = 0
    for part in parts:
        rows, columns = part.w.shape
        whole.w[:rows, start : start + columns] = part.w
        whole.l[:rows, start : start + columns] = part.l
        start += columns
    return whole


class Basis(NamedTuple):
    rows: Ints
    conditions: Conditions  # what each of them contributes


def minimal_basis(marks: Ints, most: float = np.inf) -> Basis | None:
    """The rows of a consistent support that entail all the others. Of rows that would do equally,
    the first is taken. None if it passes `most` conditions."""
    waiting = np.flatnonzero((marks < 0).any(axis=1))
    rows, basis = waiting[:0], Conditions.of(marks[:0])
    while len(waiting):
        joining, waiting = waiting[:AT_ONCE], waiting[AT_ONCE:]
        basis = basis.joined(Conditions.of(marks[joining])).reduced()
        needed = basis.l[:, 0] != 0
        rows, basis = np.concatenate([rows, joining])[needed], basis.rows(needed)
        if len(rows) > most:
            return None
        if len(waiting):
            waiting = waiting[_not_entailed(basis, marks[waiting])]
    return Basis(rows, basis)


def _not_entailed(basis: Conditions, marks: Ints) -> Bools:
    """A pair follows from a system if none of its Ls can be placed while its Ws are withheld.
    The pairs may be very many, so here it is they that are the bits of an integer."""
    columns = Columns.of(marks)
    higher, lower = (map(constraints_in, side[:, 0].tolist()) for side in basis)
    conditions = list(zip(higher, lower, strict=True))
    blocked = [columns.pairs] * len(columns.w)  # for each constraint, in which pairs' demotions
    while True:
        unplaced = [pairs | withheld for pairs, withheld in zip(blocked, columns.w, strict=True)]
        still_blocked = [0] * len(blocked)
        for ws, ls in conditions:
            unsettled = columns.pairs
            for constraint in ws:
                unsettled &= unplaced[constraint]
            for constraint in ls:
                still_blocked[constraint] |= unsettled
        if still_blocked == blocked:
            placed_ls = (ls & ~pairs for ls, pairs in zip(columns.l, blocked, strict=True))
            return from_bits(union(placed_ls), len(marks))
        blocked = still_blocked
