"""The figure of a model's fit to speakers, and what each of its points is."""

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from sublex.arrays import Floats
from sublex.learners.experiments.fit import Fit, Scored
from sublex.report.figures import COLOURS, TEXT, add_legend, blank_figure, inline
from sublex.report.page import Illustration, PlotPoint
from sublex.report.rendering import show
from sublex.report.table import Cell, Table, distinct_names

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_LABELLED = 6
MOST_LARGE_DOTS = 400
LABEL_EXTENT = (0.09, 0.04)  # half its width and height, as shares of the plot's
LABEL_WEIGHT = 5  # a label is avoided as much as so many dots


def scatter(fit: Fit) -> "Figure":
    """Each form's response against its probability, with the worst misses labelled. It follows
    Figure 4 of Allen & Becker (2015)."""
    figure = blank_figure(6.4, 4.6)
    axes = figure.subplots()
    axes.patch.set_gid("plot-area")  # from which the page's script finds the points
    groups = sorted({item.group for item in fit.items})
    has_legend = 1 < len(groups) <= len(COLOURS)
    size = 22 if len(fit.items) < MOST_LARGE_DOTS else 8
    dots = []
    for number, group in enumerate(groups):
        x, y = _coordinates([item for item in fit.items if item.group == group]).T
        colour = COLOURS[number if has_legend else 0]
        dots.append(axes.scatter(x, y, s=size, color=colour, alpha=0.65, linewidths=0))
    axes.set(xlabel="Predicted probability", ylabel="Speakers' response")
    title = f"Spearman's ρ = {show(fit.overall.spearman)}, {len(fit.items):,} forms"
    axes.set_title(title, loc="left", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    if has_legend:
        add_legend(axes, dots, groups)
    axes.autoscale_view()
    _label_misses(axes, fit)
    return figure


def scatter_with_points(fit: Fit) -> Illustration:
    figure = scatter(fit)
    (axes,) = figure.axes
    places = axes.transLimits.transform(_coordinates(fit.items)).round(4).tolist()
    points = [PlotPoint(_label(fit, number), *places[number]) for number in _left_to_right(fit)]
    return Illustration(inline(figure), points)


def point_table(fit: Fit) -> Table:
    """By which a point can be found on paper."""
    keys = fit.responses.keys
    rows: list[list[Cell]] = []
    for number in _left_to_right(fit):
        item, columns = fit.items[number], fit.responses.items[number].entry.columns
        form = item.base, item.derivative, item.probability, item.response, item.group
        rows.append([*form, *(columns[key] for key in keys)])
    header = distinct_names(["base", "derivative", "probability", "response", "class"], keys)
    table = Table("Every point of the plot, from left to right", header, rows, keys=2)
    return table if fit.classes else table.without(["class"])


def _left_to_right(fit: Fit) -> list[int]:
    x, y = _coordinates(fit.items).T
    return np.lexsort((y, x)).tolist()


def _label(fit: Fit, number: int) -> str:
    item, columns = fit.items[number], fit.responses.items[number].entry.columns
    details = [item.group, *(f"{key}: {columns[key]}" for key in fit.responses.keys)]
    details += [f"probability {show(item.probability)}", f"response {show(item.response)}"]
    return f"{item.base} → {item.derivative} ({', '.join(filter(None, details))})"


def _coordinates(items: Sequence[Scored]) -> Floats:
    return np.array([(item.probability, item.response) for item in items])


def _label_misses(axes: "Axes", fit: Fit) -> None:
    """Each label takes the nearest empty place."""
    taken = axes.transLimits.transform(_coordinates(fit.items))
    shifts = np.array(list(product(np.linspace(-0.3, 0.3, 13), np.linspace(-0.2, 0.2, 11))))
    for item in fit.misses(MOST_LABELLED):
        point = item.probability, item.response
        places = (axes.transLimits.transform(point) + shifts).clip(0.09, 0.96)
        crowding = (np.abs(places[:, None] - taken) < LABEL_EXTENT).all(axis=2).sum(axis=1)
        x, y = places[(crowding + np.hypot(*shifts.T)).argmin()]
        covered = [(x - 0.07, y), (x, y), (x + 0.07, y)]
        taken = np.vstack([taken, np.tile(covered, (LABEL_WEIGHT, 1))])
        axes.annotate(
            item.derivative,
            point,
            (x, y),
            ha="center",
            va="center",
            textcoords="axes fraction",
            fontsize=9,
            arrowprops={"arrowstyle": "-", "color": "#999999", "linewidth": 0.6},
            **TEXT,
        )
