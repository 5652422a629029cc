"""The two ways of fitting the grammars."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import Forms
from sublex.constraints.vocabulary import Vocabulary
from sublex.learners.sublexical import paper
from sublex.learners.sublexical.grammar_fitting import GrammarFitter
from sublex.learners.sublexical.observations import Observations, with_shared_words
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import Grammars, Step
from sublex.learners.sublexical.unsettled import unbounded_notices

INDUCTION_IS_OFF = (
    "Only your constraints were weighed: none were induced. --induce adds induced ones to them."
)


class Method(ABC):
    has_resemblance = False

    def __init__(
        self, vocabulary: Vocabulary, given: Sequence[Constraint], settings: Settings, bases: Forms
    ) -> None:
        self._given, self._settings = given, settings
        self._fitter = GrammarFitter(
            vocabulary, given, settings, bases, self._scale(), self.has_resemblance
        )

    @property
    def induced(self) -> dict[int, Constraint]:
        """The constraints that have been induced so far, by their numbers."""
        return self._fitter.induced

    def _scale(self) -> float:
        """What multiplies every σ of the joint model."""
        return 1.0

    @abstractmethod
    def grammars(self, steps: Sequence[Observations]) -> Iterator[list[Grammars]]:
        """Those of each step's processes, one step at a time."""

    @abstractmethod
    def notices(self, steps: Sequence[Step], observed: Sequence[Observations]) -> Iterator[str]: ...


class JointMethod(Method):
    has_resemblance = True

    def _scale(self) -> float:
        return self._settings.sigma or 1.0

    def grammars(self, steps: Sequence[Observations]) -> Iterator[list[Grammars]]:
        samples = with_shared_words([observations.sample() for observations in steps])
        return map(self._fitter.grammars, steps, samples)

    def notices(self, steps: Sequence[Step], observed: Sequence[Observations]) -> Iterator[str]:
        if self._given and self._settings.induce is None:
            yield INDUCTION_IS_OFF


class PaperMethod(Method):
    """It has one step, of whole operations. The joint model serves only to induce constraints."""

    def grammars(self, steps: Sequence[Observations]) -> Iterator[list[Grammars]]:
        (observations,) = steps
        if self._fitter.induces:
            self._fitter.grammars(observations, observations.sample())
        yield list(paper.train(observations, observations.marks_with(self.induced), self._settings))

    def notices(self, steps: Sequence[Step], observed: Sequence[Observations]) -> Iterator[str]:
        return unbounded_notices(steps[0], observed[0], self._settings)


METHODS: dict[str, type[Method]] = {"joint": JointMethod, "paper": PaperMethod}
