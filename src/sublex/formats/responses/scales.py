"""The scale of a table's responses: the value of each row, and how the values add up."""

import re
from collections import Counter
from typing import NamedTuple

from sublex.errors import InputError, counted, listing, place
from sublex.formats.tables.cells import NO_VALUE, YES_NO, as_integer, is_timeout
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row

_LABELLED = re.compile(r"(\d+)\s*[-–:=(]\s*[^\W\d]")  # a point of a scale, as in "1 - very bad"
_TRUE = frozenset(("1", "1.0", "true", "yes", "y"))
_CLAUSES = {
    "rival": "against the rival in {}",
    "class": "classes in {}",
    "participant": "participants in {}",
    "timeout": "trials marked in {} left out",
}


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
        column = roles.columns.get("response") or roles.columns.get("count")
        if column is None:
            return 1
        cell, sheet = row.cell(column.index), self.roles.table.sheet
        if cell in NO_VALUE or (not cell[0].isdigit() and is_timeout(cell)):
            return None
        labelled = _LABELLED.match(cell)
        if labelled:
            return float(labelled[1])
        if cell.lower() in YES_NO:
            return YES_NO[cell.lower()]
        return (sheet.number if self.is_rating else sheet.amount)(row, column.index)

    def _choice(self, row: Row) -> float | None:
        """1 for the derivative and 0 for its rival, which may be named or numbered."""
        roles = self.roles
        chosen = row.cell(roles["choice"].index)
        forms = row.cell(roles["derivative"].index), row.cell(roles["rival"].index)
        for derivative, rival in (forms, ("1", "2")):
            if as_integer(chosen) in (derivative, rival):
                return float(as_integer(chosen) == derivative)
        if chosen in NO_VALUE or is_timeout(chosen):
            return None
        raise InputError(
            f'{place(self.roles.table.name, row.number)}: "{chosen}" is neither of the two '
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
        noun = "trial" if has_repeats(roles) else "form"
        if "choice" in roles:
            noun, how = "trial", f"{roles['choice']} as the form chosen for each {base}"
        elif "rival" in roles and not (self.is_rating or "count" in roles):
            noun, how = "trial", f"{derivative} as the form chosen for each {base}"
        elif "no" in roles:
            yes, no = roles["response"], roles["no"]
            noun = "row"
            how = f"{yes} as a share of {yes} and {no} for each {base} and {derivative}"
        elif self.is_rating:
            verb = "averaged" if noun == "trial" else "as the response"
            how = f"{roles['response']} {verb} for each {base} and {derivative}"
        elif "count" in roles:
            whole = roles.columns.get("total", f"all those for its {base}")
            noun, how = "row", f"the {roles['count']} of each {derivative} as a share of {whole}"
        else:
            noun, how = "production", f"the share of each {derivative} for its {base}"
        clauses = [text.format(roles[role]) for role, text in _CLAUSES.items() if role in roles]
        if roles.set_aside:
            clauses.append(f"conditions in {listing(roles.set_aside)}")
        return roles.statement(counted(rows, noun), how, *clauses)


def has_repeats(roles: Roles) -> bool:
    keys = [roles["base"], roles["derivative"], *roles.attributes.values()]
    return max(Counter(zip(*(column.cells for column in keys), strict=True)).values()) > 1
