"""What each learner has learned, to and from its record."""

from typing import Any

from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.formats.models import schema
from sublex.formats.models.operations import record_operation, restore_operation
from sublex.formats.models.transcriptions import restore_transcription
from sublex.grammars.assignment import IndexedGrammar
from sublex.learners.indexed import IndexedModel, Listing
from sublex.learners.lexicon import Learned, Trained
from sublex.learners.sublexical import Grammars, Highlight, SublexicalModel, Sublexicon
from sublex.phonology.inventory import Inventory


def record_mapping(model: Learned) -> schema.Sublexical | schema.Indexed:
    common = {
        "cells": model.cells,
        "attributes": list(model.attributes),
        "constraints": [constraint.line for constraint in model.constraints],
        "columns": list(model.training[0].columns),
        "training": [_record_pair(pair) for pair in model.training],
    }
    if isinstance(model, SublexicalModel):
        return _record_sublexical(model, common)
    assert isinstance(model, IndexedModel)
    return _record_indexed(model, common)


def restore_mapping(saved: schema.Model) -> Learned:
    (mapping,) = saved.mappings
    transcription = restore_transcription(saved.transcription)
    attributes = tuple(mapping.attributes)
    vocabulary = Vocabulary(transcription, attributes)
    common = {
        "transcription": transcription,
        "constraints": parse_constraints(mapping.constraints, vocabulary, typed=False),
        "attributes": attributes,
        "cells": mapping.cells,
        "training": [_restore_pair(pair, mapping.columns) for pair in mapping.training],
        "settings": saved.settings,
        "notices": saved.notices,
    }
    if isinstance(mapping, schema.Sublexical):
        return _restore_sublexical(mapping, transcription.inventory, common)
    return _restore_indexed(mapping, transcription.inventory, common)


def _record_pair(pair: Trained) -> schema.Pair:
    return schema.Pair(
        base=pair.base,
        derivative=pair.derivative,
        home=pair.home,
        note=pair.note,
        cells=list(pair.columns.values()),
        weight=pair.weight,
        underlying=pair.underlying,
        morphemes=pair.morphemes,
    )


def _restore_pair(pair: schema.Pair, columns: list[str]) -> Trained:
    return Trained(
        base=pair.base,
        derivative=pair.derivative,
        home=pair.home,
        note=pair.note,
        columns=dict(zip(columns, pair.cells, strict=True)),
        weight=pair.weight,
        underlying=pair.underlying,
        morphemes=pair.morphemes,
    )


def _record_sublexical(model: SublexicalModel, common: dict[str, Any]) -> schema.Sublexical:
    sublexicons = [
        schema.Sublexicon(
            description=description,
            changes=record_operation(sublexicon.operation, model.transcription.inventory),
            size=sublexicon.size,
            bias=sublexicon.grammars.bias,
            gatekeeper=list(sublexicon.grammars.gatekeeper.items()),
            proper=list(sublexicon.grammars.proper.items()),
            converged=sublexicon.grammars.converged,
            examples=sublexicon.examples,
            highlights=[_copy(shown, schema.Highlight) for shown in sublexicon.highlights],
        )
        for sublexicon, description in zip(model.sublexicons, model.descriptions, strict=True)
    ]
    return schema.Sublexical(
        **common,
        sublexicons=sublexicons,
        proven_smallest=model.proven_smallest,
        phonotactics=list(model.phonotactics.items()),
    )


def _restore_sublexical(
    mapping: schema.Sublexical, inventory: Inventory, common: dict[str, Any]
) -> SublexicalModel:
    sublexicons = [
        Sublexicon(
            operation=restore_operation(saved.changes, inventory),
            size=saved.size,
            grammars=Grammars(
                saved.bias, dict(saved.gatekeeper), dict(saved.proper), saved.converged
            ),
            examples=saved.examples,
            highlights=[_copy(shown, Highlight) for shown in saved.highlights],
        )
        for saved in mapping.sublexicons
    ]
    return SublexicalModel(
        **common,
        sublexicons=sublexicons,
        proven_smallest=mapping.proven_smallest,
        phonotactics=dict(mapping.phonotactics),
    )


def _copy(highlight: Highlight | schema.Highlight, kind: type) -> Any:
    return kind(**{name: getattr(highlight, name) for name in schema.Highlight.__struct_fields__})


def _record_indexed(model: IndexedModel, common: dict[str, Any]) -> schema.Indexed:
    inventory = model.transcription.inventory
    listings = [
        schema.Listing(
            base=inventory.spell(listing.base),
            underlying=inventory.spell(listing.underlying),
            morphemes=listing.morphemes,
            attributes=list(listing.attributes),
            ranks=list(listing.ranks.items()),
        )
        for listing in model.listings
    ]
    return schema.Indexed(
        **common,
        operations=[record_operation(operation, inventory) for operation in model.operations],
        sizes=model.sizes,
        strata=model.strata,
        families=list(model.grammar.families),
        ranks=[list(ranks) for ranks in model.grammar.ranks],
        conflicts=list(model.grammar.conflicts.items()),
        classes=list(model.classes.items()),
        listings=listings,
        listed_morphemes=[
            (morpheme, list(ranks.items())) for morpheme, ranks in model.listed_morphemes.items()
        ],
    )


def _restore_indexed(
    mapping: schema.Indexed, inventory: Inventory, common: dict[str, Any]
) -> IndexedModel:
    listings = [
        Listing(
            base=inventory.word(saved.base),
            underlying=inventory.word(saved.underlying),
            morphemes=saved.morphemes,
            attributes=tuple(saved.attributes),
            ranks=dict(saved.ranks),
        )
        for saved in mapping.listings
    ]
    return IndexedModel(
        **common,
        operations=[restore_operation(changes, inventory) for changes in mapping.operations],
        sizes=mapping.sizes,
        strata=mapping.strata,
        grammar=IndexedGrammar(mapping.families, mapping.ranks, dict(mapping.conflicts)),
        classes=dict(mapping.classes),
        listings=listings,
        listed_morphemes={morpheme: dict(ranks) for morpheme, ranks in mapping.listed_morphemes},
    )
