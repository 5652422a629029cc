"""The result of a ranking algorithm."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sublex.api.tableaux.inputs import TableauInputs
from sublex.api.tableaux.results import TableauxResult, tableau_files
from sublex.errors import counted, listing
from sublex.families import MARKEDNESS
from sublex.formats.output import Files
from sublex.grammars.noisy import SAFE_GAP, StochasticOT
from sublex.grammars.tableaux import Support, Tableaux
from sublex.learners.ot.algorithms import Algorithm
from sublex.learners.ot.ranking import Ranking
from sublex.learners.tableau import Tableau
from sublex.report.figures import Drawing
from sublex.report.ot import rankings as views
from sublex.report.ot.hasse import hasse
from sublex.report.ot.tableaux import ranked_key, ranked_tableau
from sublex.report.page import Section, illustration
from sublex.report.table import Table

MOST_DRAWN = 120  # lines in a Hasse diagram


class RankedTableaux(TableauxResult):
    def __init__(self, ranking: Ranking, algorithm: Algorithm, inputs: TableauInputs) -> None:
        super().__init__(
            ranking.tableaux, ranking if ranking.consistent else None, algorithm, inputs
        )
        self.ranking, self.strata = ranking, ranking.strata
        self.classes = {listed.clone: listed.morphemes for listed in ranking.classes}
        self.headline = self._headline()
        self.notices += [*self._family_notice(), *views.findings(ranking)]

    def _headline(self) -> str:
        ranking = self.ranking
        if not self.consistent:
            return (
                f"The data are inconsistent: no ranking{self._within_fixed} chooses all the "
                "winners. With --clone, words may differ."
            )
        learned = int((ranking.tableaux.winner_counts > 0).sum()) - len(ranking.underived)
        winners = counted(learned, "winner")
        headline = f"{self._algorithm.title} found a ranking that chooses {winners}."
        ties = len(ranking.underived) - len(ranking.set_aside)
        if ties:
            headline += f" In {counted(ties, 'other input')}, the winner only ties."
        return headline

    def _family_notice(self) -> Iterator[str]:
        tableaux, inferred = self.ranking.tableaux, set(self._inputs.inferred)
        faithful = [
            f"{name} as {family}"
            for name, family in zip(tableaux.constraints, tableaux.families, strict=True)
            if name in inferred and family != MARKEDNESS
        ]
        if inferred and self._algorithm.uses_families:
            others = f"{listing(faithful, 30)}, and any others" if faithful else "all"
            yield (
                f"Families were inferred from the names: {others} as markedness. "
                "--family corrects one."
            )

    def summary(self) -> Sequence[Section]:
        ranking = self.ranking
        if not self.consistent:
            return [Section("Conflict", tables=[views.conflict_table(ranking)])]
        tables = [
            views.class_table(self.classes, views.MOST_MORPHEMES),
            views.condition_table(ranking) or views.necessary_table(ranking),
            views.parse_table(ranking.tableaux),
            views.new_word_table(ranking),
        ]
        main = Section("Ranking", finding=views.hierarchy(self.strata), tables=tables)
        return [main, *self._prediction_sections()]

    def steps(self) -> Section:
        return Section(
            "How it was learned",
            "W prefers the winner, and L the loser.",
            [views.step_table(self.ranking), *self.support_tables().values()],
        )

    def support_tables(self) -> dict[str, Table]:
        return views.support_tables(self.ranking)

    def explanation(self) -> list[Section]:
        """The report, as far as an indexed model shares it."""
        main, *predictions = self.summary()
        if self.consistent:
            main.figures = [illustration(draw) for draw in self.figures().values()]
            arguments = self.ranking.arguments or ()
            if main.figures and any(len(argument.higher) > 1 for argument in arguments):
                main.text = "The diagram cannot show the either/or conditions. The table has them."
            main.tables = [views.strata_table(self.ranking), *main.tables]
        return [main, *predictions, self._tableau_section(), self.steps()]

    def sections(self) -> Sequence[Section]:
        if not self.classes:
            return [*self.explanation(), self._about()]
        members = Section("Class members", tables=[views.member_table(self.ranking)])
        return [*self.explanation(), members, self._about("indexed")]

    def tables(self) -> dict[str, Table]:
        ranking = self.ranking
        tables = {
            "strata": views.strata_table(ranking),
            "conditions": views.condition_table(ranking),
            "necessary": views.necessary_table(ranking),
            "parses": views.parse_table(ranking.tableaux),
            "classes": views.class_table(self.classes),
            "steps": views.step_table(ranking),
            "conflict": views.conflict_table(ranking),
            "new-words": views.new_word_table(ranking),
            **self._prediction_tables(),
        }
        return {name: table for name, table in tables.items() if table.rows}

    def figures(self) -> dict[str, Drawing]:
        lines = self.ranking.necessary or []
        return {"hasse": lambda: hasse(lines)} if 0 < len(lines) <= MOST_DRAWN else {}

    def _workbook_tables(self) -> dict[str, Table]:
        return self.tables() | self.support_tables()

    def _tableau(self, number: int) -> Tableau:
        return ranked_tableau(self.ranking, number)

    def _tableau_key(self) -> str:
        return ranked_key(bool(self.classes), self.ranking.rule)

    def _conflict(self) -> Support:
        return self.ranking.conflict

    def tableau_exports(self) -> Files:
        def spaced_out() -> tuple[Tableaux, StochasticOT]:
            """The strata are so far apart that noise does not reverse them."""
            tableaux, ranks = self.ranking.with_clones()
            heights = max(ranks) - np.array(ranks)
            return tableaux, StochasticOT(StochasticOT.start + SAFE_GAP * heights)

        return tableau_files(spaced_out) if self.consistent else {}

    def exports(self) -> Files:
        return {**super().exports(), **self.tableau_exports()}

    def to_dict(self) -> dict[str, Any]:
        ranking, tableaux = self.ranking, self.ranking.tableaux
        return {
            "consistent": self.consistent,
            "strata": self.strata if self.consistent else None,
            "conditions": views.conditions(ranking),
            "necessary": ranking.necessary,
            "classes": self.classes,
            "families": dict(zip(tableaux.constraints, tableaux.families, strict=True)),
            "inferred_families": self._inputs.inferred,
            "conflict": views.pair_names(tableaux, ranking.conflict),
            "bounded": views.pair_names(tableaux, ranking.bounded),
            "tied": views.pair_names(tableaux, ranking.tied),
            **views.data_facts(tableaux, ranking.set_aside, ranking.unparsable),
            "new_words": list(views.new_word_table(ranking)),
            **self._shared_facts(),
        }
