"""Praat's OTGrammar and PairDistribution files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from sublex.errors import InputError, listing
from sublex.formats.source import Source
from sublex.grammars.tableaux import Tableaux

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|!.*|(<\w+>)|([-+]?\d[\d.eE+-]*(?:/\d+)?)(?!\S)|[^\s"]+')
Distribution = dict[tuple[str, str], float]


def is_praat(text: str) -> bool:
    return '"ooTextFile"' in text[:100]


class _Stream:
    """The strings, numbers and enums of a file. Other words are only labels."""

    def __init__(self, text: str) -> None:
        self._tokens = (match for match in _TOKEN.finditer(text) if match.lastindex)

    def _next(self, group: int) -> str:
        token = next(self._tokens, None)
        if token is None or token.lastindex != group:
            raise ValueError(f"found {token[0][:20]} out of place" if token else "it ends early")
        return token[group]

    def string(self) -> str:
        return self._next(1).replace('""', '"')

    def enum(self) -> str:
        return self._next(2)

    def number(self) -> float:
        top, _, bottom = self._next(3).partition("/")
        if not abs(value := float(top) / float(bottom or 1)) < 1e100:
            raise ValueError("a number is too large")
        return value

    def times(self) -> range:
        return range(int(self.number()))


@dataclass
class _Objects:
    constraints: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    candidates: list[tuple[int, str, list[float]]] = field(default_factory=list)
    distributions: dict[str, Distribution] = field(default_factory=dict)
    fixed_rankings: int = 0

    def read(self, source: Source, encoding: str) -> None:
        stream = _Stream(source.text(encoding))
        try:
            _, kind = stream.string(), stream.string()
            for _item in stream.times() if kind == "Collection" else ():
                self._object(stream, stream.string(), stream.string())
            if kind != "Collection":
                self._object(stream, kind, source.name)
        except (ValueError, ZeroDivisionError) as error:
            raise InputError(
                f"{source.name} is not a whole Praat text file: {error}. Save it again in Praat."
            ) from None

    def _object(self, stream: _Stream, kind: str, name: str) -> None:
        if kind == "PairDistribution":
            pairs = self.distributions[name] = {}
            for _ in stream.times():
                pair = stream.string(), stream.string()
                pairs[pair] = pairs.get(pair, 0) + stream.number()
        elif kind.split()[:1] == ["OTGrammar"] and not self.constraints:
            self._grammar(stream, int(kind[9:] or 0))
        else:
            raise ValueError(
                f"it should hold one OTGrammar and its PairDistributions, not this {kind}"
            )

    def _grammar(self, stream: _Stream, version: int) -> None:
        for read in (stream.enum, stream.number)[:version]:  # the strategy, and the leak
            read()
        for _ in stream.times():
            self.constraints.append(_plain_name(stream.string()))
            for _value in range(2 + (version >= 2)):  # ranking, disharmony, plasticity
                stream.number()
        self.fixed_rankings = len([(stream.number(), stream.number()) for _ in stream.times()])
        for tableau in stream.times():
            self.inputs.append(stream.string())
            for _ in stream.times() or stream.enum():
                self.candidates.append(
                    (tableau, stream.string(), [stream.number() for _ in self.constraints])
                )


def _plain_name(name: str) -> str:
    """Without Praat's small capitals and line breaks."""
    return " ".join(re.sub(r"\\s\{([^}]*)\}", lambda match: match[1].lower(), name).split())


def read_praat(
    source: Source, winners: Source | None, name: str | None, encoding: str, notices: list[str]
) -> Tableaux:
    objects = _Objects()
    objects.read(source, encoding)
    if not objects.constraints:
        partner = source.sibling(".OTGrammar")
    else:
        partner = winners or (
            None if objects.distributions else source.sibling(".PairDistribution")
        )
    if partner:
        objects.read(partner, encoding)
    if not (objects.constraints and objects.candidates and objects.distributions):
        raise InputError(
            f"{source.name}: an OTGrammar and a PairDistribution are both needed. "
            "Give the grammar, and the other with --winners."
        )
    chosen = [pairs for own, pairs in objects.distributions.items() if name in (None, own)]
    if len(chosen) != 1:
        raise InputError(
            f"{source.name}: choose one of {listing(objects.distributions)} with --distribution."
        )
    tableau, candidates, marks = zip(*objects.candidates, strict=True)
    pairs = [
        (objects.inputs[t], candidate) for t, candidate in zip(tableau, candidates, strict=True)
    ]
    known = set(pairs)
    if strays := [
        f"{i} → {o}" for (i, o), n in chosen[0].items() if n < 0 or (n and (i, o) not in known)
    ]:
        raise InputError(
            f"{source.name}: {listing(strays)} is no candidate, or weighs less than 0. "
            "Correct the distribution."
        )
    if objects.fixed_rankings:
        notices.append(f"{source.name}: its fixed rankings are not used.")
    counts = np.array([chosen[0].get(pair, 0.0) for pair in pairs])
    return Tableaux(
        objects.constraints,
        [],
        objects.inputs,
        list(candidates),
        np.array(tableau),
        counts,
        np.array(marks),
    )


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def write_grammar(tableaux: Tableaux, values: Sequence[float], maxent: bool) -> str:
    """`values` are ranking values, or weights."""
    return (
        "\n".join(
            _grammar_lines(tableaux, values, "MaximumEntropy" if maxent else "OptimalityTheory")
        )
        + "\n"
    )


def _grammar_lines(tableaux: Tableaux, values: Sequence[float], strategy: str) -> Iterator[str]:
    yield f'File type = "ooTextFile"\nObject class = "OTGrammar 2"\n\n<{strategy}>\n0 ! leak'
    yield f"{len(values)} constraints"
    yield from (
        f"{_quoted(name)} {v:.12g} {v:.12g} 1"
        for name, v in zip(tableaux.constraints, values, strict=True)
    )
    yield f"0 fixed rankings\n{len(tableaux.inputs)} tableaus"
    for t, form in enumerate(tableaux.inputs):
        rows = tableaux.rows(t)
        yield f"{_quoted(form)} {rows.stop - rows.start}"
        for candidate, marks in zip(
            tableaux.candidates[rows], tableaux.violations[rows].tolist(), strict=True
        ):
            yield f"    {_quoted(candidate)} {' '.join(f'{mark:g}' for mark in marks)}"


def write_distribution(tableaux: Tableaux) -> str:
    seen = np.flatnonzero(tableaux.counts).tolist()
    pairs = (
        (
            f"{_quoted(tableaux.inputs[tableaux.tableau[i]])} {_quoted(tableaux.candidates[i])} "
            f"{tableaux.counts[i]:.12g}\n"
        )
        for i in seen
    )
    return (
        f'File type = "ooTextFile"\nObject class = "PairDistribution"\n\n{len(seen)} pairs\n'
        f"{''.join(pairs)}"
    )
