"""Telling a tableau's violations from the scores that a spreadsheet computes from them."""

from collections.abc import Sequence

import numpy as np

from sublex.arrays import Floats
from sublex.errors import InputError, listing
from sublex.formats.tableaux.violations import read_marks
from sublex.formats.tables.columns import Column
from sublex.formats.tables.names import plain

_SCORE_NAMES = "total sum score penalty eh eharmony exp exph maxent pred predicted expected"
_SCORES = frozenset(_SCORE_NAMES.split())
_SCORES_OR_CONSTRAINTS = frozenset(("h", "harmony", "p", "z"))


def find_scores(columns: Sequence[Column], source: str) -> list[Column]:
    """Those with a score's name. Where a constraint could have it too, the values decide."""
    named = [column for column in columns if _is_named_as_score(column)]
    if not named:
        return []
    others = [_marks(column) for column in columns if column not in named]
    violations = np.nan_to_num(np.array(others).reshape(len(others), len(named[0].rows)).T)
    scores = [column for column in named if _is_surely_a_score(column, violations)]
    beside_scores, unclear = bool(scores), []
    # A formula follows what it is computed from, and leaves no cell blank.
    last = max((column.index for column in columns if column not in named), default=0)
    for column in named:
        if column in scores or column.index < last or not all(column.cells):
            continue
        if _is_weighted_sum(_marks(column), violations) != beside_scores:
            unclear.append(column)
        elif beside_scores:
            scores.append(column)
    if unclear:
        raise InputError(
            f"{source}: is {listing(unclear, separator=' or ')} a constraint, or computed from "
            f'the others? Head a constraint "*{unclear[0].name}", and a computed column "score".'
        )
    return scores


def _marks(column: Column) -> Floats:
    values = {cell: read_marks(cell) for cell in set(column.cells)}
    return np.array([values[cell] for cell in column.cells], float)


def _is_named_as_score(column: Column) -> bool:
    if plain(column.name) not in _SCORES | _SCORES_OR_CONSTRAINTS:
        return False
    return not any(cell.startswith("*") for cell in (column.name, *column.distinct))


def _is_surely_a_score(column: Column, violations: Floats) -> bool:
    if plain(column.name) in _SCORES or column.name == "harmony":
        return True
    values = _marks(column)
    return bool((values != values.round()).any() or values.min() < 0 <= violations.min(initial=0))


def _is_weighted_sum(values: Floats, violations: Floats) -> bool:
    from scipy.optimize import nnls

    if not (values.any() and violations.any()):
        return False
    _, residual = nnls(np.abs(violations), np.abs(values))
    return bool(residual < 1e-6)
