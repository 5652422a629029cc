"""`evaluate`."""

import json

import joblib
import numpy as np
import pytest
from helpers import file, pairs, run
from languages import sample, suffix_for_trochees
from scipy import stats

import sublex

ROWS = pairs("kat kats, map maps, buk buks, dog dogz, bed bedz, pen penz, bas basiz, roz roziz")
MODEL = sublex.learn(ROWS)
COUNTS = [
    ("wug", "wugz", 7),
    ("wug", "wugs", 1),
    ("blik", "bliks", 5),
    ("blik", "blikz", 2),
    ("blik", "blak", 1),
    ("tas", "tasiz", 6),
    ("tas", "tass", 2),
]
MEANS = [
    ("base", "derivative", "response", "class"),
    *((b, d, n / 8, "long" if len(b) > 3 else "short") for b, d, n in COUNTS),
]


def test_the_correlations_match_scipy():
    result = sublex.evaluate(MODEL, MEANS)
    x, y = zip(*((item.probability, item.response) for item in result.fit.items), strict=True)
    found = result.to_dict()
    assert (found["n"], found["by_class"]["long"]["n"]) == (7, 3)
    assert (found["spearman"], found["pearson"]) == pytest.approx(
        (stats.spearmanr(x, y)[0], stats.pearsonr(x, y)[0])
    )
    five_bases = [*MEANS, ("tep", "teps", 0.5, "short"), ("gad", "gadz", 0.9, "short")]
    fit = sublex.evaluate(MODEL, five_bases).fit.overall
    assert fit.spearman_interval[0] < fit.spearman <= fit.spearman_interval[1]
    noise = np.random.default_rng(0).uniform(0, 1e-9, (2000, 7))
    assert found["spearman_jitter"] == pytest.approx(
        np.mean([stats.spearmanr(x, y + jitter).statistic for jitter in noise]), abs=0.005
    )
    assert found["not_generated"] == [("blik", "blak")]
    assert min(x) == 0


@pytest.mark.parametrize(
    "responses",
    [
        [("base", "derivative", "count"), *COUNTS],
        [
            ("participant", "base", "derivative"),
            *((f"{d}{i}", b, d) for b, d, n in COUNTS for i in range(n)),
        ],
        [
            ("base", "derivative", "response"),
            *((b, d, "yes" if i < n else "no") for b, d, n in COUNTS for i in range(8)),
        ],
        [(b, d, n / 8) for b, d, n in COUNTS],
    ],
    ids=["counts", "productions", "judgements", "no header"],
)
def test_counts_and_trials_give_the_same_as_means(responses):
    def values(given):
        return [
            (item.derivative, item.response) for item in sublex.evaluate(MODEL, given).fit.items
        ]

    assert values(responses) == values(MEANS)


def test_rows_that_do_not_join_are_listed():
    found = sublex.evaluate(MODEL, [*MEANS, ("W3G", "wugz", 1, "short")]).to_dict()
    assert found["n"] == 7
    assert "row 9: W3G" in found["unjoined"][0]


def test_two_models_are_compared(english):
    rng = np.random.default_rng(0)
    forms = [row for row in english.predictions if row["probability"] > 1e-4]
    responses = [
        (r["base"], r["derivative"], np.log(r["probability"]) + rng.normal(0, 0.5)) for r in forms
    ]
    worse = sublex.example("english", constraints=["*V#"])
    found = sublex.evaluate(english, responses, against=worse).comparison
    assert 0 < found.interval[0] < found.difference < found.interval[1]
    assert found.nested_p[0] < 0.001 < found.nested_p[1]


def test_cross_validation_scores_only_unseen_words():
    rng = np.random.default_rng(0)
    rows = sample(suffix_for_trochees, 120, 1)
    assert sublex.evaluate(sublex.learn(rows), folds=3).held_out.accuracy > 0.95
    arbitrary = [(base, base + rng.choice(["ta", "ki"])) for base in dict(rows)]
    chance = sublex.evaluate(sublex.learn(arbitrary), folds=3).held_out
    assert 0.35 < chance.accuracy < 0.65
    assert chance.log_loss == pytest.approx(np.log(2), abs=0.2)


def folds_and_sweep(jobs):
    found = sublex.evaluate(
        MODEL, MEANS, folds=4, sigmas=[0.1, 1], min_sizes=[1, 3], jobs=jobs
    ).to_dict()
    return found["held_out"], found["sweep"]


def test_a_sweep_learns_with_each_setting_and_processes_agree():
    held_out, sweep = folds_and_sweep(1)
    assert (
        sweep[3]["spearman"]
        == sublex.evaluate(sublex.learn(ROWS, min_size=3), MEANS).fit.overall.spearman
    )
    assert sweep[3]["spearman"] != sweep[2]["spearman"]
    assert folds_and_sweep(2) == (held_out, sweep)


def test_a_dask_cluster_agrees():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.Client(
            n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"
        ),
        joblib.parallel_config("dask"),
    ):
        on_cluster = folds_and_sweep(-1)
    assert on_cluster == folds_and_sweep(1)


def test_an_indexed_model_is_evaluated_too(dutch):
    assert sublex.evaluate(
        dutch, file("ˈnɔl\tˈnɔlən\t0.6\nˈnɔl\tˈnoːlən\t0.4\n"), folds=2
    ).fit.overall.spearman == pytest.approx(1)


def test_the_command(tmp_path):
    MODEL.save(tmp_path / "model.json")
    (tmp_path / "human.tsv").write_text(
        "".join("\t".join(map(str, row)) + "\n" for row in [*MEANS, ("mip", "mips", 1, "lone")])
    )
    done = run(
        "evaluate",
        "model.json",
        "human.tsv",
        "--json",
        "--folds",
        2,
        "--sweep-sigma",
        "1,2",
        "--out",
        "fit",
        cwd=tmp_path,
    )
    found = json.loads(done.stdout)
    assert (found["n"], len(found["sweep"]), found["by_class"]["lone"]["spearman"]) == (8, 2, None)
    assert "<svg" in (tmp_path / "fit/report.html").read_text(encoding="utf-8")
