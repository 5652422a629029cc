"""Every cheapest alignment of each base with its derivative, as a list of edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.words import Words

MAX_ALIGNMENTS = 16  # for one pair: a word like "aaaa…" has astronomically many
_SCALE = 1_000_000  # costs are whole numbers, so that ties are exact
_IMPOSSIBLE = 1 << 60  # as a cost
_PAIR, _INSERT, _DELETE, _SWAP = 1, 2, 4, 8  # the moves of an alignment, as bits


class Edit(NamedTuple):
    """`base[start:end]` becomes `material`."""

    start: int
    end: int
    material: str

    @property
    def is_substitution(self) -> bool:
        """Whether one segment takes the place of one other."""
        return self.end - self.start == len(self.material) == 1


Alignment = tuple[Edit, ...]
WordPair = tuple[Word, Word]  # a base and its derivative


@dataclass(frozen=True)
class Costs:
    """Alignment costs. The two flat ones apply only without features."""

    features: bool = True
    metathesis: float = 1.5
    insert_delete: float = 1.5
    substitution: float = 2.0

    def table(self, inventory: Inventory) -> Ints:
        costs = inventory.distances()
        if not self.features:
            costs = np.where(costs > 0, self.substitution, 0)
            costs[0, 1:] = costs[1:, 0] = self.insert_delete
        return np.round(costs * _SCALE).astype(np.int64)


def align(inventory: Inventory, pairs: Sequence[WordPair], costs: Costs) -> list[list[Alignment]]:
    table, swap = costs.table(inventory), round(costs.metathesis * _SCALE)
    by_size: dict[tuple[int, int], list[int]] = {}
    for i, (base, derivative) in enumerate(pairs):
        by_size.setdefault((len(base), len(derivative)), []).append(i)
    alignments: list[list[Alignment]] = [[] for _ in pairs]
    for rows in by_size.values():
        bases, derivatives = zip(*(pairs[row] for row in rows), strict=True)
        base_grid = Words.of(inventory, bases).grid[:, :-1]
        derivative_grid = Words.of(inventory, derivatives).grid[:, :-1]
        moves = _cheapest_moves(base_grid, derivative_grid, table, swap)
        for row, moves_of_pair in zip(rows, moves, strict=True):
            alignments[row] = _trace(*pairs[row], moves_of_pair.tobytes())
    return alignments


def _cheapest_moves(bases: Ints, derivatives: Ints, table: Ints, swap: int) -> Ints:
    """Edit distance for many pairs of one size. Each cell has a bit for each cheapest way in."""
    count, width = derivatives.shape
    inserted = np.zeros((count, width + 1), np.int64)  # the cost of inserting each start
    inserted[:, 1:] = table[0][derivatives].cumsum(axis=1)
    moves = np.zeros((count, bases.shape[1] + 1, width + 1), np.uint8)
    moves[:, 0, 1:] = _INSERT
    two_above = above = inserted  # the last two rows of distances
    for i in range(bases.shape[1]):
        segment, previous = bases[:, i, None], bases[:, i - 1, None]
        ways = np.full((3, count, width + 1), _IMPOSSIBLE)
        by_pairing, by_deleting, by_swapping = ways
        by_pairing[:, 1:] = above[:, :-1] + table[segment, derivatives]
        by_deleting[:] = above + table[segment, 0]
        if i:
            crossed = (derivatives[:, :-1] == segment) & (derivatives[:, 1:] == previous)
            swapped = two_above[:, :-2] + table[segment, previous] + swap
            by_swapping[:, 2:] = np.where(crossed & (segment != previous), swapped, _IMPOSSIBLE)
        # Insertions run along the row. With their costs taken off, that is a running minimum.
        net = np.minimum.accumulate(ways.min(axis=0) - inserted, axis=1)
        two_above, above = above, net + inserted
        pairs, deletes, swaps = ways == above
        moves[:, i + 1] = pairs * _PAIR + deletes * _DELETE + swaps * _SWAP
        moves[:, i + 1, 1:] += (net[:, 1:] == net[:, :-1]) * np.uint8(_INSERT)
    return moves


def _trace(base: str, derivative: str, moves: bytes) -> list[Alignment]:
    """Follow the cheapest moves back from the ends of the words."""
    width = len(derivative) + 1
    alignments: list[Alignment] = []
    stack: list[tuple[int, int, Alignment]] = [(len(base), len(derivative), ())]
    while stack and len(alignments) < MAX_ALIGNMENTS:
        i, j, edits = stack.pop()
        while moves[i * width + j] == _PAIR and base[i - 1] == derivative[j - 1]:
            i, j = i - 1, j - 1
        ways = moves[i * width + j]
        if not ways:
            alignments.append(edits)
        if ways & _PAIR:
            same = base[i - 1] == derivative[j - 1]
            stack.append(
                (i - 1, j - 1, edits if same else (Edit(i - 1, i, derivative[j - 1]), *edits))
            )
        if ways & _SWAP:
            stack.append((i - 2, j - 2, (Edit(i - 2, i, derivative[j - 2 : j]), *edits)))
        if ways & _DELETE:
            stack.append((i - 1, j, _extend(Edit(i - 1, i, ""), edits)))
        if ways & _INSERT:
            stack.append((i, j - 1, _extend(Edit(i, i, derivative[j - 1]), edits)))
    return alignments


def _extend(edit: Edit, edits: Alignment) -> Alignment:
    """Neighbouring insertions are one edit, and so are neighbouring deletions."""
    if edits and edits[0].start == edit.end:
        after = edits[0]
        if edit.start == after.end or not (edit.material or after.material):
            return (Edit(edit.start, after.end, edit.material + after.material), *edits[1:])
    return (edit, *edits)


def edge_readings(base: str, derivative: str) -> list[Alignment]:
    """The pair as a new ending or a new beginning. This is not always cheapest: "k to i" is
    cheaper than "delete k and add i", which may be the better analysis."""
    if base in derivative:
        starts = sorted({derivative.find(base), derivative.rfind(base)})
        return [affixed(base, derivative, start) for start in starts]
    size = len(base)
    head, tail = shared_start(base, derivative), shared_start(base[::-1], derivative[::-1])
    if head > tail:
        return [without_idle_edits(Edit(head, size, ""), Edit(size, size, derivative[head:]))]
    if tail > head:
        beginning = derivative[: len(derivative) - tail]
        return [without_idle_edits(Edit(0, 0, beginning), Edit(0, size - tail, ""))]
    return []


def affixed(base: str, derivative: str, start: int) -> Alignment:
    """The prefix and the suffix around a base that stands whole at `start` in the derivative."""
    size = len(base)
    prefix, suffix = derivative[:start], derivative[start + size :]
    return without_idle_edits(Edit(0, 0, prefix), Edit(size, size, suffix))


def without_idle_edits(*edits: Edit) -> Alignment:
    return tuple([edit for edit in edits if edit.material or edit.start < edit.end])


def shared_start(word: str, other: str) -> int:
    """The length of the start that they share."""
    if other.startswith(word):
        return len(word)
    for i, (segment, other_segment) in enumerate(zip(word, other, strict=False)):
        if segment != other_segment:
            return i
    return len(other)


def vowel_changes(base: str, edits: Alignment, nuclei: Sequence[bool]) -> list[Edit]:
    """The edits that put one nucleus for another."""
    return [
        edit
        for edit in edits
        if edit.is_substitution and nuclei[ord(base[edit.start])] and nuclei[ord(edit.material)]
    ]


def changes_inside(base: str, edits: Alignment) -> bool:
    return any(0 < edit.start < len(base) - 1 for edit in edits)


def sources(base: str, alignment: Alignment) -> list[int]:
    """For each segment of the derivative, its position (from 1) in the base, or 0."""
    positions = list(range(1, len(base) + 1))
    for start, end, material in reversed(alignment):
        if end - start == len(material):  # a substitution or a swap
            positions[start:end] = reversed(positions[start:end])
        else:
            positions[start:end] = [0] * len(material)
    return positions
