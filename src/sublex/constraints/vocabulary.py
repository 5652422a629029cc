"""What the names inside a constraint mean in one language: features, segments and shorthands."""

import re
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from sublex.constraints.segments import SegmentSet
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
        names = [*["stress"] * bool(stress), *(OWN_FEATURE[mark] for mark in core[1:])]
        own = ((self.inventory.feature(name), "+") for name in names)
        return SegmentSet(((self._chart.nucleus, "+" if core[0] == "V" else "-"), *own))

    def symbols(self, text: str) -> list[str]:
        """A run of letters is one segment if the language has it, and is split otherwise."""
        return [self._chart.symbol(text)] if self.is_segment(text) else self._unspaced.symbols(text)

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
        """The meaning of what stands between square brackets."""
        negated = inside.startswith("^")
        values, positions, symbols = [], [], []
        for item in self._items(inside[negated:]):
            if (pair := self._value(item)) is None:
                symbols += self.symbols(item)
            elif pair[0].lower() in POSITIONS and not find_name(pair[0], self.inventory.names):
                positions.append((pair[0].lower(), pair[1] == "+"))
            else:
                values.append((self.inventory.feature(pair[0]), pair[1]))
        if negated and positions:
            raise InputError(
                f"[{inside}] negates a syllable position. Write [-coda], not [^+coda]."
            )
        listed = tuple(symbols) if symbols or not (values or positions) else None
        return SegmentSet(tuple(values), listed, tuple(positions), negated)

    def misspelt_feature(self, inside: str) -> str | None:
        """A run of letters between square brackets that was surely meant as a feature."""
        for item in self._items(inside.removeprefix("^")):
            if not re.fullmatch("[A-Za-z_]{3,}", item) or self._value(item):
                continue
            symbols = self.symbols(item)
            if len(symbols) == 1:
                continue
            is_close = get_close_matches(item.lower(), map(str.lower, self.feature_names), 1, 0.7)
            kinds = {self._chart.is_nucleus(symbol) for symbol in symbols}
            is_list = len(set(symbols)) == len(symbols) and (len(kinds) == 1 or len(symbols) < 5)
            if (is_close and len(kinds) > 1) or not is_list:
                return item
        return None

    @property
    def feature_names(self) -> list[str]:
        return [*self.inventory.names, *POSITIONS]

    def _items(self, inside: str) -> list[str]:
        """Items are parted by commas or spaces, but a feature's name may have a space in it."""
        items: list[str] = []
        inside = re.sub(r"(?<=[a-z]{3})\+(?=[a-z]{3})", ",+", inside)
        for part in re.sub(r"([-+−–])\s+(?=\w\w)", r"\1", inside).split(","):
            named = find_name(part.strip()[1:], self.inventory.names)
            items += [part.strip()] if named else part.split()
        return items

    def _value(self, item: str) -> tuple[str, str] | None:
        if self.is_segment(item):
            return None
        if item.lstrip("-−–")[:1] in ("α", "±") and len(item) > 3:
            raise InputError(
                f"{item} cannot stand here. A variable, as in *[αvoice][-αvoice], belongs in the "
                "pattern of a markedness constraint, and not in its tier."
            )
        if match := _VALUE.fullmatch(item):
            value = match["value"] or match["text"]
            return match["name"] or match["key"], "-" if value in "−–" else value
        if item[0] in "+-0123456789" and find_name(item[1:], self.inventory.names):
            return item[1:], item[0]
        is_feature = len(item) > 2 and find_name(item, self.feature_names)
        return (item, "+") if is_feature else None
