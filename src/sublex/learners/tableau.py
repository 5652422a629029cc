"""One word's tableau, as every learner explains it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sublex.arrays import Array, Floats


class WeightedViolations(NamedTuple):
    violations: float
    weight: float


class Tableau(NamedTuple):
    """Why a word comes out as it does."""

    input: str
    constraints: list[str]
    candidates: list[str]
    violations: list[list[float]]  # candidates × constraints; none if it has `penalties`
    probabilities: list[float]
    strata: list[int] | None = None  # of each constraint, if ranked
    values: list[float] | None = None  # each constraint's weight, or ranking value if ranked
    # Constraints × candidates, where each process that a candidate took has a weight of its own.
    penalties: list[list[list[WeightedViolations]]] | None = None
    scores: Mapping[str, list[float]] = {}  # further columns, which end in the total
    descriptions: Mapping[str, list[str]] = {}  # columns of text, such as the operations
    observed: list[float] | None = None  # each candidate's share in the data
    nearest: Sequence[tuple[str, list[str]]] = ()  # candidates, with the pairs that they resemble
    attributes: str = ""  # what else is known of the input
    undecided: str = ""  # why the grammar chooses no candidate, if it does not
    notes: Sequence[str] = ()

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
        """With the highest constraint first."""
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        return cls(
            input=form,
            constraints=[names[constraint] for constraint in order],
            candidates=candidates,
            violations=violations.reshape(len(candidates), len(ranks))[:, order].tolist(),
            probabilities=shares.tolist(),
            strata=sorted(ranks),
        )
