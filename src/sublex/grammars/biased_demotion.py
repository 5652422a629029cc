"""Biased Constraint Demotion (Prince & Tesar 2004) and Low Faithfulness (Hayes 2004)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from sublex.arrays import Array
from sublex.covers import greedy_cover
from sublex.families import MARKEDNESS, OO
from sublex.grammars.demotion import Columns, Placement, union

MAX_BRANCHES = 20_000  # in one search for the smallest sets of faithfulness constraints
_IDLE = "the faithfulness that is left, none of it active"


def _favoured(families: Sequence[str], free: list[int]) -> Placement | None:
    """OO-faithfulness goes first (Coetzee 2008), then markedness."""
    for family, name in ((OO, "OO-faithfulness"), (MARKEDNESS, "markedness")):
        members = [c for c in free if families[c] == family]
        if members:
            return Placement(members, f"{name} that prefers no loser")
    return None


@dataclass(frozen=True)
class BiasedDemotion:
    families: Sequence[str]

    def __call__(self, columns: Columns, free: list[int], unplaced: list[int]) -> Placement:
        favoured = _favoured(self.families, free)
        if favoured:
            return favoured
        active = [c for c in free if columns.w[c] & columns.pairs]
        if not active:
            return Placement(free, _IDLE)
        marked = [c for c in unplaced if self.families[c] == MARKEDNESS]
        search = _FreeingSearch(columns, active)
        sets = search.smallest([columns.l[m] & columns.pairs for m in marked])
        if not sets:
            return Placement(active, "all the active faithfulness, since none frees markedness")
        cascades = [_cascade(columns.after(chosen), marked) for chosen in sets]
        longest = max(cascades)
        best, *ties = compress(sets, [cascade == longest for cascade in cascades])
        size = "the least" if search.exact else "a small set (not proven smallest) of"
        return Placement(best, f"{size} faithfulness that frees the most markedness", tuple(ties))


def _cascade(columns: Columns, marked: list[int]) -> int:
    """How many markedness constraints can be placed before more faithfulness is needed."""
    left, free = set(marked), columns.free(marked)
    while free:
        columns, left = columns.after(free), left.difference(free)
        free = columns.free(left)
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
        """All the smallest sets of constraints that cover the pairs of some one target."""
        reach = union(self._w[c] for c in self._active)
        targets = [pairs for pairs in targets if not pairs & ~reach]
        if not targets:
            return []
        for size in range(1, len(self._active) + 1):
            covers = set()
            for pairs in targets:
                for cover in self._covers(pairs, self._active, size):
                    covers.add(tuple(sorted(cover)))
            if covers:
                return [list(cover) for cover in sorted(covers)]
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
            options = [c for c in allowed if self._w[c] & pair]
            for option in options:
                allowed = [c for c in allowed if c != option]
                for rest in self._covers(pairs & ~self._w[option], allowed, size - 1):
                    yield [option, *rest]

    def _hardest(self, pairs: int, allowed: list[int]) -> int:
        """One pair that the fewest constraints cover."""
        once = twice = thrice = 0
        for c in allowed:
            covered = self._w[c] & pairs
            thrice |= twice & covered
            twice |= once & covered
            once |= covered
        fewest = pairs & ~once or pairs & ~twice or pairs & ~thrice or pairs
        return fewest & -fewest  # its lowest bit

    def _greedy(self, pairs: int) -> list[int]:
        return sorted(greedy_cover({c: self._w[c] & pairs for c in self._active}))


@dataclass(frozen=True)
class LowFaithfulness:
    families: Sequence[str]
    violations: Array

    def __call__(self, columns: Columns, free: list[int], unplaced: list[int]) -> Placement:
        favoured = _favoured(self.families, free)
        if favoured:
            return favoured
        contested = columns.pairs & union(columns.l)  # the loser is not harmonically bounded
        active = [c for c in free if columns.w[c] & contested]
        if not active:
            return Placement(free, _IDLE)
        specific = [c for c in active if not self._has_narrower(c, active)]
        helpers = [self._helpers(c, columns, contested) for c in specific]
        placed = [c for c, count in zip(specific, helpers, strict=True) if count == min(helpers)]
        return Placement(placed, "the active, most specific faithfulness with the fewest helpers")

    def _has_narrower(self, constraint: int, others: list[int]) -> bool:
        return any(self._is_narrower(other, constraint) for other in others)

    def _is_narrower(self, specific: int, general: int) -> bool:
        difference = self.violations[:, general] - self.violations[:, specific]
        return bool(difference.any() and difference.min() >= 0)

    def _helpers(self, constraint: int, columns: Columns, pairs: int) -> int:
        """The fewest other constraints with W on one of its pairs, its general versions aside."""
        settled = columns.w[constraint] & pairs
        at_least = [settled]  # at_least[n]: its pairs with n or more helpers
        for other, w in enumerate(columns.w):
            if other != constraint and w & settled and not self._is_narrower(constraint, other):
                at_least.append(0)
                for n in reversed(range(1, len(at_least))):
                    at_least[n] |= at_least[n - 1] & w
        return at_least.count(settled) - 1
