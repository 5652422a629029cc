"""The heat maps and the tree of one inflectional system."""

from typing import TYPE_CHECKING

import numpy as np

from sublex.learners.paradigms.classes import tree_of
from sublex.learners.paradigms.predictability import Predictability
from sublex.report.figures import COLOURS, INK, TEXT, blank_figure
from sublex.report.paradigms.systems import SystemTables

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_NAMED_CELLS = 40  # beyond this many, a heat map numbers them
MOST_LEAVES = 36  # the largest fine classes
MOST_LETTERS = 40  # of a label


def heat_map(measured: Predictability, of_accuracy: bool = False) -> "Figure":
    """Darker is harder to predict."""
    count = len(measured.cells)
    side = min(9.0, 2.2 + 0.22 * count)
    figure = blank_figure(side + 1, side)
    axes = figure.subplots()
    values = measured.accuracy if of_accuracy else measured.entropy
    most = 1 if of_accuracy else max(1, np.nan_to_num(values).max())
    colours = "YlGnBu_r" if of_accuracy else "YlGnBu"
    image = axes.imshow(values, cmap=colours, vmin=0, vmax=most, interpolation="none")
    axes.set_facecolor("#dddddd")
    if count <= MOST_NAMED_CELLS:
        labels = [cell[:MOST_LETTERS] for cell in measured.cells]
        axes.set_xticks(range(count), labels, rotation=90, fontsize=8, **TEXT)
        axes.set_yticks(range(count), labels, fontsize=8, **TEXT)
    else:
        image.set_extent((0.5, count + 0.5, count + 0.5, 0.5))
    numbered = "" if count <= MOST_NAMED_CELLS else ", numbered as in the table of classes"
    axes.set(xlabel=f"Predicted cell{numbered}", ylabel="Known cell")
    label = "Held-out accuracy" if of_accuracy else "Conditional entropy, in bits"
    figure.colorbar(image, label=label, shrink=0.7)
    return figure


def class_tree(tables: SystemTables) -> "Figure":
    """Each leaf has the colour of its coarse class."""
    from scipy.cluster.hierarchy import dendrogram

    classes = tables.description.classes
    leaves = classes.fine[:MOST_LEAVES]
    drawn = dendrogram(tree_of(classes.distances[: len(leaves), : len(leaves)]), no_plot=True)
    figure = blank_figure(6, 0.9 + 0.2 * len(leaves))
    axes = figure.subplots()
    for places, heights in zip(drawn["icoord"], drawn["dcoord"], strict=True):
        axes.plot(heights, (np.array(places) - 5) / 10, color=INK, linewidth=0.8)
    for place, leaf in enumerate(drawn["leaves"]):
        members, colour = leaves[leaf].members, COLOURS[leaves[leaf].coarse % len(COLOURS)]
        example = tables.example(members[0])[:MOST_LETTERS]
        label = f"{tables.names[leaf]} {example} ({len(members):,})"
        style = {"va": "center", "fontsize": 9, **TEXT, "color": colour}
        axes.annotate(label, (0, place), (5, 0), textcoords="offset points", **style)
    axes.set(xlim=(max(0.1, 1.03 * np.max(drawn["dcoord"])), 0), ylim=(len(leaves) - 0.4, -0.6))
    axes.set(yticks=[], xlabel="Share of the pairs of cells whose rules differ")
    axes.spines[["top", "left", "right"]].set_visible(False)
    if len(leaves) < len(classes.fine):
        axes.set_title(f"The {len(leaves)} largest fine classes", loc="left", fontsize=10)
    return figure
