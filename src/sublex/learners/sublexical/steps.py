"""A step of a derivation: processes that compete, each with its own grammar."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, Sparse, sparse_rows
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.grammars.maxent import Runs
from sublex.learners.candidates import Candidates
from sublex.learners.sublexical.trait_places import places
from sublex.learners.sublexical.traits import TraitWeights
from sublex.operations.material import Show
from sublex.operations.operation import Operation
from sublex.operations.processes.ordering import describe_route
from sublex.phonology.words import Words

Weights = Mapping[int, float]  # by the number of a constraint or process; above 0 is a penalty
WHOLE = "whole"  # the name of the only step of a model whose operations are not taken apart
NONE = -1  # in place of a process, once a step that repeats has ended
DECIMALS = 4  # of a saved weight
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
        for column, process in enumerate(self.processes):
            proper = process.grammars.proper
            if proper:
                marks = violations([constraints[c] for c in proper], candidates.derivatives(column))
                named[:, column] += marks @ list(proper.values())
        bias = np.zeros(named.shape) - [process.grammars.bias for process in self.processes]
        if self._partners.any():
            bias += partner_marks(situations.taken, len(self._partners)) @ self._partners
        return Penalties(named, self._resemblance(situations), bias)

    def _resemblance(self, situations: Situations) -> Floats:
        if not any(process.grammars.resemblance for process in self.processes):
            return np.zeros((len(situations.taken), len(self.processes)))
        return self._traits.penalties(places(situations, self.edges, learning=False))

    @cached_property
    def _gatekeepers(self) -> tuple[list[int], Floats]:
        """The constraints that some gatekeeper uses, and their weights in each."""
        gatekeepers = [process.grammars.gatekeeper for process in self.processes]
        used = sorted(set().union(*gatekeepers))
        return used, _table(gatekeepers, {number: row for row, number in enumerate(used)})

    @cached_property
    def _partners(self) -> Floats:
        """All the processes so far × this step's."""
        partners = [process.grammars.partners for process in self.processes]
        return _table(partners, range(self.first + len(self.processes)))

    @cached_property
    def _traits(self) -> TraitWeights:
        return TraitWeights([process.grammars.resemblance for process in self.processes])


def _table(grammars: Sequence[Weights], rows: Mapping[int, int] | range) -> Floats:
    """A column for each grammar. `rows` gives the row of each number that has a weight."""
    table = np.zeros((len(rows), len(grammars)))
    for column, grammar in zip(table.T, grammars, strict=True):
        column[[rows[number] for number in grammar]] = list(grammar.values())
    return table


def saved_weights(weights: Floats, least: float = 10**-DECIMALS) -> dict[int, float]:
    """Those that are large enough to keep, rounded, by their places."""
    kept = np.flatnonzero(np.abs(weights) >= least)
    return dict(
        zip(kept.tolist(), weights[kept].astype(float).round(DECIMALS).tolist(), strict=True)
    )


def partner_marks(taken: Ints, processes: int) -> Sparse:
    """Words × processes: how often the word has taken each."""
    is_process = taken != NONE
    return sparse_rows(taken[is_process], is_process.sum(axis=1), processes)


def log_shares(penalties: Floats, fits: Bools) -> Floats:
    """Normalised over the processes that fit each word. The others get minus infinity."""
    harmony = -np.broadcast_to(penalties, fits.shape)[fits]
    word_of_candidate, _ = np.nonzero(fits)
    words = Runs(word_of_candidate)
    _, log_z = words.softmax(harmony)
    shares = np.full(fits.shape, -np.inf)
    shares[fits] = harmony - words.spread(log_z)
    return shares


def describe_path(steps: Sequence[Step], path: Sequence[int], show: Show) -> str:
    """What the processes with these numbers do."""
    taken = []
    for number in path:
        if number != NONE:
            step = step_of(steps, number)
            taken.append((step.name, step.processes[number - step.first].operation))
    if steps[0].name == WHOLE:
        ((_, operation),) = taken
        return operation.describe(show)
    return describe_route(taken, show)


def step_of(steps: Sequence[Step], process: int) -> Step:
    return next(step for step in reversed(steps) if step.first <= process)
