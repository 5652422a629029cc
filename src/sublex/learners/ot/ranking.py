"""Ranking tableaux: strata, the steps that led to them, lexical classes, and what went wrong."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.families import MARKEDNESS
from sublex.grammars.a_priori import APriori
from sublex.grammars.assignment import IndexedGrammar, count_conflicts
from sublex.grammars.biased_demotion import BiasedDemotion, LowFaithfulness
from sublex.grammars.cloning import (
    Clone,
    Cloning,
    Indexing,
    Round,
    clone,
    covering,
    self_contradicting,
)
from sublex.grammars.conflicts import smallest_conflict
from sublex.grammars.demotion import Bias, Columns, demote, from_bits, necessary_rankings, rcd
from sublex.grammars.entailment import constraints_in, minimal_basis
from sublex.grammars.parses import by_ranking, with_parses
from sublex.grammars.tableaux import Support, Tableaux

MOST_EXPLAINED = 300  # constraints, beyond which ranking arguments are not worked out
MOST_CONDITIONS = 300
FREE_VARIATION = "free variation"
UNREACHABLE = "a winner that no ranking of these constraints can choose"
UNREACHABLE_BASE = "a base that no ranking can derive together with its derivative"

# Which free constraints go first, given the family and the violations of each.
Strategy = Callable[[Sequence[str], Array], Bias]


def unbiased(families: Sequence[str], violations: Array) -> Bias:
    return rcd


def biased(families: Sequence[str], violations: Array) -> Bias:
    return BiasedDemotion(families)


low_faithfulness: Strategy = LowFaithfulness


class Argument(NamedTuple):
    """One of the higher constraints must dominate all the lower ones."""

    higher: list[str]
    lower: list[str]
    pair: int  # the row of the Support that is behind it


class LexicalClass(NamedTuple):
    """The words for which one clone is the right one."""

    clone: str
    constraint: int
    rank: int
    words: list[int]
    morphemes: list[str]


@dataclass(frozen=True)
class Ranking:
    tableaux: Tableaux  # where structure is hidden, the winners are the parses that were chosen
    cloning: Cloning
    pairs: Support  # all those of the words that were learned
    set_aside: dict[int, str]  # tableaux, with the reason
    unparsable: Sequence[int] = ()  # tableaux that no choice of parses reconciles
    rule: str = "default"  # by which a new word gets its clones

    @property
    def consistent(self) -> bool:
        return not self.cloning.final.demotion.stuck

    def names(self, stage: Round | None = None) -> list[str]:
        return _clone_names(self.tableaux, stage or self.cloning.final)

    @cached_property
    def strata(self) -> list[list[str]]:
        names = self.names()
        return [[names[i] for i in stratum] for stratum in self.cloning.final.demotion.strata]

    @cached_property
    def word_ranks(self) -> Ints:
        return self.cloning.ranks(self.cloning.final.indexing.levels)

    @cached_property
    def clone_ranks(self) -> list[list[int]]:
        """For each constraint, the strata of its clones, highest first."""
        ranks: list[list[int]] = [[] for _ in self.tableaux.constraints]
        for rank, stratum in enumerate(self.cloning.strata):
            for copy in stratum:
                ranks[copy.constraint].append(rank)
        return ranks

    @cached_property
    def grammar(self) -> IndexedGrammar:
        tableaux = self.tableaux
        return IndexedGrammar(
            tableaux.families, self.clone_ranks, count_conflicts(tableaux), tableaux.a_priori
        )

    @cached_property
    def _marks(self) -> Ints:
        """Of all the pairs, with a column for each clone."""
        return Indexing(self.pairs, self.cloning.final.indexing.levels).marks

    @cached_property
    def necessary(self) -> list[tuple[str, str]] | None:
        """Rankings of one constraint over another that every consistent grammar has."""
        names = self.names()
        if not self.consistent or len(names) > MOST_EXPLAINED:
            return None
        rankings = necessary_rankings(Columns.of(self._marks))
        return [(names[high], names[low]) for high, low in rankings]

    @cached_property
    def arguments(self) -> list[Argument] | None:
        """The fewest conditions that a ranking must meet to choose the winners, and all that it
        must. Each is traced to the simplest pair that shows it."""
        names, marks = self.names(), self._marks
        if not self.consistent or len(names) > MOST_EXPLAINED:
            return None
        places = np.append(self.tableaux.places, -1)  # an a-priori row has no candidates
        sizes = (marks < 0).sum(axis=1), (marks > 0).sum(axis=1)
        order = np.lexsort((places[self.pairs.losers], *sizes))
        basis = minimal_basis(marks[order], MOST_CONDITIONS)
        if basis is None:
            return None
        rows, conditions = basis
        sides = conditions.w[:, 0].tolist(), conditions.l[:, 0].tolist()
        arguments = []
        for row, higher, lower in zip(order[rows].tolist(), *sides, strict=True):
            higher_names = [names[c] for c in constraints_in(higher)]
            arguments.append(Argument(higher_names, [names[c] for c in constraints_in(lower)], row))
        return sorted(arguments, key=self._from_the_top)

    def _from_the_top(self, argument: Argument) -> tuple[bool, int, int]:
        """Plain rankings come before the either/or ones."""
        strata = [set(stratum) for stratum in self.strata]
        higher, lower = (
            next(rank for rank, stratum in enumerate(strata) if stratum.intersection(side))
            for side in (argument.higher, argument.lower)
        )
        return len(argument.higher) > 1, higher, lower

    @cached_property
    def conflict(self) -> Support:
        """The smallest set of pairs found that no ranking satisfies."""
        stuck = self.pairs[from_bits(self.cloning.final.demotion.stuck, len(self.pairs))]
        if self.unparsable:  # these conflict however they are parsed
            stuck = stuck.within(self.unparsable)
        return stuck[np.array(smallest_conflict(stuck.marks))] if len(stuck) else stuck

    @cached_property
    def classes(self) -> list[LexicalClass]:
        cloned = [c for c, ranks in enumerate(self.clone_ranks) if len(ranks) > 1]
        return [found for constraint in cloned for found in self._classes(constraint)]

    def _classes(self, constraint: int) -> Iterator[LexicalClass]:
        """A word is listed on its clone if another would get it wrong."""
        strata = self.word_ranks[:, constraint]
        matters = np.zeros(len(strata), bool)
        pairs = self.pairs[self.pairs.marks[:, constraint] != 0]
        ranks = self.word_ranks[pairs.tableau]
        for rank in self.clone_ranks[constraint]:
            ranks[:, constraint] = rank
            matters[pairs.tableau[~pairs.satisfied(ranks)]] = True
        morphemes = self._morphemes
        for rank in self.clone_ranks[constraint]:
            words, others = (
                np.flatnonzero(matters & ((strata == rank) == same)) for same in (True, False)
            )
            listed = [m.lstrip("\0") for m in covering(words, others, morphemes)]
            yield LexicalClass(
                self.grammar.clone_name(self.strata, constraint, rank),
                constraint,
                rank,
                words.tolist(),
                listed,
            )

    @cached_property
    def _morphemes(self) -> list[tuple[str, ...]]:
        return word_morphemes(self.tableaux)

    @cached_property
    def _listed(self) -> dict[str, dict[int, int]]:
        return listed_morphemes(self.classes)

    def _inherited(self, morphemes: Sequence[str]) -> dict[int, int]:
        known: dict[int, int] = {}
        for morpheme in morphemes:
            known |= self._listed.get(morpheme.lstrip("\0"), {})
        return known

    def _known(self, tableau: int) -> dict[int, int]:
        """The clones that a word has, or that its listed morphemes give it."""
        if self.tableaux.winner_counts[tableau] and tableau not in self.set_aside:
            return dict(enumerate(self.word_ranks[tableau].tolist()))
        return self._inherited(self._morphemes[tableau])

    def ranks_for(self, tableau: int) -> list[int]:
        return self.grammar.ranks_given(self._known(tableau)).tolist()

    def shares(self, tableau: int) -> Floats:
        """Of the candidates of one of its own tableaux."""
        violations = self.tableaux.violations[self.tableaux.rows(tableau)]
        return self.grammar.probabilities(violations, self.rule, self._known(tableau))

    def probabilities(self, tableaux: Tableaux) -> Floats:
        """Other tableaux are new words, which have the clones of their listed morphemes."""
        shares = []
        for tableau, morphemes in enumerate(word_morphemes(tableaux)):
            violations = tableaux.violations[tableaux.rows(tableau)]
            known = self._inherited(morphemes)
            shares.append(self.grammar.probabilities(violations, self.rule, known))
        return np.concatenate(shares)

    def with_clones(self) -> tuple[Tableaux, list[int]]:
        """Plain tableaux with a column for each clone, highest first, and each column's stratum."""
        columns = [
            (copy.constraint, rank)
            for rank, stratum in enumerate(self.cloning.strata)
            for copy in stratum
        ]
        constraints, ranks = np.array(columns).T
        judged = (
            np.array([self.ranks_for(t) for t in range(len(self.tableaux.inputs))])[:, constraints]
            == ranks
        )
        plain = replace(
            self.tableaux,
            constraints=[name for stratum in self.strata for name in stratum],
            families=[self.tableaux.families[c] for c in constraints],
            violations=self.tableaux.violations[:, constraints] * judged[self.tableaux.tableau],
            overt=None,  # the winners are parses now
            a_priori=_between_clones(self.tableaux.a_priori, columns),
        )
        return plain, ranks.tolist()

    @cached_property
    def _all_pairs(self) -> Support:
        return (
            self.tableaux.pairs(self.tableaux.winner_counts == 1) if self.set_aside else self.pairs
        )

    @property
    def bounded(self) -> Support:
        """Pairs whose loser does at least as well on every constraint, and better on one."""
        marks = self._all_pairs.marks
        is_bounded = (marks.max(axis=1) <= 0) & marks.any(axis=1)
        return self._all_pairs[is_bounded & (not self.unparsable)]  # another parse may not be

    @property
    def tied(self) -> Support:
        return self._all_pairs[~self._all_pairs.marks.any(axis=1)]

    @cached_property
    def underived(self) -> dict[int, str]:
        """The tableaux whose winner the ranking does not single out, with the reason."""
        tie = "a tie: no constraint tells it from another candidate"
        return dict.fromkeys(self.tied.tableau.tolist(), tie) | self.set_aside


def _between_clones(a_priori: APriori, columns: list[tuple[int, int]]) -> APriori:
    """The a-priori rankings by column, given each column's constraint and stratum."""
    rankings = []
    for (high, (one, upper)), (low, (other, lower)) in product(enumerate(columns), repeat=2):
        if upper < lower and (one, other) in a_priori:
            rankings.append((high, low))
    return tuple(rankings)


def listed_morphemes(classes: Sequence[LexicalClass]) -> dict[str, dict[int, int]]:
    """For each morpheme, the stratum of each clone that lists it."""
    listed: dict[str, dict[int, int]] = {}
    for found in classes:
        for morpheme in found.morphemes:
            listed.setdefault(morpheme, {})[found.constraint] = found.rank
    return listed


def word_morphemes(tableaux: Tableaux) -> list[tuple[str, ...]]:
    """Each word's named morphemes, then the word itself, marked so that it cannot be one of
    them."""
    named = tableaux.morphemes or [()] * len(tableaux.inputs)
    forms = [tableaux.inputs[tableaux.bases.get(t, t)] for t in range(len(named))]
    words = list(zip(forms, named, strict=True))
    homophones = Counter(form for form, _ in set(words))
    return [
        (*names, "\0" + form + f" ({' '.join(names)})" * (homophones[form] > 1))
        for form, names in words
    ]


def in_free_variation(tableaux: Tableaux) -> dict[int, str]:
    return dict.fromkeys(np.flatnonzero(tableaux.winner_counts > 1).tolist(), FREE_VARIATION)


def rank(
    tableaux: Tableaux,
    strategy: Strategy = biased,
    cloning: bool = False,
    rule: str = "default",
    error_driven: bool = False,
) -> Ranking:
    """With `cloning`, words that no class could explain are set aside, and the rest always rank."""
    tableaux, unparsable = with_parses(tableaux, by_ranking)
    set_aside = in_free_variation(tableaux)
    pairs = tableaux.pairs(tableaux.winner_counts == 1)

    def bias(clones: Sequence[Clone]) -> Bias:
        columns = [clone.constraint for clone in clones]
        return strategy([tableaux.families[c] for c in columns], tableaux.violations[:, columns])

    if not cloning:
        pairs = tableaux.with_a_priori(pairs)
        levels = np.zeros((len(tableaux.inputs), len(tableaux.constraints)), np.int16)
        plain = Indexing(pairs, levels)
        ranked = Round(plain, demote(Columns.of(pairs.marks), bias(plain.clones)))
        return Ranking(tableaux, Cloning([], ranked, ranked), pairs, set_aside, unparsable, rule)
    morphemes, everyone = word_morphemes(tableaux), range(len(tableaux.inputs))
    set_aside = dict(sorted((set_aside | _beyond_cloning(tableaux, pairs, morphemes)).items()))
    pairs = tableaux.with_a_priori(pairs[~np.isin(pairs.tableau, list(set_aside))], everyone)
    taken = np.full(len(pairs), not error_driven)
    while True:
        result = clone(pairs[taken], morphemes, tableaux.families, bias)
        errors = ~pairs.satisfied(result.ranks(result.final.indexing.levels)[pairs.tableau])
        if not errors.any():
            return Ranking(tableaux, result, pairs, set_aside, unparsable, rule)
        taken |= _first_of_each_word(pairs, errors)


def _first_of_each_word(pairs: Support, errors: Bools) -> Bools:
    """Every word that the grammar gets wrong adds one pair to the Support."""
    rows = np.flatnonzero(errors)
    return np.isin(
        np.arange(len(pairs)), rows[np.unique(pairs.tableau[rows], return_index=True)[1]]
    )


def _beyond_cloning(
    tableaux: Tableaux, pairs: Support, morphemes: Sequence[tuple[str, ...]]
) -> dict[int, str]:
    """The tableaux that contradict themselves, or the other tableaux of their word. A base gives
    way to its derivative."""
    pairs = tableaux.with_a_priori(pairs, np.unique(pairs.tableau).tolist())
    word = np.unique([names[-1] for names in morphemes], return_inverse=True)[1]
    is_base = tableaux.is_base

    def in_contradicting_words(included: Bools) -> Bools:
        some = pairs[included[pairs.tableau]]
        return np.isin(word, self_contradicting(some.marks, word[some.tableau]))

    reasons = np.full(len(word), "", object)
    reasons[in_contradicting_words(~is_base) & ~is_base] = FREE_VARIATION
    reasons[self_contradicting(pairs.marks, pairs.tableau)] = UNREACHABLE
    if is_base.any():
        left = reasons == ""
        reasons[in_contradicting_words(left) & left & is_base] = UNREACHABLE_BASE
    return {tableau: reason for tableau, reason in enumerate(reasons.tolist()) if reason}


def _clone_names(tableaux: Tableaux, stage: Round) -> list[str]:
    """Clones are named for their words: NA for those that stay most faithful, A for the others."""
    clones = stage.indexing.clones
    order = {i: rank for rank, stratum in enumerate(stage.demotion.strata) for i in stratum}
    copies: dict[int, list[int]] = {}
    for i, copy in enumerate(clones):
        copies.setdefault(copy.constraint, []).append(i)
    names = [tableaux.constraints[copy.constraint] for copy in clones]
    for constraint, versions in copies.items():
        if len(versions) > 1:
            versions.sort(key=lambda i: (order[i], clones[i].level == 0))
            faithful_first = versions[:: -1 if tableaux.families[constraint] == MARKEDNESS else 1]
            for n, i in enumerate(faithful_first):
                names[i] += "[NA]" if n == 0 else "[A]" if len(versions) == 2 else f"[A{n}]"
    return names
