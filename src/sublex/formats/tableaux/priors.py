"""Reading a file of priors for MaxEnt weights."""

import math
from typing import NamedTuple

from sublex.errors import InputError, place, suggestion
from sublex.formats.source import Source
from sublex.formats.tableaux.families import constraint_name
from sublex.formats.tables.cells import parse_number
from sublex.formats.tables.names import plain
from sublex.formats.tables.sheets import Row, Sheet, read_sheet

_HEADINGS = (
    frozenset(("constraint", "constraints", "name")),
    frozenset(("mu", "μ", "mean")),
    frozenset(("sigma", "σ", "sigma2", "σ2", "σ²", "sd", "variance", "spread")),
)
_LEAST_SPREAD = 1e-9


class _Columns(NamedTuple):
    constraint: int = 0
    mu: int = 1
    spread: int = 2


def read_biases(
    source: Source, spread: str | None, names: list[str], encoding: str
) -> dict[str, tuple[float, float]]:
    """μ and σ by constraint. Two programs write this file alike, so the user says which it is."""
    if spread not in ("sigma", "variance"):
        raise InputError(
            f"{source.name}: its last column may be σ (maxent.ot) or σ² (the MaxEnt Grammar Tool). "
            "Say which, with --bias-spread sigma or --bias-spread variance."
        )
    sheet = read_sheet(source, encoding)
    columns, rows = _columns_and_rows(sheet, names)
    if not rows:
        raise InputError(f"{source.name} has no priors. Write a name, μ and a spread on each row.")
    biases: dict[str, tuple[float, float]] = {}
    problems = []
    for row in rows:
        where, name = place(source.name, row.number), constraint_name(row.cell(columns.constraint))
        mu, width = sheet.number(row, columns.mu), sheet.number(row, columns.spread)
        if name not in names:
            hint = suggestion(name, names)
            problems.append(f'{where}: the tableaux have no constraint "{name}". {hint}')
        elif width < _LEAST_SPREAD:
            problems.append(f"{where}: the spread must be above 0.")
        else:
            prior = mu, width if spread == "sigma" else math.sqrt(width)
            if biases.setdefault(name, prior) != prior:
                problems.append(f'{where}: "{name}" has another prior above. Keep one of the rows.')
    if problems:
        raise InputError(*problems)
    return biases


def _columns_and_rows(sheet: Sheet, names: list[str]) -> tuple[_Columns, list[Row]]:
    """A header has no number and no constraint. Columns that it does not name keep their order."""
    first, *rest = sheet.rows
    has_number = any(parse_number(cell) is not None for cell in first.cells)
    if has_number or constraint_name(first.cell(0)) in names:
        return _Columns(), sheet.rows
    header = list(map(plain, first.cells))
    named = [_column_headed(headings, header) for headings in _HEADINGS]
    unnamed = (column for column in _Columns() if column not in named)
    return _Columns(*(next(unnamed) if column is None else column for column in named)), rest


def _column_headed(headings: frozenset[str], header: list[str]) -> int | None:
    return next((column for column, name in enumerate(header) if name in headings), None)
