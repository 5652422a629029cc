"""How well each cell predicts each other, from the attested forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints, distinct_rows, places_in_runs
from sublex.learners.paradigms.forms import packed_pattern
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.rules import NO_RULE

CELLS_AT_ONCE = 4_000_000  # forms × rules, which bounds memory
MOST_CELLS = 120  # of one system: the best attested
MOST_LEXEMES = 3_000  # an even sample stands for more
MOST_RULES = 100  # between two cells, that are tried on other words than their own
LEAST_LEXEMES = 2  # that have both cells
LONGEST_CONTEXT = 4  # segments


class BaseScore(NamedTuple):
    """How well one cell predicts the others, on average."""

    cell: str
    accuracy: float
    entropy: float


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

    def bases(self) -> list[BaseScore]:
        """The best first. A cell that a base cannot be compared with counts as never predicted."""
        scores = []
        for cell, accuracy, entropy in zip(self.cells, self.accuracy, self.entropy, strict=True):
            if not np.isnan(entropy).all():
                mean = float(np.nansum(accuracy)) / (len(self.cells) - 1)
                scores.append(BaseScore(cell, mean, float(np.nanmean(entropy))))
        return sorted(scores, key=lambda base: (-round(base.accuracy, 9), round(base.entropy, 9)))

    def groups(self, related: Bools) -> list[list[str]]:
        """Sets of two or more cells that are all related to each other, both ways."""
        mutual = related & related.T
        groups: list[list[int]] = []
        for cell in range(len(self.cells)):
            home = next((group for group in groups if mutual[cell, group].all()), None)
            if home is None:
                groups.append([cell])
            else:
                home.append(cell)
        names = np.array(self.cells, object)
        return [names[group].tolist() for group in groups if len(group) > 1]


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
    is_measured = (shared >= LEAST_LEXEMES) & ~np.eye(len(cells), dtype=bool)
    step = max(1, CELLS_AT_ONCE // (len(lexemes) * min(len(lexemes), MOST_RULES)))
    for source, column in enumerate(columns):
        targets = np.flatnonzero(is_measured[source])
        rows, is_known = lexemes[attested[:, source]], attested[attested[:, source]]
        for start in range(0, len(targets), step):
            some = targets[start : start + step]
            rules = _RulesFromCell(grid, rows, column, columns[some], is_known[:, some])
            entropy[source, some], accuracy[source, some] = rules.entropy(), rules.accuracy()
        is_same = grid.forms[np.ix_(rows, columns)] == grid.forms[rows, column, None]
        alike[source] = (is_same | ~is_known).all(axis=0) & is_measured[source]
    return Predictability(cells, shared, entropy, accuracy, alike)


class _RulesFromCell:
    """The rules from one cell to some others. Matrices are forms × rules, target by target."""

    def __init__(self, grid: Grid, rows: Ints, source: int, targets: Ints, is_known: Bools) -> None:
        self._grid, self._is_known = grid, is_known  # forms × targets
        self._forms, self._attributes = grid.forms[rows, source], grid.attributes[rows]
        self._segments = grid.inflected_edge.grid[self._forms]
        places = grid.rules.places(np.full(len(targets), source), targets)
        self._taken = np.where(is_known, grid.rules.at(places, rows[:, None]), NO_RULE)
        self._targets, self._rules = self._commonest_rules()
        self._sizes = grid.rules.sizes(self._rules)
        self._starts = np.searchsorted(self._targets, np.arange(len(targets)))
        self._takes = self._taken[:, self._targets] == self._rules
        self._fits = self._fitting()

    def _commonest_rules(self) -> tuple[Ints, Ints]:
        """The target and the rule of each column."""
        span = len(self._grid.rules.listed)
        keys = np.arange(self._taken.shape[1]) * span + self._taken
        keys, counts = np.unique(keys[self._is_known], return_counts=True)
        keys = keys[np.lexsort((-counts, keys // span))]
        return np.divmod(keys[places_in_runs(keys // span) < MOST_RULES], span)

    def _fitting(self) -> Bools:
        """Whether each form has the segments that each rule replaces."""
        index = self._grid.index
        rules = [self._grid.rules.listed[number] for number in self._rules.tolist()]
        fits = index.lengths[self._forms, None] >= self._sizes.left_reach + self._sizes.right_reach
        at_left = [packed_pattern(rule.left) for rule in rules]
        at_right = [packed_pattern(rule.right) for rule in rules]
        for edge, patterns in ((index.left, at_left), (index.right, at_right)):
            masks, wanted = np.array(patterns, np.uint64).T
            fits &= (edge.segments[self._forms, None] & masks) == wanted
        return fits

    def _by_target(self, matrix: Array, combine: np.ufunc = np.add) -> Array:
        return combine.reduceat(matrix, self._starts, axis=1)

    def _could_apply(self) -> Bools:
        """A rule could apply if it fits, next to a segment that it has been seen next to."""
        is_suffixing = self._grid.inflected_edge is self._grid.index.right
        reaches = self._sizes.right_reach if is_suffixing else self._sizes.left_reach
        neighbours = self._segments[:, np.minimum(reaches, self._segments.shape[1] - 1)]
        takers, rules = np.nonzero(self._takes)
        seen = np.zeros((len(self._rules), neighbours.max() + 1), bool)
        seen[rules, neighbours[takers, rules]] = True
        return self._fits & seen[np.arange(len(seen)), neighbours]

    def entropy(self) -> Floats:
        """Forms are in one class if the same rules could apply, and their attributes are alike."""
        # A sum of random numbers stands for a set of rules, with the attributes.
        count = len(self._rules)
        codes = np.random.default_rng(0).integers(1 << 48, size=count + len(self._forms))
        of_rules, of_attributes = np.split(codes, [count])
        sums = self._by_target(self._could_apply() * of_rules)
        sums += of_attributes[self._contexts(0), None]
        _, targets = np.nonzero(self._is_known)
        _, classes = np.unique(sums[self._is_known] * MOST_CELLS + targets, return_inverse=True)
        with_rule = classes * len(self._grid.rules.listed) + self._taken[self._is_known]
        _, outcomes = np.unique(with_rule, return_inverse=True)
        bits = np.log2(np.bincount(classes)[classes] / np.bincount(outcomes)[outcomes])
        return (np.bincount(targets, bits) / np.bincount(targets)).round(9)

    def accuracy(self) -> Floats:
        """Each form takes the commonest rule that fits it, among the other forms that share its
        edge. A longer shared stretch outweighs a shorter one."""
        takers, rules = np.nonzero(self._takes)
        votes = np.zeros(self._takes.shape, np.float32)
        by_size = [self._contexts(size) for size in range(1, LONGEST_CONTEXT + 1)]
        for contexts in [np.zeros_like(self._forms), *by_size]:
            counts = np.zeros((contexts.max() + 1, len(self._rules)), np.float32)
            np.add.at(counts, (contexts[takers], rules), np.float32(1))
            votes /= (1 + self._by_target(votes)).take(self._targets, axis=1)
            of_others = counts[contexts]
            of_others[takers, rules] -= 1
            of_others *= self._fits
            votes += of_others
        most = self._by_target(votes, np.maximum).take(self._targets, axis=1)
        is_top = (votes == most) & (votes > 0)
        credit = self._by_target(is_top & self._takes) / np.maximum(self._by_target(is_top), 1)
        return credit.sum(axis=0) / self._is_known.sum(axis=0)

    def _contexts(self, size: int) -> Ints:
        """A number for each form's attributes and the segments at its edge."""
        _, kinds = distinct_rows(np.column_stack([self._attributes, self._segments[:, :size]]))
        return kinds
