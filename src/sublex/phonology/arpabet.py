"""Features for ARPAbet, from those of the IPA."""

from sublex.phonology.chart import Chart, Features
from sublex.phonology.ipa import ipa_chart
from sublex.phonology.symbols import parts

ARPABET = dict(
    entry.split("=")
    for entry in (  # noqa: SIM905
        "AA=ɑː AE=æ AH=ʌ AO=ɔː AW=aʊ̯ AX=ə AXR=ɚ AY=aɪ̯ EH=ɛ ER=ɝ EY=eɪ̯ IH=ɪ IX=ɨ IY=iː OW=oʊ̯ OY=ɔɪ̯ "
        "UH=ʊ UW=uː UX=ʉ B=b CH=ʧ D=d DH=ð DX=ɾ EL=l̩ EM=m̩ EN=n̩ F=f G=ɡ HH=h JH=ʤ K=k L=l M=m "
        "N=n NG=ŋ P=p Q=ʔ R=ɹ S=s SH=ʃ T=t TH=θ V=v W=w WH=ʍ Y=j Z=z ZH=ʒ"
    ).split()
)
_STRESS_DIGITS = {"": "", "0": "", "1": "ˈ", "2": "ˌ"}


def is_arpabet(symbol: str) -> bool:
    return parts(symbol).core in ARPABET


def arpabet_chart() -> Chart:
    """ARPAbet, in which vowels take a stress digit and diphthongs count as long."""
    ipa = ipa_chart()
    rows: dict[str, Features] = {}
    for symbol, sound in ARPABET.items():
        digits = _STRESS_DIGITS if ipa.is_nucleus(ipa.symbol(sound)) else {"": ""}
        for digit, stress in digits.items():
            row = dict(ipa.features(ipa.symbol(stress + sound)) or {})
            rows[symbol + digit] = row | ({"long": "+"} if row["diphthong"] == "+" else {})
    return Chart(rows, ipa.empty)
