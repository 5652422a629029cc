"""Derivatives in the making. Changes work on a draft, and find their loci in the base."""

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.loci import Locus
from sublex.operations.material import Block
from sublex.phonology.words import Correspondence, Words, squeeze


class Draft:
    def __init__(self, base: Words) -> None:
        self.base = base
        self.segments = base.grid.copy()  # 0 once deleted
        self.sources = np.zeros_like(base.grid) + np.arange(
            1, base.grid.shape[1] + 1, dtype=np.int16
        )
        self.fits: Bools = np.ones(len(base), bool)  # the operation applies
        self.vacuous: Bools = np.zeros(len(base), bool)  # one of its steps had no effect
        self._insertions: list[tuple[Ints, Block]] = []
        self._deletions: list[Bools] = []

    def span(self, locus: Locus, source: str = "") -> Ints:
        """Where a locus is. Words that lack it, or have other than `source` there, drop out."""
        found = locus.find(self.base)
        self.fits &= found[0] >= 0
        if source:
            self.fits &= found[1] - found[0] == len(source)
            for i, segment in enumerate(source):
                self.fits &= self.base.at(np.where(self.fits, found[0] + i, -1)) == ord(segment)
        return found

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
        rows, old = cells[0], self.segments[cells]
        self.fits[rows[(old == 0) | (new == 0)]] = False
        unchanged = np.ones(len(self.fits), bool)
        unchanged[rows[old != new]] = False
        self.vacuous |= unchanged
        self.segments[cells] = np.where(old > 0, new, 0)

    def insert(self, gaps: Ints, block: Block) -> None:
        self.fits &= block.fits
        self._insertions.append((np.maximum(gaps, 0), block))

    def delete(self, cells: Bools) -> None:
        """A word drops out if another change has touched what is to be deleted."""
        self.fits &= ~(cells & (self.segments != self.base.grid)).any(axis=1)
        self.vacuous |= ~cells.any(axis=1)
        self.segments[cells] = 0
        self._deletions.append(cells)

    def growth(self) -> Ints:
        """How much longer each derivative is than its base."""
        grids = [self.segments, *(block.segments for _, block in self._insertions)]
        return sum(np.count_nonzero(grid, axis=1) for grid in grids) - self.base.lengths

    def finish(self) -> Correspondence:
        """Spread the segments out to make room for the insertions, then close up the gaps."""
        count, width = self.segments.shape
        rows, columns = np.arange(count)[:, None], np.arange(width, dtype=np.int16)
        sizes = [np.int16(block.segments.shape[1]) for _, block in self._insertions]
        gaps = [gap[:, None] for gap, _ in self._insertions]
        segments, sources = np.zeros((2, count, width + sum(sizes)), self.segments.dtype)
        moved = columns + sum(
            size * (gap <= columns) for gap, size in zip(gaps, sizes, strict=True)
        )
        segments[rows, moved], sources[rows, moved] = self.segments, self.sources
        for i, (_, block) in enumerate(self._insertions):
            ahead = (sizes[j] * (gap < gaps[i] + (j < i)) for j, gap in enumerate(gaps))
            places = gaps[i] + sum(ahead) + np.arange(sizes[i])
            segments[rows, places], sources[rows, places] = block.segments, block.sources
        segments, sources = squeeze(segments > 0, segments, sources)
        if self._insertions and self._deletions:
            self.vacuous |= self._restores(segments)
        return Correspondence(self.base, Words(self.base.inventory, segments), sources)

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
