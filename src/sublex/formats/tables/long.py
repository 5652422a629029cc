"""The conventions of long tables, which have one form a row (UniMorph, Paralex, CLDF)."""

import re

from sublex.formats.tables.columns import Column
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, text_role

LONG_ROLES = ("lexeme", "cell", "form")
LEXEME = Role("lexeme", NAMES["lexeme"] - {"parameterid"})
CONCEPT = Role("lexeme", frozenset(["parameterid"]))  # CLDF has meanings, and no lexemes
CELL = text_role("cell")


def tag_set(cell: str) -> frozenset[str]:
    return frozenset(tag.strip() for tag in cell.casefold().split(";"))


def typed_forms(column: Column) -> list[str]:
    """CLDF's `Segments` has u/w for the sound w where the source has u, and u/ for a silent u."""
    if plain(column.name) != "segments":
        return column.cells
    return [" ".join(re.sub(r"(?<!\S)[^\s/]*/", "", cell).split()) for cell in column.cells]
