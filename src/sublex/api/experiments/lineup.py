"""The models that are compared, each under its name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

from sublex.api.arguments import as_list
from sublex.api.lexicons.model import Model
from sublex.api.loading import opened
from sublex.errors import InputError, Progress, listing
from sublex.formats.source import Source
from sublex.learners.experiments.predictors import LearnedPredictor, Predictor
from sublex.learners.experiments.rivals import RIVALS
from sublex.learners.lexicon import Learned
from sublex.learners.validation import learner_of

# Two models are of one language if they share so many bases, or the operations of so many pairs.
SHARED_BASES, SHARED_OPERATIONS = 0.1, 0.5
SHARED_SEGMENTS = 0.9  # of the first model's, that the second must be able to read


def of_pairs(model: Any, refusal: str) -> Model:
    """`refusal` says why a model of paradigms will not do."""
    model = opened(model)
    if not isinstance(model, Model):
        raise InputError(f"{refusal} For a wug test, learn two of its cells with --cells.")
    return model


@dataclass
class Lineup:
    predictors: dict[str, Predictor] = field(default_factory=dict)
    models: list[Model] = field(default_factory=list)  # those that were given
    cited: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, main: Model, against: Any, without: Sequence[str], progress: Progress) -> "Lineup":
        """`against` is a model, its file or a built-in rival; or a list or dictionary of them."""
        lineup, learned = cls(), main.learned
        lineup._add_model(main, main, "")
        for name, other in _named(against):
            if isinstance(other, str) and other.lower() in RIVALS:
                progress(f"Training {other.lower()}")
                lineup._add(name or other.lower(), RIVALS[other.lower()](learned.lexicon()))
                lineup.cited.append(other.lower())
            else:
                model = of_pairs(other, "A model of paradigms cannot be compared with another.")
                _check_related(main, model)
                lineup._add_model(model, main, name)
        for attribute in without:
            progress(f"Learning without {attribute}")
            lineup._add(f"without {attribute}", LearnedPredictor(_without(learned, attribute)))
        return lineup

    @property
    def attributes(self) -> list[str]:
        by_model = (model.learned.attributes for model in self.models)
        return list(dict.fromkeys(chain.from_iterable(by_model)))

    @property
    def sources(self) -> dict[str, Source]:
        first, *others = self.models
        sources = dict(first.sources)
        for number, model in enumerate(others, 2):
            sources |= {f"{role} {number}": source for role, source in model.sources.items()}
        return sources

    def _add_model(self, model: Model, main: Model, name: str) -> None:
        predictor = LearnedPredictor(model.learned, main.learned.transcription)
        self._add(name or _name_of(model), predictor)
        self.models.append(model)
        self.cited += model.methods

    def _add(self, name: str, predictor: Predictor) -> None:
        distinct, number = name, 1
        while distinct in self.predictors:
            number += 1
            distinct = f"{name} {number}"
        self.predictors[distinct] = predictor


def _named(against: Any) -> list[tuple[str, Any]]:
    if isinstance(against, Mapping):
        return [(str(name), model) for name, model in against.items()]
    return [("", model) for model in as_list(against) if model is not None]


def _name_of(model: Model) -> str:
    """Its file, or the folder of a model.json; else what sets it apart."""
    if "model" in model.sources:
        path = Path(model.sources["model"].name)
        return (path.parent.name if path.stem == "model" else path.stem) or "model"
    attributes = model.learned.attributes
    return f"with {listing(attributes)}" if attributes else model.methods[0]


def _check_related(main: Model, other: Model) -> None:
    if not _are_related(main.learned, other.learned):
        raise InputError(
            f"The models of {main.title} and {other.title} were learned from unrelated data: "
            "they share too few words, operations or segments. Compare models of one lexicon."
        )


def _are_related(first: Learned, second: Learned) -> bool:
    chart, inventory = second.transcription.notation.chart, first.transcription.inventory
    readable = [chart.features(inventory.symbols[n]) is not None for n in inventory.attested]
    if sum(readable) < SHARED_SEGMENTS * len(readable):
        return False
    bases = _shared([row.base for row in first.training], [row.base for row in second.training])
    homes = _shared([row.home for row in first.training], [row.home for row in second.training])
    return max(bases) >= SHARED_BASES or min(homes) >= SHARED_OPERATIONS


def _shared(first: list[str], second: list[str]) -> list[float]:
    """The share of each list that the other has too."""
    common = set(first).intersection(second) - {""}
    return [sum(map(common.__contains__, values)) / len(values) for values in (first, second)]


def _without(model: Learned, attribute: str) -> Learned:
    if attribute not in model.attributes:
        known = listing(model.attributes) or "none"
        raise InputError(f'The model has no attribute "{attribute}". It has: {known}.')
    given = model.constraints[: model.settings["given_constraints"]]
    if any(f"{{{attribute}=" in constraint.text.replace(" ", "") for constraint in given):
        raise InputError(
            f"A constraint refers to {attribute}. Learn without it, and use --against."
        )
    kept = tuple(name for name in model.attributes if name != attribute)
    return learner_of(model)(replace(model.lexicon(), attributes=kept))
