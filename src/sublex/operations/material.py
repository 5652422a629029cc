"""What an insertion is made of: fixed segments, copies, and vowels that harmonise."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.loci import Locus, Searched
from sublex.phonology.inventory import Inventory, show_values
from sublex.phonology.words import Words

Show = Callable[[str], str]  # writes segments as the user does


class Realisation(NamedTuple):
    """Segments for each word (0 for none), where they come from, and whether they can be had."""

    segments: Ints
    sources: Ints | int = 0
    fits: Bools | bool = True


class Material(ABC):
    @abstractmethod
    def realise(self, base: Words) -> Realisation: ...

    @property
    @abstractmethod
    def cost(self) -> float: ...

    @abstractmethod
    def describe(self, show: Show) -> str: ...


Materials = tuple[Material, ...]  # the parts of one insertion, in order


@dataclass(frozen=True)
class Fixed(Material):
    segments: str

    def realise(self, base: Words) -> Realisation:
        row = np.array([*map(ord, self.segments)], base.grid.dtype)
        return Realisation(np.broadcast_to(row, (len(base), len(row))))

    @property
    def cost(self) -> float:
        return len(self.segments)

    def describe(self, show: Show) -> str:
        return f"[{show(self.segments)}]"


@dataclass(frozen=True)
class Copy(Material):
    locus: Locus
    unstressed: bool = False

    def realise(self, base: Words) -> Realisation:
        start, end = self.locus.find(base)
        places = start[:, None] + np.arange((end - start).max(initial=0))
        places = np.where(places < end[:, None], places, -1)
        segments = np.take_along_axis(base.grid, places, axis=1)
        if self.unstressed:
            segments = without_stress(base.inventory)[segments]
        return Realisation(segments, places + 1, start >= 0)

    @property
    def cost(self) -> float:
        return 0.5 + self.locus.cost + self.unstressed / 10

    def describe(self, show: Show) -> str:
        return f"{'an unstressed' if self.unstressed else 'a'} copy of {self.locus}"


def without_stress(inventory: Inventory) -> Ints:
    """For each segment number, that of the same segment with no mark of stress."""
    plain = [inventory.chart.unstressed(symbol) for symbol in inventory.symbols[1:]]
    return np.array([0, *map(inventory.number, plain)], np.int16)


@dataclass(frozen=True)
class Harmonic(Material):
    """Whichever of the `segments` agrees with the trigger in the named features."""

    segments: str
    names: tuple[str, ...]
    trigger: Locus
    default: str = ""  # for a word that has no trigger

    def realise(self, base: Words) -> Realisation:
        values = list(zip(*map(base.inventory.values, self.names), strict=True))
        agreeing = {values[ord(segment)]: ord(segment) for segment in self.segments}
        table = np.array([agreeing.get(of_segment, 0) for of_segment in values], base.grid.dtype)
        table[0] = ord(self.default or "\0")
        chosen = table[self.trigger.first_segments(base)]
        return Realisation(chosen[:, None], fits=chosen > 0)

    @property
    def cost(self) -> float:
        return len(self.names) + self.trigger.cost

    def describe(self, show: Show) -> str:
        choices = " ~ ".join(map(show, self.segments))
        if self.default and isinstance(self.trigger, Searched):
            vowel = show_values(self.trigger.values[1:])
            return f"[{choices}] ({show(self.segments[0])} if the stem has a {vowel} vowel)"
        return f"[{choices}] (agreeing with {self.trigger} in {' and '.join(self.names)})"
