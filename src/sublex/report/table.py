"""A table of results. The terminal, the page, the files and notebooks all show this one type."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sublex.report.rendering import macros, show

Cell = str | int | float


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.header, row, strict=True)) for row in self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.header, self.rows[index], strict=True))

    def __repr__(self) -> str:
        lines = [self.header, *([*map(show, row)] for row in self.rows[:20])]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([*text, *[f"… {len(self):,} rows in all"] * (len(self) > 20)])

    def with_header(self) -> list[Sequence[Cell]]:
        return [self.header, *self.rows]

    def head(self, most: int) -> "Table":
        return Table(self.title, self.header, self.rows[:most])

    def without(self, names: Iterable[str]) -> "Table":
        dropped = set(names)
        kept = [column for column, name in enumerate(self.header) if name not in dropped]
        header, *rows = ([row[column] for column in kept] for row in self.with_header())
        return Table(self.title, [*map(str, header)], rows)

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows[:50])

    def to_frame(self) -> Any:
        """As a pandas data frame."""
        from pandas import DataFrame

        return DataFrame(list(self.rows), columns=list(self.header))

    def _repr_html_(self) -> str:
        return str(macros().table(self, 50))


def distinct_names(fixed: Sequence[str], others: Sequence[str]) -> list[str]:
    """A user's column never takes the name of one of ours."""
    return [*fixed, *(f"{name} (input)" if name in fixed else name for name in others)]


def with_small_p(table: Table) -> Table:
    """For reading: a p that would be printed as 0 is shown as below the least that is printed."""
    rows = []
    for row in table:
        for name, cell in row.items():
            if name.rpartition("_")[2] == "p" and not isinstance(cell, str) and cell < 0.001:
                row[name] = "<0.001"
        rows.append(list(row.values()))
    return Table(table.title, table.header, rows)
