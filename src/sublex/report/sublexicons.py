"""Tables and views of processes and sublexicons: what each does, and which words it draws."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from math import fsum
from typing import Any, NamedTuple

from sublex.errors import counted, figure
from sublex.learners.lexicon import amount
from sublex.learners.sublexical.model import LISTED, PASSING, SublexicalModel, Sublexicon
from sublex.learners.sublexical.steps import NONE, Highlight, Process, Step
from sublex.operations.processes.ordering import ENDING
from sublex.phonology.words import Words
from sublex.report.table import Cell, Table

GAP = "∅"
MOST_PARTNERS = 2
CLEAR_PULL = 1.5  # the weight from which a partner is worth a mention


def _pairs(examples: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{base} → {derivative}" for base, derivative in examples)


def _member_weights(model: SublexicalModel) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = {name: [] for name in model.descriptions}
    for row in model.training:
        weights.get(row.home, []).append(row.weight or 0)
    return weights


def _strongest(model: SublexicalModel, sublexicon: Sublexicon) -> str:
    """The constraints that carry its processes: the first of each, then the second…"""
    highlights = [model.processes[p].highlights for p in sublexicon.path if p != NONE]
    ranked = (own for rank in zip_longest(*highlights) for own in rank if own)
    return "; ".join([*dict.fromkeys(model.constraints[own.constraint].name for own in ranked)][:3])


def sublexicon_table(model: SublexicalModel) -> Table:
    weights = _member_weights(model)
    rows: list[list[Cell]] = [
        [
            name,
            own.size,
            _pairs(own.examples),
            _strongest(model, own),
            len(weights[name]),
            amount(fsum(weights[name])),
        ]
        for own, name in zip(model.sublexicons, model.descriptions, strict=True)
    ]
    if listed := [row for row in model.training if row.home == LISTED]:
        size = amount(fsum(row.weight or 0 for row in listed))
        rows.append([LISTED, size, _pairs(row[:2] for row in listed[:4]), "", len(listed), size])
    header = ["operation", "size", "examples", "strongest constraints", "rows", "weight"]
    return Table("Sublexicons", header, rows)


def exception_table(model: SublexicalModel) -> Table:
    rows = [(row.base, row.derivative) for row in model.training if row.home == LISTED]
    return Table("Exceptions, each listed for its word", ["base", "derivative"], rows)


def weight_table(model: SublexicalModel) -> Table:
    """A weight above 0 is a penalty. The bias is shown as one too."""
    rows: list[list[Cell]] = []
    for number, process in enumerate(model.processes):
        name, grammars = model.name_of(number), process.grammars
        rows += [[name, "bias", "", -grammars.bias]] * bool(grammars.bias)
        for grammar, weights in (("gatekeeper", grammars.gatekeeper), ("proper", grammars.proper)):
            strongest = sorted(weights, key=lambda c: -abs(weights[c]))
            rows += [[name, grammar, model.constraints[c].name, weights[c]] for c in strongest]
        rows += [[name, "partner", model.name_of(p), w] for p, w in grammars.partners.items()]
    rows += [
        ["all", "phonotactic", model.constraints[c].text, w] for c, w in model.phonotactics.items()
    ]
    return Table("Weights", ["operation", "grammar", "constraint", "weight"], rows)


def headline(model: SublexicalModel, pairs: str) -> str:
    sublexicons = counted(len(model.sublexicons), "sublexicon")
    verb = "derives" if len(model.sublexicons) == 1 else "derive"
    if model.has_whole_operations:
        proof = "is" if model.proven_smallest else "is the smallest found, but is not"
        return f"{sublexicons} {verb} {pairs}. The cover {proof} proven smallest."
    if exceptions := len(exception_table(model)):
        sublexicons, verb = f"{sublexicons} and {counted(exceptions, 'exception')}", "derive"
    processes = sum(bool(process.operation.changes) for process in model.processes)
    return f"{sublexicons} {verb} {pairs}, with {processes:,} process{'es' * (processes != 1)}."


class Reason(NamedTuple):
    """A highlighted constraint or partner, for reading."""

    condition: str  # in plain words, if there are any
    constraint: str
    weight: float
    support: str = ""
    examples: Sequence[str] = ()

    @property
    def effect(self) -> str:
        return "likelier" if self.weight < 0 else "less likely"

    @property
    def strength(self) -> float:
        return abs(self.weight)


def reasons(model: SublexicalModel, process: Process) -> list[Reason]:
    partners = process.grammars.partners
    drawing = [p for p in sorted(partners, key=partners.__getitem__) if partners[p] < -CLEAR_PULL]
    return [
        *(_reason(model, highlight) for highlight in process.highlights),
        *(Reason(_having_taken(model, p), "", partners[p]) for p in drawing[:MOST_PARTNERS]),
    ]


def _having_taken(model: SublexicalModel, process: int) -> str:
    name = model.name_of(process)
    if model.processes[process].operation.changes:
        return f"the word has taken “{name}”"
    return "the word keeps its ending" if name == PASSING[ENDING] else f"the word has {name}"


def _reason(model: SublexicalModel, highlight: Highlight) -> Reason:
    constraint = model.constraints[highlight.constraint]
    subject = "in the derivative, " * (highlight.judges == "derivative")
    condition = (
        subject + constraint.gloss
        if constraint.gloss
        else f"the {highlight.judges} violates {constraint.name}"
    )
    support = f"{figure(highlight.members)} of {counted(highlight.violators, 'such word')}"
    return Reason(condition, constraint.text, highlight.weight, support, highlight.examples)


def alignment(model: SublexicalModel, process: Process) -> list[tuple[str, str]]:
    """The first example, segment over segment, as the process relates them."""
    transcription = model.transcription
    base = transcription.read(process.given)
    made = process.operation.apply(Words.of(transcription.inventory, [base])).correspondence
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


def _shown(model: SublexicalModel) -> Iterator[tuple[Step, int, Process]]:
    """The steps that change the most words come first. Passing a step by is shown only where
    there is something to say of it."""

    def changed(step: Step) -> float:
        return sum(process.size for process in step.processes if process.operation.changes)

    for step in sorted(model.steps, key=changed, reverse=True):
        for number, process in enumerate(step.processes, step.first):
            is_telling = process.operation.changes or process.highlights
            if is_telling or model.has_whole_operations or len(model.processes) == 1:
                yield step, number, process


def process_views(model: SublexicalModel) -> list[dict[str, Any]]:
    weights = _member_weights(model) if model.settings["method"] == "paper" else {}
    views = []
    for step, number, process in _shown(model):
        name = model.name_of(number)
        views.append(
            {
                "name": name,
                "step": "" if model.has_whole_operations else step.name,
                "size": process.size,
                "size_in_words": _size_in_words(process.size, weights.get(name)),
                "examples": process.examples,
                "alignment": alignment(model, process),
                "reasons": reasons(model, process),
            }
        )
    return views


def _size_in_words(size: float, weights: list[float] | None) -> str:
    """The paper's method counts pairs, whatever their `weights`."""
    if weights is None or size != len(weights):
        return counted(size, "pair") + " by weight" * (size != int(size))
    total = amount(fsum(weights))
    return counted(size, "pair") + f", weighing {figure(total)}" * (total != size)


def process_table(model: SublexicalModel) -> Table:
    rows = [
        (step.name, model.name_of(number), own.size, _pairs(own.examples))
        for step, number, own in _shown(model)
    ]
    return Table("Processes", ["step", "process", "size", "examples"], rows)


def reason_table(model: SublexicalModel) -> Table:
    rows = [
        (model.name_of(number), f"{reason.effect} if {reason.condition}", reason.strength)
        for _, number, process in _shown(model)
        for reason in reasons(model, process)[:3]
    ]
    return Table("Strongest constraints", ["operation", "effect", "strength"], rows)
