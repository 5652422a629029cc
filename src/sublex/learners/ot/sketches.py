"""Markedness constraints that a loser violates where it differs from its winner."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from sublex.constraints.templates import consonant_text, literal_text, vowel_text
from sublex.constraints.vocabulary import Vocabulary
from sublex.operations.alignment import shared_start
from sublex.phonology.chart import find_name
from sublex.phonology.classes import is_familiar

# The length of a constraint's description, in nats: about the log of the choices for each part.
EDGE_COST, NEIGHBOUR_COST, FEATURE_COST, SEGMENT_COST = 1.5, 2.0, 3.0, 5.0
SCOPE_COST = 6.0  # of holding only in derivatives, which is a last resort
_POSITIONS = {True: ("-heavy", "+heavy", "-closed", "+closed"), False: ("+coda", "+onset")}
_EDGE = ""


class Term(NamedTuple):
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
    slots: tuple[Term, ...]
    on_vowels: bool = False
    in_derivatives: bool = False

    @property
    def cost(self) -> float:
        extras = FEATURE_COST * self.on_vowels + SCOPE_COST * self.in_derivatives
        return sum(slot.cost for slot in self.slots) + extras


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
        broad = Term(segment, self._values(segment, [self._sonorant], only="-"))
        target = Term(segment, (*broad.values, *self._values(segment, [feature])))
        is_vowel = self._is_vowel(segment)
        for position in _POSITIONS[is_vowel]:
            yield Sketch((target._replace(values=(*target.values, position)),))
        yield from _in_contexts(loser, site, target)
        if is_vowel:
            vowels = "".join(filter(self._is_vowel, loser))
            place = sum(map(self._is_vowel, loser[:site]))
            yield from (s._replace(on_vowels=True) for s in _in_contexts(vowels, place, target))
        if feature:
            name = feature.replace(" ", "_")
            for slot in dict.fromkeys([broad, Term(segment)]):
                agreeing = (slot._replace(values=(*slot.values, v + name)) for v in ("α", "-α"))
                yield Sketch(tuple(agreeing), on_vowels=is_vowel)

    def refinements(self, sketch: Sketch) -> Iterator[Sketch]:
        """With one more thing said of one slot."""
        for at, slot in enumerate(sketch.slots):
            if slot.segment == _EDGE or slot.is_exact:
                continue
            values = [*self._values(slot.segment, self._features)]
            values += _POSITIONS[self._is_vowel(slot.segment)]
            narrower = [
                slot._replace(values=(*slot.values, v)) for v in values if v not in slot.values
            ]
            is_variable = any("α" in value for value in slot.values)
            if literal_text(self._inventory.symbols[ord(slot.segment)]) and not is_variable:
                narrower.append(slot._replace(is_exact=True))
            for other in narrower:
                yield sketch._replace(slots=(*sketch.slots[:at], other, *sketch.slots[at + 1 :]))

    def text(self, sketch: Sketch) -> str:
        """In the constraint language."""
        pattern = " ".join(map(self._slot_text, sketch.slots)).replace("] ", "]").replace(" [", "[")
        scope, tier = "derivative: " * sketch.in_derivatives, " on V" * sketch.on_vowels
        return f"{scope}*{pattern.replace(' #', '#').replace('# ', '#')}{tier}"

    def _slot_text(self, slot: Term) -> str:
        if slot.segment == _EDGE:
            return "#"
        is_vowel = self._is_vowel(slot.segment)
        if slot.is_exact:
            literal = literal_text(self._inventory.symbols[ord(slot.segment)])
            positions = [value for value in slot.values if value in _POSITIONS[is_vowel]]
            return ",".join([literal[:-1], *positions]) + "]"
        if not slot.values:
            return (vowel_text if is_vowel else consonant_text)(self._vocabulary)
        values = list(slot.values)
        plain = ",".join(value for value in values if "α" not in value)
        members = self._vocabulary.segment_set(plain).members(self._inventory) if plain else True
        others = members & (self._inventory.nuclei() != is_vowel)
        if others[self._inventory.attested].any():
            values[:0] = self._values(slot.segment, [self._inventory.chart.nucleus])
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

    def _is_vowel(self, segment: str) -> bool:
        return bool(self._inventory.nuclei()[ord(segment)])


def _in_contexts(form: str, site: int, target: Term) -> Iterator[Sketch]:
    """With up to four neighbours: at most two on the left, and three on the right."""
    slots = [Term(_EDGE), *map(Term, form), Term(_EDGE)]
    before, after = slots[: site + 1], slots[site + 2 :]
    for left, right in product(range(min(len(before), 2) + 1), range(min(len(after), 3) + 1)):
        if left + right <= 4:
            yield Sketch((*before[len(before) - left :], target, *after[:right]))
