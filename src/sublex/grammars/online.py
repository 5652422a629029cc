"""The Gradual Learning Algorithm, for stochastic OT and for noisy HG.

The learner hears a form, and says the same input by its own disturbed values. If the two differ,
the constraints that favour what it heard go up, and those that favour what it said go down. It
hears a batch of forms between one change of the values and the next.
"""

import math
from dataclasses import replace

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.grammars.a_priori import keep_apart
from sublex.grammars.maxent import Runs
from sublex.grammars.noisy import SAFE_GAP, TIE, NoisyGrammar
from sublex.grammars.tableaux import Tableaux

PRESENTATIONS = 400_000
BATCH = 100
FIRST_PLASTICITY, LAST_PLASTICITY = 1.0, 0.01
MOMENTUM = 0.9  # the part of each step that is carried into the next
MEMORY = 100  # batches, over which the usual size of a constraint's corrections is taken
AVERAGED = 0.25  # the last part of learning, over which the values are averaged


def learn_gradually(
    tableaux: Tableaux, theory: type[NoisyGrammar], seed: int, presentations: int
) -> NoisyGrammar:
    tableaux, _ = tableaux.in_order()
    rng = np.random.default_rng([seed, 0])
    values = np.full(len(tableaux.constraints), theory.start)
    grammar, marks = theory(values, seed), theory.marks(tableaux)
    most_marks, exposure = marks.max(), _exposure(tableaux).cumsum()
    batches = math.ceil(presentations / BATCH)
    averaged = max(1, round(AVERAGED * batches))
    step, usual_square, total = np.zeros((3, len(values)))
    for batch, plasticity in enumerate(np.geomspace(FIRST_PLASTICITY, LAST_PLASTICITY, batches)):
        # Evenly spaced draws give each form its share of the batch, with little left to chance.
        draws = (np.arange(BATCH) + rng.random()) * exposure[-1] / BATCH
        heard = np.searchsorted(exposure, draws)
        gaps = _errors(grammar, tableaux, marks, most_marks, heard, rng)
        correction = theory.correction(gaps).sum(axis=0)
        # Many errors at once would overshoot, so a constraint that usually has many moves less.
        usual_square += (correction**2 - usual_square) / min(batch + 1, MEMORY)
        step = MOMENTUM * step + correction / np.sqrt(np.maximum(usual_square, 1))
        np.maximum(values + plasticity * step, theory.least, out=values)
        keep_apart(values, tableaux.a_priori, SAFE_GAP)
        if batch >= batches - averaged:
            total += values
    return replace(grammar, values=theory.tidied(total / averaged))


def _exposure(tableaux: Tableaux) -> Floats:
    """How often each form is heard, on its first row. An input counts by the square root of its
    frequency, which is how precisely its shares are known, so rare inputs are learned too."""
    is_first = tableaux.form == np.arange(len(tableaux.form))
    totals = tableaux.runs.spread(tableaux.runs.sum(tableaux.counts))
    return is_first * tableaux.observed * np.sqrt(totals)


def _errors(
    grammar: NoisyGrammar,
    tableaux: Tableaux,
    marks: Floats,
    most_marks: float,
    heard: Ints,
    rng: "np.random.Generator",
) -> Floats:
    """For each form that the learner gets wrong, its own winner's marks minus those of the form.
    Where structure is hidden, it takes the parse that its values of the moment like best."""
    rows = tableaux.candidates_of(tableaux.tableau[heard])
    trial = np.repeat(np.arange(len(heard)), tableaux.runs.sizes[tableaux.tableau[heard]])
    values = grammar.disturbed(rng, len(heard))

    def winners(rows: Ints, trial: Ints) -> Ints:
        scales = grammar.scales(values, most_marks)
        while len(rows) > len(heard):
            weights = next(scales, None)
            if weights is None:
                costs = rng.random(len(rows))
            else:
                costs = np.einsum("rk,rk->r", marks.take(rows, 0), weights.take(trial, 0))
            best = _lightest(costs, Runs(trial))
            rows, trial = rows[best], trial[best]
        return rows

    fitting = tableaux.form[rows] == heard[trial]
    said, parsed = winners(rows, trial), winners(rows[fitting], trial[fitting])
    wrong = tableaux.form[said] != heard
    return marks[said[wrong]] - marks[parsed[wrong]]


def _lightest(costs: Floats, runs: Runs) -> Bools:
    return costs <= runs.spread(runs.least(costs)) + TIE
