"""The user's own table, with its gaps filled."""

from collections.abc import Mapping

from sublex.formats.paradigms.assembly import ParadigmTable
from sublex.formats.paradigms.slots import GUESS, Heading

DOUBTFUL = 0.5  # the probability below which a guess gets a question mark too


def marked(form: str, probability: float) -> str:
    if not form:
        return ""
    return f"{GUESS}?{form}" if probability < DOUBTFUL else GUESS + form


def completed_rows(
    table: ParadigmTable, forms: Mapping[tuple[Heading, str], str]
) -> tuple[list[str], list[list[str]]]:
    """The header, if any, and the rows. Cells that the table did not mention come last."""
    typed, original = table.typed, table.typed.roles.table
    header, width = list(original.header), len(original.columns)
    rows = {row.number: [*map(row.cell, range(width))] for row in original.rows}
    unplaced = dict(forms)
    for slot in typed.slots:
        if slot.forms == () and (slot.lexeme, slot.cell) in forms:
            rows[slot.row][slot.column] = forms[slot.lexeme, slot.cell]
            unplaced.pop((slot.lexeme, slot.cell), None)
    if typed.is_wide:
        cells = list(dict.fromkeys(cell for _, cell in unplaced))
        for heading in table.lexemes:
            rows[heading.row] += [unplaced.get((heading, cell), "") for cell in cells]
        return header + [""] * (width - len(header)) + cells, list(rows.values())
    examples = {slot.lexeme: rows[slot.row] for slot in typed.slots}
    of_lexeme = [typed.roles["lexeme"], *typed.roles.attributes.values(), *typed.roles.set_aside]
    added = []
    for (heading, cell), form in unplaced.items():
        row = [""] * width
        for column in of_lexeme:
            row[column.index] = examples[heading][column.index]
        row[typed.roles["cell"].index], row[typed.roles["form"].index] = cell, form
        added.append(row)
    return header, [*rows.values(), *added]
