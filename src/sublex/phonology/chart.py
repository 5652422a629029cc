"""Feature charts: the features of any symbol that a transcription may use."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import ClassVar

from sublex.phonology.symbols import TONE_ACCENTS, canonical, is_boundary, nfc, parts

Features = Mapping[str, str]  # a feature that is not listed has the value "0"

PROSODIC = ("stress", "primary_stress", "tone")
_STRESS = {"ˈ": {"stress": "+", "primary_stress": "+"}, "ˌ": {"stress": "+"}, "": {}}
_SYNONYMS = (
    ("syllabic", "syll", "syl"),
    ("consonantal", "cons"),
    ("sonorant", "son"),
    ("continuant", "cont"),
    ("delayed_release", "delrel", "del_rel"),
    ("approximant", "approx"),
    ("nasal", "nas"),
    ("voice", "voi", "voiced"),
    ("spread_gl", "sg", "spread_glottis"),
    ("constricted_gl", "cg", "constr_gl"),
    ("labial", "lab"),
    ("coronal", "cor"),
    ("dorsal", "dor", "dors"),
    ("anterior", "ant"),
    ("distributed", "distr"),
    ("strident", "strid"),
    ("lateral", "lat"),
    ("high", "hi"),
    ("low", "lo"),
    ("diphthong", "diph"),
    ("stress", "stressed"),
)


def find_name(name: str, names: Iterable[str]) -> str | None:
    """The chart's own name for a feature, whatever its letter case or abbreviation."""
    names = list(names)
    if name in names:
        return name
    by_spelling = {_plain(known): known for known in names} | {known: known for known in names}
    synonyms = next((group for group in _SYNONYMS if _plain(name) in group), ())
    spellings = (name, _plain(name), *synonyms)
    return next((by_spelling[key] for key in spellings if key in by_spelling), None)


def _plain(name: str) -> str:
    return name.casefold().replace(" ", "_")


def specified(features: Features) -> frozenset[tuple[str, str]]:
    return frozenset((name, value) for name, value in features.items() if value != "0")


class Chart:
    """A feature table. Stress, tone and boundaries need no rows of their own."""

    kind: ClassVar[str] = "table"

    def __init__(
        self,
        rows: Mapping[str, Features],
        empty: Features | None = None,
        nucleus: str = "syllabic",
        diacritics: Mapping[str, Features] | None = None,
        synonyms: Mapping[str, str] | None = None,
    ) -> None:
        self.rows = dict(rows)
        self.diacritics = dict(diacritics or {})  # the values that each mark sets
        self.synonyms = synonyms  # if None, other spellings of a sound are other segments
        self.empty = dict(empty or {})  # prices insertion and deletion
        self.names = list(dict.fromkeys(chain.from_iterable(rows.values())))
        self.nucleus = find_name(nucleus, self.names) or nucleus
        self._by_spelling = self._spellings()

    def _spellings(self) -> dict[str, str]:
        """Look-alikes are one segment, unless the table gives them different features."""
        symbols: dict[str, str] = {}
        for symbol, row in sorted(self.rows.items()):
            first = symbols.setdefault(canonical(symbol), symbol)
            symbols[nfc(symbol)] = first if self.rows[first] == row else symbol
        return symbols

    def symbol(self, typed: str) -> str:
        """The one name under which a typed segment is known."""
        listed = self._by_spelling.get(nfc(typed)) or self._by_spelling.get(canonical(typed))
        return listed or canonical(typed)

    def lists(self, typed: str) -> bool:
        return self.symbol(typed) in self.rows

    def features(self, symbol: str) -> Features | None:
        if symbol in self.rows:
            return self.rows[symbol]
        if is_boundary(symbol):
            return {"boundary": "+"}
        stress, core, tone = parts(symbol)
        features = self.core_features(core)
        if features is None:
            return None
        melody = "".join(TONE_ACCENTS.get(mark, mark) for mark in tone).replace("0", "∅")
        return {**features, **_STRESS[stress], **({"tone": melody} if tone else {})}

    def core_features(self, core: str) -> Features | None:
        return self.rows.get(self.symbol(core))

    def is_nucleus(self, symbol: str) -> bool:
        return (self.features(symbol) or {}).get(self.nucleus) == "+"

    def unstressed(self, symbol: str) -> str:
        _, core, tone = parts(symbol)
        plain = core + tone
        return plain if self.features(plain) else symbol

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        """The cores that a change of features may lead to, beyond the language's own."""
        yield from sorted(self.rows)
