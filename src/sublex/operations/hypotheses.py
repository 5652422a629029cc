"""The whole operations that each pair suggests. A hypothesis takes one change from each menu of
one of the pair's readings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from math import prod

from sublex.operations.alignment import Alignment, Edit, WordPair, changes_inside, vowel_changes
from sublex.operations.changes import Change
from sublex.operations.descriptions import Repertoire
from sublex.operations.loci import shape_of_each
from sublex.operations.menus import Menus, Reading
from sublex.operations.operation import Operation
from sublex.operations.tiers import melodies, templates
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

BEAM = 36  # hypotheses for one reading: k edits allow some 10^k

Hypothesis = tuple[int, ...]  # the numbers of its changes


class Hypotheses:
    """`groups` are the pairs with equal readings, and `support` the groups behind each
    hypothesis."""

    def __init__(
        self,
        inventory: Inventory,
        pairs: Sequence[WordPair],
        alignments: Sequence[Sequence[Alignment]],
        repertoire: Repertoire,
    ) -> None:
        bases = [base for base, _ in pairs]
        shapes = shape_of_each(Words.of(inventory, bases))
        menus = Menus(inventory, repertoire, _edits(bases, shapes, alignments))
        nuclei = inventory.nuclei().tolist()
        groups: dict[tuple[Reading, ...], list[int]] = {}
        for row, pair in enumerate(pairs):
            readings = _readings(menus, pair, shapes[row], alignments[row], nuclei)
            groups.setdefault(tuple(readings), []).append(row)
        self.groups = list(groups.values())
        self._group_of = {row: group for group, rows in enumerate(self.groups) for row in rows}
        self._changes: list[Change] = list(menus.changes)
        self._costs = [change.cost for change in self._changes]
        ranked = self._rank_menus(menus.menus, groups)
        self._suggested = [list(_best_combinations(readings, ranked)) for readings in groups]
        self.support: dict[Hypothesis, set[int]] = {}
        for group, suggested in enumerate(self._suggested):
            for hypothesis in suggested:
                self.support.setdefault(hypothesis, set()).add(group)

    def _rank_menus(
        self, menus: list[list[int]], groups: dict[tuple[Reading, ...], list[int]]
    ) -> list[list[int]]:
        """Each menu's changes, those that most pairs offer first."""
        offers = [0] * len(self._changes)
        for readings, rows in groups.items():
            for change in {change for menu in chain(*readings) for change in menus[menu]}:
                offers[change] += len(rows)

        def preference(change: int) -> tuple[int, float, int]:
            return -offers[change], self._costs[change], change

        return [sorted(menu, key=preference) for menu in menus]

    def cost(self, hypothesis: Hypothesis) -> float:
        return round(sum([self._costs[change] for change in hypothesis]), 6)

    def pairs(self, hypothesis: Hypothesis) -> list[int]:
        return [pair for group in self.support[hypothesis] for pair in self.groups[group]]

    def simplest(self, operation: Operation, pairs: Iterable[int]) -> Operation:
        """The operation, or a simpler one that all these pairs suggest."""
        groups = {self._group_of[pair] for pair in pairs}
        suggested = self._suggested[min(groups)]
        shared = (hypothesis for hypothesis in suggested if groups <= self.support[hypothesis])
        best = min(shared, key=self.cost, default=None)
        if best is None or self.cost(best) >= operation.cost:
            return operation
        return self.operation(best)

    def operation(self, hypothesis: Hypothesis) -> Operation:
        return Operation(tuple(self._changes[change] for change in hypothesis))


def _edits(
    bases: Sequence[str], shapes: Sequence[str], alignments: Sequence[Sequence[Alignment]]
) -> Iterator[tuple[str, str, Edit]]:
    for base, shape, of_pair in zip(bases, shapes, alignments, strict=True):
        for edit in chain(*of_pair):
            yield base, shape, edit


def _readings(
    menus: Menus, pair: WordPair, shape: str, alignments: Sequence[Alignment], nuclei: list[bool]
) -> Iterator[Reading]:
    """Each alignment edit by edit, and with its vowels as one melody. Then the templates."""
    base, derivative = pair
    repertoire = menus.describer.repertoire
    for edits in alignments:
        # What is deleted cannot be copied: that would only disguise a smaller change.
        may_copy = repertoire.extended and all(edit.material for edit in edits)
        reading = tuple([menus.of_edit(base, shape, edit, may_copy) for edit in edits])
        yield reading
        vowels = vowel_changes(base, edits, nuclei) if repertoire.extended else []
        if vowels:
            others = (menu for menu, edit in zip(reading, edits, strict=True) if edit not in vowels)
            yield (menus.listed(melodies(menus.describer, base, shape, vowels)), *others)
    if repertoire.wholesale and changes_inside(base, alignments[0]):
        yield (menus.listed(templates(base, shape, derivative)),)


def _best_combinations(
    readings: Sequence[Reading], ranked: Sequence[Sequence[int]]
) -> Iterator[Hypothesis]:
    for reading in readings:
        menus = [ranked[menu] for menu in reading]
        widths = _widths(tuple(map(len, menus)))
        yield from product(*(menu[:width] for menu, width in zip(menus, widths, strict=True)))


@cache
def _widths(sizes: tuple[int, ...]) -> list[int]:
    """How many changes to take from each menu. A lone edit is described in every way."""
    if len(sizes) <= 1:
        return list(sizes)
    widths = [min(size, BEAM) for size in sizes]
    while prod(widths) > BEAM:
        widths[widths.index(max(widths))] -= 1
    return widths
