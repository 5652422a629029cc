"""A table of results. The terminal, the page, the files and notebooks all show this one type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from operator import itemgetter
from typing import Any, NamedTuple

from sublex.report.rendering import macros, show

Cell = str | int | float
MOST_CELLS = 400_000  # in one table or list of tableaux, which keeps a page to a few megabytes
MOST_REPR_ROWS, MOST_NOTEBOOK_ROWS = 20, 50
SMALLEST_P = 0.001  # that is printed


class Group(NamedTuple):
    """Rows that a reader can ask to see together: those with one of some values in a column."""

    kind: str  # such as "sublexicon"
    name: str
    column: int
    values: Sequence[str]


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    keys: int = 1  # the first columns, which tell the rows apart
    notes: Sequence[str] = ()
    groups: Sequence[Group] = ()
    lists: str = ""  # the kind of group, in another table, that the first column names

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.header, row, strict=True)) for row in self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.header, self.rows[index], strict=True))

    def __repr__(self) -> str:
        shown = self.head(MOST_REPR_ROWS)
        padded = []
        for heading, cells in zip(self.header, shown.text_columns(), strict=True):
            width = max(map(len, [heading, *cells]))
            padded.append([text.ljust(width) for text in (heading, *cells)])
        lines = ["  ".join(line).rstrip() for line in zip(*padded, strict=True)]
        return "\n".join([*lines, *shown.notes])

    def with_header(self) -> list[Sequence[Cell]]:
        return [self.header, *self.rows]

    def text_columns(self) -> list[list[str]]:
        """As they are printed."""
        return [self._texts(column) for column in range(len(self.header))]

    def _texts(self, column: int) -> list[str]:
        cells: list[Any] = list(map(itemgetter(column), self.rows))
        return cells if set(map(type, cells)) == {str} else list(map(show, cells))

    def head(self, most: int) -> "Table":
        """The first rows, with a note if there were more."""
        if len(self) <= most:
            return self
        note = f"The first {most:,} of {len(self):,} rows."
        return replace(self, rows=self.rows[:most], notes=[*self.notes, note])

    def without(self, names: Iterable[str]) -> "Table":
        dropped = set(names)
        columns = [c for c, name in enumerate(self.header) if name not in dropped]
        cells = [map(itemgetter(column), self.rows) for column in columns]
        header = [self.header[column] for column in columns]
        return replace(self, header=header, rows=list(zip(*cells, strict=True)))

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows[:50])

    def to_frame(self) -> Any:
        """As a pandas data frame."""
        from pandas import DataFrame

        return DataFrame(list(self.rows), columns=list(self.header))

    def _repr_html_(self) -> str:
        return str(macros().table(self.head(MOST_NOTEBOOK_ROWS), MOST_NOTEBOOK_ROWS))


def distinct_names(fixed: Sequence[str], others: Sequence[str]) -> list[str]:
    """A user's column never takes the name of one of ours."""
    return [*fixed, *(f"{name} (input)" if name in fixed else name for name in others)]


def groups_by_value(kind: str, column: int, values: Iterable[str]) -> list[Group]:
    return [Group(kind, value, column, [value]) for value in values]


def with_small_p(table: Table) -> Table:
    """For reading: a p that would be printed as 0 is shown as below the least that is printed."""
    rows = []
    for row in table:
        for name, cell in row.items():
            is_p = name == "p" or name.endswith("_p")
            if is_p and not isinstance(cell, str) and cell < SMALLEST_P:
                row[name] = f"<{SMALLEST_P}"
        rows.append(list(row.values()))
    return replace(table, rows=rows)
