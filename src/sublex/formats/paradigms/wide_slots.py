"""The slots of a wide table, which has a row for each lexeme and a column for each cell."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from sublex.errors import InputError, listing, place
from sublex.formats.layout import Layout
from sublex.formats.paradigms.slots import (
    MOST_COMPARED,
    RELATED,
    SYSTEM_NAMES,
    Heading,
    Slot,
    TypedTable,
    could_be_lemmas,
    forms_in,
)
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, Roles
from sublex.formats.tables.sheets import as_integer
from sublex.formats.tables.table import Column, Table
from sublex.learners.paradigms.lexemes import LEMMA
from sublex.operations.processes.analogy import rule_between

_LEXEME = Role("lexeme", NAMES["lexeme"])
_LABELS = NAMES["label"] | NAMES["remark"] | NAMES["class"] | {*SYSTEM_NAMES}
_SAMPLE = 200  # rows


def wide_slots(table: Table, layout: Layout, known_cells: Collection[str] = ()) -> TypedTable:
    """`known_cells` are those of the table that this one follows."""
    if not layout.header and not table.sheet.header and _starts_with_forms(table):
        raise InputError(
            f"{place(table.sheet.name, table.rows[0].number - 1)}: these look like forms, and not "
            "like the names of cells. Add a row of names above them, or else --header."
        )
    roles = Roles(table, layout.given("lexeme"), layout.spelling)
    for name in layout.attributes:
        column = table.named(str(name))
        roles.attributes[column.title] = column
    roles.find(_LEXEME)
    columns = _cell_columns(roles, {*map(plain, known_cells)})
    roles.set_aside += columns
    names = _naming_column(roles, columns)
    sorting = [column for column in roles.free if plain(column.name) in SYSTEM_NAMES]
    roles.set_aside += sorting
    slots, lemmas = [], []
    for row in table.rows:
        texts = [row.cell(column.index) for column in columns]
        name = row.cell(names.index) or next(filter(None, texts), "")
        values = (as_integer(row.cell(c.index)).casefold() for c in roles.attributes.values())
        part = " ".join(row.cell(column.index) for column in sorting).casefold()
        heading, longest = (
            Heading(name, tuple(values), part, row.number),
            max(texts, key=len, default=""),
        )
        for column, text in zip(columns, texts, strict=True):
            forms = forms_in(text, longest if longest != text else "")
            slots.append(Slot(heading, column.name, forms, row.number, column.index, column.name))
        lemma = forms_in(row.cell(names.index), longest)
        lemmas.append(Slot(heading, LEMMA, lemma, row.number, names.index, names.name))
    clauses = [
        f"lexemes in {names}" * (names not in columns),
        f"cells in {listing(columns, 6)}" * bool(columns),
    ]
    clauses += [f"{column} sorts the lexemes" for column in sorting]
    if "lexeme" not in roles or not could_be_lemmas(names, columns):
        lemmas = []
    cells = [column.name for column in columns]
    return TypedTable(roles, slots, cells, clauses, lemmas, is_wide=True)


def _starts_with_forms(table: Table) -> bool:
    """Whether most neighbours in the header differ as some row's forms do."""
    likely = []
    for one, other in pairwise(column for column in table.columns if column.name):
        pairs = zip(one.cells[:_SAMPLE], other.cells, strict=False)
        rules = {rule_between(*pair) for pair in pairs if all(pair)}
        likely.append(rule_between(one.name, other.name) in rules)
    return any(likely) and 2 * sum(likely) >= len(likely)


def _cell_columns(roles: Roles, known: set[str]) -> list[Column]:
    table = roles.table
    free = [column for column in table.columns if column not in roles.used]
    unlabelled = [column for column in free if plain(column.name) not in _LABELS]
    worded = [column for column in unlabelled if column.distinct and not column.has_numbers]
    fullest = sorted(worded, key=lambda column: -len(column.distinct))[:MOST_COMPARED]
    fullest += [roles["lexeme"]] if "lexeme" in roles else []
    columns = [
        column
        for column in free
        if plain(column.name) in known
        or (column in unlabelled and column.name and not column.distinct)
        or (column in worded and _is_related(column, fullest))
    ]
    if nameless := [column for column in columns if not column.name and column.index]:
        raise InputError(
            f"{table.sheet.name}: {listing(nameless)} has forms but no heading. Name its cell."
        )
    columns = [column for column in columns if column.name]
    if twice := [name for name, n in Counter(column.name for column in columns).items() if n > 1]:
        raise InputError(
            f"{table.sheet.name}: the header names {listing(twice)} twice. Rename one column, "
            "or put variants into one cell, as in roofs/rooves."
        )
    if len(columns) + ("lexeme" in roles) < (1 if known else 2):
        raise InputError(
            f"{place(table.sheet.name)}: found no two columns of related forms. Give each cell a "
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
    """That of the lexemes, else a first column that tells the rows apart, else the first cell."""
    if "lexeme" in roles:
        return roles["lexeme"]
    first = roles.table.columns[0]
    if first in roles.free and 2 * len(first.distinct) > len(roles.table.rows):
        roles.set_aside.append(first)
        return first
    return cells[0]
