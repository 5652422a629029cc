"""Words in and out of text, in the user's own way of writing."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from sublex.phonology.arpabet import arpabet_chart, is_arpabet
from sublex.phonology.chart import Chart
from sublex.phonology.habits import Habits, observe
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.ipa import ipa_chart
from sublex.phonology.letters import letter_chart
from sublex.phonology.notation import Notation
from sublex.phonology.splitting import choose_splitter
from sublex.phonology.vowels import alternating_vowels
from sublex.phonology.writing import Writer


def choose_notation(
    texts: Sequence[str], chart: Chart | None, spelling: bool = False, segments: Sequence[str] = ()
) -> Notation:
    """Decide once for a file how its words are split and where their features come from."""
    splitter = choose_splitter(texts, spelling, [*segments, *(chart.rows if chart else ())])
    if chart and chart.nucleus in chart.names:
        return Notation(splitter, chart)
    if chart:
        return Notation(splitter, _with_nuclei(chart, [splitter.split(text) for text in texts]))
    if spelling:
        return Notation(splitter, letter_chart(map(splitter.split, texts)))
    pieces = " ".join(texts[:1000]).split()
    if splitter.separator and 2 * sum(map(is_arpabet, pieces)) > len(pieces):
        return Notation(splitter, arpabet_chart())
    return Notation(splitter, ipa_chart())


def _with_nuclei(chart: Chart, words: Sequence[Sequence[str]]) -> Chart:
    """Add the syllabic feature to a table that has none: from the IPA, else from the words."""
    ipa = ipa_chart()
    if all(ipa.features(ipa.symbol(symbol)) for symbol in chart.rows):
        vowels = {symbol for symbol in chart.rows if ipa.is_nucleus(ipa.symbol(symbol))}
    else:
        vowels = set(map(chart.symbol, alternating_vowels(set(map(tuple, words)))))
    rows = {
        symbol: {**row, chart.nucleus: "+" if symbol in vowels else "-"}
        for symbol, row in chart.rows.items()
    }
    return Chart(rows, chart.empty, chart.nucleus)


class Transcription:
    def __init__(self, notation: Notation, attested: Iterable[str], habits: Habits) -> None:
        self.notation = notation
        self.inventory = Inventory(notation.chart, attested)
        self.habits = habits

    def read(self, text: str) -> Word:
        return self.inventory.word(self.notation.symbols(text))

    def write(self, words: Iterable[str], like: str = "") -> list[str]:
        """The words as the user would type them. Where `like` is typed otherwise, it decides."""
        return list(map(self.writer(like), words))

    def writer(self, like: str = "") -> Callable[[str], str]:
        if like and not self._is_usual(like):
            habits = observe(self.notation, {like: self.notation.pieces(like)})
            return Writer(self.notation, self.inventory, self.habits | habits)
        return self._writer

    def show(self, segments: str) -> str:
        """Part of a word, such as an affix, with any marks next to their nuclei."""
        return self._writer.separator.join(map(self._writer.whole, self.inventory.spell(segments)))

    def _is_usual(self, text: str) -> bool:
        return self._writer(self.read(text)) == text

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self.notation, self.inventory, self.habits)
