"""Processes in the order in which they apply, each to what the last has made.

The ending goes first, then the stem changes, then prefixes, then suffixes. Processes share a stage,
and so compete, if no word takes two of them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from sublex.operations.alignment import shared_start
from sublex.operations.autosegmental import ProsodicMelody, VowelMelody
from sublex.operations.changes import Deletion, Insertion, Truncation
from sublex.operations.loci import Nucleus
from sublex.operations.material import Fixed, Show
from sublex.operations.operation import Operation, applied
from sublex.operations.processes.cuts import Pair
from sublex.operations.processes.recipes import Recipe, ending, fixed_suffix, suffix
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

Stage = str
Route = tuple[tuple[Operation, ...], ...]  # what a word takes at each stage
NOTHING = Operation()
ENDING, LINKER, SUFFIX = "ending", "linker", "suffix"
_IN_THE_STEM = VOWELS, CHANGE, DELETION, INSERTION = (
    "vowel change",
    "stem change",
    "deletion",
    "prefix or infix",
)


def put_in_order(
    inventory: Inventory, recipes: Mapping[Pair, Recipe], has_tags: bool
) -> tuple[list[Stage], dict[Pair, Route]]:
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
    changes = (change for process in stage for change in process.changes)
    return any(isinstance(change, Insertion) and change.edge == "left" for change in changes)


def _routes(recipes: Counter[Recipe], has_tags: bool) -> tuple[list[Stage], dict[Recipe, Route]]:
    """With tags, suffixes follow each other freely, until a word takes none."""
    inner = _stem_stages(recipes)
    repeats = has_tags and any(len(recipe.suffixes) > 1 for recipe in recipes)
    routes = {}
    for recipe in recipes:
        changes = (next((p for p in recipe.changes if p in stage), NOTHING) for _, stage in inner)
        *linkers, last = recipe.suffixes or [NOTHING]
        suffixes = (
            ((NOTHING,), (*recipe.suffixes, NOTHING))
            if repeats
            else (tuple(linkers) or (NOTHING,), (last,))
        )
        routes[recipe] = ((recipe.ending,), *((process,) for process in changes), *suffixes)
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
        own = stages[_kind(process)]
        if not any(stage.isdisjoint(companions[process]) for stage in own):
            own.append(set())
        next(stage for stage in own if stage.isdisjoint(companions[process])).add(process)
    return [
        (kind, stage) for kind in _IN_THE_STEM for stage in sorted(stages[kind], key=_has_prefixes)
    ]


def _failing(inventory: Inventory, routes: Mapping[Pair, Route]) -> list[Pair]:
    """The pairs whose processes, taken in turn, do not make the derivative."""
    numbers = {NOTHING: 0}
    turns = {
        route: [numbers.setdefault(p, len(numbers)) for stage in route for p in stage if p.changes]
        for route in dict.fromkeys(routes.values())
    }
    longest = max(map(len, turns.values()))
    padded = {route: own + [0] * (longest - len(own)) for route, own in turns.items()}
    forms = np.array([base for base, _ in routes], object)
    for chosen in np.array([padded[route] for route in routes.values()]).T:
        before, forms = forms, applied(inventory, list(numbers), forms, chosen)
        forms[before == ""] = ""
    return [pair for pair, form in zip(routes, forms.tolist(), strict=True) if form != pair[1]]


def _fused(inventory: Inventory, pair: Pair, recipe: Recipe) -> Recipe:
    """Its stem changes as one process, with its suffixes spelled out. If that is how it stood
    already, the pair keeps only its own ending."""
    base, derivative = pair
    together = Operation(tuple(change for process in recipe.changes for change in process.changes))
    stem = recipe.ending.apply(Words.of(inventory, [base])).outputs
    made = together.apply(stem)
    (changed,) = made.outputs.tolist()
    rest = derivative[len(changed) :]
    fused = Recipe(
        recipe.ending, (together,) * bool(together.changes), (suffix(Fixed(rest)),) * bool(rest)
    )
    if all(map(fixed_suffix, recipe.suffixes)):
        fused = fused._replace(suffixes=recipe.suffixes)
    if fused != recipe and made.fits[0] and derivative.startswith(changed):
        return fused
    kept = shared_start(base, derivative)
    added = suffix(Fixed(derivative[kept:])).changes * (kept < len(derivative))
    return Recipe(Operation((ending(base[kept:]),) * (kept < len(base)) + added))


def describe_route(taken: Sequence[tuple[Stage, Operation]], show: Show) -> str:
    def at(*stages: Stage) -> tuple[Operation, ...]:
        return tuple(process for stage, process in taken if stage in stages and process.changes)

    (lost,) = at(ENDING) or [NOTHING]
    return Recipe(lost, at(*_IN_THE_STEM), at(LINKER, SUFFIX)).describe(show)
