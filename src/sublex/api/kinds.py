"""What the two kinds of model each add to their reports and files."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from sublex.api.model import Model
from sublex.api.ranking import RankedTableaux
from sublex.formats.output import Files
from sublex.learners.indexed import IndexedModel
from sublex.learners.sublexical import SublexicalModel
from sublex.learners.tableau import Tableau
from sublex.report import sublexicons as views
from sublex.report.page import Section
from sublex.report.rankings import class_table, hierarchy, indexed_headline, operation_table
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Sublexical(Model):
    learned: SublexicalModel
    methods = ("sublexical",)
    home = "sublexicon"
    tableau_key = (
        "Its cells are weighted violations: the lower a row's total, the likelier the form."
    )

    def _headline(self, pairs: str) -> str:
        return views.headline(self.learned, pairs)

    @cached_property
    def sublexicons(self) -> Table:
        return views.sublexicon_table(self.learned)

    def _findings(self) -> Section:
        cards = views.process_views(self.learned)
        if self.learned.has_whole_operations:
            return Section("Sublexicons", processes=cards)
        is_combined = set(self.learned.descriptions) != {card["name"] for card in cards}
        tables = [
            *[self._sizes()] * is_combined,
            *filter(None, [views.exception_table(self.learned)]),
        ]
        return Section("Processes", tables=tables, processes=cards)

    def _grammar(self) -> str:
        own = self.learned.constraints
        return "".join(f"{c.line}\n" for c in own[: len(own) - len(self.learned.phonotactics)])

    def tables(self) -> dict[str, Table]:
        processes, weights = views.process_table(self.learned), views.weight_table(self.learned)
        return super().tables() | {"processes": processes, "weights": weights}

    def _printed(self) -> Iterable[Table]:
        return [*super()._printed(), views.reason_table(self.learned)]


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
