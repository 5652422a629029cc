"""Tableaux, and the winner–loser pairs that they yield."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.grammars.a_priori import APriori, as_marks
from sublex.grammars.maxent import Evidence, Runs

NO_CANDIDATE = -1  # the winner and the loser of a row that states an a-priori ranking
ROWS_AT_ONCE = 20_000  # candidates whose violations are widened together, which bounds memory


def weighted(violations: Array, weights: Floats) -> Floats:
    """The weighted sum of each row."""
    blocks = np.split(violations, range(ROWS_AT_ONCE, len(violations), ROWS_AT_ONCE))
    return np.concatenate([block @ weights for block in blocks])


def split_morphemes(cell: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s+,;]+", cell))


def numbered(labels: Sequence[str]) -> list[str]:
    """Each repetition of a label gets a number."""
    taken, copies = set(labels), Counter[str]()
    distinct = []
    for label in labels:
        copies[label] += 1
        while copies[label] > 1 and f"{label} ({copies[label]})" in taken:
            copies[label] += 1
        distinct.append(f"{label} ({copies[label]})" if copies[label] > 1 else label)
    return distinct


@dataclass(frozen=True)
class Tableaux:
    """The candidates of all tableaux, one a row. A tableau with no counts is a new word.

    Where structure is hidden, the candidates are parses, and several may share an overt form.
    What was observed is that form, and its count stands on any one of its parses.
    """

    constraints: list[str]
    families: list[str]
    inputs: list[str]
    candidates: list[str]
    tableau: Ints  # of each candidate
    counts: Floats
    violations: Array
    morphemes: list[tuple[str, ...]] | None = None  # of each input
    overt: list[str] | None = None  # of each candidate
    a_priori: APriori = ()
    # Tableaux that derive a word's base, each with the tableau that derives its derivative.
    bases: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def runs(self) -> Runs:
        return Runs(self.tableau)

    def rows(self, tableau: int) -> slice:
        start = int(self.runs.starts[tableau])
        return slice(start, start + int(self.runs.sizes[tableau]))

    @cached_property
    def winner_counts(self) -> Ints:
        return np.bincount(self.tableau[self.counts > 0], minlength=len(self.inputs))

    @cached_property
    def labels(self) -> list[str]:
        """The inputs, all different: homophones get their morphemes or a number."""
        uses = Counter(self.inputs)
        morphemes = self.morphemes or [()] * len(self.inputs)
        labels = [
            f"{form} ({' '.join(names)})" if uses[form] > 1 and names else form
            for form, names in zip(self.inputs, morphemes, strict=True)
        ]
        return numbered(labels)

    @cached_property
    def is_base(self) -> Bools:
        return np.isin(np.arange(len(self.inputs)), list(self.bases))

    @cached_property
    def form(self) -> Ints:
        """For each candidate, the first row with its overt form."""
        if self.overt is None:
            return np.arange(len(self.candidates))
        firsts: dict[tuple[int, str], int] = {}
        forms = zip(self.tableau.tolist(), self.overt, strict=True)
        return np.fromiter(map(firsts.setdefault, forms, count()), np.intp)

    def by_form(self, values: Floats) -> Floats:
        """For each candidate, the total over all the parses of its overt form."""
        return np.bincount(self.form, values).astype(float)[self.form]

    @cached_property
    def _form_counts(self) -> Floats:
        return self.by_form(self.counts)

    @cached_property
    def observed(self) -> Floats:
        """For each candidate, the share of its tableau's count that its overt form has."""
        totals = self.runs.spread(self.runs.sum(self.counts))
        return self._form_counts / np.where(totals > 0, totals, 1)

    @property
    def is_ambiguous(self) -> bool:
        """Some observed form has several parses."""
        return bool(np.count_nonzero(self.observed) > np.count_nonzero(self.counts))

    @cached_property
    def evidence(self) -> Evidence:
        parses = np.flatnonzero(self.observed)
        parses = parses[np.argsort(self.form[parses], kind="stable")]
        forms = self.form[parses]
        return Evidence(self.tableau, parses, forms, self._form_counts[np.unique(forms)])

    def likeliest_parses(self, probabilities: Floats) -> Ints:
        """One row for each overt form."""
        if self.overt is None:
            return self.form
        best_first = np.lexsort((self.places, -probabilities.round(12), self.form))
        return best_first[Runs(self.form[best_first]).starts]

    def with_winners(self, parses: Ints) -> "Tableaux":
        """With the counts of their overt forms moved to these parses."""
        counts = np.where(np.isin(self.form, self.form[parses]), 0, self.counts)
        counts[parses] = self._form_counts[parses]
        parsed = replace(self, counts=counts)
        # These are slow to work out, and do not depend on which parse has the count.
        kept = vars(self).keys() & {"form", "_order"}
        vars(parsed).update({name: vars(self)[name] for name in kept})
        return parsed

    def candidates_of(self, tableaux: Ints) -> Ints:
        """The rows of these tableaux, one tableau after another."""
        sizes = self.runs.sizes[tableaux]
        shifts = self.runs.starts[tableaux] - sizes.cumsum() + sizes
        return np.arange(sizes.sum()) + np.repeat(shifts, sizes)

    def only(self, tableaux: Bools) -> "Tableaux":
        """With the other tableaux as new words."""
        return replace(self, counts=self.counts * tableaux[self.tableau])

    def against_rivals(self, chosen: Ints) -> "Support":
        """Each of these candidates against each of its rivals."""
        winners = np.repeat(chosen, self.runs.sizes[self.tableau[chosen]])
        losers = self.candidates_of(self.tableau[chosen])
        gaps = self.violations[losers]
        gaps -= self.violations[winners]
        marks = np.sign(gaps, out=gaps).astype(np.int8)
        rivals = self.form[winners] != self.form[losers]
        if self.overt is not None:  # a tie between two parses of one form does no harm
            rivals |= marks.any(axis=1)
        return Support(marks, self.tableau[winners], winners, losers)[rivals]

    def pairs(self, included: Bools) -> "Support":
        """Each observed candidate of these tableaux against each of its rivals."""
        return self.against_rivals(np.flatnonzero((self.counts > 0) & included[self.tableau]))

    def with_a_priori(self, pairs: "Support", words: Sequence[int] = (0,)) -> "Support":
        """These pairs, and a row for each a-priori ranking in each of these tableaux."""
        if not (self.a_priori and words):
            return pairs
        marks = np.tile(as_marks(self.a_priori, len(self.constraints)), (len(words), 1))
        nobody = np.full(len(marks), NO_CANDIDATE)
        return Support(
            np.vstack([pairs.marks, marks]),
            np.concatenate([pairs.tableau, np.repeat(words, len(self.a_priori))]),
            np.concatenate([pairs.winners, nobody]),
            np.concatenate([pairs.losers, nobody]),
        )

    def differences(self, pairs: "Support") -> Array:
        """The loser's violations minus the winner's. An a-priori row keeps its marks."""
        gaps = self.violations[pairs.losers] - self.violations[pairs.winners]
        is_a_priori = pairs.winners == NO_CANDIDATE
        gaps[is_a_priori] = pairs.marks[is_a_priori]
        return gaps

    @cached_property
    def _order(self) -> Ints:
        """The rows, sorted by input and candidate."""
        rows = []
        for start, size in zip(self.runs.starts.tolist(), self.runs.sizes.tolist(), strict=True):
            rows.append(sorted(range(start, start + size), key=self.candidates.__getitem__))
        tableaux = list(range(len(self.inputs)))
        if len(set(self.inputs)) < len(self.inputs):
            tableaux.sort(key=lambda tableau: self._content(rows[tableau]))
        tableaux.sort(key=self.inputs.__getitem__)
        return np.array([row for tableau in tableaux for row in rows[tableau]])

    @property
    def places(self) -> Ints:
        """Of each candidate, in an order that does not depend on that of the file."""
        return np.argsort(self._order)

    def places_of(self, pairs: "Support") -> Ints:
        """Of each pair's loser in that order. An a-priori row comes before them all."""
        return np.where(pairs.losers == NO_CANDIDATE, -1, self.places[pairs.losers])

    def in_order(self) -> tuple["Tableaux", Ints]:
        """Sorted, so that a search or a sample cannot depend on the order of the file. Each
        candidate's former row comes with them."""
        order = self._order
        former = Runs(self.tableau[order])
        ordered = Tableaux(
            constraints=self.constraints,
            families=self.families,
            inputs=[self.inputs[t] for t in self.tableau[order[former.starts]].tolist()],
            candidates=[self.candidates[row] for row in order.tolist()],
            tableau=np.repeat(np.arange(len(self.inputs)), former.sizes),
            counts=self.counts[order],
            violations=self.violations[order],
            overt=self.overt and [self.overt[row] for row in order.tolist()],
            a_priori=self.a_priori,
        )
        return ordered, order

    def _content(self, rows: list[int]) -> tuple[list[str], list[float], bytes]:
        """What tells the tableaux of homophones apart."""
        names = [self.candidates[row] for row in rows]
        return names, self._form_counts[rows].tolist(), self.violations[rows].tobytes()


@dataclass(frozen=True)
class Support:
    """A comparative tableau: 1 is W, -1 is L."""

    marks: Ints
    tableau: Ints
    winners: Ints
    losers: Ints

    def __len__(self) -> int:
        return len(self.marks)

    def __getitem__(self, rows: Ints | Bools | np.bool_) -> "Support":
        return Support(self.marks[rows], self.tableau[rows], self.winners[rows], self.losers[rows])

    def within(self, tableaux: Sequence[int]) -> "Support":
        """The pairs of these tableaux, and the a-priori rankings."""
        return self[np.isin(self.tableau, tableaux) | (self.winners == NO_CANDIDATE)]

    def satisfied(self, ranks: Ints) -> Bools:
        """Pairs whose every L is below a W. `ranks` has strata, as tableaux × constraints."""
        never = ranks.max(initial=0) + 1
        narrow = np.min_scalar_type(never)
        ranks, never = ranks.astype(narrow)[self.tableau], never.astype(narrow)
        highest_w = np.where(self.marks > 0, ranks, never).min(axis=1, initial=never)
        highest_l = np.where(self.marks < 0, ranks, never).min(axis=1, initial=never)
        return (highest_w < highest_l) | (highest_l == never)


def optima(violations: Array, ranks: Ints) -> Ints:
    """The best candidates of one tableau. Violations within a stratum are added up."""
    alive = np.arange(len(violations))
    for rank in np.unique(ranks[np.ptp(violations, axis=0) > 0]):
        marks = violations[alive][:, ranks == rank].sum(axis=1)
        alive = alive[marks == marks.min()]
        if len(alive) == 1:
            break
    return alive
