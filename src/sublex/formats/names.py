"""The names that people give to columns."""

import re

from sublex.phonology.symbols import nfc

# For each role, the likeliest first.
_NAMES = {
    "base": """base wug wugs nonce singular sg sing present pres infinitive inf masculine masc
        nominative nom lemma stem root input source word words form1 item stimulus
        singulier singolare einzahl enkelvoud""",
    "derivative": """derivative derived attested plural pl plur past pst preterite feminine fem
        genitive gen accusative acc dative dat possessive diminutive inflected output target form2
        candidate form pluriel plurale mehrzahl meervoud""",
    "category": """noun verb adjective active passive perfective imperfective perfect imperfect
        future participle imperative complete incomplete plain intensive causative comparative
        superlative neuter dual definite indefinite negative locative ablative ergative absolutive
        possessed reduplicated prefixed suffixed infixed surface""",
    "probability": "probability prob p proportion share weight observed obsprob",
    "count": "count counts n responses tally",
    "frequency": "frequency freq tokenfrequency tokenfreq tokens",
    "response": "response rating mean score meanrating meanresponse acceptability rate",
    "underlying": "underlying ur",
    "morphemes": "morphemes morpheme",
    "class": "class group condition type",
    "total": "total trials outof",
    "lexeme": "lexeme lexemeid lemma parameterid",
    "cell": "cell cellid",
    "form": "phonform segments orthform form",
    "label": "id no tags gender participant subject speaker trial formid languageid",
    "remark": """gloss glosses meaning translation english note notes comment comments remark
        remarks description""",
}
_WORDLIKE = """sing pres past root mean rate type cell note verb noun dual plain score share count
    class group total trial tally weight p n no id"""

NAMES = {role: names.split() for role, names in _NAMES.items()}
KNOWN = {name for names in NAMES.values() for name in names}
WORDLIKE = set(_WORDLIKE.split())  # as likely to be data as to be a header
NOT_WORDS = KNOWN.difference(*(NAMES[role] for role in ("base", "derivative", "category", "form")))


def plain(name: str) -> str:
    """A column's name without letter case, punctuation or a remark in brackets."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*\(.*\)$", "", nfc(name).casefold()))


def readings(name: str) -> list[str]:
    """What a cell may name: "Plural form" and "plural_IPA" both name the plural."""
    if re.fullmatch(r"\S( \S{1,2})+", name):
        return []  # a spaced word
    return [plain(name), re.sub("(?<=..)(forms?|ipa|tense)$", "", plain(name))]
