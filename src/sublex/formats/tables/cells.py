"""What the text of one cell says: a number, an answer, a word, or that there is none."""

import re
from difflib import SequenceMatcher

from sublex.formats.tables.names import plain

ALIKE = 0.5  # the similarity that related words usually reach
YES_NO = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
NO_VALUE = frozenset(("", "NA", "N/A", "n/a", "NaN", "NULL"))  # as statistics programs write it
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_FORMULA_ERROR = re.compile(r"#(N/A|NAME\?|GETTING_DATA|[A-Z/0]+!)|Err:\d+")
_DASHES = frozenset(("-", "--", "–", "—"))
_NULLS = NO_VALUE | {"None", "none", "NONE", "null"}
_CODE = re.compile(r"#[¡¿]?[^\W\d_]{2}\S*|#\w/\w")  # #DEF#, or a spreadsheet's error


def parse_number(cell: str) -> float | None:
    """It may have a decimal comma, a percent sign, or fixed spaces between its thousands."""
    text = cell.removesuffix("%").strip().replace(",", ".").replace("−", "-")
    if not text.isascii():
        text = _THOUSANDS_SPACE.sub("", text)
    if not _NUMBER.fullmatch(text):
        return None
    value = float(text) / 100 if cell.endswith("%") else float(text)
    return value if abs(value) < 1e100 else None


def as_integer(cell: str) -> str:
    """A column with blanks makes pandas write 1 as 1.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", cell)


def tidy(cell: str) -> str:
    """Any run of white space is one space. A line break stays, and is reported."""
    if cell.isprintable() and "  " not in cell:
        return cell
    return "\n".join([" ".join(line.split()) for line in cell.splitlines()])


def is_formula_error(cell: str) -> bool:
    return bool(_FORMULA_ERROR.fullmatch(cell))


def is_timeout(cell: str) -> bool:
    """How experiments mark a trial that has no answer."""
    return plain(cell) in ("timeout", "timedout", "noresponse", "null", "undefined")


def is_gap(form: str, partner: str) -> bool:
    """Whether a cell says that there is no such form. A null such as NA or none is a word only
    beside a form of itself, such as NAs or non."""
    if form in _NULLS:
        return not form or form[:3] not in partner or partner in _NULLS
    if form == "?":
        return "?" not in partner  # where letters were lost, both words have them
    return form in _DASHES or (form.isupper() and bool(_CODE.fullmatch(form)))


def similarity(first: str, second: str) -> float:
    """From 0 to 1: the share of their letters that the two have in common, in order."""
    return SequenceMatcher(None, first[:200], second[:200]).ratio()
