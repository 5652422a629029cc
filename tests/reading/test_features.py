"""Features from a table, the IPA, ARPAbet or spelling."""

from itertools import product

import pytest
from helpers import best, chances, file, lexicon, needs_data, pairs
from samples import FEATURES

import sublex
from sublex import SublexError
from sublex.phonology.chart import specified
from sublex.phonology.diacritics import DIACRITICS
from sublex.phonology.ipa import ipa_chart


def test_all_unknown_symbols_are_named_at_once():
    with pytest.raises(SublexError) as caught:
        sublex.learn(file("pa\tpar\npaʘ\tpaʘr\nʘaŋ\tpa\n"), features=file(FEATURES))
    assert 'row 3: no features are known for "ŋ" (U+014B)' in str(caught.value)
    assert 'rows 2, 3: no features are known for "ʘ" (U+0298). Correct it, or add it' in str(
        caught.value
    )


def test_a_short_feature_row_is_named():
    with pytest.raises(SublexError, match=r"f.txt, row 6"):
        sublex.learn(pairs("pa par"), features=file(FEATURES + "t\tt\t-\n", "f.txt"))


def test_segments_with_equal_features_stay_distinct():
    model = sublex.learn(pairs("para paɾa"), features=file(FEATURES))
    assert "r and ɾ have the same features" in model.notices[0]
    assert best(model, ["rara"]) == {"rara": "raɾa"}


def test_a_feature_change_picks_the_segment_that_the_language_uses():
    table = (
        "\tsyl\tvoice\tlab\np\t-\t-\t+\nb\t-\t+\t+\nt\t-\t-\t-\nd\t-\t+\t-\nɖ\t-\t+\t-\n"
        "a\t+\t+\t-\n"
    )
    model = sublex.learn(pairs("ɖap ɖaba, tap taba"), features=file(table))
    assert best(model, ["pat"]) == {"pat": "paɖa"}


def test_distinct_ipa_segments_have_distinct_features():
    chart = ipa_chart()
    marked = [
        (letter, mark) for letter, mark in product(chart.rows, DIACRITICS) if mark not in letter
    ]
    symbols = {*chart.rows, *(chart.symbol(letter + mark) for letter, mark in marked)}
    symbols |= {"aɪ̯", "aʊ̯", "ˈa", "ˌa", "a1", "a5", "a\u0301", "ⁿd", "k͡s", "t͡x"}
    assert len({specified(chart.features(symbol)) for symbol in symbols}) == len(symbols)


def test_arpabet_needs_no_table():
    model = sublex.learn(
        [
            ("K AE1 T", "K AE1 T S"),
            ("D AO1 G", "D AO1 G Z"),
            ("M AE1 P", "M AE1 P S"),
            ("B IY1", "B IY1 Z"),
        ]
    )
    assert best(model, ["W AH1 G", "B L IH1 K"]) == {
        "W AH1 G": "W AH1 G Z",
        "B L IH1 K": "B L IH1 K S",
    }
    assert len(model.violators("*[+stress,+long]")) == 2


def nuclei(rows):
    """The letters that are taken for vowels."""
    vowels, *_ = sublex.check(rows, spelling=True).tables()["inventory"]
    return {letter for letter, *_count in vowels["segments, with counts"].split(", ")}


def test_spelling_in_any_script_keeps_its_case():
    rows = pairs(
        "Стол Столы, завод заводы, билет билеты, Книга Книги, рука руки, нога ноги, салат салаты"
    )
    with pytest.raises(SublexError, match=r"does not look like IPA.*--spelling"):
        sublex.learn(rows)
    assert best(sublex.learn(rows, spelling=True), ["Бузот", "Тука"]) == {
        "Бузот": "Бузоты",
        "Тука": "Туки",
    }
    assert nuclei(rows) == set("аоиыеу")


def test_a_short_list_has_the_right_vowels():
    rows = pairs("cat cats, fly flies, bird birds, book books, myth myths, lamp lamps, gym gyms")
    assert nuclei(rows) == set("aeioy")


@needs_data
def test_english_plural_without_its_feature_table():
    assert (
        chances(sublex.learn(lexicon("english_plural")["pairs"], min_size=10), "W AH1 G")[
            "W AH1 G Z"
        ]
        > 0.95
    )
