"""The one family of errors, and the callback through which long work reports."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[str], None]
_most_rows = ContextVar("most_rows", default=8)  # that a message names


def quiet(step: str) -> None:
    """The default progress callback."""


class SublexError(Exception):
    """Something that the user can put right. Each problem says where it is and what to do."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return listing(self.problems, most=40, separator="\n")


class InputError(SublexError):
    """A file, word, constraint or setting that cannot be used as it is."""


class LimitError(SublexError):
    """Input beyond one of the limits in docs/limits.md."""


class ExportError(LimitError):
    """Results that another program's format cannot hold."""


def listing(items: Iterable[object], most: int = 8, separator: str = ", ") -> str:
    """The first few items, and how many more there are."""
    texts = [str(item) for item in items]
    rest = [f"and {len(texts) - most:,} more"] if len(texts) > most else []
    return separator.join(texts[:most] + rest)


def counted(number: float, noun: str) -> str:
    """A weighted count may be a fraction."""
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def figure(number: float) -> str:
    text = f"{number:,.1f}" if number >= 1 else f"{number:.2g}"
    return text.removesuffix(".0")


def place(source: str, *rows: int) -> str:
    """Where a problem is: "pairs.tsv, rows 2, 9"."""
    if not rows:
        return source
    return f"{source}, {'rows' if len(rows) > 1 else 'row'} {listing(rows, _most_rows.get())}"


@contextmanager
def naming_every_row() -> Iterator[None]:
    """For a page that shows each problem at its row."""
    token = _most_rows.set(10**9)
    try:
        yield
    finally:
        _most_rows.reset(token)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known name nearest to a mistyped one."""
    from difflib import get_close_matches

    known = sorted(known)
    abbreviated = [other for other in known if name.startswith(other) or other.startswith(name)]
    close = get_close_matches(name, known, n=1, cutoff=0.7)
    nearest = close or get_close_matches(name, abbreviated or known, n=1, cutoff=0)
    return f'Did you mean "{nearest[0]}"?' if nearest else ""


def without_place(message: str) -> str:
    """For what was typed on its own, which has no file or row."""
    text = re.sub(r"^(wugs|constraint)(, row \d+)?: ", "", message)
    return text[:1].upper() + text[1:] if message.startswith("wugs") else text
