"""How well each cell predicts each other, from the attested forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows
from sublex.learners.paradigms.forms import Edge
from sublex.learners.paradigms.grid import Grid
from sublex.operations.processes.analogy import Side, reach

MOST_CELLS = 100  # of one system: the best attested
MOST_LEXEMES = 3_000  # an even sample stands for more
MOST_RULES = 100  # between two cells, that are tried on other words than their own
LEAST_LEXEMES = 2  # that have both cells
LONGEST_CONTEXT = 4  # segments


@dataclass(frozen=True)
class Predictability:
    """The arrays are sources × targets, and NaN where too few lexemes have both."""

    cells: list[str]
    lexemes: Ints
    entropy: Floats  # of the rule, in bits, given the rules that could apply to the form
    accuracy: Floats  # with each lexeme left out in turn
    alike: Bools  # the forms are always the same

    def accuracy_between(self, cells: Sequence[str]) -> Floats:
        """With 0 for what was not measured."""
        numbers, accuracy = self._padded
        places = [numbers.get(cell, -1) for cell in cells]
        return accuracy[np.ix_(places, places)]

    @cached_property
    def _padded(self) -> tuple[dict[str, int], Floats]:
        numbers = {cell: number for number, cell in enumerate(self.cells)}
        return numbers, np.pad(np.nan_to_num(self.accuracy), (0, 1))

    def bases(self) -> list[tuple[str, float, float]]:
        """Each cell with its mean accuracy and entropy as the base of the others, the best first.
        A cell that it cannot be compared with counts as never predicted."""
        found = []
        for cell, accuracy, entropy in zip(self.cells, self.accuracy, self.entropy, strict=True):
            if not np.isnan(entropy).all():
                mean = float(np.nansum(accuracy)) / (len(self.cells) - 1)
                found.append((cell, mean, float(np.nanmean(entropy))))
        return sorted(found, key=lambda base: (-round(base[1], 9), round(base[2], 9)))

    def groups(self, related: Bools) -> list[list[str]]:
        """Sets of two or more cells that are all related to each other, both ways."""
        mutual = related & related.T
        found: list[list[int]] = []
        for cell in range(len(self.cells)):
            home = next((group for group in found if mutual[cell, group].all()), None)
            if home is None:
                found.append([cell])
            else:
                home.append(cell)
        return [[self.cells[cell] for cell in group] for group in found if len(group) > 1]


def measure(grid: Grid, lexemes: Ints, cells: Sequence[str]) -> Predictability:
    lexemes = lexemes[:: 1 + (len(lexemes) - 1) // MOST_LEXEMES]
    counts = dict(zip(grid.columns, grid.attested[lexemes].sum(axis=0).tolist(), strict=True))
    best = set(sorted(cells, key=lambda cell: -counts[cell])[:MOST_CELLS])
    cells = [cell for cell in cells if cell in best and counts[cell]]
    columns = np.array([grid.columns[cell] for cell in cells], int)
    attested = grid.attested[np.ix_(lexemes, columns)]
    shared = attested.T.astype(int) @ attested
    entropy, accuracy = np.full((2, *shared.shape), np.nan)
    alike = np.zeros(shared.shape, bool)
    pairs = [pair for pair in permutations(range(len(cells)), 2) if shared[pair] >= LEAST_LEXEMES]
    grid.rules.places(*columns[np.array(pairs, int).reshape(-1, 2).T])
    sources = cache(lambda source: _Source(grid, lexemes, columns[source]))
    for source, target in pairs:
        rows = np.flatnonzero(attested[:, source] & attested[:, target])
        rules = grid.rules.between(columns[source], columns[target])[lexemes[rows]]
        entropy[source, target], accuracy[source, target] = sources(source).judge(rows, rules)
        forms = grid.forms[np.ix_(lexemes[rows], columns[[source, target]])]
        alike[source, target] = (forms[:, 0] == forms[:, 1]).all()
    return Predictability(cells, shared, entropy, accuracy, alike)


class _Source:
    """The forms of one cell."""

    def __init__(self, grid: Grid, lexemes: Ints, column: int) -> None:
        self._grid, self._forms = grid, grid.forms[lexemes, column]
        self._attributes = grid.attributes[lexemes]
        self._at_the_right = grid.busy_edge is grid.index.right
        self._segments = grid.busy_edge.grid[self._forms]
        self._contexts = [
            distinct_rows(np.column_stack([self._attributes, self._segments[:, :size]]))[1]
            for size in range(1, LONGEST_CONTEXT + 1)
        ]
        self._fitting = cache(self._find_fitting)

    def judge(self, rows: Ints, rules: Ints) -> tuple[float, float]:
        numbers, taken, counts = np.unique(rules, return_inverse=True, return_counts=True)
        if len(numbers) == 1:
            return 0.0, 1.0
        common = np.argsort(-counts, kind="stable")[:MOST_RULES]
        fits = np.array([self._fitting(number)[rows] for number in numbers[common].tolist()]).T
        takes = taken[:, None] == common
        classes = self._applicable(rows, numbers[common], fits, takes)
        classes = np.column_stack([classes, self._attributes[rows]])
        return _entropy(taken, distinct_rows(classes)[1]), self._accuracy(rows, fits, takes)

    def _find_fitting(self, number: int) -> Bools:
        """Whether each form has the segments that a rule replaces."""
        left, right = self._grid.rules.listed[number]
        index = self._grid.index
        fits = index.lengths[self._forms] >= reach(left) + reach(right)
        return fits & self._has(index.left, left) & self._has(index.right, right)

    def _has(self, edge: Edge, side: Side) -> Bools | bool:
        found: Bools | bool = True
        for at, old, _ in side:
            for place, segment in enumerate(old, at):
                found = found & (edge.grid[self._forms, place] == ord(segment))
        return found

    def _applicable(self, rows: Ints, numbers: Ints, fits: Bools, takes: Bools) -> Ints:
        """Forms × rules, as bits. A rule could apply if it fits, next to a segment that it has been
        seen next to."""
        reaches = self._grid.rules.sizes[numbers, int(self._at_the_right)]
        neighbours = self._segments[rows][:, np.minimum(reaches, self._segments.shape[1] - 1)]
        each_rule = np.arange(len(numbers))
        seen = np.zeros((len(numbers), neighbours.max() + 1), bool)
        seen[np.nonzero(takes)[1], neighbours[takes]] = True
        return np.packbits(fits & seen[each_rule, neighbours], axis=1)

    def _accuracy(self, rows: Ints, fits: Bools, takes: Bools) -> float:
        """Each form takes the commonest rule that fits it, among the other forms that share its
        edge. A longer shared stretch outweighs a shorter one."""
        takers, rules = np.nonzero(takes)
        votes = np.zeros(takes.shape, np.float32)
        for contexts in [np.zeros(len(self._forms), int), *self._contexts]:
            contexts = contexts[rows]
            counts = np.zeros((contexts.max() + 1, takes.shape[1]), np.float32)
            np.add.at(counts, (contexts[takers], rules), 1)
            votes = (counts[contexts] - takes) * fits + votes / (
                1 + votes.sum(axis=1, keepdims=True)
            )
        is_top = (votes == votes.max(axis=1, keepdims=True)) & (votes > 0)
        return float(((is_top & takes).sum(axis=1) / np.maximum(is_top.sum(axis=1), 1)).mean())


def _entropy(outcomes: Ints, classes: Ints) -> float:
    """Conditional, in bits."""
    joint = np.unique(classes * (outcomes.max() + 1) + outcomes, return_counts=True)[1]
    sizes = np.bincount(classes)
    bits = (sizes @ np.log2(sizes) - joint @ np.log2(joint)) / len(outcomes)
    return max(0.0, round(float(bits), 9))
