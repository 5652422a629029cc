"""The cells of a table of tableaux that hold violations."""

from collections.abc import Iterator
from itertools import chain, compress, islice, product
from math import isnan, nan

import numpy as np

from sublex.arrays import Array
from sublex.errors import InputError, place
from sublex.formats.tables.cells import is_formula_error, parse_number
from sublex.formats.tables.faults import formula_error
from sublex.formats.tables.sheets import Row, Sheet

_MOST_PROBLEMS = 100
_LARGEST_SHORT = 2**14  # the difference between two such numbers fits in 16 bits


def read_marks(cell: str) -> float:
    """Reads "2", "**" and "*!*" alike. What is none of these is not a number."""
    text = cell.replace("!", "").replace(" ", "").strip("✓✔")
    value = len(text) if set(text) <= {"*"} else parse_number(text)
    return nan if value is None else value


def read_violations(sheet: Sheet, rows: list[Row], columns: list[int]) -> Array:
    """Each different cell is read once, and the array is made in its smallest type at once."""
    marks = {cell: read_marks(cell) for cell in set(_cells(rows, columns))}
    unread = {cell for cell, value in marks.items() if isnan(value)}
    if unread:
        raise InputError(*islice(_problems(sheet, rows, columns, unread), _MOST_PROBLEMS))
    if min(marks.values()) < 0 and max(marks.values()) <= 0:
        sheet.notices.append(f"{sheet.name}: negative numbers are read as violations.")
        marks = {cell: abs(value) for cell, value in marks.items()}
    are_short = all(abs(value) < _LARGEST_SHORT and value % 1 == 0 for value in marks.values())
    if are_short:
        marks = {cell: int(value) for cell, value in marks.items()}
    values = map(marks.__getitem__, _cells(rows, columns))
    violations = np.fromiter(values, np.int16 if are_short else float, len(rows) * len(columns))
    return violations.reshape(len(rows), len(columns))


def _cells(rows: list[Row], columns: list[int]) -> Iterator[str]:
    """Row by row. Those that a row leaves off are blank."""
    is_wanted = [column in columns for column in range(max(columns) + 1)]
    blanks = [""] * len(is_wanted)
    return chain.from_iterable(compress(chain(row.cells, blanks), is_wanted) for row in rows)


def _problems(sheet: Sheet, rows: list[Row], columns: list[int], unread: set[str]) -> Iterator[str]:
    for row, column in product(rows, columns):
        cell = row.cell(column)
        if cell not in unread:
            continue
        if is_formula_error(cell):
            yield formula_error(sheet.name, row, column)
        else:
            yield (
                f'{place(sheet.name, row.number)}: "{cell}" is not a number of violations. '
                'Write digits or asterisks, or head the column "notes" if it is no constraint.'
            )
