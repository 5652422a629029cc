"""What the results of `rank` share, whichever kind of grammar was learned."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from sublex.api.provenance import provenance
from sublex.api.result import Result
from sublex.api.tableaux.inputs import TableauInputs
from sublex.errors import InputError
from sublex.formats.output import Files, tsv
from sublex.formats.tableaux.exports import otsoft_rows, praat_distribution, praat_grammar
from sublex.formats.tableaux.matching import with_same_constraints
from sublex.grammars.grammar import Grammar, NumericGrammar
from sublex.grammars.tableaux import NO_CANDIDATE, Support, Tableaux
from sublex.learners.ot.algorithms import Algorithm
from sublex.learners.tableau import Tableau
from sublex.report import glossary
from sublex.report.about import about
from sublex.report.ot.tableaux import UNDECIDED_KEY, undecided_tableau
from sublex.report.ot.weightings import candidate_table, worth_showing
from sublex.report.page import Section
from sublex.report.table import Table
from sublex.report.tableaux import tableau_table
from sublex.report.words import WordList


class TableauxResult(Result):
    consistent: bool  # there is a grammar
    terms = glossary.TABLEAUX

    def __init__(
        self,
        tableaux: Tableaux,
        grammar: Grammar | None,
        algorithm: Algorithm,
        inputs: TableauInputs,
    ) -> None:
        self._tableaux, self._grammar = tableaux, grammar
        self._algorithm, self._inputs = algorithm, inputs
        self.title, self.sources = inputs.title, inputs.sources
        self.consistent = grammar is not None
        self.read, self.notices = list(inputs.read), list(inputs.notices)
        self.predictions: Table | None = None

    @abstractmethod
    def steps(self) -> Section:
        """How the grammar was learned."""

    @abstractmethod
    def _tableau(self, number: int) -> Tableau:
        """As the grammar judges it."""

    @abstractmethod
    def _tableau_key(self) -> str:
        """How to read the grammar's tableaux."""

    @abstractmethod
    def _conflict(self) -> Support:
        """If there is no grammar, the pairs that none satisfies together."""

    def predict(self, tableaux: Any) -> Table:
        """Each candidate of new tableaux, with its probability under the grammar."""
        inputs = TableauInputs({}, encoding=self._inputs.encoding)
        new = inputs.read_another(tableaux, "tableaux")
        return self.apply(with_same_constraints(new, self._tableaux, inputs.title))

    def apply(self, tableaux: Tableaux) -> Table:
        if self._grammar is None:
            raise InputError("No grammar chooses all the winners, so there is none to apply.")
        return candidate_table("Predictions", tableaux, self._grammar.probabilities(tableaux))

    def tableaux(self, most: int) -> Iterator[Tableau]:
        return islice(self._all_tableaux(), most)

    def explanations(self, most: int) -> list[Table]:
        """The first tableaux, as they are printed."""
        return [tableau_table(tableau) for tableau in self.tableaux(most)]

    def _prediction_sections(self) -> list[Section]:
        if self.predictions is None:
            return []
        return [Section("Predictions", tables=[worth_showing(self.predictions)])]

    def _prediction_tables(self) -> dict[str, Table]:
        return {} if self.predictions is None else {"predictions": self.predictions}

    def _all_tableaux(self) -> Iterator[Tableau]:
        numbers = range(len(self._tableaux.inputs))
        if self.consistent:
            yield from map(self._tableau, numbers)
            return
        pairs = self._conflict()
        conflicting = set(pairs.tableau[pairs.winners != NO_CANDIDATE].tolist())
        for number in sorted(numbers, key=lambda number: number not in conflicting):
            yield undecided_tableau(self._tableaux, number, number in conflicting)

    def _tableau_section(self) -> Section:
        key = self._tableau_key() if self.consistent else UNDECIDED_KEY
        words = WordList("tableaux", key, len(self._tableaux.inputs), self._all_tableaux)
        return Section("Tableaux", "An input opens into its tableau.", words=words)

    @property
    def _within_fixed(self) -> str:
        """For a sentence that says that there is no grammar."""
        return " within the a-priori rankings" if self._tableaux.a_priori else ""

    def _about(self, *methods: str) -> Section:
        settings = {"algorithm": self._algorithm.name, **self._inputs.settings}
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

    def tableaux() -> Tableaux:
        analysed, _ = analysis()
        return analysed

    return {
        "tableaux-otsoft.txt": lambda: tsv(otsoft_rows(tableaux())),
        "grammar.OTGrammar": lambda: praat_grammar(*analysis()),
        "grammar.PairDistribution": lambda: praat_distribution(tableaux()),
    }
