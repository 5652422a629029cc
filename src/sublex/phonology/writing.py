"""Words into text, by a user's habits."""

from collections.abc import Iterator

from sublex.phonology.habits import Habits, cluster_key
from sublex.phonology.inventory import Inventory
from sublex.phonology.notation import DOT, STRESS, TONE, Notation
from sublex.phonology.prosody import NUCLEI, onset_start, roles
from sublex.phonology.symbols import TONE_ACCENTS, SymbolParts, canonical, nfc, nfd, parts


class Writer(dict[int, str]):
    """Writes words. As a dictionary, it has each segment's text, for `str.translate`."""

    def __init__(self, notation: Notation, inventory: Inventory, habits: Habits) -> None:
        self.inventory = inventory
        self.chart = notation.chart
        self.spelling = notation.splitter.spelling
        self.separator = notation.splitter.separator
        self.leading_tones = set(map(canonical, notation.splitter.leading_tones))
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
        return text.join(self.brackets) if self.brackets else text

    def whole(self, symbol: str) -> str:
        return "".join(self._typed(symbol))

    def _typed(self, symbol: str) -> SymbolParts:
        """The stress mark, segment and tone mark as they are typed."""
        spell = self.habits.spellings.get
        if symbol in self.habits.spellings or symbol in self.chart.rows or self.spelling:
            return SymbolParts("", spell(symbol, nfc(symbol)), "")
        stress, core, tone = parts(symbol)
        accents = "".join(mark for mark in tone if mark in TONE_ACCENTS)
        plain, tone = spell(core, core), tone.replace(accents, "")
        segment = spell(core + accents) or nfc(plain[:1] + accents + plain[1:])
        if tone in self.leading_tones:
            return SymbolParts(spell(tone, tone) + spell(stress, stress), segment, "")
        return SymbolParts(spell(stress, stress), segment, spell(tone, tone))

    def _with_marks(self, word: str) -> str:
        if len(self._roles) != len(self.inventory):
            self._roles = "".join(map(chr, roles(self.inventory)))
        shape = word.translate(self._roles)
        typed = [self._typed(symbol) for symbol in self.inventory.spell(word)]
        before = [""] * (len(word) + 1)  # the marks that precede each segment
        after = [""] * len(word)
        loose = self.separator if self.style.get("loose marks") else ""
        hosts = [
            i for i, role in enumerate(shape) if role in NUCLEI or typed[i].stress or typed[i].tone
        ]
        for left, right in zip([-1, *hosts], [*hosts, len(word)], strict=True):
            tone = typed[left].tone if left >= 0 else ""
            stress = typed[right].stress if right < len(word) else ""
            for kind, at in self._places(word, shape, left + 1, right, bool(stress)):
                if kind == TONE and tone:
                    after[at - 1] += loose + tone
                elif kind != TONE:
                    before[at] += "." + self.separator if kind == DOT else stress + loose
        pieces = [before[i] + segment.core + after[i] for i, segment in enumerate(typed)]
        return self.separator.join(pieces)

    def _places(
        self, word: str, shape: str, start: int, end: int, stressed: bool
    ) -> Iterator[tuple[str, int]]:
        """Where the marks go in the cluster between two nuclei."""
        cluster = self.inventory.spell(word[start:end])
        initial, final = start == 0, end == len(word)
        places = self.habits.places

        def seen(*kinds: str, otherwise: int) -> int:
            keys = (cluster_key(kind, cluster, initial, final) for kind in kinds)
            return next((places[key] for key in keys if key in places), otherwise)

        onset = 0  # where the next syllable begins
        if not initial:
            onset = len(cluster) if final else onset_start(shape[start:end])
        yield TONE, start + seen(TONE, otherwise=onset if self.style.get("tone after coda") else 0)
        on_nucleus = bool(self.style.get("stress on nucleus"))
        dotted = self.style.get("dot before stress" if stressed else "dots")
        if dotted and not (initial or final):
            at_syllable_edges = (DOT,) if on_nucleus else (DOT, STRESS)
            yield DOT, start + seen(*at_syllable_edges, otherwise=onset)
        if stressed:
            yield STRESS, end if on_nucleus else start + seen(STRESS, DOT, otherwise=onset)
