"""From the slots of a table to its lexemes, with their forms and their gaps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from sublex.errors import InputError, counted, place
from sublex.formats.lexicons.entries import TypedEntry
from sublex.formats.lexicons.word_faults import word_notices, word_problems
from sublex.formats.lexicons.words import TypedWords
from sublex.formats.paradigms.slots import GUESS, Heading, ParadigmSlot, TypedTable
from sublex.formats.tables.cells import tidy
from sublex.formats.tables.sheets import Row
from sublex.learners.paradigms.lexemes import Lexeme
from sublex.learners.paradigms.systems import System, cells_of
from sublex.phonology.inventory import Inventory, Word


@dataclass
class ParadigmTable:
    typed: TypedTable
    lexemes: dict[Heading, Lexeme] = field(default_factory=dict)  # in the order of the rows
    # The gaps that this table asks about, each with the table's own name for the cell.
    asked: dict[tuple[Heading, str], str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.typed.roles.table.name

    @property
    def notices(self) -> list[str]:
        return self.typed.roles.table.notices

    @property
    def statement(self) -> str:
        lexemes = counted(len(self.lexemes), "lexeme")
        cells = counted(len(self.typed.cells), "cell")
        return self.typed.roles.statement(f"{lexemes} and {cells}", *self.typed.clauses)

    @cached_property
    def entries(self) -> list[TypedEntry]:
        """Each form as an entry of its own, which is how words are read."""
        entries = []
        for slot in self.typed.slots:
            for form in slot.forms or ():
                entries.append(TypedEntry(slot.row, tidy(form)))
        return entries

    def read_words(self, words: TypedWords, inventory: Inventory, for_model: bool = False) -> None:
        table = self.typed.roles.table
        problems = word_problems(words, table, for_model)
        if problems:
            raise InputError(*problems)
        self.notices.extend(word_notices(words, table))
        starred = [row.number for row in table.rows if _has_guess(row)]
        if starred:
            self.notices.append(
                f"{place(self.name, *starred)}: a form with {GUESS} before it is not attested, "
                "so it counts as a gap. Remove the mark from those that you have checked."
            )
        self.lexemes = _lexemes(self.typed.slots, words.by_text(inventory))

    def find_gaps(self, systems: Sequence[System], is_to_be_filled: bool) -> None:
        """Blanks are gaps. If a table that is to be filled has none, the cells that it does not
        mention are."""
        slots = self.typed.slots
        blanks = {(slot.lexeme, slot.cell): slot.label for slot in slots if slot.forms == ()}
        self.asked = self._within_systems(blanks, systems) if self.typed.is_wide else blanks
        if is_to_be_filled and not blanks:
            self.asked = self._unmentioned(systems)
        gaps: dict[Heading, set[str]] = {}
        for heading, cell in self.asked:
            gaps.setdefault(heading, set()).add(cell)
        for heading, cells in gaps.items():
            lexeme = self.lexemes[heading]
            self.lexemes[heading] = replace(lexeme, gaps=frozenset(cells.difference(lexeme.forms)))

    def _within_systems(
        self, blanks: dict[tuple[Heading, str], str], systems: Sequence[System]
    ) -> dict[tuple[Heading, str], str]:
        """A noun's row is blank under the cells of verbs."""
        cells = {heading: cells_of(lexeme, systems) for heading, lexeme in self.lexemes.items()}
        claimed = set(chain.from_iterable(system.cells for system in systems))
        gaps = {
            (heading, cell): label
            for (heading, cell), label in blanks.items()
            if cell in cells[heading] or cell not in claimed
        }
        rows = sorted({heading.row for heading, _ in blanks.keys() - gaps.keys()})
        if rows:
            self.notices.append(
                f"{place(self.name, *rows)}: blanks in the cells of another part of speech are "
                "not filled."
            )
        return gaps

    def _unmentioned(self, systems: Sequence[System]) -> dict[tuple[Heading, str], str]:
        gaps = {}
        for heading, lexeme in self.lexemes.items():
            for cell in sorted(cells_of(lexeme, systems) - lexeme.defective - lexeme.forms.keys()):
                gaps[heading, cell] = cell
        if gaps:
            self.notices.append(
                f"{self.name} has no blanks, so the {counted(len(gaps), 'form')} that it lacks "
                "are taken for its gaps. A dash marks a form that does not exist."
            )
        return gaps


def _has_guess(row: Row) -> bool:
    return any(cell.startswith(GUESS) for cell in row.cells)


def _lexemes(slots: Iterable[ParadigmSlot], words: Mapping[str, Word]) -> dict[Heading, Lexeme]:
    forms: dict[Heading, dict[str, set[Word]]] = {}
    defective: dict[Heading, set[str]] = {}
    for slot in slots:
        by_cell = forms.setdefault(slot.lexeme, {})
        if slot.forms:
            by_cell.setdefault(slot.cell, set()).update(words[tidy(form)] for form in slot.forms)
        elif slot.forms is None:
            defective.setdefault(slot.lexeme, set()).add(slot.cell)
    lexemes = {}
    for heading, by_cell in forms.items():
        lexemes[heading] = Lexeme(
            heading.name,
            {cell: tuple(sorted(by_cell[cell])) for cell in sorted(by_cell)},
            defective=frozenset(defective.get(heading, ())).difference(by_cell),
            attributes=heading.attributes,
            part_of_speech=heading.part_of_speech,
        )
    return lexemes
