"""Changes to a whole tier: melodies of vowels, stress or tone, spreading, and templates."""

from dataclasses import dataclass

import numpy as np

from sublex.arrays import Ints
from sublex.operations.changes import Change, fixed_segments
from sublex.operations.draft import Draft
from sublex.operations.loci import Consonant, Locus, Whole, ordinal
from sublex.operations.material import Copy, Material, Show
from sublex.phonology.inventory import Values, show_values


def _associate(draft: Draft, size: int, edge: str) -> tuple[tuple[Ints, ...], Ints]:
    """The nuclei, and the element of a melody that each gets. The innermost element spreads."""
    nuclei = draft.base.nuclei & (draft.segments > 0)
    draft.fits &= nuclei.any(axis=1)
    before = nuclei.cumsum(axis=1) - 1
    index = before if edge == "left" else before + size - nuclei.sum(axis=1, keepdims=True)
    return np.nonzero(nuclei), index[nuclei].clip(0, size - 1)


def _describe(elements: list[str], edge: str) -> str:
    if len(elements) == 1:
        return f"make every nucleus {elements[0]}"
    *near, far = elements if edge == "left" else elements[::-1]
    from_right = ("last", "penultimate", "antepenultimate")
    places = [ordinal(i + 1) if edge == "left" else from_right[i] for i in range(len(near))]
    named = [f"the {p} nucleus {e}" for p, e in zip(places, near, strict=True) if e != far]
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
        return _describe([f"[{show(vowel)}]" for vowel in self.segments], self.edge)


@dataclass(frozen=True)
class ProsodicMelody(Change):
    """Overwrite the stresses or tones, starting from one edge."""

    melody: tuple[Values, ...]
    edge: str

    def apply(self, draft: Draft) -> None:
        cells, index = _associate(draft, len(self.melody), self.edge)
        old = draft.segments[cells]
        draft.rewrite(
            cells, np.choose(index, [draft.base.inventory.results(old, v) for v in self.melody])
        )

    @property
    def cost(self) -> float:
        return 0.85 + len(self.melody) + (self.edge == "left") / 10

    def describe(self, show: Show) -> str:
        return _describe([*map(show_values, self.melody)], self.edge)


@dataclass(frozen=True)
class Spreading(Change):
    """The nuclei in the locus take the trigger's value of a feature."""

    locus: Locus
    name: str
    trigger: Locus

    def apply(self, draft: Draft) -> None:
        inventory = draft.base.inventory
        cells = np.nonzero(draft.cells(self.locus) & draft.base.nuclei)
        values = inventory.values(self.name)[draft.base.grid[draft.cell(self.trigger)]]
        new = draft.segments[cells]
        for value in np.unique(values).tolist():
            taking = values[cells[0]] == value
            new[taking] = inventory.results(new[taking], ((self.name, value),))
        draft.rewrite(cells, new)

    @property
    def cost(self) -> float:
        return 1 + self.locus.cost + self.trigger.cost

    def describe(self, show: Show) -> str:
        return f"spread the {self.name} of {self.trigger} to {self.locus}"


@dataclass(frozen=True)
class Template(Change):
    """Put a root of so many consonants into a pattern."""

    consonants: int
    material: tuple[Material, ...]

    def apply(self, draft: Draft) -> None:
        base = draft.base
        draft.fits &= base.lengths - base.nuclei.sum(axis=1) == self.consonants
        draft.segments[:] = 0
        for part in self.material:
            draft.insert(Whole().find(base)[0], part.block(base))

    @property
    def cost(self) -> float:
        return 2.5 + len(self.introduces)

    def describe(self, show: Show) -> str:
        slots = (
            f"C{part.locus.index + 1}".translate(str.maketrans("123456", "₁₂₃₄₅₆"))
            if isinstance(part, Copy) and isinstance(part.locus, Consonant)
            else part.describe(show)[1:-1]
            for part in self.material
        )
        return f"put the {self.consonants} consonants into the template [{' '.join(slots)}]"

    @property
    def introduces(self) -> str:
        return fixed_segments(self.material)
