"""The tableaux of a lexicon: one for each word's derivative, and one for its base."""

import numpy as np

from sublex.arrays import Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress
from sublex.grammars.cloning import self_contradicting
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.learners.lexicon import Entry, Lexicon
from sublex.learners.ot.generation import Contest, Generator
from sublex.learners.ot.proposals import propose
from sublex.learners.ot.stem_changes import observed_changes
from sublex.learners.ot.stems import affixing, base_affixes, with_bare_stem
from sublex.operations.descriptions import Repertoire
from sublex.operations.reduction import find_operations
from sublex.phonology.inventory import Word

_SEPARABLE = Repertoire(mutation="featural", wholesale=False)  # affixes apart from stem changes


class WordTableaux:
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
        contests = self._candidates.contests(constraints, 2 * len(self.words))

        def confining(words: set[int]) -> Tableaux:
            return self._judged(constraints, self._candidates.confine(contests, words))

        tableaux = confining(set())
        beaten = _unreachable(tableaux)
        if not beaten:
            return tableaux, beaten
        confined = beaten - _unreachable(confining(beaten))
        return confining(confined), confined

    def _judged(self, constraints: list[Constraint], contests: list[Contest]) -> Tableaux:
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
            observed[size + number, self.firsts[number].base] = 1.0
            for entry in entries:
                key = number, entry.derivative
                observed[key] = observed.get(key, 0.0) + entry.weight
        counts = [observed.get(key, 0.0) for key in zip(tableau.tolist(), forms, strict=True)]
        labels = [_label(self._lexicon, entry, self._input(entry)) for entry in self.firsts]
        return Tableaux(
            constraints=[constraint.name for constraint in constraints],
            families=[constraint.family for constraint in constraints],
            inputs=labels + [f"{label} (base)" for label in labels],
            candidates=self._lexicon.transcription.write(forms),
            tableau=tableau,
            counts=np.array(counts),
            violations=marks,
            morphemes=[split_morphemes(entry.morphemes) for entry in self.firsts] * 2,
            bases={size + number: number for number in range(size)},
        )


def _unreachable(tableaux: Tableaux) -> set[int]:
    """The words whose derivative no ranking chooses."""
    pairs = tableaux.pairs((tableaux.winner_counts == 1) & ~tableaux.is_base)
    return set(self_contradicting(pairs.marks, pairs.tableau).tolist())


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
