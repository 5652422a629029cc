"""Changes to a whole tier: melodies of vowels, stress or tone, spreading, and templates."""

from dataclasses import dataclass

import numpy as np

from sublex.arrays import Ints
from sublex.operations.changes import Change, fixed_segments
from sublex.operations.draft import Draft
from sublex.operations.loci import FROM_THE_RIGHT, Consonant, Locus, Whole, ordinal
from sublex.operations.material import Copy, Materials, Show
from sublex.phonology.inventory import Values, show_values

_SUBSCRIPTS = str.maketrans("123456", "₁₂₃₄₅₆")


def _associate(draft: Draft, size: int, edge: str) -> tuple[tuple[Ints, ...], Ints]:
    """The nuclei, and the element of a melody that each gets. The innermost element spreads."""
    nuclei = draft.base.nuclei & (draft.segments > 0)
    draft.fits &= nuclei.any(axis=1)
    before = nuclei.cumsum(axis=1) - 1
    index = before if edge == "left" else before + size - nuclei.sum(axis=1, keepdims=True)
    return np.nonzero(nuclei), index[nuclei].clip(0, size - 1)


def _describe_melody(elements: list[str], edge: str) -> str:
    if len(elements) == 1:
        return f"make every nucleus {elements[0]}"
    *near, far = elements if edge == "left" else elements[::-1]
    named = []
    for i, element in enumerate(near):
        if element != far:
            place = ordinal(i + 1) if edge == "left" else FROM_THE_RIGHT[i]
            named.append(f"the {place} nucleus {element}")
    return f"make {', '.join(named)} and every other {far}"


@dataclass(frozen=True)
class VowelMelody(Change):
    """Overwrite the vowels, starting from one edge."""

    segments: str
    edge: str

    def apply(self, draft: Draft) -> None:
        cells, index = _associate(draft, len(self.segments), self.edge)
        draft.rewrite(cells, np.array([*map(ord, self.segments)])[index])

    @property
    def cost(self) -> float:
        return 1.5 + len(self.segments) + (self.edge == "left") / 10

    def describe(self, show: Show) -> str:
        return _describe_melody([f"[{show(vowel)}]" for vowel in self.segments], self.edge)


@dataclass(frozen=True)
class ProsodicMelody(Change):
    """Overwrite the stresses or tones, starting from one edge."""

    melody: tuple[Values, ...]
    edge: str

    def apply(self, draft: Draft) -> None:
        cells, index = _associate(draft, len(self.melody), self.edge)
        old = draft.segments[cells]
        results = [draft.base.inventory.results(old, values) for values in self.melody]
        draft.rewrite(cells, np.choose(index, results))

    @property
    def cost(self) -> float:
        return 0.85 + len(self.melody) + (self.edge == "left") / 10

    def describe(self, show: Show) -> str:
        return _describe_melody([*map(show_values, self.melody)], self.edge)


@dataclass(frozen=True)
class Spreading(Change):
    """The nuclei in the locus take the trigger's value of a feature."""

    locus: Locus
    name: str
    trigger: Locus

    def apply(self, draft: Draft) -> None:
        inventory = draft.base.inventory
        rows, columns = np.nonzero(draft.cells(self.locus) & draft.base.nuclei)
        values = inventory.values(self.name)[draft.base.grid[draft.cell(self.trigger)]]
        new = draft.segments[rows, columns]
        for value in np.unique(values).tolist():
            taking = values[rows] == value
            new[taking] = inventory.results(new[taking], ((self.name, value),))
        draft.rewrite((rows, columns), new)

    @property
    def cost(self) -> float:
        return 1 + self.locus.cost + self.trigger.cost

    def describe(self, show: Show) -> str:
        return f"spread the {self.name} of {self.trigger} to {self.locus}"


@dataclass(frozen=True)
class Template(Change):
    """Put a root of so many consonants into a pattern."""

    consonants: int
    material: Materials

    def apply(self, draft: Draft) -> None:
        base = draft.base
        draft.fits &= base.lengths - base.nuclei.sum(axis=1) == self.consonants
        draft.segments[:] = 0
        start, _ = Whole().find(base)
        for part in self.material:
            draft.insert(start, part.realise(base))

    @property
    def cost(self) -> float:
        return 2.5 + len(self.introduces)

    def describe(self, show: Show) -> str:
        slots = []
        for part in self.material:
            if isinstance(part, Copy) and isinstance(part.locus, Consonant):
                slots.append(f"C{part.locus.index + 1}".translate(_SUBSCRIPTS))
            else:
                slots.append(part.describe(show)[1:-1])
        return f"put the {self.consonants} consonants into the template [{' '.join(slots)}]"

    @property
    def introduces(self) -> str:
        return fixed_segments(self.material)
