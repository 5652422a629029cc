"""How a user writes: which look-alikes, and where the stress marks, tone marks and dots go."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sublex.phonology.notation import DOT, SEGMENT, STRESS, TONE, Notation, Piece, brackets_of
from sublex.phonology.symbols import nfc


@dataclass(frozen=True)
class Habits:
    """Each choice is the one that the user made most often."""

    spellings: dict[str, str] = field(default_factory=dict)  # symbol: how it is typed
    places: dict[str, int] = field(default_factory=dict)  # mark and cluster: segments before it
    style: dict[str, str] = field(default_factory=dict)

    def __or__(self, other: "Habits") -> "Habits":
        return Habits(
            self.spellings | other.spellings, self.places | other.places, self.style | other.style
        )


def cluster_key(kind: str, cluster: Sequence[str], initial: bool, final: bool) -> str:
    return " ".join([kind, *["#"] * initial, *cluster, *["#"] * final])


def observe(notation: Notation, texts: Iterable[str]) -> Habits:
    spellings: Counter[tuple[str, str]] = Counter()
    places: Counter[tuple[str, str]] = Counter()
    style: Counter[tuple[str, str]] = Counter()
    seen: Counter[Piece] = Counter()
    for text in texts:
        pieces = notation.pieces(text)
        seen.update(pieces)
        style["brackets", brackets_of(text)] += 1
        if any(piece.kind != SEGMENT for piece in pieces):
            for key, value in _marks(pieces):
                (places if value.isdigit() else style)[key, value] += 1
            if notation.splitter.separator:
                loose = len(notation.splitter.split(text)) == len(pieces)
                style["loose marks", "yes" * loose] += 1
        if nfc(text) != text:
            style["decomposed", "yes"] += 1
    for piece, count in seen.items():
        spellings[piece.symbol, nfc(piece.typed)] += count
    return Habits(_usual(spellings), {k: int(v) for k, v in _usual(places).items()}, _usual(style))


def _usual(counts: Counter[tuple[str, str]]) -> dict[str, str]:
    return dict(sorted(dict(sorted(counts, key=lambda pair: (counts[pair], pair))).items()))


def _marks(pieces: Sequence[Piece]) -> Iterator[tuple[str, str]]:
    """What each stretch between two nuclei shows about the placing of marks."""
    nuclei = [i for i, piece in enumerate(pieces) if piece.is_nucleus]
    for start, end in zip([-1, *nuclei], [*nuclei, len(pieces)], strict=True):
        stretch = pieces[start + 1 : end]
        initial, final = start < 0, end == len(pieces)
        cluster = [piece.symbol for piece in stretch if piece.kind == SEGMENT]
        kinds = [piece.kind for piece in stretch]
        for i, kind in enumerate(kinds):
            before = kinds[:i].count(SEGMENT)
            if kind != SEGMENT:
                yield cluster_key(kind, cluster, initial, final), str(before)
            if kind == STRESS and cluster:
                yield "stress on nucleus", "yes" * (before == len(cluster))
            if kind == TONE and cluster and final:
                yield "tone after coda", "yes" * (before > 0)
        if not (initial or final):
            yield "dot before stress" if STRESS in kinds else "dots", "yes" * (DOT in kinds)
