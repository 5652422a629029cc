"""The forms as a grid of lexemes × cells."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.learners.paradigms.forms import EdgeView, FormIndex, shared_length
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme, ParadigmLexicon
from sublex.learners.paradigms.rules import RuleBook
from sublex.learners.paradigms.shapes import Shapes

MOST_VARIANTS = 3  # of one lexeme, that serve as evidence
SAMPLED_ROWS = 2_000  # from which the closeness of cells is judged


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
        rows += [(number, v) for number, count in enumerate(counts) for v in range(1, count)]
        self.owners: Ints = np.array([number for number, _ in rows])  # the lexeme of each row
        self.shares: Floats = 1 / np.array(counts)[self.owners]  # of each row in its lexeme
        self.forms = np.zeros((len(rows), len(self.columns)), np.int32)
        self.is_guess = np.zeros(self.forms.shape, bool)
        for row, (number, variant) in enumerate(rows):
            self._enter(row, self.lexemes[number], variant)
        self.attested: Bools = ((self.forms > 0) & ~self.is_guess)[: len(self.lexemes)]
        self.evidence: Ints = self.forms * (self.owners < len(paradigms.lexemes))[:, None]
        values = np.array([lexeme.attributes for lexeme in self.lexemes], str)
        codes = np.unique(values, return_inverse=True)[1].reshape(values.shape)
        self.attributes: Ints = np.where(values == "", -1, codes)  # lexemes × attributes
        self.rules = RuleBook(self.forms, self.index)

    def _enter(self, row: int, lexeme: Lexeme, variant: int) -> None:
        forms = {cell: forms[min(variant, len(forms) - 1)] for cell, forms in lexeme.forms.items()}
        forms |= lexeme.guesses
        numbers = [self.index.numbers[form] for form in forms.values()]
        self.forms[row, [self.columns[cell] for cell in forms]] = numbers
        self.is_guess[row, [self.columns[cell] for cell in lexeme.guesses]] = True

    @cached_property
    def serves(self) -> Bools:
        """Rows × cells: the forms that other lexemes may follow."""
        return self.evidence > 0

    @cached_property
    def is_lemma(self) -> Bools:
        return np.array([cell == LEMMA for cell in self.columns])

    @cached_property
    def support(self) -> Ints:
        """Cells × cells: the lexemes that have both."""
        serves = self.serves[: len(self.lexemes)].astype(np.float32)
        return (serves.T @ serves).astype(np.int32)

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
    def busy_edge(self) -> EdgeView:
        """The one at which a lexeme's forms differ more."""
        rows, cells = np.nonzero(self.serves)
        forms, same_row = self.forms[rows, cells], rows[1:] == rows[:-1]

        def shared(edge: EdgeView) -> int:
            segments = edge.segments[forms]
            return int(shared_length(segments[1:], segments[:-1])[same_row].sum())

        return min(self.index.right, self.index.left, key=shared)
