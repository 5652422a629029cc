"""Coetzee's learner on word pairs, and the model that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import idle_notices
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress, listing, quiet
from sublex.grammars.assignment import IndexedGrammar
from sublex.grammars.cloning import self_contradicting
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.learners.lexicon import Entry, Learned, Lexicon, Outcome, Trained, amount
from sublex.learners.ot.generation import Contest, Generator
from sublex.learners.ot.proposals import propose
from sublex.learners.ot.ranking import Ranking, listed_morphemes, rank
from sublex.learners.ot.stem_changes import StemChange, observed_changes
from sublex.learners.ot.stems import Affixes, affixing, base_affixes, with_bare_stem
from sublex.learners.tableau import Tableau
from sublex.operations.descriptions import Repertoire
from sublex.operations.operation import Operation
from sublex.operations.reduction import find_operations
from sublex.phonology.inventory import Word

_SEPARABLE = Repertoire(mutation="featural", wholesale=False)  # affixes apart from stem changes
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
        for own in self.listings:
            found.setdefault((own.base, *own.attributes), []).append(own)
        return found

    def _listing(self, wug: Entry) -> Listing | None:
        """The training word that this is, if there is no doubt which."""
        alike = self._homophones.get((wug.base, *(wug.columns[a] for a in self.attributes)), [])
        exact = [own for own in alike if (own.underlying, own.morphemes) == wug.word(())[1:]]
        found = exact or [own for own in alike if own.suits(wug)]
        return found[0] if len(found) == 1 else None

    def _clones(self, wug: Entry) -> dict[int, int]:
        """What a new word inherits from its listed morphemes."""
        listed = (self.listed_morphemes.get(m, {}) for m in split_morphemes(wug.morphemes))
        return {c: rank for own in listed for c, rank in own.items()}

    def _contests(
        self, wugs: Sequence[Entry]
    ) -> Iterator[tuple[Entry, Contest, Floats, dict[int, int]]]:
        generator = Generator(self.transcription.inventory, self.stem_changes, self.attributes)
        listings = [*map(self._listing, wugs)]
        inputs = [
            w._replace(underlying=own.underlying) if own else w
            for w, own in zip(wugs, listings, strict=True)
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


class _Paradigms:
    """Each word of a lexicon with its two tableaux: first all the derivatives', then the bases'."""

    def __init__(self, lexicon: Lexicon, progress: Progress) -> None:
        self._lexicon, self.words = lexicon, _words(lexicon)
        self.firsts = [entries[0] for entries in self.words]
        inventory = lexicon.transcription.inventory
        abstract = [(entry.underlying, entry.base) for entry in self.firsts if entry.underlying]
        of_bases = find_operations(inventory, abstract, _SEPARABLE).homes if abstract else {}
        self.affixes = base_affixes(self.firsts, of_bases)
        self.pairs = [(self._input(entry), entry.derivative) for entry in lexicon.entries]
        self.reduction = find_operations(inventory, self.pairs, _SEPARABLE, progress=progress)
        changes = observed_changes(inventory, self.reduction.homes)
        self.changes = sorted(changes | observed_changes(inventory, of_bases))
        progress("Making the tableaux")
        stems = [with_bare_stem(entry, self.affixes) for entry in self.firsts]
        bases = [
            (stem, of_bases.get((entry.underlying, entry.base)) or affixing(entry, self.affixes))
            for entry, stem in zip(self.firsts, stems, strict=True)
        ]
        generator = Generator(inventory, self.changes, lexicon.attributes)
        self._candidates = generator.candidates(stems, self.reduction.operations, bases)

    def _input(self, entry: Entry) -> Word:
        return entry.underlying or with_bare_stem(entry, self.affixes).base

    def proposed_constraints(self) -> list[Constraint]:
        candidates, lexicon = self._candidates, self._lexicon
        unjudged = np.zeros((len(candidates.texts), 0), np.int16)
        tableaux = self._tableaux([], candidates.entry, candidates.texts, unjudged)
        pairs = tableaux.pairs(tableaux.winner_counts == 1)
        vocabulary = Vocabulary(lexicon.transcription, lexicon.attributes)
        word = pairs.tableau % len(self.words)
        constraints = propose(vocabulary, self.changes, candidates, pairs, word)
        if not constraints:
            raise InputError(
                "No stem changes in these pairs, and one affix derives them all, so there are no "
                "constraints to propose. Give your own with --constraints, or use sublex learn."
            )
        return constraints

    def tableaux(self, constraints: list[Constraint]) -> tuple[Tableaux, set[int]]:
        """And the words that are confined: those whose derivative the constraints can choose only
        if its stem changes nowhere but where the operations change it."""
        tableaux = self._judged(constraints, set())
        beaten = _unreachable(tableaux)
        if not beaten:
            return tableaux, beaten
        confined = beaten - _unreachable(self._judged(constraints, beaten))
        return self._judged(constraints, confined), confined

    def _judged(self, constraints: list[Constraint], confined: set[int]) -> Tableaux:
        contests = self._candidates.contests(constraints, 2 * len(self.words), confined)
        tableau = np.repeat(np.arange(len(contests)), [*map(len, contests)])
        forms = [form for contest in contests for form in contest]
        marks = [row for contest in contests for row in contest.values()]
        return self._tableaux(constraints, tableau, forms, np.array(marks, np.int16))

    def _tableaux(
        self, constraints: list[Constraint], tableau: Ints, forms: list[Word], marks: Ints
    ) -> Tableaux:
        size = len(self.words)
        observed: dict[tuple[int, Word], float] = {}
        for number, entries in enumerate(self.words):
            observed[size + number, entries[0].base] = 1.0
            for entry in entries:
                key = number, entry.derivative
                observed[key] = observed.get(key, 0.0) + entry.weight
        labels = [_label(self._lexicon, entry, self._input(entry)) for entry in self.firsts]
        return Tableaux(
            constraints=[constraint.name for constraint in constraints],
            families=[constraint.family for constraint in constraints],
            inputs=labels + [f"{label} (base)" for label in labels],
            candidates=self._lexicon.transcription.write(forms),
            tableau=tableau,
            counts=np.array(
                [observed.get(key, 0.0) for key in zip(tableau.tolist(), forms, strict=True)]
            ),
            violations=marks,
            morphemes=[split_morphemes(entry.morphemes) for entry in self.firsts] * 2,
            bases={size + number: number for number in range(size)},
        )


def _unreachable(tableaux: Tableaux) -> set[int]:
    """The words whose derivative no ranking chooses."""
    pairs = tableaux.pairs((tableaux.winner_counts == 1) & ~tableaux.is_base)
    return set(self_contradicting(pairs.marks, pairs.tableau).tolist())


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
) -> tuple[IndexedModel, Ranking]:
    """If no constraints are given, they are proposed."""
    paradigms, constraints = _Paradigms(lexicon, progress), given
    if not given:
        progress("Proposing constraints")
        constraints = paradigms.proposed_constraints()
    tableaux, confined = paradigms.tableaux(constraints)
    reduction, inventory = paradigms.reduction, lexicon.transcription.inventory
    progress("Ranking")
    ranking = rank_words(tableaux, assign)
    shares: dict[Operation, list[float]] = {operation: [] for operation in reduction.operations}
    for pair, entry in zip(paradigms.pairs, lexicon.entries, strict=True):
        shares[reduction.homes[pair]].append(entry.weight)
    violated = np.count_nonzero(tableaux.violations, axis=0) > 0
    model = IndexedModel(
        transcription=lexicon.transcription,
        constraints=constraints,
        attributes=lexicon.attributes,
        cells=lexicon.cells,
        training=_training(lexicon, paradigms.words, ranking),
        settings={"assign": assign, "given_constraints": len(given)},
        notices=[
            *idle_notices(constraints, violated, inventory),
            *_confinement_notices(tableaux, confined),
        ],
        operations=reduction.operations,
        sizes=[amount(fsum(weights)) for weights in shares.values()],
        stem_changes=paradigms.changes,
        base_affixes=paradigms.affixes,
        strata=ranking.strata,
        grammar=ranking.grammar,
        classes={found.clone: found.morphemes for found in ranking.classes},
        listings=_listings(paradigms.firsts, lexicon.attributes, ranking, confined),
        listed_morphemes=_listed_morphemes(ranking),
        training_tableaux=tableaux,
        underived_bases=len(tableaux.bases.keys() & ranking.underived.keys()),
    )
    return model, ranking


def _words(lexicon: Lexicon) -> list[list[Entry]]:
    words: dict[tuple[str, ...], list[Entry]] = {}
    for entry in lexicon.in_order():
        words.setdefault(entry.word(lexicon.attributes), []).append(entry)
    return [words[key] for key in sorted(words)]


def _label(lexicon: Lexicon, entry: Entry, stem: Word) -> str:
    """Attributes tell homophones apart."""
    (form,) = lexicon.transcription.write([stem])
    values = ", ".join(filter(None, (entry.columns[name] for name in lexicon.attributes)))
    return f"{form} ({values})" if values else form


def _training(lexicon: Lexicon, words: list[list[Entry]], ranking: Ranking) -> list[Trained]:
    clones: list[list[str]] = [[] for _ in words]
    for found in ranking.classes:
        for word in {tableau % len(words) for tableau in found.words}:
            clones[word].append(found.clone)
    fates = [
        (entry, "", ranking.underived[i])
        if i in ranking.underived
        else (entry, ", ".join(clones[i]) or UNINDEXED, "")
        for i, own in enumerate(words)
        for entry in own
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
    named = {morpheme for own in ranking.tableaux.morphemes or () for morpheme in own}
    return {m: ranks for m, ranks in listed_morphemes(ranking.classes).items() if m in named}
