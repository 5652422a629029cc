"""What the IPA's diacritics mean, and the symbols that are only another way to type a sound."""

import re
import unicodedata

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


def _values(specifications: str) -> dict[str, str]:
    return {signed[1:]: signed[0] for signed in specifications.split()}


DIACRITICS = {mark: _values(specifications) for mark, specifications in _DIACRITICS.items()}
OWN_FEATURE = {mark: list(values)[-1] for mark, values in DIACRITICS.items()}
PRENASALS = "ⁿᵐᵑᶬᶮᶯᶰ"
MARKS = r"\p{M}\p{Lm}˞˔˕˖˗˭˷꞉∶⁽⁾◌"  # for a character class of the `regex` module

# Letters with a built-in diacritic, withdrawn and Sinological letters, and borrowed look-alikes.
SYNONYMS = dict(
    entry.split("=")
    for entry in (  # noqa: SIM905
        "ɚ=ə˞ ɝ=ɜ˞ ɫ=l̴ ɼ=r̝ ʆ=ʃʲ ʓ=ʒʲ ꞎ=ɭ̥ 𝼆=ʎ̥ ƞ=n̩ ʚ=ɞ ʇ=ǀ ʗ=ǃ ʖ=ǁ ƥ=ɓ̥ ƭ=ɗ̥ ƈ=ʄ̥ ƙ=ɠ̥ ʠ=ʛ̥ "
        "ƛ=t͡ɬ ꭧ=ʈ͡ʂ ꭦ=ɖ͡ʐ ʪ=ɬ͡s ʫ=ɮ͡z ʩ=f͡ŋ "
        "ɿ=z̩ ʅ=ʐ̩ ʮ=z̩ʷ ʯ=ʐ̩ʷ ᴀ=a\u0308 ᴇ=e̞ ȵ=n̠ʲ ȶ=t̠ʲ ȡ=d̠ʲ ȴ=l̠ʲ "
        "γ=ɣ φ=ɸ α=ɑ ι=ɪ ә=ə ӡ=ʒ ꞵ=β ꭓ=χ "
        "˔=\u031d ˕=\u031e ˖=\u031f ˗=\u0320 ˷=\u0330 ʴ=˞ ʵ=˞ ʻ=ʰ ʽ=ʰ ꞉=ː ∶=ː ◌="
    ).split()
)


def mark_name(mark: str) -> str:
    """A mark's name in Unicode, as the name of a feature."""
    name = unicodedata.name(mark, f"mark {ord(mark):x}").lower()
    return re.sub(r"\W", "_", re.sub("^(combining|modifier letter) ", "", name))
