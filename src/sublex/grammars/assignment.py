"""What a ranking with clones does with a word whose class is not known."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

import numpy as np

from sublex.arrays import Array, Floats, Ints
from sublex.families import IO, MARKEDNESS, OO
from sublex.grammars.a_priori import APriori
from sublex.grammars.tableaux import Tableaux, optima

RULES = ("default", "proportional", "blend")

# Fitted to three data points: the rates of alternation in Coetzee's Experiments 1 and 3.
ALTERNATION_DISCOUNT = 0.48
FAITHFUL_HEAD_START = 0.45

MAX_CLASS_COMBINATIONS = 512


def count_conflicts(tableaux: Tableaux) -> dict[str, float]:
    """How many words show each pattern of W, L and neither (-) between winner and loser."""
    support = tableaux.pairs(~tableaux.is_base)
    shares = tableaux.counts[support.winners] / tableaux.runs.sum(tableaux.counts)[support.tableau]
    patterns = np.array(list("-WL"))[support.marks].view(f"U{support.marks.shape[1]}")[:, 0]
    counts: Counter[str] = Counter()
    for _, pattern, share in sorted(
        set(zip(support.winners, patterns.tolist(), shares, strict=True))
    ):
        counts[pattern] += share
    return {pattern: round(float(count), 9) for pattern, count in sorted(counts.items())}


@dataclass(frozen=True)
class IndexedGrammar:
    families: Sequence[str]
    ranks: Sequence[Sequence[int]]  # for each constraint, the strata of its clones, highest first
    conflicts: Mapping[str, float]
    a_priori: APriori = ()

    @cached_property
    def default_ranks(self) -> Ints:
        return np.array(
            [max(strata, key=lambda r: self._merit(c, r)) for c, strata in enumerate(self.ranks)]
        )

    def _merit(self, constraint: int, rank: int) -> tuple[int, int]:
        """Rule (16): a new word takes the clone that best keeps OO ≫ markedness ≫ IO."""

        def count(family: str, side: int) -> int:
            strata = (
                r
                for f, ranks in zip(self.families, self.ranks, strict=True)
                if f == family
                for r in ranks
            )
            return sum(np.sign(other - rank) == side for other in strata)

        above, below = -1, 1
        return {
            IO: (count(MARKEDNESS, above), count(OO, above)),  # (16a)
            OO: (count(IO, below), count(MARKEDNESS, below)),  # (16b)
            MARKEDNESS: (count(OO, above), count(IO, below)),  # (16c); OO wins, as it does in (17)
        }[self.families[constraint]]

    def ranks_given(self, known: Mapping[int, int]) -> Ints:
        ranks = self.default_ranks.copy()
        ranks[list(known)] = list(known.values())
        return self._in_order(ranks)

    def _in_order(self, ranks: Ints) -> Ints:
        """Where a mixture of clones would break an a-priori ranking, the lowest clone is taken."""
        for high, low in self.a_priori:
            if ranks[high] >= ranks[low]:
                ranks[low] = max(self.ranks[low])
        return ranks

    def clone_name(self, strata: Sequence[Sequence[str]], constraint: int, rank: int) -> str:
        """Within a stratum, the names are in the order of the constraints."""
        return strata[rank][sum(rank in ranks for ranks in self.ranks[:constraint])]

    def probabilities(self, violations: Array, rule: str, known: Mapping[int, int]) -> Floats:
        """For one tableau. `known` has the strata that the word's listed morphemes settle."""
        ranks = self.ranks_given(known)
        weights = {tuple(optima(violations, ranks).tolist()): 1.0}
        if rule != "default" and len(known) < len(ranks):
            weights = self._weigh(violations, ranks, known, rule == "blend") or weights
        shares = np.zeros(len(violations))
        for winners, weight in weights.items():
            shares[list(winners)] += weight / len(winners)
        return shares / shares.sum()

    def _weigh(
        self, violations: Array, ranks: Ints, known: Mapping[int, int], blend: bool
    ) -> dict[tuple[int, ...], float]:
        """Each possible outcome, by the words that went its way in the same conflict."""
        rankings = [self._most_faithful(ranks)] * (blend and not known) + [ranks]
        rankings += self._other_rankings(violations, ranks, known)
        usual, *others = dict.fromkeys(tuple(optima(violations, r).tolist()) for r in rankings)
        counts = [
            self._precedents(np.sign(violations[usual[0]] - violations[o[0]])) for o in others
        ]
        discount, head_start = (ALTERNATION_DISCOUNT, FAITHFUL_HEAD_START) if blend else (1, 0)
        stayed = max((lost for _, lost in counts), default=0)  # each outcome's odds, on one scale
        weights = {
            o: discount * won * (stayed / lost if lost else 1)
            for o, (won, lost) in zip(others, counts, strict=True)
        }
        weights[usual] = head_start + stayed
        return weights if any(weights.values()) else {}

    def _most_faithful(self, ranks: Ints) -> Ints:
        family = OO if OO in self.families else IO
        promoted = np.array(self.families) == family
        promoted[[low for _, low in self.a_priori]] = False
        return ranks - promoted * (ranks.max() + 1)

    def _other_rankings(
        self, violations: Array, ranks: Ints, known: Mapping[int, int]
    ) -> Iterator[Ints]:
        deciding = np.flatnonzero(np.ptp(violations, axis=0)).tolist()
        open_ = [c for c in deciding if len(self.ranks[c]) > 1 and c not in known]
        for choice in islice(product(*(self.ranks[c] for c in open_)), MAX_CLASS_COMBINATIONS):
            other = ranks.copy()
            other[open_] = choice
            yield self._in_order(other)

    def _precedents(self, marks: Ints) -> tuple[float, float]:
        """How many words chose like this winner, and how many like its rival. With none in the
        very same conflict, all those count that the same clones or faithfulness decided."""
        seen, counts, telling = self._table
        for columns in (np.ones(len(marks), bool), telling & (marks != 0)):
            won, lost = (
                counts @ (seen[:, columns] == m[columns]).all(axis=1) for m in (marks, -marks)
            )
            if won or lost:
                break
        return float(won), float(lost)

    @cached_property
    def _table(self) -> tuple[Ints, Floats, Array]:
        seen = np.array([["L-W".index(mark) - 1 for mark in pattern] for pattern in self.conflicts])
        telling = [
            len(r) > 1 or f != MARKEDNESS for r, f in zip(self.ranks, self.families, strict=True)
        ]
        counts = np.array(list(self.conflicts.values()))
        return seen.reshape(-1, len(self.ranks)), counts, np.array(telling)
