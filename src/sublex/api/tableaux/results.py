"""What the results of `rank` share, whichever kind of grammar was learned."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from sublex.api.result import Result, provenance
from sublex.api.tableaux.inputs import TableauInputs
from sublex.errors import InputError
from sublex.formats.output import Files, tsv
from sublex.formats.tableaux.exports import otsoft_rows, praat_distribution, praat_grammar
from sublex.formats.tableaux.matching import with_same_constraints
from sublex.grammars.grammar import Grammar, NumericGrammar
from sublex.grammars.tableaux import Tableaux
from sublex.learners.ot.algorithms import Algorithm
from sublex.report.ot.weightings import candidate_table, worth_showing
from sublex.report.page import Section, about, word_list
from sublex.report.table import Table
from sublex.report.tableaux import tableau_table


class TableauxResult(Result):
    consistent: bool  # there is a grammar

    def __init__(
        self, tableaux: Tableaux, grammar: Grammar | None, algorithm: Algorithm, run: TableauInputs
    ) -> None:
        self._tableaux, self._grammar, self._algorithm, self._run = (
            tableaux,
            grammar,
            algorithm,
            run,
        )
        self.title, self.sources, self.consistent = run.title, run.sources, grammar is not None
        self.read, self.notices = list(run.read), list(run.notices)
        self.predictions: Table | None = None

    @abstractmethod
    def steps(self) -> Section:
        """How the grammar was learned."""

    def predict(self, tableaux: Any) -> Table:
        """Each candidate of new tableaux, with its probability under the grammar."""
        run = TableauInputs({}, encoding=self._run.encoding)
        new = run.another(tableaux, "tableaux")
        return self.apply(with_same_constraints(new, self._tableaux, run.title))

    def apply(self, tableaux: Tableaux) -> Table:
        if self._grammar is None:
            raise InputError("No grammar chooses all the winners, so there is none to apply.")
        return candidate_table("Predictions", tableaux, self._grammar.probabilities(tableaux))

    def explanations(self, most: int) -> list[Table]:
        """The first tableaux, as they are printed."""
        return [tableau_table(tableau) for tableau in self.tableaux(most)]

    def _prediction_sections(self) -> list[Section]:
        if self.predictions is None:
            return []
        return [Section("Predictions", tables=[worth_showing(self.predictions)])]

    def _prediction_tables(self) -> dict[str, Table]:
        return {} if self.predictions is None else {"predictions": self.predictions}

    def _tableau_section(self, text: str) -> Section:
        total = len(self._tableaux.inputs)
        words = word_list(((tableau, None) for tableau in self.tableaux(total)), total)
        return Section("Tableaux", text, words=words)

    def _about(self, *methods: str) -> Section:
        settings = {"algorithm": self._algorithm.name, **self._run.settings}
        return about(settings, provenance(self.sources), [self._algorithm.name, *methods])

    def _shared_facts(self) -> dict[str, Any]:
        names = self._tableaux.constraints
        facts: dict[str, Any] = {
            "a_priori": [(names[high], names[low]) for high, low in sorted(self._tableaux.a_priori)]
        }
        facts |= {name: list(table) for name, table in self._prediction_tables().items()}
        return facts | {"notices": self.notices}


def tableau_files(analysis: Callable[[], tuple[Tableaux, NumericGrammar]]) -> Files:
    """For OTSoft and Praat."""
    return {
        "tableaux-otsoft.txt": lambda: tsv(otsoft_rows(analysis()[0])),
        "grammar.OTGrammar": lambda: praat_grammar(*analysis()),
        "grammar.PairDistribution": lambda: praat_distribution(analysis()[0]),
    }
