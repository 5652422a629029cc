"""What each row of a lexicon counts for. None is dropped silently."""

import math

import pytest
from helpers import csv, file, operations, run, said, trained
from samples import FEATURES, PLURALS, delimited, spelled_pairs

import sublex
from sublex import SublexError


def test_missing_forms():
    model = sublex.learn(csv("kat,kats / bed,NA / NA,dogz / ban,nan"), spelling=True)
    assert trained(model) == {("kat", "kats"), ("ban", "nan")}
    assert "rows 2, 3: left out, because a form is missing" in said(model)
    with pytest.raises(SublexError, match="row 2: the base or the derivative is missing"):
        sublex.learn([("kat", "kats"), ("bed", math.nan)])


@pytest.mark.parametrize("gap", ["None", "none", "?", "#NV", "#Н/Д", "#¡VALOR!", "#NOM?"])
def test_other_ways_to_say_that_a_form_is_missing(gap):
    model = sublex.learn(csv(f"sg,pl / cat,cats / mud,{gap} / non,none"), spelling=True)
    assert trained(model) == {("cat", "cats"), ("non", "none")}
    assert "row 3: left out, because a form is missing" in said(model)


def test_words_that_look_like_missing_values():
    model = sublex.learn(file("nan\tnanz\nnull\tnullz\nNA\tNAs\n"), spelling=True)
    assert sorted(row["base"] for row in model.training if row["sublexicon"]) == [
        "NA",
        "nan",
        "null",
    ]


def test_an_incomplete_row_is_never_dropped_silently():
    table = "kat\tkats\nmap\t\nsand\t—\n"
    with pytest.raises(SublexError, match="row 2: the base or the derivative is missing"):
        sublex.learn(file(table))
    model = sublex.learn(file(table), skip_incomplete=True)
    assert [row["reason"] for row in model.training] == [
        "",
        "a form is missing",
        "a form is missing",
    ]


def test_a_form_counted_0_times_makes_no_sublexicon():
    model = sublex.learn(csv("base,derivative,count / kat,kats,3 / dog,dogz,2 / dog,dogən,0"))
    assert operations(model) == ["add [s] at the right edge", "add [z] at the right edge"]
    assert "row 4: left out, because its count or weight is 0" in said(model)


@pytest.mark.parametrize(
    ("name", "values", "weights"),
    [
        ("probability", "0,75 0,25 1", [0.75, 0.25, 1]),
        ("count", "30 10 500", [0.75, 0.25, 1]),
        ("frequency", "30 10 500", [1, 1, 1]),
    ],
)
def test_probabilities_counts_and_frequencies(name, values, weights):
    rows = zip(["lif;lifs", "lif;livz", "tap;taps"], values.split(), strict=True)
    model = sublex.learn(file(f"base;derivative;{name}\n" + delimited(rows, ";")))
    assert [row.weight for row in model.learned.training] == weights


def test_variants_in_one_cell_are_two_pairs():
    assert {("roof", "roofs"), ("roof", "rooves")} < spelled_pairs(PLURALS + "roof\troofs/rooves\n")


def test_bare_suffixes_are_refused():
    with pytest.raises(SublexError, match="bare suffixes"):
        spelled_pairs("cat\t-s\nbox\t-es\ndog\t-s\n")


def test_each_ragged_row_is_named():
    table = csv("gloss;singular;plural;gender / dog;Hund;Hunde;m / Katze;Katzen;f / a;b;Tag;Tage;m")
    with pytest.raises(SublexError) as caught:
        sublex.learn(table, spelling=True)
    assert [problem[:35] for problem in caught.value.problems] == [
        "table.csv, row 3: it has 3 cells, b",
        "table.csv, row 4: it has 5 cells, b",
    ]
    typed = sublex.learn(csv("singular,plural,note / kat,kats,rare / map,maps"))
    assert (len(trained(typed)), said(typed)[:29]) == (2, "table.csv, row 3: fewer cells")


@pytest.mark.parametrize("gender", ["f", "neuter"])
def test_a_later_columns_value_does_not_slip_into_a_short_row(gender):
    other = "neuter" if gender == "neuter" else "n"
    table = csv(f"singular,plural,gender / Tag,Tage,m / Leute,{gender} / Ei,Eier,{other}")
    with pytest.raises(SublexError, match="row 3: it has 2 cells, but the header has 3"):
        sublex.learn(table, spelling=True)


def test_check_shows_everything_at_once(tmp_path):
    (tmp_path / "p.csv").write_text(
        "singular,plural,count\nkat,kats,1\nkat,katz,many\nkat,kats,2\nmap,,1\nKup,kups,1\n"
    )
    done = run("check", tmp_path / "p.csv")
    assert done.returncode == 1
    assert all(f"p.csv, row {row}:" in done.stderr for row in (3, 5, 6))
    assert all(part in done.stdout for part in ("k · a · t", "Inventory", "Duplicates", "2, 4"))


@pytest.mark.parametrize(
    ("content", "headline"),
    [
        ("wug\nblik\n", "2 words"),
        (FEATURES, "A feature table"),
        ("\t\t\tA\nx\ty\t1\t1\n", "Tableaux"),
    ],
)
def test_check_knows_other_files(content, headline):
    assert sublex.check(file(content)).headline.startswith(headline)
