"""`typology`: tableaux in, and the languages that they predict out."""

from collections.abc import Iterable, Sequence
from typing import Any

from sublex.api.arguments import follows
from sublex.api.provenance import provenance
from sublex.api.result import Result
from sublex.api.tableaux.inputs import TableauInputs, read_inputs
from sublex.errors import Progress, counted, quiet
from sublex.learners.ot.typology import THEORIES, Languages, Theory
from sublex.options.tableaux import TYPOLOGY
from sublex.report import glossary
from sublex.report.about import about
from sublex.report.ot.typologies import TypologyViews
from sublex.report.page import Section
from sublex.report.table import Table


class Typology(Result):
    terms = glossary.TABLEAUX

    def __init__(self, languages: Languages, theory: Theory, inputs: TableauInputs) -> None:
        self._languages, self._theory, self._inputs = languages, theory, inputs
        self._views = TypologyViews(languages)
        self.title, self.sources, self.read = inputs.title, inputs.sources, inputs.read
        self.count = len(languages.winners)
        self.headline = f"{theory.title} predicts {counted(self.count, 'language')}"
        if languages.weights is not None:
            self.headline += (
                f": the {languages.in_ot:,} of OT, and {self.count - languages.in_ot:,} more"
            )
        self.headline += "."
        self.notices = [*inputs.notices, *self._views.findings()]

    @property
    def languages(self) -> list[dict[str, Any]]:
        """Each with its outputs, its ranking conditions and its share of the rankings."""
        return self._views.records

    def summary(self) -> Sequence[Section]:
        views = self._views
        candidates = [
            views.by_input("Candidates that never win", views.never_win),
            views.by_input("Candidates that win only in HG", views.win_only_in_hg),
        ]
        sections = [
            Section("Languages", tables=views.readable_tables(), finding=views.attested()),
            Section("Candidates", tables=candidates),
            Section("Implications", tables=[views.implication_table()]),
        ]
        return [section for section in sections if any(section.tables)]

    def sections(self) -> Sequence[Section]:
        shares = Section("Shares", tables=[self._views.candidate_table()])
        methods = dict.fromkeys(["ot", self._theory.name])
        about_run = about(self._inputs.settings, provenance(self.sources), methods)
        return [*self.summary(), shares, about_run]

    def tables(self) -> dict[str, Table]:
        return {
            "languages": self._views.language_table,
            "candidates": self._views.candidate_table(),
            "implications": self._views.implication_table(),
        }

    def _latex_tables(self) -> Iterable[Table]:
        for section in self.summary():
            yield from section.tables

    def to_dict(self) -> dict[str, Any]:
        languages, views = self._languages, self._views
        return {
            "theory": self._theory.name,
            "count": self.count,
            "count_in_ot": languages.in_ot,
            "rankings": languages.rankings and sum(languages.rankings),
            "languages": self.languages,
            "attested": None if languages.attested is None else (languages.attested + 1).tolist(),
            "never_win": views.mappings(views.never_win),
            "win_only_in_hg": views.mappings(views.win_only_in_hg),
            "implications": views.implications(),
            "notices": self.notices,
        }


@follows(TYPOLOGY)
def typology(
    tableaux: Any,
    theory: str = "ot",
    *,
    a_priori: Any = None,
    max_languages: int | None = None,
    winners: Any = None,
    distribution: str | None = None,
    grammar: str | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    progress: Progress = quiet,
) -> Typology:
    """Every language that some ranking, or with `theory="hg"` some weighting, gives."""
    chosen = THEORIES[theory]
    most = chosen.most_languages if max_languages is None else max_languages
    progress("Reading the tableaux")
    read, inputs = read_inputs(
        tableaux,
        a_priori=a_priori,
        winners=winners,
        distribution=distribution,
        grammar=grammar,
        encoding=encoding,
        sheet=sheet,
    )
    inputs.settings = {"theory": theory, "max_languages": most}
    return Typology(chosen.languages(read, most, progress), chosen, inputs)
