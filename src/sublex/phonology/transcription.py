"""Words in and out of text, in the user's own way of writing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from sublex.phonology.chart import Chart
from sublex.phonology.habits import Habits, cluster_key, observe
from sublex.phonology.inventory import Inventory, Word
from sublex.phonology.ipa import arpabet_chart, ipa_chart, is_arpabet
from sublex.phonology.letters import find_vowels, letter_chart
from sublex.phonology.notation import DOT, STRESS, TONE, Notation
from sublex.phonology.prosody import NUCLEI, onset_start, roles
from sublex.phonology.splitting import choose_splitter
from sublex.phonology.symbols import TONE_ACCENTS, canonical, nfc, nfd, parts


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
    pieces = [piece for text in texts[:1000] for piece in text.split()]
    if splitter.separator and 2 * sum(map(is_arpabet, pieces)) > len(pieces):
        return Notation(splitter, arpabet_chart())
    return Notation(splitter, ipa_chart())


def _with_nuclei(chart: Chart, words: Sequence[Sequence[str]]) -> Chart:
    """Add the syllabic feature to a table that has none: from the IPA, else from the words."""
    ipa = ipa_chart()
    if all(ipa.features(ipa.symbol(symbol)) for symbol in chart.rows):
        vowels = {symbol for symbol in chart.rows if ipa.is_nucleus(ipa.symbol(symbol))}
    else:
        vowels = set(map(chart.symbol, find_vowels(words)))
    rows = {s: {**row, chart.nucleus: "+" if s in vowels else "-"} for s, row in chart.rows.items()}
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
            return _Writer(self, self.habits | observe(self.notation, [like]))
        return self._writer

    def show(self, segments: str) -> str:
        """Part of a word, such as an affix, with any marks next to their nuclei."""
        return self._writer.separator.join(map(self._writer.whole, self.inventory.spell(segments)))

    def _is_usual(self, text: str) -> bool:
        return self._writer(self.read(text)) == text

    @cached_property
    def _writer(self) -> "_Writer":
        return _Writer(self, self.habits)


class _Writer(dict[int, str]):
    """Writes words. As a dictionary, it has each segment's text, for `str.translate`."""

    def __init__(self, transcription: Transcription, habits: Habits) -> None:
        self.inventory = transcription.inventory
        self.chart = transcription.notation.chart
        self.spelling = transcription.notation.splitter.spelling
        self.separator = transcription.notation.splitter.separator
        self.leading_tones = set(map(canonical, transcription.notation.splitter.leading_tones))
        self.habits = habits
        self.style = habits.style
        self.normalise = nfd if self.style.get("decomposed") else nfc
        self.brackets = self.style.get("brackets", "")
        self._roles = ""

    def __missing__(self, segment: int) -> str:
        return self.setdefault(
            segment, self.whole(self.inventory.symbols[segment]) + self.separator
        )

    def __call__(self, word: str) -> str:
        if self.habits.places:
            text = self._with_marks(word)
        else:
            text = word.translate(self).rstrip(self.separator or " ")
        if self.spelling or self.style.get("decomposed"):
            text = self.normalise(text)
        return self.brackets[0] + text + self.brackets[1] if self.brackets else text

    def whole(self, symbol: str) -> str:
        return "".join(self._typed(symbol))

    def _typed(self, symbol: str) -> tuple[str, str, str]:
        """The stress mark, segment and tone mark as they are typed."""
        spell = self.habits.spellings.get
        if symbol in self.habits.spellings or symbol in self.chart.rows or self.spelling:
            return "", spell(symbol, nfc(symbol)), ""
        stress, core, tone = parts(symbol)
        accents = "".join(mark for mark in tone if mark in TONE_ACCENTS)
        plain, tone = spell(core, core), tone.replace(accents, "")
        segment = spell(core + accents) or nfc(plain[:1] + accents + plain[1:])
        if tone in self.leading_tones:
            return spell(tone, tone) + spell(stress, stress), segment, ""
        return spell(stress, stress), segment, spell(tone, tone)

    def _with_marks(self, word: str) -> str:
        if len(self._roles) != len(self.inventory):
            self._roles = "".join(map(chr, roles(self.inventory)))
        shape = word.translate(self._roles)
        typed = [self._typed(symbol) for symbol in self.inventory.spell(word)]
        before = [""] * (len(word) + 1)  # the marks that precede each segment
        after = [""] * len(word)
        loose = self.separator * bool(self.style.get("loose marks"))
        hosts = [i for i, role in enumerate(shape) if role in NUCLEI or typed[i][0] or typed[i][2]]
        for left, right in zip([-1, *hosts], [*hosts, len(word)], strict=True):
            tone = typed[left][2] if left >= 0 else ""
            stress = typed[right][0] if right < len(word) else ""
            for kind, at in self._places(word, shape, left + 1, right, bool(stress)):
                if kind == TONE and tone:
                    after[at - 1] += loose + tone
                elif kind != TONE:
                    before[at] += "." + self.separator if kind == DOT else stress + loose
        pieces = (b + t[1] + a for b, t, a in zip(before, typed, after, strict=False))
        return self.separator.join(pieces)

    def _places(
        self, word: str, shape: str, start: int, end: int, stressed: bool
    ) -> Iterator[tuple[str, int]]:
        """Where the marks go in the cluster between two nuclei."""
        cluster = self.inventory.spell(word[start:end])
        initial, final = start == 0, end == len(word)

        def seen(*kinds: str, otherwise: int) -> int:
            keys = (cluster_key(kind, cluster, initial, final) for kind in kinds)
            return next((self.habits.places[k] for k in keys if k in self.habits.places), otherwise)

        onset = 0 if initial else len(cluster) if final else onset_start(shape[start:end])
        yield TONE, start + seen(TONE, otherwise=onset * bool(self.style.get("tone after coda")))
        on_nucleus = bool(self.style.get("stress on nucleus"))
        dotted = self.style.get("dot before stress" if stressed else "dots")
        if dotted and not (initial or final):
            yield DOT, start + seen(DOT, *[STRESS] * (not on_nucleus), otherwise=onset)
        if stressed:
            yield STRESS, end if on_nucleus else start + seen(STRESS, DOT, otherwise=onset)
