"""Feature tables: the original's, Hayes's and UCLA's, Paralex's sounds, and the MGL's `.fea`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sublex.errors import InputError, listing, place
from sublex.formats.source import Source
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES, plain, repeated
from sublex.formats.tables.sheets import Row, Sheet, read_sheet
from sublex.phonology.chart import Chart
from sublex.phonology.diacritics import OWN_FEATURE
from sublex.phonology.symbols import STRESS_MARKS, nfc

FEATURE_VALUES = frozenset(("+", "-", "−", "0", "1", "2", "-1"))
_SYMBOLS = ("symbol", "segment", "sound", "soundid", "phoneme", "phone")
_LABELS = ("ipa", "label", "name", "tier", "value", "ascii", "cltsid", *NAMES["remark"])
_SIGNS = {"−": "-", "–": "-", "—": "-", "": "0", "+1": "1"}
_BINARY = {"1": "+", "0": "-", "": "0"}
_MGL = {"1": "+", "0": "-", "-1": "0", "": "0"}
_TERNARY = {"1": "+", "-1": "-", "": "0"}


class _FeatureTable(NamedTuple):
    table: InputTable
    symbols: int  # the column that has them
    is_mgl: bool = False


def read_chart(source: Source, encoding: str, nucleus: str, notices: list[str]) -> Chart:
    sheet = read_sheet(source, encoding)
    table, symbols, is_mgl = _feature_table(sheet)
    notices += sheet.notices
    problems = list(_problems(table, symbols))
    if problems:
        raise InputError(*problems)
    features = [
        column for column in table.columns if column.index != symbols and _is_feature(column)
    ]
    if not (features and table.rows):
        raise InputError(
            f"{source.name} has no features. It needs a header that names them, "
            "then one segment a row."
        )
    signs = _MGL if is_mgl else _signs(features)
    rows = {nfc(row.cell(symbols)): _values(row, features, signs) for row in table.rows}
    empty = rows.pop(next((symbol for symbol in rows if symbol.lower() == "empty"), ""), None)
    return Chart(_with_modifiers(rows) if "tier" in table.header else rows, empty, nucleus)


def _signs(features: Sequence[Column]) -> dict[str, str]:
    """What stands for +, - and 0 in this table."""
    if any("+" in column.distinct for column in features):
        return _SIGNS
    return _TERNARY if any("-1" in column.distinct for column in features) else _BINARY


def _values(row: Row, features: Sequence[Column], signs: dict[str, str]) -> dict[str, str]:
    cells = {column.name: row.cell(column.index) for column in features}
    return {name: signs.get(cell, cell) for name, cell in cells.items()}


def _feature_table(sheet: Sheet) -> _FeatureTable:
    widest = max(row.filled for row in sheet.rows)
    start = next(i for i, row in enumerate(sheet.rows) if 2 * row.filled > widest or row.filled > 2)
    sheet.note_titles(sheet.rows[:start])
    header, *rows = sheet.rows[start:]
    # The MGL's table has a column of codes before the symbols, and a row of abbreviations.
    if rows and plain(header.cell(0)) == "ascii" and not (rows[0].cell(0) or rows[0].cell(1)):
        return _FeatureTable(InputTable(sheet, header.cells, rows[1:]), symbols=1, is_mgl=True)
    names = header.cells[: max(i for i, name in enumerate(header.cells) if name) + 1]
    if rows and all(len(row.cells) == len(header.cells) + 1 and row.cells[-1] for row in rows):
        names = ["", *names]  # the header has no cell above the symbols
    table = InputTable(sheet, names, rows)
    filled = [column for column in table.columns[: len(names)] if column.distinct]
    lettered = [column for column in filled if column.distinct - {*"+-01"}]
    named = [column for column in lettered if plain(column.name) in _SYMBOLS]
    return _FeatureTable(table, next((column.index for column in named + lettered + filled), 0))


def _problems(table: InputTable, symbols: int) -> Iterator[str]:
    seen: dict[str, Row] = {}
    width = len(table.header)
    for row in table.rows:
        where, symbol = place(table.name, row.number), nfc(row.cell(symbols))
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
    twice = repeated(names)
    if twice:
        yield f"{table.name}: the header names {listing(twice)} twice. Rename or remove one."
    if sum(name in "+-0" for name in names) > len(names) / 2:
        yield f"{table.name}: the first row must name the features. Add a header."


def _is_feature(column: Column) -> bool:
    """A column of labels has a name that says so, or a different text for most segments."""
    texts = column.distinct - FEATURE_VALUES
    if not column.name or (plain(column.name) in _LABELS and (texts or not column.distinct)):
        return False
    return len(texts) <= max(len(column.rows) / 2, 3)


def _with_modifiers(rows: dict[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """Paralex gives marks such as length rows of their own. They may modify any segment."""
    marks = [symbol for symbol in rows if symbol in OWN_FEATURE]
    segments = {
        symbol: row
        for symbol, row in rows.items()
        if symbol not in marks and symbol not in STRESS_MARKS
    }
    for mark in marks:
        unmarked, segments = segments, {}
        for symbol, row in unmarked.items():
            segments[symbol] = row | {OWN_FEATURE[mark]: "-"}
            segments[symbol + mark] = row | {OWN_FEATURE[mark]: "+"}
    return segments
