"""The candidates in a table of tableaux: their names, their overt forms, and their counts."""

import re
from dataclasses import replace

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.errors import InputError, place
from sublex.formats.tableaux.columns import HANDS
from sublex.formats.tableaux.winners import WINNER_MARKS, read_count
from sublex.formats.tables.columns import Column
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row, Sheet
from sublex.grammars.tableaux import Tableaux
from sublex.phonology.symbols import nfc

_HAND = re.compile(f"[{HANDS}]\ufe0f?")


def _name_column(roles: Roles) -> Column:
    """The one that tells a tableau's candidates apart."""
    return roles["parse" if "parse" in roles else "candidate"]


def _without_hands(cells: list[str]) -> list[str]:
    text = "".join(cells)
    if not any(hand in text for hand in HANDS):
        return cells
    return [_HAND.sub("", cell).strip() for cell in cells]


def candidate_names(roles: Roles, rows: list[Row]) -> list[str]:
    """A form with no hidden structure is its own parse."""
    name, form = _name_column(roles).index, roles["candidate"].index
    return _without_hands([row.cell(name) or row.cell(form) for row in rows])


def overt_forms(roles: Roles, tableaux: list[list[Row]]) -> list[str]:
    """A blank repeats the row above."""
    forms: list[str] = []
    column = roles["candidate"].index
    for rows in tableaux:
        if not rows[0].cell(column):
            where = place(roles.table.name, rows[0].number)
            raise InputError(f"{where}: the parse has no overt form. Write one.")
        for row in rows:
            forms.append(row.cell(column) or forms[-1])
    return list(map(nfc, _without_hands(forms)))


def read_counts(roles: Roles, rows: list[Row]) -> Floats:
    if "winners" not in roles:
        return np.zeros(len(rows))
    sheet, column = roles.table.sheet, roles["winners"].index
    cells = [row.cell(column) for row in rows]
    if set(cells) <= WINNER_MARKS.keys():
        return np.array([WINNER_MARKS[cell] for cell in cells])
    return np.array([read_count(sheet, row, column) for row in rows])


def with_hands(roles: Roles, rows: list[Row], tableau: Ints, counts: Floats) -> Floats:
    """A pointing hand counts once, in a tableau that has no counts."""
    name, form = _name_column(roles).index, roles["candidate"].index
    hands = np.array([bool(_HAND.search(row.cell(name) + row.cell(form))) for row in rows])
    is_counted = np.isin(tableau, tableau[counts > 0])
    contrary = [rows[r].number for r in np.flatnonzero(hands & is_counted & (counts == 0))]
    if contrary:
        raise InputError(
            f"{place(roles.table.name, *contrary)}: ☞ marks a candidate with no count, and "
            "a rival has one. Move the ☞, or correct the counts."
        )
    return np.where(is_counted, counts, hands)


def counted_once(tableaux: Tableaux, sheet: Sheet, rows: list[Row]) -> Tableaux:
    """An overt form's count may be written on one of its parses, or alike on several."""
    counts = np.zeros(len(rows))
    np.maximum.at(counts, tableaux.form, tableaux.counts)
    differing = (tableaux.counts > 0) & (tableaux.counts != counts[tableaux.form])
    if differing.any():
        parses = np.flatnonzero(tableaux.form == tableaux.form[differing.argmax()])
        raise InputError(
            f"{place(sheet.name, *(rows[r].number for r in parses))}: these parses of one overt "
            "form have different counts. Write the form's count on one of them, or on all."
        )
    return replace(tableaux, counts=counts)
