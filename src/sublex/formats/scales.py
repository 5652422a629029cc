"""Which column of a table of responses holds the speakers' answers, and on what scale."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sublex.errors import InputError, counted, listing, place
from sublex.formats.tables.names import NAMES, name_parts, plain
from sublex.formats.tables.roles import Role, Roles, number_role, word_role
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import NO_VALUE, YES_NO, Column

ANSWER_NAMES = NAMES["response"] | NAMES["probability"] - {"weight"}
# In a production task, what speakers said may be headed "response".
_SAID = NAMES["derivative"] | {"response", "resp", "answer", "choice", "chosen", "production"}
_COUNT, _TOTAL = number_role("count"), number_role("total")
_NO = Role("no", frozenset(["no"]), _COUNT.suits)  # beside a count of yes
_COVARIATES = NAMES["label"] | NAMES["participant"] | NAMES["remark"] | NAMES["base"]
_SCALE_POINTS = 7  # text with no more values than this may be a scale
_REMEDY = (
    "Name the column of ratings or of yes and no with --response, or that of counts with --count. "
    "If each row is one production, add --response none. A higher number must mean a better "
    "form, so give ranks a minus sign."
)


class Scale(NamedTuple):
    """Ratings are averaged. Counts, or rows that each record one production, become shares."""

    roles: Roles

    @property
    def is_rating(self) -> bool:
        return "response" in self.roles

    def value(self, row: Row) -> float | None:
        """None if the row has no answer."""
        column = self.roles.columns.get("response") or self.roles.columns.get("count")
        if column is None:
            return 1
        cell, sheet = row.cell(column.index), self.roles.table.sheet
        if cell in NO_VALUE:
            return None
        if cell.lower() in YES_NO:
            return YES_NO[cell.lower()]
        return (sheet.number if self.is_rating else sheet.amount)(row, column.index)

    def total(self, row: Row) -> float | None:
        sheet = self.roles.table.sheet
        if "no" in self.roles:
            return sum(sheet.amount(row, self.roles[role].index) for role in ("response", "no"))
        if "total" not in self.roles:
            return None
        total = sheet.amount(row, self.roles["total"].index)
        if total < (self.value(row) or 0):
            raise InputError(
                f"{place(sheet.name, row.number)}: the count is above the total. Correct it."
            )
        return total

    def statement(self) -> str:
        roles, rows = self.roles, len(self.roles.table.rows)
        base, derivative = roles["base"], roles["derivative"]
        noun = "trial" if _has_repeats(roles) else "form"
        if "no" in roles:
            yes, no = roles["response"], roles["no"]
            noun, how = (
                "row",
                f"{yes} as a share of {yes} and {no} for each {base} and {derivative}",
            )
        elif self.is_rating:
            verb = "averaged" if noun == "trial" else "as the response"
            how = f"{roles['response']} {verb} for each {base} and {derivative}"
        elif "count" in roles:
            whole = roles.columns.get("total", f"all those for its {base}")
            noun, how = "row", f"the {roles['count']} of each {derivative} as a share of {whole}"
        else:
            noun, how = "production", f"the share of each {derivative} for its {base}"
        classes = f"classes in {roles['class']}" if "class" in roles else ""
        return roles.statement(counted(rows, noun), how, classes)


def find_scale(roles: Roles) -> Scale:
    """Settle the pair, then the answers."""
    judged = [c for c in roles.free if c.has_answers and roles.table.columns[2:] and c.index > 1]
    roles.set_aside = judged
    roles.find_pair(word_role("derivative", _SAID))
    roles.set_aside = []
    if not (roles.is_given("response") or roles.is_given("count")):
        _find_answers(roles)
    if "count" in roles and "response" not in roles:
        roles.find(_TOTAL)
    if "response" in roles and plain(roles["response"].name) == "yes":
        roles.find(_NO)
    return Scale(roles)


def _find_answers(roles: Roles) -> None:
    """The answer is taken without asking only where no other column looks like one."""
    free = [column for column in roles.free if column.head not in _COVARIATES]
    ratings = [column for column in free if plain(column.name) in ANSWER_NAMES]
    counts = [column for column in roles.candidates(_COUNT) if len(column.distinct) > 1]
    counts = counts or [c for c in roles.candidates(_COUNT) if plain(c.name) == "count"]
    others = [column for column in free if column not in ratings + counts]
    namesakes = [c for c in others if _is_scaled(c) and ANSWER_NAMES & {*name_parts(c.name)}]
    if ratings or any(plain(column.name) == "count" for column in counts):
        sure = ratings + [c for c in counts if plain(c.name) != "n" or not ratings]
        unsure = namesakes
    else:
        sure = counts
        unsure = [c for c in others if _is_scaled(c) or _may_be_a_scale(c, roles)]
    if not roles.table.header:
        after = max(roles["base"].index, roles["derivative"].index)
        last = [column for column in unsure if _is_scaled(column) and column.index > after]
        if len(last) == 1:
            sure, unsure = last, []
    elif len(unsure) == 1 and not sure and _speaks_for_itself(unsure[0], roles):
        sure, unsure = unsure, []
    if (
        sure
        and plain(roles["derivative"].name) in ANSWER_NAMES
        and not roles.is_given("derivative")
    ):
        unsure = [roles["derivative"], *unsure]
    if unsure or len(sure) > 1:
        raise roles.question("response", sorted(sure + unsure, key=lambda c: c.index), _REMEDY)
    if not sure:
        _check_productions(roles)
    for column in sure:
        _check_values(column, roles)
        roles.columns["count" if column in counts else "response"] = column


def _is_scaled(column: Column) -> bool:
    return column.has_numbers or column.has_answers


def _may_be_a_scale(column: Column, roles: Roles) -> bool:
    """A few labels that differ as answers would, and not only between words or participants."""
    if len(column.distinct) > _SCALE_POINTS or column.head in NAMES["class"] | _SAID:
        return False
    participants = _participants(roles)
    by_answer = _varies(column, [roles["base"], roles["derivative"]]) or not _has_repeats(roles)
    return _varies(column, [*participants, roles["base"]]) or (
        by_answer and _varies(column, participants)
    )


def _participants(roles: Roles) -> list[Column]:
    return [column for column in roles.free if plain(column.name) in NAMES["participant"]]


def _groups(column: Column, keys: Sequence[Column]) -> list[list[Row]]:
    """The sets of rows that agree in the keys, but not in this column."""
    groups: dict[tuple[str, ...], list[Row]] = {}
    for row in column.rows:
        groups.setdefault(tuple(row.cell(key.index) for key in keys), []).append(row)
    return [rows for rows in groups.values() if len({r.cell(column.index) for r in rows}) > 1]


def _varies(column: Column, keys: Sequence[Column]) -> bool:
    return bool(_groups(column, keys))


def _check_productions(roles: Roles) -> None:
    """A participant who has several forms of one word has more likely judged than said them."""
    participants = _participants(roles)
    word = [column for column in roles.used if column is not roles["derivative"]]
    if participants and (groups := _groups(roles["derivative"], participants + word)):
        raise InputError(
            f"{place(roles.table.sheet.name, *(row.number for row in groups[0]))}: one "
            f"{participants[0]} has several derivatives for one base. If they were judged, which "
            f"column is the response? {_REMEDY}"
        )


def _speaks_for_itself(column: Column, roles: Roles) -> bool:
    """One number for each form can only be its response, unless it is a frequency or a rank."""
    is_frequency = column.head in NAMES["frequency"] | NAMES["count"]
    is_unclear = is_frequency or _is_rank(column, roles)
    return _is_scaled(column) and not is_unclear and not _has_repeats(roles)


def _is_rank(column: Column, roles: Roles) -> bool:
    """By its name, or because it numbers the forms of each base from 1."""
    numbered = [
        {row.cell(column.index) for row in rows} == {str(i + 1) for i in range(len(rows))}
        for rows in _groups(column, [roles["base"]])
    ]
    return not {"rank", "ranking"}.isdisjoint(name_parts(column.name)) or set(numbered) == {True}


def _has_repeats(roles: Roles) -> bool:
    keys = [roles["base"], roles["derivative"], *roles.attributes.values()]
    return max(Counter(zip(*(column.cells for column in keys), strict=True)).values()) > 1


def _check_values(column: Column, roles: Roles) -> None:
    if not _is_scaled(column):
        raise InputError(
            f"{roles.table.sheet.name}: {column} has {listing(sorted(column.distinct), 4)}, and "
            "not numbers or yes and no. If these are ratings, write them as numbers. If they are "
            f'the forms that speakers gave, add --derivative "{column.title}". To leave the '
            "column out, name another with --response, or add --response none."
        )
