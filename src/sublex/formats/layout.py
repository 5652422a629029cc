"""What a user can say about how a file is laid out and how its words are written."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Layout:
    # The table. Columns are given by name, or by number from 1.
    encoding: str = "utf-8"
    sheet: str | None = None
    header: bool | None = None
    base: str | None = None
    derivative: str | None = None
    probability: str | None = None
    count: str | None = None
    frequency: str | None = None
    underlying: str | None = None
    morphemes: str | None = None
    attributes: tuple[str, ...] = ()
    skip_incomplete: bool = False
    # A table of responses.
    response: str | None = None
    classes: str | None = None
    rival: str | None = None
    participant: str | None = None
    # A long table, with one form a row.
    cells: tuple[str, str] | None = None
    lexeme: str | None = None
    cell: str | None = None
    form: str | None = None
    ignore: tuple[str, ...] = ()  # columns of a wide table that are no cells
    # The words.
    spelling: bool = False
    segments: tuple[str, ...] = ()
    nucleus_feature: str = "syllabic"

    def given(self, *roles: str) -> dict[str, str | None]:
        """The column that the user has named for each of these roles, if any."""
        return {role: getattr(self, "classes" if role == "class" else role) for role in roles}

    def changed(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        defaults = asdict(Layout())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @property
    def column_names(self) -> list[str]:
        pairs = (self.base, self.derivative, self.probability, self.count, self.frequency)
        others = (self.underlying, self.morphemes, self.lexeme, self.cell, self.form)
        named = (*pairs, *others, self.response, self.classes, self.rival, *self.attributes)
        return [str(name) for name in named if name not in (None, "none")]
