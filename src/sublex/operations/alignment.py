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
_PAIR, _INSERT, _DELETE, _SWAP = 1, 2, 4, 8


class Edit(NamedTuple):
    """`base[start:end]` becomes `material`."""

    start: int
    end: int
    material: str


Alignment = tuple[Edit, ...]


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


def align(
    inventory: Inventory, pairs: Sequence[tuple[Word, Word]], costs: Costs
) -> list[list[Alignment]]:
    table, swap = costs.table(inventory), round(costs.metathesis * _SCALE)
    by_size: dict[tuple[int, int], list[int]] = {}
    for i, (base, derivative) in enumerate(pairs):
        by_size.setdefault((len(base), len(derivative)), []).append(i)
    found: list[list[Alignment]] = [[] for _ in pairs]
    for rows in by_size.values():
        sides = (Words.of(inventory, [pairs[i][side] for i in rows]) for side in (0, 1))
        bases, derivatives = (words.grid[:, :-1] for words in sides)
        for i, moves in zip(rows, _cheapest_moves(bases, derivatives, table, swap), strict=True):
            found[i] = _trace(*pairs[i], moves.tobytes())
    return found


def _cheapest_moves(bases: Ints, derivatives: Ints, table: Ints, swap: int) -> Ints:
    """Edit distance for many pairs of one size. Each cell has a bit for each cheapest way in."""
    count, width = derivatives.shape
    inserted = np.pad(table[0][derivatives], ((0, 0), (1, 0))).cumsum(axis=1)
    moves = np.zeros((count, bases.shape[1] + 1, width + 1), np.uint8)
    moves[:, 0, 1:] = _INSERT
    earlier = above = inserted
    for i in range(bases.shape[1]):
        segment, previous = bases[:, i, None], bases[:, i - 1, None]
        ways = np.full((3, count, width + 1), 1 << 60)
        ways[0, :, 1:] = above[:, :-1] + table[segment, derivatives]
        ways[1] = above + table[segment, 0]
        if i:
            crossed = (derivatives[:, :-1] == segment) & (derivatives[:, 1:] == previous)
            swapped = earlier[:, :-2] + table[segment, previous] + swap
            ways[2, :, 2:] = np.where(crossed & (segment != previous), swapped, 1 << 60)
        saved = np.minimum.accumulate(ways.min(axis=0) - inserted, axis=1)
        earlier, above = above, saved + inserted
        paired, deleted, swaps = ways == above
        moves[:, i + 1] = paired * _PAIR + deleted * _DELETE + swaps * _SWAP
        moves[:, i + 1, 1:] += (saved[:, 1:] == saved[:, :-1]) * np.uint8(_INSERT)
    return moves


def _trace(base: str, derivative: str, moves: bytes) -> list[Alignment]:
    width = len(derivative) + 1
    found: list[Alignment] = []
    stack: list[tuple[int, int, Alignment]] = [(len(base), len(derivative), ())]
    while stack and len(found) < MAX_ALIGNMENTS:
        i, j, edits = stack.pop()
        while (ways := moves[i * width + j]) == _PAIR and base[i - 1] == derivative[j - 1]:
            i, j = i - 1, j - 1
        if not ways:
            found.append(edits)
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
    return found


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
    if (at := derivative.find(base)) >= 0:
        return [_around(base, derivative, i) for i in sorted({at, derivative.rfind(base)})]
    size = len(base)
    head, tail = shared_start(base, derivative), shared_start(base[::-1], derivative[::-1])
    ending = (Edit(head, size, ""), Edit(size, size, derivative[head:]))
    beginning = (Edit(0, 0, derivative[: len(derivative) - tail]), Edit(0, size - tail, ""))
    return [
        _real(edits)
        for edits, kept in ((ending, head), (beginning, tail))
        if kept > tail + head - kept
    ]


def _around(base: str, derivative: str, at: int) -> Alignment:
    size = len(base)
    return _real((Edit(0, 0, derivative[:at]), Edit(size, size, derivative[at + size :])))


def _real(edits: Alignment) -> Alignment:
    return tuple(edit for edit in edits if edit.material or edit.start < edit.end)


def shared_start(one: str, other: str) -> int:
    if other.startswith(one):
        return len(one)
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def sources(base: str, alignment: Alignment) -> list[int]:
    """For each segment of the derivative, its position (from 1) in the base, or 0."""
    found = list(range(1, len(base) + 1))
    for start, end, material in reversed(alignment):
        found[start:end] = (
            found[start:end][::-1] if end - start == len(material) else [0] * len(material)
        )
    return found
