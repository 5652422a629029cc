"""Ranking arguments: what the data require of any ranking."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.grammars.entailment import constraints_in, minimal_basis

MOST_EXPLAINED = 300  # constraints, beyond which ranking arguments are not worked out
MOST_CONDITIONS = 300


class Argument(NamedTuple):
    """One of the higher constraints must dominate all the lower ones."""

    higher: list[str]
    lower: list[str]
    pair: int  # the row of the Support that is behind it


def find_arguments(
    marks: Ints, places: Ints, names: list[str], strata: list[list[str]]
) -> list[Argument] | None:
    """The fewest conditions that a ranking must meet to satisfy these pairs, and all that it must.
    None if they are too many.

    Each is traced to the simplest pair that shows it, and among equals to the first by `places`.
    """
    order = np.lexsort((places, (marks < 0).sum(axis=1), (marks > 0).sum(axis=1)))
    basis = minimal_basis(marks[order], MOST_CONDITIONS)
    if basis is None:
        return None
    higher_sets, lower_sets = (side[:, 0].tolist() for side in basis.conditions)
    pairs = order[basis.rows].tolist()
    arguments = []
    for higher_set, lower_set, pair in zip(higher_sets, lower_sets, pairs, strict=True):
        higher = [names[c] for c in constraints_in(higher_set)]
        lower = [names[c] for c in constraints_in(lower_set)]
        arguments.append(Argument(higher, lower, pair))
    return sorted(arguments, key=lambda argument: _from_the_top(argument, strata))


def _from_the_top(argument: Argument, strata: list[list[str]]) -> tuple[bool, int, int]:
    """Plain rankings come before the either/or ones."""

    def highest(names: list[str]) -> int:
        return next(rank for rank, stratum in enumerate(strata) if set(names) & set(stratum))

    return len(argument.higher) > 1, highest(argument.higher), highest(argument.lower)
