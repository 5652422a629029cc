"""Checking the options of `rank`, before anything is read."""

import math
from numbers import Integral, Real
from typing import Any

from sublex.api.arguments import given_options
from sublex.errors import InputError, listing
from sublex.grammars.assignment import RULES
from sublex.learners.ot.algorithms import ALGORITHMS, Algorithm

MOST_PRESENTATIONS = 100_000_000


def check_rule(assign: str) -> None:
    if assign not in RULES:
        raise InputError(f"assign must be one of: {', '.join(RULES)}.")


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise InputError(f"algorithm must be one of: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]


def check_taken(algorithm: Algorithm, **options: Any) -> None:
    """Refuse an option that is only for other algorithms."""
    for option, value in options.items():
        if value is not None and value is not False and option not in algorithm.takes:
            takers = [other.name for other in ALGORITHMS.values() if option in other.takes]
            flag = "sweep-sigma" if option == "sigmas" else option
            raise InputError(f"--{flag} goes with --algorithm {listing(takers, 8, ' or ')}.")


def check_priors(sigma: Any, sigmas: list[Any], folds: Any) -> None:
    for value in sigmas if sigma is None else [sigma, *sigmas]:
        if not (isinstance(value, Real) and 1e-9 < float(value) < math.inf):
            raise InputError("σ must be a number above 0.")
    if sigmas and sigma is not None:
        raise InputError("--sweep-sigma chooses σ. Leave out either that or --sigma.")
    if folds is not None and not (sigmas and isinstance(folds, Integral)):
        raise InputError("--folds is a whole number, and goes with --sweep-sigma 0.1,1,10.")


def sampling_options(seed: Any, presentations: Any) -> dict[str, Any]:
    if seed is not None and not (isinstance(seed, Integral) and int(seed) >= 0):
        raise InputError("--seed must be a whole number, 0 or more.")
    if presentations is not None and not (
        isinstance(presentations, Integral) and 0 < int(presentations) <= MOST_PRESENTATIONS
    ):
        raise InputError(f"--presentations must be from 1 to {MOST_PRESENTATIONS:,}.")
    given = given_options({"seed": seed, "presentations": presentations})
    return {name: int(value) for name, value in given.items()}
