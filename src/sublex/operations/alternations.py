"""Changes that give each of several segments its own counterpart, at one locus or everywhere."""

from dataclasses import dataclass

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.changes import Change
from sublex.operations.draft import Draft
from sublex.operations.loci import Locus
from sublex.operations.material import Show
from sublex.phonology.inventory import Inventory, Values, show_values
from sublex.phonology.words import Words

EDGE: Values = (("edge", "+"),)  # as a context: no segment


def _counterparts(
    old: Ints, source: str, segments: str, values: Values, inventory: Inventory
) -> Ints:
    """The listed counterpart of each segment, else what the values make of it, else 0."""
    new = inventory.results(old, values) if values else np.zeros_like(old)
    for listed, counterpart in zip(source, segments, strict=True):
        new[old == ord(listed)] = ord(counterpart)
    return new


def _mappings(source: str, segments: str, show: Show) -> str:
    return ", ".join(f"{show(a)} → {show(b)}" for a, b in zip(source, segments, strict=True))


@dataclass(frozen=True)
class Alternation(Change):
    """A change of features by which some segments change in other ways too, as β does to p."""

    locus: Locus
    values: Values
    source: str
    segments: str

    def apply(self, draft: Draft) -> None:
        cell, inventory = draft.cell(self.locus), draft.base.inventory
        old = draft.segments[cell]
        draft.rewrite(cell, _counterparts(old, self.source, self.segments, self.values, inventory))

    @property
    def cost(self) -> float:
        return self.locus.cost + len(self.values) + 0.5  # the rest follows from the inventory

    def describe(self, show: Show) -> str:
        mappings = _mappings(self.source, self.segments, show)
        return f"make {self.locus} {show_values(self.values)} ({mappings})"


@dataclass(frozen=True)
class Everywhere(Change):
    """Change every segment of a class that stands in a context. An empty context is any."""

    source: str
    segments: str
    members: Values = ()  # a class that has the sources, and whose other members…
    values: Values = ()  # …take these values
    before: Values = ()
    after: Values = ()

    def sites(self, words: Words) -> tuple[tuple[Ints, ...], Ints]:
        """The cells that change, and their new segments."""
        grid, inventory = words.grid, words.inventory
        targets = np.isin(grid, [*map(ord, self.source)])
        if self.members:
            targets |= inventory.having(self.members)[grid]
        for context, shift in ((self.before, 1), (self.after, -1)):
            if context:
                targets &= in_context(inventory, context)[np.roll(grid, shift, axis=1)]
        rows, columns = np.nonzero(targets)
        old = grid[rows, columns]
        new = _counterparts(old, self.source, self.segments, self.values, inventory)
        changing = (new > 0) & (new != old)
        return (rows[changing], columns[changing]), new[changing]

    def apply(self, draft: Draft) -> None:
        draft.rewrite(*self.sites(draft.base))

    @property
    def cost(self) -> float:
        change = len(self.members) + len(self.values) if self.members else 2 * len(self.source)
        return 1.5 + change + len(self.before) + len(self.after)

    def describe(self, show: Show) -> str:
        where = _describe_context(self.before, "after", "left")
        where += _describe_context(self.after, "before", "right")
        mappings = _mappings(self.source, self.segments, show)
        if not self.members:
            return f"change {mappings} everywhere{where}"
        members, values = show_values(self.members), show_values(self.values)
        return f"make every {members} segment {values}{where} ({mappings})"


def _describe_context(context: Values, relation: str, edge: str) -> str:
    if context == EDGE:
        return f" at the {edge} edge"
    return f" {relation} a {show_values(context)} segment" if context else ""


def in_context(inventory: Inventory, context: Values) -> Bools:
    return np.arange(len(inventory)) == 0 if context == EDGE else inventory.having(context)
