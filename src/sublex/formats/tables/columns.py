"""What can be said of a column from its name and its cells."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import fsum

from sublex.formats.tables import names
from sublex.formats.tables.cells import NO_VALUE, YES_NO, is_timeout, parse_number, similarity
from sublex.formats.tables.sheets import Row
from sublex.phonology.separators import find_separator

_WORD_ROLES = ("base", "derivative", "form", "rival", "response")
_NOT_WORDS = names.KNOWN.difference(*(names.NAMES[role] for role in _WORD_ROLES))
_SAMPLE = 60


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
        labelled = self.head in _NOT_WORDS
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
        return fsum(similarity(*pair) for pair in sample) / len(sample) if sample else 0
