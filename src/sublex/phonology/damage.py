"""Words that a wrong encoding or keyboard has damaged."""

import unicodedata
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from itertools import chain

_OLD_ENCODINGS = ("cp1252", "latin-1", "mac-roman")
_IPA_FROM_GREEK = str.maketrans("", "", "βθχ")  # they stand among Latin letters, as modifiers do
_GREEK_IN_IPA = "βθχ"
_RARE = 0.25  # of the words


def ungarbled(text: str) -> str:
    """The word that was meant, if this is its UTF-8 read in an older encoding; else nothing."""
    if text.isascii():
        return ""
    for encoding in _OLD_ENCODINGS:
        with suppress(UnicodeError):
            meant = text.encode(encoding).decode()
            # Sound text can decode by chance, but hardly to letters of its own script.
            scripts = _scripts(meant.translate(_IPA_FROM_GREEK), cased=False) - {"MODIFIER"}
            if not any(map(str.isascii, meant)) or len(scripts) == 1:
                return meant
    return ""


def stray_letters(texts: Collection[str]) -> dict[str, set[str]]:
    """Letters of another alphabet in a few words of the main one, each with those words."""
    scripts = {text: _scripts(text) for text in texts}
    uses = Counter(chain.from_iterable(scripts.values()))
    main = max(sorted(uses), key=uses.__getitem__, default="")
    strays: dict[str, set[str]] = {}
    mixed = [text for text in texts if main in scripts[text] and len(scripts[text]) > 1]
    for text in mixed:
        for letter in filter(_is_cased, text):
            if letter in _GREEK_IN_IPA and main == "LATIN":
                continue
            if _script(letter) != main and uses[_script(letter)] <= max(1, _RARE * len(texts)):
                strays.setdefault(letter, set()).add(text)
    return strays


def _scripts(text: str, cased: bool = True) -> set[str]:
    """Scripts without capitals, such as those of Japanese, mix freely."""
    return set(map(_script, filter(_is_cased if cased else str.isalpha, text)))


@cache
def _is_cased(letter: str) -> bool:
    return letter.lower() != letter.upper() and letter.isalpha()


@cache
def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
