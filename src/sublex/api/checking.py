"""`check`: how a file is read, and all its problems at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sublex.api.result import Result, given_sources, sort_options
from sublex.errors import InputError, SublexError, counted
from sublex.formats.features import read_chart
from sublex.formats.header import find_table
from sublex.formats.kinds import KINDS, guess_kind
from sublex.formats.layout import Layout
from sublex.formats.pairs import Reading, read_pairs, read_table
from sublex.formats.rows import read_sheet
from sublex.formats.source import Source
from sublex.formats.tableaux import TableauxOptions, read_tableaux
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
        self._describe(read_pairs(source, self.sources.get("features"), layout), "pair")

    def _words(self, source: Source, layout: Layout) -> None:
        table = find_table(
            read_sheet(source, layout.encoding, layout.sheet, layout.spelling),
            layout.header,
            layout.column_names,
            words=1,
        )
        column = str((table.find("base", layout.base) or 0) + 1)
        self._describe(
            read_table(
                table, self.sources.get("features"), replace(layout, base=column, derivative=column)
            ),
            "word",
        )

    def _describe(self, reading: Reading, noun: str) -> None:
        lexicon, table = reading.lexicon, reading.table
        self.problems, self.notices = reading.problems, reading.notices
        self.columns = [*map(table.title, range(table.width))]
        self.roles = {role: table.title(column) for role, column in reading.roles.items()}
        self.headline = (
            f"{counted(len(lexicon.entries), noun)}, {views.transcription_summary(lexicon)}."
        )
        samples = [next(iter(table.values(column)), "") for column in range(table.width)]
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
        own, self.notices = reading.tableaux, reading.notices
        self.headline = (
            f"Tableaux: {counted(len(own.inputs), 'input')}, "
            f"{counted(len(own.candidates), 'candidate')} and "
            f"{counted(len(own.constraints), 'constraint')}."
        )
        self.found = {"constraints": views.family_table(own, reading.inferred)}


def check(file: Any, *, kind: str | None = None, features: Any = None, **options: Any) -> Check:
    """`kind` is "pairs", "words", "features" or "tableaux", and is guessed if it is not given."""
    if kind not in (None, *KINDS):
        raise InputError(f"kind must be one of: {', '.join(KINDS)}.")
    (layout,) = sort_options(options, Layout)
    sources = given_sources(file=file, features=features)
    result = Check(sources, Path(sources["file"].name).name)
    readers = {
        "pairs": result._pairs,
        "words": result._words,
        "features": result._features,
        "tableaux": result._tableaux,
    }
    try:
        readers[kind or guess_kind(sources["file"], layout)](sources["file"], layout)
    except SublexError as error:
        result.problems = list(error.problems)
    return result
