"""The header of a table of tableaux, and the role of each of its columns."""

from dataclasses import dataclass
from itertools import takewhile
from math import isnan

from sublex.errors import InputError, counted, listing, place
from sublex.formats.tableau_scores import find_scores, read_marks
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, Roles
from sublex.formats.tables.sheets import Row, Sheet
from sublex.formats.tables.table import Column, Table

_TRAILER = "[end of tableaux]"  # OT-Help's settings follow it
_INPUTS = frozenset(("input", "inputs", "ur"))
_CANDIDATES = frozenset(("candidate", "candidates", "output", "outputs", "sr"))
_WINNERS = "frequency freq count counts probability prob obsprob observed winner optimal"
_ALSO_WINNERS = NAMES["count"] | NAMES["frequency"] | {"obs"}  # only in the winners' place


def _has_violations(column: Column) -> bool:
    return bool(column.distinct) and not any(isnan(read_marks(cell)) for cell in column.distinct)


def _is_not_starred(column: Column) -> bool:
    return not column.name.startswith("*")


def _has_names(column: Column) -> bool:
    """Morphemes may be numbered, but those are not the small numbers of violations."""
    numbered = column.name.islower() and "0" not in column.distinct and len(column.distinct) > 1
    return (
        _is_not_starred(column)
        and bool(column.distinct)
        and (numbered or not _has_violations(column))
    )


_LEADING = (
    Role("input", _INPUTS, _is_not_starred),
    Role("candidate", _CANDIDATES, _is_not_starred),
    Role("winners", frozenset(_WINNERS.split()), _is_not_starred),
)
_OPTIONAL = (
    Role("weight", frozenset(["tabprob"])),  # HGR's, for a whole tableau
    Role("morphemes", NAMES["morphemes"], _has_names),
)


@dataclass
class TableauColumns:
    roles: Roles
    constraints: list[Column]
    headings: list[Row]  # of abbreviations or families, below the header

    def statement(self, tableaux: int) -> str:
        roles = self.roles
        names = {"input": "inputs", "candidate": "candidates", "winners": "winners"}
        names |= {"weight": "the tableaux' weights", "morphemes": "morphemes"}
        clauses = [f"{names[role]} in {roles[role]}" for role in names if role in roles]
        constraints = (
            f"{counted(len(self.constraints), 'constraint')} in {listing(self.constraints)}"
        )
        roles.set_aside = self.constraints
        return roles.statement(count_tableaux(tableaux), *clauses, constraints)


def count_tableaux(number: int) -> str:
    return f"{number:,} tableau{'' if number == 1 else 'x'}"


def heads_tableaux(row: Row) -> bool:
    names = {plain(cell) for cell in row.cells}
    is_named = bool(names & _INPUTS and names & _CANDIDATES)
    return any(row.cells[3:]) and (is_named or not any(row.cells[:3]))


def find_columns(sheet: Sheet) -> TableauColumns:
    """Columns go by their names. Without those, the first three are input, candidate and count."""
    header, rows, margin = _header(sheet)
    headings = list(takewhile(lambda row: _is_heading(row, header, margin), rows))
    roles = Roles(Table(sheet, header.cells, rows[len(headings) :]))
    roles.offers_options = False
    for role in (*_LEADING, *_OPTIONAL):
        roles.find(role)
    for role in (role for role in _LEADING if role.name not in roles):
        others = (c for c in roles.table.columns[margin:] if c not in roles.used)
        column = next((c for c in others if not _is_remark(c)), roles.table.columns[-1])
        if role.name == "winners" and column.name and plain(column.name) not in _ALSO_WINNERS:
            raise InputError(
                f'{place(sheet.name, header.number)}: "{column.name}" stands where the winners '
                "are marked. Add a column named frequency."
            )
        roles.columns[role.name] = column
    start = min(column.index for column in roles.used)
    named = [c for c in roles.table.columns if c.name and c not in roles.used]
    labels = [c for c in named if c.index < start and _is_label(c)]
    marked = [c for c in named if not (c in labels or _is_remark(c))]
    scores = find_scores(marked, sheet.name)
    constraints = [column for column in marked if column not in scores]
    if all(not isnan(read_marks(column.name)) for column in constraints):
        raise InputError(
            f"{place(sheet.name, header.number)}: the constraints' names are missing. "
            "Add a header row."
        )
    return TableauColumns(roles, constraints, headings)


def _header(sheet: Sheet) -> tuple[Row, list[Row], int]:
    """The header, the rows below it, and the number of empty columns on their left."""
    rows = sheet.rows
    end = next((i for i, row in enumerate(rows) if row.cells[0].lower() == _TRAILER), None)
    if end:
        sheet.notices.append(
            f"{place(sheet.name, rows[end].number)}: the settings from here on are not used."
        )
        rows = rows[:end]
    margin = next(i for i in range(len(rows[0].cells)) if any(row.cell(i) for row in rows))
    at = next((i for i, row in enumerate(rows) if any(row.cells[margin + 3 :])), None)
    if at is None:
        raise InputError(
            f"{sheet.name} has no constraints. The columns are input, candidate, frequency, "
            "then one for each constraint."
        )
    sheet.note_titles(rows[:at])
    return rows[at], rows[at + 1 :], margin


def _is_heading(row: Row, header: Row, margin: int) -> bool:
    """It has neither an input nor a candidate."""
    named = [i for i, name in enumerate(header.cells) if plain(name) in _INPUTS | _CANDIDATES]
    cells = [row.cell(i) for i in (named if len(named) > 1 else (margin, margin + 1))]
    return [plain(cell) for cell in cells if cell] in ([], ["family"])


def _is_label(column: Column) -> bool:
    """Before the inputs, a column is a constraint only if nothing says otherwise."""
    return column.head in NAMES["label"] | {"item"} or not _has_violations(column)


def _is_remark(column: Column) -> bool:
    names = NAMES["remark"] | NAMES["participant"] | {"item", "source", "language", "word"}
    return plain(column.name) in names and _is_not_starred(column) and not _has_violations(column)
