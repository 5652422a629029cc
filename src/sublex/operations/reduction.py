"""From word pairs to the fewest operations that derive them all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.errors import Progress, quiet
from sublex.operations.alignment import Alignment, Costs, WordPair, align, edge_readings
from sublex.operations.cover import smallest_cover, unconsumed
from sublex.operations.descriptions import Repertoire
from sublex.operations.generalisation import generalise
from sublex.operations.hypotheses import Hypotheses, Hypothesis
from sublex.operations.operation import Members, Operation
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

# A hypothesis may derive pairs that did not suggest it, so some that look consumed are tried too:
RIVALS = 3  # so many for one set of pairs,
LEADERS = 40  # and so many of the most widely suggested


@dataclass(frozen=True)
class Reduction:
    operations: list[Operation]  # that of the largest sublexicon first
    homes: dict[WordPair, Operation]  # a pair is missing if its hypotheses were below the threshold
    proven_smallest: bool


class _Coverage(NamedTuple):
    plain: frozenset[int]  # the pairs derived without a vacuous step
    all: frozenset[int]


def find_operations(
    inventory: Inventory,
    pairs: Iterable[WordPair],
    repertoire: Repertoire,
    costs: Costs = Costs(),  # noqa: B008
    threshold: int = 1,
    progress: Progress = quiet,
) -> Reduction:
    counts = Counter(pairs)
    distinct = sorted(counts)
    lexicon = _Pairs(inventory, distinct, [counts[pair] for pair in distinct])
    progress("Aligning the pairs")
    alignments = _alignments(inventory, distinct, costs, repertoire.wholesale)
    progress("Forming hypotheses")
    hypotheses = Hypotheses(inventory, distinct, alignments, repertoire)
    progress("Reducing the hypotheses")
    pool = {}
    for hypothesis in _contenders(hypotheses, lexicon, threshold):
        operation = hypotheses.operation(hypothesis)
        pool[operation] = lexicon.coverage(operation, hypotheses.pairs(hypothesis))
    members, proven = lexicon.cover(pool)
    wider = generalise(lexicon.bases, members) if repertoire.extended else []
    if wider:
        pool |= {operation: lexicon.coverage(operation) for operation in wider}
        members, proven = lexicon.cover(pool)
    members = {hypotheses.simplest(operation, rows): rows for operation, rows in members.items()}
    homes = {distinct[row]: operation for operation, rows in members.items() for row in rows}
    return Reduction(list(members), homes, proven)


def _alignments(
    inventory: Inventory, pairs: list[WordPair], costs: Costs, wholesale: bool
) -> list[list[Alignment]]:
    """The cheapest ones, and the pair as affixation. It is also read as a new ending where that
    is allowed, or where the cheapest alignment turns a consonant into a vowel or the reverse."""
    nuclei = inventory.nuclei().tolist()

    def crosses(base: str, edits: Alignment) -> bool:
        return any(
            edit.is_substitution and nuclei[ord(base[edit.start])] != nuclei[ord(edit.material)]
            for edit in edits
        )

    alignments = []
    for (base, derivative), ways in zip(pairs, align(inventory, pairs, costs), strict=True):
        if wholesale or base in derivative or any(crosses(base, edits) for edits in ways):
            ways = ways + edge_readings(base, derivative)
        alignments.append(list(dict.fromkeys(ways)))
    return alignments


def _contenders(hypotheses: Hypotheses, lexicon: "_Pairs", threshold: int) -> list[Hypothesis]:
    """Single consumption, by the pairs that suggested each hypothesis."""
    group_sizes = [lexicon.size(group) for group in hypotheses.groups]
    rivals: dict[frozenset[int], list[Hypothesis]] = {}
    for hypothesis, groups in hypotheses.support.items():
        rivals.setdefault(frozenset(groups), []).append(hypothesis)
    supports = list(rivals)
    sizes = [sum(map(group_sizes.__getitem__, support)) for support in supports]
    large_enough = (i for i, size in enumerate(sizes) if size >= threshold)
    order = sorted(large_enough, key=lambda i: -sizes[i])
    simplest = {i: sorted(rivals[supports[i]], key=hypotheses.cost) for i in order}
    kept, leading = [], []
    for i in unconsumed(supports, order):
        kept += simplest[i][: RIVALS if sizes[i] > 2 else 1]
    for i in order:
        if 2 * sizes[i] > sizes[order[0]]:
            leading += simplest[i]
    return list(dict.fromkeys(kept + leading[:LEADERS]))


class _Pairs:
    def __init__(self, inventory: Inventory, pairs: Sequence[WordPair], counts: list[int]) -> None:
        self.bases = Words.of(inventory, [base for base, _ in pairs])
        self._derivatives = Words.of(inventory, [derivative for _, derivative in pairs])
        self._counts = counts
        # Segments × pairs: whether the derivative has the segment.
        self._has = np.zeros((len(inventory), len(pairs)), bool)
        self._has[self._derivatives.grid, np.arange(len(pairs))[:, None]] = True

    def size(self, rows: Iterable[int]) -> int:
        return sum([self._counts[row] for row in rows])

    def coverage(self, operation: Operation, suggested_by: Sequence[int] = ()) -> _Coverage:
        """The pairs that an operation derives.

        A step with no effect counts only if the operation is the rule wherever its steps could
        be seen. So "devoice" takes in words that are voiceless already if all the voiced ones
        devoice, and a change that a few words make cannot swallow the regular words.
        """
        needed = [ord(segment) for change in operation.changes for segment in change.introduces]
        rows = np.flatnonzero(self._has[needed].all(axis=0))
        derived, vacuous = operation.derives(self.bases[rows], self._derivatives[rows])
        plain = frozenset(rows[derived & (~vacuous | np.isin(rows, suggested_by))].tolist())
        if len(plain) < derived.sum():
            everywhere = operation.draft(self.bases)
            visible = np.dot(self._counts, everywhere.fits & ~everywhere.vacuous)
            if 2 * self.size(plain) > visible:
                return _Coverage(plain, frozenset(rows[derived].tolist()))
        return _Coverage(plain, plain)

    def cover(self, pool: dict[Operation, _Coverage]) -> tuple[Members, bool]:
        """The fewest operations, each with its own pairs: the larger takes what two derive."""
        sizes = {operation: self.size(coverage.all) for operation, coverage in pool.items()}
        ranked = sorted(pool, key=lambda operation: (-sizes[operation], operation.preference))
        cover = smallest_cover([pool[operation].all for operation in ranked])
        chosen = [ranked[i] for i in cover.chosen]
        home = np.full(len(self._counts), -1)
        # Later claims override earlier ones, and a plain derivation beats a vacuous one.
        smallest_first = list(enumerate(chosen))[::-1]
        for i, operation in smallest_first:
            home[list(pool[operation].all)] = i
        for i, operation in smallest_first:
            home[list(pool[operation].plain)] = i
        members = {op: np.flatnonzero(home == i).tolist() for i, op in enumerate(chosen)}
        order = sorted(members, key=lambda op: (-self.size(members[op]), op.preference))
        return {op: members[op] for op in order if members[op]}, cover.proven_smallest
