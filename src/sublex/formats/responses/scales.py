"""Which column of a table of responses holds the speakers' answers, and on what scale."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sublex.errors import InputError, counted, listing, place
from sublex.formats.tables.names import NAMES, name_parts, plain
from sublex.formats.tables.roles import Role, Roles, number_role, word_role
from sublex.formats.tables.sheets import Row, as_integer
from sublex.formats.tables.table import NO_VALUE, YES_NO, Column, is_timeout

ANSWER_NAMES = NAMES["response"] | NAMES["probability"] - {"weight"}
# In a production task, what speakers said may be headed "response".
_SAID = NAMES["derivative"] | {"response", "resp", "answer", "choice", "chosen", "production"}
_COUNT, _TOTAL = number_role("count"), number_role("total")
_NO = Role("no", frozenset(["no"]), _COUNT.suits)  # beside a count of yes
_COVARIATES = NAMES["label"] | NAMES["participant"] | NAMES["remark"] | NAMES["base"]
_SCALE_POINTS = 7  # text with no more values than this may be a scale
_RIVAL = word_role("rival", NAMES["rival"], required=False)
_TIMEOUT = Role("timeout", frozenset(("timeout", "timedout")))
_LABELLED = re.compile(r"(\d+)\s*[-–:=(]\s*[^\W\d]")  # a point of a scale, as in "1 - very bad"
_TRUE = frozenset(("1", "1.0", "true", "yes", "y"))
_TIMING = frozenset(("rt", "time", "latency", "ms", "duration", "elapsed"))
_CLAUSES = {
    "rival": "against the rival in {}",
    "class": "classes in {}",
    "participant": "participants in {}",
    "timeout": "trials marked in {} left out",
}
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
        return "response" in self.roles or "choice" in self.roles

    def value(self, row: Row) -> float | None:
        """None if the row has no answer."""
        roles = self.roles
        if "timeout" in roles and row.cell(roles["timeout"].index).lower() in _TRUE:
            return None
        if "choice" in roles:
            return self._choice(row)
        column = self.roles.columns.get("response") or self.roles.columns.get("count")
        if column is None:
            return 1
        cell, sheet = row.cell(column.index), self.roles.table.sheet
        if cell in NO_VALUE or (not cell[0].isdigit() and is_timeout(cell)):
            return None
        if labelled := _LABELLED.match(cell):
            return float(labelled[1])
        if cell.lower() in YES_NO:
            return YES_NO[cell.lower()]
        return (sheet.number if self.is_rating else sheet.amount)(row, column.index)

    def _choice(self, row: Row) -> float | None:
        chosen, *forms = (row.cell(self.roles.index(r)) for r in ("choice", "derivative", "rival"))
        for options in (forms, ["1", "2"]):
            if as_integer(chosen) in options:
                return float(as_integer(chosen) == options[0])
        if chosen in NO_VALUE or is_timeout(chosen):
            return None
        raise InputError(
            f'{place(self.roles.table.sheet.name, row.number)}: "{chosen}" is neither of the two '
            "forms. Correct it."
        )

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
        if "choice" in roles:
            noun, how = "trial", f"{roles['choice']} as the form chosen for each {base}"
        elif "rival" in roles and not (self.is_rating or "count" in roles):
            noun, how = "trial", f"{derivative} as the form chosen for each {base}"
        elif "no" in roles:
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
        clauses = [text.format(roles[role]) for role, text in _CLAUSES.items() if role in roles]
        conditions = f"conditions in {listing(roles.set_aside)}" * bool(roles.set_aside)
        return roles.statement(counted(rows, noun), how, *clauses, conditions)


def find_scale(roles: Roles) -> Scale:
    """Settle the pair, then the answers."""
    conditions = roles.set_aside
    roles.find(_TIMEOUT)
    if roles.find(_RIVAL):
        _find_choice(roles)
    judged = [c for c in roles.free if c.has_answers and roles.table.columns[2:] and c.index > 1]
    roles.set_aside = judged + conditions
    roles.find_pair(word_role("derivative", _SAID))
    roles.set_aside = conditions
    if not (roles.is_given("response") or roles.is_given("count") or "choice" in roles):
        _find_answers(roles)
    participants = _participants(roles)
    if participants and not roles.is_given("participant"):
        roles.columns["participant"] = participants[0]
    if "count" in roles and "response" not in roles:
        roles.find(_TOTAL)
    if "response" in roles and plain(roles["response"].name) == "yes":
        roles.find(_NO)
    return Scale(roles)


def _find_choice(roles: Roles) -> None:
    """Beside two forms, a column of words under an answer's name says which was chosen."""
    worded = [c for c in roles.free if c.has_words and not c.has_answers]
    named = [roles.columns.pop("response")] if "response" in roles else []
    answers = named or [column for column in worded if plain(column.name) in ANSWER_NAMES]
    has_both = "derivative" in roles or any(c.head in NAMES["derivative"] for c in worded)
    if has_both and answers and not _is_scaled(answers[0]):
        roles.columns["choice"] = answers[0]
    elif named:
        roles.columns["response"] = named[0]
    else:
        _find_numbered_choice(roles)


def _find_numbered_choice(roles: Roles) -> None:
    """1 and 2 number the options. Beside options that are themselves numbered, so might 0 and 1."""
    for column in roles.free:
        if plain(column.name) in ANSWER_NAMES:
            codes = {as_integer(c) for c in column.distinct - NO_VALUE if not is_timeout(c)}
            if codes == {"1", "2"}:
                roles.columns["choice"] = column
            elif codes == {"0", "1"} and plain(roles["rival"].name).startswith("option"):
                raise InputError(
                    f"{roles.table.sheet.name}: does 1 in {column} mean the first option or the "
                    f'second? If the first, add --response "{column.title}". If the buttons are '
                    "numbered from 0, add 1 to each number."
                )


def _find_answers(roles: Roles) -> None:
    """The answer is taken without asking only where no other column looks like one."""
    free = [column for column in roles.free if not _is_covariate(column)]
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


def _is_covariate(column: Column) -> bool:
    return column.head in _COVARIATES or not _TIMING.isdisjoint(name_parts(column.name))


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
    if "participant" in roles:
        return [roles["participant"]]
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
    word = [column for column in roles.used + roles.set_aside if column is not roles["derivative"]]
    if (
        "rival" not in roles
        and participants
        and (groups := _groups(roles["derivative"], participants + word))
    ):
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
