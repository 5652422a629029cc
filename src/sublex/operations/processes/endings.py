"""Restating what happens at the end of the base as a linguist would."""

from collections import Counter
from collections.abc import Sequence

from sublex.operations.alignment import WordPair, shared_start
from sublex.operations.changes import Deletion
from sublex.operations.material import Fixed
from sublex.operations.operation import Operation
from sublex.operations.processes.recipes import (
    NEARLY_ALL,
    Recipe,
    ending,
    fixed_suffix,
    rows_by_process,
    suffix,
)


def with_plain_replacements(recipes: Sequence[Recipe], pairs: Sequence[WordPair]) -> list[Recipe]:
    """A stem change that only ever helps to turn endings into one new ending is part of that."""
    restated = list(recipes)
    for rows in rows_by_process(recipe.changes for recipe in recipes).values():
        if len(rows) == 1 or not all(recipes[row].ending.changes for row in rows):
            continue
        old_ends, new_ends = {}, set()
        for row in rows:
            base, derivative = pairs[row]
            shared = shared_start(base, derivative)
            new_ends.add(derivative[shared:])
            if 0 < shared < len(base):  # then there is both a stem and an ending
                old_ends[row] = base[shared:]
        new, *others = new_ends
        if new and not others and 2 * len(old_ends) > len(rows):
            for row, old in old_ends.items():
                restated[row] = Recipe(Operation((ending(old),)), (), (suffix(Fixed(new)),))
    return restated


def with_named_endings(recipes: Sequence[Recipe], lost: Sequence[str]) -> list[Recipe]:
    """A deletion that few endings undergo is stated of each of them: that is its condition."""
    counts = Counter(zip((recipe.ending for recipe in recipes), lost, strict=True))
    sizes = Counter(recipe.ending for recipe in recipes)
    named = []
    for recipe, segments in zip(recipes, lost, strict=True):
        count, size = counts[recipe.ending, segments], sizes[recipe.ending]
        # A truncation that mostly takes off the same segments is as good as their deletion.
        is_deletion = segments and (
            2 * count > size or isinstance(recipe.ending.changes[0], Deletion)
        )
        is_rule = size >= NEARLY_ALL * len(recipes)
        if is_deletion and len(recipes) > 1 and (count == size or (count > 2 and not is_rule)):
            recipe = recipe._replace(ending=Operation((ending(segments),)))
        named.append(recipe)
    return named


def with_replaced_endings(recipes: Sequence[Recipe]) -> list[Recipe]:
    """A suffix that only ever stands in the place of one ending makes one process with its loss."""
    uses = Counter(process for recipe in recipes for process in recipe.suffixes)
    after = Counter((recipe.ending, recipe.suffixes[0]) for recipe in recipes if recipe.suffixes)
    changed = {process for recipe in recipes if recipe.changes for process in recipe.suffixes}
    losses = Counter(recipe.ending for recipe in recipes)
    joined = []
    for recipe in recipes:
        if recipe.ending.changes and recipe.suffixes and fixed_suffix(recipe.suffixes[0]):
            first, *rest = recipe.suffixes
            count = after[recipe.ending, first]
            # An ending that most words lose is a choice of its own, and leaves a stem to judge.
            is_citation_ending = (
                2 * losses[recipe.ending] > len(recipes) and count < losses[recipe.ending]
            )
            if count == uses[first] and not is_citation_ending and first not in changed:
                replacement = Operation.of_all([recipe.ending, first])
                recipe = recipe._replace(ending=replacement, suffixes=tuple(rest))
        joined.append(recipe)
    return joined
