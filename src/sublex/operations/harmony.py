"""Allomorphs of an affix, restated as one affix whose vowels agree with the stem."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from sublex.arrays import Ints
from sublex.operations.changes import Insertion
from sublex.operations.loci import NUCLEUS_LOCI, Locus, Searched
from sublex.operations.material import Fixed, Harmonic, Material, Materials
from sublex.operations.operation import Members, Operation
from sublex.phonology.classes import is_familiar, is_internal
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

TRIGGERS = NUCLEUS_LOCI[:3]  # the last, the first and the stressed
LEAST_AGREEMENT = 0.9  # of the words, for a feature to harmonise


def without_vowels(operation: Operation, inventory: Inventory) -> Operation:
    """What the allomorphs of an affix have in common."""
    is_nucleus = inventory.chart.is_nucleus
    blanked = ("\0" if is_nucleus(inventory.symbols[ord(s)]) else s for s in _affix(operation))
    return _respelled(operation, map(Fixed, blanked))


def harmonise(bases: Words, allomorphs: Members) -> Iterator[Operation]:
    """One affix for each nucleus that settles all its vowels."""
    words = bases[np.concatenate(list(allomorphs.values()))]
    sizes = [len(rows) for rows in allomorphs.values()]
    slots = []  # for each place in the affix, the segment that each word has there
    for alternants in zip(*map(_affix, allomorphs), strict=True):
        slots.append(np.repeat(list(map(ord, alternants)), sizes))
    for trigger in TRIGGERS:
        parts = [_agreement(words, slot, trigger) for slot in slots]
        if all(parts):
            yield _respelled(next(iter(allomorphs)), filter(None, parts))


def harmonise_at_a_distance(
    inventory: Inventory, first: Operation, second: Operation
) -> Iterator[Operation]:
    """One of two allomorphs goes with a vowel of its own kind anywhere, and the other elsewhere."""
    for marked, default in ((first, second), (second, first)):
        slots = list(zip(_affix(marked), _affix(default), strict=True))
        differences = [set(inventory.difference(ord(b), ord(a))) for a, b in slots if a != b]
        shared = set.intersection(*differences) if differences else set()
        for name, value in sorted(shared):
            if is_familiar(name):
                trigger = Searched("last", ((inventory.chart.nucleus, "+"), (name, value)))
                parts = (
                    Fixed(a) if a == b else Harmonic(a + b, (name,), trigger, default=b)
                    for a, b in slots
                )
                yield _respelled(marked, parts)


def _affix(operation: Operation) -> str:
    """All the fixed segments that it inserts."""
    insertions = (change for change in operation.changes if isinstance(change, Insertion))
    return "".join(insertion.introduces for insertion in insertions)


def _respelled(operation: Operation, parts: Iterable[Material]) -> Operation:
    """The operation with each fixed segment that it inserts replaced by one of the parts."""
    supply = iter(parts)
    changes = []
    for change in operation.changes:
        if isinstance(change, Insertion):
            material: list[Material] = []
            for old in change.material:
                material += islice(supply, len(old.segments)) if isinstance(old, Fixed) else [old]
            change = replace(change, material=_joined(material))
        changes.append(change)
    return Operation(tuple(changes))


def _joined(parts: Iterable[Material]) -> Materials:
    """Neighbouring fixed parts become one."""
    joined: list[Material] = []
    for part in parts:
        last = joined[-1] if joined else None
        if isinstance(part, Fixed) and isinstance(last, Fixed):
            joined[-1] = Fixed(last.segments + part.segments)
        else:
            joined.append(part)
    return tuple(joined)


def _agreement(words: Words, chosen: Ints, trigger: Locus) -> Material | None:
    """One segment of the affix: fixed, or fully determined by the fewest shared features."""
    alternants = np.unique(chosen).tolist()
    if len(alternants) == 1:
        return Fixed(chr(alternants[0]))
    inventory, triggers = words.inventory, trigger.first_segments(words)
    agreement = {}
    for name in inventory.names:
        if not is_internal(name):
            values = inventory.values(name)
            agreement[name] = (values[triggers] == values[chosen]).mean()
    names = [name for name, share in agreement.items() if share >= LEAST_AGREEMENT]

    def tell_apart(names: list[str]) -> bool:
        bundles = zip(*(inventory.values(name)[alternants] for name in names), strict=True)
        return len(set(bundles)) == len(alternants)

    if not tell_apart(names):
        return None
    for dropped in sorted(names, key=agreement.__getitem__):
        fewer = [name for name in names if name != dropped]
        if tell_apart(fewer):
            names = fewer
    alternants = _completed(inventory, alternants, names)
    return Harmonic("".join(map(chr, alternants)), tuple(names), trigger)


def _completed(inventory: Inventory, alternants: list[int], names: list[str]) -> list[int]:
    """Add the language's vowels that are like the alternants, for values that they lack."""
    features = inventory.features
    shared = set.intersection(*(set(features[vowel].items()) for vowel in alternants))
    alike = [vowel for vowel in inventory.attested if shared <= features[vowel].items()]
    by_values = {
        tuple(map(features[vowel].get, names)): vowel for vowel in [*reversed(alike), *alternants]
    }
    return sorted(by_values.values())
