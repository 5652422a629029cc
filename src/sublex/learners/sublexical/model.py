"""The sublexical model: steps of processes, and the sublexicons that they combine into."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, distinct_rows
from sublex.constraints.constraint import violations
from sublex.constraints.forms import Forms
from sublex.grammars.maxent import Runs
from sublex.learners.lexicon import Entry, Learned, Outcome, base_forms
from sublex.learners.sublexical.derivations import Derivations, derive
from sublex.learners.sublexical.explanation import explain
from sublex.learners.sublexical.listed import ListedForms
from sublex.learners.sublexical.neighbours import Neighbours
from sublex.learners.sublexical.steps import WHOLE, Process, Step, Weights, describe_path, step_of
from sublex.learners.tableau import Tableau
from sublex.operations.processes.ordering import ENDING
from sublex.phonology.words import Words

PASSING = {ENDING: "keep the ending"}
MOST_KEPT = 200  # words, with their derivations


@dataclass(frozen=True)
class Sublexicon:
    """An attested combination of processes."""

    path: tuple[int, ...]
    size: float  # the weight of its pairs, or in the paper's method their number
    examples: list[tuple[str, str]]


class _Derived(NamedTuple):
    wugs: list[Entry]
    bases: Forms
    derivations: Derivations  # by word, and the likeliest first
    shares: Floats  # their probabilities


@dataclass(kw_only=True)
class SublexicalModel(Learned):
    steps: list[Step]
    sublexicons: list[Sublexicon]
    proven_smallest: bool
    phonotactics: Weights = field(default_factory=dict)  # judges every derivative
    _last_derived: _Derived | None = field(default=None, init=False, repr=False, compare=False)

    @cached_property
    def processes(self) -> list[Process]:
        return [process for step in self.steps for process in step.processes]

    @property
    def has_whole_operations(self) -> bool:
        return self.steps[0].name == WHOLE

    @cached_property
    def describe(self) -> Callable[[tuple[int, ...]], str]:
        """What the processes of a path do."""
        return cache(partial(describe_path, self.steps, show=self.transcription.show))

    def name_of(self, process: int) -> str:
        step = step_of(self.steps, process)
        if step.name == WHOLE or self.processes[process].operation.changes:
            return self.describe((process,))
        return PASSING.get(step.name, f"no {step.name}")

    @cached_property
    def descriptions(self) -> list[str]:
        return [self.describe(sublexicon.path) for sublexicon in self.sublexicons]

    @cached_property
    def neighbours(self) -> Neighbours:
        is_suffixing = any(
            step.edges[:1] == ("right",) and len(step.processes) > 1 for step in self.steps
        )
        return Neighbours(self.training, "right" if is_suffixing else "left")

    def _derived(self, wugs: Sequence[Entry]) -> _Derived:
        """A small batch is kept until the next, since its tableaux are often asked for too."""
        derived = self._last_derived
        if derived is None or derived.wugs != list(wugs):
            bases = base_forms(self.transcription, wugs, self.attributes)
            derived = _Derived(list(wugs), bases, *self._derivations(bases))
            self._last_derived = derived if len(wugs) <= MOST_KEPT else None
        return derived

    def _derivations(self, bases: Forms) -> tuple[Derivations, Floats]:
        derivations = derive(self.steps, bases, self.constraints)
        harmony = derivations.log_shares
        if self.phonotactics and len(harmony):
            made = Forms(Words.of(self.transcription.inventory, derivations.forms.tolist()))
            marks = violations([self.constraints[c] for c in self.phonotactics], made)
            harmony = harmony - marks @ list(self.phonotactics.values())
        order = np.lexsort((-harmony, derivations.words))
        derivations = derivations.select(order)
        shares, _ = Runs(derivations.words).softmax(harmony[order])
        return derivations, shares

    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]:
        _, _, derivations, shares = self._derived(wugs)
        first, kinds = distinct_rows(derivations.paths)
        paths = map(tuple, derivations.paths[first].tolist())
        sources = np.array(list(map(self.describe, paths)), object)[kinds].tolist()
        of_all = list(map(Outcome, derivations.forms.tolist(), shares.tolist(), sources))
        bounds = np.searchsorted(derivations.words, range(len(wugs) + 1)).tolist()
        for wug, (start, end) in zip(wugs, pairwise(bounds), strict=True):
            yield _added_up(self._listed.added_to(of_all[start:end], wug))

    @cached_property
    def _listed(self) -> ListedForms:
        return ListedForms(self)

    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        return explain(self, *self._derived(wugs))


def _added_up(outcomes: list[Outcome]) -> list[Outcome]:
    """Derivations that give the same form add up."""
    merged: dict[str, Outcome] = {}
    for outcome in outcomes:
        first = merged.get(outcome.derivative)
        if first:
            outcome = first._replace(probability=first.probability + outcome.probability)
        merged[outcome.derivative] = outcome
    return sorted(merged.values(), key=lambda outcome: -outcome.probability)
