"""The grammars of one step: partners, the user's constraints, induced ones, then resemblance."""

import math
from collections.abc import Sequence

import numpy as np

from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import Forms
from sublex.constraints.pool import Pool, constraint_of
from sublex.constraints.vocabulary import Vocabulary
from sublex.learners.sublexical import priors
from sublex.learners.sublexical.design import Gates
from sublex.learners.sublexical.gains import Threshold
from sublex.learners.sublexical.given import GivenWeights
from sublex.learners.sublexical.induction import NAMED, RULE, Induction
from sublex.learners.sublexical.joint import CLOSE, ROUGH, WITH_RESEMBLANCE, WITH_TAGS, Joint
from sublex.learners.sublexical.observations import Observations, Sample
from sublex.learners.sublexical.resemblance import Resemblance
from sublex.learners.sublexical.schemas import induce_schemas
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import DECIMALS, Grammars, Step, partner_marks, saved_weights
from sublex.learners.sublexical.trait_places import places
from sublex.learners.sublexical.traits import Traits
from sublex.operations.processes.discovery import FEW_PAIRS

LEAST_MINORITY = 3.5  # words. Two or three in a large lexicon cannot pay for any condition.
TAGGED_SIGMA_FACTOR = 3.0  # for named weights, where tags all but settle the affixes
MOST_INFLATION = 10
PARTNERS, TRAITS = "partners", "traits"  # blocks of weights


class GrammarFitter:
    """Fits one step after another, and numbers the constraints that they induce."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        given: Sequence[Constraint],
        settings: Settings,
        bases: Forms,
        scale: float,
        with_resemblance: bool,
    ) -> None:
        """`bases` are those of the whole lexicon, and `scale` multiplies every prior's σ."""
        self.induces = not given if settings.induce is None else settings.induce
        self.induced: dict[int, Constraint] = {}  # numbered after the given ones
        self._vocabulary, self._settings = vocabulary, settings
        self._with_resemblance = with_resemblance
        self._numbers = {constraint.name: number for number, constraint in enumerate(given)}
        self._has_few_pairs = len(bases.words) <= FEW_PAIRS
        self._tolerance = WITH_TAGS if bases.has_tags else WITH_RESEMBLANCE
        # A few pairs are an illustration, so each counts as several would in a large lexicon.
        inflation = min(MOST_INFLATION, 1 + 2 * (FEW_PAIRS / len(bases.words)) ** 2)
        self._scale = scale * inflation**0.5
        self._sigma = (
            self._scale * priors.PRIORS.named * (TAGGED_SIGMA_FACTOR if bases.has_tags else 1)
        )
        self._threshold = Threshold(self._sigma, inflation)

    def grammars(self, observations: Observations, sample: Sample) -> list[Grammars]:
        step = observations.step
        if not len(sample.rows):
            return [Grammars()] * len(step.processes)
        joint = Joint(sample.fits, sample.derives, sample.weights)
        self._add_partners(step, sample, joint)
        given = GivenWeights(observations.given_marks, sample, joint, self._settings, self._sigma)
        on_bases: list[Constraint] = []
        on_derivatives: list[Constraint] = []
        resemblance = None
        minority = joint.weights.sum() - joint.sizes.max()
        joint.fit(ROUGH)
        if self.induces and minority * self._threshold.inflation > LEAST_MINORITY:
            on_bases, on_derivatives = self._induce(step, sample, joint)
            resemblance = self._add_resemblance(step, sample, joint, bool(on_bases))
        joint.fit(self._tolerance if resemblance else CLOSE)
        grammars = []
        for process, thinning in enumerate(sample.thinning):
            gatekeeper = given.gatekeeper(process)
            for row, weight in _weights(joint, NAMED, process).items():
                number = self._number(on_bases[row])
                gatekeeper[number] = round(gatekeeper.get(number, 0) + weight, DECIMALS)
            proper = given.proper(process)
            for constraint in on_derivatives:
                weight = joint.shared[constraint.name].weights.item()
                proper[self._number(constraint)] = round(weight, DECIMALS)
            grammars.append(
                Grammars(
                    bias=round(float(joint.bias[process]) + math.log(thinning), DECIMALS),
                    gatekeeper=gatekeeper,
                    proper=proper,
                    converged=joint.converged,
                    partners=_weights(joint, PARTNERS, process),
                    resemblance=resemblance.weights(process) if resemblance else {},
                )
            )
        return grammars

    def _add_partners(self, step: Step, sample: Sample, joint: Joint) -> None:
        """A partner whose words all make the same choice gets the room of a rule."""
        taken = sample.situations.taken
        if not taken.size:
            return
        marks = partner_marks(taken, step.first + len(step.processes))
        uses = marks.sum(axis=0)[:, None]
        varies = (uses > 1) & (uses < len(taken))
        is_rule = (marks.T @ joint.derives.astype(np.float32) == uses) & (uses > LEAST_MINORITY)
        joint.gates[PARTNERS] = Gates([marks], self._sigma * varies * np.where(is_rule, RULE, 1))

    def _induce(
        self, step: Step, sample: Sample, joint: Joint
    ) -> tuple[list[Constraint], list[Constraint]]:
        """The constraints on bases, and those on derivatives."""
        forms, vocabulary = sample.situations.forms, self._vocabulary
        adopted = Induction(joint, Pool(vocabulary, forms, step.edges), self._threshold).choose()
        on_bases = [constraint_of(terms, vocabulary) for terms in adopted]
        if not self._settings.grammars_proper or step.repeats > 1:
            return on_bases, []
        return on_bases, induce_schemas(joint, step.operations, forms, vocabulary, self._threshold)

    def _add_resemblance(
        self, step: Step, sample: Sample, joint: Joint, has_conditions: bool
    ) -> Resemblance | None:
        if not self._with_resemblance:
            return None
        is_spelled = self._vocabulary.inventory.chart.kind == "letters"
        traits = Traits(places(sample.situations, step.edges, learning=True))
        resemblance = Resemblance(traits, joint.derives, self._scale, self._sigma, is_spelled)
        is_expected = has_conditions or self._has_few_pairs
        if not (is_expected or resemblance.beats_chance(joint.residuals().surplus)):
            return None
        joint.gates[TRAITS] = resemblance.gates
        return resemblance

    def _number(self, constraint: Constraint) -> int:
        if constraint.name not in self._numbers:
            self.induced[len(self._numbers)] = constraint
            self._numbers[constraint.name] = len(self._numbers)
        return self._numbers[constraint.name]


def _weights(joint: Joint, block: str, process: int) -> dict[int, float]:
    return saved_weights(joint.gates[block].weights[:, process]) if block in joint.gates else {}
