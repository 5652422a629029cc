"""How a table fits the width of A4, for the printed report and for LaTeX alike.

Long cells wrap. If the columns are still too many, they are set in blocks, one below the other,
and each block repeats the key columns. Widths are in ems, and are estimated on the wide side,
since the reader's font is not known.
"""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

LINE = 60  # 17 cm, in type of 8 points
PADDING = 1  # of each column
WIDEST_WORD = 13  # a wider one may be broken
NARROWEST_TEXT = 10  # a cell is never wrapped more tightly
MOST_HEADING_LINES = 4
MOST_MEASURED = 300  # of a column's cells, the longest


class Extent(NamedTuple):
    """The width of a column."""

    least: float  # when it is wrapped as tightly as is legible
    full: float  # when nothing is wrapped


def extent(heading: str, cells: Iterable[str]) -> Extent:
    longest = sorted(dict.fromkeys(cells), key=len)[-MOST_MEASURED:]
    least, full = zip(_heading_extent(heading), *map(_cell_extent, longest), strict=True)
    return Extent(max(least), max(full))


def blocks(extents: Sequence[Extent], keys: int, results: int = 0) -> list[list[int]]:
    """The columns of each block. The first `keys` are in all of them, and the last `results`
    stay together."""
    widths = [column.least + PADDING for column in extents]
    key_columns = list(range(min(keys, len(widths))))
    room = LINE - sum(widths[:keys])
    all_blocks, used = [list(key_columns)], 0.0
    for column in range(keys, len(widths)):
        needed = sum(widths[column:]) if column == len(widths) - results else widths[column]
        if used and used + needed > room:
            all_blocks.append(list(key_columns))
            used = 0.0
        all_blocks[-1].append(column)
        used += widths[column]
    return all_blocks


def fitted_widths(extents: Sequence[Extent]) -> list[float]:
    """For the columns of one block. The spare room is shared equally among those that need it."""
    widths = [column.least for column in extents]
    needs = [column.full - column.least for column in extents]
    spare = LINE - sum(widths) - PADDING * len(widths)
    for served, column in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        extra = min(needs[column], spare / (len(needs) - served))
        widths[column] += extra
        spare -= extra
    return widths


def text_width(text: str) -> float:
    return sum(map(_letter_width, text))


def _cell_extent(text: str) -> Extent:
    full = text_width(text)
    if full <= NARROWEST_TEXT:
        return Extent(full, full)
    return Extent(max(_widest_word(text), NARROWEST_TEXT), full)


def _heading_extent(text: str) -> Extent:
    full = text_width(text)
    return Extent(max(_widest_word(text), min(full / MOST_HEADING_LINES, NARROWEST_TEXT)), full)


def _widest_word(text: str) -> float:
    return min(max(map(text_width, text.split(" "))), WIDEST_WORD)


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) == "Mn":
        return 0
    if letter in " .,:;'|!/()[]-ijlftɪˈˌː":
        return 0.4
    if letter in "mwMW%@æœɯɰɱʍʣʤʥʦʧʨ—…→↔≫☞" or unicodedata.east_asian_width(letter) in "WF":
        return 1.05
    return 0.85 if letter.isupper() or letter in "#&+<=>~×" else 0.65
