"""How a user writes: which look-alikes, and where the stress marks, tone marks and dots go."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

from sublex.phonology.notation import DOT, SEGMENT, STRESS, TONE, Notation, Piece
from sublex.phonology.symbols import brackets_of, nfc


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
    """A mark, and the consonants among which it stands, with # for an edge of the word."""
    return " ".join([kind, *(["#"] if initial else []), *cluster, *(["#"] if final else [])])


def observe(notation: Notation, words: Mapping[str, Sequence[Piece]]) -> Habits:
    """`words` has the pieces of each text."""
    places: Counter[tuple[str, str]] = Counter()
    style = Counter(("brackets", brackets_of(text)) for text in words)
    uses = Counter(chain.from_iterable(words.values()))
    marks = {piece for piece in uses if piece.kind != SEGMENT}
    for text, pieces in words.items():
        if marks and not marks.isdisjoint(pieces):
            for key, value in _marks(pieces):
                (places if value.isdigit() else style)[key, value] += 1
            if notation.splitter.separator:
                is_loose = len(notation.splitter.split(text)) == len(pieces)
                style["loose marks", _flag(is_loose)] += 1
        if nfc(text) != text:
            style["decomposed", _flag(True)] += 1
    spellings: Counter[tuple[str, str]] = Counter()
    for piece, count in uses.items():
        spellings[piece.symbol, nfc(piece.typed)] += count
    usual_places = {key: int(value) for key, value in _usual(places).items()}
    return Habits(_usual(spellings), usual_places, _usual(style))


def _flag(is_so: bool) -> str:
    return "yes" if is_so else ""


def _usual(counts: Counter[tuple[str, str]]) -> dict[str, str]:
    """The commonest value of each key."""
    rarest_first = sorted(counts, key=lambda choice: (counts[choice], choice))
    commonest = dict(rarest_first)
    return dict(sorted(commonest.items()))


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
                yield "stress on nucleus", _flag(before == len(cluster))
            if kind == TONE and cluster and final:
                yield "tone after coda", _flag(before > 0)
        if not (initial or final):
            yield "dot before stress" if STRESS in kinds else "dots", _flag(DOT in kinds)
