"""Reading a file of priors for MaxEnt weights."""

import math

from sublex.errors import InputError, place, suggestion
from sublex.formats.source import Source
from sublex.formats.tables.cells import parse_number
from sublex.formats.tables.sheets import read_sheet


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
    has_header = parse_number(sheet.rows[0].cell(1)) is None and sheet.rows[0].cell(0) not in names
    biases, problems = {}, []
    for row in sheet.rows[1:] if has_header else sheet.rows:
        name, mu, width = row.cell(0), sheet.number(row, 1), sheet.number(row, 2)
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
