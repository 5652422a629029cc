"""Reading speakers' responses: means, counts or single trials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sublex.errors import InputError, counted, place
from sublex.formats.layout import Layout
from sublex.formats.lexicons.entries import WordReader, tidy
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.gaps import is_gap
from sublex.formats.lexicons.wugs import WORD_ROLES
from sublex.formats.responses.scales import Scale, find_scale
from sublex.formats.responses.trials import Rows
from sublex.formats.source import Source
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Roles, text_role
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import Column, InputTable, is_timeout
from sublex.learners.experiments.responses import CLASS, Item

ROLES = ("base", "derivative", "response", "count", "class", "rival", "participant")
_NO_ANSWER = "no answer was given"
_NOT_TESTS = ("practice", "filler", "fillers", "warmup")
_MISSING_CODES = {-99, -999, -9999, 99, 999, 9999}


@dataclass
class ResponseReading:
    table: InputTable
    items: list[Item]  # the distinct ones, as the rows give them
    of_table: list[int | None]  # the item of each row of the table, if it has an answer
    values: list[float | None]  # of each row of the table
    rows: Rows
    keys: list[str]  # the columns that models use…
    conditions: list[str]  # …and those that the user has named
    notices: list[str]
    unjoined: list[str]
    statement: str


def read_responses(
    source: Source,
    expected: Expected,
    layout: Layout,
    attributes: Sequence[str] = (),
    conditions: Sequence[str] = (),
) -> ResponseReading:
    """`attributes` are those of any other models."""
    table = expected.table(source, layout, words=2)
    if not table.rows:
        raise InputError(f"{source.name} has no responses. Give one row for each.")
    roles = expected.roles(table, layout.given(*ROLES))
    roles.attributes |= {
        name: table.named(name) for name in attributes if name not in roles.attributes
    }
    crossed = {table.named(name).title: table.named(name) for name in conditions}
    roles.set_aside = [
        column
        for column in crossed.values()
        if column not in roles.used and plain(column.name) not in NAMES["participant"]
    ]
    scale = response_scale(roles)
    if problems := find_faults(table, roles.used)[0]:
        raise InputError(*problems)
    carried = crossed | roles.attributes | ({CLASS: roles["class"]} if "class" in roles else {})
    items, item_of, reader = _items(roles, carried, expected)
    reasons = _reasons_to_leave_out(roles, [items[i] for i in item_of])
    answers = [
        None if why else _answer(row, scale) for row, why in zip(table.rows, reasons, strict=True)
    ]
    _refuse_missing_value_codes(table, answers, scale)
    readable = [item.entry for item in items if item.entry.base]
    kept = [number for number, answer in enumerate(answers) if answer]
    problems += expected.problems(source.name, readable if kept else [i.entry for i in items])
    if not problems and len({item_of[number] for number in kept}) < 2:
        problems = [f"{source.name} has fewer than two forms to compare.", *reader.problems()]
    if problems:
        raise InputError(*problems)
    unjoined = []
    left_out: dict[str, list[int]] = {}
    for row, i, answer, why in zip(table.rows, item_of, answers, reasons, strict=True):
        if not answer:
            why = why or _NO_ANSWER
            unjoined.append(
                f"{place(source.name, row.number)}: {' → '.join(items[i].entry.typed)}: {why}."
            )
            left_out.setdefault(why, []).append(row.number)
    for why, numbers in sorted(left_out.items()):
        rows, where = counted(len(numbers), "row"), place(source.name, *numbers)
        table.sheet.notices.append(f"{rows} did not join, because {why}: {where}.")
    return ResponseReading(
        table,
        items,
        [i if answer else None for i, answer in zip(item_of, answers, strict=True)],
        [answer[0] if answer else None for answer in answers],
        _rows(scale, items, item_of, answers),
        list(roles.attributes),
        list(crossed),
        [*table.sheet.notices, *_coding_notices(scale), *expected.notices(source.name, readable)],
        unjoined,
        scale.statement(),
    )


def response_scale(roles: Roles) -> Scale:
    """Settle all the roles. Without a header, words after the pair are its class."""
    for role in WORD_ROLES:
        roles.find(role)
    scale = find_scale(roles)
    roles.find(text_role("class"))
    unnamed = [column for column in roles.free if column.has_words and not roles.table.header]
    if unnamed and not roles.is_given("class"):
        roles.columns["class"] = unnamed[0]
    return scale


def _items(
    roles: Roles, carried: dict[str, Column], expected: Expected
) -> tuple[list[Item], list[int], WordReader]:
    """The distinct items, and that of each row."""
    telling = ("base", "derivative", "rival", "underlying", "morphemes")
    columns = [*(roles[role] for role in telling if role in roles), *carried.values()]
    numbers: dict[tuple[str, ...], int] = {}
    keys = zip(*(column.cells for column in columns), strict=True)
    item_of = [numbers.setdefault(key, len(numbers)) for key in keys]
    firsts = [roles.table.rows[i] for i in np.unique(item_of, return_index=True)[1].tolist()]
    typed = [expected.typed_entry(row, roles, carried) for row in firsts]
    rivals = [tidy(row.cell(roles.index("rival"))) for row in firsts]
    typed += [e._replace(typed=(e.typed[0], r)) for e, r in zip(typed, rivals, strict=True) if r]
    if not any(symbol != symbol.lower() for symbol in expected.transcription.inventory.symbols):
        typed = [
            e._replace(typed=(_uncapitalised(e.typed[0]), _uncapitalised(e.typed[1])))
            for e in typed
        ]
    reader = WordReader(expected.transcription.notation, roles.table, typed, for_model=True)
    entries = reader.entries(expected.transcription.inventory)
    others = iter(entries[len(firsts) :])
    items = [Item(e, next(others) if r else None) for e, r in zip(entries, rivals, strict=False)]
    return items, item_of, reader


def _uncapitalised(text: str) -> str:
    """As a phone may capitalise what is typed on it."""
    return text.lower() if text[1:].islower() else text


def _coding_notices(scale: Scale) -> Iterator[str]:
    column = scale.roles.columns.get("response")
    if column and column.distinct == {"1", "2"}:
        yield (
            f"{column} has only 1 and 2, and 2 is taken for the better. If 1 means yes, write yes "
            "and no instead."
        )


def _reasons_to_leave_out(roles: Roles, items: Sequence[Item]) -> list[str]:
    """For each row, or nothing."""
    reasons = [*map(cache(_flaw), ((*item.entry.typed, bool(item.entry.base)) for item in items))]
    for column in roles.free:
        marks = (
            {cell for cell in column.distinct if plain(cell) in _NOT_TESTS}
            if len(column.distinct) < 20
            else ()
        )
        for number, cell in enumerate(column.cells if marks else ()):
            if cell in marks:
                reasons[number] = f"{column} marks practice or a filler"
    return reasons


def _flaw(item: tuple[str, str, bool]) -> str:
    base, derivative, is_readable = item
    if (
        not base
        or is_gap(derivative, base)
        or (derivative[:3] not in base and is_timeout(derivative))
    ):
        return _NO_ANSWER
    return "" if is_readable else "the base has a symbol that the model does not know"


def _refuse_missing_value_codes(
    table: InputTable, answers: Sequence[tuple[float, float | None] | None], scale: Scale
) -> None:
    """Such as -99 among ratings from 1 to 7."""
    values = {answer[0] for answer in answers if answer}
    codes = values & _MISSING_CODES
    if scale.is_rating and codes and max(map(abs, values - codes), default=99) <= 10:
        rows = [r.number for r, a in zip(table.rows, answers, strict=True) if a and a[0] in codes]
        raise InputError(
            f"{place(table.sheet.name, *rows)}: {min(codes):g} is far off the scale. If it stands "
            "for no answer, leave those cells empty."
        )


def _answer(row: Row, scale: Scale) -> tuple[float, float | None] | None:
    """Its value, and any total."""
    value = scale.value(row)
    total = None if value is None else scale.total(row)
    return None if value is None or total == 0 else (value, total)


def _rows(
    scale: Scale,
    items: list[Item],
    item_of: list[int],
    answers: Sequence[tuple[float, float | None] | None],
) -> Rows:
    kept = [number for number, answer in enumerate(answers) if answer]
    values, totals = np.array([answer for answer in answers if answer], float).T
    used, of_rows = np.unique(np.array(item_of)[kept], return_inverse=True)
    participants = None
    if "participant" in scale.roles:
        names = np.array(scale.roles["participant"].cells)[kept]
        participants = np.unique(names, return_inverse=True)[1]
    rows = Rows(
        [items[i] for i in used.tolist()],
        of_rows,
        values,
        None if np.isnan(totals[0]) else totals,
        participants,
        scale.is_rating,
    )
    pairs = {(*entry.typed, rival.typed[1]) for entry, rival, _ in rows.items if rival}
    is_turned = any((base, rival, form) in pairs for base, form, rival in pairs)
    is_chosen = bool(pairs) and not (scale.is_rating or "count" in scale.roles)
    return rows.as_productions() if is_turned or is_chosen else rows
