"""Fitting the weights of the cues to the table's own forms, which are hidden one at a time."""

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.grammars.maxent import Evidence, Prior, Runs, fit
from sublex.learners.paradigms.analogies import Analogies, Cues, Questions
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.voting import Ballot, CueWeights

PRACTICE = 2_000  # hidden forms, that the weights are fitted to
MOST_A_LEXEME = 20  # questions, that count in full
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


def learn_weights(grid: Grid) -> CueWeights:
    questions = _practice(grid)
    # The questions about one lexeme, or one form, are not separate pieces of evidence.
    lexemes, forms = (
        len({*keys}) for keys in (questions.lexemes, zip(*questions[:2], strict=True))
    )
    worth = min(forms, MOST_A_LEXEME * lexemes) / max(1, len(questions.targets))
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
    of_analogies = _fitted(cues, asking[applications], is_right[applications], worth)
    ballot = Ballot(grid, questions, of_analogies)
    if not ballot.forms:
        return CueWeights(of_analogies, {name: _EXPECTED[name] for name in ("votes", "none")})
    is_right = np.array([f == answers[q] for f, q in zip(ballot.forms, ballot.asking, strict=True)])
    return CueWeights(
        of_analogies, _fitted(*_with_none(ballot.cues(), ballot.asking, is_right), worth)
    )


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


def _fitted(cues: Cues, asking: Ints, is_right: Bools, worth: float) -> dict[str, float]:
    """Any of a question's right candidates will do. With none, or no other, it says nothing."""
    expected = np.array([_EXPECTED.get(name.partition(":")[0], 0) for name in cues], float)
    rights = np.bincount(asking, is_right)
    rows = np.flatnonzero(((rights > 0) & (rights < np.bincount(asking)))[asking])
    if not len(rows):
        return dict(zip(cues, expected.tolist(), strict=True))
    asking, right = asking[rows], np.flatnonzero(is_right[rows])
    evidence = Evidence(asking, right, asking[right], np.full(len(np.unique(asking)), worth))
    # The optimiser takes penalties of 0 or more, so a favouring cue is turned round.
    signs = np.array([1 if name.startswith(_HARMING) else -1 for name in cues], np.float32)
    is_free = np.array([not name.startswith(_FAVOURING + _HARMING) for name in cues])
    violations = np.array([cue[rows] for cue in cues.values()], np.float32)
    violations *= signs[:, None]
    prior = Prior(-signs * expected, SIGMA)
    penalties = fit(_Single(violations), evidence, prior, signed=is_free, tolerance=1e-4).weights
    return dict(zip(cues, (-signs * penalties + 0).round(4).tolist(), strict=True))


class _Single:
    """Violations that are kept as cues × candidates, and multiplied in single precision."""

    __array_ufunc__ = None  # so that `array @ violations` comes here

    def __init__(self, by_cue: Floats) -> None:
        self._by_cue, self.shape = by_cue, by_cue.T.shape

    def __matmul__(self, weights: Floats) -> Floats:
        return (weights.astype(np.float32) @ self._by_cue).astype(float)

    def __rmatmul__(self, values: Floats) -> Floats:
        return (self._by_cue @ values.astype(np.float32)).astype(float)
