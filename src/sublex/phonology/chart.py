"""Feature charts: the features of any symbol that a transcription may use."""

from collections.abc import Iterable, Iterator, Mapping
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
    known = {own.casefold().replace(" ", "_"): own for own in names} | {own: own for own in names}
    plain = name.casefold().replace(" ", "_")
    synonyms = next((group for group in _SYNONYMS if plain in group), ())
    return next((known[key] for key in (name, plain, *synonyms) if key in known), None)


def specified(features: Features) -> frozenset[tuple[str, str]]:
    return frozenset(item for item in features.items() if item[1] != "0")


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
        self.names = list(dict.fromkeys(name for row in rows.values() for name in row))
        self.nucleus = find_name(nucleus, self.names) or nucleus
        self._own = self._own_symbols()

    def _own_symbols(self) -> dict[str, str]:
        """Look-alikes are one segment, unless the table gives them different features."""
        own: dict[str, str] = {}
        for symbol, row in sorted(self.rows.items()):
            first = own.setdefault(canonical(symbol), symbol)
            own[nfc(symbol)] = first if self.rows[first] == row else symbol
        return own

    def symbol(self, typed: str) -> str:
        """The one name under which a typed segment is known."""
        return self._own.get(nfc(typed)) or self._own.get(canonical(typed)) or canonical(typed)

    def lists(self, typed: str) -> bool:
        return self.symbol(typed) in self.rows

    def features(self, symbol: str) -> Features | None:
        if symbol in self.rows:
            return self.rows[symbol]
        if is_boundary(symbol):
            return {"boundary": "+"}
        stress, core, tone = parts(symbol)
        if (features := self.core_features(core)) is None:
            return None
        melody = "".join(TONE_ACCENTS.get(mark, mark) for mark in tone).replace("0", "∅")
        return {**features, **_STRESS[stress], **({"tone": melody} if tone else {})}

    def core_features(self, core: str) -> Features | None:
        return self.rows.get(self.symbol(core))

    def is_nucleus(self, symbol: str) -> bool:
        return (self.features(symbol) or {}).get(self.nucleus) == "+"

    def unstressed(self, symbol: str) -> str:
        plain = "".join(parts(symbol)[1:])
        return plain if self.features(plain) else symbol

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        """The cores that a change of features may lead to, beyond the language's own."""
        yield from sorted(self.rows)
