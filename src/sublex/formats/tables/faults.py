"""Rows and cells that cannot mean what they seem to, whatever the table is of."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sublex.errors import InputError, place
from sublex.formats.tables.cells import is_formula_error
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES
from sublex.formats.tables.sheets import Row


class Fault(NamedTuple):
    row: int
    problem: str


def find_faults(table: InputTable, used: Sequence[Column]) -> list[Fault]:
    return [*formula_errors(table, used), *_ragged_rows(table, used)]


def refuse_faults(table: InputTable, used: Sequence[Column]) -> None:
    faults = find_faults(table, used)
    if faults:
        raise InputError(*(fault.problem for fault in faults))


def formula_error(source: str, row: Row, column: int) -> str:
    letters, number = "", column + 1
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return (
        f"{place(source, row.number)}: cell {letters}{row.number} holds the error "
        f"{row.cell(column)}. Correct its formula, or type its value."
    )


def formula_errors(table: InputTable, used: Sequence[Column]) -> Iterator[Fault]:
    for column in dict.fromkeys(used):
        errors = set(filter(is_formula_error, column.distinct))
        if not errors:
            continue
        for row in table.rows:
            if row.cell(column.index) in errors:
                yield Fault(row.number, formula_error(table.name, row, column.index))


def _ragged_rows(table: InputTable, used: Sequence[Column]) -> Iterator[Fault]:
    """A row may stop short only where no cell can have slipped into another column's place."""
    if not table.header or not table.sheet.typed:
        return
    width = max(i + 1 for i, name in enumerate(table.header) if name)
    ragged = [
        row for row in table.rows if len(row.cells) < width or any(row.cells[len(table.header) :])
    ]
    if not ragged:
        return
    optional = [_may_be_left_off(column, used) for column in table.columns[:width]]
    whole = [row for row in table.rows if len(row.cells) >= width]
    contents = [_Contents.of(whole, column) for column in range(width)]
    short = []
    for row in ragged:
        size = len(row.cells)
        if size < width and all(optional[size:]) and not _has_slipped(row, contents):
            short.append(row.number)
            continue
        yield Fault(
            row.number,
            f"{place(table.name, row.number)}: it has {size} cells, but the header "
            f"has {width}. Give it one for each column, even if that is empty.",
        )
    if short:
        table.notices.append(
            f"{place(table.name, *short)}: fewer cells than the header has. "
            "The last are taken to be empty."
        )


class _Contents(NamedTuple):
    """What one column holds."""

    cells: set[str]
    shortest: int
    longest: int

    @classmethod
    def of(cls, rows: Iterable[Row], column: int) -> "_Contents":
        cells = {row.cell(column) for row in rows} - {""}
        lengths = set(map(len, cells)) or {0}
        return cls(cells, min(lengths), max(lengths))


def _has_slipped(row: Row, contents: Sequence[_Contents]) -> bool:
    """Whether the last cell is a later column's value, or as short as only its values are."""
    cell = row.cells[-1]
    here, *later = contents[len(row.cells) - 1 :]
    if not cell or cell in here.cells:
        return False
    return any(cell in other.cells or len(cell) <= other.longest < here.shortest for other in later)


def _may_be_left_off(column: Column, used: Sequence[Column]) -> bool:
    places = {other.index for other in used}
    used_come_first = places == set(range(len(places)))
    filled = len(column.cells) - column.cells.count("")
    seldom_filled = 0 < 2 * filled < len(column.cells)
    return used_come_first or seldom_filled or (column.head in NAMES["remark"] and not filled)
