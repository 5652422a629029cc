"""Tables of what any model was trained on, and of what it predicts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sublex.constraints.constraint import Constraint
from sublex.errors import counted, listing
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.ot.generation import attested_violations
from sublex.report.table import Cell, Table, distinct_names
from sublex.report.words import ListedForm, ListedWord, likeliest_forms

PREDICTION_HEADER = ("base", "derivative", "probability", "operation")
HOME_COLUMN = 2  # of the training table: a word's sublexicon or class
LEAST_IN_SUMMARY = 0.01  # the probability of a form that is not its word's likeliest

# The rows of one wug, likeliest first: the PREDICTION_HEADER, then the wug's own columns.
WugRows = list[tuple[Any, ...]]


def training_table(model: Learned, home: str) -> Table:
    header = distinct_names(["base", "derivative", home, "reason"], [*model.training[0].columns])
    rows = [
        [row.base, row.derivative, row.home, row.note, *row.columns.values()]
        for row in model.training
    ]
    return Table("Training", header, rows, keys=2)


def left_out_table(model: Learned) -> Table:
    rows = [(row.base, row.derivative, row.note) for row in model.training if not row.home]
    return Table("Left out", ["base", "derivative", "reason"], rows, keys=2)


def prediction_header(wugs: Sequence[Entry]) -> list[str]:
    return distinct_names(PREDICTION_HEADER, [*wugs[0].columns] if wugs else [])


def prediction_rows(model: Learned, wugs: Sequence[Entry]) -> Iterator[WugRows]:
    """A wug that no operation fits gets one row, with no derivative."""
    for wug, outcomes in model.predict(wugs):
        base, others = wug.typed[0], tuple(wug.columns.values())
        forms = model.transcription.write([outcome.derivative for outcome in outcomes], like=base)
        rows: WugRows = [
            (base, form, outcome.probability, outcome.source, *others)
            for form, outcome in zip(forms, outcomes, strict=True)
        ]
        yield rows or [(base, "", 0.0, "", *others)]


def attributes_of(model: Learned, wug: Entry) -> str:
    """All besides its base that the prediction may depend on."""
    known = {name: wug.columns[name] or "none" for name in model.attributes}
    known |= {"underlying": wug.typed_underlying, "morphemes": wug.morphemes}
    return ", ".join(f"{name}: {value}" for name, value in known.items() if value)


def predicted_word(model: Learned, wug: Entry, rows: WugRows) -> ListedWord:
    forms = (ListedForm(form, probability) for _, form, probability, *_ in rows if form)
    return ListedWord(wug.typed[0], attributes_of(model, wug), likeliest_forms(forms))


def likeliest_table(model: Learned, wugs: Sequence[Entry], by_wug: Sequence[WugRows]) -> Table:
    """Each wug's best form, and the others that reach 1%."""
    rows: list[list[Cell]] = []
    for wug, wug_rows in zip(wugs, by_wug, strict=True):
        attributes = [wug.columns[name] for name in model.attributes]
        for place, (base, form, probability, *_) in enumerate(wug_rows):
            if place and probability < LEAST_IN_SUMMARY:
                break
            rows.append([base, form, probability, *attributes])
    header = distinct_names(["base", "derivative", "probability"], model.attributes)
    return Table("The likeliest forms", header, rows, keys=2)


def attested_notices(model: Learned, wugs: Sequence[Entry]) -> Iterator[str]:
    """The wugs that are words of the lexicon, with the forms that it gives them."""

    def word(base: str, columns: Mapping[str, str]) -> tuple[str, ...]:
        return (base, *(columns.get(name, "") for name in model.attributes))

    attested: dict[tuple[str, ...], list[str]] = {word(w.typed[0], w.columns): [] for w in wugs}
    bases = {wug.typed[0] for wug in wugs}
    for row in model.training:
        if row.weight and row.base in bases:
            attested.get(word(row.base, row.columns), []).append(row.derivative)
    pairs = [
        f"{base} → {' ~ '.join(dict.fromkeys(forms))}"
        for (base, *_), forms in attested.items()
        if forms
    ]
    if pairs:
        words = counted(len(pairs), "word")
        yield f"The lexicon already has {words} asked about: {listing(pairs, 12)}."


def violator_table(model: Learned, constraint: Constraint, home: str) -> Table:
    lexicon = model.lexicon()
    in_bases, in_derivatives = attested_violations(lexicon, constraint)
    pairs = zip(
        lexicon.entries, in_bases.tolist(), in_derivatives.tolist(), model.homes(), strict=True
    )
    rows = [
        (*entry.typed, in_base, in_derivative, its_home)
        for entry, in_base, in_derivative, its_home in pairs
        if in_base or in_derivative
    ]
    title = f"{len(rows):,} of {counted(len(lexicon.entries), 'pair')} violate {constraint.name}"
    header = ["base", "derivative", "in the base", "in the derivative", home]
    return Table(title, header, rows, keys=2)
