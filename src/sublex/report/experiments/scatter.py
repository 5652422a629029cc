"""The figure of a model's fit to speakers."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from sublex.arrays import Floats
from sublex.learners.experiments.fit import Fit, Scored
from sublex.report.figures import COLOURS, TEXT, blank_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def scatter(fit: Fit) -> "Figure":
    """As the paper's Figure 4, with the worst misses labelled."""
    figure = blank_figure(6.4, 4.6)
    axes = figure.subplots()
    groups = sorted({item.group for item in fit.items})
    has_legend, dots = 1 < len(groups) <= len(COLOURS), []
    for i, group in enumerate(groups):
        x, y = sides([item for item in fit.items if item.group == group])
        size = 22 if len(fit.items) < 400 else 8
        dots.append(
            axes.scatter(x, y, s=size, color=COLOURS[i * has_legend], alpha=0.65, linewidths=0)
        )
    axes.set(xlabel="Predicted probability", ylabel="Speakers' response")
    axes.set_title(
        f"Spearman's ρ = {fit.overall.spearman:.3f}, {len(fit.items):,} forms",
        loc="left",
        fontsize=11,
    )
    axes.spines[["top", "right"]].set_visible(False)
    if has_legend:
        for text in axes.legend(
            dots, groups, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
        ).get_texts():
            text.set_parse_math(False)
    _label_misses(axes, fit)
    return figure


def sides(items: Sequence[Scored]) -> tuple[Floats, Floats]:
    return np.array([i.probability for i in items]), np.array([i.response for i in items])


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
            **TEXT,
        )
