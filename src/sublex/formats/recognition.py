"""What a file seems to hold, for `sublex check`. It is the kind whose roles its columns fill."""

from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.features import FEATURE_VALUES
from sublex.formats.lexicons.pair_columns import with_two_columns
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import heads_tableaux
from sublex.formats.tableaux.praat import is_praat_file
from sublex.formats.tables.header import find_table
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.paralex import is_package
from sublex.formats.tables.roles import DERIVATIVE
from sublex.formats.tables.sheets import Sheet, read_sheet


def recognise(source: Source, layout: Layout) -> str:
    if is_praat_file(source, layout.encoding):
        return "tableaux"
    if is_package(source) or layout.cells or layout.derivative:
        return "pairs"
    sheet = with_two_columns(read_sheet(source, layout.encoding, layout.sheet))
    if mgl.sections(sheet):
        return "pairs"
    if any(map(heads_tableaux, sheet.rows[:20])):
        return "tableaux"
    if _holds_features(sheet):
        return "features"
    table = find_table(sheet, layout.header, layout.column_names, words=1)
    if any(plain(name) in NAMES["response"] for name in table.header):
        return "responses"
    words = [column for column in table.columns if column.has_words]
    named = any(map(DERIVATIVE.is_named, words))
    return "pairs" if len(words) > 1 or (named and len(table.columns) > 1) else "words"


def _holds_features(sheet: Sheet) -> bool:
    """Below any header, most of the columns have only + and - or the like."""
    columns = InputTable(sheet, [], sheet.rows[len(sheet.rows) // 2 :]).columns
    valued = [column for column in columns if column.distinct and column.distinct <= FEATURE_VALUES]
    return len(valued) > 1 and 2 * len(valued) >= len(columns)
