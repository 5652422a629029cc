"""Why a sublexical model prefers one derivative of a word: its tableau.

A row is one derivation. Its total is the sum of its penalties at every step, and its probability
is exp(−total) / Z, where Z is the sum of exp(−total) over all the word's derivations.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import fsum, log
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, places_in_runs, totals_by
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.errors import counted
from sublex.learners.lexicon import Entry
from sublex.learners.sublexical.derivations import Choices, Derivations, replay
from sublex.learners.sublexical.steps import Step, Weights, log_shares
from sublex.learners.tableau import Tableau, WeightedViolations
from sublex.phonology.words import Words

if TYPE_CHECKING:
    from sublex.learners.sublexical.model import SublexicalModel

MOST_DERIVATIONS, MOST_CONSTRAINTS = 5, 7
UNNAMED = ("resemblance", "bias", "competition")  # the parts of a total that no constraint gives
VISIBLE_PENALTY, VISIBLE_PROBABILITY = 0.005, 0.0005  # anything less is printed as 0


class _Violations(NamedTuple):
    """An entry for each time that a derivation violates a constraint of one of its grammars."""

    derivations: Ints
    columns: Ints  # twice the constraint's number, plus 1 if it judged the derivative
    violations: Ints
    weights: Floats

    @property
    def penalties(self) -> Floats:
        return self.violations * self.weights

    def select(self, kept: Bools) -> "_Violations":
        derivations, columns, counts, weights = self
        return _Violations(derivations[kept], columns[kept], counts[kept], weights[kept])


class _Named(NamedTuple):
    """The columns of one tableau that constraints fill."""

    penalties: dict[str, list[list[WeightedViolations]]]  # by heading, then by derivation
    left_out: int  # constraints


def explain(
    model: "SublexicalModel",
    wugs: Sequence[Entry],
    bases: Forms,
    derivations: Derivations,
    shares: Floats,
) -> Iterator[Tableau]:
    """The derivations are by word and the likeliest first, and `shares` are their probabilities."""
    if not len(shares):
        yield from (Tableau(wug.typed[0], [], [], [], []) for wug in wugs)
        return
    likeliest = np.flatnonzero(places_in_runs(derivations.words) < MOST_DERIVATIONS)
    shown = derivations.select(likeliest)
    marks, unnamed = _judgments(model, bases.select(shown.words), shown)
    named, others = _strongest(model.constraints, marks, shown.words, shares[likeliest], len(wugs))
    parts = np.column_stack([others, unnamed])
    totals = np.bincount(marks.derivations, marks.penalties, len(likeliest)) + unnamed.sum(axis=1)
    spans = zip(_spans(shown.words, len(wugs)), _spans(derivations.words, len(wugs)), strict=True)
    for wug, columns, (rows, all_rows) in zip(wugs, named, spans, strict=True):
        base = wug.typed[0]
        forms = model.transcription.write(shown.forms[rows].tolist(), like=base)
        if not forms:
            yield Tableau(base, [], [], [], [])
            continue
        operations = [model.describe(tuple(path)) for path in shown.paths[rows].tolist()]
        scores = _scores(parts[rows], totals[rows], columns.left_out)
        probabilities = shares[all_rows].tolist()
        yield Tableau(
            input=base,
            constraints=list(columns.penalties),
            candidates=forms,
            violations=[],
            probabilities=probabilities[: len(forms)],
            penalties=list(columns.penalties.values()),
            scores=scores,
            descriptions={"operation": operations},
            nearest=_nearest(model, base, forms, operations) if "resemblance" in scores else (),
            notes=[
                *_divisor_notes(scores["total"], probabilities),
                *_shared_form_notes(forms, derivations.forms[all_rows].tolist(), probabilities),
            ],
        )


def _spans(words: Ints, count: int) -> list[slice]:
    bounds = np.searchsorted(words, range(count + 1)).tolist()
    return [slice(start, end) for start, end in pairwise(bounds)]


def _judgments(
    model: "SublexicalModel", bases: Forms, derivations: Derivations
) -> tuple[_Violations, Floats]:
    """The derivations' marks at all the steps, and their sums of each UNNAMED part."""
    constraints, count = model.constraints, len(derivations.words)
    marks, unnamed = [], np.zeros((count, len(UNNAMED)))
    all_choices = replay(model.steps, bases, derivations.paths)
    for step, choices in zip(model.steps, all_choices, strict=True):
        np.add.at(unnamed, choices.words, _unnamed_parts(step, choices, constraints))
        for process in np.unique(choices.chosen).tolist():
            grammars = step.processes[process].grammars
            turns = np.flatnonzero(choices.chosen == process)
            rows, given = choices.words[turns], choices.situations.forms.select(turns)
            marks.append(_marks(rows, given, grammars.gatekeeper, constraints, False))
            if grammars.proper:
                made = step.candidates(given).derivatives(process)
                marks.append(_marks(rows, made, grammars.proper, constraints, True))
    derivatives = Forms(Words.of(bases.words.inventory, derivations.forms.tolist()))
    marks.append(_marks(np.arange(count), derivatives, model.phonotactics, constraints, True))
    return _Violations(*map(np.concatenate, zip(*marks, strict=True))), unnamed


def _unnamed_parts(step: Step, choices: Choices, constraints: Sequence[Constraint]) -> Floats:
    """A step divides by the sum of exp(−penalty) over its processes. Competition is the log of
    that sum, which differs between derivations that reach the step in different forms."""
    candidates = step.candidates(choices.situations.forms)
    penalties = step.penalties(choices.situations, candidates, constraints)
    taken = np.arange(len(choices.chosen)), choices.chosen
    competition = -log_shares(penalties.total, candidates.fits)[taken] - penalties.total[taken]
    return np.column_stack([penalties.resemblance[taken], penalties.bias[taken], competition])


def _marks(
    derivations: Ints,
    forms: Forms,
    grammar: Weights,
    constraints: Sequence[Constraint],
    of_derivative: bool,
) -> _Violations:
    numbers, weights = np.array(list(grammar), int), np.array(list(grammar.values()), float)
    counts = violations([constraints[number] for number in grammar], forms)
    rows, violated = np.nonzero(counts * weights)
    columns = 2 * numbers[violated] + of_derivative
    return _Violations(derivations[rows], columns, counts[rows, violated], weights[violated])


def _strongest(
    constraints: Sequence[Constraint], marks: _Violations, words: Ints, shares: Floats, count: int
) -> tuple[list[_Named], Floats]:
    """For each word, the constraints that most set its likely derivations apart from the best.
    With them comes each derivation's penalty from all the others."""
    width = max(2 * len(constraints), 1)
    keys = words[marks.derivations] * width + marks.columns  # a column of one word's tableau
    keys, column_of_mark = np.unique(keys, return_inverse=True)
    word_of_column, columns = np.divmod(keys, width)
    penalties = np.zeros((len(keys), MOST_DERIVATIONS))
    places = places_in_runs(words)
    np.add.at(penalties, (column_of_mark, places[marks.derivations]), marks.penalties)
    importance = np.zeros((count, MOST_DERIVATIONS))
    importance[words, places] = np.sqrt(shares)
    chosen = _most_telling(penalties, importance, word_of_column)

    left_out = np.bincount(np.delete(word_of_column, chosen), minlength=count)
    named = [_Named({}, number) for number in left_out.tolist()]
    headings = {column: _heading(constraints, column) for column in set(columns[chosen].tolist())}
    sizes = np.bincount(words, minlength=count).tolist()
    for word, column in zip(word_of_column[chosen].tolist(), columns[chosen].tolist(), strict=True):
        named[word].penalties[headings[column]] = [[] for _ in range(sizes[word])]
    is_shown = np.isin(column_of_mark, chosen)
    _fill_cells(named, marks.select(is_shown), words, headings)
    others = totals_by(marks.derivations[~is_shown], marks.penalties[~is_shown], len(words))
    return named, others


def _most_telling(penalties: Floats, importance: Floats, word_of_column: Ints) -> Ints:
    """Of each word's columns, those whose penalties differ most from its best derivation's."""
    differences = np.abs(penalties - penalties[:, :1])
    spread = (differences * importance[word_of_column]).sum(axis=1)
    order = np.lexsort((-spread.round(9), word_of_column))
    visible = order[np.abs(penalties[order]).max(axis=1) >= VISIBLE_PENALTY]
    return visible[places_in_runs(word_of_column[visible]) < MOST_CONSTRAINTS]


def _fill_cells(
    named: list[_Named], marks: _Violations, words: Ints, headings: dict[int, str]
) -> None:
    word_of, place_of = words.tolist(), places_in_runs(words).tolist()
    fields = [field.tolist() for field in marks]
    for derivation, column, violated, weight in zip(*fields, strict=True):
        cells = named[word_of[derivation]].penalties[headings[column]]
        cells[place_of[derivation]].append(WeightedViolations(violated, weight))


def _heading(constraints: Sequence[Constraint], column: int) -> str:
    number, of_derivative = divmod(column, 2)
    label = constraints[number].label
    return f"derivative: {label}" if of_derivative else label


def _scores(parts: Floats, totals: Floats, left_out: int) -> dict[str, list[float]]:
    """The competition that all the rows share changes no probability, and is taken off."""
    headings = (counted(left_out, "other constraint"), *UNNAMED)
    scores = dict(zip(headings, parts.T.tolist(), strict=True))
    shared = min(scores["competition"])
    scores["competition"] = [value - shared for value in scores["competition"]]
    visible = {
        heading: values
        for heading, values in scores.items()
        if max(map(abs, values)) >= VISIBLE_PENALTY
    }
    return visible | {"total": (totals - shared).tolist()}


def _divisor_notes(totals: Sequence[float], probabilities: Sequence[float]) -> Iterator[str]:
    """What a reader needs besides the rows, to get from a total to its probability."""
    yield f"Z = exp({-totals[0] - log(probabilities[0]):z.2f})."
    unshown = probabilities[len(totals) :]
    if unshown:
        yield f"Not shown: {counted(len(unshown), 'derivation')}, with {fsum(unshown):.3f} in all."


def _shared_form_notes(
    written: Sequence[str], forms: Sequence[str], probabilities: Sequence[float]
) -> Iterator[str]:
    """A form's prediction is the sum over its derivations, shown or not."""
    by_form: dict[str, list[float]] = {}
    for form, probability in zip(forms, probabilities, strict=True):
        by_form.setdefault(form, []).append(probability)
    for form, text in dict(zip(forms, written, strict=False)).items():
        shares = by_form[form]
        if fsum(shares[1:]) >= VISIBLE_PROBABILITY:
            yield f"The {len(shares)} derivations of {text} add up to {fsum(shares):.3f}."


def _nearest(
    model: "SublexicalModel", base: str, forms: Sequence[str], operations: Sequence[str]
) -> list[tuple[str, list[str]]]:
    nearest: dict[str, list[str]] = {}
    for form, operation in zip(forms, operations, strict=True):
        pairs = model.neighbours.nearest(base, operation)
        if pairs:
            nearest.setdefault(form, pairs)
    return list(nearest.items())
