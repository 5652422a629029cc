"""The words of a sublexicon that are most like a new word, to show what resemblance rests on."""

from bisect import bisect
from collections.abc import Sequence

from sublex.learners.lexicon import Trained
from sublex.operations.alignment import shared_start

MOST_NEIGHBOURS = 3


class Neighbours:
    def __init__(self, training: Sequence[Trained], edge: str) -> None:
        self._direction = -1 if edge == "right" else 1
        # Each sublexicon's pairs, sorted by their bases as read from the edge.
        self._members: dict[str, list[tuple[str, str]]] = {}
        for row in training:
            member = row.base[:: self._direction], f"{row.base} → {row.derivative}"
            self._members.setdefault(row.home, []).append(member)
        for members in self._members.values():
            members.sort()

    def nearest(self, base: str, sublexicon: str) -> list[str]:
        """The pairs whose bases share the longest stretch with this one, at the edge."""
        members, from_edge = self._members.get(sublexicon, []), base[:: self._direction]
        place = bisect(members, (from_edge, ""))
        around = members[max(0, place - MOST_NEIGHBOURS) : place + MOST_NEIGHBOURS]
        shared = {pair: shared_start(from_edge, other) for other, pair in around}
        closest = sorted(shared, key=shared.__getitem__, reverse=True)
        return [pair for pair in closest[:MOST_NEIGHBOURS] if shared[pair]]
