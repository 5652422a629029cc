"""What induction builds its constraints from: classes, and the frames that they may fill. All is
written in the constraint language."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from sublex.constraints.vocabulary import Vocabulary
from sublex.phonology.chart import find_name
from sublex.phonology.classes import NaturalClass, familiar_classes, is_internal, natural_classes
from sublex.phonology.inventory import Inventory, Values, show_values
from sublex.phonology.symbols import is_boundary, nfc, parts

HOLE = "□"
MOST_LISTED = 6  # segments, in a class that is named by its members
MOST_TIERS = 24
MOST_CONSONANTS = 60  # that are searched for minimal pairs
# By the number of a class's features: one is simplest, then a single segment, then two.
COMPLEXITY = {1: 0, 0: 1, 2: 2}
_LONG_DISTANCE = (
    "+strident",
    "+nasal",
    "-sonorant",
    "+consonantal +approximant",
    "+consonantal +labial",
    "+consonantal +coronal",
    "+consonantal +dorsal",
    "-sonorant +voice",
    "-sonorant -voice",
    "-sonorant +spread_gl",
    "-sonorant +constricted_gl",
)
_ORDINALS = {"right": ("last", "next-to-last", "third-last"), "left": ("first", "second", "third")}


class Topic(Enum):
    """What a constraint is about, which settles how readily it is believed."""

    NEAR = auto()  # the segment or vowel at an edge where words change
    MIDDLE = auto()  # the next one in
    FAR = auto()  # anything else in the word
    TIER = auto()  # at the edge of a tier other than the vowels'
    PROSODY = auto()
    LENGTH = auto()
    SHAPE = auto()
    ENDING = auto()
    ATTRIBUTE = auto()


class Term(NamedTuple):
    text: str
    gloss: str
    topic: Topic


class Frame(NamedTuple):
    """One place in a word, which any class may fill."""

    pattern: tuple[str, ...]
    tier: str
    gloss: str
    topic: Topic

    def text(self, filler: str) -> str:
        return "".join(self.pattern).replace(HOLE, filler) + self.tier


class Filler(NamedTuple):
    text: str
    features: int  # 0 for a single segment


@lru_cache(maxsize=1)
def fillers(vocabulary: Vocabulary) -> list[Filler]:
    """Classes and single segments, the simplest first."""
    inventory = vocabulary.inventory
    classes = [Filler(text, len(natural.values)) for natural, text in _named_classes(inventory)]
    symbols = [inventory.symbols[segment] for segment in inventory.attested]
    literals = map(literal_text, dict.fromkeys(_without_prosody(symbols, inventory) + symbols))
    segments = [Filler(text, 0) for text in literals if text]
    return sorted(classes + segments, key=lambda filler: COMPLEXITY[filler.features])


def _without_prosody(symbols: list[str], inventory: Inventory) -> list[str]:
    """A vowel that is written without stress or tone stands for that vowel with any."""
    if inventory.chart.kind != "ipa":
        return symbols
    return list(dict.fromkeys(core for _, core, _ in map(parts, symbols)))


@lru_cache(maxsize=1)
def _named_classes(inventory: Inventory) -> list[tuple[NaturalClass, str]]:
    """Each by textbook features if they can name it, else as a list, else by any real features."""
    familiar = {natural.members: natural for natural in familiar_classes(inventory, 2)}
    classes = {natural.members: natural for natural in natural_classes(inventory)}
    is_spelled = inventory.chart.kind == "letters"
    if not is_spelled:
        for members in _minimal_pairs(inventory):  # each is as complex as two features
            classes.setdefault(members, NaturalClass((("", ""), ("", "")), members))
    named = []
    for natural in (familiar | classes).values():
        if natural.members in familiar:
            named.append((natural, show_values(familiar[natural.members].values)))
            continue
        symbols = sorted(inventory.symbols[segment] for segment in natural.members)
        literals = map(literal_text, _without_prosody(symbols, inventory))
        listed = [literal[1:-1] for literal in literals if literal]
        if listed and (is_spelled or len(listed) <= MOST_LISTED):
            named.append((natural, f"[{','.join(listed)}]"))
        elif _can_be_written(natural.values):
            named.append((natural, show_values(natural.values)))
    return named


def _can_be_written(values: Values) -> bool:
    return all(
        re.fullmatch(r"\w[\w ]*=[^\s\[\],&%=]+", f"{name}={value}") and not is_internal(name)
        for name, value in values
    )


def _minimal_pairs(inventory: Inventory) -> Iterator[frozenset[int]]:
    """Consonants that differ in one feature, as [t] and [d] do."""
    consonants = [segment for segment in inventory.attested if not inventory.nuclei()[segment]]
    pairs = combinations(consonants[:MOST_CONSONANTS], 2)
    return (frozenset(pair) for pair in pairs if len(inventory.difference(*pair)) == 1)


def literal_text(symbol: str) -> str:
    """One segment as a pattern, or nothing if it cannot be written so."""
    if is_boundary(symbol) or re.search(r"[\s\[\],&%^=]|//", symbol):
        return ""
    return f"[{nfc(symbol)}]"


def vowel_text(vocabulary: Vocabulary) -> str:
    return str(vocabulary.vowel) if vocabulary.is_segment("V") else "V"


def consonant_text(vocabulary: Vocabulary) -> str:
    return f"[^{str(vocabulary.vowel)[1:]}" if vocabulary.is_segment("C") else "C"


def frames(vocabulary: Vocabulary, edges: Sequence[str]) -> Iterator[Frame]:
    """Frames counted from both edges. Those at an edge where words do not change are all far."""
    vowel = vowel_text(vocabulary)
    for edge in sorted(("right", "left"), key=lambda edge: edge not in edges):
        first, second, third = _ORDINALS[edge]
        beside = "before the last vowel" if edge == "right" else "after the first vowel"
        at_the_right = [
            Frame((HOLE, "#"), "", f"the {first} segment", Topic.NEAR),
            Frame((HOLE, "#"), " on V", f"the {first} vowel", Topic.NEAR),
            Frame((HOLE, ".", "#"), "", f"the {second} segment", Topic.MIDDLE),
            Frame((HOLE, ".", "#"), " on V", f"the {second} vowel", Topic.MIDDLE),
            Frame((HOLE, vowel, " C₀", "#"), "", f"the segment {beside}", Topic.MIDDLE),
            Frame((HOLE, ".", ".", "#"), "", f"the {third} segment", Topic.FAR),
            Frame((HOLE, ".", ".", "#"), " on V", f"the {third} vowel", Topic.FAR),
        ]
        if edge in edges:
            at_the_right += _tiers(vocabulary.inventory, first)
        for frame in at_the_right:
            pattern = frame.pattern if edge == "right" else frame.pattern[::-1]
            yield frame._replace(pattern=pattern, topic=frame.topic if edge in edges else Topic.FAR)


def _tiers(inventory: Inventory, first: str) -> list[Frame]:
    """The tier of each major consonant class, and the vowel tier without some neutral class."""
    tiers = [Frame((HOLE, "#"), " on C", f"the {first} consonant", Topic.FAR)]
    for text in consonant_classes(inventory):
        tiers.append(Frame((HOLE, "#"), f" on {text}", f"the {first} {text} segment", Topic.TIER))
    vowels = frozenset(segment for segment in inventory.attested if inventory.nuclei()[segment])
    neutral: dict[frozenset[int], str] = {}
    for natural, text in _named_classes(inventory):
        if 0 < len(natural.members & vowels) <= len(vowels) / 2:
            neutral.setdefault(natural.members & vowels, text)
    for text in list(neutral.values())[:MOST_TIERS]:
        gloss = f"the {first} vowel that is not {text}"
        tiers.append(Frame((HOLE, "#"), f" on V skipping {text}", gloss, Topic.TIER))
    return tiers


@lru_cache(maxsize=1)
def consonant_classes(inventory: Inventory) -> list[str]:
    """The classes that interact at a distance: each place and manner, the liquids, and
    obstruents by their laryngeal features."""
    by_members: dict[bytes, str] = {}
    for description in _LONG_DISTANCE:
        signed = [(text[1:], text[0]) for text in description.split()]
        values = tuple((find_name(name, inventory.names) or "", sign) for name, sign in signed)
        members = (inventory.having(values) & ~inventory.nuclei())[inventory.attested]
        if all(name for name, _ in values) and members.any():
            by_members.setdefault(members.tobytes(), show_values(values))
    return list(by_members.values())
