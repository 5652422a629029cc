"""Reading tableaux from OTSoft, OT-Help, maxent.ot, HGR and Praat files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from operator import itemgetter
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from sublex.arrays import Array
from sublex.errors import InputError, listing, place
from sublex.formats.source import Source
from sublex.formats.tableaux.candidates import (
    candidate_names,
    counted_once,
    overt_forms,
    read_counts,
    with_hands,
)
from sublex.formats.tableaux.columns import TableauColumns, find_columns
from sublex.formats.tableaux.families import FAMILY_NAMES, checked_family, guess_family, untagged
from sublex.formats.tableaux.praat import PraatChoice, is_praat_file, read_praat
from sublex.formats.tableaux.scores import read_marks
from sublex.formats.tableaux.winners import form_key, with_winners
from sublex.formats.tables.faults import formula_error, is_formula_error
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row, Sheet, read_sheet
from sublex.grammars.tableaux import Tableaux, split_morphemes
from sublex.phonology.symbols import nfc

_MOST_PROBLEMS = 100

Block = list[Row]  # the candidates of one tableau


class TableauxOptions(NamedTuple):
    encoding: str = "utf-8"
    sheet: str | None = None
    praat: PraatChoice = PraatChoice()
    families: Mapping[str, str] = {}


@dataclass
class TableauxReading:
    tableaux: Tableaux
    inferred: list[str]  # the constraints whose family was guessed from the name
    notices: list[str]
    statement: str
    abbreviations: dict[str, int]  # with the number of the constraint


def read_tableaux(source: Source, options: TableauxOptions) -> TableauxReading:
    notices: list[str] = []
    in_rows: dict[int, str] = {}
    abbreviations: dict[str, int] = {}
    choice, winners = options.praat, options.praat.winners
    if is_praat_file(source, options.encoding):
        if winners is None or is_praat_file(winners, options.encoding):
            winners = None
        else:
            choice = PraatChoice(grammar=choice.grammar)
        tableaux, statement = read_praat(source, choice, options.encoding, notices)
    else:
        sheet = read_sheet(source, options.encoding, options.sheet)
        columns = find_columns(sheet)
        tableaux, notices = _from_columns(columns), sheet.notices
        statement, in_rows = columns.statement(len(tableaux.inputs)), _declared_families(columns)
        abbreviations = _abbreviations(columns)
    if winners:
        language = options.praat.distribution
        tableaux, origin = with_winners(tableaux, winners, language, options.encoding, notices)
        statement += f" {origin}"
    names, declared = [], {}
    for number, written in enumerate(tableaux.constraints):
        name, family = untagged(written)
        names.append(name)
        if family := in_rows.get(number, family):
            declared[name] = family
    if len(set(names)) < len(names):
        twice = sorted({name for name in names if names.count(name) > 1})
        raise InputError(f"{source.name} has two constraints named {listing(twice)}. Rename one.")
    for name, given in options.families.items():
        declared[name] = checked_family(name, given, names)
    families = [declared.get(name) or guess_family(name) for name in names]
    inferred = [name for name in names if name not in declared]
    tableaux = replace(tableaux, constraints=names, families=families)
    return TableauxReading(tableaux, inferred, notices, statement, abbreviations)


def _abbreviations(columns: TableauColumns) -> dict[str, int]:
    found = {}
    for row in columns.headings:
        for number, column in enumerate(columns.constraints):
            found[untagged(" ".join(row.cell(column.index).split()))[0]] = number
    return {name: number for name, number in found.items() if name.lower() not in FAMILY_NAMES}


def _declared_families(columns: TableauColumns) -> dict[int, str]:
    """By the number of the constraint. A heading that has other cells holds abbreviations."""
    declared = {}
    for row in columns.headings:
        cells = {i: row.cell(column.index) for i, column in enumerate(columns.constraints)}
        cells = {i: cell for i, cell in cells.items() if cell}
        labelled = row.cell(columns.roles.index("input"))
        if labelled or {*map(str.lower, cells.values())} <= FAMILY_NAMES.keys():
            for i, cell in cells.items():
                name = columns.constraints[i].name
                declared[i] = checked_family(name, cell, [name])
    return declared


def _from_columns(columns: TableauColumns) -> Tableaux:
    roles, sheet = columns.roles, columns.roles.table.sheet
    if problems := list(_problems(columns)):
        raise InputError(*problems)
    blocks = _blocks(roles)
    rows, sizes = list(chain.from_iterable(blocks)), [len(block) for block in blocks]
    tableau, names = np.repeat(np.arange(len(blocks)), sizes), candidate_names(roles, rows)
    counts = read_counts(roles, rows)
    if columns.points_out_winners:
        counts = with_hands(roles, rows, tableau, counts)
    if "weight" in roles:
        counts *= np.repeat([_weight(block, roles) for block in blocks], sizes)
    morphemes = None
    if "morphemes" in roles:
        morphemes = [split_morphemes(block[0].cell(roles.index("morphemes"))) for block in blocks]
    tableaux = Tableaux(
        constraints=[" ".join(column.name.split()) for column in columns.constraints],
        families=[],
        inputs=[nfc(block[0].cells[roles["input"].index]) for block in blocks],
        candidates=names,
        tableau=tableau,
        counts=counts,
        violations=_violations(sheet, [column.index for column in columns.constraints], rows),
        morphemes=morphemes,
        overt=overt_forms(roles, blocks) if "parse" in roles else None,
    )
    return counted_once(tableaux, sheet, rows) if "parse" in roles else tableaux


def _problems(columns: TableauColumns) -> Iterator[str]:
    roles, table = columns.roles, columns.roles.table
    name, rows = table.sheet.name, table.rows
    if not rows or not rows[0].cell(roles["input"].index):
        where = place(name, *(row.number for row in rows[:1]))
        yield f"{where}: the first tableau needs an input and a candidate."
    names = candidate_names(roles, rows)
    if "" in names:
        blank = [row.number for row, candidate in zip(rows, names, strict=True) if not candidate]
        yield (
            f"{place(name, *blank)}: the candidate is missing. Write one, such as ∅, "
            "or delete the row."
        )
    for column in roles.used:
        if errors := set(filter(is_formula_error, column.distinct)):
            faulty = (row for row in rows if row.cell(column.index) in errors)
            yield from (formula_error(name, row, column.index) for row in faulty)
    for column in table.columns[roles["input"].index :]:
        if not column.name and column not in roles.used and column.distinct:
            stray = [row.number for row in rows if row.cell(column.index)]
            yield f"{place(name, *stray)}: {column} has no constraint's name. Add it to the header."
    if roles["input"].name:  # only OTSoft's own layout is known to leave off the last cells
        width = columns.constraints[-1].index + 1
        if short := [row.number for row in rows if len(row.cells) < width]:
            table.sheet.notices.append(
                f"{place(name, *short)}: fewer cells than the header has. The last are taken as 0."
            )


def _blocks(roles: Roles) -> list[Block]:
    """In OTSoft's layout, each filled input cell starts a tableau. Where every row has its
    input, the rows may come in any order."""
    table, inputs = roles.table, roles["input"].cells
    if all(inputs):
        blocks = [block for rows in _rows_by_word(roles) for block in _repetitions(rows, roles)]
        blocks.sort(key=lambda block: block[0].number)
    else:
        blocks = []
        for row, form in zip(table.rows, inputs, strict=True):
            # A lone candidate is no tableau, so the same input again only continues it.
            above = blocks[-1][-1].cell(roles["input"].index) if blocks else ""
            repeated = form and above and form_key(form) == form_key(above)
            if form and not repeated:
                blocks.append([])
            blocks[-1].append(row)
    _check_lone_candidates(blocks, roles)
    return blocks


def _check_lone_candidates(blocks: list[Block], roles: Roles) -> None:
    """A tableau with one candidate may be a row that has strayed from another."""
    sheet, column = roles.table.sheet, roles["input"].index
    lone = [block[0] for block in blocks if len(block) == 1]
    if not lone:
        return
    where = place(sheet.name, *(row.number for row in lone))
    if len(blocks) > 1 and 2 * len(lone) >= len(blocks):
        raise InputError(
            f"{where}: these tableaux have only one candidate. If the rows have been sorted, "
            "undo that, or write on every row its input, with a name for each homophone."
        )
    whole = {_roughly(b[0].cells[column]): b[0].cells[column] for b in blocks if len(b) > 1}
    for row in lone:
        if other := whole.get(_roughly(row.cells[column])):
            raise InputError(
                f'{place(sheet.name, row.number)}: "{row.cells[column]}" has only one candidate. '
                f'If it belongs to the tableau of "{other}", type the two inputs alike and keep '
                "the rows together. If not, give it a rival."
            )
    sheet.notices.append(f"{where}: a tableau with one candidate decides nothing.")


def _roughly(form: str) -> str:
    return normalize("NFKC", form_key(form)).casefold().strip("./[] ")


def _rows_by_word(roles: Roles) -> list[list[Row]]:
    """Morphemes tell homophones apart. A blank there repeats the row above."""
    words: dict[tuple[str, str], list[Row]] = {}
    word = ("", "")
    keys = {cell: form_key(cell) for cell in roles["input"].distinct}
    column = roles.index("morphemes")
    for row, cell in zip(roles.table.rows, roles["input"].cells, strict=True):
        form, morphemes = keys[cell], nfc(row.cell(column)) if column is not None else ""
        word = (form, morphemes or (word[1] if form == word[0] else ""))
        words.setdefault(word, []).append(row)
    return list(words.values())


def _repetitions(rows: list[Row], roles: Roles) -> list[Block]:
    """One word's tableau, or several if a candidate comes again."""
    names = list(map(nfc, candidate_names(roles, rows)))
    if len(set(names)) == len(rows):
        return [rows]
    blocks: list[Block] = [[]]
    seen: set[tuple[str, str]] = set()
    overt = [row.cell(roles["candidate"].index) for row in rows] if "parse" in roles else []
    for row, candidate in zip(rows, zip_longest(names, overt, fillvalue=""), strict=True):
        if candidate in seen:
            blocks.append([])
            seen.clear()
        blocks[-1].append(row)
        seen.add(candidate)
    if len(blocks) > 1 and min(map(len, blocks)) == 1:
        raise InputError(
            f"{place(roles.table.sheet.name, *(row.number for row in rows))}: a candidate is "
            "repeated, but not in a whole second tableau. Keep each tableau's rows together, or "
            "give each homophone an input of its own."
        )
    return blocks


def _weight(block: Block, roles: Roles) -> float:
    """On whichever of the tableau's rows it is written."""
    sheet, column = roles.table.sheet, roles["weight"].index
    weights = {sheet.amount(row, column) for row in block if row.cell(column)}
    if len(weights) != 1:
        raise InputError(
            f"{place(sheet.name, *(row.number for row in block))}: the tableau needs one value "
            f"in {roles['weight']}. Write the same on each of its rows."
        )
    return weights.pop()


class _Marks(dict[str, float]):
    """Reads each different cell once."""

    def __missing__(self, cell: str) -> float:
        return self.setdefault(cell, read_marks(cell))


def _violations(sheet: Sheet, columns: list[int], rows: list[Row]) -> Array:
    padding, pick = [""] * (columns[-1] + 1), itemgetter(columns[0], *columns)
    cells = chain.from_iterable(pick(row.cells + padding) for row in rows)
    marks = np.fromiter(map(_Marks().__getitem__, cells), float).reshape(len(rows), -1)[:, 1:]
    unread = np.argwhere(np.isnan(marks))[:_MOST_PROBLEMS].tolist()
    if unread:
        raise InputError(*(_not_violations(sheet, rows[r], columns[c]) for r, c in unread))
    if marks.min() < 0 == marks.max(initial=0):
        sheet.notices.append(f"{sheet.name}: negative numbers are read as violations.")
        marks = np.abs(marks)
    whole = np.abs(marks).max() < 2**14 and (marks == marks.round()).all()
    return marks.astype(np.int16) if whole else marks


def _not_violations(sheet: Sheet, row: Row, column: int) -> str:
    if is_formula_error(row.cell(column)):
        return formula_error(sheet.name, row, column)
    return (
        f'{place(sheet.name, row.number)}: "{row.cell(column)}" is not a number of violations. '
        'Write digits or asterisks, or head the column "notes" if it is no constraint.'
    )
