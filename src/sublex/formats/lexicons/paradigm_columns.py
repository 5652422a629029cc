"""The columns of a table of whole paradigms, where two of its cells are to be learned as pairs."""

import re
from dataclasses import replace

from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.long import CELL, CONCEPT, LEXEME, LONG_ROLES, tag_set
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Roles, word_role
from sublex.formats.tables.sheets import Sheet
from sublex.learners.lexicon import Lexicon

_FORM = word_role("form", NAMES["form"], required=False)
_HEADER_ROWS = 3  # with any titles
_TAGS = re.compile(r"[A-Z.]+(;[^\s;]+)+")  # UniMorph's


def wide_layout(sheet: Sheet, layout: Layout) -> Layout:
    """Where the two cells head columns of their own, those are the base and the derivative."""
    if layout.cells is None or any(layout.given(*LONG_ROLES).values()):
        return layout
    base, derivative = layout.cells
    for row in sheet.rows[:_HEADER_ROWS]:
        if {plain(base), plain(derivative)} <= set(map(plain, row.cells)):
            return replace(layout, cells=None, base=base, derivative=derivative)
    return layout


def long_roles(table: InputTable, layout: Layout) -> Roles | None:
    """The lexeme, cell and form columns, if this is a long table."""
    if not table.header and layout.cell is None:
        if not (layout.cells or _is_unimorph(table, layout)):
            return None
        return Roles(table, {"lexeme": 1, "form": 2, "cell": 3})
    roles = Roles(table, layout.given(*LONG_ROLES), layout.spelling)
    is_cldf = {"languageid", "parameterid"} <= set(map(plain, table.header))
    asked = layout.cells or any(map(roles.is_given, LONG_ROLES))
    if not asked and (layout.base or not (is_cldf or roles.candidates(CELL))):
        return None
    for role in (LEXEME, CELL, _FORM, CONCEPT):
        roles.find(role)
    if all(role in roles for role in LONG_ROLES):
        return roles
    if asked or is_cldf:
        raise InputError(
            f"{table.name} has one form a row. Name the columns that pair the forms with "
            f"--lexeme, --cell and --form. Its columns are: {listing(table.header, 20)}."
        )
    return None


def _is_unimorph(table: InputTable, layout: Layout) -> bool:
    if len(table.columns) < 3 or layout.attributes or layout.base is not None:
        return False
    column = table.columns[2]
    tagged = set(filter(_TAGS.fullmatch, column.distinct))
    mostly = 2 * sum(cell in tagged for cell in column.cells) > len(table.rows)
    return mostly and len(set(map(tag_set, column.distinct))) > 1


def pairing_statement(roles: Roles, lexicon: Lexicon) -> str:
    roles.attributes = {name: roles.table.named(name) for name in lexicon.attributes}
    base, derivative = lexicon.cells
    return roles.statement(
        counted(len(lexicon.entries), "pair"),
        f"from {base} to {derivative}, by the cells in {roles['cell']}",
        f"lexemes in {roles['lexeme']}",
        f"forms in {roles['form']}",
        carries=True,
    )
