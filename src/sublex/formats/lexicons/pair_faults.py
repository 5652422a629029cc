"""Signs that the pairs which were read are not those which the file was meant to hold."""

from collections.abc import Iterator, Sequence
from statistics import median

from sublex.errors import place
from sublex.formats.tables.cells import ALIKE, similarity
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.roles import Roles
from sublex.learners.lexicon import Entry, Lexicon

_COMPARED = 20  # pairs, beside which the first may be odd


def pair_problems(table: InputTable, entries: Sequence[Entry]) -> Iterator[str]:
    if not entries:
        yield f"{table.name} has no complete pair with a weight above 0. Check the columns."
    elif 2 * sum(_is_bare_suffix(*entry.typed) for entry in entries) > len(entries):
        yield f"{table.name}: the derivatives look like bare suffixes. Give the whole words."


def _is_bare_suffix(base: str, derivative: str) -> bool:
    return derivative.startswith("-") and not base.startswith("-") and base not in derivative


def pair_notices(roles: Roles, lexicon: Lexicon) -> Iterator[str]:
    table = roles.table
    if table.header:
        unnamed = [column.index for column in roles.free if not column.name and column.index]
        rows = [row.number for row in table.rows if any(map(row.cell, unnamed))]
        if rows:
            yield (
                f"{place(table.name, *rows)}: cells under no header are not used. "
                "A variant needs a row of its own."
            )
    elif not lexicon.transcription.notation.splitter.separator and _starts_oddly(lexicon.entries):
        yield (
            f"{place(table.name, lexicon.entries[0].row)} is read as a pair. If it is a header, "
            "add --header."
        )


def _starts_oddly(entries: Sequence[Entry]) -> bool:
    """Whether the first pair's words are unrelated, or differ far more than the others' do."""
    if len(entries) < 2:
        return False
    first, *others = entries[:_COMPARED]
    if similarity(*first.pair) < ALIKE < median(similarity(*entry.pair) for entry in others):
        return True
    return _segments_changed(first) > 2 * median(map(_segments_changed, others)) + 3


def _segments_changed(entry: Entry) -> float:
    return (1 - similarity(*entry.pair)) * (len(entry.base) + len(entry.derivative))
