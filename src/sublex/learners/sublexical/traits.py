"""The traits of many words, as sparse matrices.

A cue is one filler of a place in one context. It means a trait for each class that the filler is
in, and the first of these is the filler itself.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain

import numpy as np

from sublex.arrays import Floats, Ints, sparse_rows
from sublex.learners.sublexical.trait_places import ATTRIBUTE, TraitPlace


class _PlaceTraits:
    """The cues and the traits that some words have at one place."""

    def __init__(self, place: TraitPlace, learning: bool) -> None:
        self.place = place
        classes = place.classes
        keys = place.contexts.of_words * len(classes.sizes) + place.fillers[:, None]
        distinct, cues = np.unique(keys.ravel(), return_inverse=True)
        self.cues = cues.reshape(keys.shape)  # of each word
        contexts, fillers = np.divmod(distinct, len(classes.sizes))  # of each cue
        self.sizes = np.where(contexts >= 0, classes.sizes[fillers], 0)  # how many traits it means
        if learning and place.distance != ATTRIBUTE:
            # Where a context has only one filler, its classes say no more than it does.
            self.sizes[np.bincount(contexts)[contexts] == 1] = 1
        offsets = classes.starts[fillers] - (self.sizes.cumsum() - self.sizes)
        listed = offsets.repeat(self.sizes) + np.arange(self.sizes.sum())  # in `classes`
        traits, first, self.meanings = np.unique(  # the cues' meanings are laid end to end
            contexts.repeat(self.sizes) * len(classes.names) + classes.numbers[listed],
            return_index=True,
            return_inverse=True,
        )
        self.shares = classes.shares[listed[first]]  # of each trait
        self._contexts, self._classes = np.divmod(traits, len(classes.names))

    def names(self, traits: Ints | slice = slice(None)) -> list[str]:
        place, contexts = self.place, self._contexts[traits].tolist()
        starts = {c: _start_of_names(place, c) for c in set(contexts)}
        classes = map(place.classes.names.__getitem__, self._classes[traits].tolist())
        return [starts[context] + name for context, name in zip(contexts, classes, strict=True)]


class Traits:
    """Those of the training words. `cues @ meanings` is words × traits."""

    def __init__(self, places: Iterable[TraitPlace]) -> None:
        self._places = [_PlaceTraits(place, learning=True) for place in places]
        counts = [len(traits.shares) for traits in self._places]
        self._starts = np.cumsum([0, *counts])  # of each place's traits
        self.distances = np.repeat([traits.place.distance for traits in self._places], counts)
        self.shares = np.concatenate([traits.shares for traits in self._places])  # of their places
        cues, meanings, cue_count = [], [], 0
        for traits, start in zip(self._places, self._starts, strict=False):
            cues.append(traits.cues + cue_count)
            meanings.append(traits.meanings + start)
            cue_count += len(traits.sizes)
        of_words = np.hstack(cues)
        self.cues = sparse_rows(
            of_words.ravel(), np.full(len(of_words), of_words.shape[1]), cue_count
        )
        sizes = np.concatenate([traits.sizes for traits in self._places])
        self.meanings = sparse_rows(np.concatenate(meanings), sizes, len(self.shares))

    def informative(self) -> Ints:
        """A class that has only one segment in some context says no more than that segment."""
        indices, starts = self.meanings.indices, self.meanings.indptr
        is_kept = np.bincount(indices) > 1
        is_kept[indices[starts[:-1][np.diff(starts) > 0]]] = True
        return np.flatnonzero(is_kept)

    def names(self, numbers: Ints) -> list[str]:
        """Of some traits, given in ascending order."""
        names = []
        parts = np.split(numbers, np.searchsorted(numbers, self._starts[1:-1]))
        for traits, part, start in zip(self._places, parts, self._starts, strict=False):
            names += traits.names(part - start)
        return names


class TraitWeights:
    """The weights of traits in each of some processes, for judging new words."""

    def __init__(self, grammars: Sequence[Mapping[str, float]]) -> None:
        self._rows = {trait: row for row, trait in enumerate(dict.fromkeys(chain(*grammars)))}
        rows = np.fromiter(map(self._rows.__getitem__, chain(*grammars)), int)
        weights = np.array([weight for grammar in grammars for weight in grammar.values()])
        sizes = np.array([len(grammar) for grammar in grammars])
        self._starts = set(chain.from_iterable(map(_possible_starts, self._rows)))
        # The last row stands for every trait that has no weight.
        self._weights = sparse_rows(rows, sizes, len(self._rows) + 1, weights).T.tocsr()

    def penalties(self, places: Iterable[TraitPlace]) -> Floats:
        """Words × processes."""
        at_places = [
            _PlaceTraits(self._in_known_contexts(place), learning=False) for place in places
        ]
        rows = np.concatenate([self._rows_of(traits) for traits in at_places])
        sizes = np.concatenate([traits.sizes for traits in at_places])
        of_cues = (sparse_rows(rows, sizes, len(self._rows) + 1) @ self._weights).toarray()
        total, start = np.zeros((len(at_places[0].cues), of_cues.shape[1])), 0
        for traits in at_places:
            total += reduce(np.add, (of_cues[start + cues] for cues in traits.cues.T))
            start += len(traits.sizes)
        return total

    def _rows_of(self, traits: _PlaceTraits) -> Ints:
        """Among the weights, of the meanings of each cue."""
        unknown = len(self._rows)
        rows = np.array([self._rows.get(name, unknown) for name in traits.names()], int)
        return rows[traits.meanings]

    def _in_known_contexts(self, place: TraitPlace) -> TraitPlace:
        """Most contexts of new words have no weights, so their traits need not be worked out."""
        of_words = place.contexts.of_words
        contexts = range(of_words.max(initial=-1) + 1)
        is_known = [_start_of_names(place, context) in self._starts for context in contexts]
        known = np.where(np.array([*is_known, False])[of_words], of_words, -1)
        return place._replace(contexts=place.contexts._replace(of_words=known))


def _start_of_names(place: TraitPlace, context: int) -> str:
    """A trait's name goes on with that of its class."""
    return f"{place.name}|{place.contexts.name(context)}|"


def _possible_starts(trait: str) -> list[str]:
    """There may be several, since a user's symbols may have bars in them."""
    if trait.count("|") == 2:
        return [trait[: trait.rindex("|") + 1]]
    return [trait[: at + 1] for at, sign in enumerate(trait) if sign == "|"]
