"""Tables and tableaux as the rows of a worksheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sublex.learners.tableau import Tableau
from sublex.report.table import Cell, Table
from sublex.report.tableaux import KEYS, tableau_table
from sublex.report.words import WordList

WorksheetRow = Sequence[Cell]


def table_sheet(table: Table) -> list[WorksheetRow]:
    return [*table.with_header(), *([note] for note in table.notes)]


def tableau_sheet(words: WordList) -> list[WorksheetRow]:
    """One tableau below another, after the key that says how to read them."""
    rows: list[WorksheetRow] = []
    tableaux = list(words.tableaux())
    for tableau in tableaux:
        rows += [[], *_tableau_rows(tableau)]
    return [[words.key], *([note] for note in words.cut_notes(len(tableaux))), *rows]


def _tableau_rows(tableau: Tableau) -> Iterator[WorksheetRow]:
    table, labels = tableau_table(tableau), KEYS + len(tableau.descriptions)
    yield table.header
    for row in table.rows:
        yield [*row[:labels], *map(_as_number, row[labels:])]
    for note in table.notes:
        yield ["", note]


def _as_number(cell: Cell) -> Cell:
    """So that a reader can add up a row with a formula."""
    with suppress(ValueError):
        return float(cell) if cell else cell
    return cell
