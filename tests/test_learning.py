"""Properties and options of the sublexical learner."""

import json
import math
import random

import numpy as np
import pytest
from helpers import best, chances, file, operations, pairs, run, sizes
from hypothesis import given
from hypothesis import strategies as st
from languages import sample, suffix_for_trochees

import sublex
from sublex.grammars.maxent import Evidence, Prior, loss
from sublex.operations.alignment import Costs, Edit, align
from sublex.operations.cover import smallest_cover

words = st.text("ptbsmaiu", min_size=1, max_size=7).map(" ".join)
lexicons = st.lists(st.tuples(words, words), min_size=1, max_size=8).map(
    lambda rows: [("base", "derivative"), ("p a", "p a m"), *rows]
)
methods = st.sampled_from(["joint", "paper"])
PLURALS = pairs(
    "kat kats, map maps, buk buks, lip lips, dog dogz, bed bedz, pen penz, kar karz, "
    "tab tabz, bas basiz, roz roziz"
)
VOICING = ["*[+voice]#", "*[-voice]#", "*[-strident]#", "*[+strident]#"]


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


def assert_gradient(violations, evidence, size, step, tolerance):
    rng = np.random.default_rng(0)
    weights, prior = rng.normal(size=size), Prior(rng.normal(size=size), rng.uniform(1, 3, size))
    numeric = [
        (
            loss(weights + d, violations, evidence, prior)[0]
            - loss(weights - d, violations, evidence, prior)[0]
        )
        / (2 * step)
        for d in np.eye(size) * step
    ]
    assert loss(weights, violations, evidence, prior)[1] == pytest.approx(numeric, abs=tolerance)


@given(st.integers(0, 10**6))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    # Four tableaux. The second observation may be either of two candidates.
    evidence = Evidence(
        np.repeat(np.arange(4), 3),
        np.array([0, 3, 5, 6, 7]),
        np.array([0, 1, 1, 2, 3]),
        rng.uniform(0, 9, 4),
        rng.normal(size=12),
    )
    assert_gradient(rng.poisson(1, (12, 5)), evidence, 5, 1e-5, 1e-5)


def test_the_joint_fit_reaches_the_rates_of_the_lexicon():
    stems = [a + b + c for a in "ptkmnsl" for b in "aeiou" for c in "pb"]
    rows = [(s, s + ("ta" if s[1] in ("aeio" if s[2] == "p" else "a") else "ki")) for s in stems]
    model = sublex.learn(rows, constraints=["base: *[+voice]#"], sigma=1000)
    assert chances(model, "rap")["rapta"] == pytest.approx(0.8, abs=0.002)
    assert chances(model, "rab")["rabta"] == pytest.approx(0.2, abs=0.002)


def test_every_cheapest_alignment_is_found():
    own = sublex.learn(pairs("roz roziz, pure puer")).learned.transcription
    roses, swapped = align(
        own.inventory,
        [(own.read("roz"), own.read("roziz")), (own.read("pure"), own.read("puer"))],
        Costs(),
    )
    assert sorted(roses) == [(Edit(2, 2, own.read("zi")),), (Edit(3, 3, own.read("iz")),)]
    assert swapped == [(Edit(2, 4, own.read("er")),)]


def test_the_last_nucleus_wins_a_tie():
    rows = pairs("rid rod, wiv wov, brek brok, stral strol")
    assert operations(sublex.learn(rows, method="paper")) == ["make the last nucleus [o]"]
    assert operations(sublex.learn(rows, method="paper", last_nucleus=False)) == [
        "make the penultimate segment [o]"
    ]


def test_a_vacuous_step_absorbs_words_only_if_the_change_is_the_rule():
    voiced = "lif livz, maθ maðz, dog dogz, pen penz, kar karz"
    assert sizes(sublex.learn(pairs(voiced))) == [5]
    assert sizes(sublex.learn(pairs(f"{voiced}, kat kats, map maps, buk buks, klif klifs"))) == [
        4,
        3,
        2,
    ]


def test_source_orientation_needs_the_same_material():
    rows = pairs("bolk bol, tarak tara, sinik sini")
    assert best(sublex.learn(rows, method="paper"), ["manat"]) == {"manat": "mana"}
    predicted = sublex.learn(rows, method="paper", source_oriented="delete").predict(["manat"])
    assert [(row["derivative"], row["probability"]) for row in predicted] == [("", 0)]
    assert "No operation applies to 1 wug: manat" in predicted.notices[0]


def test_pairs_below_the_threshold_are_listed():
    model = sublex.learn([*PLURALS, ("go", "went")], threshold=2)
    assert [(r["base"], r["reason"]) for r in model.training if not r["sublexicon"]] == [
        ("go", "one of its processes has fewer than 2 pairs")
    ]
    with pytest.raises(sublex.SublexError, match="the largest has 5 pairs"):
        sublex.learn(PLURALS, min_size=6)


def test_the_variants_of_section_2_3():
    def odds(**options):
        made = chances(sublex.learn(PLURALS, constraints=["*#V"], method="paper", **options), "wug")
        return made["wugz"] / made["wugiz"]

    assert odds() == pytest.approx(1)
    assert odds(size_prior=True) == pytest.approx(5 / 2)

    # A gatekeeper that shuts out k of the 11 bases has Z = 11 - k.
    def z_odds(**options):
        model = sublex.learn(
            PLURALS, constraints=["*[+strident]#"], method="paper", grammars_proper=False, **options
        )
        made = chances(model, "wug")
        return made["wugz"] / made["wugiz"]

    assert z_odds(divide_by_z=True) / z_odds() == pytest.approx(11 / 9, rel=1e-4)


def test_gatekeepers_alone():
    weights = sublex.learn(
        PLURALS, constraints=VOICING, method="paper", grammars_proper=False
    ).tables()["weights"]
    assert {row["grammar"] for row in weights} == {"gatekeeper"}


def test_a_gatekeeper_matches_the_closed_form():
    # Of the members' observed probability, 1/4 is on the one base in two that violates.
    rows = [("ta", "tan", 0.75), ("at", "atn", 0.25), ("ta", "tas", 0.25), ("at", "ats", 0.75)]
    weights = sublex.learn(rows, constraints=["base: *C#"], method="paper").tables()["weights"]
    assert [(r["operation"][:7], r["weight"]) for r in weights] == [
        ("add [n]", pytest.approx(math.log(3)))
    ]


@pytest.mark.parametrize("method", ["joint", "paper"])
def test_a_constraint_keeps_its_own_prior(method):
    weights = sublex.learn(PLURALS, constraints=["*[+nasal]#\t3\t0.0001"], method=method).tables()[
        "weights"
    ]
    own = [row["weight"] for row in weights if row["grammar"] != "bias"]
    assert len(own) == {"joint": 3, "paper": 6}[method]
    assert own == pytest.approx([3] * len(own), abs=1e-3)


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
    shares = [row[-1] for row in tableau.rows]
    assert tableau.rows[0][0] == "☞"
    assert harmonies[0] - harmonies[1] == pytest.approx(math.log(shares[0] / shares[1]), abs=0.05)


def test_phonotactics_rules_out_what_no_word_has():
    rng = random.Random(0)
    stems = sorted(
        {"".join(rng.choice("ptkmnls") + rng.choice("aiu") for _ in range(3)) for _ in range(400)}
    )
    rows = [(stem, rng.choice(["s", "a"]) + stem) for stem in stems]
    assert chances(sublex.learn(rows), "ika")["sika"] < 0.8
    model = sublex.learn(rows, phonotactics=True)
    assert chances(model, "tika")["stika"] > 0.2
    assert chances(model, "ika")["sika"] > 0.95  # no word has two vowels together


def test_a_configuration_sets_the_options(tmp_path):
    (tmp_path / "train.txt").write_text(
        "".join(f"{' '.join(b)}\t{' '.join(d)}\r" for b, d in PLURALS)
    )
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


def test_an_exact_cover_beats_the_greedy_one():
    halves = [set(range(7)), set(range(7, 14))]
    tempting = [{0, 1, 2, 3, 7, 8, 9, 10}, {4, 5, 11, 12}, {6, 13}]
    assert smallest_cover([*tempting, *halves]) == ([3, 4], True)
