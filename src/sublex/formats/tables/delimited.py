"""Delimited text into rows of cells, one row at a time."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sublex.errors import InputError, place

Line = tuple[int, list[str]]  # the number of the line on which a row starts, and its cells

_HINT = re.compile(r'"?sep=(.)"?(?=\n)')  # a first line, as Excel understands it


def find_delimiter(text: str) -> str:
    """The mark that most lines have equally often. Commas between digits may be decimal ones."""
    hint = _HINT.match(text)
    if hint:
        return hint[1]
    lines = [re.sub(r'"[^"]*"', "", line) for line in text[:100_000].split("\n") if line.strip()]
    if not lines or 2 * sum("\t" in line for line in lines) >= len(lines):
        return "\t"

    def support(mark: str) -> int:
        counts = Counter(line.count(mark) for line in lines if mark in line)
        return counts.total() + max(counts.values(), default=0)

    has_plain_commas = any(re.search(r"(?<!\d),|,(?!\d)", line) for line in lines)
    best = max(",;|" if has_plain_commas else ";|,", key=support)
    return best if support(best) >= len(lines) else "\t"


def read_delimited(text: str, delimiter: str, name: str) -> Iterator[Line]:
    hint = _HINT.match(text)
    if hint:
        text = text[hint.end() :]
    quoting = csv.QUOTE_MINIMAL
    # In tab-separated text a lone quotation mark is a symbol, such as stress in SAMPA.
    if delimiter == "\t" and '"' in text and not _quotes_balance(text):
        quoting = csv.QUOTE_NONE
    return _parse(text, delimiter, name, quoting)


def _quotes_balance(text: str) -> bool:
    try:
        for _ in _parse(text, "\t", "", csv.QUOTE_MINIMAL):
            pass
    except InputError:
        return False
    return True


def _parse(text: str, delimiter: str, name: str, quoting: Any) -> Iterator[Line]:
    lines = (match.group() for match in re.finditer(r".*\n|.+", text))
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
    )
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise InputError(
            f"{place(name, start)}: {error}. Check the quotation marks there."
        ) from None
