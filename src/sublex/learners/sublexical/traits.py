"""The traits of many words, as sparse matrices."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.learners.sublexical.resemblance import ATTRIBUTE, Place

Cue = tuple[str, Mapping[str, float]]  # how its traits' names start, and how they go on


class Traits:
    """`cues @ meanings` is words × traits. A cue is one filler of a place in one context, and
    means each class that the filler is in. The first trait that it means is the filler itself."""

    def __init__(self, places: Iterable[Place]) -> None:
        self.numbers: dict[str, int] = {}
        self.distances: list[int] = []  # of each trait…
        self.shares: list[float] = []  # …and its share of its place
        columns: list[Ints] = []
        meanings: list[list[int]] = []
        for place in places:
            of_words, cues = _cues(place)
            columns.append(of_words + len(meanings))
            cues = cues if place.distance == ATTRIBUTE else _without_lone_classes(cues)
            meanings += [self._numbered(start, classes, place.distance) for start, classes in cues]
        self.cues = _sparse(
            np.column_stack(columns).ravel(), [len(columns)] * len(columns[0]), len(meanings)
        )
        self.meanings = _sparse(
            np.fromiter(chain(*meanings), int), [*map(len, meanings)], len(self.numbers)
        )
        self.fillers = [meaning[0] for meaning in meanings if meaning]

    def _numbered(self, start: str, classes: Mapping[str, float], distance: int) -> list[int]:
        numbers = []
        for name, share in classes.items():
            numbers.append(self.numbers.setdefault(start + name, len(self.numbers)))
            if len(self.numbers) > len(self.shares):
                self.distances.append(distance)
                self.shares.append(share)
        return numbers


class Weighted:
    """The weights of traits in each of some processes."""

    def __init__(self, grammars: Sequence[Mapping[str, float]]) -> None:
        self._rows: dict[str, int] = {}
        traits = [sorted(grammar) for grammar in grammars]
        rows = [self._rows.setdefault(trait, len(self._rows)) for trait in chain(*traits)]
        weights = [
            own[trait] for own, names in zip(grammars, traits, strict=True) for trait in names
        ]
        by_process = _sparse(np.array(rows, int), [*map(len, traits)], len(self._rows))
        by_process.data = np.array(weights)
        self._weights = by_process.T.tocsr()
        self._starts = {start for trait in self._rows for start in _starts(trait)}

    def penalties(self, places: Iterable[Place]) -> Floats:
        """Words × processes."""
        total: Any = 0
        for place in places:
            of_words, cues = _cues(place)
            meanings = [self._known(start, classes) for start, classes in cues]
            marks = _sparse(
                np.fromiter(chain(*meanings), int), [*map(len, meanings)], len(self._rows)
            )
            total += (marks @ self._weights).toarray()[of_words]
        return total

    def _known(self, start: str, classes: Iterable[str]) -> list[int]:
        if start not in self._starts:
            return []
        return [row for name in classes if (row := self._rows.get(start + name)) is not None]


def _cues(place: Place) -> tuple[Ints, list[Cue]]:
    """The number of each word's cue, and the cues."""
    size, names = len(place.classes), place.contexts.names
    distinct, of_words = np.unique(
        place.contexts.of_words * size + place.fillers, return_inverse=True
    )
    contexts, fillers = (part.tolist() for part in np.divmod(distinct, size))
    return of_words, [
        (f"{place.name}|{names[context]}|", place.classes[filler] if context >= 0 else {})
        for context, filler in zip(contexts, fillers, strict=True)
    ]


def _without_lone_classes(cues: list[Cue]) -> list[Cue]:
    """Where a context has only one filler, its classes say no more than it does."""
    fillers = Counter(start for start, _ in cues)
    return [
        (start, own if fillers[start] > 1 else dict(islice(own.items(), 1))) for start, own in cues
    ]


def _sparse(columns: Ints, sizes: Sequence[int], width: int) -> Any:
    """Rows of so many ones each, in these columns."""
    from scipy.sparse import csr_array

    starts = np.append(0, np.cumsum(sizes))
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(sizes), width))


def _starts(trait: str) -> list[str]:
    """Each way in which the name could part, since a user's symbols may have bars in them."""
    if trait.count("|") == 2:
        return [trait[: trait.rindex("|") + 1]]
    return [trait[: at + 1] for at, sign in enumerate(trait) if sign == "|"]
