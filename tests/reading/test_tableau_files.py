"""Tableaux as people and other programs save them, and weights that the data do not settle."""

import numpy as np
import pytest
from helpers import csv, file, pairs, said
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

import sublex
from sublex import SublexError
from sublex.grammars import maxent

HEADER = "Input,Output,Frequency,"


def test_sorted_rows_are_still_their_tableaux():
    rows = "pat,pa,1,1,0,0 / kat,ka,1,1,0,0 / pat,pat,0,0,0,1 / kat,kat,0,0,0,1 / pat,pata,0,0,1,0"
    result = sublex.rank(csv(f"{HEADER}Max,Dep,NoCoda / {rows}"))
    assert result.ranking.tableaux.inputs == ["pat", "kat"]
    assert result.strata == [["NoCoda"], ["Dep"], ["Max"]]


@pytest.mark.parametrize(
    "rows",
    [
        "pat,pa,1,1 / pat,pa,0,1 / pat,pat,0,0 / pat,pat,1,0",
        "kat,ka,1,1 / mat,ma,1,1 / pat,pa,1,1 / ,kat,,0 / ,mat,,0 / ,pat,,0",
    ],
)
def test_a_sorting_that_cannot_be_undone_is_refused(rows):
    with pytest.raises(SublexError, match=r"rows .*homophone"):
        sublex.rank(csv(f"{HEADER}Max / {rows}"))


def test_an_input_is_one_however_its_accent_is_typed():
    result = sublex.rank(csv(f"{HEADER}Max / p\u00e9t,pet,1,0 / pe\u0301t,pe,0,1"))
    assert result.ranking.tableaux.inputs == ["p\u00e9t"]


@pytest.mark.parametrize("header", [",,,", HEADER])
@pytest.mark.parametrize(
    "name", ["Harmony", "Harmony(back)", "*Morpheme", "Morpheme", "Note", "*Input", "Id"]
)
def test_a_constraint_may_have_the_name_of_a_role(header, name):
    result = sublex.rank(csv(f"{header}{name},Max / x,a,1,,1 / x,b,,1, / y,a,1,1,1 / y,b,,2,"))
    assert (result.strata, result.ranking.tableaux.morphemes) == ([[name], ["Max"]], None)


def test_scores_and_notes_are_no_constraints():
    result = sublex.rank(csv(f"id,{HEADER}Max,Harmony,notes / 1,x,a,1,0,0,ok / 2,x,b,0,1,-2.5,"))
    assert result.strata == [["Max"]]
    assert "`id`, `Harmony`, `notes` not used" in result.read[0]


def test_two_columns_of_winners_are_a_question():
    with pytest.raises(SublexError, match="is `Frequency` or `prob` the winners"):
        sublex.rank(csv(f"{HEADER}prob,Max / x,a,3,0.75,0 / x,b,1,0.25,1"))


def test_families_by_name():
    faithful = "Linearity Contig Parse Fill Uniformity Integrity Anchor-L MaxV DEP-C *Map(p,b) IdLo"
    marked = "*Marked Depalatalize Parse-syll Parse-σ Maximal Idle Onset *Mapping NoCoda"
    names = f"{faithful} {marked}".split()
    rows = "\t\t\t" + "\t".join(names) + "\nx\ta\t1\n\tb\t\t1\n"
    families = sublex.rank(file(rows)).to_dict()["families"]
    assert [name for name in names if families[name] == "IO"] == faithful.split()


def test_the_trailer_of_ot_help():
    rows = "\t\t\tNoCoda\tMax\npat\tpa\t1\t0\t1\n\tpat\t\t1\t0\n"
    rows += "[end of tableaux]\n[minimal weight]\t1\n"
    assert sublex.rank(file(rows)).strata == [["NoCoda"], ["Max"]]


def grammar(name, first):
    return f'"OTGrammar" "{name}" 2 "{first}" 100 0 "Max" 100 0 0 1 "pat" 2 "pa" 0 1 "pat" 1 0\n'


def test_a_praat_collection_with_other_objects():
    text = (
        f'"ooTextFile" "Collection" 5 "Strings" "s" 1 "pat"\n{grammar("g", "NoCoda")}'
        f'"Distributions" "target" 1 "freq" 1 "pa" 1 ! 100% "sure"\n{grammar("h", "*Coda")}'
        '"PairDistribution" "d" 2 pairs "pat" "pa" 100% "pat" "pat" 0 (0%)\n'
    )
    result = sublex.rank(file(text))
    assert (result.strata, result.ranking.tableaux.counts[0]) == ([["NoCoda"], ["Max"]], 1)
    assert 'read the grammar "g" of g, h' in said(result)
    assert sublex.rank(file(text), grammar="h").strata[0] == ["*Coda"]


def test_an_unbounded_weight_is_named():
    table = csv(",,,NoCoda,Max / pat,pat,1,1, / ,pa,0,,1")
    result = sublex.rank(table, "maxent")
    assert result.to_dict()["unbounded"] == ["Max"]
    assert result.tables()["weights"][1]["remark"] == "unbounded"
    assert sublex.rank(table, "maxent", sigma=10).to_dict()["unbounded"] == []


def test_a_weight_that_need_not_grow_is_not_unbounded():
    def unbounded(table):
        return sublex.rank(csv(table), "maxent").to_dict()["unbounded"]

    rows = "pat,pa,9,0,1,0 / pat,pat,1,1,0,0 / pat,pata,0,0,0,1"
    assert unbounded(f"{HEADER}NoCoda,Max,Dep / {rows}") == ["Dep"]
    assert unbounded(f"{HEADER}NoCoda,Max,Dep,Dep2 / {rows},1") == ["Dep", "Dep2"]


def test_twins_are_named():
    rows = ",,,NoCoda,Max,Max2 / pat,pat,70,1,, / ,pa,30,,1,1 / ap,ap,1,1,, / ,a,1,,,"
    result = sublex.rank(csv(rows), "maxent")
    assert result.to_dict()["indistinguishable"] == [["Max", "Max2"]]
    assert "only the sum of their weights is known (0.847)" in said(result)


@given(st.integers(0, 10**6))
def test_weights_are_unbounded_just_when_a_linear_program_says_so(seed):
    rng = np.random.default_rng(seed)
    marks, counts = rng.integers(0, 3, (4, 3, 4)), rng.integers(0, 9, (4, 3))
    counts *= rng.random((4, 3)) < 0.4
    counts[:, 0] += 1
    rows = [
        f"i{t},c{c},{counts[t, c]},{','.join(map(str, marks[t, c]))}" for t, c in np.ndindex(4, 3)
    ]
    found = sublex.rank(csv(" / ".join([f"{HEADER}A,B,C,D", *rows])), "maxent").to_dict()
    gaps, seen = (marks - marks[:, :1]).reshape(-1, 4), counts.ravel() > 0
    best = linprog(-gaps.sum(axis=0), -gaps, np.zeros(12), gaps[seen], np.zeros(seen.sum()), (0, 1))
    assert (bool(found["unbounded"]), found["converged"]) == (best.fun < -1e-9, True)


def test_a_fit_that_stops_early_has_not_converged(monkeypatch):
    table = csv(",,,A,B / x,a,900,, / ,b,90,1, / ,c,1,3,7")
    assert sublex.rank(table, "maxent").to_dict()["converged"]
    real = maxent.loss

    def misleading(*arguments):
        """The line search gives up, which the optimiser does not count as running out of steps."""
        return 0.0, real(*arguments)[1]

    monkeypatch.setattr(maxent, "loss", misleading)
    assert "did not converge" in said(sublex.rank(table, "maxent"))


def test_violations_in_extreme_units():
    result = sublex.rank(csv(",,,A,B / x,a,90,, / ,b,9,1e6, / ,c,1,,1e-6"), "maxent")
    assert result.weighting.probabilities == pytest.approx([0.9, 0.09, 0.01], abs=1e-6)
    assert result.notices == []


def test_unsettled_weights_of_a_sublexical_model_are_named():
    rows, constraints = pairs("kat kats, dog dogz"), ["*[+voice]#", "*t#", "*[-voice]$", "*[-voi]#"]
    notices = said(sublex.learn(rows, constraints=constraints, method="paper"))
    assert "only their sum is known: *[-voice]$ and *[-voi]#." in notices
    assert "Unbounded weights, which only the prior holds back: *[+voice]#" in notices
    assert "Unbounded" not in said(
        sublex.learn(rows, constraints=constraints, method="paper", sigma=10)
    )


def test_an_input_that_is_typed_in_two_ways_is_a_question():
    with pytest.raises(SublexError, match=r'"PAT" has only one candidate.* tableau of "pat"'):
        sublex.rank(csv(f"{HEADER}Max / PAT,pa,1,1 / pat,pat,0, / pat,p,0,2 / a,a,1, / a,∅,,1"))


def test_the_columns_may_come_in_any_order():
    result = sublex.rank(csv("NoCoda,Max,Frequency,Output,Input / 0,1,1,pa,pat / 1,0,0,pat,pat"))
    assert result.strata == [["NoCoda"], ["Max"]]


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("Total", ("1", "1", "2")),
        ("predicted", (".9", ".1", "0")),
        ("H,eH,Z,p", ("1,.37,.55,.67", "2,.14,.55,.24", "3,.05,.55,.09")),
    ],
)
def test_computed_columns_are_no_constraints(names, cells):
    rows = "pat,pa,9,0,1,{} / pat,pat,1,1,0,{} / pat,a,0,1,1,{}".format(*cells)
    result = sublex.rank(csv(f"{HEADER}NoCoda,Max,{names} / {rows}"), "maxent")
    assert result.weighting.tableaux.constraints == ["NoCoda", "Max"]
    assert f"`{names.replace(',', '`, `')}` not used" in result.read[0]


def test_a_constraint_named_like_a_score_goes_by_its_values():
    assert sublex.rank(csv(f"{HEADER}Max,H / x,a,1,1,0 / x,b,0,0,1")).strata == [["H"], ["Max"]]
    assert sublex.rank(csv(f"{HEADER}H,Max / x,a,1,0,0 / x,b,0,1,1")).strata == [["H"], ["Max"]]
    with pytest.raises(SublexError, match="is `H` a constraint, or computed"):
        sublex.rank(csv(f"{HEADER}Max,H / x,a,1,1,3 / x,b,0,2,6"))


@pytest.mark.parametrize(("one", "other"), [("/pat/", "pat"), ("pag", "paɡ")])
def test_an_input_is_one_with_or_without_slashes_and_look_alikes(one, other):
    result = sublex.rank(csv(f"{HEADER}NoCoda,Max / {one},pa,1,0,1 / {other},pat,0,1,0"))
    assert (result.ranking.tableaux.inputs, result.strata) == ([one], [["NoCoda"], ["Max"]])


def test_underlying_and_surface_forms_with_observations():
    table = csv("UR,SR,Obs,NoCoda,Max / pat,pa,1,0,1 / pat,pat,0,1,0")
    assert sublex.rank(table).strata == [["NoCoda"], ["Max"]]


@pytest.mark.parametrize(
    "rows",
    [
        ",,,NoCoda,Max / pat,☞ pa,,,1 / ,pat,,1,",
        ",,NoCoda,Max / pat,☞pa,,1 / ,pat,1,",
        "input,candidate,NoCoda,Max / pat,pat,*!, / pat,pa 👉,,*",
        ",,,NoCoda,Max / pat,☞,pa,,1 / ,,pat,1,",
        f"{HEADER}NoCoda,Max / pat,☞ pa,1,0,1 / pat,pat,0,1,0",
    ],
)
def test_a_pointing_hand_marks_the_winner(rows):
    found = sublex.rank(csv(rows)).to_dict()
    assert found["conditions"] == [
        {"higher": ["NoCoda"], "lower": ["Max"], "pair": "pat: pa ~ pat"}
    ]


def test_a_hand_that_contradicts_the_counts_is_refused():
    with pytest.raises(SublexError, match="row 2: ☞ marks a candidate with no count"):
        sublex.rank(csv(f"{HEADER}NoCoda,Max / pat,☞ pa,0,0,1 / pat,pat,5,1,0"))


UNMARKED = csv("input,output,NoCoda,Max / /pat/,pa,0,1 / /pat/,pat,1,0")


def test_only_learning_needs_winners():
    assert sublex.check(UNMARKED).problems == []
    with pytest.raises(SublexError, match="marks no winner"):
        sublex.rank(UNMARKED)


def test_winners_may_be_in_a_table_of_their_own():
    winners = csv("language,input,output,count / a,pat,pa,3 / a,pat,pat,1 / b,pat,pat,1", "w.csv")
    assert sublex.rank(UNMARKED, winners=winners, distribution="b").strata[0] == ["Max"]
    weights = sublex.rank(UNMARKED, "maxent", winners=winners, distribution="a").weights
    assert weights["NoCoda"] - weights["Max"] == pytest.approx(np.log(3))
    assert sublex.rank(UNMARKED, winners=[("pat", "pa")]).strata[0] == ["NoCoda"]
    with pytest.raises(SublexError, match="choose one of a, b with --distribution"):
        sublex.rank(UNMARKED, winners=winners)
    with pytest.raises(SublexError, match=r'w.csv, row 2: "pata" is no candidate of "pat"'):
        sublex.rank(UNMARKED, winners=csv("input,output / pat,pata", "w.csv"))
