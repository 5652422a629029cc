"""Biased Constraint Demotion (Prince & Tesar 2004) and Low Faithfulness (Hayes 2004)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sublex.arrays import Array
from sublex.covers import greedy_cover
from sublex.families import MARKEDNESS, OO
from sublex.grammars.demotion import Columns, Placement, union

MAX_BRANCHES = 20_000  # in one search for the smallest sets of faithfulness constraints


def _favoured(families: Sequence[str], free: list[int]) -> Placement | None:
    """OO-faithfulness goes first (Coetzee 2008), then markedness."""
    for family, name in ((OO, "OO-faithfulness"), (MARKEDNESS, "markedness")):
        if members := [c for c in free if families[c] == family]:
            return Placement(members, f"{name} that prefers no loser")
    return None


_IDLE = "the faithfulness that is left, none of it active"


@dataclass(frozen=True)
class BiasedDemotion:
    families: Sequence[str]

    def __call__(self, columns: Columns, free: list[int], unplaced: list[int]) -> Placement:
        if step := _favoured(self.families, free):
            return step
        active = [c for c in free if columns.w[c] & columns.pairs]
        if not active:
            return Placement(free, _IDLE)
        marked = [c for c in unplaced if self.families[c] == MARKEDNESS]
        search = _FreeingSearch(columns, active)
        sets = search.smallest([columns.l[m] & columns.pairs for m in marked])
        if not sets:
            return Placement(active, "all the active faithfulness, since none frees markedness")
        cascades = [_cascade(columns.after(chosen), marked) for chosen in sets]
        best, *ties = [
            chosen for chosen, size in zip(sets, cascades, strict=True) if size == max(cascades)
        ]
        size = "the least" if search.exact else "a small set (not proven smallest) of"
        return Placement(best, f"{size} faithfulness that frees the most markedness", tuple(ties))


def _cascade(columns: Columns, marked: list[int]) -> int:
    """How many markedness constraints can be placed before more faithfulness is needed."""
    left = set(marked)
    while free := columns.free(left):
        columns, left = columns.after(free), left.difference(free)
    return len(marked) - len(left)


class _FreeingSearch:
    """Set cover by iterative deepening: which constraints have a W wherever another has L?"""

    def __init__(self, columns: Columns, active: list[int]) -> None:
        self._w = columns.w
        self._active = active
        self._branches = 0

    @property
    def exact(self) -> bool:
        return self._branches <= MAX_BRANCHES

    def smallest(self, targets: list[int]) -> list[list[int]]:
        reach = union(self._w[c] for c in self._active)
        targets = [pairs for pairs in targets if not pairs & ~reach]
        for size in range(1, len(self._active) + 1) if targets else ():
            found = {
                tuple(sorted(cover))
                for t in targets
                for cover in self._covers(t, self._active, size)
            }
            if found:
                return [*map(list, sorted(found))]
            if not self.exact:
                return [min(map(self._greedy, targets), key=len)]
        return []

    def _covers(self, pairs: int, allowed: list[int], size: int) -> Iterator[list[int]]:
        if not pairs:
            yield []
            return
        self._branches += 1
        if size and self.exact:
            pair = self._hardest(pairs, allowed)
            for c in [c for c in allowed if self._w[c] & pair]:
                allowed = [other for other in allowed if other != c]
                yield from (
                    [c, *rest] for rest in self._covers(pairs & ~self._w[c], allowed, size - 1)
                )

    def _hardest(self, pairs: int, allowed: list[int]) -> int:
        """One pair that the fewest constraints cover."""
        once = twice = thrice = 0
        for c in allowed:
            covered = self._w[c] & pairs
            once, twice, thrice = once | covered, twice | once & covered, thrice | twice & covered
        fewest = pairs & ~once or pairs & ~twice or pairs & ~thrice or pairs
        return fewest & -fewest

    def _greedy(self, pairs: int) -> list[int]:
        return sorted(greedy_cover({c: self._w[c] & pairs for c in self._active}))


@dataclass(frozen=True)
class LowFaithfulness:
    families: Sequence[str]
    violations: Array

    def __call__(self, columns: Columns, free: list[int], unplaced: list[int]) -> Placement:
        if step := _favoured(self.families, free):
            return step
        contested = columns.pairs & union(columns.l)  # the loser is not harmonically bounded
        active = [c for c in free if columns.w[c] & contested]
        if not active:
            return Placement(free, _IDLE)
        specific = [c for c in active if not any(self._narrower(other, c) for other in active)]
        helpers = [self._helpers(c, columns, contested) for c in specific]
        placed = [c for c, count in zip(specific, helpers, strict=True) if count == min(helpers)]
        return Placement(placed, "the active, most specific faithfulness with the fewest helpers")

    def _narrower(self, one: int, other: int) -> bool:
        difference = self.violations[:, other] - self.violations[:, one]
        return bool(difference.any() and difference.min() >= 0)

    def _helpers(self, constraint: int, columns: Columns, pairs: int) -> int:
        """The fewest other constraints with W on one of its pairs, its general versions aside."""
        settled = columns.w[constraint] & pairs
        at_least = [settled]  # at_least[n]: its pairs with n or more helpers
        for other, w in enumerate(columns.w):
            if other != constraint and w & settled and not self._narrower(constraint, other):
                at_least = [
                    settled,
                    *(a | b & w for a, b in zip([*at_least[1:], 0], at_least, strict=True)),
                ]
        return at_least.count(settled) - 1
