"""Coetzee's learner on word pairs, and the model that it gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.language import idle_notices
from sublex.errors import InputError, Progress, quiet
from sublex.grammars.assignment import IndexedGrammar
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.learners.lexicon import Entry, Learned, Lexicon, Outcome, Trained, amount, base_forms
from sublex.learners.ot.generation import Contest, generate
from sublex.learners.ot.ranking import Ranking, listed_morphemes, rank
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

    def suits(self, wug: Entry) -> bool:
        return wug.underlying in ("", self.underlying) and wug.morphemes in ("", self.morphemes)


@dataclass(kw_only=True)
class IndexedModel(Learned):
    operations: list[Operation]
    sizes: list[float]  # the weight of the pairs that each operation derives
    strata: list[list[str]]
    grammar: IndexedGrammar
    classes: dict[str, list[str]]  # each clone's morphemes
    listings: list[Listing]
    listed_morphemes: dict[str, dict[int, int]]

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
        inventory, generator = self.transcription.inventory, _with_subsets(self.operations)
        listings = [*map(self._listing, wugs)]
        inputs = [
            w._replace(underlying=own.underlying) if own else w
            for w, own in zip(wugs, listings, strict=True)
        ]
        contests = generate(inventory, generator, self.constraints, inputs, self.attributes)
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


def _with_subsets(operations: Sequence[Operation]) -> list[Operation]:
    """Simplest first, so that a candidate is reached by its most faithful derivation."""
    subsets = {fewer for operation in operations for fewer in operation.with_fewer_stem_changes()}
    return sorted(subsets, key=lambda operation: (len(operation.changes), operation.preference))


def index(
    lexicon: Lexicon,
    constraints: list[Constraint],
    assign: str = "default",
    progress: Progress = quiet,
) -> tuple[IndexedModel, Ranking]:
    if not constraints:
        raise InputError(
            "Indexation needs constraints. Give a file of them, as with --constraints."
        )
    inventory = lexicon.transcription.inventory
    pairs = [(entry.underlying or entry.base, entry.derivative) for entry in lexicon.entries]
    reduction = find_operations(inventory, pairs, _SEPARABLE, progress=progress)
    words = _words(lexicon)
    progress("Making the tableaux")
    firsts = [own[0] for own in words]
    contests = generate(
        inventory, _with_subsets(reduction.operations), constraints, firsts, lexicon.attributes
    )
    tableaux = _tableaux(lexicon, words, contests, constraints)
    progress("Ranking")
    ranking = rank(tableaux, cloning=True, rule=assign, error_driven=True)
    shares: dict[Operation, list[float]] = {operation: [] for operation in reduction.operations}
    for pair, entry in zip(pairs, lexicon.entries, strict=True):
        shares[reduction.homes[pair]].append(entry.weight)
    inputs = base_forms(
        lexicon.transcription,
        [e._replace(base=e.underlying or e.base) for e in firsts],
        lexicon.attributes,
    )
    violated = (
        np.abs(np.vstack([tableaux.violations, violations(constraints, inputs)])).sum(axis=0) > 0
    )
    model = IndexedModel(
        transcription=lexicon.transcription,
        constraints=constraints,
        attributes=lexicon.attributes,
        cells=lexicon.cells,
        training=_training(lexicon, words, ranking),
        settings={"assign": assign},
        notices=list(idle_notices(constraints, violated, inventory)),
        operations=reduction.operations,
        sizes=[amount(fsum(weights)) for weights in shares.values()],
        strata=ranking.strata,
        grammar=ranking.grammar,
        classes={own.clone: own.morphemes for own in ranking.classes},
        listings=_listings(firsts, lexicon.attributes, ranking),
        listed_morphemes=_listed_morphemes(ranking),
    )
    return model, ranking


def _words(lexicon: Lexicon) -> list[list[Entry]]:
    words: dict[tuple[str, ...], list[Entry]] = {}
    for entry in lexicon.in_order():
        words.setdefault(entry.word(lexicon.attributes), []).append(entry)
    return [words[key] for key in sorted(words)]


def _tableaux(
    lexicon: Lexicon,
    words: list[list[Entry]],
    contests: list[Contest],
    constraints: list[Constraint],
) -> Tableaux:
    write = lexicon.transcription.write
    counts = [
        sum(entry.weight for entry in own if entry.derivative == form)
        for own, contest in zip(words, contests, strict=True)
        for form in contest
    ]
    return Tableaux(
        constraints=[constraint.name for constraint in constraints],
        families=[constraint.family for constraint in constraints],
        inputs=[_label(lexicon, own[0]) for own in words],
        candidates=write(form for contest in contests for form in contest),
        tableau=np.repeat(np.arange(len(words)), [*map(len, contests)]),
        counts=np.array(counts, float),
        violations=np.array(
            [marks for contest in contests for marks in contest.values()], np.int16
        ),
        morphemes=[split_morphemes(own[0].morphemes) for own in words],
    )


def _label(lexicon: Lexicon, entry: Entry) -> str:
    """Attributes tell homophones apart."""
    (form,) = lexicon.transcription.write([entry.underlying or entry.base])
    values = ", ".join(filter(None, (entry.columns[name] for name in lexicon.attributes)))
    return f"{form} ({values})" if values else form


def _training(lexicon: Lexicon, words: list[list[Entry]], ranking: Ranking) -> list[Trained]:
    clones: list[list[str]] = [[] for _ in words]
    for own in ranking.classes:
        for word in own.words:
            clones[word].append(own.clone)
    fates = [
        (entry, "", ranking.underived[i])
        if i in ranking.underived
        else (entry, ", ".join(clones[i]) or UNINDEXED, "")
        for i, own in enumerate(words)
        for entry in own
    ]
    return lexicon.account(fates)


def _listings(words: list[Entry], attributes: Sequence[str], ranking: Ranking) -> list[Listing]:
    cloned = [c for c, ranks in enumerate(ranking.clone_ranks) if len(ranks) > 1]
    ranks: Ints = ranking.word_ranks[:, cloned]
    return [
        Listing(
            entry.base,
            entry.underlying,
            entry.morphemes,
            tuple(entry.columns[a] for a in attributes),
            dict(zip(cloned, ranks[i].tolist(), strict=True)),
        )
        for i, entry in enumerate(words)
        if i not in ranking.set_aside
    ]


def _listed_morphemes(ranking: Ranking) -> dict[str, dict[int, int]]:
    named = {morpheme for own in ranking.tableaux.morphemes or () for morpheme in own}
    return {m: ranks for m, ranks in listed_morphemes(ranking.classes).items() if m in named}
