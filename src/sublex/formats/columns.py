"""A table, and its columns by name or number."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from sublex.errors import InputError, listing
from sublex.formats.names import NAMES, NOT_WORDS, plain, readings
from sublex.formats.rows import Row, Sheet, parse_number
from sublex.phonology.symbols import nfc


def _exact(name: str) -> str:
    return " ".join(nfc(name).casefold().split())


@dataclass
class Table:
    sheet: Sheet
    header: list[str]  # empty if there is none
    rows: list[Row]

    @cached_property
    def width(self) -> int:
        return max(len(self.header), *(len(row.cells) for row in self.rows), 0)

    def title(self, column: int) -> str:
        return (self.header[column] if column < len(self.header) else "") or f"column {column + 1}"

    def has(self, name: str) -> bool:
        return bool(name) and _exact(name) in map(_exact, self.header)

    def named(self, given: str) -> int:
        """The column that a user names, by its header or its number from 1."""
        for key in (_exact, plain):
            if key(given) and key(given) in (keys := [*map(key, self.header)]):
                return keys.index(key(given))
        if (number := re.fullmatch(r"(?:column )?(\d{1,5})", given)) and 1 <= int(
            number[1]
        ) <= self.width:
            return int(number[1]) - 1
        known = (
            f"Its columns are: {listing(self.header, 20)}."
            if self.header
            else f"It has no header, so give a number from 1 to {self.width}."
        )
        raise InputError(f'{self.sheet.name} has no column "{given}". {known}')

    def find(
        self, role: str, given: str | None = None, taken: Collection[int | None] = ()
    ) -> int | None:
        """The column that the user names, or else one with an ordinary name for the role."""
        if given is not None:
            return self.named(str(given))
        free = [(i, readings(name)) for i, name in enumerate(self.header) if i not in taken]
        return next((i for name in NAMES[role] for i, keys in free if name in keys), None)

    def values(self, column: int) -> list[str]:
        return [cell for row in self.rows if (cell := row.cell(column))]

    def is_numeric(self, column: int) -> bool:
        values = self.values(column)
        return 2 * sum(parse_number(cell) is not None for cell in values) > len(values)

    def word_columns(self, taken: Collection[int | None]) -> Iterable[int]:
        """Columns that may hold words: not numbers, and not glosses or the like by their name."""
        for column in range(self.width):
            labelled = plain(self.title(column)) in NOT_WORDS
            if (
                column not in taken
                and not labelled
                and self.values(column)
                and not self.is_numeric(column)
            ):
                yield column
