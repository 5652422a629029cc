"""What only the whole lexicon shows: particles before a prefix, and changes made everywhere."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.alignment import WordPair
from sublex.operations.alternations import EDGE, Everywhere, in_context
from sublex.operations.loci import Particle
from sublex.operations.processes.cuts import Cut
from sublex.phonology.classes import familiar_classes, is_internal
from sublex.phonology.inventory import Inventory, Values
from sublex.phonology.words import Words

LEAST_EVIDENCE = 6  # words
MOST_ERRORS = 0.05  # for each change that a rule makes
MOST_RULES = 4  # that are tried
CONTEXT_COST = 2  # the errors that a context on one side must save


class Occurrence(NamedTuple):
    """Where a substitution is made."""

    row: int
    place: int  # in the base


Substitutions = dict[tuple[str, str], list[Occurrence]]  # by the old and the new segment


def find_particles(pairs: Sequence[WordPair], cuts: Sequence[Sequence[Cut]]) -> dict[str, Particle]:
    """For each prefix that also turns up inside words, the beginnings that it follows there."""
    prefixes: Counter[str] = Counter()
    hosts: dict[str, Counter[str]] = {}
    for (base, _), ways in zip(pairs, cuts, strict=True):
        for start, end, material in {edit for cut in ways for edit in cut.edits}:
            if start == end == 0:
                prefixes[material] += 1
            elif start == end > 1:
                hosts.setdefault(material, Counter())[base[:start]] += 1
    particles = {}
    for material, counts in hosts.items():
        if prefixes[material] >= LEAST_EVIDENCE:
            recurring = {start for start, count in counts.items() if count > 1}
            lengths = {len(start) for start in recurring}
            beginnings = Counter(base[:n] for base, _ in pairs for n in lengths if len(base) > n)
            # A third of the words that begin with a particle must have the prefix after it.
            starts = sorted(start for start in recurring if 3 * counts[start] >= beginnings[start])
            if sum(counts[start] for start in starts) >= LEAST_EVIDENCE:
                particles[material] = Particle(tuple(starts))
    return particles


def find_substitutions(pairs: Sequence[WordPair], cuts: Sequence[Sequence[Cut]]) -> Substitutions:
    """Those of each pair's cheapest cut, the commonest first."""
    made: Substitutions = {}
    for row, ((base, _), (cheapest, *_)) in enumerate(zip(pairs, cuts, strict=True)):
        for edit in cheapest.edits:
            if edit.is_substitution:
                occurrence = Occurrence(row, edit.start)
                made.setdefault((base[edit.start], edit.material), []).append(occurrence)
    return {key: made[key] for key in sorted(made, key=lambda key: (-len(made[key]), key))}


def find_rules(
    inventory: Inventory, pairs: Sequence[WordPair], substitutions: Substitutions
) -> Iterator[Everywhere]:
    """Substitutions that are made wherever they can be, in the words that show them at all."""
    for mapping in _mappings(inventory, substitutions):
        made = [occurrence for key in mapping.items() for occurrence in substitutions[key]]
        rule = _rule(inventory, pairs, mapping, made)
        if rule:
            yield rule


def find_alternations(
    inventory: Inventory, substitutions: Substitutions
) -> Iterator[tuple[Values, dict[str, str]]]:
    """A change of one feature in some consonants, with the substitutions that make it and more."""
    nuclei = inventory.nuclei()
    families: dict[tuple[str, str], dict[str, str]] = {}
    differences = set()
    for old, new in substitutions:
        if not (nuclei[ord(old)] or nuclei[ord(new)]):
            difference = inventory.difference(ord(old), ord(new))
            differences.add(difference)
            for name, value in difference:
                families.setdefault((name, value), {}).setdefault(old, new)
    for (name, value), mapping in sorted(families.items()):
        change = ((name, value),)
        if change in differences and len(mapping) > 1 and not is_internal(name):
            yield change, dict(sorted(mapping.items()))


def _nameable_difference(inventory: Inventory, old: str, new: str) -> list[tuple[str, str]]:
    difference = inventory.difference(ord(old), ord(new))
    return [(name, value) for name, value in difference if not is_internal(name)]


def _mappings(inventory: Inventory, substitutions: Substitutions) -> list[dict[str, str]]:
    """Sets of recurring substitutions that share a change of one feature, the commonest first."""
    families: dict[tuple[str, str], dict[str, str]] = {}
    for (old, new), occurrences in substitutions.items():
        if len(occurrences) > 1:
            keys = _nameable_difference(inventory, old, new)
            if not keys:  # letters, which are alike only in being vowels or not
                keys = [("nucleus", str(inventory.nuclei()[ord(old)])), (old, new)]
            for key in keys:
                families.setdefault(key, {}).setdefault(old, new)
    distinct = dict.fromkeys(tuple(sorted(mapping.items())) for mapping in families.values())
    ranked = sorted(distinct, key=lambda keys: -sum(len(substitutions[key]) for key in keys))
    return [dict(mapping) for mapping in ranked[:MOST_RULES]]


def _rule(
    inventory: Inventory, pairs: Sequence[WordPair], mapping: dict[str, str], made: list[Occurrence]
) -> Everywhere | None:
    """The mapping in the context that says where it is made, if there is one."""
    rows_made, places = np.transpose(made)
    rows, words_made = np.unique(rows_made, return_inverse=True)
    if len(rows) < LEAST_EVIDENCE:
        return None
    showing = [pairs[row] for row in rows]
    words = Words.of(inventory, [base for base, _ in showing])
    changed = np.zeros(words.grid.shape, bool)
    changed[words_made, places] = True
    if changed.sum(axis=1).max() < 2:
        return None  # one locus can say as much
    sites = np.isin(words.grid, [*map(ord, mapping)])
    suffixed = np.array([len(derivative) > len(base) for base, derivative in showing])
    sites[suffixed, words.lengths[suffixed] - 1] = False  # the base does not show their context
    before = np.roll(words.grid, 1, axis=1)[sites]
    after = np.roll(words.grid, -1, axis=1)[sites]
    contexts, errors = _best_context(inventory, before, after, changed[sites])
    if errors > MOST_ERRORS * len(made):
        return None
    members, values = _as_features(inventory, mapping)
    return Everywhere("".join(mapping), "".join(mapping.values()), members, values, *contexts)


def _best_context(
    inventory: Inventory, before: Ints, after: Ints, changed: Bools
) -> tuple[tuple[Values, Values], int]:
    """The simplest classes on the left and right that best tell which sites change."""
    contexts = [(), EDGE, *(natural.values for natural in familiar_classes(inventory, 1))]
    members = np.array([in_context(inventory, context) for context in contexts], np.float32)
    members[0] = 1  # no context at all takes in the edge too
    gains = (members[:, before] * np.where(changed, 1, -1)) @ members[:, after].T
    errors = changed.sum() - gains
    left, right = min(
        product(range(len(contexts)), repeat=2),
        key=lambda sides: errors[sides] + CONTEXT_COST * np.count_nonzero(sides),
    )
    return (contexts[left], contexts[right]), int(errors[left, right])


def _as_features(inventory: Inventory, mapping: dict[str, str]) -> tuple[Values, Values]:
    """The class that changes and its new values, if features can say it."""
    differences = [set(_nameable_difference(inventory, *key)) for key in mapping.items()]
    values = tuple(sorted(set.intersection(*differences)))
    sources = frozenset(map(ord, mapping))
    if values and len(sources) > 1:
        for natural in familiar_classes(inventory, 3):
            if natural.members == sources:
                return natural.values, values
    return (), ()
