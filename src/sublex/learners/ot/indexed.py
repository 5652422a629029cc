"""Coetzee's learner on word pairs, and the model that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import idle_notices
from sublex.errors import Progress, listing, quiet
from sublex.grammars.a_priori import APriori
from sublex.grammars.assignment import IndexedGrammar
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.learners.lexicon import Entry, Learned, Lexicon, Outcome, Trained, amount
from sublex.learners.ot.generation import Contest, Generator
from sublex.learners.ot.lexical_classes import inherited, listed_morphemes
from sublex.learners.ot.ranking import Ranking, rank
from sublex.learners.ot.stem_changes import StemChange
from sublex.learners.ot.stems import Affixes, with_bare_stem
from sublex.learners.ot.word_tableaux import WordTableaux
from sublex.learners.tableau import Tableau
from sublex.operations.operation import Operation
from sublex.phonology.inventory import Word

UNINDEXED = "unindexed"  # the class of a word that every clone gets right


@dataclass(frozen=True)
class Listing:
    """A training word, with the stratum of the clone that judges it, by constraint."""

    base: Word
    underlying: Word
    morphemes: str
    attributes: tuple[str, ...]
    ranks: dict[int, int]
    confined: bool  # its stem changes only where an operation changes it

    def matches(self, wug: Entry) -> bool:
        return (wug.underlying, wug.morphemes) == (self.underlying, self.morphemes)

    def suits(self, wug: Entry) -> bool:
        """It matches as far as the wug says."""
        return wug.underlying in ("", self.underlying) and wug.morphemes in ("", self.morphemes)


class _Decision(NamedTuple):
    """What the grammar makes of one word."""

    contest: Contest
    shares: Floats  # of its candidates
    known: dict[int, int]  # the strata of the clones that its listing or its morphemes give it


@dataclass(kw_only=True)
class IndexedModel(Learned):
    operations: list[Operation]
    sizes: list[float]  # the weight of the pairs that each operation derives
    stem_changes: list[StemChange]  # which may apply anywhere
    base_affixes: list[Affixes]
    strata: list[list[str]]
    grammar: IndexedGrammar
    classes: dict[str, list[str]]  # each clone's morphemes
    listings: list[Listing]
    listed_morphemes: dict[str, dict[int, int]]
    training_tableaux: Tableaux | None  # which the first format did not save
    underived_bases: int

    @property
    def rule(self) -> str:
        return self.settings["assign"]

    @cached_property
    def _homophones(self) -> dict[tuple[str, ...], list[Listing]]:
        homophones: dict[tuple[str, ...], list[Listing]] = {}
        for listed in self.listings:
            homophones.setdefault((listed.base, *listed.attributes), []).append(listed)
        return homophones

    def _listing(self, wug: Entry) -> Listing | None:
        """The training word that this is, if there is no doubt which."""
        alike = self._homophones.get((wug.base, *(wug.columns[a] for a in self.attributes)), [])
        exact = [listed for listed in alike if listed.matches(wug)]
        possible = exact or [listed for listed in alike if listed.suits(wug)]
        return possible[0] if len(possible) == 1 else None

    def _contests(self, wugs: Sequence[Entry], listings: list[Listing | None]) -> list[Contest]:
        stems, confined = [], set()
        for number, (wug, listed) in enumerate(zip(wugs, listings, strict=True)):
            word = wug._replace(underlying=listed.underlying) if listed else wug
            stems.append(with_bare_stem(word, self.base_affixes))
            if listed and listed.confined:
                confined.add(number)
        generator = Generator(self.transcription.inventory, self.stem_changes, self.attributes)
        candidates = generator.candidates(stems, self.operations)
        return candidates.confine(candidates.contests(self.constraints, len(wugs)), confined)

    def _decisions(self, wugs: Sequence[Entry]) -> Iterator[_Decision]:
        """Words with the same violations and clones are decided once."""
        listings = [self._listing(wug) for wug in wugs]
        decided: dict[object, Floats] = {}
        for wug, listed, contest in zip(
            wugs, listings, self._contests(wugs, listings), strict=True
        ):
            if listed:
                rule, known = "default", listed.ranks
            else:
                rule = self.rule
                known = inherited(split_morphemes(wug.morphemes), self.listed_morphemes)
            marks = np.array(list(contest.values()), int)
            key = marks.tobytes(), rule, tuple(known.items())
            if contest and key not in decided:
                decided[key] = self.grammar.probabilities(marks, rule, known)
            yield _Decision(contest, decided.get(key, np.zeros(0)), known)

    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]:
        for decision in self._decisions(wugs):
            shares = zip(decision.contest, decision.shares.tolist(), strict=True)
            outcomes = [Outcome(form, share, "") for form, share in shares]
            yield sorted(outcomes, key=lambda outcome: -outcome.probability)

    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for wug, (contest, shares, known) in zip(wugs, self._decisions(wugs), strict=True):
            typed_base, _ = wug.typed
            ranks = self.grammar.ranks_given(known).tolist()
            names = [self.grammar.clone_name(self.strata, c, rank) for c, rank in enumerate(ranks)]
            forms = self.transcription.write(contest, like=typed_base)
            marks = np.array(list(contest.values()))
            yield Tableau.ranked(typed_base, names, ranks, forms, marks, shares)


def _confinement_notices(tableaux: Tableaux, confined: set[int]) -> Iterator[str]:
    if confined:
        words = listing((tableaux.inputs[word] for word in sorted(confined)), 12)
        yield (
            f"In {words}, a change elsewhere in the stem would beat the derivative under every "
            "ranking, so such candidates are left out there. Make the markedness more specific, "
            "or add faithfulness that protects the rest of the stem."
        )


def rank_words(tableaux: Tableaux, assign: str) -> Ranking:
    return rank(tableaux, cloning=True, rule=assign, error_driven=True)


def index(
    lexicon: Lexicon,
    given: list[Constraint],
    assign: str = "default",
    progress: Progress = quiet,
    a_priori: APriori = (),
) -> tuple[IndexedModel, Ranking]:
    """If no constraints are given, they are proposed."""
    source, constraints = WordTableaux(lexicon, progress), given
    if not given:
        progress("Proposing constraints")
        constraints = source.proposed_constraints()
    tableaux, confined = source.tableaux(constraints)
    tableaux = replace(tableaux, a_priori=a_priori)
    reduction, inventory = source.reduction, lexicon.transcription.inventory
    progress("Ranking")
    ranking = rank_words(tableaux, assign)
    shares: dict[Operation, list[float]] = {operation: [] for operation in reduction.operations}
    for pair, entry in zip(source.pairs, lexicon.entries, strict=True):
        shares[reduction.homes[pair]].append(entry.weight)
    violated = np.count_nonzero(tableaux.violations, axis=0) > 0
    model = IndexedModel(
        transcription=lexicon.transcription,
        constraints=constraints,
        attributes=lexicon.attributes,
        cells=lexicon.cells,
        training=_training(lexicon, source.words, ranking),
        settings={"assign": assign, "given_constraints": len(given)},
        notices=[
            *idle_notices(constraints, violated, inventory),
            *_confinement_notices(tableaux, confined),
        ],
        operations=reduction.operations,
        sizes=[amount(fsum(weights)) for weights in shares.values()],
        stem_changes=source.changes,
        base_affixes=source.affixes,
        strata=ranking.strata,
        grammar=ranking.grammar,
        classes={listed.clone: listed.morphemes for listed in ranking.classes},
        listings=_listings(source.firsts, lexicon.attributes, ranking, confined),
        listed_morphemes=_listed_morphemes(ranking),
        training_tableaux=tableaux,
        underived_bases=len(tableaux.bases.keys() & ranking.underived.keys()),
    )
    return model, ranking


def _training(lexicon: Lexicon, words: list[list[Entry]], ranking: Ranking) -> list[Trained]:
    clones: list[list[str]] = [[] for _ in words]
    for lexical_class in ranking.classes:
        for word in {tableau % len(words) for tableau in lexical_class.words}:
            clones[word].append(lexical_class.clone)
    accounts = []
    for word, entries in enumerate(words):
        reason = ranking.underived.get(word, "")
        home = "" if reason else ", ".join(clones[word]) or UNINDEXED
        accounts += [(entry, home, reason) for entry in entries]
    return lexicon.account(accounts)


def _listings(
    words: list[Entry], attributes: Sequence[str], ranking: Ranking, confined: set[int]
) -> list[Listing]:
    cloned = [c for c, ranks in enumerate(ranking.clone_ranks) if len(ranks) > 1]
    ranks: Ints = ranking.word_ranks[:, cloned]
    listings = []
    for word, entry in enumerate(words):
        if word not in ranking.set_aside:
            listed = Listing(
                base=entry.base,
                underlying=entry.underlying,
                morphemes=entry.morphemes,
                attributes=tuple(entry.columns[name] for name in attributes),
                ranks=dict(zip(cloned, ranks[word].tolist(), strict=True)),
                confined=word in confined,
            )
            listings.append(listed)
    return listings


def _listed_morphemes(ranking: Ranking) -> dict[str, dict[int, int]]:
    named = {morpheme for names in ranking.tableaux.morphemes or () for morpheme in names}
    return {m: ranks for m, ranks in listed_morphemes(ranking.classes).items() if m in named}
