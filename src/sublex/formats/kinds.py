"""What a file seems to hold, for `sublex check`."""

from sublex.formats import mgl
from sublex.formats.layout import Layout
from sublex.formats.names import plain
from sublex.formats.pairs import with_two_columns
from sublex.formats.praat import is_praat
from sublex.formats.rows import is_workbook, read_sheet
from sublex.formats.source import Source

KINDS = ("pairs", "words", "features", "tableaux")


def guess_kind(source: Source, layout: Layout) -> str:
    if not is_workbook(source) and is_praat(source.text(layout.encoding)):
        return "tableaux"
    if source.name.lower().endswith(".json") or layout.cells or layout.derivative:
        return "pairs"
    sheet = with_two_columns(read_sheet(source, layout.encoding, layout.sheet))
    rows = sheet.rows[:50]
    header, last = (
        next((row for row in rows if row.filled > 1 or any(row.cells[3:])), rows[0]),
        rows[-1],
    )
    names = [*map(plain, header.cells[:2])]
    if mgl.sections(sheet):
        return "pairs"
    if len(header.cells) > 3 and (
        not any(header.cells[:3]) or names in (["input", "output"], ["input", "candidate"])
    ):
        return "tableaux"
    if (
        len(last.cells) > 3
        and set(last.cells[3:]) <= {"+", "-", "0", "1", "2", "-1", ""}
        and last.filled > 2
        and len(last.cell(1)) < 3
    ):
        return "features"
    return "words" if all(row.filled == 1 for row in rows) else "pairs"
