"""What the names inside a constraint mean in one language: features, segments and shorthands."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from sublex.constraints.segments import ANY, SegmentSet
from sublex.errors import InputError
from sublex.phonology.chart import find_name
from sublex.phonology.diacritics import OWN_FEATURE
from sublex.phonology.notation import Notation
from sublex.phonology.prosody import POSITIONS
from sublex.phonology.symbols import nfc, parts
from sublex.phonology.transcription import Transcription

_VALUE = re.compile(r"(?P<value>[-+−–0-9])(?P<name>[^\W\d].+)|(?P<key>[^=]+)=(?P<text>.+)")


class Vocabulary:
    def __init__(self, transcription: Transcription, attributes: tuple[str, ...] = ()) -> None:
        self.inventory = transcription.inventory
        self.attributes = attributes
        self.show, self.write = transcription.show, transcription.write
        self._notation = transcription.notation
        self._spellings = transcription.habits.spellings
        self._chart = self.inventory.chart
        self._attested = {self.inventory.symbols[n] for n in self.inventory.attested}
        self._symbols: dict[str, list[str]] = {}  # of the runs of letters met so far
        self.vowel = SegmentSet(((self._chart.nucleus, "+"),))
        self.consonant = replace(self.vowel, negated=True)

    def is_segment(self, text: str) -> bool:
        return self._chart.symbol(text) in self._attested or self._chart.lists(text)

    def literal(self, symbol: str) -> SegmentSet:
        """One segment, or a class with marks on it, such as Vː, Cʲ or ˈV."""
        stress, core, tone = parts(symbol)
        marked = core[0] in "CV" and not tone and OWN_FEATURE.keys() >= {*core[1:]}
        if not marked or self.is_segment(symbol) or self.is_segment(core[0]):
            return SegmentSet(symbols=(symbol,))
        names = ["stress"] if stress else []
        names += [OWN_FEATURE[mark] for mark in core[1:]]
        marks = ((self.inventory.feature(name), "+") for name in names)
        return SegmentSet(((self._chart.nucleus, "+" if core[0] == "V" else "-"), *marks))

    def symbols(self, text: str) -> list[str]:
        """A run of letters is one segment if the language has it, and is split otherwise."""
        if text not in self._symbols:
            is_one = self.is_segment(text)
            split = [self._chart.symbol(text)] if is_one else self._unspaced.symbols(text)
            self._symbols[text] = split
        return self._symbols[text]

    @cached_property
    def _unspaced(self) -> Notation:
        splitter = self._notation.splitter
        segments = set(splitter.segments)
        if splitter.separator:
            segments.update(map(nfc, self._attested))
            if self._chart.synonyms is not None:  # then a segment may be typed unlike its symbol
                segments.update(self._spellings.get(symbol, symbol) for symbol in self._attested)
        return Notation(
            replace(splitter, separator="", segments=tuple(sorted(segments))), self._chart
        )

    def segment_set(self, inside: str) -> SegmentSet:
        """The meaning of what stands between square brackets. Nothing stands for any segment."""
        negated = inside.startswith("^")
        values, positions, symbols = [], [], []
        for token in self._tokens(inside.removeprefix("^")):
            specification = self._value(token)
            if specification is None:
                symbols += self.symbols(token)
                continue
            name, value = specification
            if name.lower() in POSITIONS and not find_name(name, self.inventory.names):
                positions.append((name.lower(), value == "+"))
            else:
                values.append((self.inventory.feature(name), value))
        if not (values or positions or symbols):
            return ANY
        if negated and positions:
            raise InputError(
                f"[{inside}] negates a syllable position. Write [-coda], not [^+coda]."
            )
        return SegmentSet(tuple(values), tuple(symbols) or None, tuple(positions), negated)

    def misspelt_feature(self, inside: str) -> str | None:
        """A run of letters between square brackets that was surely meant as a feature."""
        for token in self._tokens(inside.removeprefix("^")):
            if not re.fullmatch("[A-Za-z_]{3,}", token) or self._value(token):
                continue
            symbols = self.symbols(token)
            if len(symbols) == 1:
                continue
            is_close = get_close_matches(token.lower(), map(str.lower, self.feature_names), 1, 0.7)
            kinds = {self._chart.is_nucleus(symbol) for symbol in symbols}
            is_list = len(set(symbols)) == len(symbols) and (len(kinds) == 1 or len(symbols) < 5)
            if (is_close and len(kinds) > 1) or not is_list:
                return token
        return None

    @property
    def feature_names(self) -> list[str]:
        return [*self.inventory.names, *POSITIONS]

    def _tokens(self, inside: str) -> list[str]:
        """Tokens are parted by commas or spaces, but a feature's name may have a space in it."""
        tokens: list[str] = []
        inside = re.sub(r"(?<=[a-z]{3})\+(?=[a-z]{3})", ",+", inside)
        for part in re.sub(r"([-+−–])\s+(?=\w\w)", r"\1", inside).split(","):
            named = find_name(part.strip()[1:], self.inventory.names)
            tokens += [part.strip()] if named else part.split()
        return tokens

    def _value(self, token: str) -> tuple[str, str] | None:
        """The name and the value of a feature, or None if the token is no such thing."""
        if self.is_segment(token):
            return None
        if token.lstrip("-−–")[:1] in ("α", "±") and len(token) > 3:
            raise InputError(
                f"{token} cannot stand here. A variable, as in *[αvoice][-αvoice], belongs in the "
                "pattern of a markedness constraint, and not in its tier."
            )
        match = _VALUE.fullmatch(token)
        if match:
            value = match["value"] or match["text"]
            return match["name"] or match["key"], "-" if value in "−–" else value
        sign, name = token[:1], token[1:]
        if sign in "+-0123456789" and find_name(name, self.inventory.names):
            return name, sign
        is_feature = len(token) > 2 and find_name(token, self.feature_names)
        return (token, "+") if is_feature else None
