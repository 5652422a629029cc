"""The greedy set cover. A set is an integer, with one bit for each of its elements."""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush


def greedy_cover(sets: Mapping[int, int]) -> list[int]:
    """The keys of sets that together have every element. Each adds the most that is still
    missing, and of equals the lowest key is taken."""
    chosen: list[int] = []
    covered = 0
    # A set's gain can only fall, so it is counted again only when it reaches the front.
    queue = [(-elements.bit_count(), key) for key, elements in sets.items() if elements]
    heapify(queue)
    while queue:
        last_gain, key = heappop(queue)
        gain = (sets[key] & ~covered).bit_count()
        if gain == -last_gain:
            chosen.append(key)
            covered |= sets[key]
        elif gain:
            heappush(queue, (-gain, key))
    return chosen
