"""The original learner's JSON configurations."""

import json
from dataclasses import dataclass
from typing import Any

from sublex.errors import InputError, place
from sublex.formats.source import Source
from sublex.operations.alignment import Costs

_FILES = {
    "training": "pairs",
    "testing": "wugs",
    "constraints": "constraints",
    "features": "features",
}
_LEARNER = {
    "minProductiveSize": ("min_size", int),
    "preReductionProductivityThreshold": ("threshold", int),
    "mutationType": ("mutation", str),
    "useGrammarsProper": ("grammars_proper", bool),
    "nucleusFeature": ("nucleus_feature", str),
}
_READ_BELOW = (
    "changeOrientations",
    "disableLastNucleusHypotheses",
    "skipTesting",
    "howMuchTraining",
    "sublexiconSelectionPriorType",
)
_MEANINGLESS = ("default", "verboseReduction")


@dataclass(frozen=True)
class Config:
    files: dict[str, Source]
    options: dict[str, Any]  # fields of Settings and Layout
    notices: list[str]


def read_config(source: Source) -> Config:
    try:
        return _config(source, json.loads(source.text()))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place(source.name, error.lineno)}: {error.msg}. Correct the JSON."
        ) from None
    except (AttributeError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InputError(
            f"{source.name} is not a configuration of the original learner ({error}). "
            "Check its values."
        ) from None


def _config(source: Source, config: dict[str, Any]) -> Config:
    learner, maxent, aligner = (config.get(part) or {} for part in ("learner", "maxent", "aligner"))
    named = {
        _FILES[key]: name
        for key, name in config.get("files", {}).items()
        if key in _FILES and name and isinstance(name, str)
    }
    if learner.get("skipTesting"):
        named.pop("wugs", None)
    options = _learner_options(learner) | _maxent_options(maxent) | {"costs": _costs(aligner)}
    unused = [
        key
        for key, value in learner.items()
        if value and key not in (*_LEARNER, *_READ_BELOW, *_MEANINGLESS)
    ]
    if aligner.get("tolerance"):
        unused.append("tolerance")
    notices = [f'{source.name}: the setting "{key}" is not used.' for key in unused]
    return Config({role: source.beside(name) for role, name in named.items()}, options, notices)


def _learner_options(learner: dict[str, Any]) -> dict[str, Any]:
    options = {name: kind(learner[key]) for key, (name, kind) in _LEARNER.items() if key in learner}
    orientations = learner.get("changeOrientations", {})
    source_oriented = sorted(change for change, way in orientations.items() if way == "source")
    sample = learner.get("howMuchTraining", "all")
    return options | {
        "method": "paper",
        "source_oriented": tuple(source_oriented),
        "last_nucleus": not learner.get("disableLastNucleusHypotheses"),
        "size_prior": learner.get("sublexiconSelectionPriorType") == "empirical",
        "sample": None if sample == "all" else int(sample),
    }


def _maxent_options(maxent: dict[str, Any]) -> dict[str, Any]:
    mu, sigma = 0.0, 1e50  # a prior too wide to have any effect
    if maxent.get("useGaussianPriors", True):
        mu = abs(float(maxent.get("defaultMu", 0)))
        sigma = float(maxent.get("defaultSigma", 100_000))
    return {"mu": mu, "sigma": sigma, "signed": not maxent.get("noPositiveWeights", True)}


def _costs(aligner: dict[str, Any]) -> Costs:
    edits = ("metathesis", "insert_delete", "substitution")
    flat = {edit: float(aligner[edit]) for edit in edits if edit in aligner}
    return Costs(bool(aligner.get("features", True)), **flat)
