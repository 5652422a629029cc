"""Reading a file of constraints, and a file of their priors."""

import math

from sublex.constraints.constraint import Constraint
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, place, suggestion
from sublex.formats.rows import is_workbook, parse_number, read_sheet
from sublex.formats.source import Source

_HEADERS = {"constraint", "constraints", "name", "mu", "μ", "sigma", "σ"}


def read_constraints(source: Source, vocabulary: Vocabulary, encoding: str) -> list[Constraint]:
    """Text is read line by line, since patterns have commas. A table gives its cells."""
    if is_workbook(source) or source.name.lower().endswith(".csv"):
        sheet = read_sheet(source, encoding)
        cells = {row.number: "\t".join(row.cells).strip() for row in sheet.rows}
        lines = [cells.get(number, "") for number in range(1, max(cells) + 1)]
    else:
        lines = source.text(encoding).split("\n")
    first = next((i for i, line in enumerate(lines) if line.strip()), 0)
    if set(lines[first].casefold().split("\t")) - {""} <= _HEADERS and lines[first].strip() != "σ":
        lines[first] = ""
    constraints = parse_constraints(lines, vocabulary, source.name)
    if not constraints:
        raise InputError(f"{source.name} has no constraints. Write one on each line.")
    return constraints


def read_biases(
    source: Source, spread: str | None, names: list[str], encoding: str
) -> dict[str, tuple[float, float]]:
    """μ and σ by constraint. Two programs write this file alike, so the user says which it is."""
    if spread not in ("sigma", "variance"):
        raise InputError(
            f"{source.name}: its last column may be σ (maxent.ot) or σ² (the MaxEnt Grammar Tool). "
            "Say which, with --bias-spread sigma or --bias-spread variance."
        )
    sheet = read_sheet(source, encoding)
    has_header = parse_number(sheet.rows[0].cell(1)) is None and sheet.rows[0].cells[0] not in names
    biases, problems = {}, []
    for row in sheet.rows[has_header:]:
        name, mu, width = row.cells[0], sheet.number(row, 1), sheet.number(row, 2)
        if name not in names:
            problems.append(
                f'{place(source.name, row.number)}: the tableaux have no constraint "{name}". '
                f"{suggestion(name, names)}"
            )
        elif width < 1e-9:
            problems.append(f"{place(source.name, row.number)}: the spread must be above 0.")
        else:
            biases[name] = mu, width if spread == "sigma" else math.sqrt(width)
    if problems:
        raise InputError(*problems)
    return biases
