"""Stochastic OT, noisy HG and categorical HG."""

import json
from itertools import combinations
from statistics import NormalDist

import numpy as np
import pytest
from helpers import file, needs_data, run, said
from hypothesis import given
from scipy.optimize import linprog
from tableaux import (
    TABLEAUX,
    conflicting,
    counted,
    needs_praat,
    otsoft,
    praat_shares,
    praat_winners,
    random_tableaux,
    seeds,
    shares,
    table,
    winner,
)

import sublex

QUICK = {"presentations": 60_000}
VARIABLE = table("_ _ _ NoCoda Max, pat pa 80 _ 1, _ pat 20 1 _, pak pa _ _ 1, _ pak _ 1 _")
GANG = table(
    "_ _ _ Ident *VoicedGeminate OCP, bobu bobu 1 _ _ 1, _ bopu _ 1 _ _, "
    "webbu webbu 1 _ 1 _, _ weppu _ 1 _ _, doggu doggu _ _ 1 1, _ dokku 1 1 _ _"
)
each_learner = pytest.mark.parametrize("algorithm", ["gla", "nhg"])


@each_learner
def test_two_constraints_end_as_far_apart_as_the_frequencies_require(algorithm):
    result = sublex.rank(VARIABLE, algorithm)
    gap = NormalDist(0, 2 * 2**0.5).inv_cdf(0.8)
    assert result.weights["NoCoda"] - result.weights["Max"] == pytest.approx(gap, abs=0.1)
    seen, _, new, _ = result.to_dict()["candidates"]
    assert (seen["observed"], new["observed"]) == (0.8, 0)
    assert seen["probability"] == new["probability"] == pytest.approx(0.8, abs=0.01)


@each_learner
def test_only_the_seed_changes_the_result(algorithm):
    rng = np.random.default_rng(1)
    marks, counts = random_tableaux(rng, 5, 3, 4), rng.integers(0, 20, (5, 3))
    results = [
        sublex.rank(counted(marks, counts, order), algorithm, seed=seed, presentations=5_000)
        for order, seed in ((None, 7), (rng.permutation(15), 7), (None, 8))
    ]
    assert results[0].weights == results[1].weights != results[2].weights
    assert shares(results[0]) == shares(results[1])


def test_only_weights_can_gang_up():
    assert shares(sublex.rank(GANG, "nhg", **QUICK))["doggu", "dokku"] > 0.99
    assert sublex.rank(GANG, "gla", **QUICK).to_dict()["mean_error"] > 0.2
    assert not sublex.rank(GANG).consistent
    assert sublex.rank(GANG, "hg").weights == {"Ident": 3, "*VoicedGeminate": 2, "OCP": 2}


def test_stochastic_ot_is_strict_with_many_constraints_and_violations():
    """Only the last constraint decides, far beyond the digits that one number can hold."""
    marks = np.full((2, 40), 9)
    marks[1, -1] = 10
    others = np.arange(400).reshape(10, 40) % 11
    counts = [[1, 0], [0] * 10]
    found = shares(sublex.rank(counted([marks, others], counts), "gla", presentations=1_000))
    assert (found["i0", "c0"], found["i0", "c1"]) == (1, 0)


@each_learner
def test_equal_candidates_share_their_wins(algorithm):
    result = sublex.rank(table("_ _ _ A, x a 1 _, _ b _ _, _ c _ 1"), algorithm, **QUICK)
    assert list(shares(result).values()) == pytest.approx([0.5, 0.5, 0], abs=0.001)


@needs_praat
@each_learner
@pytest.mark.parametrize("scale", [1, 0.5])
def test_praat_reproduces_the_frequencies(algorithm, scale, tmp_path):
    rng = np.random.default_rng(2)
    marks = [scale * tableau for tableau in random_tableaux(rng, 6, 4, 5)]
    result = sublex.rank(counted(marks, rng.integers(0, 20, (6, 4))), algorithm, **QUICK)
    result.write(tmp_path, export=True)
    predicted = list(shares(result).values())
    assert praat_shares(tmp_path, noise=2) == pytest.approx(predicted, abs=0.008)


@needs_data
@pytest.mark.parametrize(
    ("name", "distribution", "error"), [("Ilokano", "ilokano", 0.0015), ("Anttila", None, 0.025)]
)
def test_the_cases_of_boersma_and_hayes(name, distribution, error):
    result = sublex.rank(TABLEAUX / f"praat/{name}_data.txt", "gla", distribution=distribution)
    assert result.to_dict()["mean_error"] < error


@given(seeds)
def test_hg_finds_the_least_weights_or_a_conflict_with_no_pair_to_spare(seed):
    marks = random_tableaux(np.random.default_rng(seed), 5, 2, 4)
    gaps = np.array([tableau[1] - tableau[0] for tableau in marks])

    def least(rows):
        return linprog(np.ones(4), -gaps[rows], -np.ones(len(rows)), bounds=(1, None))

    found, best = sublex.rank(file(otsoft(marks, [0] * 5)), "hg").to_dict(), least([*range(5)])
    assert found["consistent"] == best.success
    if best.success:
        weights = list(found["weights"].values())
        assert (gaps @ weights).min() > 1 - 1e-6
        assert sum(weights) == pytest.approx(best.fun)
    else:
        rows = conflicting(found)
        assert (found["weights"], least(rows).success) == (None, False)
        assert all(least(list(fewer)).success for fewer in combinations(rows, len(rows) - 1))


@needs_praat
def test_hg_weighs_what_a_ranking_chooses_and_praat_agrees(tmp_path):
    rng = np.random.default_rng(3)
    marks, order = random_tableaux(rng, 150, 5, 8), rng.permutation(8)
    winners = [winner(tableau, order) for tableau in marks]
    sublex.rank(file(otsoft(marks, winners)), "hg").write(tmp_path, export=True)
    assert praat_winners(tmp_path) == [f"c{number}" for number in winners]


def test_hg_names_what_it_cannot_decide():
    result = sublex.rank(table("_ _ _ A, x a 1 1, _ b _ 1, y a 1 _, _ b 1 1"), "hg")
    assert "free variation: y" in said(result)
    assert "tie with a loser: x: a ~ b" in said(result)


def test_the_command(tmp_path):
    path = tmp_path / "t.txt"
    path.write_bytes(table("_ _ _ A B, x a 1 1 _, _ b _ _ 1, y a 1 _ 1, _ b _ 1 _").data)
    done = run("rank", path, "--algorithm", "hg", "--out", tmp_path / "out", "--export")
    assert (done.returncode, "no weights exist" in done.stdout) == (0, True)
    found = json.loads(run("rank", path, "--algorithm", "gla", "--seed", 3, "--json").stdout)
    assert found["ranking_values"]["A"] == pytest.approx(found["ranking_values"]["B"], abs=0.2)
    assert set(found["candidates"][0]) == {"input", "candidate", "observed", "probability"}
