"""Tables that explain weights or ranking values, and what a grammar predicts for tableaux."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import isnan

import numpy as np

from sublex.arrays import Floats
from sublex.errors import listing
from sublex.grammars.grammar import NumericGrammar
from sublex.grammars.identification import Unsettled
from sublex.grammars.tableaux import Support, Tableaux
from sublex.learners.ot.inference import CONFIDENCE, ConstraintSetFit, WeightTest
from sublex.learners.ot.weighting import Likelihood, Weighting
from sublex.report.ot.rankings import pair_names
from sublex.report.ot.tableaux import harmony
from sublex.report.table import Cell, Table

LEAST_SHOWN = 0.0005  # the probability of a candidate that was not observed


def value_name(grammar: NumericGrammar) -> str:
    return "weight" if grammar.adds_up else "ranking value"


def weight_table(
    weighting: Weighting, grammar: NumericGrammar, tests: Mapping[str, WeightTest]
) -> Table:
    """Weights are in the order of the file, and ranking values from the highest."""
    header = ["constraint", value_name(grammar)]
    rows: list[list[Cell]] = [[name, value] for name, value in weighting.weights.items()]
    if tests:
        level = f"{CONFIDENCE:.0%}"
        header += ["standard error", f"{level} from", f"{level} to", "χ²", "p"]
        for row, test in zip(rows, tests.values(), strict=True):
            row += test
    remarks = _remarks(weighting.likelihood.unsettled) if weighting.likelihood else {}
    if remarks:
        header.append("remark")
        for constraint, row in enumerate(rows):
            row.append(remarks.get(constraint, ""))
    if not grammar.adds_up:
        rows = [rows[c] for c in np.argsort(-grammar.values, kind="stable").tolist()]
    return Table(f"{value_name(grammar).capitalize()}s", header, rows)


def _remarks(unsettled: Unsettled) -> dict[int, str]:
    remarks = dict.fromkeys(unsettled.idle, "not tested")
    remarks |= dict.fromkeys(chain(*unsettled.indistinguishable), "not known apart from others")
    return remarks | dict.fromkeys(unsettled.unbounded, "unbounded")


def candidate_table(
    title: str, tableaux: Tableaux, probabilities: Floats, weights: Floats | None = None
) -> Table:
    """A row for each overt form. Where structure is hidden, its likeliest parse is named."""
    rows = tableaux.likeliest_parses(probabilities)
    forms = tableaux.overt or tableaux.candidates
    columns: dict[str, Sequence[Cell]] = {
        "input": [tableaux.inputs[t] for t in tableaux.tableau[rows].tolist()],
        "candidate": [forms[row] for row in rows.tolist()],
        "observed": tableaux.observed[rows].tolist(),
        "probability": tableaux.by_form(probabilities)[rows].tolist(),
    }
    if tableaux.overt:
        columns["parse"] = [tableaux.candidates[row] for row in rows.tolist()]
    if weights is not None:
        columns["harmony"] = harmony(tableaux.violations[rows], weights)
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)), keys=2)


def worth_showing(candidates: Table) -> Table:
    """Without the candidates that are neither observed nor predicted."""
    rows = []
    for row in candidates.rows:
        _, _, observed, probability, *_ = row
        if observed or float(probability) >= LEAST_SHOWN:
            rows.append(row)
    if len(rows) == len(candidates):
        return candidates
    return replace(candidates, title=f"{candidates.title}, without those at 0", rows=rows)


def conflict_table(tableaux: Tableaux, pairs: Support) -> Table:
    active = np.flatnonzero(pairs.marks.any(axis=0))
    rows = []
    gaps = tableaux.differences(pairs)[:, active].tolist()
    for name, row in zip(pair_names(tableaux, pairs), gaps, strict=True):
        rows.append([name, *(f"{gap:+g}" if gap else "" for gap in row)])
    title = "No weights satisfy these pairs together (the loser's violations minus the winner's)"
    return Table(title, ["winner ~ loser", *(tableaux.constraints[c] for c in active)], rows)


def comparison_table(comparisons: Sequence[ConstraintSetFit]) -> Table:
    header = ["constraints", "number", "log-likelihood", "AIC", "BIC", "χ²", "df", "p"]
    return Table("Sets of constraints, each tested against the first", header, comparisons)


def comparison_findings(comparisons: Sequence[ConstraintSetFit]) -> Iterator[str]:
    untested = [other.name for other in comparisons[1:] if isnan(other.p)]
    if untested:
        yield (
            f"A likelihood-ratio test needs one set of constraints to be part of the other. For "
            f"{listing(untested)}, go by AIC or BIC: lower is better."
        )


def sigma_table(held_out: Mapping[float, float], chosen: float | None) -> Table:
    rows = [
        (f"{sigma:g}", score, "used" if sigma == chosen else "")
        for sigma, score in held_out.items()
    ]
    return Table("Cross-validation", ["σ", "held-out log-likelihood", "remark"], rows)


def inference_findings(tableaux: Tableaux, likelihood: Likelihood, tested: bool) -> Iterator[str]:
    """What the figures of `--test` and of a comparison assume."""
    has_prior = np.isfinite(likelihood.fitted.problem.prior.sigma).any()
    if tested:
        yield (
            "Any weight at 0 is held there: it has no standard error or interval, and intervals "
            "stop at 0. Since no weight can be negative, p from χ² is cautious, about twice too "
            "high for one constraint."
        )
    if tested and has_prior:
        yield "The standard errors and intervals include the prior, which narrows them."
    if has_prior or tableaux.a_priori:
        yield "Tests and comparisons are fitted again with no prior and no a-priori rankings."
    if (tableaux.counts != tableaux.counts.round()).any():
        yield (
            "Some frequencies are not whole numbers, but are taken as counts of observations. If "
            "they are proportions, give the counts, or the tests and errors will mean little."
        )


def likelihood_findings(weighting: Weighting, likelihood: Likelihood) -> Iterator[str]:
    """Weights that must not be reported as they stand."""
    names, unsettled = weighting.tableaux.constraints, likelihood.unsettled
    if not likelihood.fitted.converged:
        yield "The weights did not converge. Give a prior with --sigma."
    if unsettled.unbounded:
        yield (
            f"The data leave unbounded the weight of "
            f"{listing((names[c] for c in unsettled.unbounded), 20)}. Higher weights always fit "
            "better, so the numbers shown are only where the search stopped. Give a prior with "
            "--sigma."
        )
    for group in unsettled.twins:
        total = sum(weighting.weights[names[c]] for c in group)
        is_settled = set(group).isdisjoint([*unsettled.unbounded, *chain(*unsettled.confounded)])
        value = f" ({total:.3f})" if is_settled else ""
        yield (
            f"{listing((names[c] for c in group), 20, ' and ')} cannot be told apart: only the "
            f"sum of their weights is known{value}."
        )
    for group in unsettled.confounded:
        yield (
            f"The weights of {listing((names[c] for c in group), 20)} can be traded against each "
            "other with no change in fit: only sums or differences of them are known."
        )
    if unsettled.idle:
        yield (
            f"The data say nothing of the weight of {listing(names[c] for c in unsettled.idle)}: "
            "the candidates of each tableau do equally well on it."
        )
