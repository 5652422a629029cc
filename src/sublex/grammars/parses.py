"""Hidden structure: one parse of each observed form, such that a grammar chooses them all.

This is inconsistency detection (Tesar 2004). A form gets a parse only when the grammar so far gets
it wrong, and a parse that leaves no grammar is taken back.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Ints, distinct_rows
from sublex.errors import LimitError
from sublex.grammars.demotion import Columns, demote
from sublex.grammars.tableaux import Support, Tableaux

MOST_TRIALS = 20_000  # of parses, in one search
TOLERANCE = 1e-6  # between costs that tie

# A grammar that satisfies these pairs, as a cost for each candidate; None if there is none.
Solver = Callable[[Tableaux, Support], Array | None]


class Parsing(NamedTuple):
    parses: Ints  # a row for each tableau that has one observed form
    conflict: list[int]  # tableaux that no choice of parses reconciles, with none to spare


def by_ranking(tableaux: Tableaux, pairs: Support) -> Array | None:
    """A candidate's cost is its place in the order that RCD's ranking gives them all."""
    demotion = demote(Columns.of(pairs.marks))
    if demotion.stuck:
        return None
    order = [constraint for stratum in demotion.strata for constraint in stratum]
    ranked = tableaux.violations.T[order[::-1]]
    best_first = np.lexsort(ranked)
    ranked = ranked[:, best_first]
    costs = np.zeros(len(best_first))
    costs[best_first[1:]] = (ranked[:, 1:] != ranked[:, :-1]).any(axis=0).cumsum()
    return costs


def choose_parses(tableaux: Tableaux, solve: Solver) -> Parsing:
    """Where no choice is consistent, the parses are those of the grammar that came nearest."""
    ordered, former_rows = tableaux.in_order()
    search = _ParseSearch(ordered, solve)
    settled = ordered.winner_counts == 1
    conflict = [] if search.succeeds(settled) else search.conflict()
    best_first = np.lexsort((np.where(search.allowed, search.nearest, np.inf), ordered.tableau))
    parses = best_first[ordered.runs.starts[settled]]
    conflicting = tableaux.tableau[former_rows[ordered.runs.starts[conflict]]]
    return Parsing(former_rows[parses], sorted(conflicting.tolist()))


def with_parses(tableaux: Tableaux, solve: Solver) -> tuple[Tableaux, list[int]]:
    """The tableaux with a parse as each winner, and the conflict if there is one."""
    if tableaux.overt is None:
        return tableaux, []
    parsing = choose_parses(tableaux, solve)
    return tableaux.with_winners(parsing.parses), parsing.conflict


class _ParseSearch:
    def __init__(self, tableaux: Tableaux, solve: Solver) -> None:
        self._tableaux, self._solve = tableaux, solve
        self.allowed = _possible_parses(tableaux)
        choices = tableaux.runs.sum(self.allowed.astype(int))
        self._easiest_first = np.lexsort((tableaux.runs.sizes, choices))
        self._tried = np.zeros(len(tableaux.inputs), bool)
        self._trials = 0
        self._fewest_errors = np.inf
        self.nearest: Array = np.zeros(len(tableaux.candidates))  # the costs of the best grammar

    def succeeds(self, included: Bools, is_whole: bool = True) -> bool:
        """Depth first. Each entry of the stack is a choice of parses for some of the forms."""
        tableaux = self._tableaux
        stack: list[list[int]] = [[]]
        while stack:
            parses = stack.pop()
            costs = self._try(parses)
            if costs is None:
                continue
            wrong = self._errors(costs) & included
            wrong[tableaux.tableau[parses]] = False
            if is_whole and wrong.sum() < self._fewest_errors:
                self._fewest_errors, self.nearest = wrong.sum(), costs
            if not wrong.any():
                return True
            tableau = self._easiest_first[wrong[self._easiest_first].argmax()]
            self._tried[tableau] = True
            rows = tableaux.rows(tableau)
            options = rows.start + np.flatnonzero(self.allowed[rows])
            worst_first = options[np.argsort(-costs[options], kind="stable")]
            stack += [[*parses, option] for option in worst_first.tolist()]
        return False

    def conflict(self) -> list[int]:
        """Of the tableaux that a failed search tried, those that it cannot do without."""
        needed = self._tried.copy()
        for tableau in self._easiest_first[::-1]:
            if needed[tableau]:
                needed[tableau] = False
                needed[tableau] = self.succeeds(needed, is_whole=False)
        return np.flatnonzero(needed).tolist()

    def _try(self, parses: list[int]) -> Array | None:
        self._trials += 1
        if self._trials > MOST_TRIALS:
            raise LimitError(
                f"The search for consistent parses gave up after {MOST_TRIALS:,} trials. Add "
                "forms that have only one parse, or use --algorithm maxent."
            )
        pairs = self._tableaux.against_rivals(np.array(parses, int))
        return self._solve(self._tableaux, self._tableaux.with_a_priori(pairs))

    def _errors(self, costs: Array) -> Bools:
        """The tableaux in which no possible parse beats all the candidates that differ from it."""
        runs = self._tableaux.runs
        best = runs.least(np.where(self.allowed, costs, np.inf))
        rows = np.flatnonzero(costs <= runs.spread(best) + TOLERANCE)
        marks, tableau = self._tableaux.violations[rows], self._tableaux.tableau[rows]
        differs = (marks[1:] != marks[:-1]).any(axis=1) & (tableau[1:] == tableau[:-1])
        return np.isin(np.arange(len(runs.starts)), tableau[1:][differs])


def _possible_parses(tableaux: Tableaux) -> Bools:
    """Those of the observed forms. One that ties with another form can never win alone, so it
    counts only if all do."""
    observed = tableaux.observed > 0
    _, profiles = distinct_rows(np.column_stack([tableaux.tableau, tableaux.violations]))
    untied = ~np.isin(profiles, profiles[~observed])
    has_untied = tableaux.runs.spread(tableaux.runs.sum(untied.astype(float))) > 0
    return np.where(has_untied, untied, observed)
