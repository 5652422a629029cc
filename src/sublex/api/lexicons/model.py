"""A learned model, as users hold it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import chain
from typing import Any, ClassVar

from sublex.api.arguments import sort_options
from sublex.api.saving import Predictions, SavableResult
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, counted, listing, without_place
from sublex.formats.layout import Layout
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.wugs import Wugs, read_wugs
from sublex.formats.output import Files
from sublex.formats.source import Source
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.tableau import Tableau
from sublex.report import models as views
from sublex.report.page import Section
from sublex.report.table import Group, Table
from sublex.report.tableaux import tableau_table
from sublex.report.words import MOST_FORMS, WordList

TABLEAUX_AT_ONCE = 1_000


@dataclass(frozen=True, repr=False)
class Explanation(Table):
    """One word's tableau."""

    notices: list[str] = field(default_factory=list)  # on all the words that were asked about
    read: list[str] = field(default_factory=list)
    nearest: dict[str, list[str]] = field(default_factory=dict)  # the pairs that each form is like


class Model(SavableResult):
    learned: Learned
    home: ClassVar[str]  # what a training word belongs to

    def __init__(
        self,
        learned: Learned,
        provenance: dict[str, Any],
        sources: dict[str, Source],
        wugs: Wugs | None = None,
        statement: str = "",
    ) -> None:
        self.learned, self.provenance, self.sources = learned, provenance, sources
        self.title = provenance["inputs"]["pairs"]["name"]
        pairs = [row for row in learned.training if row.weight is not None]
        derived = sum(bool(row.home) for row in pairs)
        self.headline = self._headline(f"{derived:,} of {counted(len(pairs), 'pair')}")
        base, derivative = learned.cells
        self.origin = (
            f"A model of {counted(len(pairs), 'pair')} in {self.title}: "
            f"from `{base}` to `{derivative}`."
        )
        self.read, self.notices = [statement or self.origin], list(learned.notices)
        self.wugs = wugs.entries if wugs else []
        self._rows_by_wug = list(views.prediction_rows(learned, self.wugs))
        self.predictions: Predictions | None = None
        if wugs and self.wugs:
            self.predictions = self._predictions(wugs, self._rows_by_wug)
            self.read += self.predictions.read
            self.notices += self.predictions.notices

    @abstractmethod
    def _headline(self, pairs: str) -> str: ...

    @abstractmethod
    def _findings(self) -> Section: ...

    @abstractmethod
    def _groups(self) -> list[Group]:
        """The training words of each process, sublexicon or class."""

    @abstractmethod
    def _tableau_key(self) -> str:
        """How to read a wug's tableau."""

    @cached_property
    @abstractmethod
    def sublexicons(self) -> Table: ...

    @cached_property
    def training(self) -> Table:
        return views.training_table(self.learned, self.home)

    @cached_property
    def expected(self) -> Expected:
        learned = self.learned
        return Expected.of(learned, learned.settings["reading"], cache(learned.lexicon))

    @property
    def vocabulary(self) -> Vocabulary:
        """What a constraint on this model's words may refer to."""
        return Vocabulary(self.learned.transcription, self.learned.attributes)

    def predict(self, wugs: Any, **options: Any) -> Predictions:
        """Each derivative of each wug, with its probability."""
        read = self._read(wugs, options)
        return self._predictions(read, views.prediction_rows(self.learned, read.entries))

    def explain(self, word: str, /, **attributes: str) -> Explanation:
        """The tableau of one word."""
        return self._explanations(self._read_word(word, attributes))[0]

    def explanations(self, wugs: Any, **options: Any) -> list[Explanation]:
        return self._explanations(self._read(wugs, options))

    def word_section(self, word: str, /, **attributes: str) -> tuple[Section, list[str]]:
        """One word's forms and tableau, and the notices about it."""
        wugs = self._read_word(word, attributes)
        notices = [without_place(notice) for notice in wugs.notices]
        notices += views.attested_notices(self.learned, wugs.entries)
        rows_by_wug = views.prediction_rows(self.learned, wugs.entries)
        return self._prediction_section(wugs.entries, rows_by_wug), notices

    def violators(self, constraint: str) -> Table:
        """The training pairs that violate a constraint, written as in a constraints file."""
        parsed = parse_constraints([constraint], self.vocabulary, "constraint")
        if not parsed:
            raise InputError("Write a constraint, such as *[+voice]#.")
        return views.violator_table(self.learned, parsed[0], self.home)

    def summary(self) -> Sequence[Section]:
        if not self.wugs:
            return [self._findings()]
        return [self._findings(), Section("Predictions", tables=[self._likeliest_forms()])]

    def sections(self) -> Sequence[Section]:
        sections = self._details()
        if self.wugs:
            sections.insert(1, self._prediction_section(self.wugs, self._rows_by_wug))
        return [*sections, *self._training_sections(), self._about()]

    def tables(self) -> dict[str, Table]:
        tables = {"sublexicons": self.sublexicons, "training": self.training}
        return tables | ({"predictions": self.predictions} if self.predictions else {})

    def tableaux(self, most: int) -> Sequence[Tableau]:
        return list(self._tableaux(self.wugs[:most]))

    def files(self) -> Files:
        return {**super().files(), "grammar.txt": self._grammar}

    def to_dict(self) -> dict[str, Any]:
        return {
            "sublexicons": list(self.sublexicons),
            "predictions": list(self.predictions or ()),
            "notices": self.notices,
        }

    def _read(self, wugs: Any, options: dict[str, Any]) -> Wugs:
        return read_wugs(Source.of(wugs, "wugs"), self.expected, *sort_options(options, Layout))

    def _read_word(self, word: str, attributes: dict[str, str]) -> Wugs:
        if not isinstance(word, str):
            raise InputError("Give one word as a string. For several, use explanations().")
        return self._read([{"base": word, **attributes}], {"base": "base"})

    def _wug_notices(self, wugs: Wugs) -> list[str]:
        return [*wugs.notices, *views.attested_notices(self.learned, wugs.entries)]

    def _predictions(self, wugs: Wugs, rows_by_wug: Iterable[views.WugRows]) -> Predictions:
        rows, notices = list(chain.from_iterable(rows_by_wug)), self._wug_notices(wugs)
        unfit = [base for base, derivative, *_ in rows if not derivative]
        if unfit:
            count = counted(len(unfit), "wug")
            notices.insert(0, f"No operation applies to {count}: {listing(unfit)}.")
        header = views.prediction_header(wugs.entries)
        return Predictions("Predictions", header, rows, notices, [wugs.statement], keys=2)

    def _explanations(self, wugs: Wugs) -> list[Explanation]:
        notices, explanations = self._wug_notices(wugs), []
        for tableau in self._tableaux(wugs.entries):
            table, nearest = tableau_table(tableau), dict(tableau.nearest)
            explanations.append(
                Explanation(**vars(table), notices=notices, read=[wugs.statement], nearest=nearest)
            )
        return explanations

    def _tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for start in range(0, len(wugs), TABLEAUX_AT_ONCE):
            batch = wugs[start : start + TABLEAUX_AT_ONCE]
            for wug, tableau in zip(batch, self.learned.tableaux(batch), strict=True):
                yield tableau._replace(attributes=views.attributes_of(self.learned, wug))

    def _details(self) -> list[Section]:
        """What was learned, at the length of a report."""
        return [self._findings()]

    def _prediction_section(
        self, wugs: Sequence[Entry], rows_by_wug: Iterable[views.WugRows]
    ) -> Section:
        words = WordList(
            name="tableaux of wugs",
            key=self._tableau_key(),
            total=len(wugs),
            all_tableaux=partial(self._tableaux, wugs),
            predicted=list(map(partial(views.predicted_word, self.learned), wugs, rows_by_wug)),
        )
        text = f"Each word's likeliest forms, up to {MOST_FORMS}. A word opens into its tableau."
        return Section("Predictions", text, words=words)

    def _training_sections(self) -> list[Section]:
        left_out = views.left_out_table(self.learned)
        table = self.training if left_out else self.training.without(["reason"])
        words = replace(table, title="The lexicon", groups=self._groups())
        sections = [Section("Training words", tables=[words])]
        if left_out:
            sections.append(Section("Words left out", tables=[left_out]))
        return sections

    def _likeliest_forms(self) -> Table:
        return views.likeliest_table(self.learned, self.wugs, self._rows_by_wug)

    def _sizes(self) -> Table:
        return self.sublexicons.without(["strongest constraints", "rows", "weight"])

    def _latex_tables(self) -> Iterable[Table]:
        return [self._sizes(), self._likeliest_forms()]

    def _editable_constraints(self) -> Sequence[Constraint]:
        return self.learned.constraints

    def _grammar(self) -> str:
        """The constraints, ready to be edited and passed back with --constraints."""
        return "".join(f"{constraint.line}\n" for constraint in self._editable_constraints())
