"""The natural classes of an inventory, each under its simplest description."""

from dataclasses import dataclass

from sublex.phonology.inventory import Inventory, Values

# What phonologists reach for first, when two descriptions pick out the same segments.
_FAMILIAR = ("syllabic", "strident", "sonorant", "voice", "nasal", "stress", "back", "high")
MAX_CLASSES = 1_500


@dataclass(frozen=True)
class NaturalClass:
    values: Values
    members: frozenset[int]


def natural_classes(inventory: Inventory, most_features: int = 2) -> list[NaturalClass]:
    """Every set of attested segments that so many features pick out, simplest first."""
    single = _single_values(inventory)
    found = dict(single)
    newest = single
    for _ in range(most_features - 1):
        grown: dict[frozenset[int], Values] = {}
        for members, values in newest.items():
            for others, value in single.items():
                if (both := members & others) and both not in found:
                    grown.setdefault(both, values + value)
        found |= grown
        newest = grown
    return [NaturalClass(values, members) for members, values in found.items()][:MAX_CLASSES]


def _single_values(inventory: Inventory) -> dict[frozenset[int], Values]:
    def order(item: tuple[str, str]) -> tuple[bool, int, bool, int]:
        name, value = item
        familiar = [i for i, known in enumerate(_FAMILIAR) if known.startswith(name.lower())]
        rank = familiar[0] if familiar else len(_FAMILIAR)
        return value == "0", rank, value != "+", inventory.names.index(name)

    sets: dict[tuple[str, str], set[int]] = {}
    for name in inventory.names:
        for segment in inventory.attested:
            sets.setdefault((name, inventory.features[segment].get(name, "0")), set()).add(segment)
    found: dict[frozenset[int], Values] = {}
    for item in sorted(sets, key=order):
        if len(sets[item]) < len(inventory.attested):
            found.setdefault(frozenset(sets[item]), (item,))
    return found
