"""Albright and Hayes's minimal generalization, as a baseline."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.learners.experiments.structural_changes import ChangeSite, Rival, StructuralChange
from sublex.learners.lexicon import Lexicon
from sublex.phonology.words import Words

CONFIDENCE = 0.55  # of the lower limit on a rule's reliability
MOST_RULES = 1_000  # for one change at one place in a word
MOST_COMPARISONS = 100_000  # of rules with words, in one round of generalization
MOST_FEATURES = 61  # which leaves two bits of an integer for other things

# The context on one side is two columns: how many of the word's segments it has, and a bit for each
# thing that the next segment shares with the word's. A rule has the left one and then the right.
_LEFT, _RIGHT = slice(0, 2), slice(2, 4)


class _Places(NamedTuple):
    """Every place in the lexicon at which one change could apply."""

    left: Ints  # the segments before it, from the nearest
    right: Ints
    weights: Floats
    hits: Floats  # the weight, where it does apply


class _Contexts(NamedTuple):
    """How the contexts of some places, on one side, compare with a word's."""

    ours: Ints  # the word's segments, from the nearest
    shared: Ints  # how many of them each place has
    segments: Ints  # and what it has next

    @classmethod
    def of(cls, context: str, others: Ints) -> "_Contexts":
        width = others.shape[1]
        ours = np.array([ord(segment) for segment in context[:width].ljust(width, "\0")])
        ends = (others != ours) | (others == 0)
        shared = ends.argmax(axis=1)
        return cls(ours, shared, others[np.arange(len(others)), shared].astype(int))

    def select(self, places: Ints) -> "_Contexts":
        return _Contexts(self.ours, self.shared[places], self.segments[places])

    def as_rules(self, agreement: Ints) -> Ints:
        """As rules have them: the shared segments, and the features that the next one shares."""
        return np.column_stack([self.shared, agreement[self.ours[self.shared], self.segments]])

    def is_reached(self, rules: Ints, takers: Bools, agreement: Ints) -> Bools:
        """Whether each rule's own words differ enough for it to be generalized this far."""
        sizes, masks = rules.T
        segments = np.where(self.shared > sizes[:, None], self.ours[sizes, None], self.segments)
        examples = segments[np.arange(len(rules)), takers.argmax(axis=1)]
        common = np.where(takers, agreement[examples[:, None], segments], -1)
        return (np.bitwise_and.reduce(common, axis=1) & ~masks) == 0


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

    def _score(self, base: str, sites: tuple[ChangeSite, ...], values: tuple[str, ...]) -> float:
        score, main = 1.0, sites[-1].change
        for change, at in sites[-1:] if main.old or main.new else sites:
            if change not in self._takers:
                return 0.0
            contexts = base[:at][::-1], base[at + len(change.old) :]
            score = min(score, self._confidence(self._places(change, values), *contexts))
        return score

    def _find_places(self, change: StructuralChange, values: tuple[str, ...]) -> _Places:
        rows, applies, lefts, rights = [], [], [], []
        for row in self._peers[values]:
            base = self._entries[row].base
            starts = {"left": [0], "right": [len(base)]}.get(change.edge, range(len(base)))
            for at in starts:
                if base.startswith(change.old, at):
                    rows.append(row)
                    applies.append((row, at) in self._takers[change])
                    lefts.append(base[:at][::-1])
                    rights.append(base[at + len(change.old) :])
        left, right = (Words.of(self._inventory, side).grid for side in (lefts, rights))
        return _Places(left, right, self._weights[rows], self._weights[rows] * applies)

    def _find_agreement(self) -> Ints:
        """Segments × segments: a bit for being the same, one for both being segments and not the
        edge of the word, and one for each feature that they share."""
        inventory = self._inventory
        bits = np.full((len(inventory), len(inventory)), 2, np.int64)
        for bit, name in enumerate(inventory.names[:MOST_FEATURES], 2):
            values = inventory.values(name)
            bits |= (values == values[:, None]).astype(np.int64) << bit
        bits[0] = bits[:, 0] = 0
        return bits | np.eye(len(inventory), dtype=np.int64)

    def _confidence(self, places: _Places, before: str, after: str) -> float:
        """Of the best rule that matches a word with these segments around the change."""
        if not places.hits.any():
            return 0.0
        agreement = self._inventory.remember("agreement", self._find_agreement)
        left, right = _Contexts.of(before, places.left), _Contexts.of(after, places.right)
        firsts, kinds = _pooled(left, right)
        left, right = left.select(firsts), right.select(firsts)
        contexts = np.hstack([left.as_rules(agreement), right.as_rules(agreement)])
        scope, hits = np.bincount(kinds, places.weights), np.bincount(kinds, places.hits)
        rules = _rules_from(contexts[hits > 0])
        covers = _covers(rules[:, _LEFT], contexts[:, _LEFT])
        covers &= _covers(rules[:, _RIGHT], contexts[:, _RIGHT])
        takers = covers & (hits > 0)
        is_learned = left.is_reached(rules[:, _LEFT], takers, agreement)
        is_learned &= right.is_reached(rules[:, _RIGHT], takers, agreement)
        return float(_lower_limit(covers @ hits, covers @ scope)[is_learned].max(initial=0))


def _pooled(left: _Contexts, right: _Contexts) -> tuple[Ints, Ints]:
    """The first of each kind of place that compares alike with the word, and each place's kind."""
    digits = np.array([left.shared, left.segments, right.shared, right.segments])
    keys = np.ravel_multi_index(tuple(digits), digits.max(axis=1) + 1)
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts, kinds


def _lower_limit(hits: Array, scope: Array) -> Floats:
    """On the reliability of each rule, which is less for one that rests on few words."""
    from scipy.special import stdtrit

    reliability = (hits + 0.5) / (scope + 1)
    spread = np.sqrt(reliability * (1 - reliability) / scope)
    return reliability - stdtrit(np.maximum(scope - 1, 1), CONFIDENCE) * spread


def _rules_from(seeds: Ints) -> Ints:
    """Generalize the words' own contexts until nothing is new, or the rules are too many."""
    rules = seeds
    while len(rules) * len(seeds) <= MOST_COMPARISONS:
        wider = _generalized(rules, seeds)
        if len(wider) == len(rules) or len(wider) > MOST_RULES:
            break
        rules = wider
    return rules


def _generalized(rules: Ints, others: Ints) -> Ints:
    """What each rule has in common with each other, without repetitions."""
    columns = []
    for side in (_LEFT, _RIGHT):
        our_sizes, our_masks = rules[:, side].T[:, :, None]
        their_sizes, their_masks = others[:, side].T
        # The shorter context stays. There the longer one has the word's own segment.
        masks = np.where(our_sizes <= their_sizes, our_masks, -1)
        masks &= np.where(their_sizes <= our_sizes, their_masks, -1)
        columns += [np.minimum(our_sizes, their_sizes).ravel(), masks.ravel()]
    wider = np.array(columns).take(np.lexsort(columns), axis=1)
    is_new = np.append(True, (wider[:, 1:] != wider[:, :-1]).any(axis=0))
    return wider[:, is_new].T


def _covers(rules: Ints, contexts: Ints) -> Bools:
    """Rules × contexts, on one side."""
    (rule_sizes, rule_masks), (sizes, masks) = rules.T[:, :, None], contexts.T
    has_features = (masks & rule_masks) == rule_masks
    return (sizes > rule_sizes) | ((sizes == rule_sizes) & has_features)
