"""Learn how words alternate, and predict what speakers do with new words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sublex.errors import SublexError

if TYPE_CHECKING:
    from sublex.api import (
        check,
        evaluate,
        example,
        index,
        learn,
        load,
        paradigms,
        predict,
        rank,
        typology,
        wugs,
    )

__version__ = "0.2.0"
__all__ = [
    "SublexError",
    "check",
    "evaluate",
    "example",
    "index",
    "learn",
    "load",
    "paradigms",
    "predict",
    "rank",
    "typology",
    "wugs",
]


def __getattr__(name: str) -> Any:
    """The API loads when it is first used, so that `sublex --help` is quick."""
    if name not in __all__:
        raise AttributeError(f"module 'sublex' has no attribute {name!r}")
    return getattr(import_module("sublex.api"), name)
