"""The design of one step's fit: blocks of weights, and the marks that they weigh."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, Sparse, fingerprint_keys, totals_by

LEAST_SPREAD = 0.1  # that a property's marks are taken to have about their centre


@dataclass
class Gates:
    """Properties of the forms, each with a weight for each process. The marks, as forms ×
    properties, are the product of the `factors`, which may be sparse."""

    factors: list[Sparse]
    sigma: Floats  # properties × processes: 0 where there is no weight
    mu: Floats | float = 0.0
    weights: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.weights = np.zeros(self.sigma.shape, np.float32)

    def gather(self, values: Floats) -> Floats:
        """From forms × anything to properties × anything."""
        return _times([factor.T for factor in reversed(self.factors)], values)

    @cached_property
    def fingerprints(self) -> Floats:
        """Forms with the same marks have the same one."""
        return _times(self.factors, fingerprint_keys(len(self.sigma)))


@dataclass
class SharedWeights:
    """Constraints on what the processes make, each with one weight for them all."""

    marks: Sparse  # candidates × constraints: all of the first process, then all of the next
    sigma: Floats
    mu: Floats
    fingerprints: Floats  # of each form, for the marks of all its candidates
    weights: Floats = field(init=False)

    def __post_init__(self) -> None:
        self.weights = np.zeros(len(self.sigma))

    @classmethod
    def of(cls, by_process: Sequence[Sparse], sigma: Floats, mu: Floats) -> "SharedWeights":
        from scipy.sparse import vstack

        fingerprints = np.zeros((by_process[0].shape[0], 3))
        for process, marks in enumerate(by_process):
            fingerprints += marks @ fingerprint_keys(len(sigma), seed=process)
        return cls(vstack(by_process, "csr", np.float32), sigma, mu, fingerprints)


class Blocks(NamedTuple):
    """Something for each weight, such as its value or its σ."""

    biases: Floats  # as penalties, for a form at the centre
    gates: Sequence[Floats]  # each as properties × processes
    shared: Sequence[Floats]


class Design:
    """The marks of some forms' candidates, as a matrix that is never written out. Each process's
    marks are centred on the forms whose choice of it is in doubt, so the fit converges sooner."""

    __array_ufunc__ = None  # so that `array @ design` comes here

    def __init__(
        self,
        fits: Bools,
        rows: Ints,
        gates: Sequence[Gates],
        shared: Sequence[SharedWeights],
        variances: Floats,
    ) -> None:
        """`variances` are those of each row's count for each process, as the model now stands."""
        self._variances = variances.astype(np.float32)
        self.fits = fits[rows]
        self._cells = np.flatnonzero(self.fits)
        self._gates = [_GatesOfRows(block, rows, self._variances) for block in gates]
        forms, processes = np.nonzero(self.fits)
        self._shared = [block.marks[processes * len(fits) + rows[forms]] for block in shared]
        self._shared_transposed = [marks.T for marks in self._shared]
        sizes = [len(block.used) for block in self._gates] + [len(block.sigma) for block in shared]
        self._ends = np.cumsum([fits.shape[1], *sizes])  # of the blocks, among all the weights
        self.shape = (len(self._cells), int(self._ends[-1]))

    def join(self, blocks: Blocks) -> Floats:
        tables = zip(self._gates, blocks.gates, strict=True)
        used = (table.ravel()[block.used] for block, table in tables)
        return np.concatenate([blocks.biases, *used, *blocks.shared], dtype=float)

    def split(self, weights: Floats) -> Blocks:
        biases, *parts = np.split(weights, self._ends[:-1])
        tables = [block.table(part) for block, part in zip(self._gates, parts, strict=False)]
        return Blocks(biases, tables, parts[len(tables) :])

    def at_centre(self, tables: Sequence[Floats]) -> Floats | int:
        """The penalty that the gates give each process there."""
        blocks = zip(self._gates, tables, strict=True)
        return sum(block.at_centre(table) for block, table in blocks)

    def __matmul__(self, weights: Floats) -> Floats:
        blocks = self.split(weights)
        penalties = np.empty(self.fits.shape, np.float32)
        penalties[:] = blocks.biases - self.at_centre(blocks.gates)
        for block, table in zip(self._gates, blocks.gates, strict=True):
            penalties += _times(block.factors, table)
        of_candidates = penalties.take(self._cells).astype(float)
        for marks, shared in zip(self._shared, blocks.shared, strict=True):
            of_candidates += marks @ shared.astype(np.float32)
        return of_candidates

    def __rmatmul__(self, values: Floats) -> Floats:
        values = values.astype(np.float32)
        table = np.zeros(self.fits.shape, np.float32)
        table.ravel()[self._cells] = values
        totals = np.ones(len(table), np.float32) @ table
        gates = [block.centred_totals(table, totals) for block in self._gates]
        shared = [marks @ values for marks in self._shared_transposed]
        return np.concatenate([totals, *gates, *shared], dtype=float)

    def curvature(self) -> Floats:
        """A guess at how sharply the likelihood depends on each weight."""
        gates = [block.curvature for block in self._gates]
        of_candidates = self._variances[self.fits]
        shared = [marks.power(2) @ of_candidates for marks in self._shared_transposed]
        return np.concatenate([self._variances.sum(axis=0), *gates, *shared], dtype=float)


class _GatesOfRows:
    """Its arrays have an entry for each weight, which is one cell of the gates' table."""

    def __init__(self, gates: Gates, rows: Ints, variances: Floats) -> None:
        by_form, *others = gates.factors
        self.factors = [by_form[rows], *others]
        self.used = np.flatnonzero(gates.sigma)
        self._transposed = [factor.T for factor in reversed(self.factors)]
        self._table = np.zeros(gates.sigma.shape, np.float32)
        self._processes = self.used % gates.sigma.shape[1]
        of_violators = self._totals(variances)
        self._centres = of_violators / (variances.sum(axis=0) + 1e-9)[self._processes]
        self.curvature = of_violators * np.maximum(np.abs(1 - self._centres), LEAST_SPREAD)

    def table(self, weights: Floats) -> Floats:
        """It is written over by the next call."""
        self._table.ravel()[self.used] = weights
        return self._table

    def at_centre(self, table: Floats) -> Floats:
        return totals_by(self._processes, self._centres * table.take(self.used), table.shape[1])

    def centred_totals(self, values: Floats, of_processes: Floats) -> Floats:
        """`of_processes` are the plain totals of the values."""
        return self._totals(values) - self._centres * of_processes[self._processes]

    def _totals(self, values: Floats) -> Floats:
        """From forms × processes, each weight's process's total over its marks."""
        return _times(self._transposed, values).take(self.used)


def _times(factors: Sequence[Sparse], values: Floats) -> Floats:
    """The product of the factors and the values, worked out from the right."""
    for factor in reversed(factors):
        values = factor @ values
    return values
