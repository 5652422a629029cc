"""Every constraint that induction may choose, with a fast way to total anything over the words
that violate each. Thousands of classes share one frame, so they are totalled by segment first."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows, sparse_rows
from sublex.constraints.conditions import Condition, Matches
from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import Forms
from sublex.constraints.language import parse_condition, parse_constraint
from sublex.constraints.segments import SegmentSet
from sublex.constraints.templates import COMPLEXITY, HOLE, Frame, Term, Topic, fillers, frames
from sublex.constraints.vocabulary import Vocabulary
from sublex.constraints.whole_words import whole_word_terms
from sublex.errors import listing
from sublex.phonology.words import Words


class _FilledFrame(NamedTuple):
    """A frame, with the classes that tell these words apart in it."""

    frame: Frame
    segments: Ints  # what each word has there
    fillers: Ints  # the numbers of the classes
    members: Floats  # those classes × segments, as far as some word has them there


class Pool:
    """Its constraints are numbered: the filled frames in order, and then the whole-word terms."""

    def __init__(self, vocabulary: Vocabulary, bases: Forms, edges: Sequence[str]) -> None:
        self._vocabulary = vocabulary
        classes = _members_of_fillers(vocabulary)
        self._frames = [self._filled(f, bases.words, classes) for f in frames(vocabulary, edges)]
        sizes = [len(filled.fillers) for filled in self._frames]
        self._starts = np.cumsum([0, *sizes])  # of each frame's constraints, and of the terms
        self._terms = list(whole_word_terms(vocabulary, bases, edges))
        self._columns = term_columns(self._terms, vocabulary, bases).astype(np.float32)
        # Each word has one segment in each frame.
        count, width = len(self._frames), classes.shape[1]
        cells = np.column_stack([filled.segments for filled in self._frames])
        cells = cells + width * np.arange(count)
        self._by_segment = sparse_rows(cells.ravel(), np.full(len(cells), count), count * width).T

    def _filled(self, frame: Frame, words: Words, classes: Bools) -> _FilledFrame:
        condition = _condition(frame.text("."), self._vocabulary)
        assert isinstance(condition, Matches)
        segments = words.for_each(
            frame.text(HOLE), partial(condition.segments_at, frame.pattern.index(HOLE))
        )
        present = classes & (np.bincount(segments, minlength=classes.shape[1]) > 0)
        kept, _ = distinct_rows(present)
        kept = kept[present[kept].any(axis=1)]
        if frame.topic == Topic.TIER:  # a class of all the tier says only that it exists
            kept = kept[(present[kept] != present.any(axis=0)).any(axis=1)]
        return _FilledFrame(frame, segments, kept, present[kept].astype(np.float32))

    def levels(self, distances: dict[Topic, int]) -> Ints:
        """How far-fetched each constraint is: by how far its topic is from the change, and by the
        complexity of its class."""
        complexity = np.array([COMPLEXITY[f.features] for f in fillers(self._vocabulary)], int)
        of_frames = (
            2 * distances[filled.frame.topic] + complexity[filled.fillers]
            for filled in self._frames
        )
        return np.concatenate([*of_frames, [2 * distances[term.topic] for term in self._terms]])

    def totals(self, values: Floats) -> Floats:
        """From words × anything to constraints × anything."""
        by_segment = (self._by_segment @ values).reshape(len(self._frames), -1, values.shape[1])
        by_class = [
            filled.members @ totals for filled, totals in zip(self._frames, by_segment, strict=True)
        ]
        return np.vstack([*by_class, self._columns @ values])

    def violators(self, numbers: Iterable[int]) -> Bools:
        """The words that violate all of these constraints."""
        met = np.ones(self._columns.shape[1], bool)
        for filled, row in map(self._locate, numbers):
            met &= (filled.members[row][filled.segments] if filled else self._columns[row]) > 0
        return met

    def term(self, number: int) -> Term:
        filled, row = self._locate(number)
        if not filled:
            return self._terms[row]
        frame, text = filled.frame, fillers(self._vocabulary)[filled.fillers[row]].text
        described = self._describe(text, np.flatnonzero(filled.members[row]).tolist())
        return Term(frame.text(text), f"{frame.gloss} is {described}", frame.topic)

    def _locate(self, number: int) -> tuple[_FilledFrame | None, int]:
        """A constraint's frame, if it has one, and its place in that or among the terms."""
        frame = int(np.searchsorted(self._starts, number, side="right")) - 1
        row = number - int(self._starts[frame])
        return self._frames[frame] if frame < len(self._frames) else None, row

    def _describe(self, text: str, members: list[int]) -> str:
        """A class by the members that are found in its frame, and by its features if it has any."""
        shown = [self._vocabulary.show(chr(segment)) for segment in members]
        if len(shown) == 1:
            return f"[{listing(shown)}]"
        if text[1] in "+-":
            return f"{text} ({listing(shown, 8, ' ')})"
        if self._vocabulary.inventory.chart.kind == "letters":
            shown = [letter.lower() for letter in shown]
        return f"[{','.join(dict.fromkeys(shown))}]"


def term_columns(terms: Sequence[Term], vocabulary: Vocabulary, forms: Forms) -> Bools:
    """Terms × words: where the term holds."""
    columns = np.empty((len(terms), len(forms.words)), bool)
    for column, term in zip(columns, terms, strict=True):
        condition = _condition(term.text, vocabulary)
        if term.topic == Topic.ATTRIBUTE:
            column[:] = condition.holds(forms)
        else:
            column[:] = forms.words.for_each(term.text, partial(_holds, condition))
    return columns


def constraint_of(terms: Sequence[Term], vocabulary: Vocabulary, scope: str = "base") -> Constraint:
    """The conjunction of some terms, as a user would have written it."""
    text = " & ".join(term.text for term in terms)
    gloss = " and ".join(term.gloss for term in terms)
    constraint = parse_constraint(f"{scope}: *{text} signed  // {gloss}", vocabulary)
    assert constraint
    return constraint


def _holds(condition: Condition, words: Words) -> Bools:
    return condition.holds(Forms(words))


@lru_cache(maxsize=4096)  # each step asks for much the same ones
def _condition(text: str, vocabulary: Vocabulary) -> Condition:
    return parse_condition(f"*{text}", vocabulary)


def _members_of_fillers(vocabulary: Vocabulary) -> Bools:
    """Fillers × segments."""
    inventory = vocabulary.inventory

    def compute() -> Bools:
        return np.array([segments.members(inventory) for segments in _filler_sets(vocabulary)])

    return inventory.remember("members of fillers", compute)


@lru_cache(maxsize=1)
def _filler_sets(vocabulary: Vocabulary) -> list[SegmentSet]:
    return [vocabulary.segment_set(filler.text[1:-1]) for filler in fillers(vocabulary)]
