"""Reading a lexicon of word pairs, from any of the formats that hold one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from math import fsum

from sublex.errors import InputError, LimitError, listing, place
from sublex.formats import mgl
from sublex.formats.columns import Table
from sublex.formats.features import read_chart
from sublex.formats.header import find_table
from sublex.formats.layout import Layout
from sublex.formats.paradigms import GAPS, long_columns, pair_up, paralex_tables
from sublex.formats.rows import Row, Sheet, read_sheet
from sublex.formats.source import Source
from sublex.formats.words import WordReader, clipped, tidy
from sublex.learners.lexicon import Entry, Lexicon
from sublex.phonology.habits import observe
from sublex.phonology.inventory import Word
from sublex.phonology.symbols import nfc
from sublex.phonology.transcription import Transcription, choose_notation

MAX_ROWS = 500_000
Roles = dict[str, int]  # the column that plays each role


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
    reading = read_table(table, features, layout)
    reading.wugs = wugs
    reading.sources = {"pairs": source} | ({"features": features} if features else {})
    return reading


def with_two_columns(sheet: Sheet) -> Sheet:
    """Two words a line, with only spaces between them, are a pair too."""
    if all(len(row.cells) == 1 for row in sheet.rows):
        for separator in ("  ", " "):
            rows = [
                Row(n, [c.strip() for c in cells[0].split(separator) if c.strip()])
                for n, cells in sheet.rows
            ]
            if 10 * sum(len(row.cells) in (2, 2 + (separator != " ")) for row in rows) >= 9 * len(
                rows
            ):
                return replace(sheet, rows=rows)
    return sheet


def pair_roles(table: Table, layout: Layout) -> Roles:
    """The user's choices first, then ordinary names, then the first two columns of words."""
    order = ("base", "derivative", "probability", "count", "frequency", "underlying", "morphemes")
    roles = {
        role: table.named(str(given))
        for role in order
        if (given := getattr(layout, role)) is not None
    }
    attributes = [*map(table.named, map(str, layout.attributes))]
    for role in order:
        found = None if role in roles else table.find(role, taken=[*roles.values(), *attributes])
        if found is not None and (role not in order[2:5] or table.is_numeric(found)):
            roles[role] = found
    for role in order[:2]:
        if role not in roles:
            if (
                found := next(iter(table.word_columns([*roles.values(), *attributes])), None)
            ) is None:
                raise InputError(
                    f"{table.sheet.name}: found no column for the {role}. "
                    "Put each base and its derivative "
                    "in two columns, parted by a tab, comma or semicolon, "
                    "or name them with --base and --derivative."
                )
            roles[role] = found
    return roles


def _weight_role(table: Table, roles: Roles) -> Roles:
    """Unnamed numbers after the pair are probabilities, or counts if any is above 1."""
    after = max(roles["base"], roles["derivative"]) + 1
    if (
        table.header
        or after in roles.values()
        or {"probability", "count"} & {*roles}
        or not table.is_numeric(after)
    ):
        return {}
    numbers = (table.sheet.number(row, after) for row in table.rows if row.cell(after))
    if max(numbers) <= 1:
        return {"probability": after}
    table.sheet.notices.append(
        f"{table.sheet.name}: column {after + 1} is read as counts, which only share out each base "
        f"among its derivatives. --probability {after + 1} makes the numbers weights."
    )
    return {"count": after}


def read_table(table: Table, features: Source | None, layout: Layout) -> Reading:
    name, notices = table.sheet.name, table.sheet.notices
    roles = pair_roles(table, layout)
    roles |= _weight_role(table, roles)
    chart = (
        read_chart(features, layout.encoding, layout.nucleus_feature, notices) if features else None
    )
    problems: list[str] = []
    typed = _typed_entries(table, roles, layout, problems)
    complete = [
        (entry, ur) for entry, ur in typed if all(entry.typed) and {*entry.typed}.isdisjoint(GAPS)
    ]
    skipped = _incomplete(name, [e for e, _ in typed], layout, problems, notices)
    cells = [(entry.row, text) for entry, ur in complete for text in (*entry.typed, ur) if text]
    texts = sorted({clipped(text) for _, text in cells})
    notation = choose_notation(texts, chart, layout.spelling, layout.segments)
    reader = WordReader(notation, name, cells)
    readable = [text for text in reader.symbols if reader.is_readable(text)]
    transcription = Transcription(notation, reader.known, observe(notation, readable))
    words = {"": Word("")} | {
        text: transcription.inventory.word(reader.symbols[text]) for text in readable
    }
    entries = [
        entry._replace(
            base=words[entry.typed[0]], derivative=words[entry.typed[1]], underlying=words[ur]
        )
        for entry, ur in complete
        if entry.typed[0] in words and entry.typed[1] in words and ur in words
    ]
    problems += reader.problems()
    if not problems and not any(entry.weight for entry in entries):
        problems.append(
            f"{name} has no complete pair with a weight above 0. "
            "Check the columns with sublex check."
        )
    notices += [*reader.notices(), *_doubts(table, entries, transcription)]
    attributes = tuple(table.title(table.named(str(given))) for given in layout.attributes)
    cells_named = layout.cells or (table.title(roles["base"]), table.title(roles["derivative"]))
    shared_out = (
        _shares(entries, attributes) if "count" in roles and "probability" not in roles else entries
    )
    lexicon = Lexicon(
        transcription,
        shared_out,
        attributes,
        cells_named if table.header else ("base", "derivative"),
        skipped,
    )
    return Reading(table, roles, lexicon, problems, notices)


def carried_columns(table: Table, used: list[int], also: list[int]) -> dict[str, int]:
    """The named columns that go through to the output, under distinct names."""
    carried: dict[str, int] = {}
    for column in range(table.width):
        if column in also or (
            column not in used and table.header[column : column + 1] not in ([], [""])
        ):
            name = table.title(column)
            carried[f"{name} ({column + 1})" if name in carried else name] = column
    return carried


def _typed_entries(
    table: Table, roles: Roles, layout: Layout, problems: list[str]
) -> list[tuple[Entry, str]]:
    """Each row as it was typed, with its underlying form."""
    base, derivative = roles["base"], roles["derivative"]
    carried = carried_columns(
        table, [base, derivative], [*map(table.named, map(str, layout.attributes))]
    )
    weights = roles.get("probability", roles.get("count"))
    entries = []
    for row in table.rows:
        try:
            weight = (
                table.sheet.number(row, weights)
                if weights is not None and row.cell(weights)
                else 1.0
            )
            if weight < 0:
                raise InputError(
                    f"{place(table.sheet.name, row.number)}: a weight is below 0. Correct it."
                )
        except InputError as error:
            problems += error.problems
            continue
        forms = tidy(row.cell(base)), tidy(row.cell(derivative))
        columns = {name: row.cell(column) for name, column in carried.items()}
        entry = Entry(
            Word(""),
            Word(""),
            weight,
            forms,
            columns,
            Word(""),
            row.cell(roles.get("morphemes")),
            row.number,
        )
        entries.append((entry, tidy(row.cell(roles.get("underlying"))).strip("/ ")))
    return entries


def _incomplete(
    name: str, entries: list[Entry], layout: Layout, problems: list[str], notices: list[str]
) -> list[tuple[Entry, str]]:
    blank = [entry for entry in entries if not all(entry.typed)]
    gaps = [entry for entry in entries if all(entry.typed) and not {*entry.typed}.isdisjoint(GAPS)]
    if blank and not layout.skip_incomplete:
        problems.append(
            f"{place(name, *(entry.row for entry in blank))}: "
            "the base or the derivative is missing. "
            "Fill it in, write — if there is none, or add --skip-incomplete."
        )
    elif blank or gaps:
        notices.append(
            f"{place(name, *sorted(e.row for e in blank + gaps))}: left out, "
            "because a form is missing."
        )
    return [(entry, "a form is missing") for entry in blank + gaps]


def _shares(entries: list[Entry], attributes: tuple[str, ...]) -> list[Entry]:
    """Counts as each word's proportions."""
    keys = [(e.base, e.morphemes, *(e.columns[name] for name in attributes)) for e in entries]
    counts: dict[tuple[str, ...], list[float]] = {}
    for key, entry in zip(keys, entries, strict=True):
        counts.setdefault(key, []).append(entry.weight)
    totals, rows = {key: fsum(own) for key, own in counts.items()}, Counter(keys)
    return [
        e._replace(weight=e.weight / totals[k] if totals[k] else 1 / rows[k])
        for k, e in zip(keys, entries, strict=True)
    ]


def _doubts(table: Table, entries: list[Entry], transcription: Transcription) -> Iterator[str]:
    for twins in transcription.inventory.twins():
        yield (
            f"{listing(map(nfc, twins), separator=' and ')} have the same features. "
            "They stay distinct, but no class tells them apart."
        )
    if entries and not table.header and not transcription.notation.splitter.spaced:
        first, *others = (SequenceMatcher(None, *entry[:2]).ratio() for entry in entries[:20])
        if others and first < 0.5 < min(others):
            yield (
                f"{place(table.sheet.name, entries[0].row)} is read as a pair. If it is a header, "
                "add --header."
            )
