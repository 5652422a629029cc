"""The distinct items that the rows of a table of responses are about."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sublex.formats.lexicons.entries import TypedEntry, typed_entries
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.words import TypedWords
from sublex.formats.tables.cells import tidy
from sublex.formats.tables.columns import Column
from sublex.formats.tables.roles import Roles
from sublex.learners.experiments.responses import Item

_TELLING = ("base", "derivative", "rival", "underlying", "morphemes")  # roles that tell items apart


class TableItems(NamedTuple):
    distinct: list[Item]
    of_rows: list[int]
    words: TypedWords


def read_items(roles: Roles, carried: Mapping[str, Column], expected: Expected) -> TableItems:
    columns = [*(roles[role] for role in _TELLING if role in roles), *carried.values()]
    numbers: dict[tuple[str, ...], int] = {}
    keys = zip(*(column.cells for column in columns), strict=True)
    of_rows = [numbers.setdefault(key, len(numbers)) for key in keys]
    _, firsts = np.unique(of_rows, return_index=True)
    rows = [roles.table.rows[first] for first in firsts.tolist()]

    forms = list(typed_entries(rows, roles, carried, expected.as_trained))
    rivals = [
        form._replace(derivative=tidy(row.cell(roles.index("rival"))))
        for form, row in zip(forms, rows, strict=True)
    ]
    inventory = expected.transcription.inventory
    if all(symbol == symbol.lower() for symbol in inventory.symbols):
        forms, rivals = list(map(_uncapitalised, forms)), list(map(_uncapitalised, rivals))
    words = TypedWords(
        expected.transcription.notation, forms + [rival for rival in rivals if rival.derivative]
    )
    by_text = words.by_text(inventory)
    items = [
        Item(form.entry(by_text), rival.entry(by_text) if rival.derivative else None)
        for form, rival in zip(forms, rivals, strict=True)
    ]
    return TableItems(items, of_rows, words)


def _uncapitalised(entry: TypedEntry) -> TypedEntry:
    """A phone may capitalise what is typed on it."""

    def lowered(text: str) -> str:
        return text.lower() if text[1:].islower() else text

    return entry._replace(base=lowered(entry.base), derivative=lowered(entry.derivative))
