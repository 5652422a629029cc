"""Properties and options of the sublexical learner."""

import json
import math
import random

import pytest
from helpers import best, chances, file, operations, run, sizes
from hypothesis import given
from hypothesis import strategies as st
from languages import PLURALS, sample, suffix_for_trochees

import sublex

words = st.text("ptbsmaiu", min_size=1, max_size=7).map(" ".join)
lexicons = st.lists(st.tuples(words, words), min_size=1, max_size=8).map(
    lambda rows: [("base", "derivative"), ("p a", "p a m"), *rows]
)
methods = st.sampled_from(["joint", "paper"])


@given(lexicons, methods)
def test_every_pair_is_derived_and_probabilities_sum_to_one(rows, method):
    model = sublex.learn(rows, method=method, constraints=["*V#", "Max"])
    assert sum(sizes(model)) == len(rows) - 1
    for row in model.training:
        made = chances(model, row["base"])
        assert sum(made.values()) == pytest.approx(1)
        assert row["sublexicon"] in operations(model)
        assert row["derivative"] in made


@given(lexicons, methods, st.randoms())
def test_row_order_and_reloading_change_nothing(tmp_path, rows, method, rng):
    wugs = ["p a t", "m i s a b u", "a"]
    model = sublex.learn(rows, method=method, wugs=wugs)
    shuffled = sublex.learn(
        [rows[0], *rng.sample(rows[1:], len(rows) - 1)], method=method, wugs=wugs
    )
    assert shuffled.tables() == model.tables()
    model.save(tmp_path / "model.json")
    assert sublex.load(tmp_path / "model.json").predict(wugs).rows == model.predictions.rows


def test_the_hash_seed_changes_no_file(tmp_path):
    for seed in "12":
        run("example", "--out", tmp_path / seed, "--export", env={"PYTHONHASHSEED": seed})
    for path in (tmp_path / "1").iterdir():
        assert path.read_bytes() == (tmp_path / "2" / path.name).read_bytes(), path.name


def test_pairs_below_the_threshold_are_listed():
    model = sublex.learn([*PLURALS, ("go", "went")], threshold=2)
    assert [(r["base"], r["reason"]) for r in model.training if not r["sublexicon"]] == [
        ("go", "one of its processes has fewer than 2 pairs")
    ]
    with pytest.raises(sublex.SublexError, match="the largest has 5 pairs"):
        sublex.learn(PLURALS, min_size=6)


@pytest.mark.parametrize("method", ["joint", "paper"])
def test_induced_constraints_can_be_passed_back(method, tmp_path):
    rows, tests = sample(suffix_for_trochees, 150, 1), dict(sample(suffix_for_trochees, 30, 2))
    sublex.learn(rows).write(tmp_path)
    again = sublex.learn(rows, constraints=tmp_path / "grammar.txt", method=method)
    assert best(again, list(tests)) == tests


def test_induced_constraints_can_join_the_users_own():
    alone, both = (
        sublex.learn(PLURALS, constraints=["Mine = *#[b]"], induce=induce)
        for induce in (None, True)
    )
    assert [c.name for c in alone.learned.constraints] == ["Mine"]
    assert both.learned.constraints[0].name == "Mine"
    assert chances(both, "wuk")["wuks"] > 0.7 > chances(alone, "wuk")["wuks"]


def test_a_constraint_on_the_derivative_is_induced():
    """Syncope, unless it would leave three consonants together anywhere."""
    rng = random.Random(0)

    def pair():
        onset, middle, end = (rng.choice(["t", "k", "m", "s", "st", "nt", "pl"]) for _ in range(3))
        stem = f"{onset[-1]}a{middle}i{end}"
        return stem, (stem if len(middle + end) > 2 else stem.replace("i", "")) + "u"

    model = sublex.learn([pair() for _ in range(300)])
    assert best(model, ["palin", "paltin", "palinz"]) == {
        "palin": "palnu",
        "paltin": "paltinu",
        "palinz": "palinzu",
    }


def test_a_tableau_adds_up_to_the_prediction(english):
    tableau = english.explain("ˈsplɪŋ")
    harmonies = [-float(row["total"]) for row in tableau]
    shares = [row["probability"] for row in tableau]
    assert tableau.rows[0][0] == "☞"
    assert harmonies[0] - harmonies[1] == pytest.approx(math.log(shares[0] / shares[1]), abs=0.05)


def test_phonotactics_rules_out_what_no_word_has():
    rng = random.Random(0)

    def syllable():
        return rng.choice("ptkmnls") + rng.choice("aiu")

    stems = sorted({syllable() + syllable() + syllable() for _ in range(400)})
    rows = [(stem, rng.choice(["s", "a"]) + stem) for stem in stems]
    assert chances(sublex.learn(rows), "ika")["sika"] < 0.8
    model = sublex.learn(rows, phonotactics=True)
    assert chances(model, "tika")["stika"] > 0.2
    assert chances(model, "ika")["sika"] > 0.95  # no word has two vowels together


def test_a_configuration_sets_the_options(tmp_path):
    lines = [f"{' '.join(base)}\t{' '.join(plural)}\r" for base, plural in PLURALS]
    (tmp_path / "train.txt").write_text("".join(lines))
    (tmp_path / "test.txt").write_text("w u g\n")
    (tmp_path / "con.txt").write_text("[+voice]$\n[-voice]$\n")
    config = {
        "files": {"training": "train.txt", "testing": "test.txt", "constraints": "con.txt"},
        "learner": {
            "minProductiveSize": 3,
            "useGrammarsProper": False,
            "changeOrientations": {"mutate": "source"},
            "oddity": 1,
        },
        "maxent": {"defaultSigma": 10, "learningRate": 1},
        "aligner": {"features": False},
    }
    (tmp_path / "_conf.txt").write_text(json.dumps(config))
    model = sublex.learn(config=tmp_path / "_conf.txt")
    assert sizes(model) == [5, 4]
    assert model.predictions[0]["derivative"] == "w u g z"
    assert {
        "method": "paper",
        "sigma": 10,
        "source_oriented": ("mutate",),
    }.items() <= model.learned.settings.items()
    assert '"oddity" is not used' in model.notices[0]
    with pytest.raises(sublex.SublexError, match=r"row 1.*Correct the JSON"):
        sublex.learn(config=file("{oops", "_conf.txt"))


def test_a_sample_accounts_for_the_rest():
    model = sublex.learn(PLURALS, sample=7)
    assert sum(sizes(model)) == 7
    assert sum(row["reason"] == "not in the sample" for row in model.training) == 4
