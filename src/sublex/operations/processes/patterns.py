"""What only the whole lexicon shows: particles before a prefix, and changes made everywhere."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.operations.alternations import EDGE, Everywhere, in_context
from sublex.operations.loci import Particle
from sublex.operations.processes.cuts import Cut, Pair
from sublex.phonology.classes import familiar_classes, is_internal
from sublex.phonology.inventory import Inventory, Values
from sublex.phonology.words import Words

LEAST_EVIDENCE = 6  # words
MOST_ERRORS = 0.05  # for each change that a rule makes
MOST_RULES = 4  # that are tried

Substitution = tuple[int, int, str]  # the pair, the place in its base, and the new segment


def find_particles(
    inventory: Inventory, pairs: Sequence[Pair], cuts: Sequence[Sequence[Cut]]
) -> dict[str, Particle]:
    """For each prefix that also turns up inside words, the beginnings that it follows there."""
    prefixes: Counter[str] = Counter()
    hosts: dict[str, Counter[str]] = {}
    for (base, _), ways in zip(pairs, cuts, strict=True):
        for start, end, material in {edit for cut in ways for edit in cut.edits}:
            if start == end == 0:
                prefixes[material] += 1
            elif start == end > 1:
                hosts.setdefault(material, Counter())[base[:start]] += 1
    found = {}
    for material, counts in hosts.items():
        if prefixes[material] >= LEAST_EVIDENCE:
            recurring = {start for start, count in counts.items() if count > 1}
            lengths = {len(start) for start in recurring}
            beginnings = Counter(base[:n] for base, _ in pairs for n in lengths if len(base) > n)
            particles = sorted(p for p in recurring if 3 * counts[p] >= beginnings[p])
            if sum(counts[particle] for particle in particles) >= LEAST_EVIDENCE:
                found[material] = Particle(tuple(particles))
    return found


def find_rules(
    inventory: Inventory, pairs: Sequence[Pair], cuts: Sequence[Sequence[Cut]]
) -> Iterator[Everywhere]:
    """Substitutions that are made wherever they can be, in the words that show them at all."""
    substitutions = _substitutions(pairs, cuts)
    for mapping in _mappings(inventory, substitutions):
        made = [one for pair in mapping.items() for one in substitutions[pair]]
        if len({row for row, _, _ in made}) >= LEAST_EVIDENCE:
            yield from _rule(inventory, pairs, mapping, made)


def find_alternations(
    inventory: Inventory, pairs: Sequence[Pair], cuts: Sequence[Sequence[Cut]]
) -> Iterator[tuple[Values, dict[str, str]]]:
    """A change of one feature in some consonants, with the substitutions that make it and more."""
    nuclei = inventory.nuclei()
    substitutions = _substitutions(pairs, cuts)
    families: dict[tuple[str, str], dict[str, str]] = {}
    alone = set()
    for old, new in sorted(substitutions, key=lambda pair: (-len(substitutions[pair]), pair)):
        if not (nuclei[ord(old)] or nuclei[ord(new)]):
            difference = inventory.difference(ord(old), ord(new))
            alone.add(difference)
            for value in difference:
                families.setdefault(value, {}).setdefault(old, new)
    for value, mapping in sorted(families.items()):
        if (value,) in alone and len(mapping) > 1 and not is_internal(value[0]):
            yield (value,), dict(sorted(mapping.items()))


def _substitutions(
    pairs: Sequence[Pair], cuts: Sequence[Sequence[Cut]]
) -> dict[tuple[str, str], list[Substitution]]:
    substitutions: dict[tuple[str, str], list[Substitution]] = {}
    for i, ((base, _), ways) in enumerate(zip(pairs, cuts, strict=True)):
        for start, end, new in ways[0].edits:
            if end - start == len(new) == 1:
                substitutions.setdefault((base[start], new), []).append((i, start, new))
    return substitutions


def _mappings(
    inventory: Inventory, substitutions: dict[tuple[str, str], list[Substitution]]
) -> list[dict[str, str]]:
    """Sets of substitutions that share a change of one feature, the commonest first."""
    families: dict[tuple[str, str], dict[str, str]] = {}
    for old, new in sorted(substitutions, key=lambda pair: (-len(substitutions[pair]), pair)):
        difference = inventory.difference(ord(old), ord(new))
        keys = [value for value in difference if not is_internal(value[0])]
        if not keys:  # letters, which are alike only in being vowels or not
            keys = [("nucleus", str(inventory.nuclei()[ord(old)])), (old, new)]
        for key in keys if len(substitutions[old, new]) > 1 else ():
            families.setdefault(key, {}).setdefault(old, new)
    distinct = dict.fromkeys(tuple(sorted(mapping.items())) for mapping in families.values())
    ranked = sorted(distinct, key=lambda pairs: -sum(len(substitutions[pair]) for pair in pairs))
    return [dict(mapping) for mapping in ranked[:MOST_RULES]]


def _rule(
    inventory: Inventory, pairs: Sequence[Pair], mapping: dict[str, str], made: list[Substitution]
) -> Iterator[Everywhere]:
    rows = sorted({row for row, _, _ in made})
    words = Words.of(inventory, [pairs[row][0] for row in rows])
    changed = np.zeros(words.grid.shape, bool)
    changed[np.searchsorted(rows, [row for row, _, _ in made]), [at for _, at, _ in made]] = True
    if changed.sum(axis=1).max() < 2:
        return  # one locus can say as much
    sites = np.isin(words.grid, [*map(ord, mapping)])
    suffixed = np.array([len(pairs[row][1]) > len(pairs[row][0]) for row in rows])
    sites[suffixed, words.lengths[suffixed] - 1] = False  # the base does not show their context
    before, after = (np.roll(words.grid, shift, axis=1)[sites] for shift in (1, -1))
    contexts, errors = _best_context(inventory, before, after, changed[sites])
    if errors <= MOST_ERRORS * len(made):
        members, values = _as_features(inventory, mapping)
        yield Everywhere("".join(mapping), "".join(mapping.values()), members, values, *contexts)


def _best_context(
    inventory: Inventory, before: Ints, after: Ints, changed: Bools
) -> tuple[tuple[Values, Values], int]:
    """The simplest classes on the left and right that best tell which sites change."""
    contexts = [(), EDGE, *(found.values for found in familiar_classes(inventory, 1))]
    members = np.array([in_context(inventory, c) | (not c) for c in contexts], np.float32)
    gains = (members[:, before] * np.where(changed, 1, -1)) @ members[:, after].T
    errors = changed.sum() - gains
    left, right = min(
        product(range(len(contexts)), repeat=2),
        key=lambda sides: errors[sides] + 2 * np.count_nonzero(sides),
    )
    return (contexts[left], contexts[right]), int(errors[left, right])


def _as_features(inventory: Inventory, mapping: dict[str, str]) -> tuple[Values, Values]:
    """The class that changes and its new values, if features can say it."""
    differences = [set(inventory.difference(ord(old), ord(new))) for old, new in mapping.items()]
    values = tuple(sorted(v for v in set.intersection(*differences) if not is_internal(v[0])))
    sources = frozenset(map(ord, mapping))
    classes = [found for found in familiar_classes(inventory, 3) if found.members == sources]
    return (classes[0].values, values) if values and classes and len(sources) > 1 else ((), ())
