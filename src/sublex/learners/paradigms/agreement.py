"""Making the filled cells of one lexeme agree with each other.

The surest gap is settled first. Each later one prefers a form that stands to its closest filled
cells as some attested lexeme's forms do.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.rules import NO_RULE
from sublex.learners.paradigms.voting import NOBODY, GapCandidate
from sublex.operations.processes.analogy import Rule, apply_rule, rule_between

MOST_TWINS = 2  # filled cells that a gap is compared with
LEAST_SUPPORT = 3  # lexemes that have both cells
NEW_RULE_DISCOUNT = 0.3  # of a form's odds, if it stands to a filled cell as no lexeme's does
SETTLED = 0.95  # a probability that agreement need not question

Filling = dict[int, list[GapCandidate]]  # of one lexeme: each gap's, with the one taken first


class Relation(NamedTuple):
    """How the forms of two cells stand to each other in the table."""

    rules: frozenset[Rule]
    novelty: float  # the chance that the next lexeme has another rule (Good and Turing)


class Agreement:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._relation = cache(self._find_relation)
        self._closest = cache(self._closest_cells)

    def settle(self, gaps: Filling) -> Filling:
        """From each gap's candidates with the likeliest first."""
        best = {cell: candidates[0].probability for cell, candidates in gaps.items() if candidates}
        settled = dict(gaps)
        taken: dict[int, GapCandidate] = {}
        for cell in sorted(best, key=lambda cell: (-best[cell], cell)):
            if best[cell] < SETTLED:
                closest = [twin for twin in self._closest(cell) if twin in taken]
                twins = {twin: taken[twin] for twin in closest[:MOST_TWINS]}
                settled[cell] = self._agreeing(cell, gaps[cell], twins)
            taken[cell] = settled[cell][0]
        return settled

    def _agreeing(
        self, cell: int, candidates: list[GapCandidate], twins: Mapping[int, GapCandidate]
    ) -> list[GapCandidate]:
        offered = candidates + self._implied(cell, candidates, twins)
        discounts = [1.0] * len(offered)
        objector = NOBODY  # the closest twin that tells against the likeliest form
        for twin, taken in twins.items():
            rules, novelty = self._relation(twin, cell)
            discount = novelty if len(rules) == 1 else max(novelty, NEW_RULE_DISCOUNT)
            for place, candidate in enumerate(offered):
                if rule_between(taken.form, candidate.form) not in rules:
                    discounts[place] = min(discounts[place], discount)
                    if place == 0 and objector == NOBODY:
                        objector = twin
        best = max(range(len(offered)), key=lambda i: offered[i].probability * discounts[i])
        if best == 0:
            return candidates
        others = [candidate for candidate in candidates if candidate is not offered[best]]
        return [offered[best]._replace(twin=objector), *others]

    def _implied(
        self, cell: int, candidates: list[GapCandidate], twins: Mapping[int, GapCandidate]
    ) -> list[GapCandidate]:
        """What a rule with no exceptions makes of a twin, if no analogy has offered that."""
        offered = {candidate.form for candidate in candidates}
        rest = max(0, 1 - sum(candidate.probability for candidate in candidates))
        for twin, taken in twins.items():
            rules = self._relation(twin, cell).rules
            if len(rules) == 1:
                form, forced, moved, skipped = apply_rule(min(rules), taken.form)
                if form and form not in offered and not (forced or moved or skipped):
                    return [GapCandidate(form, round(rest * taken.probability, 6), (), NOBODY)]
        return []

    def _closest_cells(self, cell: int) -> list[int]:
        order = np.argsort(-self._grid.closeness[cell], kind="stable")
        return order[self._grid.support[cell, order] >= LEAST_SUPPORT].tolist()

    def _find_relation(self, source: int, target: int) -> Relation:
        grid = self._grid
        by_row = grid.rules.between(source, target)
        is_seen = (by_row != NO_RULE) & grid.is_evidence[:, source]
        numbers, counts = np.unique(by_row[is_seen], return_counts=True)
        rules = frozenset(grid.rules.listed[number] for number in numbers.tolist())
        return Relation(rules, float(((counts == 1).sum() + 0.1) / (counts.sum() + 0.1)))
