"""Lexemes, with their forms in the cells of a paradigm."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription

LEMMA = "lemma"  # the cell that a column of lexemes fills, where it holds their citation forms


@dataclass(frozen=True)
class Lexeme:
    """A cell that is in none of its fields does not concern it."""

    name: str
    forms: Mapping[str, tuple[Word, ...]]  # by cell, with any variants
    gaps: frozenset[str] = frozenset()  # the cells to fill
    defective: frozenset[str] = frozenset()  # the cells that have no form
    attributes: tuple[str, ...] = ()
    part_of_speech: str = ""  # where the table says
    guesses: Mapping[str, Word] = field(default_factory=dict)  # gaps sure enough to learn from

    def words(self) -> Iterator[Word]:
        return chain(*self.forms.values(), self.guesses.values())

    @property
    def most_variants(self) -> int:
        return max(map(len, self.forms.values()), default=1)

    @cached_property
    def key(self) -> tuple[object, ...]:
        """All that the table says of it, which gives an order apart from that of the rows."""
        cells = (tuple(sorted(part)) for part in (self.forms.items(), self.gaps, self.defective))
        return self.name, self.part_of_speech, self.attributes, *cells


@dataclass(frozen=True)
class ParadigmLexicon:
    transcription: Transcription
    cells: Sequence[str]
    lexemes: Sequence[Lexeme]
    attributes: tuple[str, ...] = ()  # the columns that may predict a lexeme's class

    def with_lexemes(self, lexemes: Sequence[Lexeme]) -> "ParadigmLexicon":
        return replace(self, lexemes=sorted(lexemes, key=lambda lexeme: lexeme.key))
