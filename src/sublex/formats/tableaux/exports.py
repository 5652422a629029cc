"""Tableaux for OTSoft and Praat, written so that those programs read what was analysed."""

from collections.abc import Iterator
from fractions import Fraction
from math import lcm

import numpy as np

from sublex.arrays import Array
from sublex.errors import ExportError, listing
from sublex.formats.tableaux.families import tagged
from sublex.grammars.grammar import NumericGrammar
from sublex.grammars.tableaux import Tableaux, numbered

PRAAT_MOST_MARKS = 32_767  # Praat holds violations as short integers


def otsoft_rows(tableaux: Tableaux) -> Iterator[list[str]]:
    _check_parses(tableaux)
    yield ["", "", "", *_names(tableaux, for_otsoft=True)]
    yield ["", "", "", *_names(tableaux, for_otsoft=True)]
    starts = dict(zip(tableaux.runs.starts.tolist(), tableaux.labels, strict=True))
    rows = zip(tableaux.candidates, tableaux.counts, tableaux.violations.tolist(), strict=True)
    for i, (candidate, count, marks) in enumerate(rows):
        yield [starts.get(i, ""), candidate, *(f"{n:.12g}" if n else "" for n in (count, *marks))]


def praat_grammar(tableaux: Tableaux, grammar: NumericGrammar) -> str:
    """Violations are made whole. Where only the best candidate matters, they are all multiplied
    alike. MaxEnt's probabilities need each weight divided to match."""
    values, maxent = grammar.values.tolist(), grammar.decision == "MaximumEntropy"
    factors = _whole_number_factors(tableaux, alike=not maxent)
    marks = np.rint(tableaux.violations * factors).astype(int).tolist()
    lines = ['File type = "ooTextFile"', 'Object class = "OTGrammar 2"', ""]
    lines += [f"<{grammar.decision}>", "0 ! leak", f"{len(values)} constraints"]
    for name, value, factor in zip(_names(tableaux, False), values, factors.tolist(), strict=True):
        value = value / factor if maxent else value
        remark = f" ! its violations are multiplied by {factor}" if factor > 1 else ""
        lines.append(f"{_quoted(name)} {value:.12g} {value:.12g} 1{remark}")
    lines.append(f"{len(tableaux.a_priori)} fixed rankings")
    lines += [f"    {high + 1} {low + 1}" for high, low in tableaux.a_priori]
    lines.append(f"{len(tableaux.inputs)} tableaus")
    for t, form in enumerate(tableaux.labels):
        rows = tableaux.rows(t)
        lines.append(f"{_quoted(form)} {rows.stop - rows.start}")
        for candidate, row in zip(numbered(tableaux.candidates[rows]), marks[rows], strict=True):
            lines.append(f"    {_quoted(candidate)} {' '.join(map(str, row))}")
    return "\n".join(lines) + "\n"


def praat_distribution(tableaux: Tableaux) -> str:
    _check_parses(tableaux)
    pairs = []
    for t, form in enumerate(tableaux.labels):
        rows = tableaux.rows(t)
        candidates = numbered(tableaux.candidates[rows])
        for candidate, count in zip(candidates, tableaux.counts[rows].tolist(), strict=True):
            if count:
                pairs.append(f"{_quoted(form)} {_quoted(candidate)} {count:.12g}")
    head = ['File type = "ooTextFile"', 'Object class = "PairDistribution"', ""]
    return "\n".join([*head, f"{len(pairs)} pairs", *pairs]) + "\n"


def _check_parses(tableaux: Tableaux) -> None:
    if tableaux.is_ambiguous:
        raise ExportError("It needs a count for each parse, and only overt forms were observed.")


def _names(tableaux: Tableaux, for_otsoft: bool) -> list[str]:
    constraints = zip(tableaux.constraints, tableaux.families, strict=True)
    return [tagged(name, family, for_otsoft) for name, family in constraints]


def _whole_number_factors(tableaux: Tableaux, alike: bool) -> Array:
    """What makes each constraint's violations whole. A ranking adds up those of a stratum, so it
    needs the factors `alike`."""
    factors = [_factor(column) for column in tableaux.violations.T]
    if alike:
        factors = [min(lcm(*factors), 2**40)] * len(factors)
    scaled = tableaux.violations * np.array(factors, float)
    unfit = (np.abs(scaled - np.rint(scaled)) > 1e-4) | (np.abs(scaled) > PRAAT_MOST_MARKS)
    if unfit.any():
        names = [tableaux.constraints[c] for c in np.flatnonzero(unfit.any(axis=0))]
        raise ExportError(
            f"Praat holds only whole violations up to {PRAAT_MOST_MARKS:,}, and no multiple of "
            f"those of {listing(names)} fits. Round them to fewer digits."
        )
    return np.array(factors)


def _factor(marks: Array) -> int:
    factor = 1
    for mark in np.unique(marks).tolist():
        factor = lcm(factor, Fraction(mark).limit_denominator(PRAAT_MOST_MARKS).denominator)
        if factor > PRAAT_MOST_MARKS:
            return 1
    return factor


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
