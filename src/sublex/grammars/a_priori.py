"""Rankings that are fixed before any data are seen."""

from collections.abc import Iterable
from graphlib import TopologicalSorter

import numpy as np

from sublex.arrays import Floats, Ints

APriori = tuple[tuple[int, int], ...]  # the higher and the lower constraint, from the top down


def from_the_top(rankings: Iterable[tuple[int, int]]) -> APriori:
    """In an order in which a constraint's superiors come before it. A circle is a `CycleError`."""
    distinct = sorted(set(rankings))
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for high, low in distinct:
        sorter.add(low, high)
    places = {constraint: place for place, constraint in enumerate(sorter.static_order())}
    by_place = sorted((places[high], high, low) for high, low in distinct)
    return tuple((high, low) for _, high, low in by_place)


def as_marks(a_priori: APriori, size: int) -> Ints:
    """A row for each ranking, with W for the higher constraint and L for the lower."""
    marks = np.zeros((len(a_priori), size), np.int8)
    for row, (high, low) in enumerate(a_priori):
        marks[row, high], marks[row, low] = 1, -1
    return marks


def keep_apart(values: Floats, a_priori: APriori, gap: float) -> None:
    """Move constraints until each is at least `gap` above those that it must dominate.

    Two that are too close give way equally, so that neither the evidence for one nor that against
    the other is lost. Whatever that leaves too close is then mended from the bottom up.
    """
    for high, low in a_priori:
        shortfall = max(gap - (values[high] - values[low]), 0)
        values[high] += shortfall / 2
        values[low] -= shortfall / 2
    for high, low in reversed(a_priori):
        values[high] = max(values[high], values[low] + gap)
