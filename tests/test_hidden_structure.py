"""Overt forms that have several parses."""

import csv
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers import file, needs_data, said
from hypothesis import given
from tableaux import TABLEAUX, names, random_tableaux, seeds, shares, tabbed, table, winner

import sublex
from sublex import SublexError
from sublex.grammars import parses

# Stress on the second of three syllables is an iamb at the left or a trochee at the right.
THREE = (
    "ooo oOo (oO)o {} 1 0 0 1, ooo oOo o(Oo) {} 0 1 1 0, "
    "ooo Ooo (Oo)o 0 0 1 0 1, ooo ooO o(oO) 0 1 0 1 0"
)
HEADER = "input output hidden frequency Trochee Iamb Left Right"
STRESS = table(f"{HEADER}, {THREE.format(1, 1)}, oo Oo (Oo) 1 0 1 0 0, oo oO (oO) 0 1 0 0 0")


def hidden(marks, forms, observed, order=None):
    rows = [
        [f"i{t}", f"o{forms[t][c]}", f"p{c}", int(forms[t][c] == observed[t]), *marks[t][c]]
        for t, c in np.ndindex(forms.shape)
    ]
    rows = rows if order is None else [rows[row] for row in order]
    lines = [["input", "output", "hidden", "frequency", *names(marks[0].shape[1])], *rows]
    return file(tabbed(lines))


def test_another_word_decides_the_parse():
    found = sublex.rank(STRESS).to_dict()
    assert [row["parse"] for row in found["parses"]] == ["o(Oo)", "(Oo)"]
    assert set(found["necessary"]) == {("Trochee", "Iamb"), ("Right", "Left")}


@pytest.mark.parametrize("algorithm", ["maxent", "gla", "nhg", "hg"])
def test_the_numeric_learners_find_it_too(algorithm):
    options = {"presentations": 30_000} if algorithm in ("gla", "nhg") else {}
    first, *_ = sublex.rank(STRESS, algorithm, **options).to_dict()["candidates"]
    assert (first["candidate"], first["parse"], first["observed"]) == ("oOo", "o(Oo)", 1)
    assert first["probability"] > 0.99


@given(seeds)
def test_parses_are_found_just_when_some_ranking_gives_the_forms(seed):
    rng = np.random.default_rng(seed)
    marks, forms = random_tableaux(rng, 5, 5, 4), rng.integers(0, 2, (5, 5))
    observed = forms[:, 0]

    def derives(order, tableaux):
        return all(forms[t][winner(marks[t], order)] == observed[t] for t in tableaux)

    def is_possible(tableaux):
        return any(derives(order, tableaux) for order in permutations(range(4)))

    found = sublex.rank(hidden(marks, forms, observed)).to_dict()
    assert found["consistent"] == is_possible(range(5))
    if found["consistent"]:
        order = [names(4).index(name) for stratum in found["strata"] for name in stratum]
        assert derives(order, range(5))
        assert sublex.rank(hidden(marks, forms, observed), "hg").to_dict()["mean_error"] == 0
    else:
        conflict = [int(form[1]) for form in found["unparsable"]]
        assert not is_possible(conflict)
        assert all(map(is_possible, combinations(conflict, len(conflict) - 1)))
    shuffled = sublex.rank(hidden(marks, forms, observed, rng.permutation(25)))
    assert shuffled.to_dict()["strata"] == found["strata"]


def test_maxent_sums_over_the_parses():
    """Two parses against one, so a weight of ln 6 gives the second form a quarter."""
    tableaux = table("input output hidden frequency A, x a a1 30 0, x b b1 10 1, x b b2 0 1")
    result = sublex.rank(tableaux, "maxent", test=True)
    assert result.weights["A"] == pytest.approx(np.log(6))
    assert shares(result) == pytest.approx({("x", "a"): 0.75, ("x", "b"): 0.25})
    assert result.log_likelihood == pytest.approx(30 * np.log(0.75) + 10 * np.log(0.25))
    assert result.tests["A"].standard_error == pytest.approx((1 / 30 + 1 / 10) ** 0.5)


def test_the_standard_error_allows_for_not_knowing_the_parse():
    tableaux = table("input output hidden frequency A, x a a1 30 0, x a a2 0 1, x b b1 10 1")
    result = sublex.rank(tableaux, "maxent", test=True)

    def likelihood(weight):
        share = 1 / (np.exp(weight) + 2)
        return 30 * np.log(1 - share) + 10 * np.log(share)

    around = [likelihood(result.weights["A"] + step) for step in (-1e-3, 0, 1e-3)]
    curvature = -np.diff(around, 2)[0] / 1e-6
    assert result.tests["A"].standard_error == pytest.approx(curvature**-0.5, rel=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}, {THREE.format(7, 7)}",
        f"{HEADER}, {THREE.format(0, 7)}",
        f"input overt candidate frequency Trochee Iamb Left Right, {THREE.format(7, 0)}",
        f"{HEADER}, {THREE.format(7, '_').replace('ooo oOo o(', '_ _ o(').replace(', ooo', ', _')}",
    ],
)
def test_a_forms_count_is_counted_once(text):
    tableaux = sublex.rank(table(text), "maxent").weighting.tableaux
    assert (tableaux.overt, tableaux.counts.sum()) == (["oOo", "oOo", "Ooo", "ooO"], 7)


def test_parses_with_different_counts_are_refused():
    with pytest.raises(SublexError, match=r"rows 2, 3: these parses .* have different counts"):
        sublex.rank(table(f"{HEADER}, {THREE.format(7, 3)}"))


def test_a_constraint_may_be_named_parse():
    result = sublex.rank(table("input output frequency Parse Fill, x a 1 0 1, x b 0 1 0"))
    assert result.strata == [["Parse"], ["Fill"]]


def test_winners_are_exported_only_if_their_parses_were_chosen(tmp_path):
    ranked, weighted = sublex.rank(STRESS), sublex.rank(STRESS, "maxent", sigma=3)
    ranked.write(tmp_path, export=True)
    again = sublex.rank(tmp_path / "tableaux-otsoft.txt")
    assert again.to_dict()["conditions"] == ranked.to_dict()["conditions"]
    weighted.write(tmp_path / "maxent", export=True)
    assert "grammar.PairDistribution was not written" in said(weighted)


def test_a_search_that_runs_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(parses, "MOST_TRIALS", 1)
    with pytest.raises(SublexError, match="gave up after 1 trials"):
        sublex.rank(STRESS)


@needs_data
@pytest.mark.parametrize("language", ["1", "37", "68", "99", "124"])
def test_stress_languages(language):
    winners = TABLEAUX / "hidden/stress_languages.tsv"
    with winners.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t"))
    forms = [(row["input"], row["overt"]) for row in rows if row["language"] == language]
    options = {"winners": winners, "distribution": language}
    tableaux = TABLEAUX / "hidden/stress_tableaux.tsv"
    predicted = sublex.rank(tableaux, **options).predict(tableaux)
    chosen = [(row["input"], row["candidate"]) for row in predicted if row["probability"]]
    assert sorted(chosen) == sorted(forms)
    weighted = shares(sublex.rank(tableaux, "maxent", **options))
    assert min(weighted[form] for form in forms) > 0.9


def test_a_parse_that_ties_with_another_form_is_passed_over():
    rows = "x a a1 1 0 1, x a a2 1 1 0, x b b1 0 0 1, x c c1 0 2 2"
    for header in ("A B", "B A"):
        found = sublex.rank(table(f"input output hidden frequency {header}, {rows}")).to_dict()
        assert (found["parses"][0]["parse"], found["tied"]) == ("a2", [])
