"""The tableaux of a ranking or a weighting, one by one, and how to read them."""

from collections.abc import Mapping

import numpy as np

from sublex.arrays import Array, Floats
from sublex.grammars.grammar import NumericGrammar
from sublex.grammars.tableaux import Tableaux, weighted
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.weighting import Weighting
from sublex.learners.tableau import Tableau
from sublex.report.tableaux import OVERT

UNDECIDED_KEY = (
    "No grammar chooses all the winners, so the constraints are in the order of the file, and no "
    "candidate is marked. * is a violation. The observed share shows which candidate should win. "
    "The tableaux of the conflict come first."
)


def ranked_key(has_clones: bool, rule: str) -> str:
    sentences = [
        "In a tableau, ☞ marks the winning candidate, * a violation, and ! the one that rules a "
        "candidate out. The ranking runs from left to right. A solid line parts one stratum from "
        "the next, and within a stratum violations are added up. Winners that tie share p."
    ]
    if has_clones:
        sentences.append("A known word has its own clones, and a new word the default ones.")
    if has_clones and rule != "default":
        sentences.append("A new word's p comes instead from how many known words go each way.")
    return " ".join(sentences)


def weighted_key(weighting: Weighting, grammar: NumericGrammar) -> str:
    if grammar.adds_up:
        sentences = [
            "In a tableau, each constraint is headed with its weight, and the cells are "
            "violations. A candidate's harmony is minus the sum of violations × weights."
        ]
    else:
        sentences = [
            "In a tableau, each constraint is headed with its ranking value, and the cells are "
            "violations."
        ]
    if weighting.likelihood:
        sentences.append("p is exp(harmony), divided by the sum of that over all the candidates.")
    elif weighting.trials:
        sentences.append(
            f"p is the share of {weighting.trials:,} trials that a candidate won, with noise added "
            "to the constraints' numbers each time."
        )
    else:
        sentences.append("The highest harmony wins.")
    if grammar.adds_up and (grammar.values < 0).any():
        sentences.append("A weight below 0 counts as 0.")
    sentences.append("☞ marks the likeliest candidate.")
    if weighting.tableaux.overt:
        sentences.append("The observed share is that of the overt form, with all its parses.")
    return " ".join(sentences)


def harmony(violations: Array, weights: Floats) -> list[float]:
    """A weight below 0, as noisy HG may have, counts as 0."""
    return (0 - weighted(violations, np.maximum(weights, 0))).tolist()


def ranked_tableau(ranking: Ranking, number: int) -> Tableau:
    """With the clones that judge this word."""
    tableaux, ranks = ranking.tableaux, ranking.ranks_for(number)
    rows, names = tableaux.rows(number), tableaux.constraints
    if ranking.classes:
        names = [ranking.grammar.clone_name(ranking.strata, c, r) for c, r in enumerate(ranks)]
    tableau = Tableau.ranked(
        tableaux.inputs[number],
        names,
        ranks,
        tableaux.candidates[rows],
        tableaux.violations[rows],
        ranking.shares(number),
    )
    return _if_set_aside(_described(tableau, tableaux, number), tableaux, number, ranking.set_aside)


def weighted_tableau(weighting: Weighting, grammar: NumericGrammar, number: int) -> Tableau:
    """The highest constraint comes first."""
    tableaux, order = weighting.tableaux, np.argsort(-grammar.values, kind="stable")
    rows = tableaux.rows(number)
    violations = tableaux.violations[rows]
    tableau = Tableau(
        input=tableaux.inputs[number],
        constraints=[tableaux.constraints[c] for c in order],
        candidates=tableaux.candidates[rows],
        violations=violations[:, order].tolist(),
        probabilities=weighting.probabilities[rows].tolist(),
        values=grammar.values[order].tolist(),
        scores={"harmony": harmony(violations, grammar.values)} if grammar.adds_up else {},
        observed=_observed(tableaux, number),
    )
    described = _described(tableau, tableaux, number)
    return _if_set_aside(described, tableaux, number, weighting.set_aside)


def undecided_tableau(tableaux: Tableaux, number: int, is_in_conflict: bool) -> Tableau:
    """For data that no grammar fits."""
    rows = tableaux.rows(number)
    tableau = Tableau(
        input=tableaux.inputs[number],
        constraints=tableaux.constraints,
        candidates=tableaux.candidates[rows],
        violations=tableaux.violations[rows].tolist(),
        probabilities=[],
        observed=_observed(tableaux, number),
        undecided="in the conflict" if is_in_conflict else "not judged",
    )
    return _described(tableau, tableaux, number)


def _observed(tableaux: Tableaux, number: int) -> list[float] | None:
    """A new word has no observed shares."""
    is_observed = tableaux.winner_counts[number]
    return tableaux.observed[tableaux.rows(number)].tolist() if is_observed else None


def _described(tableau: Tableau, tableaux: Tableaux, number: int) -> Tableau:
    attributes = [" + ".join(tableaux.morphemes[number])] if tableaux.morphemes else []
    if number in tableaux.bases:
        attributes.append("the base")
    overt = {OVERT: tableaux.overt[tableaux.rows(number)]} if tableaux.overt else {}
    return tableau._replace(attributes=", ".join(filter(None, attributes)), descriptions=overt)


def _if_set_aside(
    tableau: Tableau, tableaux: Tableaux, number: int, reasons: Mapping[int, str]
) -> Tableau:
    if number not in reasons:
        return tableau
    return tableau._replace(
        undecided="set aside",
        observed=_observed(tableaux, number),
        notes=[f"Set aside, for {reasons[number]}."],
    )
