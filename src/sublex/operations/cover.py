"""Consumption as set cover: the fewest sets that together contain everything."""

from collections import Counter
from collections.abc import Iterable, Sequence
from collections.abc import Set as AbstractSet
from itertools import chain
from typing import NamedTuple

import numpy as np

from sublex.covers import greedy_cover

MAX_NODES = 200  # a limit on work and not on time, so that results do not depend on the machine
MAX_EXACT = 20_000  # memberships left after the easy steps


class Cover(NamedTuple):
    chosen: list[int]
    proven_smallest: bool


def unconsumed(sets: Sequence[AbstractSet[int]], order: Iterable[int]) -> list[int]:
    """Single consumption: the sets that are not within one that comes earlier in the order."""
    kept: list[int] = []
    holders: dict[int, list[AbstractSet[int]]] = {}
    for i in order:
        elements = sets[i]
        if not elements:
            continue
        # A set that has all these elements has the first of them.
        if not any(elements <= other for other in holders.get(next(iter(elements)), ())):
            kept.append(i)
            for element in elements:
                holders.setdefault(element, []).append(elements)
    return kept


def smallest_cover(sets: Sequence[AbstractSet[int]]) -> Cover:
    """Multiple consumption. Among covers of one size, sets early in the list are preferred."""
    chosen: list[int] = []
    live = dict(enumerate(sets))
    # The easy steps: take each set that alone has some element, and drop those that are consumed.
    while True:
        holders = Counter(chain.from_iterable(live.values()))
        held_once = {element for element, count in holders.items() if count == 1}
        needed = [i for i, elements in live.items() if not held_once.isdisjoint(elements)]
        covered = set().union(*(live[i] for i in needed))
        chosen += needed
        rest = [live.get(i, set()) - covered for i in range(len(sets))]
        kept = unconsumed(rest, sorted(live, key=lambda i: (-len(rest[i]), i)))
        if len(kept) == len(live):
            break
        live = {i: rest[i] for i in sorted(kept)}
    if not live:
        return Cover(sorted(chosen), True)
    greedy, exact = _greedy(live), _exact(live)
    best = exact.chosen if exact.chosen and len(exact.chosen) <= len(greedy) else greedy
    return Cover(sorted(chosen + best), exact.proven_smallest)


def _greedy(sets: dict[int, AbstractSet[int]]) -> list[int]:
    bits = {element: 1 << i for i, element in enumerate(set().union(*sets.values()))}
    return greedy_cover({i: sum(map(bits.__getitem__, elements)) for i, elements in sets.items()})


def _exact(sets: dict[int, AbstractSet[int]]) -> Cover:
    if sum(map(len, sets.values())) > MAX_EXACT:
        return Cover([], False)
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import csr_array

    count = len(sets)
    _, rows = np.unique(list(chain.from_iterable(sets.values())), return_inverse=True)
    columns = np.repeat(np.arange(count), [len(elements) for elements in sets.values()])
    cells = rows.astype(np.int32), columns.astype(np.int32)  # older solvers take no other
    holds = csr_array((np.ones(len(rows)), cells))
    result = milp(
        1 + np.arange(count) / count**2,  # the preferences together weigh less than one set
        constraints=LinearConstraint(holds, lb=1),
        integrality=np.ones(count),
        bounds=Bounds(0, 1),
        options={"node_limit": MAX_NODES},
    )
    if result.x is None:
        return Cover([], False)
    chosen = [i for i, taken in zip(sets, result.x > 0.5, strict=True) if taken]
    return Cover(chosen, result.mip_dual_bound > len(chosen) - 0.5)
