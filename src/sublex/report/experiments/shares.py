"""The figure of speakers' and models' shares for each outcome and condition."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from sublex.learners.experiments.study import Study
from sublex.report.figures import COLOURS, TEXT, blank_figure

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

MOST_OUTCOMES, MOST_CONDITIONS, ACROSS = 16, 12, 4
MOST_LETTERS = 48
_MARKERS = "oDs^vP"


def shares_figure(study: Study) -> "Figure":
    """A panel for each condition, with bars for the speakers and a mark for each model. Ratings
    have their own scale, above the panel."""
    totals: Counter[str] = Counter()
    for row in study.outcomes:
        totals[row.outcome] += round(row.speakers, 9)  # type: ignore[assignment]
    outcomes = [outcome for outcome, _ in totals.most_common(MOST_OUTCOMES)]
    conditions = list(dict.fromkeys(row.condition for row in study.outcomes))[:MOST_CONDITIONS]
    across, down = min(len(conditions), ACROSS), -(-len(conditions) // ACROSS)
    figure = blank_figure(1.5 + 2.3 * across, down * (1.1 + 0.3 * len(outcomes)))
    panels = figure.subplots(down, across, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.6})
    highest = max(row.speakers for row in study.outcomes)
    lowest = min(0, *(row.speakers for row in study.outcomes))
    is_rated = highest > 1 or lowest < 0
    for axes, condition in zip(panels.flat, conditions, strict=False):
        rows = [r for r in study.outcomes if r.condition == condition and r.outcome in outcomes]
        places = [outcomes.index(row.outcome) for row in rows]
        bars = axes.twiny() if is_rated else axes
        keys: list[Artist] = [bars.barh(places, [row.speakers for row in rows], color="#cfcabb")[0]]
        for number in range(len(study.fits)):
            style: dict[str, Any] = {
                "marker": _MARKERS[number % 6],
                "color": COLOURS[number % 6],
                "s": 26,
            }
            values = [row.models[number] for row in rows]
            keys.append(axes.scatter(values, places, zorder=3, clip_on=False, **style))
        if is_rated:
            bars.set(xlim=(lowest, highest * 1.05), xlabel="Mean rating", zorder=-1)
            axes.patch.set_visible(False)
        axes.set(xlim=(0, 1), xlabel="Probability" if is_rated else "Share")
        axes.spines[["top", "right"]].set_visible(False)
        named = zip(study.conditions, condition, strict=True)
        axes.set_title(", ".join(f"{name} {value}" for name, value in named), fontsize=10, **TEXT)
    for axes in panels.flat[len(conditions) :]:
        axes.set_visible(False)
    labels = [name[:MOST_LETTERS] + "…" * (len(name) > MOST_LETTERS) for name in outcomes]
    for axes in panels[:, 0]:
        axes.set_yticks(range(len(labels)), labels, fontsize=9, **TEXT)
    panels[0, 0].invert_yaxis()
    names = ["speakers", *study.fits]
    legend = panels[0, -1].legend(
        keys, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure
