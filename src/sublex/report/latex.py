"""Tables and tableaux as a LaTeX document, for XeLaTeX or LuaLaTeX."""

from collections.abc import Iterable, Iterator

from sublex.learners.tableau import Tableau
from sublex.report.rendering import show
from sublex.report.table import Table
from sublex.report.tableaux import printed

_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "\n": " ",
        "≫": r"$\gg$",
        "→": r"$\rightarrow$",
        "∅": r"$\emptyset$",
        "☞": r"\ding{43}",
    }
    | {chr(control): " " for control in range(32)}
)
_PREAMBLE = r"""% Compile twice with xelatex or lualatex. To copy a table, copy these packages too.
\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec,booktabs,longtable,graphicx,pifont}
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}[Ligatures=TeXOff]}{%
  \IfFontExistsTF{Doulos SIL}{\setmainfont{Doulos SIL}[Ligatures=TeXOff]}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Ligatures=TeXOff]}{%
      \setmainfont{Times New Roman}[Ligatures=TeXOff]}}}
\newcommand{\fitwidth}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\setlength{\parindent}{0pt}
\begin{document}
"""
LINE = 95  # characters, of which each column's margins take about 2.5
MOST_COLUMNS = 40  # of a tableau: more would not be legible


def escape(text: str) -> str:
    return text.translate(_ESCAPES)


def _row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def table(source: Table) -> str:
    widths = [
        max(len(show(row[i])) for row in source.with_header()) for i in range(len(source.header))
    ]
    room = 1 - sum(2.5 + width * (width <= 28) for width in widths) / LINE
    share = min(0.7, max(0.2, room)) / max(1, sum(width > 28 for width in widths))
    columns = (
        "r" if source.is_numeric(i) else rf"p{{{share:.2f}\linewidth}}" if width > 28 else "l"
        for i, width in enumerate(widths)
    )
    head = [
        rf"\begin{{longtable}}{{{''.join(columns)}}}",
        rf"\caption{{{escape(source.title)}}} \\",
        r"\toprule",
    ]
    rows = (_row(escape(show(cell)) for cell in row) for row in source.rows)
    return "\n".join(
        [
            *head,
            _row(map(escape, source.header)),
            r"\midrule",
            r"\endhead",
            *rows,
            r"\bottomrule",
            r"\end{longtable}",
        ]
    )


def tableau(source: Tableau) -> str:
    return "\n".join(_tableau_lines(source))


def _tableau_lines(source: Tableau) -> Iterator[str]:
    """Solid lines part the strata. Constraints that no candidate violates are left out."""
    shown = printed(source)
    size = len(source.constraints)
    violated = [c for c in range(size) if any(row[c + 1] for row in shown.rows)]
    kept = [*violated[:MOST_COLUMNS], *range(size, len(shown.constraints))]  # and any scores
    weighted, strata = source.strata is None or source.values is not None, source.strata or []
    rules = (
        "|" * (weighted or i == 0 or strata[c] != strata[kept[i - 1]]) + "c"
        for i, c in enumerate(kept)
    )
    yield rf"\fitwidth{{\begin{{tabular}}{{|rl|{''.join(rules)}|{'r|' * weighted}}}\hline"
    yield (
        _row(
            [
                "",
                escape(shown.input),
                *(escape(shown.constraints[c]) for c in kept),
                *["$p$"] * weighted,
            ]
        )
        + r" \hline\hline"
    )
    for won, row, share in zip(shown.winners, shown.rows, shown.probabilities, strict=True):
        cells = ["☞" * won, row[0], *(row[c + 1] for c in kept), *[show(float(share))] * weighted]
        yield _row(map(escape, cells)) + r" \hline"
    yield r"\end{tabular}}\par\bigskip"


def document(tables: Iterable[Table], tableaux: Iterable[Tableau] = ()) -> str:
    parts = [*(table(source) for source in tables if source.rows), *map(tableau, tableaux)]
    return _PREAMBLE + "\n" + "\n\n".join(parts or ["Nothing to show."]) + "\n\n\\end{document}\n"
