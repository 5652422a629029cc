"""`learn`, and what a sublexical model adds to its reports and files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from sublex.api.arguments import given_options, given_sources, sort_options
from sublex.api.lexicons.inputs import LexiconInputs
from sublex.api.lexicons.model import Model
from sublex.constraints.constraint import Constraint
from sublex.errors import Progress, quiet
from sublex.formats.layout import Layout
from sublex.formats.lexicons.config import read_config
from sublex.learners.lexicon import Entry
from sublex.learners.sublexical import training
from sublex.learners.sublexical.listed import LISTED
from sublex.learners.sublexical.model import SublexicalModel
from sublex.learners.sublexical.settings import Settings
from sublex.learners.tableau import Tableau
from sublex.options.lexicons import LEARN
from sublex.options.values import checked
from sublex.report import glossary
from sublex.report import sublexicons as views
from sublex.report.page import Section
from sublex.report.table import Group, Table

_LISTED_NOTE = (
    "This word is listed as an exception. Its listed forms take their shares first, and p divides "
    "whatever is left."
)


class Sublexical(Model):
    learned: SublexicalModel
    methods = ("sublexical",)
    terms = glossary.SUBLEXICONS
    home = "sublexicon"

    @cached_property
    def sublexicons(self) -> Table:
        return views.sublexicon_table(self.learned)

    def tables(self) -> dict[str, Table]:
        processes, weights = views.process_table(self.learned), views.weight_table(self.learned)
        return super().tables() | {"processes": processes, "weights": weights}

    def _headline(self, pairs: str) -> str:
        return views.headline(self.learned, pairs)

    def _findings(self) -> Section:
        cards = views.process_cards(self.learned)
        if self.learned.has_whole_operations:
            return Section("Sublexicons", processes=cards)
        tables = [views.exception_table(self.learned)]
        if set(self.learned.descriptions) != {card.name for card in cards}:
            tables.insert(0, self._sizes())
        return Section("Processes", tables=tables, processes=cards)

    def _details(self) -> list[Section]:
        findings = self._findings()
        if not self.learned.has_whole_operations:
            findings.text = (
                "At each step a word takes one process. Together they are its operation."
            )
            findings.tables = [
                replace(self._sizes(), lists="sublexicon"),
                views.exception_table(self.learned),
            ]
        return [findings]

    def _groups(self) -> list[Group]:
        return views.member_groups(self.learned)

    def _tableau_key(self) -> str:
        return views.tableau_key(self.learned)

    def _tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]:
        for wug, tableau in zip(wugs, super()._tableaux(wugs), strict=True):
            is_listed = (wug.base, *self._attribute_values(wug.columns)) in self._listed_words
            yield tableau._replace(notes=[*tableau.notes, _LISTED_NOTE]) if is_listed else tableau

    @cached_property
    def _listed_words(self) -> set[tuple[str, ...]]:
        read = self.learned.transcription.read
        listed = (row for row in self.learned.training if row.home == LISTED)
        return {(read(row.base), *self._attribute_values(row.columns)) for row in listed}

    def _attribute_values(self, columns: Mapping[str, str]) -> list[str]:
        return [columns[name] for name in self.learned.attributes]

    def _editable_constraints(self) -> Sequence[Constraint]:
        """The phonotactic ones, which come last, are learned afresh each time."""
        constraints = self.learned.constraints
        return constraints[: len(constraints) - len(self.learned.phonotactics)]

    def _latex_tables(self) -> Iterable[Table]:
        return [*super()._latex_tables(), views.reason_table(self.learned)]


def learn(
    pairs: Any = None,
    *,
    features: Any = None,
    constraints: Any = None,
    wugs: Any = None,
    config: Any = None,
    progress: Progress = quiet,
    **options: Any,
) -> Model:
    """Find sublexicons and their grammars. Each input is a path, a list or a data frame.

    The options are those of `sublex learn`.
    """
    sources = given_sources(
        pairs=pairs, features=features, constraints=constraints, wugs=wugs, config=config
    )
    notices = []
    if "config" in sources:
        configured = read_config(sources["config"])
        sources, notices = configured.files | sources, configured.notices
        if pairs is None:  # its own files have the pair first, and may have more columns
            configured.options.update(base="1", derivative="2")
        if options.get("method") == "joint":
            del configured.options["sigma"]  # the paper's σ is on another scale
        options = configured.options | given_options(options)
    settings, layout = sort_options(checked(LEARN, options), Settings, Layout)
    inputs = LexiconInputs.read(sources, layout, progress)
    inputs.notices += notices
    if "config" in sources:  # its constraints were written for the original learner's count
        inputs.constraints = [constraint.without_overlap() for constraint in inputs.constraints]
    learned = training.learn(inputs.lexicon, inputs.constraints, settings, progress)
    return inputs.model(Sublexical, learned, progress)
