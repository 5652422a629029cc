"""Resolving inconsistency by cloning constraints, so that words can differ (Coetzee's 19 to 23)."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.families import IO, MARKEDNESS, OO
from sublex.grammars.conflicts import smallest_conflict
from sublex.grammars.demotion import Bias, Columns, Demotion, demote, from_bits, ranks_of
from sublex.grammars.tableaux import Support

Morphemes = Sequence[Sequence[str]]  # of each word; the last is unique to the word


class Clone(NamedTuple):
    constraint: int
    level: int  # 0 is the clone of the words that needed no other


@dataclass(frozen=True)
class Indexing:
    """Which clone of each constraint judges each word."""

    support: Support
    levels: Ints  # words × constraints

    @cached_property
    def clones(self) -> list[Clone]:
        clones = []
        for constraint, column in enumerate(self.levels.T):
            used = np.flatnonzero(np.bincount(column, minlength=1)).tolist()
            clones += [Clone(constraint, level) for level in used or [0]]
        return clones

    @cached_property
    def marks(self) -> Ints:
        """The support with a column for each clone, which marks only its own words (20)."""
        constraints, levels = np.array(self.clones, int).reshape(-1, 2).T
        judged = self.levels[:, constraints] == levels
        return self.support.marks[:, constraints] * judged[self.support.tableau]

    def with_levels(self, constraint: int, words: Bools, level: int) -> "Indexing":
        levels = self.levels.copy()
        levels[words, constraint] = level
        return Indexing(self.support, levels)

    def merged(self, first: Clone, second: Clone) -> "Indexing":
        low, high = sorted((first.level, second.level))
        return self.with_levels(first.constraint, self.levels[:, first.constraint] == high, low)


class Round(NamedTuple):
    indexing: Indexing
    demotion: Demotion


class ResolvedConflict(NamedTuple):
    pairs: list[int]
    cloned: list[int]  # constraints


@dataclass(frozen=True)
class Cloning:
    conflicts: list[ResolvedConflict]
    cloned: Round  # with every clone that a conflict called for (23a)
    final: Round  # without the clones that the data do not need

    @cached_property
    def strata(self) -> list[list[Clone]]:
        clones = self.final.indexing.clones
        strata = []
        for columns in self.final.demotion.strata:
            strata.append([clones[column] for column in columns])
        return strata

    def ranks(self, levels: Ints) -> Ints:
        """For words with these levels, the stratum of each constraint."""
        clones = self.final.indexing.clones
        constraints, clone_levels = np.array(clones).T
        size, highest = levels.shape[1], max(levels.max(initial=0), clone_levels.max())
        by_level = np.zeros((size, highest + 1), int)
        by_level[constraints, clone_levels] = ranks_of(self.final.demotion.strata, len(clones))
        return by_level[np.arange(size), levels]


def clone(
    support: Support,
    morphemes: Morphemes,
    families: Sequence[str],
    bias: Callable[[Sequence[Clone]], Bias],
) -> Cloning:
    """Each word's own pairs must be consistent. Cloning then always succeeds."""
    indexing = Indexing(support, np.zeros((len(morphemes), len(families)), np.int16))
    conflicts = []
    stuck = demote(Columns.of(indexing.marks)).stuck
    while stuck:
        rows = np.flatnonzero(from_bits(stuck, len(support)))
        conflict = rows[smallest_conflict(indexing.marks[rows], attempts=1)]
        indexing, constraints = _clone_once(indexing, rows, conflict, morphemes)
        conflicts.append(ResolvedConflict(conflict.tolist(), constraints))
        stuck = demote(Columns.of(indexing.marks)).stuck

    def ranked(indexing: Indexing) -> Round:
        return Round(indexing, demote(Columns.of(indexing.marks), bias(indexing.clones)))

    cloned = ranked(indexing)
    merged = _merge_within_strata(cloned)
    fewest = _without_needless_clones(merged.indexing, families)
    return Cloning(conflicts, cloned, merged if fewest is merged.indexing else ranked(fewest))


def _clone_once(
    indexing: Indexing, stuck: Ints, conflict: Ints, morphemes: Morphemes
) -> tuple[Indexing, list[int]]:
    """Clone the conflict's constraints that prefer only winners for some morpheme (19). If it has
    none, clone any others that do."""
    support = indexing.support[stuck]
    involved = indexing.support.marks[conflict].any(axis=0)
    cloned = []
    for eligible in (involved, ~involved):
        for constraint in np.flatnonzero(eligible).tolist():
            levels, marks = indexing.levels[:, constraint], support.marks[:, constraint]
            is_unlisted = levels == 0
            in_play = is_unlisted[support.tableau]
            helped = np.unique(support.tableau[in_play & (marks > 0)])
            hurt = np.unique(support.tableau[in_play & (marks < 0)])
            listed = set(covering(helped, hurt, morphemes))
            if listed:
                words = is_unlisted & [not listed.isdisjoint(names) for names in morphemes]
                indexing = indexing.with_levels(constraint, words, levels.max() + 1)
                cloned.append(constraint)
        if cloned:
            break
    return indexing, cloned


def covering(words: Ints, others: Ints, morphemes: Morphemes) -> list[str]:
    """Few morphemes that pick out the words and none of the others: an affix, if one does."""
    barred = {morpheme for word in others.tolist() for morpheme in morphemes[word]}
    choices = []
    for word in words.tolist():
        choices.append([morpheme for morpheme in morphemes[word] if morpheme not in barred])
    counts = Counter(chain.from_iterable(choices))
    commonest = [max(names, key=counts.__getitem__) for names in choices if names]
    return list(dict.fromkeys(commonest))


def _merge_within_strata(ranked: Round) -> Round:
    indexing, clones = ranked.indexing, ranked.indexing.clones
    kept: list[list[Clone]] = []
    for stratum in ranked.demotion.strata:
        first: dict[int, Clone] = {}
        for copy in sorted(clones[i] for i in stratum):
            if first.setdefault(copy.constraint, copy) != copy:
                indexing = indexing.merged(first[copy.constraint], copy)
        kept.append(list(first.values()))
    number = {copy: i for i, copy in enumerate(indexing.clones)}
    steps = []
    for step, copies in zip(ranked.demotion.steps, kept, strict=True):
        steps.append(step._replace(placed=[number[copy] for copy in copies], ties=()))
    return Round(indexing, Demotion(steps, ranked.demotion.remaining, [], 0))


def _without_needless_clones(indexing: Indexing, families: Sequence[str]) -> Indexing:
    """Merge clones while the data stay consistent, sparing OO and specific constraints longest."""
    activity = np.count_nonzero(indexing.support.marks, axis=0)
    preference = {IO: 0, MARKEDNESS: 1, OO: 2}

    def turn(copy: Clone) -> tuple[int, ...]:
        constraint = copy.constraint
        return preference[families[constraint]], -activity[constraint], constraint, -copy.level

    clones, columns = list(indexing.clones), Columns.of(indexing.marks)
    for copy in sorted(clones, key=turn):
        siblings = [other for other in clones if other.constraint == copy.constraint]
        for other in siblings[: siblings.index(copy)]:
            trial = _joined(columns, clones.index(other), clones.index(copy))
            if not demote(trial).stuck:
                columns, indexing = trial, indexing.merged(other, copy)
                clones.remove(copy)
                break
    return indexing


def _joined(columns: Columns, kept: int, gone: int) -> Columns:
    joined = Columns(list(columns.w), list(columns.l), columns.pairs)
    for side in (joined.w, joined.l):
        side[kept] |= side[gone]
        del side[gone]
    return joined


def unsettled(marks: Ints, word: Ints) -> Bools:
    """The pairs that are left when each word has a demotion of its own, all run at once."""
    left = np.arange(len(marks))
    has_w, has_l, size = marks > 0, marks < 0, word.max(initial=0) + 1
    while True:
        is_free = np.ones((size, marks.shape[1]), bool)
        rows, constraints = np.nonzero(has_l)
        is_free[word[rows], constraints] = False
        stays = ~(has_w & is_free[word]).any(axis=1)
        if stays.all():
            return np.isin(np.arange(len(marks)), left)
        left, word, has_w, has_l = left[stays], word[stays], has_w[stays], has_l[stays]


def self_contradicting(marks: Ints, word: Ints) -> Ints:
    """The words whose pairs are inconsistent among themselves."""
    return np.unique(word[unsettled(marks, word) & (marks < 0).any(axis=1)])
