"""Descriptions of a whole pair at once: as a melody over its nuclei, or a root in a template."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from sublex.operations.alignment import Edit
from sublex.operations.autosegmental import ProsodicMelody, Spreading, Template, VowelMelody
from sublex.operations.changes import Change
from sublex.operations.descriptions import Describer
from sublex.operations.loci import Consonant, Whole, consonants
from sublex.operations.material import Copy, Fixed, Material
from sublex.phonology.chart import PROSODIC
from sublex.phonology.inventory import Values
from sublex.phonology.prosody import NUCLEI

T = TypeVar("T")
LONGEST_MELODY = 4
ROOT_SIZES = range(2, 7)
NOT_ROOT = -1  # in place of a consonant's number


def melodies(
    describer: Describer, base: str, shape: str, substitutions: Sequence[Edit]
) -> Iterator[Change]:
    """Changes that make all these substitutions of one nucleus for another."""
    inventory = describer.inventory
    new = {edit.start: edit.material for edit in substitutions}
    nuclei = [new.get(i, base[i]) for i, role in enumerate(shape) if role in NUCLEI + ":"]
    changed: set[str] = set()  # the names of the features
    for place, segment in new.items():
        changed.update(dict(inventory.difference(ord(base[place]), ord(segment))))
    if not changed <= set(PROSODIC):
        yield from (VowelMelody("".join(melody), edge) for melody, edge in _from_edges(nuclei))
        return
    tier: list[Values] = []
    for nucleus in nuclei:
        features = inventory.features[ord(nucleus)]
        tier.append(tuple((name, features.get(name, "0")) for name in sorted(changed)))
    yield from (ProsodicMelody(melody, edge) for melody, edge in _from_edges(tier))
    if changed == {"tone"} and len(set(tier)) == 1:
        triggers = describer.bearers(base, shape, dict(tier[0])["tone"])
        yield from (Spreading(Whole(), "tone", trigger) for trigger in triggers)


def _from_edges(tier: Sequence[T]) -> Iterator[tuple[tuple[T, ...], str]]:
    """The shortest melody that gives this tier from the right, and that from the left. The run
    at the far edge needs only one element, which spreads."""
    runs = [len(list(run)) for _, run in groupby(tier)]
    by_edge = {"right": tier[runs[0] - 1 :]}
    if len(runs) > 1:
        by_edge["left"] = tier[: len(tier) - runs[-1] + 1]
    for edge, melody in by_edge.items():
        if len(melody) <= LONGEST_MELODY:
            yield tuple(melody), edge


def templates(base: str, shape: str, derivative: str) -> Iterator[Change]:
    """The derivative with slots for the root, matched from the left and from the right."""
    root = [base[i] for i in consonants(shape)]
    if len(root) not in ROOT_SIZES:
        return
    forward = _slots(root, derivative)
    mirrored = reversed(_slots(root[::-1], derivative[::-1]))
    backward = [NOT_ROOT if slot == NOT_ROOT else len(root) - 1 - slot for slot in mirrored]
    for slots in dict.fromkeys([tuple(forward), tuple(backward)]):
        if len(set(slots) - {NOT_ROOT}) >= max(2, len(root) - 2):
            yield Template(len(root), tuple(_material(slots, derivative)))


def _slots(root: Sequence[str], derivative: str) -> list[int]:
    """Which root consonant each segment is. Consonants may be doubled or dropped."""
    slots, matched = [], 0
    for i, segment in enumerate(derivative):
        due = matched  # the next consonant that has not been dropped
        while due < len(root) and root[due] not in derivative[i:]:
            due += 1
        if due < len(root) and root[due] == segment:
            matched = due + 1
        slots.append(matched - 1 if matched and root[matched - 1] == segment else NOT_ROOT)
    return slots


def _material(slots: Sequence[int], derivative: str) -> Iterator[Material]:
    for is_fixed, run in groupby(range(len(slots)), lambda place: slots[place] == NOT_ROOT):
        if is_fixed:
            yield Fixed("".join(derivative[place] for place in run))
        else:
            yield from (Copy(Consonant(slots[place])) for place in run)
