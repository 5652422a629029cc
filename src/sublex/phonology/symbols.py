"""The anatomy of a typed segment: stress mark, core and tone, in one canonical spelling."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

BRACKETS = ("[]", "//", "⟨⟩")  # around a whole word
TIE = "\u0361"
STRESS_MARKS = "ˈˌ"
_PITCH = "ᐟ⁻ꜜꜛ↗↘꜒꜓꜔꜕꜖"  # sandhi, steps and intonation, which count as tone
TONE_MARKS = "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹˩˨˧˦˥↓↑" + _PITCH
TONE_ACCENTS = {
    "\u0301": "H",
    "\u0300": "L",
    "\u0304": "M",
    "\u0302": "HL",
    "\u030c": "LH",
    "\u030b": "XH",
    "\u030f": "XL",
    "\u1dc4": "MH",
    "\u1dc5": "LM",
    "\u1dc6": "ML",
    "\u1dc7": "HM",
    "\u1dc8": "LHL",
}
LOOK_ALIKES = str.maketrans(
    dict(
        zip("g:ˁǝεɩɷ\u035c\u030a\u030d\u0311‐‑–", "ɡːˤəɛɪʊ\u0361\u0325\u0329\u032f---", strict=True)
    )
    | dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹˩˨˧˦˥", "012345678912345", strict=True))
    | {"ʧ": "t͡ʃ", "ʤ": "d͡ʒ", "ʦ": "t͡s", "ʣ": "d͡z", "ʨ": "t͡ɕ", "ʥ": "d͡ʑ"}
    | {"↓": "ꜜ", "↑": "ꜛ"}
)
_TONE = f"(?:[0-9{_PITCH}{''.join(TONE_ACCENTS)}]ˀ?)*"
_PARTS = re.compile(f"([{STRESS_MARKS}]?)(.+?)({_TONE})", re.DOTALL)


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def nfd(text: str) -> str:
    return unicodedata.normalize("NFD", text)


@lru_cache(maxsize=1 << 14)
def canonical(typed: str) -> str:
    """One spelling for all the look-alikes of a segment, with any tone accent last."""
    letters = nfd(typed).translate(LOOK_ALIKES)
    letters = re.sub("c(\u0334?)\u0327", r"ç\1", letters)  # in the IPA, ç is a letter of its own
    return "".join(sorted(letters, key=TONE_ACCENTS.__contains__))


class SymbolParts(NamedTuple):
    stress: str
    core: str
    tone: str


@lru_cache(maxsize=1 << 14)
def parts(symbol: str) -> SymbolParts:
    """Of a canonical symbol."""
    match = _PARTS.fullmatch(symbol)
    return SymbolParts(*match.groups()) if match else SymbolParts("", symbol, "")


def is_boundary(symbol: str) -> bool:
    """Hyphens, word breaks and other punctuation."""
    return len(symbol) == 1 and (unicodedata.category(symbol)[0] in "PZ" or symbol in "=+~<>|")


def code_points(symbol: str) -> str:
    return " ".join(f"U+{ord(letter):04X}" for letter in nfc(symbol))


def brackets_of(text: str) -> str:
    ends = text[:1] + text[-1:]
    return ends if ends in BRACKETS and len(text) > 2 else ""
