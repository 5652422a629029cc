"""Operations to and from their records."""

from typing import Any

from sublex.formats.models import schema
from sublex.operations import alternations, autosegmental, changes, loci, material
from sublex.operations.operation import Operation
from sublex.phonology.inventory import Inventory

# A record's fields are filled from the fields of the same names.
CLASSES: dict[type[schema.Tagged], type] = {
    schema.Counted: loci.Counted,
    schema.Nucleus: loci.Nucleus,
    schema.SyllablePart: loci.SyllablePart,
    schema.Foot: loci.Foot,
    schema.Opening: loci.Opening,
    schema.Whole: loci.Whole,
    schema.Consonant: loci.Consonant,
    schema.Searched: loci.Searched,
    schema.Member: loci.Member,
    schema.MemberEdge: loci.MemberEdge,
    schema.Particle: loci.Particle,
    schema.Fixed: material.Fixed,
    schema.Copy: material.Copy,
    schema.Harmonic: material.Harmonic,
    schema.Insertion: changes.Insertion,
    schema.Deletion: changes.Deletion,
    schema.Mutation: changes.Mutation,
    schema.FeatureChange: changes.FeatureChange,
    schema.Metathesis: changes.Metathesis,
    schema.VowelMelody: autosegmental.VowelMelody,
    schema.ProsodicMelody: autosegmental.ProsodicMelody,
    schema.Spreading: autosegmental.Spreading,
    schema.Template: autosegmental.Template,
    schema.Truncation: changes.Truncation,
    schema.Alternation: alternations.Alternation,
    schema.Everywhere: alternations.Everywhere,
}
_RECORDS = {kind: record for record, kind in CLASSES.items()}
_WORD_FIELDS = ("segments", "source", "default", "particles")


def record_operation(operation: Operation, inventory: Inventory) -> list[schema.Change]:
    return _record(operation.changes, inventory)


def restore_operation(records: list[schema.Change], inventory: Inventory) -> Operation:
    return Operation(_restore(records, inventory))


def _record(value: Any, inventory: Inventory) -> Any:
    if isinstance(value, tuple):
        return [_record(item, inventory) for item in value]
    if isinstance(value, str | int):
        return value
    record = _RECORDS[type(value)]
    fields = {}
    for name in record.__struct_fields__:
        field = getattr(value, name)
        fields[name] = (
            _spelled(field, inventory) if name in _WORD_FIELDS else _record(field, inventory)
        )
    return record(**fields)


def _restore(value: Any, inventory: Inventory) -> Any:
    if isinstance(value, list | tuple):
        return tuple(_restore(item, inventory) for item in value)
    if not isinstance(value, schema.Tagged):
        return value
    fields = {}
    for name in value.__struct_fields__:
        field = getattr(value, name)
        fields[name] = (
            _words(field, inventory) if name in _WORD_FIELDS else _restore(field, inventory)
        )
    return CLASSES[type(value)](**fields)


def _spelled(words: str | tuple[str, ...], inventory: Inventory) -> Any:
    return inventory.spell(words) if isinstance(words, str) else [*map(inventory.spell, words)]


def _words(symbols: Any, inventory: Inventory) -> str | tuple[str, ...]:
    is_several = symbols and isinstance(symbols[0], list)
    return tuple(map(inventory.word, symbols)) if is_several else inventory.word(symbols)
