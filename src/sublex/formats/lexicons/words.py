"""The words of a table: from their text to symbols, and from symbols to segments."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

from sublex.formats.lexicons.entries import TypedEntry
from sublex.learners.lexicon import Entry
from sublex.phonology.damage import ungarbled
from sublex.phonology.habits import observe
from sublex.phonology.inventory import LONGEST_WORD, Inventory, Word
from sublex.phonology.notation import Notation, Piece
from sublex.phonology.transcription import Transcription

_LONGEST_TEXT = 20 * LONGEST_WORD  # letters, which are enough to see that a word is too long


def clipped(text: str) -> str:
    return text[:_LONGEST_TEXT]


def texts_of(entries: Iterable[TypedEntry]) -> list[str]:
    """The distinct words."""
    texts = set(chain.from_iterable(entry.texts for entry in entries))
    return sorted(set(map(clipped, texts)) - {""})


class TypedWords:
    """The words of some entries, each split once."""

    def __init__(self, notation: Notation, entries: Sequence[TypedEntry]) -> None:
        self.notation = notation
        self.entries = entries
        self.pieces = {text: notation.pieces(text) for text in texts_of(entries)}
        self.symbols = {text: notation.dock(pieces) for text, pieces in self.pieces.items()}
        used = set(chain.from_iterable(self.symbols.values())) - {"\n"}
        self.unknown = {symbol for symbol in used if notation.chart.features(symbol) is None}
        self.known = used - self.unknown
        self.misshapen: set[str] = set()  # empty, too long, or on several lines
        self.readable: list[str] = []
        for text, symbols in self.symbols.items():
            if "\n" in text or not 0 < len(symbols) <= LONGEST_WORD:
                self.misshapen.add(text)
            elif self.unknown.isdisjoint(symbols):
                self.readable.append(text)

    @cached_property
    def garbled(self) -> set[str]:
        """Those that look like UTF-8 which was read in an older encoding. Outside spelling, that
        would have left unknown symbols."""
        if self.notation.chart.kind != "letters" and not self.unknown:
            return set()
        return set(filter(ungarbled, self.symbols))

    def by_text(self, inventory: Inventory) -> dict[str, Word]:
        """Those that can be read."""
        return {text: inventory.word(self.symbols[text]) for text in self.readable}

    def read(self, inventory: Inventory) -> list[Entry]:
        """The entries with their words. A word that cannot be read stays empty."""
        words = self.by_text(inventory)
        return [typed.entry(words) for typed in self.entries]


def transcription_of(notation: Notation, tables: Sequence[TypedWords]) -> Transcription:
    """The segments that these tables use, and the way that they write them."""
    segments: set[str] = set()
    pieces: dict[str, list[Piece]] = {}
    for words in tables:
        segments |= words.known
        pieces |= {text: words.pieces[text] for text in words.readable}
    return Transcription(notation, segments, observe(notation, pieces))
