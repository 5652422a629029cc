"""Analysing a wug test: trials, choices and outcomes."""

import random

import numpy as np
import pytest
from helpers import chances, pairs, said
from scipy import stats
from speakers import CONSTRAINTS, lexicon, shares_of_u, stems, trials

import sublex
from sublex import SublexError

WORDS = stems(60, 7)
TRIALS = trials(WORDS)
HEADER, *ANSWERS = TRIALS


@pytest.fixture(scope="module")
def model():
    return sublex.learn(lexicon(), constraints=CONSTRAINTS)


@pytest.fixture(scope="module")
def result(model):
    return sublex.evaluate(model, TRIALS)


def test_a_choice_between_two_forms_is_one_observation(model, result):
    odds = [chances(model, word) for word in WORDS]
    predicted = [p[w + "u"] / (p[w + "u"] + p[w + "e"]) for w, p in zip(WORDS, odds, strict=True)]
    expected = stats.spearmanr(np.round(predicted, 9), list(shares_of_u(TRIALS).values())).statistic
    assert (result.fit.overall.n, result.fit.overall.spearman) == (60, pytest.approx(expected))


def options(trial):
    """Every other participant has them the other way round."""
    is_odd = int(trial.participant.removeprefix("p")) % 2
    return (trial.rival, trial.derivative) if is_odd else (trial.derivative, trial.rival)


IN_EITHER_ORDER = [
    ("subject", "base", "option1", "option2", "choice"),
    *((t.participant, t.base, *options(t), t.chosen) for t in ANSWERS),
]


@pytest.mark.parametrize(
    "rows",
    [
        [("subject", "base", "derivative"), *((t.participant, t.base, t.chosen) for t in ANSWERS)],
        [
            ("subject", "base", "derivative", "rival"),
            *((t.participant, t.base, t.chosen, t.rejected) for t in ANSWERS),
        ],
        IN_EITHER_ORDER,
        [
            ("subject", "base", "option1", "option2", "choice", "kind"),
            *((*t._replace(response=2 - t.response), "test") for t in ANSWERS),
            ("p0", "wug", "wugu", "wuge", 1, "practice"),
        ],
        [
            ("base", "derivative", "response"),
            *((w, w + "u", share) for w, share in shares_of_u(TRIALS).items()),
            *((w, w + "e", 1 - share) for w, share in shares_of_u(TRIALS).items()),
        ],
    ],
    ids=["productions", "chosen and rejected", "either order", "numbered", "complementary shares"],
)
def test_every_layout_of_a_choice_gives_the_same(model, result, rows):
    found = sublex.evaluate(model, rows).fit.overall
    assert (found.n, found.spearman) == (60, pytest.approx(result.fit.overall.spearman))


def test_trials_as_an_experiment_exports_them(model, result):
    rows = [("trial_index", "item_id", *HEADER, "rt_ms", "timed_out")]
    rows += [(n, WORDS.index(t.base), *t, 300 + n, "false") for n, t in enumerate(ANSWERS)]
    rows += [
        (0, 0, *ANSWERS[0]._replace(response="timeout"), 9000, "false"),
        (0, 0, *ANSWERS[0]._replace(response=0), "", "true"),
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
    shuffled = [HEADER, *random.Random(0).sample(ANSWERS, len(ANSWERS))]
    assert sublex.evaluate(model, shuffled).fit.overall == result.fit.overall


def test_the_ceiling_is_what_the_true_probabilities_reach(model):
    rng = random.Random(0)
    words = stems(300, 8)
    truth = {word: rng.random() for word in words}
    rows = [("subject", "base", "derivative", "response")]
    rows += [(p, w, w + "u", int(rng.random() < truth[w])) for p in range(6) for w in words]
    fit = sublex.evaluate(model, rows).fit
    reached = stats.spearmanr([truth[i.base] for i in fit.items], fit.responses.values).statistic
    assert fit.overall.ceiling == pytest.approx(reached, abs=0.04)
    low, high = fit.overall.participant_interval
    assert low < fit.overall.spearman < high


def test_baselines_know_nothing_of_the_words():
    model = sublex.learn(pairs("kat kats, map maps, buk buks, dog dogz"))
    rows = [("wug", "wugz", 6), ("wug", "wugs", 1), ("tep", "teps", 7), ("tep", "tepz", 2)]
    rows += [("blik", "bliks", 5), ("blik", "blikz", 3)]
    found = sublex.evaluate(model, rows).to_dict()["baselines"]
    _, derivatives, ratings = zip(*rows, strict=True)
    expected = stats.spearmanr([form.endswith("s") for form in derivatives], ratings).statistic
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
            [("p", "base", "option1", "option2", "response"), *ANSWERS],
            "does 1 in `response` mean",
        ),
        ([*TRIALS, ANSWERS[0]._replace(response=-99)], "-99 is far off the scale"),
    ],
)
def test_codes_that_could_mislead_are_questioned(model, rows, message):
    with pytest.raises(SublexError, match=message):
        sublex.evaluate(model, rows)


def test_the_tidy_table_tells_of_one_form_whatever_the_order_of_the_options(model):
    tidy = list(sublex.evaluate(model, IN_EITHER_ORDER).tables()["tidy"])
    assert len({(row["predicted_form"], row["probability"]) for row in tidy}) == 60
    assert all(row["its_response"] == (row["choice"] == row["predicted_form"]) for row in tidy)
