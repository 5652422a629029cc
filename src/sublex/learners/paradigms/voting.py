"""From analogies to the probability of each form, by two MaxEnt grammars.

The first weighs each analogy by its cues. The second weighs the few forms that lead, against the
chance that none of them is right.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints, places_in_runs
from sublex.grammars.maxent import Runs
from sublex.learners.paradigms.analogies import Analogies, Cues, Questions
from sublex.learners.paradigms.grid import Grid

AT_ONCE = 1_000  # questions
NOBODY = -1
UNSEEN_MODELS = 0.25  # which would have voted otherwise: two lexemes prove little
MOST_FORMS = 8  # that reach the second grammar


class CueWeights(NamedTuple):
    analogies: Mapping[str, float]  # by cue; above 0 favours
    forms: Mapping[str, float]


class GapCandidate(NamedTuple):
    form: str
    probability: float
    sources: tuple[
        int, ...
    ]  # the cells that gave it most of its votes, from that of its best analogy
    model: int  # the lexeme behind that analogy, if any
    twin: int = NOBODY  # a filled cell that it was chosen to agree with


class Ballot:
    """The leading forms of some questions, in their order. Its arrays have an entry for each."""

    def __init__(self, grid: Grid, questions: Questions, weights: Mapping[str, float]) -> None:
        self._grid, self._questions = grid, questions
        self._analogies = analogies = Analogies(grid, questions)
        cues = analogies.model_cues()
        self._is_guessed = cues["guessed source"] | cues["guessed target"]
        self._harmony = _harmony(cues, weights)
        self._harmony += _harmony(analogies.rule_cues(), weights)[analogies.applications]
        texts, made = np.unique(np.array(analogies.made, str), return_inverse=True)
        # Votes are counted by application, and then by form.
        self._strengths = np.bincount(analogies.applications, np.exp(self._harmony))
        self._strengths *= texts[made] != ""
        keys = analogies.asking[analogies.applied_on] * len(texts) + made
        keys, form_of = np.unique(keys, return_inverse=True)
        asking, numbers = np.divmod(keys, len(texts))
        votes = np.bincount(form_of, self._strengths)
        order = np.lexsort((-votes.astype(np.float32), asking))
        places = places_in_runs(asking)
        kept = order[(places < MOST_FORMS) & (votes[order] > 0)]
        self.asking: Ints = asking[kept]
        self.forms: list[str] = texts[numbers[kept]].tolist()
        self._votes, self._totals = votes[kept], np.bincount(asking, votes)[self.asking]
        renumbered = np.full(len(keys), -1)
        renumbered[kept] = np.arange(len(kept))
        self._form_of = renumbered[form_of]  # of each application, or -1

    @cached_property
    def _by_source(self) -> tuple[Floats, Floats, Ints]:
        """Forms × sources: the votes that each gave, all that it cast, and its cell."""
        analogies = self._analogies
        slots = places_in_runs(analogies.asking)
        shape = (len(self._questions.targets), slots.max() + 1)
        cast, cells = np.zeros(shape), np.full(shape, -1)
        cast[analogies.asking, slots] = np.bincount(
            analogies.applied_on, self._strengths, len(slots)
        )
        cells[analogies.asking, slots] = analogies.cells
        given = np.zeros((len(self.forms) + 1, shape[1]))
        np.add.at(given, (self._form_of, slots[analogies.applied_on]), self._strengths)
        return given[:-1], cast[self.asking], cells[self.asking]

    @cached_property
    def _best_analogies(self) -> Ints:
        """For each form. One whose model is attested comes before any whose model is guessed."""
        forms = self._form_of[self._analogies.applications]
        harmony = self._harmony - np.float32(100) * self._is_guessed
        best = np.full(len(self.forms) + 1, -np.inf, np.float32)
        np.maximum.at(best, forms, harmony)
        leaders = np.flatnonzero(harmony == best[forms])[::-1]
        first = np.zeros(len(best), int)
        first[forms[leaders]] = leaders
        return first[:-1]

    def cues(self) -> Cues:
        given, cast, _ = self._by_source
        shares = given / np.maximum(cast, 1e-300)
        say = np.sqrt(cast) / np.sqrt(cast).sum(axis=1, keepdims=True)
        share = self._votes / self._totals
        return {
            "votes": np.log(share),
            "share of votes": share,
            "all sources": (say * np.log(shares + 0.01)).sum(axis=1),
            "every source": ((cast > 0) * np.log(shares + 0.01)).sum(axis=1) / 3,
            "best analogy": self._harmony[self._best_analogies] - np.log(self._totals),
            "turnout": np.log(self._totals) / 3,
            **self._shape_cues(),
        }

    def _shape_cues(self) -> Cues:
        _, _, cells = self._by_source
        lexemes = self._questions.lexemes[self.asking]
        sources = np.where(cells >= 0, self._grid.forms[lexemes[:, None], cells], 0)
        targets = self._questions.targets[self.asking]
        return self._grid.shapes.cues(self.forms, lexemes, targets, sources)

    def probabilities(self, weights: Mapping[str, float]) -> Floats:
        questions = Runs(self.asking)
        shares, log_z = questions.softmax(_harmony(self.cues(), weights).astype(float))
        # "None of these" competes with all of a question's forms together.
        shares *= questions.spread(np.exp(log_z - np.logaddexp(log_z, weights["none"])))
        lexemes, targets, _ = self._questions
        in_cell = self._grid.support[targets, targets] - self._grid.serves[lexemes, targets]
        return shares * (in_cell / (in_cell + UNSEEN_MODELS))[self.asking]

    def choices(self, weights: Mapping[str, float]) -> list[list[GapCandidate]]:
        """For each question, the likeliest first."""
        found: list[list[GapCandidate]] = [[] for _ in self._questions.targets]
        if not self.forms:
            return found
        analogies, best = self._analogies, self._best_analogies
        given, _, cells = self._by_source
        is_weighty = given >= 0.25 * given.max(axis=1, keepdims=True)
        weighty = np.where(is_weighty, cells, -1).tolist()
        leading = analogies.cells[analogies.routes[best]].tolist()
        models = self._grid.owners[analogies.models[best]].tolist()
        chances = self.probabilities(weights).round(6).tolist()
        for i, question in enumerate(self.asking.tolist()):
            sources = dict.fromkeys(cell for cell in (leading[i], *weighty[i]) if cell >= 0)
            found[question].append(
                GapCandidate(self.forms[i], chances[i], tuple(sources), models[i])
            )
        return [sorted(choices, key=lambda choice: -choice.probability) for choices in found]


def answer(grid: Grid, weights: CueWeights, questions: Questions) -> Iterator[list[GapCandidate]]:
    for start in range(0, len(questions.targets), AT_ONCE):
        some = questions.select(slice(start, start + AT_ONCE))
        yield from Ballot(grid, some, weights.analogies).choices(weights.forms)


def _harmony(cues: Cues, weights: Mapping[str, float]) -> Floats:
    total = np.zeros(len(next(iter(cues.values()))), np.float32)
    for name, cue in cues.items():
        total += np.float32(weights.get(name, 0)) * cue
    return total
