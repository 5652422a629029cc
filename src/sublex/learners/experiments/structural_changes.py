"""What the two rival models share: they know a pair by its change, as our alignments give it.
With attributes, a word is compared only with words that have the same values."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats
from sublex.learners.lexicon import Entry, Lexicon
from sublex.operations.alignment import Costs, Edit, align, shared_start
from sublex.operations.processes.analogy import longest_shared
from sublex.phonology.words import Words


class StructuralChange(NamedTuple):
    old: str
    new: str
    edge: str  # "left" or "right" for a plain affix, whose place is fixed


class ChangeSite(NamedTuple):
    change: StructuralChange
    at: int


class Rival(ABC):
    def __init__(self, lexicon: Lexicon) -> None:
        self._inventory, self._attributes = lexicon.transcription.inventory, lexicon.attributes
        self._entries = [entry for entry in lexicon.in_order() if entry.weight]
        self._sites = self._analysed(self._entries)
        self._weights = np.array([entry.weight for entry in self._entries])
        self._bases = Words.of(self._inventory, [entry.base for entry in self._entries])
        self._peers: dict[tuple[str, ...], list[int]] = {}
        for row, entry in enumerate(self._entries):
            self._peers.setdefault(self._values(entry), []).append(row)

    def scores(self, entries: Sequence[Entry]) -> Floats:
        readable = [entry for entry in entries if entry.derivative]
        pairs = [entry.pair for entry in readable]
        sites = dict(zip(pairs, self._analysed(readable), strict=True))
        scores = np.zeros(len(entries))
        for number, entry in enumerate(entries):
            values = self._values(entry)
            if entry.derivative and values in self._peers:
                scores[number] = self._score(entry.base, sites[entry.pair], values)
        return np.where(scores > 0, scores, np.nan)

    @abstractmethod
    def _score(
        self, base: str, sites: tuple[ChangeSite, ...], values: tuple[str, ...]
    ) -> float: ...

    def _values(self, entry: Entry) -> tuple[str, ...]:
        return tuple(entry.columns[name].casefold() for name in self._attributes)

    def _analysed(self, entries: Sequence[Entry]) -> list[tuple[ChangeSite, ...]]:
        """One change for each pair, or two if a prefix or infix comes before the rest."""
        sites: list[tuple[ChangeSite, ...]] = [(_site(*entry.pair),) for entry in entries]
        inner = [i for i, (site,) in enumerate(sites) if site.change.edge != "right"]
        alignments = align(self._inventory, [entries[i].pair for i in inner], Costs())
        for i, ways in zip(inner, alignments, strict=True):
            base, derivative = entries[i].pair
            first, *_ = min(ways, key=lambda edits: (len(edits), edits))
            stem = longest_shared((base, derivative))
            if base.startswith(stem) and not derivative.startswith(stem):
                first = Edit(0, 0, derivative[: derivative.index(stem)])
            if first.start == first.end:
                bare = derivative[: first.start] + derivative[first.start + len(first.material) :]
                sites[i] = (_insertion(first), _site(base, bare))
        return sites


def _site(base: str, derivative: str) -> ChangeSite:
    """What lies between the shared start and the shared end."""
    head = shared_start(base, derivative)
    tail = shared_start(base[head:][::-1], derivative[head:][::-1])
    old, new = base[head : len(base) - tail], derivative[head : len(derivative) - tail]
    edge = ""
    if head == len(base):
        edge = "right"
    elif head == 0 and not old:
        edge = "left"
    return ChangeSite(StructuralChange(old, new, edge), head)


def _insertion(edit: Edit) -> ChangeSite:
    return ChangeSite(StructuralChange("", edit.material, "" if edit.start else "left"), edit.start)
