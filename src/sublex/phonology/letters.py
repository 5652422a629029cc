"""Features for ordinary spelling, found from how the letters combine."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from sublex.arrays import Floats
from sublex.phonology.chart import Chart, Features
from sublex.phonology.diacritics import mark_name
from sublex.phonology.splitting import ACCENTS
from sublex.phonology.symbols import is_boundary, nfc, nfd
from sublex.phonology.vowels import Spelled, neighbour_counts, never_nuclei, spelled_vowels

LETTER_CLASSES = 3
COMMON = 5  # uses, after which an accented letter need not be a vowel just because the plain one is
_INDIC = regex.compile(r"\P{InSC=Other}")
_INDIC_VOWEL = regex.compile(r"[\p{InSC=Vowel}\p{InSC=Vowel_Dependent}\p{InSC=Vowel_Independent}]")
_FIRST_LETTER = regex.compile(f"(?s).[{ACCENTS}]*")


class _Anatomy(NamedTuple):
    plain: str  # the letter without capital or accent
    accents: str


def _anatomy(letter: str, loose_accents: bool = False) -> _Anatomy:
    """With `loose_accents`, only the accents that are composed with the letter count."""
    first = letter[0] if loose_accents else _FIRST_LETTER.match(letter)[0]  # type: ignore[index]
    decomposed = nfd(first.lower())
    return _Anatomy(decomposed[0] + letter[len(first) :].lower(), decomposed[1:])


def _accent_name(mark: str) -> str:
    """Saved models and constraints refer to this value, so it must never change."""
    return unicodedata.name(mark, "mark").lower().removeprefix("combining ").replace(" ", "_")


def _plain(letter: str) -> str:
    return _anatomy(letter).plain


class LetterChart(Chart):
    """A row for each plain letter. Capitals and accented letters differ from it in one feature.
    An accent that bears another has a feature of its own, in `diacritics`."""

    kind = "letters"
    loose_accents = False  # as where the splitter leaves marks standing alone

    def symbol(self, typed: str) -> str:
        return nfc(typed)

    def features(self, symbol: str) -> Features | None:
        if is_boundary(symbol):
            return {"boundary": "+"}
        plain, accents = _anatomy(symbol, self.loose_accents)
        outer_accents = [_accent_name(mark) for mark in accents if mark not in self.diacritics]
        features = {
            **self.rows.get(plain, {"syllabic": "-", "letter": f"U{ord(plain[0]):X}"}),
            **self.rows.get(symbol.lower(), {}),
            "capital": "+" if symbol != symbol.lower() else "-",
            "accent": "_".join(outer_accents) or "-",
        }
        for mark in accents:
            features.update(self.diacritics.get(mark, {}))
        return features

    def unstressed(self, symbol: str) -> str:
        """Spelling marks stress with an accent on the vowel."""
        return nfd(symbol)[0] if self.is_nucleus(symbol) and len(symbol) == 1 else symbol

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        for letter in attested:
            yield letter.lower()
            yield letter.capitalize()


def letter_chart(words: Iterable[Sequence[str]]) -> LetterChart:
    lower = set(map(_lower_case_letters, words))
    uses = Counter(chain.from_iterable(lower))
    plain = {letter: _plain(letter) for letter in uses}
    common = {letter: letter if uses[letter] >= COMMON else plain[letter] for letter in uses}
    vowels = _indic_vowels(uses) or spelled_vowels(_respelled(lower, common)) - never_nuclei(uses)
    rows = _plain_rows(_respelled(lower, plain), vowels)
    inner_accents = "".join(_anatomy(letter).accents[:-1] for letter in uses)
    return LetterChart(
        {
            letter: {"syllabic": "+" if letter in vowels else "-"} | rows[_plain(letter)]
            for letter in sorted({*plain.values(), *common.values()})
        },
        diacritics={mark: {mark_name(mark): "+"} for mark in sorted(set(inner_accents))},
    )


def _lower_case_letters(word: Sequence[str]) -> Spelled:
    return tuple(letter.lower() for letter in word if not is_boundary(letter))


def _respelled(words: set[Spelled], letters: Mapping[str, str]) -> set[Spelled]:
    return {tuple(map(letters.__getitem__, word)) for word in words}


def _plain_rows(words: set[Spelled], vowels: set[str]) -> dict[str, dict[str, str]]:
    """A feature that names each letter, and its classes among the vowels or the consonants."""
    letters, counts = neighbour_counts(words)
    is_vowel = np.array([letter in vowels for letter in letters], bool)
    contexts = np.hstack([counts[1:], counts.T[1:]])
    classes = np.zeros((len(letters), LETTER_CLASSES), str)
    for group in (is_vowel, ~is_vowel):
        if group.any():
            classes[group] = _classes(contexts[group])
    names = [f"class{number}" for number in range(1, LETTER_CLASSES + 1)]
    return {
        letter: {"letter": f"{letter}′"} | dict(zip(names, signs, strict=True))
        for letter, signs in zip(letters, classes.tolist(), strict=True)
    }


def _indic_vowels(uses: Counter[str]) -> set[str]:
    """For the scripts of India and their kin, Unicode says which signs are vowels."""
    if 2 * sum(count for letter, count in uses.items() if _INDIC.match(letter)) < uses.total():
        return set()
    vowels = {letter for letter in uses if _INDIC_VOWEL.match(letter)}
    return vowels | set(map(_plain, vowels))


def _classes(contexts: Floats) -> list[list[str]]:
    """Two-way splits of letters along the main directions in which their contexts differ."""
    if len(contexts) < 2:
        return [["-"] * LETTER_CLASSES] * len(contexts)
    profiles = np.sqrt(contexts / contexts.sum(axis=1, keepdims=True))
    left, strength, _ = np.linalg.svd(profiles - profiles.mean(axis=0), full_matrices=False)
    axes = np.pad((left * strength).round(6), ((0, 0), (0, LETTER_CLASSES)))[:, :LETTER_CLASSES]
    return np.where(axes * np.where(axes[0] < 0, -1, 1) > 0, "+", "-").tolist()
