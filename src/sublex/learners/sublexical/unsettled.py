"""The user's constraints whose weights in a sublexical model only the prior settles."""

from collections.abc import Iterator, Sequence

import numpy as np

from sublex.arrays import Sparse, column_fingerprints, distinct_rows
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import idle_notices
from sublex.errors import listing
from sublex.learners.sublexical.observations import Observations
from sublex.learners.sublexical.paper import DEFAULT_SIGMA
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Step
from sublex.phonology.inventory import Inventory

NO_PRIOR = 1_000  # a σ that holds a weight back only once it rules words out
MOST_CONSTRAINTS = 500  # beyond which twins and unbounded weights are past listing


def redundancy_notices(
    given: Sequence[Constraint], steps: Sequence[Observations], inventory: Inventory
) -> Iterator[str]:
    """Constraints that nothing violates, and those that agree on every base and candidate."""
    if not given:
        return
    fingerprints = column_fingerprints(_all_marks(steps))
    violated = fingerprints.sum(axis=1) > 0
    yield from idle_notices(given, violated, inventory)
    _, kinds = distinct_rows(fingerprints)
    groups: dict[int, list[str]] = {}
    for number in np.flatnonzero(violated).tolist():
        groups.setdefault(kinds[number], []).append(given[number].name)
    twins = [listing(names, separator=" and ") for names in groups.values() if len(names) > 1]
    if twins and len(given) <= MOST_CONSTRAINTS:
        sets = listing(twins, 8, "; ")
        yield f"Constraints with the same violations, so that only their sum is known: {sets}."


def _all_marks(steps: Sequence[Observations]) -> Iterator[Sparse]:
    for observations in steps:
        marks = observations.given_marks
        yield marks.of_bases()
        yield from map(marks.of_derivatives, range(len(observations.step.processes)))


def unbounded_notices(step: Step, observations: Observations, settings: Settings) -> Iterator[str]:
    """For the paper's method, whose prior is next to none."""
    given = observations.given_marks.constraints
    if not 0 < len(given) <= MOST_CONSTRAINTS:
        return
    on_bases = observations.given_marks.of_bases().toarray()
    fewest, varies = on_bases.min(axis=0), np.ptp(on_bases, axis=0) > 0
    unbounded: set[int] = set()
    for home, sublexicon in enumerate(step.processes):
        is_obeyed = on_bases[observations.choices.chosen == home].max(axis=0) == fewest
        exceptionless = np.flatnonzero(is_obeyed & varies).tolist()
        unbounded |= sublexicon.grammars.gatekeeper.keys() & exceptionless
    sigma = settings.sigma or DEFAULT_SIGMA
    names = [given[c].name for c in sorted(unbounded) if (given[c].sigma or sigma) >= NO_PRIOR]
    if names:
        yield (
            f"Unbounded weights, which only the prior holds back: {listing(names, 8, '; ')}. Each "
            "shuts words out of a sublexicon that has no exception to it. A smaller --sigma, such "
            "as 10, gives weights that can be compared."
        )
