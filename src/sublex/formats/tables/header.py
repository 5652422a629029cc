"""Telling a table's titles and header from its data."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from sublex.errors import InputError, place
from sublex.formats.tables.cells import ALIKE, NO_VALUE, parse_number, similarity
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import EVERYDAY, NAMES, head, is_known, plain
from sublex.formats.tables.sheets import Row, Sheet
from sublex.phonology.separators import find_separator

_SEARCHED_ROWS = 20
_SAMPLE = 200


def find_table(
    sheet: Sheet, header: bool | None = None, names: Iterable[str] = (), words: int = 2
) -> InputTable:
    """`names` are columns that the user has named. A row of data fills at least `words` cells."""
    if sheet.header:
        return _headed(sheet, 0)
    if sheet.header is False and not header:
        return InputTable(sheet, [], sheet.rows)
    top = sheet.rows[:_SEARCHED_ROWS]
    first = next((i for i in range(len(top)) if not _is_title(top, i, words)), 0)
    given = {plain(name) for name in names if not name.isdigit()}
    at = None if header is False else _named_header(top, first, given)
    if at is None and (header or (header is None and _stands_out(sheet.rows[first:]))):
        at = first
    sheet.note_titles(top[: first if at is None else at])
    if at is None:
        return InputTable(sheet, [], sheet.rows[first:])
    if not header and len(_names_in(top[at], given)) < 2:
        sheet.notices.append(
            f'{place(sheet.name, top[at].number)}: "{" ".join(top[at].cells).strip()}" is read as '
            "a header. If it is not, add --no-header."
        )
    return _headed(sheet, at)


def _headed(sheet: Sheet, at: int) -> InputTable:
    header, *rows = sheet.rows[at:]
    repeats = [row.number for row in rows if row.cells == header.cells]
    if repeats and header.filled > 1:
        sheet.notices.append(f"{place(sheet.name, *repeats)}: skipped as a repeat of the header.")
        rows = [row for row in rows if row.cells != header.cells]
    if not rows:
        raise InputError(
            f"{sheet.name} has no rows below its header. If it has no header, add --no-header."
        )
    if header.cell(0) and all(_is_numbered_by_r(row, header) for row in rows):
        return InputTable(sheet, ["row", *header.cells], rows)
    return InputTable(sheet, header.cells, rows)


def _is_numbered_by_r(row: Row, header: Row) -> bool:
    """R writes a number before each row, and no name above the numbers."""
    return len(row.cells) == len(header.cells) + 1 and row.cell(0).isdigit() and bool(row.cells[-1])


def _named_header(top: Sequence[Row], first: int, given: set[str]) -> int | None:
    """The fullest row with the most names, if they can hardly be words and no data precede them."""
    best, most = None, (0, 0)
    for at, row in enumerate(top):
        names = _names_in(row, given)
        telling = len(names - EVERYDAY)
        enough = len(names) > 1 or (at == first and telling > 0)
        if (len(names), row.filled) > most and (telling > 2 or (enough and not _holds_pair(row))):
            best, most = at, (len(names), row.filled)
        # A heading over several columns may be repeated in each.
        unrepeated = row._replace(cells=[cell for cell, _ in groupby(row.cells)])
        if at >= first and (_holds_pair(unrepeated) or at >= first + 2) and not _has_prose(row):
            break
    return best


def _names_in(row: Row, given: set[str]) -> set[str]:
    return {plain(cell) for cell in row.cells if is_known(cell) or plain(cell) in given}


def _holds_pair(row: Row) -> bool:
    """Whether neighbours are related words, as "stimulus stimuli" are and "input output" not."""
    return any(
        left and right and not _are_names(left, right) and similarity(left, right) > ALIKE
        for left, right in pairwise(row.cells)
    )


def _are_names(left: str, right: str) -> bool:
    """Two forms of one name, such as "word words", are a pair, but "form1 form2" are not."""
    left_roles, right_roles = _roles_named(left), _roles_named(right)
    if not (left_roles and right_roles):
        return False
    return left_roles != right_roles or not (left + right).isalpha()


def _roles_named(cell: str) -> set[str]:
    return {role for role, names in NAMES.items() if head(cell) in names}


def _has_prose(row: Row) -> bool:
    return any(re.search(r"\w{4}.*[\s:]|\s.*\w{4}|\d{4}", cell[:200]) for cell in row.cells)


def _is_title(top: Sequence[Row], at: int, words: int) -> bool:
    """A lone cell that reads like prose, has a capital, or has a blank row after it."""
    row, text = top[at], "".join(top[at].cells)
    gap = any(below.number > row.number + 1 for below in top[at + 1 : at + 2])
    if words == 1:  # a lone cell could be a word, so it must also differ from the others
        prose = _has_prose(row) and 2 * sum(map(_has_prose, top)) <= len(top)
        return row.filled == 1 and prose and not is_known(text) and (gap or text != text.lower())
    return row.filled == 1 and (gap or _has_prose(row) or text.istitle())


def _stands_out(rows: Sequence[Row]) -> bool:
    """An unknown header: text above numbers, or cells that are not written like those below."""
    first, sample = rows[0], rows[1 :: 1 + len(rows) // _SAMPLE]
    unlike = 0
    for column, cell in enumerate(first.cells):
        below = [row.cell(column) for row in sample if row.cell(column) not in NO_VALUE]
        if cell in NO_VALUE or not below:
            continue
        if parse_number(cell) is None and None not in map(parse_number, below):
            return not _holds_pair(first) or _is_unlike(first.cell(0), [sample[0].cell(0)])
        unlike += _is_unlike(cell, below)
    if first.filled == 1:
        return unlike == 1 and is_known("".join(first.cells))
    return unlike >= 2 and not _holds_pair(first)


def _is_unlike(cell: str, below: list[str]) -> bool:
    """A whole word above spaced ones, or a capital above words that have none."""
    whole = bool(re.search(r"[A-Za-z]{4}|^wug$", cell)) and bool(find_separator(below))
    capital = (
        cell != cell.lower() and len(below) > 3 and all(word == word.lower() for word in below)
    )
    return whole or capital
