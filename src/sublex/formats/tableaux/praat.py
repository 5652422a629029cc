"""Reading Praat's OTGrammar and PairDistribution files."""

import re
from dataclasses import dataclass, field
from graphlib import CycleError
from pathlib import PurePath
from typing import NamedTuple, TypeVar

import numpy as np

from sublex.errors import InputError, counted, listing
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import count_tableaux
from sublex.formats.tables.workbooks import is_workbook
from sublex.grammars.a_priori import from_the_top
from sublex.grammars.tableaux import Tableaux
from sublex.phonology.symbols import nfc

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|!.*|(<\w+>)|([-+]?\d[\d.eE+/-]*%?)(?![^\s!])|[^\s"]+')
_STRING, _ENUM, _NUMBER = 1, 2, 3
_CLASSES = re.compile(r"OTGrammar( \d)?|PairDistribution")

Distribution = dict[tuple[str, str], float]
T = TypeVar("T")


class PraatChoice(NamedTuple):
    winners: Source | None = None  # a PairDistribution or a table, in a file of its own
    distribution: str | None = None  # by name: one of a collection, or a language of the table
    grammar: str | None = None
    needs_winners: bool = False  # so that there must be a distribution, and only one


def is_praat(text: str) -> bool:
    return '"ooTextFile"' in text[:100]


def is_praat_file(source: Source, encoding: str) -> bool:
    return not is_workbook(source) and is_praat(source.text(encoding))


class _Stream:
    """The strings, numbers and enums of a file. Other words are only labels."""

    def __init__(self, text: str) -> None:
        self._tokens = (match for match in _TOKEN.finditer(text) if match.lastindex)

    def _next(self, group: int) -> str:
        for token in self._tokens:
            if token.lastindex == group:
                return token[group]
            if not token[0].endswith("%"):  # where no number is due, a percentage is a label
                raise ValueError(f"found {token[0][:20]} out of place")
        raise ValueError("it ends early")

    def string(self) -> str:
        return nfc(self._next(_STRING).replace('""', '"'))

    def enum(self) -> str:
        return self._next(_ENUM)

    def number(self) -> float:
        text = self._next(_NUMBER)
        top, _, bottom = text.removesuffix("%").partition("/")
        value = float(top) / float(bottom or 1) / (100 if text.endswith("%") else 1)
        if not abs(value) < 1e100:
            raise ValueError("a number is too large")
        return value

    def times(self) -> range:
        return range(int(self.number()))

    def next_class(self) -> str | None:
        """Pass over objects of other classes, such as Distributions or Strings."""
        strings = (token[_STRING] for token in self._tokens if token.lastindex == _STRING)
        return next(filter(_CLASSES.fullmatch, strings), None)


@dataclass
class _Grammar:
    constraints: list[str] = field(default_factory=list)
    fixed_rankings: list[tuple[int, int]] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    candidates: list[tuple[int, str, list[float]]] = field(default_factory=list)

    @classmethod
    def read(cls, stream: _Stream, version: int) -> "_Grammar":
        grammar = cls()
        for read in (stream.enum, stream.number)[:version]:  # the strategy, and the leak
            read()
        for _ in stream.times():
            grammar.constraints.append(_plain_name(stream.string()))
            for _value in range(2 + (version >= 2)):  # ranking, disharmony, plasticity
                stream.number()
        for _ in stream.times():
            high, low = int(stream.number()) - 1, int(stream.number()) - 1
            if not 0 <= min(high, low) <= max(high, low) < len(grammar.constraints):
                raise ValueError("a fixed ranking names a constraint that is not there")
            grammar.fixed_rankings.append((high, low))
        for tableau in stream.times():
            grammar.inputs.append(stream.string())
            for _ in stream.times():
                candidate = stream.string()
                marks = [stream.number() for _ in grammar.constraints]
                grammar.candidates.append((tableau, candidate, marks))
        if len({tableau for tableau, _, _ in grammar.candidates}) < len(grammar.inputs):
            raise ValueError("a tableau has no candidate")
        return grammar


def _plain_name(name: str) -> str:
    """Without Praat's small capitals and line breaks."""
    return " ".join(re.sub(r"\\s\{([^}]*)\}", lambda match: match[1].lower(), name).split())


@dataclass
class _Objects:
    grammars: dict[str, _Grammar] = field(default_factory=dict)
    distributions: dict[str, Distribution] = field(default_factory=dict)

    def read(self, source: Source, encoding: str) -> None:
        stream = _Stream(source.text(encoding))
        try:
            _, kind = stream.string(), stream.string()
            if kind != "Collection":
                self._object(stream, kind, PurePath(source.name).name)
            while kind == "Collection" and (item := stream.next_class()):
                self._object(stream, item, stream.string())
        except (ValueError, ZeroDivisionError) as error:
            raise InputError(
                f"{source.name} is not a whole Praat text file: {error}. Save it again in Praat."
            ) from None

    def _object(self, stream: _Stream, kind: str, name: str) -> None:
        if not _CLASSES.fullmatch(kind):
            raise ValueError(f"it should hold an OTGrammar or a PairDistribution, not a {kind}")
        known = self.distributions if kind == "PairDistribution" else self.grammars
        name = f"{name} ({len(known) + 1})" if name in known else name
        if kind != "PairDistribution":
            self.grammars[name] = _Grammar.read(stream, int(kind.removeprefix("OTGrammar") or 0))
            return
        pairs = self.distributions[name] = {}
        for _ in stream.times():
            pair = stream.string(), stream.string()
            pairs[pair] = pairs.get(pair, 0) + stream.number()


def read_praat(
    source: Source, choice: PraatChoice, encoding: str, notices: list[str]
) -> tuple[Tableaux, str]:
    """The tableaux, and a statement of what was read."""
    objects = _objects(source, choice.winners, encoding)
    grammar_name = choice.grammar or next(iter(objects.grammars))
    grammar = _chosen(objects.grammars, grammar_name, "--grammar", source)
    winners: Distribution = {}
    origin = ""
    if choice.distribution or len(objects.distributions) == 1 or choice.needs_winners:
        winners, origin = _winners(objects, choice.distribution, source)
    elif objects.distributions:
        notices.append(
            f"{source.name}: no winners were read. --distribution picks one of "
            f"{listing(objects.distributions)}."
        )
    if len(objects.grammars) > 1 and not choice.grammar:
        notices.append(
            f'{source.name}: read the grammar "{grammar_name}" of {listing(objects.grammars)}. '
            "--grammar picks another."
        )
    statement = (
        f"{count_tableaux(len(grammar.inputs))} in {PurePath(source.name).name}: "
        f"{counted(len(grammar.constraints), 'constraint')} from the OTGrammar `{grammar_name}`"
        f"{origin}."
    )
    return _tableaux(grammar, winners, source), statement


def read_fixed_rankings(source: Source, encoding: str) -> list[tuple[str, str]]:
    """Those of the file's first grammar, by name."""
    grammar = next(iter(_objects(source, None, encoding).grammars.values()))
    names = grammar.constraints
    return [(names[high], names[low]) for high, low in grammar.fixed_rankings]


def read_distribution(source: Source, name: str | None, encoding: str) -> Distribution:
    objects = _Objects()
    objects.read(source, encoding)
    return _winners(objects, name, source)[0]


def _winners(objects: _Objects, name: str | None, source: Source) -> tuple[Distribution, str]:
    if not objects.distributions:
        raise InputError(
            f"{source.name}: an OTGrammar and a PairDistribution are both needed. "
            "Give the grammar, and the other with --winners."
        )
    (only, *others) = objects.distributions
    name = name or ("" if others else only)
    winners = _chosen(objects.distributions, name, "--distribution", source)
    return winners, f"; winners from the PairDistribution `{name}`"


def _objects(source: Source, winners: Source | None, encoding: str) -> _Objects:
    objects = _Objects()
    objects.read(source, encoding)
    if not objects.grammars:
        partner = source.sibling(".OTGrammar")
    elif winners or objects.distributions:
        partner = winners
    else:
        partner = source.sibling(".PairDistribution")
    if partner:
        objects.read(partner, encoding)
    if not objects.grammars:
        raise InputError(
            f"{source.name} has no OTGrammar. Give the grammar, and the winners with --winners."
        )
    return objects


def _chosen(objects: dict[str, T], name: str, option: str, source: Source) -> T:
    if name not in objects:
        raise InputError(f"{source.name}: choose one of {listing(objects)} with {option}.")
    return objects[name]


def _tableaux(grammar: _Grammar, winners: Distribution, source: Source) -> Tableaux:
    if not (grammar.constraints and grammar.candidates):
        raise InputError(f"{source.name} has no constraints or no tableaux. Add some in Praat.")
    tableau, candidates, marks = zip(*grammar.candidates, strict=True)
    pairs = [(grammar.inputs[t], candidate) for t, candidate, _ in grammar.candidates]
    known = set(pairs)
    strays = [pair for pair, count in winners.items() if count < 0 or (count and pair not in known)]
    if strays:
        raise InputError(
            f"{source.name}: {listing(map(' → '.join, strays))} is no candidate, or weighs less "
            "than 0. Correct the distribution."
        )
    try:
        a_priori = from_the_top(grammar.fixed_rankings)
    except CycleError:
        raise InputError(
            f"{source.name}: its fixed rankings run in a circle. Remove one of them."
        ) from None
    return Tableaux(
        constraints=grammar.constraints,
        families=[],
        inputs=grammar.inputs,
        candidates=list(candidates),
        tableau=np.array(tableau),
        counts=np.array([winners.get(pair, 0.0) for pair in pairs]),
        violations=np.array(marks),
        a_priori=a_priori,
    )
