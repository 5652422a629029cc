"""Tables and tableaux as a LaTeX document on A4, for XeLaTeX or LuaLaTeX."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from math import ceil
from typing import NamedTuple

from sublex.learners.tableau import Tableau
from sublex.report import paper
from sublex.report.page import Page
from sublex.report.table import Table
from sublex.report.tableaux import KEYS, printed, result_count
from sublex.report.words import MOST_PRINTED_TABLEAUX, WordList

MOST_ROWS = 5_000
MOST_LINES = 25  # in one cell, since a page cannot end inside a row
MOST_UNBROKEN_LINES = 25  # of a tableau that is kept on one page

_SYMBOLS = {"≫": "gg", "→": "rightarrow", "↔": "leftrightarrow", "∅": "emptyset"}
_GREEK = {"ρ": "rho", "σ": "sigma", "μ": "mu", "χ": "chi"}
_ESCAPES = str.maketrans(
    {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", "☞": r"\ding{43}"}
    | {symbol: f"$\\{name}$" for symbol, name in _SYMBOLS.items()}
    | {letter: f"\\greek{{{letter}}}{{\\{name}}}" for letter, name in _GREEK.items()}
    | {chr(control): " " for control in range(32)}
)
_PREAMBLE = r"""% Compile twice with xelatex or lualatex. To copy a table, copy this preamble too.
\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec,array,etoolbox,booktabs,longtable,pifont}
\IfFontExistsTF{Charis SIL}{\setmainfont{Charis SIL}[Ligatures=TeXOff]}{%
  \IfFontExistsTF{Doulos SIL}{\setmainfont{Doulos SIL}[Ligatures=TeXOff]}{%
    \IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Ligatures=TeXOff]}{%
      \setmainfont{Times New Roman}[Ligatures=TeXOff]}}}
\newcommand{\greek}[2]{\iffontchar\font`#1 #1\else$#2$\fi}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1}}
\newcolumntype{C}[1]{>{\centering\arraybackslash}p{#1}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1}}
\AtBeginEnvironment{longtable}{\footnotesize}
\AtBeginEnvironment{tabular}{\footnotesize}
\renewcommand{\arraystretch}{1.2}
\setlength{\tabcolsep}{3.5pt}
\setlength{\LTcapwidth}{\textwidth}
\setlength{\parskip}{8pt}
\hyphenpenalty=10000
\tracinglostchars=2 % warn of a symbol that the font lacks
\begin{document}
\small\raggedright
"""
# The line before each kind of column in a tableau, and its alignment.
_TABLEAU_STYLES = {
    "hand": ("|", "r"),
    "form": ("", "l"),
    "text": ("|", "l"),
    "solid": ("|", "c"),
    "dashed": ("", "c"),
    "score": ("|", "r"),
    "result": ("|", "r"),
}


class _TypesetColumn(NamedTuple):
    heading: str
    cells: Sequence[str]
    alignment: str
    rule: str = ""


class _TypesetBlock(NamedTuple):
    specification: str
    heading: str
    rows: list[str]
    lines: int  # about how many it takes


def document(page: Page, tables: Iterable[Table]) -> str:
    """The page's headline and notices, these tables, and the page's tableaux."""
    parts = [_heading(page.title), _paragraph(page.headline)]
    parts += [_paragraph(f"Note: {notice}") for notice in page.notices]
    for table in tables:
        parts += _table(table.head(MOST_ROWS))
    for section in page.sections:
        if section.words:
            parts += [_heading(section.title), _paragraph(section.words.key)]
            parts += _tableaux(section.words)
    return _PREAMBLE + "\n" + "\n\n".join(parts) + "\n\n\\end{document}\n"


def _escaped(text: str, width: float) -> str:
    """A word that is wider than this may break anywhere, except before a diacritic."""
    words = []
    for word in text.split(" "):
        if paper.text_width(word) <= width:
            words.append(word.translate(_ESCAPES))
        else:
            words.append("".join(map(_breakable, word)).removeprefix(r"\allowbreak{}"))
    return " ".join(words)


def _breakable(letter: str) -> str:
    escaped = letter.translate(_ESCAPES)
    return escaped if unicodedata.category(letter).startswith("M") else r"\allowbreak{}" + escaped


def _paragraph(text: str) -> str:
    return _escaped(text, paper.LINE / 2)


def _heading(text: str) -> str:
    return rf"\subsection*{{{_paragraph(text)}}}"


def _table(table: Table) -> Iterator[str]:
    if not table.rows:
        return
    columns = [
        _TypesetColumn(table.header[number], cells, "r" if table.is_numeric(number) else "l")
        for number, cells in enumerate(table.text_columns())
    ]
    title = _paragraph(table.title)
    for number, block in enumerate(_blocks(columns, table.keys)):
        head = [r"\toprule", block.heading, r"\midrule"]
        caption = rf"\caption*{{{title}, continued}}" if number else rf"\caption{{{title}}}"
        lines = [
            rf"\begin{{longtable}}{{{block.specification}}}",
            *(caption + r" \\", *head, r"\endfirsthead"),
            *(*head, r"\endhead"),
            *block.rows,
            r"\bottomrule",
            r"\end{longtable}",
        ]
        if number:
            lines.append(r"\addtocounter{table}{-1}")
        yield "\n".join(lines)
    yield from map(_paragraph, table.notes)


def _tableaux(words: WordList) -> Iterator[str]:
    tableaux = list(islice(words.compact_tableaux(), MOST_PRINTED_TABLEAUX))
    yield from map(_paragraph, words.cut_notes(len(tableaux)))
    yield r"\setlength{\LTleft}{0pt}\setlength{\LTpre}{8pt}\setlength{\LTpost}{0pt}"
    for tableau in tableaux:
        yield from _tableau(tableau)


def _tableau(tableau: Tableau) -> Iterator[str]:
    if not tableau.candidates:
        yield _paragraph(f"No operation applies to {tableau.input}.")
        return
    shown, columns = printed(tableau), []
    for column in shown:
        rule, alignment = _TABLEAU_STYLES[column.kind]
        columns.append(_TypesetColumn(column.heading, column.cells, alignment, rule))
    for block in _blocks(columns, KEYS, result_count(shown)):
        is_short = block.lines <= MOST_UNBROKEN_LINES
        environment = "tabular" if is_short else "longtable"
        lines = [
            rf"\begin{{{environment}}}{{{block.specification}|}}\hline",
            block.heading + (r" \hline\hline" if is_short else r" \hline\hline\endhead"),
            *(row + r" \hline" for row in block.rows),
            rf"\end{{{environment}}}",
        ]
        yield "\n".join(lines)
    if tableau.notes:
        yield rf"\nopagebreak {_paragraph(' '.join(tableau.notes))}\par\bigskip"


def _blocks(
    columns: Sequence[_TypesetColumn], keys: int, results: int = 0
) -> Iterator[_TypesetBlock]:
    extents = [paper.extent(column.heading, column.cells) for column in columns]
    for numbers in paper.blocks(extents, keys, results):
        block = [columns[number] for number in numbers]
        widths = paper.fitted_widths([extents[number] for number in numbers])
        widths = [width + 0.01 for width in widths]  # against rounding
        rows, lines = [], 0
        for cells in zip(*(column.cells for column in block), strict=True):
            pieces = zip_longest(*map(_pieces, cells, widths), fillvalue="")
            rows += [_row(piece, widths) for piece in pieces]
            lines += max(map(_line_count, cells, widths))
        heading = _row([column.heading for column in block], widths)
        yield _TypesetBlock("".join(map(_specification, block, widths)), heading, rows, lines)


def _specification(column: _TypesetColumn, width: float) -> str:
    if max(map(paper.text_width, {column.heading, *column.cells})) <= width:
        return column.rule + column.alignment
    return f"{column.rule}{column.alignment.upper()}{{{width:.1f}em}}"


def _line_count(cell: str, width: float) -> int:
    return ceil(paper.text_width(cell) / width)


def _pieces(cell: str, width: float) -> list[str]:
    """A very long cell goes on in further rows."""
    most_letters = int(MOST_LINES * max(width, 1))
    return [cell] if len(cell) <= most_letters else textwrap.wrap(cell, most_letters)


def _row(cells: Iterable[str], widths: Sequence[float]) -> str:
    return " & ".join(map(_escaped, cells, widths)) + r" \\"
