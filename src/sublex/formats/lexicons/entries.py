"""A row as it was typed, before its words are read."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from sublex.formats.tables.cells import similarity, tidy
from sublex.formats.tables.columns import Column
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row
from sublex.learners.lexicon import Entry
from sublex.phonology.inventory import Word

MAX_ROWS = 500_000
_NO_WORD = Word("")


class TypedEntry(NamedTuple):
    row: int
    base: str
    derivative: str = ""
    underlying: str = ""
    morphemes: str = ""
    columns: Mapping[str, str] = {}  # the row's other named cells
    weight: float = 1.0

    @property
    def texts(self) -> tuple[str, str, str]:
        """The cells that hold words."""
        return self.base, self.derivative, self.underlying

    def entry(self, words: Mapping[str, Word]) -> Entry:
        """`words` are by their text. One that is not among them stays empty."""
        return Entry(
            base=words.get(self.base, _NO_WORD),
            derivative=words.get(self.derivative, _NO_WORD),
            weight=self.weight,
            typed=(self.base, self.derivative),
            columns=self.columns,
            underlying=words.get(self.underlying, _NO_WORD),
            morphemes=self.morphemes,
            row=self.row,
            typed_underlying=self.underlying,
        )


def typed_entries(
    rows: Iterable[Row],
    roles: Roles,
    carried: Mapping[str, Column],
    attribute_value: Callable[[str, str], str],
) -> Iterator[TypedEntry]:
    """`attribute_value` gives the value for an attribute's name and its cell."""
    base_at, derivative_at = roles.index("base"), roles.index("derivative")
    underlying_at, morphemes_at = roles.index("underlying"), roles.index("morphemes")
    for row in rows:
        base, derivative = tidy(row.cell(base_at)), tidy(row.cell(derivative_at))
        underlying = _stem(row.cell(underlying_at), base)
        columns = {name: row.cell(column.index) for name, column in carried.items()}
        for name, column in roles.attributes.items():
            columns[name] = attribute_value(name, row.cell(column.index))
        yield TypedEntry(row.number, base, derivative, underlying, row.cell(morphemes_at), columns)


def _stem(cell: str, base: str) -> str:
    """Of /bed+en/, the part that the base has. The operations supply the affixes."""
    underlying = tidy(cell).strip("/ ")
    if not underlying or re.search("[-+=]", base):
        return underlying
    return max(re.split(r"\s*[-+=]\s*", underlying), key=lambda morph: similarity(morph, base))
