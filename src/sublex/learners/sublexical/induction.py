"""Constraint induction. A constraint is adopted if it shortens the description of the lexicon:
what it adds to the log-likelihood must be more than it costs to say which constraint it is."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats
from sublex.constraints.constraint import Constraint
from sublex.constraints.pool import Pool, constraint_of, term_columns
from sublex.constraints.templates import Term, Topic
from sublex.constraints.vocabulary import Vocabulary
from sublex.constraints.whole_words import schemas, sequences
from sublex.learners.sublexical.joint import Gates, Joint, Proper

Terms = tuple[int, ...]  # a conjunction of constraints from the pool

ROUNDS = 8
EXCEPTIONLESS = 0.98  # of the words that violate a constraint take its process
RULE = 4  # times the usual σ, for such a constraint
ANCHORS = 2  # of a process's constraints, that may grow into conjunctions
LONGEST_CONJUNCTION = 3
ALIKE, SAME = 0.5, 0.85  # correlations: too alike to be adopted together, or to be kept together
DERIVATIVES_SEARCHED = 8  # the largest processes
COLUMNS_AT_ONCE = 2_000_000  # cells, which bounds memory
_DISTANCES = {
    Topic.ATTRIBUTE: 0,
    **dict.fromkeys((Topic.NEAR, Topic.PROSODY, Topic.LENGTH), 1),
    Topic.MIDDLE: 2,
    **dict.fromkeys((Topic.FAR, Topic.TIER, Topic.ENDING, Topic.SHAPE), 3),
}


class _Offer(NamedTuple):
    loss: float  # minus what it shortens the description by
    process: int
    terms: Terms


class Induction:
    def __init__(
        self, joint: Joint, vocabulary: Vocabulary, edges: Sequence[str], sigma: float, trust: float
    ) -> None:
        self._joint, self._vocabulary, self._sigma, self._trust = joint, vocabulary, sigma, trust
        self._pool = Pool(vocabulary, joint.candidates.bases, edges)
        levels = self._pool.levels(_DISTANCES)
        # Naming a constraint picks it out among all those that are as near and as simple.
        choosing = np.log(np.bincount(levels).cumsum()[levels])
        # Of constraints that do equally well, the first in the pool is the simplest.
        self._prices = (choosing + np.linspace(0, 0.01, len(levels))) / trust
        self._adopted: list[tuple[Terms, int]] = []
        self._refused: set[tuple[Terms, int]] = set()
        self._column = cache(self._pool.violators)

    def choose(self, on_derivatives: bool) -> list[Constraint]:
        """The constraints of the joint model's gates "named", in order."""
        joint = self._joint
        ranked = np.argsort(joint.sizes, kind="stable").tolist()
        # Of two processes, whatever draws words to one keeps them from the other.
        searched = ranked[:1] if len(ranked) == 2 else ranked
        for _ in range(ROUNDS):
            offers = sorted(self._offers(searched))
            searched = sorted({offer.process for offer in offers})
            if not self._adopt(offers):
                break
            self._refit()
            if self._revise():
                self._refit()
            if self._drop_the_idle():
                self._refit()
        if on_derivatives:
            self._choose_on_derivatives()
        pool = self._pool
        return [
            constraint_of([*map(pool.term, terms)], self._vocabulary) for terms, _ in self._adopted
        ]

    def _offers(self, searched: Sequence[int]) -> Iterator[_Offer]:
        """The best constraint for each process, alone and within each of its anchors."""
        residuals, variances = self._joint.residuals()
        # No constraint can gain more than all the surprise that is left in a process.
        surprise = np.abs(residuals).sum(axis=0)
        hopeful = [
            p
            for p in searched
            if surprise[p] > 2 / self._trust and self._joint.sizes[p] * self._trust > 1.5
        ]
        contexts = [
            (anchor, p) for p in hopeful for anchor in [(), *self._anchors(p, variances[:, p])]
        ]
        step = max(1, COLUMNS_AT_ONCE // max(len(residuals), len(self._prices)))
        for batch in (contexts[i : i + step] for i in range(0, len(contexts), step)):
            within = np.array([self._column(anchor) for anchor, _ in batch]).T
            own = [p for _, p in batch]
            slopes, curves = (
                (a[:, own] * within).astype(np.float32) for a in (residuals, variances)
            )
            totals = self._pool.totals(slopes), self._pool.totals(curves)
            gains = self._gains(*totals, slopes.sum(axis=0), curves.sum(axis=0))
            for (anchor, p), profits in zip(batch, gains.T - self._prices, strict=True):
                profits[self._tried(anchor, p)] = -np.inf
                best = int(profits.argmax())
                profit = profits[best] - bool(anchor) * np.log(ANCHORS + 1) / self._trust
                if profit > 0:
                    yield _Offer(-round(float(profit), 3), p, tuple(sorted({*anchor, best})))

    def _tried(self, anchor: Terms, process: int) -> list[int]:
        """The constraints that would add nothing new to this anchor."""
        known = (set(terms) for terms, p in (*self._adopted, *self._refused) if p == process)
        extras = (terms.difference(anchor) for terms in known if terms.issuperset(anchor))
        return [*anchor, *(extra.pop() for extra in extras if len(extra) == 1)]

    def _gains(
        self, slope: Floats, curve: Floats, slopes: Floats | float, curves: Floats | float
    ) -> Floats:
        """What a new weight adds to the log-likelihood, if its context's is free to move too.
        It treats the surplus as a count, and so does not overrate a few surprising words."""
        share = np.minimum(curve / (curves + 1e-6), 1)
        surplus = np.abs(slope - share * slopes)
        variance = curve * (1 - share) + np.float32(self._sigma**-2 / self._trust)
        return (variance + surplus) * np.log1p(surplus / variance) - surplus

    def _anchors(self, process: int, variances: Floats) -> list[Terms]:
        strength = {
            terms: abs(self._weight(row)) * np.sqrt(variances @ self._column(terms))
            for row, (terms, p) in enumerate(self._adopted)
            if p == process and len(terms) < LONGEST_CONJUNCTION
        }
        return sorted(strength, key=lambda terms: -strength[terms])[:ANCHORS]

    def _weight(self, row: int) -> float:
        return float(self._joint.gates["named"].weights[row, self._adopted[row][1]])

    def _adopt(self, offers: Sequence[_Offer]) -> bool:
        """The best offers that do not say much the same as each other. One that says nearly the
        same as an older constraint of its process takes that one's place."""
        new: dict[int, Terms] = {}
        rivals = self._joint.probabilities.T @ self._joint.derives
        for _, p, terms in offers:
            if p in new:
                continue
            # Words that one process gains, its main rival loses: that needs no second constraint.
            if any(
                rivals[p, q] + rivals[q, p] > ALIKE * min(rivals[p].sum(), rivals[q].sum()) / 2
                and self._likeness(terms, other) > ALIKE
                for q, other in new.items()
            ):
                continue
            new[p] = terms
        kept = [
            row
            for row, (terms, p) in enumerate(self._adopted)
            if p not in new or self._likeness(terms, new[p]) < SAME
        ]
        if new:
            self._keep(kept, [(terms, p) for p, terms in new.items()])
        return bool(new)

    def _likeness(self, one: Terms, other: Terms) -> float:
        """The size of the correlation between the words that violate the two."""
        a, b = self._column(one), self._column(other)
        in_a, in_b = a.mean(), b.mean()
        spread = np.sqrt(in_a * (1 - in_a) * in_b * (1 - in_b))
        return float(abs((a & b).mean() - in_a * in_b) / (spread or 1))

    def _keep(self, rows: list[int], new: Sequence[tuple[Terms, int]] = ()) -> None:
        joint, weights = self._joint, [*map(self._weight, rows), *[0.0] * len(new)]
        self._refused.update(own for row, own in enumerate(self._adopted) if row not in rows)
        self._adopted = [*(self._adopted[row] for row in rows), *new]
        marks = np.array([self._column(terms) for terms, _ in self._adopted], np.float32)
        own = np.eye(len(joint.sizes), dtype=np.float32)[[p for _, p in self._adopted]]
        sigmas = np.array([self._sigma_of(terms, p) for terms, p in self._adopted])
        gates = Gates([marks.reshape(-1, len(joint.weights)).T], sigmas[:, None] * own)
        gates.weights = own * np.array(weights, np.float32)[:, None]
        joint.gates["named"] = gates

    def _refit(self) -> None:
        self._joint.fit(tolerance=3e-4)

    def _sigma_of(self, terms: Terms, process: int) -> float:
        """A rule with no exceptions may be strong enough to win, however few its words are."""
        joint = self._joint
        words = self._column(terms) & joint.candidates.fits[:, process]
        share = (
            joint.weights[words] @ joint.derives[words, process] / (joint.weights[words].sum() or 1)
        )
        usual = joint.sizes[process] / joint.weights.sum()
        draws, repels = share >= max(usual, EXCEPTIONLESS), share <= min(usual, 1 - EXCEPTIONLESS)
        is_rule = draws or repels
        return self._sigma * (RULE if is_rule else 1)

    def _revise(self) -> bool:
        """An early choice was made before the others were known. So each process may exchange one
        of its constraints for another that would now do its work better."""
        rows = [row for row, (terms, _) in enumerate(self._adopted) if len(terms) == 1]
        if not rows:
            return False
        slopes, curves = np.array([self._residuals_without(row) for row in rows]).transpose(1, 2, 0)
        totals = self._pool.totals(slopes), self._pool.totals(curves)
        profits = self._gains(*totals, slopes.sum(axis=0), curves.sum(axis=0)).T - self._prices
        exchanges: dict[int, tuple[int, Terms]] = {}
        for row, profit in zip(rows, profits, strict=True):
            (term,), process = self._adopted[row]
            at_present = profit[term]
            profit[self._tried((), process)] = -np.inf
            best = int(profit.argmax())
            if profit[best] > max(at_present, 0) + self._prices[best]:
                exchanges.setdefault(process, (row, (best,)))
        if exchanges:
            dropped = {row for row, _ in exchanges.values()}
            kept = [row for row in range(len(self._adopted)) if row not in dropped]
            self._keep(kept, [(terms, process) for process, (_, terms) in exchanges.items()])
        return bool(exchanges)

    def _residuals_without(self, row: int) -> Floats:
        """Those of a constraint's process, and their variances, if the constraint had no weight."""
        joint = self._joint
        terms, process = self._adopted[row]
        share = joint.probabilities[:, process]
        grown = share * np.exp(self._weight(row) * self._column(terms))
        expected = grown / (1 - share + grown)
        observed = joint.derives[:, process] / joint.derives.sum(axis=1)
        return (joint.weights * [observed - expected, expected * (1 - expected)]).astype(np.float32)

    def _drop_the_idle(self) -> bool:
        """Later constraints may have taken over the work of earlier ones."""
        joint, kept = self._joint, []
        right = (joint.probabilities * joint.derives).sum(axis=1) + 1e-100
        for row, (terms, p) in enumerate(self._adopted):
            words, growth = self._column(terms), np.expm1(self._weight(row))
            moved = np.maximum(joint.probabilities[words, p] * growth, -1 + 1e-12)
            of_right = np.maximum(moved * joint.derives[words, p] / right[words], -1 + 1e-12)
            change = np.log1p(moved) - np.log1p(of_right)
            if joint.weights[words] @ change > self._prices[list(terms)].min():
                kept.append(row)
        if is_shorter := len(kept) < len(self._adopted):
            self._keep(kept)
        return is_shorter

    def _choose_on_derivatives(self) -> None:
        """Shapes that the processes seek or avoid, where nothing in the base has explained it."""
        joint, candidates = self._joint, self._joint.candidates
        searched = np.argsort(-joint.sizes, kind="stable")[:DERIVATIVES_SEARCHED].tolist()
        changing = [p for p in searched if candidates.operations[p].changes]
        made = [candidates.derivatives(p).words[joint.derives[:, p]] for p in changing]
        terms: list[Term] = [*schemas(self._vocabulary, made), *sequences(self._vocabulary)]
        marks = np.array(
            [term_columns(terms, self._vocabulary, candidates.derivatives(p)) > 0 for p in searched]
        )
        price = np.log(len(terms)) / self._trust
        for _ in range(ROUNDS):
            residuals, shares = joint.residuals()[0][:, searched], joint.probabilities[:, searched]
            slope = sum(own @ column for own, column in zip(marks, residuals.T, strict=True))
            expected = sum(
                own * column for own, column in zip(marks, shares.T.astype(np.float32), strict=True)
            )
            expected /= shares.sum(axis=1) + 1e-9
            gains = self._gains(
                slope - expected @ residuals.sum(axis=1),
                (expected * (1 - expected)) @ joint.weights,
                0,
                np.inf,
            )
            if gains.max() <= price:
                break
            constraint = constraint_of([terms[int(gains.argmax())]], self._vocabulary, "derivative")
            if any(own.constraint == constraint for own in joint.propers):
                break
            joint.propers.append(
                Proper(constraint, joint.derivative_marks([constraint])[0], self._sigma)
            )
            self._refit()
