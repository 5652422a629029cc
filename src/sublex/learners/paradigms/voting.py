"""From analogies to the probability of each form, by two MaxEnt grammars.

The first weighs each analogy by its cues. The second weighs the few forms that lead, against the
chance that none of them is right.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints, distinct_rows, places_in_runs
from sublex.grammars.maxent import Runs
from sublex.learners.paradigms.analogies import NO_CELL, Analogies, Queries
from sublex.learners.paradigms.cues import AnalogyCues, Cues
from sublex.learners.paradigms.grid import Grid

AT_ONCE = 1_000  # queries
NOBODY = -1
UNSEEN_MODELS = 0.25  # which would have voted otherwise: two lexemes prove little
MOST_FORMS = 8  # that reach the second grammar
NAMED_SOURCE = 0.25  # of the votes of a form's best source, from which another is named too


class CueWeights(NamedTuple):
    analogies: Mapping[str, float]  # by cue; above 0 favours
    forms: Mapping[str, float]


class GapCandidate(NamedTuple):
    form: str
    probability: float
    sources: tuple[int, ...]  # the cell of its best analogy, then those that gave it many votes
    model: int  # the lexeme behind that analogy, if any
    twin: int = NOBODY  # a filled cell that it was chosen to agree with


class _BySource(NamedTuple):
    """Leading forms × the sources of their queries."""

    given: Floats  # the votes that the source gave the form
    cast: Floats  # all the source's votes
    cells: Ints


class Ballot:
    """The leading forms of some queries, in their order. Its arrays have an entry for each."""

    def __init__(
        self, analogies: Analogies, cues: AnalogyCues, weights: Mapping[str, float]
    ) -> None:
        self._analogies, self._grid, self._queries = analogies, analogies.grid, analogies.queries
        self._is_guessed = cues.of_models["guessed source"] | cues.of_models["guessed target"]
        self._harmony = _harmony(cues.of_models, weights)
        self._harmony += _harmony(cues.of_rules, weights)[analogies.application]
        applications = analogies.applications
        texts, made = np.unique(np.array(applications.form, str), return_inverse=True)
        # Votes are counted by application, and then by form.
        self._strengths = np.bincount(analogies.application, np.exp(self._harmony))
        self._strengths *= (texts != "")[made]
        keys = analogies.routes.query[applications.route] * len(texts) + made
        keys, form_of = np.unique(keys, return_inverse=True)
        query, numbers = np.divmod(keys, len(texts))
        votes = np.bincount(form_of, self._strengths)
        order = np.lexsort((-votes.astype(np.float32), query))
        kept = order[(places_in_runs(query) < MOST_FORMS) & (votes[order] > 0)]
        self.query: Ints = query[kept]
        self.forms: list[str] = texts[numbers[kept]].tolist()
        self._votes, self._totals = votes[kept], np.bincount(query, votes)[self.query]
        renumbered = np.full(len(keys), -1)
        renumbered[kept] = np.arange(len(kept))
        # For each application. Forms that do not lead get -1: a spare last row, which is dropped.
        self._form_of = renumbered[form_of]

    @cached_property
    def _by_source(self) -> _BySource:
        routes, route = self._analogies.routes, self._analogies.applications.route
        slots = routes.slot.max() + 1
        cast = np.zeros((len(self._queries.targets), slots))
        cast[routes.query, routes.slot] = np.bincount(route, self._strengths, len(routes.slot))
        given = np.zeros((len(self.forms) + 1, slots))
        np.add.at(given, (self._form_of, routes.slot[route]), self._strengths)
        cells = self._analogies.witnesses[self.query, :slots]
        return _BySource(given[:-1], cast[self.query], cells)

    @cached_property
    def _best_analogies(self) -> Ints:
        """For each form. One whose model is attested comes before any whose model is guessed."""
        forms = self._form_of[self._analogies.application]
        harmony = self._harmony - np.float32(100) * self._is_guessed
        best = np.full(len(self.forms) + 1, -np.inf, np.float32)
        np.maximum.at(best, forms, harmony)
        leaders = np.flatnonzero(harmony == best[forms])[::-1]
        first = np.zeros(len(best), int)
        first[forms[leaders]] = leaders
        return first[:-1]

    def cues(self) -> Cues:
        given, cast, _ = self._by_source
        log_shares = np.log(given / np.maximum(cast, 1e-300) + 0.01)
        influence = np.sqrt(cast) / np.sqrt(cast).sum(axis=1, keepdims=True)
        share = self._votes / self._totals
        return {
            "votes": np.log(share),
            "share of votes": share,
            "all sources": (influence * log_shares).sum(axis=1),
            "every source": ((cast > 0) * log_shares).sum(axis=1) / 3,
            "best analogy": self._harmony[self._best_analogies] - np.log(self._totals),
            "turnout": np.log(self._totals) / 3,
            **self._shape_cues(),
        }

    def _shape_cues(self) -> Cues:
        cells = self._by_source.cells
        lexemes, targets = self._queries.lexemes[self.query], self._queries.targets[self.query]
        sources = np.where(cells != NO_CELL, self._grid.forms[lexemes[:, None], cells], 0)
        return self._grid.shapes.cues(self.forms, lexemes, targets, sources)

    def probabilities(self, weights: Mapping[str, float]) -> Floats:
        runs = Runs(self.query)
        shares, log_z = runs.softmax(_harmony(self.cues(), weights).astype(float))
        some_is_right = np.exp(log_z - np.logaddexp(log_z, weights["none"]))
        lexemes, targets = self._queries.lexemes, self._queries.targets
        in_cell = self._grid.support[targets, targets] - self._grid.is_evidence[lexemes, targets]
        reliability = in_cell / (in_cell + UNSEEN_MODELS)
        return shares * runs.spread(some_is_right) * reliability[self.query]

    def candidates(self, weights: Mapping[str, float]) -> list[list[GapCandidate]]:
        """For each query, the likeliest first."""
        by_query: list[list[GapCandidate]] = [[] for _ in self._queries.targets]
        if not self.forms:
            return by_query
        probabilities = self.probabilities(weights).round(6)
        models = self._grid.owners[self._analogies.model[self._best_analogies]].tolist()
        fields = self.forms, probabilities.tolist(), self._named_sources(), models
        for query, candidate in zip(self.query.tolist(), map(GapCandidate, *fields), strict=True):
            by_query[query].append(candidate)
        for candidates in by_query:
            candidates.sort(key=lambda candidate: -candidate.probability)
        return by_query

    def _named_sources(self) -> list[tuple[int, ...]]:
        given, _, cells = self._by_source
        leading = self._analogies.routes.source[self._analogies.route[self._best_analogies]]
        is_named = given >= NAMED_SOURCE * given.max(axis=1, keepdims=True)
        others = np.where(is_named & (cells != leading[:, None]), cells, NO_CELL)
        named = np.column_stack([leading, others])
        # Few forms differ in this, so they share the tuples.
        firsts, kinds = distinct_rows(named)
        distinct = [tuple(row[row != NO_CELL].tolist()) for row in named[firsts]]
        return [distinct[kind] for kind in kinds.tolist()]


def answer(grid: Grid, weights: CueWeights, queries: Queries) -> Iterator[list[GapCandidate]]:
    for start in range(0, len(queries.targets), AT_ONCE):
        analogies = Analogies(grid, queries.select(slice(start, start + AT_ONCE)))
        ballot = Ballot(analogies, AnalogyCues.of(analogies), weights.analogies)
        yield from ballot.candidates(weights.forms)


def _harmony(cues: Cues, weights: Mapping[str, float]) -> Floats:
    total = np.zeros(len(next(iter(cues.values()))), np.float32)
    for name, cue in cues.items():
        total += np.float32(weights.get(name, 0)) * cue
    return total
