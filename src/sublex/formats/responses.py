"""Reading speakers' responses: means, counts or single trials."""

from math import fsum

from sublex.errors import InputError, listing, place
from sublex.formats.columns import Table
from sublex.formats.layout import Layout
from sublex.formats.names import NAMES, plain
from sublex.formats.pairs import pair_roles
from sublex.formats.rows import Row
from sublex.formats.source import Source
from sublex.formats.words import WordReader, tidy
from sublex.formats.wugs import (
    Expected,
    Items,
    attribute_columns,
    item_table,
    misspaced,
    own_column,
    spacing_hint,
)
from sublex.learners.lexicon import Entry
from sublex.phonology.inventory import Word

_ANSWERS = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}


def read_responses(source: Source, expected: Expected, layout: Layout) -> tuple[Items, list[str]]:
    """One entry for each form, with its mean response or its share of its base's answers.
    Also the rows that did not join."""
    table, transcription = item_table(source, expected, layout, words=2), expected.transcription
    base, derivative = (own_column(table, cell) for cell in expected.cells)
    roles = pair_roles(
        table, Layout(base=layout.base or base, derivative=layout.derivative or derivative)
    )
    pair = roles["base"], roles["derivative"]
    carried, scale = _carried(table, expected, pair), _Scale(table, roles, layout)
    cells = ((row.number, tidy(row.cell(column))) for row in table.rows for column in pair)
    reader = WordReader(transcription.notation, source.name, cells)
    forms: dict[tuple[str, ...], tuple[Entry, list[float]]] = {}
    unjoined = []
    for row in table.rows:
        typed = tidy(row.cell(pair[0])), tidy(row.cell(pair[1]))
        if not (reader.is_readable(typed[0]) and typed[1] and scale.has(row)):
            why = "a cell is empty, or the base has an unknown symbol"
            unjoined.append(f"{place(source.name, row.number)}: {' → '.join(typed)}: {why}.")
            continue
        word, made = (transcription.read(t) if reader.is_readable(t) else Word("") for t in typed)
        entry = Entry(
            word, made, 0, typed, {name: row.cell(c) for name, c in carried.items()}, row=row.number
        )
        forms.setdefault((word, made or typed[1], *entry.columns.values()), (entry, []))[1].append(
            scale.value(row)
        )
    if problems := list(
        misspaced(source.name, [entry for entry, _ in forms.values()], transcription)
    ):
        raise InputError(*problems)
    if len(forms) < 2:
        few = f"{source.name} has fewer than two forms that can be compared."
        raise InputError(few, *reader.problems(), *spacing_hint(reader, transcription))
    return Items(scale.summarise(list(forms.values())), table.sheet.notices), unjoined


def _carried(table: Table, expected: Expected, pair: tuple[int, int]) -> dict[str, int]:
    """The attributes, and the column that groups the responses."""
    attributes = attribute_columns(table, expected, pair[0])
    unnamed = next(iter(table.word_columns([*pair, *attributes.values()])), None)
    group = table.find("class", taken=pair) if table.header else unnamed
    return attributes | ({} if group is None else {"class": group})


class _Scale:
    """Responses are averaged. Counts, or rows that each record one choice, become shares."""

    def __init__(self, table: Table, roles: dict[str, int], layout: Layout) -> None:
        self._sheet = table.sheet
        taken = [roles["base"], roles["derivative"]]
        ratings = (table.find("response", layout.probability, taken), roles.get("probability"))
        counts = (table.find("count", layout.count, taken), roles.get("frequency"))
        rating = None if layout.count else next((c for c in ratings if c is not None), None)
        count = next((c for c in counts if c is not None), None)
        if rating is None and count is None:
            rating = self._unnamed(table, taken)
        self._column = count if rating is None else rating
        self._total = table.find("total") if rating is None else None
        self._averaged = rating is not None or self._total is not None

    @staticmethod
    def _unnamed(table: Table, taken: list[int]) -> int | None:
        labels = [
            c for c in range(table.width) if plain(table.title(c)) in (*NAMES["label"], "item")
        ]
        numeric = [
            c for c in range(table.width) if c not in {*taken, *labels} and table.is_numeric(c)
        ]
        if len(numeric) > 1 and table.header:
            raise InputError(
                f"{table.sheet.name}: which of {listing(map(table.title, numeric))} is the "
                "response? Name it with --response or --count."
            )
        return numeric[0] if numeric else None

    def has(self, row: Row) -> bool:
        return self._column is None or row.cell(self._column) not in ("", "NA")

    def value(self, row: Row) -> float:
        if self._column is None:
            return 1
        answer = _ANSWERS.get(row.cell(self._column).lower())
        value = self._sheet.number(row, self._column) if answer is None else answer
        return value if self._total is None else value / (self._sheet.number(row, self._total) or 1)

    def summarise(self, forms: list[tuple[Entry, list[float]]]) -> list[Entry]:
        if self._averaged:
            return [entry._replace(weight=fsum(values) / len(values)) for entry, values in forms]
        totals: dict[Word, list[float]] = {}
        for entry, values in forms:
            totals.setdefault(entry.base, []).extend(values)
        return [
            entry._replace(weight=fsum(values) / (fsum(totals[entry.base]) or 1))
            for entry, values in forms
        ]
