"""Cells that say that there is no such form."""

import re

from sublex.formats.tables.table import NO_VALUE

_DASHES = frozenset(("-", "--", "–", "—"))
_NULLS = NO_VALUE | {"None", "none", "NONE", "null"}
_CODE = re.compile(r"#[¡¿]?[^\W\d_]{2}\S*|#\w/\w")  # #DEF#, or a spreadsheet's error


def is_gap(form: str, partner: str) -> bool:
    """A null such as NA or none is a word only beside a form of itself, such as NAs or non."""
    if form in _NULLS:
        return not form or form[:3] not in partner or partner in _NULLS
    if form == "?":
        return "?" not in partner  # where letters were lost, both words have them
    is_code = bool(_CODE.fullmatch(form)) and form.isupper()
    return is_code or form in _DASHES
