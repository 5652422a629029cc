"""The kinds of constraint that induction may propose, written in the constraint language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from sublex.constraints.constraint import Forms, attribute_values
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import counted
from sublex.phonology.chart import find_name
from sublex.phonology.classes import natural_classes
from sublex.phonology.inventory import show_values
from sublex.phonology.prosody import NUCLEI
from sublex.phonology.symbols import is_boundary, nfc, parts

HOLE = "□"
MOST_TIERS = 24
MOST_VALUES = 60  # of an attribute, and of endings of one length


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


class Filler(NamedTuple):
    text: str
    features: int  # 0 for a single segment


@lru_cache(maxsize=1)
def fillers(vocabulary: Vocabulary) -> list[Filler]:
    """Classes of one feature, single segments, then classes of two features."""
    inventory = vocabulary.inventory
    classes = [
        Filler(show_values(own.values), len(own.values))
        for own in natural_classes(inventory)
        if all(
            re.fullmatch(r"\w[\w ]*=[^\s\[\],&%=]+", f"{name}={value}")
            for name, value in own.values
        )
    ]
    symbols = [inventory.symbols[n] for n in inventory.attested]
    cores = [parts(s)[1] for s in symbols if inventory.chart.kind == "ipa"]
    segments = [
        Filler(text, 0) for symbol in dict.fromkeys(cores + symbols) if (text := _literal(symbol))
    ]
    return sorted(classes + segments, key=lambda filler: (1, 0, 2).index(filler.features))


def _literal(symbol: str) -> str:
    return (
        "" if is_boundary(symbol) or re.search(r"[\s\[\],&%^=]|//", symbol) else f"[{nfc(symbol)}]"
    )


def _vowel(vocabulary: Vocabulary) -> str:
    return str(vocabulary.vowel) if vocabulary.is_segment("V") else "V"


def _consonant(vocabulary: Vocabulary) -> str:
    return f"[^{str(vocabulary.vowel)[1:]}" if vocabulary.is_segment("C") else "C"


def slots(vocabulary: Vocabulary, edges: Sequence[str]) -> Iterator[Slot]:
    """Slots counted from both edges. Those at an edge where words do not change are all far."""
    vowel = _vowel(vocabulary)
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
    usable = {filler.text for filler in fillers(vocabulary)}
    neutral: dict[frozenset[int], str] = {}
    tiers = [Slot((HOLE, "#"), " on C", f"the {first} consonant", Kind.FAR)]
    for own in natural_classes(inventory):
        if (text := show_values(own.values)) in usable:
            if 0 < len(own.members & vowels) <= len(vowels) / 2:
                neutral.setdefault(own.members & vowels, text)
            if len(own.values) == 1 and own.values[0][1] == "+" and own.members.isdisjoint(vowels):
                tiers.append(
                    Slot((HOLE, "#"), f" on {text}", f"the {first} {text} segment", Kind.TIER)
                )
    skipping = (
        Slot((HOLE, "#"), f" on V skipping {t}", f"the {first} vowel that is not {t}", Kind.TIER)
        for t in neutral.values()
    )
    return [*tiers[: MOST_TIERS // 3], *list(skipping)[:MOST_TIERS]]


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
    for filler in (own for own in fillers(vocabulary) if own.features < 2):
        yield Term(f"{filler.text} once", f"it has {filler.text} somewhere", Kind.FAR)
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
        yield Term(frame.format(_consonant(vocabulary)), f"it {verb} with a cluster", Kind.PROSODY)


def _shapes(vocabulary: Vocabulary, bases: Forms) -> Iterator[Term]:
    shapes, which = bases.words.shapes
    skeletons = ["".join("CV"[role in NUCLEI + ":"] for role in s if role != "-") for s in shapes]
    names = {"C": _consonant(vocabulary), "V": _vowel(vocabulary)}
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
            if all(literals := [*map(_literal, spell(end))]):
                yield Term(
                    frame.format("".join(literals)),
                    f"it {verb} with [{vocabulary.show(end)}]",
                    Kind.ENDING,
                )


def sequences(vocabulary: Vocabulary) -> Iterator[Term]:
    """Two or three neighbours of the major classes, anywhere in the word."""
    major = [filler.text for filler in fillers(vocabulary) if filler.features == 1][:8]
    broad = (_consonant(vocabulary), _vowel(vocabulary))
    for sequence in (*product(major, repeat=2), *product(broad, repeat=3)):
        yield Term(
            " ".join(sequence) + " once", f"it has the sequence {' '.join(sequence)}", Kind.FAR
        )
