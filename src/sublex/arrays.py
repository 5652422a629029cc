"""Names for the kinds of array, and the one way of pooling equal rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def distinct_rows(matrix: Array) -> tuple[Ints, Ints]:
    """The first index of each distinct row, and for every row the number of its kind."""
    kinds: dict[bytes, int] = {}
    keys = (row.tobytes() for row in np.ascontiguousarray(matrix))
    kind = np.fromiter((kinds.setdefault(key, len(kinds)) for key in keys), np.intp, len(matrix))
    return np.unique(kind, return_index=True)[1], kind


def places_in_runs(labels: Ints) -> Ints:
    """For sorted labels, how many equal ones come before each."""
    return np.arange(len(labels)) - np.searchsorted(labels, labels)
