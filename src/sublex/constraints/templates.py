"""The kinds of constraint that induction may propose, written in the constraint language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from sublex.constraints.constraint import Forms, attribute_values
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import counted
from sublex.phonology.chart import find_name
from sublex.phonology.classes import NaturalClass, familiar_classes, is_internal, natural_classes
from sublex.phonology.inventory import Inventory, show_values
from sublex.phonology.prosody import NUCLEI
from sublex.phonology.symbols import is_boundary, nfc, parts
from sublex.phonology.words import Words

HOLE = "□"
MOST_LISTED = 6  # segments, in a class that is named by its members
MOST_TIERS = 24
MOST_VALUES = 60  # of an attribute, and of endings of one length
_LONG_DISTANCE = (
    *("+strident", "+nasal", "-sonorant", "+consonantal +approximant"),
    *("+consonantal +labial", "+consonantal +coronal", "+consonantal +dorsal"),
    *("-sonorant +voice", "-sonorant -voice", "-sonorant +spread_gl", "-sonorant +constricted_gl"),
)


class Kind(Enum):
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
    kind: Kind


class Slot(NamedTuple):
    """One place in a word, which any class may fill."""

    pattern: tuple[str, ...]
    tier: str
    gloss: str
    kind: Kind

    def text(self, filler: str) -> str:
        return "".join(self.pattern).replace(HOLE, filler) + self.tier


class GapCandidate(NamedTuple):
    text: str
    features: int  # 0 for a single segment


@lru_cache(maxsize=1)
def fillers(vocabulary: Vocabulary) -> list[GapCandidate]:
    """Classes of one feature, single segments, then classes of two features."""
    inventory = vocabulary.inventory
    classes = [GapCandidate(text, len(own.values)) for own, text in _named_classes(inventory)]
    symbols = [inventory.symbols[n] for n in inventory.attested]
    cores = [parts(s)[1] for s in symbols if inventory.chart.kind == "ipa"]
    segments = [
        GapCandidate(text, 0)
        for symbol in dict.fromkeys(cores + symbols)
        if (text := literal_text(symbol))
    ]
    return sorted(classes + segments, key=lambda filler: (1, 0, 2).index(filler.features))


def _named_classes(inventory: Inventory) -> Iterator[tuple[NaturalClass, str]]:
    """Each by textbook features if they can name it, else as a list, else by any real features."""
    familiar = {own.members: own for own in familiar_classes(inventory, 2)}
    is_spelled = inventory.chart.kind == "letters"
    classes = {own.members: own for own in natural_classes(inventory)}
    for members in _minimal_pairs(inventory) if not is_spelled else ():
        classes.setdefault(members, NaturalClass((("", ""),) * 2, members))
    for own in (familiar | classes).values():
        symbols = sorted(inventory.symbols[n] for n in own.members)
        if inventory.chart.kind == "ipa":
            symbols = list(dict.fromkeys(parts(symbol)[1] for symbol in symbols))
        listed = [literal[1:-1] for literal in map(literal_text, symbols) if literal]
        writable = all(
            re.fullmatch(r"\w[\w ]*=[^\s\[\],&%=]+", f"{name}={value}") and not is_internal(name)
            for name, value in own.values
        )
        if own.members in familiar:
            yield own, show_values(familiar[own.members].values)
        elif listed and (is_spelled or len(listed) <= MOST_LISTED):
            yield own, f"[{','.join(listed)}]"
        elif writable:
            yield own, show_values(own.values)


def _minimal_pairs(inventory: Inventory) -> Iterator[frozenset[int]]:
    """Consonants that differ in one feature, as [t] and [d] do."""
    consonants = [n for n in inventory.attested if not inventory.nuclei()[n]][:MOST_VALUES]
    pairs = combinations(consonants, 2)
    return (frozenset(pair) for pair in pairs if len(inventory.difference(*pair)) == 1)


def literal_text(symbol: str) -> str:
    return (
        "" if is_boundary(symbol) or re.search(r"[\s\[\],&%^=]|//", symbol) else f"[{nfc(symbol)}]"
    )


def vowel_text(vocabulary: Vocabulary) -> str:
    return str(vocabulary.vowel) if vocabulary.is_segment("V") else "V"


def consonant_text(vocabulary: Vocabulary) -> str:
    return f"[^{str(vocabulary.vowel)[1:]}" if vocabulary.is_segment("C") else "C"


def slots(vocabulary: Vocabulary, edges: Sequence[str]) -> Iterator[Slot]:
    """Slots counted from both edges. Those at an edge where words do not change are all far."""
    vowel = vowel_text(vocabulary)
    for edge in sorted(("right", "left"), key=lambda edge: edge not in edges):
        first, second, third = (
            ("last", "next-to-last", "third-last")
            if edge == "right"
            else ("first", "second", "third")
        )
        beside = "before the last vowel" if edge == "right" else "after the first vowel"
        own = [
            Slot((HOLE, "#"), "", f"the {first} segment", Kind.NEAR),
            Slot((HOLE, "#"), " on V", f"the {first} vowel", Kind.NEAR),
            Slot((HOLE, ".", "#"), "", f"the {second} segment", Kind.MIDDLE),
            Slot((HOLE, ".", "#"), " on V", f"the {second} vowel", Kind.MIDDLE),
            Slot((HOLE, vowel, " C₀", "#"), "", f"the segment {beside}", Kind.MIDDLE),
            Slot((HOLE, ".", ".", "#"), "", f"the {third} segment", Kind.FAR),
            Slot((HOLE, ".", ".", "#"), " on V", f"the {third} vowel", Kind.FAR),
        ]
        if edge in edges:
            own += _tiers(vocabulary, first)
        for slot in own:
            pattern = slot.pattern if edge == "right" else slot.pattern[::-1]
            yield slot._replace(pattern=pattern, kind=slot.kind if edge in edges else Kind.FAR)


def _tiers(vocabulary: Vocabulary, first: str) -> list[Slot]:
    """The vowel tier without some neutral class, and the tier of each major consonant class."""
    inventory = vocabulary.inventory
    vowels = frozenset(n for n in inventory.attested if inventory.nuclei()[n])
    neutral: dict[frozenset[int], str] = {}
    tiers = [Slot((HOLE, "#"), " on C", f"the {first} consonant", Kind.FAR)]
    for own, text in _named_classes(inventory):
        if 0 < len(own.members & vowels) <= len(vowels) / 2:
            neutral.setdefault(own.members & vowels, text)
    for text in _consonant_classes(inventory):
        tiers.append(Slot((HOLE, "#"), f" on {text}", f"the {first} {text} segment", Kind.TIER))
    skipping = (
        Slot((HOLE, "#"), f" on V skipping {t}", f"the {first} vowel that is not {t}", Kind.TIER)
        for t in neutral.values()
    )
    return [*tiers, *list(skipping)[:MOST_TIERS]]


def _consonant_classes(inventory: Inventory) -> list[str]:
    """The classes that interact at a distance: each place and manner, the liquids, and
    obstruents by their laryngeal features."""
    found: dict[bytes, str] = {}
    for description in _LONG_DISTANCE:
        values = tuple(
            (find_name(item[1:], inventory.names) or "", item[0]) for item in description.split()
        )
        members = (inventory.having(values) & ~inventory.nuclei())[inventory.attested]
        if all(name for name, _ in values) and members.any():
            found.setdefault(members.tobytes(), show_values(values))
    return list(found.values())


def whole_word_terms(vocabulary: Vocabulary, bases: Forms, edges: Sequence[str]) -> Iterator[Term]:
    yield from _prosody(vocabulary, edges)
    yield from (
        Term(f"#.{{{n}}}", f"it has {n} or more segments", Kind.LENGTH) for n in range(4, 9)
    )
    for column, cells in bases.attributes.items():
        values = Counter(value for cell in cells for value in attribute_values(cell))
        for value in _commonest(values, least=1):
            if not re.search(r"[{}&%=\t]|//|\s#", column + value):
                yield Term(f"{{{column}={value}}}", f"its {column} is {value}", Kind.ATTRIBUTE)
    yield from _shapes(vocabulary, bases)
    yield from (term for edge in edges for term in _endings(vocabulary, bases, edge))
    simple = [filler.text for filler in fillers(vocabulary) if filler.features < 2]
    for text in dict.fromkeys([*simple, *_consonant_classes(vocabulary.inventory)]):
        yield Term(f"{text} once", f"it has {text} somewhere", Kind.FAR)
    yield from sequences(vocabulary)


def _commonest(counts: Counter[str], least: int) -> list[str]:
    ranked = sorted(counts, key=lambda key: (-counts[key], key))
    return [key for key in ranked[:MOST_VALUES] if counts[key] >= least]


def _prosody(vocabulary: Vocabulary, edges: Sequence[str]) -> Iterator[Term]:
    for size in (1, 2, 3):
        yield Term(f"#{'.' * size}# on V", f"it has {counted(size, 'syllable')}", Kind.PROSODY)
        yield Term(
            f"#{'.' * (size + 1)} on V", f"it has {size + 1} or more syllables", Kind.PROSODY
        )
    qualities = {"[+heavy]": "is heavy"}
    for name, quality in (("stress", "is stressed"), ("long", "has a long vowel")):
        if own := find_name(name, vocabulary.inventory.names):
            qualities[show_values(((own, "+"),))] = quality
    places = {
        "right": (("{}#", "last"), ("{}.#", "next-to-last")),
        "left": (("#{}", "first"), ("#.{}", "second")),
    }
    for edge in edges:
        for (frame, which), (text, quality) in product(places[edge], qualities.items()):
            yield Term(
                frame.format(text) + " on V", f"the {which} syllable {quality}", Kind.PROSODY
            )
        frame, verb = ("{0} {0}#", "ends") if edge == "right" else ("#{0} {0}", "begins")
        yield Term(
            frame.format(consonant_text(vocabulary)), f"it {verb} with a cluster", Kind.PROSODY
        )


def _shapes(vocabulary: Vocabulary, bases: Forms) -> Iterator[Term]:
    shapes, which = bases.words.shapes
    skeletons = ["".join("CV"[role in NUCLEI + ":"] for role in s if role != "-") for s in shapes]
    names = {"C": consonant_text(vocabulary), "V": vowel_text(vocabulary)}
    for skeleton in _commonest(Counter(skeletons[i] for i in which.tolist()), least=2)[
        : 2 * MOST_VALUES // 3
    ]:
        yield Term(
            f"#{' '.join(map(names.__getitem__, skeleton))}#",
            f"its shape is {skeleton}",
            Kind.SHAPE,
        )


def _endings(vocabulary: Vocabulary, bases: Forms, edge: str) -> Iterator[Term]:
    words, spell = bases.words.tolist(), vocabulary.inventory.spell
    frame, verb = ("{}#", "ends") if edge == "right" else ("#{}", "begins")
    for size in (2, 3):
        ends = Counter(w[-size:] if edge == "right" else w[:size] for w in words if len(w) >= size)
        for end in _commonest(ends, least=3):
            if all(literals := [*map(literal_text, spell(end))]):
                yield Term(
                    frame.format("".join(literals)),
                    f"it {verb} with [{vocabulary.show(end)}]",
                    Kind.ENDING,
                )


def sequences(vocabulary: Vocabulary) -> Iterator[Term]:
    """Two or three neighbours of the major classes, anywhere in the word."""
    major = [filler.text for filler in fillers(vocabulary) if filler.features == 1][:8]
    broad = (consonant_text(vocabulary), vowel_text(vocabulary))
    for sequence in (*product(major, repeat=2), *product(broad, repeat=3)):
        yield Term(
            " ".join(sequence) + " once", f"it has the sequence {' '.join(sequence)}", Kind.FAR
        )


def schemas(vocabulary: Vocabulary, products: Sequence[Words]) -> Iterator[Term]:
    """The rhymes that the products of several processes share."""
    counts: Counter[str] = Counter()
    for words in products:
        starts = (words.nuclei * np.arange(words.grid.shape[1])).argmax(axis=1).tolist()
        counts.update({word[start:] for word, start in zip(words.tolist(), starts, strict=True)})
    for rhyme in _commonest(counts, least=2)[: MOST_VALUES // 2]:
        if all(literals := [*map(literal_text, vocabulary.inventory.spell(rhyme))]):
            yield Term(
                "".join(literals) + "#", f"it ends with [{vocabulary.show(rhyme)}]", Kind.ENDING
            )
