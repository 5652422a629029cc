"""The smallest sets of cells whose exponents tell the fine classes apart: the static principal
parts of Finkel & Stump (2007)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints, distinct_rows
from sublex.learners.paradigms.classes import Exponent, FineClass

MOST_PARTS = 8
MOST_TRIED = 1_500  # sets of one size. Up to this many, the search is complete.
MOST_LISTED = 5  # sets of one size that do equally well
_MIXERS = np.random.default_rng(0).integers(1 << 40, size=2 * MOST_PARTS)


class PrincipalParts(NamedTuple):
    cells: list[list[int]]  # each part, with the cells that would do as well in its place
    share: float  # of the lexemes, whose class is the commonest that has their exponents there


def find_principal_parts(classes: Sequence[FineClass]) -> list[PrincipalParts]:
    """The best sets of each size, until they settle every lexeme. The largest class is first."""
    sizes = np.array([len(fine_class.members) for fine_class in classes])
    affixes, stems = _codes(classes)
    equivalents = _equivalent_cells(affixes, stems)
    best: list[PrincipalParts] = []
    beam: list[tuple[int, ...]] = [()]
    for _ in range(min(MOST_PARTS, len(equivalents))):
        settled = {}
        for parts in _with_one_more(beam, equivalents):
            blocks = _blocks(affixes[list(parts)], stems[list(parts)])
            _, commonest = np.unique(blocks, return_index=True)
            settled[parts] = int(sizes[commonest].sum())
        ranked = sorted(settled, key=lambda parts: (-settled[parts], parts))
        most = max(settled.values())
        for parts in ranked[:MOST_LISTED]:
            if settled[parts] == most:
                cells = [equivalents[cell] for cell in parts]
                best.append(PrincipalParts(cells, most / float(sizes.sum())))
        if most == sizes.sum():
            break
        beam = ranked[: 1 + MOST_TRIED // len(equivalents)]
    return best


def _equivalent_cells(affixes: Ints, stems: Ints) -> dict[int, list[int]]:
    """The groups of cells that tell just the same classes apart, each by its first."""
    groups: dict[tuple[bytes, bytes], list[int]] = {}
    for cell, of_cell in enumerate(affixes):
        _, partition = distinct_rows(of_cell[:, None])
        groups.setdefault((partition.tobytes(), stems[cell].tobytes()), []).append(cell)
    return {min(cells): cells for cells in groups.values()}


def _with_one_more(sets: list[tuple[int, ...]], cells: Collection[int]) -> set[tuple[int, ...]]:
    larger: set[tuple[int, ...]] = set()
    for parts in sets:
        larger.update(tuple(sorted((*parts, cell))) for cell in cells if cell not in parts)
    return larger


def _codes(classes: Sequence[FineClass]) -> tuple[Ints, Ints]:
    """Cells × classes: numbers for what stands around the stem, and for what stands inside it."""
    numbers: dict[Exponent, int] = {}
    affixes, stems = np.zeros((2, len(classes[0].exponents), len(classes)), int)
    for column, fine_class in enumerate(classes):
        for cell, exponent in enumerate(fine_class.exponents):
            around = (*exponent[:1], *exponent[-1:])
            affixes[cell, column] = numbers.setdefault(around, len(numbers))
            stems[cell, column] = numbers.setdefault(exponent[1:-1], len(numbers))
    return affixes, stems


def _blocks(affixes: Ints, stems: Ints) -> Ints:
    """A hash for each class, which classes share if these cells cannot tell them apart. A change
    in the stem shows only where the cells have different stems."""
    alternates = (stems != stems[0]).any(axis=0)
    shown = np.vstack([affixes, (stems + 1) * alternates])
    return _MIXERS[: len(shown)] @ shown
