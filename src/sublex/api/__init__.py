"""The public API: it joins reading to learning to writing. docs/api.md describes it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sublex.api.bundled import Example, example, examples
    from sublex.api.checking import Check, check
    from sublex.api.evaluating import evaluate
    from sublex.api.evaluation import Evaluation
    from sublex.api.indexing import index
    from sublex.api.inflecting import Paradigms, paradigms
    from sublex.api.learning import learn
    from sublex.api.loading import load
    from sublex.api.model import Model, Predictions
    from sublex.api.ranking import RankedTableaux, WeightedTableaux, rank
    from sublex.api.result import Result
    from sublex.api.stimuli import wugs
    from sublex.api.typologies import Typology, typology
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
    "rank",
    "typology",
    "wugs",
]
_MODULES = (
    "result",
    "ranking",
    "typologies",
    "model",
    "learning",
    "indexing",
    "inflecting",
    "loading",
    "bundled",
    "checking",
    "stimuli",
    "evaluating",
)  # lightest first


def __getattr__(name: str) -> Any:
    """Load no more than is used, so that ranking does not wait for the sublexical learner."""
    modules = (import_module(f"{__name__}.{own}") for own in _MODULES if name in __all__)
    if home := next((module for module in modules if hasattr(module, name)), None):
        return getattr(home, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
