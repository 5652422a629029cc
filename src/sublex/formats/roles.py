"""Which column holds what, in a table of pairs, wugs or responses."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from statistics import mean

from sublex.errors import InputError
from sublex.formats.columns import Table
from sublex.formats.layout import Layout

Roles = dict[str, int]
PAIR = ("base", "derivative")
_NUMERIC = ("probability", "count", "frequency")
ALIKE = 0.5  # the similarity that related words usually reach


def similarity(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200]).ratio()


def attribute_columns(table: Table, layout: Layout) -> list[int]:
    return [table.named(str(given)) for given in layout.attributes]


def pair_roles(table: Table, layout: Layout) -> Roles:
    """The user's choices first, then ordinary names, then columns of words that look related."""
    order = (*PAIR, *_NUMERIC, "underlying", "morphemes")
    given = {role: name for role in order if (name := getattr(layout, role)) is not None}
    roles = {role: table.named(str(name)) for role, name in given.items()}
    attributes = attribute_columns(table, layout)
    for role in (role for role in order if role not in given):
        found = table.find(role, taken=[*roles.values(), *attributes])
        if found is not None and (role not in _NUMERIC or table.is_numeric(found)):
            roles[role] = found
    missing = [role for role in PAIR if role not in roles]
    options = combinations(
        list(table.word_columns([*roles.values(), *attributes]))[:8], len(missing)
    )
    if not (choices := [roles | dict(zip(missing, own, strict=True)) for own in options]):
        raise InputError(
            f"{table.sheet.name}: found no column for the {missing[-1]}. Put each base and its "
            "derivative in two columns, parted by a tab, comma or semicolon, "
            "or name them with --base and --derivative."
        )
    return _most_related(table, choices) if len(choices) > 1 else choices[0]


def _most_related(table: Table, choices: Sequence[Roles]) -> Roles:
    """The first choice, unless its words are unrelated and another's are not."""
    rows = sorted(table.rows, key=lambda row: row.cells)[:: 1 + len(table.rows) // 50]
    scores = [
        mean(similarity(*(row.cell(own[role]) for role in PAIR)) for row in rows) for own in choices
    ]
    best = next(
        (own for own, score in zip(choices, scores, strict=True) if score >= ALIKE), choices[0]
    )
    names = " and ".join(table.title(best[role]) for role in PAIR)
    table.sheet.notices.append(
        f"{table.sheet.name}: the pairs are read from {names}. --base and --derivative pick others."
    )
    return best


def unnamed_weights(table: Table, roles: Roles) -> Roles:
    """Without a header, numbers after the pair are probabilities, or counts if any is above 1."""
    after = max(roles[role] for role in PAIR) + 1
    spoken_for = after in roles.values() or "probability" in roles or "count" in roles
    if table.header or spoken_for or not table.is_numeric(after):
        return {}
    if max(table.sheet.number(row, after) for row in table.rows if row.cell(after)) <= 1:
        return {"probability": after}
    table.sheet.notices.append(
        f"{table.sheet.name}: column {after + 1} is read as counts, which only share out each base "
        f"among its derivatives. --probability {after + 1} makes the numbers weights."
    )
    return {"count": after}


def carried_columns(table: Table, used: Iterable[int]) -> dict[str, int]:
    """The other named columns, which go through to the output, under distinct names."""
    carried: dict[str, int] = {}
    for column in sorted({*range(len(table.header))}.difference(used)):
        if name := table.header[column]:
            carried[f"{name} ({column + 1})" if name in carried else name] = column
    return carried
