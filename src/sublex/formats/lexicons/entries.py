"""Rows into entries: first as they were typed, then as words, with every problem found at once."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from sublex.errors import place
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row
from sublex.formats.tables.table import Column, InputTable, similarity
from sublex.learners.lexicon import Entry
from sublex.phonology.damage import stray_letters, ungarbled
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.notation import Notation
from sublex.phonology.symbols import code_points, is_boundary, nfc, parts

LONGEST_WORD = 100  # segments
_NOTHING = Word("")


def typed_entry(row: Row, roles: Roles, carried: Mapping[str, Column]) -> Entry:
    base = tidy(row.cell(roles.index("base")))
    derivative = tidy(row.cell(roles.index("derivative")))
    return Entry(
        _NOTHING,
        typed=(base, derivative),
        columns={name: row.cell(column.index) for name, column in carried.items()},
        typed_underlying=_stem(tidy(row.cell(roles.index("underlying"))).strip("/ "), base),
        morphemes=row.cell(roles.index("morphemes")),
        row=row.number,
    )


def tidy(cell: str) -> str:
    """Any run of white space is one space. A line break stays, and is reported."""
    if cell.isprintable() and "  " not in cell:
        return cell
    return "\n".join([" ".join(line.split()) for line in cell.splitlines()])


def _stem(underlying: str, base: str) -> str:
    """Of /bed+en/, the part that the base has. The operations supply the affixes."""
    if not underlying or re.search("[-+=]", base):
        return underlying
    return max(re.split(r"\s*[-+=]\s*", underlying), key=lambda morph: similarity(morph, base))


def texts_of(entries: Iterable[Entry]) -> list[str]:
    """The distinct words, each cut to enough to see that it is too long."""
    return sorted({_clipped(text) for entry in entries for text in _texts(entry)} - {""})


def _clipped(text: str) -> str:
    return text[: 20 * LONGEST_WORD]


def _texts(entry: Entry) -> tuple[str, ...]:
    return (*entry.typed, entry.typed_underlying)


class WordReader:
    """Splits the entries' words into symbols, and knows where the unreadable ones are."""

    def __init__(
        self,
        notation: Notation,
        table: InputTable,
        entries: Sequence[Entry],
        for_model: bool = False,
    ) -> None:
        """`for_model`: the notation is a model's, which no option can change any more."""
        self._for_model = for_model
        self._chart, self._table, self._entries = notation.chart, table, entries
        self._declared = notation.splitter.segments
        self._symbols = {text: notation.symbols(text) for text in texts_of(entries)}
        used = {symbol for symbols in self._symbols.values() for symbol in symbols} - {"\n"}
        self.unknown = {symbol for symbol in used if self._chart.features(symbol) is None}
        self.known = used - self.unknown
        self.readable = {
            text: own
            for text, own in self._symbols.items()
            if _fits(text, own) and self.unknown.isdisjoint(own)
        }

    def entries(self, inventory: Inventory) -> list[Entry]:
        """The entries with their words. A word that cannot be read stays empty."""
        words = {text: inventory.word(symbols) for text, symbols in self.readable.items()}
        return [
            entry._replace(
                base=words.get(entry.typed[0], _NOTHING),
                derivative=words.get(entry.typed[1], _NOTHING),
                underlying=words.get(entry.typed_underlying, _NOTHING),
            )
            for entry in self._entries
        ]

    def _where(self, *rows: int) -> str:
        return place(self._table.sheet.name, *rows)

    def _rows_with(self, symbols: set[str]) -> dict[str, list[int]]:
        found: dict[str, dict[int, None]] = {}
        for entry in self._entries if symbols else ():
            for text in filter(None, _texts(entry)):
                for symbol in symbols.intersection(self._symbols[_clipped(text)]):
                    found.setdefault(parts(symbol)[1], {})[entry.row] = None
        return {symbol: list(found[symbol]) for symbol in sorted(found)}

    def problems(self) -> Iterator[str]:
        misfits = {text for text, own in self._symbols.items() if not _fits(text, own)}
        for entry in self._entries:
            if not entry.typed[0]:
                yield (
                    f"{self._where(entry.row)}: the word is missing. Fill it in, or delete the row."
                )
            for text in (
                sorted(misfits.intersection(map(_clipped, _texts(entry)))) if misfits else ()
            ):
                yield (
                    f"{self._where(entry.row)}: "
                    f"{text[:30]!r} is not one word of 1 to {LONGEST_WORD} "
                    "segments on one line. Correct it, or choose another column."
                )
        if self.unknown:
            yield from self._unknown_symbols()
        yield from self._lost_letters()

    def _lost_letters(self) -> Iterator[str]:
        """Saving in an encoding that lacks a letter leaves a question mark in its place."""
        marks = {mark for mark in "?\ufffd" if mark not in self._declared}
        marks = {mark for mark in marks if not self._chart.lists(mark)}
        damaged = [text for text in self._symbols if not marks.isdisjoint(text)]
        # Where rare letters survive, a question mark that only ever ends a form is punctuation.
        is_unicode = any(max(text, default="") > "\xff" for text in self._symbols)
        if is_unicode and all(marks.isdisjoint(text.removesuffix("?")) for text in damaged):
            return
        wholly = any(set(text) <= {" ", *marks} for text in damaged)
        if wholly or (len(damaged) > 1 and 20 * len(damaged) > len(self._symbols)):
            rows = [e.row for e in self._entries if not marks.isdisjoint("".join(e.typed))]
            option = "" if self._for_model else ' If ? is a segment, add --segments "?".'
            yield (
                f"{self._where(*rows)}: question marks stand where letters were lost in saving. "
                f"Save the original again as CSV UTF-8, or give the workbook itself.{option}"
            )

    def _unknown_symbols(self) -> Iterator[str]:
        by_symbol = self._rows_with(self.unknown)
        affected = {row for rows in by_symbol.values() for row in rows}
        builtin = self._chart.kind == "ipa"
        if builtin and not self._for_model and 5 * len(affected) > len(self._entries):
            yield (
                f"{self._where()} does not look like IPA. If it is ordinary spelling, "
                "add --spelling."
            )
        remedy = "Correct it, or add it to a feature table (--features)."
        if self._for_model:
            kind = "IPA" if builtin else "the segments of its feature table"
            remedy = f"Write it as the training words are written: the model reads {kind}."
        elif builtin:
            remedy = (
                "Correct it, give --features with a row for it, "
                "or add --spelling if this is not IPA."
            )
        for symbol, rows in by_symbol.items():
            yield (
                f"{self._where(*rows)}: "
                f'no features are known for "{nfc(symbol)}" ({code_points(symbol)}). {remedy}'
            )
        if not self._table.header and affected == {self._entries[0].row}:
            remedy = 'name its columns "base" and so on' if self._for_model else "add --header"
            yield f"If {self._where(*affected)} is a header, {remedy}."

    def _damage(self) -> Iterator[str]:
        if garbled := {text: meant for text in self._symbols if (meant := ungarbled(text))}:
            text, meant = min(garbled.items())
            yield (
                f'{self._where_typed(garbled)}: "{text}" looks like "{meant}" read in the wrong '
                "encoding. If so, open the original as UTF-8 and save it again."
            )
        for letter, texts in sorted(stray_letters(self._symbols).items()):
            yield (
                f'{self._where_typed(texts)}: "{min(texts)}" has a letter of another alphabet, '
                f"{unicodedata.name(letter).lower()} ({code_points(letter)}). If that is a slip, "
                "type it again."
            )

    def _where_typed(self, texts: Container[str]) -> str:
        rows = (e.row for e in self._entries if any(_clipped(t) in texts for t in _texts(e)))
        return self._where(*dict.fromkeys(rows))

    def notices(self) -> Iterator[str]:
        if self._chart.kind == "letters":
            yield from self._damage()
        odd = {
            s for s in self.known if is_boundary(s) and s not in "-=+#" and not self._chart.lists(s)
        }
        for symbol, rows in self._rows_with(odd.difference(self._declared)).items():
            remedy = "If it is not, give each word a cell and a row of its own."
            if symbol == "?":
                remedy = "If a letter was lost in saving, save the original again as UTF-8."
            yield (
                f"{self._where(*rows)}: kept the {unicodedata.name(symbol, 'sign').lower()} "
                f'"{symbol}" as part of the '
                f"word. {remedy}"
            )


def _fits(text: str, symbols: Sequence[str]) -> bool:
    return 0 < len(symbols) <= LONGEST_WORD and "\n" not in text
