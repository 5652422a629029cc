"""The sublexical model: operations, each with a gatekeeper and a grammar proper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.constraints.constraint import Forms, violations
from sublex.learners.candidates import Candidates
from sublex.learners.lexicon import Entry, Learned, Outcome, base_forms
from sublex.learners.tableau import Tableau
from sublex.operations.operation import Operation

Weights = dict[int, float]  # by the constraint's place in the model's list; above 0 is a penalty
TABLEAU_SIZE = (5, 7)  # candidates and constraints


class Grammars(NamedTuple):
    bias: float
    gatekeeper: Weights  # judges the base
    proper: Weights  # judges the derivative
    converged: bool = True


class Highlight(NamedTuple):
    """A constraint that carries a sublexicon's predictions."""

    constraint: int
    judges: str  # "base" or "derivative"
    weight: float
    members: float  # the weight of the sublexicon's pairs that violate it…
    violators: float  # …and of all the pairs that do
    examples: list[str]


@dataclass(frozen=True)
class Sublexicon:
    operation: Operation
    size: float  # the weight of its pairs, or in the paper's method their number
    grammars: Grammars
    examples: list[tuple[str, str]] = field(default_factory=list)
    highlights: list[Highlight] = field(default_factory=list)


@dataclass(kw_only=True)
class SublexicalModel(Learned):
    sublexicons: list[Sublexicon]
    proven_smallest: bool
    phonotactics: Weights = field(default_factory=dict)  # judges every derivative

    @cached_property
    def descriptions(self) -> list[str]:
        return [own.operation.describe(self.transcription.show) for own in self.sublexicons]

    @cached_property
    def _gatekeepers(self) -> tuple[list[int], Floats]:
        """The constraints that some gatekeeper uses, and their weights in each."""
        used = sorted({c for own in self.sublexicons for c in own.grammars.gatekeeper})
        weights = [[own.grammars.gatekeeper.get(c, 0) for own in self.sublexicons] for c in used]
        return used, np.array(weights, float).reshape(len(used), len(self.sublexicons))

    def _proper(self, sublexicon: int) -> Weights:
        own = self.sublexicons[sublexicon].grammars.proper
        return {c: own.get(c, 0) + self.phonotactics.get(c, 0) for c in own | self.phonotactics}

    def _violations(self, used: Sequence[int], forms: Forms) -> Ints:
        return violations([self.constraints[c] for c in used], forms)

    def candidates(self, entries: Sequence[Entry]) -> Candidates:
        bases = base_forms(self.transcription, entries, self.attributes)
        return Candidates([own.operation for own in self.sublexicons], bases)

    def probabilities(self, candidates: Candidates) -> Floats:
        """Bases × sublexicons, normalised over the operations that apply."""
        used, weights = self._gatekeepers
        harmony = -(self._violations(used, candidates.bases) @ weights)
        for s, own in enumerate(self.sublexicons):
            harmony[:, s] += own.grammars.bias
            if proper := self._proper(s):
                harmony[:, s] -= self._violations([*proper], candidates.derivatives(s)) @ [
                    *proper.values()
                ]
        harmony[~candidates.fits] = -1e300
        shares = np.exp(harmony - harmony.max(axis=1, keepdims=True)) * candidates.fits
        return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1)

    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]:
        candidates = self.candidates(wugs)
        shares = self.probabilities(candidates)
        forms = zip(
            *(candidates.strings(s).tolist() for s in range(len(self.sublexicons))), strict=True
        )
        order = np.argsort(np.where(candidates.fits, -shares, 1), axis=1, kind="stable").tolist()
        sizes, names = candidates.fits.sum(axis=1).tolist(), self.descriptions
        for made, own, ranked, size in zip(forms, shares.tolist(), order, sizes, strict=True):
            found = [Outcome(made[s], own[s], names[s]) for s in ranked[:size]]
            yield found if len({outcome[0] for outcome in found}) == size else _added_up(found)

    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        candidates = self.candidates(wugs)
        shares = self.probabilities(candidates)
        used, weights = self._gatekeepers
        on_bases = self._violations(used, candidates.bases)
        everyone = range(len(self.sublexicons))
        propers = [self._proper(s) for s in everyone]
        on_derivatives = [
            self._violations([*propers[s]], candidates.derivatives(s)) for s in everyone
        ]
        forms = [candidates.strings(s).tolist() for s in everyone]
        for i, wug in enumerate(wugs):
            ranked = [
                s for s in np.argsort(-shares[i], kind="stable").tolist() if candidates.fits[i, s]
            ]
            ranked = ranked[: TABLEAU_SIZE[0]]
            cells = np.zeros((len(ranked), len(self.constraints)))
            cells[:, used] = on_bases[i] * weights[:, ranked].T
            for row, s in zip(cells, ranked, strict=True):
                row[[*propers[s]]] += on_derivatives[s][i] * np.array([*propers[s].values()])
            typed = self.transcription.write([forms[s][i] for s in ranked], like=wug.typed[0])
            yield self._tableau(wug.typed[0], typed, ranked, cells, shares[i, ranked])

    def _tableau(
        self, base: str, forms: list[str], ranked: list[int], cells: Floats, shares: Floats
    ) -> Tableau:
        """The constraints that most set the candidates apart. A row adds up to its penalty."""
        spread = np.abs(cells - cells[:1]).T @ np.sqrt(shares)
        shown = [
            c
            for c in np.argsort(-spread, kind="stable")[: TABLEAU_SIZE[1]].tolist()
            if spread[c] > 0
        ]
        columns: dict[str, Floats] = {}
        for c in shown:
            label = self.constraints[c].label
            columns[label] = columns.get(label, 0) + cells[:, c]
        columns["all others"] = cells.sum(axis=1) - cells[:, shown].sum(axis=1)
        columns["bias"] = np.array([-self.sublexicons[s].grammars.bias for s in ranked])
        kept = {
            name: column for name, column in columns.items() if np.abs(column).max(initial=0) > 1e-9
        }
        table = np.array([*kept.values()]).reshape(len(kept), len(ranked)).T.tolist()
        return Tableau(base, [*kept], forms, table, shares.tolist())


def _added_up(outcomes: list[Outcome]) -> list[Outcome]:
    """Operations that give the same form add up."""
    merged: dict[str, Outcome] = {}
    for outcome in outcomes:
        if first := merged.get(outcome.derivative):
            outcome = Outcome(
                first.derivative, first.probability + outcome.probability, first.source
            )
        merged[outcome.derivative] = outcome
    return sorted(merged.values(), key=lambda outcome: -outcome.probability)
