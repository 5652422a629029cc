"""A learned model, as users hold it."""

import os
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, ClassVar

from sublex.api.result import Result, sort_options
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.wugs import Wugs, read_wugs
from sublex.formats.models import dump_model
from sublex.formats.output import Files, tsv
from sublex.formats.source import Source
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
    read: list[str] = field(default_factory=list)

    def to_tsv(self) -> str:
        return tsv(self.with_header())


@dataclass(frozen=True, repr=False)
class Explanation(Table):
    """One word's tableau."""

    notices: list[str] = field(default_factory=list)  # on all the words that were asked about
    read: list[str] = field(default_factory=list)
    nearest: dict[str, list[str]] = field(default_factory=dict)  # the pairs that each form is like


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
        wugs: Wugs | None = None,
        statement: str = "",
    ) -> None:
        self.learned, self.provenance, self.sources = learned, provenance, sources
        self.wugs = wugs.entries if wugs else []
        self.predictions = self._predict(wugs) if wugs and wugs.entries else None
        self.title = provenance["inputs"]["pairs"]["name"]
        pairs = [row for row in learned.training if row.weight is not None]
        derived = sum(bool(row.home) for row in pairs)
        self.headline = self._headline(f"{derived:,} of {counted(len(pairs), 'pair')}")
        self.origin = (
            f"A model of {counted(len(pairs), 'pair')} in {self.title}: "
            f"from `{learned.cells[0]}` to `{learned.cells[1]}`."
        )
        self.read = [statement or self.origin, *(self.predictions.read if self.predictions else ())]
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

    @cached_property
    def expected(self) -> Expected:
        learned = self.learned
        names = column_names(learned.cells, learned.settings["reading"])
        return Expected(learned.transcription, learned.attributes, names, cache(learned.lexicon))

    def predict(self, wugs: Any, **options: Any) -> Predictions:
        """Each derivative of each wug, with its probability."""
        return self._predict(self._read(wugs, options))

    def explain(self, word: str, /, **attributes: str) -> Explanation:
        """The tableau of one word."""
        return self._explain(self._one(word, attributes))[0]

    def explanations(self, wugs: Any, **options: Any) -> list[Explanation]:
        return self._explain(self._read(wugs, options))

    def word_section(self, word: str, /, **attributes: str) -> tuple[Section, list[str]]:
        """One word's forms and tableau, and the notices about it."""
        wugs = self._one(word, attributes)
        notices = [notice.partition(": ")[2] for notice in wugs.notices]  # it has no file or row
        notices += views.attested_notices(self.learned, wugs.entries)
        return self._word_section(wugs.entries), [n[:1].upper() + n[1:] for n in notices]

    def violators(self, constraint: str) -> Table:
        """The training pairs that violate a constraint, written as in a constraints file."""
        vocabulary = Vocabulary(self.learned.transcription, self.learned.attributes)
        if not (parsed := parse_constraints([constraint], vocabulary, "constraint")):
            raise InputError("Write a constraint, such as *[+voice]#.")
        return views.violator_table(self.learned, parsed[0], self.home)

    def save(self, path: str | os.PathLike[str]) -> None:
        self._write(Path(path).parent, {Path(path).name: self._json})

    def _read(self, wugs: Any, options: dict[str, Any]) -> Wugs:
        return read_wugs(Source.of(wugs, "wugs"), self.expected, *sort_options(options, Layout))

    def _one(self, word: str, attributes: dict[str, str]) -> Wugs:
        if not isinstance(word, str):
            raise InputError("Give one word as a string. For several, use explanations().")
        return self._read([{"base": word, **attributes}], {"base": "base"})

    def _explain(self, wugs: Wugs) -> list[Explanation]:
        notices, explanations = self._notices(wugs), []
        for tableau in self._tableaux(wugs.entries):
            t, nearest = tableau_table(tableau), dict(tableau.nearest)
            explanations.append(
                Explanation(t.title, t.header, t.rows, notices, [wugs.statement], nearest)
            )
        return explanations

    def _notices(self, wugs: Wugs) -> list[str]:
        return [*wugs.notices, *views.attested_notices(self.learned, wugs.entries)]

    def _predict(self, wugs: Wugs) -> Predictions:
        rows, notices = list(views.prediction_rows(self.learned, wugs.entries)), self._notices(wugs)
        if unfit := [row[0] for row in rows if not row[1]]:
            wugs_left = f"{counted(len(unfit), 'wug')}: {listing(unfit)}"
            notices.insert(0, f"No operation applies to {wugs_left}.")
        header = views.prediction_header(wugs.entries)
        return Predictions("Predictions", header, rows, notices, [wugs.statement])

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

    def _sizes(self) -> Table:
        own = self.sublexicons
        return Table(own.title, own.header[:3], [row[:3] for row in own.rows])

    def _printed(self) -> Iterable[Table]:
        sizes = self._sizes()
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
