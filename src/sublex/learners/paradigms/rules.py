"""The rules between the columns of a grid of forms."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.learners.paradigms.forms import FormIndex
from sublex.operations.processes.analogy import Rule, reach, rule_between

PAIRS_AT_ONCE = 500_000
NO_RULE = -1


class RuleSizes(NamedTuple):
    """An entry for each of some rules. All but the last count segments."""

    left_reach: Ints
    right_reach: Ints
    lost: Ints
    gained: Ints
    processes: Ints


class RuleBook:
    """The rule between two cells in each row, worked out when that pair is first asked for."""

    def __init__(self, forms: Ints, index: FormIndex) -> None:
        self._forms, self._index = forms, index
        self.listed: list[Rule] = []
        self._numbers: dict[Rule, int] = {}
        self._by_difference: dict[int, int] = {}
        self._sizes = np.zeros((0, len(RuleSizes._fields)), np.int16)
        cells = self._forms.shape[1]
        self._pairs = np.full((cells, cells), -1, np.int32)  # their places in the table
        self._table = np.zeros((0, len(self._forms)), np.int32)  # pairs of cells × rows
        self._used = 0

    def between(self, source: int, target: int) -> Ints:
        """For each row, the number of its rule, or NO_RULE if it lacks either form."""
        (place,) = self.places(np.array([source]), np.array([target]))
        return self._table[place]

    def places(self, sources: Ints, targets: Ints) -> Ints:
        """Where these pairs of cells are kept. Asking for many at once is quickest."""
        is_new = self._pairs[sources, targets] < 0
        if is_new.any():
            width = len(self._pairs)
            new = np.unique((sources * width + targets)[is_new])
            step = max(1, PAIRS_AT_ONCE // len(self._forms))
            for start in range(0, len(new), step):
                self._add(*np.divmod(new[start : start + step], width))
        return self._pairs[sources, targets]

    def at(self, places: Ints, rows: Ints) -> Ints:
        return self._table.take(places.astype(np.intp) * len(self._forms) + rows)

    def _number(self, base: str, derivative: str) -> int:
        rule = rule_between(base, derivative)
        if rule not in self._numbers:
            self._numbers[rule] = len(self.listed)
            self.listed.append(rule)
        return self._numbers[rule]

    def sizes(self, rules: Ints) -> RuleSizes:
        new = []
        for left, right in self.listed[len(self._sizes) :]:
            lost = sum(len(change.old) for change in left + right)
            gained = sum(len(change.new) for change in left + right)
            new.append((reach(left), reach(right), lost, gained, len(left + right)))
        if new:
            self._sizes = np.vstack([self._sizes, np.array(new, np.int16)])
        return RuleSizes(*self._sizes[rules].T)

    def _add(self, sources: Ints, targets: Ints) -> None:
        bases, derivatives = self._forms.T[sources], self._forms.T[targets]
        has_both = (bases > 0) & (derivatives > 0)
        end = self._used + len(sources)
        if end > len(self._table):
            larger = np.empty((2 * end, len(self._forms)), np.int32)  # it takes memory as it fills
            larger[: self._used] = self._table[: self._used]
            self._table = larger
        block = self._table[self._used : end]
        block[:] = NO_RULE
        block[has_both] = self._numbered(bases[has_both], derivatives[has_both])
        self._pairs[sources, targets] = np.arange(self._used, end)
        self._used = end

    def _numbered(self, bases: Ints, derivatives: Ints) -> Ints:
        """Pairs of forms that differ alike have one rule, which is read off the first of them."""
        differences, first, which = np.unique(
            self._index.differences(bases, derivatives), return_index=True, return_inverse=True
        )
        texts, known = self._index.texts, self._by_difference
        numbers = []
        examples = zip(bases[first].tolist(), derivatives[first].tolist(), strict=True)
        for difference, (base, derivative) in zip(differences.tolist(), examples, strict=True):
            if difference not in known:
                known[difference] = self._number(texts[base], texts[derivative])
            numbers.append(known[difference])
        return np.array(numbers, np.int32)[which]
