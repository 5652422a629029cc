"""A learned model, as users hold it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sublex.api.ranking import RankedTableaux
from sublex.api.result import Result, sort_options
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.models import dump_model
from sublex.formats.output import Files, tsv
from sublex.formats.source import Source
from sublex.formats.wugs import Expected, Items, read_wugs
from sublex.learners.indexed import IndexedModel
from sublex.learners.lexicon import Entry, Learned, Tableau
from sublex.learners.sublexical import SublexicalModel
from sublex.report import models as views
from sublex.report.page import Section, about, word_list
from sublex.report.rankings import class_table, hierarchy
from sublex.report.table import Table
from sublex.report.tableaux import tableau_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_AT_ONCE = 1_000  # tableaux


@dataclass(frozen=True, repr=False)
class Predictions(Table):
    notices: list[str] = field(default_factory=list)

    def to_tsv(self) -> str:
        return tsv(self.with_header())


class Model(Result):
    def __init__(
        self,
        learned: Learned,
        provenance: dict[str, Any],
        sources: dict[str, Source],
        wugs: Items | None = None,
        ranking: RankedTableaux | None = None,
    ) -> None:
        self.learned, self.provenance, self.sources = learned, provenance, sources
        self.ranking = ranking  # how an indexed model was learned; a saved one does not keep this
        self.wugs = wugs.entries if wugs else []
        self.predictions = self._predict(wugs) if wugs and wugs.entries else None
        self.title = provenance["inputs"]["pairs"]["name"]
        self.headline = views.headline(learned)
        self.notices = [*learned.notices, *(self.predictions.notices if self.predictions else ())]

    @property
    def expected(self) -> Expected:
        return Expected(self.learned.transcription, self.learned.attributes, self.learned.cells)

    @cached_property
    def sublexicons(self) -> Table:
        return views.sublexicon_table(self.learned)

    @cached_property
    def training(self) -> Table:
        return views.training_table(self.learned)

    def _read(self, wugs: Any, options: dict[str, Any]) -> Items:
        return read_wugs(Source.of(wugs, "wugs"), self.expected, *sort_options(options, Layout))

    def predict(self, wugs: Any, **options: Any) -> Predictions:
        """Each derivative of each wug, with its probability. `wugs` is a path, list or data
        frame."""
        return self._predict(self._read(wugs, options))

    def _predict(self, wugs: Items) -> Predictions:
        rows = list(views.prediction_rows(self.learned, self.learned.predict(wugs.entries)))
        unfit = [row[0] for row in rows if not row[1]]
        notices = [
            f"No operation applies to {counted(len(unfit), 'wug')}: {listing(unfit)}."
        ] * bool(unfit)
        return Predictions(
            "Predictions", views.prediction_header(wugs.entries), rows, wugs.notices + notices
        )

    def _one(self, word: str, attributes: dict[str, str]) -> list[Entry]:
        return self._read([{"base": word, **attributes}], {"header": True}).entries

    def explain(self, word: str, **attributes: str) -> Table:
        """The tableau of one word."""
        return tableau_table(next(self.learned.tableaux(self._one(word, attributes))))

    def explanations(self, wugs: Any, **options: Any) -> list[Table]:
        return [*map(tableau_table, self._tableaux(self._read(wugs, options).entries))]

    def word_section(self, word: str, **attributes: str) -> Section:
        return self._word_section(self._one(word, attributes))

    def _tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for start in range(0, len(wugs), _AT_ONCE):
            yield from self.learned.tableaux(wugs[start : start + _AT_ONCE])

    def _word_section(self, wugs: Sequence[Entry]) -> Section:
        write = self.learned.transcription.write
        forms = (
            list(
                zip(
                    write([o.derivative for o in own[:5]], like=wug.typed[0]),
                    [o.probability for o in own[:5]],
                    strict=True,
                )
            )
            for wug, own in self.learned.predict(wugs)
        )
        text = "Open a word to see its tableau."
        if isinstance(self.learned, SublexicalModel):
            text += (
                " Its cells are weighted violations: the lower a row's total, "
                "the likelier the form."
            )
        return Section(
            "Predictions",
            text,
            words=word_list(zip(self._tableaux(wugs), forms, strict=True), len(wugs)),
        )

    def violators(self, constraint: str) -> Table:
        """The training pairs that violate a constraint, which is written as in a constraints
        file."""
        vocabulary = Vocabulary(self.learned.transcription, self.learned.attributes)
        if not (parsed := parse_constraints([constraint], vocabulary, "constraint")):
            raise InputError("Write a constraint, such as *[+voice]#.")
        return views.violator_table(self.learned, parsed[0])

    def save(self, path: str | os.PathLike[str]) -> None:
        self._write(Path(path).parent, {Path(path).name: self._json})

    def _json(self) -> str:
        return dump_model(self.learned, self.provenance)

    def summary(self) -> Sequence[Section]:
        if isinstance(self.learned, SublexicalModel):
            main = Section("Sublexicons", sublexicons=views.sublexicon_views(self.learned))
        else:
            assert isinstance(self.learned, IndexedModel)
            main = Section(
                "Ranking",
                finding=hierarchy(self.learned.strata),
                tables=[class_table(self.learned.classes, 12)],
            )
        if self.predictions is None:
            return [main]
        return [main, Section("Predictions", tables=[views.likeliest(self.predictions)])]

    def sections(self) -> Sequence[Section]:
        sections = list(self.ranking.explanation() if self.ranking else self.summary()[:1])
        if self.wugs:
            sections.insert(1, self._word_section(self.wugs))
        if isinstance(self.learned, IndexedModel):
            sections.append(
                Section(
                    "Operations",
                    "These, with and without their stem changes, make the candidates.",
                    [self.sublexicons],
                )
            )
        if left_out := views.left_out_table(self.learned):
            sections.append(
                Section("Words left out", "training.tsv accounts for every row.", [left_out])
            )
        kind = "indexed" if isinstance(self.learned, IndexedModel) else "sublexical"
        methods = (
            kind,
            *["bcd"] * (kind == "indexed"),
            self.learned.transcription.inventory.chart.kind,
        )
        return [*sections, about(self.learned.settings, self.provenance, methods)]

    def tables(self) -> dict[str, Table]:
        tables = {"sublexicons": self.sublexicons, "training": self.training}
        if self.predictions is not None:
            tables["predictions"] = self.predictions
        if isinstance(self.learned, SublexicalModel):
            tables["weights"] = views.weight_table(self.learned)
        return tables | (self.ranking.tables() if self.ranking else {})

    def _printed(self) -> Iterable[Table]:
        own = list(self.ranking.tables().values() if self.ranking else ())
        if isinstance(self.learned, SublexicalModel):
            own.append(views.reason_table(self.learned))
        sizes = Table(
            self.sublexicons.title,
            self.sublexicons.header[:3],
            [row[:3] for row in self.sublexicons.rows],
        )
        return [sizes, *own, *([views.likeliest(self.predictions)] if self.predictions else [])]

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        return self.ranking.figures() if self.ranking else {}

    def tableaux(self, most: int) -> Iterable[Tableau]:
        return [
            *(self.ranking.tableaux(most) if self.ranking else ()),
            *islice(self._tableaux(self.wugs), most),
        ]

    def files(self) -> Files:
        return {"model.json": self._json, **super().files(), "grammar.txt": self._constraints}

    def _constraints(self) -> str:
        """Every constraint, ready to be edited and passed back with --constraints."""
        general = self.learned.phonotactics if isinstance(self.learned, SublexicalModel) else {}
        return "".join(
            f"{c.line}\n" for i, c in enumerate(self.learned.constraints) if i not in general
        )

    def exports(self) -> Files:
        return {**super().exports(), **(self.ranking.tableau_exports() if self.ranking else {})}

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = self.ranking.to_dict() if self.ranking else {}
        if isinstance(self.learned, IndexedModel):
            found |= {"strata": self.learned.strata, "classes": self.learned.classes}
        return found | {
            "sublexicons": list(self.sublexicons),
            "predictions": list(self.predictions or ()),
            "notices": self.notices,
        }
