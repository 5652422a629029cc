"""The smallest sets of cells whose exponents tell the fine classes apart: the static principal
parts of Finkel & Stump (2007)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.learners.paradigms.classes import FineClass

MOST_PARTS = 8
MOST_TRIED = 1_500  # sets of one size. Up to this many, the search is complete.
MOST_LISTED = 5  # sets of one size that do equally well


class PrincipalParts(NamedTuple):
    cells: list[list[int]]  # each part, with the cells that would do as well in its place
    share: float  # of the lexemes, whose class is the commonest that has their exponents there


def find_principal_parts(classes: Sequence[FineClass]) -> list[PrincipalParts]:
    """The best sets of each size, until they settle every lexeme. The largest class is first."""
    sizes = np.array([len(fine_class.members) for fine_class in classes])
    equivalents: dict[tuple[int, ...], list[int]] = {}
    for cell, exponents in enumerate(zip(*(c.exponents for c in classes), strict=True)):
        numbers = {exponent: number for number, exponent in enumerate(Counter(exponents))}
        equivalents.setdefault(tuple(map(numbers.__getitem__, exponents)), []).append(cell)
    columns, cells = np.array(list(equivalents)), list(equivalents.values())
    found = []
    # Each set of columns sorts the classes into blocks that it cannot tell apart.
    blocks_of: dict[tuple[int, ...], Ints] = {(): np.zeros(len(classes), int)}
    for _ in range(min(MOST_PARTS, len(columns))):
        larger, settled = {}, {}
        for parts, blocks in blocks_of.items():
            for column in range(len(columns)):
                grown = tuple(sorted({*parts, column}))
                if len(grown) > len(parts) and grown not in larger:
                    codes = blocks * len(classes) + columns[column]
                    _, firsts, larger[grown] = np.unique(codes, True, True)
                    settled[grown] = int(sizes[firsts].sum())
        ranked = sorted(larger, key=lambda parts: (-settled[parts], parts))
        most = settled[ranked[0]]
        for parts in ranked[:MOST_LISTED]:
            if settled[parts] == most:
                found.append(PrincipalParts([cells[c] for c in parts], most / float(sizes.sum())))
        if most == sizes.sum():
            break
        blocks_of = {parts: larger[parts] for parts in ranked[: 1 + MOST_TRIED // len(columns)]}
    return found
