"""Tableaux as they are printed: the pointing hand, asterisks, the fatal violation and totals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log10
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array
from sublex.errors import counted
from sublex.grammars.tableaux import numbered
from sublex.learners.tableau import Tableau, WeightedViolations
from sublex.report.table import SMALLEST_P, Cell, Table

HAND = "☞"
OVERT = "overt form"  # the heading beside the candidates, if they are parses
KEYS = 2  # the hand and the candidate
MOST_STARS = 6
FEW_CONSTRAINTS = 12  # a tableau with no more shows even those that nothing violates
TOTALS = ("total", "harmony")


class TableauColumn(NamedTuple):
    # "hand", "form" or "text"; "solid" or "dashed" for a constraint, by the line before it;
    # "score" for a part of the total, and "result" for the total and what follows from it.
    kind: str
    heading: str
    cells: Sequence[str]


def printed(tableau: Tableau) -> list[TableauColumn]:
    """A tableau that the grammar does not decide has no hand, no fatal marks and no p."""
    if not tableau.candidates:
        return [TableauColumn("hand", "", []), TableauColumn("form", tableau.input, [])]
    constraints, winners = _constraint_columns(tableau)
    columns = [
        TableauColumn("hand", "", [HAND if wins else "" for wins in winners]),
        TableauColumn("form", _title(tableau), _distinct_candidates(tableau)),
        *(TableauColumn("text", name, texts) for name, texts in tableau.descriptions.items()),
        *constraints,
    ]
    for heading, scores in tableau.scores.items():
        kind = "result" if heading in TOTALS else "score"
        columns.append(TableauColumn(kind, heading, [_rounded(score) for score in scores]))
    if tableau.observed is not None:
        columns.append(TableauColumn("result", "observed", [*map(_share, tableau.observed)]))
    if not tableau.undecided:
        columns.append(TableauColumn("result", "p", [*map(_share, tableau.probabilities)]))
    return columns


def result_count(columns: Sequence[TableauColumn]) -> int:
    return sum(column.kind == "result" for column in columns)


def tableau_table(tableau: Tableau) -> Table:
    """With the probabilities as numbers."""
    columns = printed(tableau)
    header = [column.heading for column in columns]
    cells: list[Sequence[Cell]] = [column.cells for column in columns]
    if tableau.candidates and not tableau.undecided:
        header[-1], cells[-1] = "probability", tableau.probabilities
    rows = [list(row) for row in zip(*cells, strict=True)]
    return Table(_title(tableau), header, rows, keys=KEYS, notes=tableau.notes)


def without_unviolated(tableau: Tableau) -> Tableau:
    """Without the constraints that no candidate violates, if there are many."""
    if len(tableau.constraints) <= FEW_CONSTRAINTS or not tableau.violations:
        return tableau
    violations = np.array(tableau.violations)
    kept = np.flatnonzero(violations.any(axis=0)).tolist()
    left_out = len(tableau.constraints) - len(kept)
    if not left_out:
        return tableau
    note = f"Not shown: {counted(left_out, 'constraint')} that no candidate violates."
    return tableau._replace(
        constraints=[tableau.constraints[c] for c in kept],
        violations=violations[:, kept].tolist(),
        strata=tableau.strata and [tableau.strata[c] for c in kept],
        values=tableau.values and [tableau.values[c] for c in kept],
        notes=[*tableau.notes, note],
    )


def _title(tableau: Tableau) -> str:
    return f"{tableau.input} ({tableau.attributes})" if tableau.attributes else tableau.input


def _distinct_candidates(tableau: Tableau) -> list[str]:
    """Candidates get numbers if not even their descriptions tell them apart."""
    labels = set(zip(tableau.candidates, *tableau.descriptions.values(), strict=True))
    are_distinct = len(labels) == len(tableau.candidates)
    return tableau.candidates if are_distinct else numbered(tableau.candidates)


def _constraint_columns(tableau: Tableau) -> tuple[list[TableauColumn], list[bool]]:
    """With them comes whether each candidate gets the hand."""
    if tableau.penalties is not None:
        columns = list(_penalty_columns(tableau.constraints, tableau.penalties))
    elif tableau.values is not None:
        columns = list(_valued_columns(tableau, tableau.values))
    else:
        return _ranked_columns(tableau)
    shares = [round(share, 4) for share in tableau.probabilities]
    highest = max(shares)
    return columns, [share == highest and not tableau.undecided for share in shares]


def _penalty_columns(
    constraints: Sequence[str], penalties: Sequence[Sequence[Sequence[WeightedViolations]]]
) -> Iterator[TableauColumn]:
    for name, column in zip(constraints, penalties, strict=True):
        yield TableauColumn("solid", name, [" + ".join(map(_product, cell)) for cell in column])


@lru_cache(maxsize=10_000)
def _product(penalty: WeightedViolations) -> str:
    return f"{penalty.violations:g}×{_rounded(penalty.weight)}"


def _valued_columns(tableau: Tableau, values: Sequence[float]) -> Iterator[TableauColumn]:
    columns = zip(*tableau.violations, strict=True)
    for name, value, counts in zip(tableau.constraints, values, columns, strict=True):
        yield TableauColumn("solid", _with_value(name, value, max(counts)), [*map(_count, counts)])


@lru_cache(maxsize=10_000)
def _with_value(name: str, value: float, most_violations: float) -> str:
    """To as many places as its products need."""
    places = 2 + int(log10(max(1, most_violations)))
    return f"{name} ({_rounded(value, places)})"


@lru_cache(maxsize=1_000)
def _count(violations: float) -> str:
    return f"{violations:g}" if violations else ""


def _ranked_columns(tableau: Tableau) -> tuple[list[TableauColumn], list[bool]]:
    strata = tableau.strata or [0] * len(tableau.constraints)
    cells = [list(map(_stars, counts)) for counts in zip(*tableau.violations, strict=True)]
    winners = [not tableau.undecided] * len(tableau.candidates)
    if strata and not tableau.undecided:
        for loser, constraint, allowed in _fatal_violations(np.array(tableau.violations), strata):
            cells[constraint][loser] = _stars(tableau.violations[loser][constraint], allowed)
            winners[loser] = False
    columns = []
    for c, name in enumerate(tableau.constraints):
        begins_stratum = c == 0 or strata[c] != strata[c - 1]
        columns.append(TableauColumn("solid" if begins_stratum else "dashed", name, cells[c]))
    return columns, winners


def _fatal_violations(violations: Array, strata: Sequence[int]) -> Iterator[tuple[int, int, float]]:
    """Each loser, the first constraint on which it does worse in the stratum that rules it out,
    and the winner's violations of that constraint. A stratum's violations are added up."""
    _, starts = np.unique(strata, return_index=True)
    totals = np.add.reduceat(violations, starts, axis=1)
    winner = np.lexsort(totals.T[::-1])[0]
    is_worse = totals > totals[winner]
    for loser in np.flatnonzero(is_worse.any(axis=1)).tolist():
        start = starts[is_worse[loser].argmax()]
        constraint = int(start + (violations[loser, start:] > violations[winner, start:]).argmax())
        yield loser, constraint, violations[winner, constraint].item()


@lru_cache(maxsize=1_000)
def _stars(count: float, allowed: float | None = None) -> str:
    """The mark after those that are `allowed` is fatal."""
    if count not in range(MOST_STARS + 1):
        return f"{count:g}" if allowed is None else f"{count:g}!"
    stars = "*" * int(count)
    if allowed is None:
        return stars
    fatal = max(0, int(allowed) + 1)
    return f"{stars[:fatal]}!{stars[fatal:]}"


def _rounded(number: float, places: int = 2) -> str:
    return f"{number:z.{places}f}"


def _share(share: float) -> str:
    return f"<{SMALLEST_P}" if 0 < share < SMALLEST_P / 2 else f"{share:.3f}"
