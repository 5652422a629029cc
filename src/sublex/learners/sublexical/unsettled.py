"""The user's constraints whose weights in a sublexical model only the prior settles."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from sublex.arrays import Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.errors import listing
from sublex.learners.candidates import Candidates
from sublex.learners.sublexical.paper import DEFAULT_SIGMA
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Step

NO_PRIOR = 1_000  # a σ that holds a weight back only once it rules words out
MOST_CONSTRAINTS = 500  # beyond which this is not worked out


def twin_notices(given: Sequence[Constraint], steps: Sequence[Candidates]) -> Iterator[str]:
    if 0 < len(given) <= MOST_CONSTRAINTS and (twins := _twins(given, steps)):
        sets = listing((listing(names, separator=" and ") for names in twins), 8, "; ")
        yield f"Constraints with the same violations, so that only their sum is known: {sets}."


def _on_bases(given: Sequence[Constraint], bases: Forms) -> Ints:
    return violations(given, bases) * [c.judges_bases for c in given]


def unbounded_notices(
    step: Step, given: Sequence[Constraint], bases: Forms, homes: Ints, settings: Settings
) -> Iterator[str]:
    """For the paper's method, whose prior is next to none."""
    if not 0 < len(given) <= MOST_CONSTRAINTS:
        return
    on_bases = _on_bases(given, bases)
    unbounded: set[int] = set()
    for s, sublexicon in enumerate(step.processes):
        obeyed = on_bases[homes == s].max(axis=0) == on_bases.min(axis=0)
        varies = np.ptp(on_bases, axis=0) > 0
        weighted = [c for c in sublexicon.grammars.gatekeeper if c < len(given)]
        unbounded.update(c for c in weighted if obeyed[c] and varies[c])
    sigma = settings.sigma or DEFAULT_SIGMA
    names = [given[c].name for c in sorted(unbounded) if (given[c].sigma or sigma) >= NO_PRIOR]
    if names:
        yield (
            f"Unbounded weights, which only the prior holds back: {listing(names, 8, '; ')}. Each "
            "shuts words out of a sublexicon that has no exception to it. A smaller --sigma, such "
            "as 10, gives weights that can be compared."
        )


def _twins(given: Sequence[Constraint], steps: Sequence[Candidates]) -> list[list[str]]:
    """Sets of constraints that agree on every base and on every candidate."""
    on_bases = np.vstack([_on_bases(given, candidates.bases) for candidates in steps])
    fingerprints = [hashlib.sha256(column.tobytes()) for column in on_bases.T]
    violated = np.count_nonzero(on_bases, axis=0) > 0
    suspects = list(range(len(given)))
    groups: dict[bytes, list[int]] = {}
    for candidates, s in ((own, s) for own in steps for s in range(len(own.operations))):
        made = violations([given[c] for c in suspects], candidates.derivatives(s))
        groups = {}
        for c, column in zip(suspects, made[candidates.fits[:, s]].T, strict=True):
            marks = column * given[c].judges_derivatives
            violated[c] |= marks.any()
            fingerprints[c].update(marks.tobytes())
            groups.setdefault(fingerprints[c].digest(), []).append(c)
        suspects = [c for group in groups.values() if len(group) > 1 for c in group]
        if not suspects:
            break
    twins = (group for group in groups.values() if len(group) > 1 and violated[group[0]])
    return [[given[c].name for c in group] for group in twins]
