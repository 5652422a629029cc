"""From word pairs to the recipe of each."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import log

import numpy as np

from sublex.arrays import Floats
from sublex.errors import Progress
from sublex.operations.alignment import Costs, WordPair
from sublex.operations.changes import Change
from sublex.operations.descriptions import Repertoire
from sublex.operations.material import Fixed
from sublex.operations.operation import Operation
from sublex.operations.processes import endings, merging, reach
from sublex.operations.processes.readings import Readings
from sublex.operations.processes.recipes import (
    Recipe,
    fixed_suffix,
    is_suffix,
    rows_by_process,
    suffix,
)
from sublex.operations.processes.segmentation import split_off_linkers, split_suffixes
from sublex.operations.processes.selection import Domain, Prices, select
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

# Tags all but say which suffix a word takes, and its parts recur, so it costs this share as much.
TAGGED_SUFFIX_DISCOUNT = 0.5
FEW_PAIRS = 20  # so few are an illustration, which is meant to show few processes


def find_recipes(
    inventory: Inventory,
    weights: Mapping[WordPair, float],
    repertoire: Repertoire,
    costs: Costs,
    has_tags: bool,
    progress: Progress,
) -> dict[WordPair, Recipe]:
    pairs = sorted(weights)
    segment_cost = log(len(inventory.attested) + 1)
    bases = [base for base, _ in pairs]
    progress("Aligning the pairs")
    readings = Readings(inventory, pairs, repertoire, costs)
    progress("Choosing the processes")
    recipes = _chosen(readings, np.array([weights[pair] for pair in pairs]), segment_cost, has_tags)
    recipes = reach.widened(recipes, inventory, pairs, readings.rivals)
    del readings  # which are far larger than the lexicon
    recipes = endings.with_plain_replacements(recipes, pairs)
    stems = _stems(inventory, bases, recipes)
    lost = [base[len(stem) :] for base, stem in zip(bases, stems, strict=True)]
    recipes = endings.with_named_endings(recipes, lost)
    recipes = _with_split_suffixes(recipes, segment_cost, has_tags)
    stem_words = Words.of(inventory, stems)
    recipes = merging.with_attested_alternations(recipes, stem_words)
    recipes = merging.with_wider_processes(recipes, stem_words)
    return dict(zip(pairs, endings.with_replaced_endings(recipes), strict=True))


def _chosen(
    readings: Readings, weights: Floats, segment_cost: float, has_tags: bool
) -> list[Recipe]:
    """The recipe of each pair in the shortest description."""
    changes, kinds, lengths = [], [], []
    for change, is_lost_ending in readings.changes:
        changes.append(change)
        kinds.append(
            Domain.ENDING if is_lost_ending else Domain.SUFFIX if is_suffix(change) else Domain.STEM
        )
        lengths.append(change.cost - _shared_tail(change, readings.usual_suffixes))
    overhead = 1 + FEW_PAIRS / len(weights)
    discounts = np.ones(len(Domain))
    discounts[Domain.SUFFIX] = TAGGED_SUFFIX_DISCOUNT if has_tags else 1
    prices = Prices((np.array(lengths) + overhead) * segment_cost, np.array(kinds, int), discounts)
    # Tags leave little for the sound of a word to settle.
    last_segments = [""] * len(weights) if has_tags else readings.last_segments
    _, contexts = np.unique(last_segments, return_inverse=True)

    @cache
    def recipe(numbers: tuple[int, ...]) -> Recipe:
        by_kind: dict[int, list[Operation]] = {
            Domain.ENDING: [],
            Domain.STEM: [],
            Domain.SUFFIX: [],
        }
        for number in numbers:
            by_kind[kinds[number]].append(Operation((changes[number],)))
        lost = by_kind[Domain.ENDING][0] if by_kind[Domain.ENDING] else Operation()
        return Recipe(lost, tuple(by_kind[Domain.STEM]), tuple(by_kind[Domain.SUFFIX]))

    chosen = select(readings.of_pairs, contexts, weights, readings.menus, prices)
    return [recipe(tuple(numbers)) for numbers in chosen]


def _shared_tail(change: Change, usual: Sequence[str]) -> int:
    """How much of a suffix is a usual one, which need not be spelled out again."""
    segments = fixed_suffix(Operation((change,)))
    return next((len(tail) for tail in usual if segments[1:].endswith(tail) and len(tail) > 1), 0)


def _stems(inventory: Inventory, bases: Sequence[str], recipes: Sequence[Recipe]) -> list[str]:
    """The bases without their endings."""
    stems = list(bases)
    for process, rows in rows_by_process([recipe.ending] for recipe in recipes).items():
        if process.changes:
            made = process.apply(Words.of(inventory, [bases[row] for row in rows]))
            for row, stem in zip(rows, made.outputs.tolist(), strict=True):
                stems[row] = stem
    return stems


def _with_split_suffixes(
    recipes: Sequence[Recipe], segment_cost: float, has_tags: bool
) -> list[Recipe]:
    texts = [fixed_suffix(recipe.suffixes[0]) if recipe.suffixes else "" for recipe in recipes]
    counts = Counter(filter(None, texts))
    if has_tags:
        # Naming a part costs less with tags, which comes to the same as stating one costing more.
        splits = split_suffixes(counts, segment_cost / TAGGED_SUFFIX_DISCOUNT)
    else:
        splits = split_off_linkers(counts)
    parts = {text: tuple(map(suffix, map(Fixed, split))) for text, split in splits.items()}
    return [
        recipe._replace(suffixes=parts[text]) if text else recipe
        for recipe, text in zip(recipes, texts, strict=True)
    ]
