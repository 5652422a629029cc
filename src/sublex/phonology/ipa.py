"""Built-in features: Hayes's (2009) values for IPA letters, rules for the rest, and ARPAbet."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files

import regex

from sublex.phonology.chart import Chart, Features, specified
from sublex.phonology.symbols import TIE, canonical, parts

# Where the standard features would leave two segments alike, a diacritic has one of its own too.
_DIACRITICS = {
    "ː": "+long",
    "ˑ": "+half_long",
    "\u0306": "+extra_short",
    "\u0303": "+nasal +nasalized",
    "ʰ": "+spread_gl +aspirated",
    "ʱ": "+spread_gl +breathy_release",
    "\u0324": "+spread_gl +breathy",
    "ʼ": "+constricted_gl +ejective",
    "ˀ": "+constricted_gl +glottalized",
    "\u0330": "+constricted_gl +creaky",
    "ʲ": "+dorsal +high -low +front -back +palatalized",
    "ʷ": "+labial +round +labialized",
    "ˠ": "+dorsal +high -low -front +back +velarized",
    "ˤ": "+dorsal -high +low -front +back +pharyngealized",
    "\u0334": "+dorsal -front +back +dark",
    "˞": "+coronal -anterior +distributed +rhoticized",
    "\u0329": "+syllabic +syllabified",
    "\u032f": "-syllabic +desyllabified",
    "\u0325": "-voice +devoiced",
    "\u032c": "+voice +revoiced",
    "\u032a": "+anterior +distributed +dental",
    "\u033a": "-distributed +apical",
    "\u033b": "+distributed +laminal",
    "\u033c": "+labial +linguolabial",
    "\u031f": "+fronted",
    "\u0320": "+backed",
    "\u0308": "+centralized",
    "\u033d": "+mid_centralized",
    "\u031d": "+raised",
    "\u031e": "+lowered",
    "\u0318": "+atr",
    "\u0319": "+rtr",
    "\u0339": "+more_round",
    "\u031c": "+less_round",
    "\u031a": "+unreleased",
    "\u0348": "+fortis",
    "ⁿ": "+nasal_release",
    "ˡ": "+lateral_release",
}
DIACRITICS = {
    mark: {value[1:]: value[0] for value in values.split()} for mark, values in _DIACRITICS.items()
}
OWN_FEATURE = {mark: list(values)[-1] for mark, values in DIACRITICS.items()}
PRENASALS = "ⁿᵐᵑᶬᶮᶯᶰ"
_PHONE = regex.compile(rf"([^\p{{M}}\p{{Lm}}˞])([{''.join(DIACRITICS)}]*){TIE}?")


class IpaChart(Chart):
    """Any IPA segment: a letter or a sequence of them, with diacritics."""

    kind = "ipa"

    def core_features(self, core: str) -> Features | None:
        if core in self.rows:
            return self.rows[core]
        if core[0] in PRENASALS and core[1:]:
            oral = self.core_features(core[1:])
            return oral and {**oral, "prenasalized": "+", "first_part": core[0]}
        phones = _PHONE.findall(core)
        if "".join(map("".join, phones)) != core.replace(TIE, "") or not phones:
            return None
        if (tied := TIE.join(letter for letter, _ in phones)) in self.rows:
            return self._marked(tied, "".join(marks for _, marks in phones))
        return self._contour(phones) if all(p in self.rows for p, _ in phones) else None

    def _marked(self, letter: str, marks: str) -> Features:
        return self._with_marks(marks)[letter] if marks else self.rows[letter]

    def _with_marks(self, marks: str) -> dict[str, Features]:
        """Every letter with these marks. Where they erase a contrast, as in kʲ and qʲ, the letter
        that is longer, or that they change more, keeps it as a feature."""
        if marks not in self._by_marks:
            values = {name: value for mark in marks for name, value in DIACRITICS[mark].items()}
            values |= {"overlong": "+"} if marks.count("ː") > 1 else {}
            marked: dict[str, Features] = {}
            seen = set()
            for letter in sorted(
                self.rows, key=lambda own: (len(own), len(values.items() - self.rows[own].items()))
            ):
                features = {**self.rows[letter], **values}
                marked[letter] = features | (
                    {"letter": letter} if (key := specified(features)) in seen else {}
                )
                seen.add(key)
            self._by_marks[marks] = marked
        return self._by_marks[marks]

    @cached_property
    def _by_marks(self) -> dict[str, dict[str, Features]]:
        return {}

    def _contour(self, phones: list[tuple[str, str]]) -> Features:
        """A diphthong is classed by its peak, and a complex consonant by its release."""
        features = [self._marked(*phone) for phone in phones]
        vowels = [i for i, phone in enumerate(features) if phone["syllabic"] == "+"]
        head = vowels[0] if vowels else len(phones) - 1
        before, after = ("".join(map("".join, p)) for p in (phones[:head], phones[head + 1 :]))
        own = {"first_part": before or "0", "last_part": after or "0"}
        if vowels:
            own["diphthong"] = "+"
        elif phones[0] == phones[1] and len(phones) == 2:
            own["long"] = "+"
        elif features[0]["nasal"] == "+":
            own["prenasalized"] = "+"
        else:
            own["continuant"] = features[0]["continuant"]
        return {**features[head], **own}

    def symbol(self, typed: str) -> str:
        """`tʃ`, given as one segment, is `t͡ʃ`."""
        symbol = canonical(typed)
        tied = symbol[:1] + TIE + symbol[1:]
        return tied if tied[:3] in self.rows else symbol

    def lists(self, typed: str) -> bool:
        return False  # how IPA is split does not depend on which segments have rows

    def relatives(self, core: str, attested: Iterable[str]) -> Iterator[str]:
        """Another letter with the same diacritics, or one diacritic of the language more or
        less."""
        marks = [mark for mark in core if mark in DIACRITICS]
        yield from (letter + "".join(marks) for letter in sorted(self.rows))
        yield from (core.replace(mark, "") for mark in marks)
        used = set("".join(attested))
        yield from (canonical(core + mark) for mark in DIACRITICS if mark in used)


@cache
def ipa_chart() -> IpaChart:
    text = files(__package__).joinpath("hayes.tsv").read_text(encoding="utf-8")
    (_, *names), *lines = (line.split("\t") for line in text.splitlines())
    own = [name for values in DIACRITICS.values() for name in values if name not in names]
    unmarked = dict.fromkeys(["primary_stress", "diphthong", "prenasalized", *own], "-")
    unmarked["segment"] = "+"
    rows = {symbol: dict(zip(names, values, strict=True)) | unmarked for symbol, *values in lines}
    return IpaChart(rows, empty=unmarked)


ARPABET = dict(
    entry.split("=")
    for entry in (  # noqa: SIM905
        "AA=ɑː AE=æ AH=ʌ AO=ɔː AW=aʊ̯ AX=ə AXR=ɚ AY=aɪ̯ EH=ɛ ER=ɝ EY=eɪ̯ IH=ɪ IX=ɨ IY=iː OW=oʊ̯ OY=ɔɪ̯ "
        "UH=ʊ UW=uː UX=ʉ B=b CH=ʧ D=d DH=ð DX=ɾ EL=l̩ EM=m̩ EN=n̩ F=f G=ɡ HH=h JH=ʤ K=k L=l M=m "
        "N=n NG=ŋ P=p Q=ʔ R=ɹ S=s SH=ʃ T=t TH=θ V=v W=w WH=ʍ Y=j Z=z ZH=ʒ"
    ).split()
)


def is_arpabet(symbol: str) -> bool:
    return parts(symbol)[1] in ARPABET


def arpabet_chart() -> Chart:
    """ARPAbet, in which vowels take a stress digit and diphthongs count as long."""
    ipa = ipa_chart()
    rows: dict[str, Features] = {}
    for symbol, sound in ARPABET.items():
        digits = (
            {"": "", "0": "", "1": "ˈ", "2": "ˌ"} if ipa.is_nucleus(canonical(sound)) else {"": ""}
        )
        for digit, stress in digits.items():
            row = dict(ipa.features(canonical(stress + sound)) or {})
            rows[symbol + digit] = row | ({"long": "+"} if row["diphthong"] == "+" else {})
    return Chart(rows, ipa.empty)
