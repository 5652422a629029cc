"""The choices that a user can make about sublexical learning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from sublex.errors import InputError
from sublex.learners.lexicon import amount
from sublex.operations.alignment import Costs
from sublex.operations.descriptions import Repertoire

ORIENTABLE = ("delete", "mutate", "metathesize")


@dataclass(frozen=True)
class Settings:
    method: str = "joint"
    min_size: int = 1  # smaller sublexicons are left out
    sigma: float | None = None  # the method's own by default
    mu: float = 0.0
    induce: bool | None = None  # by default, only if no constraints are given
    phonotactics: bool = False
    sample: int | None = None  # learn from only so many pairs
    # Operations
    operations: str | None = None  # "all" for the joint method, and "paper" for the paper's
    mutation: str = "both"
    source_oriented: tuple[str, ...] = ()
    last_nucleus: bool = True
    threshold: int = 1  # hypotheses with fewer pairs are dropped before reduction
    costs: Costs = field(default_factory=Costs)
    # Grammars
    grammars_proper: bool = True
    divide_by_z: bool = False
    size_prior: bool = False
    signed: bool = False  # the paper's method may give rewards as well as penalties

    def __post_init__(self) -> None:
        if not set(self.source_oriented) <= set(ORIENTABLE):
            raise InputError(f"--source-oriented must list some of: {', '.join(ORIENTABLE)}.")

    def size_of(self, weights: Sequence[float]) -> float:
        """Of a set of pairs with these weights. Allen & Becker count every pair as one."""
        return len(weights) if self.method == "paper" else amount(math.fsum(weights))

    @property
    def takes_operations_apart(self) -> bool:
        return self.method == "joint" and self.operations != "paper"

    @property
    def repertoire(self) -> Repertoire:
        extended = (self.operations or self.method) != "paper"
        return Repertoire(
            extended=extended,
            mutation=self.mutation,
            source_oriented=tuple(self.source_oriented),
            last_nucleus=self.last_nucleus,
            wholesale=extended,
            stems=self.takes_operations_apart,
        )
