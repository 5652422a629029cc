"""Refusing a large table of unrelated words early, before the work of analysing it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from sublex.errors import LimitError, quiet
from sublex.learners.candidates import MAX_OPERATIONS
from sublex.learners.sublexical.settings import Settings
from sublex.operations.alignment import WordPair
from sublex.operations.processes.discovery import find_recipes
from sublex.phonology.inventory import Inventory

COMPARED = 500  # pairs
ANALYSED = 50  # pairs
CHANCE = 3  # standard errors
MOSTLY = 0.9  # of the analysed pairs


def check_related(inventory: Inventory, pairs: Sequence[WordPair], settings: Settings) -> None:
    """The pairs are distinct and sorted. They are refused only if nearly every one would need an
    operation of its own, and those would be far too many."""
    can_leave_out = settings.min_size > 1 or settings.threshold > 1
    if can_leave_out or len(pairs) <= 2 * MAX_OPERATIONS:
        return
    sample = [pairs[i] for i in np.random.default_rng(0).permutation(len(pairs))[:COMPARED]]
    if not _are_alike(sample) and not _share_processes(inventory, sample[:ANALYSED], settings):
        raise LimitError(
            f"The {len(pairs):,} pairs seem unrelated: a base is no more like its own derivative "
            f"than like any other, so they would need over {MAX_OPERATIONS:,} operations. Check "
            "that the two columns hold related words, and that neither was sorted on its own."
        )


def _are_alike(pairs: Sequence[WordPair]) -> bool:
    """Whether a base shares more segments, in any order, with its own derivative than with the
    next pair's."""
    bases = [Counter(base) for base, _ in pairs]
    derivatives = [Counter(derivative) for _, derivative in pairs]
    excess = [
        (base & derivatives[i]).total() - (base & derivatives[i - 1]).total()
        for i, base in enumerate(bases)
    ]
    return bool(np.mean(excess) > CHANCE * np.std(excess) / len(excess) ** 0.5)


def _share_processes(inventory: Inventory, pairs: Sequence[WordPair], settings: Settings) -> bool:
    """Words with no segment in common may still be related, if every segment changes."""
    repertoire = Settings().repertoire
    weights = dict.fromkeys(pairs, 1.0)
    recipes = find_recipes(inventory, weights, repertoire, settings.costs, False, quiet)
    return len(set(recipes.values())) < MOSTLY * len(pairs)
