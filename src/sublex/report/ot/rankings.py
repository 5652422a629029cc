"""Tables that explain a ranking of tableaux."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from sublex.arrays import Ints
from sublex.errors import counted, listing
from sublex.grammars.demotion import from_bits
from sublex.grammars.tableaux import NO_CANDIDATE, Support, Tableaux
from sublex.learners.ot.arguments import MOST_CONDITIONS, MOST_EXPLAINED
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.set_aside import FREE_VARIATION
from sublex.learners.tableau import Tableau
from sublex.report.table import Table

if TYPE_CHECKING:
    from sublex.learners.ot.indexed import IndexedModel

MOST_PAIRS = 500


def hierarchy(strata: Iterable[Sequence[str]]) -> str:
    return " ≫ ".join(
        names[0] if len(names) == 1 else "{" + ", ".join(names) + "}" for names in strata
    )


def indexed_headline(model: "IndexedModel", pairs: str) -> str:
    cloned = sum(len(ranks) > 1 for ranks in model.grammar.ranks)
    headline = f"A ranking with {counted(cloned, 'cloned constraint')} derives {pairs}"
    if model.underived_bases:
        return f"{headline}, but not the base of {counted(model.underived_bases, 'word')}."
    return f"{headline}."


def proposal_table(model: "IndexedModel") -> Table:
    proposed = model.constraints[model.settings["given_constraints"] :]
    rows = [(constraint.name, constraint.gloss or constraint.text) for constraint in proposed]
    title = "Proposed constraints, which --out writes to grammar.txt for editing"
    return Table(title, ["constraint", "what it is"], rows)


def stem_change_table(model: "IndexedModel") -> Table:
    show = model.transcription.show
    rows = [(show(old) or "∅", show(new) or "∅") for old, new in model.stem_changes]
    return Table(
        "Stem changes, which are also tried wherever they could apply", ["from", "to"], rows
    )


def operation_table(model: "IndexedModel") -> Table:
    names = (operation.describe(model.transcription.show) for operation in model.operations)
    return Table("Operations", ["operation", "size"], list(zip(names, model.sizes, strict=True)))


def pair_names(tableaux: Tableaux, pairs: Support) -> list[str]:
    names, candidates = [], tableaux.candidates
    rows = zip(pairs.tableau.tolist(), pairs.winners.tolist(), pairs.losers.tolist(), strict=True)
    for marks, (tableau, winner, loser) in zip(pairs.marks, rows, strict=True):
        if winner == NO_CANDIDATE:
            high, low = tableaux.constraints[marks.argmax()], tableaux.constraints[marks.argmin()]
            names.append(f"a priori: {high} ≫ {low}")
        else:
            names.append(f"{tableaux.inputs[tableau]}: {candidates[winner]} ~ {candidates[loser]}")
    return names


def condition(higher: Sequence[str], lower: Sequence[str]) -> str:
    return f"{' or '.join(higher)} ≫ {hierarchy([lower])}"


def conditions(ranking: Ranking) -> list[dict[str, Any]] | None:
    if ranking.arguments is None:
        return None
    pairs = ranking.pairs[np.array([argument.pair for argument in ranking.arguments], int)]
    names = pair_names(ranking.tableaux, pairs)
    return [
        {"higher": argument.higher, "lower": argument.lower, "pair": name}
        for argument, name in zip(ranking.arguments, names, strict=True)
    ]


def condition_table(ranking: Ranking) -> Table:
    rows = [(condition(c["higher"], c["lower"]), c["pair"]) for c in conditions(ranking) or ()]
    title = "Ranking arguments: a ranking chooses the winners just when it meets all of these"
    return Table(title, ["condition", "winner ~ loser"], rows)


def parse_table(tableaux: Tableaux) -> Table:
    """The parse that was chosen for each observed form."""
    rows = []
    for row in np.flatnonzero(tableaux.counts).tolist():
        tableau = tableaux.tableau[row]
        if tableaux.overt and tableaux.winner_counts[tableau] == 1:
            rows.append((tableaux.inputs[tableau], tableaux.overt[row], tableaux.candidates[row]))
    return Table("Parses", ["input", "overt", "parse"], rows)


def observed_forms(tableaux: Tableaux, chosen: Sequence[int]) -> list[str]:
    forms = tableaux.overt or tableaux.candidates
    rows = np.flatnonzero((tableaux.counts > 0) & np.isin(tableaux.tableau, chosen))
    return [f"{tableaux.inputs[tableaux.tableau[row]]} → {forms[row]}" for row in rows.tolist()]


def data_facts(
    tableaux: Tableaux, set_aside: Mapping[int, str], unparsable: Sequence[int]
) -> dict[str, Any]:
    """What was set aside, and the parses that were chosen."""
    reasons = [{"input": tableaux.inputs[t], "reason": reason} for t, reason in set_aside.items()]
    if tableaux.overt is None:
        return {"set_aside": reasons}
    return {
        "set_aside": reasons,
        "parses": list(parse_table(tableaux)),
        "unparsable": observed_forms(tableaux, unparsable),
    }


def data_findings(
    tableaux: Tableaux, set_aside: Mapping[int, str], unparsable: Sequence[int]
) -> Iterator[str]:
    """What any learner that must choose one winner has to say of the data."""
    reasons: dict[str, list[str]] = {}
    for tableau, reason in set_aside.items():
        reasons.setdefault(reason, []).append(tableaux.inputs[tableau])
    for reason, words in reasons.items():
        yield f"Set aside, for {reason}: {listing(words, 12)}."
    if 2 * len(reasons.get(FREE_VARIATION, ())) > len(tableaux.inputs) - len(tableaux.bases):
        yield "Most of the words vary. To model that, use --algorithm maxent, gla or nhg."
    if unparsable:
        yield (
            "No choice of parses reconciles these forms: "
            f"{listing(observed_forms(tableaux, unparsable), 12, '; ')}. The parses shown are "
            "those of the grammar that came nearest."
        )
    elif tableaux.is_ambiguous:
        yield (
            "The results are for one consistent choice of parses. Another choice may be "
            "consistent too, and have other requirements."
        )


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
    title = "No ranking satisfies these pairs together"
    return comparative(title, ranking.tableaux, pairs, pairs.marks[:, active], names)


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
    yield from data_findings(tableaux, ranking.set_aside, ranking.unparsable)
    if ranking.consistent and ranking.arguments is None:
        yield (
            f"The ranking arguments are left out, as there are over {MOST_CONDITIONS} conditions "
            f"or {MOST_EXPLAINED} constraints."
        )
    for finding, found in (
        ("Harmonically bounded winners, which no ranking can choose", ranking.bounded),
        ("Winners that tie with a loser", ranking.tied),
    ):
        if len(found):
            yield f"{finding}: {listing(pair_names(tableaux, found), 12, '; ')}."
    names = ranking.names(ranking.cloning.cloned)
    for number, step in enumerate(ranking.cloning.cloned.demotion.steps, 1):
        if step.ties:
            chosen, *others = (
                " with ".join(names[c] for c in found) for found in (step.placed, *step.ties)
            )
            yield (
                f"Stratum {number} is a tie: {chosen} comes first in the file, "
                f"but {listing(others, 5, ' or ')} would do as well."
            )


def strata_table(ranking: Ranking) -> Table:
    families = (
        [ranking.tableaux.families[member.constraint] for member in stratum]
        for stratum in ranking.cloning.strata
    )
    rows = [
        (i, *item)
        for i, member in enumerate(zip(ranking.strata, families, strict=True), 1)
        for item in zip(*member, strict=True)
    ]
    return Table("Strata", ["stratum", "constraint", "family"], rows)


def necessary_table(ranking: Ranking) -> Table:
    title = "Rankings that every consistent grammar has"
    return Table(title, ["higher", "lower"], ranking.necessary or [])


def class_table(classes: dict[str, list[str]], most: int | None = None) -> Table:
    rows = [
        (clone, len(morphemes), listing(morphemes, most or len(morphemes)))
        for clone, morphemes in classes.items()
    ]
    return Table("Lexical classes", ["clone", "size", "morphemes"], rows)


def ranked_tableau(ranking: Ranking, tableau: int) -> Tableau:
    """With the clones that judge this word."""
    ranks, rows = ranking.ranks_for(tableau), ranking.tableaux.rows(tableau)
    return Tableau.ranked(
        ranking.tableaux.inputs[tableau],
        [ranking.grammar.clone_name(ranking.strata, c, rank) for c, rank in enumerate(ranks)],
        ranks,
        ranking.tableaux.candidates[rows],
        ranking.tableaux.violations[rows],
        ranking.shares(tableau),
    )


def new_word_table(ranking: Ranking) -> Table:
    """Tableaux with no winner marked are new words."""
    tableaux = ranking.tableaux
    rows = [
        (tableaux.inputs[t], candidate, share)
        for t in np.flatnonzero(tableaux.winner_counts == 0).tolist() * ranking.consistent
        for candidate, share in zip(
            tableaux.candidates[tableaux.rows(t)],
            ranking.shares(t).tolist(),
            strict=True,
        )
    ]
    return Table(f"New words ({ranking.rule})", ["input", "candidate", "probability"], rows)
