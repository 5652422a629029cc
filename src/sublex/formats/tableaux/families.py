"""A constraint's family, as a file of tableaux declares it or as its name suggests."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sublex.errors import InputError, suggestion
from sublex.families import IO, MARKEDNESS, OO
from sublex.phonology.symbols import nfc

FAMILY_NAMES = {
    "markedness": MARKEDNESS,
    "m": MARKEDNESS,
    "io": IO,
    "f": IO,
    "faithfulness": IO,
    "oo": OO,
}
# Before a name in an export, these declare its family both to sublex and to OTSoft.
_TAGS = {MARKEDNESS: "Markedness:", IO: "Faith(IO):", OO: "Faith(OO):"}
_OTSOFT_FAITHFUL = re.compile(r"ide|fai|id\(|max|dep|map|\*ma|f:", re.IGNORECASE)
_OUTPUT_OUTPUT = re.compile(r"(?<![A-Z])OO(?![A-Za-z])|[-_\]]oo(?![a-z])")
_INPUT_OUTPUT = re.compile(r"(?<![A-Z])IO(?![A-Za-z])")
# Matched against a name's words in lower case. Parse is markedness where it is about prosody.
_FAITHFUL = re.compile(
    r"""ident|faith|max(?!im)|f:|\*?map\b|(id|dep)(c|v|io|br|seg|μ)?\b|fill\b|realize\ morph
      | linear|contig|uniform|integr|anchor|([lrio]|left|right)\ (anchor|contig)
      | (no\ |\*)(metathesis|delet|insert|epenthesis|coalescence|flop)
      | parse\b(?!\W*(σ|syl|f(oo)?t\b|2))""",
    re.VERBOSE,
)


def guess_family(name: str) -> str:
    if _OUTPUT_OUTPUT.search(name):
        return OO
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", name).lower()
    return IO if _INPUT_OUTPUT.search(name) or _FAITHFUL.match(words) else MARKEDNESS


def checked_family(name: str, family: str, names: Sequence[str]) -> str:
    if name not in names:
        raise InputError(f'There is no constraint "{name}". {suggestion(name, names)}')
    if family.lower() not in FAMILY_NAMES:
        raise InputError(f'"{family}" is not a family. For {name}, write markedness, IO or OO.')
    return FAMILY_NAMES[family.lower()]


class Untagged(NamedTuple):
    name: str
    family: str | None  # that the start of the name declares, if any


def untagged(name: str) -> Untagged:
    for family, tag in _TAGS.items():
        if name.startswith(tag) and name != tag:
            return Untagged(name.removeprefix(tag), family)
    prefix = re.match("(M|IO|OO):", name)
    return Untagged(name, FAMILY_NAMES[prefix[1].lower()] if prefix else None)


def constraint_name(typed: str) -> str:
    """The same however its spaces and accents were typed, and with or without its tag."""
    return untagged(nfc(" ".join(typed.split()))).name


def tagged(name: str, family: str, for_otsoft: bool) -> str:
    """The name, with its family if a reader would otherwise mistake that."""
    misread = (untagged(name).family or guess_family(name)) != family
    if for_otsoft:
        misread |= bool(_OTSOFT_FAITHFUL.match(name)) != (family != MARKEDNESS)
    return _TAGS[family] + name if misread else name
