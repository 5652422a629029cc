"""Tables and plain data that describe a typology."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

import numpy as np

from sublex.errors import counted, listing
from sublex.grammars.entailment import constraints_in
from sublex.learners.ot.typology import Languages
from sublex.report.ot.rankings import condition
from sublex.report.table import Cell, Table, distinct_names

MOST_COLUMNS = 6  # of inputs, in a table that is read and not kept


class TypologyViews:
    def __init__(self, languages: Languages) -> None:
        self._languages, self._tableaux = languages, languages.tableaux
        self._weighted = languages.weights is not None
        self._condition = cache(self._named_condition)

    @cached_property
    def _names(self) -> list[str]:
        """Of each candidate that can stand for others: they win together."""
        together: list[list[str]] = [[] for _ in self._tableaux.candidates]
        for name, twin in zip(self._tableaux.candidates, self._languages.twin, strict=True):
            together[twin].append(name)
        return [" ~ ".join(sorted(names)) for names in together]

    @cached_property
    def _outputs(self) -> list[list[str]]:
        return np.array(self._names, object)[self._languages.winners].tolist()

    def _input(self, row: int) -> str:
        return self._tableaux.labels[self._tableaux.tableau[row]]

    def _named_condition(self, higher: int, lower: int) -> dict[str, list[str]]:
        names = self._tableaux.constraints
        return {
            "higher": [names[c] for c in constraints_in(higher)],
            "lower": [names[c] for c in constraints_in(lower)],
        }

    def _conditions(self) -> Iterator[list[dict[str, list[str]]]]:
        """For each OT language."""
        conditions = self._languages.conditions
        for highers, lowers in zip(conditions.w.T.tolist(), conditions.l.T.tolist(), strict=True):
            sides = zip(highers, lowers, strict=True)
            yield [self._condition(higher, lower) for higher, lower in sides if lower]

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        """One for each language. A language that only HG has is given by no ranking."""
        languages, inputs = self._languages, self._tableaux.labels
        records: list[dict[str, Any]] = [
            {"outputs": dict(zip(inputs, outputs, strict=True))} for outputs in self._outputs
        ]
        unknown = [None] * languages.in_ot
        shares = unknown if languages.shares is None else languages.shares.tolist()
        ranked = zip(self._conditions(), languages.rankings or unknown, shares, strict=True)
        for record, (conditions, rankings, share) in zip(records, ranked, strict=False):
            record.update(ot=True, conditions=conditions, rankings=rankings, share=share)
        for record in records[languages.in_ot :]:
            record.update(ot=False, conditions=None, rankings=0, share=0.0)
        if languages.weights is not None:
            for record, weights in zip(records, languages.weights.tolist(), strict=True):
                record["weights"] = dict(zip(self._tableaux.constraints, weights, strict=True))
        return records

    @cached_property
    def language_table(self) -> Table:
        """With a column for each input."""
        facts = ["share of rankings", "rankings", "conditions"]
        if self._weighted:
            facts.append("weights")
        rows = []
        for number, record in enumerate(self.records, 1):
            row: list[Cell] = [number, *record["outputs"].values()]
            is_counted = record["share"] is not None
            row += [record["share"], record["rankings"]] if is_counted else ["", ""]
            row.append(_conditions_in_words(record["conditions"]))
            if self._weighted:
                row.append(_weights_in_words(record["weights"]))
            rows.append(row)
        ours = ["language", *facts]
        inputs = distinct_names(ours, self._tableaux.labels)[len(ours) :]
        return Table("Languages", ["language", *inputs, *facts], rows)

    def readable_tables(self) -> list[Table]:
        """The languages of OT, and those that HG adds, in fewer columns."""
        labels = self._tableaux.labels
        is_narrow = len(labels) <= MOST_COLUMNS
        ranked: list[list[Cell]] = []
        weighted: list[list[Cell]] = []
        for number, *cells in self.language_table.rows:
            outputs, (share, _, conditions, *weights) = cells[: len(labels)], cells[len(labels) :]
            if not is_narrow:
                outputs = [", ".join(map(str, outputs))]
            if len(ranked) < self._languages.in_ot:
                ranked.append([number, *outputs, share, conditions])
            else:
                weighted.append([number, *outputs, *weights])
        start = list(self.language_table.header[: len(labels) + 1])
        notes = []
        if not is_narrow:
            start = ["language", "outputs"]
            notes = [f"The outputs are for {', '.join(labels)}."]
        return [
            Table("Languages of OT", [*start, "share", "conditions"], ranked, notes=notes),
            Table("Languages that only HG has", [*start, "weights"], weighted, notes=notes),
        ]

    def candidate_table(self) -> Table:
        languages = self._languages
        rows = range(len(self._tableaux.candidates))
        columns: dict[str, list[Any]] = {
            "input": [self._input(row) for row in rows],
            "candidate": self._tableaux.candidates,
            "languages": languages.wins.tolist(),
        }
        if self._weighted:
            columns["in OT"] = languages.wins_in_ot.tolist()
        if languages.candidate_shares is not None:
            columns["share of rankings"] = languages.candidate_shares.tolist()
        return Table("Candidates", list(columns), list(zip(*columns.values(), strict=True)), keys=2)

    def mappings(self, rows: list[int]) -> list[dict[str, str]]:
        candidates = self._tableaux.candidates
        return [{"input": self._input(row), "candidate": candidates[row]} for row in rows]

    @cached_property
    def never_win(self) -> list[int]:
        return np.flatnonzero(self._languages.wins == 0).tolist()

    @cached_property
    def win_only_in_hg(self) -> list[int]:
        languages = self._languages
        return np.flatnonzero((languages.wins > 0) & (languages.wins_in_ot == 0)).tolist()

    def by_input(self, title: str, rows: list[int]) -> Table:
        candidates: dict[str, list[str]] = {}
        for row in rows:
            candidates.setdefault(self._input(row), []).append(self._tableaux.candidates[row])
        listed = [(form, listing(names, 12)) for form, names in candidates.items()]
        return Table(title, ["input", "candidates"], listed)

    def implication_table(self) -> Table:
        rows = [
            (self._input(given), self._names[given], self._input(implied), self._names[implied])
            for given, implied in self._languages.implications
        ]
        header = ["if this input", "has this output", "then this input", "has that output"]
        return Table("Implications (the t-order)", header, rows, keys=2)

    def implications(self) -> list[dict[str, dict[str, str]]]:
        def mapping(row: int) -> dict[str, str]:
            return {"input": self._input(row), "output": self._names[row]}

        pairs = self._languages.implications
        return [{"if": mapping(given), "then": mapping(implied)} for given, implied in pairs]

    def findings(self) -> Iterator[str]:
        languages = self._languages
        tied = [name for name in self._names if name and name not in self._candidates]
        if tied:
            yield f"Candidates with the same violations win together: {listing(tied, 12, '; ')}."
        if languages.rankings is None:
            yield "The shares of the rankings are left out, as they were too much work to count."
        if self._tableaux.overt:
            patterns = counted(languages.overt_patterns, "overt pattern")
            yield f"The languages differ in their parses, and show {patterns}."

    @cached_property
    def _candidates(self) -> set[str]:
        return set(self._tableaux.candidates)

    def attested(self) -> str:
        """Where the marked winners are."""
        attested = self._languages.attested
        if attested is None:
            return ""
        if not len(attested):
            return "No language has all the marked winners."
        noun = "language" if len(attested) == 1 else "languages"
        return f"The marked winners are those of {noun} {listing(attested + 1)}."


def _conditions_in_words(conditions: list[dict[str, list[str]]] | None) -> str:
    if conditions is None:
        return "no ranking"
    return "; ".join(condition(c["higher"], c["lower"]) for c in conditions) or "any ranking"


def _weights_in_words(weights: dict[str, float]) -> str:
    return ", ".join(f"{name} {weight:.6g}" for name, weight in weights.items())
