"""Constraints for indexation, when the user gives none.

Faithfulness comes from the things that change. Markedness is then added, one constraint at a
time, until each word could have some ranking of its own. Cloning reconciles the words.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import parse_constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.covers import greedy_cover
from sublex.families import IO, OO
from sublex.grammars.cloning import unsettled
from sublex.grammars.demotion import to_bits
from sublex.grammars.tableaux import Support
from sublex.learners.ot.generation import GeneratedCandidates
from sublex.learners.ot.sketches import FEATURE_COST, Sketch, Sketcher, differing_span
from sublex.learners.ot.stem_changes import StemChange
from sublex.phonology.classes import is_familiar, is_internal
from sublex.phonology.inventory import Inventory

MOST_INDUCED = 30
MOST_FAILURES = 10  # words for which no constraint was found
SAMPLE = 10_000  # pairs on which constraints are compared
SEEDS = 3  # words whose losers suggest the constraints of one round
BEAM = 3  # of those, the ones that are made more specific
REFINEMENTS = 3
TIE_URGENCY = 0.1  # a tie is a choice between repairs, which can wait for another constraint
DISLIKE_OF_LISTS = 2.0  # a phonologist takes a longer constraint over a list of exceptions
WORTH_OF_A_WORD = 8.0  # in nats: about what a constraint for it alone would cost


def propose(
    vocabulary: Vocabulary,
    changes: Sequence[StemChange],
    candidates: GeneratedCandidates,
    pairs: Support,
    word: Ints,
) -> list[Constraint]:
    """`pairs` are of the candidates' rows, and `word` numbers the word of each pair."""
    defining, incidental = _changed_features(vocabulary.inventory, changes)
    faithfulness = []
    for feature in defining:
        faithfulness += _faithfulness(vocabulary, "Ident", feature)
    if any(not change.new for change in changes):
        faithfulness += _faithfulness(vocabulary, "Max")
    if any(not change.old for change in changes) or _affixes_differ(candidates):
        faithfulness += _faithfulness(vocabulary, "Dep")
    if any(len(change.old) == 2 for change in changes):
        faithfulness += _faithfulness(vocabulary, "Linearity")
    # Faithfulness to other features may be needed to choose among the ways of changing.
    familiar = [name.replace(" ", "_") for name in vocabulary.inventory.names if is_familiar(name)]
    others = [name for name in dict.fromkeys(incidental + familiar) if name not in defining]
    spare = [_faithfulness(vocabulary, "Ident", name) for name in others]
    induction = _Induction(vocabulary, candidates, pairs, word, spare, [*defining, *incidental])
    return induction.extend(faithfulness)


def _affixes_differ(candidates: GeneratedCandidates) -> bool:
    """Whether some candidates of one word add more segments than others."""
    made = candidates.forms.correspondences[IO]
    added = ((made.sources == 0) & (made.outputs.grid > 0)).sum(axis=1)
    return bool(((np.diff(added) != 0) & (np.diff(candidates.entry) == 0)).any())


def _changed_features(
    inventory: Inventory, changes: Sequence[StemChange]
) -> tuple[list[str], list[str]]:
    """The fewest features that show every substitution, and the others that change along with
    them. An empty name stands for the whole segment."""
    differences = []
    for change in filter(lambda change: change.is_substitution, changes):
        values = inventory.difference(ord(change.old), ord(change.new))
        names = {name.replace(" ", "_") for name, _ in values if not is_internal(name)}
        differences.append(names or {""})
    features = sorted(set().union(*differences), key=lambda name: (not is_familiar(name), name))
    shown = {}  # the substitutions that each feature shows
    for number, feature in enumerate(features):
        shown[number] = to_bits(np.array([feature in names for names in differences]))
    defining = [features[number] for number in greedy_cover(shown)]
    return defining, sorted(set(features).difference(defining, [""]))


def _faithfulness(vocabulary: Vocabulary, kind: str, feature: str = "") -> list[Constraint]:
    """One to the input and one to the base, with names such as Ident-OO(voice)."""
    label, definition = (f"({feature})", f"{kind} [{feature}]") if feature else ("", kind)
    lines = [f"{kind}-{family}{label} = {family}: {definition}" for family in (IO, OO)]
    return [_parsed(line, vocabulary) for line in lines]


def _parsed(line: str, vocabulary: Vocabulary) -> Constraint:
    constraint = parse_constraint(line, vocabulary)
    assert constraint
    return constraint


class _Gain(NamedTuple):
    helps: bool  # some word
    saving: float  # in description length


class _Induction:
    def __init__(
        self,
        vocabulary: Vocabulary,
        candidates: GeneratedCandidates,
        pairs: Support,
        word: Ints,
        spare: list[list[Constraint]],
        features: list[str],
    ) -> None:
        self._vocabulary, self._candidates = vocabulary, candidates
        self._pairs, self._word = pairs, word
        # Each feature's IO and OO faithfulness join together, on the merits of the first.
        self._spare = [(versions, self._marks(versions[:1])[:, 0]) for versions in spare]
        self._sketcher = Sketcher(vocabulary, features)
        self._constraint = cache(self._constraint_of)  # later rounds try many of the same
        numbers = np.unique(word).tolist()
        self._shuffled = np.array(sorted(numbers, key=lambda n: zlib.crc32(b"%d" % n)), int)
        self._sample = self._shuffled[np.bincount(word)[self._shuffled].cumsum() <= SAMPLE]

    def extend(self, constraints: list[Constraint]) -> list[Constraint]:
        marks, given_up = self._marks(constraints), list[int]()
        first = len(constraints)
        while len(constraints) - first < MOST_INDUCED and len(given_up) < MOST_FAILURES:
            left = unsettled(marks, self._word)
            unexplained = _unexplained(marks, left, self._word) & ~np.isin(self._word, given_up)
            if not unexplained.any():
                break
            seeds = self._shuffled[np.isin(self._shuffled, self._word[unexplained])][:SEEDS]
            added = self._best(seeds, marks, left, unexplained)
            if not added:
                given_up += seeds.tolist()
            constraints = constraints + added
            marks = np.hstack([marks, self._marks(added)])
        return constraints

    def _constraint_of(self, sketch: Sketch) -> Constraint:
        return _parsed(self._sketcher.text(sketch), self._vocabulary)

    def _marks(self, constraints: list[Constraint]) -> Ints:
        violations = self._candidates.violations(constraints)
        return np.sign(violations[self._pairs.losers] - violations[self._pairs.winners])

    def _best(self, seeds: Ints, marks: Ints, left: Bools, unexplained: Bools) -> list[Constraint]:
        """What gains most on a sample of the words, if anything helps one of them."""
        sampled = np.isin(self._word, [*seeds, *self._sample])
        urgency = np.where((marks < 0).any(axis=1), 1, TIE_URGENCY) * unexplained
        trial = _Trial(
            self._candidates,
            self._pairs[sampled],
            self._word[sampled],
            left[sampled],
            urgency[sampled],
        )
        gains: dict[Sketch, _Gain] = {}
        examples: dict[Sketch, str] = {}

        def weigh(sketches: Iterator[Sketch], example: str) -> None:
            for sketch in sketches:
                if sketch not in gains:
                    gains[sketch] = trial.gain(trial.marks(self._constraint(sketch)), sketch.cost)
                    examples[sketch] = example

        texts = self._candidates.texts
        for seed in seeds.tolist():
            winner, loser = self._clearest_pair(unexplained & (self._word == seed), marks)
            example = " to ".join(self._vocabulary.write([texts[winner], texts[loser]]))
            weigh(self._sketcher.outlines(texts[winner], texts[loser]), example)
        for _ in range(REFINEMENTS):
            for sketch in sorted(gains, key=gains.__getitem__, reverse=True)[:BEAM]:
                weigh(self._sketcher.refinements(sketch), examples[sketch])
        best = max(gains, key=gains.__getitem__)
        line = f"{self._sketcher.text(best)}  // it prefers {examples[best]}"
        gain, chosen = gains[best], [_parsed(line, self._vocabulary)]
        for constraints, spare_marks in self._spare:
            spare_gain = trial.gain(spare_marks[sampled], FEATURE_COST)
            if spare_gain > gain:
                gain, chosen = spare_gain, constraints
        return chosen if gain.helps else []

    def _clearest_pair(self, among: Bools, marks: Ints) -> tuple[int, int]:
        """A winner and a loser that differ little, the loser being more faithful if one is."""
        texts, pairs = self._candidates.texts, self._pairs[among]
        rows = zip(pairs.winners.tolist(), pairs.losers.tolist(), strict=True)
        is_tie = (marks[among].min(axis=1, initial=0) == 0).tolist()
        keys = {}
        for tie, (winner, loser) in zip(is_tie, rows, strict=True):
            start, end = differing_span(texts[winner], texts[loser])
            keys[winner, loser] = tie, end - start, texts[winner], texts[loser]
        return min(keys, key=keys.__getitem__)


def _unexplained(marks: Ints, left: Bools, word: Ints) -> Bools:
    """The pairs that call for another constraint: those with no W, or else, in a word that has no
    such pair, those with an L that demotion could not settle."""
    lacks_w = ~(marks > 0).any(axis=1)
    return lacks_w | (left & (marks < 0).any(axis=1) & ~np.isin(word, word[lacks_w]))


class _Trial:
    """Some words' pairs, on which constraints are tried."""

    def __init__(
        self,
        candidates: GeneratedCandidates,
        pairs: Support,
        word: Ints,
        left: Bools,
        urgency: Floats,
    ) -> None:
        rows, sides = np.unique(np.r_[pairs.winners, pairs.losers], return_inverse=True)
        self._winners, self._losers = sides.reshape(2, -1)
        self._forms = candidates.forms.select(rows)
        self._of_derivative = ~candidates.is_base[pairs.winners]
        words, self._word = np.unique(word, return_inverse=True)
        self._size, self._left = len(words), left
        totals = np.bincount(self._word, urgency)
        self._needs = urgency / np.maximum(totals, TIE_URGENCY)[self._word]

    def _words_of(self, pairs: Ints) -> Bools:
        return np.bincount(self._word[pairs], minlength=self._size) > 0

    def marks(self, constraint: Constraint) -> Ints:
        violations = constraint.condition.count(self._forms)
        marks = violations[self._losers] - violations[self._winners]
        return marks * self._of_derivative if constraint.scope == "derivative" else marks

    def gain(self, marks: Ints, cost: float) -> _Gain:
        """A constraint helps a word by the share of its unexplained pairs that it gives W, unless
        it gives L to an unsettled pair too. The words that it gives L must be listed apart."""
        with_w, with_l = np.flatnonzero(marks > 0), np.flatnonzero(marks < 0)
        covered = np.bincount(self._word[with_w], self._needs[with_w], self._size)
        is_blocked = self._words_of(with_l[self._left[with_l]])
        helped = covered[~is_blocked].sum()
        exceptions = np.count_nonzero(self._words_of(with_l) & (is_blocked | (covered == 0)))
        # A blocked word counts a little, so that the search goes on to constraints that spare it.
        worth = WORTH_OF_A_WORD * helped + covered[is_blocked].sum()
        listing = DISLIKE_OF_LISTS * _listing_cost(helped, int(exceptions))
        return _Gain(bool(helped > 0), round(worth - listing - cost, 6))


def _listing_cost(*sizes: float) -> float:
    """Of saying which class each word is in."""
    return sum(size * math.log(sum(sizes) / size) for size in sizes if size)
