"""Wide tables that are not laid out with one header row above the lexemes."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median

from sublex.errors import InputError, place
from sublex.formats.tables.cells import ALIKE, similarity
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.operations.processes.analogy import rule_between

_SAMPLE = 200  # rows
_CELL_NAME = re.compile(r"(?i)(?<![^\W\d_])(sg|pl|du|singular|plural|nom|acc|gen|dat|pst|prs)\b")
ONE_HEADER = "If the header has two rows, join them into one, as in `present 1sg`."


def check_layout(table: InputTable, is_headed: bool) -> None:
    """`is_headed`: the user has said that the first row is a header."""
    name, first = table.name, table.columns[0]
    if 2 * _named_cells(first.cells) > len(table.rows) > 1 and not _named_cells(table.header[1:]):
        raise InputError(
            f"{name} seems to have a row for each cell. Turn it so that each lexeme has a row, as "
            "a spreadsheet's Paste Special, Transpose does."
        )
    if not is_headed and _starts_with_forms(table):
        raise InputError(
            f"{place(name, table.rows[0].number - 1)}: these look like forms, and not like the "
            "names of cells. Add a row of names above them, or else --header."
        )


def note_a_second_header(table: InputTable, cells: Sequence[Column]) -> None:
    likeness = []
    for row in table.rows[:_SAMPLE]:
        forms = [row.cell(column.index) for column in cells if row.cell(column.index)]
        likeness.append(fmean([similarity(*pair) for pair in pairwise(forms)] or [1]))
    if 2 * likeness[0] < ALIKE < median(likeness):
        table.notices.append(
            f"{place(table.name, table.rows[0].number)} is read as a lexeme, though its "
            f"forms are unlike each other. {ONE_HEADER}"
        )


def _named_cells(texts: Sequence[str]) -> int:
    return sum(bool(_CELL_NAME.search(text)) for text in texts)


def _starts_with_forms(table: InputTable) -> bool:
    """Whether most neighbours in the header differ as some row's forms do."""
    likely = []
    for left, right in pairwise(column for column in table.columns if column.name):
        pairs = zip(left.cells[:_SAMPLE], right.cells, strict=False)
        rules = {rule_between(*pair) for pair in pairs if all(pair)}
        likely.append(rule_between(left.name, right.name) in rules)
    return any(likely) and 2 * sum(likely) >= len(likely)
