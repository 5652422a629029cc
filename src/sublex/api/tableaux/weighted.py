"""The result of an algorithm that gives each constraint a weight or a ranking value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sublex.api.tableaux.inputs import TableauInputs
from sublex.api.tableaux.results import TableauxResult, tableau_files
from sublex.errors import counted, listing
from sublex.formats.output import Files
from sublex.grammars.grammar import NumericGrammar
from sublex.grammars.noisy import NOISE
from sublex.grammars.tableaux import Support
from sublex.learners.ot.algorithms import Algorithm
from sublex.learners.ot.inference import ConstraintSetFit, WeightTest, information_criteria
from sublex.learners.ot.weighting import Likelihood, Weighting, mean_error
from sublex.learners.tableau import Tableau
from sublex.report.ot import rankings
from sublex.report.ot import weightings as views
from sublex.report.ot.tableaux import weighted_key, weighted_tableau
from sublex.report.page import Section
from sublex.report.table import Table, with_small_p


@dataclass
class Inference:
    """What was asked of a MaxEnt fit."""

    tests: dict[str, WeightTest] = field(default_factory=dict)
    comparisons: list[ConstraintSetFit] = field(default_factory=list)
    held_out: dict[float, float] = field(default_factory=dict)  # log-likelihood, by σ
    sigma: float | None = None


class WeightedTableaux(TableauxResult):
    def __init__(
        self,
        weighting: Weighting,
        algorithm: Algorithm,
        inputs: TableauInputs,
        inference: Inference,
    ) -> None:
        super().__init__(weighting.tableaux, weighting.grammar, algorithm, inputs)
        self.weighting, self.weights, self._inference = weighting, weighting.weights, inference
        self.tests = inference.tests
        likelihood = weighting.likelihood
        self.log_likelihood = likelihood.fitted.log_likelihood if likelihood else None
        self.headline = self._headline()
        self.notices += self._findings()

    def _headline(self) -> str:
        grammar = self.weighting.grammar
        if grammar is None:
            return (
                f"The data are inconsistent: no weights exist{self._within_fixed} that choose all "
                "the winners."
            )
        constraints = counted(len(self.weights), "constraint")
        return f"{self._algorithm.title} {views.value_name(grammar)}s for {constraints}."

    def _findings(self) -> Iterator[str]:
        weighting, tableaux, inference = self.weighting, self._tableaux, self._inference
        if weighting.pairs is not None:
            yield from rankings.data_findings(tableaux, weighting.set_aside, weighting.unparsable)
        if self._ties:
            yield f"Winners that tie with a loser: {listing(self._ties, 12, '; ')}."
        if weighting.likelihood:
            yield from views.likelihood_findings(weighting, weighting.likelihood)
        if weighting.likelihood and (inference.tests or inference.comparisons):
            yield from views.inference_findings(tableaux, weighting.likelihood, bool(self.tests))
            yield from views.comparison_findings(inference.comparisons)

    @cached_property
    def _ties(self) -> list[str]:
        pairs = self.weighting.pairs
        if pairs is None:
            return []
        return rankings.pair_names(self._tableaux, pairs[~pairs.marks.any(axis=1)])

    @cached_property
    def candidates(self) -> Table:
        """Each overt form, with its observed and its predicted share."""
        grammar = self.weighting.grammar
        if grammar is None:
            return Table("Candidates", [], [])
        weights = grammar.values if grammar.adds_up else None
        probabilities = self.weighting.probabilities
        return views.candidate_table("Candidates", self._tableaux, probabilities, weights)

    @cached_property
    def _fit(self) -> dict[str, float]:
        figures = {}
        likelihood = self.weighting.likelihood
        if likelihood:
            aic, bic = information_criteria(likelihood.fitted)
            figures = {"log-likelihood": likelihood.fitted.log_likelihood, "AIC": aic, "BIC": bic}
        return figures | {"mean error": mean_error(self._tableaux, self.weighting.probabilities)}

    def tables(self) -> dict[str, Table]:
        weighting, inference = self.weighting, self._inference
        if weighting.grammar is None:
            return {"conflict": views.conflict_table(self._tableaux, self._conflict())}
        tables = {
            "weights": views.weight_table(weighting, weighting.grammar, inference.tests),
            "fit": Table("Fit", list(self._fit), [list(self._fit.values())]),
            "comparison": views.comparison_table(inference.comparisons),
            "cross-validation": views.sigma_table(inference.held_out, inference.sigma),
            "candidates": self.candidates,
            **self._prediction_tables(),
        }
        return {name: table for name, table in tables.items() if table.rows}

    def summary(self) -> Sequence[Section]:
        tables = self.tables()
        if not self.consistent:
            return [Section("Conflict", tables=[tables["conflict"]])]
        names = ("weights", "fit", "comparison", "cross-validation")
        grammar = [with_small_p(tables[name]) for name in names if name in tables]
        trials, sampling = self.weighting.trials, ""
        if trials:
            sampling = (
                f"The probabilities are from {trials:,} trials of each tableau, with noise "
                f"{NOISE:g}."
            )
        shown = views.worth_showing(self.candidates)
        return [
            Section(tables["weights"].title, tables=grammar),
            Section("Observed and predicted", sampling, [shown]),
            *self._prediction_sections(),
        ]

    def steps(self) -> Section:
        return Section("How it was learned", "Only the ranking algorithms have steps to show.")

    def sections(self) -> Sequence[Section]:
        return [*self.summary(), self._tableau_section(), self._about()]

    def _tableau(self, number: int) -> Tableau:
        assert self.weighting.grammar
        return weighted_tableau(self.weighting, self.weighting.grammar, number)

    def _tableau_key(self) -> str:
        assert self.weighting.grammar
        return weighted_key(self.weighting, self.weighting.grammar)

    def _conflict(self) -> Support:
        assert self.weighting.conflict is not None
        return self.weighting.conflict

    def exports(self) -> Files:
        tableaux, grammar = self._tableaux, self.weighting.grammar
        if grammar is None:
            return super().exports()
        if self.weighting.pairs is not None:  # the winners are parses now
            tableaux = replace(tableaux, overt=None)
        return {**super().exports(), **tableau_files(lambda: (tableaux, grammar))}

    def to_dict(self) -> dict[str, Any]:
        weighting, tableaux = self.weighting, self._tableaux
        facts: dict[str, Any] = {"weights": None}
        if weighting.grammar:
            facts = self._grammar_facts(weighting.grammar)
        if weighting.conflict is not None:
            facts["consistent"] = self.consistent
            facts["conflict"] = rankings.pair_names(tableaux, weighting.conflict)
            facts["tied"] = self._ties
            facts |= rankings.data_facts(tableaux, weighting.set_aside, weighting.unparsable)
        if weighting.likelihood:
            facts |= self._likelihood_facts(weighting.likelihood) | self._inference_facts()
        return facts | {"candidates": list(self.candidates)} | self._shared_facts()

    def _grammar_facts(self, grammar: NumericGrammar) -> dict[str, Any]:
        facts: dict[str, Any] = {f"{views.value_name(grammar)}s": self.weights, **self._fit}
        if self.weighting.trials:
            facts |= {"trials": self.weighting.trials, "noise": NOISE}
        return {name.lower().replace(" ", "_").replace("-", "_"): v for name, v in facts.items()}

    def _likelihood_facts(self, likelihood: Likelihood) -> dict[str, Any]:
        names, unsettled = self._tableaux.constraints, likelihood.unsettled
        groups = []
        for group in unsettled.indistinguishable:
            groups.append([names[c] for c in group])
        return {
            "converged": likelihood.fitted.converged,
            "unbounded": [names[c] for c in unsettled.unbounded],
            "indistinguishable": groups,
        }

    def _inference_facts(self) -> dict[str, Any]:
        inference, tests = self._inference, self.tests.items()
        facts = {
            "standard_errors": {name: test.standard_error for name, test in tests},
            "intervals": {name: [test.lower, test.upper] for name, test in tests},
            "tests": {name: {"chi_square": test.chi_square, "p": test.p} for name, test in tests},
            "comparison": [comparison._asdict() for comparison in inference.comparisons],
            "cross_validation": [
                {"sigma": sigma, "log_likelihood": score}
                for sigma, score in inference.held_out.items()
            ],
            "sigma": inference.sigma,
        }
        return {name: fact for name, fact in facts.items() if fact}
