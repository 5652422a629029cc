"""Reading each kind of file as its command would, and noting what is found."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from sublex.api.arguments import as_list, follows, given_sources, sort_options
from sublex.api.checking.result import Check
from sublex.api.inflecting import Paradigms
from sublex.api.lexicons.model import Model
from sublex.api.loading import load
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, SublexError, counted
from sublex.formats.layout import Layout
from sublex.formats.lexicons.constraints import read_constraints
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.features import read_chart
from sublex.formats.lexicons.pairs import LexiconReading, pair_table, read_lexicon, read_pairs
from sublex.formats.lexicons.wugs import find_wug_column, read_wugs
from sublex.formats.paradigms.assembly import ParadigmTable
from sublex.formats.paradigms.reading import read_newcomers, read_paradigms, with_package_files
from sublex.formats.recognition import recognise
from sublex.formats.responses.reading import ROLES, read_responses, response_scale
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import find_columns
from sublex.formats.tableaux.praat import PraatChoice, is_praat_file
from sublex.formats.tableaux.reading import TableauxOptions, read_tableaux
from sublex.formats.tables.header import find_table
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Sheet, read_sheet
from sublex.options.checking import CHECK
from sublex.report import readings as views
from sublex.report.table import Table


@dataclass
class _Asked:
    source: Source
    layout: Layout
    praat: PraatChoice
    model: Model | Paradigms | Check | None
    conditions: list[str]

    def sheet(self) -> Sheet:
        return read_sheet(
            self.source, self.layout.encoding, self.layout.sheet, self.layout.spelling
        )

    def expected(self) -> Expected:
        if self.model is None or isinstance(self.model, Paradigms) or not self.model.expected:
            raise InputError(f"To read {self.source.name}, give a --model of word pairs.")
        return self.model.expected


@follows(CHECK)
def check(
    file: Any,
    *,
    kind: str | None = None,
    features: Any = None,
    model: Any = None,
    winners: Any = None,
    distribution: str | None = None,
    grammar: str | None = None,
    by: str | Sequence[str] = (),
    **options: Any,
) -> Check:
    """By default the `kind` is recognised, and paradigms are taken for pairs. `model` is a model,
    its file, or the check of a lexicon."""
    (layout,) = sort_options(options, Layout)
    sources = given_sources(file=file, features=features, winners=winners)
    if not isinstance(model, Model | Paradigms | Check | None):
        model = load(model)
    praat = PraatChoice(sources.get("winners"), distribution, grammar)
    asked = _Asked(sources["file"], layout, praat, model, as_list(by))
    result = Check(sources, Path(asked.source.name).name)
    try:
        _READERS[kind or recognise(asked.source, layout)](asked, result)
    except SublexError as error:
        result.problems = list(error.problems)
        if kind not in ("features", "constraints", "tableaux"):
            with suppress(SublexError):  # the columns, for answering a question about them
                result.note_columns(pair_table(asked.sheet(), layout))
    return result


def _pairs(asked: _Asked, result: Check) -> None:
    reading = read_pairs(asked.source, result.sources.get("features"), asked.layout)
    _note_lexicon(result, reading, "pair", reading.statement)
    lexicon = reading.lexicon
    if reading.long_roles:
        result.note_roles(reading.long_roles)
    if not reading.problems:
        result.expected = Expected.of(lexicon, asdict(asked.layout), lambda: lexicon)


def _paradigms(asked: _Asked, result: Check) -> None:
    sources = with_package_files(result.sources | {"table": asked.source}, asked.layout)
    paradigms, (table,) = read_paradigms(sources, asked.layout)
    _note_paradigms(result, table)
    forms: Counter[str] = Counter()
    gaps: Counter[str] = Counter()
    for lexeme in paradigms.lexemes:
        forms.update(lexeme.forms.keys())
        gaps.update(lexeme.gaps)
    rows = [(cell, forms[cell], gaps[cell]) for cell in paradigms.cells]
    result.details = {"cells": Table("Cells", ["cell", "forms", "gaps"], rows)}
    result.headline = (
        f"Paradigms: {counted(forms.total(), 'form')} and {counted(gaps.total(), 'gap')}."
    )


def _words(asked: _Asked, result: Check) -> None:
    layout = asked.layout
    if isinstance(asked.model, Paradigms):
        newcomers = read_newcomers(asked.source, asked.model.learned.paradigms, layout)
        _note_paradigms(result, newcomers)
        result.headline = f"{counted(len(newcomers.lexemes), 'lexeme')}."
    elif asked.model is not None:
        wugs = read_wugs(asked.source, asked.expected(), layout)
        result.notices, result.read = wugs.notices, [wugs.statement]
        result.headline = f"{counted(len(wugs.entries), 'word')}."
        if wugs.roles:
            result.note_roles(wugs.roles)
    else:
        table = find_table(asked.sheet(), layout.header, layout.column_names, words=1)
        roles = Roles(table, layout.given("base"), layout.spelling)
        find_wug_column(roles)
        count = counted(len(table.rows), "word")
        statement = roles.statement(count, f"from {roles['base']}", carries=True)
        roles.columns["derivative"] = roles["base"]
        reading = read_lexicon(roles, result.sources.get("features"), layout)
        _note_lexicon(result, reading, "word", statement)


def _responses(asked: _Asked, result: Check) -> None:
    layout = asked.layout
    if asked.model is not None:
        responses = read_responses(asked.source, asked.expected(), layout, (), asked.conditions)
        result.notices, result.read = responses.notices, [responses.statement]
        result.headline = f"{counted(len(responses.table.rows), 'response')}."
        result.note_roles(responses.roles)
        return
    table = find_table(asked.sheet(), layout.header, layout.column_names)
    scale = response_scale(Roles(table, layout.given(*ROLES), layout.spelling))
    statement = scale.statement()
    reading = read_lexicon(scale.roles, result.sources.get("features"), layout)
    _note_lexicon(result, reading, "response", statement)
    del result.details["duplicates"]
    for row in table.rows:
        try:
            scale.value(row)
        except InputError as error:
            result.problems += error.problems


def _features(asked: _Asked, result: Check) -> None:
    layout = asked.layout
    chart = read_chart(asked.source, layout.encoding, layout.nucleus_feature, result.notices)
    result.headline = (
        f"A feature table: {counted(len(chart.rows), 'segment')} and "
        f"{counted(len(chart.names), 'feature')}."
    )
    result.details = {"features": views.feature_table(chart)}


def _constraints(asked: _Asked, result: Check) -> None:
    expected = asked.expected()
    vocabulary = Vocabulary(expected.transcription, expected.attributes)
    constraints = read_constraints(asked.source, vocabulary, asked.layout.encoding)
    result.headline = f"{counted(len(constraints), 'constraint')}."


def _tableaux(asked: _Asked, result: Check) -> None:
    if not is_praat_file(asked.source, asked.layout.encoding):
        columns = find_columns(asked.sheet())
        constraints = {column.index: "constraint" for column in columns.constraints}
        result.note_roles(columns.roles, constraints)
    options = TableauxOptions(asked.layout.encoding, asked.layout.sheet, asked.praat)
    reading = read_tableaux(asked.source, options)
    tableaux, result.notices, result.read = reading.tableaux, reading.notices, [reading.statement]
    result.headline = (
        f"Tableaux: {counted(len(tableaux.inputs), 'input')}, "
        f"{counted(len(tableaux.candidates), 'candidate')} and "
        f"{counted(len(tableaux.constraints), 'constraint')}."
    )
    result.families = list(zip(tableaux.constraints, tableaux.families, strict=True))
    result.details = {"constraints": views.family_table(tableaux, reading.inferred)}


def _note_lexicon(result: Check, reading: LexiconReading, noun: str, statement: str) -> None:
    lexicon, columns = reading.lexicon, reading.roles.table.columns
    result.problems, result.notices, result.read = reading.problems, reading.notices, [statement]
    result.note_roles(reading.roles)
    count = counted(len(lexicon.entries), noun)
    result.headline = f"{count}, {views.transcription_summary(lexicon)}."
    samples = [next(filter(None, column.cells), "") for column in columns]
    result.details = {
        "columns": views.column_table(result.columns, result.roles, lexicon, samples),
        **views.word_tables(lexicon),
    }


def _note_paradigms(result: Check, table: ParadigmTable) -> None:
    result.notices, result.read = table.notices, [table.statement]
    result.note_roles(table.typed.roles, {slot.column: "forms" for slot in table.typed.slots})


_READERS = {
    "pairs": _pairs,
    "paradigms": _paradigms,
    "words": _words,
    "responses": _responses,
    "features": _features,
    "constraints": _constraints,
    "tableaux": _tableaux,
}
