"""A learned model, as users hold it."""

import os
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from sublex.api.result import Result, sort_options
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.models import dump_model
from sublex.formats.output import Files, tsv
from sublex.formats.source import Source
from sublex.formats.wugs import Expected, Items, read_wugs
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.tableau import Tableau
from sublex.report import models as views
from sublex.report.page import Section, about, word_list
from sublex.report.table import Table
from sublex.report.tableaux import tableau_table

_AT_ONCE = 1_000  # tableaux


@dataclass(frozen=True, repr=False)
class Predictions(Table):
    notices: list[str] = field(default_factory=list)

    def to_tsv(self) -> str:
        return tsv(self.with_header())


def column_names(cells: Sequence[str], reading: dict[str, Any]) -> dict[str, str]:
    """A lexicon's own names for its columns, by which wugs and responses may call them too."""
    named = {role: str(reading[role]) for role in ("underlying", "morphemes") if reading.get(role)}
    return {"base": cells[0], "derivative": cells[1], **named}


class Model(Result):
    methods: ClassVar[tuple[str, ...]]  # what to cite
    home: ClassVar[str]  # what a training word belongs to
    tableau_key: ClassVar[str]

    def __init__(
        self,
        learned: Learned,
        provenance: dict[str, Any],
        sources: dict[str, Source],
        wugs: Items | None = None,
    ) -> None:
        self.learned, self.provenance, self.sources = learned, provenance, sources
        self.wugs = wugs.entries if wugs else []
        self.predictions = self._predict(wugs) if wugs and wugs.entries else None
        self.title = provenance["inputs"]["pairs"]["name"]
        used = sum(bool(own.home) for own in learned.training)
        self.headline = self._headline(f"{used:,} of {counted(len(learned.training), 'pair')}")
        self.notices = [*learned.notices, *(self.predictions.notices if self.predictions else ())]

    @abstractmethod
    def _headline(self, pairs: str) -> str: ...

    @abstractmethod
    def _findings(self) -> Section: ...

    @cached_property
    @abstractmethod
    def sublexicons(self) -> Table: ...

    @cached_property
    def training(self) -> Table:
        return views.training_table(self.learned, self.home)

    @property
    def expected(self) -> Expected:
        own = self.learned
        return Expected(
            own.transcription, own.attributes, column_names(own.cells, own.settings["reading"])
        )

    def predict(self, wugs: Any, **options: Any) -> Predictions:
        """Each derivative of each wug, with its probability."""
        return self._predict(self._read(wugs, options))

    def explain(self, word: str, **attributes: str) -> Table:
        """The tableau of one word."""
        return tableau_table(next(self.learned.tableaux(self._one(word, attributes))))

    def explanations(self, wugs: Any, **options: Any) -> list[Table]:
        return [*map(tableau_table, self._tableaux(self._read(wugs, options).entries))]

    def word_section(self, word: str, **attributes: str) -> Section:
        return self._word_section(self._one(word, attributes))

    def violators(self, constraint: str) -> Table:
        """The training pairs that violate a constraint, written as in a constraints file."""
        vocabulary = Vocabulary(self.learned.transcription, self.learned.attributes)
        if not (parsed := parse_constraints([constraint], vocabulary, "constraint")):
            raise InputError("Write a constraint, such as *[+voice]#.")
        return views.violator_table(self.learned, parsed[0], self.home)

    def save(self, path: str | os.PathLike[str]) -> None:
        self._write(Path(path).parent, {Path(path).name: self._json})

    def _read(self, wugs: Any, options: dict[str, Any]) -> Items:
        return read_wugs(Source.of(wugs, "wugs"), self.expected, *sort_options(options, Layout))

    def _one(self, word: str, attributes: dict[str, str]) -> list[Entry]:
        if not isinstance(word, str):
            raise InputError("Give one word as a string. For several, use explanations().")
        return self._read([{"base": word, **attributes}], {"header": True}).entries

    def _predict(self, wugs: Items) -> Predictions:
        rows, notices = list(views.prediction_rows(self.learned, wugs.entries)), list(wugs.notices)
        if unfit := [row[0] for row in rows if not row[1]]:
            notices.append(
                f"No operation applies to {counted(len(unfit), 'wug')}: {listing(unfit)}."
            )
        return Predictions("Predictions", views.prediction_header(wugs.entries), rows, notices)

    def _tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for start in range(0, len(wugs), _AT_ONCE):
            yield from self.learned.tableaux(wugs[start : start + _AT_ONCE])

    def _word_section(self, wugs: Sequence[Entry]) -> Section:
        words = zip(self._tableaux(wugs), views.likeliest_forms(self.learned, wugs), strict=True)
        text = f"Open a word to see its tableau. {self.tableau_key}"
        return Section("Predictions", text, words=word_list(words, len(wugs)))

    def _json(self) -> str:
        return dump_model(self.learned, self.provenance)

    def _grammar(self) -> str:
        """The constraints, ready to be edited and passed back with --constraints."""
        return "".join(f"{constraint.line}\n" for constraint in self.learned.constraints)

    def _details(self) -> list[Section]:
        return [self._findings()]

    def summary(self) -> Sequence[Section]:
        if self.predictions is None:
            return [self._findings()]
        return [
            self._findings(),
            Section("Predictions", tables=[views.likeliest(self.predictions)]),
        ]

    def sections(self) -> Sequence[Section]:
        sections = self._details()
        if self.wugs:
            sections.insert(1, self._word_section(self.wugs))
        if left_out := views.left_out_table(self.learned):
            sections.append(
                Section("Words left out", "training.tsv accounts for every row.", [left_out])
            )
        methods = (*self.methods, self.learned.transcription.inventory.chart.kind)
        return [*sections, about(self.learned.settings, self.provenance, methods)]

    def tables(self) -> dict[str, Table]:
        tables = {"sublexicons": self.sublexicons, "training": self.training}
        return tables | ({"predictions": self.predictions} if self.predictions else {})

    def _printed(self) -> Iterable[Table]:
        own = self.sublexicons
        sizes = Table(own.title, own.header[:3], [row[:3] for row in own.rows])
        return [sizes, views.likeliest(self.predictions)] if self.predictions else [sizes]

    def tableaux(self, most: int) -> Sequence[Tableau]:
        return list(self._tableaux(self.wugs[:most]))

    def files(self) -> Files:
        return {"model.json": self._json, **super().files(), "grammar.txt": self._grammar}

    def to_dict(self) -> dict[str, Any]:
        predictions = list(self.predictions or ())
        return {
            "sublexicons": list(self.sublexicons),
            "predictions": predictions,
            "notices": self.notices,
        }
