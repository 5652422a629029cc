"""Tables of what any model was trained on, and of what it predicts."""

from collections.abc import Iterator, Mapping, Sequence

from sublex.constraints.constraint import Constraint
from sublex.errors import counted, listing
from sublex.learners.lexicon import Entry, Learned
from sublex.learners.ot.generation import attested_violations
from sublex.report.page import MOST_FORMS, LikelyForms
from sublex.report.table import Cell, Table, distinct_names


def training_table(model: Learned, home: str) -> Table:
    others = list(model.training[0].columns)
    rows = [[*own[:4], *own.columns.values()] for own in model.training]
    return Table("Training", distinct_names(["base", "derivative", home, "reason"], others), rows)


def left_out_table(model: Learned) -> Table:
    rows = [(own.base, own.derivative, own.note) for own in model.training if not own.home]
    return Table("Left out", ["base", "derivative", "reason"], rows)


def prediction_header(wugs: Sequence[Entry]) -> list[str]:
    return distinct_names(
        ["base", "derivative", "probability", "operation"], [*wugs[0].columns] if wugs else []
    )


def prediction_rows(model: Learned, wugs: Sequence[Entry]) -> Iterator[tuple[Cell, ...]]:
    for wug, outcomes in model.predict(wugs):
        base, others = wug.typed[0], tuple(wug.columns.values())
        if not outcomes:
            yield base, "", 0.0, "", *others
        forms = model.transcription.write([outcome[0] for outcome in outcomes], like=base)
        for form, (_, share, source) in zip(forms, outcomes, strict=True):
            yield base, form, share, source, *others


def attested_notices(model: Learned, wugs: Sequence[Entry]) -> Iterator[str]:
    """The wugs that are words of the lexicon, with the forms that it gives them."""

    def word(base: str, columns: Mapping[str, str]) -> tuple[str, ...]:
        return (base, *(columns.get(name, "") for name in model.attributes))

    attested: dict[tuple[str, ...], dict[str, None]] = {
        word(w.typed[0], w.columns): {} for w in wugs
    }
    for row in model.training:
        if row.weight:
            attested.get(word(row.base, row.columns), {})[row.derivative] = None
    if pairs := [
        f"{base} → {' ~ '.join(forms)}" for (base, *_), forms in attested.items() if forms
    ]:
        words = counted(len(pairs), "word")
        yield f"The lexicon already has {words} asked about: {listing(pairs, 12)}."


def likeliest_forms(model: Learned, wugs: Sequence[Entry]) -> Iterator[LikelyForms]:
    for wug, outcomes in model.predict(wugs):
        best = outcomes[:MOST_FORMS]
        forms = model.transcription.write([own.derivative for own in best], like=wug.typed[0])
        yield [(form, own.probability) for form, own in zip(forms, best, strict=True)]


def likeliest(predictions: Table) -> Table:
    """Each wug's best form, and the others that reach 1%."""
    rows = predictions.rows
    kept = [
        row[:3]
        for i, row in enumerate(rows)
        if float(row[2]) >= 0.01 or i == 0 or rows[i - 1][0] != row[0]
    ]
    return Table("The likeliest forms", predictions.header[:3], kept)


def violator_table(model: Learned, constraint: Constraint, home: str) -> Table:
    homes = model.homes()
    lexicon = model.lexicon()
    counts = zip(*(side.tolist() for side in attested_violations(lexicon, constraint)), strict=True)
    rows = [
        (*e.typed, *own, name)
        for e, own, name in zip(lexicon.entries, counts, homes, strict=True)
        if any(own)
    ]
    title = f"{len(rows):,} of {counted(len(lexicon.entries), 'pair')} violate {constraint.name}"
    return Table(
        title,
        ["base", "derivative", "in the base", "in the derivative", home],
        rows,
    )
