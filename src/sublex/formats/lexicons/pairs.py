"""Reading a lexicon of word pairs, from any of the formats that hold one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from statistics import median

from sublex.errors import InputError, LimitError, counted, place
from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.entries import WordReader, texts_of, typed_entry
from sublex.formats.lexicons.features import read_chart
from sublex.formats.lexicons.gaps import is_gap
from sublex.formats.paradigms.long import long_roles
from sublex.formats.paradigms.pairing import pair_up, wide_layout
from sublex.formats.paradigms.paralex import paralex_tables
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.header import find_table
from sublex.formats.tables.roles import Roles, number_role, text_role
from sublex.formats.tables.sheets import Row, Sheet, as_integer, read_sheet
from sublex.formats.tables.table import ALIKE, Column, InputTable, similarity
from sublex.learners.lexicon import Entry, Lexicon, as_shares
from sublex.phonology.doubts import doubts
from sublex.phonology.habits import observe
from sublex.phonology.transcription import Transcription, choose_notation

MAX_ROWS = 500_000
PAIR = ("base", "derivative")
_OPTIONAL = (
    *map(number_role, ("probability", "count", "frequency")),
    *map(text_role, ("underlying", "morphemes")),
)
_CLAUSES = {
    "probability": "weighted by {}",
    "count": "each base shared out by the counts in {}",
    "frequency": "{} only carried through, since each word counts once",
    "underlying": "underlying forms in {}",
    "morphemes": "morphemes in {}",
}
Skipped = list[tuple[Entry, str]]  # with the reason


@dataclass
class LexiconReading:
    """How a file was read. The lexicon has the rows that have no problem."""

    roles: Roles
    lexicon: Lexicon
    problems: list[str]
    notices: list[str]
    statement: str = ""
    sources: dict[str, Source] = field(default_factory=dict)
    wugs: InputTable | None = None  # that came in the same file


def read_pairs(source: Source, features: Source | None, layout: Layout) -> LexiconReading:
    if source.name.lower().endswith(".json"):
        source, sounds = paralex_tables(source)
        features = features or (None if layout.spelling else sounds)
    sheet = read_sheet(source, layout.encoding, layout.sheet, layout.spelling)
    wugs = paradigms = None
    if sections := mgl.sections(sheet):
        table, wugs = mgl.input_forms(sheet, sections), mgl.test_forms(sheet, sections)
        features, layout = features or source.sibling(".fea"), replace(layout, spelling=True)
    else:
        layout = wide_layout(sheet, layout)
        table = pair_table(sheet, layout)
        if paradigms := long_roles(table, layout):
            table = pair_up(paradigms, layout)
    if len(table.rows) > MAX_ROWS:
        raise LimitError(f"{source.name} has over {MAX_ROWS:,} pairs. Learn from a sample of them.")
    roles = _pair_roles(table, layout)
    reading = read_lexicon(roles, features, layout)
    reading.statement = _statement(roles, paradigms, reading.lexicon)
    reading.sources = {"pairs": source} | ({"features": features} if features else {})
    reading.wugs = wugs
    return reading


def pair_table(sheet: Sheet, layout: Layout) -> InputTable:
    return find_table(with_two_columns(sheet), layout.header, layout.column_names)


def with_two_columns(sheet: Sheet) -> Sheet:
    """Two words a line, with only an arrow or spaces between them, are a pair too."""
    if all(len(row.cells) == 1 for row in sheet.rows):
        for separator, sizes in ((r"\s*(?:→|-?>| ~ )\s*", [2]), (" {2,}", [2, 3]), (" ", [2])):
            rows = [Row(number, re.split(separator, cells[0])) for number, cells in sheet.rows]
            if sum(len(row.cells) in sizes for row in rows) >= 0.9 * len(rows):
                return replace(sheet, rows=rows)
    return sheet


def _pair_roles(table: InputTable, layout: Layout) -> Roles:
    roles = Roles(table, layout.given(*PAIR, *(role.name for role in _OPTIONAL)), layout.spelling)
    roles.name_attributes(layout.attributes)
    for role in _OPTIONAL:
        roles.find(role)
    roles.find_pair()
    if roles.is_given("count") and not roles.is_given("probability"):
        roles.columns.pop("probability", None)
    if "probability" in roles:
        roles.columns.pop("count", None)
    if not (table.header or roles.is_given("probability") or roles.is_given("count")):
        _find_unnamed_weights(roles)
    return roles


def _find_unnamed_weights(roles: Roles) -> None:
    """Without a header, numbers after the pair are probabilities, or counts if any is above 1."""
    sheet, after = roles.table.sheet, max(roles[role].index for role in PAIR) + 1
    column = next((c for c in roles.free if c.index == after and c.has_numbers), None)
    if column is None:
        return
    if max(sheet.number(row, after) for row in roles.table.rows if row.cell(after)) <= 1:
        roles.columns["probability"] = column
        return
    roles.columns["count"] = column
    sheet.notices.append(
        f"{sheet.name}: {column} is read as counts, which only share out each base among its "
        f"derivatives. --probability {after + 1} makes the numbers weights."
    )


def _statement(roles: Roles, paradigms: Roles | None, lexicon: Lexicon) -> str:
    count = counted(len(lexicon.entries), "pair")
    if paradigms is None:
        clauses = [text.format(roles[role]) for role, text in _CLAUSES.items() if role in roles]
        direction = f"from {roles['base']} to {roles['derivative']}"
        return roles.statement(count, direction, *clauses, carries=True)
    paradigms.attributes = {name: paradigms.table.named(name) for name in roles.attributes}
    return paradigms.statement(
        count,
        f"from {lexicon.cells[0]} to {lexicon.cells[1]}, by the cells in {paradigms['cell']}",
        f"lexemes in {paradigms['lexeme']}",
        f"forms in {paradigms['form']}",
        carries=True,
    )


def read_lexicon(roles: Roles, features: Source | None, layout: Layout) -> LexiconReading:
    table, notices = roles.table, roles.table.sheet.notices
    chart = None
    if features:
        chart = read_chart(features, layout.encoding, layout.nucleus_feature, notices)
    problems, faulty = find_faults(table, roles.used)
    rows = [row for row in table.rows if row.number not in faulty]
    typed = list(_typed_entries(rows, roles, problems))
    complete, skipped = _complete(typed, table.sheet, layout, problems)
    notation = choose_notation(texts_of(complete), chart, layout.spelling, layout.segments)
    reader = WordReader(notation, table, complete)
    transcription = Transcription(notation, reader.known, observe(notation, reader.readable))
    entries = [e for e in reader.entries(transcription.inventory) if e.base and e.derivative]
    if "count" in roles:
        entries = as_shares(entries, [*roles.attributes])
    names = roles["base"].title, roles["derivative"].title
    cells = layout.cells or (names if table.header else PAIR)
    lexicon = Lexicon(transcription, entries, tuple(roles.attributes), cells, skipped)
    problems += reader.problems()
    notices += reader.notices()
    if not problems:
        notices += doubts(transcription, [entry.pair for entry in entries])
        notices += _layout_doubts(roles, lexicon)
    return LexiconReading(roles, lexicon, problems or list(_unusable(table, entries)), notices)


def _typed_entries(rows: list[Row], roles: Roles, problems: list[str]) -> Iterator[Entry]:
    carried: Mapping[str, Column] = roles.carried(roles[role] for role in PAIR) | roles.attributes
    weights = roles.columns.get("probability") or roles.columns.get("count")
    for row in rows:
        entry = typed_entry(row, roles, carried)
        if values := {name: as_integer(entry.columns[name]) for name in roles.attributes}:
            entry = entry._replace(columns={**entry.columns, **values})
        try:
            if weights and row.cell(weights.index):
                entry = entry._replace(weight=roles.table.sheet.amount(row, weights.index))
            yield entry
        except InputError as error:
            problems += error.problems


def _complete(
    entries: list[Entry], sheet: Sheet, layout: Layout, problems: list[str]
) -> tuple[list[Entry], Skipped]:
    """The pairs, and the rows that stand for none."""
    complete, blank, skipped = [], [], []
    for entry in entries:
        if not all(entry.typed) and not layout.skip_incomplete:
            blank.append(entry.row)
        elif is_gap(*entry.typed) or is_gap(*entry.typed[::-1]):
            skipped.append((entry, "a form is missing"))
        elif not entry.weight:
            skipped.append((entry, "its count or weight is 0"))
        else:
            complete += _variants(entry)
    if blank:
        problems.append(
            f"{place(sheet.name, *blank)}: the base or the derivative is missing. "
            "Fill it in, write — if there is none, or add --skip-incomplete."
        )
    for reason in sorted({reason for _, reason in skipped}):
        rows = [entry.row for entry, why in skipped if why == reason]
        sheet.notices.append(f"{place(sheet.name, *rows)}: left out, because {reason}.")
    return complete, skipped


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


def _unusable(table: InputTable, entries: list[Entry]) -> Iterator[str]:
    affixes = sum(
        e.typed[1][0] == "-" != e.typed[0][0] and e.typed[0] not in e.typed[1] for e in entries
    )
    if not entries:
        yield f"{table.sheet.name} has no complete pair with a weight above 0. Check the columns."
    elif 2 * affixes > len(entries):
        yield f"{table.sheet.name}: the derivatives look like bare suffixes. Give the whole words."


def _layout_doubts(roles: Roles, lexicon: Lexicon) -> Iterator[str]:
    table, name = roles.table, roles.table.sheet.name
    if table.header:
        unnamed = [column.index for column in roles.free if not column.name and column.index]
        if rows := [row.number for row in table.rows if any(map(row.cell, unnamed))]:
            yield (
                f"{place(name, *rows)}: cells under no header are not used. "
                "A variant needs a row of its own."
            )
    elif not lexicon.transcription.notation.splitter.separator and _starts_oddly(lexicon.entries):
        yield (
            f"{place(name, lexicon.entries[0].row)} is read as a pair. If it is a header, "
            "add --header."
        )


def _starts_oddly(entries: list[Entry]) -> bool:
    """Whether the first pair's words are unrelated, or differ far more than the others' do."""
    if len(entries) < 2:
        return False
    alike = [similarity(*entry.pair) for entry in entries[:20]]
    sizes = [len(entry.base) + len(entry.derivative) for entry in entries[:20]]
    changed = [(1 - share) * size for share, size in zip(alike, sizes, strict=True)]
    return alike[0] < ALIKE < median(alike[1:]) or changed[0] > 2 * median(changed[1:]) + 3
