"""Typed text into pieces: segments, stress marks, tone marks and syllable dots."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from sublex.phonology.diacritics import MARKS, PRENASALS
from sublex.phonology.symbols import STRESS_MARKS, TONE_MARKS, nfc, nfd

APOSTROPHES = "'’"
ACCENTS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\p{InSC=Nukta}"  # never letters of their own
_VOWELS = "aeiouyæøœɐɑɒɔɘəǝɚɛεɜɝɞɤɨɪɯɵɶʉʊʌʏ"
_GLIDE = rf"[{_VOWELS}]\p{{M}}*?[\u032f\u0311]\p{{M}}*[ːˑ:]*"
_TONE = f"(?:[{TONE_MARKS}]ˀ?)+"
_FINAL_TONE = regex.compile(f"(?:{_TONE})?$")
_VOWEL = regex.compile(f"[{_VOWELS}]")
_CONSONANT = regex.compile(rf"[^\P{{Ll}}{_VOWELS}jw]")
_SAMPLE = 5_000  # pieces


@dataclass(frozen=True)
class Splitter:
    """How one file's words are divided. It is decided once, and wugs are read the same way."""

    separator: str = ""  # a space or a dot, if one stands between all the segments
    spelling: bool = False
    segments: tuple[str, ...] = ()  # those that the user has declared
    ejectives: bool = False  # an apostrophe marks an ejective, and not stress
    leading_tones: tuple[str, ...] = ()  # written before their syllables, as stress is
    # A mark goes where the declared segments want it, and an accent stays on a spelled letter.
    # Otherwise any mark trails the letter before it in IPA, and stands alone in spelling.
    marks_by_context: bool = True

    @property
    def stress_marks(self) -> str:
        return STRESS_MARKS + ("" if self.ejectives else APOSTROPHES)

    def split(self, text: str) -> list[str]:
        """The pieces, which together are the whole text apart from the separators."""
        if self.separator == " ":
            return self._loose_marks.sub("", text).split()
        if self.separator:
            return regex.findall("[^. ]+| ", text)
        if self.spelling:
            return self._letters.findall(_spread(text))
        return self._phones.findall(nfd(text))

    def peel(self, piece: str) -> list[str]:
        """A separated piece, apart from the stress and tone marks that were typed onto it."""
        rest = piece.lstrip(self.stress_marks)
        core = rest[: _FINAL_TONE.search(rest).start()]  # type: ignore[union-attr]
        leading = next((tone for tone in self.leading_tones if core.startswith(tone)), "")
        stress, tone = piece[: len(piece) - len(rest)], rest[len(core) :]
        after_leading = self.peel(core[len(leading) :]) if leading else [core]
        return [part for part in (stress, leading, *after_leading, tone) if part]

    @cached_property
    def _loose_marks(self) -> regex.Pattern[str]:
        """The space before a diacritic that has been spaced off from its letter."""
        if self.spelling or self.segments:  # a table may give such a mark a row of its own
            return regex.compile("(?!)")
        mark = rf"(?![{STRESS_MARKS}{TONE_MARKS}])[{MARKS}]"
        return regex.compile(rf" (?=(?:{mark})+(?!\S))")

    @cached_property
    def _letters(self) -> regex.Pattern[str]:
        declared = _any_of([nfc(segment) for segment in self.segments])
        accents = f"[{ACCENTS}]*" if self.marks_by_context else ""
        # Ignoring case in the accents would take the letter ι for the subscript one.
        return regex.compile(f"(?s)(?:(?i:{declared})|.){accents}")

    @cached_property
    def _phones(self) -> regex.Pattern[str]:
        declared = [nfd(segment) for segment in self.segments]
        long = [segment for segment in declared if len(nfc(segment)) > 1]
        rivals = declared if self.marks_by_context else []
        prenasal = rf"[{PRENASALS}](?=[^\P{{L}}\p{{Lm}}{_VOWELS}])"
        modifier = rf"(?![{STRESS_MARKS}{TONE_MARKS}])\p{{Lm}}"
        led = _any_of([s for s in rivals if len(s) > 1 and regex.match(modifier, s)])
        mark = (
            rf"(?!{prenasal}|{led}|[{STRESS_MARKS}{TONE_MARKS}])"
            rf"[{MARKS}:{APOSTROPHES * self.ejectives}]"
        )
        marks = f"(?:{mark})*"
        tied = rf"(?:(?<=[\u0361\u035c]\p{{M}}*)\p{{L}}{marks})*"
        letter = rf"{_any_of(long, rivals)}|[{_VOWELS}]{marks}(?:{_GLIDE})+"
        letter += rf"|[^{self.stress_marks}.{TONE_MARKS}]"
        # A modifier with no letter before it belongs to the next, unless it is a segment itself.
        alone = _any_of([segment for segment in declared if regex.match(modifier, segment)])
        stranded = rf"(?!{alone})(?:{modifier})+(?=[^\P{{L}}\p{{Lm}}])"
        phone = rf"(?:{prenasal}|{stranded})?(?:{letter}){marks}{tied}"
        boundary = rf"[-=+ ](?=\p{{Lm}}[^\P{{L}}\p{{Lm}}])(?!{_any_of(long)})"
        return regex.compile(rf"(?s){boundary}|{phone}|{_TONE}|.")


def _any_of(segments: Sequence[str], rivals: Sequence[str] = ()) -> str:
    """A pattern for the longest of these segments. One gives way where its last letter, with the
    diacritic that follows, begins a rival: so with ng and gʷ declared, ngʷ is n and gʷ."""
    patterns = []
    for segment in sorted(segments, key=lambda segment: (-len(segment), segment)):
        last = segment[-1]
        marked = [rival for rival in rivals if regex.match(rf"{_literal(last)}[{MARKS}]", rival)]
        gives_way = "".join(f"(?!{_literal(rival[1:])})" for rival in marked)
        patterns.append(_literal(segment) + gives_way)
    return "|".join(patterns) or "(?!)"


def _literal(text: str) -> str:
    return regex.escape(text).replace("ɡ", "g").replace("g", "[gɡ]")


def _spread(text: str) -> str:
    """Letters as readers count them: accents joined, Hangul blocks opened, and the marks that
    belong to a consonant (which Unicode sorts last) before those that write a vowel."""
    text = regex.sub(r"\p{Hangul}", lambda match: nfd(match[0]), nfc(text))
    return regex.sub(
        r"\p{M}{2,}", lambda m: "".join(sorted(m[0], key=unicodedata.combining, reverse=True)), text
    )


def choose_splitter(texts: Sequence[str], spelling: bool, segments: Sequence[str]) -> Splitter:
    lines = "\n".join(texts)
    has_apostrophes = regex.search(f"[{APOSTROPHES}]", lines)
    as_stress = regex.search(rf"(?m)(?:^|[ .{_VOWELS}mnlr])[{APOSTROPHES}]", lines)
    initial_tones = set(regex.findall(rf"(?m)^[\[/]?[{STRESS_MARKS}]?(?![0-9])({_TONE})", lines))
    return Splitter(
        separator=find_separator(texts),
        spelling=spelling,
        segments=tuple(sorted(set(segments))),
        ejectives=bool(has_apostrophes and not as_stress),
        leading_tones=() if spelling else tuple(sorted(initial_tones.difference(segments))),
    )


def find_separator(texts: Sequence[str]) -> str:
    """The space or dot that parts most words into single segments, not syllables or words."""
    words = [text for text in texts if len(regex.findall(r"\X", text[:12])) > 1]
    for separator in " .":
        parted = [word.split(separator) for word in words if separator in word]
        pieces = [piece for word in parted for piece in word][:_SAMPLE]
        if not pieces or 2 * len(parted) < len(words):
            continue
        letters = len(regex.findall(r"[\p{Ll}\p{Lu}\p{Lo}]", "".join(pieces)))
        with_vowel = [piece for piece in pieces if _VOWEL.search(piece)]
        syllables = sum(bool(_CONSONANT.search(piece)) for piece in with_vowel)
        if separator == " " and letters <= 2.5 * len(pieces) and 2 * syllables < len(pieces):
            return separator
        if separator == "." and 10 * syllables < len(with_vowel) < 0.8 * len(pieces):
            return separator
    return ""
