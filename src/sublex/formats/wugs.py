"""Reading wugs and speakers' responses, in the way that the lexicon was read."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from sublex.errors import InputError, LimitError, listing, place
from sublex.formats import mgl
from sublex.formats.columns import Table, find_table
from sublex.formats.layout import Layout
from sublex.formats.pairs import MAX_ROWS, carried_columns, pair_roles
from sublex.formats.rows import Row, read_sheet
from sublex.formats.source import Source
from sublex.formats.words import WordReader, tidy
from sublex.learners.lexicon import Entry
from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription

_ANSWERS = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}


class Expected(NamedTuple):
    """What a file of new words must be like, to suit a lexicon or a model."""

    transcription: Transcription
    attributes: tuple[str, ...]
    cells: tuple[str, str]


@dataclass
class Items:
    entries: list[Entry]
    notices: list[str]


def _table(source: Source, expected: Expected, layout: Layout, words: int) -> Table:
    sheet = read_sheet(
        source, layout.encoding, spelling=expected.transcription.notation.splitter.spelling
    )
    if len(sheet.rows) > MAX_ROWS:
        raise LimitError(f"{source.name} has over {MAX_ROWS:,} rows. Split it.")
    if sections := mgl.sections(sheet):
        return mgl.test_forms(sheet, sections)
    names = [*expected.cells, *expected.attributes, *layout.column_names]
    return find_table(sheet, layout.header, names, words)


def read_wugs(source: Source, expected: Expected, layout: Layout) -> Items:
    return wugs_of(_table(source, expected, layout, words=1), expected, layout)


def _own_column(table: Table, name: str) -> str | None:
    """The lexicon's name for a column, if this table has it too."""
    return name if name.casefold() in map(str.casefold, table.header) else None


def _attributes(table: Table, expected: Expected, base: int) -> dict[str, int]:
    """Without a header, attributes are the last columns, in the lexicon's order."""
    last = [column for column in range(table.width) if table.values(column) and column != base]
    if not table.header and len(last) >= len(expected.attributes):
        return dict(zip(reversed(expected.attributes), reversed(last), strict=False))
    if missing := [name for name in expected.attributes if not _own_column(table, name)]:
        raise InputError(
            f"{table.sheet.name} lacks {listing(missing)}, which the model uses. Add that column."
        )
    return {name: table.named(name) for name in expected.attributes}


def wugs_of(table: Table, expected: Expected, layout: Layout) -> Items:
    name, transcription = table.sheet.name, expected.transcription
    base = table.find("base", layout.base or _own_column(table, expected.cells[0]))
    base = next(iter(table.word_columns(())), 0) if base is None else base
    carried = carried_columns(table, [base], [])
    carried = {
        "attested" if key.lower() == "derivative" else key: column
        for key, column in carried.items()
    }
    attributes = _attributes(table, expected, base)
    carried = {
        key: column for key, column in carried.items() if column not in attributes.values()
    } | attributes
    underlying, morphemes = table.find("underlying"), table.find("morphemes")
    rows: dict[tuple[str, ...], Row] = {}
    for row in table.rows:
        rows.setdefault((tidy(row.cell(base)), *map(row.cell, carried.values())), row)
    forms = [(row, key[0], tidy(row.cell(underlying)).strip("/ ")) for key, row in rows.items()]
    cells = [
        (row.number, text) for row, typed, ur in forms for text in (typed, *filter(None, [ur]))
    ]
    reader = WordReader(transcription.notation, name, cells)
    if problems := list(reader.problems()):
        raise InputError(*problems, *_spacing_hint(reader, transcription))
    words = {"": Word("")} | {
        t: transcription.inventory.word(s) for t, s in sorted(reader.symbols.items())
    }
    entries = [
        Entry(
            words[typed],
            Word(""),
            1,
            (typed, ""),
            {key: row.cell(c) for key, c in carried.items()},
            words[ur],
            row.cell(morphemes),
            row.number,
        )
        for row, typed, ur in forms
    ]
    repeats = [f"{name}: repeated rows are predicted once."] * (len(rows) < len(table.rows))
    if problems := list(_misspaced(name, entries, transcription)):
        raise InputError(*problems)
    return Items(entries, [*table.sheet.notices, *reader.notices(), *repeats])


def _spacing_hint(reader: WordReader, transcription: Transcription) -> list[str]:
    unspaced = transcription.notation.splitter.spaced and any(len(s) > 2 for s in reader.unknown)
    return ["The lexicon has spaces between its segments, so these words need them too."] * unspaced


def _misspaced(name: str, entries: list[Entry], transcription: Transcription) -> Iterator[str]:
    """Spaced wugs beside an unspaced lexicon, or the reverse, would give nonsense."""
    inventory, spaced = transcription.inventory, transcription.notation.splitter.spaced
    newest = chr(len(inventory.attested))
    if spaced:
        rows = [
            e.row for e in entries if len(e.base) == 1 and e.base > newest and len(e.typed[0]) > 2
        ]
    else:
        rows = [e.row for e in entries if 2 * e.typed[0].count(" ") + 1 >= len(e.base) > 2]
    if rows:
        state = ("has spaces", "Add spaces") if spaced else ("has no spaces", "Remove the spaces")
        yield f"{place(name, *rows)}: the lexicon {state[0]} between segments. {state[1]} here too."


def read_responses(source: Source, expected: Expected, layout: Layout) -> tuple[Items, list[str]]:
    """One entry for each form, with its mean response or its share of its base's answers.
    Also the rows that did not join, because their base cannot be read."""
    table = _table(source, expected, layout, words=2)
    named = [_own_column(table, cell) for cell in expected.cells]
    roles = pair_roles(
        table, Layout(base=layout.base or named[0], derivative=layout.derivative or named[1])
    )
    attributes, pair = (
        _attributes(table, expected, roles["base"]),
        (roles["base"], roles["derivative"]),
    )
    group = (
        table.find("class", taken=pair)
        if table.header
        else next(iter(table.word_columns([*pair, *attributes.values()])), None)
    )
    carried = attributes | ({} if group is None else {"class": group})
    transcription, scale = expected.transcription, _Scale(table, roles, layout)
    reader = WordReader(
        transcription.notation,
        source.name,
        ((r.number, tidy(r.cell(c))) for r in table.rows for c in pair),
    )
    forms: dict[tuple[object, ...], tuple[Entry, list[float]]] = {}
    unjoined = []
    for row in table.rows:
        base, derivative = typed = tidy(row.cell(pair[0])), tidy(row.cell(pair[1]))
        if not (reader.is_readable(base) and derivative and scale.has(row)):
            unjoined.append(
                f"{place(source.name, row.number)}: {base} → {derivative}: a cell is empty, "
                "or the base has an unknown symbol."
            )
            continue
        made = transcription.read(derivative) if reader.is_readable(derivative) else Word("")
        entry = Entry(
            transcription.read(base),
            made,
            0,
            typed,
            {key: row.cell(c) for key, c in carried.items()},
            row=row.number,
        )
        forms.setdefault((entry.base, made or derivative, *entry.columns.values()), (entry, []))[
            1
        ].append(scale.value(row))
    if problems := list(
        _misspaced(source.name, [entry for entry, _ in forms.values()], transcription)
    ):
        raise InputError(*problems)
    if len(forms) < 2:
        raise InputError(
            f"{source.name} has fewer than two forms that can be compared.",
            *reader.problems(),
            *_spacing_hint(reader, transcription),
        )
    return Items(scale.summarise(list(forms.values())), table.sheet.notices), unjoined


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
        labels: set[int] = set()
        while (found := table.find("label", taken=labels)) is not None:
            labels.add(found)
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
