"""Tableaux as they are printed: the pointing hand, asterisks and the fatal violation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array
from sublex.learners.tableau import Tableau
from sublex.report.table import Cell, Table


class Printed(NamedTuple):
    input: str
    constraints: list[str]
    rows: list[list[str]]  # the candidate, then a cell for each constraint
    probabilities: list[float]
    winners: list[bool]
    breaks: list[bool]  # a new stratum begins at this constraint


def printed(tableau: Tableau) -> Printed:
    shares = [round(share, 4) for share in tableau.probabilities]
    winners = [share == max(shares) for share in shares]
    if tableau.values is not None:
        return _with_values(tableau, tableau.values, shares, winners)
    if tableau.strata is None:
        cells = [
            [f"{value:.2f}" if abs(value) >= 0.005 else "" for value in row]
            for row in tableau.cells
        ]
        breaks = [False] * len(tableau.constraints)
    else:
        cells, winners = _marks(tableau.cells, tableau.strata)
        breaks = [i == 0 or rank != tableau.strata[i - 1] for i, rank in enumerate(tableau.strata)]
    rows = [[candidate, *row] for candidate, row in zip(tableau.candidates, cells, strict=True)]
    return Printed(tableau.input, tableau.constraints, rows, shares, winners, breaks)


def _with_values(
    tableau: Tableau, values: list[float], shares: list[float], winners: list[bool]
) -> Printed:
    """Each constraint is headed with its number. Harmony and the observed shares follow."""
    constraints = zip(tableau.constraints, values, strict=True)
    header = [f"{name} ({round(value, 2) + 0:.2f})" for name, value in constraints]
    rows = []
    for candidate, violations in zip(tableau.candidates, tableau.cells, strict=True):
        rows.append([candidate, *(f"{count:g}" if count else "" for count in violations)])
    if tableau.strata is None:
        header.append("harmony")
        for row, score in zip(rows, harmony(np.array(tableau.cells), values), strict=True):
            row.append(f"{round(score, 2) + 0:.2f}")
    if tableau.observed is not None:
        header.append("observed")
        for row, share in zip(rows, tableau.observed, strict=True):
            row.append(f"{share:.3f}")
    return Printed(tableau.input, header, rows, shares, winners, [False] * len(header))


def harmony(violations: Array, weights: Sequence[float]) -> list[float]:
    """A weight below 0, as noisy HG may have, counts as 0."""
    return (0 - violations @ np.maximum(weights, 0)).tolist()


def _marks(
    violations: Sequence[Sequence[float]], strata: Sequence[int]
) -> tuple[list[list[str]], list[bool]]:
    """A loser's fatal mark is the first by which it does worse than the winner."""
    if not violations:
        return [], []
    totals = [tuple(np.bincount(strata, row).tolist()) for row in violations]
    best = violations[totals.index(min(totals))]
    cells = []
    for row, total in zip(violations, totals, strict=True):
        stratum = next(
            (
                s
                for s, (marks, least) in enumerate(zip(total, min(totals), strict=True))
                if marks > least
            ),
            None,
        )
        fatal = next((c for c, s in enumerate(strata) if s == stratum and row[c] > best[c]), None)
        cells.append(
            [_stars(count, best[c] if c == fatal else None) for c, count in enumerate(row)]
        )
    return cells, [total == min(totals) for total in totals]


def _stars(count: float, allowed: float | None) -> str:
    if count not in range(7):
        return f"{count:g}" + "!" * (allowed is not None)
    stars = "*" * int(count)
    return stars if allowed is None else stars[: int(allowed) + 1] + "!" + stars[int(allowed) + 1 :]


def tableau_table(tableau: Tableau) -> Table:
    shown = printed(tableau)
    rows: list[list[Cell]] = [
        ["☞" * won, *row, share]
        for won, row, share in zip(shown.winners, shown.rows, tableau.probabilities, strict=True)
    ]
    return Table(shown.input, ["", shown.input, *shown.constraints, "probability"], rows)
