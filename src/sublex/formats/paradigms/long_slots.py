"""The slots of a long table."""

from collections import Counter

from sublex.errors import InputError, place
from sublex.formats.layout import Layout
from sublex.formats.paradigms.long import CONCEPT, LONG_ROLES, cldf_sounds, tag_set
from sublex.formats.paradigms.slots import (
    SYSTEM_NAMES,
    Heading,
    Slot,
    TypedTable,
    could_be_lemmas,
    forms_in,
)
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, Roles, text_role, word_role
from sublex.formats.tables.sheets import as_integer
from sublex.formats.tables.table import ALIKE, Column, InputTable
from sublex.learners.paradigms.lexemes import LEMMA

_LEXEME = Role("lexeme", NAMES["lexeme"] - {"parameterid"})
_FORM = word_role("form", NAMES["form"] | {"wordform"}, required=False)
_PARTS_OF_SPEECH = frozenset(("n", "propn", "adj", "v", "adv", "pro", "det", "num"))  # UniMorph's


def find_long_roles(table: InputTable, layout: Layout) -> Roles | None:
    """The lexeme, cell and form columns, unless this is a wide table."""
    roles = Roles(table, layout.given(*LONG_ROLES), layout.spelling)
    roles.name_attributes(layout.attributes)
    if not table.header:
        return _by_order(roles)
    for role in (_LEXEME, CONCEPT, text_role("cell")):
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
            f"{table.sheet.name} has one form a row, but no column is headed {missing}. "
            f"Name that column with --{missing}."
        )
    return roles


def _by_order(roles: Roles) -> Roles | None:
    """Without a header there are three columns, and the cells' names recur most."""
    table = roles.table
    columns = [column for column in table.columns if column not in roles.used]
    for role in (role for role in ("lexeme", "cell", "form") if role not in roles):
        if role == "cell" and len(columns) > 1 and "form" not in roles:
            columns.insert(0, columns.pop(columns.index(min(columns, key=_unlike_cells))))
        if not columns:
            return None
        roles.columns[role] = columns.pop(0)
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
    found = [
        column
        for column in roles.free
        if not (column.has_numbers or _FORM.is_named(column))
        and 2 * len(column.distinct) <= rows
        and len(set(zip(lexemes, column.cells, strict=True))) > max(0.8 * rows, len(set(lexemes)))
    ]
    if len(found) > 1:
        raise roles.question("cell", found)
    if found:
        roles.columns["cell"] = found[0]


def long_slots(roles: Roles) -> TypedTable:
    table, lexemes, forms = roles.table, roles["lexeme"], roles["form"]
    rows = zip(table.rows, lexemes.cells, roles["cell"].cells, strict=True)
    if unnamed := [row.number for row, lexeme, cell in rows if not (lexeme and cell)]:
        raise InputError(
            f"{place(table.sheet.name, *unnamed)}: the lexeme or the cell is missing. Fill it in."
        )
    names = _one_name_each(roles["cell"])
    homonyms = [column for column in roles.free if plain(column.name) in SYSTEM_NAMES]
    roles.set_aside += homonyms
    is_cldf = plain(forms.name) == "segments"
    slots = []
    for heading, cell, row in zip(
        _headings(roles, homonyms), roles["cell"].cells, table.rows, strict=True
    ):
        text = cldf_sounds(row.cell(forms.index)) if is_cldf else row.cell(forms.index)
        variants = forms_in(text, heading.name)
        slots.append(Slot(heading, names[cell], variants, row.number, forms.index, cell))
    clauses = [f"lexemes in {lexemes}", f"cells in {roles['cell']}", f"forms in {forms}"]
    clauses += [f"{column} sorts the lexemes" for column in homonyms]
    lemmas = []
    if could_be_lemmas(lexemes, [forms]):
        for heading, number in {slot.lexeme: slot.row for slot in reversed(slots)}.items():
            lemmas.append(Slot(heading, LEMMA, (heading.name,), number, lexemes.index, LEMMA))
    return TypedTable(roles, slots, sorted(set(names.values())), clauses, lemmas, is_wide=False)


def _one_name_each(cells: Column) -> dict[str, str]:
    """Tags are a set, in any order or letter case. A cell goes by its commonest spelling."""
    counts = Counter(cells.cells)
    commonest: dict[frozenset[str], str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        commonest.setdefault(tag_set(name), name)
    return {name: commonest[tag_set(name)] for name in counts}


def _headings(roles: Roles, homonyms: list[Column]) -> list[Heading]:
    """An attribute may be given on only some of a lexeme's rows."""
    parts = {}
    for cell in roles["cell"].distinct:
        tags = {tag.partition(".")[0] for tag in tag_set(cell)} if ";" in cell else set()
        parts[cell] = "v" if "v" in tags else min(tags & _PARTS_OF_SPEECH, default="")
    of_rows = [parts[cell] for cell in roles["cell"].cells]
    others = [
        " ".join(filter(None, names)).casefold()
        for names in zip(of_rows, *(column.cells for column in homonyms), strict=True)
    ]
    lexemes = list(zip(roles["lexeme"].cells, others, strict=True))
    columns = []
    for column in roles.attributes.values():
        values = [as_integer(value).casefold() for value in column.cells]
        given = dict(sorted(pair for pair in zip(lexemes, values, strict=True) if pair[1]))
        columns.append([v or given.get(x, "") for x, v in zip(lexemes, values, strict=True)])
    return [
        Heading(name, tuple(values), homonym)
        for (name, homonym), *values in zip(lexemes, *columns, strict=True)
    ]
