"""Sets of segments, as a constraint names them."""

from dataclasses import dataclass

import numpy as np

from sublex.arrays import Bools
from sublex.phonology.inventory import Inventory, Values, show_values
from sublex.phonology.prosody import in_position
from sublex.phonology.symbols import nfc, parts
from sublex.phonology.words import Words


@dataclass(frozen=True)
class SegmentSet:
    """Segments with some feature values, or from a list, and perhaps in some syllable position."""

    values: Values = ()
    symbols: tuple[str, ...] | None = None
    positions: tuple[tuple[str, bool], ...] = ()
    negated: bool = False

    def members(self, inventory: Inventory) -> Bools:
        """For each segment number, whether it can belong, whatever its position."""
        return inventory.remember(self, lambda: self._members(inventory))

    def _members(self, inventory: Inventory) -> Bools:
        members = inventory.having(self.values)
        if self.symbols is not None:
            members = members & [self._lists(symbol, inventory) for symbol in inventory.symbols]
        return ~members & inventory.having(()) if self.negated else members

    def _lists(self, symbol: str, inventory: Inventory) -> bool:
        """A vowel that is listed without stress or tone stands for that vowel with any."""
        listed, chart = self.symbols or (), inventory.chart
        if symbol in listed or chart.kind == "letters":
            return symbol in listed
        stress, core, tone = parts(symbol)
        plainer = {core, stress + core, core + tone}.intersection(listed)
        # A feature table that has both makes them different segments.
        return any(not (chart.lists(other) and chart.lists(symbol)) for other in plainer)

    def cells(self, words: Words) -> Bools:
        cells = self.members(words.inventory).take(words.grid)
        for position, wanted in self.positions:
            cells &= position_cells(words, position) == wanted
        return cells

    def __str__(self) -> str:
        if self.symbols is not None:
            text = f"[{','.join(map(nfc, self.symbols))}]"
        else:
            positions = ((name, "+" if wanted else "-") for name, wanted in self.positions)
            text = show_values((*self.values, *positions))
        if text == "[]":
            return "segment"
        return f"non-{text}" if self.negated else text


def position_cells(words: Words, position: str) -> Bools:
    def compute() -> Bools:
        shapes, which = words.shapes
        cells = np.zeros((len(shapes), words.grid.shape[1]), bool)
        for row, shape in zip(cells, shapes, strict=True):
            row[in_position(shape, position)] = True
        return cells[which]

    return words.remember(position, compute)


ANY = SegmentSet()
BOUNDARY = SegmentSet((("boundary", "+"),))
