"""What each learner has learned, to and from its record."""

from typing import Any, cast

import numpy as np

from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.formats.models import schema
from sublex.formats.models.operations import record_operation, restore_operation
from sublex.formats.models.transcriptions import restore_transcription
from sublex.grammars.assignment import IndexedGrammar
from sublex.grammars.tableaux import Tableaux
from sublex.learners.lexicon import Learned, Trained
from sublex.learners.ot.indexed import IndexedModel, Listing
from sublex.learners.ot.stem_changes import StemChange
from sublex.learners.ot.stems import Affixes
from sublex.learners.sublexical.model import SublexicalModel, Sublexicon
from sublex.learners.sublexical.steps import Grammars, Highlight, Process, Step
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


def restore_mapping(mapping: schema.Sublexical | schema.Indexed, saved: schema.Model) -> Learned:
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
    steps = []
    for step in model.steps:
        processes = [
            _record_process(model, p) for p in range(step.first, step.first + len(step.processes))
        ]
        steps.append(schema.Step(step.name, step.repeats, cast(Any, list(step.edges)), processes))
    return schema.Sublexical(
        **common,
        steps=steps,
        sublexicons=[
            schema.Sublexicon(list(sublexicon.path), sublexicon.size, sublexicon.examples)
            for sublexicon in model.sublexicons
        ],
        proven_smallest=model.proven_smallest,
        phonotactics=list(model.phonotactics.items()),
    )


def _record_process(model: SublexicalModel, number: int) -> schema.Process:
    process = model.processes[number]
    grammars = process.grammars
    return schema.Process(
        description=model.name_of(number),
        changes=record_operation(process.operation, model.transcription.inventory),
        size=process.size,
        bias=grammars.bias,
        gatekeeper=list(grammars.gatekeeper.items()),
        proper=list(grammars.proper.items()),
        partners=list(grammars.partners.items()),
        resemblance=dict(grammars.resemblance),
        converged=grammars.converged,
        examples=process.examples,
        given=process.given,
        highlights=[_copy(shown, schema.Highlight) for shown in process.highlights],
    )


def _restore_sublexical(
    mapping: schema.Sublexical, inventory: Inventory, common: dict[str, Any]
) -> SublexicalModel:
    steps, first = [], 0
    for saved in mapping.steps:
        processes = [_restore_process(process, inventory) for process in saved.processes]
        steps.append(Step(saved.name, processes, first, saved.repeats, tuple(saved.edges)))
        first += len(processes)
    return SublexicalModel(
        **common,
        steps=steps,
        sublexicons=[
            Sublexicon(tuple(saved.path), saved.size, saved.examples)
            for saved in mapping.sublexicons
        ],
        proven_smallest=mapping.proven_smallest,
        phonotactics=dict(mapping.phonotactics),
    )


def _restore_process(saved: schema.Process, inventory: Inventory) -> Process:
    grammars = Grammars(
        bias=saved.bias,
        gatekeeper=dict(saved.gatekeeper),
        proper=dict(saved.proper),
        converged=saved.converged,
        partners=dict(saved.partners),
        resemblance=saved.resemblance,
    )
    return Process(
        operation=restore_operation(saved.changes, inventory),
        size=saved.size,
        grammars=grammars,
        examples=saved.examples,
        given=saved.given,
        highlights=[_copy(shown, Highlight) for shown in saved.highlights],
    )


def _copy(highlight: Highlight | schema.Highlight, kind: type) -> Any:
    return kind(**{name: getattr(highlight, name) for name in schema.Highlight.__struct_fields__})


def _record_indexed(model: IndexedModel, common: dict[str, Any]) -> schema.Indexed:
    inventory = model.transcription.inventory
    spell = inventory.spell
    listings = [
        schema.Listing(
            base=spell(listing.base),
            underlying=spell(listing.underlying),
            morphemes=listing.morphemes,
            attributes=list(listing.attributes),
            ranks=list(listing.ranks.items()),
            confined=listing.confined,
        )
        for listing in model.listings
    ]
    return schema.Indexed(
        **common,
        operations=[record_operation(operation, inventory) for operation in model.operations],
        sizes=model.sizes,
        stem_changes=[(spell(old), spell(new)) for old, new in model.stem_changes],
        base_affixes=[(spell(prefix), spell(suffix)) for prefix, suffix in model.base_affixes],
        tableaux=_record_tableaux(model.training_tableaux) if model.training_tableaux else [],
        underived_bases=model.underived_bases,
        strata=model.strata,
        families=list(model.grammar.families),
        ranks=[list(ranks) for ranks in model.grammar.ranks],
        a_priori=list(model.grammar.a_priori),
        conflicts=list(model.grammar.conflicts.items()),
        classes=list(model.classes.items()),
        listings=listings,
        listed_morphemes=[
            (morpheme, list(ranks.items())) for morpheme, ranks in model.listed_morphemes.items()
        ],
    )


def _record_tableaux(tableaux: Tableaux) -> list[schema.Tableau]:
    counts = [count or 0 for count in tableaux.counts.tolist()]
    candidates = list(zip(tableaux.candidates, counts, tableaux.violations.tolist(), strict=True))
    morphemes = tableaux.morphemes or [()] * len(tableaux.inputs)
    return [
        schema.Tableau(
            form, list(morphemes[t]), tableaux.bases.get(t), candidates[tableaux.rows(t)]
        )
        for t, form in enumerate(tableaux.inputs)
    ]


def _restore_tableaux(mapping: schema.Indexed, names: list[str]) -> Tableaux:
    saved = mapping.tableaux
    rows = (candidate for tableau in saved for candidate in tableau.candidates)
    candidates, counts, violations = zip(*rows, strict=True)
    return Tableaux(
        constraints=names,
        families=mapping.families,
        a_priori=tuple(mapping.a_priori),
        inputs=[tableau.input for tableau in saved],
        candidates=list(candidates),
        tableau=np.repeat(np.arange(len(saved)), [len(tableau.candidates) for tableau in saved]),
        counts=np.array(counts, float),
        violations=np.array(violations, np.int16),
        morphemes=[tuple(tableau.morphemes) for tableau in saved],
        bases={
            t: tableau.base_of for t, tableau in enumerate(saved) if tableau.base_of is not None
        },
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
            confined=saved.confined,
        )
        for saved in mapping.listings
    ]
    names = [constraint.name for constraint in common["constraints"]]
    return IndexedModel(
        **common,
        operations=[restore_operation(changes, inventory) for changes in mapping.operations],
        sizes=mapping.sizes,
        stem_changes=[StemChange(*map(inventory.word, sides)) for sides in mapping.stem_changes],
        base_affixes=[Affixes(*map(inventory.word, sides)) for sides in mapping.base_affixes],
        training_tableaux=_restore_tableaux(mapping, names) if mapping.tableaux else None,
        underived_bases=mapping.underived_bases,
        strata=mapping.strata,
        grammar=IndexedGrammar(
            mapping.families, mapping.ranks, dict(mapping.conflicts), tuple(mapping.a_priori)
        ),
        classes=dict(mapping.classes),
        listings=listings,
        listed_morphemes={morpheme: dict(ranks) for morpheme, ranks in mapping.listed_morphemes},
    )
