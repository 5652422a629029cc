"""`rank`: tableaux in, and a ranking or a weighting out."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sublex.api.result import Result, given_sources, provenance
from sublex.errors import InputError, Progress, counted, listing, quiet
from sublex.families import MARKEDNESS
from sublex.formats.biases import read_biases
from sublex.formats.output import Files, tsv
from sublex.formats.praat import PraatChoice
from sublex.formats.source import Source
from sublex.formats.tableau_exports import otsoft_rows, praat_distribution, praat_grammar
from sublex.formats.tableaux import TableauxOptions, TableauxReading, read_tableaux
from sublex.grammars.assignment import RULES
from sublex.grammars.tableaux import Tableaux
from sublex.learners.ot import ranking as learner
from sublex.learners.ot.weighting import Weighting, weigh
from sublex.learners.tableau import Tableau
from sublex.report import figures
from sublex.report import rankings as views
from sublex.report.hasse import hasse
from sublex.report.page import Section, about, word_list
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_DRAWN = 120  # lines in a Hasse diagram


def check_rule(assign: str) -> None:
    if assign not in RULES:
        raise InputError(f"assign must be one of: {', '.join(RULES)}.")


def _tableau_files(tableaux: Callable[[], tuple[Tableaux, list[float]]], maxent: bool) -> Files:
    return {
        "tableaux-otsoft.txt": lambda: tsv(otsoft_rows(tableaux()[0])),
        "grammar.OTGrammar": lambda: praat_grammar(*tableaux(), maxent),
        "grammar.PairDistribution": lambda: praat_distribution(tableaux()[0]),
    }


def _tableau_section(result: Result, total: int, text: str) -> Section:
    return Section(
        "Tableaux", text, words=word_list(((own, None) for own in result.tableaux(total)), total)
    )


class RankedTableaux(Result):
    def __init__(
        self,
        ranking: learner.Ranking,
        rule: str,
        sources: dict[str, Source],
        reading: TableauxReading | None = None,
    ) -> None:
        self.ranking, self.sources, self._rule = ranking, sources, rule
        self.consistent, self.strata = ranking.consistent, ranking.strata
        self.classes = {own.clone: own.morphemes for own in ranking.classes}
        self.title = Path(next(iter(sources.values())).name).name
        learned = counted(
            int((ranking.tableaux.winner_counts > 0).sum()) - len(ranking.underived), "winner"
        )
        self.headline = f"{ranking.algorithm.upper()} found a ranking that chooses {learned}."
        if ties := len(ranking.underived) - len(ranking.set_aside):
            self.headline += f" In {counted(ties, 'other input')}, the winner only ties."
        if not self.consistent:
            self.headline = (
                "The data are inconsistent: no ranking chooses all the winners. With --clone, "
                "words may differ."
            )
        self._inferred = reading.inferred if reading else []
        self.read = [reading.statement] if reading else []
        self.notices = [
            *(reading.notices if reading else ()),
            *self._family_notice(),
            *views.findings(ranking),
        ]

    def _family_notice(self) -> Iterator[str]:
        tableaux, inferred = self.ranking.tableaux, set(self._inferred)
        guesses = {
            n: f
            for n, f in zip(tableaux.constraints, tableaux.families, strict=True)
            if n in inferred
        }
        faithful = [
            f"{name} as {family}" for name, family in guesses.items() if family != MARKEDNESS
        ]
        if guesses and self.ranking.algorithm != "rcd":
            found = f"{listing(faithful, 30)}, and any others" if faithful else "all"
            yield (
                f"Families were inferred from the names: {found} as markedness. "
                "--family corrects one."
            )

    def summary(self) -> Sequence[Section]:
        ranking = self.ranking
        if not self.consistent:
            return [Section("Conflict", tables=[views.conflict_table(ranking)])]
        tables = [
            views.class_table(self.classes, 12),
            views.necessary_table(ranking),
            views.new_word_table(ranking, self._rule),
        ]
        return [Section("Ranking", finding=views.hierarchy(self.strata), tables=tables)]

    def steps(self) -> Section:
        return Section(
            "How it was learned",
            "W prefers the winner, and L the loser.",
            [views.step_table(self.ranking), *views.support_tables(self.ranking)],
        )

    def explanation(self) -> list[Section]:
        (main,) = self.summary()
        if not self.consistent:
            return [main, self.steps()]
        main.figure = "".join(figures.inline(draw()) for draw in self.figures().values())
        main.tables = [views.strata_table(self.ranking), *main.tables]
        text = "Each word is judged by its own clones. A solid line parts two strata."
        return [main, _tableau_section(self, len(self.ranking.tableaux.inputs), text), self.steps()]

    def sections(self) -> Sequence[Section]:
        methods = [self.ranking.algorithm, *["indexed"] * bool(self.classes)]
        settings = {"algorithm": self.ranking.algorithm, "assign": self._rule}
        return [*self.explanation(), about(settings, provenance(self.sources), methods)]

    def tables(self) -> dict[str, Table]:
        ranking = self.ranking
        tables = {
            "strata": views.strata_table(ranking),
            "necessary": views.necessary_table(ranking),
            "classes": views.class_table(self.classes),
            "steps": views.step_table(ranking),
            "conflict": views.conflict_table(ranking),
            "new-words": views.new_word_table(ranking, self._rule),
        }
        return {name: table for name, table in tables.items() if table.rows}

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        lines = self.ranking.necessary or []
        return {"hasse": lambda: hasse(lines)} if 0 < len(lines) <= MOST_DRAWN else {}

    def tableaux(self, most: int) -> Iterable[Tableau]:
        count = min(most, len(self.ranking.tableaux.inputs)) * self.consistent
        return (views.ranked_tableau(self.ranking, t, self._rule) for t in range(count))

    def tableau_exports(self) -> Files:
        def ranked() -> tuple[Tableaux, list[float]]:
            tableaux, ranks = self.ranking.with_clones()
            return tableaux, [100.0 + 20 * (max(ranks) - rank) for rank in ranks]

        return _tableau_files(ranked, maxent=False) if self.consistent else {}

    def exports(self) -> Files:
        return {**super().exports(), **self.tableau_exports()}

    def to_dict(self) -> dict[str, Any]:
        ranking, tableaux = self.ranking, self.ranking.tableaux
        return {
            "consistent": self.consistent,
            "strata": self.strata if self.consistent else None,
            "necessary": ranking.necessary,
            "classes": self.classes,
            "families": dict(zip(tableaux.constraints, tableaux.families, strict=True)),
            "inferred_families": self._inferred,
            "conflict": views.pair_names(tableaux, ranking.conflict),
            "bounded": views.pair_names(tableaux, ranking.bounded),
            "tied": views.pair_names(tableaux, ranking.tied),
            "set_aside": [
                {"input": tableaux.inputs[t], "reason": why} for t, why in ranking.set_aside.items()
            ],
            "new_words": list(views.new_word_table(ranking, self._rule)),
            "notices": self.notices,
        }


class WeightedTableaux(Result):
    def __init__(
        self,
        weighting: Weighting,
        sigma: float | None,
        sources: dict[str, Source],
        reading: TableauxReading,
    ) -> None:
        self.weighting, self.sources, self._sigma = weighting, sources, sigma
        self.weights, self.log_likelihood = weighting.weights, weighting.log_likelihood
        self.title = Path(sources["tableaux"].name).name
        self.headline = f"MaxEnt weights for {counted(len(self.weights), 'constraint')}."
        self.notices = [*reading.notices, *views.weighting_findings(weighting)]
        self.read = [reading.statement]

    def summary(self) -> Sequence[Section]:
        return [Section("Weights", tables=views.weighting_tables(self.weighting))]

    def sections(self) -> Sequence[Section]:
        tableaux = _tableau_section(
            self, len(self.weighting.tableaux.inputs), "The cells are weighted violations."
        )
        settings = {"algorithm": "maxent", "sigma": self._sigma or "none"}
        return [*self.summary(), tableaux, about(settings, provenance(self.sources), ["maxent"])]

    def tables(self) -> dict[str, Table]:
        weights, fit = views.weighting_tables(self.weighting)
        return {"weights": weights, "fit": fit, "candidates": views.candidate_table(self.weighting)}

    def tableaux(self, most: int) -> Iterable[Tableau]:
        return (
            views.weighted_tableau(self.weighting, t)
            for t in range(min(most, len(self.weighting.tableaux.inputs)))
        )

    def exports(self) -> Files:
        return {
            **super().exports(),
            **_tableau_files(
                lambda: (self.weighting.tableaux, [*self.weights.values()]), maxent=True
            ),
        }

    def to_dict(self) -> dict[str, Any]:
        own, names = self.weighting, self.weighting.tableaux.constraints
        return {
            "weights": own.weights,
            "log_likelihood": own.log_likelihood,
            "aic": own.aic,
            "bic": own.bic,
            "converged": own.converged,
            "unbounded": [names[c] for c in own.unsettled.unbounded],
            "indistinguishable": [
                [names[c] for c in group] for group in own.unsettled.indistinguishable
            ],
            "notices": self.notices,
        }


def rank(
    tableaux: Any,
    algorithm: str = "bcd",
    *,
    clone: bool | None = None,
    assign: str = "default",
    families: Mapping[str, str] | None = None,
    sigma: float | None = None,
    bias: Any = None,
    bias_spread: str | None = None,
    winners: Any = None,
    distribution: str | None = None,
    grammar: str | None = None,
    encoding: str = "utf-8",
    sheet: str | None = None,
    progress: Progress = quiet,
) -> RankedTableaux | WeightedTableaux:
    """Rank or weight constraints. They are cloned if asked, or if the tableaux name morphemes."""
    check_rule(assign)
    if algorithm not in (*learner.ALGORITHMS, "maxent"):
        raise InputError(f"algorithm must be one of: {', '.join(learner.ALGORITHMS)}, maxent.")
    if algorithm == "maxent" and clone:
        raise InputError("--clone needs a ranking algorithm, such as --algorithm bcd.")
    if algorithm != "maxent" and (sigma is not None or bias is not None):
        raise InputError("--sigma and --bias go with --algorithm maxent.")
    if sigma is not None and not 1e-9 < sigma < math.inf:
        raise InputError("σ must be a number above 0.")
    sources = given_sources(tableaux=tableaux, winners=winners, bias=bias)
    progress("Reading the tableaux")
    praat = PraatChoice(sources.get("winners"), distribution, grammar)
    reading = read_tableaux(
        sources["tableaux"], TableauxOptions(encoding, sheet, praat, families or {})
    )
    read = reading.tableaux
    progress("Learning")
    if algorithm == "maxent":
        biases = (
            read_biases(sources["bias"], bias_spread, read.constraints, encoding)
            if "bias" in sources
            else None
        )
        return WeightedTableaux(weigh(read, sigma, biases), sigma, sources, reading)
    cloning = read.morphemes is not None if clone is None else clone
    return RankedTableaux(learner.rank(read, algorithm, cloning), assign, sources, reading)
