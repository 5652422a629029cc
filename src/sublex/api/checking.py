"""`check`: how a file is read, and all its problems at once."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sublex.api.result import Result, given_sources, sort_options
from sublex.errors import InputError, SublexError, counted
from sublex.formats.layout import Layout
from sublex.formats.lexicons.features import read_chart
from sublex.formats.lexicons.pairs import LexiconReading, pair_table, read_lexicon, read_pairs
from sublex.formats.lexicons.wugs import find_wug_column
from sublex.formats.paradigms.reading import read_paradigms, with_package_files
from sublex.formats.recognition import KINDS, recognise
from sublex.formats.responses.reading import ROLES, response_scale
from sublex.formats.source import Source
from sublex.formats.tableaux.reading import TableauxOptions, read_tableaux
from sublex.formats.tables.header import find_table
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Sheet, read_sheet
from sublex.report import readings as views
from sublex.report.page import Section
from sublex.report.table import Table


@dataclass(repr=False)
class Check(Result):
    sources: dict[str, Source]
    title: str
    headline: str = "The file cannot be read."
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)  # the column that plays each role
    found: dict[str, Table] = field(default_factory=dict)

    def summary(self) -> Sequence[Section]:
        return [Section("How it was read", tables=list(self.found.values()))] if self.found else []

    def tables(self) -> dict[str, Table]:
        return self.found

    def to_dict(self) -> dict[str, Any]:
        found = {name: list(table) for name, table in self.found.items()}
        return {
            "summary": self.headline,
            "roles": self.roles,
            **found,
            "notices": self.notices,
            "problems": self.problems,
        }

    def _pairs(self, source: Source, layout: Layout) -> None:
        try:
            reading = read_pairs(source, self.sources.get("features"), layout)
        except SublexError:
            with suppress(SublexError):  # the columns, for answering a question about them
                table = pair_table(_sheet(source, layout), layout)
                self.columns = [column.title for column in table.columns]
            raise
        self._describe(reading, "pair", reading.statement)

    def _paradigms(self, source: Source, layout: Layout) -> None:
        sources = with_package_files(self.sources | {"table": source}, layout)
        paradigms, (table,) = read_paradigms(sources, layout)
        self.notices, self.read = table.notices, [table.statement]
        forms = Counter(cell for lexeme in paradigms.lexemes for cell in lexeme.forms)
        gaps = Counter(cell for lexeme in paradigms.lexemes for cell in lexeme.gaps)
        rows = [(cell, forms[cell], gaps[cell]) for cell in paradigms.cells]
        self.found = {"cells": Table("Cells", ["cell", "forms", "gaps"], rows)}
        self.headline = (
            f"Paradigms: {counted(forms.total(), 'form')} and {counted(gaps.total(), 'gap')}."
        )

    def _words(self, source: Source, layout: Layout) -> None:
        table = find_table(_sheet(source, layout), layout.header, layout.column_names, words=1)
        roles = Roles(table, layout.given("base"), layout.spelling)
        find_wug_column(roles)
        count = counted(len(table.rows), "word")
        statement = roles.statement(count, f"from {roles['base']}", carries=True)
        roles.columns["derivative"] = roles["base"]
        self._describe(read_lexicon(roles, self.sources.get("features"), layout), "word", statement)

    def _responses(self, source: Source, layout: Layout) -> None:
        table = find_table(_sheet(source, layout), layout.header, layout.column_names)
        given = layout.given(*ROLES)
        scale = response_scale(Roles(table, given, layout.spelling))
        statement = scale.statement()
        reading = read_lexicon(scale.roles, self.sources.get("features"), layout)
        self._describe(reading, "response", statement)
        del self.found["duplicates"]
        for row in table.rows:
            try:
                scale.value(row)
            except InputError as error:
                self.problems += error.problems

    def _describe(self, reading: LexiconReading, noun: str, statement: str) -> None:
        lexicon, columns = reading.lexicon, reading.roles.table.columns
        self.problems, self.notices, self.read = reading.problems, reading.notices, [statement]
        self.columns = [column.title for column in columns]
        self.roles = {role: column.title for role, column in reading.roles.columns.items()}
        self.headline = (
            f"{counted(len(lexicon.entries), noun)}, {views.transcription_summary(lexicon)}."
        )
        samples = [next(filter(None, column.cells), "") for column in columns]
        self.found = {
            "columns": views.column_table(self.columns, self.roles, lexicon, samples),
            **views.word_tables(lexicon),
        }

    def _features(self, source: Source, layout: Layout) -> None:
        chart = read_chart(source, layout.encoding, layout.nucleus_feature, self.notices)
        self.headline = (
            f"A feature table: {counted(len(chart.rows), 'segment')} and "
            f"{counted(len(chart.names), 'feature')}."
        )
        self.found = {"features": views.feature_table(chart)}

    def _tableaux(self, source: Source, layout: Layout) -> None:
        reading = read_tableaux(source, TableauxOptions(layout.encoding, layout.sheet))
        own, self.notices, self.read = reading.tableaux, reading.notices, [reading.statement]
        self.headline = (
            f"Tableaux: {counted(len(own.inputs), 'input')}, "
            f"{counted(len(own.candidates), 'candidate')} and "
            f"{counted(len(own.constraints), 'constraint')}."
        )
        self.found = {"constraints": views.family_table(own, reading.inferred)}


def _sheet(source: Source, layout: Layout) -> Sheet:
    return read_sheet(source, layout.encoding, layout.sheet, layout.spelling)


def check(file: Any, *, kind: str | None = None, features: Any = None, **options: Any) -> Check:
    """`kind` is pairs, paradigms, words, responses, features or tableaux.
    By default it is recognised, and paradigms are taken for pairs."""
    if kind not in (None, *KINDS):
        raise InputError(f"kind must be one of: {', '.join(KINDS)}.")
    (layout,) = sort_options(options, Layout)
    sources = given_sources(file=file, features=features)
    result = Check(sources, Path(sources["file"].name).name)
    readers = {
        "pairs": result._pairs,
        "paradigms": result._paradigms,
        "words": result._words,
        "responses": result._responses,
        "features": result._features,
        "tableaux": result._tableaux,
    }
    try:
        readers[kind or recognise(sources["file"], layout)](sources["file"], layout)
    except SublexError as error:
        result.problems = list(error.problems)
    return result
