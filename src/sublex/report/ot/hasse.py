"""The Hasse diagram of a ranking."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from sublex.report.figures import COLOURS, TEXT, blank_figure
from sublex.report.ot.layering import lay_out

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FONT_SIZE = 10
ROW_HEIGHT, MARGIN = 0.75, 0.35  # inches
CLEARANCE = 0.17  # of a row's height, above and below its names, where lines only run straight


def hasse(rankings: Sequence[tuple[str, str]]) -> "Figure":
    """Each line runs down from a constraint to one that it must dominate."""
    names = list(dict.fromkeys(chain.from_iterable(rankings)))
    widths = [_width(name) + MARGIN for name in names]
    edges = [(names.index(higher), names.index(lower)) for higher, lower in rankings]
    places, paths = lay_out(widths, edges)
    xs = [x for x, _ in chain.from_iterable(paths)]
    left, right = min(xs) - max(widths) / 2, max(xs) + max(widths) / 2
    bottom = max(row for _, row in places) + 0.5
    figure = blank_figure(right - left, (bottom + 0.5) * ROW_HEIGHT)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, -0.5))
    axes.axis("off")
    for path in paths:
        corners = []
        for x, row in path:
            corners += [(x, row - CLEARANCE), (x, row + CLEARANCE)]
        axes.plot(*zip(*corners[1:-1], strict=True), color=COLOURS[0], linewidth=1)
    for name, (x, row) in zip(names, places, strict=True):
        axes.text(x, row, name, ha="center", va="center", fontsize=FONT_SIZE, **TEXT)
    return figure


def _width(name: str) -> float:
    """In inches, erring on the wide side."""
    ems = sum(1 if letter in "MWmw" or not letter.isascii() else 0.66 for letter in name)
    return ems * FONT_SIZE / 72
