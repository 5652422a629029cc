"""One step from each released format to the next. Steps see only JSON, never today's classes.

To change the format, edit `schema.py`, add a step here, and add fixtures to `tests/models`.
"""

import hashlib
import json
import re
from collections.abc import Callable
from importlib.resources import files
from itertools import chain
from typing import Any

Json = dict[str, Any]


def _from_1(model: Json) -> Json:
    """Format 1 named Python classes, relied on the order of keys, and left out the IPA chart."""
    _check_1(model)
    transcription = model["transcription"]
    splitter = transcription["splitter"]
    splitter["separator"] = " " if splitter.pop("spaced") else ""
    splitter |= {"leading_tones": [], "marks_by_context": False}
    transcription["chart"] = _chart_from_1(transcription["chart"])
    for mapping in model["mappings"]:
        mapping["constraints"] = [_constraint_from_1(line) for line in mapping["constraints"]]
        _training_from_1(mapping)
        if mapping["learner"] == "sublexical":
            _sublexical_from_1(mapping)
        else:
            _indexed_from_1(mapping)
            model["settings"]["given_constraints"] = len(mapping["constraints"])
    return model


def _check_1(model: Json) -> None:
    parts = (model[key] for key in ("settings", "transcription", "mappings"))
    text = "".join(json.dumps(part, ensure_ascii=False) for part in parts)
    if model["checksum"] == hashlib.sha256(text.encode()).hexdigest():
        return
    if list(model) != sorted(model):
        raise ValueError("the checksum is wrong")
    model["notices"].append(
        "The keys of this older model file have been sorted, so its checksum could not be checked."
    )


def _training_from_1(mapping: Json) -> None:
    """Each pair named its other columns."""
    pairs = []
    for base, derivative, home, note, columns, *rest in mapping["training"]:
        names = mapping.setdefault("columns", list(columns))
        pairs.append([base, derivative, home, note, [columns[name] for name in names], *rest])
    mapping["training"] = pairs


def _chart_from_1(chart: Json) -> Json:
    if chart["kind"] == "ipa":
        return json.loads(files(__package__).joinpath("ipa-1.json").read_text(encoding="utf-8"))
    names = list(dict.fromkeys(chain.from_iterable(chart["rows"].values())))
    rows = []
    for symbol, row in chart["rows"].items():
        rows.append([symbol, *(row.get(name, "0") for name in names)])
    return chart | {
        "features": names,
        "shared": {},
        "rows": rows,
        "diacritics": [],
        "synonyms": None,
    }


def _constraint_from_1(line: str) -> str:
    """Matches were counted without overlap."""
    constraint, mark, gloss = line.partition("  // ")
    return f"{constraint} nonoverlapping{mark}{gloss}"


def _sublexical_from_1(mapping: Json) -> None:
    """Each sublexicon was one whole operation. They become the processes of a single step."""
    highlight = ("constraint", "judges", "weight", "members", "violators", "examples")
    mapping["phonotactics"] = _numbered(mapping["phonotactics"])
    for sublexicon in mapping["sublexicons"]:
        sublexicon["changes"] = _tagged(sublexicon.pop("operation")["changes"])
        sublexicon["gatekeeper"] = _numbered(sublexicon["gatekeeper"])
        sublexicon["proper"] = _numbered(sublexicon["proper"])
        sublexicon["highlights"] = [
            dict(zip(highlight, values, strict=True)) for values in sublexicon["highlights"]
        ]
        sublexicon |= {"partners": [], "resemblance": {}, "given": sublexicon["examples"][0][0]}
    processes = mapping["sublexicons"]
    mapping["steps"] = [{"name": "whole", "repeats": 1, "edges": [], "processes": processes}]
    mapping["sublexicons"] = [
        [[number], process["size"], process["examples"]] for number, process in enumerate(processes)
    ]


def _indexed_from_1(mapping: Json) -> None:
    """Stems changed only where an operation changed them, and no tableaux were saved."""
    mapping |= mapping.pop("grammar")
    mapping |= {name: [] for name in ("stem_changes", "base_affixes", "a_priori", "tableaux")}
    mapping["underived_bases"] = 0
    mapping["constraints"] = [_unscoped(line) for line in mapping["constraints"]]
    mapping["operations"] = [_tagged(operation["changes"]) for operation in mapping["operations"]]
    mapping["conflicts"] = list(mapping["conflicts"].items())
    mapping["classes"] = list(mapping["classes"].items())
    mapping["listings"] = [[*word, _numbered(ranks), False] for *word, ranks in mapping["listings"]]
    mapping["listed_morphemes"] = [
        [morpheme, _numbered(ranks)] for morpheme, ranks in mapping["listed_morphemes"].items()
    ]


def _unscoped(line: str) -> str:
    """Indexation had no tableaux for bases, and judged derivatives by a `base:` constraint too."""
    text = re.match(r"base\s*:.*?(?= mu=| sigma=| nonoverlapping| signed)", line)
    named = f"{text[0]} = {line}" if text else line
    return re.sub(r"^(.*? = )base\s*:\s*", r"\1", named, count=1)


def _numbered(values: Json) -> list[list[Any]]:
    return [[int(number), value] for number, value in values.items()]


def _tagged(value: Any) -> Any:
    """The kind "FeatureChange" becomes "feature change", at any depth."""
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if not isinstance(value, dict):
        return value
    tag = re.sub(r"\B(?=[A-Z])", " ", value["kind"]).lower()
    added: Json = {"default": []} if tag == "harmonic" else {}
    return {name: _tagged(field) for name, field in value.items()} | {"kind": tag} | added


STEPS: dict[int, Callable[[Json], Json]] = {1: _from_1}  # by the format that they start from
FORMAT_VERSION = len(STEPS) + 1
