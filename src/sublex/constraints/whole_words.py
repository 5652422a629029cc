"""The constraints that induction may propose about a word as a whole: its prosody, length,
attributes, shape and endings, and what it has anywhere."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from sublex.constraints.forms import Forms
from sublex.constraints.templates import (
    Term,
    Topic,
    consonant_classes,
    consonant_text,
    fillers,
    literal_text,
    vowel_text,
)
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import counted
from sublex.phonology.chart import find_name
from sublex.phonology.inventory import show_values
from sublex.phonology.prosody import NUCLEI
from sublex.phonology.words import Words

MOST_VALUES = 60  # of an attribute, and of endings of one length
MOST_SHAPES = 40
MOST_RHYMES = 30
MAJOR_CLASSES = 8
_SYLLABLES = {  # as patterns on the vowel tier
    "right": {"last": "{}#", "next-to-last": "{}.#"},
    "left": {"first": "#{}", "second": "#.{}"},
}


def whole_word_terms(vocabulary: Vocabulary, bases: Forms, edges: Sequence[str]) -> Iterator[Term]:
    yield from _prosody(vocabulary, edges)
    for size in range(4, 9):
        yield Term(f"#.{{{size}}}", f"it has {size} or more segments", Topic.LENGTH)
    yield from _attributes(bases)
    yield from _shapes(vocabulary, bases.words)
    for edge in edges:
        yield from _endings(vocabulary, bases.words, edge)
    simple = [filler.text for filler in fillers(vocabulary) if filler.features < 2]
    for text in dict.fromkeys([*simple, *consonant_classes(vocabulary.inventory)]):
        yield Term(f"{text} once", f"it has {text} somewhere", Topic.FAR)
    yield from sequences(vocabulary)


def sequences(vocabulary: Vocabulary) -> Iterator[Term]:
    """Two or three neighbours of the major classes, anywhere in the word."""
    major = [filler.text for filler in fillers(vocabulary) if filler.features == 1][:MAJOR_CLASSES]
    broad = (consonant_text(vocabulary), vowel_text(vocabulary))
    for sequence in map(" ".join, (*product(major, repeat=2), *product(broad, repeat=3))):
        yield Term(f"{sequence} once", f"it has the sequence {sequence}", Topic.FAR)


def schemas(vocabulary: Vocabulary, products: Sequence[Words]) -> Iterator[Term]:
    """The rhymes that the products of several processes share."""
    counts: Counter[str] = Counter()
    for words in products:
        starts = (words.nuclei * np.arange(words.grid.shape[1])).argmax(axis=1).tolist()
        counts.update({word[start:] for word, start in zip(words.tolist(), starts, strict=True)})
    return _at_edge(vocabulary, _commonest(counts, least=2, most=MOST_RHYMES), "right")


def _commonest(counts: Counter[str], least: int, most: int = MOST_VALUES) -> list[str]:
    frequent = (key for key, count in counts.items() if count >= least)
    return sorted(frequent, key=lambda key: (-counts[key], key))[:most]


def _prosody(vocabulary: Vocabulary, edges: Sequence[str]) -> Iterator[Term]:
    for size in (1, 2, 3):
        nuclei = "." * size
        yield Term(f"#{nuclei}# on V", f"it has {counted(size, 'syllable')}", Topic.PROSODY)
        yield Term(f"#{nuclei}. on V", f"it has {size + 1} or more syllables", Topic.PROSODY)
    qualities = {"[+heavy]": "is heavy"}
    for name, quality in (("stress", "is stressed"), ("long", "has a long vowel")):
        feature = find_name(name, vocabulary.inventory.names)
        if feature:
            qualities[show_values(((feature, "+"),))] = quality
    consonant = consonant_text(vocabulary)
    for edge in edges:
        for which, pattern in _SYLLABLES[edge].items():
            for text, quality in qualities.items():
                gloss = f"the {which} syllable {quality}"
                yield Term(f"{pattern.format(text)} on V", gloss, Topic.PROSODY)
        yield _edge_term(f"{consonant} {consonant}", "a cluster", edge, Topic.PROSODY)


def _attributes(bases: Forms) -> Iterator[Term]:
    for name, column in bases.columns.items():
        counts: Counter[str] = Counter()
        for values, words in zip(column.values, np.bincount(column.of_words).tolist(), strict=True):
            counts.update(dict.fromkeys(values, words))
        for value in _commonest(counts, least=1):
            if not re.search(r"[{}&%=\t]|//|\s#", name + value):
                yield Term(f"{{{name}={value}}}", f"its {name} is {value}", Topic.ATTRIBUTE)


def _shapes(vocabulary: Vocabulary, words: Words) -> Iterator[Term]:
    shapes, which = words.shapes
    as_skeleton = str.maketrans(dict.fromkeys(NUCLEI + ":", "V") | dict.fromkeys("trn", "C"))
    counts: Counter[str] = Counter()
    for shape, count in zip(shapes, np.bincount(which).tolist(), strict=True):
        counts[shape.replace("-", "").translate(as_skeleton)] += count
    texts = {"C": consonant_text(vocabulary), "V": vowel_text(vocabulary)}
    for skeleton in _commonest(counts, least=2, most=MOST_SHAPES):
        pattern = " ".join(texts[letter] for letter in skeleton)
        yield Term(f"#{pattern}#", f"its shape is {skeleton}", Topic.SHAPE)


def _endings(vocabulary: Vocabulary, words: Words, edge: str) -> Iterator[Term]:
    """The commonest two and three segments at that edge."""
    texts = words.tolist()
    for size in (2, 3):
        end = slice(-size, None) if edge == "right" else slice(size)
        counts = Counter([text[end] for text in texts if len(text) >= size])
        yield from _at_edge(vocabulary, _commonest(counts, least=3), edge)


def _at_edge(vocabulary: Vocabulary, stretches: Sequence[str], edge: str) -> Iterator[Term]:
    for stretch in stretches:
        literals = list(map(literal_text, vocabulary.inventory.spell(stretch)))
        if all(literals):
            yield _edge_term("".join(literals), f"[{vocabulary.show(stretch)}]", edge, Topic.ENDING)


def _edge_term(pattern: str, described: str, edge: str, topic: Topic) -> Term:
    if edge == "right":
        return Term(f"{pattern}#", f"it ends with {described}", topic)
    return Term(f"#{pattern}", f"it begins with {described}", topic)
