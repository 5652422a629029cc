"""Factorial typologies, in OT and in Harmonic Grammar."""

import json
import re
from collections import Counter
from itertools import permutations, product
from math import factorial

import numpy as np
import pytest
from helpers import needs_data, run, said
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog
from tableaux import TABLEAUX, counted, meets, names, random_tableaux, seeds, table, winners_under

import sublex
from sublex.errors import LimitError
from sublex.grammars import counting

CODAS = table(
    "input output NoCoda Max, pat pat 1 0, pat pa 0 1, pat p 0 2, patk patk 2 0, patk pa 0 2"
)
# Two violations of lower constraints together outweigh one of a higher one.
GANG = table(
    "input output Ident *VoicedGeminate OCP, bobu bobu 0 0 1, bobu bopu 1 0 0, "
    "webbu webbu 0 1 0, webbu weppu 1 0 0, doggu doggu 0 1 1, doggu dokku 1 0 0"
)


def unmarked(marks, order=None):
    return counted(marks, np.zeros((len(marks), len(marks[0])), int), order)


def winners(language):
    return tuple(int(output[1:]) for _, output in sorted(language["outputs"].items()))


@needs_data
@pytest.mark.parametrize(
    ("name", "a_priori", "count"),
    [
        ("TinyIllustrativeFile", None, 4),
        ("IlokanoHiatusResolution", None, 12),
        ("tesar_stress_length", None, 24),
        ("TinyIllustrativeFile", "*NoOns >> Dep", 2),
        ("IlokanoHiatusResolution", "*VV >> Id(syl)", 11),
        ("IlokanoHiatusResolution", "Max >> Dep", 9),
        ("tesar_stress_length", "ML >> MR", 12),
    ],
)
def test_known_typologies(name, a_priori, count):
    assert sublex.typology(TABLEAUX / f"otsoft/{name}.txt", a_priori=a_priori).count == count


@needs_data
def test_the_t_order_is_otsofts():
    text = (TABLEAUX / "otsoft_results/Ilokano_typology.txt").read_text(encoding="latin-1")
    lines = text.split("has this output\n")[1].split("\n\n")[0].splitlines()
    theirs = {tuple(re.findall(r"[/\[](\S*)[/\]]", line)) for line in lines}
    result = sublex.typology(TABLEAUX / "otsoft/IlokanoHiatusResolution.txt")
    assert set(result.tables()["implications"].rows) == theirs
    assert len(result.to_dict()["never_win"]) == text.count("no\n") == 9


@given(seeds, st.sampled_from([[], [(0, 1)], [(3, 1), (1, 4), (3, 2)]]))
def test_against_every_ranking(seed, a_priori):
    marks, labels = random_tableaux(np.random.default_rng(seed), 4, 4, 5), names(5)
    orders = list(permutations(range(5)))
    for high, low in a_priori:
        orders = [order for order in orders if order.index(high) < order.index(low)]
    language_of = {order: tuple(winners_under(order, marks)) for order in orders}
    counts = Counter(language_of.values())
    fixed = [(labels[high], labels[low]) for high, low in a_priori]
    found = sublex.typology(unmarked(marks), a_priori=fixed).to_dict()
    assert found["count"] == len(counts)
    assert {winners(language): language["rankings"] for language in found["languages"]} == counts
    for language in found["languages"]:
        assert language["share"] == pytest.approx(language["rankings"] / len(orders))
        for order in permutations(range(5)):
            is_its_own = language_of.get(order) == winners(language)
            assert meets([labels[c] for c in order], language["conditions"]) == is_its_own
    having = {}
    for t, c in np.ndindex(4, 4):
        having[f"i{t}", f"c{c}"] = {language for language in counts if language[t] == c}
    never = [mapping for mapping, languages in having.items() if not languages]
    assert [tuple(mapping.values()) for mapping in found["never_win"]] == never
    implied = {
        (*antecedent, *consequent)
        for antecedent, consequent in permutations(having, 2)
        if set() < having[antecedent] <= having[consequent] < set(counts)
    }
    assert {(*i["if"].values(), *i["then"].values()) for i in found["implications"]} == implied


@settings(max_examples=12)
@given(seeds)
def test_hg_has_every_language_with_weights_and_so_all_of_ots(seed):
    marks = random_tableaux(np.random.default_rng(seed), 3, 3, 4)
    weighable = set()
    for choice in product(range(3), repeat=3):
        gaps = np.vstack([np.delete(m, c, 0) - m[c] for m, c in zip(marks, choice, strict=True)])
        if linprog(np.ones(4), -gaps, -np.ones(len(gaps))).success:
            weighable.add(choice)
    ranked = {winners(language) for language in sublex.typology(unmarked(marks)).languages}
    languages = sublex.typology(unmarked(marks), "hg").languages
    assert sorted(map(winners, languages)) == sorted(weighable)
    assert {winners(language) for language in languages if language["ot"]} == ranked <= weighable
    for language in languages:
        weights = list(language["weights"].values())
        assert tuple(np.argmin(tableau @ weights) for tableau in marks) == winners(language)


def test_hg_adds_the_gang_effect():
    result = sublex.typology(GANG, "hg")
    (added,) = (language for language in result.languages if not language["ot"])
    assert list(added["outputs"].values()) == ["bobu", "webbu", "dokku"]
    assert result.headline == "HG predicts 5 languages: the 4 of OT, and 1 more."
    assert sublex.typology(GANG, "hg", a_priori="OCP >> Ident").count == 2


def test_a_candidate_that_only_weighting_can_choose():
    found = sublex.typology(table("input output A B, x a 3 0, x b 1 1, x c 0 3"), "hg").to_dict()
    assert (found["win_only_in_hg"], found["never_win"]) == ([{"input": "x", "candidate": "b"}], [])


@pytest.mark.parametrize("size", [22, 64])
def test_rankings_are_counted_exactly_however_many(size):
    marks = [np.eye(size, dtype=int)[[0, size - 1]], np.eye(size, dtype=int)[[1, 2]]]
    languages = sublex.typology(unmarked(marks)).languages
    assert [language["rankings"] for language in languages] == [factorial(size) // 4] * 4


def test_too_many_constraints_are_refused():
    with pytest.raises(LimitError, match="can have 64 constraints, and these tableaux have 65"):
        sublex.typology(unmarked([np.eye(65, dtype=int)[:2]]))


def test_languages_that_differ_only_in_their_parses():
    result = sublex.typology(
        table("input output hidden A B C, x a a1 1 0 0, x a a2 0 1 0, x b b1 0 0 1")
    )
    assert (result.count, "show 2 overt patterns" in said(result)) == (3, True)


def test_the_order_of_the_rows_does_not_matter():
    rng = np.random.default_rng(0)
    marks = random_tableaux(rng, 4, 4, 5)
    shuffled = unmarked(marks, rng.permutation(16))
    for theory in ("ot", "hg"):
        languages = sublex.typology(unmarked(marks), theory).languages
        assert sublex.typology(shuffled, theory).languages == languages


def test_equal_candidates_win_together_and_marked_winners_are_found():
    result = sublex.typology(table("_ _ _ A B, x b _ 1 _, _ a _ 1 _, _ c 1 _ 1"))
    assert [language["outputs"] for language in result.languages] == [{"x": "a ~ b"}, {"x": "c"}]
    assert result.to_dict()["attested"] == [2]
    assert "win together: a ~ b" in said(result)


@pytest.mark.parametrize(("theory", "count"), [("ot", 4), ("hg", 5)])
def test_the_search_stops_at_the_stated_number(theory, count):
    assert sublex.typology(GANG, theory, max_languages=count).count == count
    with pytest.raises(LimitError, match=f"more than {count - 1} languages.*--max-languages"):
        sublex.typology(GANG, theory, max_languages=count - 1)


@pytest.mark.parametrize("limit", ["MOST_CELLS", "MOST_SETS"])
def test_shares_that_are_too_much_work_are_left_out(monkeypatch, limit):
    monkeypatch.setattr(counting, limit, 2)
    result = sublex.typology(CODAS)
    assert [language["share"] for language in result.languages] == [None, None]
    assert "shares of the rankings are left out" in result.page().html()


def test_the_command(tmp_path):
    path = tmp_path / "codas.txt"
    path.write_bytes(CODAS.data)
    found = json.loads(run("typology", path, "--json", "--out", tmp_path / "out").stdout)
    assert (found["count"], found["never_win"]) == (2, [{"input": "pat", "candidate": "p"}])
    assert (tmp_path / "out/languages.tsv").read_text(encoding="utf-8").splitlines() == [
        "language\tpat\tpatk\tshare of rankings\trankings\tconditions",
        "1\tpa\tpa\t0.5\t1\tNoCoda ≫ Max",
        "2\tpat\tpatk\t0.5\t1\tMax ≫ NoCoda",
    ]
    assert "OT predicts 1 language." in run("typology", path, "--a-priori", "Max >> NoCoda").stdout
