"""The one table reader: any delimited text or workbook, as numbered rows of trimmed cells."""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from sublex.errors import InputError, place
from sublex.formats.source import Source
from sublex.formats.tables.workbooks import is_workbook, read_workbook
from sublex.phonology.symbols import code_points

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_JOINERS = "\u200c\u200d"  # part of the spelling in some scripts
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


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
        cells = {cell for row in self.rows for cell in row.cells}
        plain = (re.fullmatch(r"-?\d+([.,])\d+", c) for c in cells if not _THOUSANDS.fullmatch(c))
        return {match[1] for match in plain if match} or {"," if self.delimiter == ";" else "."}

    def number(self, row: Row, column: int) -> float:
        """A cell as a number, which may have a decimal comma or a percent sign."""
        cell = row.cell(column)
        grouped = _THOUSANDS.fullmatch(cell)
        if grouped and grouped[1] not in self._decimal_marks:
            mark = "comma" if grouped[1] == "," else "point"
            problem = f"could have a decimal {mark} or a thousands {mark}. Write it without one"
        elif (value := parse_number(cell)) is not None:
            return value
        else:
            problem = "is not a number. Correct it"
        raise InputError(
            f'{place(self.name, row.number)}: "{cell}" in column {column + 1} {problem}.'
        )

    def amount(self, row: Row, column: int) -> float:
        if (value := self.number(row, column)) < 0:
            raise InputError(
                f"{place(self.name, row.number)}: a count or weight is below 0. Correct it."
            )
        return value


def parse_number(cell: str) -> float | None:
    text = cell.removesuffix("%").strip().replace(",", ".").replace("−", "-")
    value = (
        float(text) / (100 if cell.endswith("%") else 1) if _NUMBER.fullmatch(text) else math.nan
    )
    return value if abs(value) < 1e100 else None


def as_integer(cell: str) -> str:
    """A column with blanks makes pandas write 1 as 1.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell)


def read_sheet(
    source: Source, encoding: str = "utf-8", sheet: str | None = None, spelling: bool = False
) -> Sheet:
    result = Sheet(source.name, [], source.header, typed=not is_workbook(source))
    if is_workbook(source):
        lines: Iterable[tuple[int, list[str]]] = enumerate(
            read_workbook(source, sheet, result.notices), 1
        )
        dirty = True
    else:
        text = source.text(encoding)
        result.delimiter, lines = _delimited(text, source.name)
        dirty = bool(_INVISIBLE.search(text))
    if dirty:
        lines = _without_invisibles(lines, result, _JOINERS * spelling)
    rows = (Row(number, [*map(str.strip, cells)]) for number, cells in lines)
    result.rows = [row for row in rows if any(row.cells)]
    if comments := {row.number for row in result.rows if re.match(r"#\s+\w\w", row.cells[0])}:
        result.notices.append(f"{place(source.name, *sorted(comments))}: skipped as a comment.")
        result.rows = [row for row in result.rows if row.number not in comments]
    if not result.rows:
        raise InputError(f"{source.name} is empty. Give a file with one row for each item.")
    return result


def _delimited(text: str, name: str) -> tuple[str, list[tuple[int, list[str]]]]:
    if hint := re.match(r'"?sep=(.)"?(?=\n)', text):
        text = text[hint.end() :]
    delimiter = hint[1] if hint else _delimiter(text)
    try:
        return delimiter, _parse(text, delimiter, name, csv.QUOTE_MINIMAL)
    except InputError:
        if delimiter != "\t":
            raise
    # In tab-separated text a lone quotation mark is a symbol, such as stress in SAMPA.
    return delimiter, _parse(text, delimiter, name, csv.QUOTE_NONE)


def _parse(text: str, delimiter: str, name: str, quoting: Any) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    rows, start = [], 1
    try:
        for cells in reader:
            rows.append((start, cells))
            start = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise InputError(
            f"{place(name, start)}: {error}. Check the quotation marks there."
        ) from None
    return rows


def _delimiter(text: str) -> str:
    """The mark that most lines have equally often. Commas between digits may be decimal ones."""
    lines = [re.sub(r'"[^"]*"', "", line) for line in text[:100_000].split("\n") if line.strip()]
    if not lines or 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def score(mark: str) -> tuple[int, bool]:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        decimal = mark == "," and not any(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines)
        return counts.total() + max(counts.values(), default=0), not decimal

    best = max(",;|", key=score)
    return best if score(best)[0] >= len(lines) else "\t"


def _without_invisibles(
    lines: Iterable[tuple[int, list[str]]], sheet: Sheet, kept: str
) -> Iterator[tuple[int, list[str]]]:
    found: dict[str, list[int]] = {}
    for number, cells in lines:
        for mark in sorted(set(_INVISIBLE.findall("".join(cells))) - set(kept)):
            found.setdefault(mark, []).append(number)
            cells = [cell.replace(mark, "") for cell in cells]
        yield number, cells
    for mark, numbers in found.items():
        name = f"{unicodedata.name(mark).lower()} ({code_points(mark)})"
        sheet.notices.append(f"{place(sheet.name, *numbers)}: removed an invisible {name}.")
