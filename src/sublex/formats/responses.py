"""Reading speakers' responses: means, counts or single trials."""

from math import fsum
from typing import NamedTuple

from sublex.errors import InputError, listing, place
from sublex.formats.columns import Table
from sublex.formats.entries import WordReader, typed_entry
from sublex.formats.layout import Layout
from sublex.formats.names import NAMES, plain
from sublex.formats.roles import PAIR, Roles, pair_roles
from sublex.formats.rows import Row
from sublex.formats.source import Source
from sublex.formats.wugs import (
    Expected,
    Items,
    attribute_columns,
    item_table,
    misspaced,
    word_roles,
)
from sublex.learners.lexicon import Entry, as_shares

_ANSWERS = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}


def read_responses(source: Source, expected: Expected, layout: Layout) -> tuple[Items, list[str]]:
    """One entry for each form, with its mean response or its share of its word's answers.
    Also the rows that did not join."""
    table, transcription = item_table(source, expected, layout, words=2), expected.transcription
    roles = _roles(table, expected, layout)
    carried, scale = _carried(table, expected, roles), _scale(table, roles, layout)
    reader = WordReader(
        transcription.notation, table, [typed_entry(row, roles, carried) for row in table.rows]
    )
    entries = reader.entries(transcription.inventory)
    forms: dict[tuple[str, ...], tuple[Entry, list[float]]] = {}
    unjoined = []
    for row, entry in zip(table.rows, entries, strict=True):
        if entry.base and entry.typed[1] and (value := scale.value(table, row)) is not None:
            key = (*entry.word([*carried]), entry.derivative or entry.typed[1])
            forms.setdefault(key, (entry, []))[1].append(value)
        else:
            why = "a cell is empty, or the base has an unknown symbol"
            unjoined.append(f"{place(source.name, row.number)}: {' → '.join(entry.typed)}: {why}.")
    problems = list(misspaced(table, [e for e in entries if e.base or not forms], transcription))
    if problems or len(forms) < 2:
        raise InputError(
            *problems or [f"{source.name} has fewer than two forms to compare.", *reader.problems()]
        )
    totals = [
        entry._replace(weight=fsum(own) / (len(own) if scale.averaged else 1))
        for entry, own in forms.values()
    ]
    return Items(
        totals if scale.averaged else as_shares(totals, expected.attributes), table.sheet.notices
    ), unjoined


def _roles(table: Table, expected: Expected, layout: Layout) -> Roles:
    """In a production task, the column named "response" holds the derivatives."""
    base, derivative = (expected.name(role, table, layout) for role in PAIR)
    response = table.find("response")
    if (
        not derivative
        and table.find("derivative") is None
        and response is not None
        and not table.is_numeric(response)
    ):
        derivative = (
            None if {*map(str.lower, table.values(response))} <= {*_ANSWERS} else str(response + 1)
        )
    return pair_roles(table, Layout(base=base, derivative=derivative)) | word_roles(
        table, expected, layout
    )


def _carried(table: Table, expected: Expected, roles: Roles) -> dict[str, int]:
    """The attributes, and the column that groups the responses."""
    attributes = attribute_columns(table, expected, roles["base"])
    unnamed = next(iter(table.word_columns([*roles.values(), *attributes.values()])), None)
    group = table.find("class", taken=[*roles.values()]) if table.header else unnamed
    return attributes | ({} if group is None else {"class": group})


class _Scale(NamedTuple):
    """Ratings are averaged. Counts, or rows that each record one production, become shares."""

    column: int | None = None
    averaged: bool = False
    total: int | None = None

    def value(self, table: Table, row: Row) -> float | None:
        if self.column is None:
            return 1
        if row.cell(self.column) in ("", "NA"):
            return None
        answer = _ANSWERS.get(row.cell(self.column).lower())
        value = table.sheet.number(row, self.column) if answer is None else answer
        return value if self.total is None else value / (table.sheet.number(row, self.total) or 1)


def _scale(table: Table, roles: Roles, layout: Layout) -> _Scale:
    if layout.probability == "none":
        return _Scale()
    taken = [roles[role] for role in PAIR]
    ratings = table.find("response", layout.probability, taken), roles.get("probability")
    counts = table.find("count", layout.count, taken), roles.get("frequency")
    if (
        not layout.count
        and (rating := next((c for c in ratings if c is not None), None)) is not None
    ):
        return _Scale(rating, averaged=True)
    if (count := next((c for c in counts if c is not None), None)) is not None:
        total = table.find("total")
        return _Scale(count, total is not None, total)
    return _unnamed_scale(table, taken)


def _unnamed_scale(table: Table, pair: list[int]) -> _Scale:
    """Other numbers are ratings only if they cannot be the ages or reaction times of trials."""
    labels = (*NAMES["label"], "item")
    numeric = [
        c for c in range(table.width) if table.is_numeric(c) and plain(table.title(c)) not in labels
    ]
    if not numeric:
        return _Scale()
    trials = len({tuple(map(row.cell, pair)) for row in table.rows}) < len(table.rows)
    if table.header and (trials or len(numeric) > 1):
        raise InputError(
            f"{table.sheet.name}: is {listing(map(table.title, numeric), separator=' or ')} "
            "the response? Name it with "
            "--response or --count, or add --response none if each row is one production."
        )
    table.sheet.notices.append(
        f"{table.sheet.name}: {table.title(numeric[0])} is read as the response."
    )
    return _Scale(numeric[0], averaged=True)
