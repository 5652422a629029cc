"""Features for ordinary spelling, found from how the letters combine."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
import regex

from sublex.arrays import Bools, Floats
from sublex.phonology.chart import Chart, Features
from sublex.phonology.diacritics import mark_name
from sublex.phonology.splitting import ACCENTS
from sublex.phonology.symbols import is_boundary, nfc, nfd

LETTER_CLASSES = 3
COMMON = 5  # uses, after which an accented letter need not be a vowel just because the plain one is
_VOWEL_NAME = re.compile(
    r"LETTER (DOTLESS |OPEN )?([AEIOU]+|ALPHA|[EU]PSILON|ETA|IOTA|OMICRON|OMEGA)( WITH|$)"
    r"|VOWEL|JUNGSEONG"
)
_CONSONANT_NAME = re.compile(r"LETTER (FINAL|.* SIGN)|DAGESH|SH?IN DOT|SHADDA|SUKUN")
_INDIC = regex.compile(r"\P{InSC=Other}")
_INDIC_VOWEL = regex.compile(r"[\p{InSC=Vowel}\p{InSC=Vowel_Dependent}\p{InSC=Vowel_Independent}]")
_FIRST_LETTER = regex.compile(f"(?s).[{ACCENTS}]*")


def _anatomy(letter: str, loose_accents: bool = False) -> tuple[str, str]:
    """The letter without capital or accent, and its accents. With `loose_accents`, only those
    that are composed with it count."""
    first = letter[0] if loose_accents else _FIRST_LETTER.match(letter)[0]  # type: ignore[index]
    decomposed = nfd(first.lower())
    return decomposed[0] + letter[len(first) :].lower(), decomposed[1:]


def _accent_name(mark: str) -> str:
    """Saved models and constraints refer to this value, so it must never change."""
    return unicodedata.name(mark, "mark").lower().removeprefix("combining ").replace(" ", "_")


def _plain(letter: str) -> str:
    return _anatomy(letter)[0]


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
        features = {
            **self.rows.get(plain, {"syllabic": "-", "letter": f"U{ord(plain[0]):X}"}),
            **self.rows.get(symbol.lower(), {}),
            "capital": "+" if symbol != symbol.lower() else "-",
            "accent": "_".join(_accent_name(m) for m in accents if m not in self.diacritics) or "-",
        }
        for mark in accents:
            features.update(self.diacritics.get(mark, {}))
        return features

    def unstressed(self, symbol: str) -> str:
        """Spelling marks stress with an accent on the vowel."""
        return nfd(symbol)[0] if self.is_nucleus(symbol) and len(symbol) == 1 else symbol

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        return (cased for letter in attested for cased in (letter.lower(), letter.capitalize()))


def letter_chart(words: Iterable[Sequence[str]]) -> LetterChart:
    lower = [[letter.lower() for letter in word if not is_boundary(letter)] for word in words]
    uses = Counter(letter for word in set(map(tuple, lower)) for letter in word)
    common = {letter: letter if uses[letter] >= COMMON else _plain(letter) for letter in uses}
    words = [[common[letter] for letter in word] for word in lower]
    vowels = _indic_vowels(uses) or (_named_vowels(words) or find_vowels(words)) - _consonants(uses)
    letters, counts = _neighbours([[_plain(letter) for letter in word] for word in lower])
    is_vowel = np.array([letter in vowels for letter in letters], bool)
    classes = np.zeros((len(letters), LETTER_CLASSES), str)
    for group in (is_vowel, ~is_vowel):
        if group.any():
            classes[group] = _classes(np.hstack([counts[1:][group], counts.T[1:][group]]))
    rows = {
        letter: {"letter": f"{letter}′"} | {f"class{i}": str(v) for i, v in enumerate(row, 1)}
        for letter, row in zip(letters, classes, strict=True)
    }
    inner_accents = sorted({mark for letter in uses for mark in _anatomy(letter)[1][:-1]})
    return LetterChart(
        {
            letter: {"syllabic": "+" if letter in vowels else "-"} | rows[_plain(letter)]
            for letter in sorted({*letters, *common.values()})
        },
        diacritics={mark: {mark_name(mark): "+"} for mark in inner_accents},
    )


def _indic_vowels(uses: Counter[str]) -> set[str]:
    """For the scripts of India and their kin, Unicode says which signs are vowels."""
    if 2 * sum(count for letter, count in uses.items() if _INDIC.match(letter)) < uses.total():
        return set()
    vowels = {letter for letter in uses if _INDIC_VOWEL.match(letter)}
    return vowels | set(map(_plain, vowels))


def _consonants(letters: Iterable[str]) -> set[str]:
    """What is never a nucleus, by its name: signs on consonants, and letters with a final form."""
    found = set()
    for letter in letters:
        name = unicodedata.name(letter[0], "")
        final = name.replace(" LETTER ", " LETTER FINAL ")
        with suppress(KeyError):
            if _CONSONANT_NAME.search(name) or (final != name and unicodedata.lookup(final)):
                found.add(letter)
    return found


def _named_vowels(words: Sequence[Sequence[str]]) -> set[str]:
    """Where Unicode's names give a script's main vowels: those, and letters that act like them."""
    distinct = set(map(tuple, words))
    uses = Counter(letter for word in distinct for letter in word)
    vowels = {own for own in uses if _VOWEL_NAME.search(unicodedata.name(nfd(own)[0], ""))}
    if 5 * sum(uses[letter] for letter in vowels) < uses.total():
        return set()
    triples = Counter(word[i : i + 3] for word in distinct for i in range(len(word) - 2))
    while letter := _between_consonants(triples, vowels):
        vowels.add(letter)
    touching = {pair for word in distinct for pair in pairwise(word) if not vowels.isdisjoint(pair)}
    apart = {letter for letter, n in uses.items() if n > 2}.difference(*touching)
    return vowels | (apart & find_vowels(words))


def _between_consonants(triples: Counter[tuple[str, ...]], vowels: set[str]) -> str:
    """The letter that most regularly stands between consonants, if any mostly does."""
    inside, alone = Counter[str](), Counter[str]()
    for triple, n in triples.items():
        inside[triple[1]] += n
        alone[triple[1]] += n * vowels.isdisjoint(triple)
    share, letter = max(((n / (inside[own] + 1), own) for own, n in alone.items()), default=(0, ""))
    return letter if share > 0.6 else ""


def find_vowels(words: Sequence[Sequence[str]]) -> set[str]:
    letters, counts = _neighbours(words)
    return {letter for letter, vowel in zip(letters, _vowels(counts[1:, 1:]), strict=True) if vowel}


def _neighbours(words: Sequence[Sequence[str]]) -> tuple[list[str], Floats]:
    """How often each letter precedes each other. Row and column 0 are the word's edge."""
    letters = sorted({letter for word in words for letter in word})
    number = {letter: i for i, letter in enumerate(letters, 1)}
    counts = np.zeros((len(letters) + 1,) * 2)
    for word in set(map(tuple, words)):
        for pair in pairwise([0, *map(number.__getitem__, word), 0]):
            counts[pair] += 1
    return letters, counts


def _vowels(counts: Floats) -> Bools:
    """Vowels and consonants alternate: split the letters so that most neighbours differ."""
    touching = counts + counts.T
    np.fill_diagonal(touching, 0)
    if not touching.any():
        return np.zeros(len(counts), bool)
    degree = touching.sum(axis=1)
    scale = 1 / np.sqrt(degree + 1)
    side = np.linalg.eigh(touching * scale * scale[:, None])[1][:, 0].round(9) > 0
    # The vowels are the side whose letters are fewer and busier.
    busy = [(degree[s] ** 2).sum() / max(degree[s].sum(), 1) for s in (side, ~side)]
    return (side if busy[0] >= busy[1] else ~side) & (degree > 0)


def _classes(contexts: Floats) -> list[list[str]]:
    """Two-way splits of letters along the main directions in which their contexts differ."""
    if len(contexts) < 2:
        return [["-"] * LETTER_CLASSES] * len(contexts)
    profiles = np.sqrt(contexts / contexts.sum(axis=1, keepdims=True))
    left, strength, _ = np.linalg.svd(profiles - profiles.mean(axis=0), full_matrices=False)
    axes = np.pad((left * strength).round(6), ((0, 0), (0, LETTER_CLASSES)))[:, :LETTER_CLASSES]
    return np.where(axes * np.where(axes[0] < 0, -1, 1) > 0, "+", "-").tolist()
