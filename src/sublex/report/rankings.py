"""Tables that explain a ranking, or a weighting, of tableaux."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from sublex.arrays import Ints
from sublex.errors import counted, listing
from sublex.grammars.demotion import from_bits
from sublex.grammars.tableaux import Support, Tableaux
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.weighting import Weighting
from sublex.learners.tableau import Tableau
from sublex.report.table import Cell, Table

if TYPE_CHECKING:
    from sublex.learners.ot.indexed import IndexedModel

MOST_PAIRS = 500


def hierarchy(strata: Iterable[Sequence[str]]) -> str:
    return " ≫ ".join(own[0] if len(own) == 1 else "{" + ", ".join(own) + "}" for own in strata)


def indexed_headline(model: "IndexedModel", pairs: str) -> str:
    cloned = sum(len(ranks) > 1 for ranks in model.grammar.ranks)
    return f"A ranking with {counted(cloned, 'cloned constraint')} derives {pairs}."


def operation_table(model: "IndexedModel") -> Table:
    names = (operation.describe(model.transcription.show) for operation in model.operations)
    return Table("Operations", ["operation", "size"], list(zip(names, model.sizes, strict=True)))


def pair_names(tableaux: Tableaux, pairs: Support) -> list[str]:
    names = zip(pairs.tableau.tolist(), pairs.winners.tolist(), pairs.losers.tolist(), strict=True)
    return [
        f"{tableaux.inputs[t]}: {tableaux.candidates[w]} ~ {tableaux.candidates[lost]}"
        for t, w, lost in names
    ]


def comparative(
    title: str, tableaux: Tableaux, pairs: Support, marks: Ints, names: Sequence[str]
) -> Table:
    cells = np.array(["", "W", "L"])[marks[:MOST_PAIRS]].tolist()
    labels = pair_names(tableaux, pairs[np.arange(len(cells))])
    more = f" (the first {MOST_PAIRS} of {len(pairs):,} pairs)" * (len(pairs) > MOST_PAIRS)
    return Table(
        title + more,
        ["winner ~ loser", *names],
        [[label, *row] for label, row in zip(labels, cells, strict=True)],
    )


def support_tables(ranking: Ranking) -> list[Table]:
    """The Support as in (18), and as in (20) if anything was cloned."""
    tableaux, cloned = ranking.tableaux, ranking.cloning.cloned
    support = cloned.indexing.support
    tables = [comparative("The Support", tableaux, support, support.marks, tableaux.constraints)]
    if ranking.cloning.conflicts:
        tables.append(
            comparative(
                "The Support after cloning",
                tableaux,
                support,
                cloned.indexing.marks,
                ranking.names(cloned),
            )
        )
    return tables


def conflict_table(ranking: Ranking) -> Table:
    pairs, active = ranking.conflict, np.flatnonzero(ranking.conflict.marks.any(axis=0))
    names = [ranking.tableaux.constraints[c] for c in active]
    return comparative(
        "No ranking satisfies these pairs together",
        ranking.tableaux,
        pairs,
        pairs.marks[:, active],
        names,
    )


def step_table(ranking: Ranking) -> Table:
    return Table(
        "Learning steps",
        ["step", "what", "why"],
        [(i, *step) for i, step in enumerate(_steps(ranking), 1)],
    )


def _steps(ranking: Ranking) -> Iterator[tuple[str, str]]:
    tableaux, cloning = ranking.tableaux, ranking.cloning
    support, demotion = cloning.cloned.indexing.support, cloning.cloned.demotion
    for rows, constraints in cloning.conflicts:
        conflict = listing(pair_names(tableaux, support[np.array(rows)]), 4, "; ")
        yield (
            f"clone {', '.join(tableaux.constraints[c] for c in constraints)}",
            f"these pairs conflict: {conflict}",
        )
    names, before = ranking.names(cloning.cloned), (1 << len(support)) - 1
    for step, left in zip(demotion.steps, demotion.remaining, strict=True):
        done = np.flatnonzero(from_bits(before & ~left, len(support)))
        examples = (
            f" ({'; '.join(pair_names(tableaux, support[done[:2]]))}{'; …' * (len(done) > 2)})"
            * bool(len(done))
        )
        yield (
            f"place {', '.join(names[c] for c in step.placed)}",
            f"{step.reason}; it settles {counted(len(done), 'pair')}{examples}",
        )
        before = left
    if len(names) > len(ranking.names()):
        yield "merge clones", "those that share a stratum, or that the data do not need, become one"


def findings(ranking: Ranking) -> Iterator[str]:
    """What a user should know about the data and about choices that were arbitrary."""
    tableaux = ranking.tableaux
    reasons: dict[str, list[str]] = {}
    for tableau, reason in ranking.set_aside.items():
        reasons.setdefault(reason, []).append(tableaux.inputs[tableau])
    yield from (
        f"Set aside, for {reason}: {listing(words, 12)}." for reason, words in reasons.items()
    )
    if 2 * len(ranking.set_aside) > len(tableaux.inputs):
        yield "Most of the words vary. A ranking cannot model that, but --algorithm maxent can."
    for finding, own in (
        ("Harmonically bounded winners, which no ranking can choose", ranking.bounded),
        ("Winners that tie with a loser", ranking.tied),
    ):
        if len(own):
            yield f"{finding}: {listing(pair_names(tableaux, own), 12, '; ')}."
    names = ranking.names(ranking.cloning.cloned)
    for number, step in enumerate(ranking.cloning.cloned.demotion.steps, 1):
        if step.ties:
            chosen, *others = (
                " with ".join(names[c] for c in own) for own in (step.placed, *step.ties)
            )
            yield (
                f"Stratum {number} is a tie: {chosen} comes first in the file, "
                f"but {listing(others, 5, ' or ')} would do as well."
            )


def strata_table(ranking: Ranking) -> Table:
    families = (
        [ranking.tableaux.families[own.constraint] for own in stratum]
        for stratum in ranking.cloning.strata
    )
    rows = [
        (i, *item)
        for i, own in enumerate(zip(ranking.strata, families, strict=True), 1)
        for item in zip(*own, strict=True)
    ]
    return Table("Strata", ["stratum", "constraint", "family"], rows)


def necessary_table(ranking: Ranking) -> Table:
    return Table(
        "Necessary rankings (the rest are incidental)", ["higher", "lower"], ranking.necessary or []
    )


def class_table(classes: dict[str, list[str]], most: int | None = None) -> Table:
    rows = [(clone, len(own), listing(own, most or len(own))) for clone, own in classes.items()]
    return Table("Lexical classes", ["clone", "size", "morphemes"], rows)


def ranked_tableau(ranking: Ranking, tableau: int, rule: str) -> Tableau:
    """With the clones that judge this word."""
    ranks, rows = ranking.ranks_for(tableau), ranking.tableaux.rows(tableau)
    return Tableau.ranked(
        ranking.tableaux.inputs[tableau],
        [ranking.grammar.clone_name(ranking.strata, c, rank) for c, rank in enumerate(ranks)],
        ranks,
        ranking.tableaux.candidates[rows],
        ranking.tableaux.violations[rows],
        ranking.probabilities(tableau, rule),
    )


def new_word_table(ranking: Ranking, rule: str) -> Table:
    """Tableaux with no winner marked are new words."""
    tableaux = ranking.tableaux
    rows = [
        (tableaux.inputs[t], candidate, share)
        for t in np.flatnonzero(tableaux.winner_counts == 0).tolist() * ranking.consistent
        for candidate, share in zip(
            tableaux.candidates[tableaux.rows(t)],
            ranking.probabilities(t, rule).tolist(),
            strict=True,
        )
    ]
    return Table(f"New words ({rule})", ["input", "candidate", "probability"], rows)


def weighted_tableau(weighting: Weighting, tableau: int) -> Tableau:
    tableaux, rows = weighting.tableaux, weighting.tableaux.rows(tableau)
    cells = (tableaux.violations[rows] * [*weighting.weights.values()]).tolist()
    return Tableau(
        tableaux.inputs[tableau],
        tableaux.constraints,
        tableaux.candidates[rows],
        cells,
        weighting.probabilities[rows].tolist(),
    )


def weighting_tables(weighting: Weighting) -> list[Table]:
    fit: list[list[Cell]] = [[weighting.log_likelihood, weighting.aic, weighting.bic]]
    weights = Table("Weights", ["constraint", "weight"], [*weighting.weights.items()])
    if remarks := _weight_remarks(weighting):
        rows = [(*row, remarks.get(c, "")) for c, row in enumerate(weights.rows)]
        weights = Table(weights.title, [*weights.header, "remark"], rows)
    return [weights, Table("Fit", ["log-likelihood", "AIC", "BIC"], fit)]


def _weight_remarks(weighting: Weighting) -> dict[int, str]:
    unsettled = weighting.unsettled
    remarks = dict.fromkeys(unsettled.idle, "not tested")
    remarks |= dict.fromkeys(chain(*unsettled.indistinguishable), "not known apart from others")
    return remarks | dict.fromkeys(unsettled.unbounded, "unbounded")


def weighting_findings(weighting: Weighting) -> Iterator[str]:
    """Weights that must not be reported as they stand."""
    names, unsettled = weighting.tableaux.constraints, weighting.unsettled
    if not weighting.converged:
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
        yield (
            f"{listing((names[c] for c in group), 20, ' and ')} cannot be told apart: only the "
            f"sum of their weights is known{f' ({total:.3f})' * is_settled}."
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


def candidate_table(weighting: Weighting) -> Table:
    tableaux = weighting.tableaux
    observed = tableaux.counts / tableaux.runs.spread(
        np.maximum(tableaux.runs.sum(tableaux.counts), 1e-300)
    )
    inputs = [tableaux.inputs[t] for t in tableaux.tableau.tolist()]
    rows = zip(
        inputs,
        tableaux.candidates,
        observed.tolist(),
        weighting.probabilities.tolist(),
        strict=True,
    )
    return Table("Candidates", ["input", "candidate", "observed", "probability"], list(rows))
