"""The traits by which a word resembles others.

A trait is a class of segments at one place, perhaps with the very segments that lie between that
place and the edge: "a sibilant before a final [t]". Words resemble each other by the traits that
they share, and the more so the further a shared stretch runs. Saved models name their traits, so
the names must not change.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.constraints.forms import Forms, attribute_values
from sublex.learners.sublexical import priors
from sublex.phonology.classes import natural_classes
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

DEPTH = 4  # segments from the edge
ATTRIBUTE = -1  # in place of a distance: the trait is an attribute's value, in some context
SAME_WORD = 0.04  # the share of being the very same word, beside an attribute's
Classes = Sequence[Mapping[str, float]]  # of each filler, with their shares of the place

_SIZES = [{f"={n}": 0.5} | {f">{m}": 0.25 for m in range(1, n)} for n in range(5)]  # in syllables
_PROSODIES = [
    {stress: 0.5, length: 0.5} for stress in ("weak", "stressed") for length in ("short", "long")
]


class Contexts(NamedTuple):
    names: list[str]
    of_words: Ints  # below 0 for a word that has none


class Place(NamedTuple):
    name: str
    distance: int  # from the site of the change
    contexts: Contexts
    fillers: Ints  # what each word has there
    classes: Classes


def places(
    forms: Forms, taken: Ints, bases: Words, edges: Sequence[str], learning: bool
) -> Iterator[Place]:
    """While `learning`, only one of the feature values that pick out the same segments counts."""
    words, classes = forms.words, _classes(forms.words.inventory, learning)
    anywhere = Contexts([""], np.zeros(len(words), int))
    syllables = np.minimum(words.nuclei.sum(axis=1), len(_SIZES) - 1)
    yield Place("syllables", 0, anywhere, syllables, _SIZES)
    stretches = {}
    for edge in ("right", "left"):
        for name, distance, context, segments in _segments(words, edge, edge in edges):
            contexts = _contexts(words.inventory, context) if context.size else anywhere
            yield Place(name, distance, contexts, segments, classes)
            if forms.attributes and (distance == 0 or name == f"{edge} 1"):
                stretches[name] = _contexts(words.inventory, np.column_stack([context, segments]))
    for edge in edges:
        outermost = _contexts(words.inventory, _from_edge(words, edge)[:, :1])
        yield Place(f"{edge} 1 and syllables", 1, outermost, syllables, _SIZES)
        yield Place(f"{edge} prosody", 0, anywhere, _prosody(words, edge), _PROSODIES)
    if forms.attributes and taken.size:  # an ending that has gone may still tell the class
        for size in (2, 3):
            stretches[f"base {size}"] = _contexts(
                words.inventory, _from_edge(bases, "right")[:, :size]
            )
    for column, cells in forms.attributes.items():
        yield from _attribute(column, cells, stretches, taken)
    if forms.attributes:  # then the word itself may be known in other cells
        yield Place(
            "word",
            ATTRIBUTE,
            _contexts(words.inventory, words.grid),
            anywhere.of_words,
            [{"": SAME_WORD}],
        )


def _attribute(
    column: str, cells: Sequence[str], stretches: Mapping[str, Contexts], taken: Ints
) -> Iterator[Place]:
    """Its values alone, with each near stretch of the word, and with each earlier process."""
    distinct, kinds = np.unique(np.array(cells, str), return_inverse=True)
    values = [sorted(attribute_values(cell)) for cell in distinct.tolist()]
    alone = [dict.fromkeys([";".join(own), *own], 1.0) for own in values]
    yield Place(column, ATTRIBUTE, Contexts([""], 0 * kinds), kinds, alone)
    # A cell's values share out its weight, the more so as they tend to come together.
    share = priors.PRIORS.crossed
    crossed, after = ([dict.fromkeys(own, share / len(own) ** n) for own in alone] for n in (2, 1))
    for name, contexts in stretches.items():
        yield Place(f"{column} and {name}", ATTRIBUTE, contexts, kinds, crossed)
    numbers = [str(number) for number in range(taken.max(initial=0) + 1)]
    for earlier in taken.T.astype(int):
        yield Place(
            f"{column} after",
            ATTRIBUTE,
            Contexts(numbers, earlier),
            kinds,
            after,
        )


def _classes(inventory: Inventory, distinct: bool) -> Classes:
    """For each segment, itself and its feature values."""
    if distinct:
        values = [own.values[0] for own in natural_classes(inventory, 1)]
    else:
        values = sorted(
            {(n, own.get(n, "0")) for own in inventory.features for n in inventory.names}
        )
    names: list[list[str]] = [[] for _ in inventory.symbols]
    for name, value in values:
        for segment in np.flatnonzero(inventory.having(((name, value),))).tolist():
            names[segment].append(f"{name}={value}")
    usual = max(1, sum(len(names[n]) for n in inventory.attested) / len(inventory.attested))
    itself = priors.PRIORS.itself
    return [
        {symbol or "#": itself} | dict.fromkeys(own, (1 - itself) / usual)
        for symbol, own in zip(inventory.symbols, names, strict=True)
    ]


def _contexts(inventory: Inventory, segments: Ints) -> Contexts:
    padded = Words(inventory, np.pad(segments, ((0, 0), (0, 1))))
    distinct, which = np.unique(padded.strings(), return_inverse=True)
    symbols = [f"{symbol} " for symbol in inventory.symbols]
    return Contexts([one.translate(symbols).rstrip() for one in distinct.tolist()], which)


def _segments(words: Words, edge: str, is_site: bool) -> Iterator[tuple[str, int, Ints, Ints]]:
    """The name, the distance, the context and the segment of each place at one edge."""
    grid = _from_edge(words, edge)
    rows, columns = np.arange(len(grid)), np.arange(grid.shape[1])
    counts, nowhere = words.inventory.nuclei()[grid].cumsum(axis=1), grid.shape[1] - 2
    first, second = (np.minimum((counts < n).sum(axis=1), nowhere) for n in (1, 2))
    vowel, beyond, alone = grid[rows, first], grid[rows, first + 1], grid[:, :0]
    if not is_site:
        yield f"{edge} 1", 2, alone, grid[:, 0]
        yield f"{edge} vowel", 2, alone, vowel
        return
    for depth in range(DEPTH):
        yield f"{edge} {depth + 1}", 0, grid[:, :depth], grid[:, depth]
    yield f"{edge} any 2", 1, alone, grid[:, 1]
    yield f"{edge} any 3", 2, alone, grid[:, 2]
    yield f"{edge} vowel", 0, alone, vowel
    yield f"{edge} vowel and edge", 1, grid[:, :1], vowel
    yield f"{edge} rhyme", 1, grid * (columns < first[:, None]), vowel
    yield f"{edge} past the vowel", 1, alone, beyond
    yield f"{edge} past the rhyme", 1, grid * (columns <= first[:, None]), beyond
    yield f"{edge} second vowel", 1, alone, grid[rows, second]
    yield f"{edge} two vowels", 1, vowel[:, None], grid[rows, second]


def _prosody(words: Words, edge: str) -> Ints:
    """Which of _PROSODIES the nucleus at that edge has."""
    vowels = _from_edge(words.tier(words.inventory.nuclei()), edge)[:, 0]
    return 2 * words.inventory.plus("stress")[vowels] + words.inventory.plus("long")[vowels]


def _from_edge(words: Words, edge: str) -> Ints:
    """The segments from that edge inwards, then zeros."""
    grid = words.grid
    if edge == "right":
        backwards = words.lengths[:, None] - 1 - np.arange(grid.shape[1])
        grid = np.take_along_axis(grid, np.maximum(backwards, -1), axis=1)
    return np.pad(grid, ((0, 0), (0, DEPTH)))
