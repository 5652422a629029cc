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
from sublex.phonology.prosody import NUCLEI

T = TypeVar("T")
LONGEST_MELODY = 4
ROOT_SIZES = range(2, 7)


def melodies(
    describer: Describer, base: str, shape: str, substitutions: Sequence[Edit]
) -> Iterator[Change]:
    """Changes that make all these substitutions of one nucleus for another."""
    inventory = describer.inventory
    new = {edit.start: edit.material for edit in substitutions}
    nuclei = [new.get(i, base[i]) for i, role in enumerate(shape) if role in NUCLEI + ":"]
    changed = {n for i, s in new.items() for n, _ in inventory.difference(ord(base[i]), ord(s))}
    if not changed <= set(PROSODIC):
        yield from (VowelMelody("".join(melody), edge) for melody, edge in _from_edges(nuclei))
        return
    features = [inventory.features[ord(nucleus)] for nucleus in nuclei]
    values = [tuple((name, own.get(name, "0")) for name in sorted(changed)) for own in features]
    yield from (ProsodicMelody(melody, edge) for melody, edge in _from_edges(values))
    if changed == {"tone"} and len(set(values)) == 1:
        triggers = describer.bearers(base, shape, values[0][0][1])
        yield from (Spreading(Whole(), "tone", trigger) for trigger in triggers)


def _from_edges(tier: Sequence[T]) -> Iterator[tuple[tuple[T, ...], str]]:
    """The shortest melody that gives this tier from the right, and that from the left."""
    runs = [len(list(run)) for _, run in groupby(tier)]
    options = [(tier[runs[0] - 1 :], "right"), (tier[: len(tier) - runs[-1] + 1], "left")]
    yield from ((tuple(m), e) for m, e in options[: min(len(runs), 2)] if len(m) <= LONGEST_MELODY)


def templates(base: str, shape: str, derivative: str) -> Iterator[Change]:
    """The derivative with slots for the root, matched from the left and from the right."""
    root = [base[i] for i in consonants(shape)]
    if len(root) not in ROOT_SIZES:
        return
    forward = _slots(root, derivative)
    backward = [len(root) - 1 - i if i >= 0 else i for i in _slots(root[::-1], derivative[::-1])][
        ::-1
    ]
    for slots in dict.fromkeys([tuple(forward), tuple(backward)]):
        if len(set(slots) - {-1}) >= max(2, len(root) - 2):
            yield Template(len(root), tuple(_material(slots, derivative)))


def _slots(root: Sequence[str], derivative: str) -> list[int]:
    """Which root consonant each segment is, or -1. Consonants may be doubled or dropped."""
    slots, at = [], 0
    for i, segment in enumerate(derivative):
        dropped = next((j for j in range(at, len(root)) if root[j] in derivative[i:]), len(root))
        if root[dropped : dropped + 1] == [segment]:
            at = dropped + 1
        slots.append(at - 1 if at and root[at - 1] == segment else -1)
    return slots


def _material(slots: Sequence[int], derivative: str) -> Iterator[Material]:
    for fixed, run in groupby(zip(slots, derivative, strict=True), lambda item: item[0] < 0):
        if fixed:
            yield Fixed("".join(segment for _, segment in run))
        else:
            yield from (Copy(Consonant(slot)) for slot, _ in run)
