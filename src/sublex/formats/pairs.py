"""Reading a lexicon of word pairs, from any of the formats that hold one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from sublex.errors import InputError, LimitError, listing, place
from sublex.formats import mgl
from sublex.formats.columns import Table
from sublex.formats.entries import WordReader, texts_of, typed_entry
from sublex.formats.features import read_chart
from sublex.formats.header import find_table
from sublex.formats.layout import Layout
from sublex.formats.paradigms import GAPS, long_columns, pair_up, paralex_tables
from sublex.formats.roles import (
    ALIKE,
    PAIR,
    Roles,
    attribute_columns,
    carried_columns,
    pair_roles,
    similarity,
    unnamed_weights,
)
from sublex.formats.rows import Row, Sheet, read_sheet
from sublex.formats.source import Source
from sublex.learners.lexicon import Entry, Lexicon, as_shares
from sublex.phonology.habits import observe
from sublex.phonology.symbols import nfc
from sublex.phonology.transcription import Transcription, choose_notation

MAX_ROWS = 500_000


@dataclass
class Reading:
    """How a file was read. The lexicon has the rows that have no problem."""

    table: Table
    roles: Roles
    lexicon: Lexicon
    problems: list[str]
    notices: list[str]
    sources: dict[str, Source] = field(default_factory=dict)
    wugs: Table | None = None  # that came in the same file


def read_pairs(source: Source, features: Source | None, layout: Layout) -> Reading:
    if source.name.lower().endswith(".json"):
        source, sounds = paralex_tables(source)
        features = features or (None if layout.spelling else sounds)
    sheet = read_sheet(source, layout.encoding, layout.sheet, layout.spelling)
    wugs = None
    if sections := mgl.sections(sheet):
        table, wugs = mgl.input_forms(sheet, sections), mgl.test_forms(sheet, sections)
        features, layout = features or source.sibling(".fea"), replace(layout, spelling=True)
    else:
        table = find_table(with_two_columns(sheet), layout.header, layout.column_names)
        if columns := long_columns(table, layout):
            table = pair_up(table, columns, layout)
    if len(table.rows) > MAX_ROWS:
        raise LimitError(f"{source.name} has over {MAX_ROWS:,} pairs. Learn from a sample of them.")
    sources = {"pairs": source} | ({"features": features} if features else {})
    return replace(read_table(table, features, layout), wugs=wugs, sources=sources)


def with_two_columns(sheet: Sheet) -> Sheet:
    """Two words a line, with only an arrow or spaces between them, are a pair too."""
    if all(len(row.cells) == 1 for row in sheet.rows):
        for separator, sizes in ((r"\s*(?:→|-?>| ~ )\s*", [2]), (" {2,}", [2, 3]), (" ", [2])):
            rows = [Row(number, re.split(separator, cells[0])) for number, cells in sheet.rows]
            if sum(len(row.cells) in sizes for row in rows) >= 0.9 * len(rows):
                return replace(sheet, rows=rows)
    return sheet


def read_table(table: Table, features: Source | None, layout: Layout) -> Reading:
    notices, roles = table.sheet.notices, pair_roles(table, layout)
    roles |= unnamed_weights(table, roles)
    attributes = {table.title(column): column for column in attribute_columns(table, layout)}
    carried = carried_columns(table, [roles[role] for role in PAIR]) | attributes
    chart = (
        read_chart(features, layout.encoding, layout.nucleus_feature, notices) if features else None
    )
    problems: list[str] = []
    typed = list(_typed_entries(table, roles, carried, problems))
    complete = [variant for entry in typed if _is_complete(entry) for variant in _variants(entry)]
    skipped = _incomplete(
        table, [entry for entry in typed if not _is_complete(entry)], layout, problems
    )
    notation = choose_notation(texts_of(complete), chart, layout.spelling, layout.segments)
    reader = WordReader(notation, table, complete)
    transcription = Transcription(notation, reader.known, observe(notation, reader.readable))
    entries = [
        entry
        for entry in reader.entries(transcription.inventory)
        if entry.base and entry.derivative
    ]
    if "count" in roles and "probability" not in roles:
        entries = as_shares(entries, [*attributes])
    names = table.title(roles["base"]), table.title(roles["derivative"])
    cells = layout.cells or (names if table.header else PAIR)
    lexicon = Lexicon(transcription, entries, tuple(attributes), cells, skipped)
    problems += reader.problems()
    notices += [*reader.notices(), *_doubts(table, lexicon, [*roles.values()])]
    return Reading(table, roles, lexicon, problems or list(_unusable(table, entries)), notices)


def _typed_entries(
    table: Table, roles: Roles, carried: Mapping[str, int], problems: list[str]
) -> Iterator[Entry]:
    weights = roles.get("probability", roles.get("count"))
    for row in table.rows:
        entry = typed_entry(row, roles, carried)
        try:
            weighted = weights is not None and row.cell(weights)
            yield (
                entry._replace(weight=table.sheet.amount(row, weights or 0)) if weighted else entry
            )
        except InputError as error:
            problems += error.problems


def _is_complete(entry: Entry) -> bool:
    return all(entry.typed) and GAPS.isdisjoint(entry.typed)


def _variants(entry: Entry) -> list[Entry]:
    """A derivative such as "roofs/rooves" is two, which share the row's weight."""
    base, derivative = entry.typed
    forms = re.split(r"\s*[/~,;]\s*", derivative)
    if (
        len(forms) == 1
        or re.search("[/~,;]", base)
        or not all(len(f) > 1 and similarity(base, f) >= ALIKE for f in forms)
    ):
        return [entry]
    return [entry._replace(typed=(base, form), weight=entry.weight / len(forms)) for form in forms]


def _incomplete(
    table: Table, entries: list[Entry], layout: Layout, problems: list[str]
) -> list[tuple[Entry, str]]:
    blank = [entry.row for entry in entries if not all(entry.typed)]
    if blank and not layout.skip_incomplete:
        problems.append(
            f"{place(table.sheet.name, *blank)}: the base or the derivative is missing. "
            "Fill it in, write — if there is none, or add --skip-incomplete."
        )
    elif entries:
        where = place(table.sheet.name, *(entry.row for entry in entries))
        table.sheet.notices.append(f"{where}: left out, because a form is missing.")
    return [(entry, "a form is missing") for entry in entries]


def _unusable(table: Table, entries: list[Entry]) -> Iterator[str]:
    affixes = sum(
        e.typed[1][0] == "-" != e.typed[0][0] and e.typed[0] not in e.typed[1] for e in entries
    )
    if not any(entry.weight for entry in entries):
        yield f"{table.sheet.name} has no complete pair with a weight above 0. Check the columns."
    elif 2 * affixes > len(entries):
        yield f"{table.sheet.name}: the derivatives look like bare suffixes. Give the whole words."


def _doubts(table: Table, lexicon: Lexicon, used: list[int]) -> Iterator[str]:
    name, transcription = table.sheet.name, lexicon.transcription
    for twins in transcription.inventory.twins():
        yield (
            f"{listing(map(nfc, twins), separator=' and ')} have the same features. "
            "They stay distinct, but no class tells them apart."
        )
    if table.header:
        unnamed = [
            c for c in range(table.width) if c not in used and not any(table.header[c : c + 1])
        ]
        if rows := [row.number for row in table.rows if any(map(row.cell, unnamed))]:
            yield (
                f"{place(name, *rows)}: cells under no header are not used. "
                "A variant needs a row of its own."
            )
    elif len(lexicon.entries) > 1 and not transcription.notation.splitter.spaced:
        first, *others = (similarity(*entry[:2]) for entry in lexicon.entries[:20])
        if first < ALIKE < min(others):
            yield (
                f"{place(name, lexicon.entries[0].row)} is read as a pair. If it is a header, "
                "add --header."
            )
