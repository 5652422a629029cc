"""Every constraint that induction may choose, with a fast way to total anything over the words
that violate each. Thousands of classes share one slot, so they are totalled by segment first."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows
from sublex.constraints.constraint import Constraint, Forms, Matches, violations
from sublex.constraints.language import parse_constraint
from sublex.constraints.templates import (
    HOLE,
    GapCandidate,
    Kind,
    Slot,
    Term,
    fillers,
    slots,
    whole_word_terms,
)
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import listing


def constraint_of(terms: Sequence[Term], vocabulary: Vocabulary, scope: str = "base") -> Constraint:
    """The conjunction of some terms, as a user would have written it."""
    text, gloss = (
        " & ".join(term.text for term in terms),
        " and ".join(term.gloss for term in terms),
    )
    return _parsed(f"{scope}: *{text} signed  // {gloss}", vocabulary)


@lru_cache(maxsize=4096)  # each step asks for much the same ones
def _parsed(line: str, vocabulary: Vocabulary) -> Constraint:
    constraint = parse_constraint(line, vocabulary)
    assert constraint
    return constraint


class Pool:
    def __init__(self, vocabulary: Vocabulary, bases: Forms, edges: Sequence[str]) -> None:
        from scipy.sparse import csr_array

        self._vocabulary = vocabulary
        self._size = len(vocabulary.inventory)
        everything = fillers(vocabulary)
        members = np.array(
            [
                vocabulary.segment_set(own.text[1:-1]).members(vocabulary.inventory)[: self._size]
                for own in everything
            ]
        )
        self._slots = list(slots(vocabulary, edges))
        self._segments = np.array([self._segments_in(slot, bases) for slot in self._slots])
        self._fillings: list[tuple[int, GapCandidate, Bools]] = []
        self._members = []
        for i, segments in enumerate(self._segments):
            present = members & (np.bincount(segments, minlength=self._size) > 0)
            kept = [f for f in np.sort(distinct_rows(present)[0]).tolist() if present[f].any()]
            if self._slots[i].kind == Kind.TIER:  # a class of all the tier says only that it exists
                kept = [f for f in kept if (present[f] != present.any(axis=0)).any()]
            self._fillings += [(i, everything[f], present[f]) for f in kept]
            self._members.append(present[kept].astype(np.float32))
        cells = (self._segments + np.arange(len(self._slots))[:, None] * self._size).ravel()
        words = np.tile(np.arange(len(bases.words)), len(self._slots))
        self._by_segment = csr_array(
            (np.ones(len(cells), np.float32), (cells, words)),
            (len(self._slots) * self._size, len(bases.words)),
        )
        self._terms = list(whole_word_terms(vocabulary, bases, edges))
        self._columns = term_columns(self._terms, vocabulary, bases)
        self.kinds = [self._slots[i].kind for i, _, _ in self._fillings] + [
            t.kind for t in self._terms
        ]
        self.features = [own.features for _, own, _ in self._fillings] + [1] * len(self._terms)
        self.term = cache(self._term)

    def _segments_in(self, slot: Slot, bases: Forms) -> Ints:
        condition = constraint_of([Term(slot.text("."), "", slot.kind)], self._vocabulary).condition
        assert isinstance(condition, Matches)
        return condition.segments_at(slot.pattern.index(HOLE), bases.words)

    def totals(self, values: Floats) -> Floats:
        """From words × anything to constraints × anything."""
        by_segment = (self._by_segment @ values).reshape(len(self._slots), self._size, -1)
        by_class = [members @ own for members, own in zip(self._members, by_segment, strict=True)]
        return np.vstack([*by_class, self._columns @ values])

    def violators(self, indices: Iterable[int]) -> Bools:
        """The words that violate all of these."""
        met = np.ones(self._segments.shape[1], bool)
        for index in indices:
            if index < len(self._fillings):
                slot, _, members = self._fillings[index]
                met &= members[self._segments[slot]]
            else:
                met &= self._columns[index - len(self._fillings)] > 0
        return met

    def _term(self, index: int) -> Term:
        if index >= len(self._fillings):
            return self._terms[index - len(self._fillings)]
        i, filler, members = self._fillings[index]
        slot, shown = (
            self._slots[i],
            [self._vocabulary.show(chr(n)) for n in np.flatnonzero(members).tolist()],
        )
        examples, is_spelled = (
            listing(shown, 8, " "),
            self._vocabulary.inventory.chart.kind == "letters",
        )
        if len(shown) == 1:
            described = f"[{examples}]"
        elif filler.text[1] not in "+-":
            described = (
                f"[{','.join(dict.fromkeys(map(str.lower, shown) if is_spelled else shown))}]"
            )
        else:
            described = f"{filler.text} ({examples})"
        return Term(slot.text(filler.text), f"{slot.gloss} is {described}", slot.kind)


def term_columns(terms: Sequence[Term], vocabulary: Vocabulary, forms: Forms) -> Floats:
    """Terms × words: 1 where the term holds."""
    constraints = [constraint_of([term], vocabulary) for term in terms]
    return (violations(constraints, forms).T > 0).astype(np.float32)
