"""The columns of a table of pairs, and the line that says how they were read."""

import re
from dataclasses import replace

from sublex.errors import counted
from sublex.formats.layout import Layout
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.roles import Roles, number_role, text_role
from sublex.formats.tables.sheets import Row, Sheet

PAIR = ("base", "derivative")
_OPTIONAL = (
    *map(number_role, ("probability", "count", "frequency")),
    *map(text_role, ("underlying", "morphemes")),
)
_CLAUSES = {
    "probability": "weighted by {}",
    "count": "each base shared out by the counts in {}",
    "frequency": "{} only carried through, since each word counts once",
    "underlying": "underlying forms in {}",
    "morphemes": "morphemes in {}",
}
_SEPARATORS = {r"\s*(?:→|-?>| ~ )\s*": (2,), " {2,}": (2, 3), " ": (2,)}  # and how many cells


def with_two_columns(sheet: Sheet) -> Sheet:
    """Two words a line, with only an arrow or spaces between them, are a pair too."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    for separator, widths in _SEPARATORS.items():
        rows = [Row(row.number, re.split(separator, row.cell(0))) for row in sheet.rows]
        if sum(len(row.cells) in widths for row in rows) >= 0.9 * len(rows):
            return replace(sheet, rows=rows)
    return sheet


def pair_roles(table: InputTable, layout: Layout) -> Roles:
    roles = Roles(table, layout.given(*PAIR, *(role.name for role in _OPTIONAL)), layout.spelling)
    roles.name_attributes(layout.attributes)
    for role in _OPTIONAL:
        roles.find(role)
    roles.find_pair()
    if roles.is_given("count") and not roles.is_given("probability"):
        roles.columns.pop("probability", None)
    if "probability" in roles:
        roles.columns.pop("count", None)
    if not (table.header or roles.is_given("probability") or roles.is_given("count")):
        _find_unnamed_weights(roles)
    return roles


def _find_unnamed_weights(roles: Roles) -> None:
    """Without a header, numbers after the pair are probabilities, or counts if any is above 1."""
    sheet, after = roles.table.sheet, max(roles[role].index for role in PAIR) + 1
    column = next((column for column in roles.free if column.index == after), None)
    if column is None or not column.has_numbers:
        return
    if max(sheet.number(row, after) for row in roles.table.rows if row.cell(after)) <= 1:
        roles.columns["probability"] = column
        return
    roles.columns["count"] = column
    sheet.notices.append(
        f"{sheet.name}: {column} is read as counts, which only share out each base among its "
        f"derivatives. --probability {after + 1} makes the numbers weights."
    )


def pair_statement(roles: Roles, pairs: int) -> str:
    direction = f"from {roles['base']} to {roles['derivative']}"
    clauses = [text.format(roles[role]) for role, text in _CLAUSES.items() if role in roles]
    return roles.statement(counted(pairs, "pair"), direction, *clauses, carries=True)
