"""α-variables: a pattern that has them stands for one pattern for each of their values."""

import re
from collections.abc import Iterator
from itertools import permutations, product
from math import prod
from typing import NamedTuple

from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, LimitError
from sublex.phonology.chart import find_name

MAX_INSTANCES = 512
PLACE = ("labial", "coronal", "dorsal")  # what αplace stands for, unless there is such a feature

_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_VARIABLE = re.compile(
    r"(?<=[\[,\s^])(?P<opposite>[-−–]?)(?P<letter>[αβγ]) ?(?P<name>[A-Za-z][\w.]{2,})(?=[\],\s])"
)

Value = tuple[str, ...]  # of each of the features that a name stands for


class _Use(NamedTuple):
    letter: str
    is_opposite: bool
    features: tuple[str, ...]


def has_variables(text: str) -> bool:
    return bool(_VARIABLE.search(text))


def check_variables(terms: list[str], vocabulary: Vocabulary) -> None:
    """The terms of a conjunction are matched apart, so they cannot agree on a value."""
    letters: list[str] = []
    for term in filter(has_variables, terms):
        letters += {use.letter for _, use in _uses(term, vocabulary)}
    if len(set(letters)) < len(letters):
        raise InputError("A variable cannot reach across &. Write one pattern, or use α and β.")


def instances(pattern: str, vocabulary: Vocabulary) -> list[str]:
    """The pattern with each choice of values written in. Without variables, it is itself."""
    if not has_variables(pattern):
        return [pattern]
    uses = [use for _, use in _uses(pattern, vocabulary)]
    letters = sorted({use.letter for use in uses})
    choices = []
    for letter in letters:
        choices.append(_choices([use for use in uses if use.letter == letter], vocabulary))
    if prod(map(len, choices)) > MAX_INSTANCES:
        raise LimitError(f"The variables have over {MAX_INSTANCES} sets of values. Use fewer.")
    texts = []
    for choice in product(*choices):
        values, text = dict(zip(letters, choice, strict=True)), pattern
        for (start, end), use in reversed(list(_uses(pattern, vocabulary))):
            same, opposite = values[use.letter]
            pairs = zip(use.features, opposite if use.is_opposite else same, strict=True)
            written = ",".join(f"{name.replace(' ', '_')}={value}" for name, value in pairs)
            text = text[:start] + written + text[end:]
        texts.append(text)
    return texts


def _uses(pattern: str, vocabulary: Vocabulary) -> Iterator[tuple[tuple[int, int], _Use]]:
    """β and γ may be segments too, so they are variables only before the name of a feature."""
    names = vocabulary.inventory.names
    for brackets in _BRACKETS.finditer(pattern):
        for match in _VARIABLE.finditer(pattern, *brackets.span()):
            if match["name"].lower() == "place" and not find_name("place", names):
                features = tuple(map(vocabulary.inventory.feature, PLACE))
            elif match["letter"] == "α" or find_name(match["name"], names):
                features = (vocabulary.inventory.feature(match["name"]),)
            else:
                continue
            yield match.span(), _Use(match["letter"], bool(match["opposite"]), features)


def _choices(uses: list[_Use], vocabulary: Vocabulary) -> list[tuple[Value, Value]]:
    """Each value of one variable, with each other value if its opposite is wanted. A segment that
    is unspecified has no value."""
    inventory = vocabulary.inventory
    if len({len(use.features) for use in uses}) > 1:
        raise InputError(f"{uses[0].letter} stands both for a place and for a value. Use β too.")
    attested: set[Value] = {("+",), ("-",)} if len(uses[0].features) == 1 else set()
    for use, segment in product(uses, inventory.attested):
        attested.add(tuple(inventory.features[segment].get(name, "0") for name in use.features))
    values = sorted(value for value in attested if set(value) != {"0"})
    if any(use.is_opposite for use in uses) and len(values) > 1:
        return list(permutations(values, 2))
    if any(use.is_opposite for use in uses) or not values:
        raise InputError(f"The language has too few values for {uses[0].letter} to range over.")
    return [(value, value) for value in values]
