"""Rankings that are fixed before learning."""

from itertools import permutations

import numpy as np
import pytest
from helpers import best, file, pairs
from hypothesis import given
from tableaux import demotions, names, otsoft, random_tableaux, seeds, shares, table, winners_under

import sublex
from sublex import SublexError

CODAS = table(
    "_ _ _ NoCoda Max(C) Dep(V), _ _ _ *Coda Max Dep, pat pa 1 _ 1 _, _ pat _ 1 _ _, _ pata _ _ _ 1"
)
PRAAT = (
    '"ooTextFile" "Collection" 2 "OTGrammar" "g" 3 "Max(C)" 100 0 "Dep(V)" 100 0 "NoCoda" 100 0 '
    '1 {} 1 "pat" 3 "pa" 1 0 0 "pat" 0 0 1 "pata" 0 1 0 "PairDistribution" "d" 1 "pat" "pa" 1'
)


@given(seeds, demotions)
def test_a_ranking_is_found_just_when_one_keeps_them(seed, algorithm):
    rng = np.random.default_rng(seed)
    marks, hidden = random_tableaux(rng, 2, 3, 4), rng.permutation(4)
    a, b, c, _ = rng.permutation(4)
    winners = winners_under(hidden, marks)
    orders = (o for o in permutations(range(4)) if o.index(a) < o.index(b) < o.index(c))
    exists = any(winners_under(order, marks) == winners for order in orders)
    chain = [names(4)[constraint] for constraint in (a, b, c)]
    result = sublex.rank(file(otsoft(marks, winners)), algorithm, a_priori=" >> ".join(chain))
    assert result.consistent == exists
    if exists:
        ranks = {name: rank for rank, stratum in enumerate(result.strata) for name in stratum}
        assert ranks[chain[0]] < ranks[chain[1]] < ranks[chain[2]]


@pytest.mark.parametrize(
    "given",
    [
        "Dep(V) >> NoCoda",
        "Dep≫*Coda",
        [("Dep", "NoCoda")],
        file("// fixed\n\nDep >> {NoCoda}  // a remark\n", "fixed.txt"),
        file("\t*Coda\tMax\tDep\r\n*Coda\r\nMax\r\nDep\t1\r\n", "otsoft.txt"),
        file("higher,lower\nDep,NoCoda\n", "necessary.csv"),
        file(PRAAT.format("2 3"), "g.OTGrammar"),
    ],
)
def test_the_ways_of_writing_one(given):
    result = sublex.rank(CODAS, a_priori=given)
    assert result.strata == [["Dep(V)"], ["NoCoda"], ["Max(C)"]]
    assert result.read[-1] == "A priori: Dep(V) ≫ NoCoda."
    assert result.to_dict()["conditions"][0]["pair"] == "a priori: Dep(V) ≫ NoCoda"


def test_sets_and_names_with_commas():
    tableaux = file("\t\t\tAlign(L,R)\tB\tC\nx\ta\t1\t\t\t\n\tb\t\t1\t1\t1\n")
    found = sublex.rank(tableaux, a_priori="B, Align(L,R) >> C").to_dict()
    assert found["a_priori"] == [("Align(L,R)", "C"), ("B", "C")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (file("Max >> Dep\nNoCodas >> Max", "f.txt"), 'f.txt, row 2: .*Did you mean "NoCoda"'),
        (file("Max >> Dep\nMax > Dep", "f.txt"), "f.txt, row 2: .* is no ranking"),
        ("Max >>", "is no ranking"),
        ("Max > Dep", "is no ranking"),
        (["Max >> Dep", "Dep >> NoCoda >> Max"], "run in a circle: .* ≫ .* ≫ .* ≫ "),
        (file("\tMax\tDep\nMax\nDep\n", "f.txt"), "f.txt has no ranking"),
    ],
)
def test_mistakes(given, message):
    with pytest.raises(SublexError, match=message):
        sublex.rank(CODAS, a_priori=given)


@pytest.mark.parametrize("algorithm", ["bcd", "hg"])
def test_praats_fixed_rankings_hold_or_the_conflict_is_shown(algorithm):
    found = sublex.rank(file(PRAAT.format("1 2")), algorithm).to_dict()
    assert sorted(found["conflict"]) == ["a priori: Max(C) ≫ Dep(V)", "pat: pa ~ pata"]
    assert sublex.rank(file(PRAAT.format("2 1")), algorithm).consistent


def test_they_are_exported_to_praat(tmp_path):
    sublex.rank(CODAS, a_priori="Dep >> NoCoda").write(tmp_path, export=True)
    assert sublex.rank(tmp_path / "grammar.OTGrammar").strata[0] == ["Dep(V)"]


@pytest.mark.parametrize(("algorithm", "gap"), [("gla", 20), ("nhg", 20), ("maxent", 0)])
def test_numeric_learners_keep_them_against_the_data(algorithm, gap):
    tableaux = table("_ _ _ A B C, x a 90 1 _ _, _ b 10 _ 1 _, y a 70 _ 1 _, _ c 30 _ _ 1")
    result = sublex.rank(tableaux, algorithm, a_priori="A >> B")
    difference = result.weights["A"] - result.weights["B"]
    assert difference == pytest.approx(gap, abs=0.5 if gap else 1e-6)
    assert shares(result)["x", "a"] == pytest.approx(0 if gap else 0.5, abs=1e-6)
    assert shares(result)["y", "a"] == pytest.approx(0.7, abs=0.02)


def test_they_hold_for_every_word_when_constraints_are_cloned():
    words = "a w 1 1 _ _, _ l _ _ 1 _, b w 1 _ 1 _, _ l _ 1 _ _, c w 1 1 _ _, _ l _ _ _ 1"
    tableaux = table(f"_ _ _ *M Max Dep, {words}, new w _ 1 _ _, _ l _ _ 1 _")
    result = sublex.rank(tableaux, clone=True, a_priori="Max >> Dep")
    assert result.classes
    for tableau, expected in zip(result.tableaux(4), "wwwl", strict=True):
        order = [name.partition("[")[0] for name in tableau.constraints]
        assert tableau.strata[order.index("Max")] < tableau.strata[order.index("Dep")]
        assert tableau.candidates[np.argmax(tableau.probabilities)] == expected


def test_they_hold_even_if_every_word_is_set_aside():
    result = sublex.rank(table("_ _ _ A B, x a 1 1 _, _ b 1 _ 1"), clone=True, a_priori="B >> A")
    assert result.strata == [["B"], ["A"]]


def test_indexation_keeps_them_and_saves_them(tmp_path):
    rows = pairs("ˈkat ˈkatən, ˈxat ˈxaːtən")
    constraints = ["SWP = *[+stress,-heavy]", "IO = IO: Ident [long]", "OO = OO: Ident [long]"]
    sublex.index(rows, constraints=constraints, a_priori="SWP >> OO").save(tmp_path / "model.json")
    model = sublex.load(tmp_path / "model.json")
    assert model.to_dict()["a_priori"] == [("SWP", "OO")]
    assert best(model, ["ˈkat", "ˈxat"]) == dict(rows)
    for word in ("ˈkat", "ˈxat", "ˈtak"):
        order = [name.partition("[")[0] for name in model.explain(word).header]
        assert order.index("SWP") < order.index("OO")
