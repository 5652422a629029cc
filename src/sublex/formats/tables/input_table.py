"""A sheet's header and the rows below it, as columns that can be found by name."""

import re
from dataclasses import dataclass
from functools import cached_property

from sublex.errors import InputError, listing
from sublex.formats.tables.columns import Column
from sublex.formats.tables.names import KNOWN, SPELLED, TRANSCRIBED, plain
from sublex.formats.tables.sheets import Row, Sheet
from sublex.phonology.symbols import nfc


@dataclass
class InputTable:
    sheet: Sheet
    header: list[str]  # empty if there is none
    rows: list[Row]

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def notices(self) -> list[str]:
        return self.sheet.notices

    @cached_property
    def columns(self) -> list[Column]:
        width = max(len(self.header), *(len(row.cells) for row in self.rows), 0)
        titles = self.header + [""] * (width - len(self.header))
        columns: list[Column] = []
        for index, name in enumerate(titles):
            meaning = name
            says_only_how = plain(name) in (TRANSCRIBED | SPELLED) - KNOWN
            if says_only_how and columns and columns[-1].head and columns[-1].has_words:
                meaning = f"{columns[-1].head} {name}"
            columns.append(Column(index, name, meaning, self.rows))
        return columns

    def has(self, name: str) -> bool:
        return bool(name) and _exact(name) in map(_exact, self.header)

    def named(self, given: str) -> Column:
        """The column that a user names, by its header or its number from 1."""
        for key in (_exact, plain):
            wanted = key(given)
            namesakes = [column for column in self.columns if wanted and key(column.name) == wanted]
            if len({tuple(column.cells) for column in namesakes}) > 1:
                numbers = listing((column.index + 1 for column in namesakes), separator=" or ")
                raise InputError(
                    f'{self.sheet.name} has several columns named "{given}". '
                    f"Rename one, or give a number: {numbers}."
                )
            if namesakes:
                return namesakes[0]
        number = re.fullmatch(r"(?:column )?(\d{1,5})", given)
        if number and 1 <= int(number[1]) <= len(self.columns):
            return self.columns[int(number[1]) - 1]
        known = (
            f"Its columns are: {listing(self.header, 20)}."
            if self.header
            else f"It has no header, so give a number from 1 to {len(self.columns)}."
        )
        raise InputError(f'{self.sheet.name} has no column "{given}". {known}')


def _exact(name: str) -> str:
    return " ".join(nfc(name).casefold().split())
