"""The slots of a long table."""

import re
from collections import Counter

from sublex.errors import InputError, place
from sublex.formats.layout import Layout
from sublex.formats.paradigms.slots import (
    SYSTEM_NAMES,
    Heading,
    ParadigmSlot,
    TypedTable,
    could_be_lemmas,
    forms_in,
)
from sublex.formats.tables.cells import ALIKE, as_integer
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.long import CELL, CONCEPT, LEXEME, LONG_ROLES, tag_set, typed_forms
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Roles, word_role
from sublex.learners.paradigms.lexemes import LEMMA

_FORM = word_role("form", NAMES["form"] | {"wordform"}, required=False)
_PARTS_OF_SPEECH = frozenset(("n", "propn", "adj", "v", "adv", "pro", "det", "num"))  # UniMorph's


def find_long_roles(table: InputTable, layout: Layout) -> Roles | None:
    """The lexeme, cell and form columns, unless this is a wide table."""
    roles = Roles(table, layout.given(*LONG_ROLES), layout.spelling)
    roles.name_attributes(layout.attributes)
    if not table.header:
        return _by_order(roles)
    for role in (LEXEME, CONCEPT, CELL):
        roles.find(role)
    if "lexeme" in roles and "cell" not in roles and roles.candidates(_FORM):
        _find_cell_column(roles)
    if "cell" not in roles and not roles.is_given("form"):
        return None
    named = [column for column in table.columns if _FORM.is_named(column)]
    if not roles.find(_FORM) and named:  # a table of nothing but gaps has no words to know it by
        roles.columns["form"] = named[0]
    if not all(role in roles for role in LONG_ROLES):
        missing = next(role for role in LONG_ROLES if role not in roles)
        raise InputError(
            f"{table.name} has one form a row, but no column is headed {missing}. "
            f"Name that column with --{missing}."
        )
    return roles


def _by_order(roles: Roles) -> Roles | None:
    """Without a header there are three columns, and the cells' names recur most."""
    table = roles.table
    columns = [column for column in table.columns if column not in roles.used]
    for role in LONG_ROLES:
        if role in roles:
            continue
        if not columns:
            return None
        is_open = role == "cell" and "form" not in roles
        roles.columns[role] = min(columns, key=_unlike_cells) if is_open else columns[0]
        columns.remove(roles[role])
    is_given = any(map(roles.is_given, LONG_ROLES))
    repeats = len(roles["lexeme"].distinct) < len(table.rows)
    has_tags = all(";" in cell for cell in roles["cell"].distinct)
    is_unrelated = roles["lexeme"].likeness(roles["cell"]) < ALIKE
    is_narrow = len(roles.free) <= 1 and len(roles["cell"].distinct) < len(table.rows)
    return roles if is_given or has_tags or (repeats and is_unrelated and is_narrow) else None


def _unlike_cells(column: Column) -> tuple[int, int, int]:
    tagged = sum(";" in cell for cell in column.cells)
    return column.cells.count(""), -tagged, len(column.distinct)


def _find_cell_column(roles: Roles) -> None:
    """Under any name, it is the one that tells a lexeme's rows apart and recurs across lexemes."""
    lexemes, rows = roles["lexeme"].cells, len(roles.table.rows)
    candidates = [
        column
        for column in roles.free
        if not (column.has_numbers or _FORM.is_named(column))
        and 2 * len(column.distinct) <= rows
        and len(set(zip(lexemes, column.cells, strict=True))) > max(0.8 * rows, len(set(lexemes)))
    ]
    if len(candidates) > 1:
        raise roles.question("cell", candidates)
    if candidates:
        roles.columns["cell"] = candidates[0]


def long_slots(roles: Roles) -> TypedTable:
    table, lexemes, forms = roles.table, roles["lexeme"], roles["form"]
    rows = zip(table.rows, lexemes.cells, roles["cell"].cells, strict=True)
    unnamed = [row.number for row, lexeme, cell in rows if not (lexeme and cell)]
    if unnamed:
        raise InputError(
            f"{place(table.name, *unnamed)}: the lexeme or the cell is missing. Fill it in."
        )
    names = _one_name_each(roles["cell"])
    homonyms = [column for column in roles.free if plain(column.name) in SYSTEM_NAMES]
    roles.set_aside += homonyms
    headings, cells, texts = _headings(roles, homonyms), roles["cell"].cells, typed_forms(forms)
    slots = []
    for heading, cell, text, row in zip(headings, cells, texts, table.rows, strict=True):
        variants = forms_in(text, heading.name)
        slots.append(ParadigmSlot(heading, names[cell], variants, row.number, forms.index, cell))
    clauses = [f"lexemes in {lexemes}", f"cells in {roles['cell']}", f"forms in {forms}"]
    clauses += [f"{column} sorts the lexemes" for column in homonyms]
    lemmas = []
    if could_be_lemmas(lexemes, [forms]):
        for heading, number in {slot.lexeme: slot.row for slot in reversed(slots)}.items():
            lemmas.append(
                ParadigmSlot(heading, LEMMA, (heading.name,), number, lexemes.index, LEMMA)
            )
    return TypedTable(roles, slots, sorted(set(names.values())), clauses, lemmas, is_wide=False)


def _one_name_each(cells: Column) -> dict[str, str]:
    """Tags are a set, in any order or letter case. A cell goes by its commonest spelling."""
    counts = Counter(cells.cells)
    commonest: dict[frozenset[str], str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        commonest.setdefault(tag_set(name), name)
    return {name: commonest[tag_set(name)] for name in counts}


def _headings(roles: Roles, homonyms: list[Column]) -> list[Heading]:
    """Of each row."""
    tagged = {cell: _part_of_speech(cell) for cell in roles["cell"].distinct}
    labels = zip(
        map(tagged.get, roles["cell"].cells), *(column.cells for column in homonyms), strict=True
    )
    systems = [" ".join(filter(None, names)).casefold() for names in labels]
    lexemes = list(zip(roles["lexeme"].cells, systems, strict=True))
    attributes = [_attribute_values(column, lexemes) for column in roles.attributes.values()]
    return [
        Heading(name, tuple(values), system)
        for (name, system), *values in zip(lexemes, *attributes, strict=True)
    ]


def _part_of_speech(cell: str) -> str:
    """Among a cell's tags. A verb's participle may be tagged as an adjective too."""
    if ";" not in cell:
        return ""
    tags = {re.sub(r"\..*", "", tag) for tag in tag_set(cell)}
    return "v" if "v" in tags else min(tags & _PARTS_OF_SPEECH, default="")


def _attribute_values(column: Column, lexemes: list[tuple[str, str]]) -> list[str]:
    """Of each row. An attribute may be given on only some of a lexeme's rows."""
    values = [as_integer(cell).casefold() for cell in column.cells]
    rows = list(zip(lexemes, values, strict=True))
    given = {lexeme: value for lexeme, value in sorted(rows) if value}
    return [value or given.get(lexeme, "") for lexeme, value in rows]
