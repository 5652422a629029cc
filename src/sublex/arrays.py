"""Names for the kinds of array, and a few things that are often done with them."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Sparse = Any  # one of scipy's sparse arrays, which are imported only where they are made


def distinct_rows(matrix: Array) -> tuple[Ints, Ints]:
    """The first index of each distinct row, and for every row the number of its kind."""
    cells = np.ascontiguousarray(matrix)
    row_size = cells.shape[1] * cells.itemsize
    keys = cells.view(f"V{row_size}").ravel().tolist() if row_size else [b""] * len(cells)
    seen: dict[bytes, int] = {}
    first_like_it = np.fromiter(map(seen.setdefault, keys, range(len(keys))), np.intp, len(keys))
    is_first = first_like_it == np.arange(len(keys))
    return np.flatnonzero(is_first), (is_first.cumsum() - 1)[first_like_it]


def fingerprint_keys(count: int, seed: int = 0) -> Floats:
    """`matrix @ keys` is a short fingerprint of each row of a matrix of counts, however wide or
    sparse it is. The keys are whole numbers, so that the sums are exact."""
    return np.random.default_rng(seed).integers(1 << 28, size=(count, 3)).astype(float)


def column_fingerprints(matrices: Iterable[Sparse]) -> Floats:
    """Columns that are equal in each of these matrices have the same one."""
    parts = (
        matrix.T @ fingerprint_keys(matrix.shape[0], seed) for seed, matrix in enumerate(matrices)
    )
    return reduce(np.add, parts)


def sparse_rows(columns: Ints, sizes: Ints, width: int, values: Array | None = None) -> Sparse:
    """Rows with so many entries each, in these columns. The values are ones by default."""
    from scipy.sparse import csr_array

    if values is None:
        values = np.ones(len(columns), np.float32)
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    return csr_array((values, columns.astype(np.int32), starts), (len(sizes), width))


def totals_by(labels: Ints | list[int], values: Array | list[float], size: int = 0) -> Floats:
    """For each label from 0, the sum of the values that have it."""
    return np.bincount(labels, values, size).astype(float, copy=False)


def places_in_runs(labels: Ints) -> Ints:
    """For sorted labels, how many equal ones come before each."""
    return np.arange(len(labels)) - np.searchsorted(labels, labels)
