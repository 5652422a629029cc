"""Typed text into pieces: segments, stress marks, tone marks and syllable dots."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from sublex.phonology.ipa import PRENASALS
from sublex.phonology.symbols import STRESS_MARKS, TONE_MARKS, nfc, nfd

APOSTROPHES = "'’"
_VOWELS = "aeiouyæøœɐɑɒɔɘəǝɚɛεɜɝɞɤɨɪɯɵɶʉʊʌʏ"
_GLIDE = rf"[{_VOWELS}]\p{{M}}*?[\u032f\u0311]\p{{M}}*[ːˑ:]*"


@dataclass(frozen=True)
class Splitter:
    """How one file's words are divided. It is decided once, and wugs are read the same way."""

    spaced: bool = False
    spelling: bool = False
    segments: tuple[str, ...] = ()  # segments of several letters, which the user has declared
    ejectives: bool = False  # an apostrophe marks an ejective, and not stress

    @property
    def stress_marks(self) -> str:
        return STRESS_MARKS + ("" if self.ejectives else APOSTROPHES)

    def split(self, text: str) -> list[str]:
        """The pieces, which together are the whole text apart from separating spaces."""
        if self.spaced:
            return text.split()
        if self.spelling:
            return self._letters.findall(_spread(text))
        return self._phones.findall(nfd(text))

    def peel(self, piece: str) -> list[str]:
        """A spaced piece, apart from the stress and tone marks that were typed onto it."""
        rest = piece.lstrip(self.stress_marks)
        core = rest.rstrip(TONE_MARKS)
        return [part for part in (piece[: len(piece) - len(rest)], core, rest[len(core) :]) if part]

    def _declared(self, normalised: Sequence[str]) -> str:
        longest_first = sorted(normalised, key=lambda segment: (-len(segment), segment))
        alike = (regex.escape(s).replace("ɡ", "g").replace("g", "[gɡ]") for s in longest_first)
        return "".join(f"{segment}|" for segment in alike)

    @cached_property
    def _letters(self) -> regex.Pattern[str]:
        return regex.compile(f"(?si){self._declared([nfc(s) for s in self.segments])}.")

    @cached_property
    def _phones(self) -> regex.Pattern[str]:
        onto_next = rf"[{PRENASALS}](?=[^\P{{L}}\p{{Lm}}{_VOWELS}])"
        marks = (
            rf"(?:(?!{onto_next}|"
            rf"[{STRESS_MARKS}])[\p{{M}}\p{{Lm}}:˞{APOSTROPHES * self.ejectives}])*"
        )
        tied = rf"(?:(?<=[\u0361\u035c]\p{{M}}*)\p{{L}}{marks})*"
        declared = self._declared([nfd(s) for s in self.segments if len(nfc(s)) > 1])
        vowel = rf"[{_VOWELS}]{marks}(?:{_GLIDE})+"
        phone = rf"(?:{onto_next})?(?:{declared}{vowel}|[^{self.stress_marks}.{TONE_MARKS}])"
        return regex.compile(rf"(?s){phone}{marks}{tied}|[{TONE_MARKS}]+|.")


def _spread(text: str) -> str:
    """Letters as readers count them: accents joined, Hangul blocks opened, and the marks that
    belong to a consonant (which Unicode sorts last) before those that write a vowel."""
    text = regex.sub(r"\p{Hangul}", lambda match: nfd(match[0]), nfc(text))
    return regex.sub(
        r"\p{M}{2,}", lambda m: "".join(sorted(m[0], key=unicodedata.combining, reverse=True)), text
    )


def choose_splitter(texts: Sequence[str], spelling: bool, segments: Sequence[str]) -> Splitter:
    """Words are spaced if spaces part most of them into short pieces."""
    long = [text.split() for text in texts if len(regex.findall(r"\X", text[:12])) > 1]
    pieces = [piece for word in long if len(word) > 1 for piece in word]
    mostly = 2 * sum(len(word) > 1 for word in long) >= len(long) > 0
    short = sum(len(regex.findall(r"[\p{Ll}\p{Lu}\p{Lo}]", p)) for p in pieces[:5000])
    spaced = mostly and short <= 2.5 * len(pieces[:5000])
    lines = "\n".join(texts)
    ejectives = bool(regex.search(f"[{APOSTROPHES}]", lines)) and not regex.search(
        rf"(?m)(?:^|[ .{_VOWELS}mnlr])[{APOSTROPHES}]", lines
    )
    return Splitter(spaced, spelling, tuple(sorted(set(segments))), ejectives)
