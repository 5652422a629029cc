"""Tables and views of processes and sublexicons: what each does, and which words it draws."""

from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from math import fsum

from sublex.errors import counted, figure
from sublex.learners.lexicon import amount
from sublex.learners.sublexical.listed import LISTED
from sublex.learners.sublexical.model import PASSING, SublexicalModel, Sublexicon
from sublex.learners.sublexical.steps import NONE, Highlight, Process, Step
from sublex.operations.processes.ordering import ENDING
from sublex.phonology.words import Words
from sublex.report.models import HOME_COLUMN
from sublex.report.page import ProcessCard, Reason
from sublex.report.table import Cell, Group, Table, groups_by_value

GAP = "∅"
MOST_EXAMPLES, MOST_STRONGEST, MOST_PARTNERS = 4, 3, 2
CLEAR_PULL = 1.5  # the weight from which a partner is worth a mention
TABLEAU_KEY = (
    "In a tableau, each row is one derivation, and ☞ marks the likeliest. A cell is violations × "
    "weight. The weight belongs to the row's operation, so it can differ down a column. A "
    "constraint judges the form before the change, unless it is marked “derivative”. {others} "
    "make the total, and p = exp(−total) / Z, where Z is the sum of exp(−total) over all the "
    "derivations."
)


def tableau_key(model: SublexicalModel) -> str:
    if model.settings["method"] == "paper":
        return TABLEAU_KEY.format(others="The cells, with any bias,")
    return TABLEAU_KEY.format(others="The cells, with resemblance, bias and competition,")


def _pairs(examples: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{base} → {derivative}" for base, derivative in examples)


def _member_weights(model: SublexicalModel) -> dict[str, list[float]]:
    weights: dict[str, list[float]] = {name: [] for name in (*model.descriptions, LISTED)}
    for row in model.training:
        weights.get(row.home, []).append(row.weight or 0)
    return weights


def _exceptions(model: SublexicalModel) -> list[tuple[str, str]]:
    return [(row.base, row.derivative) for row in model.training if row.home == LISTED]


def _strongest(model: SublexicalModel, sublexicon: Sublexicon) -> str:
    """The constraints that carry its processes: the first of each, then the second…"""
    by_process = [model.processes[p].highlights for p in sublexicon.path if p != NONE]
    highlights = filter(None, chain.from_iterable(zip_longest(*by_process)))
    names = dict.fromkeys(model.constraints[highlight.constraint].name for highlight in highlights)
    return "; ".join(list(names)[:MOST_STRONGEST])


def sublexicon_table(model: SublexicalModel) -> Table:
    weights = _member_weights(model)
    rows: list[list[Cell]] = []
    for sublexicon, name in zip(model.sublexicons, model.descriptions, strict=True):
        examples, strongest = _pairs(sublexicon.examples), _strongest(model, sublexicon)
        weight = amount(fsum(weights[name]))
        rows.append([name, sublexicon.size, examples, strongest, len(weights[name]), weight])
    exceptions = _exceptions(model)
    if exceptions:
        weight = amount(fsum(weights[LISTED]))
        examples = _pairs(exceptions[:MOST_EXAMPLES])
        rows.append([LISTED, weight, examples, "", len(exceptions), weight])
    header = ["operation", "size", "examples", "strongest constraints", "rows", "weight"]
    return Table("Sublexicons", header, rows)


def exception_table(model: SublexicalModel) -> Table:
    title = "Exceptions, each listed for its word"
    return Table(title, ["base", "derivative"], _exceptions(model))


def member_groups(model: SublexicalModel) -> list[Group]:
    """A process's words are those of all the sublexicons that take it."""
    names = [*model.descriptions, LISTED] if _exceptions(model) else model.descriptions
    sublexicons = groups_by_value("sublexicon", HOME_COLUMN, names)
    if model.has_whole_operations:
        return sublexicons
    takers: dict[str, list[str]] = {model.name_of(number): [] for _, number, _ in _shown(model)}
    for sublexicon, name in zip(model.sublexicons, model.descriptions, strict=True):
        for process in set(sublexicon.path) - {NONE}:
            takers.get(model.name_of(process), []).append(name)
    processes = [Group("process", name, HOME_COLUMN, homes) for name, homes in takers.items()]
    return [*processes, *sublexicons]


def weight_table(model: SublexicalModel) -> Table:
    """A weight above 0 is a penalty. The bias is shown as one too."""
    rows: list[list[Cell]] = []
    for number, process in enumerate(model.processes):
        name, grammars = model.name_of(number), process.grammars
        if grammars.bias:
            rows.append([name, "bias", "", -grammars.bias])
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
    exceptions = len(_exceptions(model))
    if exceptions:
        sublexicons, verb = f"{sublexicons} and {counted(exceptions, 'exception')}", "derive"
    count = sum(bool(process.operation.changes) for process in model.processes)
    processes = "1 process" if count == 1 else f"{count:,} processes"
    return f"{sublexicons} {verb} {pairs}, with {processes}."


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
    if not constraint.gloss:
        condition = f"the {highlight.judges} violates {constraint.name}"
    elif highlight.judges == "derivative":
        condition = f"in the derivative, {constraint.gloss}"
    else:
        condition = constraint.gloss
    support = f"{figure(highlight.members)} of {counted(highlight.violators, 'such word')}"
    return Reason(condition, constraint.text, highlight.weight, support, highlight.examples)


def alignment(model: SublexicalModel, process: Process) -> list[tuple[str, str]]:
    """The first example, segment over segment, as the process relates them."""
    transcription = model.transcription
    base = transcription.read(process.given)
    made = process.operation.apply(Words.of(transcription.inventory, [base])).correspondence
    (output,), (sources,) = made.outputs.tolist(), made.sources.tolist()
    # Places in the base count from 1, and a new segment's source is 0. Those that are kept are
    # taken in order, so that swapped segments face each other.
    kept = sorted(set(sources) - {0})
    slots: list[tuple[float, str, str]] = [
        (place, segment, "") for place, segment in enumerate(base, 1) if place not in kept
    ]
    place = 0.0
    for number, (segment, source) in enumerate(zip(output, sources, strict=False)):
        is_copy = source in sources[number + 1 :]
        if source and not is_copy:
            place = kept.pop(0)
            slots.append((place, base[int(place) - 1], segment))
        else:
            place += 0.001  # just after the last, or after all the base if no more of it is kept
            slots.append((place if kept else len(base) + place, "", segment))
    show = transcription.show
    return [(show(old) or GAP, show(new) or GAP) for _, old, new in sorted(slots)]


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


def process_cards(model: SublexicalModel) -> list[ProcessCard]:
    weights = _member_weights(model) if model.settings["method"] == "paper" else {}
    cards = []
    for step, number, process in _shown(model):
        name = model.name_of(number)
        card = ProcessCard(
            name=name,
            kind="sublexicon" if model.has_whole_operations else "process",
            step="" if model.has_whole_operations else step.name,
            size=process.size,
            size_in_words=_size_in_words(process.size, weights.get(name)),
            examples=process.examples,
            alignment=alignment(model, process),
            reasons=reasons(model, process),
        )
        cards.append(card)
    return cards


def _size_in_words(size: float, weights: list[float] | None) -> str:
    """The paper's method counts pairs, whatever their `weights`."""
    pairs = counted(size, "pair")
    if weights is None or size != len(weights):
        return pairs if size == int(size) else f"{pairs} by weight"
    total = amount(fsum(weights))
    return pairs if total == size else f"{pairs}, weighing {figure(total)}"


def process_table(model: SublexicalModel) -> Table:
    rows = [
        (step.name, model.name_of(number), process.size, _pairs(process.examples))
        for step, number, process in _shown(model)
    ]
    return Table("Processes", ["step", "process", "size", "examples"], rows)


def reason_table(model: SublexicalModel) -> Table:
    rows = []
    for _, number, process in _shown(model):
        for reason in reasons(model, process)[:MOST_STRONGEST]:
            effect = f"{reason.effect} if {reason.condition}"
            rows.append((model.name_of(number), effect, reason.strength))
    return Table("Strongest constraints", ["operation", "effect", "strength"], rows)
