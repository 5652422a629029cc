"""Constraint induction. A few strong constraints are chosen for each sublexicon, round by round,
by how much they would improve the joint model. Many weak tendencies then smooth it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sublex.arrays import Bools, Floats
from sublex.constraints.pool import Pool, constraint_of, term_columns
from sublex.constraints.templates import Kind, sequences
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import Progress
from sublex.learners.joint import Gate, Joint, Proper

Terms = tuple[int, ...]  # a conjunction of constraints from the pool

ROUNDS = 5
RULE, EXCEPTIONLESS = 0.8, 0.998  # the share of its words that a rule, or one on a tier, must get
DAMPING = 0.1  # keeps a few surprising words from promising too much
FIRST_TIER_ROUND = 3  # a special tier must explain what simpler constraints could not
CHOICES_A_ROUND = 2  # for each sublexicon
ANCHORS = 3  # of a sublexicon's constraints, that may grow into conjunctions
LONGEST_CONJUNCTION = 3
DERIVATIVES_SEARCHED = 8  # the largest sublexicons
COLUMNS_AT_ONCE = 4_000_000  # cells, which bounds memory


@dataclass(frozen=True)
class Beliefs:
    """One set of defaults for every language. docs/results.md says how they were chosen."""

    # The gain in log-likelihood that a constraint must promise, and what is added to that for a
    # conjunction, for a place one step from the change, and for one further off (twice for a tier).
    price: float = 2.5
    conjunction_price: float = 2
    middle_price: float = 1
    far_price: float = 4
    rule_price: float = 10  # instead of `price`, for a constraint whose words nearly all agree
    # σ of a chosen constraint in a sublexicon of 100 pairs, and in the sublexicons that did not
    # choose it.
    sigma: float = 2
    shared: float = 0.4
    # σ of the weak tendencies: all the classes at a near place, one segment or ending, the size
    # and shape of the word, and an attribute. One step further off, they are `middle` times that.
    classes: float = 0.5
    segment: float = 0.15
    shape: float = 0.08
    attribute: float = 1
    middle: float = 0.4
    # With a sublexicon's size, chosen constraints loosen and tendencies tighten, by these powers.
    size_exponent: float = 1 / 3
    tendency_exponent: float = -0.2
    handful: float = 40  # so few pairs are an illustration, and are taken nearer face value
    rare_share: float = 0.006  # speakers seldom extend a pattern that is rarer than this


BELIEFS = Beliefs()


def strong_sigmas(joint: Joint, scale: float) -> Floats:
    """By sublexicon: more words can support stronger generalisations."""
    return (
        scale * _trust(joint) * BELIEFS.sigma * ((joint.sizes + 1) / 100) ** BELIEFS.size_exponent
    )


def productivity(joint: Joint) -> Floats:
    """What is added to each sublexicon's bias: next to nothing, unless the sublexicon is rare."""
    sizes = joint.sizes + 0.1
    return 2 * np.log(sizes / (sizes + BELIEFS.rare_share * joint.weights.sum()))


def _trust(joint: Joint) -> float:
    return 1 + BELIEFS.handful / len(joint.weights)


class Induction:
    def __init__(
        self, joint: Joint, vocabulary: Vocabulary, edges: Sequence[str], scale: float
    ) -> None:
        self._joint, self._vocabulary, self._scale = joint, vocabulary, scale
        self._pool = Pool(vocabulary, joint.candidates.bases, edges)
        self._sigmas = strong_sigmas(joint, scale)
        self._trust = _trust(joint)
        prices = {
            Kind.MIDDLE: BELIEFS.middle_price,
            Kind.LENGTH: BELIEFS.middle_price,
            Kind.TIER: 2 * BELIEFS.far_price,
        }
        prices |= dict.fromkeys((Kind.FAR, Kind.SHAPE, Kind.ENDING), BELIEFS.far_price)
        # Of constraints that do equally well, the first in the pool is the simplest.
        order = np.linspace(0, 0.01, len(self._pool.kinds))
        self._prices = (
            np.array([prices.get(kind, 0) for kind in self._pool.kinds]) + order
        ) / self._trust
        self._on_tiers = np.array([kind == Kind.TIER for kind in self._pool.kinds])
        self._gates: dict[Terms, int] = {}
        self._rules: set[tuple[Terms, int]] = set()

    def choose(self, progress: Progress, propers: bool) -> None:
        for number in range(1, ROUNDS + 1):
            progress(f"Inducing constraints, round {number}")
            self._joint.fit(tolerance=1e-4)
            if not self._round(number >= FIRST_TIER_ROUND) and number >= FIRST_TIER_ROUND:
                break
        if propers:
            self._joint.fit(tolerance=1e-4)
            self._choose_on_derivatives()

    def _residuals(self) -> tuple[Floats, Floats]:
        """Observed minus expected, and the curvature, for each base and sublexicon."""
        joint, expected = self._joint, self._joint.probabilities
        observed = expected * joint.derives
        observed /= np.maximum(observed.sum(axis=1, keepdims=True), 1e-300)
        curvature = expected * (1 - expected) + DAMPING * np.abs(observed - expected)
        return joint.weights[:, None] * (observed - expected), joint.weights[:, None] * curvature

    def _round(self, tiers: bool) -> bool:
        prices = np.where(self._on_tiers & (not tiers), np.inf, self._prices)[:, None]
        residuals, curvature = self._residuals()
        everyone = range(len(self._sigmas))
        contexts = [
            (anchor, s) for s in everyone for anchor in [(), *self._anchors(s, curvature[:, s])]
        ]
        offers: list[list[tuple[float, Terms]]] = [[] for _ in everyone]
        rules: list[list[tuple[float, Terms]]] = [[] for _ in everyone]
        step = max(1, COLUMNS_AT_ONCE // max(len(residuals), len(self._prices)))
        for batch in (contexts[i : i + step] for i in range(0, len(contexts), step)):
            within = np.array([self._pool.violators(anchor) for anchor, _ in batch]).T
            own = [s for _, s in batch]
            extra = BELIEFS.conjunction_price * np.array([bool(anchor) for anchor, _ in batch])
            slopes, curves = (
                (a[:, own] * within).astype(np.float32) for a in (residuals, curvature)
            )
            gains = self._gains(
                self._pool.totals(slopes), self._pool.totals(curves), slopes, curves
            )
            _note(offers, batch, gains - prices - (BELIEFS.price + extra) / self._trust, 8)
            gains = self._rule_gains(within, own)
            _note(
                rules,
                batch,
                gains - self._prices[:, None] - (BELIEFS.rule_price + extra) / self._trust,
                1,
            )
        adopted = [self._adopt(s, offers[s], rules[s]) for s in everyone]
        return any(adopted)

    def _gains(self, slope: Floats, curve: Floats, slopes: Floats, curves: Floats) -> Floats:
        """One Newton step for a new weight, with the weight of its context free to move too."""
        share = curve / (curves.sum(axis=0) + 1e-6)
        stiffness = (self._scale * self._trust * BELIEFS.sigma) ** -2
        return (
            (slope - share * slopes.sum(axis=0)) ** 2
            / (curve * np.maximum(1 - share, 0) + stiffness)
            / 2
        )

    def _rule_gains(self, within: Bools, own: list[int]) -> Floats:
        """The gain from matching the share of an operation among words that nearly all take it."""
        joint = self._joint
        right = (joint.probabilities * joint.derives).sum(axis=1, keepdims=True)
        words = within * joint.weights[:, None] * joint.candidates.fits[:, own]
        shares = (
            1,
            joint.derives[:, own],
            np.where(joint.derives[:, own], right, joint.probabilities[:, own]),
        )
        n, seen, expected = (
            self._pool.totals((words * share).astype(np.float32)) for share in shares
        )
        gains = np.zeros(n.shape)
        cells = (
            (seen > np.where(self._on_tiers, EXCEPTIONLESS, RULE)[:, None] * n)
            & (seen > 2.5 / self._trust)
            & (seen > expected + 1e-3)
        )
        for count, guess in (
            (seen[cells], expected[cells]),
            ((n - seen)[cells], (n - expected)[cells]),
        ):
            gains[cells] += count * np.log(np.maximum(count, 1e-9) / np.maximum(guess, 1e-9))
        return gains

    def _anchors(self, s: int, curvature: Floats) -> list[Terms]:
        joint = self._joint
        strength = {
            terms: abs(joint.gate_weights[1 + gate, s])
            * np.sqrt(curvature @ joint.gates[gate].violations)
            for terms, gate in self._gates.items()
            if joint.gates[gate].sigma[s] and len(terms) < LONGEST_CONJUNCTION
        }
        return sorted(strength, key=lambda terms: -strength[terms])[:ANCHORS]

    def _adopt(
        self, s: int, offers: list[tuple[float, Terms]], rules: list[tuple[float, Terms]]
    ) -> bool:
        """The best new rule, and the best offers that do not say much the same as each other."""
        rule = [terms for _, terms in sorted(rules)[:1] if (terms, s) not in self._rules]
        for terms in rule:
            self._rules.add((terms, s))
            self._gate(terms).sigma[s] = max(
                self._scale * self._trust * BELIEFS.sigma, self._sigmas[s]
            )
        taken: list[Floats] = []
        for _, terms in sorted(offers):
            if len(taken) == CHOICES_A_ROUND:
                break
            violators = self._pool.violators(terms)
            column = violators - violators.mean()
            column /= np.linalg.norm(column) or np.inf
            is_new = terms not in self._gates or not self._gate(terms).sigma[s]
            if is_new and column.any() and all(abs(column @ other) <= 0.5 for other in taken):
                taken.append(column)
                self._gate(terms).sigma[s] = self._sigmas[s]
        return bool(rule or taken)

    def _gate(self, terms: Terms) -> Gate:
        if terms not in self._gates:
            self._gates[terms] = len(self._joint.gates)
            constraint = constraint_of([*map(self._pool.term, terms)], self._vocabulary)
            self._joint.gates.append(
                Gate(constraint, self._pool.violators(terms), np.zeros(len(self._sigmas)))
            )
        return self._joint.gates[self._gates[terms]]

    def _choose_on_derivatives(self) -> None:
        """Sequences that an operation avoids making, where nothing in the base has explained it."""
        joint, terms = self._joint, list(sequences(self._vocabulary))
        residuals, curvature = self._residuals()
        for s in range(min(DERIVATIVES_SEARCHED, len(self._sigmas))):
            columns = term_columns(terms, self._vocabulary, joint.candidates.derivatives(s))
            slopes, curves = residuals[:, s], curvature[:, s]
            gains = self._gains(columns @ slopes, columns @ curves, slopes, curves)
            if gains.max() > BELIEFS.price + BELIEFS.far_price:
                best = int(gains.argmax())
                constraint = constraint_of([terms[best]], self._vocabulary, "derivative")
                joint.propers.append(
                    Proper(s, [constraint], columns[[best]].T.astype(np.int8), self._sigmas[[s]])
                )

    def add_tendencies(self) -> None:
        by_size = (
            self._scale * self._trust * ((self._joint.sizes + 1) / 100) ** BELIEFS.tendency_exponent
        )
        for gate in map(self._gate, self._gates):
            np.maximum(gate.sigma, BELIEFS.shared * by_size, out=gate.sigma)
        for index, sigma in self._tendencies():
            column = self._pool.violators([index])
            if 0 < column.sum() < len(column):
                constraint = constraint_of([self._pool.term(index)], self._vocabulary)
                self._joint.gates.append(
                    Gate(replace(constraint, sigma=round(sigma, 3)), column, sigma * by_size)
                )

    def _tendencies(self) -> Iterator[tuple[int, float]]:
        """A slot's classes share one allowance, however many features the table has."""
        b = BELIEFS
        whole = dict.fromkeys((Kind.PROSODY, Kind.LENGTH, Kind.SHAPE), b.shape)
        whole |= {Kind.ENDING: b.segment, Kind.ATTRIBUTE: b.attribute}
        by_features = (b.segment, b.classes / self._pool.classes_of_a_segment() ** 0.5)
        nearness = {Kind.NEAR: 1.0, Kind.MIDDLE: b.middle}
        for index, (kind, features) in enumerate(
            zip(self._pool.kinds, self._pool.features, strict=True)
        ):
            if kind in whole:
                yield index, whole[kind]
            elif kind in nearness and features < 2:
                yield index, nearness[kind] * by_features[features]


def _note(
    offers: list[list[tuple[float, Terms]]],
    contexts: Sequence[tuple[Terms, int]],
    gains: Floats,
    most: int,
) -> None:
    """Record each context's best constraints, with minus their gain."""
    for (anchor, s), own in zip(contexts, gains.T, strict=True):
        worthwhile = np.flatnonzero(own > 0)
        for index in worthwhile[np.argsort(-own[worthwhile], kind="stable")[:most]].tolist():
            offers[s].append((-float(own[index]), tuple(sorted({*anchor, index}))))
