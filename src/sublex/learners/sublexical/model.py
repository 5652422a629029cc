"""The sublexical model: steps of processes, and the sublexicons that they combine into."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import pairwise

import numpy as np

from sublex.arrays import Floats, distinct_rows
from sublex.constraints.constraint import violations
from sublex.constraints.forms import Forms
from sublex.learners.lexicon import Entry, Learned, Outcome, Trained, base_forms
from sublex.learners.sublexical.derivations import Derivations, derive
from sublex.learners.sublexical.explanation import explain
from sublex.learners.sublexical.neighbours import Neighbours
from sublex.learners.sublexical.steps import WHOLE, Process, Step, Weights
from sublex.learners.tableau import Tableau
from sublex.operations.material import Show
from sublex.operations.processes.ordering import ENDING, describe_route
from sublex.phonology.inventory import Word
from sublex.phonology.words import Words

LISTED = "listed as an exception"
PASSING = {ENDING: "keep the ending"}


@dataclass(frozen=True)
class Sublexicon:
    """An attested combination of processes."""

    path: tuple[int, ...]
    size: float  # the weight of its pairs, or in the paper's method their number
    examples: list[tuple[str, str]]


def describe(steps: Sequence[Step], path: Sequence[int], show: Show) -> str:
    taken = [
        (step.name, step.processes[p - step.first].operation)
        for p in path
        for step in steps
        if 0 <= p - step.first < len(step.processes)
    ]
    return taken[0][1].describe(show) if steps[0].name == WHOLE else describe_route(taken, show)


@dataclass(kw_only=True)
class SublexicalModel(Learned):
    steps: list[Step]
    sublexicons: list[Sublexicon]
    proven_smallest: bool
    phonotactics: Weights = field(default_factory=dict)  # judges every derivative

    @cached_property
    def processes(self) -> list[Process]:
        return [process for step in self.steps for process in step.processes]

    @property
    def has_whole_operations(self) -> bool:
        return self.steps[0].name == WHOLE

    @cached_property
    def describe(self) -> Callable[[tuple[int, ...]], str]:
        """What the processes of a path do."""
        return cache(partial(describe, self.steps, show=self.transcription.show))

    def name_of(self, process: int) -> str:
        step = next(step for step in reversed(self.steps) if step.first <= process)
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

    def _derivations(self, bases: Forms) -> tuple[Derivations, Floats]:
        """By word and the likeliest first, with their probabilities."""
        found = derive(self.steps, bases, self.constraints)
        harmony = found.log_shares
        if self.phonotactics and len(harmony):
            made = Forms(Words.of(self.transcription.inventory, found.forms.tolist()))
            marks = violations([self.constraints[c] for c in self.phonotactics], made)
            harmony = harmony - marks @ list(self.phonotactics.values())
        order = np.lexsort((-harmony, found.words))
        found, harmony = found.select(order), harmony[order]
        shares = np.exp(harmony - harmony[np.searchsorted(found.words, found.words)])
        return found, shares / np.bincount(found.words, shares)[found.words]

    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]:
        found, shares = self._derivations(base_forms(self.transcription, wugs, self.attributes))
        first, kinds = distinct_rows(found.paths)
        names = np.array(
            [self.describe(tuple(path)) for path in found.paths[first].tolist()], object
        )
        everyone = [*map(Outcome, found.forms.tolist(), shares.tolist(), names[kinds].tolist())]
        bounds = np.searchsorted(found.words, range(len(wugs) + 1)).tolist()
        for wug, (start, end) in zip(wugs, pairwise(bounds), strict=True):
            own = everyone[start:end]
            if listed := self._exceptions.get(self._key(wug.base, wug.columns)):
                own = _with_listed(own, listed)
            yield own if len({outcome[0] for outcome in own}) == len(own) else _added_up(own)

    def _key(self, base: Word, columns: Mapping[str, str]) -> tuple[str, ...]:
        return (base, *(columns[name] for name in self.attributes))

    @cached_property
    def _exceptions(self) -> dict[tuple[str, ...], list[Outcome]]:
        """For each word that has any, its listed forms, with their shares of its pairs."""
        read, bases = (
            self.transcription.read,
            {row.base for row in self.training if row.home == LISTED},
        )
        words: dict[tuple[str, ...], list[Trained]] = {}
        for row in self.training:
            if row.base in bases and row.weight:
                words.setdefault(self._key(read(row.base), row.columns), []).append(row)
        return {
            word: [
                Outcome(
                    read(row.derivative),
                    (row.weight or 0) / sum(r.weight or 0 for r in rows),
                    LISTED,
                )
                for row in rows
                if row.home == LISTED
            ]
            for word, rows in words.items()
        }

    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        bases = base_forms(self.transcription, wugs, self.attributes)
        found, shares = self._derivations(bases)
        return explain(self, wugs, bases, found, shares)


def _with_listed(outcomes: list[Outcome], listed: list[Outcome]) -> list[Outcome]:
    """The grammar shares out whatever the listed forms leave."""
    left = max(0.0, 1 - sum(outcome.probability for outcome in listed))
    others = [own._replace(probability=own.probability * left) for own in outcomes if left > 1e-9]
    return _added_up([*listed, *others])


def _added_up(outcomes: list[Outcome]) -> list[Outcome]:
    """Derivations that give the same form add up."""
    merged: dict[str, Outcome] = {}
    for outcome in outcomes:
        if first := merged.get(outcome.derivative):
            outcome = Outcome(
                first.derivative, first.probability + outcome.probability, first.source
            )
        merged[outcome.derivative] = outcome
    return sorted(merged.values(), key=lambda outcome: -outcome.probability)
