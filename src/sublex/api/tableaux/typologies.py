"""`typology`: tableaux in, and the languages that they predict out."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from sublex.api.result import Result, provenance
from sublex.api.tableaux.inputs import TableauInputs, read_inputs
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.learners.ot.typology import THEORIES, Languages, Theory
from sublex.report.ot.typologies import MOST_COLUMNS, TypologyViews
from sublex.report.page import Section, about
from sublex.report.table import Table


class Typology(Result):
    def __init__(self, found: Languages, theory: Theory, run: TableauInputs) -> None:
        self._found, self._theory, self._run = found, theory, run
        self._views = TypologyViews(found)
        self.title, self.sources, self.read = run.title, run.sources, run.read
        self.count = len(found.winners)
        self.headline = f"{theory.title} predicts {counted(self.count, 'language')}"
        if found.weights is not None:
            self.headline += f": the {found.in_ot:,} of OT, and {self.count - found.in_ot:,} more"
        self.headline += "."
        self.notices = [*run.notices, *self._views.findings()]

    @property
    def languages(self) -> list[dict[str, Any]]:
        """Each with its outputs, its ranking conditions and its share of the rankings."""
        return self._views.records

    def summary(self) -> Sequence[Section]:
        views, inputs = self._views, self._found.tableaux.labels
        text = f"The outputs are for {listing(inputs, 40)}." * (len(inputs) > MOST_COLUMNS)
        candidates = [
            views.by_input("Candidates that never win", views.never_win),
            views.by_input("Candidates that win only in HG", views.win_only_in_hg),
        ]
        sections = [
            Section("Languages", text, views.readable_tables(), finding=views.attested()),
            Section("Candidates", tables=candidates),
            Section("Implications", tables=[views.implication_table()]),
        ]
        return [section for section in sections if any(section.tables)]

    def sections(self) -> Sequence[Section]:
        shares = Section("Shares", tables=[self._views.candidate_table()])
        methods = dict.fromkeys(["ot", self._theory.name])
        made = about(self._run.settings, provenance(self.sources), methods)
        return [*self.summary(), shares, made]

    def tables(self) -> dict[str, Table]:
        return {
            "languages": self._views.language_table,
            "candidates": self._views.candidate_table(),
            "implications": self._views.implication_table(),
        }

    def _printed(self) -> Iterable[Table]:
        return [table for section in self.summary() for table in section.tables]

    def to_dict(self) -> dict[str, Any]:
        found, views = self._found, self._views
        return {
            "theory": self._theory.name,
            "count": self.count,
            "count_in_ot": found.in_ot,
            "rankings": found.rankings and sum(found.rankings),
            "languages": self.languages,
            "attested": None if found.attested is None else (found.attested + 1).tolist(),
            "never_win": views.mappings(views.never_win),
            "win_only_in_hg": views.mappings(views.win_only_in_hg),
            "implications": views.implications(),
            "notices": self.notices,
        }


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
    if theory not in THEORIES:
        raise InputError(f"theory must be one of: {', '.join(THEORIES)}.")
    chosen = THEORIES[theory]
    most = chosen.most_languages if max_languages is None else max_languages
    if not isinstance(most, Integral) or most < 1:
        raise InputError("--max-languages must be a whole number above 0.")
    progress("Reading the tableaux")
    read, run = read_inputs(
        tableaux,
        a_priori=a_priori,
        winners=winners,
        distribution=distribution,
        grammar=grammar,
        encoding=encoding,
        sheet=sheet,
    )
    run.settings = {"theory": theory, "max_languages": most}
    return Typology(chosen.languages(read, most, progress), chosen, run)
