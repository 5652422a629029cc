"""What all figures share: their style, and saving as SVG or PDF."""

import io
import re
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Drawing = Callable[[], "Figure"]  # a figure is drawn only when it is wanted
INK = "#26251f"
COLOURS = ("#2b6a7c", "#c2622d", "#6f8f3a", "#8a5a9e", "#b0a030", "#777777")
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "sublex", "pdf.fonttype": 42}
_DRAWING = threading.Lock()  # Matplotlib's settings are global
TEXT: dict[str, Any] = {"parse_math": False, "color": INK}  # a "$" in a word is not mathematics


def blank_figure(width: float, height: float) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height))


def add_legend(axes: "Axes", marks: Sequence["Artist"], names: Sequence[str]) -> None:
    """To the right of the axes."""
    legend = axes.legend(marks, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)


def saved(figure: "Figure", kind: str) -> bytes:
    from matplotlib import rc_context

    data = io.BytesIO()
    undated = {"Date": None} if kind == "svg" else {"CreationDate": None}
    metadata = undated | {"Creator": "sublex"}
    with _DRAWING, rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        # SVG keeps text as text, so a glyph that Matplotlib's font lacks does no harm.
        warnings.filterwarnings("ignore", ".*(missing from|does not support).*")
        figure.savefig(data, format=kind, bbox_inches="tight", metadata=metadata)
    return data.getvalue()


def inline(figure: "Figure") -> str:
    """As an element of a page."""
    svg = saved(figure, "svg").decode()
    return re.sub("<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
