"""The traits by which a word resembles others.

A trait is a class of segments at one place, perhaps with the very segments that lie between that
place and the edge: "a sibilant before a final [t]". Words resemble each other by the traits that
they share, and the more so the further a shared stretch runs. Saved models name their traits, so
the names must not change.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sublex.arrays import Bools, Ints, distinct_rows
from sublex.constraints.forms import AttributeColumn
from sublex.learners.sublexical import priors
from sublex.phonology.classes import natural_classes
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

if TYPE_CHECKING:
    from sublex.learners.sublexical.steps import Situations

DEPTH = 4  # segments from the edge
MOST_SYLLABLES = 4  # that are told apart
ATTRIBUTE = -1  # in place of a distance: the trait is an attribute's value, in some context
SAME_WORD = 0.04  # the share of being the very same word, beside an attribute's


class FillerClasses:
    """The classes that each filler of a place is in, laid end to end. Its first is itself."""

    def __init__(self, of_fillers: Sequence[Mapping[str, float]]) -> None:
        """For each filler, the names of its classes, with their shares of the place."""
        self.names = list(dict.fromkeys(chain(*of_fillers)))
        numbers = {name: number for number, name in enumerate(self.names)}
        self.numbers = np.array([numbers[name] for name in chain(*of_fillers)], int)
        self.shares = np.array([share for classes in of_fillers for share in classes.values()])
        self.sizes = np.array([len(classes) for classes in of_fillers], int)
        self.starts = self.sizes.cumsum() - self.sizes


class Contexts(NamedTuple):
    of_words: Ints  # words × the contexts that each has, which are below 0 where it has none
    name: Callable[[int], str]


class TraitPlace(NamedTuple):
    name: str
    distance: int  # from the site of the change
    contexts: Contexts
    fillers: Ints  # what each word has there
    classes: FillerClasses


class _SegmentPlace(NamedTuple):
    name: str
    distance: int
    context: Ints  # words × segments
    segments: Ints


def _size_classes(syllables: int) -> dict[str, float]:
    return {f"={syllables}": 0.5} | {f">{fewer}": 0.25 for fewer in range(1, syllables)}


_SIZES = FillerClasses([_size_classes(syllables) for syllables in range(MOST_SYLLABLES + 1)])
_PROSODIES = FillerClasses(
    [{stress: 0.5, length: 0.5} for stress in ("weak", "stressed") for length in ("short", "long")]
)
_THE_WORD = FillerClasses([{"": SAME_WORD}])


def places(situations: "Situations", edges: Sequence[str], learning: bool) -> Iterator[TraitPlace]:
    """While `learning`, only one of the feature values that pick out the same segments counts."""
    words = situations.forms.words
    inventory, has_attributes = words.inventory, bool(situations.forms.attributes)
    classes = inventory.remember(("traits", learning), lambda: _classes(inventory, learning))
    anywhere = _contexts(inventory, words.grid[:, :0])
    syllables = np.minimum(words.nuclei.sum(axis=1), MOST_SYLLABLES)
    yield TraitPlace("syllables", 0, anywhere, syllables, _SIZES)
    inwards = {edge: _from_edge(words, edge) for edge in ("right", "left")}
    stretches = {}  # near the change, which attributes are crossed with
    for edge, grid in inwards.items():
        for name, distance, context, segments in _segments(inventory, grid, edge, edge in edges):
            contexts = _contexts(inventory, context) if context.size else anywhere
            yield TraitPlace(name, distance, contexts, segments, classes)
            if has_attributes and (distance == 0 or name == f"{edge} 1"):
                stretches[name] = _contexts(inventory, np.column_stack([context, segments]))
    for edge in edges:
        outermost = _contexts(inventory, inwards[edge][:, :1])
        yield TraitPlace(f"{edge} 1 and syllables", 1, outermost, syllables, _SIZES)
        prosody = _prosody(inventory, inwards[edge])
        yield TraitPlace(f"{edge} prosody", 0, anywhere, prosody, _PROSODIES)
    if has_attributes:
        yield from _with_attributes(situations, stretches)


def _with_attributes(
    situations: "Situations", stretches: dict[str, Contexts]
) -> Iterator[TraitPlace]:
    words = situations.forms.words
    if situations.taken.size:  # an ending that has gone may still tell the class
        endings = _from_edge(situations.bases, "right")
        for size in (2, 3):
            stretches[f"base {size}"] = _contexts(words.inventory, endings[:, :size])
    for name, column in situations.forms.columns.items():
        yield from _attribute(name, column, stretches, situations.taken)
    # The word itself may be known in other cells.
    itself = _contexts(words.inventory, words.grid)
    yield TraitPlace("word", ATTRIBUTE, itself, np.zeros(len(words), int), _THE_WORD)


def _attribute(
    name: str, column: AttributeColumn, stretches: Mapping[str, Contexts], taken: Ints
) -> Iterator[TraitPlace]:
    """Its values alone, with each near stretch of the word, and with each earlier process."""
    alone, crossed, after = [], [], []
    for values in map(sorted, column.values):
        classes = dict.fromkeys([";".join(values), *values], 1.0)
        alone.append(classes)
        # A cell's values share out its weight, the more so as they tend to come together.
        crossed.append(dict.fromkeys(classes, priors.PRIORS.crossed / len(classes) ** 2))
        after.append(dict.fromkeys(classes, priors.PRIORS.crossed / len(classes)))
    cells = column.of_words
    anywhere = Contexts(np.zeros((len(cells), 1), int), lambda _: "")
    yield TraitPlace(name, ATTRIBUTE, anywhere, cells, FillerClasses(alone))
    crossed_classes = FillerClasses(crossed)
    for stretch, contexts in stretches.items():
        yield TraitPlace(f"{name} and {stretch}", ATTRIBUTE, contexts, cells, crossed_classes)
    if taken.size:
        earlier = Contexts(taken.astype(int), str)
        yield TraitPlace(f"{name} after", ATTRIBUTE, earlier, cells, FillerClasses(after))


def _classes(inventory: Inventory, distinct: bool) -> FillerClasses:
    """For each segment, itself and its feature values."""
    if distinct:
        values = [natural.values[0] for natural in natural_classes(inventory, 1)]
    else:
        bundles = inventory.features
        values = sorted({(n, bundle.get(n, "0")) for bundle in bundles for n in inventory.names})
    names: list[list[str]] = [[] for _ in inventory.symbols]
    for name, value in values:
        for segment in np.flatnonzero(inventory.having(((name, value),))).tolist():
            names[segment].append(f"{name}={value}")
    usual_count = max(1, np.mean([len(names[segment]) for segment in inventory.attested]).item())
    itself = priors.PRIORS.itself
    return FillerClasses(
        [
            {symbol or "#": itself} | dict.fromkeys(of_segment, (1 - itself) / usual_count)
            for symbol, of_segment in zip(inventory.symbols, names, strict=True)
        ]
    )


def _contexts(inventory: Inventory, segments: Ints) -> Contexts:
    first, kinds = distinct_rows(segments)
    distinct = segments[first]

    def name(context: int) -> str:
        symbols = map(inventory.symbols.__getitem__, distinct[context].tolist())
        return " ".join(symbols).rstrip()

    return Contexts(kinds[:, None], name)


def _segments(
    inventory: Inventory, grid: Ints, edge: str, is_site: bool
) -> Iterator[_SegmentPlace]:
    """The places at one edge. The grid runs inwards from it."""
    rows, columns = np.arange(len(grid)), np.arange(grid.shape[1])
    nuclei = inventory.nuclei().take(grid)
    first = _first_column(nuclei)
    vowel = grid[rows, first]
    alone = grid[:, :0]
    if not is_site:
        yield _SegmentPlace(f"{edge} 1", 2, alone, grid[:, 0])
        yield _SegmentPlace(f"{edge} vowel", 2, alone, vowel)
        return
    beyond = grid[rows, first + 1]
    second_vowel = grid[rows, _first_column(nuclei & (columns > first[:, None]))]
    for depth in range(DEPTH):
        yield _SegmentPlace(f"{edge} {depth + 1}", 0, grid[:, :depth], grid[:, depth])
    yield _SegmentPlace(f"{edge} any 2", 1, alone, grid[:, 1])
    yield _SegmentPlace(f"{edge} any 3", 2, alone, grid[:, 2])
    yield _SegmentPlace(f"{edge} vowel", 0, alone, vowel)
    yield _SegmentPlace(f"{edge} vowel and edge", 1, grid[:, :1], vowel)
    yield _SegmentPlace(f"{edge} rhyme", 1, grid * (columns < first[:, None]), vowel)
    yield _SegmentPlace(f"{edge} past the vowel", 1, alone, beyond)
    yield _SegmentPlace(f"{edge} past the rhyme", 1, grid * (columns <= first[:, None]), beyond)
    yield _SegmentPlace(f"{edge} second vowel", 1, alone, second_vowel)
    yield _SegmentPlace(f"{edge} two vowels", 1, vowel[:, None], second_vowel)


def _first_column(cells: Bools) -> Ints:
    """That of the first marked cell in each row, or else one in the padding."""
    first = cells.argmax(axis=1)
    return np.where(cells[np.arange(len(cells)), first], first, cells.shape[1] - 2)


def _prosody(inventory: Inventory, grid: Ints) -> Ints:
    """Which of _PROSODIES the first nucleus in the grid has."""
    vowels = grid[np.arange(len(grid)), _first_column(inventory.nuclei().take(grid))]
    return 2 * inventory.plus("stress")[vowels] + inventory.plus("long")[vowels]


def _from_edge(words: Words, edge: str) -> Ints:
    """The segments from that edge inwards, then zeros."""
    grid = words.grid
    if edge == "right":
        backwards = words.lengths[:, None] - 1 - np.arange(grid.shape[1])
        grid = np.take_along_axis(grid, np.maximum(backwards, -1), axis=1)
    return np.pad(grid, ((0, 0), (0, DEPTH)))
