"""Analysing a wug test: trials, choices, outcomes, rivals and constraints."""

import math
import random

import numpy as np
import pytest
from helpers import chances, pairs, said
from scipy import stats
from speakers import CONSTRAINTS, SPEAKERS, lexicon, share_of_u, stems, trials

import sublex
from sublex import SublexError

WORDS = stems(60, 7)
TRIALS = trials(WORDS)


@pytest.fixture(scope="module")
def model():
    return sublex.learn(lexicon(), constraints=CONSTRAINTS)


@pytest.fixture(scope="module")
def result(model):
    return sublex.evaluate(model, TRIALS, test=True)


def shares(rows):
    return {w: np.mean([row[4] for row in rows[1:] if row[1] == w]) for w in WORDS}


def test_a_choice_between_two_forms_is_one_observation(model, result):
    odds = [chances(model, word) for word in WORDS]
    predicted = [p[w + "u"] / (p[w + "u"] + p[w + "e"]) for w, p in zip(WORDS, odds, strict=True)]
    expected = stats.spearmanr(np.round(predicted, 9), list(shares(TRIALS).values()))[0]
    assert (result.fit.overall.n, result.fit.overall.spearman) == (60, pytest.approx(expected))


def chosen(row):
    return row[2] if row[4] else row[3]


def other(row):
    return row[3] if row[4] else row[2]


@pytest.mark.parametrize(
    "rows",
    [
        [("subject", "base", "derivative"), *((*r[:2], chosen(r)) for r in TRIALS[1:])],
        [
            ("subject", "base", "derivative", "rival"),
            *((*r[:2], chosen(r), other(r)) for r in TRIALS[1:]),
        ],
        [
            ("subject", "base", "option1", "option2", "choice"),
            *(
                (*r[:2], *r[2:4][:: 1 - n // 60 % 2 * 2], chosen(r))
                for n, r in enumerate(TRIALS[1:])
            ),
        ],
        [
            ("subject", "base", "option1", "option2", "choice", "kind"),
            *((*r[:4], 2 - r[4], "test") for r in TRIALS[1:]),
            ("p0", "wug", "wugu", "wuge", 1, "practice"),
        ],
        [
            ("base", "derivative", "response"),
            *((w, w + "u", share) for w, share in shares(TRIALS).items()),
            *((w, w + "e", 1 - share) for w, share in shares(TRIALS).items()),
        ],
    ],
    ids=["productions", "chosen and rejected", "either order", "numbered", "complementary shares"],
)
def test_every_layout_of_a_choice_gives_the_same(model, result, rows):
    found = sublex.evaluate(model, rows).fit.overall
    assert (found.n, found.spearman) == (60, pytest.approx(result.fit.overall.spearman))


def test_trials_as_an_experiment_exports_them(model, result):
    rows = [("trial_index", "item_id", *TRIALS[0], "rt_ms", "timed_out")]
    rows += [(n, WORDS.index(row[1]), *row, 300 + n, "false") for n, row in enumerate(TRIALS[1:])]
    rows += [
        (0, 0, *TRIALS[1][:4], "timeout", 9000, "false"),
        (0, 0, *TRIALS[1][:4], 0, "", "true"),
    ]
    found = sublex.evaluate(model, rows)
    assert found.fit.overall == result.fit.overall
    assert "2 rows did not join" in said(found)
    tidy = found.tables()["tidy"]
    assert (len(tidy), tidy[0]["rt_ms"], tidy[-1]["probability"]) == (1802, "300", "")
    assert (
        tidy[0]["probability"] == next(i for i in found.fit.items if i.base == WORDS[0]).probability
    )


def test_the_order_of_the_trials_does_not_matter(model, result):
    shuffled = [TRIALS[0], *random.Random(0).sample(TRIALS[1:], len(TRIALS) - 1)]
    assert sublex.evaluate(model, shuffled).fit.overall == result.fit.overall


def test_the_ceiling_is_what_the_true_probabilities_reach(model):
    rng = random.Random(0)
    words = stems(300, 8)
    truth = {word: rng.random() for word in words}
    rows = [("subject", "base", "derivative", "response")]
    rows += [(p, w, w + "u", int(rng.random() < truth[w])) for p in range(6) for w in words]
    fit = sublex.evaluate(model, rows).fit
    reached = stats.spearmanr([truth[i.base] for i in fit.items], [i.response for i in fit.items])[
        0
    ]
    assert fit.overall.ceiling == pytest.approx(reached, abs=0.04)
    low, high = fit.overall.participant_interval
    assert low < fit.overall.spearman < high


def test_baselines_know_nothing_of_the_words():
    model = sublex.learn(pairs("kat kats, map maps, buk buks, dog dogz"))
    rows = [("wug", "wugz", 6), ("wug", "wugs", 1), ("tep", "teps", 7), ("tep", "tepz", 2)]
    rows += [("blik", "bliks", 5), ("blik", "blikz", 3)]
    found = sublex.evaluate(model, rows).to_dict()["baselines"]
    expected = stats.spearmanr([row[1].endswith("s") for row in rows], [row[2] for row in rows])[0]
    assert found == pytest.approx({"frequencies": expected, "class_means": expected})


@pytest.fixture(scope="module")
def gendered():
    rng, words = random.Random(1), stems(300, 1)
    rows = [
        (w, w + "ue"[n % 2 if rng.random() < 0.9 else 1 - n % 2], "mf"[n % 2])
        for n, w in enumerate(words)
    ]
    return sublex.learn([("base", "derivative", "gender"), *rows], attributes="gender")


def productions():
    rows = [("participant", "base", "gender", "derivative", "class", "dialect")]
    for word in WORDS[:12]:
        for gender, suffixes in (("m", "uuue"), ("f", "ueei")):
            rows += [(p, word, gender, word + s, s, "NS"[p % 2]) for p, s in enumerate(suffixes)]
    return rows


def test_shares_by_outcome_and_whether_an_attribute_helps(gendered):
    result = sublex.evaluate(gendered, productions(), without="gender")
    rows = {(row["gender"], row["outcome"]): row for row in result.tables()["outcomes"]}
    assert {key: row["speakers"] for key, row in rows.items()} == {
        ("m", "u"): 0.75,
        ("m", "e"): 0.25,
        ("f", "u"): 0.25,
        ("f", "e"): 0.5,
        ("f", "i"): 0.25,
    }
    assert rows["m", "u"]["with gender"] == pytest.approx(0.9, abs=0.07)
    assert rows["m", "u"]["without gender"] == pytest.approx(0.5, abs=0.1)
    assert "`with gender` fits better than `without gender`" in result.to_dict()["findings"][-1]
    assert "<svg" in result.sections()[1].figures[0]().svg


def test_any_column_can_be_a_condition(gendered):
    plain, crossed = (sublex.evaluate(gendered, productions(), by=by) for by in ((), "dialect"))
    rows = {
        (row["dialect"], row["outcome"]): row["speakers"] for row in crossed.tables()["outcomes"]
    }
    assert (rows["N", "u"], rows["S", "u"]) == (0.75, 0.25)
    assert crossed.fit.items == plain.fit.items


def test_models_with_and_without_an_attribute_compare_under_their_names(gendered, tmp_path):
    plain = sublex.learn([(row["base"], row["derivative"]) for row in gendered.training])
    for name, model in (("plain", plain), ("gendered", gendered)):
        model.write(tmp_path / name)
    files = [tmp_path / name / "model.json" for name in ("plain", "gendered")]
    found = sublex.evaluate(files[0], productions(), against=[files[1], "mgl", "gcm"]).to_dict()
    assert [model["name"] for model in found["models"]] == ["plain", "gendered", "mgl", "gcm"]
    assert len({model["n"] for model in found["models"]}) == 1
    assert found["models"][1]["spearman"] > found["spearman"]


def test_models_of_unrelated_data_are_refused(model):
    with pytest.raises(SublexError, match="unrelated data"):
        sublex.evaluate(model, TRIALS, against=sublex.learn(pairs("bra zbra, stro zstro")))


def rival_scores(rows, name, forms):
    responses = [(base, derivative, n) for n, (base, derivative) in enumerate(pairs(forms))]
    items = sublex.evaluate(sublex.learn(pairs(rows)), responses, against=name).rival.items
    return {item.derivative: item.probability for item in items}


def test_minimal_generalization_by_hand():
    """The best rule for -s is "after [ap]", with 3 hits of 3. No rule for -z reaches [p]."""
    rows = "tap taps, kap kaps, map maps, dog dogz, bed bedz, rip ripen"
    scores = rival_scores(rows, "mgl", "pap paps, pap papz")
    reliability = 3.5 / 4
    spread = math.sqrt(reliability * (1 - reliability) / 3)
    assert scores == {"paps": pytest.approx(reliability - stats.t.ppf(0.55, 2) * spread), "papz": 0}


def test_the_context_model_shares_out_similarity():
    scores = rival_scores("ta tas, tati tatin", "gcm", "tai tais, tai tain, tatit tatitn")
    assert scores["tais"] == pytest.approx(0.5) == scores["tain"]
    assert scores["tatitn"] == pytest.approx(1 / (1 + math.exp(-2 / 0.8)))


def test_speakers_follow_two_constraints_and_not_the_third(result):
    rows = {row["constraint"]: row for row in result.tables()["constraints"]}
    for name, weight in zip(("Nasal", "Short", "High"), SPEAKERS[1:], strict=True):
        assert rows[name]["speakers"] == pytest.approx(-weight, abs=0.3)
        assert rows[name]["lexicon_p"] < 0.001
    assert rows["Nasal"]["speakers_p"] < 0.001 < 0.05 < rows["High"]["speakers_p"]
    assert rows["High"]["difference_p"] < 0.001
    assert result.to_dict()["temperature"] > 2
    assert "<0.001" in result.page().html().replace("&lt;", "<")


def test_the_weights_and_errors_are_those_of_a_robust_logistic_regression(model):
    sm, observed = pytest.importorskip("statsmodels.api"), shares(TRIALS)
    rows = [("base", "derivative", "response"), *((w, w + "u", y) for w, y in observed.items())]
    table = sublex.evaluate(model, rows, constraints=CONSTRAINTS[:1]).tables()["constraints"]
    nasal = np.array([word[-1] in "mn" for word in observed], float)
    theirs = sm.GLM(list(observed.values()), sm.add_constant(nasal), sm.families.Binomial())
    theirs = theirs.fit(cov_type="HC0")
    low, high = map(float, table[0]["speakers_interval"].split(" to "))
    assert table[0]["speakers"] == pytest.approx(-theirs.params[1], abs=0.02)
    assert 1 < (high - low) / (2 * 1.96 * theirs.bse[1]) < 1.2


def test_an_induced_constraint_has_no_p_in_the_lexicon():
    model = sublex.learn(lexicon(500, weights=(-2, 4, 0, 0)))
    rows = [
        ("base", "derivative", "response"),
        *((w, w + "u", share_of_u(w, SPEAKERS)) for w in WORDS),
    ]
    (row,) = sublex.evaluate(model, rows, test=True).tables()["constraints"]
    assert math.isnan(row["lexicon_p"])
    assert math.isnan(row["difference_p"])
    assert row["chosen_again"] == 1


def test_cross_validation_lists_its_errors():
    words = stems(60, 2)
    rows = [(w, w + "ta") for w in words[3:]] + [(w, w + "ki") for w in words[:3]]
    tables = sublex.evaluate(sublex.learn(rows), folds=5).tables()
    assert {row["attested"] for row in tables["errors"]} == {w + "ki" for w in words[:3]}
    assert list(tables["confusions"].rows[0][:3]) == [
        "add [ki] at the right edge",
        "add [ta] at the right edge",
        3,
    ]


def test_the_misses_show_their_ranks(result):
    rows = list(result.tables()["misses"])
    gaps = [abs(row["speakers' rank"] - row["model's rank"]) for row in rows]
    assert gaps == pytest.approx(sorted(gaps, reverse=True), abs=1)
    assert gaps[0] > 0


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [("p", "base", "option1", "option2", "response"), *TRIALS[1:]],
            "does 1 in `response` mean",
        ),
        ([*TRIALS, (*TRIALS[1][:4], -99)], "-99 is far off the scale"),
    ],
)
def test_codes_that_could_mislead_are_questioned(model, rows, message):
    with pytest.raises(SublexError, match=message):
        sublex.evaluate(model, rows)


def test_the_tidy_table_tells_of_one_form_whatever_the_order_of_the_options(model):
    rows = [("subject", "base", "option1", "option2", "choice")]
    rows += [(*r[:2], *r[2:4][:: 1 - n // 60 % 2 * 2], chosen(r)) for n, r in enumerate(TRIALS[1:])]
    tidy = list(sublex.evaluate(model, rows).tables()["tidy"])
    assert len({(row["predicted_form"], row["probability"]) for row in tidy}) == 60
    assert all(row["its_response"] == (row["choice"] == row["predicted_form"]) for row in tidy)
