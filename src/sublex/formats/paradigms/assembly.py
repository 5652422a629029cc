"""From the slots of a table to its lexemes, with their forms and their gaps."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from sublex.errors import InputError, counted, listing, place
from sublex.formats.lexicons.entries import WordReader, tidy
from sublex.formats.paradigms.slots import GUESS, Heading, TypedTable
from sublex.formats.tables.table import similarity
from sublex.learners.lexicon import Entry
from sublex.learners.paradigms.lexemes import Lexeme
from sublex.learners.paradigms.systems import System, cells_of
from sublex.phonology.inventory import Inventory, Word

SAME_LEXEME = 0.65  # a likeness that some two of its forms reach


@dataclass
class ParadigmTable:
    typed: TypedTable
    lexemes: dict[Heading, Lexeme] = field(default_factory=dict)  # in the order of the rows
    # The gaps that this table asks about, each with the table's own name for the cell.
    asked: dict[tuple[Heading, str], str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.typed.roles.table.sheet.name

    @property
    def notices(self) -> list[str]:
        return self.typed.roles.table.sheet.notices

    @property
    def statement(self) -> str:
        lexemes, cells = (
            counted(len(self.lexemes), "lexeme"),
            counted(len(self.typed.cells), "cell"),
        )
        return self.typed.roles.statement(f"{lexemes} and {cells}", *self.typed.clauses)

    @cached_property
    def entries(self) -> list[Entry]:
        """Each form as an entry of its own, which is how words are read."""
        return [
            Entry(Word(""), typed=(tidy(form), ""), row=slot.row)
            for slot in self.typed.slots
            for form in slot.forms or ()
        ]

    def read_words(self, reader: WordReader, inventory: Inventory) -> None:
        if problems := list(reader.problems()):
            raise InputError(*problems)
        self.notices.extend(reader.notices())
        rows = self.typed.roles.table.rows
        if starred := [row.number for row in rows if any(c.startswith(GUESS) for c in row.cells)]:
            self.notices.append(
                f"{place(self.name, *starred)}: a form with {GUESS} before it is not attested, "
                "so it counts as a gap. Remove the mark from those that you have checked."
            )
        words = {text: inventory.word(symbols) for text, symbols in reader.readable.items()}
        forms: dict[Heading, dict[str, set[Word]]] = {}
        defective: dict[Heading, set[str]] = {}
        for slot in self.typed.slots:
            of_lexeme = forms.setdefault(slot.lexeme, {})
            if slot.forms:
                of_lexeme.setdefault(slot.cell, set()).update(words[tidy(f)] for f in slot.forms)
            elif slot.forms is None:
                defective.setdefault(slot.lexeme, set()).add(slot.cell)
        for heading, by_cell in forms.items():
            self.lexemes[heading] = Lexeme(
                heading.name,
                {cell: tuple(sorted(by_cell[cell])) for cell in sorted(by_cell)},
                defective=frozenset(defective.get(heading, ())).difference(by_cell),
                attributes=heading.attributes,
                part_of_speech=heading.part_of_speech,
            )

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
        claimed = {cell for system in systems for cell in system.cells}
        gaps = {
            (heading, cell): label
            for (heading, cell), label in blanks.items()
            if cell in cells[heading] or cell not in claimed
        }
        if rows := sorted({heading.row for heading, _ in blanks.keys() - gaps.keys()}):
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


def join_lexemes(main: ParadigmTable, second: ParadigmTable) -> None:
    """A lexeme that is in both tables is one, if its name is unique and its forms agree."""
    names = [Counter(heading._replace(row=0) for heading in t.lexemes) for t in (main, second)]
    in_main = {heading._replace(row=0): heading for heading in main.lexemes}
    joined = []
    for heading, lexeme in second.lexemes.items():
        name = heading._replace(row=0)
        if names[0][name] == names[1][name] == 1:
            other = main.lexemes[in_main[name]]
            if _could_be_one(lexeme, other):
                main.lexemes[in_main[name]] = second.lexemes[heading] = _joined(other, lexeme)
                joined.append(heading.name)
    if joined:
        second.notices.append(
            f"{second.name}: taken for the lexemes of those names in {main.name}, whose forms are "
            f"then known: {listing(sorted(joined))}."
        )


def _could_be_one(one: Lexeme, other: Lexeme) -> bool:
    """Two tables may each number their own lexemes from 1."""
    if any(other.forms.get(cell, forms) != forms for cell, forms in one.forms.items()):
        return False
    pairs = list(product(one.words(), other.words()))
    return not pairs or any(similarity(*pair) > SAME_LEXEME for pair in pairs)


def _joined(one: Lexeme, other: Lexeme) -> Lexeme:
    forms = dict(sorted({**one.forms, **other.forms}.items()))
    defective = (one.defective | other.defective).difference(forms)
    gaps = (one.gaps | other.gaps).difference(forms, defective)
    return replace(one, forms=forms, gaps=gaps, defective=defective)
