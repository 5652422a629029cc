"""`index`, and what an indexed model adds to its reports and files."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sublex.api.inputs import Inputs
from sublex.api.model import Model
from sublex.api.ranked import RankedTableaux
from sublex.api.ranking import check_rule
from sublex.api.result import given_sources, sort_options
from sublex.api.tableau_inputs import Run
from sublex.errors import Progress, quiet
from sublex.formats.layout import Layout
from sublex.formats.output import Files
from sublex.learners.ot import indexed
from sublex.learners.ot.algorithms import ALGORITHMS
from sublex.learners.ot.indexed import IndexedModel
from sublex.learners.tableau import Tableau
from sublex.report.page import Section
from sublex.report.rankings import class_table, hierarchy, indexed_headline, operation_table
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Indexed(Model):
    learned: IndexedModel
    methods = ("indexed", "bcd")
    home = "class"
    tableau_key = "A new word has the default clones."

    def _headline(self, pairs: str) -> str:
        return indexed_headline(self.learned, pairs)

    @cached_property
    def sublexicons(self) -> Table:
        return operation_table(self.learned)

    def _findings(self) -> Section:
        classes = class_table(self.learned.classes, 12)
        return Section("Ranking", finding=hierarchy(self.learned.strata), tables=[classes])

    def _details(self) -> list[Section]:
        text = "These, with and without their stem changes, make the candidates."
        return [*super()._details(), Section("Operations", text, [self.sublexicons])]

    def to_dict(self) -> dict[str, Any]:
        return {"strata": self.learned.strata, "classes": self.learned.classes} | super().to_dict()


class NewlyIndexed(Indexed):
    """It still has its tableaux and learning steps, which a saved model does not keep."""

    ranking: RankedTableaux

    def _details(self) -> list[Section]:
        return [*self.ranking.explanation(), *super()._details()[1:]]

    def tables(self) -> dict[str, Table]:
        return super().tables() | self.ranking.tables()

    def _printed(self) -> Iterable[Table]:
        return [*super()._printed(), *self.ranking.tables().values()]

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        return self.ranking.figures()

    def tableaux(self, most: int) -> Sequence[Tableau]:
        return [*self.ranking.tableaux(most), *super().tableaux(most)]

    def exports(self) -> Files:
        return {**super().exports(), **self.ranking.tableau_exports()}

    def to_dict(self) -> dict[str, Any]:
        return self.ranking.to_dict() | super().to_dict()


def index(
    pairs: Any,
    *,
    constraints: Any,
    features: Any = None,
    wugs: Any = None,
    assign: str = "default",
    progress: Progress = quiet,
    **options: Any,
) -> Model:
    """Rank constraints from word pairs, cloning them where words disagree."""
    check_rule(assign)
    sources = given_sources(pairs=pairs, features=features, constraints=constraints, wugs=wugs)
    (layout,) = sort_options(options, Layout)
    inputs = Inputs.read(sources, layout, progress)
    learned, ranking = indexed.index(inputs.lexicon, inputs.constraints, assign, progress)
    ranked = RankedTableaux(ranking, ALGORITHMS["bcd"], Run(inputs.sources))
    learned.notices += ranked.notices
    model = inputs.model(NewlyIndexed, learned, progress)
    model.ranking = ranked
    return model
