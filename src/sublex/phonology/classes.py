"""The natural classes of an inventory, each under its simplest description."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sublex.phonology.chart import find_name
from sublex.phonology.inventory import Inventory, Values

# What phonologists reach for first, when two descriptions pick out the same segments.
_FAMILIAR = ("syllabic", "strident", "sonorant", "voice", "nasal", "stress", "back", "high")
_TEXTBOOK = (
    *_FAMILIAR,
    *("consonantal", "continuant", "approximant", "lateral", "labial", "coronal", "dorsal"),
    *("low", "front", "round", "tense", "atr", "long", "diphthong", "primary_stress"),
    *("spread_gl", "constricted_gl", "palatalized", "labialized"),
)
_INTERNAL = re.compile(r"letter|class\d|first_part|last_part|segment")
MAX_CLASSES = 1_500


@dataclass(frozen=True)
class NaturalClass:
    values: Values
    members: frozenset[int]


def natural_classes(
    inventory: Inventory,
    most_features: int = 2,
    names: Sequence[str] | None = None,
    signed: bool = False,
) -> list[NaturalClass]:
    """Every set of attested segments that so many features pick out, simplest first. They may
    be kept to some `names`, and to `signed` values."""
    single = _single_values(inventory, inventory.names if names is None else names, signed)
    classes = dict(single)
    newest = single
    for _ in range(most_features - 1):
        grown: dict[frozenset[int], Values] = {}
        for members, values in newest.items():
            for others, value in single.items():
                both = members & others
                if both and both not in classes:
                    grown.setdefault(both, values + value)
        classes |= grown
        newest = grown
    return [NaturalClass(values, members) for members, values in classes.items()][:MAX_CLASSES]


def _single_values(
    inventory: Inventory, names: Sequence[str], signed: bool
) -> dict[frozenset[int], Values]:
    def order(item: tuple[str, str]) -> tuple[bool, int, bool, int]:
        name, value = item
        familiar = [i for i, known in enumerate(_FAMILIAR) if known.startswith(name.lower())]
        rank = familiar[0] if familiar else len(_FAMILIAR)
        return value == "0", rank, value != "+", inventory.names.index(name)

    sets: dict[tuple[str, str], set[int]] = {}
    for name in names:
        for segment in inventory.attested:
            sets.setdefault((name, inventory.features[segment].get(name, "0")), set()).add(segment)
    classes: dict[frozenset[int], Values] = {}
    for name, value in sorted(sets, key=order):
        members = frozenset(sets[name, value])
        if len(members) < len(inventory.attested) and (value in "+-" or not signed):
            classes.setdefault(members, ((name, value),))
    return classes


def is_internal(name: str) -> bool:
    """Whether a feature only serves to keep segments apart, and would mean nothing to a reader."""
    return bool(_INTERNAL.fullmatch(name))


def is_familiar(name: str) -> bool:
    return find_name(name, _TEXTBOOK) is not None


def familiar_classes(inventory: Inventory, most_features: int) -> list[NaturalClass]:
    """The classes that can be named with the features that every textbook has."""

    def compute() -> list[NaturalClass]:
        names = [name for name in inventory.names if is_familiar(name)]
        return natural_classes(inventory, most_features, names, signed=True)

    return inventory.remember(("familiar", most_features), compute)
