"""How often an induced constraint is chosen again from other samples of the lexicon."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.constraints.constraint import Constraint
from sublex.learners.lexicon import Learned, Lexicon
from sublex.learners.ot.generation import attested_violations
from sublex.learners.sublexical.induction import SAME
from sublex.learners.validation import in_parallel, learner_of

SAMPLES, SHARE = 10, 0.8  # of the bases, drawn without replacement


def chosen_again(model: Learned, constraints: Sequence[Constraint], jobs: int) -> list[float]:
    """For each, the share of the samples that induce one that nearly the same pairs violate."""
    lexicon = model.lexicon()
    lexicon = replace(lexicon, entries=lexicon.in_order())
    tasks = [(model, lexicon, constraints, seed) for seed in range(SAMPLES)]
    return np.mean(in_parallel(_is_chosen, tasks, jobs), axis=0).tolist()


def _is_chosen(
    model: Learned, lexicon: Lexicon, constraints: Sequence[Constraint], seed: int
) -> Bools:
    bases = sorted({entry.base for entry in lexicon.entries})
    drawn = np.random.default_rng(seed).permutation(len(bases))[: max(1, int(SHARE * len(bases)))]
    kept = {bases[number] for number in drawn.tolist()}
    sample = replace(lexicon, entries=[entry for entry in lexicon.entries if entry.base in kept])
    again = learner_of(model)(sample).constraints
    ours, theirs = (_standardised(lexicon, side) for side in (constraints, again))
    return np.abs(ours @ theirs.T).max(axis=1, initial=0) >= SAME


def _standardised(lexicon: Lexicon, constraints: Sequence[Constraint]) -> Floats:
    """Constraints × pairs, so that the product of two rows is their correlation."""
    marks = np.zeros((len(constraints), len(lexicon.entries)))
    for row, constraint in zip(marks, constraints, strict=True):
        of_bases, of_derivatives = attested_violations(lexicon, constraint)
        row[:] = (of_bases if constraint.judges_bases else of_derivatives) > 0
    marks -= marks.mean(axis=1, keepdims=True)
    return marks / np.maximum(np.linalg.norm(marks, axis=1, keepdims=True), 1e-12)
