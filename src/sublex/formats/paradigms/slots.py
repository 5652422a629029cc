"""A table of paradigms as it was typed, whatever its layout: one slot for each lexeme and cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sublex.formats.tables.cells import NO_VALUE, is_gap
from sublex.formats.tables.columns import Column
from sublex.formats.tables.long import tag_set
from sublex.formats.tables.names import plain
from sublex.formats.tables.roles import Roles
from sublex.learners.paradigms.lexemes import LEMMA

RELATED = 0.3  # the likeness that two cells' forms reach, and glosses or genders do not
MOST_COMPARED = 5  # columns
SYSTEM_NAMES = ("languageid", "pos", "partofspeech")  # of columns that part a table into systems
_UNKNOWN = frozenset(("?", "??", "???", "#MISSING#", "TBD", "TODO"))
GUESS = "*"  # before a form that is not attested


class Heading(NamedTuple):
    """What tells one lexeme from the others."""

    name: str
    attributes: tuple[str, ...]
    part_of_speech: str
    row: int = 0  # in a wide table, where homonyms have rows of their own

    @property
    def without_row(self) -> "Heading":
        """What its homonyms have too."""
        return self._replace(row=0)


class ParadigmSlot(NamedTuple):
    lexeme: Heading
    cell: str
    forms: tuple[str, ...] | None  # its variants: none for a gap, and None where there is no form
    row: int
    column: int
    label: str  # the cell as this row or column names it


@dataclass
class TypedTable:
    roles: Roles
    slots: list[ParadigmSlot]
    cells: list[str]  # in the order in which they are shown
    clauses: list[str]  # that say how the columns were read, from that of the lexemes
    lemmas: list[ParadigmSlot]  # the lexemes' names, if they could be forms
    is_wide: bool

    @property
    def headings(self) -> set[Heading]:
        return {slot.lexeme for slot in self.slots}

    @property
    def asks_for_lemmas(self) -> bool:
        """Under the heading "lexeme" they are labels, unless a lexeme has no other form."""
        with_forms = {slot.lexeme for slot in self.slots if slot.forms}
        is_needed = any(slot.lexeme not in with_forms for slot in self.lemmas)
        if not self.lemmas or is_needed:
            return is_needed
        name = plain(self.roles["lexeme"].name)
        return name != "lexeme" if self.is_wide else name in ("", LEMMA)

    def use_lemmas(self) -> None:
        if self.lemmas and LEMMA not in self.cells:
            self.slots += self.lemmas
            self.cells.insert(0, LEMMA)
            self.clauses[0] += ", whose lemma is a cell"

    def follow(self, cells: Sequence[str]) -> None:
        """Call each cell as another table does, if that has the same tags."""
        known = {tag_set(cell): cell for cell in cells}
        names = {cell: known.get(tag_set(cell), cell) for cell in self.cells}
        self.cells = list(dict.fromkeys(names.values()))
        self.slots = [slot._replace(cell=names[slot.cell]) for slot in self.slots]


def could_be_lemmas(names: Column, forms: Sequence[Column]) -> bool:
    filled = [column for column in forms if column.distinct][:MOST_COMPARED]
    return not filled or any(
        names.likeness(column) > RELATED and names.is_transcribed == column.is_transcribed
        for column in filled
    )


def forms_in(text: str, neighbour: str) -> tuple[str, ...] | None:
    """`neighbour` is another form of the lexeme, which tells the word "NA" from a blank."""
    if not text or text in _UNKNOWN or text.startswith(GUESS):
        return ()
    if text.isalpha() and text not in NO_VALUE and text.lower() not in ("none", "null"):
        return (text,)
    if not text.strip("-–—") or text.lower() == "n/a":
        return None
    if is_gap(text.upper() if text.startswith("#") else text, neighbour):
        return () if text[0].isalpha() or text.upper() in _UNKNOWN else None
    variants = [" ".join(form.split()) for form in re.split(r"[/~,;|\n]", text)]
    return tuple(variants) if all(variants) else (text,)
