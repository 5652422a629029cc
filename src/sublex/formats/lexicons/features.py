"""Feature tables: the original's, Hayes's and UCLA's, Paralex's sounds, and the MGL's `.fea`."""

from collections.abc import Iterator

from sublex.errors import InputError, listing, place
from sublex.formats.source import Source
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.sheets import Row, Sheet, read_sheet
from sublex.formats.tables.table import InputTable
from sublex.phonology.chart import Chart
from sublex.phonology.diacritics import OWN_FEATURE
from sublex.phonology.symbols import STRESS_MARKS, nfc

_SYMBOLS = ("symbol", "segment", "sound", "soundid", "phoneme", "phone")
_LABELS = ("ipa", "label", "name", "tier", "value", "ascii", "cltsid", *NAMES["remark"])
_SIGNS = {"−": "-", "–": "-", "—": "-", "": "0", "+1": "1"}
_BINARY = {"1": "+", "0": "-", "": "0"}
_MGL = {"1": "+", "0": "-", "-1": "0", "": "0"}
_TERNARY = {"1": "+", "-1": "-", "": "0"}


def read_chart(source: Source, encoding: str, nucleus: str, notices: list[str]) -> Chart:
    sheet = read_sheet(source, encoding)
    table, symbols, is_mgl = _table(sheet)
    notices += sheet.notices
    if problems := list(_problems(table, symbols)):
        raise InputError(*problems)
    columns = [i for i in range(len(table.header)) if i != symbols and _is_feature(table, i)]
    if not (columns and table.rows):
        raise InputError(
            f"{source.name} has no features. It needs a header that names them, "
            "then one segment a row."
        )
    values = {row.cell(i) for row in table.rows for i in columns}
    code = _MGL if is_mgl else _SIGNS if "+" in values else _TERNARY if "-1" in values else _BINARY
    rows = {
        nfc(row.cells[symbols]): {
            table.header[i]: code.get(row.cell(i), row.cell(i)) for i in columns
        }
        for row in table.rows
    }
    empty = rows.pop(next((symbol for symbol in rows if symbol.lower() == "empty"), ""), None)
    return Chart(_with_modifiers(rows) if "tier" in table.header else rows, empty, nucleus)


def _table(sheet: Sheet) -> tuple[InputTable, int, bool]:
    """The table, its column of symbols, and whether it is the MGL's."""
    widest = max(row.filled for row in sheet.rows)
    start = next(i for i, row in enumerate(sheet.rows) if 2 * row.filled > widest or row.filled > 2)
    sheet.note_titles(sheet.rows[:start])
    header, *rows = sheet.rows[start:]
    if rows and plain(header.cells[0]) == "ascii" and not any(rows[0].cells[:2]):
        return InputTable(sheet, header.cells, rows[1:]), 1, True
    names = header.cells[: max(i for i, name in enumerate(header.cells) if name) + 1]
    if rows and all(len(row.cells) == len(header.cells) + 1 and row.cells[-1] for row in rows):
        names = ["", *names]
    table = InputTable(sheet, names, rows)
    filled = [column for column in table.columns[: len(names)] if column.distinct]
    lettered = [column for column in filled if column.distinct - {*"+-01"}]
    named = [column for column in lettered if plain(column.name) in _SYMBOLS]
    return table, next((column.index for column in named + lettered + filled), 0), False


def _problems(table: InputTable, symbols: int) -> Iterator[str]:
    seen: dict[str, Row] = {}
    for row in table.rows:
        where, symbol, width = (
            place(table.sheet.name, row.number),
            nfc(row.cell(symbols)),
            len(table.header),
        )
        if len(row.cells) < width or any(row.cells[width:]):
            yield (
                f'{where}: "{symbol}" has {len(row.cells)} cells, but the header has {width}. '
                "Give one value for each feature."
            )
        elif not symbol:
            yield f"{where}: the segment's symbol is missing. Add it."
        elif seen.setdefault(symbol, row).cells[1:width] != row.cells[1:width]:
            yield (
                f'{where}: "{symbol}" has other values on row {seen[symbol].number}. '
                "Keep one of the rows."
            )
    names = [name for i, name in enumerate(table.header) if name and i != symbols]
    if twice := sorted({name for name in names if names.count(name) > 1}):
        yield f"{table.sheet.name}: the header names {listing(twice)} twice. Rename or remove one."
    if sum(name in "+-0" for name in names) > len(names) / 2:
        yield f"{table.sheet.name}: the first row must name the features. Add a header."


def _is_feature(table: InputTable, column: int) -> bool:
    """A column of labels has a name that says so, or a different text for most segments."""
    cells = table.columns[column].distinct
    values = cells - {"+", "-", "−", "0", "1", "2", "-1"}
    labels = plain(table.header[column]) in _LABELS and (values or not cells)
    return bool(table.header[column]) and not labels and len(values) <= max(len(table.rows) / 2, 3)


def _with_modifiers(rows: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """Paralex gives marks such as length rows of their own. They may modify any segment."""
    marks = [symbol for symbol in rows if symbol in OWN_FEATURE]
    plain_rows = {s: row for s, row in rows.items() if s not in marks and s not in STRESS_MARKS}
    for mark in marks:
        name = OWN_FEATURE[mark]
        plain_rows = {
            symbol + suffix: row | {name: value}
            for symbol, row in plain_rows.items()
            for suffix, value in (("", "-"), (mark, "+"))
        }
    return plain_rows
