"""The public API: it joins reading to learning to writing. docs/api.md describes it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sublex.api.bundled import Example, example, examples
    from sublex.api.checking.readers import check
    from sublex.api.checking.result import Check
    from sublex.api.experiments.evaluating import evaluate
    from sublex.api.experiments.evaluation import Evaluation
    from sublex.api.experiments.stimuli import wugs
    from sublex.api.inflecting import Paradigms, paradigms
    from sublex.api.lexicons.indexing import index
    from sublex.api.lexicons.learning import learn
    from sublex.api.lexicons.model import Model
    from sublex.api.loading import load
    from sublex.api.predicting import predict
    from sublex.api.result import Result
    from sublex.api.saving import Predictions
    from sublex.api.tableaux.ranked import RankedTableaux
    from sublex.api.tableaux.ranking import rank
    from sublex.api.tableaux.typologies import Typology, typology
    from sublex.api.tableaux.weighted import WeightedTableaux
    from sublex.formats.source import Source
    from sublex.report.table import Table

__all__ = [
    "Check",
    "Evaluation",
    "Example",
    "Model",
    "Paradigms",
    "Predictions",
    "RankedTableaux",
    "Result",
    "Source",
    "Table",
    "Typology",
    "WeightedTableaux",
    "check",
    "evaluate",
    "example",
    "examples",
    "index",
    "learn",
    "load",
    "paradigms",
    "predict",
    "rank",
    "typology",
    "wugs",
]
_HOMES = {
    "Check": "api.checking.result",
    "Evaluation": "api.experiments.evaluation",
    "Example": "api.bundled",
    "Model": "api.lexicons.model",
    "Paradigms": "api.inflecting",
    "Predictions": "api.saving",
    "RankedTableaux": "api.tableaux.ranked",
    "Result": "api.result",
    "Source": "formats.source",
    "Table": "report.table",
    "Typology": "api.tableaux.typologies",
    "WeightedTableaux": "api.tableaux.weighted",
    "check": "api.checking.readers",
    "evaluate": "api.experiments.evaluating",
    "example": "api.bundled",
    "examples": "api.bundled",
    "index": "api.lexicons.indexing",
    "learn": "api.lexicons.learning",
    "load": "api.loading",
    "paradigms": "api.inflecting",
    "predict": "api.predicting",
    "rank": "api.tableaux.ranking",
    "typology": "api.tableaux.typologies",
    "wugs": "api.experiments.stimuli",
}


def __getattr__(name: str) -> Any:
    """Load no more than is used, so that ranking does not wait for the sublexical learner."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"sublex.{_HOMES[name]}"), name)
