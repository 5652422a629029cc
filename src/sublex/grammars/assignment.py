"""What a ranking with clones does with a word whose class is not known."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.families import IO, MARKEDNESS, OO
from sublex.grammars.a_priori import APriori
from sublex.grammars.maxent import Runs
from sublex.grammars.tableaux import Tableaux, optima

# Fitted to three data points: the rates of alternation in Coetzee's Experiments 1 and 3.
ALTERNATION_DISCOUNT = 0.48
FAITHFUL_HEAD_START = 0.45

MAX_CLASS_COMBINATIONS = 512
_LETTERS = np.array(list("-WL"))  # for the marks 0, 1 and -1


Winners = tuple[int, ...]  # the candidates of one tableau that tie for best


class _Precedents(NamedTuple):
    """How many words of the lexicon resolved one conflict in each way."""

    won: float
    lost: float


def count_conflicts(tableaux: Tableaux) -> dict[str, float]:
    """How many words show each pattern of W, L and neither (-) between winner and loser."""
    support = tableaux.pairs(~tableaux.is_base)
    runs = Runs(support.winners)
    winners = support.winners[runs.starts]
    shares = (
        tableaux.counts[winners] / tableaux.runs.sum(tableaux.counts)[tableaux.tableau[winners]]
    )
    counts: dict[str, float] = defaultdict(float)
    for start, size, share in zip(runs.starts, runs.sizes, shares.tolist(), strict=True):
        letters = _LETTERS[support.marks[start : start + size]]
        for pattern in set(letters.view(f"U{letters.shape[1]}")[:, 0].tolist()):
            counts[pattern] += share
    return {pattern: round(count, 9) for pattern, count in sorted(counts.items())}


@dataclass(frozen=True)
class IndexedGrammar:
    families: Sequence[str]
    ranks: Sequence[Sequence[int]]  # for each constraint, the strata of its clones, highest first
    conflicts: Mapping[str, float]
    a_priori: APriori = ()

    @cached_property
    def default_ranks(self) -> Ints:
        ranks = []
        for family, strata in zip(self.families, self.ranks, strict=True):
            ranks.append(max(strata, key=partial(self._merit, family)))
        return np.array(ranks)

    def _merit(self, family: str, rank: int) -> tuple[int, int]:
        """A new word takes the clone that best keeps OO ≫ markedness ≫ IO (Coetzee's rule 16).
        For markedness, being below OO matters more than being above IO, as in his (17)."""
        above: Counter[str] = Counter()
        below: Counter[str] = Counter()
        for other_family, strata in zip(self.families, self.ranks, strict=True):
            above[other_family] += sum(stratum < rank for stratum in strata)
            below[other_family] += sum(stratum > rank for stratum in strata)
        if family == IO:
            return above[MARKEDNESS], above[OO]
        if family == OO:
            return below[IO], below[MARKEDNESS]
        return above[OO], below[IO]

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
        weights = {_winners(violations, ranks): 1.0}
        if rule != "default" and len(known) < len(ranks):
            weights = self._weigh(violations, ranks, known, rule == "blend") or weights
        shares = np.zeros(len(violations))
        for winners, weight in weights.items():
            shares[list(winners)] += weight / len(winners)
        return shares / shares.sum()

    def _weigh(
        self, violations: Array, ranks: Ints, known: Mapping[int, int], blend: bool
    ) -> dict[Winners, float]:
        """Each possible outcome, by the words that went its way in the same conflict."""
        rankings = [ranks, *self._other_rankings(violations, ranks, known)]
        if blend and not known:
            rankings.insert(0, self._most_faithful(ranks))
        usual, *others = dict.fromkeys(_winners(violations, ranking) for ranking in rankings)
        precedents = {}
        for winners in others:
            marks = np.sign(violations[usual[0]] - violations[winners[0]])
            precedents[winners] = self._precedents(marks)
        discount, head_start = (ALTERNATION_DISCOUNT, FAITHFUL_HEAD_START) if blend else (1, 0)
        # Each outcome has its own odds against the usual one. This puts them on one scale.
        stayed = max((counts.lost for counts in precedents.values()), default=0)
        weights = {}
        for winners, (won, lost) in precedents.items():
            weights[winners] = discount * won * (stayed / lost if lost else 1)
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
        undecided = [c for c in deciding if len(self.ranks[c]) > 1 and c not in known]
        for choice in islice(product(*(self.ranks[c] for c in undecided)), MAX_CLASS_COMBINATIONS):
            other = ranks.copy()
            other[undecided] = choice
            yield self._in_order(other)

    def _precedents(self, marks: Ints) -> _Precedents:
        """How many words chose like this winner, and how many like its rival. With none in the
        very same conflict, all those count that the same clones or faithfulness decided."""
        exact = self._precedents_on(np.ones(len(marks), bool), marks)
        if exact.won or exact.lost:
            return exact
        return self._precedents_on(self._is_cloned_or_faithfulness & (marks != 0), marks)

    def _precedents_on(self, columns: Bools, marks: Ints) -> _Precedents:
        seen, counts = self._conflict_marks[:, columns], self._conflict_counts
        won = counts @ (seen == marks[columns]).all(axis=1)
        lost = counts @ (seen == -marks[columns]).all(axis=1)
        return _Precedents(float(won), float(lost))

    @cached_property
    def _conflict_marks(self) -> Ints:
        marks = ["L-W".index(letter) - 1 for letter in "".join(self.conflicts)]
        return np.array(marks).reshape(-1, len(self.ranks))

    @cached_property
    def _conflict_counts(self) -> Floats:
        return np.array(list(self.conflicts.values()))

    @cached_property
    def _is_cloned_or_faithfulness(self) -> Bools:
        is_cloned = np.array([len(strata) > 1 for strata in self.ranks])
        return is_cloned | (np.array(self.families) != MARKEDNESS)


def _winners(violations: Array, ranks: Ints) -> Winners:
    return tuple(optima(violations, ranks).tolist())
