"""The objects in a Praat text file: OTGrammars and PairDistributions."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from sublex.errors import InputError
from sublex.formats.source import Source
from sublex.phonology.symbols import nfc

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|!.*|(<\w+>)|([-+]?\d[\d.eE+/-]*%?)(?![^\s!])|[^\s"]+')
_STRING, _ENUM, _NUMBER = 1, 2, 3  # the groups of a token
_CLASSES = re.compile(r"OTGrammar( \d)?|PairDistribution")

Distribution = dict[tuple[str, str], float]  # the weight of each input with an output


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
class PraatGrammar:
    constraints: list[str] = field(default_factory=list)
    fixed_rankings: list[tuple[int, int]] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    candidates: list[str] = field(default_factory=list)
    tableau: list[int] = field(default_factory=list)  # of each candidate
    violations: list[list[float]] = field(default_factory=list)

    @classmethod
    def read(cls, stream: _Stream, version: int) -> "PraatGrammar":
        grammar = cls()
        if version >= 1:
            stream.enum()  # the decision strategy
        if version >= 2:
            stream.number()  # the leak
        for _ in stream.times():
            grammar.constraints.append(_plain_name(stream.string()))
            stream.number()  # the ranking value
            stream.number()  # the disharmony
            if version >= 2:
                stream.number()  # the plasticity
        for _ in stream.times():
            high, low = int(stream.number()) - 1, int(stream.number()) - 1
            if not 0 <= min(high, low) <= max(high, low) < len(grammar.constraints):
                raise ValueError("a fixed ranking names a constraint that is not there")
            grammar.fixed_rankings.append((high, low))
        for tableau in stream.times():
            grammar.inputs.append(stream.string())
            for _ in stream.times():
                grammar.tableau.append(tableau)
                grammar.candidates.append(stream.string())
                grammar.violations.append([stream.number() for _ in grammar.constraints])
        if len(set(grammar.tableau)) < len(grammar.inputs):
            raise ValueError("a tableau has no candidate")
        return grammar


def _plain_name(name: str) -> str:
    """Without Praat's small capitals and line breaks."""
    return " ".join(re.sub(r"\\s\{([^}]*)\}", lambda match: match[1].lower(), name).split())


@dataclass
class PraatObjects:
    grammars: dict[str, PraatGrammar] = field(default_factory=dict)
    distributions: dict[str, Distribution] = field(default_factory=dict)

    def read(self, source: Source, encoding: str) -> None:
        stream = _Stream(source.text(encoding))
        try:
            _, kind = stream.string(), stream.string()
            if kind == "Collection":
                for item in iter(stream.next_class, None):
                    self._object(stream, item, stream.string())
            else:
                self._object(stream, kind, PurePath(source.name).name)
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
            self.grammars[name] = PraatGrammar.read(
                stream, int(kind.removeprefix("OTGrammar") or 0)
            )
            return
        pairs = self.distributions[name] = {}
        for _ in stream.times():
            pair = stream.string(), stream.string()
            pairs[pair] = pairs.get(pair, 0) + stream.number()
