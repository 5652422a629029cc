"""The pairs that take the same processes are a sublexicon."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from sublex.learners.lexicon import Entry, Placed
from sublex.learners.sublexical.analysis import Analysis
from sublex.learners.sublexical.highlights import typical
from sublex.learners.sublexical.listed import LISTED
from sublex.learners.sublexical.model import Sublexicon
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.steps import describe_path
from sublex.operations.material import Show


def find_sublexicons(
    analysis: Analysis, entries: Sequence[Entry], settings: Settings
) -> list[Sublexicon]:
    """The largest first, or in the order of their whole operations."""
    members: dict[tuple[int, ...], list[int]] = {}
    for row, path in enumerate(analysis.paths.tolist()):
        if row not in analysis.reasons and row not in analysis.exceptions:
            members.setdefault(tuple(path), []).append(row)
    weights = np.array([entry.weight for entry in entries])
    sublexicons = []
    for path, rows in sorted(members.items()):
        examples = [entries[row].typed for row in typical(np.array(rows), weights)]
        sublexicons.append(Sublexicon(path, settings.size_of(weights[rows].tolist()), examples))
    if settings.takes_operations_apart:
        sublexicons.sort(key=lambda sublexicon: -sublexicon.size)
    return sublexicons


def homes(analysis: Analysis, entries: Sequence[Entry], show: Show) -> list[Placed]:
    describe = cache(partial(describe_path, analysis.steps, show=show))
    placed = []
    for row, (entry, path) in enumerate(zip(entries, analysis.paths.tolist(), strict=True)):
        if row in analysis.reasons:
            placed.append(Placed(entry, "", analysis.reasons[row]))
        else:
            home = LISTED if row in analysis.exceptions else describe(tuple(path))
            placed.append(Placed(entry, home, ""))
    return placed
