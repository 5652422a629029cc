"""The header of a table of tableaux, and the role of each of its columns."""

from dataclasses import dataclass
from itertools import takewhile
from math import isnan

from sublex.errors import InputError, counted, listing, place
from sublex.formats.tableaux.families import FAMILY_NAMES, checked_family, constraint_name
from sublex.formats.tableaux.scores import find_scores
from sublex.formats.tableaux.violations import read_marks
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import NAMES, plain
from sublex.formats.tables.roles import Role, Roles
from sublex.formats.tables.sheets import Row, Sheet

_TRAILER = "[end of tableaux]"  # OT-Help's settings follow it
_INPUTS = frozenset(("input", "inputs", "ur"))
_CANDIDATES = frozenset(("candidate", "candidates", "output", "outputs", "sr"))
_WINNERS = "frequency freq count counts probability prob obsprob observed winner optimal"
_PARSES = frozenset(("hidden", "hiddenstructure", "hr", "parse", "structure", "fullstructure"))
_OVERT = frozenset(("overt", "overtform"))
HANDS = "☞👉☛"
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


def _has_forms(column: Column) -> bool:
    """Most of its cells are text, so it is no constraint with a slip in it."""
    cells = sorted(column.distinct)
    sample = cells[:: 1 + len(cells) // 50]
    texts = sum(isnan(read_marks(cell)) for cell in sample)
    return _is_not_starred(column) and 2 * texts > len(sample)


INPUT = Role("input", _INPUTS, _is_not_starred)
_LEADING = (
    INPUT,
    Role("candidate", _CANDIDATES, _is_not_starred),
    Role("winners", frozenset(_WINNERS.split()), _is_not_starred),
)
# In a table of winners alone, where no column is a constraint.
OUTPUT = Role("candidate", _CANDIDATES | _OVERT | {"winner"})
COUNT = Role("winners", _ALSO_WINNERS.union(_WINNERS.split()))
_OPTIONAL = (
    Role("weight", frozenset(["tabprob"])),  # HGR's, for a whole tableau
    Role("morphemes", NAMES["morphemes"], _has_names),
    Role("parse", _PARSES, _has_forms),
    Role("overt", _OVERT, _has_forms),
)


@dataclass
class TableauColumns:
    roles: Roles
    constraints: list[Column]
    headings: list[Row]  # of abbreviations or families, below the header

    @property
    def points_out_winners(self) -> bool:
        columns = (self.roles[role] for role in ("candidate", "parse") if role in self.roles)
        cells = "".join("".join(column.distinct) for column in columns)
        return any(hand in cells for hand in HANDS)

    @property
    def abbreviations(self) -> dict[str, int]:
        """Each with the number of its constraint."""
        numbers = {}
        for row in self.headings:
            for number, column in enumerate(self.constraints):
                name = constraint_name(row.cell(column.index))
                if name.lower() not in FAMILY_NAMES:
                    numbers[name] = number
        return numbers

    @property
    def families(self) -> dict[int, str]:
        """By the number of the constraint. A heading that has other cells holds abbreviations."""
        declared = {}
        for row in self.headings:
            cells = [row.cell(column.index) for column in self.constraints]
            is_labelled = bool(row.cell(self.roles["input"].index))
            if not (is_labelled or all(cell.lower() in FAMILY_NAMES for cell in cells if cell)):
                continue
            for number, (column, cell) in enumerate(zip(self.constraints, cells, strict=True)):
                if cell:
                    declared[number] = checked_family(column.name, cell, [column.name])
        return declared

    def statement(self, tableaux: int) -> str:
        roles = self.roles
        outputs = "overt forms" if "parse" in roles else "candidates"
        names = {"input": "inputs", "candidate": outputs, "parse": "parses", "winners": "winners"}
        names |= {"weight": "the tableaux' weights", "morphemes": "morphemes"}
        clauses = [f"{names[role]} in {roles[role]}" for role in names if role in roles]
        if self.points_out_winners:
            clauses.append("winners marked by ☞")
        constraints = (
            f"{counted(len(self.constraints), 'constraint')} in {listing(self.constraints)}"
        )
        roles.set_aside = self.constraints
        return roles.statement(count_tableaux(tableaux), *clauses, constraints)


def count_tableaux(number: int) -> str:
    return f"{number:,} tableau{'' if number == 1 else 'x'}"


def heads_tableaux(row: Row) -> bool:
    names = {plain(cell) for cell in row.cells}
    is_named = bool(names & _INPUTS and names & (_CANDIDATES | _OVERT))
    return any(row.cells[3:]) and (is_named or not any(row.cells[:3]))


def find_columns(sheet: Sheet) -> TableauColumns:
    """Columns go by their names, or else by their order."""
    header, rows, margin = _header(sheet)
    headings = list(takewhile(lambda row: _is_heading(row, header, margin), rows))
    roles = Roles(InputTable(sheet, header.cells, rows[len(headings) :]))
    roles.offers_options = False
    for role in (*_LEADING, *_OPTIONAL):
        roles.find(role)
    _find_overt_forms(roles)
    _find_hands(roles)
    _find_by_order(roles, margin)
    constraints = _constraint_columns(roles)
    if all(not isnan(read_marks(column.name)) for column in constraints):
        raise InputError(
            f"{place(sheet.name, header.number)}: the constraints' names are missing. "
            "Add a header row."
        )
    return TableauColumns(roles, constraints, headings)


def _find_by_order(roles: Roles, margin: int) -> None:
    """The first three columns are input, candidate and count. Tableaux need no counts, so a
    constraint may stand in the third."""
    columns = roles.table.columns
    for role in _LEADING:
        if role.name in roles:
            continue
        others = (column for column in columns[margin:] if column not in roles.used)
        column = next((other for other in others if not _is_remark(other)), columns[-1])
        if role.name != "winners" or not column.name or plain(column.name) in _ALSO_WINNERS:
            roles.columns[role.name] = column


def _constraint_columns(roles: Roles) -> list[Column]:
    """Those with a name and no role, apart from labels, remarks and computed scores."""
    start = min(column.index for column in roles.used)
    marked = []
    for column in roles.table.columns:
        if not column.name or column in roles.used or _is_remark(column):
            continue
        if column.index >= start or not _is_label(column):
            marked.append(column)
    scores = find_scores(marked, roles.table.name)
    return [column for column in marked if column not in scores]


def _find_overt_forms(roles: Roles) -> None:
    """Beside a column of overt forms, the candidates are their parses."""
    if "overt" in roles and not ("candidate" in roles and "parse" in roles):
        if "candidate" in roles:
            roles.columns["parse"] = roles["candidate"]
        roles.columns["candidate"] = roles.columns.pop("overt")
    elif "overt" in roles:
        raise roles.question("overt form", [roles["candidate"], roles["overt"]])


def _find_hands(roles: Roles) -> None:
    """A column of nothing but pointing hands marks the winners, wherever it stands."""
    for column in roles.table.columns:
        if "winners" not in roles and not column.name and set() < column.distinct <= set(HANDS):
            roles.columns["winners"] = column


def _header(sheet: Sheet) -> tuple[Row, list[Row], int]:
    """The header, the rows below it, and the number of empty columns on their left."""
    rows = sheet.rows
    end = next((i for i, row in enumerate(rows) if row.cell(0).lower() == _TRAILER), None)
    if end:
        sheet.notices.append(
            f"{place(sheet.name, rows[end].number)}: the settings from here on are not used."
        )
        rows = rows[:end]
    margin = 0
    while not any(row.cell(margin) for row in rows):
        margin += 1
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
