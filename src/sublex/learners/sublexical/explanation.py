"""Why a sublexical model prefers one derivative of a word: its tableau."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from sublex.arrays import Floats, Ints, places_in_runs
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.learners.lexicon import Entry
from sublex.learners.sublexical.derivations import Choices, Derivations, replay
from sublex.learners.sublexical.steps import Step, Weights, log_shares
from sublex.learners.tableau import Tableau
from sublex.phonology.words import Words

if TYPE_CHECKING:
    from sublex.learners.sublexical.model import SublexicalModel

MOST_CANDIDATES, MOST_CONSTRAINTS = 5, 7
RESTS = ("resemblance", "bias", "competition")  # the parts of a penalty that no constraint gives


def explain(
    model: "SublexicalModel",
    wugs: Sequence[Entry],
    bases: Forms,
    found: Derivations,
    shares: Floats,
) -> Iterator[Tableau]:
    shown = np.flatnonzero(places_in_runs(found.words) < MOST_CANDIDATES)
    found, shares = found.select(shown), shares[shown]
    cells, rests = _penalties(model, bases.select(found.words), found)
    bounds = np.searchsorted(found.words, range(len(wugs) + 1)).tolist()
    for wug, (start, end) in zip(wugs, pairwise(bounds), strict=True):
        own = slice(start, end)
        forms = model.transcription.write(found.forms[own].tolist(), like=wug.typed[0])
        columns = _columns(model.constraints, cells[own], rests[own], shares[own])
        table = np.array([*columns.values()]).reshape(len(columns), len(forms)).T.tolist()
        paths = found.paths[own].tolist() if "resemblance" in columns else []
        pairs = (
            model.neighbours.nearest(wug.typed[0], model.describe(tuple(path))) for path in paths
        )
        nearest = [(form, some) for form, some in zip(forms, pairs, strict=False) if some]
        yield Tableau(wug.typed[0], [*columns], forms, table, shares[own].tolist(), nearest=nearest)


def _penalties(model: "SublexicalModel", bases: Forms, found: Derivations) -> tuple[Floats, Floats]:
    """Derivations × constraints, and derivations × RESTS, summed over the steps."""
    constraints = model.constraints
    cells, rests = (np.zeros((len(found.words), len(own))) for own in (constraints, RESTS))
    if not len(found.words):
        return cells, rests
    for step, choices in zip(model.steps, replay(model.steps, bases, found.paths), strict=True):
        np.add.at(rests, choices.words, _rests(step, choices, constraints))
        for p in np.unique(choices.chosen).tolist():
            rows, grammars = np.flatnonzero(choices.chosen == p), step.processes[p].grammars
            words, given = choices.words[rows], choices.situations.forms.select(rows)
            _add(cells, words, grammars.gatekeeper, constraints, given)
            _add(cells, words, grammars.proper, constraints, step.candidates(given).derivatives(p))
    made = Forms(Words.of(bases.words.inventory, found.forms.tolist()))
    _add(cells, np.arange(len(cells)), model.phonotactics, constraints, made)
    return cells, rests


def _rests(step: Step, choices: Choices, constraints: Sequence[Constraint]) -> Floats:
    """Competition is what the step's other processes take from the form that reached it."""
    candidates = step.candidates(choices.situations.forms)
    penalties = step.penalties(choices.situations, candidates, constraints)
    own = np.arange(len(choices.chosen)), choices.chosen
    competition = -log_shares(penalties.total, candidates.fits)[own] - penalties.total[own]
    return np.column_stack([penalties.resemblance[own], penalties.bias[own], competition])


def _add(
    cells: Floats, rows: Ints, grammar: Weights, constraints: Sequence[Constraint], forms: Forms
) -> None:
    marks = violations([constraints[c] for c in grammar], forms)
    np.add.at(cells, np.ix_(rows, np.array(list(grammar), int)), marks * list(grammar.values()))


def _columns(
    constraints: Sequence[Constraint], cells: Floats, rests: Floats, shares: Floats
) -> dict[str, Floats]:
    """The constraints that most set the candidates apart. A row adds up to its penalty."""
    spread = np.abs(cells - cells[:1]).T @ np.sqrt(shares)
    strongest = np.argsort(-spread, kind="stable")[:MOST_CONSTRAINTS].tolist()
    shown = [c for c in strongest if spread[c] > 0]
    columns: dict[str, Floats] = {}
    for c in shown:
        label = constraints[c].label
        columns[label] = columns.get(label, 0) + cells[:, c]
    columns["all others"] = cells.sum(axis=1) - cells[:, shown].sum(axis=1)
    columns |= zip(RESTS, rests.T, strict=True)
    columns["competition"] = columns["competition"] - columns["competition"].min(initial=np.inf)
    return {name: own for name, own in columns.items() if np.abs(own).max(initial=0) > 1e-6}
