"""The grammars of one step: partners, the user's constraints, induced ones, then resemblance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sublex.arrays import Floats
from sublex.constraints.constraint import Constraint, prior_parameters, violations
from sublex.constraints.forms import Forms
from sublex.constraints.vocabulary import Vocabulary
from sublex.learners.sublexical import priors
from sublex.learners.sublexical.induction import RULE, Induction
from sublex.learners.sublexical.joint import Gates, Joint, Proper
from sublex.learners.sublexical.resemblance import ATTRIBUTE, places
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Situations, Step, partner_marks
from sublex.learners.sublexical.traits import Traits

DECIMALS = 4
FAINT = 0.002  # a trait's weight that is not worth keeping
HANDFUL = 20  # so few pairs are an illustration, and are taken nearer face value
LEAST_MINORITY = 3.5  # words
TAGGED = 3.0  # how much stronger named weights may be where tags all but settle the affixes
TAGGED_SLACK = 10  # times the usual tolerance: with tags, a closer fit predicts no better
MOST_TRUST = 10  # times as much as the same words would get in a large lexicon
SHUFFLES = 19  # that resemblance must beat, which noise does once in twenty times


@dataclass
class Fitting:
    vocabulary: Vocabulary
    given: Sequence[Constraint]
    settings: Settings
    bases: Forms  # of the whole lexicon

    def __post_init__(self) -> None:
        self.constraints = list(self.given)  # then the induced ones, as they come
        self._numbers = {constraint.name: i for i, constraint in enumerate(self.given)}
        self._trust = min(MOST_TRUST, 1 + 2 * (HANDFUL / len(self.bases.words)) ** 2)
        self._scale = (self.settings.method == "joint" and self.settings.sigma) or 1.0
        self._scale *= self._trust**0.5
        self._sigma = self._scale * priors.PRIORS.named * (TAGGED if self.bases.has_tags else 1)

    @property
    def induces(self) -> bool:
        return not self.given if self.settings.induce is None else self.settings.induce

    def grammars(self, step: Step, situations: Situations, joint: Joint) -> list[Grammars]:
        joint.slack = TAGGED_SLACK if self.bases.has_tags else 1
        if situations.taken.size:
            self._add_partners(step, situations, joint)
        named = {"given": self._add_given(joint)}
        joint.fit(tolerance=1e-4)
        traits: list[str] = []
        # Two or three words in a large lexicon cannot pay for any condition.
        if (
            self.induces
            and (joint.weights.sum() - joint.sizes.max()) * self._trust > LEAST_MINORITY
        ):
            induction = Induction(joint, self.vocabulary, step.edges, self._sigma, self._trust)
            named["named"] = induction.choose(self.settings.grammars_proper and step.repeats == 1)
            if self.settings.method == "joint":
                traits = self._add_resemblance(step, situations, joint, bool(named["named"]))
        joint.fit(tolerance=3e-5 if traits else 1e-10)
        return [self._grammars_of(p, joint, named, traits) for p in range(len(joint.sizes))]

    def _add_partners(self, step: Step, situations: Situations, joint: Joint) -> None:
        """A partner whose words all make the same choice gets the room of a rule."""
        marks = partner_marks(situations.taken, step.first + len(step.processes))
        uses = marks.sum(axis=0)[:, None]
        varies = (uses > 1) & (uses < len(situations.taken))
        is_rule = (marks.T @ joint.derives.astype(np.float32) == uses) & (uses > LEAST_MINORITY)
        joint.gates["partners"] = Gates([marks], self._sigma * varies * np.where(is_rule, RULE, 1))

    def _add_given(self, joint: Joint) -> list[Constraint]:
        """Each has a weight in every gatekeeper, and one on derivatives that all share."""
        on_bases = [c for c in self.given if c.judges_bases]
        if on_bases:
            marks = violations(on_bases, joint.candidates.bases).astype(np.float32)
            mus, sigmas = prior_parameters(on_bases, self.settings.mu, self._sigma)
            joint.gates["given"] = Gates(
                [marks], np.outer(sigmas, np.ones(len(joint.sizes))), mus[:, None]
            )
        judging = [c for c in self.given if c.judges_derivatives and self.settings.grammars_proper]
        mus, sigmas = prior_parameters(judging, self.settings.mu, self._sigma)
        for own in zip(
            judging, joint.derivative_marks(judging) if judging else (), sigmas, mus, strict=True
        ):
            if own[1].any():
                joint.propers.append(Proper(*own))
        return on_bases

    def _add_resemblance(
        self, step: Step, situations: Situations, joint: Joint, is_patterned: bool
    ) -> list[str]:
        """A process has a weight for each trait of its own words."""
        traits, believed = Traits(places(*situations, step.edges, learning=True)), priors.PRIORS
        distances, is_spelled = (
            np.array(traits.distances),
            self.vocabulary.inventory.chart.kind == "letters",
        )
        at_the_site = believed.resemblance * (believed.letters if is_spelled else 1)
        by_place = np.where(
            distances == ATTRIBUTE,
            self._sigma / self._scale,
            at_the_site * believed.fading**distances,
        )
        sigma = (self._scale * by_place * np.sqrt(traits.shares)).astype(np.float32)
        # A class that has only one segment in some context says no more than that segment.
        kept = np.union1d(traits.fillers, np.flatnonzero(traits.meanings.sum(axis=0) > 1))
        gates = Gates(
            [traits.cues, traits.meanings[:, kept]],
            np.zeros((len(kept), len(joint.sizes)), np.float32),
        )
        gates.sigma = sigma[kept, None] * (gates.gather(joint.derives.astype(np.float32)) > 0)
        if not (
            is_patterned
            or len(self.bases.words) <= HANDFUL
            or _beats_chance(gates, joint.residuals()[0])
        ):
            return []
        joint.gates["traits"] = gates
        names = list(traits.numbers)
        return [names[t] for t in kept.tolist()]

    def _grammars_of(
        self, p: int, joint: Joint, named: dict[str, list[Constraint]], traits: list[str]
    ) -> Grammars:
        def weights(gates: str, least: float = 10**-DECIMALS) -> dict[int, float]:
            column = joint.gates[gates].weights[:, p] if gates in joint.gates else np.zeros(0)
            rows = np.flatnonzero(np.abs(column) >= least)
            return dict(
                zip(rows.tolist(), column[rows].astype(float).round(DECIMALS).tolist(), strict=True)
            )

        gatekeeper: dict[int, float] = {}
        for gates, constraints in named.items():
            for row, weight in weights(gates).items():
                number = self._number(constraints[row])
                gatekeeper[number] = round(gatekeeper.get(number, 0) + weight, DECIMALS)
        proper = {
            self._number(own.constraint): round(own.weight, DECIMALS)
            for own in joint.propers
            if own.marks[:, p].any() or self._number(own.constraint) >= len(self.given)
        }
        resemblance = {traits[row]: weight for row, weight in weights("traits", FAINT).items()}
        bias = round(float(joint.bias[p]), DECIMALS)
        return Grammars(
            bias,
            gatekeeper,
            proper,
            joint.converged,
            weights("partners"),
            resemblance,
        )

    def _number(self, constraint: Constraint) -> int:
        if constraint.name not in self._numbers:
            self._numbers[constraint.name] = len(self.constraints)
            self.constraints.append(constraint)
        return self._numbers[constraint.name]


def _beats_chance(gates: Gates, residuals: Floats) -> bool:
    """Whether words that share traits surprise the model in the same way: more so than if each
    word's surprise had a random sign."""
    sigma = gates.sigma.max(axis=1, keepdims=True)
    signs = np.random.default_rng(0).choice([-1, 1], (SHUFFLES, len(residuals), 1))
    agreement = []
    for flipped in (residuals, *(own * residuals for own in signs)):
        centred = (flipped - flipped.mean(axis=0)).astype(np.float32)
        agreement.append(np.square(sigma * gates.gather(centred)).sum())
    return bool(np.argmax(agreement) == 0)
