"""The Hasse diagram of a ranking."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sublex.report.figures import COLOURS, TEXT, blank_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def hasse(rankings: Sequence[tuple[str, str]]) -> "Figure":
    """Each line runs down from a constraint to one that it must dominate."""
    from fast_sugiyama import from_edges

    names = list(dict.fromkeys(name for pair in rankings for name in pair))
    edges = [(names.index(high), names.index(low)) for high, low in rankings]
    places: dict[int, tuple[float, float]] = {}
    for layout in sorted(
        from_edges(edges, vertex_spacing=1, dummy_vertices=False), key=lambda own: min(own[0])[0]
    ):
        left, top = (
            max((x + 1 for x, _ in places.values()), default=0),
            max(y for _, (_, y) in layout[0]),
        )
        places |= {int(node): (left + x, y - top) for node, (x, y) in layout[0]}
    xs, ys = zip(*places.values(), strict=True)
    column = 0.085 * max(map(len, names)) + 0.3
    figure = blank_figure((max(xs) - min(xs) + 1) * column, (max(ys) - min(ys) + 1) * 0.75)
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(min(xs) - 0.5, max(xs) + 0.5), ylim=(min(ys) - 0.5, max(ys) + 0.5)
    )
    axes.axis("off")
    for high, low in edges:
        (x1, y1), (x2, y2) = places[high], places[low]
        axes.plot([x1, x2], [y1 - 0.16, y2 + 0.18], color=COLOURS[0], linewidth=1)
    for node, (x, y) in sorted(places.items()):
        axes.text(
            x,
            y,
            names[node],
            ha="center",
            va="center",
            fontsize=10,
            bbox={"color": "white", "pad": 1},
            **TEXT,
        )
    return figure
