"""Models as versioned JSON. A file is data: loading it runs no code of its own."""

import hashlib
import json
from typing import TYPE_CHECKING, Any

import msgspec

from sublex.errors import InputError, SublexError
from sublex.formats.models import schema
from sublex.formats.models.mappings import record_mapping, restore_mapping
from sublex.formats.models.migrations import FORMAT_VERSION, STEPS
from sublex.formats.models.transcriptions import record_transcription
from sublex.formats.source import Source
from sublex.learners.lexicon import Learned

if TYPE_CHECKING:  # the code for paradigms is imported only for a model that has them
    from sublex.learners.paradigms.filling import ParadigmModel

_ENVELOPE = ("format", "format_version", "checksum")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_PROVENANCE = ("sublex_version", "libraries", "inputs")


def dump_model(model: "Learned | ParadigmModel", provenance: dict[str, Any]) -> str:
    record = schema.Model(
        **provenance,
        notices=model.notices,
        settings=model.settings,
        transcription=record_transcription(model.transcription),
        mappings=(_recorded(model),),
    )
    checksum = _checksum(msgspec.json.encode(record).decode())
    content = msgspec.to_builtins(record)
    envelope = {"format": "sublex model", "format_version": FORMAT_VERSION, "checksum": checksum}
    lines = [
        f'"{key}": {json.dumps(value, ensure_ascii=False, allow_nan=False)}'
        for key, value in (envelope | content).items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load_model(source: Source) -> tuple["Learned | ParadigmModel", dict[str, Any]]:
    """The model, and what its file says of its making."""
    try:
        text = source.text()
        content = json.loads(text)
        version = content["format_version"]
        if version <= FORMAT_VERSION:
            content = _brought_up_to_date(content, text)
            model = _restored(msgspec.convert(content, schema.Model))
            return model, {key: content[key] for key in _PROVENANCE}
    except (SublexError, msgspec.ValidationError, *_DAMAGE):
        raise InputError(
            f"{source.name} is damaged, or is not a sublex model. "
            "Give the model.json that learn, index or paradigms wrote."
        ) from None
    raise InputError(
        f"{source.name} is from a newer sublex (format {version}). Upgrade sublex to open it."
    )


def _recorded(model: "Learned | ParadigmModel") -> Any:
    if isinstance(model, Learned):
        return record_mapping(model)
    from sublex.formats.models.paradigms import record_paradigms

    return record_paradigms(model)


def _restored(record: schema.Model) -> "Learned | ParadigmModel":
    (mapping,) = record.mappings
    if isinstance(mapping, schema.Paradigms):
        from sublex.formats.models.paradigms import restore_paradigms

        return restore_paradigms(mapping, record)
    return restore_mapping(mapping, record)


def _brought_up_to_date(content: dict[str, Any], text: str) -> dict[str, Any]:
    version = content["format_version"]
    if version > 1 and content["checksum"] != _checksum(text):  # the first step checks its own
        raise ValueError("the checksum is wrong")
    for step in range(version, FORMAT_VERSION):
        content = STEPS[step](content)
    return {key: value for key, value in content.items() if key not in _ENVELOPE}


def _checksum(text: str) -> str:
    """Of what the JSON says, however its keys are ordered or its numbers written."""
    content = json.loads(text, parse_int=_number, parse_float=_number)
    checked = [content[key] for key in ("settings", "transcription", "mappings")]
    return hashlib.sha256(json.dumps(checked, sort_keys=True).encode()).hexdigest()


def _number(text: str) -> float:
    return float(text) + 0.0  # which makes -0.0 plain 0.0
