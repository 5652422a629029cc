"""Ranking tableaux by demotion."""

import json
import re

import numpy as np
import pytest
from helpers import file, needs_data, run
from hypothesis import given
from tableaux import (
    TABLEAUX,
    demotions,
    names,
    otsoft,
    random_tableaux,
    ranked_winners,
    seeds,
    table,
    winners_under,
)

import sublex
from sublex import SublexError


@needs_data
@pytest.mark.parametrize(
    "results", sorted(TABLEAUX.glob("otsoft_results/*_defaults.txt")), ids=lambda path: path.stem
)
def test_strata_match_otsoft(results):
    language, algorithm, _ = results.stem.split("_")
    section = results.read_text(encoding="latin-1").split("1. Result")[1].split("2. Tableaux")[0]
    strata = []
    for stratum in re.split(r"Stratum #\d", section)[1:]:
        lines = stratum.strip().splitlines()
        strata.append([re.split(r"\s{2,}", line.strip())[0] for line in lines])
    assert sublex.rank(next(TABLEAUX.glob(f"otsoft/{language}*")), algorithm).strata == strata


@needs_data
def test_known_rankings():
    korean = sublex.rank(TABLEAUX / "csv/Korean.csv")
    assert korean.strata[:4] == [
        ["*dh"],
        ["Ident (asp)"],
        ["*[+v][-v][+v]", "*aspiration"],
        ["*[-son/+voice]"],
    ]
    assert any("Stratum 2 is a tie" in notice for notice in korean.notices)
    assert sublex.rank(TABLEAUX / "csv/Korean.csv", "lfcd").strata[1] == ["Ident (asp)/_V"]
    for path in ("otsoft/pater_example.txt", "praat/pater_example.OTGrammar"):
        assert sublex.rank(TABLEAUX / path).strata == [
            ["One"],
            ["Two"],
            ["Three"],
            ["Four"],
            ["Five"],
        ]
    assert sublex.rank(TABLEAUX / "maxent/sa-shi.txt", "rcd").strata == [["*si", "Ident"], ["*sh"]]
    assert sublex.rank(TABLEAUX / "maxent/sa-shi.txt").strata == [["*si"], ["*sh"], ["Ident"]]
    assert not sublex.rank(TABLEAUX / "otsoft/richvoice_tableau.txt").consistent


@given(seeds, demotions)
def test_a_hidden_ranking_is_always_learned(seed, algorithm):
    rng = np.random.default_rng(seed)
    marks, order = random_tableaux(rng, 15, 4, 8), rng.permutation(8)
    winners = winners_under(order, marks)
    result = sublex.rank(file(otsoft(marks, winners)), algorithm)
    assert ranked_winners(result) == [f"c{w}" for w in winners]
    hidden = [names(8)[c] for c in order]
    assert all(
        hidden.index(high) < hidden.index(low) for high, low in result.to_dict()["necessary"]
    )


def test_bcd_prefers_the_smallest_set_with_the_richest_cascade():
    header = "_ _ _ *A *B *C Max Dep Ident"
    # Max and Dep together free *A. Ident alone frees *B.
    smallest = sublex.rank(
        table(
            f"{header}, a w 1 1 _ _ _ _ _, _ l _ _ _ _ 1 _ _, b w 1 1 _ 1 _ _ _, "
            "_ l _ _ _ _ _ 1 _, c w 1 _ 1 _ _ _ _, _ l _ _ _ _ _ _ 1"
        )
    )
    assert smallest.strata[0] == ["Dep"]  # frees *C alone, and comes before Ident in the file
    # Max frees *A. Dep frees *B, which then frees *C.
    richest = sublex.rank(
        table(
            f"{header}, a w 1 1 _ _ _ _ _, _ l _ _ _ _ 1 _ _, b w 1 _ 1 _ _ _ _, "
            "_ l _ _ _ _ _ 1 _, c w 1 _ _ 1 _ _ _, _ l _ _ 1 _ _ _ _"
        )
    )
    assert richest.strata[:3] == [["Dep"], ["*B"], ["*C"]]


def test_the_restrictive_grammar_10a():
    result = sublex.rank(
        table("_ _ _ Dep *Complex, bit bit 1 _ _, _ bi.tə _ 1 _, blit blit _ _ 1, _ bə.lit _ 1 _")
    )
    assert result.strata == [["*Complex"], ["Dep"]]
    assert ranked_winners(result) == ["bit", "bə.lit"]


def test_the_restrictive_grammar_12b():
    rows = (
        "gat gat 1 _ _ _, _ gad _ 1 1 _, gat-i ga.ti 1 _ _ _, _ ga.di _ 1 _ 1, "
        "gad-i ga.ti _ 1 _ _, _ ga.di _ _ _ 1"
    )
    result = sublex.rank(table(f"_ _ _ Ident-IO *VoiObs Ident-OO, {rows}"))
    assert result.strata == [["Ident-OO"], ["*VoiObs"], ["Ident-IO"]]
    assert ranked_winners(result)[-1] == "ga.ti"


def test_families_are_inferred_or_declared():
    rows = "a w 1 _ _ _ _, _ l _ 1 1 1 1"
    result = sublex.rank(
        table(f"_ _ _ Faith NoCoda Uniform Max-OO, {rows}"), families={"Uniform": "OO"}
    )
    assert result.strata == [["Uniform", "Max-OO"], ["NoCoda"], ["Faith"]]
    assert "Faith as IO, Max-OO as OO" in result.notices[0]
    in_file = sublex.rank(table(f"_ _ _ A B C D, family _ _ IO M OO M, {rows}"))
    assert (in_file.strata, in_file.notices) == ([["C"], ["B", "D"], ["A"]], [])


@pytest.mark.parametrize(
    "text",
    [
        "\t\t\tA\tB\n\t\t\ta\tb\nin\tx\t1\t*\t\n \ty\t\t**\t*!\t\n",
        "\t\t\tA\tB\nin\tx\t1\t1\n\ty\t\t2\t1\n",
        "Input,Output,Frequency,A,B\nin,x,1,1,0\nin,y,0,2,1\n",
        "My tableaux\n\ninput;candidate;obs.prob;tab.prob;A;B\nin;x;0,5;2;-1;0\nin;y;0;2;-2;-1\n",
        'File type = "ooTextFile"\n"Collection" 2 "OTGrammar" "g" 2 "A" 1 0 ! note\n'
        '"B" 1 0 0 1 "in" 2 "x" 1 0 "y" 2 1\n'
        '"PairDistribution" "d" 1 "in" "x" 2/2',
    ],
)
def test_the_layouts_are_read_alike(text):
    read = sublex.rank(file(text)).ranking.tableaux
    assert (read.constraints, read.inputs, read.candidates) == (["A", "B"], ["in"], ["x", "y"])
    assert (read.counts.tolist(), read.violations.tolist()) == ([1, 0], [[1, 0], [2, 1]])


def test_a_repeated_candidate_starts_a_new_tableau():
    result = sublex.rank(table("_ _ _ A, in x 1 _, in y _ 1, in x _ _, in y 1 1"), "maxent")
    assert result.weighting.tableaux.inputs == ["in", "in"]


def test_the_command(tmp_path):
    path = tmp_path / "t.txt"
    path.write_bytes(table("_ _ _ Max *Coda, tat ta 1 1 _, _ tat _ _ 1").data)
    assert json.loads(run("rank", path, "--json").stdout)["strata"] == [["*Coda"], ["Max"]]
    assert "tat: ta ~ tat" in run("rank", path, "--steps").stdout


def test_a_ranking_is_applied_to_new_tableaux():
    result = sublex.rank(table("_ _ _ Max *Coda, tat ta 1 1 _, _ tat _ _ 1"))
    predicted = result.predict(table("input output *Coda Max, pak pak 1 0, pak pa 0 1"))
    assert [(row["candidate"], row["probability"]) for row in predicted] == [("pak", 0), ("pa", 1)]


@pytest.mark.parametrize(
    ("algorithm", "options", "message"),
    [
        ("bcd", {"test": True}, "--test goes with --algorithm maxent"),
        ("gla", {"sigma": 1}, "--sigma goes with --algorithm maxent"),
        ("hg", {"seed": 0}, "--seed goes with --algorithm gla or nhg"),
        ("nhg", {"clone": True}, "--clone goes with --algorithm bcd or rcd or lfcd"),
        ("gla", {"seed": -1}, "--seed must be"),
        ("gla", {"presentations": 0}, "--presentations must be"),
        ("maxent", {"sigmas": [1, 0]}, "must be a number above 0"),
        ("maxent", {"folds": 3}, "goes with --sweep-sigma"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(algorithm, options, message):
    with pytest.raises(SublexError, match=message):
        sublex.rank(table("_ _ _ A B, x a 1 1 _, _ b _ _ 1"), algorithm, **options)
