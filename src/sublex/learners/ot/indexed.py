"""Coetzee's learner on word pairs, and the model that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import fsum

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
from sublex.learners.ot.ranking import Ranking, listed_morphemes, rank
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

    def suits(self, wug: Entry) -> bool:
        return wug.underlying in ("", self.underlying) and wug.morphemes in ("", self.morphemes)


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
        found: dict[tuple[str, ...], list[Listing]] = {}
        for known in self.listings:
            found.setdefault((known.base, *known.attributes), []).append(known)
        return found

    def _listing(self, wug: Entry) -> Listing | None:
        """The training word that this is, if there is no doubt which."""
        alike = self._homophones.get((wug.base, *(wug.columns[a] for a in self.attributes)), [])
        exact = [
            known for known in alike if (known.underlying, known.morphemes) == wug.word(())[1:]
        ]
        found = exact or [known for known in alike if known.suits(wug)]
        return found[0] if len(found) == 1 else None

    def _clones(self, wug: Entry) -> dict[int, int]:
        """What a new word inherits from its listed morphemes."""
        listed = (self.listed_morphemes.get(m, {}) for m in split_morphemes(wug.morphemes))
        return {c: rank for ranks in listed for c, rank in ranks.items()}

    def _contests(
        self, wugs: Sequence[Entry]
    ) -> Iterator[tuple[Entry, Contest, Floats, dict[int, int]]]:
        generator = Generator(self.transcription.inventory, self.stem_changes, self.attributes)
        listings = [*map(self._listing, wugs)]
        inputs = [
            w._replace(underlying=known.underlying) if known else w
            for w, known in zip(wugs, listings, strict=True)
        ]
        stems = [with_bare_stem(wug, self.base_affixes) for wug in inputs]
        confined = {at for at, known in enumerate(listings) if known and known.confined}
        candidates = generator.candidates(stems, self.operations)
        contests = candidates.contests(self.constraints, len(wugs), confined)
        decided: dict[tuple[bytes, str], Floats] = {}
        for wug, known, contest in zip(wugs, listings, contests, strict=True):
            ranks = known.ranks if known else self._clones(wug)
            marks = np.array([*contest.values()], int)
            key = marks.tobytes(), f"{known is None}{ranks}"
            if key not in decided and contest:
                decided[key] = self.grammar.probabilities(
                    marks, self.rule if known is None else "default", ranks
                )
            yield wug, contest, decided.get(key, np.zeros(0)), ranks

    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]:
        for _, contest, shares, _ in self._contests(wugs):
            found = (
                Outcome(form, share, "")
                for form, share in zip(contest, shares.tolist(), strict=True)
            )
            yield sorted(found, key=lambda outcome: -outcome.probability)

    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for wug, contest, shares, known in self._contests(wugs):
            ranks = self.grammar.ranks_given(known).tolist()
            names = [self.grammar.clone_name(self.strata, c, rank) for c, rank in enumerate(ranks)]
            forms = self.transcription.write(contest, like=wug.typed[0])
            yield Tableau.ranked(
                wug.typed[0], names, ranks, forms, np.array([*contest.values()]), shares
            )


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
        classes={found.clone: found.morphemes for found in ranking.classes},
        listings=_listings(source.firsts, lexicon.attributes, ranking, confined),
        listed_morphemes=_listed_morphemes(ranking),
        training_tableaux=tableaux,
        underived_bases=len(tableaux.bases.keys() & ranking.underived.keys()),
    )
    return model, ranking


def _training(lexicon: Lexicon, words: list[list[Entry]], ranking: Ranking) -> list[Trained]:
    clones: list[list[str]] = [[] for _ in words]
    for found in ranking.classes:
        for word in {tableau % len(words) for tableau in found.words}:
            clones[word].append(found.clone)
    fates = [
        (entry, "", ranking.underived[i])
        if i in ranking.underived
        else (entry, ", ".join(clones[i]) or UNINDEXED, "")
        for i, entries in enumerate(words)
        for entry in entries
    ]
    return lexicon.account(fates)


def _listings(
    words: list[Entry], attributes: Sequence[str], ranking: Ranking, confined: set[int]
) -> list[Listing]:
    cloned = [c for c, ranks in enumerate(ranking.clone_ranks) if len(ranks) > 1]
    ranks: Ints = ranking.word_ranks[:, cloned]
    return [
        Listing(
            entry.base,
            entry.underlying,
            entry.morphemes,
            tuple(entry.columns[a] for a in attributes),
            dict(zip(cloned, ranks[i].tolist(), strict=True)),
            i in confined,
        )
        for i, entry in enumerate(words)
        if i not in ranking.set_aside
    ]


def _listed_morphemes(ranking: Ranking) -> dict[str, dict[int, int]]:
    named = {morpheme for names in ranking.tableaux.morphemes or () for morpheme in names}
    return {m: ranks for m, ranks in listed_morphemes(ranking.classes).items() if m in named}
