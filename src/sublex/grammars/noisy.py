"""Grammars whose values are disturbed at every evaluation: stochastic OT and noisy HG."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from sublex.arrays import Array, Floats
from sublex.grammars.maxent import one_thread
from sublex.grammars.tableaux import Tableaux

NOISE = 2.0  # the standard deviation that is usual, and Praat's default
SAFE_GAP = 10 * NOISE  # between two values that no evaluation reverses, as in OTSoft
MOST_TRIALS, FEWEST_TRIALS = 200_000, 2_000  # for each tableau, when frequencies are predicted
SAMPLED_CELLS = 50_000_000  # candidates × trials, between those bounds
TIE = 1e-9
_EXACT_BITS = 52  # of a whole number in floating point
_BLOCK = 250  # trials at once
_BLOCK_ROWS = 600  # candidates at once


@dataclass(frozen=True)
class NoisyGrammar(ABC):
    values: Floats
    seed: int = 0

    decision: ClassVar[str]
    adds_up: ClassVar[bool]
    start: ClassVar[float]  # the value of every constraint before learning
    least: ClassVar[float]  # below which a value would make no more difference

    @staticmethod
    @abstractmethod
    def marks(tableaux: Tableaux) -> Floats:
        """The violations, in the form that `scales` needs."""

    @staticmethod
    @abstractmethod
    def scales(values: Floats, most_marks: float) -> Iterator[Floats]:
        """Weights, for each row of disturbed values. The winner is the candidate that is lightest
        by the first. Each later set decides among those that are still tied."""

    @staticmethod
    @abstractmethod
    def correction(gaps: Floats) -> Floats:
        """How values move after an error, given the wrong winner's marks minus the right one's."""

    @classmethod
    def tidied(cls, values: Floats) -> Floats:
        """Values that are easier to read, and make the same grammar."""
        return values

    def disturbed(self, rng: "np.random.Generator", count: int) -> Floats:
        return self.values + NOISE * rng.standard_normal((count, len(self.values)))

    @staticmethod
    def trials(tableaux: Tableaux) -> int:
        wanted = np.clip(SAMPLED_CELLS // len(tableaux.candidates), FEWEST_TRIALS, MOST_TRIALS)
        return int(wanted) // _BLOCK * _BLOCK

    @one_thread
    def probabilities(self, tableaux: Tableaux) -> Floats:
        """By sampling. All the tableaux meet the same disturbances, so their order is no matter."""
        marks, trials = self.marks(tableaux), self.trials(tableaux)
        groups = [(rows, marks[rows]) for rows in _of_one_size(tableaux)]
        rng, most_marks = np.random.default_rng([self.seed, 1]), marks.max()
        wins = np.zeros(len(marks))
        for _ in range(trials // _BLOCK):
            scales = list(self.scales(self.disturbed(rng, _BLOCK), most_marks))
            for rows, group in groups:
                wins[rows] += _wins(group, scales)
        return wins / trials


class StochasticOT(NoisyGrammar):
    decision = "OptimalityTheory"
    adds_up = False
    start = 100.0
    least = -np.inf

    @staticmethod
    def marks(tableaux: Tableaux) -> Floats:
        """Only the order of violations matters, so they become small whole numbers."""
        marks = np.empty(tableaux.violations.shape)
        for constraint, column in enumerate(tableaux.violations.T):
            marks[:, constraint] = np.searchsorted(np.unique(column), column)
        return marks

    @staticmethod
    def scales(values: Floats, most_marks: float) -> Iterator[Floats]:
        """Marks are the digits of a number, in the order of the ranking, as many as are exact."""
        base = max(most_marks, 1) + 1
        digits = int(_EXACT_BITS / np.log2(base))
        order, trials = np.argsort(-values, axis=1), np.arange(len(values))[:, None]
        for first in range(0, order.shape[1], digits):
            constraints = order[:, first : first + digits]
            weights = np.zeros(values.shape)
            weights[trials, constraints] = base ** np.arange(constraints.shape[1])[::-1]
            yield weights

    @staticmethod
    def correction(gaps: Floats) -> Floats:
        return np.sign(gaps)

    @classmethod
    def tidied(cls, values: Floats) -> Floats:
        """A constraint that keeps favouring errors sinks without end. Gaps that are wider than
        they need be are closed up, around the mean that learning started from."""
        order = np.argsort(values)
        heights = np.minimum(np.diff(values[order], prepend=values.min()), SAFE_GAP).cumsum()
        return (heights - heights.mean() + cls.start)[np.argsort(order)]


class NoisyHarmonicGrammar(NoisyGrammar):
    """A weight that noise takes below 0 counts as 0, so a violation is never a reward."""

    decision = "LinearOT"
    adds_up = True
    start = 10.0
    least = -4 * NOISE

    @staticmethod
    def marks(tableaux: Tableaux) -> Floats:
        return tableaux.violations.astype(float)

    @staticmethod
    def scales(values: Floats, most_marks: float) -> Iterator[Floats]:
        yield np.maximum(values, 0)

    @staticmethod
    def correction(gaps: Floats) -> Floats:
        return gaps


def _of_one_size(tableaux: Tableaux) -> Iterator[Array]:
    """Groups of tableaux with equally many candidates, as grids of their rows."""
    runs = tableaux.runs
    for size in np.unique(runs.sizes).tolist():
        rows = runs.starts[runs.sizes == size, None] + np.arange(size)
        yield from np.array_split(rows, min(len(rows), 1 + rows.size // _BLOCK_ROWS))


def _wins(marks: Floats, scales: list[Floats]) -> Floats:
    """From tableaux × candidates × constraints, how many trials each candidate wins."""
    count, size, _ = marks.shape
    first_scale, *later_scales = scales
    costs = (marks.reshape(count * size, -1) @ first_scale.T).reshape(count, size, -1)
    best = costs <= costs.min(axis=1, keepdims=True) + TIE
    tableau, trial = np.nonzero(best.sum(axis=1, dtype=np.int32) > 1)
    tied = best[tableau, :, trial]
    best[tableau, :, trial] = False
    for weights in later_scales:
        costs = np.where(tied, np.einsum("tck,tk->tc", marks[tableau], weights[trial]), np.inf)
        tied = costs <= costs.min(axis=1, keepdims=True) + TIE
    wins = best.sum(axis=2, dtype=np.int32).astype(float)
    np.add.at(wins, tableau, tied / tied.sum(axis=1, keepdims=True))
    return wins
