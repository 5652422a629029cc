"""Standard errors, tests, comparisons and predictions for MaxEnt."""

import json
import math

import numpy as np
import pytest
from helpers import needs_data, run, said
from tableaux import TABLEAUX, counted, names, random_tableaux, table

import sublex
from sublex import SublexError

ONE = table("_ _ _ A B, x a 30 _ _, _ b 10 1 _, y a 5 _ _, _ b 9 _ 1")


def logistic_data():
    """With two candidates, MaxEnt is logistic regression on the differences in violations."""
    rng = np.random.default_rng(0)
    marks = random_tableaux(rng, 40, 2, 4)
    gaps = np.array([tableau[1] - tableau[0] for tableau in marks])
    firsts = rng.binomial(25, 1 / (1 + np.exp(-gaps @ [0.9, 0.7, 0.5, 0.3])))
    return marks, gaps, np.column_stack([firsts, 25 - firsts])


def test_errors_and_tests_agree_with_statsmodels():
    models = pytest.importorskip("statsmodels.genmod.api")
    from scipy.stats import chi2

    marks, gaps, counts = logistic_data()
    found = sublex.rank(counted(marks, counts), "maxent", test=True, without=names(4)[2:]).to_dict()

    def regression(columns):
        fitted = models.GLM(counts, columns, models.families.Binomial()).fit(tol=1e-12)
        assert fitted.params.min() > 0, "the models are the same only if no weight is at 0"
        return fitted

    whole = regression(gaps)
    assert list(found["weights"].values()) == pytest.approx(whole.params, rel=1e-5)
    assert list(found["standard_errors"].values()) == pytest.approx(whole.bse, rel=1e-5)
    assert [*found["intervals"].values()] == pytest.approx(whole.conf_int().clip(0), abs=1e-5)
    for column, test in enumerate(found["tests"].values()):
        chi_square = 2 * (whole.llf - regression(np.delete(gaps, column, 1)).llf)
        assert test == pytest.approx({"chi_square": chi_square, "p": chi2.sf(chi_square, 1)}, 1e-4)
    larger, smaller = found["comparison"]
    fewer = regression(gaps[:, :2])
    assert smaller["aic"] - larger["aic"] == pytest.approx(fewer.aic - whole.aic)
    assert smaller["p"] == pytest.approx(chi2.sf(2 * (whole.llf - fewer.llf), 2), rel=1e-4)


def test_a_weight_at_zero_has_no_error_and_a_prior_narrows_the_others():
    plain = sublex.rank(ONE, "maxent", test=True)
    assert plain.tests["A"].standard_error == pytest.approx(math.sqrt(1 / 30 + 1 / 10))
    assert (plain.weights["B"], plain.tests["B"].chi_square, plain.tests["B"].p) == (0, 0, 1)
    assert math.isnan(plain.tests["B"].standard_error)
    assert "weight at 0 is held there" in said(plain)
    with_prior = sublex.rank(ONE, "maxent", test=True, sigma=0.5)
    share = 1 / (1 + math.exp(with_prior.weights["A"]))
    information = 40 * share * (1 - share) + 1 / 0.5**2
    assert with_prior.tests["A"].standard_error == pytest.approx(information**-0.5)
    assert with_prior.tests["A"].p == pytest.approx(plain.tests["A"].p)
    assert "include the prior" in said(with_prior)


def test_weights_that_the_data_do_not_settle_have_no_error():
    rows = (
        "x a 30 _ _ _ _, _ b 10 1 1 _ _, y a 9 _ _ _ _, _ b _ _ _ 1 _, z a 8 _ _ _ _, _ b 2 _ _ _ 1"
    )
    tests = sublex.rank(table(f"_ _ _ A Twin Endless B, {rows}"), "maxent", test=True).tests
    assert [name for name, test in tests.items() if math.isfinite(test.standard_error)] == ["B"]
    assert tests["Twin"].chi_square == pytest.approx(0, abs=1e-6)
    assert tests["Endless"].chi_square == pytest.approx(18 * math.log(2))


def test_a_weight_is_estimated_against_a_rival_that_is_held_at_zero():
    tests = sublex.rank(table("_ _ _ A B, x a 30 _ 1, _ b 10 1 _"), "maxent", test=True).tests
    assert tests["A"].standard_error == pytest.approx(math.sqrt(1 / 30 + 1 / 10))


def test_weights_that_an_a_priori_ranking_ties_are_estimated_as_one():
    result = sublex.rank(ONE, "maxent", test=True, a_priori="B >> A")
    assert list(result.weights.values()) == pytest.approx([math.log(35 / 19)] * 2, abs=1e-5)
    errors = [test.standard_error for test in result.tests.values()]
    assert errors == pytest.approx([math.sqrt(1 / 35 + 1 / 19)] * 2, abs=1e-5)


def test_one_constraint_is_tested_against_none():
    test = sublex.rank(table("_ _ _ A, x a 30 _, _ b 10 1"), "maxent", test=True).tests["A"]
    assert test.chi_square == pytest.approx(2 * (30 * math.log(1.5) + 10 * math.log(0.5)))


def test_proportions_are_not_taken_for_counts_in_silence():
    result = sublex.rank(table("_ _ _ A, x a .75 _, _ b .25 1"), "maxent", test=True)
    assert "not whole numbers" in said(result)


@needs_data
def test_known_answers():
    large, small = (TABLEAUX / f"maxent/nested_{size}.txt" for size in ("large", "small"))
    larger, smaller = sublex.rank(large, "maxent", against=small).to_dict()["comparison"]
    figures = smaller["p"], smaller["aic"], larger["aic"]
    assert figures == pytest.approx((0.239, 8.159, 8.773), abs=5e-4)
    weights = sublex.rank(TABLEAUX / "otsoft/sample_hu_wug.txt", "maxent").weights
    assert weights["USE_FRONT/bilabial__"] == pytest.approx(1.04, abs=0.005)


def test_other_constraints_are_compared_on_the_same_data_only():
    other = table("input output C D, y b 1 0, y a 0 1, x b 1 0, x a 0 0", "other.txt")
    result = sublex.rank(ONE, "maxent", against=other)
    first, second = result.to_dict()["comparison"]
    assert second["log_likelihood"] > first["log_likelihood"]
    assert math.isnan(second["p"])
    assert "For other.txt, go by AIC or BIC" in said(result)
    with pytest.raises(SublexError, match="another count for y → b"):
        sublex.rank(ONE, "maxent", against=table("_ _ _ A, x a 30 _, _ b 10 1, y a 5 _, _ b 8 1"))
    with pytest.raises(SublexError, match="y → c where they have y → b"):
        sublex.rank(ONE, "maxent", against=table("_ _ _ A, x a 30 _, _ b 10 1, y a 5 _, _ c 9 1"))


def test_cross_validation_scores_held_out_inputs_and_uses_the_best_sigma():
    marks, _, counts = logistic_data()
    marks, counts = marks[:4], counts[:4]
    found = sublex.rank(counted(marks, counts), "maxent", sigmas=[10, 0.01, 1], folds=4).to_dict()
    scores = {row["sigma"]: row["log_likelihood"] for row in found["cross_validation"]}
    expected = 0
    for held_out in range(4):
        others = counted(marks, counts * (np.arange(4) != held_out)[:, None])
        predicted = sublex.rank(others, "maxent", sigma=1).weighting.probabilities.reshape(4, 2)
        expected += counts[held_out] @ np.log(predicted[held_out])
    assert scores[1] == pytest.approx(expected)
    assert found["sigma"] == max(scores, key=scores.get) != 0.01
    chosen = sublex.rank(counted(marks, counts), "maxent", sigma=found["sigma"])
    assert found["weights"] == chosen.weights


def test_weights_are_applied_to_new_tableaux():
    result = sublex.rank(ONE, "maxent", predict=table("input output B A, z a 0 0, z b 1 2"))
    assert [row["probability"] for row in result.predictions] == pytest.approx([0.9, 0.1])
    with pytest.raises(SublexError, match="lacks B and also has C"):
        result.predict(table("input output A C, z a 0 0, z b 1 2"))


def test_the_command(tmp_path):
    path = tmp_path / "t.txt"
    path.write_bytes(ONE.data)
    found = json.loads(run("rank", path, "--algorithm", "maxent", "--test", "--json").stdout)
    assert found["standard_errors"]["B"] is None
    assert found["tests"]["A"]["p"] == pytest.approx(0.00122, abs=1e-5)
    lines = run("rank", path, "--algorithm", "maxent", "--explain").stdout.splitlines()
    printed = [" ".join(line.split()) for line in lines]
    assert "x A (1.10) B (0.00) harmony observed probability" in printed
    assert "b 1 -1.10 0.250 0.250" in printed
