"""Loci: the stretch of a word that a change affects, copies or attaches to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sublex.arrays import Ints
from sublex.operations import locus_costs
from sublex.phonology.inventory import Values, show_values
from sublex.phonology.prosody import NUCLEI, first_foot, last_foot, syllables
from sublex.phonology.words import Words

Span = tuple[int, int]
NOWHERE = (-1, -1)
FROM_THE_RIGHT = ("last", "penultimate", "antepenultimate")


class Locus(ABC):
    @abstractmethod
    def locate(self, words: Words) -> Ints:
        """Two rows, the start and the end in each word: -1 where the word has no such place."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """The length of its description. `locus_costs` has those of the built-in loci."""

    @abstractmethod
    def __str__(self) -> str: ...

    def find(self, words: Words) -> Ints:
        return words.for_each(self, self.locate)

    def first_segments(self, words: Words) -> Ints:
        """The segment at its start in each word, or 0."""
        start, _ = self.find(words)
        return words.at(start)


class ShapeLocus(Locus):
    """A locus that depends only on the word's prosodic shape."""

    @abstractmethod
    def span(self, shape: str) -> Span: ...

    def locate(self, words: Words) -> Ints:
        shapes, which = words.shapes
        return np.array([self.span(shape) for shape in shapes], np.int16).reshape(-1, 2)[which].T


def loci_by_span(loci: Iterable[ShapeLocus], shape: str) -> dict[Span, list[ShapeLocus]]:
    """The stretches of a shape that these loci name."""
    named: dict[Span, list[ShapeLocus]] = {}
    for locus in loci:
        named.setdefault(locus.span(shape), []).append(locus)
    return named


def shape_of_each(words: Words) -> list[str]:
    shapes, which = words.shapes
    return [shapes[i] for i in which.tolist()]


def ordinal(number: int) -> str:
    if number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    is_teen = number % 100 // 10 == 1
    ending = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


@dataclass(frozen=True)
class Counted(ShapeLocus):
    """`width` segments, `skip` segments away from the left or the right edge."""

    edge: str
    skip: int = 0
    width: int = 1

    def span(self, shape: str) -> Span:
        start = self.skip if self.edge == "left" else len(shape) - self.skip - self.width
        return (start, start + self.width) if self.skip + self.width <= len(shape) else NOWHERE

    def locate(self, words: Words) -> Ints:
        spans = [self.span(" " * length) for length in range(words.grid.shape[1])]
        return np.array(spans, np.int16)[words.lengths].T

    @property
    def cost(self) -> float:
        side = locus_costs.FROM_THE_LEFT if self.edge == "left" else 0
        if not self.skip:
            return locus_costs.EDGE_SEGMENT + side
        return locus_costs.COUNTED_SEGMENT + self.skip * locus_costs.PER_SKIPPED_SEGMENT + side

    def __str__(self) -> str:
        from_left = self.edge == "left"
        if self.width > 1 and self.skip:
            skipped = Counted(self.edge, 0, self.skip)
            return f"the {self.width} segments {'after' if from_left else 'before'} {skipped}"
        if self.width > 1:
            return f"the {'first' if from_left else 'last'} {self.width} segments"
        if from_left:
            return f"the {ordinal(self.skip + 1)} segment"
        if self.skip < len(FROM_THE_RIGHT):
            return f"the {FROM_THE_RIGHT[self.skip]} segment"
        return f"the {ordinal(self.skip + 1)}-last segment"


_FROM_EDGE = {"last": -1, "first": 0, "penultimate": -2, "second": 1}
_FROM_STRESS = {"stressed": 0, "posttonic": 1, "pretonic": -1}


def _pick(which: str, stresses: list[bool]) -> int | None:
    """The index of the first, last, stressed… of several syllables or nuclei."""
    if which in _FROM_EDGE:
        index = _FROM_EDGE[which]
        if index < 0:
            index += len(stresses)
    elif True in stresses:
        index = stresses.index(True) + _FROM_STRESS[which]
    else:
        return None
    return index if 0 <= index < len(stresses) else None


@dataclass(frozen=True)
class Nucleus(ShapeLocus):
    which: str

    def span(self, shape: str) -> Span:
        places, stresses = _nuclei(shape)
        index = _pick(self.which, stresses)
        return NOWHERE if index is None else (places[index], places[index] + 1)

    @property
    def cost(self) -> float:
        position = locus_costs.POSITIONS.index(self.which)
        return locus_costs.NUCLEUS + position * locus_costs.PER_NUCLEUS_POSITION

    def __str__(self) -> str:
        return f"the {self.which} nucleus"


@lru_cache(maxsize=1 << 16)
def _nuclei(shape: str) -> tuple[list[int], list[bool]]:
    """The place of each, and whether it is stressed."""
    places = [i for i, role in enumerate(shape) if role in NUCLEI + ":"]
    return places, [shape[i].isupper() for i in places]


@lru_cache(maxsize=1 << 16)
def _stresses(shape: str) -> list[bool]:
    return [syllable.stressed for syllable in syllables(shape)]


_PART_EDGES = {
    "syllable": ("start", "end"),
    "onset": ("start", "nucleus"),
    "body": ("start", "coda"),
    "rhyme": ("nucleus", "end"),
    "coda": ("coda", "end"),
}


@dataclass(frozen=True)
class SyllablePart(ShapeLocus):
    """A syllable, or its onset, body (onset and nucleus), rhyme or coda."""

    which: str
    part: str

    def span(self, shape: str) -> Span:
        index = _pick(self.which, _stresses(shape))
        if index is None:
            return NOWHERE
        syllable = syllables(shape)[index]
        start, end = _PART_EDGES[self.part]
        return getattr(syllable, start), getattr(syllable, end)

    @property
    def cost(self) -> float:
        if (self.which, self.part) == ("first", "onset"):
            return locus_costs.FIRST_ONSET
        part = locus_costs.PARTS.index(self.part) * locus_costs.PER_PART
        position = locus_costs.POSITIONS.index(self.which) * locus_costs.PER_SYLLABLE_POSITION
        return locus_costs.SYLLABLE_PART + part + position

    def __str__(self) -> str:
        return f"the {self.which} {self.part.replace('body', 'onset and nucleus')}"


@dataclass(frozen=True)
class Foot(ShapeLocus):
    """The first or last foot: of two moras if weight matters, else of two syllables."""

    which: str
    by_weight: bool = True

    def span(self, shape: str) -> Span:
        if self.by_weight:
            foot = first_foot(shape) if self.which == "first" else last_foot(shape)
        else:
            foot = syllables(shape)[:2] if self.which == "first" else syllables(shape)[-2:]
        return (foot[0].start, foot[-1].end) if foot else NOWHERE

    @property
    def cost(self) -> float:
        return locus_costs.FOOT if self.by_weight else locus_costs.TWO_SYLLABLES

    def __str__(self) -> str:
        return f"the {self.which} {'foot' if self.by_weight else 'two syllables'}"


@dataclass(frozen=True)
class Opening(ShapeLocus):
    """The start of the word, as reduplicants copy it: "C", "CVC" or "CVCV". Nicknames often
    keep "CV…", which is all that comes before the second nucleus."""

    skeleton: str

    def span(self, shape: str) -> Span:
        opening = syllables(shape)[:2]
        if not opening:
            return NOWHERE
        first = opening[0]
        second_nucleus = opening[1].nucleus if len(opening) > 1 else len(shape)
        ends = {
            "C": min(1, first.nucleus),
            "CVC": min(first.coda + 1, second_nucleus),
            "CV…": second_nucleus,
            "CVCV": opening[-1].coda,
        }
        return 0, ends[self.skeleton]

    @property
    def cost(self) -> float:
        return locus_costs.OPENING

    def __str__(self) -> str:
        if self.skeleton == "CV…":
            return "what comes before the second nucleus"
        return "the initial consonant" if self.skeleton == "C" else f"the initial {self.skeleton}"


@dataclass(frozen=True)
class Whole(ShapeLocus):
    with_onset: bool = True

    def span(self, shape: str) -> Span:
        if self.with_onset or not syllables(shape):
            return 0, len(shape)
        return syllables(shape)[0].nucleus, len(shape)

    @property
    def cost(self) -> float:
        return locus_costs.WHOLE_WORD if self.with_onset else locus_costs.WORD_WITHOUT_ONSET

    def __str__(self) -> str:
        return "the whole word" if self.with_onset else "the word without its first onset"


@dataclass(frozen=True)
class Consonant(ShapeLocus):
    """One consonant of a root, from 0, or with -1 the last."""

    index: int

    def span(self, shape: str) -> Span:
        places = consonants(shape)[self.index :][:1]
        return (places[0], places[0] + 1) if places else NOWHERE

    @property
    def cost(self) -> float:
        return locus_costs.CONSONANT_OF_A_ROOT if self.index >= 0 else locus_costs.LAST_CONSONANT

    def __str__(self) -> str:
        return f"the {ordinal(self.index + 1) if self.index >= 0 else 'last'} consonant"


@lru_cache(maxsize=1 << 16)
def consonants(shape: str) -> list[int]:
    return [i for i, role in enumerate(shape) if role not in NUCLEI + ":"]


@dataclass(frozen=True)
class Searched(Locus):
    """The first or last segment of a natural class."""

    which: str
    values: Values

    def locate(self, words: Words) -> Ints:
        members = words.inventory.having(self.values)[words.grid]
        last = members.shape[1] - 1 - members[:, ::-1].argmax(axis=1)
        start = members.argmax(axis=1) if self.which == "first" else last
        return np.where(members.any(axis=1), [start, start + 1], -1)

    @property
    def cost(self) -> float:
        return locus_costs.MEMBER_OF_A_CLASS + len(self.values) * locus_costs.PER_FEATURE

    def __str__(self) -> str:
        return f"the {self.which} {show_values(self.values)} segment"


@dataclass(frozen=True)
class Member(ShapeLocus):
    """The first or last word of a phrase or compound. A plain word is its own."""

    which: str

    def span(self, shape: str) -> Span:
        if self.which == "first":
            return 0, len(shape.partition("-")[0])
        return shape.rfind("-") + 1, len(shape)

    @property
    def cost(self) -> float:
        return locus_costs.WORD_OF_A_PHRASE

    def __str__(self) -> str:
        return f"the {self.which} word"


@dataclass(frozen=True)
class MemberEdge(ShapeLocus):
    """The segment of the first or last word that faces the others."""

    which: str

    def span(self, shape: str) -> Span:
        start, end = Member(self.which).span(shape)
        if start == end:
            return NOWHERE
        return (end - 1, end) if self.which == "first" else (start, start + 1)

    @property
    def cost(self) -> float:
        return locus_costs.EDGE_INSIDE_A_PHRASE

    def __str__(self) -> str:
        return (
            f"the {'last' if self.which == 'first' else 'first'} segment of the {self.which} word"
        )


@dataclass(frozen=True)
class Particle(Locus):
    """The longest of these that begins the word and leaves it a nucleus, or else nothing."""

    particles: tuple[str, ...]

    def end_in(self, word: str, shape: str) -> int:
        room = word[: max(0, *map(shape.rfind, NUCLEI))]
        if not room.startswith(self.particles):
            return 0
        return max(len(particle) for particle in self.particles if room.startswith(particle))

    def locate(self, words: Words) -> Ints:
        ends = list(map(self.end_in, words.tolist(), shape_of_each(words)))
        return np.array([[0] * len(ends), ends], int)

    @property
    def cost(self) -> float:
        return len(self.particles)  # each is named once, and spelled out in its words

    def __str__(self) -> str:
        return "the particle"


FIRST = Counted("left")
LAST = Counted("right")
LAST_NUCLEUS = Nucleus("last")
LAST_CONSONANT = Consonant(-1)
NUCLEUS_LOCI = tuple(map(Nucleus, locus_costs.POSITIONS))
_FEET = (Foot("first"), Foot("first", by_weight=False), Foot("last"), Foot("last", by_weight=False))
PROSODIC_LOCI: tuple[ShapeLocus, ...] = (
    *NUCLEUS_LOCI,
    SyllablePart("first", "syllable"),
    SyllablePart("first", "onset"),
    SyllablePart("last", "syllable"),
    SyllablePart("last", "onset"),
    SyllablePart("stressed", "syllable"),
    SyllablePart("stressed", "onset"),
    SyllablePart("first", "body"),
    SyllablePart("second", "onset"),
    SyllablePart("last", "rhyme"),
    SyllablePart("last", "coda"),
    *_FEET,
    Consonant(1),
)
STEM_LOCI: tuple[ShapeLocus, ...] = (  # for changes to a stem, beside the prosodic ones
    Member("first"),
    Member("last"),
    MemberEdge("first"),
    MemberEdge("last"),
    LAST_CONSONANT,
)
KEPT_LOCI: tuple[ShapeLocus, ...] = (  # what truncation may leave
    *_FEET,
    SyllablePart("first", "syllable"),
    SyllablePart("last", "syllable"),
    SyllablePart("first", "body"),
    *map(Opening, ("CVC", "CVCV", "CV…")),
    Member("first"),
    Member("last"),
    *(Counted("left", width=width) for width in range(2, 7)),
    *(Counted("right", width=width) for width in range(2, 7)),
)
COPIED_LOCI: tuple[ShapeLocus, ...] = (
    FIRST,
    LAST,
    Whole(),
    Whole(with_onset=False),
    *map(Opening, ("C", "CVC", "CVCV")),
    *PROSODIC_LOCI,
)
