"""Reading wugs, in the way that the lexicon was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sublex.errors import InputError, LimitError, listing, place
from sublex.formats import mgl
from sublex.formats.columns import Table
from sublex.formats.entries import WordReader, typed_entry
from sublex.formats.header import find_table
from sublex.formats.layout import Layout
from sublex.formats.pairs import MAX_ROWS
from sublex.formats.roles import Roles, carried_columns
from sublex.formats.rows import Row, read_sheet
from sublex.formats.source import Source
from sublex.learners.lexicon import Entry
from sublex.phonology.transcription import Transcription


class Expected(NamedTuple):
    """What a file of new words must be like, to suit a lexicon or a model."""

    transcription: Transcription
    attributes: tuple[str, ...]
    names: dict[str, str]  # the lexicon's own names for its columns, by role

    def name(self, role: str, table: Table, layout: Layout) -> str | None:
        """What the user calls a column now, or else called it in the lexicon."""
        earlier = self.names.get(role, "")
        return getattr(layout, role) or (earlier if table.has(earlier) else None)


@dataclass
class Items:
    entries: list[Entry]
    notices: list[str]


def item_table(source: Source, expected: Expected, layout: Layout, words: int) -> Table:
    spelling = expected.transcription.notation.splitter.spelling
    sheet = read_sheet(source, layout.encoding, layout.sheet, spelling)
    if len(sheet.rows) > MAX_ROWS:
        raise LimitError(f"{source.name} has over {MAX_ROWS:,} rows. Split it.")
    if sections := mgl.sections(sheet):
        return mgl.test_forms(sheet, sections)
    names = [*expected.names.values(), *expected.attributes, *layout.column_names]
    return find_table(sheet, layout.header, names, words)


def attribute_columns(table: Table, expected: Expected, base: int) -> dict[str, int]:
    """Without a header, attributes are the last columns, in the lexicon's order."""
    last = [column for column in range(table.width) if column != base and table.values(column)]
    if not table.header and len(last) >= len(expected.attributes):
        return dict(zip(reversed(expected.attributes), reversed(last), strict=False))
    if missing := [name for name in expected.attributes if not table.has(name)]:
        raise InputError(
            f"{table.sheet.name} lacks {listing(missing)}, which the model uses. Add that column."
        )
    return {name: table.named(name) for name in expected.attributes}


def word_roles(table: Table, expected: Expected, layout: Layout) -> Roles:
    """The columns that say which word a row is about, as far as they have names."""
    found = {
        role: table.find(role, expected.name(role, table, layout))
        for role in ("base", "underlying", "morphemes")
    }
    return {role: column for role, column in found.items() if column is not None}


def read_wugs(source: Source, expected: Expected, layout: Layout) -> Items:
    table = item_table(source, expected, layout, words=1)
    if len(table.rows) == 1 and not (table.header or expected.attributes or layout.base):
        table = _one_a_row(table)
    return wugs_of(table, expected, layout)


def _one_a_row(table: Table) -> Table:
    """A single line of words with commas between them is a list of wugs."""
    (row,) = table.rows
    listed = table.sheet.delimiter != "\t" and not any(map(table.is_numeric, range(table.width)))
    return (
        Table(table.sheet, [], [Row(row.number, [cell]) for cell in row.cells if cell])
        if listed
        else table
    )


def wugs_of(table: Table, expected: Expected, layout: Layout) -> Items:
    notices, transcription = table.sheet.notices, expected.transcription
    roles = {"base": next(iter(table.word_columns(())), 0)} | word_roles(table, expected, layout)
    attributes = attribute_columns(table, expected, roles["base"])
    used = [roles["base"], *attributes.values()]
    carried = {
        "attested" if name.lower() == "derivative" else name: column
        for name, column in carried_columns(table, used).items()
    }
    typed = (typed_entry(row, roles, carried | attributes) for row in reversed(table.rows))
    distinct = sorted(
        {(entry.typed, *entry.columns.values()): entry for entry in typed}.values(),
        key=lambda entry: entry.row,
    )
    reader = WordReader(transcription.notation, table, distinct)
    entries = reader.entries(transcription.inventory)
    if problems := [*reader.problems(), *misspaced(table, entries, transcription)]:
        raise InputError(*problems)
    if len(distinct) < len(table.rows):
        notices.append(f"{table.sheet.name}: repeated rows are predicted once.")
    if not table.header and any(table.word_columns(used)):
        notices.append(
            f"{table.sheet.name}: the wugs are read from column {roles['base'] + 1}. "
            'To choose another, head it "base".'
        )
    return Items(entries, [*notices, *reader.notices()])


def misspaced(
    table: Table, entries: Sequence[Entry], transcription: Transcription
) -> Iterator[str]:
    """Spaced wugs beside an unspaced lexicon, or the reverse, would give nonsense."""
    newest = chr(len(transcription.inventory.attested))
    if transcription.notation.splitter.spaced:
        lumps = (e for e in entries if len(e.typed[0]) > 2 and " " not in e.typed[0])
        rows = [e.row for e in lumps if not e.base or (len(e.base) == 1 and e.base > newest)]
        remedy = "has spaces between segments. Add spaces"
    else:
        rows = [e.row for e in entries if 2 * e.typed[0].count(" ") + 1 >= len(e.base) > 2]
        remedy = "has no spaces between segments. Remove the spaces"
    if rows:
        yield f"{place(table.sheet.name, *rows)}: the lexicon {remedy} here too."
