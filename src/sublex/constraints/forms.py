"""Words as constraints judge them: with their attributes, and what they correspond to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints, distinct_rows
from sublex.phonology.words import Correspondence, Words

FEW_CLASSES = 8


def attribute_values(cell: str) -> set[str]:
    """A cell such as "N;FEM;PL" is a set of values."""
    return {value.strip().casefold() for value in cell.split(";")} - {""}


class AttributeColumn(NamedTuple):
    values: list[set[str]]  # of each distinct cell
    of_words: Ints  # which of those cells each word has


@dataclass(frozen=True)
class Forms:
    words: Words
    attributes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    correspondences: Mapping[str, Correspondence] = field(default_factory=dict)  # by family

    @classmethod
    def joined(cls, parts: Sequence["Forms"]) -> "Forms":
        """One after another, to be judged at once. They have the same attributes and families."""
        first = parts[0]
        words = joined_words([part.words for part in parts])
        attributes = {}
        for name in first.attributes:
            attributes[name] = list(chain.from_iterable(part.attributes[name] for part in parts))
        correspondences = {}
        for family in first.correspondences:
            inputs = joined_words([part.correspondences[family].inputs for part in parts])
            sources = _stacked([part.correspondences[family].sources for part in parts])
            correspondences[family] = Correspondence(inputs, words, sources)
        return cls(words, attributes, correspondences)

    def select(self, rows: Ints) -> "Forms":
        """Some of the words, with their attributes."""
        attributes = {}
        for name, cells in self.attributes.items():
            attributes[name] = [cells[row] for row in rows.tolist()]
        return Forms(self.words[rows], attributes)

    @cached_property
    def columns(self) -> dict[str, AttributeColumn]:
        columns = {}
        for name, cells in self.attributes.items():
            distinct, of_words = np.unique(np.array(cells, str), return_inverse=True)
            values = list(map(attribute_values, distinct.tolist()))
            columns[name] = AttributeColumn(values, of_words)
        return columns

    @cached_property
    def has_tags(self) -> bool:
        """Attributes that sort the words into many classes name the cells of a paradigm."""
        return len(set(zip(*self.attributes.values(), strict=True))) > FEW_CLASSES

    def distinct(self) -> tuple[Ints, Ints]:
        """The first row of each word, and each row's word. Attributes tell words apart too."""
        attributes = (column.of_words for column in self.columns.values())
        return distinct_rows(np.column_stack([self.words.grid, *attributes]))


def joined_words(parts: Sequence[Words]) -> Words:
    return Words(parts[0].inventory, _stacked([part.grid for part in parts]))


def _stacked(grids: Sequence[Ints]) -> Ints:
    """The narrower grids are padded with 0."""
    width = max(grid.shape[1] for grid in grids)
    return np.vstack([np.pad(grid, ((0, 0), (0, width - grid.shape[1]))) for grid in grids])
