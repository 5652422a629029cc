"""Tables that explain a ranking of tableaux."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from sublex.arrays import Ints
from sublex.errors import counted, listing
from sublex.grammars.demotion import from_bits
from sublex.grammars.tableaux import NO_CANDIDATE, Support, Tableaux
from sublex.learners.ot.arguments import MOST_CONDITIONS, MOST_EXPLAINED
from sublex.learners.ot.ranking import Ranking
from sublex.learners.ot.set_aside import FREE_VARIATION
from sublex.report.table import MOST_CELLS, Table, groups_by_value

LEXICAL_CLASS = "lexical class"
MOST_MORPHEMES = 12  # of a class, in a table that is read and not kept
MOST_EXAMPLES = 2  # of the pairs that a learning step settles


def hierarchy(strata: Iterable[Sequence[str]]) -> str:
    return " ≫ ".join(map(_stratum, strata))


def _stratum(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else "{" + ", ".join(names) + "}"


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
    return f"{' or '.join(higher)} ≫ {_stratum(lower)}"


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
    """W is a constraint that prefers the winner, and L one that prefers the loser."""
    shown = min(len(pairs), MOST_CELLS // (len(names) + 1))
    cells = np.array(["", "W", "L"], object)[marks[:shown]].tolist()
    labels = pair_names(tableaux, pairs[np.arange(shown)])
    rows = [[label, *row] for label, row in zip(labels, cells, strict=True)]
    notes = [f"The first {shown:,} of {len(pairs):,} pairs."] if shown < len(pairs) else []
    return Table(title, ["winner ~ loser", *names], rows, notes=notes)


def support_tables(ranking: Ranking) -> dict[str, Table]:
    """All the winner–loser pairs, and again with a column for each clone if there are any."""
    tableaux, cloned = ranking.tableaux, ranking.cloning.cloned
    pairs = cloned.indexing.support
    plain = comparative("The Support", tableaux, pairs, pairs.marks, tableaux.constraints)
    if not ranking.cloning.conflicts:
        return {"support": plain}
    title, names = "The Support after cloning", ranking.names(cloned)
    with_clones = comparative(title, tableaux, pairs, cloned.indexing.marks, names)
    return {"support": plain, "support after cloning": with_clones}


def conflict_table(ranking: Ranking) -> Table:
    pairs, active = ranking.conflict, np.flatnonzero(ranking.conflict.marks.any(axis=0))
    names = [ranking.tableaux.constraints[c] for c in active]
    title = "No ranking satisfies these pairs together"
    return comparative(title, ranking.tableaux, pairs, pairs.marks[:, active], names)


def step_table(ranking: Ranking) -> Table:
    rows = [(number, what, why) for number, (what, why) in enumerate(_steps(ranking), 1)]
    return Table("Learning steps", ["step", "what", "why"], rows)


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
        settled = np.flatnonzero(from_bits(before & ~left, len(support)))
        why = f"{step.reason}; it settles {counted(len(settled), 'pair')}"
        examples = pair_names(tableaux, support[settled[:MOST_EXAMPLES]])
        if len(settled) > MOST_EXAMPLES:
            examples.append("…")
        if examples:
            why += f" ({'; '.join(examples)})"
        yield f"place {', '.join(names[c] for c in step.placed)}", why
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
    for finding, pairs in (
        ("Harmonically bounded winners, which no ranking can choose", ranking.bounded),
        ("Winners that tie with a loser", ranking.tied),
    ):
        if len(pairs):
            yield f"{finding}: {listing(pair_names(tableaux, pairs), 12, '; ')}."
    names = ranking.names(ranking.cloning.cloned)
    for number, step in enumerate(ranking.cloning.cloned.demotion.steps, 1):
        if step.ties:
            chosen, others = _together(names, step.placed), [_together(names, t) for t in step.ties]
            yield (
                f"Stratum {number} is a tie: {chosen} comes first in the file, "
                f"but {listing(others, 5, ' or ')} would do as well."
            )


def _together(names: Sequence[str], constraints: Iterable[int]) -> str:
    return " with ".join(names[constraint] for constraint in constraints)


def strata_table(ranking: Ranking) -> Table:
    rows = []
    strata = zip(ranking.strata, ranking.cloning.strata, strict=True)
    for number, (names, clones) in enumerate(strata, 1):
        for name, clone in zip(names, clones, strict=True):
            rows.append((number, name, ranking.tableaux.families[clone.constraint]))
    return Table("Strata", ["stratum", "constraint", "family"], rows)


def necessary_table(ranking: Ranking) -> Table:
    title = "Rankings that every consistent grammar has"
    return Table(title, ["higher", "lower"], ranking.necessary or [])


def class_table(classes: dict[str, list[str]], most: int | None = None) -> Table:
    rows = [
        (clone, len(morphemes), listing(morphemes, most or len(morphemes)))
        for clone, morphemes in classes.items()
    ]
    lists = LEXICAL_CLASS if most else ""
    return Table("Lexical classes", ["clone", "size", "morphemes"], rows, lists=lists)


def member_table(ranking: Ranking) -> Table:
    """A row for each word of each lexical class."""
    tableaux, rows = ranking.tableaux, []
    for lexical_class in ranking.classes:
        for word in lexical_class.words:
            morphemes = " + ".join(tableaux.morphemes[word]) if tableaux.morphemes else ""
            rows.append((tableaux.inputs[word], lexical_class.clone, morphemes))
    header = ["input", "clone", "morphemes"]
    clones = (lexical_class.clone for lexical_class in ranking.classes)
    groups = groups_by_value(LEXICAL_CLASS, header.index("clone"), clones)
    table = Table("The words of each class", header, rows, groups=groups)
    return table if tableaux.morphemes else table.without(["morphemes"])


def new_word_table(ranking: Ranking) -> Table:
    """Tableaux with no winner marked are new words."""
    tableaux, rows = ranking.tableaux, []
    if ranking.consistent:
        for word in np.flatnonzero(tableaux.winner_counts == 0).tolist():
            candidates = tableaux.candidates[tableaux.rows(word)]
            for candidate, share in zip(candidates, ranking.shares(word).tolist(), strict=True):
                rows.append((tableaux.inputs[word], candidate, share))
    header = ["input", "candidate", "probability"]
    return Table(f"New words ({ranking.rule})", header, rows, keys=2)
