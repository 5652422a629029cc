"""A table, and what can be said of each column from its name and its cells."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from statistics import fmean

from sublex.errors import InputError, listing
from sublex.formats.tables import names
from sublex.formats.tables.sheets import Row, Sheet, parse_number
from sublex.phonology.splitting import find_separator
from sublex.phonology.symbols import nfc

ALIKE = 0.5  # the similarity that related words usually reach
YES_NO = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
NO_VALUE = frozenset(("", "NA", "N/A", "n/a", "NaN", "NULL"))  # as statistics programs write it
_NOT_WORDS = names.KNOWN.difference(
    *(names.NAMES[role] for role in ("base", "derivative", "form", "rival"))
)
_SAMPLE = 60


def similarity(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200]).ratio()


def is_timeout(cell: str) -> bool:
    """How experiments mark a trial that has no answer."""
    return names.plain(cell) in ("timeout", "timedout", "noresponse", "null", "undefined")


def _exact(name: str) -> str:
    return " ".join(nfc(name).casefold().split())


@dataclass(eq=False)
class Column:
    """Nothing here depends on the order of the rows."""

    index: int
    name: str  # empty if it has none
    meaning: str  # the name, with that of its left neighbour if it says only "IPA" or the like
    rows: list[Row]

    @property
    def title(self) -> str:
        return self.name or f"column {self.index + 1}"

    def __str__(self) -> str:
        return f"`{self.name}`" if self.name else self.title

    @cached_property
    def cells(self) -> list[str]:
        return [row.cell(self.index) for row in self.rows]

    @cached_property
    def distinct(self) -> set[str]:
        return set(self.cells) - {""}

    @cached_property
    def _sample(self) -> list[str]:
        values = sorted(self.distinct - NO_VALUE)
        return values[:: 1 + len(values) // _SAMPLE]

    @property
    def head(self) -> str:
        return names.head(self.meaning)

    @property
    def has_numbers(self) -> bool:
        numbers = sum(parse_number(cell) is not None for cell in self._sample)
        return numbers > 0 and 2 * numbers >= len(self._sample)

    @property
    def has_answers(self) -> bool:
        """Yes or no."""
        answers = [cell.lower() for cell in self._sample if not is_timeout(cell)]
        return bool(answers) and all(answer in YES_NO for answer in answers)

    @cached_property
    def has_words(self) -> bool:
        """Not numbers, nor labels such as item1 and item2, nor glosses or the like by name."""
        stems = {re.sub(r"\d+$", "1", cell) for cell in self._sample}
        numbered = len(stems) == 1 and len(self._sample) > 2
        labelled = self.head in _NOT_WORDS - names.NAMES["response"]
        return bool(self.distinct) and not (self.has_numbers or numbered or labelled)

    @cached_property
    def is_transcribed(self) -> bool:
        """By its name, or because its words are divided into segments."""
        named = not names.TRANSCRIBED.isdisjoint(names.name_parts(self.meaning))
        return named or bool(find_separator(self._sample))

    def likeness(self, other: "Column") -> float:
        """How similar the two columns' words are, row by row."""
        pairs = sorted(pair for pair in set(zip(self.cells, other.cells, strict=True)) if all(pair))
        sample = pairs[:: 1 + len(pairs) // _SAMPLE]
        return fmean(similarity(*pair) for pair in sample) if sample else 0


@dataclass
class InputTable:
    sheet: Sheet
    header: list[str]  # empty if there is none
    rows: list[Row]

    @cached_property
    def columns(self) -> list[Column]:
        width = max(len(self.header), *(len(row.cells) for row in self.rows), 0)
        titles = self.header + [""] * (width - len(self.header))
        columns: list[Column] = []
        for index, name in enumerate(titles):
            only_how = names.plain(name) in (names.TRANSCRIBED | names.SPELLED) - names.KNOWN
            follows_words = columns and columns[-1].head and columns[-1].has_words
            meaning = f"{columns[-1].head} {name}" if only_how and follows_words else name
            columns.append(Column(index, name, meaning, self.rows))
        return columns

    def has(self, name: str) -> bool:
        return bool(name) and _exact(name) in map(_exact, self.header)

    def named(self, given: str) -> Column:
        """The column that a user names, by its header or its number from 1."""
        for key in (_exact, names.plain):
            found = [c for c in self.columns if key(given) and key(c.name) == key(given)]
            if len({tuple(column.cells) for column in found}) > 1:
                numbers = listing((column.index + 1 for column in found), separator=" or ")
                raise InputError(
                    f'{self.sheet.name} has several columns named "{given}". '
                    f"Rename one, or give a number: {numbers}."
                )
            if found:
                return found[0]
        number = re.fullmatch(r"(?:column )?(\d{1,5})", given)
        if number and 1 <= int(number[1]) <= len(self.columns):
            return self.columns[int(number[1]) - 1]
        known = (
            f"Its columns are: {listing(self.header, 20)}."
            if self.header
            else f"It has no header, so give a number from 1 to {len(self.columns)}."
        )
        raise InputError(f'{self.sheet.name} has no column "{given}". {known}')
