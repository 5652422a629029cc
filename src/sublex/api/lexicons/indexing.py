"""`index`, and what an indexed model adds to its reports and files."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from sublex.api.arguments import follows, given_sources, sort_options
from sublex.api.lexicons.inputs import LexiconInputs
from sublex.api.lexicons.model import Model
from sublex.api.tableaux.inputs import TableauInputs, a_priori_sources
from sublex.api.tableaux.ranked import RankedTableaux
from sublex.errors import InputError, Progress, quiet
from sublex.formats.layout import Layout
from sublex.formats.output import Files
from sublex.formats.source import Source
from sublex.formats.tableaux.a_priori import read_a_priori
from sublex.learners.ot import indexed
from sublex.learners.ot.algorithms import ALGORITHMS
from sublex.learners.ot.indexed import IndexedModel
from sublex.learners.ot.ranking import Ranking
from sublex.learners.tableau import Tableau
from sublex.options.lexicons import INDEX
from sublex.report import glossary
from sublex.report.figures import Drawing
from sublex.report.ot import indexation as views
from sublex.report.ot.rankings import MOST_MORPHEMES, class_table, hierarchy
from sublex.report.ot.tableaux import ranked_key
from sublex.report.page import Section
from sublex.report.table import Group, Table


class Indexed(Model):
    learned: IndexedModel
    methods = ("indexed", "bcd")
    terms = glossary.INDEXATION
    home = "class"

    @cached_property
    def ranking(self) -> RankedTableaux | None:
        """The training words' tableaux, and how they were ranked. A format-1 file has none.
        Nor are they shown if ranking them again does not give the strata that were saved."""
        tableaux = self.learned.training_tableaux
        if tableaux is None:
            return None
        ranking = indexed.rank_words(tableaux, self.learned.rule)
        return _explained(ranking, self.sources) if ranking.strata == self.learned.strata else None

    def _headline(self, pairs: str) -> str:
        return views.headline(self.learned, pairs)

    @cached_property
    def sublexicons(self) -> Table:
        return views.operation_table(self.learned)

    def _findings(self) -> Section:
        tables = [
            class_table(self.learned.classes, MOST_MORPHEMES),
            views.proposal_table(self.learned),
        ]
        return Section("Ranking", finding=hierarchy(self.learned.strata), tables=tables)

    def _groups(self) -> list[Group]:
        return views.member_groups(self.learned)

    def _tableau_key(self) -> str:
        return ranked_key(bool(self.learned.classes), self.learned.rule)

    def _details(self) -> list[Section]:
        text = "These, with and without their stem changes, make the candidates."
        changes = views.stem_change_table(self.learned)
        generation = Section("Operations", text, [self.sublexicons, changes])
        if self.ranking is None:
            return [self._findings(), generation]
        main, *others = self.ranking.explanation()
        main.tables = [*main.tables, views.proposal_table(self.learned)]
        return [main, *others, generation]

    def tables(self) -> dict[str, Table]:
        return super().tables() | (self.ranking.tables() if self.ranking else {})

    def _latex_tables(self) -> Iterable[Table]:
        return [*super()._latex_tables(), *(self.ranking.tables().values() if self.ranking else ())]

    def _workbook_tables(self) -> dict[str, Table]:
        return self.tables() | (self.ranking.support_tables() if self.ranking else {})

    def figures(self) -> dict[str, Drawing]:
        return self.ranking.figures() if self.ranking else {}

    def tableaux(self, most: int) -> Sequence[Tableau]:
        return [*(self.ranking.tableaux(most) if self.ranking else ()), *super().tableaux(most)]

    def exports(self) -> Files:
        return {**super().exports(), **(self.ranking.tableau_exports() if self.ranking else {})}

    def to_dict(self) -> dict[str, Any]:
        learned = self.learned
        return {
            **(self.ranking.to_dict() if self.ranking else {}),
            "strata": learned.strata,
            "classes": learned.classes,
            "constraints": [constraint.line for constraint in learned.constraints],
            **super().to_dict(),
        }


def _explained(ranking: Ranking, sources: dict[str, Source]) -> RankedTableaux:
    return RankedTableaux(
        ranking, ALGORITHMS["bcd"], TableauInputs(sources, settings={"assign": ranking.rule})
    )


@follows(INDEX)
def index(
    pairs: Any,
    *,
    constraints: Any = None,
    features: Any = None,
    wugs: Any = None,
    a_priori: Any = None,
    assign: str = "default",
    progress: Progress = quiet,
    **options: Any,
) -> Model:
    """Rank constraints from word pairs, cloning them where words disagree. If none are given,
    they are proposed."""
    sources = given_sources(pairs=pairs, features=features, constraints=constraints, wugs=wugs)
    (layout,) = sort_options(options, Layout)
    stated = a_priori_sources(a_priori)
    if stated and constraints is None:
        raise InputError("--a-priori needs --constraints. A first run writes some to grammar.txt.")
    inputs = LexiconInputs.read(sources | stated, layout, progress)
    names = [constraint.name for constraint in inputs.constraints]
    fixed = read_a_priori(stated.values(), names, {}, (), layout.encoding)
    learned, ranking = indexed.index(inputs.lexicon, inputs.constraints, assign, progress, fixed)
    ranked = _explained(ranking, inputs.sources)
    learned.notices += ranked.notices
    model = inputs.model(Indexed, learned, progress)
    model.ranking = ranked
    return model
