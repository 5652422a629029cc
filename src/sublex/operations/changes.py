"""Changes at one locus. One with a `source` applies only where the base has that material."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from sublex.errors import listing
from sublex.operations.draft import Draft
from sublex.operations.loci import FIRST, LAST, Counted, Locus, Particle
from sublex.operations.material import Fixed, Materials, Show
from sublex.phonology.inventory import Values, show_values

BEFORE_A_LOCUS = 0.2  # what an infix costs more than one after the locus


class Change(ABC):
    @abstractmethod
    def apply(self, draft: Draft) -> None: ...

    @property
    @abstractmethod
    def cost(self) -> float:
        """The length of its description, in units of about one segment."""

    @abstractmethod
    def describe(self, show: Show) -> str: ...

    @property
    def introduces(self) -> str:
        """Segments that every derivative must have. This only saves work."""
        return ""


def fixed_segments(material: Materials) -> str:
    return "".join(part.segments for part in material if isinstance(part, Fixed))


def _target(locus: Locus, source: str, show: Show) -> str:
    return f"[{show(source)}] as {locus}" if source else str(locus)


@dataclass(frozen=True)
class Insertion(Change):
    locus: Locus
    side: str  # "before" or "after"
    material: Materials

    def apply(self, draft: Draft) -> None:
        start, end = draft.span(self.locus)
        gaps = end if self.side == "after" else start
        for part in self.material:
            draft.insert(gaps, part.realise(draft.base))

    @property
    def edge(self) -> str | None:
        """The edge at which this is a prefix or a suffix."""
        if self.side == "after":
            return "right" if self.locus == LAST else None
        return "left" if self.locus == FIRST else None

    @property
    def cost(self) -> float:
        site = 0.0
        if not self.edge:
            site = self.locus.cost
            if isinstance(self.locus, Counted):  # an infix is all but never placed by counting
                site += 1
            if self.side == "before":
                site += BEFORE_A_LOCUS
        return site + sum(part.cost for part in self.material)

    def describe(self, show: Show) -> str:
        what = " + ".join(part.describe(show) for part in self.material)
        if isinstance(self.locus, Particle):
            particles = listing(map(show, self.locus.particles), 6)
            return f"add {what} before the stem, after any particle ({particles})"
        where = f"at the {self.edge} edge" if self.edge else f"{self.side} {self.locus}"
        return f"add {what} {where}"

    @property
    def introduces(self) -> str:
        return fixed_segments(self.material)


@dataclass(frozen=True)
class Deletion(Change):
    locus: Locus
    source: str = ""

    def apply(self, draft: Draft) -> None:
        draft.delete(draft.cells(self.locus, self.source))

    @property
    def cost(self) -> float:
        return self.locus.cost + (self.locus.width / 2 if isinstance(self.locus, Counted) else 0.5)

    def describe(self, show: Show) -> str:
        return f"delete {_target(self.locus, self.source, show)}"


@dataclass(frozen=True)
class Truncation(Change):
    """Keep only the locus."""

    locus: Locus

    def apply(self, draft: Draft) -> None:
        draft.delete(~draft.cells(self.locus) & (draft.base.grid > 0))

    @property
    def cost(self) -> float:
        return self.locus.cost + 1

    def describe(self, show: Show) -> str:
        return f"keep only {self.locus}"


@dataclass(frozen=True)
class Mutation(Change):
    """Make one segment another."""

    locus: Locus
    segments: str
    source: str = ""
    crosses_classes: bool = False  # a vowel replaces a consonant, or the reverse

    def apply(self, draft: Draft) -> None:
        draft.rewrite(draft.cell(self.locus, self.source), ord(self.segments))

    @property
    def cost(self) -> float:
        return self.locus.cost + 1.2 + 3 * self.crosses_classes

    def describe(self, show: Show) -> str:
        target, new = _target(self.locus, self.source, show), show(self.segments)
        return f"change {target} to [{new}]" if self.source else f"make {target} [{new}]"

    @property
    def introduces(self) -> str:
        return self.segments


@dataclass(frozen=True)
class FeatureChange(Change):
    """Give one segment new values. It does not apply where no segment would result."""

    locus: Locus
    values: Values
    old_values: Values = ()

    def apply(self, draft: Draft) -> None:
        cell, inventory = draft.cell(self.locus), draft.base.inventory
        if self.old_values:
            draft.fits &= inventory.having(self.old_values)[draft.segments[cell]]
        draft.rewrite(cell, inventory.results(draft.segments[cell], self.values))

    @property
    def cost(self) -> float:
        return self.locus.cost + len(self.values) ** 1.5

    def describe(self, show: Show) -> str:
        if self.old_values:
            old, new = show_values(self.old_values), show_values(self.values)
            return f"change {self.locus} from {old} to {new}"
        return f"make {self.locus} {show_values(self.values)}"


@dataclass(frozen=True)
class Metathesis(Change):
    locus: Locus
    source: str = ""

    def apply(self, draft: Draft) -> None:
        start, end = draft.span(self.locus, self.source)
        draft.fits &= end - start == 2
        rows = np.flatnonzero(draft.fits)
        first, second = (rows, start[rows]), (rows, start[rows] + 1)
        draft.vacuous[rows] |= draft.segments[first] == draft.segments[second]
        for grid in (draft.segments, draft.sources):
            grid[first], grid[second] = grid[second], grid[first]

    @property
    def cost(self) -> float:
        return self.locus.cost + 1

    def describe(self, show: Show) -> str:
        return f"swap {_target(self.locus, self.source, show)}"
