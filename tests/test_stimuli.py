"""`wugs`."""

import re
from collections import Counter

import pytest
from helpers import chances, run
from speakers import CONSTRAINTS, lexicon

import sublex
from sublex import SublexError

PAIRS = lexicon()


@pytest.fixture(scope="module")
def model():
    return sublex.learn(PAIRS, constraints=CONSTRAINTS)


def bases(table):
    return [row["base"] for row in table]


def first_column(text):
    return {line.split("\t")[0] for line in text.splitlines()}


def test_the_words_are_new_and_sound_like_the_lexicon(english):
    table = sublex.wugs(english, number=60)
    real = {form for row in english.training for form in (row["base"], row["derivative"])}
    assert len(set(bases(table)) - real) == 60
    assert all(word.count("ˈ") == 1 for word in bases(table))
    assert english.predict(bases(table)).notices == []
    for row in list(table)[:5]:
        assert chances(english, row["base"])[row["likeliest"]] == pytest.approx(
            row["p_likeliest"], abs=1e-4
        )
        assert set(row["neighbours"].split(", ")) <= real
        assert 0 <= row["wordlikeness"] <= 1


def test_the_items_spread_over_the_predictions(model):
    shares = [chances(model, word)[word + "u"] for word in bases(sublex.wugs(model))]
    by_third = Counter(int(3 * share) for share in shares)
    assert min(by_third[third] for third in range(3)) >= 7


def test_the_seed_decides_and_the_order_of_the_lexicon_does_not(model):
    turned = sublex.learn(PAIRS[::-1], constraints=CONSTRAINTS)
    assert list(sublex.wugs(turned)) == list(sublex.wugs(model))
    assert bases(sublex.wugs(model, seed=1)) != bases(sublex.wugs(model))


def test_a_shape_can_be_fixed_and_words_avoided(model):
    first = bases(sublex.wugs(model, like="#CVCV[+nasal]#"))
    assert all(re.fullmatch("([^aeiou][aeiou]){2}[mn]", word) for word in first)
    assert set(first).isdisjoint(bases(sublex.wugs(model, like="#CVCV[+nasal]#", avoid=first)))


def test_against_picks_the_words_that_tell_two_models_apart(model):
    other = sublex.learn(PAIRS, constraints=CONSTRAINTS[1:])
    chosen = bases(sublex.wugs(model, against=other, number=10))
    assert all(word[-1] in "mn" for word in chosen)


def test_crossed_constraints_give_matched_sets(model):
    rows = list(sublex.wugs(model, cross=["Nasal", "High"], number=20))
    assert set(Counter((row["Nasal"], row["High"]) for row in rows).values()) == {5}
    assert all(row["Nasal"] == (row["base"][-1] in "mn") for row in rows)
    for number in range(1, 6):
        words = [row["base"] for row in rows if row["set"] == number]
        assert len(set(words)) == 4
        assert len({word[:2] for word in words}) == 1


def test_an_attribute_can_be_crossed():
    rows = [(*pair, "mf"[n % 2]) for n, pair in enumerate(PAIRS[:200])]
    model = sublex.learn([("base", "derivative", "gender"), *rows], attributes="gender")
    table = sublex.wugs(model, number=5, cross="gender")
    assert [row["gender"] for row in table] == ["f", "m"] * 5
    assert len(set(bases(table))) == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"like": "VVVVV"}, "No new word"),
        ({"cross": ["[+nasal]#", "[m]#"]}, r"without \[\+nasal\]# and with \[m\]#"),
        ({"number": 0}, "from 1 to 10,000"),
        ({"like": "OO: Max"}, "says nothing of a base"),
    ],
)
def test_what_cannot_be_done_is_said(model, options, message):
    with pytest.raises(SublexError, match=message):
        sublex.wugs(model, **options)


def test_predict_reads_what_the_command_prints(model, tmp_path):
    model.save(tmp_path / "model.json")
    printed = run("wugs", "model.json", "--number", 6, cwd=tmp_path).stdout
    (tmp_path / "wugs.tsv").write_text(printed, encoding="utf-8")
    done = run("predict", "model.json", "wugs.tsv", cwd=tmp_path)
    assert done.stderr.startswith("6 wugs in wugs.tsv: from `base`")
    assert first_column(done.stdout) == first_column(printed)


def test_words_are_avoided_however_they_are_spaced():
    model = sublex.learn([(" ".join(base), " ".join(derivative)) for base, derivative in PAIRS])
    first = bases(sublex.wugs(model))
    unspaced = [word.replace(" ", "").title() for word in first]
    assert set(first).isdisjoint(bases(sublex.wugs(model, avoid=unspaced)))
