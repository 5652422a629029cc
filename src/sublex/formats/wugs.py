"""Reading wugs, in the way that the lexicon was read."""

from dataclasses import dataclass

from sublex.errors import InputError, counted
from sublex.formats.entries import WordReader, typed_entry
from sublex.formats.expectations import Expected
from sublex.formats.layout import Layout
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.roles import BASE, Roles, text_role
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import Table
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


def _one_a_row(table: Table) -> Table:
    """A single line of words with commas between them is a list of wugs."""
    (row,) = table.rows
    if table.sheet.delimiter == "\t" or any(column.has_numbers for column in table.columns):
        return table
    return Table(table.sheet, [], [Row(row.number, [cell]) for cell in row.cells if cell])


def find_wug_column(roles: Roles) -> None:
    if roles.find(BASE):
        return
    if len(roles.free) != 1 or roles.free[0].has_numbers:
        raise InputError(
            f'{roles.table.sheet.name}: found no column of words. Head the wugs "base".'
        )
    roles.columns["base"] = roles.free[0]


def wugs_of(table: Table, expected: Expected, layout: Layout) -> Wugs:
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
        entry = typed_entry(row, roles, carried | roles.attributes)
        distinct.setdefault((*entry.typed, *entry.columns.values()), entry)
    reader = WordReader(expected.transcription.notation, table, list(distinct.values()))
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
