"""Constraints, the forms that they judge, and matrices of violations."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows
from sublex.constraints.patterns import Board, Chain, Pattern, count_matches
from sublex.constraints.segments import BOUNDARY, SegmentSet
from sublex.families import MARKEDNESS
from sublex.phonology.words import Correspondence, Words

FEW_CLASSES = 8
LONGEST_FAST_WORD = 62  # its places fit a 64-bit integer


def attribute_values(cell: str) -> set[str]:
    """A cell such as "N;FEM;PL" is a set of values."""
    return {value.strip().casefold() for value in cell.split(";")} - {""}


@dataclass(frozen=True)
class Forms:
    """Words to be judged, with their attributes and what they correspond to."""

    words: Words
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    correspondences: Mapping[str, Correspondence] = field(default_factory=dict)  # by family

    def select(self, rows: Ints) -> "Forms":
        """Some of the words, with their attributes."""
        return Forms(
            self.words[rows],
            {name: [cells[i] for i in rows] for name, cells in self.attributes.items()},
        )

    @property
    def has_tags(self) -> bool:
        """Attributes that sort the words into many classes name the cells of a paradigm."""
        return len(set(zip(*self.attributes.values(), strict=True))) > FEW_CLASSES

    def distinct(self) -> tuple[Ints, Ints]:
        """The first row of each word, and each row's word. Attributes tell words apart too."""
        attributes = (
            np.unique(cells, return_inverse=True)[1] for cells in self.attributes.values()
        )
        return distinct_rows(np.column_stack([self.words.grid, *attributes]))


class Condition(ABC):
    @abstractmethod
    def count(self, forms: Forms) -> Ints: ...

    def segment_sets(self) -> Iterator[SegmentSet]:
        return iter(())


@dataclass(frozen=True)
class Tier:
    """The segments that a pattern sees."""

    only: SegmentSet | None = None
    skipping: tuple[SegmentSet, ...] = ()

    def board(self, words: Words) -> Board:
        return words.remember(self, lambda: Board(words, self._cells(words)))

    def _cells(self, words: Words) -> Bools | None:
        skipping = [skipped for skipped in self.skipping if skipped.members(words.inventory).any()]
        if not (self.only or skipping):
            return None
        cells = (self.only or SegmentSet()).cells(words)
        return cells & ~np.any([skipped.cells(words) for skipped in skipping], axis=0)


@dataclass(frozen=True)
class Matches(Condition):
    pattern: Pattern
    tier: Tier = Tier(skipping=(BOUNDARY,))
    lazy: bool = False
    overlap: bool = True  # matches may share segments

    def count(self, forms: Forms) -> Ints:
        counts = np.zeros(len(forms.words), np.int16)
        for rows, words in forms.words.remember("by length", lambda: _by_length(forms.words)):
            counts[rows] = count_matches(
                self.pattern, self.tier.board(words), self.lazy, self.overlap
            )
        return counts

    def segments_at(self, part: int, words: Words) -> Ints:
        """The segment that one part of an anchored chain matches in each word, or 0."""
        assert isinstance(self.pattern, Chain)
        before, after = Chain(self.pattern.parts[:part]), Chain(self.pattern.parts[part + 1 :])
        segments = np.zeros(len(words), np.int16)
        for rows, some in _by_length(words):
            board = self.tier.board(some)
            places = (
                before.step(board.everywhere, board, True)
                & after.step(board.everywhere, board, False) >> 1
            )
            segments[rows] = board.segments_after(places)
        return segments

    def segment_sets(self) -> Iterator[SegmentSet]:
        return self.pattern.segment_sets()


def _by_length(words: Words) -> list[tuple[Bools | slice, Words]]:
    """Very long words go apart, so that they do not slow the others down."""
    if words.grid.shape[1] <= LONGEST_FAST_WORD + 1:
        return [(slice(None), Words(words.inventory, words.grid))]
    long = words.lengths > LONGEST_FAST_WORD
    short = Words(words.inventory, words.grid[~long, : LONGEST_FAST_WORD + 1])
    return [(~long, short), (long, words[long])]


@dataclass(frozen=True)
class HasAttribute(Condition):
    column: str
    value: str

    def count(self, forms: Forms) -> Ints:
        cells = forms.attributes[self.column]
        holders = {cell for cell in set(cells) if self.value.casefold() in attribute_values(cell)}
        return np.array([cell in holders for cell in cells], np.int16)


@dataclass(frozen=True)
class Conjunction(Condition):
    """Violated once by a word that meets all the required conditions and none of the others."""

    required: tuple[Condition, ...]
    excluded: tuple[Condition, ...] = ()

    def count(self, forms: Forms) -> Ints:
        met = np.ones(len(forms.words), bool)
        for conditions, wanted in ((self.required, True), (self.excluded, False)):
            for one in conditions:
                met &= forms.words.remember(one, lambda one=one: one.count(forms) > 0) == wanted  # type: ignore[misc]
        return met.astype(np.int16)

    def segment_sets(self) -> Iterator[SegmentSet]:
        return (found for one in self.required + self.excluded for found in one.segment_sets())


@dataclass(frozen=True)
class Faithfulness(Condition):
    """Max, Dep, or Ident of a feature (or of the whole segment), for a class of segments."""

    kind: str
    family: str
    segments: SegmentSet  # in the input for Max, else in the output
    feature: str | None = None

    def count(self, forms: Forms) -> Ints:
        if self.family not in forms.correspondences:
            return np.zeros(len(forms.words), np.int16)
        correspondence = forms.correspondences[self.family]
        inventory = forms.words.inventory
        rows, old, new = correspondence.unfaithful
        if self.kind == "Ident":
            values = inventory.values(self.feature) if self.feature else np.arange(len(inventory))
            kinds = np.unique(values, return_inverse=True)[1]
            violated = (old > 0) & (kinds[old] != kinds[new])
        else:
            violated = (new if self.kind == "Max" else old) == 0
        violated &= self.segments.members(inventory)[old if self.kind == "Max" else new]
        return np.bincount(rows[violated], minlength=len(forms.words)).astype(np.int16)

    def segment_sets(self) -> Iterator[SegmentSet]:
        yield self.segments


@dataclass(frozen=True)
class Linearity(Faithfulness):
    """Violated by each two segments that have changed places."""

    def count(self, forms: Forms) -> Ints:
        counts = np.zeros(len(forms.words), np.int16)
        if self.family in forms.correspondences:
            sources = forms.correspondences[self.family].sources
            for shift in range(1, sources.shape[1]):
                earlier, later = sources[:, :-shift], sources[:, shift:]
                counts += ((earlier > later) & (later > 0)).sum(axis=1, dtype=np.int16)
        return counts


@dataclass(frozen=True)
class Constraint:
    text: str  # in the constraint language, without name or prior
    condition: Condition
    name: str
    scope: str = "both"  # "base" for gatekeepers alone, "derivative" for grammars proper alone
    mu: float | None = None
    sigma: float | None = None
    gloss: str = ""  # in plain words
    signed: bool = False  # it may be a reward, even in the paper's method

    @property
    def family(self) -> str:
        return self.condition.family if isinstance(self.condition, Faithfulness) else MARKEDNESS

    @property
    def judges_bases(self) -> bool:
        return self.family == MARKEDNESS and self.scope != "derivative"

    @property
    def judges_derivatives(self) -> bool:
        return self.scope != "base"

    @property
    def label(self) -> str:
        """For the head of a tableau: its name if it has one, else its gloss without examples."""
        named = self.name != self.text or not self.gloss
        return self.name if named else re.sub(r" \([^()]*\)", "", self.gloss)

    def without_overlap(self) -> "Constraint":
        """With matches counted from left to right, as the original learner counts them."""
        if not isinstance(self.condition, Matches):
            return self
        return replace(self, condition=replace(self.condition, overlap=False))

    @property
    def line(self) -> str:
        """As a line of a constraints file."""
        name = f"{self.name} = " * (self.name != self.text)
        prior = [
            f" {n}={v!r}" for n, v in (("mu", self.mu), ("sigma", self.sigma)) if v is not None
        ]
        disjoint = isinstance(self.condition, Matches) and not self.condition.overlap
        return (
            name
            + self.text
            + "".join(prior)
            + " nonoverlapping" * disjoint
            + " signed" * self.signed
            + f"  // {self.gloss}" * bool(self.gloss)
        )


def violations(constraints: Sequence[Constraint], forms: Forms) -> Ints:
    """One row a word and one column a constraint."""
    matrix = np.zeros((len(constraints), len(forms.words)), np.int8)
    for row, constraint in zip(matrix, constraints, strict=True):
        row[:] = np.minimum(constraint.condition.count(forms), 127)
    return matrix.T


def prior_parameters(
    constraints: Sequence[Constraint], mu: float, sigma: float
) -> tuple[Floats, Floats]:
    """Each constraint's own μ and σ, or else these."""
    return (
        np.array([mu if c.mu is None else c.mu for c in constraints], float),
        np.array([c.sigma or sigma for c in constraints], float),
    )
