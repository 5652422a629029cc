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
ODDITY = 0.3  # what is left of a form's odds, if it stands to a filled cell as no lexeme's does
SETTLED = 0.95  # a probability that agreement need not question


class Relation(NamedTuple):
    rules: frozenset[Rule]
    novelty: float  # the chance that the next lexeme has another rule (Good and Turing)


class Agreement:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._relation = cache(self._find_relation)
        self._closest = cache(self._closest_cells)

    def settle(self, gaps: Mapping[int, list[GapCandidate]]) -> dict[int, list[GapCandidate]]:
        """Each cell's choices, with the one that is taken first."""
        settled: dict[int, list[GapCandidate]] = {}
        answered = (cell for cell, choices in gaps.items() if choices)
        for cell in sorted(answered, key=lambda cell: (-gaps[cell][0].probability, cell)):
            choices = gaps[cell]
            if choices[0].probability < SETTLED:
                twins = [twin for twin in self._closest(cell) if twin in settled][:MOST_TWINS]
                choices = self._agreeing(cell, choices, {t: settled[t][0] for t in twins})
            settled[cell] = choices
        return {**gaps, **settled}

    def _agreeing(
        self, cell: int, choices: list[GapCandidate], twins: Mapping[int, GapCandidate]
    ) -> list[GapCandidate]:
        offered = choices + self._implied(cell, choices, twins)
        factors = [1.0] * len(offered)
        objector = NOBODY  # the closest twin that tells against the likeliest form
        for twin, taken in reversed(list(twins.items())):
            rules, novelty = self._relation(twin, cell)
            factor = novelty if len(rules) == 1 else max(novelty, ODDITY)
            for i, choice in enumerate(offered):
                if rule_between(taken.form, choice.form) not in rules:
                    factors[i] = min(factors[i], factor)
                    objector = objector if i else twin
        scores = [choice.probability * f for choice, f in zip(offered, factors, strict=True)]
        best = scores.index(max(scores))
        if best == 0:
            return choices
        others = [choice for choice in choices if choice is not offered[best]]
        return [offered[best]._replace(twin=objector), *others]

    def _implied(
        self, cell: int, choices: list[GapCandidate], twins: Mapping[int, GapCandidate]
    ) -> list[GapCandidate]:
        """What a rule with no exceptions makes of a twin, if no analogy has offered that."""
        for twin, taken in twins.items():
            rules = self._relation(twin, cell).rules
            if len(rules) == 1:
                form, *strains = apply_rule(min(rules), taken.form)
                if form and not any(strains) and all(form != choice.form for choice in choices):
                    rest = max(0, 1 - sum(choice.probability for choice in choices))
                    return [GapCandidate(str(form), round(rest * taken.probability, 6), (), NOBODY)]
        return []

    def _closest_cells(self, cell: int) -> list[int]:
        order = np.argsort(-self._grid.closeness[cell], kind="stable")
        return order[self._grid.support[cell, order] >= LEAST_SUPPORT].tolist()

    def _find_relation(self, source: int, target: int) -> Relation:
        grid = self._grid
        rules = grid.rules.between(source, target)
        numbers, counts = np.unique(
            rules[(rules != NO_RULE) & grid.serves[:, source]], return_counts=True
        )
        novelty = ((counts == 1).sum() + 0.1) / (counts.sum() + 0.1)
        return Relation(frozenset(grid.rules.listed[n] for n in numbers.tolist()), float(novelty))
