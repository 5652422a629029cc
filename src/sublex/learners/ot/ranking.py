"""Ranking tableaux: the demotion of their constraints, with clones or without, and its result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.grammars.a_priori import APriori
from sublex.grammars.assignment import IndexedGrammar, count_conflicts
from sublex.grammars.biased_demotion import BiasedDemotion, LowFaithfulness
from sublex.grammars.cloning import (
    Clone,
    Cloning,
    Indexing,
    Round,
    clone,
)
from sublex.grammars.conflicts import smallest_conflict
from sublex.grammars.demotion import Bias, Columns, demote, from_bits, necessary_rankings, rcd
from sublex.grammars.parses import by_ranking, with_parses
from sublex.grammars.tableaux import Support, Tableaux
from sublex.learners.ot.arguments import MOST_EXPLAINED, Argument, find_arguments
from sublex.learners.ot.lexical_classes import (
    LexicalClass,
    classes_of,
    clone_names,
    inherited,
    listed_morphemes,
    word_morphemes,
)
from sublex.learners.ot.set_aside import beyond_cloning, in_free_variation

# Which free constraints go first, given the constraint that each column is a clone of.
Strategy = Callable[[Tableaux, list[int]], Bias]


def unbiased(tableaux: Tableaux, constraints: list[int]) -> Bias:
    return rcd


def biased(tableaux: Tableaux, constraints: list[int]) -> Bias:
    return BiasedDemotion([tableaux.families[c] for c in constraints])


def low_faithfulness(tableaux: Tableaux, constraints: list[int]) -> Bias:
    families = [tableaux.families[c] for c in constraints]
    return LowFaithfulness(families, tableaux.violations[:, constraints])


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
        return clone_names(self.tableaux, stage or self.cloning.final)

    @cached_property
    def strata(self) -> list[list[str]]:
        names = np.array(self.names(), object)
        return [names[stratum].tolist() for stratum in self.cloning.final.demotion.strata]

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
        names = self.names()
        if not self.consistent or len(names) > MOST_EXPLAINED:
            return None
        places = self.tableaux.places_of(self.pairs)
        return find_arguments(self._marks, places, names, self.strata)

    @cached_property
    def conflict(self) -> Support:
        """The smallest set of pairs found that no ranking satisfies."""
        stuck = self.pairs[from_bits(self.cloning.final.demotion.stuck, len(self.pairs))]
        if self.unparsable:  # these conflict however they are parsed
            stuck = stuck.within(self.unparsable)
        return stuck[np.array(smallest_conflict(stuck.marks))] if len(stuck) else stuck

    @cached_property
    def classes(self) -> list[LexicalClass]:
        classes: list[LexicalClass] = []
        for c, ranks in enumerate(self.clone_ranks):
            if len(ranks) > 1:
                clones = {rank: self.grammar.clone_name(self.strata, c, rank) for rank in ranks}
                classes += classes_of(c, clones, self.pairs, self.word_ranks, self._morphemes)
        return classes

    @cached_property
    def _morphemes(self) -> list[tuple[str, ...]]:
        return word_morphemes(self.tableaux)

    @cached_property
    def _listed(self) -> dict[str, dict[int, int]]:
        return listed_morphemes(self.classes)

    def _known(self, tableau: int) -> dict[int, int]:
        """The clones that a word has, or that its listed morphemes give it."""
        if self.tableaux.winner_counts[tableau] and tableau not in self.set_aside:
            return dict(enumerate(self.word_ranks[tableau].tolist()))
        return inherited(self._morphemes[tableau], self._listed)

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
            known = inherited(morphemes, self._listed)
            shares.append(self.grammar.probabilities(violations, self.rule, known))
        return np.concatenate(shares)

    def with_clones(self) -> tuple[Tableaux, list[int]]:
        """Plain tableaux with a column for each clone, highest first, and each column's stratum."""
        columns = []
        for rank, stratum in enumerate(self.cloning.strata):
            columns += [(copy.constraint, rank) for copy in stratum]
        constraints, ranks = np.array(columns).T
        of_words = np.array([self.ranks_for(t) for t in range(len(self.tableaux.inputs))])
        judged = of_words[:, constraints] == ranks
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
        """With those of the words that were set aside."""
        if not self.set_aside:
            return self.pairs
        return self.tableaux.pairs(self.tableaux.winner_counts == 1)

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
    for high, (superior, high_rank) in enumerate(columns):
        for low, (inferior, low_rank) in enumerate(columns):
            if high_rank < low_rank and (superior, inferior) in a_priori:
                rankings.append((high, low))
    return tuple(rankings)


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
        return strategy(tableaux, [clone.constraint for clone in clones])

    if not cloning:
        pairs = tableaux.with_a_priori(pairs)
        levels = np.zeros((len(tableaux.inputs), len(tableaux.constraints)), np.int16)
        plain = Indexing(pairs, levels)
        ranked = Round(plain, demote(Columns.of(pairs.marks), bias(plain.clones)))
        return Ranking(tableaux, Cloning([], ranked, ranked), pairs, set_aside, unparsable, rule)
    morphemes, everyone = word_morphemes(tableaux), range(len(tableaux.inputs))
    set_aside = dict(sorted((set_aside | beyond_cloning(tableaux, pairs, morphemes)).items()))
    pairs = tableaux.with_a_priori(pairs[~np.isin(pairs.tableau, list(set_aside))], everyone)
    taken = np.full(len(pairs), not error_driven)
    while True:
        result = clone(pairs[taken], morphemes, tableaux.families, bias)
        errors = ~pairs.satisfied(result.ranks(result.final.indexing.levels))
        if not errors.any():
            return Ranking(tableaux, result, pairs, set_aside, unparsable, rule)
        taken[_first_of_each_word(pairs, errors)] = True


def _first_of_each_word(pairs: Support, errors: Bools) -> Ints:
    """Every word that the grammar gets wrong adds one pair to the Support."""
    rows = np.flatnonzero(errors)
    _, firsts = np.unique(pairs.tableau[rows], return_index=True)
    return rows[firsts]
