"""One word's tableau, as every learner explains it."""

from collections.abc import Sequence
from typing import NamedTuple

from sublex.arrays import Array, Floats


class Tableau(NamedTuple):
    """Why a word comes out as it does."""

    input: str
    constraints: list[str]
    candidates: list[str]
    cells: list[list[float]]  # violations; weighted ones if there are no strata or values
    probabilities: list[float]
    strata: list[int] | None = None  # of each constraint, if ranked
    nearest: Sequence[tuple[str, list[str]]] = ()  # candidates, with the pairs that they resemble
    values: list[float] | None = None  # each constraint's weight, or ranking value if ranked
    observed: list[float] | None = None  # each candidate's share in the data

    @classmethod
    def ranked(
        cls,
        form: str,
        names: list[str],
        ranks: list[int],
        candidates: list[str],
        violations: Array,
        shares: Floats,
    ) -> "Tableau":
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        cells = violations.reshape(-1, len(ranks))[:, order].tolist()
        return cls(
            form, [names[c] for c in order], candidates, cells, shares.tolist(), sorted(ranks)
        )
