"""The columns of a long table, which has one form a row (UniMorph, Paralex, CLDF)."""

import re

from sublex.errors import InputError, listing
from sublex.formats.layout import Layout
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, Roles, text_role, word_role
from sublex.formats.tables.table import InputTable

_ROLES = (
    Role("lexeme", NAMES["lexeme"] - {"parameterid"}),
    text_role("cell"),
    word_role("form", NAMES["form"], required=False),
)
CONCEPT = Role("lexeme", frozenset(["parameterid"]))  # CLDF has meanings, and no lexemes
LONG_ROLES = tuple(role.name for role in _ROLES)


def long_roles(table: InputTable, layout: Layout) -> Roles | None:
    """The lexeme, cell and form columns, if this is a long table."""
    if not table.header and layout.cell is None:
        if not (layout.cells or is_unimorph(table, layout)):
            return None
        return Roles(table, {"lexeme": 1, "form": 2, "cell": 3})
    roles = Roles(table, layout.given(*LONG_ROLES))
    is_cldf = {"languageid", "parameterid"} <= {*map(plain, table.header)}
    asked = layout.cells or any(roles.is_given(role) for role in LONG_ROLES)
    if not asked and (layout.base or not (is_cldf or roles.candidates(text_role("cell")))):
        return None
    roles = Roles(table, layout.given(*LONG_ROLES), layout.spelling)
    for role in (*_ROLES, CONCEPT):
        roles.find(role)
    if all(role in roles for role in LONG_ROLES):
        return roles
    if asked or is_cldf:
        raise InputError(
            f"{table.sheet.name} has one form a row. Name the columns that pair the forms with "
            f"--lexeme, --cell and --form. Its columns are: {listing(table.header, 20)}."
        )
    return None


def is_unimorph(table: InputTable, layout: Layout) -> bool:
    if len(table.columns) < 3 or layout.attributes or layout.base is not None:
        return False
    column = table.columns[2]
    tagged = {cell for cell in column.distinct if re.fullmatch(r"[A-Z.]+(;[^\s;]+)+", cell)}
    mostly = 2 * sum(cell in tagged for cell in column.cells) > len(table.rows)
    return mostly and len(set(map(tag_set, column.distinct))) > 1


def tag_set(cell: str) -> frozenset[str]:
    return frozenset(tag.strip() for tag in cell.casefold().split(";"))


def cldf_sounds(segments: str) -> str:
    """CLDF writes u/w for the sound w where the source has u, and u/ where u is silent."""
    return " ".join(re.sub(r"(?<!\S)[^\s/]*/", "", segments).split())
