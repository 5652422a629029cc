"""What a file seems to hold, for `sublex check`. It is the kind whose roles its columns fill."""

from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.pairs import with_two_columns
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import heads_tableaux
from sublex.formats.tableaux.praat import is_praat
from sublex.formats.tables.header import find_table
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import DERIVATIVE
from sublex.formats.tables.sheets import read_sheet
from sublex.formats.tables.table import InputTable
from sublex.formats.tables.workbooks import is_workbook

KINDS = ("pairs", "paradigms", "words", "responses", "features", "tableaux")
_FEATURE_VALUES = {"+", "-", "−", "0", "1", "2", "-1"}


def recognise(source: Source, layout: Layout) -> str:
    if not is_workbook(source) and is_praat(source.text(layout.encoding)):
        return "tableaux"
    if source.name.lower().endswith(".json") or layout.cells or layout.derivative:
        return "pairs"
    sheet = with_two_columns(read_sheet(source, layout.encoding, layout.sheet))
    if mgl.sections(sheet):
        return "pairs"
    if any(map(heads_tableaux, sheet.rows[:20])):
        return "tableaux"
    body = InputTable(sheet, [], sheet.rows[len(sheet.rows) // 2 :])
    valued = [c for c in body.columns if c.distinct and c.distinct <= _FEATURE_VALUES]
    if len(valued) > 1 and 2 * len(valued) >= len(body.columns):
        return "features"
    table = find_table(sheet, layout.header, layout.column_names, words=1)
    if any(plain(name) in NAMES["response"] for name in table.header):
        return "responses"
    words = [column for column in table.columns if column.has_words]
    named = any(map(DERIVATIVE.is_named, words))
    return "pairs" if len(words) > 1 or (named and len(table.columns) > 1) else "words"
