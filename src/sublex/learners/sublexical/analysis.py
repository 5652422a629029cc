"""The steps of a lexicon's derivations, and the path that each pair takes through them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints, distinct_rows, totals_by
from sublex.constraints.forms import Forms
from sublex.errors import InputError, Progress, counted
from sublex.learners.candidates import check_size, deriving
from sublex.learners.lexicon import Entry, amount
from sublex.learners.sublexical.derivations import Choices, replay
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import NONE, WHOLE, Process, Situations, Step, describe_path
from sublex.learners.sublexical.unrelated import check_related
from sublex.operations.alignment import WordPair
from sublex.operations.material import Show
from sublex.operations.operation import Operation
from sublex.operations.processes.discovery import FEW_PAIRS, find_recipes
from sublex.operations.processes.ordering import Route, Stage, put_in_order
from sublex.operations.reduction import Reduction, find_operations

MOST_EXCEPTIONS = 0.25  # of the pairs: where there are more, new words will be like them too


class Analysis(NamedTuple):
    steps: list[Step]
    paths: Ints  # of each pair; all NONE if it is left out…
    reasons: dict[int, str]  # …for this reason
    choices: Sequence[Choices]  # at each step
    exceptions: set[int]  # the pairs that have a process to themselves
    proven_smallest: bool = False


def analyse(
    bases: Forms, entries: Sequence[Entry], show: Show, settings: Settings, progress: Progress
) -> Analysis:
    if not bases.has_tags:
        pairs = list(dict.fromkeys(entry.pair for entry in entries))
        check_related(bases.words.inventory, pairs, settings)
    if settings.takes_operations_apart:
        return _into_processes(bases, entries, show, settings, progress)
    return _into_operations(bases, entries, show, settings, progress)


def _into_processes(
    bases: Forms, entries: Sequence[Entry], show: Show, settings: Settings, progress: Progress
) -> Analysis:
    inventory, has_tags = bases.words.inventory, bases.has_tags
    weights: dict[WordPair, float] = {}
    for entry in entries:
        weights[entry.pair] = weights.get(entry.pair, 0) + entry.weight
    recipes = find_recipes(
        inventory, weights, settings.repertoire, settings.costs, has_tags, progress
    )
    stages, routes = put_in_order(inventory, recipes, has_tags)
    of_entries = [routes[entry.pair] for entry in entries]
    steps, paths = _numbered(stages, of_entries)
    _, sublexicons = distinct_rows(paths)
    count = int(sublexicons.max()) + 1
    if not has_tags and 2 * count > len(entries) and settings.min_size == 1:
        check_size(count, 1)  # processes enough can turn any word into any other
    sizes = totals_by(sublexicons, [entry.weight for entry in entries]).round(9)
    reasons = _left_out(steps, paths, sizes[sublexicons], show, settings)
    if reasons:
        kept = [() if row in reasons else route for row, route in enumerate(of_entries)]
        steps, paths = _numbered(stages, kept)
    analysis = Analysis(steps, paths, reasons, list(replay(steps, bases, paths)), set())
    return _without_exceptions(analysis, entries)


def _left_out(
    steps: Sequence[Step], paths: Ints, sizes: Floats, show: Show, settings: Settings
) -> dict[int, str]:
    """Why some pairs are below the user's limits. `sizes` are those of the pairs' sublexicons."""
    has_rare_process = _is_rare(steps, paths, settings.threshold)[paths].any(axis=1)
    reason = f"one of its processes has fewer than {settings.threshold} pairs"
    reasons = dict.fromkeys(np.flatnonzero(has_rare_process).tolist(), reason)
    if settings.min_size > 1:
        for row in np.flatnonzero(sizes < settings.min_size).tolist():
            reasons[row] = _too_small(describe_path(steps, paths[row].tolist(), show), settings)
    if len(reasons) == len(paths):
        raise _nothing_left(sizes.max())
    return reasons


def _is_rare(steps: Sequence[Step], paths: Ints, least: int) -> Bools:
    """For each process, whether it makes a change that fewer than so many of the paths take. One
    more element at the end answers for NONE."""
    changes = [bool(operation.changes) for step in steps for operation in step.operations]
    uses = np.bincount(paths[paths != NONE], minlength=len(changes))
    return np.append((uses < least) & changes, False)


def _without_exceptions(analysis: Analysis, entries: Sequence[Entry]) -> Analysis:
    """A process that only one pair takes is listed for that word, and never offered to another.
    The pair is still evidence for its other processes. Where pairs are few, each one counts."""
    steps, paths = analysis.steps, analysis.paths
    distinct = list({entry.pair: row for row, entry in enumerate(entries)}.values())
    is_unique = _is_rare(steps, paths[distinct], least=2)
    is_exception = is_unique[paths].any(axis=1)
    if len(distinct) <= FEW_PAIRS or not 0 < is_exception.mean() <= MOST_EXCEPTIONS:
        return analysis
    renumbered = np.where(is_unique, NONE, np.cumsum(~is_unique) - 1).astype(np.int16)
    renumbered[NONE] = NONE
    kept_steps, kept_choices = [], []
    for step, (words, situations, chosen, made) in zip(steps, analysis.choices, strict=True):
        numbered = enumerate(step.processes, step.first)
        kept = [process for number, process in numbered if not is_unique[number]]
        first = int((~is_unique[: step.first]).sum())
        chosen = renumbered[chosen + step.first]
        rows = np.flatnonzero(chosen != NONE)
        situations = situations._replace(taken=renumbered[situations.taken]).select(rows)
        kept_steps.append(replace(step, processes=kept, first=first))
        kept_choices.append(Choices(words[rows], situations, chosen[rows] - first, made[rows]))
    exceptions = set(np.flatnonzero(is_exception).tolist())
    return Analysis(kept_steps, renumbered[paths], analysis.reasons, kept_choices, exceptions)


def _numbered(stages: Sequence[Stage], routes: Sequence[Route]) -> tuple[list[Step], Ints]:
    """Steps with the processes of these routes, the commonest first, and the routes as paths. An
    empty route is that of a pair that is left out."""
    numbers: dict[Route, int] = {(): 0}
    route_of_pair = [numbers.setdefault(route, len(numbers)) for route in routes]
    distinct, counts = list(numbers)[1:], np.bincount(route_of_pair)[1:].tolist()
    steps: list[Step] = []
    columns = []
    for stage, taken in zip(stages, zip(*distinct, strict=True), strict=True):
        uses: Counter[Operation] = Counter()
        for operations, count in zip(taken, counts, strict=True):
            for operation in operations:
                uses[operation] += count
        is_last_chance = not steps and stage == stages[-1]  # a model needs at least one step
        if not (is_last_chance or any(operation.changes for operation in uses)):
            continue
        first = sum(len(step.processes) for step in steps)
        ranked = sorted(uses, key=lambda operation: (-uses[operation], operation.preference))
        step = Step(stage, [*map(Process, ranked)], first, repeats=max(map(len, taken)))
        steps.append(step)
        columns.append(_as_numbers(step, [(), *taken]))
    return steps, np.hstack(columns)[route_of_pair]


def _as_numbers(step: Step, taken: Sequence[Sequence[Operation]]) -> Ints:
    """A row for each sequence of the step's processes, filled up with NONE."""
    numbers = {operation: number for number, operation in enumerate(step.operations, step.first)}
    table = np.full((len(taken), step.repeats), NONE, np.int16)
    for row, operations in zip(table, taken, strict=True):
        row[: len(operations)] = [numbers[operation] for operation in operations]
    return table


def _into_operations(
    bases: Forms, entries: Sequence[Entry], show: Show, settings: Settings, progress: Progress
) -> Analysis:
    """If a pair's own sublexicon is too small, another that derives it will do."""
    pairs = [entry.pair for entry in entries]
    reduction = find_operations(
        bases.words.inventory,
        pairs,
        settings.repertoire,
        settings.costs,
        settings.threshold,
        progress,
    )
    operations = _large_enough(reduction, entries, settings)
    derivatives = [entry.derivative for entry in entries]
    numbers: dict[object, int] = {operation: number for number, operation in enumerate(operations)}
    homes = np.array([numbers.get(reduction.homes.get(pair), NONE) for pair in pairs])
    rows = np.flatnonzero(homes == NONE)
    derives = deriving(operations, bases.words[rows], [derivatives[row] for row in rows])
    homes[rows] = np.where(derives.any(axis=1), derives.argmax(axis=1), NONE)
    reasons = {}
    for row in np.flatnonzero(homes == NONE).tolist():
        operation = reduction.homes.get(pairs[row])
        if operation:
            reasons[row] = _too_small(operation.describe(show), settings)
        else:
            reasons[row] = f"each of its hypotheses has fewer than {settings.threshold} pairs"
    step = Step(WHOLE, [*map(Process, operations)])
    paths, made = homes[:, None], np.array(derivatives, object)
    choices = Choices(
        np.arange(len(pairs)), Situations(bases, paths[:, :0], bases.words), homes, made
    )
    return Analysis([step], paths, reasons, [choices], set(), reduction.proven_smallest)


def _large_enough(
    reduction: Reduction, entries: Sequence[Entry], settings: Settings
) -> list[Operation]:
    """The largest first. A minimum of 1 keeps all, even a minor variant of one word."""
    weights: dict[Operation, list[float]] = {operation: [] for operation in reduction.operations}
    for entry in entries:
        if entry.pair in reduction.homes:
            weights[reduction.homes[entry.pair]].append(entry.weight)
    sizes = {operation: settings.size_of(of_pairs) for operation, of_pairs in weights.items()}
    kept = sorted(sizes, key=lambda operation: -sizes[operation])
    if settings.min_size > 1:
        kept = [operation for operation in kept if sizes[operation] >= settings.min_size]
    if not kept:
        raise _nothing_left(max(sizes.values(), default=0))
    return kept


def _too_small(description: str, settings: Settings) -> str:
    return f"its sublexicon ({description}) has fewer than {settings.min_size} pairs"


def _nothing_left(largest: float) -> InputError:
    return InputError(
        f"No sublexicon is large enough: the largest has {counted(amount(largest), 'pair')}. "
        "Lower --min-size or --threshold."
    )
