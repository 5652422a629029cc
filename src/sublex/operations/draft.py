"""Derivatives in the making. Changes work on a draft, and find their loci in the base."""

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.loci import Locus
from sublex.operations.material import Realisation
from sublex.phonology.words import Correspondence, Words, squeeze


class Draft:
    def __init__(self, base: Words) -> None:
        self.base = base
        self.segments = base.grid.copy()  # 0 once deleted
        positions = np.arange(1, base.grid.shape[1] + 1, dtype=np.int16)
        self.sources = np.tile(positions, (len(base), 1))  # of each segment in the base
        self.fits: Bools = np.ones(len(base), bool)  # the operation applies
        self.vacuous: Bools = np.zeros(len(base), bool)  # one of its steps had no effect
        self._insertions: list[tuple[Ints, Realisation]] = []
        self._deletions: list[Bools] = []

    def span(self, locus: Locus, source: str = "") -> Ints:
        """Where a locus is. Words that lack it, or have other than `source` there, drop out."""
        start, end = spans = locus.find(self.base)
        self.fits &= start >= 0
        if source:
            self.fits &= end - start == len(source)
            for i, segment in enumerate(source):
                self.fits &= self.base.at(np.where(self.fits, start + i, -1)) == ord(segment)
        return spans

    def cells(self, locus: Locus, source: str = "") -> Bools:
        start, end = self.span(locus, source)
        columns = np.arange(self.segments.shape[1])
        return (start[:, None] <= columns) & (columns < end[:, None])

    def cell(self, locus: Locus, source: str = "") -> tuple[Ints, Ints]:
        """The row and column of a locus that must be one segment."""
        start, end = self.span(locus, source)
        self.fits &= end - start == 1
        return np.arange(len(start)), start

    def rewrite(self, cells: tuple[Ints, ...], new: Ints | int) -> None:
        """Replace segments. A word drops out if one is already gone, or has no replacement."""
        rows, _ = cells
        old = self.segments[cells]
        self.fits[rows[(old == 0) | (new == 0)]] = False
        unchanged = np.ones(len(self.fits), bool)
        unchanged[rows[old != new]] = False
        self.vacuous |= unchanged
        self.segments[cells] = np.where(old > 0, new, 0)

    def insert(self, gaps: Ints, material: Realisation) -> None:
        self.fits &= material.fits
        self._insertions.append((np.maximum(gaps, 0), material))

    def delete(self, cells: Bools) -> None:
        """A word drops out if another change has touched what is to be deleted."""
        self.fits &= ~(cells & (self.segments != self.base.grid)).any(axis=1)
        self.vacuous |= ~cells.any(axis=1)
        self.segments[cells] = 0
        self._deletions.append(cells)

    def growth(self) -> Ints:
        """How much longer each derivative is than its base."""
        growth = np.count_nonzero(self.segments, axis=1) - self.base.lengths
        for _, material in self._insertions:
            growth += np.count_nonzero(material.segments, axis=1)
        return growth

    def finish(self) -> Correspondence:
        segments, sources = self._with_insertions()
        segments, sources = squeeze(segments > 0, segments, sources)
        if self._insertions and self._deletions:
            self.vacuous |= self._restores(segments)
        return Correspondence(self.base, Words(self.base.inventory, segments), sources)

    def _with_insertions(self) -> tuple[Ints, Ints]:
        """The segments and their sources, spread out to make room for what is inserted."""
        segments, sources = self.segments, self.sources
        gaps = [gap for gap, _ in self._insertions]
        for i, (_, material) in enumerate(self._insertions):
            size = material.segments.shape[1]
            segments = _inserted(segments, gaps[i], material.segments, size)
            sources = _inserted(sources, gaps[i], material.sources, size)
            gaps[i + 1 :] = [later + size * (later >= gaps[i]) for later in gaps[i + 1 :]]
        return segments, sources

    def _restores(self, outputs: Ints) -> Bools:
        """Deleting a segment at an edge and adding it back is a vacuous step."""
        deleted = np.any(self._deletions, axis=0)
        made = Words(self.base.inventory, outputs)
        first = deleted.argmax(axis=1)
        last = deleted.shape[1] - 1 - deleted[:, ::-1].argmax(axis=1)
        ending = last == self.base.lengths - 1
        old = np.where(ending, first, last)
        new = np.where(ending, first, last + made.lengths - self.base.lengths)
        same = self.base.at(old) == made.at(new.clip(-1, outputs.shape[1] - 1))
        return same & (ending | (first == 0))


def _inserted(grid: Ints, gaps: Ints, cells: Ints | int, size: int) -> Ints:
    """The grid with so many new cells in each row, at that row's gap."""
    count, width = grid.shape
    wider = np.empty((count, width + size), grid.dtype)
    is_old = np.ones(wider.shape, bool)
    new = np.arange(count)[:, None], gaps[:, None] + np.arange(size)
    is_old[new] = False
    wider[new] = cells
    wider[is_old] = grid.ravel()
    return wider
