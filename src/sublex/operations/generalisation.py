"""Hypotheses that no single pair suggests. They show only as families of similar operations."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from sublex.arrays import Ints
from sublex.operations.changes import Change, Deletion, FeatureChange, Insertion, Mutation
from sublex.operations.loci import LAST, NUCLEUS_LOCI, Locus, Searched
from sublex.operations.material import Fixed, Harmonic, Material
from sublex.operations.operation import Operation
from sublex.phonology.classes import NaturalClass, is_familiar, is_internal, natural_classes
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

Rows = Any  # a list or an array
Members = Mapping[Operation, Rows]  # the rows of the bases that each operation derives
LEAST_EVIDENCE = 8  # words in a family
LEAST_SHARE = 0.9  # of them, that the generalisation must get right
_LOCATED = (Insertion, Deletion, Mutation, FeatureChange)


def generalise(bases: Words, members: Members) -> Iterator[Operation]:
    classes = cache(lambda: natural_classes(bases.inventory, most_features=3))
    for operation, _ in (*searched(bases, members, classes), *harmonised(bases, members, False)):
        yield operation


def searched(
    bases: Words, members: Members, classes: Callable[[], list[NaturalClass]]
) -> Iterator[tuple[Operation, Members]]:
    """Operations at the first or last member of a class, each with those that it could replace."""
    for (index, _), family in _families(members, _without_one_locus):
        for operation in _search(bases, _sample(family), index, classes()):
            yield operation, family


def harmonised(
    bases: Words, members: Members, skips: bool = True
) -> Iterator[tuple[Operation, Members]]:
    """Likewise for affixes that harmonise, perhaps across vowels that harmony `skips`."""
    for _, family in _families(members, lambda op: [_without_vowels(op, bases.inventory)]):
        found = list(_harmonise(bases, _sample(family), NUCLEUS_LOCI[:3]))
        if skips and len(family) == 2:
            found += _harmonise_at_a_distance(bases, _sample(family))
        yield from ((operation, family) for operation in found)


def _families(members: Members, keys: Callable[[Operation], Iterable[Hashable]]) -> list[tuple]:  # type: ignore[type-arg]
    families: dict[Hashable, dict[Operation, Rows]] = {}
    for operation, rows in members.items():
        for key in keys(operation):
            families.setdefault(key, {})[operation] = rows
    return [
        (key, family)
        for key, family in families.items()
        if len(family) > 1 and sum(map(len, family.values())) >= LEAST_EVIDENCE
    ]


def _sample(family: Members) -> Members:
    return {op: np.array(rows[:: max(1, len(rows) // 100)]) for op, rows in family.items()}


def _moved(operation: Operation, index: int, locus: Locus) -> Operation:
    changes = list(operation.changes)
    changes[index] = replace(changes[index], locus=locus)  # type: ignore[type-var]
    return Operation(tuple(changes))


def _without_one_locus(operation: Operation) -> Iterator[Hashable]:
    for index, change in enumerate(operation.changes):
        if isinstance(change, _LOCATED):
            yield index, _moved(operation, index, LAST)


def _search(
    bases: Words, family: Members, index: int, classes: list[NaturalClass]
) -> Iterator[Operation]:
    """The same change at several loci may be at the first or last segment of a class."""
    words = bases[np.concatenate(list(family.values()))]
    spans = [op.changes[index].locus.find(bases)[:, rows] for op, rows in family.items()]  # type: ignore[attr-defined]
    start, end = np.concatenate(spans, axis=1)
    targets = np.bincount(words.at(start), minlength=len(bases.inventory)).tolist()
    enough = LEAST_SHARE * len(words)
    fitting = [c for c in classes if sum(targets[s] for s in c.members) >= enough]
    fitting.sort(key=lambda c: (len(c.values), -len(c.members)))
    loci = [Searched(which, c.values) for c in fitting for which in ("last", "first")]
    hits = [int((locus.locate(words) == [start, end]).all(axis=0).sum()) for locus in loci]
    if hits and max(hits) >= enough:
        yield _moved(next(iter(family)), index, loci[hits.index(max(hits))])


def _affix(operation: Operation) -> str:
    return "".join(c.introduces for c in operation.changes if isinstance(c, Insertion))


def _respelled(operation: Operation, parts: Iterable[Material]) -> Operation:
    """The operation with each fixed segment that it inserts replaced by one of the parts."""
    supply = iter(parts)

    def respell(change: Change) -> Change:
        if not isinstance(change, Insertion):
            return change
        material: list[Material] = []
        for old in change.material:
            for new in [next(supply) for _ in old.segments] if isinstance(old, Fixed) else [old]:
                if isinstance(new, Fixed) and material and isinstance(last := material[-1], Fixed):
                    material[-1] = Fixed(last.segments + new.segments)
                else:
                    material.append(new)
        return replace(change, material=tuple(material))

    return Operation(tuple(map(respell, operation.changes)))


def _without_vowels(operation: Operation, inventory: Inventory) -> Operation:
    is_nucleus = inventory.chart.is_nucleus
    blanked = ("\0" if is_nucleus(inventory.symbols[ord(s)]) else s for s in _affix(operation))
    return _respelled(operation, map(Fixed, blanked))


def _harmonise(bases: Words, family: Members, triggers: Sequence[Locus]) -> Iterator[Operation]:
    """Affixes that differ only in their vowels may be one affix that agrees with the stem."""
    words = bases[np.concatenate(list(family.values()))]
    sizes = [len(rows) for rows in family.values()]
    slots = [np.repeat([*map(ord, slot)], sizes) for slot in zip(*map(_affix, family), strict=True)]
    for trigger in triggers:
        parts = [_agreement(words, slot, trigger) for slot in slots]
        if all(parts):
            yield _respelled(next(iter(family)), filter(None, parts))


def _harmonise_at_a_distance(bases: Words, family: Members) -> Iterator[Operation]:
    """One of two allomorphs goes with a vowel of its own kind anywhere, and the other elsewhere."""
    inventory = bases.inventory
    for marked, default in (list(family), list(family)[::-1]):
        slots = list(zip(_affix(marked), _affix(default), strict=True))
        differences = [inventory.difference(ord(b), ord(a)) for a, b in slots if a != b]
        shared = set.intersection(*map(set, differences)) if differences else set()
        for name, value in sorted(v for v in shared if is_familiar(v[0])):
            trigger = Searched("last", ((inventory.chart.nucleus, "+"), (name, value)))
            parts = [Fixed(a) if a == b else Harmonic(a + b, (name,), trigger, b) for a, b in slots]
            yield _respelled(marked, parts)


def _agreement(words: Words, chosen: Ints, trigger: Locus) -> Material | None:
    """One segment of the affix: fixed, or fully determined by the fewest shared features."""
    alternants = np.unique(chosen).tolist()
    if len(alternants) == 1:
        return Fixed(chr(alternants[0]))
    triggers = words.at(trigger.find(words)[0])
    values = {
        name: words.inventory.values(name)
        for name in words.inventory.names
        if not is_internal(name)
    }
    agreement = {name: (own[triggers] == own[chosen]).mean() for name, own in values.items()}
    names = [name for name, share in agreement.items() if share >= LEAST_SHARE]

    def tell_apart(names: list[str]) -> bool:
        return len({tuple(values[n][a] for n in names) for a in alternants}) == len(alternants)

    if not tell_apart(names):
        return None
    for name in sorted(names, key=agreement.__getitem__):
        if tell_apart(fewer := [n for n in names if n != name]):
            names = fewer
    alternants = _completed(words.inventory, alternants, names)
    return Harmonic("".join(map(chr, alternants)), tuple(names), trigger)


def _completed(inventory: Inventory, alternants: list[int], names: list[str]) -> list[int]:
    """Add the language's vowels that are like the alternants, for values that they lack."""
    features = inventory.features
    shared = set.intersection(*({*features[a].items()} for a in alternants))
    alike = [n for n in inventory.attested if shared <= features[n].items()]
    by_values = {
        tuple(features[n].get(name) for name in names): n for n in [*alike[::-1], *alternants]
    }
    return sorted(by_values.values())
