"""Reading wugs, in the way that the lexicon was read."""

from collections.abc import Mapping
from dataclasses import dataclass

from sublex.errors import InputError, LimitError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.entries import MAX_ROWS, TypedEntry, typed_entries
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.word_faults import word_notices, word_problems
from sublex.formats.lexicons.words import TypedWords
from sublex.formats.source import Source
from sublex.formats.tables.faults import refuse_faults
from sublex.formats.tables.header import find_table
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.roles import BASE, Roles, text_role
from sublex.formats.tables.sheets import Row, read_sheet
from sublex.formats.tables.workbooks import is_workbook, sheet_names
from sublex.learners.lexicon import Entry

WORD_ROLES = (text_role("underlying"), text_role("morphemes"))  # which tell homophones apart


@dataclass
class Wugs:
    entries: list[Entry]
    notices: list[str]
    statement: str
    roles: Roles | None = None


def read_wugs(source: Source, expected: Expected, layout: Layout) -> Wugs:
    table = wug_table(source, expected, layout, words=1)
    if len(table.rows) == 1 and not (table.header or expected.attributes or layout.base):
        table = _one_a_row(table)
    return wugs_of(table, expected, layout)


def read_wugs_beside(pairs: Source, source: Source, expected: Expected, layout: Layout) -> Wugs:
    """`layout` is that of the pairs. If one workbook has both, the wugs are on its other sheet."""
    is_shared = source.data == pairs.data and is_workbook(source)
    sheets = sheet_names(source, layout.sheet)[1:] if is_shared else []
    if len(sheets) > 1:
        raise InputError(
            f"{source.name}: are the wugs on the sheet {listing(sheets, separator=' or ')}? Save "
            "them in a file of their own, or learn with --out and then use predict with --sheet."
        )
    wugs = read_wugs(source, expected, Layout(layout.encoding, sheets[0] if sheets else None))
    wugs.notices += [f'{source.name}: read the wugs from the sheet "{name}".' for name in sheets]
    return wugs


def wug_table(source: Source, expected: Expected, layout: Layout, words: int) -> InputTable:
    """Of wugs, or of responses to them. A row of data fills at least `words` cells."""
    sheet = read_sheet(source, layout.encoding, layout.sheet, expected.spelling)
    if len(sheet.rows) > MAX_ROWS:
        raise LimitError(f"{source.name} has over {MAX_ROWS:,} rows. Split it.")
    sections = mgl.sections(sheet)
    if sections:
        return mgl.test_forms(sheet, sections)
    names = [*expected.names.values(), *expected.attributes, *layout.column_names]
    return find_table(sheet, layout.header, names, words)


def _one_a_row(table: InputTable) -> InputTable:
    """A single line of words with commas between them is a list of wugs."""
    (row,) = table.rows
    if table.sheet.delimiter == "\t" or any(column.has_numbers for column in table.columns):
        return table
    return InputTable(table.sheet, [], [Row(row.number, [cell]) for cell in row.cells if cell])


def wug_roles(table: InputTable, expected: Expected, given: Mapping[str, object]) -> Roles:
    """With the attributes settled. Without a header, they are the last columns, in their order."""
    roles, attributes = Roles(table, given, expected.spelling, expected.names), expected.attributes
    if not table.header and len(roles.free) > len(attributes):
        last = roles.free[len(roles.free) - len(attributes) :]
        roles.attributes = dict(zip(attributes, last, strict=True))
        return roles
    missing = [name for name in attributes if not table.has(name)]
    if missing:
        raise InputError(
            f"{table.name} lacks {listing(missing)}, which the model uses. Add that column."
        )
    roles.attributes = {name: table.named(name) for name in attributes}
    return roles


def find_wug_column(roles: Roles) -> None:
    if roles.find(BASE):
        return
    if len(roles.free) != 1 or roles.free[0].has_numbers:
        raise InputError(f'{roles.table.name}: found no column of words. Head the wugs "base".')
    roles.columns["base"] = roles.free[0]


def wugs_of(table: InputTable, expected: Expected, layout: Layout) -> Wugs:
    if not table.rows:
        return Wugs([], [], "")
    roles = wug_roles(table, expected, layout.given("base", "underlying", "morphemes"))
    for role in WORD_ROLES:
        roles.find(role)
    find_wug_column(roles)
    refuse_faults(table, roles.used)
    words = TypedWords(expected.transcription.notation, _distinct_wugs(roles, expected))
    entries = words.read(expected.transcription.inventory)

    problems = word_problems(words, table, for_model=True)
    problems += expected.problems(table.name, entries)
    if problems:
        raise InputError(*problems)
    notices = list(table.notices)
    if len(entries) < len(table.rows):
        notices.append(f"{table.name}: repeated rows are predicted once.")
    notices += word_notices(words, table)
    notices += expected.notices(table.name, entries)
    return Wugs(entries, notices, _statement(roles, len(entries)), roles)


def _distinct_wugs(roles: Roles, expected: Expected) -> list[TypedEntry]:
    carried = {
        "attested" if title.lower() == "derivative" else title: column
        for title, column in roles.carried([roles["base"], *roles.attributes.values()]).items()
    }
    distinct: dict[tuple[str, ...], TypedEntry] = {}
    for wug in typed_entries(roles.table.rows, roles, carried, expected.as_trained):
        distinct.setdefault((wug.base, *wug.columns.values()), wug)
    return list(distinct.values())


def _statement(roles: Roles, wugs: int) -> str:
    others = [f"{role.name} in {roles[role.name]}" for role in WORD_ROLES if role.name in roles]
    return roles.statement(counted(wugs, "wug"), f"from {roles['base']}", *others, carries=True)
