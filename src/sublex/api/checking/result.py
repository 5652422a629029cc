"""What `check` gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sublex.api.result import Result
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.source import Source
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.roles import Roles
from sublex.options.checking import CHECK
from sublex.report.page import Section
from sublex.report.table import Table

_LABELS = {option.flag.removeprefix("--"): option.label for option in CHECK.options}  # by role


@dataclass(repr=False)
class Check(Result):
    sources: dict[str, Source]
    title: str
    headline: str = "The file cannot be read."
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)  # the column that plays each role
    uses: list[str] = field(default_factory=list)  # of each column, in a word or two
    header_row: int | None = None
    families: list[tuple[str, str]] = field(default_factory=list)  # of tableaux' constraints
    expected: Expected | None = None  # of new words, by a lexicon
    details: dict[str, Table] = field(default_factory=dict)

    def summary(self) -> Sequence[Section]:
        if not self.details:
            return []
        return [Section("How it was read", tables=list(self.details.values()))]

    def tables(self) -> dict[str, Table]:
        return self.details

    def to_dict(self) -> dict[str, Any]:
        return {
            "summary": self.headline,
            "roles": self.roles,
            **{name: list(table) for name, table in self.details.items()},
            "notices": self.notices,
            "problems": self.problems,
        }

    def note_columns(self, table: InputTable) -> None:
        self.columns = [column.title for column in table.columns]
        headers = (row.number for row in table.sheet.rows if row.cells == table.header)
        self.header_row = next(headers, None)

    def note_roles(self, roles: Roles, others: Mapping[int, str] | None = None) -> None:
        """`others` are the uses of columns that have no role, by their index."""
        self.note_columns(roles.table)
        self.roles = {role: column.title for role, column in roles.columns.items()}
        uses = dict(others or {})
        uses |= {column.index: _LABELS["attribute"] for column in roles.attributes.values()}
        for role, column in reversed(roles.columns.items()):
            uses[column.index] = _LABELS.get(role, role)
        self.uses = [uses.get(column.index, "no role") for column in roles.table.columns]
