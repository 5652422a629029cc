"""Generated languages. A stem is a list of syllables, each an (onset, nucleus, coda) triple."""

import random

from helpers import pairs

CONSONANTS, VOWELS = "ptkbdgmnslr", "aeiou"
NEW_CONSONANTS = "fzʃ"  # which training never shows
PLURALS = pairs(
    "kat kats, map maps, buk buks, lip lips, dog dogz, bed bedz, pen penz, kar karz, "
    "tab tabz, bas basiz, roz roziz"
)


def flat(stem):
    return "".join(map("".join, stem))


def stem(rng, new=False, onsets=(), codas=0.3, vowels=VOWELS, least=1):
    """New stems may be longer, and have segments that training lacks."""
    consonants = CONSONANTS + NEW_CONSONANTS * new
    size = rng.randint(least, 6 if new else 3)
    syllables = []
    for i in range(size):
        onset = rng.choice([*consonants, *(onsets if i == 0 else ())])
        coda = rng.choice("mnls" if i < size - 1 else consonants) if rng.random() < codas else ""
        closed_before = syllables and syllables[-1][2] == "s" and onset in "lr"
        syllables.append(("t" if closed_before else onset, rng.choice(vowels), coda))
    return syllables


def stressed(syllables, at):
    return flat(syllables[:at]) + "ˈ" + flat(syllables[at:])


def toned(syllables, tones):
    return flat((o, v + tone, c) for (o, v, c), tone in zip(syllables, tones, strict=True))


CLUSTERS = ("", "", "pl", "tr", "kr", "bl", "gr")


def after_first_onset(rng, new):
    s = stem(rng, new, CLUSTERS)
    return flat(s), s[0][0] + "um" + flat(s)[len(s[0][0]) :]


def first_nucleus(rng, new):
    s = stem(rng, new, CLUSTERS, vowels="aeio")
    return flat(s), flat([(s[0][0], "u", s[0][2]), *s[1:]])


def last_nucleus(rng, new):
    s = stem(rng, new)
    return flat(s), flat([*s[:-1], (s[-1][0], s[-1][1] + "ː", s[-1][2])])


def before_stressed_syllable(rng, new):
    s = stem(rng, new, least=2)
    at = rng.randrange(len(s))
    return stressed(s, at), stressed([*s[:at], ("j", "a", ""), *s[at:]], at + 1)


def after_first_syllable(rng, new):
    s = stem(rng, new, CLUSTERS, codas=0.5, least=2)
    return flat(s), flat(s[:1]) + "ʔi" + flat(s[1:])


def after_first_foot(rng, new):
    s = [(o, v + "ː" if rng.random() < 0.2 else v, c) for o, v, c in stem(rng, new, least=2)]
    size = 1 if s[0][2] or "ː" in s[0][1] else 2
    return flat(s), flat(s[:size]) + "ka" + flat(s[size:])


def before_last_foot(rng, new):
    s = stem(rng, new, least=2)
    size = 1 if s[-1][2] else 2
    return flat(s), flat(s[:-size]) + "ji" + flat(s[-size:])


def labialise_last_noncoronal(rng, new):
    consonants = "pkbgm" + "f" * new
    word = [
        rng.choice(consonants + "tdnslr" + "z" * new) + rng.choice("aei")
        for _ in range(rng.randint(2, 7 if new else 4))
    ]
    word[rng.randrange(len(word))] = rng.choice(consonants) + "a"
    at = max(i for i, syllable in enumerate(word) if syllable[0] in consonants)
    return "".join(word), "".join([*word[:at], word[at][0] + "ʷ" + word[at][1], *word[at + 1 :]])


def palatalise_first_coronal(rng, new):
    word = [
        rng.choice("pkbgmtdns" + "zf" * new) + rng.choice("aou")
        for _ in range(rng.randint(2, 7 if new else 4))
    ]
    word[rng.randrange(len(word))] = rng.choice("tdns") + "a"
    at = min(i for i, syllable in enumerate(word) if syllable[0] in "tdnsz")
    return "".join(word), "".join([*word[:at], word[at][0] + "ʲ" + word[at][1], *word[at + 1 :]])


def copy_cv(rng, new):
    s = stem(rng, new, CLUSTERS)
    return flat(s), s[0][0][:1] + s[0][1] + flat(s)


def copy_cvc(rng, new):
    word = flat(stem(rng, new, least=2))
    return word, word[:3] + word


def copy_with_fixed_vowel(rng, new):
    word = flat(stem(rng, new))
    return word, word[0] + "i" + word


def copy_with_prefix(rng, new):
    word = flat(stem(rng, new))
    return word, "mag" + word[:2] + word


def copy_with_infix(rng, new):
    s = stem(rng, new, onsets=("", ""))
    return flat(s), s[0][0] + "um" + s[0][1] + flat(s)


def copy_last_syllable(rng, new):
    s = stem(rng, new, least=2)
    return flat(s), flat(s + s[-1:])


def copy_two_syllables(rng, new):
    s = stem(rng, new, codas=0, least=2)
    return flat(s), flat(s[:2] + s)


def copy_whole(rng, new):
    word = flat(stem(rng, new))
    return word, word + word


def echo_word(rng, new):
    s = stem(rng, new, CLUSTERS)
    return flat(s), flat(s) + "ʃm" + flat(s)[len(s[0][0]) :]


def double_last_consonant(rng, new):
    word = flat(stem(rng, new, codas=1))
    return word, word + word[-1] + "ed"


def geminate_second_onset(rng, new):
    s = stem(rng, new, codas=0, least=2)
    return flat(s), flat(s[:1]) + s[1][0] + flat(s[1:])


def copy_vowel(rng, new):
    s = stem(rng, new, vowels=VOWELS + "y" * new)
    return flat(s), flat(s) + "h" + s[-1][1]


def two_way_harmony(rng, new):
    s = stem(rng, new, vowels="eiøyɑɯo" + "u" * new)
    return flat(s), flat(s) + ("ler" if s[-1][1] in "eiøy" else "lɑr")


def four_way_harmony(rng, new):
    s = stem(rng, new, vowels="eiyaɯou" + "ø" * new, codas=1)
    vowel = dict(zip("eiøyaɯou", "iiyyɯɯuu", strict=True))[s[-1][1]]
    return flat(s), f"{flat(s)}{vowel}m{vowel}z"


def prefix_harmony(rng, new):
    s = stem(rng, new, vowels="ieuo")
    return flat(s), ("ki" if s[0][1] in "ie" else "ku") + flat(s)


def stress_to_the_end(rng, new):
    s = stem(rng, new, least=2)
    return stressed(s, rng.randrange(len(s))), stressed(s, len(s) - 1)


def stress_one_to_the_right(rng, new):
    s = stem(rng, new, codas=0, least=2) + stem(rng, new)[:1]
    at = rng.randrange(len(s) - 1)
    return stressed(s, at), stressed(s, at + 1)


def stress_on_the_suffix(rng, new):
    s = stem(rng, new, codas=0)
    return stressed(s, rng.randrange(len(s))), flat(s) + "ˈta"


def all_high(rng, new):
    s = stem(rng, new)
    return toned(s, rng.choices("\u0301\u0300\u0304", k=len(s))), toned(s, "\u0301" * len(s))


def last_tone_replaced(rng, new):
    s = stem(rng, new, codas=0)
    tones = rng.choices(["¹", "³", "⁵"], k=len(s))
    return toned(s, tones), toned(s, [*tones[:-1], "⁵¹"])


def first_tone_spreads(rng, new):
    s = stem(rng, new, least=2)
    tones = rng.choices("\u0301\u0300\u0304", k=len(s))
    return toned(s, tones), toned(s, tones[0] * len(s))


def suffix_takes_last_tone(rng, new):
    s = stem(rng, new)
    tones = rng.choices("\u0301\u0300", k=len(s))
    return toned(s, tones), toned(s, tones) + "la" + tones[-1]


def broken_plural(rng, new):
    a, b, c = rng.choices(CONSONANTS + NEW_CONSONANTS * new, k=3)
    v, w = rng.choices("aiu", k=2)
    return rng.choice([a + v + b + c, a + v + b + w + c]), f"ʔa{a}{b}aː{c}"


def overwrite_vowels(rng, new):
    s = stem(rng, new, least=2)
    return flat(s), flat((o, "i" if i == len(s) - 1 else "u", c) for i, (o, _, c) in enumerate(s))


def circumfix(rng, new):
    word = flat(stem(rng, new))
    return word, f"ge{word}t"


def swap_last_two(rng, new):
    word = flat(stem(rng, new, codas=0, least=2))
    return word, word[:-2] + word[-1] + word[-2]


def drop_last_segment(rng, new):
    word = flat(stem(rng, new, least=2))
    return word, word[:-1]


def keep_first_foot(rng, new):
    s = stem(rng, new, codas=0, least=2) + stem(rng)[: rng.randint(0, 1)]
    s = [(onset, vowel, "") for onset, vowel, _ in s]
    return flat(s), flat(s[:2])


def nickname(rng, new):
    word = flat(stem(rng, new, codas=0, least=2))
    return word, word[:3] + "i"


def raise_every_mid_vowel(rng, new):
    word = flat(stem(rng, new, least=2))
    return word, word.replace("e", "i").replace("o", "u") + "n"


UNIFORM = [
    *(after_first_onset, first_nucleus, last_nucleus, before_stressed_syllable),
    *(after_first_syllable, after_first_foot, before_last_foot),
    *(labialise_last_noncoronal, palatalise_first_coronal),
    *(copy_cv, copy_cvc, copy_with_fixed_vowel, copy_with_prefix, copy_with_infix),
    *(copy_last_syllable, copy_two_syllables, copy_whole, echo_word),
    *(double_last_consonant, geminate_second_onset, copy_vowel),
    *(two_way_harmony, four_way_harmony, prefix_harmony),
    *(stress_to_the_end, stress_one_to_the_right, stress_on_the_suffix),
    *(all_high, last_tone_replaced, first_tone_spreads, suffix_takes_last_tone),
    *(broken_plural, overwrite_vowels, circumfix, swap_last_two, drop_last_segment),
    *(keep_first_foot, nickname, raise_every_mid_vowel),
]


def harmony_across_neutral_vowels(rng, new):
    s = stem(rng, new, vowels="ɑouøyiiee", least=2) + stem(rng, vowels="ie")[: rng.randint(0, 2)]
    last = [v for _, v, _ in s if v not in "ie"][-1:]
    return flat(s), flat(s) + ("nɑk" if last and last[0] in "ɑou" else "nek")


def prefix_for_a_labial_anywhere(rng, new):
    word = flat(stem(rng, new, vowels="aei"))
    return word, ("na" if set(word) & set("pbmf") else "ma") + word


def suffix_for_trochees(rng, new):
    s = stem(rng) + stem(rng)[: rng.randint(0, 1)]
    at = rng.randrange(len(s))
    word = stressed(s, at)
    return word, word + "ri" if (len(s), at) == (2, 0) else "mo" + word


def liquid_dissimilation(rng, new):
    word = flat(stem(rng, new, least=2))
    liquids = [segment for segment in word if segment in "lr"]
    return word, word + ("aris" if liquids[-1:] == ["l"] else "alis")


def lymans_law(rng, new):
    onsets = "ptkmnrwptkmnrbdɡz"
    rest = [rng.choice(onsets) + rng.choice(VOWELS) for _ in range(rng.randint(1, 6 if new else 3))]
    first, word = rng.choice("ptks"), rng.choice(VOWELS) + "".join(rest)
    voiced = first if set(word) & set("bdɡz") else dict(zip("ptks", "bdɡz", strict=True))[first]
    return first + word, "ama" + voiced + word


CONDITIONED = [
    *(harmony_across_neutral_vowels, prefix_for_a_labial_anywhere, suffix_for_trochees),
    *(liquid_dissimilation, lymans_law),
]


def sample(pattern, size, seed, new=False):
    rng = random.Random(seed)
    return [pattern(rng, new) for _ in range(size)]
