"""The words of a sublexicon that are most like a new word, to show what resemblance rests on."""

from bisect import bisect
from collections.abc import Sequence

from sublex.learners.lexicon import Trained
from sublex.operations.alignment import shared_start

MOST = 3


class Neighbours:
    def __init__(self, training: Sequence[Trained], edge: str) -> None:
        self._direction = -1 if edge == "right" else 1
        self._members: dict[str, list[tuple[str, str]]] = {}
        for row in training:
            pair = row.base[:: self._direction], f"{row.base} → {row.derivative}"
            self._members.setdefault(row.home, []).append(pair)
        for members in self._members.values():
            members.sort()

    def nearest(self, base: str, sublexicon: str) -> list[str]:
        """The pairs whose bases share the longest stretch with this one, at the edge."""
        members, inwards = self._members.get(sublexicon, []), base[:: self._direction]
        at = bisect(members, (inwards, ""))
        around = members[max(0, at - MOST) : at + MOST]
        shared = {pair: shared_start(inwards, other) for other, pair in around}
        return [pair for pair in sorted(shared, key=lambda p: -shared[p])[:MOST] if shared[pair]]
