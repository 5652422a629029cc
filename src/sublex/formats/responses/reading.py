"""Reading speakers' responses: means, counts or single trials."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.errors import InputError, counted, place
from sublex.formats.layout import Layout
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.word_faults import word_problems
from sublex.formats.lexicons.wugs import WORD_ROLES, wug_roles, wug_table
from sublex.formats.responses.columns import find_scale
from sublex.formats.responses.items import TableItems, read_items
from sublex.formats.responses.scales import Scale
from sublex.formats.responses.trials import Answers
from sublex.formats.source import Source
from sublex.formats.tables.cells import is_gap, is_timeout
from sublex.formats.tables.faults import refuse_faults
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Roles, text_role
from sublex.formats.tables.sheets import Row
from sublex.learners.experiments.responses import CLASS, Item
from sublex.learners.lexicon import Entry

ROLES = ("base", "derivative", "response", "count", "class", "rival", "participant")
_NO_ANSWER = "no answer was given"
_NOT_TESTS = ("practice", "filler", "fillers", "warmup")
_MOST_TRIAL_TYPES = 20  # different cells, in a column that may mark those
_MISSING_CODES = {-99, -999, -9999, 99, 999, 9999}


class _Answer(NamedTuple):
    value: float
    total: float | None  # of which the value is a part


@dataclass
class ResponseReading:
    table: InputTable
    roles: Roles
    items: list[Item]  # the distinct ones, as the rows give them
    of_table: list[int | None]  # the item of each row of the table, if it has an answer
    values: list[float | None]  # of each row of the table
    rows: Answers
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
    table = wug_table(source, expected, layout, words=2)
    if not table.rows:
        raise InputError(f"{source.name} has no responses. Give one row for each.")
    roles = wug_roles(table, expected, layout.given(*ROLES))
    roles.attributes |= {
        name: table.named(name) for name in attributes if name not in roles.attributes
    }
    crossed = {column.title: column for column in map(table.named, conditions)}
    roles.set_aside = [
        column
        for column in crossed.values()
        if column not in roles.used and plain(column.name) not in NAMES["participant"]
    ]
    scale = response_scale(roles)
    refuse_faults(table, roles.used)

    carried = crossed | roles.attributes | ({CLASS: roles["class"]} if "class" in roles else {})
    items = read_items(roles, carried, expected)
    reasons = _reasons_to_leave_out(roles, items)
    answers = [
        None if reason else _answer(row, scale)
        for row, reason in zip(table.rows, reasons, strict=True)
    ]
    of_table = [
        item if answer else None for item, answer in zip(items.of_rows, answers, strict=True)
    ]
    readable = [item.entry for item in items.distinct if item.entry.base]
    _refuse_missing_value_codes(table, answers, scale)
    _refuse_misfits(table, items, set(of_table) - {None}, expected)

    unjoined = _unjoined(table, items, answers, reasons)
    return ResponseReading(
        table=table,
        roles=roles,
        items=items.distinct,
        of_table=of_table,
        values=[answer.value if answer else None for answer in answers],
        rows=_answered(scale, items, answers),
        keys=list(roles.attributes),
        conditions=list(crossed),
        notices=[*table.notices, *_coding_notices(scale), *expected.notices(table.name, readable)],
        unjoined=unjoined,
        statement=scale.statement(),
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


def _coding_notices(scale: Scale) -> Iterator[str]:
    column = scale.roles.columns.get("response")
    if column and column.distinct == {"1", "2"}:
        yield (
            f"{column} has only 1 and 2, and 2 is taken for the better. If 1 means yes, write yes "
            "and no instead."
        )


def _reasons_to_leave_out(roles: Roles, items: TableItems) -> list[str]:
    """For each row, or nothing."""
    flaws = [_flaw(item.entry) for item in items.distinct]
    reasons = [flaws[item] for item in items.of_rows]
    for column in roles.free:
        if len(column.distinct) >= _MOST_TRIAL_TYPES:
            continue
        marks = {cell for cell in column.distinct if plain(cell) in _NOT_TESTS}
        for number, cell in enumerate(column.cells):
            if cell in marks:
                reasons[number] = f"{column} marks practice or a filler"
    return reasons


def _flaw(entry: Entry) -> str:
    base, derivative = entry.typed
    timed_out = derivative[:3] not in base and is_timeout(derivative)
    if not base or timed_out or is_gap(derivative, base):
        return _NO_ANSWER
    return "" if entry.base else "the base has a symbol that the model does not know"


def _answer(row: Row, scale: Scale) -> _Answer | None:
    value = scale.value(row)
    if value is None:
        return None
    total = scale.total(row)
    return None if total == 0 else _Answer(value, total)


def _refuse_missing_value_codes(
    table: InputTable, answers: Sequence[_Answer | None], scale: Scale
) -> None:
    """Such as -99 among ratings from 1 to 7."""
    values = {answer.value for answer in answers if answer}
    codes = values & _MISSING_CODES
    if scale.is_rating and codes and max(map(abs, values - codes), default=99) <= 10:
        rows = [
            row.number
            for row, answer in zip(table.rows, answers, strict=True)
            if answer and answer.value in codes
        ]
        raise InputError(
            f"{place(table.name, *rows)}: {min(codes):g} is far off the scale. If it stands "
            "for no answer, leave those cells empty."
        )


def _refuse_misfits(
    table: InputTable, items: TableItems, answered: Collection[object], expected: Expected
) -> None:
    """Words that cannot be read are a problem only if too few others are left."""
    entries = [item.entry for item in items.distinct if item.entry.base or not answered]
    problems = list(expected.problems(table.name, entries))
    if not problems and len(answered) < 2:
        problems.append(f"{table.name} has fewer than two forms to compare.")
        problems += word_problems(items.words, table, for_model=True)
    if problems:
        raise InputError(*problems)


def _unjoined(
    table: InputTable, items: TableItems, answers: Sequence[_Answer | None], reasons: Sequence[str]
) -> list[str]:
    """A line for each row without an answer. The table gets a notice for each reason."""
    lines = []
    left_out: dict[str, list[int]] = {}
    for row, item, answer, reason in zip(table.rows, items.of_rows, answers, reasons, strict=True):
        if not answer:
            reason = reason or _NO_ANSWER
            pair = " → ".join(items.distinct[item].entry.typed)
            lines.append(f"{place(table.name, row.number)}: {pair}: {reason}.")
            left_out.setdefault(reason, []).append(row.number)
    for reason, numbers in sorted(left_out.items()):
        rows, where = counted(len(numbers), "row"), place(table.name, *numbers)
        table.notices.append(f"{rows} did not join, because {reason}: {where}.")
    return lines


def _answered(scale: Scale, items: TableItems, answers: Sequence[_Answer | None]) -> Answers:
    roles = scale.roles
    kept = [number for number, answer in enumerate(answers) if answer]
    values = np.array([answer.value for answer in answers if answer], float)
    totals = [answer.total for answer in answers if answer]
    used, of_rows = np.unique(np.array(items.of_rows)[kept], return_inverse=True)
    participants = None
    if "participant" in roles:
        names = np.array(roles["participant"].cells)[kept]
        _, participants = np.unique(names, return_inverse=True)
    answered = Answers(
        items=[items.distinct[item] for item in used.tolist()],
        of_rows=of_rows,
        values=values,
        totals=None if None in totals else np.array(totals, float),
        participants=participants,
        is_rating=scale.is_rating,
    )
    has_rivals = any(item.rival for item in answered.items)
    names_the_chosen = has_rivals and not (scale.is_rating or "count" in roles)
    return answered.as_productions() if names_the_chosen or answered.has_both_orders else answered
