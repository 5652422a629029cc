"""A step of a derivation: processes that compete, each with its own grammar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.learners.candidates import Candidates
from sublex.learners.sublexical.resemblance import places
from sublex.learners.sublexical.traits import Weighted
from sublex.operations.operation import Operation
from sublex.phonology.words import Words

Weights = Mapping[int, float]  # by the number of a constraint or process; above 0 is a penalty
WHOLE = "whole"  # the name of the only step of a model whose operations are not taken apart
NONE = -1  # in place of a process, once a step that repeats has ended
_NO_WEIGHTS: Mapping[Any, float] = {}


class Grammars(NamedTuple):
    bias: float = 0.0
    gatekeeper: Weights = _NO_WEIGHTS  # judges the form that the process is given
    proper: Weights = _NO_WEIGHTS  # judges what the process makes of it
    converged: bool = True
    partners: Weights = _NO_WEIGHTS  # for the processes that the word has taken so far
    resemblance: Mapping[str, float] = _NO_WEIGHTS  # for the traits of the form


class Highlight(NamedTuple):
    """A constraint that carries a process's predictions."""

    constraint: int
    judges: str  # "base" or "derivative"
    weight: float
    members: float  # the weight of the process's pairs that violate it…
    violators: float  # …and of all the pairs that do
    examples: list[str]


@dataclass(frozen=True)
class Process:
    operation: Operation  # one with no changes passes the step by
    size: float = 0  # the weight of its pairs, or in the paper's method their number
    grammars: Grammars = Grammars()  # noqa: RUF009
    examples: list[tuple[str, str]] = field(default_factory=list)
    given: str = ""  # the form that the first example has when it reaches the process
    highlights: list[Highlight] = field(default_factory=list)


class Situations(NamedTuple):
    """Words as they reach a step."""

    forms: Forms
    taken: Ints  # words × the numbers of the processes that they have taken, or NONE
    bases: Words  # as they set out

    def select(self, rows: Ints) -> "Situations":
        return Situations(self.forms.select(rows), self.taken[rows], self.bases[rows])


class Penalties(NamedTuple):
    """The parts of a step's judgment, each as words × processes."""

    named: Floats
    resemblance: Floats
    bias: Floats  # with the partners' weights

    @property
    def total(self) -> Floats:
        return self.named + self.resemblance + self.bias


@dataclass(frozen=True)
class Step:
    name: str
    processes: list[Process]
    first: int = 0  # the number of its first process, among all the model's
    repeats: int = 1  # it is taken again, up to so many times, until a word passes it by
    edges: tuple[str, ...] = ()  # from which resemblance is judged

    @property
    def operations(self) -> list[Operation]:
        return [process.operation for process in self.processes]

    def candidates(self, forms: Forms) -> Candidates:
        """A process that would do nothing does not compete, unless it is the rule for all."""
        return Candidates(
            self.operations, forms, vacuous=self.name == WHOLE or len(self.processes) == 1
        )

    def penalties(
        self, situations: Situations, candidates: Candidates, constraints: Sequence[Constraint]
    ) -> Penalties:
        used, weights = self._gatekeepers
        named = violations([constraints[c] for c in used], situations.forms) @ weights
        for p, process in enumerate(self.processes):
            if proper := process.grammars.proper:
                marks = violations([constraints[c] for c in proper], candidates.derivatives(p))
                named[:, p] += marks @ list(proper.values())
        bias = np.zeros(named.shape) - [process.grammars.bias for process in self.processes]
        if self._partners.any():
            bias += partner_marks(situations.taken, len(self._partners)) @ self._partners
        return Penalties(named, self._resemblance(situations), bias)

    def _resemblance(self, situations: Situations) -> Floats:
        if not any(process.grammars.resemblance for process in self.processes):
            return np.zeros((len(situations.taken), len(self.processes)))
        return self._traits.penalties(places(*situations, self.edges, learning=False))

    @cached_property
    def _gatekeepers(self) -> tuple[list[int], Floats]:
        """The constraints that some gatekeeper uses, and their weights in each."""
        gatekeepers = [process.grammars.gatekeeper for process in self.processes]
        used = sorted(set().union(*gatekeepers))
        weights = [[gatekeeper.get(c, 0) for gatekeeper in gatekeepers] for c in used]
        return used, np.array(weights, float).reshape(len(used), len(gatekeepers))

    @cached_property
    def _partners(self) -> Floats:
        weights = np.zeros((self.first + len(self.processes), len(self.processes)))
        for column, process in zip(weights.T, self.processes, strict=True):
            column[list(process.grammars.partners)] = list(process.grammars.partners.values())
        return weights

    @cached_property
    def _traits(self) -> Weighted:
        return Weighted([process.grammars.resemblance for process in self.processes])


def partner_marks(taken: Ints, processes: int) -> Any:
    """A sparse matrix of words × processes: how often the word has taken each."""
    from scipy.sparse import csr_array

    rows, columns = np.nonzero(taken != NONE)
    marks = np.ones(len(rows), np.float32)
    return csr_array((marks, (rows, taken[rows, columns])), (len(taken), processes))


def log_shares(penalties: Floats, fits: Bools) -> Floats:
    """Normalised over the processes that fit each word. The others get minus infinity."""
    harmony = np.where(fits, -penalties, -1e300)
    harmony -= harmony.max(axis=1, keepdims=True)
    return np.where(fits, harmony - np.log(np.exp(harmony).sum(axis=1, keepdims=True)), -np.inf)
