"""Distinct forms by number, with what is needed to compare very many pairs of them at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sublex.arrays import Array, Ints
from sublex.operations.processes.analogy import Side, is_sure_stem
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words, squeeze

_PACKED = 8  # segments in one integer
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class EdgeView:
    """The forms as they are read from one edge. Eight segments are packed into one integer."""

    def __init__(self, words: Words) -> None:
        (vowels,) = squeeze(words.nuclei, words.grid)
        self.grid = words.grid
        self.segments = _packed(words.grid)
        self.skeleton = _packed((words.grid > 0).astype(np.int16) + words.nuclei)  # C 1, V 2
        self.vowels = _packed(vowels)
        self._words = words

    @cached_property
    def ranks(self) -> Ints:
        """In alphabetical order from this edge, where like forms are neighbours."""
        order = np.argsort(self._words.strings(), kind="stable")
        return np.argsort(order)


class FormIndex:
    """Number 0 is no form."""

    def __init__(self, inventory: Inventory, forms: Sequence[str]) -> None:
        self.texts = ["", *forms]
        words = Words.of(inventory, self.texts)
        self.left = EdgeView(words)
        self.right = EdgeView(Words.of(inventory, [form[::-1] for form in self.texts]))
        self.lengths = words.lengths.astype(np.int16)
        self.syllables = words.nuclei.sum(axis=1, dtype=np.int16)
        self.breaks = inventory.plus("boundary")[words.grid].sum(axis=1, dtype=np.int16)

    @cached_property
    def _tails(self) -> Array:
        """Forms × places: a hash of the form from that place on."""
        grid = self.left.grid
        tails = np.zeros(grid.shape, np.uint64)
        for place in reversed(range(grid.shape[1] - 1)):
            tails[:, place] = _mixed(tails[:, place + 1] + grid[:, place].astype(np.uint64))
        return tails

    def differences(self, bases: Ints, derivatives: Ints) -> Array:
        """A hash for each pair. Pairs that share a long start have the same one if they go on
        alike, because that start is their stem."""
        grid = self.left.grid
        first, second = grid[bases], grid[derivatives]
        start = ((first != second) | (first == 0)).argmax(axis=1)
        shorter = np.minimum(self.lengths[bases], self.lengths[derivatives])
        is_stem = is_sure_stem(start, shorter)
        start *= is_stem
        return _mixed(self._tails[bases, start] + is_stem) + self._tails[derivatives, start]


def shared_length(ours: Array, theirs: Array) -> Ints:
    """How many segments two packed forms share from their edge, up to as many as are packed."""
    differing = ours ^ theirs
    below_the_lowest_bit = ~differing & (differing - 1)
    return (np.bitwise_count(below_the_lowest_bit) >> 3).view(np.int8)


def packed_pattern(side: Side) -> tuple[int, int]:
    """Which bits of a packed form these processes look at, and what they must be."""
    mask = wanted = 0
    for at, old, _ in side:
        for place, segment in enumerate(old[: max(0, _PACKED - at)], at):
            mask |= 255 << (8 * place)
            wanted |= (ord(segment) % 256) << (8 * place)
    return mask, wanted


def _packed(grid: Ints) -> Array:
    first = np.zeros((len(grid), _PACKED), np.uint8)
    first[:, : grid.shape[1]] = grid[:, :_PACKED] % 256
    return first.view("<u8")[:, 0]


def _mixed(hashes: Array) -> Array:
    product = hashes * _MIXER
    return product ^ (product >> np.uint64(29))
