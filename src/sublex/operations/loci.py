"""Loci: the stretch of a word that a change affects, copies or attaches to."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sublex.arrays import Ints
from sublex.phonology.inventory import Values, show_values
from sublex.phonology.prosody import NUCLEI, Syllable, first_foot, last_foot, syllables
from sublex.phonology.words import Words

Span = tuple[int, int]
NOWHERE = (-1, -1)


class Locus(ABC):
    @abstractmethod
    def locate(self, words: Words) -> Ints:
        """Two rows, the start and the end in each word: -1 where the word has no such place."""

    @property
    @abstractmethod
    def cost(self) -> float:
        """The length of its description. Of two analyses of the same words, the shorter wins."""

    @abstractmethod
    def __str__(self) -> str: ...

    def find(self, words: Words) -> Ints:
        return words.for_each(self, self.locate)


class ShapeLocus(Locus):
    """A locus that depends only on the word's prosodic shape."""

    @abstractmethod
    def span(self, shape: str) -> Span: ...

    def locate(self, words: Words) -> Ints:
        shapes, which = words.shapes
        return np.array([self.span(shape) for shape in shapes]).reshape(-1, 2)[which].T


def ordinal(number: int) -> str:
    if number <= 5:
        return ("first", "second", "third", "fourth", "fifth")[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10 if number % 100 // 10 != 1 else 0, "th")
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
        return np.array(spans)[words.lengths].T

    @property
    def cost(self) -> float:
        return (2 + self.skip / 10 if self.skip else 1) + (self.edge == "left") / 20

    def __str__(self) -> str:
        end = "first" if self.edge == "left" else "last"
        if self.width > 1:
            relation = "after" if self.edge == "left" else "before"
            beyond = f" {relation} {Counted(self.edge, 0, self.skip)}" if self.skip else ""
            return f"the {'' if self.skip else end + ' '}{self.width} segments{beyond}"
        if self.edge == "left":
            return f"the {ordinal(self.skip + 1)} segment"
        names = ("last", "penultimate", "antepenultimate")
        return (
            f"the {names[self.skip] if self.skip < 3 else ordinal(self.skip + 1) + '-last'} segment"
        )


_FROM_EDGE = {"last": -1, "first": 0, "penultimate": -2, "second": 1}
_FROM_STRESS = {"stressed": 0, "posttonic": 1, "pretonic": -1}
_PREFERRED = ("last", "first", "stressed", "penultimate", "second", "posttonic", "pretonic")


def _pick(which: str, stresses: list[bool]) -> int | None:
    """The index of the first, last, stressed… of several syllables or nuclei."""
    if which in _FROM_EDGE:
        index = _FROM_EDGE[which] + (len(stresses) if _FROM_EDGE[which] < 0 else 0)
    else:
        index = stresses.index(True) + _FROM_STRESS[which] if any(stresses) else -1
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
        return 0.9 + _PREFERRED.index(self.which) * 0.16

    def __str__(self) -> str:
        return f"the {self.which} nucleus"


@lru_cache(maxsize=1 << 16)
def _nuclei(shape: str) -> tuple[list[int], list[bool]]:
    places = [i for i, role in enumerate(shape) if role in NUCLEI + ":"]
    return places, [shape[i].isupper() for i in places]


@dataclass(frozen=True)
class SyllablePart(ShapeLocus):
    """A syllable, or its onset, body (onset and nucleus), rhyme or coda."""

    which: str
    part: str

    def span(self, shape: str) -> Span:
        all_ = syllables(shape)
        index = _pick(self.which, [syllable.stressed for syllable in all_])
        return NOWHERE if index is None else self._span(all_[index])

    def _span(self, s: Syllable) -> Span:
        start = {"rhyme": s.nucleus, "coda": s.coda}.get(self.part, s.start)
        return start, {"onset": s.nucleus, "body": s.coda}.get(self.part, s.end)

    @property
    def cost(self) -> float:
        order = ("onset", "syllable", "body", "rhyme", "coda").index(self.part)
        first = self.part == "onset" and self.which == "first"
        return 1.02 if first else 1.3 + order / 50 + _PREFERRED.index(self.which) / 10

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
        return 1.55 if self.by_weight else 1.5

    def __str__(self) -> str:
        return f"the {self.which} {'foot' if self.by_weight else 'two syllables'}"


@dataclass(frozen=True)
class Opening(ShapeLocus):
    """The start of the word, as reduplicants copy it: "C", "CVC" or "CVCV". Nicknames often
    keep "CV…", which is all that comes before the second nucleus."""

    skeleton: str

    def span(self, shape: str) -> Span:
        all_ = syllables(shape)
        if not all_:
            return NOWHERE
        ends = {
            "C": min(1, all_[0].nucleus),
            "CVC": min(all_[0].coda + 1, all_[1].nucleus if all_[1:] else len(shape)),
            "CV…": all_[1].nucleus if all_[1:] else len(shape),
            "CVCV": all_[:2][-1].coda,
        }
        return 0, ends[self.skeleton]

    @property
    def cost(self) -> float:
        return 1.6

    def __str__(self) -> str:
        if self.skeleton == "CV…":
            return "what comes before the second nucleus"
        return "the initial consonant" if self.skeleton == "C" else f"the initial {self.skeleton}"


@dataclass(frozen=True)
class Whole(ShapeLocus):
    with_onset: bool = True

    def span(self, shape: str) -> Span:
        first = syllables(shape)[:1]
        return (first[0].nucleus if first and not self.with_onset else 0), len(shape)

    @property
    def cost(self) -> float:
        return 0.8 if self.with_onset else 1.6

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
        return 1.95 if self.index >= 0 else 1.25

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
        return 1.7 + len(self.values) / 10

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
        return 0.85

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
        return 1.2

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
        shapes, which = words.shapes
        ends = [*map(self.end_in, words.tolist(), (shapes[i] for i in which.tolist()))]
        return np.array([[0] * len(ends), ends], int)

    @property
    def cost(self) -> float:
        return len(self.particles)  # each is named once, and spelled out in its words

    def __str__(self) -> str:
        return "the particle"


FIRST, LAST, LAST_NUCLEUS = Counted("left"), Counted("right"), Nucleus("last")
LAST_CONSONANT = Consonant(-1)
NUCLEUS_LOCI = tuple(map(Nucleus, _PREFERRED))
PROSODIC_LOCI: tuple[ShapeLocus, ...] = (
    *NUCLEUS_LOCI,
    *(
        SyllablePart(w, part)
        for w in ("first", "last", "stressed")
        for part in ("syllable", "onset")
    ),
    *(SyllablePart("first", "body"), SyllablePart("second", "onset")),
    *(SyllablePart("last", "rhyme"), SyllablePart("last", "coda")),
    *(Foot(which, by_weight) for which in ("first", "last") for by_weight in (True, False)),
    Consonant(1),
)
STEM_LOCI: tuple[ShapeLocus, ...] = (  # for changes to a stem, beside the prosodic ones
    *(kind(which) for kind in (Member, MemberEdge) for which in ("first", "last")),
    LAST_CONSONANT,
)
KEPT_LOCI: tuple[ShapeLocus, ...] = (  # what truncation may leave
    *(Foot(which, by_weight) for which in ("first", "last") for by_weight in (True, False)),
    *(SyllablePart(which, "syllable") for which in ("first", "last")),
    *(SyllablePart("first", "body"), Opening("CVC"), Opening("CVCV"), Opening("CV…")),
    *(Member("first"), Member("last")),
    *(Counted(edge, 0, width) for edge in ("left", "right") for width in range(2, 7)),
)
COPIED_LOCI: tuple[ShapeLocus, ...] = (
    *(FIRST, LAST, Whole(), Whole(with_onset=False)),
    *map(Opening, ("C", "CVC", "CVCV")),
    *PROSODIC_LOCI,
)
