"""Two older models, as baselines: minimal generalization and the generalized context model.

Both know a pair by its change, as our alignments give it. With attributes, a word is compared only
with words that have the same values.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows
from sublex.learners.lexicon import Entry, Lexicon
from sublex.operations.alignment import Costs, Edit, align, shared_start
from sublex.operations.processes.analogy import longest_shared
from sublex.phonology.distances import Neighbourhood
from sublex.phonology.words import Words

CONFIDENCE = 0.55  # of the lower limit on a rule's reliability
MOST_RULES = 1_000  # for one change at one place in a word
SENSITIVITY = 0.8  # the distance over which similarity falls to 1/e


class StructuralChange(NamedTuple):
    old: str
    new: str
    edge: str  # "left" or "right" for a plain affix, whose place is fixed


class Site(NamedTuple):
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
        sites = dict(zip((e.pair for e in readable), self._analysed(readable), strict=True))
        scores = [
            self._score(e.base, sites[e.pair], self._values(e))
            if e.derivative and self._values(e) in self._peers
            else 0.0
            for e in entries
        ]
        return np.where(np.array(scores) > 0, scores, np.nan)

    @abstractmethod
    def _score(self, base: str, sites: tuple[Site, ...], values: tuple[str, ...]) -> float: ...

    def _values(self, entry: Entry) -> tuple[str, ...]:
        return tuple(entry.columns[name].casefold() for name in self._attributes)

    def _analysed(self, entries: Sequence[Entry]) -> list[tuple[Site, ...]]:
        """One change for each pair, or two if a prefix or infix comes before the rest."""
        sites: list[tuple[Site, ...]] = [(_site(*entry.pair),) for entry in entries]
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


def _site(base: str, derivative: str) -> Site:
    """What lies between the shared start and the shared end."""
    head = shared_start(base, derivative)
    tail = shared_start(base[head:][::-1], derivative[head:][::-1])
    old, new = base[head : len(base) - tail], derivative[head : len(derivative) - tail]
    edge = "" if old else "right" if head == len(base) else "left" if head == 0 else ""
    return Site(StructuralChange(old, new, edge), head)


def _insertion(edit: Edit) -> Site:
    return Site(StructuralChange("", edit.material, "" if edit.start else "left"), edit.start)


class GeneralizedContext(Rival):
    """Nosofsky's model: the share of a word's similarity to the
    lexicon that comes from words with the same change."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._numbers: dict[tuple[StructuralChange, ...], int] = {}
        changes = [tuple(site.change for site in sites) for sites in self._sites]
        self._kinds = np.array([self._numbers.setdefault(c, len(self._numbers)) for c in changes])
        self._neighbours = {
            values: Neighbourhood(self._bases[np.array(rows)], graded=True)
            for values, rows in self._peers.items()
        }
        self._shares = cache(self._find_shares)

    def _score(self, base: str, sites: tuple[Site, ...], values: tuple[str, ...]) -> float:
        number = self._numbers.get(tuple(site.change for site in sites))
        return 0.0 if number is None else float(self._shares(base, values)[number])

    def _find_shares(self, base: str, values: tuple[str, ...]) -> Floats:
        rows, distances = self._peers[values], self._neighbours[values].distances(base)
        similarity = np.exp((distances.min() - distances) / SENSITIVITY) * self._weights[rows]
        return np.bincount(self._kinds[rows], similarity, len(self._numbers)) / similarity.sum()


class _Places(NamedTuple):
    """Every place in the lexicon at which one change could apply."""

    left: Ints  # the segments before it, from the nearest
    right: Ints
    weights: Floats
    hits: Floats  # the weight, where it does apply


class _Side(NamedTuple):
    """How the contexts of some places, on one side, compare with a word's."""

    ours: Ints  # the word's segments, from the nearest
    shared: Ints  # how many of them each place has
    segments: Ints  # and what it has next

    @classmethod
    def of(cls, context: str, others: Ints) -> "_Side":
        width = others.shape[1]
        ours = np.array([*map(ord, context), *[0] * width][:width])
        ends = (others != ours) | (others == 0)
        shared = ends.argmax(axis=1)
        return cls(ours, shared, others[np.arange(len(others)), shared].astype(int))

    def contexts(self, agreement: Ints) -> Ints:
        """As rules have them: the shared segments, and the features that the next one shares."""
        return np.column_stack([self.shared, agreement[self.ours[self.shared], self.segments]])

    def is_reached(self, rules: Ints, takers: Bools, agreement: Ints) -> Bools:
        """Whether each rule's own words differ enough for it to be generalized this far."""
        sizes = rules[:, :1]
        segments = np.where(self.shared > sizes, self.ours[sizes], self.segments)
        examples = segments[np.arange(len(rules)), takers.argmax(axis=1)]
        common = np.where(takers, agreement[examples[:, None], segments], -1)
        return np.bitwise_and.reduce(common, axis=1) & ~rules[:, 1] == 0


class MinimalGeneralization(Rival):
    """A form scores the confidence of the best rule that makes it, without impugnment or
    phonological rules. A prefix is judged only where nothing else changes. Only the rules that
    match the word are built.

    On each side of the change, a rule has some of the word's own segments, and then the features
    that the next one shares with those of the rule's words.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__(lexicon)
        self._takers: dict[StructuralChange, set[tuple[int, int]]] = {}
        for row, sites in enumerate(self._sites):
            for change, at in sites:
                self._takers.setdefault(change, set()).add((row, at))
        self._places = cache(self._find_places)

    def _score(self, base: str, sites: tuple[Site, ...], values: tuple[str, ...]) -> float:
        score, main = 1.0, sites[-1].change
        for change, at in sites[-1:] if main.old or main.new else sites:
            if change not in self._takers:
                return 0.0
            contexts = base[:at][::-1], base[at + len(change.old) :]
            score = min(score, self._confidence(self._places(change, values), *contexts))
        return score

    def _find_places(self, change: StructuralChange, values: tuple[str, ...]) -> _Places:
        rows, places, lefts, rights = [], [], [], []
        for row in self._peers[values]:
            base = self._entries[row].base
            starts = {"left": [0], "right": [len(base)]}.get(change.edge, range(len(base)))
            for at in (at for at in starts if base.startswith(change.old, at)):
                rows.append(row)
                places.append((row, at) in self._takers[change])
                lefts.append(base[:at][::-1])
                rights.append(base[at + len(change.old) :])
        left, right = (Words.of(self._inventory, side).grid for side in (lefts, rights))
        return _Places(left, right, self._weights[rows], self._weights[rows] * places)

    def _find_agreement(self) -> Ints:
        """Segments × segments: a bit for being the same, one for both being segments and not the
        edge of the word, and one for each feature that they share."""
        inventory = self._inventory
        bits = np.full((len(inventory), len(inventory)), 2, np.int64)
        for bit, name in enumerate(inventory.names[:61], 2):
            values = inventory.values(name)
            bits |= (values == values[:, None]).astype(np.int64) << bit
        bits[0] = bits[:, 0] = 0
        return bits | np.eye(len(inventory), dtype=np.int64)

    def _confidence(self, places: _Places, left: str, right: str) -> float:
        from scipy.special import stdtrit

        if not places.hits.any():
            return 0.0
        agreement = self._inventory.remember("agreement", self._find_agreement)
        sides = [_Side.of(left, places.left), _Side.of(right, places.right)]
        first, kinds = distinct_rows(np.column_stack([a for side in sides for a in side[1:]]))
        sides = [_Side(side.ours, side.shared[first], side.segments[first]) for side in sides]
        contexts = np.column_stack([side.contexts(agreement) for side in sides])
        scope, hits = np.bincount(kinds, places.weights), np.bincount(kinds, places.hits)
        rules = seeds = contexts[hits > 0]
        while len(rules) * len(seeds) <= 100 * MOST_RULES:
            wider = _generalized(rules, seeds)
            if len(wider) == len(rules) or len(wider) > MOST_RULES:
                break
            rules = wider
        covers = _covers(rules[:, :2], contexts[:, :2]) & _covers(rules[:, 2:], contexts[:, 2:])
        is_learned = sides[0].is_reached(rules[:, :2], covers & (hits > 0), agreement)
        is_learned &= sides[1].is_reached(rules[:, 2:], covers & (hits > 0), agreement)
        hits, scope = covers @ hits, covers @ scope
        reliability = (hits + 0.5) / (scope + 1)
        spread = np.sqrt(reliability * (1 - reliability) / scope)
        lower = reliability - stdtrit(np.maximum(scope - 1, 1), CONFIDENCE) * spread
        return float(lower[is_learned].max(initial=0))


def _generalized(rules: Ints, others: Ints) -> Ints:
    """What each rule has in common with each other."""
    one, other = rules[:, None], others[None]
    sides = []
    for size, features in ((0, 1), (2, 3)):
        shorter = np.minimum(one[..., size], other[..., size])
        masks = (np.where(r[..., size] == shorter, r[..., features], -1) for r in (one, other))
        sides += [shorter.ravel(), np.bitwise_and(*masks).ravel()]
    wider = np.column_stack(sides)
    wider = wider[np.lexsort(sides)]
    return wider[np.append(True, (wider[1:] != wider[:-1]).any(axis=1))]


def _covers(rules: Ints, contexts: Ints) -> Bools:
    """Rules × contexts, on one side."""
    sizes, masks = rules[:, :1], rules[:, 1:]
    return (contexts[:, 0] > sizes) | (
        (contexts[:, 0] == sizes) & (contexts[:, 1] & masks == masks)
    )


RIVALS: dict[str, type[Rival]] = {"mgl": MinimalGeneralization, "gcm": GeneralizedContext}
