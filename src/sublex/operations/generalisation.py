"""Hypotheses that no single pair suggests. They show only as families of similar operations."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from sublex.operations.changes import Deletion, FeatureChange, Insertion, Mutation
from sublex.operations.harmony import harmonise, harmonise_at_a_distance, without_vowels
from sublex.operations.loci import LAST, Locus, Searched
from sublex.operations.operation import Members, Operation
from sublex.phonology.classes import NaturalClass, natural_classes
from sublex.phonology.words import Words

LEAST_EVIDENCE = 8  # words in a family
LEAST_SHARE = 0.9  # of them, that a class must get right
SAMPLE = 100  # of an operation's words, or up to twice as many
_LOCATED = (Insertion, Deletion, Mutation, FeatureChange)

FamilyKey = TypeVar("FamilyKey", bound=Hashable)


class Generalisation(NamedTuple):
    operation: Operation
    family: Members  # the operations that it could replace


def generalise(bases: Words, members: Members) -> list[Operation]:
    """Wider versions of whole operations."""
    classes = cache(lambda: natural_classes(bases.inventory, most_features=3))
    wider = [*searched(bases, members, classes), *harmonised(bases, members, at_a_distance=False)]
    return [generalisation.operation for generalisation in wider]


def searched(
    bases: Words, members: Members, classes: Callable[[], list[NaturalClass]]
) -> Iterator[Generalisation]:
    """The same change at several loci may be at the first or last segment of a class."""
    for (index, _), family in _families(members, _without_one_locus).items():
        locus = _searched_locus(bases, _sample(family), index, classes())
        if locus:
            yield Generalisation(_moved(next(iter(family)), index, locus), family)


def harmonised(
    bases: Words, members: Members, at_a_distance: bool = True
) -> Iterator[Generalisation]:
    """Affixes that differ only in their vowels may be one affix that agrees with the stem."""
    families = _families(members, lambda operation: [without_vowels(operation, bases.inventory)])
    for family in families.values():
        operations = list(harmonise(bases, _sample(family)))
        if at_a_distance and len(family) == 2:
            operations += harmonise_at_a_distance(bases.inventory, *family)
        yield from (Generalisation(operation, family) for operation in operations)


def _families(
    members: Members, keys: Callable[[Operation], Iterable[FamilyKey]]
) -> dict[FamilyKey, Members]:
    """The operations that share each key, if there are several, with words enough."""
    families: dict[FamilyKey, Members] = {}
    for operation, rows in members.items():
        for key in keys(operation):
            families.setdefault(key, {})[operation] = rows
    return {
        key: family
        for key, family in families.items()
        if len(family) > 1 and sum(map(len, family.values())) >= LEAST_EVIDENCE
    }


def _sample(family: Members) -> Members:
    return {operation: rows[:: max(1, len(rows) // SAMPLE)] for operation, rows in family.items()}


def _moved(operation: Operation, index: int, locus: Locus) -> Operation:
    """The operation with one of its changes at another locus."""
    changes = list(operation.changes)
    change = changes[index]
    assert isinstance(change, _LOCATED)
    changes[index] = replace(change, locus=locus)
    return Operation(tuple(changes))


def _without_one_locus(operation: Operation) -> Iterator[tuple[int, Operation]]:
    for index, change in enumerate(operation.changes):
        if isinstance(change, _LOCATED):
            yield index, _moved(operation, index, LAST)


def _searched_locus(
    bases: Words, family: Members, index: int, classes: list[NaturalClass]
) -> Searched | None:
    """The one that most often finds the place of the change with this index, if often enough."""
    words = bases[np.concatenate(list(family.values()))]
    spans = []
    for operation, rows in family.items():
        change = operation.changes[index]
        assert isinstance(change, _LOCATED)
        spans.append(change.locus.find(bases)[:, rows])
    start, end = np.concatenate(spans, axis=1)
    targets = np.bincount(words.at(start), minlength=len(bases.inventory)).tolist()
    enough = LEAST_SHARE * len(words)

    def has_the_targets(natural_class: NaturalClass) -> bool:
        return sum([targets[segment] for segment in natural_class.members]) >= enough

    def hits(locus: Searched) -> int:
        return int((locus.locate(words) == [start, end]).all(axis=0).sum())

    fitting = sorted(
        filter(has_the_targets, classes), key=lambda c: (len(c.values), -len(c.members))
    )
    loci = (Searched(which, c.values) for c in fitting for which in ("last", "first"))
    best = max(loci, key=hits, default=None)
    return best if best and hits(best) >= enough else None
