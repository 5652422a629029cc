"""Typed words are split into segments, and written back as they were typed."""

import unicodedata

import pytest
from helpers import best, file, operations, pairs, sizes
from hypothesis import given
from hypothesis import strategies as st
from samples import SPACED, UNSPACED, segments

import sublex
from sublex import SublexError
from sublex.phonology.splitting import Splitter


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("d͡zaka", "d͡z a k a"),
        ("kʷa", "kʷ a"),
        ("tʲa", "tʲ a"),
        ("pʰa", "pʰ a"),
        ("ʧaːt", "ʧ aː t"),
        ("baɪ̯t", "b aɪ̯ t"),
        ("ⁿdaᵐba", "ⁿd a ᵐb a"),
        ("atta", "a t t a"),
        ("ta.ma-k", "t a m a - k"),
        ("ˈstoma", "s t ˈo m a"),
        ("man⁵⁵ta˧", "m a⁵⁵ n t a˧"),
        ("mǎ", "m ǎ"),
        ("k'at'a", "k' a t' a"),
        ("[kat]", "k a t"),
        ("bɚd", "b ɚ d"),
    ],
)
def test_splitting(word, expected):
    assert segments(word) == expected.split()


@pytest.mark.parametrize(
    ("one", "other"), [("gogo", "ɡoɡo"), ("ʧa", "t͡ʃa"), ("a:t", "aːt"), ("tˁa", "tˤa")]
)
def test_look_alikes_are_one_segment_and_keep_their_spelling(one, other):
    model = sublex.learn([(one, other + "s"), (other, one + "s")])
    assert operations(model) == ["add [s] at the right edge"]
    assert best(model, [f"m{one}", f"m{other}"]) == {
        f"m{one}": f"m{one}s",
        f"m{other}": f"m{other}s",
    }


def test_a_precomposed_accent_is_no_change():
    assert operations(sublex.learn([("pé", "pe\u0301s")])) == ["add [s] at the right edge"]


def test_a_stress_mark_belongs_to_the_nucleus():
    model = sublex.learn([("ˈtoma", "toˈma")])
    assert "stress" in operations(model)[0]
    assert best(model, ["ˈpiku"]) == {"ˈpiku": "piˈku"}


def test_dots_and_stress_marks_follow_the_users_habits():
    model = sublex.learn(pairs("təl.ˈsɛp təl.ˈsɛ.pən, məs.ˈpɪt məs.ˈpɪ.tən, ˈkat ˈka.tən"))
    assert operations(model) == ["add [ən] at the right edge"]
    assert best(model, ["dəf.ˈsɔk", "ə.ˈstɔmp"]) == {
        "dəf.ˈsɔk": "dəf.ˈsɔ.kən",
        "ə.ˈstɔmp": "ə.ˈstɔm.pən",
    }


def test_declared_segments_and_inventories():
    table = file("\tsyll\tnasal\tdorsal\nn\t-\t+\t-\ng\t-\t-\t+\nng\t-\t+\t+\na\t+\t-\t0\n")
    assert (
        segments("nganga", features=table)
        == segments("nganga", segments="ng")
        == ["ng", "a", "ng", "a"]
    )


def test_words_of_one_segment():
    assert sizes(sublex.learn(file("a\to\ni\tu\n"), mutation="segmental")) == [1, 1]


@pytest.mark.parametrize(("lexicon_", "wug"), [(SPACED, "wug"), (UNSPACED, "w u g")])
def test_wugs_must_be_spaced_like_the_lexicon(lexicon_, wug):
    with pytest.raises(SublexError, match="spaces between"):
        sublex.learn(lexicon_, wugs=[wug])


@given(st.text(max_size=30), st.booleans())
def test_splitting_loses_no_symbol(word, spelling):
    def letters(text):
        return sorted(unicodedata.normalize("NFD", text))

    assert letters("".join(Splitter(spelling=spelling, segments=("ng",)).split(word))) == letters(
        word
    )


onsets = st.sampled_from(["t", "kʷ", "t͡ʃ", "ʧ", "g", "ⁿd", "pl", "st", "s"])
rhymes = st.sampled_from(["a", "aː", "ẽ", "aɪ̯", "on", "ú", "im"])
typed_words = st.lists(
    st.tuples(
        st.sampled_from(["", "", "ˈ", "ˌ"]), onsets, rhymes, st.sampled_from(["", "", "⁵⁵"])
    ).map("".join),
    min_size=1,
    max_size=4,
)


@given(st.lists(typed_words, min_size=2, max_size=5), st.sampled_from(["", ".", "-"]))
def test_written_forms_read_back_the_same(words, joint):
    texts = [joint.join(word) for word in words]
    transcription = sublex.learn(
        [("base", "derivative"), *zip(texts, texts, strict=True)]
    ).learned.transcription
    for word in [
        *map(transcription.read, texts),
        transcription.read(texts[0]) + transcription.read(texts[1]),
    ]:
        assert transcription.read(transcription.write([word])[0]) == word
