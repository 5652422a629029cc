"""A menu lists the changes that could make one edit. A reading of a pair has a menu for each of
its edits. Changes and menus are numbered, so that pairs with the same readings are handled once."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from sublex.operations.alignment import Edit
from sublex.operations.changes import Change
from sublex.operations.copying import CopyFinder, Host
from sublex.operations.descriptions import Describer, Repertoire
from sublex.operations.material import Fixed, Materials
from sublex.phonology.inventory import Inventory

Reading = tuple[int, ...]  # the numbers of its menus


class Menus:
    def __init__(
        self, inventory: Inventory, repertoire: Repertoire, edits: Iterable[tuple[str, str, Edit]]
    ) -> None:
        """`edits` are all those of the lexicon, each after its word and that word's shape."""
        substitutions: Counter[tuple[str, str]] = Counter()
        hosts: dict[str, dict[Host, None]] = {}
        for base, shape, (start, end, material) in edits:
            if start == end:
                hosts.setdefault(material, {})[base, shape] = None
            elif len(material) == 1:
                substitutions[base[start], material] += 1
        self.changes: dict[Any, int] = {}  # the number of each
        self.menus: list[list[int]] = []
        self.describer = Describer(inventory, repertoire, substitutions)
        self._by_content: dict[Hashable, int] = {}
        self._by_edit: dict[Hashable, int] = {}  # which saves working out the content again
        self._tones_spread = repertoire.extended and "tone" in inventory.names
        self._copies = CopyFinder(inventory, hosts)

    def of_edit(self, base: str, shape: str, edit: Edit, may_copy: bool) -> int:
        start, end, new = edit
        if start == end:
            copies = self._copies.parses(new, base, shape) if may_copy else ()
            key: Hashable = (shape, edit, copies)
            if key not in self._by_edit:
                self._by_edit[key] = self._insertion(shape, edit, copies)
        else:
            may_spread = self._tones_spread and len(new) == 1
            spreadings = self.describer.spreadings(base, shape, edit) if may_spread else ()
            key = (shape, edit, base[start:end], spreadings)
            if key not in self._by_edit:
                self._by_edit[key] = self._replacement(base, shape, edit, spreadings)
        return self._by_edit[key]

    def listed(self, changes: Iterable[Hashable]) -> int:
        """The menu of just these changes."""
        listed = tuple(changes)
        return self._menu(listed, lambda: listed)

    def _insertion(self, shape: str, edit: Edit, copies: tuple[Materials, ...]) -> int:
        sites = self.describer.sites(shape, edit.start)
        parses = ((Fixed(edit.material),), *copies)
        return self._menu((sites, parses), lambda: self.describer.insertions(sites, parses))

    def _replacement(self, base: str, shape: str, edit: Edit, others: tuple[Change, ...]) -> int:
        loci = self.describer.loci(shape, edit.start, edit.end)
        old = base[edit.start : edit.end]
        return self._menu(
            (loci, old, edit.material, others),
            lambda: (*self.describer.replacements(loci, old, edit.material), *others),
        )

    def _menu(self, content: Hashable, changes: Callable[[], Iterable[Hashable]]) -> int:
        number = self._by_content.setdefault(content, len(self.menus))
        if number == len(self.menus):
            self.menus.append([self._number(change) for change in changes()])
        return number

    def _number(self, change: Hashable) -> int:
        return self.changes.setdefault(change, len(self.changes))
