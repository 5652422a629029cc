"""The segments of one language. This is the one place where symbols become integers."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, product
from typing import Any, NewType, TypeVar

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.errors import InputError, LimitError, suggestion
from sublex.phonology.chart import PROSODIC, Chart, Features, find_name, specified
from sublex.phonology.symbols import code_points, nfc, parts

# One character a segment, whose code point is the segment's number in the inventory.
# Such strings slice, hash and turn into arrays at the speed of ordinary text.
Word = NewType("Word", str)
Values = tuple[tuple[str, str], ...]  # features with their values, in the order of their names

_Specified = frozenset[tuple[str, str]]  # a segment's features, apart from those that are 0
T = TypeVar("T")

MAX_SEGMENTS = 5_000  # in an inventory
LONGEST_WORD = 100  # segments


def show_values(values: Values) -> str:
    def show(name: str, value: str) -> str:
        name = name.replace(" ", "_")
        return value + name if value in ("+", "-", "0") else f"{name}={value}"

    return "[" + ",".join(show(*item) for item in values) + "]"


class Inventory:
    """Numbers the attested segments from 1, and any others as they turn up. 0 is no segment."""

    def __init__(self, chart: Chart, attested: Iterable[str]) -> None:
        self.chart = chart
        self.symbols = [""]
        self.features: list[Features] = [chart.empty]
        self._numbers: dict[str, int] = {}
        self._tables: dict[Hashable, Any] = {}
        self._keys: dict[str, _Specified] = {}
        self._results: dict[tuple[int, Values], int] = {}
        self._relatives: dict[str, dict[_Specified, str]] = {}
        self.attested = [self.number(symbol) for symbol in sorted(set(attested))]
        used = chain(chart.names, *(sorted(self.features[n]) for n in self.attested))
        self.names = list(dict.fromkeys(used))

    def __len__(self) -> int:
        return len(self.symbols)

    def number(self, symbol: str) -> int:
        if symbol not in self._numbers:
            features = self.chart.features(symbol)
            if features is None:
                raise InputError(
                    f'No features are known for "{nfc(symbol)}" ({code_points(symbol)}).'
                )
            if len(self) > MAX_SEGMENTS:
                raise LimitError(f"There are over {MAX_SEGMENTS:,} different segments.")
            self._numbers[symbol] = len(self)
            self.symbols.append(symbol)
            self.features.append(features)
            self._tables.clear()
        return self._numbers[symbol]

    def word(self, symbols: Iterable[str]) -> Word:
        return Word("".join([chr(self.number(symbol)) for symbol in symbols]))

    def spell(self, word: str) -> list[str]:
        return [self.symbols[ord(segment)] for segment in word]

    def feature(self, name: str) -> str:
        """The chart's name for a feature that a user has named."""
        known = find_name(name, [*self.names, *PROSODIC, "boundary"])
        if known is None:
            raise InputError(f'There is no feature "{name}". {suggestion(name, self.names)}')
        return known

    def values(self, name: str) -> Array:
        return self.remember(name, lambda: np.array([row.get(name, "0") for row in self.features]))

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A table by segment number holds until the next new segment."""
        if key not in self._tables:
            self._tables[key] = compute()
        return self._tables[key]

    def having(self, values: Values) -> Bools:
        """For each segment number, whether the segment has all these values."""
        members = np.arange(len(self)) > 0
        for name, value in values:
            members &= self.values(name) == value
        return members

    def plus(self, name: str) -> Bools:
        """The segments that are [+name], under whichever name the chart has for that feature."""
        return self.remember(
            ("+", name), lambda: self.having(((find_name(name, self.names) or name, "+"),))
        )

    def nuclei(self) -> Bools:
        return self.plus(self.chart.nucleus)

    def distances(self) -> Floats:
        """√(1 + d): d adds 1 for each feature that differs, or 0.25 if either value is 0."""
        total = np.ones((len(self), len(self)))
        for name in self.names:
            values = self.values(name)
            zero = values == "0"
            total += (values != values[:, None]) * np.where(zero | zero[:, None], 0.25, 1)
        np.fill_diagonal(total, 0)
        return np.sqrt(total)

    def difference(self, source: int, product: int) -> Values:
        """The values that turn one segment into another."""
        old, new = self.features[source], self.features[product]
        changed = (n for n in sorted({*old, *new}) if old.get(n, "0") != new.get(n, "0"))
        return tuple((name, new.get(name, "0")) for name in changed)

    def result(self, segment: int, values: Values) -> int:
        """What a segment becomes with these values, or 0 if there is no such segment."""
        if (segment, values) not in self._results:
            self._results[segment, values] = segment and self._find_result(segment, values)
        return self._results[segment, values]

    def results(self, segments: Ints, values: Values) -> Ints:
        table = np.zeros(len(self), segments.dtype)
        for segment in np.flatnonzero(np.bincount(segments.ravel())).tolist():
            table[segment] = self.result(segment, values)
        return table[segments]

    def _find_result(self, segment: int, values: Values) -> int:
        """The segment itself, else one that the language uses, else one that the chart has."""
        wanted = specified({**self.features[segment], **dict(values)})
        if wanted == specified(self.features[segment]):
            return segment
        symbol = self._attested_by_features.get(wanted) or self._relatives_of(segment).get(wanted)
        return self.number(symbol) if symbol else 0

    @cached_property
    def _attested_by_features(self) -> dict[_Specified, str]:
        return self._by_features([self.symbols[n] for n in self.attested])

    def _relatives_of(self, segment: int) -> dict[_Specified, str]:
        symbol = self.symbols[segment]
        if symbol not in self._relatives:
            self._relatives[symbol] = self._by_features(list(self._relative_symbols(symbol)))
        return self._relatives[symbol]

    def _relative_symbols(self, symbol: str) -> Iterator[str]:
        attested = [self.symbols[n] for n in self.attested]
        stress, core, tone = parts(symbol)
        if self.chart.is_nucleus(symbol) and self.chart.kind != "letters":
            stresses = sorted({"", *(parts(other).stress for other in attested)})
            tones = sorted({"", *(parts(other).tone for other in attested)})
            yield from (before + core + after for before, after in product(stresses, tones))
        for other in self.chart.relatives(core, attested):
            yield from (other, stress + other + tone) if stress or tone else (other,)

    def _by_features(self, symbols: Sequence[str]) -> dict[_Specified, str]:
        keyed = ((self._key(symbol), symbol) for symbol in reversed(symbols))
        return {key: symbol for key, symbol in keyed if key}

    def _key(self, symbol: str) -> _Specified:
        if symbol not in self._keys:
            self._keys[symbol] = specified(self.chart.features(symbol) or {})
        return self._keys[symbol]

    def twins(self) -> list[list[str]]:
        """Sets of attested segments that no feature tells apart."""
        groups: dict[_Specified, list[str]] = {}
        for symbol in (self.symbols[n] for n in self.attested):
            groups.setdefault(self._key(symbol), []).append(symbol)
        return [
            group
            for key, group in groups.items()
            if len(group) > 1 and ("boundary", "+") not in key
        ]
