"""The slots of one file of paradigms, whether its table is long or wide."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from sublex.errors import InputError, LimitError, listing
from sublex.formats.layout import Layout
from sublex.formats.paradigms.long_slots import find_long_roles, long_slots
from sublex.formats.paradigms.slots import TypedTable
from sublex.formats.paradigms.wide_slots import wide_slots
from sublex.formats.source import Source
from sublex.formats.tables.faults import refuse_faults
from sublex.formats.tables.header import find_table
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.long import LONG_ROLES
from sublex.formats.tables.names import plain
from sublex.formats.tables.sheets import Sheet, read_sheet

MAX_SLOTS = 3_000_000  # lexemes × cells


def read_slots(source: Source, layout: Layout, known_cells: Sequence[str] = ()) -> TypedTable:
    """`known_cells` are those of the table or model that this one follows."""
    sheet = read_sheet(source, layout.encoding, layout.sheet, layout.spelling)
    if len(sheet.rows) > MAX_SLOTS:
        raise LimitError(f"{source.name} has over {MAX_SLOTS:,} rows. Use fewer lexemes.")
    words = 1 if known_cells else 2
    # What is noticed in trying the sheet as a long table does not hold if it is a wide one.
    trial = replace(sheet, notices=list(sheet.notices))
    header = False if layout.header is None and _is_tagged(sheet) else layout.header
    table = find_table(trial, header, layout.column_names, words)
    if known_cells:
        _check_attributes(sheet, layout.attributes)
        layout = _without_absent_columns(layout, table)
    roles = find_long_roles(table, layout)
    if roles:
        refuse_faults(table, roles.used)
        typed = long_slots(roles)
    elif layout.header is False:
        raise InputError(
            f"{source.name} needs a header that names its cells, or else three columns: "
            "lexeme, form and cell."
        )
    else:
        table = find_table(sheet, True, [*layout.column_names, *known_cells], words)
        refuse_faults(table, table.columns)
        typed = wide_slots(table, layout, known_cells)
    if known_cells:
        typed.follow(known_cells)
    return typed


def _is_tagged(sheet: Sheet) -> bool:
    """Whether it starts as UniMorph does, whose tags such as N;GEN;PL could pass for a header."""
    cells = next((row.cells for row in sheet.rows if row.filled > 1), [])
    return len(cells) in (3, 4) and sum(";" in cell for cell in cells) == 1 and ";" not in cells[0]


def _check_attributes(sheet: Sheet, attributes: Sequence[str]) -> None:
    top = set(map(plain, chain.from_iterable(row.cells for row in sheet.rows[:20])))
    lacking = [name for name in attributes if not (plain(name) in top or "column" in name)]
    if lacking:
        raise InputError(f"{sheet.name} lacks {listing(lacking)}, which is learned from. Add it.")


def _without_absent_columns(layout: Layout, table: InputTable) -> Layout:
    """A second table need not have the columns that were named for the first."""
    named = layout.given(*LONG_ROLES)
    absent = [role for role, name in named.items() if name and not table.has(str(name))]
    return replace(layout, **dict.fromkeys(absent))  # type: ignore[arg-type]
