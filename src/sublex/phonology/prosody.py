"""Syllables and feet, worked out from a word's shape: one letter for the role of each segment."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.phonology.inventory import Inventory

# Nuclei are v (short) or w (long), in capitals if they bear the main stress; ":" repeats one.
# Consonants are t (obstruent), r (liquid or glide) or n (other); "-" is a boundary.
NUCLEI = "vwVW"
_ONSET = re.compile(r"-*(t-*r|[trn])?-*$")


def roles(inventory: Inventory) -> Ints:
    """The role letter of each segment number, as a code point."""
    long = inventory.plus("long") | inventory.plus("diphthong")
    main = inventory.plus("primary_stress")
    stressed = main if main[inventory.attested].any() else inventory.plus("stress")
    nucleus = np.where(long, ord("w"), ord("v")) - stressed * (ord("v") - ord("V"))
    sonorant = inventory.plus("sonorant")
    glide = inventory.plus("approximant") | (sonorant & ~inventory.plus("nasal"))
    kinds = [inventory.plus("boundary"), inventory.nuclei(), glide, sonorant]
    table = np.select(kinds, [ord("-"), nucleus, ord("r"), ord("n")], ord("t"))
    table[0] = 0
    return table.astype(np.uint32)


def onset_start(interlude: str) -> int:
    """An onset is one consonant, or an obstruent with a liquid or glide."""
    match = _ONSET.search(interlude)
    return match.start() if match else len(interlude)


class Syllable(NamedTuple):
    start: int
    nucleus: int
    coda: int
    end: int
    heavy: bool
    stressed: bool


@lru_cache(maxsize=1 << 16)
def syllables(shape: str) -> tuple[Syllable, ...]:
    parsed = []
    start = 0
    for match in re.finditer(f"([{NUCLEI}]:*)([^{NUCLEI}]*)", shape):
        nucleus, interlude = match.groups()
        last = match.end() == len(shape)
        coda = interlude if last else interlude[: onset_start(interlude)]
        end = match.end(1) + len(coda)
        heavy = nucleus not in ("v", "V") or bool(coda.strip("-"))
        parsed.append(
            Syllable(start, match.start(), match.end(1), end, heavy, nucleus[0].isupper())
        )
        start = end
    return tuple(parsed)


def first_foot(shape: str) -> tuple[Syllable, ...]:
    """A heavy syllable, or else two syllables."""
    word = syllables(shape)
    return word[:1] if word and word[0].heavy else word[:2]


def last_foot(shape: str) -> tuple[Syllable, ...]:
    word = syllables(shape)
    return word[-1:] if word and word[-1].heavy else word[-2:]


POSITIONS = ("onset", "nucleus", "coda", "heavy", "closed")


def in_position(shape: str, position: str) -> list[int]:
    """The segments in one part of a syllable, or in one kind of syllable."""
    segments: list[int] = []
    for start, nucleus, coda, end, heavy, _ in syllables(shape):
        segments += {
            "onset": range(start, nucleus),
            "nucleus": range(nucleus, coda),
            "coda": range(coda, end),
            "heavy": range(start, end) if heavy else (),
            "closed": range(start, end) if end > coda else (),
        }[position]
    return segments
