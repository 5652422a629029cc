"""Ranking tableaux: strata, the steps that led to them, lexical classes, and what went wrong."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.families import MARKEDNESS
from sublex.grammars.assignment import IndexedGrammar, count_conflicts
from sublex.grammars.biases import BiasedDemotion, LowFaithfulness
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
from sublex.grammars.tableaux import Support, Tableaux

ALGORITHMS = ("bcd", "rcd", "lfcd")
MOST_EXPLAINED = 300  # constraints, beyond which necessary rankings are not worked out


class LexicalClass(NamedTuple):
    """The words for which one clone is the right one."""

    clone: str
    constraint: int
    rank: int
    words: list[int]
    morphemes: list[str]


@dataclass(frozen=True)
class Ranking:
    tableaux: Tableaux
    algorithm: str
    cloning: Cloning
    pairs: Support  # all those of the words that were learned
    set_aside: dict[int, str]  # tableaux, with the reason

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
            for own in stratum:
                ranks[own.constraint].append(rank)
        return ranks

    @cached_property
    def grammar(self) -> IndexedGrammar:
        return IndexedGrammar(
            self.tableaux.families, self.clone_ranks, count_conflicts(self.tableaux)
        )

    @cached_property
    def necessary(self) -> list[tuple[str, str]] | None:
        """Rankings that every consistent grammar has. The others in the strata are incidental."""
        names, final = self.names(), self.cloning.final.indexing
        if not self.consistent or len(names) > MOST_EXPLAINED:
            return None
        columns = Columns.of(Indexing(self.pairs, final.levels).marks)
        return [(names[high], names[low]) for high, low in necessary_rankings(columns)]

    @cached_property
    def conflict(self) -> Support:
        """The smallest set of pairs found that no ranking satisfies."""
        stuck = self.pairs[from_bits(self.cloning.final.demotion.stuck, len(self.pairs))]
        return stuck[np.array(smallest_conflict(stuck.marks))] if len(stuck) else stuck

    @cached_property
    def classes(self) -> list[LexicalClass]:
        cloned = [c for c, ranks in enumerate(self.clone_ranks) if len(ranks) > 1]
        return [found for constraint in cloned for found in self._classes(constraint)]

    def _classes(self, constraint: int) -> Iterator[LexicalClass]:
        """A word is listed on its clone if another would get it wrong."""
        own = self.word_ranks[:, constraint]
        matters = np.zeros(len(own), bool)
        pairs = self.pairs[self.pairs.marks[:, constraint] != 0]
        ranks = self.word_ranks[pairs.tableau]
        for rank in self.clone_ranks[constraint]:
            ranks[:, constraint] = rank
            matters[pairs.tableau[~pairs.satisfied(ranks)]] = True
        morphemes = word_morphemes(self.tableaux)
        for rank in self.clone_ranks[constraint]:
            words, others = (
                np.flatnonzero(matters & ((own == rank) == same)) for same in (True, False)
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
    def _listed(self) -> tuple[list[tuple[str, ...]], dict[str, dict[int, int]]]:
        return word_morphemes(self.tableaux), listed_morphemes(self.classes)

    def _known(self, tableau: int) -> dict[int, int]:
        """The clones that a word has, or that its listed morphemes give it."""
        if self.tableaux.winner_counts[tableau] and tableau not in self.set_aside:
            return dict(enumerate(self.word_ranks[tableau].tolist()))
        morphemes, listed = self._listed
        return {
            c: rank
            for m in morphemes[tableau]
            for c, rank in listed.get(m.lstrip("\0"), {}).items()
        }

    def ranks_for(self, tableau: int) -> list[int]:
        return self.grammar.ranks_given(self._known(tableau)).tolist()

    def probabilities(self, tableau: int, rule: str) -> Floats:
        violations = self.tableaux.violations[self.tableaux.rows(tableau)]
        return self.grammar.probabilities(violations, rule, self._known(tableau))

    def with_clones(self) -> tuple[Tableaux, list[int]]:
        """Plain tableaux with a column for each clone, highest first, and each column's stratum."""
        columns = [
            (own.constraint, rank)
            for rank, stratum in enumerate(self.cloning.strata)
            for own in stratum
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
        return self._all_pairs[(marks.max(axis=1) <= 0) & marks.any(axis=1)]

    @property
    def tied(self) -> Support:
        return self._all_pairs[~self._all_pairs.marks.any(axis=1)]

    @cached_property
    def underived(self) -> dict[int, str]:
        """The tableaux whose winner the ranking does not single out, with the reason."""
        tie = "a tie: no constraint tells it from another candidate"
        return dict.fromkeys(self.tied.tableau.tolist(), tie) | self.set_aside


def listed_morphemes(classes: Sequence[LexicalClass]) -> dict[str, dict[int, int]]:
    """For each morpheme, the stratum of each clone that lists it."""
    listed: dict[str, dict[int, int]] = {}
    for own in classes:
        for morpheme in own.morphemes:
            listed.setdefault(morpheme, {})[own.constraint] = own.rank
    return listed


def word_morphemes(tableaux: Tableaux) -> list[tuple[str, ...]]:
    """Each word's named morphemes, then the word itself, marked so that it cannot be one of
    them."""
    named = tableaux.morphemes or [()] * len(tableaux.inputs)
    words = list(zip(tableaux.inputs, named, strict=True))
    homophones = Counter(form for form, _ in set(words))
    return [
        (*own, "\0" + form + f" ({' '.join(own)})" * (homophones[form] > 1)) for form, own in words
    ]


def rank(
    tableaux: Tableaux, algorithm: str = "bcd", cloning: bool = False, error_driven: bool = False
) -> Ranking:
    """With `cloning`, words that no class could explain are set aside, and the rest always rank."""
    varying = tableaux.winner_counts > 1
    set_aside = dict.fromkeys(np.flatnonzero(varying).tolist(), "free variation")
    pairs = tableaux.pairs(~varying)

    def bias(clones: Sequence[Clone]) -> Bias:
        columns = [own.constraint for own in clones]
        families = [tableaux.families[c] for c in columns]
        if algorithm == "lfcd":
            return LowFaithfulness(families, tableaux.violations[:, columns])
        return BiasedDemotion(families) if algorithm == "bcd" else rcd

    if not cloning:
        plain = Indexing(
            pairs, np.zeros((len(tableaux.inputs), len(tableaux.constraints)), np.int16)
        )
        ranked = Round(plain, demote(Columns.of(pairs.marks), bias(plain.clones)))
        return Ranking(tableaux, algorithm, Cloning([], ranked, ranked), pairs, set_aside)
    morphemes = word_morphemes(tableaux)
    set_aside |= _hopeless(pairs, morphemes)
    pairs = pairs[~np.isin(pairs.tableau, list(set_aside))]
    taken = np.full(len(pairs), not error_driven)
    while True:
        result = clone(pairs[taken], morphemes, tableaux.families, bias)
        errors = ~pairs.satisfied(result.ranks(result.final.indexing.levels)[pairs.tableau])
        if not errors.any():
            return Ranking(tableaux, algorithm, result, pairs, dict(sorted(set_aside.items())))
        taken |= _first_of_each_word(pairs, errors)


def _first_of_each_word(pairs: Support, errors: Bools) -> Bools:
    """Every word that the grammar gets wrong adds one pair to the Support."""
    rows = np.flatnonzero(errors)
    return np.isin(
        np.arange(len(pairs)), rows[np.unique(pairs.tableau[rows], return_index=True)[1]]
    )


def _hopeless(pairs: Support, morphemes: Sequence[tuple[str, ...]]) -> dict[int, str]:
    word = np.unique([own[-1] for own in morphemes], return_inverse=True)[1]
    by_word = self_contradicting(
        Support(pairs.marks, word[pairs.tableau], pairs.winners, pairs.losers)
    )
    varying = "free variation"
    bounded = "a winner that no ranking of these constraints can choose"
    found = dict.fromkeys(np.flatnonzero(np.isin(word, by_word)).tolist(), varying)
    return found | dict.fromkeys(self_contradicting(pairs).tolist(), bounded)


def _clone_names(tableaux: Tableaux, stage: Round) -> list[str]:
    """Clones are named for their words: NA for those that stay most faithful, A for the others."""
    clones = stage.indexing.clones
    order = {i: rank for rank, stratum in enumerate(stage.demotion.strata) for i in stratum}
    copies: dict[int, list[int]] = {}
    for i, own in enumerate(clones):
        copies.setdefault(own.constraint, []).append(i)
    names = [tableaux.constraints[own.constraint] for own in clones]
    for constraint, own_copies in copies.items():
        if len(own_copies) > 1:
            own_copies.sort(key=lambda i: (order[i], clones[i].level == 0))
            faithful_first = own_copies[:: -1 if tableaux.families[constraint] == MARKEDNESS else 1]
            for n, i in enumerate(faithful_first):
                names[i] += "[NA]" if n == 0 else "[A]" if len(own_copies) == 2 else f"[A{n}]"
    return names
