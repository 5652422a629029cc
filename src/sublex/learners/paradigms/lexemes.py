"""Lexemes, with their forms in the cells of a paradigm."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
    guesses: Mapping[str, Word] = field(default_factory=dict)  # gaps filled well enough to learn from

    def words(self) -> Iterator[Word]:
        return chain(*self.forms.values(), self.guesses.values())

    @property
    def most_variants(self) -> int:
        return max(map(len, self.forms.values()), default=1)

    @property
    def key(self) -> tuple[object, ...]:
        """An order that does not depend on that of the rows."""
        return self.name, self.attributes, sorted(self.forms.items()), sorted(self.gaps)


@dataclass(frozen=True)
class Paradigms:
    transcription: Transcription
    cells: Sequence[str]
    lexemes: Sequence[Lexeme]
    attributes: tuple[str, ...] = ()  # the columns that may predict a lexeme's class

    def with_lexemes(self, lexemes: Sequence[Lexeme]) -> "Paradigms":
        return replace(self, lexemes=sorted(lexemes, key=lambda lexeme: lexeme.key))


def parts_of_speech(cells: Sequence[str], lexemes: Sequence[Lexeme]) -> list[list[str]]:
    """Sets of cells that no lexeme crosses, the largest first. The lemma is left out, since all
    may have one."""
    group_of = {cell: {cell} for cell in cells if cell != LEMMA}
    for together in {frozenset(lexeme.forms) - {LEMMA} for lexeme in lexemes}:
        distinct = {id(group_of[cell]): group_of[cell] for cell in together}
        if len(distinct) > 1:
            joined = set().union(*distinct.values())
            group_of.update(dict.fromkeys(joined, joined))
    groups: dict[int, list[str]] = {}
    for cell, group in group_of.items():
        groups.setdefault(id(group), []).append(cell)
    return sorted(groups.values(), key=lambda group: -len(group))
