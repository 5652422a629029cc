"""Constraints, and matrices of their violations."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from sublex.arrays import Floats, Ints, Sparse, sparse_rows
from sublex.constraints.conditions import Condition, Faithfulness, Matches
from sublex.constraints.forms import Forms
from sublex.families import MARKEDNESS

MOST_VIOLATIONS = 127  # that are counted in one form
WIDEST_PRIOR = 1e100  # a σ that is as good as none, and whose square is still a number


@dataclass(frozen=True)
class Constraint:
    text: str  # in the constraint language, without name or prior
    condition: Condition
    name: str
    scope: str = "both"  # "base" for gatekeepers alone, "derivative" for grammars proper alone
    mu: float | None = None
    sigma: float | None = None
    gloss: str = ""  # in plain words
    signed: bool = False  # it may be a reward, even in the paper's method

    @property
    def family(self) -> str:
        return self.condition.family if isinstance(self.condition, Faithfulness) else MARKEDNESS

    @property
    def judges_bases(self) -> bool:
        return self.family == MARKEDNESS and self.scope != "derivative"

    @property
    def judges_derivatives(self) -> bool:
        return self.scope != "base"

    @property
    def label(self) -> str:
        """For the head of a tableau: its name if it has one, else its gloss without examples."""
        named = self.name != self.text or not self.gloss
        return self.name if named else re.sub(r" \([^()]*\)", "", self.gloss)

    def without_overlap(self) -> "Constraint":
        """With matches counted from left to right, as the original learner counts them."""
        if not isinstance(self.condition, Matches):
            return self
        return replace(self, condition=replace(self.condition, overlap=False))

    @property
    def line(self) -> str:
        """As a line of a constraints file."""
        parts = [self.text] if self.name == self.text else [self.name, "=", self.text]
        if self.mu is not None:
            parts.append(f"mu={self.mu!r}")
        if self.sigma is not None:
            parts.append(f"sigma={self.sigma!r}")
        if isinstance(self.condition, Matches) and not self.condition.overlap:
            parts.append("nonoverlapping")
        if self.signed:
            parts.append("signed")
        if self.gloss:
            parts.append(f" // {self.gloss}")
        return " ".join(parts)


def violations(constraints: Sequence[Constraint], forms: Forms) -> Ints:
    """One row a word and one column a constraint."""
    matrix = np.zeros((len(constraints), len(forms.words)), np.int8)
    for row, constraint in zip(matrix, constraints, strict=True):
        row[:] = np.minimum(constraint.condition.count(forms), MOST_VIOLATIONS)
    return matrix.T


def sparse_violations(constraints: Sequence[Constraint], forms: Forms) -> Sparse:
    """The same as a sparse matrix, for thousands of constraints that few words violate."""
    violators: list[Ints] = [np.zeros(0, np.int32)]  # so that no constraints at all will do
    counts: list[Ints] = [np.zeros(0, np.int16)]
    for constraint in constraints:
        of_words = constraint.condition.count(forms)
        (rows,) = (of_words > 0).nonzero()
        violators.append(rows.astype(np.int32))
        counts.append(of_words[rows])
    sizes = np.fromiter(map(len, violators[1:]), int)
    values = np.minimum(np.concatenate(counts), MOST_VIOLATIONS).astype(np.int8)
    return sparse_rows(np.concatenate(violators), sizes, len(forms.words), values).T.tocsr()


def prior_parameters(
    constraints: Sequence[Constraint], mu: float, sigma: float
) -> tuple[Floats, Floats]:
    """Each constraint's own μ and σ, or else these."""
    return (
        np.array([mu if c.mu is None else c.mu for c in constraints], float),
        np.array([min(c.sigma or sigma, WIDEST_PRIOR) for c in constraints], float),
    )
