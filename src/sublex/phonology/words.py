"""Many words at once, as a grid of segment numbers, and their correspondence with others."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from sublex.arrays import Array, Bools, Ints
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.prosody import NUCLEI, roles

T = TypeVar("T")


def _strings(grid: Ints) -> Array:
    return np.ascontiguousarray(grid, np.uint32).view(f"U{grid.shape[1]}")[:, 0]


def squeeze(keep: Bools, *grids: Ints) -> list[Ints]:
    """Close up each row over the cells that are not kept, padding with 0."""
    lengths = keep.sum(axis=1)
    filled = np.arange(lengths.max(initial=0) + 1) < lengths[:, None]
    squeezed = [np.zeros(filled.shape, grid.dtype) for grid in grids]
    for new, old in zip(squeezed, grids, strict=True):
        new[filled] = old[keep]
    return squeezed


class Words:
    """One word a row, padded on the right with at least one 0."""

    def __init__(self, inventory: Inventory, grid: Ints) -> None:
        self.inventory = inventory
        self.grid = grid
        self._known: dict[Hashable, Any] = {}
        self._origin: tuple[Words, Ints | Bools | slice] | None = None

    @classmethod
    def of(cls, inventory: Inventory, words: Sequence[str]) -> "Words":
        width = max(map(len, words), default=0) + 1
        grid = np.array(words, f"U{width}").view(np.uint32).reshape(len(words), width)
        return cls(inventory, grid.astype(np.int16))

    def __len__(self) -> int:
        return len(self.grid)

    def __getitem__(self, rows: Ints | Bools | slice) -> "Words":
        some = Words(self.inventory, self.grid[rows])
        some._origin = self, rows
        return some

    def strings(self) -> Array:
        return _strings(self.grid)

    def tolist(self) -> list[Word]:
        return self.strings().tolist()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work that many loci or constraints share is done once."""
        if key not in self._known:
            self._known[key] = compute()
        return self._known[key]

    def for_each(self, key: Hashable, compute: Callable[["Words"], Array]) -> Array:
        """An array whose last axis is the words. A selection takes it from the whole."""
        if self._origin is None:
            return self.remember(key, lambda: compute(self))
        whole, rows = self._origin
        return self.remember(key, lambda: whole.for_each(key, compute)[..., rows])

    @cached_property
    def lengths(self) -> Ints:
        return np.count_nonzero(self.grid, axis=1)

    @cached_property
    def nuclei(self) -> Bools:
        return self.inventory.nuclei()[self.grid]

    @cached_property
    def shapes(self) -> tuple[list[str], Ints]:
        """The distinct prosodic shapes, and which of them each word has."""
        letters = roles(self.inventory)[self.grid]
        is_nucleus = np.isin(letters[:, 1:], [*map(ord, NUCLEI)])
        repeats = is_nucleus & (self.grid[:, 1:] == self.grid[:, :-1])
        letters[:, 1:][repeats] = ord(":")
        distinct, which = np.unique(_strings(letters), return_inverse=True)
        return distinct.tolist(), which

    def at(self, positions: Ints) -> Ints:
        """One segment of each word. Position -1 gives 0."""
        return self.grid[np.arange(len(self)), positions]

    def tier(self, members: Bools) -> "Words":
        (grid,) = squeeze(members[self.grid], self.grid)
        return Words(self.inventory, grid)


@dataclass(frozen=True)
class Correspondence:
    """Outputs, with the position (from 1) of each segment in its input, or 0 if it is new."""

    inputs: Words
    outputs: Words
    sources: Ints

    @cached_property
    def unfaithful(self) -> tuple[Ints, Ints, Ints]:
        """Row, input segment and output segment of every mismatch. A missing segment is 0."""
        rows = np.arange(len(self.sources))[:, None]
        before = self.inputs.grid[rows, self.sources - 1]
        changed = before != self.outputs.grid
        lost = self.inputs.grid > 0
        lost[rows, self.sources - 1] = False
        gone = self.inputs.grid[lost]
        (changed_rows, _), (lost_rows, _) = np.nonzero(changed), np.nonzero(lost)
        return (
            np.concatenate([changed_rows, lost_rows]),
            np.concatenate([before[changed], gone]),
            np.concatenate([self.outputs.grid[changed], np.zeros_like(gone)]),
        )
