"""Typed text into pieces: segments, stress marks, tone marks and syllable dots."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from sublex.phonology.diacritics import MARKS, PRENASALS
from sublex.phonology.separators import VOWEL_LETTERS, find_separator
from sublex.phonology.symbols import STRESS_MARKS, TONE_MARKS, nfc, nfd

APOSTROPHES = "'’"
ACCENTS = r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\p{InSC=Nukta}"  # never letters of their own
_GLIDE = rf"[{VOWEL_LETTERS}]\p{{M}}*?[\u032f\u0311]\p{{M}}*[ːˑ:]*"
_TONE = f"(?:[{TONE_MARKS}]ˀ?)+"
_DOTTED = regex.compile("[^. ]+| ")
_HANGUL = regex.compile(r"\p{Hangul}")
_STACKED_MARKS = regex.compile(r"\p{M}{2,}")
_FINAL_TONE = regex.compile(f"(?:{_TONE})?$")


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
            return _DOTTED.findall(text)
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
        prosody = f"[{STRESS_MARKS}{TONE_MARKS}]"
        full_letter = r"[^\P{L}\p{Lm}]"
        modifier = rf"(?!{prosody})\p{{Lm}}"

        # Before the letter: the ⁿ of ⁿd, or a modifier that has no letter before it and is no
        # segment itself.
        prenasal = rf"[{PRENASALS}](?=[^\P{{L}}\p{{Lm}}{VOWEL_LETTERS}])"
        modifier_first = [segment for segment in declared if regex.match(modifier, segment)]
        stranded = rf"(?!{_any_of(modifier_first)})(?:{modifier})+(?={full_letter})"

        # After it: diacritics, unless they begin the next segment, and letters that are tied on.
        next_segment = _any_of([led for led in modifier_first if len(led) > 1 and led in rivals])
        ejective = APOSTROPHES if self.ejectives else ""
        marks = rf"(?:(?!{prenasal}|{next_segment}|{prosody})[{MARKS}:{ejective}])*"
        tied = rf"(?:(?<=[\u0361\u035c]\p{{M}}*)\p{{L}}{marks})*"

        diphthong = rf"[{VOWEL_LETTERS}]{marks}(?:{_GLIDE})+"
        letter = rf"{_any_of(long, rivals)}|{diphthong}|[^{self.stress_marks}.{TONE_MARKS}]"
        phone = rf"(?:{prenasal}|{stranded})?(?:{letter}){marks}{tied}"
        # A boundary leaves a modifier after it to the next letter.
        boundary = rf"[-=+ ](?=\p{{Lm}}{full_letter})(?!{_any_of(long)})"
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
    if text.isascii():
        return text
    opened = _HANGUL.sub(lambda block: nfd(block.group()), nfc(text))
    return _STACKED_MARKS.sub(
        lambda marks: "".join(sorted(marks.group(), key=unicodedata.combining, reverse=True)),
        opened,
    )


def choose_splitter(texts: Sequence[str], spelling: bool, segments: Sequence[str]) -> Splitter:
    lines = "\n".join(texts)
    has_apostrophes = regex.search(f"[{APOSTROPHES}]", lines)
    as_stress = regex.search(rf"(?m)(?:^|[ .{VOWEL_LETTERS}mnlr])[{APOSTROPHES}]", lines)
    initial_tones = set(regex.findall(rf"(?m)^[\[/]?[{STRESS_MARKS}]?(?![0-9])({_TONE})", lines))
    return Splitter(
        separator=find_separator(texts),
        spelling=spelling,
        segments=tuple(sorted(set(segments))),
        ejectives=bool(has_apostrophes and not as_stress),
        leading_tones=() if spelling else tuple(sorted(initial_tones.difference(segments))),
    )
