"""The operations that each pair suggests.

An analysis of a pair is a list of menus, one for each edit, and a hypothesis takes one change from
each menu. Changes and menus are numbered, so that pairs with the same analyses are handled once.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import Any

from sublex.operations.alignment import Alignment, Edit
from sublex.operations.changes import Change
from sublex.operations.copying import CopyFinder, Reading
from sublex.operations.descriptions import Describer, Repertoire
from sublex.operations.material import Fixed
from sublex.operations.operation import Operation
from sublex.operations.tiers import melodies, templates
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.words import Words

BEAM = 36  # hypotheses for one analysis: k edits allow some 10^k

Analysis = tuple[int, ...]
Hypothesis = tuple[int, ...]


class Hypotheses:
    """`groups` are the pairs with equal analyses, and `support` the groups behind each
    hypothesis."""

    def __init__(
        self,
        inventory: Inventory,
        pairs: Sequence[tuple[Word, Word]],
        alignments: Sequence[Sequence[Alignment]],
        repertoire: Repertoire,
    ) -> None:
        distinct, which = Words.of(inventory, [base for base, _ in pairs]).shapes
        shapes = [distinct[i] for i in which.tolist()]
        edits = (
            (base, shape, edit)
            for (base, _), shape, ways in zip(pairs, shapes, alignments, strict=True)
            for alignment in ways
            for edit in alignment
        )
        menus = Menus(inventory, repertoire, edits)
        groups: dict[tuple[Analysis, ...], list[int]] = {}
        for i, (pair, shape, own) in enumerate(zip(pairs, shapes, alignments, strict=True)):
            groups.setdefault(tuple(menus.analyses(*pair, shape, own)), []).append(i)
        self.groups = list(groups.values())
        self._changes: list[Change] = list(menus.changes)
        self._costs = [change.cost for change in self._changes]
        ranked = self._rank_menus(menus.menus, groups)
        self._group_of = {pair: group for group, own in enumerate(self.groups) for pair in own}
        self._suggested = [
            [h for analysis in analyses for h in _best_combinations([ranked[m] for m in analysis])]
            for analyses in groups
        ]
        self.support: dict[Hypothesis, set[int]] = {}
        for group, suggested in enumerate(self._suggested):
            for hypothesis in suggested:
                self.support.setdefault(hypothesis, set()).add(group)

    def _rank_menus(
        self, menus: list[list[int]], groups: dict[tuple[Analysis, ...], list[int]]
    ) -> list[list[int]]:
        """Each menu's changes, those that most pairs offer first."""
        offers = [0] * len(self._changes)
        for analyses, members in groups.items():
            for change in {c for analysis in analyses for menu in analysis for c in menus[menu]}:
                offers[change] += len(members)
        return [sorted(menu, key=lambda c: (-offers[c], self._costs[c], c)) for menu in menus]

    def cost(self, hypothesis: Hypothesis) -> float:
        return round(sum([self._costs[change] for change in hypothesis]), 6)

    def pairs(self, hypothesis: Hypothesis) -> list[int]:
        return [pair for group in self.support[hypothesis] for pair in self.groups[group]]

    def simplest(self, operation: Operation, pairs: Iterable[int]) -> Operation:
        """The operation, or a simpler one that all these pairs suggest."""
        groups = {self._group_of[pair] for pair in pairs}
        shared = (h for h in self._suggested[min(groups)] if groups <= self.support[h])
        best = min(shared, key=self.cost, default=None)
        return (
            operation if best is None or self.cost(best) >= operation.cost else self.operation(best)
        )

    def operation(self, hypothesis: Hypothesis) -> Operation:
        return Operation(tuple(self._changes[change] for change in hypothesis))


def _best_combinations(menus: Sequence[Sequence[int]]) -> Iterator[Hypothesis]:
    widths = _widths(tuple(map(len, menus)))
    return product(*(menu[:width] for menu, width in zip(menus, widths, strict=True)))


@cache
def _widths(sizes: tuple[int, ...]) -> list[int]:
    """How many changes to take from each menu. A lone edit is described in every way."""
    widths = [min(size, BEAM) for size in sizes] if len(sizes) > 1 else list(sizes)
    while len(widths) > 1 and prod(widths) > BEAM:
        widths[widths.index(max(widths))] -= 1
    return widths


class Menus:
    """The changes that could make each edit, as numbered lists of numbered changes."""

    def __init__(
        self, inventory: Inventory, repertoire: Repertoire, edits: Iterable[tuple[str, str, Edit]]
    ) -> None:
        """`edits` are all those of the lexicon, each after its word and that word's shape."""
        substitutions: Counter[tuple[str, str]] = Counter()
        hosts: dict[str, dict[tuple[str, str], None]] = {}
        for base, shape, (start, end, material) in edits:
            if start == end:
                hosts.setdefault(material, {})[base, shape] = None
            elif len(material) == 1:
                substitutions[base[start], material] += 1
        self.changes: dict[Any, int] = {}
        self.menus: list[list[int]] = []
        self._numbers: dict[Hashable, int] = {}
        self.describer = Describer(inventory, repertoire, substitutions.elements())
        self._extended = repertoire.extended
        self._tonal = "tone" in inventory.names
        self._nuclei = inventory.nuclei().tolist()
        self._copies = CopyFinder(inventory, {m: list(bases) for m, bases in hosts.items()})

    def analyses(
        self, base: str, derivative: str, shape: str, alignments: Sequence[Alignment]
    ) -> Iterator[Analysis]:
        for alignment in alignments:
            # What is deleted cannot be copied: that would only disguise a smaller change.
            copies = self._extended and all(edit.material for edit in alignment)
            analysis = tuple([self.of_edit(base, shape, edit, copies) for edit in alignment])
            yield analysis
            if self._extended and (
                vowels := [e for e in alignment if self._changes_nucleus(base, e)]
            ):
                menu = self.listed(melodies(self.describer, base, shape, vowels))
                yield (
                    menu,
                    *(m for m, e in zip(analysis, alignment, strict=True) if e not in vowels),
                )
        if self.describer.repertoire.wholesale and any(
            0 < edit.start < len(base) - 1 for edit in alignments[0]
        ):
            yield (self.listed(templates(base, shape, derivative)),)

    def _changes_nucleus(self, base: str, edit: Edit) -> bool:
        start, end, new = edit
        return (
            end - start == len(new) == 1
            and self._nuclei[ord(base[start])]
            and self._nuclei[ord(new)]
        )

    def of_edit(self, base: str, shape: str, edit: Edit, may_copy: bool) -> int:
        start, end, new = edit
        if start == end:
            copies = self._copies.readings(new, base, shape) if may_copy else ()
            key: Hashable = (shape, edit, copies)
            return self._numbers.get(key) or self._note(key, self._insertion(shape, edit, copies))
        tonal = self._tonal and self._extended and len(new) == 1
        spreadings = self.describer.spreadings(base, shape, edit) if tonal else ()
        key = (shape, edit, base[start:end], spreadings)
        return self._numbers.get(key) or self._note(
            key, self._replacement(base, shape, edit, spreadings)
        )

    def _insertion(self, shape: str, edit: Edit, copies: Sequence[Reading]) -> int:
        sites, materials = (
            self.describer.sites(shape, edit.start),
            ((Fixed(edit.material),), *copies),
        )
        return self._menu((sites, materials), lambda: self.describer.insertions(sites, materials))

    def _replacement(self, base: str, shape: str, edit: Edit, others: tuple[Change, ...]) -> int:
        loci, old = self.describer.loci(shape, edit.start, edit.end), base[edit.start : edit.end]
        return self._menu(
            (loci, old, edit.material, others),
            lambda: (*self.describer.replacements(loci, old, edit.material), *others),
        )

    def listed(self, changes: Iterable[Hashable]) -> int:
        listed = tuple(changes)
        return self._menu(listed, lambda: listed)

    def _menu(self, key: Hashable, changes: Callable[[], Iterable[Hashable]]) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.menus)
            self.menus.append([self.changes.setdefault(c, len(self.changes)) for c in changes()])
        return self._numbers[key]

    def _note(self, key: Hashable, menu: int) -> int:
        self._numbers[key] = menu
        return menu
