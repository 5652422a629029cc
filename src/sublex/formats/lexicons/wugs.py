"""Reading wugs, in the way that the lexicon was read."""

from dataclasses import dataclass

from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.lexicons.entries import WordReader
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.roles import BASE, Roles, text_role
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import InputTable
from sublex.formats.tables.workbooks import is_workbook, other_sheets
from sublex.learners.lexicon import Entry

WORD_ROLES = (text_role("underlying"), text_role("morphemes"))  # which tell homophones apart


@dataclass
class Wugs:
    entries: list[Entry]
    notices: list[str]
    statement: str


def read_wugs(source: Source, expected: Expected, layout: Layout) -> Wugs:
    table = expected.table(source, layout, words=1)
    if len(table.rows) == 1 and not (table.header or expected.attributes or layout.base):
        table = _one_a_row(table)
    return wugs_of(table, expected, layout)


def read_wugs_beside(pairs: Source, source: Source, expected: Expected, layout: Layout) -> Wugs:
    """`layout` is that of the pairs. If one workbook has both, the wugs are on its other sheet."""
    is_shared = source.data == pairs.data and is_workbook(source)
    sheets = other_sheets(source, layout.sheet) if is_shared else []
    if len(sheets) > 1:
        raise InputError(
            f"{source.name}: are the wugs on the sheet {listing(sheets, separator=' or ')}? Save "
            "them in a file of their own, or learn with --out and then use predict with --sheet."
        )
    wugs = read_wugs(source, expected, Layout(layout.encoding, sheets[0] if sheets else None))
    wugs.notices += [f'{source.name}: read the wugs from the sheet "{name}".' for name in sheets]
    return wugs


def _one_a_row(table: InputTable) -> InputTable:
    """A single line of words with commas between them is a list of wugs."""
    (row,) = table.rows
    if table.sheet.delimiter == "\t" or any(column.has_numbers for column in table.columns):
        return table
    return InputTable(table.sheet, [], [Row(row.number, [cell]) for cell in row.cells if cell])


def find_wug_column(roles: Roles) -> None:
    if roles.find(BASE):
        return
    if len(roles.free) != 1 or roles.free[0].has_numbers:
        raise InputError(
            f'{roles.table.sheet.name}: found no column of words. Head the wugs "base".'
        )
    roles.columns["base"] = roles.free[0]


def wugs_of(table: InputTable, expected: Expected, layout: Layout) -> Wugs:
    name, notices = table.sheet.name, table.sheet.notices
    if not table.rows:
        return Wugs([], [], "")
    roles = expected.roles(table, layout.given("base", "underlying", "morphemes"))
    for role in WORD_ROLES:
        roles.find(role)
    find_wug_column(roles)
    carried = {
        "attested" if title.lower() == "derivative" else title: column
        for title, column in roles.carried([roles["base"], *roles.attributes.values()]).items()
    }
    distinct: dict[tuple[str, ...], Entry] = {}
    for row in table.rows:
        entry = expected.typed_entry(row, roles, carried | roles.attributes)
        distinct.setdefault((*entry.typed, *entry.columns.values()), entry)
    reader = WordReader(
        expected.transcription.notation, table, list(distinct.values()), for_model=True
    )
    entries = reader.entries(expected.transcription.inventory)
    problems, _ = find_faults(table, roles.used)
    if problems := problems or [*reader.problems(), *expected.problems(name, entries)]:
        raise InputError(*problems)
    if len(entries) < len(table.rows):
        notices.append(f"{name}: repeated rows are predicted once.")
    others = [f"{role.name} in {roles[role.name]}" for role in WORD_ROLES if role.name in roles]
    statement = roles.statement(
        counted(len(entries), "wug"), f"from {roles['base']}", *others, carries=True
    )
    return Wugs(entries, [*notices, *reader.notices(), *expected.notices(name, entries)], statement)
