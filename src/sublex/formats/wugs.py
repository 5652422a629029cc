"""Reading wugs, in the way that the lexicon was read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sublex.errors import InputError, LimitError, listing, place
from sublex.formats import mgl
from sublex.formats.columns import Table
from sublex.formats.header import find_table
from sublex.formats.layout import Layout
from sublex.formats.pairs import MAX_ROWS, carried_columns
from sublex.formats.rows import Row, read_sheet
from sublex.formats.source import Source
from sublex.formats.words import WordReader, tidy
from sublex.learners.lexicon import Entry
from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription


class Expected(NamedTuple):
    """What a file of new words must be like, to suit a lexicon or a model."""

    transcription: Transcription
    attributes: tuple[str, ...]
    cells: tuple[str, str]


@dataclass
class Items:
    entries: list[Entry]
    notices: list[str]


def item_table(source: Source, expected: Expected, layout: Layout, words: int) -> Table:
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
    return wugs_of(item_table(source, expected, layout, words=1), expected, layout)


def own_column(table: Table, name: str) -> str | None:
    """The lexicon's name for a column, if this table has it too."""
    return name if name.casefold() in map(str.casefold, table.header) else None


def attribute_columns(table: Table, expected: Expected, base: int) -> dict[str, int]:
    """Without a header, attributes are the last columns, in the lexicon's order."""
    last = [column for column in range(table.width) if table.values(column) and column != base]
    if not table.header and len(last) >= len(expected.attributes):
        return dict(zip(reversed(expected.attributes), reversed(last), strict=False))
    if missing := [name for name in expected.attributes if not own_column(table, name)]:
        raise InputError(
            f"{table.sheet.name} lacks {listing(missing)}, which the model uses. Add that column."
        )
    return {name: table.named(name) for name in expected.attributes}


def wugs_of(table: Table, expected: Expected, layout: Layout) -> Items:
    name, transcription = table.sheet.name, expected.transcription
    base = table.find("base", layout.base or own_column(table, expected.cells[0]))
    base = next(iter(table.word_columns(())), 0) if base is None else base
    carried = carried_columns(table, [base], [])
    carried = {
        "attested" if key.lower() == "derivative" else key: column
        for key, column in carried.items()
    }
    attributes = attribute_columns(table, expected, base)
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
        raise InputError(*problems, *spacing_hint(reader, transcription))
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
    if problems := list(misspaced(name, entries, transcription)):
        raise InputError(*problems)
    return Items(entries, [*table.sheet.notices, *reader.notices(), *repeats])


def spacing_hint(reader: WordReader, transcription: Transcription) -> list[str]:
    unspaced = transcription.notation.splitter.spaced and any(len(s) > 2 for s in reader.unknown)
    return ["The lexicon has spaces between its segments, so these words need them too."] * unspaced


def misspaced(name: str, entries: list[Entry], transcription: Transcription) -> Iterator[str]:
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
