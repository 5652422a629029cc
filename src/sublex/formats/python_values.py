"""Lists, dictionaries and data frames as tab-separated text, so that one reader serves all."""

import csv
import io
from collections.abc import Mapping
from collections.abc import Set as AbstractSet
from itertools import chain
from typing import Any

from sublex.errors import InputError


def as_table_text(given: Any, role: str) -> tuple[str, bool | None]:
    """The text, and whether its first row is a header, if that is known."""
    rows, header = _rows(given, role)
    if all(isinstance(row, str) for row in rows):
        return "\n".join(rows), False
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    for row in rows:
        writer.writerow(map(_as_cell, row if _is_row(row) else [row]))
    return text.getvalue(), header


def _rows(given: Any, role: str) -> tuple[list[Any], bool | None]:
    given = _with_index_as_columns(given)
    if hasattr(given, "itertuples"):
        rows = list(given.itertuples(index=False))
        is_named = not all(isinstance(name, int) for name in given.columns)
        return ([given.columns, *rows], True) if is_named else (rows, None)
    if isinstance(given, Mapping):
        return _rows_of_mapping(given, role)
    rows = sorted(given, key=repr) if isinstance(given, AbstractSet) else list(given)
    if not rows or not all(isinstance(row, Mapping) for row in rows):
        return rows, None
    names = list(dict.fromkeys(chain.from_iterable(rows)))
    cells = [list(map(row.get, names)) for row in rows]
    return [names, *cells], True


def _with_index_as_columns(given: Any) -> Any:
    """The named levels of a pandas index are data, as after a `groupby`."""
    if not hasattr(given, "reset_index"):
        return given
    columns = list(given.columns) if hasattr(given, "itertuples") else [given.name]
    levels = [name for name in given.index.names if name is not None and name not in columns]
    return given.reset_index(levels) if levels and columns != [None] else given


def _rows_of_mapping(given: Mapping[Any, Any], role: str) -> tuple[list[Any], bool]:
    """Columns by name, or one row by name, or each base with its derivative."""
    values = list(given.values())
    if not any(map(_is_row, values)):
        if role == "pairs" and "base" not in given:
            return list(given.items()), False
        return [list(given), values], True
    if not all(map(_is_row, values)) or len({len(column) for column in values}) > 1:
        raise InputError(f"The columns of the {role} differ in length. Give lists of one length.")
    return [list(given), *zip(*values, strict=True)], True


def _is_row(value: Any) -> bool:
    return hasattr(value, "__len__") and not isinstance(value, str | Mapping)


def _as_cell(value: Any) -> Any:
    """None, NaN and the like are empty cells. The string "nan" is a word."""
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")
    return "" if is_missing else value
