"""The steps of a lexicon's derivations, and the path that each pair takes through them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints, distinct_rows
from sublex.constraints.forms import Forms
from sublex.errors import InputError, Progress, counted
from sublex.learners.candidates import Candidates, check_size
from sublex.learners.lexicon import Entry, amount
from sublex.learners.sublexical.derivations import Choices, replay
from sublex.learners.sublexical.grammar_fitting import HANDFUL
from sublex.learners.sublexical.model import describe
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import NONE, WHOLE, Process, Situations, Step
from sublex.operations.material import Show
from sublex.operations.operation import Operation
from sublex.operations.processes.discovery import find_recipes
from sublex.operations.processes.ordering import Route, Stage, put_in_order
from sublex.operations.reduction import Reduction, find_operations
from sublex.phonology.inventory import Word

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
    if settings.takes_operations_apart:
        return _into_processes(bases, entries, show, settings, progress)
    return _into_operations(bases, entries, show, settings, progress)


def _into_processes(
    bases: Forms, entries: Sequence[Entry], show: Show, settings: Settings, progress: Progress
) -> Analysis:
    inventory, has_tags = bases.words.inventory, bases.has_tags
    weights: dict[tuple[Word, Word], float] = {}
    for entry in entries:
        weights[entry.pair] = weights.get(entry.pair, 0) + entry.weight
    recipes = find_recipes(
        inventory, weights, settings.repertoire, settings.costs, has_tags, progress
    )
    stages, routes = put_in_order(inventory, recipes, has_tags)
    steps, paths = _numbered(stages, [routes[entry.pair] for entry in entries])
    operations = [operation for step in steps for operation in step.operations]
    changes = np.array([*(bool(operation.changes) for operation in operations), False])
    uses = np.bincount(paths[paths != NONE], minlength=len(changes))
    is_rare = (changes & (uses < settings.threshold))[paths].any(axis=1)
    _, kinds = distinct_rows(paths)
    sizes = np.bincount(kinds, [entry.weight for entry in entries]).round(9)
    if not has_tags and 2 * len(sizes) > len(entries) and settings.min_size == 1:
        check_size(len(sizes), 1)  # processes enough can turn any word into any other
    is_small = (sizes[kinds] < settings.min_size) & (settings.min_size > 1)
    if (is_rare | is_small).all():
        raise _nothing_left(sizes.max())
    reasons = dict.fromkeys(
        np.flatnonzero(is_rare).tolist(),
        f"one of its processes has fewer than {settings.threshold} pairs",
    )
    for row in np.flatnonzero(is_small).tolist():
        reasons[row] = _too_small(describe(steps, paths[row].tolist(), show), settings)
    if reasons:
        steps, paths = _numbered(
            stages, [() if row in reasons else routes[e.pair] for row, e in enumerate(entries)]
        )
    analysis = Analysis(steps, paths, reasons, list(replay(steps, bases, paths)), set())
    return _without_exceptions(analysis, entries)


def _without_exceptions(analysis: Analysis, entries: Sequence[Entry]) -> Analysis:
    """A process that only one pair takes is listed for that word, and never offered to another.
    The pair is still evidence for its other processes. In a handful of pairs, each one counts."""
    steps, paths = analysis.steps, analysis.paths
    operations = [operation for step in steps for operation in step.operations]
    distinct = list({entry.pair: row for row, entry in enumerate(entries)}.values())
    uses = np.bincount(paths[distinct][paths[distinct] != NONE], minlength=len(operations))
    is_unique = np.array([*((uses == 1) & [bool(own.changes) for own in operations]), False])
    exceptional = is_unique[paths].any(axis=1)
    if len(distinct) <= HANDFUL or exceptional.mean() > MOST_EXCEPTIONS:
        return analysis
    numbers = np.where(is_unique, NONE, np.cumsum(~is_unique) - 1).astype(np.int16)
    numbers[NONE] = NONE
    kept_steps, kept_choices = [], []
    for step, (words, situations, chosen, made) in zip(steps, analysis.choices, strict=True):
        kept = [own for p, own in enumerate(step.processes, step.first) if not is_unique[p]]
        first, chosen = int((~is_unique[: step.first]).sum()), numbers[chosen + step.first]
        rows = np.flatnonzero(chosen != NONE)
        situations = situations._replace(taken=numbers[situations.taken]).select(rows)
        kept_steps.append(replace(step, processes=kept, first=first))
        kept_choices.append(Choices(words[rows], situations, chosen[rows] - first, made[rows]))
    exceptions = set(np.flatnonzero(exceptional).tolist())
    return Analysis(kept_steps, numbers[paths], analysis.reasons, kept_choices, exceptions)


def _numbered(stages: Sequence[Stage], routes: Sequence[Route]) -> tuple[list[Step], Ints]:
    """Steps with the processes of these routes, the commonest first, and the routes as paths."""
    distinct = Counter(routes)
    distinct.pop((), None)
    steps: list[Step] = []
    paths: dict[Route, list[int]] = {route: [] for route in distinct}
    for s, stage in enumerate(stages):
        uses: Counter[Operation] = Counter()
        for route, count in distinct.items():
            for operation in route[s]:
                uses[operation] += count
        if any(operation.changes for operation in uses) or not (steps or stages[s + 1 :]):
            first = sum(len(step.processes) for step in steps)
            ranked = sorted(uses, key=lambda operation: (-uses[operation], operation.preference))
            numbers = {operation: number for number, operation in enumerate(ranked, first)}
            repeats = max(len(route[s]) for route in distinct)
            steps.append(Step(stage, [*map(Process, ranked)], first, repeats))
            for route, path in paths.items():
                path += [numbers[operation] for operation in route[s]] + [NONE] * (
                    repeats - len(route[s])
                )
    paths[()] = [NONE] * sum(step.repeats for step in steps)
    return steps, np.array([paths[route] for route in routes], np.int16)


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
    derives = Candidates(operations, bases).giving([entry.derivative for entry in entries])
    numbers: dict[object, int] = {operation: s for s, operation in enumerate(operations)}
    homes = np.array([numbers.get(reduction.homes.get(pair), NONE) for pair in pairs])
    homes = np.where((homes == NONE) & derives.any(axis=1), derives.argmax(axis=1), homes)
    reasons = {}
    for row in np.flatnonzero(homes == NONE).tolist():
        if operation := reduction.homes.get(pairs[row]):
            reasons[row] = _too_small(operation.describe(show), settings)
        else:
            reasons[row] = f"each of its hypotheses has fewer than {settings.threshold} pairs"
    step = Step(WHOLE, [*map(Process, operations)])
    paths, made = homes[:, None], np.array([entry.derivative for entry in entries], object)
    choices = Choices(
        np.arange(len(pairs)), Situations(bases, paths[:, :0], bases.words), homes, made
    )
    return Analysis([step], paths, reasons, [choices], set(), reduction.proven_smallest)


def _large_enough(
    reduction: Reduction, entries: Sequence[Entry], settings: Settings
) -> list[Operation]:
    """The largest first. A minimum of 1 keeps all, even a minor variant of one word."""
    sizes, min_size = dict.fromkeys(reduction.operations, 0.0), settings.min_size
    for entry in entries:
        if operation := reduction.homes.get(entry.pair):
            sizes[operation] += settings.size_of(entry.weight)
    ranked = sorted(sizes, key=lambda operation: -amount(sizes[operation]))
    kept = [op for op in ranked if min_size == 1 or amount(sizes[op]) >= min_size]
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
