"""The slots of a wide table, which has a row for each lexeme and a column for each cell."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from sublex.errors import InputError, listing, place
from sublex.formats.layout import Layout
from sublex.formats.paradigms.misfits import ONE_HEADER, check_layout, note_a_second_header
from sublex.formats.paradigms.slots import (
    MOST_COMPARED,
    RELATED,
    SYSTEM_NAMES,
    Heading,
    ParadigmSlot,
    TypedTable,
    could_be_lemmas,
    forms_in,
)
from sublex.formats.tables.cells import as_integer
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES, name_parts, plain, repeated
from sublex.formats.tables.roles import Role, Roles
from sublex.learners.paradigms.lexemes import LEMMA

_LEXEME = Role("lexeme", NAMES["lexeme"])
_LABELS = NAMES["label"] | NAMES["remark"] | NAMES["class"] | {*SYSTEM_NAMES}
_LABELS |= {"root", "stem", "example", "examples", "sentence", "source"}
MOST_NAMED = 40  # cells, in the line that says how the table was read


def wide_slots(table: InputTable, layout: Layout, known_cells: Collection[str] = ()) -> TypedTable:
    """`known_cells` are those of the table that this one follows."""
    check_layout(table, bool(layout.header or table.sheet.header))
    roles = Roles(table, layout.given("lexeme"), layout.spelling)
    roles.name_attributes(layout.attributes)
    roles.find(_LEXEME)
    ignored = [table.named(name) for name in layout.ignore if not known_cells or table.has(name)]
    columns = _cell_columns(roles, {*map(plain, known_cells)}, ignored)
    note_a_second_header(table, columns)
    roles.set_aside += columns
    names = _naming_column(roles, columns)
    sorting = [column for column in roles.free if plain(column.name) in SYSTEM_NAMES]
    roles.set_aside += sorting

    slots, lemmas = _slots(roles, names, columns, sorting)
    if "lexeme" not in roles or not could_be_lemmas(names, columns):
        lemmas = []
    clauses = [] if names in columns else [f"lexemes in {names}"]
    if columns:
        clauses.append(f"cells in {listing(columns, MOST_NAMED)}")
    clauses += [f"{column} sorts the lexemes" for column in sorting]
    cells = [column.name for column in columns]
    return TypedTable(roles, slots, cells, clauses, lemmas, is_wide=True)


def _slots(
    roles: Roles, names: Column, cells: list[Column], sorting: list[Column]
) -> tuple[list[ParadigmSlot], list[ParadigmSlot]]:
    """Those of the cells, and those of the lexemes' names."""
    table, attributes = roles.table, roles.attributes.values()
    slots, lemmas, lexemes = [], [], _Lexemes()
    for row in table.rows:
        texts = [row.cell(column.index) for column in cells]
        longest = max(texts, key=len, default="")
        forms = [forms_in(text, longest if longest != text else "") for text in texts]
        lemma = forms_in(row.cell(names.index), longest)
        name = row.cell(names.index) if lemma else _first_form(forms)
        values = tuple(as_integer(row.cell(column.index)).casefold() for column in attributes)
        system = " ".join(row.cell(column.index) for column in sorting).casefold()
        heading = lexemes.heading(Heading(name, values, system, row.number), forms)
        for column, variants in zip(cells, forms, strict=True):
            cell = column.name
            slots.append(ParadigmSlot(heading, cell, variants, row.number, column.index, cell))
        lemmas.append(ParadigmSlot(heading, LEMMA, lemma, row.number, names.index, names.name))
    if lexemes.repeats:
        table.notices.append(
            f"{place(table.name, *lexemes.repeats)}: joined with an earlier row, which has "
            "the same name and agrees in its forms."
        )
    return slots, lemmas


def _first_form(forms: Iterable[tuple[str, ...] | None]) -> str:
    return next(chain.from_iterable(filter(None, forms)), "")


class _Lexemes:
    """Rows of one name are one lexeme if they share two forms and differ in none. Else they are
    homonyms."""

    def __init__(self) -> None:
        self.repeats: list[int] = []
        self._earlier: dict[Heading, list[tuple[Heading, Sequence[object]]]] = {}

    def heading(self, heading: Heading, forms: Sequence[object]) -> Heading:
        namesakes = self._earlier.setdefault(heading.without_row, [])
        for other, others in namesakes[:MOST_COMPARED]:
            agreeing = [a == b for a, b in zip(forms, others, strict=True) if a and b]
            if all(agreeing) and (len(agreeing) > 1 or forms == others):
                self.repeats.append(heading.row)
                return other
        namesakes.append((heading, forms))
        return heading


def _cell_columns(roles: Roles, known: set[str], ignored: list[Column]) -> list[Column]:
    table = roles.table
    free = [column for column in table.columns if column not in roles.used + ignored]
    unlabelled = [column for column in free if plain(column.name) not in _LABELS]
    worded = [column for column in unlabelled if column.distinct and not column.has_numbers]
    fullest = sorted(worded, key=lambda column: -len(column.distinct))[:MOST_COMPARED]
    fullest += [roles["lexeme"]] if "lexeme" in roles else []
    tags = set(chain.from_iterable(name_parts(column.name) for column in worded))
    columns = [
        column
        for column in free
        if plain(column.name) in known
        or (column in worded and _is_related(column, fullest))
        or (not column.distinct and not tags.isdisjoint(name_parts(column.name)))
    ]
    nameless = [column for column in columns if not column.name and column.index]
    if nameless:
        raise InputError(
            f"{table.name}: there are forms but no heading in {listing(nameless)}. Name each "
            f"cell. {ONE_HEADER}"
        )
    columns = [column for column in columns if column.name]
    twice = repeated(column.name for column in columns)
    if twice:
        raise InputError(
            f"{table.name}: the header names {listing(twice)} twice. Rename one column, "
            f"or put variants into one cell, as in roofs/rooves. {ONE_HEADER}"
        )
    if len(columns) + ("lexeme" in roles) < (1 if known else 2):
        raise InputError(
            f"{table.name}: found no two columns of related forms. Give each cell a "
            "column with its name above it, or name the columns of a long table with --lexeme, "
            "--cell and --form."
        )
    return columns


def _is_related(column: Column, others: list[Column]) -> bool:
    """Its forms are like another column's, or no row has both to show that they are not."""
    filled = [forms_in(cell, "") for cell in column.cells]
    compared = [
        other
        for other in others
        if other is not column and any(map(all, zip(filled, other.cells, strict=True)))
    ]
    return not compared or any(column.likeness(other) > RELATED for other in compared)


def _naming_column(roles: Roles, cells: list[Column]) -> Column:
    """That of the lexemes, else a first column or one of glosses that tells the rows apart, else
    the first cell."""
    if "lexeme" in roles:
        return roles["lexeme"]
    for column in roles.free:
        is_apt = column.index == 0 or plain(column.name) in ("gloss", "meaning", "translation")
        if is_apt and 2 * len(column.distinct) > len(roles.table.rows):
            roles.set_aside.append(column)
            return column
    return cells[0]
