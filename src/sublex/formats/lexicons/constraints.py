"""Reading a file of constraints."""

from sublex.constraints.constraint import Constraint
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError
from sublex.formats.source import Source
from sublex.formats.tables.sheets import read_sheet
from sublex.formats.tables.workbooks import is_workbook

_HEADERS = {"constraint", "constraints", "name", "mu", "μ", "sigma", "σ"}


def constraint_lines(source: Source, encoding: str = "utf-8") -> list[str]:
    """Text is read line by line, since patterns have commas. A table gives its cells."""
    if is_workbook(source) or source.name.lower().endswith(".csv"):
        sheet = read_sheet(source, encoding)
        cells = {row.number: "\t".join(row.cells).strip() for row in sheet.rows}
        return [cells.get(number, "") for number in range(1, max(cells) + 1)]
    return source.text(encoding).split("\n")


def read_constraints(source: Source, vocabulary: Vocabulary, encoding: str) -> list[Constraint]:
    lines = constraint_lines(source, encoding)
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if set(lines[first].casefold().split("\t")) - {""} <= _HEADERS and lines[first].strip() != "σ":
        lines[first] = ""
    constraints = parse_constraints(lines, vocabulary, source.name)
    if not constraints:
        raise InputError(f"{source.name} has no constraints. Write one on each line.")
    return constraints
