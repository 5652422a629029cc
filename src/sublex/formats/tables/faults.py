"""Rows and cells that cannot mean what they seem to, whatever the table is of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sublex.errors import place
from sublex.formats.tables.names import NAMES
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import Column, InputTable

_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|GETTING_DATA|[A-Z/0]+!)|Err:\d+")


def find_faults(table: InputTable, used: Sequence[Column]) -> tuple[list[str], set[int]]:
    """The problems, and the numbers of the rows that have them."""
    faults = [*_formula_errors(table, used), *_ragged_rows(table, used)]
    return [problem for _, problem in faults], {row.number for row, _ in faults}


def is_formula_error(cell: str) -> bool:
    return bool(_FORMULA_ERROR.fullmatch(cell))


def formula_error(source: str, row: Row, column: int) -> str:
    letters, number = "", column + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return (
        f"{place(source, row.number)}: cell {letters}{row.number} holds the error "
        f"{row.cell(column)}. Correct its formula, or type its value."
    )


def _formula_errors(table: InputTable, used: Sequence[Column]) -> Iterator[tuple[Row, str]]:
    for column in dict.fromkeys(used):
        errors = {cell for cell in column.distinct if cell[0] in "#E" and is_formula_error(cell)}
        for row in table.rows if errors else ():
            if row.cell(column.index) in errors:
                yield row, formula_error(table.sheet.name, row, column.index)


def _ragged_rows(table: InputTable, used: Sequence[Column]) -> Iterator[tuple[Row, str]]:
    """A row may stop short only where no cell can have slipped into another column's place."""
    if not table.header or not table.sheet.typed:
        return
    width = max(i + 1 for i, name in enumerate(table.header) if name)
    ragged = [r for r in table.rows if len(r.cells) < width or any(r.cells[len(table.header) :])]
    optional = [_may_be_left_off(column, used) for column in table.columns[:width] if ragged]
    whole = [row for row in table.rows if len(row.cells) >= width] if ragged else []
    values = [_Values.of(row.cell(i) for row in whole) for i in range(width)]
    short = []
    for row in ragged:
        size = len(row.cells)
        if size < width and all(optional[size:]) and not _has_slipped(row, values):
            short.append(row.number)
            continue
        problem = (
            f"{place(table.sheet.name, row.number)}: it has {len(row.cells)} cells, but the header "
            f"has {width}. Give it one for each column, even if that is empty."
        )
        yield row, problem
    if short:
        table.sheet.notices.append(
            f"{place(table.sheet.name, *short)}: fewer cells than the header has. "
            "The last are taken to be empty."
        )


class _Values(NamedTuple):
    """What one column holds."""

    cells: set[str]
    lengths: set[int]

    @classmethod
    def of(cls, cells: Iterable[str]) -> "_Values":
        filled = set(cells) - {""}
        return cls(filled, set(map(len, filled)))


def _has_slipped(row: Row, values: Sequence[_Values]) -> bool:
    """Whether the last cell is a later column's value, or as short as only its values are."""
    cell, (own, *later) = row.cells[-1], values[len(row.cells) - 1 :]
    if not cell or cell in own.cells:
        return False
    return any(
        cell in other.cells
        or len(cell) <= max(other.lengths, default=0) < min(own.lengths, default=0)
        for other in later
    )


def _may_be_left_off(column: Column, used: Sequence[Column]) -> bool:
    places = {other.index for other in used}
    used_come_first = places == set(range(len(places)))
    filled = len(column.cells) - column.cells.count("")
    seldom_filled = 0 < 2 * filled < len(column.cells)
    return used_come_first or seldom_filled or (column.head in NAMES["remark"] and not filled)
