"""Suffixes into their parts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import log

PASSES = 3
FAR_COMMONER = 4  # times


def split_off_linkers(counts: Mapping[str, int]) -> dict[str, tuple[str, ...]]:
    """A suffix that ends in a far commoner one is that suffix, after something of the stem's."""
    splits: dict[str, tuple[str, ...]] = {}
    for suffix, count in counts.items():
        splits[suffix] = (suffix,)
        for at in range(1, len(suffix) - 1):
            if counts.get(suffix[at:], 0) >= FAR_COMMONER * count:
                splits[suffix] = suffix[:at], suffix[at:]
                break
    return splits


def split_suffixes(suffixes: Iterable[str], segment_cost: float) -> dict[str, tuple[str, ...]]:
    """The parts that give the suffixes their shortest description. Each counts once, however
    common its cell is. `segment_cost` is what a segment costs to state, in nats."""
    splits: dict[str, tuple[str, ...]] = {suffix: (suffix,) for suffix in suffixes}
    uses = Counter(list(splits))
    for _ in range(PASSES):
        for suffix in sorted(splits, key=lambda suffix: (len(suffix), suffix)):
            uses.subtract(splits[suffix])
            splits[suffix] = _cheapest(suffix, uses, len(splits), segment_cost)
            uses.update(splits[suffix])
    return splits


def _cheapest(suffix: str, uses: Counter[str], stops: int, segment_cost: float) -> tuple[str, ...]:
    """The split that adds least to the description, given the parts that other suffixes use."""
    total = uses.total() + stops + 1
    best: list[tuple[float, tuple[str, ...]]] = [(0, ())]  # for each start of the suffix
    for end in range(1, len(suffix) + 1):
        ways = []
        for start, (length, parts) in enumerate(best):
            part = suffix[start:end]
            stating = 0 if uses[part] else segment_cost * (len(part) + 1)
            choosing = log(total / (uses[part] + 1))
            ways.append((round(length + stating + choosing, 9), (*parts, part)))
        best.append(min(ways))
    _, parts = best[-1]
    return parts
