"""The public API: it joins reading to learning to writing. docs/api.md describes it."""

from sublex.api.checking import Check, check
from sublex.api.evaluating import Evaluation, evaluate
from sublex.api.examples import Example, example, examples
from sublex.api.learning import index, learn, load
from sublex.api.model import Model, Predictions
from sublex.api.ranking import RankedTableaux, WeightedTableaux, rank
from sublex.api.result import Result
from sublex.formats.source import Source
from sublex.report.table import Table

__all__ = [
    "Check",
    "Evaluation",
    "Example",
    "Model",
    "Predictions",
    "RankedTableaux",
    "Result",
    "Source",
    "Table",
    "WeightedTableaux",
    "check",
    "evaluate",
    "example",
    "examples",
    "index",
    "learn",
    "load",
    "rank",
]
