"""Models as versioned JSON. Loading builds only the classes listed here, and runs no code."""

import hashlib
import json
from dataclasses import asdict, fields, is_dataclass
from typing import Any

from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, SublexError
from sublex.formats.source import Source
from sublex.grammars.assignment import IndexedGrammar
from sublex.learners.indexed import IndexedModel, Listing
from sublex.learners.lexicon import Learned, Trained
from sublex.learners.sublexical import Grammars, Highlight, SublexicalModel, Sublexicon
from sublex.operations.changes import Change
from sublex.operations.loci import Locus
from sublex.operations.material import Material
from sublex.operations.operation import Operation
from sublex.phonology.chart import Chart
from sublex.phonology.habits import Habits
from sublex.phonology.inventory import Inventory
from sublex.phonology.ipa import ipa_chart
from sublex.phonology.letters import LetterChart
from sublex.phonology.notation import Notation
from sublex.phonology.splitting import Splitter
from sublex.phonology.transcription import Transcription

FORMAT_VERSION = 1
_WORD_FIELDS = ("segments", "source")  # of changes and material


def dump_model(model: Learned, provenance: dict[str, Any]) -> str:
    """A file holds a list of mappings, each from one paradigm cell to another."""
    own = _sublexical(model) if isinstance(model, SublexicalModel) else _indexed(model)  # type: ignore[arg-type]
    mapping = {
        "cells": model.cells,
        "attributes": model.attributes,
        "constraints": [constraint.line for constraint in model.constraints],
        **own,
        "training": model.training,
    }
    content = {
        "settings": model.settings,
        "transcription": _transcription(model.transcription),
        "mappings": [mapping],
    }
    texts = {key: _text(value) for key, value in content.items()}
    head = {
        "format": "sublex model",
        "format_version": FORMAT_VERSION,
        **provenance,
        "notices": model.notices,
    }
    parts = (
        {key: _text(value) for key, value in head.items()}
        | {"checksum": _text(_checksum(texts))}
        | texts
    )
    return "{\n" + ",\n".join(f'"{key}": {text}' for key, text in parts.items()) + "\n}\n"


def _text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def _checksum(texts: dict[str, str]) -> str:
    return hashlib.sha256("".join(texts.values()).encode()).hexdigest()


def load_model(source: Source) -> tuple[Learned, dict[str, Any]]:
    """The model, and what its file says of its making."""
    damaged = InputError(
        f"{source.name} is damaged, or is not a sublex model. "
        "Give the model.json that learn or index wrote."
    )
    try:
        data = json.loads(source.text())
        if data["format_version"] > FORMAT_VERSION:
            damaged = InputError(
                f"{source.name} is from a newer sublex (format {data['format_version']}). "
                "Upgrade sublex to open it."
            )
            raise damaged
        if data["checksum"] != _checksum(
            {key: _text(data[key]) for key in ("settings", "transcription", "mappings")}
        ):
            raise damaged
        return _model(data), {key: data[key] for key in ("sublex_version", "libraries", "inputs")}
    except (SublexError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise damaged from None


def _model(data: dict[str, Any]) -> Learned:
    transcription = _read_transcription(data["transcription"])
    (mapping,) = data["mappings"]
    attributes = tuple(mapping["attributes"])
    shared = {
        "transcription": transcription,
        "constraints": parse_constraints(
            mapping["constraints"], Vocabulary(transcription, attributes)
        ),
        "attributes": attributes,
        "cells": tuple(mapping["cells"]),
        "training": [Trained(*row) for row in mapping["training"]],
        "settings": data["settings"],
        "notices": data["notices"],
    }
    read = {"sublexical": _read_sublexical, "indexed": _read_indexed}[mapping["learner"]]
    return read(mapping, transcription.inventory, shared)


def _transcription(transcription: Transcription) -> dict[str, Any]:
    chart, inventory = transcription.notation.chart, transcription.inventory
    table = (
        {"rows": chart.rows, "empty": chart.empty, "nucleus": chart.nucleus}
        if chart.kind != "ipa"
        else {}
    )
    return {
        "splitter": asdict(transcription.notation.splitter),
        "chart": {"kind": chart.kind, **table},
        "segments": [inventory.symbols[n] for n in inventory.attested],
        "habits": asdict(transcription.habits),
    }


def _read_transcription(data: dict[str, Any]) -> Transcription:
    table = dict(data["chart"])
    kind = table.pop("kind")
    chart = (
        ipa_chart() if kind == "ipa" else {"table": Chart, "letters": LetterChart}[kind](**table)
    )
    splitter = Splitter(**data["splitter"] | {"segments": tuple(data["splitter"]["segments"])})
    return Transcription(Notation(splitter, chart), data["segments"], Habits(**data["habits"]))


def _encode(value: Any, inventory: Inventory) -> Any:
    """An operation or one of its parts, with its class as "kind" and its segments as symbols."""
    if is_dataclass(value):
        own: dict[str, Any] = {field.name: getattr(value, field.name) for field in fields(value)}
        encoded = {
            k: inventory.spell(v) if k in _WORD_FIELDS else _encode(v, inventory)
            for k, v in own.items()
        }
        return {"kind": type(value).__name__, **encoded}
    return [_encode(item, inventory) for item in value] if isinstance(value, tuple) else value


def _kinds(*bases: type) -> dict[str, type]:
    """These classes and all their subclasses, by name."""
    found = {base.__name__: base for base in bases}
    for base in bases:
        found |= _kinds(*base.__subclasses__())
    return found


def _decode(value: Any, inventory: Inventory) -> Any:
    if isinstance(value, dict):
        kind = _kinds(Operation, Change, Locus, Material)[value["kind"]]
        own = {k: v for k, v in value.items() if k != "kind"}
        return kind(
            **{
                k: inventory.word(v) if k in _WORD_FIELDS else _decode(v, inventory)
                for k, v in own.items()
            }
        )
    return tuple(_decode(item, inventory) for item in value) if isinstance(value, list) else value


def _numbered(values: dict[str, Any]) -> dict[int, Any]:
    return {int(key): value for key, value in values.items()}


def _sublexical(model: SublexicalModel) -> dict[str, Any]:
    sublexicons = [
        {
            "description": description,
            "operation": _encode(own.operation, model.transcription.inventory),
            "size": own.size,
            **own.grammars._asdict(),
            "examples": own.examples,
            "highlights": own.highlights,
        }
        for own, description in zip(model.sublexicons, model.descriptions, strict=True)
    ]
    own = {"proven_smallest": model.proven_smallest, "phonotactics": model.phonotactics}
    return {"learner": "sublexical", "sublexicons": sublexicons, **own}


def _read_sublexical(data: dict[str, Any], inventory: Inventory, shared: dict[str, Any]) -> Learned:
    sublexicons = [
        Sublexicon(
            _decode(own["operation"], inventory),
            own["size"],
            Grammars(
                own["bias"],
                _numbered(own["gatekeeper"]),
                _numbered(own["proper"]),
                own["converged"],
            ),
            [(base, derivative) for base, derivative in own["examples"]],
            [Highlight(*highlight) for highlight in own["highlights"]],
        )
        for own in data["sublexicons"]
    ]
    return SublexicalModel(
        **shared,
        sublexicons=sublexicons,
        proven_smallest=data["proven_smallest"],
        phonotactics=_numbered(data["phonotactics"]),
    )


def _indexed(model: IndexedModel) -> dict[str, Any]:
    inventory = model.transcription.inventory
    return {
        "learner": "indexed",
        "operations": [_encode(operation, inventory) for operation in model.operations],
        "sizes": model.sizes,
        "strata": model.strata,
        "grammar": asdict(model.grammar),
        "classes": model.classes,
        "listings": [
            (
                inventory.spell(own.base),
                inventory.spell(own.underlying),
                own.morphemes,
                own.attributes,
                own.ranks,
            )
            for own in model.listings
        ],
        "listed_morphemes": model.listed_morphemes,
    }


def _read_indexed(data: dict[str, Any], inventory: Inventory, shared: dict[str, Any]) -> Learned:
    return IndexedModel(
        **shared,
        operations=[_decode(operation, inventory) for operation in data["operations"]],
        sizes=data["sizes"],
        strata=data["strata"],
        grammar=IndexedGrammar(**data["grammar"]),
        classes=data["classes"],
        listings=[
            Listing(
                inventory.word(base),
                inventory.word(underlying),
                own,
                tuple(values),
                _numbered(ranks),
            )
            for base, underlying, own, values, ranks in data["listings"]
        ],
        listed_morphemes={
            name: _numbered(ranks) for name, ranks in data["listed_morphemes"].items()
        },
    )
