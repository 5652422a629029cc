"""Which rows of a table make up each tableau."""

from itertools import zip_longest
from unicodedata import normalize

from sublex.errors import InputError, place
from sublex.formats.tableaux.candidates import candidate_names
from sublex.formats.tableaux.winners import form_key
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row
from sublex.phonology.symbols import nfc


def group_rows(roles: Roles) -> list[list[Row]]:
    """In OTSoft's layout, each filled input cell starts a tableau. Where every row has its
    input, the rows may come in any order."""
    if all(roles["input"].cells):
        tableaux = []
        for rows in _rows_by_word(roles):
            tableaux += _repetitions(rows, roles)
        tableaux.sort(key=lambda rows: rows[0].number)
    else:
        tableaux = _rows_under_inputs(roles)
    _check_lone_candidates(tableaux, roles)
    return tableaux


def _rows_under_inputs(roles: Roles) -> list[list[Row]]:
    tableaux: list[list[Row]] = []
    above = ""
    for row, form in zip(roles.table.rows, roles["input"].cells, strict=True):
        # A lone candidate is no tableau, so the same input again only continues it.
        if form and not (above and form_key(form) == form_key(above)):
            tableaux.append([])
        tableaux[-1].append(row)
        above = form
    return tableaux


def _rows_by_word(roles: Roles) -> list[list[Row]]:
    """Morphemes tell homophones apart. A blank there repeats the row above."""
    words: dict[tuple[str, str], list[Row]] = {}
    above, morphemes = "", ""
    keys = {cell: form_key(cell) for cell in roles["input"].distinct}
    column = roles.index("morphemes")
    for row, cell in zip(roles.table.rows, roles["input"].cells, strict=True):
        form = keys[cell]
        if row.cell(column) or form != above:
            morphemes = nfc(row.cell(column))
        words.setdefault((form, morphemes), []).append(row)
        above = form
    return list(words.values())


def _repetitions(rows: list[Row], roles: Roles) -> list[list[Row]]:
    """One word's tableau, or several if a candidate comes again."""
    names = list(map(nfc, candidate_names(roles, rows)))
    if len(set(names)) == len(rows):
        return [rows]
    tableaux: list[list[Row]] = [[]]
    seen: set[tuple[str, str]] = set()
    overt = [row.cell(roles["candidate"].index) for row in rows] if "parse" in roles else []
    for row, candidate in zip(rows, zip_longest(names, overt, fillvalue=""), strict=True):
        if candidate in seen:
            tableaux.append([])
            seen.clear()
        tableaux[-1].append(row)
        seen.add(candidate)
    if len(tableaux) > 1 and min(map(len, tableaux)) == 1:
        raise InputError(
            f"{place(roles.table.name, *(row.number for row in rows))}: a candidate is "
            "repeated, but not in a whole second tableau. Keep each tableau's rows together, or "
            "give each homophone an input of its own."
        )
    return tableaux


def _check_lone_candidates(tableaux: list[list[Row]], roles: Roles) -> None:
    """A tableau with one candidate may be a row that has strayed from another."""
    table, column = roles.table, roles["input"].index
    lone = [rows[0] for rows in tableaux if len(rows) == 1]
    if not lone:
        return
    where = place(table.name, *(row.number for row in lone))
    if len(tableaux) > 1 and 2 * len(lone) >= len(tableaux):
        raise InputError(
            f"{where}: these tableaux have only one candidate. If the rows have been sorted, "
            "undo that, or write on every row its input, with a name for each homophone."
        )
    inputs = [rows[0].cell(column) for rows in tableaux if len(rows) > 1]
    whole = {_roughly(form): form for form in inputs}
    for row in lone:
        other = whole.get(_roughly(row.cell(column)))
        if other:
            raise InputError(
                f'{place(table.name, row.number)}: "{row.cell(column)}" has only one candidate. '
                f'If it belongs to the tableau of "{other}", type the two inputs alike and keep '
                "the rows together. If not, give it a rival."
            )
    table.notices.append(f"{where}: a tableau with one candidate decides nothing.")


def _roughly(form: str) -> str:
    return normalize("NFKC", form_key(form)).casefold().strip("./[] ")
