"""The one table reader: any delimited text or workbook, as numbered rows of trimmed cells."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sublex.errors import InputError, place
from sublex.formats.source import Source
from sublex.formats.tables.cells import parse_number
from sublex.formats.tables.delimited import Line, find_delimiter, read_delimited
from sublex.formats.tables.workbooks import is_workbook, read_workbook
from sublex.phonology.symbols import code_points

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_JOINERS = "\u200c\u200d"  # part of the spelling in some scripts
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMAL = re.compile(r"-?\d+([.,])\d+")
_COMMENT = re.compile(r"#\s+\w\w|```\w*$")  # or the fence around a table that was pasted


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


@dataclass
class Sheet:
    name: str
    rows: list[Row]
    header: bool | None = None  # whether it has one, where that is certain
    typed: bool = True  # by someone who could leave a cell out; not so a workbook's rows
    delimiter: str = "\t"
    notices: list[str] = field(default_factory=list)

    def note_titles(self, rows: Sequence[Row]) -> None:
        if rows:
            where = place(self.name, *(row.number for row in rows))
            self.notices.append(f"{where}: skipped as a title.")

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """Those that other numbers leave no doubt about, or else what goes with the delimiter."""
        marks = set()
        for cell in set(chain.from_iterable(row.cells for row in self.rows)):
            decimal = _DECIMAL.fullmatch(cell)
            if decimal and not _THOUSANDS.fullmatch(cell):
                marks.add(decimal[1])
        return marks or {"," if self.delimiter == ";" else "."}

    def number(self, row: Row, column: int) -> float:
        """A cell as a number. One that could be read in two ways, as 1.200 can, is an error."""
        cell = row.cell(column)
        value, grouped = parse_number(cell), _THOUSANDS.fullmatch(cell)
        if grouped and grouped[1] not in self._decimal_marks:
            mark = "comma" if grouped[1] == "," else "point"
            problem = f"could have a decimal {mark} or a thousands {mark}. Write it without one"
        elif value is None:
            problem = "is not a number. Correct it"
        else:
            return value
        raise InputError(
            f'{place(self.name, row.number)}: "{cell}" in column {column + 1} {problem}.'
        )

    def amount(self, row: Row, column: int) -> float:
        value = self.number(row, column)
        if value < 0:
            raise InputError(
                f"{place(self.name, row.number)}: a count or weight is below 0. Correct it."
            )
        return value


def read_sheet(
    source: Source, encoding: str = "utf-8", sheet: str | None = None, spelling: bool = False
) -> Sheet:
    result = Sheet(source.name, [], source.header, typed=not is_workbook(source))
    lines: Iterable[Line]
    if is_workbook(source):
        lines = enumerate(read_workbook(source, sheet, result.notices), 1)
        has_invisibles = True
    else:
        text = source.text(encoding)
        result.delimiter = find_delimiter(text)
        lines = read_delimited(text, result.delimiter, source.name)
        has_invisibles = not text.isascii() and bool(_INVISIBLE.search(text))
    if has_invisibles:
        lines = _without_invisibles(lines, result, kept=_JOINERS if spelling else "")
    comments = []
    for number, cells in lines:
        row = Row(number, list(map(str.strip, cells)).copy())  # a copy has no spare room
        if _COMMENT.match(row.cell(0)):
            comments.append(number)
        elif any(row.cells):
            result.rows.append(row)
    if comments:
        result.notices.append(f"{place(source.name, *comments)}: skipped as a comment.")
    if not result.rows:
        raise InputError(f"{source.name} is empty. Give a file with one row for each item.")
    return result


def read_cells(
    source: Source, encoding: str = "utf-8", sheet: str | None = None
) -> tuple[list[list[str]], str]:
    """For editing: every row as it stands, blank ones and comments too, and the delimiter."""
    if is_workbook(source):
        return read_workbook(source, sheet, []), "\t"
    text = source.text(encoding)
    delimiter = find_delimiter(text)
    return [cells for _, cells in read_delimited(text, delimiter, source.name)], delimiter


def _without_invisibles(lines: Iterable[Line], sheet: Sheet, kept: str) -> Iterator[Line]:
    rows_with: dict[str, list[int]] = {}
    for number, cells in lines:
        for mark in sorted(set(_INVISIBLE.findall("".join(cells))) - set(kept)):
            rows_with.setdefault(mark, []).append(number)
            cells = [cell.replace(mark, "") for cell in cells]
        yield number, cells
    for mark, numbers in rows_with.items():
        name = f"{unicodedata.name(mark).lower()} ({code_points(mark)})"
        sheet.notices.append(f"{place(sheet.name, *numbers)}: removed an invisible {name}.")
