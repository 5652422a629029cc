"""Figures, as SVG or PDF: the fit to speakers, and the Hasse diagram of a ranking."""

import io
import threading
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from sublex.learners.evaluation import Fit, sides

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INK, COLOURS = "#26251f", ("#2b6a7c", "#c2622d", "#6f8f3a", "#8a5a9e", "#b0a030", "#777777")
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "sublex", "pdf.fonttype": 42}
_DRAWING = threading.Lock()  # Matplotlib's settings are global
_TEXT: dict[str, Any] = {"parse_math": False, "color": INK}  # a "$" in a word is not mathematics


def _figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height))


def saved(figure: "Figure", kind: str) -> bytes:
    from matplotlib import rc_context

    data = io.BytesIO()
    with _DRAWING, rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings(
            "ignore", ".*(missing from|does not support).*"
        )  # SVG keeps text as text
        undated = {"Date": None} if kind == "svg" else {"CreationDate": None}
        figure.savefig(
            data, format=kind, bbox_inches="tight", metadata=undated | {"Creator": "sublex"}
        )
    return data.getvalue()


def inline(figure: "Figure") -> str:
    svg = saved(figure, "svg").decode()
    return svg[svg.index("<svg") : svg.index("<metadata>")] + svg[svg.index("</metadata>") + 11 :]


def scatter(fit: Fit) -> "Figure":
    """As the paper's Figure 4, with the worst misses labelled."""
    figure = _figure(6.4, 4.6)
    axes = figure.subplots()
    groups = sorted({item.group for item in fit.items})
    dots = []
    for i, group in enumerate(groups):
        x, y = sides([item for item in fit.items if item.group == group])
        size = 22 if len(fit.items) < 400 else 8
        dots.append(axes.scatter(x, y, s=size, color=COLOURS[i % 6], alpha=0.65, linewidths=0))
    axes.set(xlabel="Predicted probability", ylabel="Speakers' response")
    axes.set_title(
        f"Spearman's ρ = {fit.overall.spearman:.3f}, {len(fit.items):,} forms",
        loc="left",
        fontsize=11,
    )
    axes.spines[["top", "right"]].set_visible(False)
    if 1 < len(groups) <= len(COLOURS):
        for text in axes.legend(
            dots, groups, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
        ).get_texts():
            text.set_parse_math(False)
    _label_misses(axes, fit)
    return figure


def _label_misses(axes: "Axes", fit: Fit) -> None:
    axes.autoscale_view()
    taken = axes.transLimits.transform(np.column_stack(sides(fit.items)))
    around = np.array(
        [(x, y) for x in np.linspace(-0.3, 0.3, 13) for y in np.linspace(-0.2, 0.2, 11)]
    )
    for item in fit.misses(6):
        spots = (axes.transLimits.transform((item.probability, item.response)) + around).clip(
            0.09, 0.96
        )
        crowding = (np.abs(spots[:, None] - taken) < (0.09, 0.04)).all(axis=2).sum(axis=1)
        x, y = spots[(crowding + np.hypot(*around.T)).argmin()]  # the nearest empty place
        taken = np.vstack([taken, *[(x + shift, y) for shift in (-0.07, 0, 0.07)] * 5])
        line = {"arrowstyle": "-", "color": "#999999", "linewidth": 0.6}
        axes.annotate(
            item.derivative,
            (item.probability, item.response),
            (x, y),
            ha="center",
            va="center",
            textcoords="axes fraction",
            fontsize=9,
            arrowprops=line,
            **_TEXT,
        )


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
    figure = _figure((max(xs) - min(xs) + 1) * column, (max(ys) - min(ys) + 1) * 0.75)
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
            **_TEXT,
        )
    return figure
