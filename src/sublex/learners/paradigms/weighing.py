"""Fitting the weights of the cues to the table's own forms, which are hidden one at a time."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.grammars.maxent import Evidence, Prior, Runs, fit
from sublex.learners.paradigms.analogies import Analogies, Queries
from sublex.learners.paradigms.cues import AnalogyCues, Cues
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.voting import Ballot, CueWeights

MOST_HIDDEN = 2_000  # forms, that the weights are fitted to
MOST_A_LEXEME = 20  # queries, that count in full
SIGMA = 1.0
# Cues go by the start of their names. Likeness can only help, and strain can only harm.
_FAVOURING = (
    *("left", "right", "syllables", "words", "attribute", "agreement", "full agreement", "other"),
    *("unanimity", "segments matched", "first", "last"),
    *("votes", "share of votes", "all sources", "every source", "turnout", "best analogy"),
)
_HARMING = ("forced", "moved", "skipped", "length", "disagreements", "distance", "rare")
# The weights that are expected before the table has been seen. The others start from 0.
_EXPECTED = {
    "forced": -2.0,
    "moved": -1.0,
    "skipped": -1.0,
    "share of its lexeme": 1.0,
    "unanimity": 1.0,
    "agreement": 1.0,
    "attribute": 1.0,
    "right context 1": 1.0,
    "votes": 1.0,
    "none": -3.0,
}


class _Contests(NamedTuple):
    """The candidates of some queries, in their order."""

    cues: Cues
    query: Ints
    is_right: Bools


def learn_weights(grid: Grid) -> CueWeights:
    queries = _hidden_forms(grid)
    answers, worth = _answers(grid, queries), _worth(queries)
    analogies = Analogies(grid, queries)
    cues = AnalogyCues.of(analogies)
    of_analogies = _fitted(_among_analogies(analogies, cues, answers), worth)
    ballot = Ballot(analogies, cues, of_analogies)
    if not ballot.forms:
        return CueWeights(of_analogies, {name: _EXPECTED[name] for name in ("votes", "none")})
    return CueWeights(of_analogies, _fitted(_among_forms(ballot, answers), worth))


def _hidden_forms(grid: Grid) -> Queries:
    """Attested forms to hide. Each keeps a share of its lexeme's others, most often a small one."""
    rng = np.random.default_rng(0)
    has_others = grid.attested.sum(axis=1, keepdims=True) > 1
    lexemes, targets = np.nonzero(grid.attested & has_others & ~grid.is_lemma)
    # In a small table a form is hidden several times.
    chosen = np.resize(rng.permutation(len(lexemes)), min(MOST_HIDDEN, 3 * len(lexemes)))
    lexemes, targets = lexemes[chosen], targets[chosen]
    known = grid.attested[lexemes]
    known[np.arange(len(known)), targets] = False
    draws = np.where(known, rng.random(known.shape) * ~grid.is_lemma, np.inf)
    shares = np.maximum(rng.random((len(known), 1)) ** 1.5, draws.min(axis=1, keepdims=True))
    return Queries(lexemes, targets, draws <= shares)


def _answers(grid: Grid, queries: Queries) -> list[str]:
    """The hidden forms. Variants take turns."""
    answers: list[str] = []
    for turn, (lexeme, target) in enumerate(zip(queries.lexemes, queries.targets, strict=True)):
        variants = grid.lexemes[lexeme].forms[grid.paradigms.cells[target]]
        answers.append(variants[turn % len(variants)])
    return answers


def _worth(queries: Queries) -> float:
    """Of each query as evidence. Those about one lexeme, or one form, are not independent."""
    lexemes = len(set(queries.lexemes))
    forms = len(set(zip(queries.lexemes, queries.targets, strict=True)))
    return min(forms, MOST_A_LEXEME * lexemes) / max(1, len(queries.targets))


def _are_right(forms: list[str], query: Ints, answers: list[str]) -> Bools:
    wanted = (answers[number] for number in query.tolist())
    return np.array([form == answer for form, answer in zip(forms, wanted, strict=True)], bool)


def _among_analogies(analogies: Analogies, cues: AnalogyCues, answers: list[str]) -> _Contests:
    applications, application = analogies.applications, analogies.application
    query = analogies.routes.query[applications.route]
    is_right = _are_right(applications.form, query, answers)
    of_rules = {name: cue.astype(np.float32)[application] for name, cue in cues.of_rules.items()}
    return _Contests(of_rules | cues.of_models, query[application], is_right[application])


def _among_forms(ballot: Ballot, answers: list[str]) -> _Contests:
    """Each query gets one more candidate, which is right if no other is."""
    query, runs = ballot.query, Runs(ballot.query)
    is_right = _are_right(ballot.forms, query, answers)
    cues = {name: np.insert(cue, runs.starts, 0) for name, cue in ballot.cues().items()}
    cues["none"] = np.insert(np.zeros(len(query)), runs.starts, 1)
    return _Contests(
        cues,
        np.insert(query, runs.starts, query[runs.starts]),
        np.insert(is_right, runs.starts, runs.sum(is_right) == 0),
    )


def _fitted(contests: _Contests, worth: float) -> dict[str, float]:
    """Any of a query's right candidates will do. With none, or no other, it says nothing."""
    cues, query, is_right = contests
    expected = np.array([_expected(name) for name in cues])
    rights = np.bincount(query, is_right)
    rows = np.flatnonzero(((rights > 0) & (rights < np.bincount(query)))[query])
    if not len(rows):
        return dict(zip(cues, expected.tolist(), strict=True))
    query, right = query[rows], np.flatnonzero(is_right[rows])
    evidence = Evidence(query, right, query[right], np.full(len(np.unique(query)), worth))
    # The optimiser takes penalties of 0 or more, so a favouring cue is turned round.
    signs = np.array([1 if name.startswith(_HARMING) else -1 for name in cues], np.float32)
    is_free = np.array([not name.startswith(_FAVOURING + _HARMING) for name in cues])
    violations = np.empty((len(cues), len(rows)), np.float32)
    for of_cue, cue, sign in zip(violations, cues.values(), signs, strict=True):
        of_cue[:] = sign * cue[rows]
    prior = Prior(-signs * expected, SIGMA)
    optimum = fit(_SinglePrecision(violations), evidence, prior, signed=is_free, tolerance=1e-4)
    weights = -signs * optimum.weights + 0  # adding 0 turns -0 into 0
    return dict(zip(cues, weights.round(4).tolist(), strict=True))


def _expected(cue: str) -> float:
    kind, _, _ = cue.partition(":")  # as in "attribute: gender"
    return _EXPECTED.get(kind, 0.0)


class _SinglePrecision:
    """Violations that are kept as cues × candidates, and multiplied in single precision."""

    __array_ufunc__ = None  # so that `array @ violations` comes here

    def __init__(self, by_cue: Floats) -> None:
        self._by_cue, self.shape = by_cue, by_cue.T.shape

    def __matmul__(self, weights: Floats) -> Floats:
        return (weights.astype(np.float32) @ self._by_cue).astype(float)

    def __rmatmul__(self, values: Floats) -> Floats:
        return (self._by_cue @ values.astype(np.float32)).astype(float)
