"""What the learners are given, and what every model gives back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sublex.constraints.constraint import Constraint
from sublex.constraints.forms import Forms
from sublex.learners.tableau import Tableau
from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription
from sublex.phonology.words import Words

BATCH = 5_000  # wugs at a time, which bounds memory


class Entry(NamedTuple):
    """One row of a lexicon, a list of wugs or a table of responses."""

    base: Word
    derivative: Word = Word("")
    weight: float = 1.0  # of a pair, or the speakers' response
    typed: tuple[str, str] = ("", "")  # the base and the derivative as the user wrote them
    columns: Mapping[str, str] = {}  # the row's other named cells
    underlying: Word = Word("")  # if it is not the base
    morphemes: str = ""
    row: int = 0
    typed_underlying: str = ""

    @property
    def pair(self) -> tuple[Word, Word]:
        return self.base, self.derivative

    def word(self, attributes: Sequence[str]) -> tuple[str, ...]:
        """Rows with one base are one word, unless they differ in one of these too."""
        return (self.base, self.underlying, self.morphemes, *(self.columns[a] for a in attributes))


class Placed(NamedTuple):
    entry: Entry
    home: str  # its sublexicon or class, or "" if it has none…
    note: str  # …for this reason


def amount(total: float) -> float:
    """A weighted count, as an integer if it is whole."""
    rounded = round(float(total), 9)
    return int(rounded) if rounded.is_integer() else rounded


def as_shares(entries: Sequence[Entry], attributes: Sequence[str]) -> list[Entry]:
    """Counts become each word's proportions, so a frequent word weighs no more than a rare one."""
    words = [entry.word(attributes) for entry in entries]
    totals = dict.fromkeys(words, 0.0)
    for word, weight in sorted(zip(words, (entry.weight for entry in entries), strict=True)):
        totals[word] += weight
    return [
        entry._replace(weight=entry.weight / totals[word])
        for entry, word in zip(entries, words, strict=True)
    ]


@dataclass(frozen=True)
class Lexicon:
    transcription: Transcription
    entries: list[Entry]
    attributes: tuple[str, ...] = ()  # the columns that may predict a word's class
    cells: tuple[str, str] = ("base", "derivative")
    skipped: list[tuple[Entry, str]] = field(default_factory=list)  # with the reason

    def in_order(self) -> list[Entry]:
        """The entries in an order that does not depend on the rows'."""

        def key(entry: Entry) -> tuple[object, ...]:
            attributes = [entry.columns[name] for name in self.attributes]
            return entry.base, entry.derivative, entry.weight, attributes

        return sorted(self.entries, key=key)

    def account(self, placed: Iterable[tuple[Entry, str, str]]) -> list["Trained"]:
        """Every row with its home, or the reason that it has none, in the order of the words."""
        rows = [Trained(*entry.typed, "", reason, entry.columns) for entry, reason in self.skipped]
        for entry, home, note in placed:
            underlying = entry.typed_underlying
            rows.append(
                Trained(
                    *entry.typed,
                    home,
                    note,
                    entry.columns,
                    entry.weight,
                    underlying,
                    entry.morphemes,
                )
            )

        def key(row: Trained) -> tuple[object, ...]:
            columns = list(row.columns.values())
            return row.base, row.derivative, row.home, row.note, columns, row.weight or 0

        return sorted(rows, key=key)


def base_forms(
    transcription: Transcription, entries: Sequence[Entry], attributes: Sequence[str]
) -> Forms:
    words = Words.of(transcription.inventory, [entry.base for entry in entries])
    columns = {}
    for name in attributes:
        columns[name] = [entry.columns[name] for entry in entries]
    return Forms(words, columns)


class Trained(NamedTuple):
    """What became of one row of the lexicon."""

    base: str
    derivative: str
    home: str  # its sublexicon or class, or "" if it has none
    note: str = ""  # why it has none
    columns: Mapping[str, str] = {}
    weight: float | None = None  # none if the row is not a pair
    underlying: str = ""
    morphemes: str = ""


class Outcome(NamedTuple):
    derivative: Word
    probability: float
    source: str  # the operation or class that gives it


class Prediction(NamedTuple):
    wug: Entry
    outcomes: list[Outcome]  # the most probable first; none if no operation fits

    @property
    def attested(self) -> float | None:
        """The probability of the entry's own derivative, if the model can make it."""
        for outcome in self.outcomes:
            if outcome.derivative == self.wug.derivative:
                return outcome.probability
        return None


@dataclass(kw_only=True)
class Learned(ABC):
    """What the two kinds of model share."""

    transcription: Transcription
    constraints: list[Constraint]
    attributes: tuple[str, ...]
    cells: tuple[str, str]
    training: list[Trained]
    settings: dict[str, Any]
    notices: list[str]

    @abstractmethod
    def outcomes(self, wugs: Sequence[Entry]) -> Iterator[list[Outcome]]: ...

    @abstractmethod
    def tableaux(self, wugs: Sequence[Entry]) -> Iterator[Tableau]: ...

    def lexicon(self) -> Lexicon:
        """The pairs that the model was trained on."""
        read = self.transcription.read
        entries = [
            Entry(
                base=read(row.base),
                derivative=read(row.derivative),
                weight=row.weight,
                typed=(row.base, row.derivative),
                columns=row.columns,
                underlying=read(row.underlying),
                morphemes=row.morphemes,
                typed_underlying=row.underlying,
            )
            for row in self.training
            if row.weight is not None
        ]
        return Lexicon(self.transcription, entries, self.attributes, self.cells)

    def homes(self) -> list[str]:
        """The sublexicon or class of each entry of `lexicon()`, or "" if it has none."""
        return [row.home for row in self.training if row.weight is not None]

    def predict(self, wugs: Sequence[Entry]) -> Iterator[Prediction]:
        for start in range(0, len(wugs), BATCH):
            batch = wugs[start : start + BATCH]
            yield from map(Prediction, batch, self.outcomes(batch))
