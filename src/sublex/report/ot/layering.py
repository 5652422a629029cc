"""Places for the nodes of a ranking's diagram, in rows, with a free lane for every line."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import chain, combinations, pairwise
from statistics import fmean

import numpy as np

SWEEPS = 12
LANE = 0.25  # the width that a line takes where it passes through a row

Point = tuple[float, int]  # x, and the row from the top


def lay_out(
    widths: Sequence[float], edges: Sequence[tuple[int, int]]
) -> tuple[list[Point], list[list[Point]]]:
    """The place of each node, and for each edge the places that it passes through, ends included.

    This is Sugiyama's method: an edge gets a stand-in on each row that it crosses, and the rows
    are then sorted and spaced by where their neighbours are.
    """
    depths, widths = _depths(len(widths), edges), list(widths)
    named, paths = len(widths), []
    for high, low in edges:
        crossed = range(depths[high] + 1, depths[low])
        paths.append([high, *range(len(depths), len(depths) + len(crossed)), low])
        depths += crossed
        widths += [LANE] * len(crossed)
    links = list(chain.from_iterable(map(pairwise, paths)))
    rows: list[list[int]] = [[] for _ in range(max(depths) + 1)]
    for node, depth in enumerate(depths):
        rows[depth].append(node)
    xs = _arrange(rows, links, widths)
    places = list(zip(xs, depths, strict=True))
    routes = []
    for path in paths:
        routes.append([places[node] for node in path])
    return places[:named], routes


def _depths(size: int, edges: Sequence[tuple[int, int]]) -> list[int]:
    """Each node is just below the lowest of those that dominate it."""
    above: dict[int, list[int]] = {node: [] for node in range(size)}
    for high, low in edges:
        above[low].append(high)
    depths = [0] * size
    for node in TopologicalSorter(above).static_order():
        depths[node] = max((depths[high] + 1 for high in above[node]), default=0)
    return depths


def _arrange(
    rows: list[list[int]], links: list[tuple[int, int]], widths: list[float]
) -> list[float]:
    """Sweep down and up, and keep the fewest crossings, then the straightest lines."""
    above: list[list[int]] = [[] for _ in widths]
    below: list[list[int]] = [[] for _ in widths]
    for high, low in links:
        above[low].append(high)
        below[high].append(low)
    xs = [0.0] * len(widths)
    for row in rows:
        _space(row, dict.fromkeys(row, 0.0), widths, xs)
    tried = []
    for sweep in range(SWEEPS):
        neighbours, order = (below, rows[::-1]) if sweep % 2 else (above, rows)
        for row in order:
            wanted = {node: fmean(map(xs.__getitem__, neighbours[node] or [node])) for node in row}
            row.sort(key=wanted.__getitem__)
            _space(row, wanted, widths, xs)
        slant = sum((xs[high] - xs[low]) ** 2 for high, low in links)
        tried.append((_crossings(rows, below, xs), round(slant, 6), list(xs)))
    _, _, best = min(tried)
    return best


def _space(row: list[int], wanted: dict[int, float], widths: list[float], xs: list[float]) -> None:
    """Put a row's nodes, in their order, as near their wanted places as their widths allow."""
    from scipy.optimize import isotonic_regression

    sizes = np.array([widths[node] for node in row])
    packed = sizes.cumsum() - sizes / 2
    slack = isotonic_regression([wanted[node] for node in row] - packed).x
    for node, x in zip(row, (packed + slack).tolist(), strict=True):
        xs[node] = x


def _crossings(rows: list[list[int]], below: list[list[int]], xs: list[float]) -> int:
    count = 0
    for row in rows:
        lines = []
        for high in row:
            lines += [(xs[high], xs[low]) for low in below[high]]
        for (top, bottom), (other_top, other_bottom) in combinations(lines, 2):
            count += (top - other_top) * (bottom - other_bottom) < 0
    return count
