"""Tableaux straight from words: the candidates come from operations, the marks from constraints."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.errors import LimitError
from sublex.families import IO, MARKEDNESS, OO
from sublex.learners.candidates import check_size
from sublex.learners.lexicon import Entry, Lexicon, base_forms
from sublex.learners.ot.stem_changes import StemChange, StemChanges, edited
from sublex.operations.alignment import Costs, align, sources
from sublex.operations.changes import Insertion, Truncation
from sublex.operations.operation import Operation
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.words import Correspondence, Words

MAX_CANDIDATES = 3_000_000

Contest = dict[Word, Ints]  # one word's candidates, with their violations


class _Derivation(NamedTuple):
    sources: list[int]  # each segment's place (from 1) in the form that it was made from, or 0
    from_base: bool = False  # and not from the underlying form
    free_changes: int = 0  # stem changes away from the places where operations make them


@dataclass(frozen=True)
class GeneratedCandidates:
    """Those of all the entries, one a row. Each entry's are together, the simplest first."""

    entry: Ints
    texts: list[Word]
    forms: Forms
    free_changes: Ints
    is_base: Bools  # it is a candidate for the base, and not for the derivative

    def violations(self, constraints: Sequence[Constraint]) -> Ints:
        """A base has no other base to be faithful to."""
        of_bases = [c.scope != "derivative" and c.family != OO for c in constraints]
        of_derivatives = [constraint.judges_derivatives for constraint in constraints]
        applies = np.where(self.is_base[:, None], of_bases, of_derivatives).astype(bool)
        return violations(constraints, self.forms) * applies

    def contests(self, constraints: Sequence[Constraint], size: int) -> list[Contest]:
        """For each of so many entries."""
        marks = self.violations(constraints)
        limits = np.searchsorted(self.entry, np.arange(size + 1)).tolist()
        contests = []
        for start, end in pairwise(limits):
            rows = start + _distinctive(marks[start:end], self.free_changes[start:end])
            contests.append(dict(sorted((self.texts[row], marks[row]) for row in rows.tolist())))
        return contests

    def confine(self, contests: list[Contest], entries: Collection[int]) -> list[Contest]:
        """The contests, without the free changes of these entries."""
        confined = list(contests)
        for entry in entries:
            start, end = np.searchsorted(self.entry, [entry, entry + 1])
            kept = set(compress(self.texts[start:end], self.free_changes[start:end] == 0))
            confined[entry] = {form: row for form, row in contests[entry].items() if form in kept}
        return confined


def _distinctive(marks: Ints, free_changes: Ints) -> Ints:
    """A free change makes a candidate only if some constraint notices it. Several do so only if no
    simpler candidate is as good on every constraint."""
    if not free_changes.any():
        return np.arange(len(marks))
    no_worse = np.ones((len(marks), len(marks)), bool)
    for column in marks.T[np.ptp(marks, axis=0) > 0]:
        no_worse &= column[:, None] <= column
    makes_needless = np.where(free_changes > 1, no_worse, no_worse & no_worse.T)
    is_simpler = free_changes[:, None] < free_changes
    return np.flatnonzero(~(makes_needless & is_simpler).any(axis=0))


@dataclass(frozen=True)
class Generator:
    inventory: Inventory
    stem_changes: Sequence[StemChange]
    attributes: Sequence[str]

    def candidates(
        self,
        entries: Sequence[Entry],
        operations: Sequence[Operation],
        bases: Sequence[tuple[Entry, Operation]] = (),
    ) -> GeneratedCandidates:
        """For the derivative of each entry, then for each base, which has its own operation.

        Operations apply to the underlying form. Where the base differs, they apply to it too, so
        that the uniform paradigm competes.
        """
        derivations = self._derive(entries, operations, from_bases_too=True)
        rows_of: dict[Operation, list[int]] = {}
        for row, (_, operation) in enumerate(bases):
            rows_of.setdefault(operation, []).append(row)
        stems = [entry for entry, _ in bases]
        of_bases: dict[int, dict[Word, _Derivation]] = {}
        for operation, rows in rows_of.items():
            made = self._derive([stems[row] for row in rows], [operation], from_bases_too=False)
            of_bases.update(zip(rows, made, strict=True))
        derivations += [of_bases[row] for row in range(len(bases))]
        return self._in_correspondence([*entries, *stems], derivations, first_base=len(entries))

    def _derive(
        self, entries: Sequence[Entry], operations: Sequence[Operation], from_bases_too: bool
    ) -> list[dict[Word, _Derivation]]:
        operations = _with_subsets(operations)
        check_size(len(operations), len(entries))
        by_entry: list[dict[Word, _Derivation]] = [{} for _ in entries]
        frames = []  # forms with their affixes, and no change in the stem
        inputs = [entry.underlying or entry.base for entry in entries]
        for operation, row, form, places in self._applied(operations, inputs):
            by_entry[row].setdefault(form, _Derivation(places))
            if self.stem_changes and _leaves_segments_alone(operation):
                frames.append((row, form, places))
        abstract = [row for row, entry in enumerate(entries) if entry.underlying and from_bases_too]
        for _, at, form, places in self._applied(operations, [entries[r].base for r in abstract]):
            by_entry[abstract[at]].setdefault(form, _Derivation(places, from_base=True))
        by_entry = [*map(self._structure_preserving, by_entry, entries)]
        changes, total = StemChanges(self.inventory, self.stem_changes), sum(map(len, by_entry))
        for row, form, places in frames:
            for edits in changes.variants(form, [place > 0 for place in places]):
                variant = edited(form, edits)
                if variant and variant not in by_entry[row]:
                    moved = [places[at - 1] if at else 0 for at in sources(form, edits)]
                    by_entry[row][variant] = _Derivation(moved, free_changes=len(edits))
                    total += 1
            _check_number(total)
        return by_entry

    def _applied(
        self, operations: Sequence[Operation], forms: list[Word]
    ) -> Iterator[tuple[Operation, int, Word, list[int]]]:
        """What each operation makes of each form that it fits, and where its segments are from."""
        words, total = Words.of(self.inventory, forms), 0
        for operation in operations if forms else ():
            made, fits, _ = operation.apply(words)
            outputs, places = made.outputs.tolist(), made.sources.tolist()
            total += int(fits.sum())
            _check_number(total)
            for row in np.flatnonzero(fits).tolist():
                yield operation, row, outputs[row], places[row][: len(outputs[row])]

    def _structure_preserving(
        self, derivations: dict[Word, _Derivation], entry: Entry
    ) -> dict[Word, _Derivation]:
        """Forms with segments that the language lacks stand in only if nothing else competes."""
        last_attested, given = chr(len(self.inventory.attested)), entry.base + entry.underlying
        usual = {}
        for form, derivation in derivations.items():
            if max(form) <= last_attested or all(s <= last_attested or s in given for s in form):
                usual[form] = derivation
        return usual if len(usual) > 1 else derivations

    def _in_correspondence(
        self, entries: Sequence[Entry], by_entry: list[dict[Word, _Derivation]], first_base: int
    ) -> GeneratedCandidates:
        """Each candidate in correspondence with its input and with its base."""
        inventory = self.inventory
        entry = np.repeat(np.arange(len(entries)), [*map(len, by_entry)])
        texts = [form for forms in by_entry for form in forms]
        derivations = [derivation for forms in by_entry for derivation in forms.values()]
        outputs = Words.of(inventory, texts)
        places = np.zeros(outputs.grid.shape, np.int16)
        places[outputs.grid > 0] = [at for derivation in derivations for at in derivation.sources]
        from_base = np.array([derivation.from_base for derivation in derivations], bool)
        inputs = [word.underlying or word.base for word in entries]
        bases = [word.base for word in entries]
        correspondences = {}
        for family, forms, others, is_across in (
            (IO, inputs, bases, from_base),
            (OO, bases, inputs, ~from_base),
        ):
            bridged = places.copy()
            bridge = _bridge(inventory, others, forms)
            bridged[is_across] = bridge[entry[is_across, None], places[is_across]]
            correspondences[family] = Correspondence(
                Words.of(inventory, forms)[entry], outputs, bridged
            )
        columns, owners = {}, [entries[row] for row in entry.tolist()]
        for name in self.attributes:
            columns[name] = [owner.columns[name] for owner in owners]
        free_changes = np.array([derivation.free_changes for derivation in derivations], int)
        forms_judged = Forms(outputs, columns, correspondences)
        return GeneratedCandidates(entry, texts, forms_judged, free_changes, entry >= first_base)


def _with_subsets(operations: Sequence[Operation]) -> list[Operation]:
    """Simplest first, so that a candidate is reached by its most faithful derivation."""
    subsets = {fewer for operation in operations for fewer in operation.with_fewer_stem_changes()}
    return sorted(subsets, key=lambda operation: (len(operation.changes), operation.preference))


def _leaves_segments_alone(operation: Operation) -> bool:
    return all(isinstance(change, Insertion | Truncation) for change in operation.changes)


def _check_number(candidates: int) -> None:
    if candidates > MAX_CANDIDATES:
        raise LimitError(
            f"The affixes and stem changes make over {MAX_CANDIDATES:,} candidates. Leave out "
            "the irregular words, or use sublex learn."
        )


def _bridge(inventory: Inventory, forms: Sequence[Word], others: Sequence[Word]) -> Ints:
    """For each position (from 1) of a form, the position of its counterpart in the other."""
    width = max(map(len, forms)) + 2
    bridge = np.tile(np.arange(width), (len(forms), 1))
    pairs = list(zip(others, forms, strict=True))
    differing = [row for row, (other, form) in enumerate(pairs) if other != form]
    alignments = align(inventory, [pairs[row] for row in differing], Costs())
    for row, (best, *_) in zip(differing, alignments, strict=True):
        bridge[row, 1:] = sources(others[row], best) + [0] * (width - 1 - len(forms[row]))
    return bridge


def attested_violations(lexicon: Lexicon, constraint: Constraint) -> tuple[Ints, Ints]:
    """The violations of each base, and of each attested derivative."""
    inventory, entries = lexicon.transcription.inventory, lexicon.entries
    bases = base_forms(lexicon.transcription, entries, lexicon.attributes)
    made = [entry.derivative for entry in entries]
    outputs, correspondences = Words.of(inventory, made), {}
    family = constraint.family
    if family != MARKEDNESS:
        inputs = [entry.base for entry in entries]
        if family == IO:
            inputs = [entry.underlying or entry.base for entry in entries]
        bridge = _bridge(inventory, made, inputs)[:, 1:] * (outputs.grid > 0)
        correspondences[family] = Correspondence(Words.of(inventory, inputs), outputs, bridge)
    derivatives = Forms(outputs, bases.attributes, correspondences)
    of_bases = constraint.condition.count(bases) * constraint.judges_bases
    of_derivatives = constraint.condition.count(derivatives) * constraint.judges_derivatives
    return of_bases, of_derivatives
