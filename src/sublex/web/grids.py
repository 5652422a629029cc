"""An input as the page edits it: the cells of a table, or else its text."""

import csv
import io
from typing import Any

from sublex.api import Source
from sublex.formats.tableaux.praat import is_praat_file
from sublex.formats.tables.sheets import read_cells
from sublex.formats.tables.workbooks import Cells, is_workbook, sheet_names
from sublex.web.forms import TYPED_AS_LINES
from sublex.web.records import UTF8, File
from sublex.web.workspace import Workspace

MOST_COLUMNS, MOST_CELLS = 300, 3_000_000  # beyond these, only the top left is shown
SHOWN_ROWS, SHOWN_COLUMNS = 200, 40


def content(source: Source, slot: str, encoding: str = UTF8, sheet: str = "") -> dict[str, Any]:
    if not is_workbook(source) and (slot in TYPED_AS_LINES or is_praat_file(source, encoding)):
        return {"text": source.text(encoding)}
    rows, delimiter = read_cells(source, encoding, sheet or None)
    width = max(map(len, rows), default=0)
    is_whole = width <= MOST_COLUMNS and width * len(rows) <= MOST_CELLS
    if not is_whole:
        rows = [row[:SHOWN_COLUMNS] for row in rows[:SHOWN_ROWS]]
    return {
        "rows": rows,
        "delimiter": delimiter,
        "isWhole": is_whole,
        "sheets": sheet_names(source) if is_workbook(source) else [],
    }


def as_text(rows: Cells, delimiter: str = "\t") -> str:
    """Every row is as wide as the table. Blank rows stay, so that rows keep their numbers."""
    width = max(map(_filled_width, rows), default=0)
    if width == 1 and not set(",;|").isdisjoint("".join(map("".join, rows))):
        width = 2  # or these marks would be taken to part the columns
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    for row in rows:
        writer.writerow((row + [""] * width)[:width] if any(row) else [])
    return text.getvalue().rstrip("\n") + "\n"


def _filled_width(row: list[str]) -> int:
    return max((column + 1 for column, cell in enumerate(row) if cell), default=0)


def as_read(workspace: Workspace, file: File) -> Source:
    """The file as UTF-8 text if it has an encoding or a sheet of its own, or else as it came."""
    source = workspace.original(file)
    if file.sheet:
        rows, _ = read_cells(source, UTF8, file.sheet)
        return Source(file.name_as_read, as_text(rows).encode())
    if file.encoding != UTF8 and not is_workbook(source):
        return Source(file.name, source.text(file.encoding).encode())
    return source
