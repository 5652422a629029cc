"""The names that people give to columns."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from sublex.phonology.symbols import nfc

_NAMES = {
    "base": """base wug wugs nonce nonword pseudoword singular sg sing present pres infinitive inf
        masculine masc nominative nom lemma stem root input source word words form1 item stimulus
        noun verb adjective active perfective complete plain indefinite absolutive
        singulier singolare einzahl enkelvoud""",
    "derivative": """derivative derived attested plural pl plur past pst preterite feminine fem
        genitive gen accusative acc dative dat possessive diminutive inflected output target form2
        candidate form passive imperfective perfect imperfect future participle imperative
        incomplete intensive causative comparative superlative neuter dual definite negative
        locative ablative ergative possessed reduplicated prefixed suffixed infixed surface
        pluriel plurale mehrzahl meervoud option1 optiona""",
    "rival": "rival competitor foil option2 optionb",
    "probability": "probability prob p proportion prop share weight observed obsprob",
    "count": "count counts n responses tally",
    "frequency": "frequency freq tokenfrequency tokenfreq tokens",
    "response": """response resp answer rating mean score meanrating meanresponse acceptability rate
        judgment judgement accept accepted acceptable choice chosen likert percent z zscore""",
    "underlying": "underlying ur",
    "morphemes": "morphemes morpheme",
    "class": "class group condition type",
    "total": "total trials outof",
    "lexeme": "lexeme lexemeid lemma parameterid",
    "cell": "cell cellid",
    "form": "phonform segments orthform form",
    "participant": """participant subject subj speaker worker participantid subjectid workerid
        responseid prolificid prolificpid""",
    "label": """id no nr number index row tags gender sex age trial order list block session date
        time rt latency duration sd se formid languageid""",
    "remark": """gloss glosses meaning translation english note notes comment comments remark
        remarks description likeliest wordlikeness neighbours""",
}
NAMES = {role: frozenset(names.split()) for role, names in _NAMES.items()}
KNOWN = frozenset().union(*NAMES.values())
# Names that say too little to make a header alone, since they are as likely to be words.
_EVERYDAY = """sing pres past root mean rate type cell note verb noun dual plain score share count
    class group total trial tally weight list block time date order number index"""
EVERYDAY = frozenset(_EVERYDAY.split()) | {name for name in KNOWN if len(name) < 4}

_COUNTERPARTS = """singular:plural sg:pl sing:plur masculine:feminine masc:fem present:past
    input:output active:passive singulier:pluriel singolare:plurale einzahl:mehrzahl
    enkelvoud:meervoud"""
COUNTERPARTS = dict(pair.split(":") for pair in _COUNTERPARTS.split())

_TRANSCRIBED = "ipa phon phonetic phonemic transcription transcribed pronunciation pron segments"
TRANSCRIBED = frozenset(_TRANSCRIBED.split())
SPELLED = frozenset(("orth", "ortho", "orthography", "orthographic", "spelling", "written"))
_QUALIFIERS = TRANSCRIBED | SPELLED | {"form", "forms", "tense", "alt", "variant"}


def plain(name: str) -> str:
    """A column's name without letter case, punctuation or a remark in brackets."""
    return re.sub(r"[\W_]", "", re.sub(r"(?<=\w)\s*\(.*\)$", "", nfc(name).casefold()))


@lru_cache(maxsize=1 << 12)
def name_parts(name: str) -> tuple[str, ...]:
    """The words in a name such as "plural_IPA", "meanRating", "Pluralform" or "plural 2"."""
    if re.fullmatch(r"\S( \S{1,2})+", name):
        return ()  # a spaced word
    spread = re.sub(r"(?<=[a-z])(?=[A-Z]|(?:forms?|ipa)$)", " ", nfc(name))
    return tuple(re.findall(r"[^\W\d_]+", spread.casefold()))


def head(name: str) -> str:
    """The known name that a name is, or ends in: "nom_pl_IPA" names a plural."""
    parts = name_parts(name)
    if parts and plain(name) in KNOWN:
        return plain(name)
    nouns = [part for part in parts if part not in _QUALIFIERS]
    if not nouns:
        return "form" if "form" in parts else ""
    return nouns[-1] if nouns[-1] in KNOWN else ""


def is_known(name: str) -> bool:
    """Whether a cell says nothing but what headers say."""
    parts = name_parts(name)
    return bool(parts) and (plain(name) in KNOWN or set(parts) <= KNOWN | _QUALIFIERS)


def repeated(names: Iterable[str]) -> list[str]:
    return sorted(name for name, count in Counter(names).items() if count > 1)
