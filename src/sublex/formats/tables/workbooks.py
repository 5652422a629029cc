"""The cells of a workbook, as its user sees them."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sublex.errors import InputError, LimitError, listing
from sublex.formats.source import MAX_BYTES, Source

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

    from sublex.formats.tables.ods import Address

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, NotImplementedError, SyntaxError, ValueError)
_COVER_PAGE = 3  # a sheet with fewer rows may not be the one with the data

Cells = list[list[str]]


def is_workbook(source: Source) -> bool:
    return source.data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(source: Source, wanted: str | None, notices: list[str]) -> Cells:
    with _opened(source) as book:
        names = _sheet_names(book, wanted, source)
        name, cells = _main_sheet(book, names, source)
    if len(names) > 1:
        notices.append(
            f'{source.name}: read the sheet "{name}" of {listing(names)}. For another, give '
            "--sheet (on the command line, for the main table only), or move it to the front."
        )
    return cells


def sheet_names(source: Source, wanted: str | None = None) -> list[str]:
    """The sheet that `read_workbook` reads, then the other visible ones that have data."""
    with _opened(source) as book:
        main, _ = _main_sheet(book, _sheet_names(book, wanted, source), source)
        names = _sheet_names(book, None, source)
        return [main, *(name for name in names if name != main and _cells(book, name, source))]


@contextmanager
def _opened(source: Source) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        _check_size(source)
        yield CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    except (CalamineError, *_DAMAGE) as error:
        raise InputError(
            f"{source.name} cannot be opened as a workbook ({error}). Save it again."
        ) from None


def _main_sheet(book: "CalamineWorkbook", names: list[str], source: Source) -> tuple[str, Cells]:
    """The first, or the longest if the first is only a cover page."""
    first, *others = names
    sheets = {first: _cells(book, first, source)}
    if len(sheets[first]) < _COVER_PAGE:
        sheets |= {name: _cells(book, name, source) for name in others}
    longest = max(sheets, key=lambda name: len(sheets[name]))
    return longest, sheets[longest]


def _check_size(source: Source) -> None:
    if source.data.startswith(_ZIP):
        members = zipfile.ZipFile(io.BytesIO(source.data)).infolist()
        if sum(member.file_size for member in members) > 5 * MAX_BYTES:
            raise LimitError(f"{source.name} is too large once unpacked. Save the sheet as CSV.")


def _sheet_names(book: "CalamineWorkbook", wanted: str | None, source: Source) -> list[str]:
    """The sheet that the user names, or else those that are not hidden."""
    from python_calamine import SheetVisibleEnum

    if wanted is None:
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    else:
        names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
    if not names:
        which = "visible sheet" if wanted is None else f'sheet "{wanted}"'
        raise InputError(
            f"{source.name} has no {which}. Give --sheet one of: {listing(book.sheet_names)}."
        )
    return names


def _cells(book: "CalamineWorkbook", name: str, source: Source) -> Cells:
    from sublex.formats.tables.ods import is_ods, merges_and_errors

    open_document = is_ods(source.data)
    sheet = book.get_sheet_by_name(name, load_merged_cells=not open_document)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_as_shown, row)) for row in values]
    merges, errors = merges_and_errors(source.data, name) if open_document else ([], {})
    for (row, column), error in errors.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = error
    _fill_merged(rows, merges if open_document else sheet.merged_cell_ranges)
    return rows


def _as_shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).lower()
    return str(getattr(value, "value", value))  # an error, such as #N/A, has its text there


def _fill_merged(rows: Cells, ranges: list[tuple["Address", "Address"]]) -> None:
    """A merged cell stands in each of its rows, but only in its first column: across columns it
    is a heading. One above the table is a title, and stays one."""
    start = next((i for i, row in enumerate(rows) if len(row) - row.count("") > 1), 0)
    for (top, left), (bottom, _) in ranges:
        if start <= top < len(rows) and left < len(rows[top]):
            for row in rows[top : bottom + 1]:
                row[left : left + 1] = [rows[top][left]]
