"""The cells of a table as words, with every problem found at once."""

import unicodedata
from collections.abc import Iterable, Iterator

from sublex.errors import place
from sublex.phonology.notation import Notation
from sublex.phonology.symbols import code_points, is_boundary, nfc, parts

MAX_SEGMENTS = 100  # in one word
_MAX_CHARACTERS = 20 * MAX_SEGMENTS
_USUAL_BOUNDARIES = "-= +~#"


def tidy(cell: str) -> str:
    """Any run of white space is one space. A line break stays, and is reported."""
    return "\n".join(" ".join(line.split()) for line in cell.splitlines())


def clipped(text: str) -> str:
    """Enough of a cell to see that it is too long."""
    return text[:_MAX_CHARACTERS]


class WordReader:
    """Splits typed words into symbols, and remembers where the unreadable ones were."""

    def __init__(self, notation: Notation, name: str, cells: Iterable[tuple[int, str]]) -> None:
        self._notation, self._name = notation, name
        self._cells = list(cells)
        self.symbols = {
            text: notation.symbols(clipped(text)) for text in {text for _, text in self._cells}
        }
        used = {symbol for symbols in self.symbols.values() for symbol in symbols} - {"\n"}
        self.unknown = {symbol for symbol in used if notation.chart.features(symbol) is None}
        self.known = used - self.unknown

    def is_readable(self, text: str) -> bool:
        own = self.symbols[text]
        return 0 < len(own) <= MAX_SEGMENTS and self.unknown.isdisjoint(own) and "\n" not in text

    def _rows_with(self, symbols: set[str]) -> dict[str, list[int]]:
        found: dict[str, dict[int, None]] = {}
        for row, text in self._cells if symbols else ():
            for symbol in symbols.intersection(self.symbols[text]):
                found.setdefault(parts(symbol)[1], {})[row] = None
        return {symbol: list(found[symbol]) for symbol in sorted(found)}

    def problems(self) -> Iterator[str]:
        for row, text in self._cells:
            if not text or "\n" in text:
                yield f"{place(self._name, row)}: a cell is empty, or has several lines. Put one word in it."
            elif not 0 < len(self.symbols[text]) <= MAX_SEGMENTS:
                yield (
                    f'{place(self._name, row)}: "{text[:30]}" is not a word of 1 to {MAX_SEGMENTS} '
                    "segments, which is the limit. Correct it, or choose another column."
                )
        if not self.unknown:
            return
        builtin = self._notation.chart.kind == "ipa"
        affected = sum(not self.unknown.isdisjoint(own) for own in self.symbols.values())
        if builtin and 5 * affected > len(self.symbols):
            yield (
                f"{self._name} does not look like IPA. If it is ordinary spelling, add --spelling."
            )
        remedy = (
            "Correct it, give --features with a row for it, or add --spelling if this is not IPA."
        )
        for symbol, rows in self._rows_with(self.unknown).items():
            yield (
                f'{place(self._name, *rows)}: no features are known for "{nfc(symbol)}" '
                f"({code_points(symbol)}). "
                f"{remedy if builtin else 'Correct it, or add it to a feature table (--features).'}"
            )

    def notices(self) -> Iterator[str]:
        odd = {
            s
            for s in self.known
            if is_boundary(s) and s not in _USUAL_BOUNDARIES and not self._notation.chart.lists(s)
        }
        for symbol, rows in self._rows_with(odd).items():
            name = unicodedata.name(symbol, "sign").lower()
            yield (
                f"{place(self._name, *rows)}: "
                f'kept the {name} "{symbol}" as a boundary within the word.'
            )
