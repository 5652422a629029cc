"""Which letters of a spelling are vowels, by their names in Unicode and by how they combine."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.phonology.symbols import nfd

Spelled = tuple[str, ...]  # a word's letters

_MOSTLY = 0.6  # of a letter's uses inside words
_VOWEL_NAME = re.compile(
    r"LETTER (DOTLESS |OPEN )?([AEIOU]+|ALPHA|[EU]PSILON|ETA|IOTA|OMICRON|OMEGA)( WITH|$)"
    r"|VOWEL|JUNGSEONG"
)
_CONSONANT_NAME = re.compile(r"LETTER (FINAL|.* SIGN)|DAGESH|SH?IN DOT|SHADDA|SUKUN")


def spelled_vowels(words: set[Spelled]) -> set[str]:
    """Where Unicode's names give a script's main vowels: those, and letters that act like them."""
    uses = Counter(chain.from_iterable(words))
    vowels = set(filter(_is_named_as_vowel, uses))
    if not vowels or 5 * sum(uses[letter] for letter in vowels) < uses.total():
        return alternating_vowels(words)
    triples = Counter(chain.from_iterable(map(_triples, words)))
    vowels = _with_nuclei_between_consonants(vowels, triples)
    pairs = set(chain.from_iterable(map(pairwise, words)))
    beside_vowels = set(chain.from_iterable(pair for pair in pairs if not vowels.isdisjoint(pair)))
    apart = {letter for letter, count in uses.items() if count > 2} - beside_vowels
    return vowels | (apart & alternating_vowels(words))


def _is_named_as_vowel(letter: str) -> bool:
    return bool(_VOWEL_NAME.search(unicodedata.name(nfd(letter)[0], "")))


def _triples(word: Spelled) -> Iterator[Spelled]:
    return zip(word, word[1:], word[2:], strict=False)


def _with_nuclei_between_consonants(vowels: set[str], triples: Counter[Spelled]) -> set[str]:
    """Add the letter that most regularly stands between consonants, while any mostly does."""
    while True:
        inside, alone = Counter[str](), Counter[str]()
        for (before, letter, after), count in triples.items():
            inside[letter] += count
            if vowels.isdisjoint((before, letter, after)):
                alone[letter] += count
        shares = [(count / (inside[letter] + 1), letter) for letter, count in alone.items()]
        share, likeliest = max(shares, default=(0, ""))
        if share <= _MOSTLY:
            return vowels
        vowels = vowels | {likeliest}


def never_nuclei(letters: Iterable[str]) -> set[str]:
    """By their names: signs on consonants, and letters that have a final form."""
    consonants = set()
    for letter in letters:
        name = unicodedata.name(letter[0], "")
        final = name.replace(" LETTER ", " LETTER FINAL ")
        with suppress(KeyError):
            if _CONSONANT_NAME.search(name) or (final != name and unicodedata.lookup(final)):
                consonants.add(letter)
    return consonants


def alternating_vowels(words: set[Spelled]) -> set[str]:
    """Vowels and consonants alternate: split the letters so that most neighbours differ."""
    letters, counts = neighbour_counts(words)
    touching = (counts + counts.T)[1:, 1:]
    np.fill_diagonal(touching, 0)
    if not touching.any():
        return set()
    degree = touching.sum(axis=1)
    scale = 1 / np.sqrt(degree + 1)
    # The signs of the lowest eigenvector come near the cut that parts the most neighbours.
    _, vectors = np.linalg.eigh(touching * scale * scale[:, None])
    side = vectors[:, 0].round(9) > 0

    def busyness(members: Bools) -> float:
        return (degree[members] ** 2).sum() / max(degree[members].sum(), 1)

    # The vowels are the side whose letters are fewer and busier.
    is_vowel = max(side, ~side, key=busyness) & (degree > 0)
    return {letters[number] for number in np.flatnonzero(is_vowel)}


def neighbour_counts(words: set[Spelled]) -> tuple[list[str], Floats]:
    """The letters, and how often each precedes each other. Row and column 0 are the word's edge."""
    letters = sorted(set(chain.from_iterable(words)))
    numbers = {letter: number for number, letter in enumerate(["", *letters])}
    pairs = Counter(chain.from_iterable(pairwise(("", *word, "")) for word in words))
    counts = np.zeros((len(numbers), len(numbers)))
    for (first, second), count in pairs.items():
        counts[numbers[first], numbers[second]] = count
    return letters, counts
