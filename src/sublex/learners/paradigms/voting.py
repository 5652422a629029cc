"""From analogies to the probability of each form, by two MaxEnt grammars.

The first weighs each analogy by its cues. The second weighs the few forms that lead, against the
chance that none of them is right. Both are fitted to the table's own forms, hidden one at a time.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, places_in_runs
from sublex.grammars.maxent import Evidence, Prior, Runs, fit
from sublex.learners.paradigms.analogies import Analogies, Cues, Questions
from sublex.learners.paradigms.grid import Grid

PRACTICE = 2_000  # hidden forms, that the weights are fitted to
AT_ONCE = 1_000  # questions
NOBODY = -1
MOST_FORMS = 8  # that reach the second grammar
SIGMA = 1.0
# What is expected of a cue before the table has been seen. The others start from 0.
EXPECTED = {
    "forced": -2.0,
    "moved": -1.0,
    "skipped": -1.0,
    "share of its lexeme": 1.0,
    "unanimity": 1.0,
    "agreement": 1.0,
    "right context 1": 1.0,
    "votes": 1.0,
    "none": -3.0,
}
EXPECTED_OF_ATTRIBUTES = 1.0


class Weights(NamedTuple):
    analogies: Mapping[str, float]  # by cue; above 0 favours
    forms: Mapping[str, float]


class Choice(NamedTuple):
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
        odds = np.exp(_harmony(self.cues(), weights).astype(float))
        return odds / (np.bincount(self.asking, odds)[self.asking] + np.exp(weights["none"]))

    def choices(self, weights: Mapping[str, float]) -> list[list[Choice]]:
        """For each question, the likeliest first."""
        found: list[list[Choice]] = [[] for _ in self._questions.targets]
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
            found[question].append(Choice(self.forms[i], chances[i], tuple(sources), models[i]))
        return [sorted(choices, key=lambda choice: -choice.probability) for choices in found]


def answer(grid: Grid, weights: Weights, questions: Questions) -> Iterator[list[Choice]]:
    for start in range(0, len(questions.targets), AT_ONCE):
        some = questions.select(slice(start, start + AT_ONCE))
        yield from Ballot(grid, some, weights.analogies).choices(weights.forms)


def learn_weights(grid: Grid) -> Weights:
    questions = _practice(grid)
    answers = []
    for turn, (lexeme, target) in enumerate(zip(questions.lexemes, questions.targets, strict=True)):
        variants = grid.lexemes[lexeme].forms[grid.paradigms.cells[target]]
        answers.append(variants[turn % len(variants)])
    analogies = Analogies(grid, questions)
    applications = analogies.applications
    asking = analogies.asking[analogies.applied_on]
    is_right = np.array(
        [f == answers[q] for f, q in zip(analogies.made, asking, strict=True)], bool
    )
    by_rule = {name: cue[applications] for name, cue in analogies.rule_cues().items()}
    cues = by_rule | analogies.model_cues()
    of_analogies = _fitted(cues, asking[applications], is_right[applications])
    ballot = Ballot(grid, questions, of_analogies)
    if not ballot.forms:
        return Weights(of_analogies, {name: EXPECTED[name] for name in ("votes", "none")})
    is_right = np.array([f == answers[q] for f, q in zip(ballot.forms, ballot.asking, strict=True)])
    return Weights(of_analogies, _fitted(*_with_none(ballot.cues(), ballot.asking, is_right)))


def _practice(grid: Grid) -> Questions:
    """Attested forms to hide. Each keeps a share of its lexeme's others, most often a small one."""
    rng = np.random.default_rng(0)
    has_others = grid.attested.sum(axis=1, keepdims=True) > 1
    lexemes, targets = np.nonzero(grid.attested & has_others & ~grid.is_lemma)
    # In a small table a form is hidden several times.
    chosen = np.resize(rng.permutation(len(lexemes)), min(PRACTICE, 3 * len(lexemes)))
    lexemes, targets = lexemes[chosen], targets[chosen]
    known = grid.attested[lexemes]
    known[np.arange(len(known)), targets] = False
    draws = np.where(known, rng.random(known.shape) * ~grid.is_lemma, np.inf)
    shares = np.maximum(rng.random((len(known), 1)) ** 1.5, draws.min(axis=1, keepdims=True))
    return Questions(lexemes, targets, draws <= shares)


def _with_none(cues: Cues, asking: Ints, is_right: Bools) -> tuple[Cues, Ints, Bools]:
    """Each question gets one more candidate, which is right if no other is."""
    runs = Runs(asking)
    with_none = {name: np.insert(cue, runs.starts, 0) for name, cue in cues.items()}
    with_none["none"] = np.insert(np.zeros(len(asking)), runs.starts, 1)
    return (
        with_none,
        np.insert(asking, runs.starts, asking[runs.starts]),
        np.insert(is_right, runs.starts, runs.sum(is_right) == 0),
    )


class _Rewards:
    """Cues as the optimiser's violations, in single precision."""

    __array_ufunc__ = None  # so that `array @ rewards` comes here

    def __init__(self, cues: Floats) -> None:
        self._cues, self.shape = cues, cues.T.shape

    def __matmul__(self, weights: Floats) -> Floats:
        return -(weights.astype(np.float32) @ self._cues).astype(float)

    def __rmatmul__(self, values: Floats) -> Floats:
        return -(self._cues @ values.astype(np.float32)).astype(float)


def _fitted(cues: Cues, asking: Ints, is_right: Bools) -> dict[str, float]:
    """Any of a question's right candidates will do. With none, or no other, it says nothing."""
    expected = np.array([_expected(name) for name in cues])
    rights = np.bincount(asking, is_right)
    rows = np.flatnonzero(((rights > 0) & (rights < np.bincount(asking)))[asking])
    if not len(rows):
        return dict(zip(cues, expected.tolist(), strict=True))
    asking, right = asking[rows], np.flatnonzero(is_right[rows])
    evidence = Evidence(asking, right, asking[right], np.ones(len(np.unique(asking))))
    rewards = _Rewards(np.array([cue[rows] for cue in cues.values()], np.float32))
    weights = fit(rewards, evidence, Prior(expected, SIGMA), signed=True, tolerance=1e-4).weights
    return dict(zip(cues, weights.round(4).tolist(), strict=True))


def _expected(cue: str) -> float:
    return EXPECTED_OF_ATTRIBUTES if cue.startswith("attribute ") else EXPECTED.get(cue, 0.0)


def _harmony(cues: Cues, weights: Mapping[str, float]) -> Floats:
    total = np.zeros(len(next(iter(cues.values()))), np.float32)
    for name, cue in cues.items():
        total += np.float32(weights.get(name, 0)) * cue
    return total
