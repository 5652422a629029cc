"""Inducing constraints on derivatives: shapes that the processes seek or avoid, where nothing in
the base has explained it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.constraints.pool import constraint_of, term_columns
from sublex.constraints.vocabulary import Vocabulary
from sublex.constraints.whole_words import schemas, sequences
from sublex.learners.sublexical.design import SharedWeights
from sublex.learners.sublexical.gains import ROUNDS, Threshold, first_best
from sublex.learners.sublexical.joint import ROUGH, Joint
from sublex.operations.operation import Operation

PROCESSES_SEARCHED = 8  # the largest


def induce_schemas(
    joint: Joint,
    operations: Sequence[Operation],
    forms: Forms,
    vocabulary: Vocabulary,
    threshold: Threshold,
) -> list[Constraint]:
    """Each gets a shared weight in the joint model, under its own name."""
    from scipy.sparse import csr_array

    @cache
    def made_by(process: int) -> Forms:
        """Without their correspondences, which no schema looks at."""
        operation = operations[process]
        return Forms(operation.apply(forms.words).outputs) if operation.changes else forms

    searched = np.argsort(-joint.sizes, kind="stable")[:PROCESSES_SEARCHED].tolist()
    products = [made_by(p).words[joint.derives[:, p]] for p in searched if operations[p].changes]
    terms = [*schemas(vocabulary, products), *sequences(vocabulary)]
    marks = np.array([term_columns(terms, vocabulary, made_by(p)) for p in searched])
    adopted = []
    for _ in range(ROUNDS):
        gains = _gains(joint, searched, marks, threshold)
        constraint = constraint_of([terms[first_best(gains)]], vocabulary, "derivative")
        if gains.max() <= threshold.price(len(terms)) or constraint.name in joint.shared:
            break
        adopted.append(constraint)
        by_process = [violations([constraint], made_by(p)) for p in range(len(operations))]
        sigma, mu = np.array([threshold.sigma]), np.zeros(1)
        joint.shared[constraint.name] = SharedWeights.of(
            list(map(csr_array, by_process)), sigma, mu
        )
        joint.fit(ROUGH)
    return adopted


def _gains(joint: Joint, searched: list[int], marks: Bools, threshold: Threshold) -> Floats:
    """Of each term. The marks are the searched processes × terms × words."""
    surplus = joint.residuals().surplus[:, searched].T.astype(np.float32)
    shares = joint.probabilities[:, searched].T
    shares = (shares / (shares.sum(axis=0) + 1e-9)).astype(np.float32)
    expected = np.einsum("ptw,pw->tw", marks, shares)  # how likely the derivative is to violate it
    of_violators = np.einsum("ptw,pw->t", marks, surplus)
    variance = (expected * (1 - expected)) @ joint.weights.astype(np.float32)
    return threshold.gain(of_violators - expected @ surplus.sum(axis=0), variance)
