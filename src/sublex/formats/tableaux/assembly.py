"""From a table whose columns are known to its tableaux."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from sublex.errors import InputError, place
from sublex.formats.tableaux.candidates import (
    candidate_names,
    counted_once,
    overt_forms,
    read_counts,
    with_hands,
)
from sublex.formats.tableaux.columns import TableauColumns
from sublex.formats.tableaux.grouping import group_rows
from sublex.formats.tableaux.violations import read_violations
from sublex.formats.tables.faults import formula_errors
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.phonology.symbols import nfc

_NO_START = "the first tableau needs an input and a candidate."


def assemble(columns: TableauColumns) -> Tableaux:
    """The constraints are named as the header has them, and have no families yet."""
    roles, sheet = columns.roles, columns.roles.table.sheet
    problems = list(_problems(roles))
    if problems:
        raise InputError(*problems)
    _note_short_rows(columns)
    groups = group_rows(roles)
    rows, sizes = list(chain.from_iterable(groups)), list(map(len, groups))
    firsts = [group[0] for group in groups]
    tableau = np.repeat(np.arange(len(groups)), sizes)
    counts = read_counts(roles, rows)
    if columns.points_out_winners:
        counts = with_hands(roles, rows, tableau, counts)
    if "weight" in roles:
        counts *= np.repeat([_weight(group, roles) for group in groups], sizes)
    morphemes = None
    if "morphemes" in roles:
        morphemes = [split_morphemes(row.cell(roles["morphemes"].index)) for row in firsts]
    tableaux = Tableaux(
        constraints=[nfc(" ".join(column.name.split())) for column in columns.constraints],
        families=[],
        inputs=[nfc(row.cell(roles["input"].index)) for row in firsts],
        candidates=candidate_names(roles, rows),
        tableau=tableau,
        counts=counts,
        violations=read_violations(sheet, rows, [column.index for column in columns.constraints]),
        morphemes=morphemes,
        overt=overt_forms(roles, groups) if "parse" in roles else None,
    )
    return counted_once(tableaux, sheet, rows) if "parse" in roles else tableaux


def _problems(roles: Roles) -> Iterator[str]:
    name, rows = roles.table.name, roles.table.rows
    if not rows:
        yield f"{name}: {_NO_START}"
    elif not rows[0].cell(roles["input"].index):
        yield f"{place(name, rows[0].number)}: {_NO_START}"
    candidates = zip(rows, candidate_names(roles, rows), strict=True)
    blank = [row.number for row, candidate in candidates if not candidate]
    if blank:
        yield (
            f"{place(name, *blank)}: the candidate is missing. Write one, such as ∅, "
            "or delete the row."
        )
    yield from (fault.problem for fault in formula_errors(roles.table, roles.used))
    for column in roles.table.columns[roles["input"].index :]:
        if not column.name and column not in roles.used and column.distinct:
            stray = [row.number for row in rows if row.cell(column.index)]
            yield f"{place(name, *stray)}: {column} has no constraint's name. Add it to the header."


def _note_short_rows(columns: TableauColumns) -> None:
    """Only OTSoft's own layout, whose inputs have no heading, is known to leave off cells."""
    table, width = columns.roles.table, columns.constraints[-1].index + 1
    short = [row.number for row in table.rows if len(row.cells) < width]
    if short and columns.roles["input"].name:
        table.notices.append(
            f"{place(table.name, *short)}: fewer cells than the header has. The last are taken "
            "as 0."
        )


def _weight(rows: list[Row], roles: Roles) -> float:
    """On whichever of the tableau's rows it is written."""
    sheet, column = roles.table.sheet, roles["weight"].index
    weights = {sheet.amount(row, column) for row in rows if row.cell(column)}
    if len(weights) != 1:
        raise InputError(
            f"{place(sheet.name, *(row.number for row in rows))}: the tableau needs one value "
            f"in {roles['weight']}. Write the same on each of its rows."
        )
    return weights.pop()
