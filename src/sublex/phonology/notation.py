"""Reading typed words as symbols, with stress and tone docked on their nuclei."""

from collections.abc import Sequence
from typing import NamedTuple

from sublex.phonology.chart import Chart
from sublex.phonology.splitting import APOSTROPHES, Splitter
from sublex.phonology.symbols import TONE_MARKS, brackets_of, canonical

SEGMENT, STRESS, TONE, DOT = "segment", "stress", "tone", "dot"


class Piece(NamedTuple):
    kind: str  # a tone that is written before its syllable is placed like STRESS
    typed: str
    symbol: str
    is_nucleus: bool = False


class Notation:
    def __init__(self, splitter: Splitter, chart: Chart) -> None:
        self.splitter = splitter
        self.chart = chart
        self._pieces: dict[str, list[Piece]] = {}

    def pieces(self, text: str) -> list[Piece]:
        pieces = []
        for typed in self.splitter.split(text[1:-1] if brackets_of(text) else text):
            pieces += self._pieces.get(typed) or self._classify(typed)
        return pieces

    def _classify(self, typed: str) -> list[Piece]:
        if self.splitter.spelling or self.chart.lists(typed):
            self._pieces[typed] = [self._segment(typed)]
        else:
            self._pieces[typed] = list(map(self._piece, self.splitter.peel(typed)))
        return self._pieces[typed]

    def _piece(self, typed: str) -> Piece:
        if typed in self.splitter.stress_marks:
            return Piece(STRESS, typed, "ˈ" if typed in APOSTROPHES else typed)
        if typed[0] in TONE_MARKS:
            kind = STRESS if typed in self.splitter.leading_tones else TONE
            return Piece(kind, typed, canonical(typed))
        return Piece(DOT, typed, typed) if typed == "." else self._segment(typed)

    def _segment(self, typed: str) -> Piece:
        ejective = (
            self.splitter.ejectives and not self.splitter.spelling and not self.chart.lists(typed)
        )
        symbol = self.chart.symbol(typed.replace("'", "ʼ").replace("’", "ʼ") if ejective else typed)
        return Piece(SEGMENT, typed, symbol, self.chart.is_nucleus(symbol))

    def symbols(self, text: str) -> list[str]:
        return self.dock(self.pieces(text))

    def dock(self, pieces: Sequence[Piece]) -> list[str]:
        """Stress goes to the next nucleus and tone to the last. A mark with nowhere to go stays
        a symbol of its own, which no chart knows, so that it is reported."""
        symbols = [piece.symbol for piece in pieces if piece.kind == SEGMENT]
        if len(symbols) == len(pieces):
            return symbols
        hosts = [piece.is_nucleus for piece in pieces if piece.kind == SEGMENT]
        at, stray = 0, []  # `at` is the next segment
        for piece in pieces:
            if piece.kind == SEGMENT:
                at += 1
            elif piece.kind != DOT:
                is_tone = piece.symbol[0] in TONE_MARKS
                forward = piece.kind == STRESS and (at < len(symbols) or not is_tone)
                way = range(at, len(symbols)) if forward else range(at - 1, -1, -1)
                host = next((i for i in way if hosts[i]), way[0] if way else None)
                if host is None:
                    stray.append(piece.symbol)
                elif is_tone:
                    symbols[host] = self.chart.symbol(symbols[host] + piece.symbol)
                else:
                    symbols[host] = self.chart.symbol(piece.symbol + symbols[host])
        return symbols + stray
