"""Markedness constraints that a loser violates where it differs from its winner."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from sublex.constraints.templates import consonant_text, literal_text, vowel_text
from sublex.constraints.variables import has_variables
from sublex.constraints.vocabulary import Vocabulary
from sublex.operations.alignment import shared_start
from sublex.phonology.chart import find_name
from sublex.phonology.classes import is_familiar

# The length of a constraint's description, in nats: about the log of the choices for each part.
EDGE_COST, NEIGHBOUR_COST, FEATURE_COST, SEGMENT_COST = 1.5, 2.0, 3.0, 5.0
SCOPE_COST = 6.0  # of holding only in derivatives, which is a last resort
_VOWEL_POSITIONS = ("-heavy", "+heavy", "-closed", "+closed")
_CONSONANT_POSITIONS = ("+coda", "+onset")
_EDGE = ""


class SketchTerm(NamedTuple):
    """A vowel or a consonant like the loser's segment here, or an edge."""

    segment: str
    values: tuple[str, ...] = ()  # as they are written, such as +voice
    is_exact: bool = False  # it is that very segment

    @property
    def cost(self) -> float:
        if self.segment == _EDGE:
            return EDGE_COST
        features = sum(not value.startswith("-α") for value in self.values)  # α names it once
        return NEIGHBOUR_COST + SEGMENT_COST * self.is_exact + FEATURE_COST * features


class Sketch(NamedTuple):
    terms: tuple[SketchTerm, ...]
    on_vowels: bool = False
    in_derivatives: bool = False

    @property
    def cost(self) -> float:
        extras = FEATURE_COST * self.on_vowels + SCOPE_COST * self.in_derivatives
        return sum(term.cost for term in self.terms) + extras


def differing_span(winner: str, loser: str) -> tuple[int, int]:
    """Of the loser. It is empty where only the winner has more."""
    start = shared_start(winner, loser)
    return start, len(loser) - shared_start(winner[start:][::-1], loser[start:][::-1])


class Sketcher:
    def __init__(self, vocabulary: Vocabulary, changing: Sequence[str]) -> None:
        """`changing` are the features that alternate, the most telling first."""
        self._vocabulary, self._inventory = vocabulary, vocabulary.inventory
        self._features = [name for name in self._inventory.names if is_familiar(name)]
        self._changing = [self._inventory.feature(n) for n in changing if n] + self._features
        self._sonorant = find_name("sonorant", self._inventory.names)

    def outlines(self, winner: str, loser: str) -> Iterator[Sketch]:
        """The segment that differs, in each broad context."""
        start, end = differing_span(winner, loser)
        sites = (start, end - 1) if end > start else (max(start - 1, 0),)
        for site in dict.fromkeys(sites):
            counterpart = winner[site] if len(winner) == len(loser) else _EDGE
            for sketch in self._around(loser, site, counterpart):
                yield sketch
                yield sketch._replace(in_derivatives=True)

    def _around(self, loser: str, site: int, counterpart: str) -> Iterator[Sketch]:
        segment = loser[site]
        feature = next((f for f in self._changing if self._differ(segment, counterpart, f)), None)
        broad = SketchTerm(segment, self._values(segment, [self._sonorant], only="-"))
        target = SketchTerm(segment, (*broad.values, *self._values(segment, [feature])))
        is_vowel = self._is_vowel(segment)
        for position in self._positions(segment):
            yield Sketch((target._replace(values=(*target.values, position)),))
        yield from _in_contexts(loser, site, target)
        if is_vowel:
            vowels = "".join(filter(self._is_vowel, loser))
            place = sum(map(self._is_vowel, loser[:site]))
            yield from (s._replace(on_vowels=True) for s in _in_contexts(vowels, place, target))
        name = (feature or "").replace(" ", "_")
        if has_variables(f"[α{name}]"):  # not every name can follow a variable
            for term in dict.fromkeys([broad, SketchTerm(segment)]):
                agreeing = (term._replace(values=(*term.values, v + name)) for v in ("α", "-α"))
                yield Sketch(tuple(agreeing), on_vowels=is_vowel)

    def refinements(self, sketch: Sketch) -> Iterator[Sketch]:
        """With one more thing said of one term."""
        for at, term in enumerate(sketch.terms):
            if term.segment == _EDGE or term.is_exact:
                continue
            values = [*self._values(term.segment, self._features)]
            values += self._positions(term.segment)
            narrower = [
                term._replace(values=(*term.values, v)) for v in values if v not in term.values
            ]
            is_variable = any("α" in value for value in term.values)
            if literal_text(self._inventory.symbols[ord(term.segment)]) and not is_variable:
                narrower.append(term._replace(is_exact=True))
            for other in narrower:
                yield sketch._replace(terms=(*sketch.terms[:at], other, *sketch.terms[at + 1 :]))

    def text(self, sketch: Sketch) -> str:
        """In the constraint language."""
        pattern = " ".join(map(self._term_text, sketch.terms)).replace("] ", "]").replace(" [", "[")
        pattern = pattern.replace(" #", "#").replace("# ", "#")
        scope = "derivative: " if sketch.in_derivatives else ""
        tier = " on V" if sketch.on_vowels else ""
        return f"{scope}*{pattern}{tier}"

    def _term_text(self, term: SketchTerm) -> str:
        if term.segment == _EDGE:
            return "#"
        is_vowel = self._is_vowel(term.segment)
        if term.is_exact:
            literal = literal_text(self._inventory.symbols[ord(term.segment)])
            positions = [value for value in term.values if value in self._positions(term.segment)]
            return ",".join([literal.removesuffix("]"), *positions]) + "]"
        if not term.values:
            return vowel_text(self._vocabulary) if is_vowel else consonant_text(self._vocabulary)
        values = list(term.values)
        plain = ",".join(value for value in values if "α" not in value)
        members = self._vocabulary.segment_set(plain).members(self._inventory) if plain else True
        others = members & (self._inventory.nuclei() != is_vowel)
        if others[self._inventory.attested].any():
            values = [*self._values(term.segment, [self._inventory.chart.nucleus]), *values]
        return f"[{','.join(values)}]"

    def _values(
        self, segment: str, names: Sequence[str | None], only: str = "+-"
    ) -> tuple[str, ...]:
        features = self._inventory.features[ord(segment)]
        known = [name for name in names if name and features.get(name, "0") in tuple(only)]
        return tuple(features[name] + name.replace(" ", "_") for name in known)

    def _differ(self, segment: str, other: str, feature: str) -> bool:
        values = self._inventory.values(feature)
        return bool(other) and values[ord(segment)] != values[ord(other)]

    def _positions(self, segment: str) -> tuple[str, ...]:
        return _VOWEL_POSITIONS if self._is_vowel(segment) else _CONSONANT_POSITIONS

    def _is_vowel(self, segment: str) -> bool:
        return bool(self._inventory.nuclei()[ord(segment)])


def _in_contexts(form: str, site: int, target: SketchTerm) -> Iterator[Sketch]:
    """With up to four neighbours: at most two on the left, and three on the right."""
    terms = [SketchTerm(_EDGE), *map(SketchTerm, form), SketchTerm(_EDGE)]
    before, after = terms[: site + 1], terms[site + 2 :]
    for left, right in product(range(min(len(before), 2) + 1), range(min(len(after), 3) + 1)):
        if left + right <= 4:
            yield Sketch((*before[len(before) - left :], target, *after[:right]))
