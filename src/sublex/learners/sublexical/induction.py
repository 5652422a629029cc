"""Choosing each process's conditions from the pool, round by round."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats
from sublex.constraints.pool import Pool
from sublex.constraints.templates import Term, Topic
from sublex.learners.sublexical.design import Gates
from sublex.learners.sublexical.gains import ROUNDS, Threshold, first_best
from sublex.learners.sublexical.joint import ROUGH, Joint

Terms = tuple[int, ...]  # a conjunction of constraints from the pool

NAMED = "named"  # the block of weights that induction fills
EXCEPTIONLESS = 0.98  # of the words that violate a constraint take its process
RULE = 4  # times the usual σ, for such a constraint
ANCHORS = 2  # of a process's constraints, that may grow into conjunctions
LONGEST_CONJUNCTION = 3
ALIKE = 0.5  # the correlation of constraints that are too alike to be adopted together…
SAME = 0.85  # …and to be kept together
CELLS_AT_ONCE = 2_000_000  # which bounds memory
_DISTANCES = {  # from the change
    Topic.ATTRIBUTE: 0,
    **dict.fromkeys((Topic.NEAR, Topic.PROSODY, Topic.LENGTH), 1),
    Topic.MIDDLE: 2,
    **dict.fromkeys((Topic.FAR, Topic.TIER, Topic.ENDING, Topic.SHAPE), 3),
}


class _Gate(NamedTuple):
    """A constraint in the gatekeeper of one process."""

    process: int
    terms: Terms


class _Offer(NamedTuple):
    loss: float  # minus what it shortens the description by
    gate: _Gate


class Induction:
    def __init__(self, joint: Joint, pool: Pool, threshold: Threshold) -> None:
        self._joint, self._pool, self._threshold = joint, pool, threshold
        # Naming a constraint picks it out among all those that are as near and as simple.
        levels = pool.levels(_DISTANCES)
        self._prices = threshold.price(np.bincount(levels).cumsum()[levels])
        self._adopted: list[_Gate] = []
        self._dropped: set[_Gate] = set()
        self._violators = cache(pool.violators)

    def choose(self) -> list[list[Term]]:
        """The conjunctions that the joint model's block NAMED weighs, in order."""
        by_size = np.argsort(self._joint.sizes, kind="stable").tolist()
        # Of two processes, whatever draws words to one keeps them from the other.
        searched = by_size[:1] if len(by_size) == 2 else by_size
        for _ in range(ROUNDS):
            offered = [offer.gate for offer in sorted(self._offers(searched))]
            if not offered:
                break
            searched = sorted({gate.process for gate in offered})
            self._adopt(self._distinct(offered))
            self._exchange()
            self._drop_the_idle()
        return [list(map(self._pool.term, gate.terms)) for gate in self._adopted]

    def _offers(self, searched: Sequence[int]) -> Iterator[_Offer]:
        """The best constraint for each process, alone and within each of its anchors."""
        surplus, variance = self._joint.residuals()
        # No constraint can gain more than all the surprise that is left in a process.
        surprise, inflation = np.abs(surplus).sum(axis=0), self._threshold.inflation
        contexts = []
        for process in searched:
            if surprise[process] * inflation > 2 and self._joint.sizes[process] * inflation > 1.5:
                contexts += [_Gate(process, ()), *self._anchors(process, variance[:, process])]
        size = max(1, CELLS_AT_ONCE // max(len(surplus), len(self._prices)))
        for start in range(0, len(contexts), size):
            batch = contexts[start : start + size]
            within = np.column_stack([self._violators(context.terms) for context in batch])
            processes = [context.process for context in batch]
            table = self._profits(surplus[:, processes] * within, variance[:, processes] * within)
            for context, profits in zip(batch, table, strict=True):
                profits[self._tried(context)] = -np.inf
                best = first_best(profits)
                anchoring = self._threshold.price(ANCHORS + 1) if context.terms else 0
                profit = float(profits[best] - anchoring)
                if profit > 0:
                    terms = tuple(sorted({*context.terms, best}))
                    yield _Offer(-round(profit, 3), _Gate(context.process, terms))

    def _profits(self, surplus: Floats, variance: Floats) -> Floats:
        """From residuals, as words × contexts, to each constraint's gain less its price, as
        contexts × constraints. The weight of the context as a whole is free to move too."""
        both = np.hstack([surplus, variance], dtype=np.float32)
        of_violators, spread = np.hsplit(self._pool.totals(both), 2)
        of_all, whole_spread = np.split(both.sum(axis=0), 2)
        share = np.minimum(spread / (whole_spread + 1e-6), 1)
        gains = self._threshold.gain(of_violators - share * of_all, spread * (1 - share))
        return gains.T - self._prices

    def _tried(self, context: _Gate) -> list[int]:
        """The constraints that would add nothing new to this context."""
        tried = list(context.terms)
        for process, terms in (*self._adopted, *self._dropped):
            if process == context.process and len(terms) == len(context.terms) + 1:
                extra = set(terms).difference(context.terms)
                if len(extra) == 1:
                    tried += extra
        return tried

    def _anchors(self, process: int, variance: Floats) -> list[_Gate]:
        """The strongest constraints of a process that may still grow."""
        strength = {
            gate: abs(self._weight(row)) * np.sqrt(variance @ self._violators(gate.terms))
            for row, gate in enumerate(self._adopted)
            if gate.process == process and len(gate.terms) < LONGEST_CONJUNCTION
        }
        return sorted(strength, key=lambda gate: -strength[gate])[:ANCHORS]

    def _weight(self, row: int) -> float:
        return float(self._joint.gates[NAMED].weights[row, self._adopted[row].process])

    def _distinct(self, offered: Sequence[_Gate]) -> list[_Gate]:
        """The best offer for each process. But words that one process gains, its main rival
        loses, and that needs no second constraint."""
        confusions = self._joint.probabilities.T @ self._joint.derives
        sizes = confusions.sum(axis=1)
        are_rivals = confusions + confusions.T > ALIKE * np.minimum.outer(sizes, sizes) / 2
        best: dict[int, _Gate] = {}
        for gate in offered:
            rivals = (other for other in best.values() if are_rivals[gate.process, other.process])
            if gate.process not in best and all(self._likeness(gate, r) <= ALIKE for r in rivals):
                best[gate.process] = gate
        return list(best.values())

    def _adopt(self, new: Sequence[_Gate]) -> None:
        """One that says nearly the same as an older constraint of its process takes its place."""
        by_process = {gate.process: gate for gate in new}
        replaced = [
            gate
            for gate in self._adopted
            if gate.process in by_process and self._likeness(gate, by_process[gate.process]) >= SAME
        ]
        self._update(replaced, new)

    def _likeness(self, gate: _Gate, other: _Gate) -> float:
        """The size of the correlation between the words that violate the two."""
        first, second = self._violators(gate.terms), self._violators(other.terms)
        in_first, in_second = first.mean(), second.mean()
        spread = np.sqrt(in_first * (1 - in_first) * in_second * (1 - in_second))
        return float(abs((first & second).mean() - in_first * in_second) / (spread or 1))

    def _update(self, dropped: Sequence[_Gate], new: Sequence[_Gate] = ()) -> None:
        """Change the constraints, if there is any change, and fit again."""
        if not (dropped or new):
            return
        weights = {gate: self._weight(row) for row, gate in enumerate(self._adopted)}
        self._dropped.update(dropped)
        self._adopted = [*(gate for gate in self._adopted if gate not in dropped), *new]
        joint = self._joint
        marks = np.empty((len(self._adopted), len(joint.weights)), np.float32)
        gates = Gates([marks.T], np.zeros((len(self._adopted), len(joint.sizes))))
        for row, gate in enumerate(self._adopted):
            marks[row] = self._violators(gate.terms)
            gates.sigma[row, gate.process] = self._sigma_of(gate)
            gates.weights[row, gate.process] = weights.get(gate, 0)
        joint.gates[NAMED] = gates
        joint.fit(ROUGH)

    def _sigma_of(self, gate: _Gate) -> float:
        """A rule with no exceptions may be strong enough to win, however few its words are."""
        joint, process = self._joint, gate.process
        weights = joint.weights * (self._violators(gate.terms) & joint.fits[:, process])
        share = weights @ joint.derives[:, process] / (weights.sum() or 1)
        usual = joint.sizes[process] / joint.weights.sum()
        draws, repels = share >= max(usual, EXCEPTIONLESS), share <= min(usual, 1 - EXCEPTIONLESS)
        return self._threshold.sigma * (RULE if draws or repels else 1)

    def _exchange(self) -> None:
        """An early choice was made before the others were known. So each process may exchange one
        of its constraints for another that would now do its work better."""
        rows = [row for row, gate in enumerate(self._adopted) if len(gate.terms) == 1]
        if not rows:
            return
        old: dict[int, _Gate] = {}  # by process
        new = []
        for row, profits in zip(rows, self._profits(*self._residuals_without(rows)), strict=True):
            gate = self._adopted[row]
            at_present = profits[gate.terms]
            profits[self._tried(_Gate(gate.process, ()))] = -np.inf
            best = first_best(profits)
            if gate.process not in old and profits[best] > max(at_present, 0) + self._prices[best]:
                old[gate.process] = gate
                new.append(_Gate(gate.process, (best,)))
        # Those profits are only estimates, so the exchange is undone if it has not paid.
        before = self._description_length()
        self._update(list(old.values()), new)
        if self._description_length() > before:
            self._update(new, list(old.values()))

    def _description_length(self) -> float:
        prices = sum(self._prices[list(gate.terms)].sum() for gate in self._adopted)
        return prices - self._joint.log_likelihood

    def _residuals_without(self, rows: Sequence[int]) -> tuple[Floats, Floats]:
        """Words × these constraints: the surplus and the variance in the constraint's process, if
        the constraint had no weight."""
        joint = self._joint
        probabilities, derivations = joint.probabilities, joint.derives.sum(axis=1)
        surplus, variance = np.empty((2, len(rows), len(joint.weights)), np.float32)
        for i, row in enumerate(rows):
            process, terms = self._adopted[row]
            share = probabilities[:, process]
            grown = np.where(self._violators(terms), share * np.exp(self._weight(row)), share)
            expected = grown / (1 - share + grown)
            surplus[i] = joint.weights * (joint.derives[:, process] / derivations - expected)
            variance[i] = joint.weights * expected * (1 - expected)
        return surplus.T, variance.T

    def _drop_the_idle(self) -> None:
        """Later constraints may have taken over the work of earlier ones."""
        joint, probabilities = self._joint, self._joint.probabilities
        of_attested = (probabilities * joint.derives).sum(axis=1) + 1e-100
        idle = []
        for row, gate in enumerate(self._adopted):
            words = np.flatnonzero(self._violators(gate.terms))
            # Without the weight, Z would grow by this share, and the attested part of it by that.
            of_z = probabilities[words, gate.process] * np.expm1(self._weight(row))
            of_z = np.maximum(of_z, -1 + 1e-12)
            of_part = of_z * joint.derives[words, gate.process] / of_attested[words]
            loss = np.log1p(of_z) - np.log1p(np.maximum(of_part, -1 + 1e-12))
            if joint.weights[words] @ loss <= self._prices[list(gate.terms)].min():
                idle.append(gate)
        self._update(idle)
