"""Segments, however they are typed, and new words that are unlike the lexicon."""

import pytest
from helpers import best, csv, file, operations, pairs, said

import sublex
from sublex import SublexError


def learned(*words, **options):
    rows = [("base", "derivative"), *((word, word) for word in words)]
    return sublex.learn(rows, **options)


def segments(word, *others, **options):
    transcription = learned(word, *others, **options).learned.transcription
    return [transcription.show(segment) for segment in transcription.read(word)]


def nuclei(words):
    table = sublex.check([(word, word) for word in words.split()], spelling=True, header=False)
    listed = table.tables()["inventory"][0]["segments, with counts"]
    return {item.split()[0] for item in listed.split(", ") if item}


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("báꜜlá", "b áꜜ l á"),
        ("ꜜbálá", "b ꜜá l á"),
        ("tˢak", "tˢ a k"),
        ("kɯ̟ᵝma", "k ɯ̟ᵝ m a"),
        ("sɿ⁵⁵", "s ɿ⁵⁵"),
        ("ȵiᴀ˧˥", "ȵ i ᴀ˧˥"),
        ("²bala", "b ²a l a"),
        ("²ˈbala", "b ²ˈa l a"),
        ("ba²¹⁻³⁵", "b a²¹⁻³⁵"),
        ("ma˦ˀ˥", "m a˦ˀ˥"),
        ("ʷota", "ʷo t a"),
        ("a-ˀna", "a - ˀn a"),
        ("s⁽ʲ⁾tʲi", "s⁽ʲ⁾ tʲ i"),
        ("t˭ɹ̠˔a", "t˭ ɹ̠˔ a"),
        ("bᵊl", "bᵊ l"),
        ("k a ː t ʲ", "k aː tʲ"),
        ("m a ˧˥ t a ˩", "m a˧˥ t a˩"),
        ("tʃ.ai.m", "tʃ ai m"),
        ("ta.mi.a", "t a m i a"),
    ],
)
def test_the_ipa_of_word_lists_is_read_and_written_back(word, expected):
    assert segments(word) == expected.split()
    assert best(learned(word), [word]) == {word: word.replace(" ː", "ː").replace(" ʲ", "ʲ")}


def test_dotted_words_stay_dotted():
    model = sublex.learn(pairs("tʃ.ai.m tʃ.ai.m.z, p.e.n p.e.n.z"))
    assert best(model, ["m.ai.n"]) == {"m.ai.n": "m.ai.n.z"}
    with pytest.raises(SublexError, match="dots between segments"):
        model.predict(["main"])


@pytest.mark.parametrize(
    ("word", "declared", "expected"),
    [
        ("aʰta", "ʰt", "a ʰt a"),
        ("aˀma", "ˀm", "a ˀm a"),
        ("angʷa", "n ng gʷ", "a n gʷ a"),
        ("angʷa", "ng ngʷ gʷ", "a ngʷ a"),
        ("atsʰa", "ts sʰ", "a t sʰ a"),
        ("atsʰa", "ts", "a tsʰ a"),
        ("kaĩ", "ai ĩ", "k a ĩ"),
        ("kaí", "ai", "k aí"),
    ],
)
def test_declared_segments_are_honoured(word, declared, expected):
    assert segments(word, segments=declared) == expected.split()


def test_the_segments_of_a_feature_table_are_honoured():
    table = file("\tsyll\tsg\tlong\na\t+\t-\t-\nt\t-\t-\t-\nʰt\t-\t+\t-\n")
    assert segments("aʰta", features=table) == ["a", "ʰt", "a"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("b ɚ", "b ə˞"),
        ("b ɝː", "b ɜ˞ː"),
        ("a ɫ", "a l̴"),
        ("kʷʰ a", "kʰʷ a"),
        ("t ãː", "t aː̃"),
        ("t aɪ̯", "t a͡ɪ"),
        ("t aɪ", "t aɪ̯"),
        ("ks a", "k͡s a"),
        ("t̪s̪ a", "t̪͡s̪ a"),
        ("r̝ a", "r˔ a"),
        ("ɣ a", "γ a"),
    ],
)
def test_one_sound_is_one_segment(one, other):
    model = sublex.learn([(one, f"{other} s"), (other, f"{one} s")])
    assert operations(model) == ["add [s] at the right edge"]
    assert best(model, [one, other]) == {one: f"{one} s", other: f"{other} s"}


def test_a_spelled_letter_keeps_its_marks():
    model = sublex.learn(pairs("ba bá, de dé, lọ lọ́, sẹ sẹ́"), spelling=True)
    assert len(model.sublexicons) == 1
    assert best(model, ["dọ"]) == {"dọ": "dọ́"}


def test_signs_on_consonants_and_final_letters_are_no_nuclei():
    hindi = "बच्चा लड़का कुत्ता किताब पत्ता रास्ता कमरा आदमी लड़की बिल्ली मंदिर पुस्तक"
    assert nuclei(hindi) == set("ािीुआ")
    hebrew = "ספרים מלכים ילדים שולחן עץ כלבים סוסים חלון ארץ דרך בתים כסף מילים"
    assert nuclei(hebrew).isdisjoint("ךםןףץמנ")


def test_likely_digraphs_are_offered_ready_to_paste():
    rows = pairs("tʃip tʃips, matʃ matʃiz, dʒab dʒabz, tap taps, dig digz")
    assert 'add --segments "dʒ tʃ".' in said(sublex.learn(rows))
    assert said(sublex.learn(rows, segments="dʒ tʃ")) == ""
    assert "tʃ" not in said(sublex.learn([*rows, ("ʃip", "ʃips")]))


def test_spelling_that_is_read_as_ipa_is_pointed_out():
    rows = pairs("camión camiones, canción canciones, mesa mesas")
    assert "look like ordinary spelling" in said(sublex.learn(rows))
    assert said(sublex.learn(rows, spelling=True)) == ""


def test_a_wug_is_checked_against_the_lexicon(english):
    assert english.predict(["ˈsplɪŋ"]).notices == []
    unstressed, spelled = (said(english.predict([wug])) for wug in ("splɪŋ", "spling"))
    assert "every training word has a stress" in unstressed
    assert 'did you mean "ˈsplɪŋ"?' in unstressed
    assert 'no training word has "i" (the nearest is' in spelled
    assert english.explain("splɪŋ").notices


def test_a_stress_in_a_new_place_is_pointed_out():
    words = [f"ˈ{c}a{rest}" for c in "ptkmns" for rest in ("ta", "maka")]
    notice = said(learned(*words).predict(["paˈka"]))
    assert "its stress on the first syllable" in notice
    assert 'did you mean "ˈpaka"?' in notice
    assert "no training word has a stress" in said(learned("paka").predict(["ˈpaka"]))


def test_a_new_value_of_an_attribute():
    table = csv("base,derivative,gender / ta,tan,f;sg / ka,kas,m;sg")
    model = sublex.learn(table, attributes="gender")
    with pytest.raises(SublexError, match=r'row 2: .*"fem". Did you mean "f"\? .* are: f, m, sg'):
        model.predict([{"base": "ta", "gender": "fem"}])
    assert 'gender "du"' in said(model.predict([{"base": "ta", "gender": "F;DU"}]))
    assert model.predict([{"base": "ta", "gender": ""}]).notices == []


def test_iota_is_a_letter_and_a_vowel():
    assert segments("σπίτια", spelling=True) == list("σπίτια")
    assert nuclei("σπίτι μάτια λόγοι μέρες παιδί") == set("ίιάαόοέε")


@pytest.mark.parametrize(
    ("rows", "notice"),
    [
        ("Tür Türen, BÃ¤r BÃ¤ren", 'row 2: "BÃ¤r" looks like "Bär" read in the wrong encoding'),
        ("стол столы, кoт коты", 'row 2: "кoт" has a letter of another alphabet, latin small'),
    ],
)
def test_damaged_spelling_is_pointed_out(rows, notice):
    assert notice in said(sublex.learn(pairs(rows), spelling=True))


@pytest.mark.parametrize("encoding", ["latin-1", "mac-roman"])
@pytest.mark.parametrize(
    ("rows", "spelling"),
    [("Tag,Tage / Bär,Bären", True), ("стол,столы / кот,коты", True), ("ˈθɪn,ˈθɪnz", False)],
)
def test_a_file_that_is_garbled_throughout_is_refused(rows, spelling, encoding):
    with pytest.raises(SublexError, match="read in the wrong encoding") as caught:
        sublex.learn(csv(rows.encode().decode(encoding)), spelling=spelling)
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize("rows", ["Úžas Úžasy, hrad hrady", "メモる メモった, 書く 書いた"])
def test_sound_spelling_is_not_taken_for_damage(rows):
    assert said(sublex.learn(pairs(rows), spelling=True)) == ""


def test_a_whole_number_is_one_value_of_an_attribute_and_na_is_none():
    rows = [("base", "derivative", "g"), ("ta", "tan", 1.0), ("pa", "pan", 1), ("ka", "kas", 2.0)]
    model = sublex.learn(rows, attributes="g")

    def predicted(value):
        return model.predict([{"base": "ma", "g": value}]).rows

    assert {row["g"] for row in model.training} == {"1", "2"}
    assert predicted(1) == predicted(1.0) != predicted("NA") == predicted("")


def test_advice_on_a_wug_names_no_option_of_learning():
    with pytest.raises(SublexError, match="the model reads IPA") as caught:
        learned("bug").predict(["Bug"])
    assert "--" not in str(caught.value)


def test_a_question_mark_that_ends_a_form_is_punctuation():
    rows = [("açık", "açık mı?"), ("güç", "güç mü?"), ("dağ", "dağ mı?"), ("ev", "ev mi?")]
    assert sublex.learn(rows, spelling=True).predict(["kağ"])[0]["derivative"].endswith("?")
