"""The forms as a grid of lexemes × cells."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.learners.paradigms.forms import EdgeView, FormIndex, shared_length
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme, ParadigmLexicon
from sublex.learners.paradigms.rules import RuleBook
from sublex.learners.paradigms.shapes import Shapes

MOST_VARIANTS = 3  # of one lexeme, that serve as evidence
SAMPLED_ROWS = 2_000  # from which the closeness of cells is judged


class Alphabetical(NamedTuple):
    """Cells × rows: each cell's forms in order from the inflected edge."""

    rows: Ints
    places: Ints  # of each row in that order, or of the first row with the same form


class Grid:
    """Each lexeme has a row, in their order. Further rows hold any other variants."""

    def __init__(self, paradigms: ParadigmLexicon, newcomers: Sequence[Lexeme] = ()) -> None:
        """`newcomers` follow the table's lexemes. They can be filled, but are no evidence."""
        self.paradigms, self.lexemes = paradigms, [*paradigms.lexemes, *newcomers]
        self.columns = {cell: column for column, cell in enumerate(paradigms.cells)}
        texts = {form for lexeme in self.lexemes for form in lexeme.words()}
        self.index = FormIndex(paradigms.transcription.inventory, sorted(texts))
        counts = [min(lexeme.most_variants, MOST_VARIANTS) for lexeme in self.lexemes]
        rows = [(number, 0) for number in range(len(counts))]
        for number, count in enumerate(counts):
            rows += [(number, variant) for variant in range(1, count)]
        self.owners: Ints = np.array([number for number, _ in rows])  # the lexeme of each row
        self.shares: Floats = 1 / np.array(counts)[self.owners]  # of each row in its lexeme
        self.forms = np.zeros((len(rows), len(self.columns)), np.int32)
        self.is_guess = np.zeros(self.forms.shape, bool)
        numbers = {form: number for number, form in enumerate(self.index.texts)}
        for row, (number, variant) in enumerate(rows):
            self._enter(row, self.lexemes[number], variant, numbers)
        self.attested: Bools = ((self.forms > 0) & ~self.is_guess)[: len(self.lexemes)]
        self.evidence: Ints = self.forms * (self.owners < len(paradigms.lexemes))[:, None]
        self.attributes = _attribute_codes(self.lexemes)
        self.rules = RuleBook(self.forms, self.index)

    def _enter(self, row: int, lexeme: Lexeme, variant: int, numbers: Mapping[str, int]) -> None:
        """A cell with fewer variants gives its last."""
        words = {cell: forms[min(variant, len(forms) - 1)] for cell, forms in lexeme.forms.items()}
        words |= lexeme.guesses
        columns = [self.columns[cell] for cell in words]
        self.forms[row, columns] = [numbers[word] for word in words.values()]
        self.is_guess[row, [self.columns[cell] for cell in lexeme.guesses]] = True

    @cached_property
    def is_evidence(self) -> Bools:
        """Rows × cells: the forms that other lexemes may follow."""
        return self.evidence > 0

    @cached_property
    def is_lemma(self) -> Bools:
        return np.array([cell == LEMMA for cell in self.columns])

    @cached_property
    def support(self) -> Ints:
        """Cells × cells: the lexemes that have both."""
        has_cell = self.is_evidence[: len(self.lexemes)].astype(np.float32)
        return (has_cell.T @ has_cell).astype(np.int32)

    @cached_property
    def closeness(self) -> Floats:
        """Cells × cells: how many pairs of neighbouring segments a lexeme's two forms share, as a
        cosine. A pair of cells that few lexemes have is trusted less."""
        from scipy.sparse import csr_array

        forms = self.evidence[: len(self.paradigms.lexemes)]
        forms = forms[:: 1 + len(forms) // SAMPLED_ROWS]
        rows, cells = np.nonzero(forms)
        words = np.pad(self.index.left.grid[forms[rows, cells]], ((0, 0), (1, 0))).astype(np.int64)
        size = int(words.max(initial=0)) + 1
        bigrams = words[:, :-1] * size + words[:, 1:]
        entries, places = np.nonzero(bigrams)
        in_lexeme = rows[entries] * size**2 + bigrams[entries, places]
        distinct, columns = np.unique(in_lexeme, return_inverse=True)
        lengths = np.bincount(entries) ** -0.5
        shape = (len(self.columns), len(distinct))
        vectors = csr_array((lengths[entries], (cells[entries], columns)), shape)
        known = (forms > 0).astype(np.float32)
        return ((vectors @ vectors.T).toarray() / (known.T @ known + 0.25)).round(6)

    @cached_property
    def shapes(self) -> Shapes:
        inventory = self.paradigms.transcription.inventory
        return Shapes(inventory, self.index.texts, self.evidence, self.owners)

    @cached_property
    def inflected_edge(self) -> EdgeView:
        """The one at which a lexeme's forms differ more."""
        rows, cells = np.nonzero(self.is_evidence)
        forms, same_row = self.forms[rows, cells], rows[1:] == rows[:-1]

        def shared(edge: EdgeView) -> int:
            segments = edge.segments[forms]
            return int(shared_length(segments[1:], segments[:-1])[same_row].sum())

        return min(self.index.right, self.index.left, key=shared)

    @cached_property
    def alphabetical(self) -> Alphabetical:
        ranks = self.inflected_edge.ranks[self.forms.T]
        rows = np.argsort(ranks, axis=1, kind="stable").astype(np.int32)
        places = [np.searchsorted(np.sort(of_cell), of_cell) for of_cell in ranks]
        return Alphabetical(rows, np.array(places))

    @cached_property
    def endings(self) -> Array:
        """Cells × rows: the last four segments, packed."""
        return self.index.right.segments[self.forms.T].astype(np.uint32, order="C")

    @cached_property
    def last_vowels(self) -> Array:
        """Cells × rows."""
        return self.index.right.vowels[self.forms.T].astype(np.uint8, order="C")


def _attribute_codes(lexemes: Sequence[Lexeme]) -> Ints:
    """Lexemes × attributes: a number for the value, or -1 if it is blank."""
    values = np.array([lexeme.attributes for lexeme in lexemes], str)
    _, codes = np.unique(values, return_inverse=True)
    return np.where(values == "", -1, codes.reshape(values.shape))
