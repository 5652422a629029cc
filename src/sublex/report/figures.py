"""What all figures share: their style, and saving as SVG or PDF."""

import io
import threading
import warnings
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INK, COLOURS = "#26251f", ("#2b6a7c", "#c2622d", "#6f8f3a", "#8a5a9e", "#b0a030", "#777777")
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "sublex", "pdf.fonttype": 42}
_DRAWING = threading.Lock()  # Matplotlib's settings are global
TEXT: dict[str, Any] = {"parse_math": False, "color": INK}  # a "$" in a word is not mathematics


def blank_figure(width: float, height: float) -> "Figure":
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
