"""What the training words did at each step, as the grammars are fitted to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows
from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import joined_words
from sublex.learners.candidates import deriving
from sublex.learners.lexicon import Entry
from sublex.learners.sublexical.derivations import Choices
from sublex.learners.sublexical.marks import Marks
from sublex.learners.sublexical.steps import Situations, Step
from sublex.operations.alignment import shared_start
from sublex.operations.processes.ordering import LINKER, SUFFIX
from sublex.phonology.words import Words

MOST_WORDS = 5_000  # of one process, that its step's grammars are fitted to


class Observations:
    """A row is one time that a training word met the step."""

    def __init__(
        self, step: Step, choices: Choices, entries: Sequence[Entry], given: Sequence[Constraint]
    ) -> None:
        forms = choices.situations.forms
        self.step = replace(
            step, edges=_changing_edges(forms.words.tolist(), choices.made.tolist())
        )
        self.choices = choices
        self.entries = [entries[word] for word in choices.words.tolist()]
        self.weights = np.array([entry.weight for entry in self.entries])
        self.candidates = step.candidates(forms)
        self.given_marks = Marks(dict(enumerate(given)), self.candidates)

    def marks_with(self, induced: Mapping[int, Constraint]) -> Marks:
        """Those of the user's constraints and of these."""
        if not induced:
            return self.given_marks
        return Marks({**dict(enumerate(self.given_marks.constraints)), **induced}, self.candidates)

    def sample(self) -> "Sample":
        """Only words that had a choice are evidence for one. A very large process is represented
        by an even sample of its words, which shifts only the biases."""
        fits, derives = self.candidates.fits, self._derives()
        had_a_choice = (fits.sum(axis=1) > 1) & derives.any(axis=1) & (self.weights > 0)
        kept, thinning = [], []
        for process in range(len(self.step.processes)):
            members = np.flatnonzero(had_a_choice & (self.choices.chosen == process))
            places = np.linspace(0, len(members) - 1, min(len(members), MOST_WORDS))
            kept.append(members[places.astype(int)])
            thinning.append(max(1, len(members) / MOST_WORDS))
        rows = np.sort(np.concatenate(kept))
        situations = self.choices.situations.select(rows)
        return Sample(rows, situations, fits[rows], derives[rows], self.weights[rows], thinning)

    def _derives(self) -> Bools:
        """Rows × processes: which make the attested form. Within a stem, several may."""
        step, choices = self.step, self.choices
        derives = choices.chosen[:, None] == np.arange(len(step.processes))
        if step.name not in (LINKER, SUFFIX):
            changes = np.array([bool(operation.changes) for operation in step.operations])
            rows = np.flatnonzero(derives @ changes)
            words = choices.situations.forms.words[rows]
            derives[rows] = deriving(step.operations, words, choices.made[rows].tolist())
        return derives & self.candidates.fits


class Sample(NamedTuple):
    """The observations of one step that its joint model is fitted to."""

    rows: Ints
    situations: Situations
    fits: Bools  # rows × processes
    derives: Bools  # likewise
    weights: Floats
    thinning: list[float]  # for each process, how many of its words each kept one stands for


def with_shared_words(samples: Sequence[Sample]) -> Iterator[Sample]:
    """Most words reach one step as they reached the last. So each step's become a selection from
    one list of them all, and what is found out about a word at one step serves at the others."""
    everything = joined_words([sample.situations.forms.words for sample in samples])
    first, kinds = distinct_rows(everything.grid)
    distinct = Words(everything.inventory, everything.grid[first])
    ends = np.cumsum([len(sample.rows) for sample in samples])
    for sample, rows in zip(samples, np.split(kinds, ends[:-1]), strict=True):
        forms = replace(sample.situations.forms, words=distinct[rows])
        yield sample._replace(situations=sample.situations._replace(forms=forms))


def _changing_edges(given: Sequence[str], made: Sequence[str]) -> tuple[str, ...]:
    """The edges that many of the changes are nearest to."""
    counts = {"right": 0, "left": 0}
    for old, new in zip(given, made, strict=True):
        if old != new:
            head = shared_start(old, new)
            is_left = head < 2 and head < shared_start(old[::-1], new[::-1])
            counts["left" if is_left else "right"] += 1
    return tuple(edge for edge, count in counts.items() if 2 * count >= max(counts.values()))
