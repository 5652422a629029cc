"""Processes in the order in which they apply, each to what the last has made.

The ending goes first, then the stem changes, then prefixes, then suffixes. Processes share a stage,
and so compete, if no word takes two of them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest

import numpy as np

from sublex.operations.alignment import WordPair, shared_start
from sublex.operations.autosegmental import ProsodicMelody, VowelMelody
from sublex.operations.changes import Change, Deletion, Insertion, Truncation
from sublex.operations.loci import Nucleus
from sublex.operations.material import Fixed, Show
from sublex.operations.operation import Operation, applied
from sublex.operations.processes.recipes import Recipe, ending, fixed_suffix, suffix
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

Stage = str
Route = tuple[tuple[Operation, ...], ...]  # what a word takes at each stage
NOTHING = Operation()
ENDING, LINKER, SUFFIX = "ending", "linker", "suffix"
VOWELS, CHANGE, DELETION, INSERTION = "vowel change", "stem change", "deletion", "prefix or infix"
_IN_THE_STEM = (VOWELS, CHANGE, DELETION, INSERTION)


def put_in_order(
    inventory: Inventory, recipes: Mapping[WordPair, Recipe], has_tags: bool
) -> tuple[list[Stage], dict[WordPair, Route]]:
    """Where one process would hide the locus of the next, the pair takes them as one."""
    recipes = dict(recipes)
    while True:
        stages, routes = _routes(Counter(recipes.values()), has_tags)
        of_pairs = {pair: routes[recipe] for pair, recipe in recipes.items()}
        failing = _failing(inventory, of_pairs)
        mended = {pair: _fused(inventory, pair, recipes[pair]) for pair in failing}
        if all(recipes[pair] == recipe for pair, recipe in mended.items()):
            assert not failing
            return stages, of_pairs
        recipes |= mended


def _kind(process: Operation) -> Stage:
    if any(isinstance(change, Insertion) for change in process.changes):
        return INSERTION
    change = process.changes[0]
    if isinstance(change, Deletion | Truncation):
        return DELETION
    in_a_nucleus = isinstance(getattr(change, "locus", None), Nucleus)
    return VOWELS if in_a_nucleus or isinstance(change, VowelMelody | ProsodicMelody) else CHANGE


def _has_prefixes(stage: set[Operation]) -> bool:
    changes = Operation.of_all(stage).changes
    return any(isinstance(change, Insertion) and change.edge == "left" for change in changes)


def _routes(recipes: Counter[Recipe], has_tags: bool) -> tuple[list[Stage], dict[Recipe, Route]]:
    """With tags, suffixes follow each other freely, until a word takes none."""
    inner = _stem_stages(recipes)
    repeats = has_tags and any(len(recipe.suffixes) > 1 for recipe in recipes)
    routes = {}
    for recipe in recipes:
        route: list[tuple[Operation, ...]] = [(recipe.ending,)]
        for _, stage in inner:
            route.append((next(filter(stage.__contains__, recipe.changes), NOTHING),))
        if repeats:
            route += [(NOTHING,), (*recipe.suffixes, NOTHING)]
        else:
            *linkers, last = recipe.suffixes or [NOTHING]
            route += [tuple(linkers) or (NOTHING,), (last,)]
        routes[recipe] = tuple(route)
    return [ENDING, *(kind for kind, _ in inner), LINKER, SUFFIX], routes


def _stem_stages(recipes: Counter[Recipe]) -> list[tuple[Stage, set[Operation]]]:
    """The commonest process first, each joins the first stage of its kind that has none of its
    companions."""
    uses: Counter[Operation] = Counter()
    companions: dict[Operation, set[Operation]] = {}
    for recipe, count in recipes.items():
        for process in recipe.changes:
            uses[process] += count
            companions.setdefault(process, set()).update(recipe.changes)
    stages: dict[Stage, list[set[Operation]]] = {kind: [] for kind in _IN_THE_STEM}
    for process in sorted(uses, key=lambda process: (-uses[process], process.preference)):
        of_its_kind = stages[_kind(process)]
        for stage in of_its_kind:
            if stage.isdisjoint(companions[process]):
                stage.add(process)
                break
        else:
            of_its_kind.append({process})
    return [
        (kind, stage) for kind in _IN_THE_STEM for stage in sorted(stages[kind], key=_has_prefixes)
    ]


def _failing(inventory: Inventory, routes: Mapping[WordPair, Route]) -> list[WordPair]:
    """The pairs whose processes, taken in turn, do not make the derivative."""
    numbers = {NOTHING: 0}  # of the processes
    distinct: dict[Route, int] = {}
    route_of_pair = [distinct.setdefault(route, len(distinct)) for route in routes.values()]
    turns = []  # of each distinct route
    for route in distinct:
        turns.append([numbers.setdefault(p, len(numbers)) for p in chain(*route) if p.changes])
    forms = np.array([base for base, _ in routes], object)
    for turn in zip_longest(*turns, fillvalue=numbers[NOTHING]):
        has_failed = forms == ""
        forms = applied(inventory, list(numbers), forms, np.array(turn)[route_of_pair])
        forms[has_failed] = ""
    made = zip(routes, forms.tolist(), strict=True)
    return [(base, derivative) for (base, derivative), form in made if form != derivative]


def _fused(inventory: Inventory, pair: WordPair, recipe: Recipe) -> Recipe:
    """Its stem changes as one process, with its suffixes spelled out. If that is how it stood
    already, the pair keeps only its own ending."""
    base, derivative = pair
    together = Operation.of_all(recipe.changes)
    stem = recipe.ending.apply(Words.of(inventory, [base])).outputs
    made = together.apply(stem)
    (changed,) = made.outputs.tolist()
    suffixes = recipe.suffixes
    if not all(map(fixed_suffix, suffixes)):
        rest = derivative[len(changed) :]
        suffixes = (suffix(Fixed(rest)),) if rest else ()
    fused = Recipe(recipe.ending, (together,) if together.changes else (), suffixes)
    if fused != recipe and made.fits.all() and derivative.startswith(changed):
        return fused
    return Recipe(_new_ending(base, derivative))


def _new_ending(base: str, derivative: str) -> Operation:
    kept = shared_start(base, derivative)
    changes: list[Change] = []
    if kept < len(base):
        changes.append(ending(base[kept:]))
    if kept < len(derivative):
        changes += suffix(Fixed(derivative[kept:])).changes
    return Operation(tuple(changes))


def describe_route(taken: Sequence[tuple[Stage, Operation]], show: Show) -> str:
    def at(*stages: Stage) -> tuple[Operation, ...]:
        return tuple(process for stage, process in taken if stage in stages and process.changes)

    (lost,) = at(ENDING) or [NOTHING]
    return Recipe(lost, at(*_IN_THE_STEM), at(LINKER, SUFFIX)).describe(show)
