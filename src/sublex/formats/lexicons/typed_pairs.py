"""The rows of a table of pairs, sorted into pairs, rows that stand for none, and problems."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sublex.errors import InputError, place
from sublex.formats.lexicons.entries import TypedEntry, typed_entries
from sublex.formats.tables.cells import ALIKE, as_integer, is_gap, similarity
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.roles import Roles

_BETWEEN_VARIANTS = re.compile(r"\s*[/~,;]\s*")


@dataclass
class TypedPairs:
    pairs: list[TypedEntry] = field(default_factory=list)
    skipped: list[tuple[TypedEntry, str]] = field(default_factory=list)  # with the reason
    problems: list[str] = field(default_factory=list)

    def notices(self, source: str) -> Iterator[str]:
        for reason in sorted({reason for _, reason in self.skipped}):
            rows = [entry.row for entry, why in self.skipped if why == reason]
            yield f"{place(source, *rows)}: left out, because {reason}."


def typed_pairs(roles: Roles, skip_incomplete: bool) -> TypedPairs:
    entries, problems = _weighted_entries(roles)
    typed, blank = TypedPairs(problems=problems), []
    for entry in entries:
        if not (entry.base and entry.derivative) and not skip_incomplete:
            blank.append(entry.row)
        elif is_gap(entry.base, entry.derivative) or is_gap(entry.derivative, entry.base):
            typed.skipped.append((entry, "a form is missing"))
        elif not entry.weight:
            typed.skipped.append((entry, "its count or weight is 0"))
        else:
            typed.pairs += _variants(entry)
    if blank:
        typed.problems.append(
            f"{place(roles.table.name, *blank)}: the base or the derivative is missing. "
            "Fill it in, write — if there is none, or add --skip-incomplete."
        )
    return typed


def _weighted_entries(roles: Roles) -> tuple[list[TypedEntry], list[str]]:
    """The entries of the sound rows, and the problems of the others."""
    table = roles.table
    faults = find_faults(table, roles.used)
    problems, faulty = [fault.problem for fault in faults], {fault.row for fault in faults}
    rows = [row for row in table.rows if row.number not in faulty]
    carried = roles.carried([roles["base"], roles["derivative"]])
    entries = list(typed_entries(rows, roles, carried, lambda _, cell: as_integer(cell)))
    weights = roles.columns.get("probability") or roles.columns.get("count")
    if weights is None:
        return entries, problems
    weighted = []
    for row, entry in zip(rows, entries, strict=True):
        try:
            weight = table.sheet.amount(row, weights.index) if row.cell(weights.index) else 1.0
            weighted.append(entry._replace(weight=weight))
        except InputError as error:
            problems += error.problems
    return weighted, problems


def _variants(entry: TypedEntry) -> list[TypedEntry]:
    """A derivative such as "roofs/rooves" is two, which share the row's weight."""
    forms = _BETWEEN_VARIANTS.split(entry.derivative)
    if len(forms) == 1 or _BETWEEN_VARIANTS.search(entry.base):
        return [entry]
    if not all(len(form) > 1 and similarity(entry.base, form) >= ALIKE for form in forms):
        return [entry]
    return [entry._replace(derivative=form, weight=entry.weight / len(forms)) for form in forms]
