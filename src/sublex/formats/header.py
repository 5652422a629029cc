"""Telling a table's titles and header from its data."""

import re
from collections.abc import Iterable, Sequence

from sublex.errors import InputError, place
from sublex.formats.columns import Table
from sublex.formats.names import KNOWN, WORDLIKE, plain, readings
from sublex.formats.rows import Row, Sheet, parse_number

_SEARCHED_ROWS = 20


def find_table(
    sheet: Sheet, header: bool | None = None, names: Iterable[str] = (), words: int = 2
) -> Table:
    """`names` are columns that the user has named. A row of data fills at least `words` cells."""
    if sheet.bare and not header:
        return Table(sheet, [], sheet.rows)
    top = sheet.rows[:_SEARCHED_ROWS]
    first = next((i for i in range(len(top)) if not _is_title(top, i, words)), 0)
    known = KNOWN | {plain(name) for name in names if not name.isdigit()}
    at = None if header is False else _named_header(top, first, known, words)
    if at is None and (
        _stands_out(top[first], sheet.rows[first + 1 :]) if header is None else header
    ):
        at = first
        if header is None and top[at].filled > 1:
            where = place(sheet.name, top[at].number)
            sheet.notices.append(f"{where} is read as a header. If it is not, add --no-header.")
    if titles := [row.number for row in top[: first if at is None else at]]:
        sheet.notices.append(f"{place(sheet.name, *titles)}: skipped as a title.")
    return (
        Table(sheet, [], sheet.rows[first:])
        if at is None
        else _headed(sheet, at, guessed=not header)
    )


def _headed(sheet: Sheet, at: int, guessed: bool) -> Table:
    header, *rows = sheet.rows[at:]
    if header.filled == 1 and guessed:
        name = "".join(header.cells)
        sheet.notices.append(
            f'{sheet.name}: "{name}" is read as a header. If it is a word, add --no-header.'
        )
    elif repeats := [row.number for row in rows if row.cells == header.cells]:
        sheet.notices.append(f"{place(sheet.name, *repeats)}: skipped as a repeat of the header.")
        rows = [row for row in rows if row.cells != header.cells]
    if not rows:
        raise InputError(
            f"{sheet.name} has no rows below its header. If it has no header, add --no-header."
        )
    return Table(sheet, header.cells, rows)


def _named_header(top: Sequence[Row], first: int, known: set[str], words: int) -> int | None:
    """The row with the most known names, if they can hardly be words and only titles precede it."""
    scores = [_names_in(row, known, words, leads=i == first) for i, row in enumerate(top)]
    at = scores.index(max(scores))
    titles = at <= first + 2 or all(
        _has_prose(row) or row.filled < top[at].filled for row in top[:at]
    )
    return at if scores[at] and titles else None


def _names_in(row: Row, known: set[str], words: int, leads: bool) -> int:
    """How many names a row has, or 0 if it could be data such as "sing sang" or "form formed"."""
    found = [next((name for name in readings(cell) if name in known), "") for cell in row.cells]
    names = set(found) - {""}
    inflected = words > 1 and _is_inflected(row)
    telling = "gloss" in names or any(len(name) > 3 for name in set(found[:words]) - WORDLIKE)
    enough = (len(names) == 2 and not names <= WORDLIKE) or (leads and telling)
    return len(names) if len(names) > 2 or (enough and not inflected) else 0


def _is_inflected(row: Row) -> bool:
    """The second cell is the first with another short ending, as in "source sourcing"."""
    base = row.cells[0]
    stem = base[:-1] if len(base) > 3 else base
    return bool(re.fullmatch(re.escape(stem) + r"[^\W\d_A-Z]{0,4}", row.cell(1)))


def _has_prose(row: Row) -> bool:
    return any(re.search(r"\w{4}.*[\s:]|\s.*\w{4}|\d{4}", cell) for cell in row.cells)


def _is_title(top: Sequence[Row], at: int, words: int) -> bool:
    """A lone cell that reads like prose, has a capital, or has a blank row after it."""
    row, text = top[at], "".join(top[at].cells)
    gap = any(below.number > row.number + 1 for below in top[at + 1 : at + 2])
    if words == 1:  # a lone cell could be a word, so it must also differ from the others
        prose = _has_prose(row) and 2 * sum(map(_has_prose, top)) <= len(top)
        return row.filled == 1 and prose and (gap or text != text.lower())
    return row.filled == 1 and (gap or _has_prose(row) or text.istitle())


def _stands_out(first: Row, rest: Sequence[Row]) -> bool:
    """An unknown header: text above numbers, or cells that are not written like those below."""
    sample = rest[:: 1 + len(rest) // 200]
    columns = [
        (cell, [own for row in sample if (own := row.cell(i))])
        for i, cell in enumerate(first.cells)
    ]
    columns = [(cell, below) for cell, below in columns if cell and below]
    if any(
        parse_number(cell) is None and None not in map(parse_number, below)
        for cell, below in columns
    ):
        return True
    unlike = sum(_is_unlike(cell, below) for cell, below in columns)
    lone = unlike == first.filled == 1 and plain(first.cells[0]) in KNOWN
    return lone or (unlike >= 2 and not _is_inflected(first))


def _is_unlike(cell: str, below: list[str]) -> bool:
    """A whole word above spaced ones, or a capital above words that have none."""
    spaced = all(re.fullmatch(r"\S{1,5}( +\S{1,5})*", own) for own in below) and " " in "".join(
        below
    )
    capital = cell != cell.lower() and len(below) > 3 and all(own == own.lower() for own in below)
    return capital or (spaced and bool(re.search(r"[A-Za-z]{4}|^wug$", cell)))
