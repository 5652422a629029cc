"""Which columns of a table of responses hold the forms, and which the speakers' answers."""

from collections.abc import Sequence

from sublex.errors import InputError, listing, place
from sublex.formats.responses.scales import Scale, has_repeats
from sublex.formats.tables.cells import NO_VALUE, as_integer, is_timeout
from sublex.formats.tables.columns import Column
from sublex.formats.tables.names import NAMES, name_parts, plain
from sublex.formats.tables.roles import Role, Roles, number_role, word_role
from sublex.formats.tables.sheets import Row

_ANSWER_NAMES = NAMES["response"] | NAMES["probability"] - {"weight"}
# In a production task, what speakers said may be headed "response".
_SAID = NAMES["derivative"] | {"response", "resp", "answer", "choice", "chosen", "production"}
_COUNT = number_role("count")
_TOTAL = number_role("total")
_NO = Role("no", frozenset(["no"]), _COUNT.suits)  # beside a count of yes
_COVARIATES = NAMES["label"] | NAMES["participant"] | NAMES["remark"] | NAMES["base"]
_SCALE_POINTS = 7  # text with no more values than this may be a scale
_RIVAL = word_role("rival", NAMES["rival"], required=False)
_TIMEOUT = Role("timeout", frozenset(("timeout", "timedout")))
_TIMING = frozenset(("rt", "time", "latency", "ms", "duration", "elapsed"))
_REMEDY = (
    "Name the column of ratings or of yes and no with --response, or that of counts with --count. "
    "If each row is one production, add --response none. A higher number must mean a better "
    "form, so give ranks a minus sign."
)


def find_scale(roles: Roles) -> Scale:
    """Settle the pair, then the answers."""
    conditions = roles.set_aside
    roles.find(_TIMEOUT)
    if roles.find(_RIVAL):
        _find_choice(roles)
    # After the first two columns, yes and no are answers and not words.
    judged = [column for column in roles.free if column.has_answers and column.index > 1]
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
    worded = [column for column in roles.free if column.has_words and not column.has_answers]
    named = [roles.columns.pop("response")] if "response" in roles else []
    answers = named or [column for column in worded if plain(column.name) in _ANSWER_NAMES]
    heads = {column.head for column in worded}
    has_both = "derivative" in roles or not heads.isdisjoint(NAMES["derivative"])
    if has_both and answers and not _is_scaled(answers[0]):
        roles.columns["choice"] = answers[0]
    elif named:
        roles.columns["response"] = named[0]
    else:
        _find_numbered_choice(roles)


def _find_numbered_choice(roles: Roles) -> None:
    """1 and 2 number the options. Beside options that are themselves numbered, so might 0 and 1."""
    for column in roles.free:
        if plain(column.name) in _ANSWER_NAMES:
            cells = column.distinct - NO_VALUE
            codes = {as_integer(cell) for cell in cells if not is_timeout(cell)}
            if codes == {"1", "2"}:
                roles.columns["choice"] = column
            elif codes == {"0", "1"} and plain(roles["rival"].name).startswith("option"):
                raise InputError(
                    f"{roles.table.name}: does 1 in {column} mean the first option or the "
                    f'second? If the first, add --response "{column.title}". If the buttons are '
                    "numbered from 0, add 1 to each number."
                )


def _find_answers(roles: Roles) -> None:
    """The answer is taken without asking only where no other column looks like one."""
    counts = _count_columns(roles)
    sure, unsure = _answer_columns(roles, counts)
    if not roles.table.header:
        after = max(roles["base"].index, roles["derivative"].index)
        last = [column for column in unsure if _is_scaled(column) and column.index > after]
        if len(last) == 1:
            sure, unsure = last, []
    elif len(unsure) == 1 and not sure and _can_only_be_the_response(unsure[0], roles):
        sure, unsure = unsure, []
    derivative = roles["derivative"]
    if sure and plain(derivative.name) in _ANSWER_NAMES and not roles.is_given("derivative"):
        unsure.append(derivative)
    if unsure or len(sure) > 1:
        columns = sorted(sure + unsure, key=lambda column: column.index)
        raise roles.question("response", columns, _REMEDY)
    if not sure:
        _check_productions(roles)
    for column in sure:
        _check_values(column, roles)
        roles.columns["count" if column in counts else "response"] = column


def _count_columns(roles: Roles) -> list[Column]:
    """One with a single value, such as the number of speakers, must be headed "count"."""
    named = roles.candidates(_COUNT)
    varied = [column for column in named if len(column.distinct) > 1]
    return varied or [column for column in named if plain(column.name) == "count"]


def _answer_columns(roles: Roles, counts: list[Column]) -> tuple[list[Column], list[Column]]:
    """Those whose names say that they are the answers, and those that might be."""
    free = [column for column in roles.free if not _is_covariate(column)]
    ratings = [column for column in free if plain(column.name) in _ANSWER_NAMES]
    others = [column for column in free if column not in ratings + counts]
    if ratings:  # beside them, "n" is how many were averaged
        counts = [column for column in counts if plain(column.name) != "n"]
    elif not any(plain(column.name) == "count" for column in counts):
        return counts, [
            column for column in others if _is_scaled(column) or _may_be_a_scale(column, roles)
        ]
    return ratings + counts, [
        column
        for column in others
        if _is_scaled(column) and not _ANSWER_NAMES.isdisjoint(name_parts(column.name))
    ]


def _is_covariate(column: Column) -> bool:
    return column.head in _COVARIATES or not _TIMING.isdisjoint(name_parts(column.name))


def _is_scaled(column: Column) -> bool:
    return column.has_numbers or column.has_answers


def _may_be_a_scale(column: Column, roles: Roles) -> bool:
    """A few labels that differ as answers would, and not only between words or participants."""
    if len(column.distinct) > _SCALE_POINTS or column.head in NAMES["class"] | _SAID:
        return False
    participants = _participants(roles)
    by_answer = _varies(column, [roles["base"], roles["derivative"]]) or not has_repeats(roles)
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
    return [rows for rows in groups.values() if len(_cells(column, rows)) > 1]


def _cells(column: Column, rows: Sequence[Row]) -> set[str]:
    return {row.cell(column.index) for row in rows}


def _varies(column: Column, keys: Sequence[Column]) -> bool:
    return bool(_groups(column, keys))


def _check_productions(roles: Roles) -> None:
    """A participant who has several forms of one word has more likely judged than said them."""
    participants = _participants(roles)
    if "rival" in roles or not participants:
        return
    word = [column for column in roles.used + roles.set_aside if column is not roles["derivative"]]
    groups = _groups(roles["derivative"], participants + word)
    if groups:
        raise InputError(
            f"{place(roles.table.name, *(row.number for row in groups[0]))}: one "
            f"{participants[0]} has several derivatives for one base. If they were judged, which "
            f"column is the response? {_REMEDY}"
        )


def _can_only_be_the_response(column: Column, roles: Roles) -> bool:
    """It has one number for each form, and is neither a frequency nor a rank."""
    is_frequency = column.head in NAMES["frequency"] | NAMES["count"]
    is_unclear = is_frequency or _is_rank(column, roles)
    return _is_scaled(column) and not is_unclear and not has_repeats(roles)


def _is_rank(column: Column, roles: Roles) -> bool:
    """By its name, or because it numbers the forms of each base from 1."""
    if not {"rank", "ranking"}.isdisjoint(name_parts(column.name)):
        return True
    groups = _groups(column, [roles["base"]])
    return bool(groups) and all(
        _cells(column, rows) == set(map(str, range(1, len(rows) + 1))) for rows in groups
    )


def _check_values(column: Column, roles: Roles) -> None:
    if not _is_scaled(column):
        raise InputError(
            f"{roles.table.name}: {column} has {listing(sorted(column.distinct), 4)}, and "
            "not numbers or yes and no. If these are ratings, write them as numbers. If they are "
            f'the forms that speakers gave, add --derivative "{column.title}". To leave the '
            "column out, name another with --response, or add --response none."
        )
