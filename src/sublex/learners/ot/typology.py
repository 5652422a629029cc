"""The factorial typology of some tableaux, in OT or in Harmonic Grammar."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Floats, Ints, distinct_rows
from sublex.errors import LimitError, Progress, quiet
from sublex.grammars.a_priori import as_marks
from sublex.grammars.counting import count_rankings
from sublex.grammars.entailment import Conditions
from sublex.grammars.harmonic import smallest_weights_of_each
from sublex.grammars.implications import implications
from sublex.grammars.languages import gaps_of, hg_languages, ot_languages
from sublex.grammars.maxent import one_thread
from sublex.grammars.tableaux import Tableaux

MAX_CONSTRAINTS = 64  # so that a set of them is one machine word


@dataclass(frozen=True)
class Languages:
    """The commonest OT language comes first, and those that only HG has come last."""

    tableaux: Tableaux
    winners: Ints  # languages × tableaux: rows of the tableaux
    twin: Ints  # for each candidate, the one that stands for all those with its violations
    conditions: Conditions  # a system for each OT language
    rankings: list[int] | None  # for each OT language, unless they were too many to count
    weights: Floats | None = None  # for each language, in HG

    @property
    def in_ot(self) -> int:
        return self.conditions.w.shape[1]

    @cached_property
    def wins(self) -> Ints:
        """For each candidate, the number of languages in which it wins."""
        return np.bincount(self.winners.ravel(), minlength=len(self.twin))[self.twin]

    @cached_property
    def wins_in_ot(self) -> Ints:
        return np.bincount(self.winners[: self.in_ot].ravel(), minlength=len(self.twin))[self.twin]

    @cached_property
    def shares(self) -> Floats | None:
        """Of the rankings, for each OT language."""
        if self.rankings is None:
            return None
        total = sum(self.rankings)
        return np.array([count / total for count in self.rankings])

    @cached_property
    def candidate_shares(self) -> Floats | None:
        """Of the rankings, for each candidate."""
        if self.shares is None:
            return None
        winners = self.winners[: self.in_ot]
        shares = np.repeat(self.shares, winners.shape[1])
        return np.bincount(winners.ravel(), shares, len(self.twin)).astype(float)[self.twin]

    @cached_property
    def implications(self) -> list[tuple[int, int]]:
        return implications(self.winners)

    @cached_property
    def attested(self) -> Ints | None:
        """The languages that have the marked winners, if any are marked."""
        tableaux = self.tableaux
        if not tableaux.counts.any():
            return None
        is_observed = np.bincount(self.twin, tableaux.observed, len(self.twin)) > 0
        return np.flatnonzero(is_observed[self.winners[:, tableaux.winner_counts > 0]].all(axis=1))

    @cached_property
    def overt_patterns(self) -> int:
        """How many languages a listener could tell apart."""
        forms: dict[int, set[int]] = {}
        for twin, form in zip(self.twin.tolist(), self.tableaux.form.tolist(), strict=True):
            forms.setdefault(twin, set()).add(form)
        sounds = np.zeros(len(self.twin), int)
        numbers: dict[frozenset[int], int] = {}
        for twin, heard in forms.items():
            sounds[twin] = numbers.setdefault(frozenset(heard), len(numbers))
        distinct, _ = distinct_rows(sounds[self.winners])
        return len(distinct)


class _System:
    """Tableaux as the searches need them: in a fixed order, each profile of violations once."""

    def __init__(self, tableaux: Tableaux) -> None:
        if len(tableaux.constraints) > MAX_CONSTRAINTS:
            raise LimitError(
                f"A typology can have {MAX_CONSTRAINTS} constraints, and these tableaux have "
                f"{len(tableaux.constraints):,}. Leave some out."
            )
        self.tableaux = tableaux
        ordered, former = tableaux.in_order()
        firsts, kinds = distinct_rows(np.column_stack([ordered.tableau, ordered.violations]))
        self.twin = np.zeros(len(former), np.int32)
        self.twin[former] = former[firsts[kinds]]
        self._starts = np.searchsorted(firsts, ordered.runs.starts)
        self._rows = former[firsts].astype(np.int32)
        self.violations: list[Array] = np.split(ordered.violations[firsts], self._starts[1:])
        self.a_priori = as_marks(tableaux.a_priori, len(tableaux.constraints))

    def as_rows(self, languages: Ints) -> Ints:
        """From the searches' numbers to the rows and the order of the file."""
        rows = self._rows[languages + self._starts]
        return rows[:, np.argsort(rows[0])]


def _ranked(system: _System, most: int, progress: Progress) -> tuple[Languages, Ints]:
    """The OT languages, and their winners by the searches' numbers."""
    progress("Finding the languages")
    winners, conditions = ot_languages(system.violations, system.a_priori, most)
    progress("Counting the rankings")
    rankings = count_rankings(system.violations, system.a_priori, winners)
    if rankings is not None:
        order = np.array(sorted(range(len(rankings)), key=rankings.__getitem__, reverse=True))
        winners, conditions = winners[order], conditions.systems(order)
        rankings.sort(reverse=True)
    rows = system.as_rows(winners)
    return Languages(system.tableaux, rows, system.twin, conditions, rankings), winners


def _in_ot(tableaux: Tableaux, most: int, progress: Progress = quiet) -> Languages:
    languages, _ = _ranked(_System(tableaux), most, progress)
    return languages


@one_thread
def _in_hg(tableaux: Tableaux, most: int, progress: Progress = quiet) -> Languages:
    system = _System(tableaux)
    languages, ranked = _ranked(system, most, progress)
    progress("Finding the languages of HG")
    both = np.vstack([ranked, hg_languages(system.violations, system.a_priori, most)])
    firsts, _ = distinct_rows(both)
    winners = both[firsts]
    progress("Finding their weights")
    gaps = (gaps_of(language, system.violations, system.a_priori) for language in winners)
    return replace(
        languages, winners=system.as_rows(winners), weights=smallest_weights_of_each(gaps)
    )


class Theory(NamedTuple):
    name: str
    title: str
    languages: Callable[[Tableaux, int, Progress], Languages]
    most_languages: int  # unless the user says otherwise


THEORIES = {
    theory.name: theory
    for theory in (Theory("ot", "OT", _in_ot, 200_000), Theory("hg", "HG", _in_hg, 5_000))
}
