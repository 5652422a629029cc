"""Tables and views of sublexicons: what each does, and which words it draws."""

from collections.abc import Iterable
from math import fsum
from typing import Any, NamedTuple

from sublex.errors import counted, figure
from sublex.learners.lexicon import amount
from sublex.learners.sublexical import Highlight, SublexicalModel, Sublexicon
from sublex.phonology.words import Words
from sublex.report.table import Cell, Table

GAP = "∅"


def _pairs(examples: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{base} → {derivative}" for base, derivative in examples)


def _member_weights(model: SublexicalModel) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = {name: [] for name in model.descriptions}
    for row in model.training:
        weights.get(row.home, []).append(row.weight or 0)
    return weights


def _size_in_words(size: float, weights: list[float]) -> str:
    total = amount(fsum(weights))
    if size != len(weights):
        return f"{counted(size, 'pair')} by weight"
    return counted(size, "pair") + f", weighing {figure(total)}" * (total != size)


def sublexicon_table(model: SublexicalModel) -> Table:
    weights = _member_weights(model)
    rows: list[list[Cell]] = [
        [
            name,
            own.size,
            _pairs(own.examples),
            "; ".join(model.constraints[h.constraint].name for h in own.highlights[:3]),
            len(weights[name]),
            amount(fsum(weights[name])),
        ]
        for own, name in zip(model.sublexicons, model.descriptions, strict=True)
    ]
    header = ["operation", "size", "examples", "strongest constraints", "rows", "weight"]
    return Table("Sublexicons", header, rows)


def weight_table(model: SublexicalModel) -> Table:
    """A weight above 0 is a penalty. The bias is shown as one too."""
    rows: list[list[Cell]] = []
    for own, name in zip(model.sublexicons, model.descriptions, strict=True):
        rows += [[name, "bias", "", -own.grammars.bias]] * bool(own.grammars.bias)
        for grammar, weights in (
            ("gatekeeper", own.grammars.gatekeeper),
            ("proper", own.grammars.proper),
        ):
            strongest = sorted(weights, key=lambda c: -abs(weights[c]))
            rows += [[name, grammar, model.constraints[c].name, weights[c]] for c in strongest]
    rows += [
        ["all", "phonotactic", model.constraints[c].text, w] for c, w in model.phonotactics.items()
    ]
    return Table("Weights", ["operation", "grammar", "constraint", "weight"], rows)


def headline(model: SublexicalModel, pairs: str) -> str:
    proof = (
        "is proven smallest"
        if model.proven_smallest
        else "is the smallest found, but is not proven smallest"
    )
    verb = "derives" if len(model.sublexicons) == 1 else "derive"
    return f"{counted(len(model.sublexicons), 'sublexicon')} {verb} {pairs}. The cover {proof}."


class Reason(NamedTuple):
    """A highlighted constraint, for reading."""

    effect: str
    condition: str  # in plain words, if there are any
    constraint: str
    weight: float
    support: str
    examples: list[str]


def reasons(model: SublexicalModel, sublexicon: Sublexicon) -> list[Reason]:
    return [_reason(model, highlight) for highlight in sublexicon.highlights]


def _reason(model: SublexicalModel, highlight: Highlight) -> Reason:
    constraint = model.constraints[highlight.constraint]
    subject = "in the derivative, " * (highlight.judges == "derivative")
    condition = (
        subject + constraint.gloss
        if constraint.gloss
        else f"the {highlight.judges} violates {constraint.name}"
    )
    support = f"{figure(highlight.members)} of {counted(highlight.violators, 'such word')}"
    effect = "likelier" if highlight.weight < 0 else "less likely"
    return Reason(effect, condition, constraint.text, highlight.weight, support, highlight.examples)


def alignment(model: SublexicalModel, sublexicon: Sublexicon) -> list[tuple[str, str]]:
    """The first example, segment over segment, as the sublexicon's operation relates them."""
    transcription = model.transcription
    base = transcription.read(sublexicon.examples[0][0])
    made = sublexicon.operation.apply(Words.of(transcription.inventory, [base])).correspondence
    (output,), sources = made.outputs.tolist(), made.sources[0].tolist()
    kept = sorted(set(sources) - {0})  # in order, so that swapped segments face each other
    slots: list[tuple[float, str, str]] = [
        (i, s, "") for i, s in enumerate(base, 1) if i not in kept
    ]
    place = 0.0
    for i, segment in enumerate(output):
        is_kept = sources[i] > 0 and (sources[i] not in sources[i + 1 :])
        place = kept.pop(0) if is_kept else place + 0.001
        slots.append(
            (
                place if is_kept or kept else len(base) + place,
                base[int(place) - 1] * is_kept,
                segment,
            )
        )
    return [
        (transcription.show(old) or GAP, transcription.show(new) or GAP)
        for _, old, new in sorted(slots)
    ]


def sublexicon_views(model: SublexicalModel) -> list[dict[str, Any]]:
    weights = _member_weights(model)
    return [
        {
            "name": name,
            "size": own.size,
            "size_in_words": _size_in_words(own.size, weights[name]),
            "examples": own.examples,
            "alignment": alignment(model, own),
            "reasons": reasons(model, own),
        }
        for own, name in zip(model.sublexicons, model.descriptions, strict=True)
    ]


def reason_table(model: SublexicalModel) -> Table:
    rows = [
        (name, f"{reason.effect} if {reason.condition}", reason.weight)
        for own, name in zip(model.sublexicons, model.descriptions, strict=True)
        for reason in reasons(model, own)[:3]
    ]
    return Table("Strongest constraints", ["operation", "effect", "weight"], rows)
