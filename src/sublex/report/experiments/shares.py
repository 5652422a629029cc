"""The figure of speakers' and models' shares for each outcome and condition."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil
from typing import TYPE_CHECKING

from sublex.learners.experiments.outcomes import commonest_outcomes
from sublex.learners.experiments.study import Study
from sublex.report.figures import COLOURS, TEXT, add_legend, blank_figure

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_OUTCOMES, MOST_CONDITIONS, MOST_ACROSS = 16, 12, 4
MOST_LETTERS = 48
_MARKERS = "oDs^vP"


def shares_figure(study: Study) -> "Figure":
    """A panel for each condition, with bars for the speakers and a mark for each model."""
    outcomes = commonest_outcomes(study.outcomes)[:MOST_OUTCOMES]
    conditions = _conditions(study)[:MOST_CONDITIONS]
    across, down = min(len(conditions), MOST_ACROSS), ceil(len(conditions) / MOST_ACROSS)
    figure = blank_figure(1.5 + 2.3 * across, down * (1.1 + 0.3 * len(outcomes)))
    panels = figure.subplots(down, across, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.6})
    for axes, condition in zip(panels.flat, conditions, strict=False):
        marks = _draw_panel(axes, study, condition, outcomes)
    for axes in panels.flat[len(conditions) :]:
        axes.set_visible(False)
    for axes in panels[:, 0]:
        axes.set_yticks(range(len(outcomes)), [*map(_shortened, outcomes)], fontsize=9, **TEXT)
    panels[0, 0].invert_yaxis()
    add_legend(panels[0, -1], marks, ["speakers", *study.fits])
    return figure


def omissions(study: Study) -> str:
    """What the figure has no room for."""
    outcomes = commonest_outcomes(study.outcomes)
    if len(outcomes) <= MOST_OUTCOMES and len(_conditions(study)) <= MOST_CONDITIONS:
        return ""
    return (
        f"The figure stops at the {MOST_OUTCOMES} commonest outcomes and the first "
        f"{MOST_CONDITIONS} conditions. The table has them all."
    )


def _conditions(study: Study) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(row.condition for row in study.outcomes))


def _draw_panel(
    axes: "Axes", study: Study, condition: tuple[str, ...], outcomes: Sequence[str]
) -> list["Artist"]:
    """Gives the marks for the legend. Ratings have a scale of their own, above the panel."""
    responses = [row.speakers for row in study.outcomes]
    lowest, highest = min(0, *responses), max(responses)
    is_rated = highest > 1 or lowest < 0
    rows = [row for row in study.outcomes if row.condition == condition and row.outcome in outcomes]
    places = [outcomes.index(row.outcome) for row in rows]
    bar_axes = axes.twiny() if is_rated else axes
    bars = bar_axes.barh(places, [row.speakers for row in rows], color="#cfcabb")
    marks: list[Artist] = list(bars[:1])
    for model, marker, colour in zip(range(len(study.fits)), cycle(_MARKERS), cycle(COLOURS)):
        values = [row.models[model] for row in rows]
        marks.append(
            axes.scatter(values, places, s=26, marker=marker, color=colour, zorder=3, clip_on=False)
        )
    if is_rated:
        bar_axes.set(xlim=(lowest, highest * 1.05), xlabel="Mean rating", zorder=-1)
        axes.patch.set_visible(False)
    axes.set(xlim=(0, 1), xlabel="Probability" if is_rated else "Share")
    axes.spines[["top", "right"]].set_visible(False)
    named = zip(study.conditions, condition, strict=True)
    axes.set_title(", ".join(f"{name} {value}" for name, value in named), fontsize=10, **TEXT)
    return marks


def _shortened(name: str) -> str:
    return name if len(name) <= MOST_LETTERS else f"{name[:MOST_LETTERS]}…"
