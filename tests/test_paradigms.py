"""Filling and describing whole paradigms."""

import math
import random
from functools import partial

import helpers
import pytest
from helpers import said
from hypothesis import given
from hypothesis import strategies as st
from languages import flat, stem

import sublex
from sublex.operations.processes.analogy import apply_rule, rule_between


def stems(count, seed=0):
    rng, distinct = random.Random(seed), {}
    while len(distinct) < count:
        distinct[flat(stem(rng, least=2))] = None
    return list(distinct)


def table(classes, count=60, seed=0):
    """A wide table, whose lexemes take the classes of suffixes in turn."""
    header = ["id", *(f"c{i}" for i in range(len(classes[0])))]
    rows = []
    for n, word in enumerate(stems(count, seed)):
        rows.append([f"w{n}", *(word + suffix for suffix in classes[n % len(classes)])])
    return [header, *rows]


def forms(filled):
    return {(row["lexeme"], row["cell"]): row["form"] for row in filled}


# Neither of the first two cells tells the class, but together they do.
CROSSED = [("a", "i", "pu"), ("a", "o", "ke"), ("e", "i", "mo"), ("e", "o", "ʃi")]


@pytest.fixture(scope="module")
def crossed():
    return sublex.paradigms(table(CROSSED))


@pytest.fixture(scope="module")
def latin():
    return sublex.example("latin")


@given(st.text("abc ", min_size=1, max_size=9), st.text("abc ", min_size=1, max_size=9))
def test_a_rule_makes_its_own_pair(base, derivative):
    assert apply_rule(rule_between(base, derivative), base) == (derivative, 0, 0, 0)


def test_two_known_forms_are_used_together(crossed):
    rows = [[f"new{n}", "blur" + a, "blur" + b, ""] for n, (a, b, _) in enumerate(CROSSED)]
    filled = crossed.predict([["id", "c0", "c1", "c2"], *rows])
    assert [row["form"] for row in filled] == ["blur" + suffixes[2] for suffixes in CROSSED]
    assert min(row["probability"] for row in filled) > 0.8
    assert "blura (c0)" in filled[0]["evidence"]


def test_one_known_form_leaves_a_runner_up_and_a_question(crossed):
    result = sublex.paradigms(
        table(CROSSED), fill=[["id", "c0", "c1", "c2"], ["x", "blura", "", ""]]
    )
    first, second = result.filled
    assert (first["form"], second["form"]) in [("bluri", "blurpu"), ("bluro", "blurke")]
    assert first["probability"] < 0.9
    assert {"bluri", "bluro"} == {first["form"], first["runners_up"].split()[0]}
    assert result.questions[0]["lexeme"] == "x"


def test_the_question_is_about_the_cell_that_settles_most():
    rows = table([("a", "i", "ipu", "n"), ("a", "o", "oke", "n"), ("a", "u", "oke", "n")])
    result = sublex.paradigms([*rows, ["x", "blura", "", "", ""]])
    assert [row["cell"] for row in result.questions] == ["c1"]


def test_entropy_and_principal_parts_are_those_worked_out_by_hand():
    after_t = [("t" + a, "t" + b, "t" + c) for a, b, c in CROSSED]
    tables = sublex.paradigms(table(after_t, 40)).tables()
    entropy = {(row["from"], row["to"]): row["entropy"] for row in tables["predictability"]}
    assert entropy["c0", "c1"] == entropy["c1", "c2"] == 1
    assert entropy["c2", "c0"] == entropy["c2", "c1"] == 0
    assert tables["bases"][0] == {"cell": "c2", "accuracy": 1, "entropy": 0}
    assert list(tables["principal-parts"]) == [{"size": 1, "cells": "c2", "share_settled": 1}]
    assert sorted(row["c2"] for row in tables["fine-classes"]) == ["~ke", "~mo", "~pu", "~ʃi"]


def test_two_principal_parts_where_no_one_cell_will_do():
    classes = [("a", "i", "pu"), ("a", "o", "ke"), ("e", "i", "ke"), ("e", "o", "pu")]
    parts = sublex.paradigms(table(classes)).tables()["principal-parts"]
    assert [row["share_settled"] for row in parts] == [0.5] * 3 + [1] * 3
    assert {row["cells"] for row in parts if row["size"] == 2} == {"c0 & c1", "c0 & c2", "c1 & c2"}


def test_cells_that_go_together():
    rows = table([("a", "i", "i", "in", "pu"), ("a", "o", "o", "on", "pu")])
    related = {tuple(row.values()) for row in sublex.paradigms(rows).tables()["related-cells"]}
    assert related == {
        ("always alike", "c1 = c2"),
        ("predict each other", "c0 ↔ c4"),
        ("predict each other", "c1 ↔ c2 ↔ c3"),
    }


@pytest.mark.parametrize("seed", range(3))
def test_twin_cells_alternate_together(seed):
    rng = random.Random(seed)
    rows = []
    for n, word in enumerate(stems(110, seed)):
        plural = word + rng.choice(["t", "d"])
        known = [word + "t", plural + "e", plural + "en"]
        rows.append([f"w{n}", *(known if n < 70 else [known[0], "", ""])])
    filled = forms(sublex.paradigms([["id", "sg", "nom", "dat"], *rows]).filled)
    assert all(filled[f"w{n}", "nom"] + "n" == filled[f"w{n}", "dat"] for n in range(70, 110))


def test_an_attribute_settles_the_class():
    header, *rows = table([("a", "i"), ("a", "o")])
    rows = [[*row, "mf"[n % 2]] for n, row in enumerate(rows)]
    gaps = [["x", "blura", "", "m"], ["y", "blura", "", "F"]]
    result = sublex.paradigms([[*header, "gender"], *rows, *gaps], attributes="gender")
    assert forms(result.filled) == {("x", "c1"): "bluri", ("y", "c1"): "bluro"}


def test_no_lexeme_needs_to_be_complete():
    header, *rows = table([("a", "i", "pu", "n"), ("e", "o", "ke", "m")], 120)
    rng, answers = random.Random(0), {}
    for row in rows:
        lexeme, *_ = row
        for column in rng.sample(range(1, 5), 2):
            answers[lexeme, header[column]] = row[column]
            row[column] = ""
    assert forms(sublex.paradigms([header, *rows]).filled) == answers


def test_prefixes_circumfixes_and_phrases():
    rows = [[w, f"ge{w}t", f"ma {w}a", f"ni{w}"] for w in stems(12)]
    filled = sublex.paradigms(
        [["a", "b", "c", "d"], *rows, ["", "geblurt", "", ""]], spelling=True
    ).filled
    assert [row["form"] for row in filled] == ["blur", "ma blura", "niblur"]


def test_a_cell_that_was_never_seen_is_put_together_from_its_tags():
    numbers, cases = {"SG": "", "PL": "lar", "DU": "ik"}, ("de", "tok", "sip", "na")
    cells = {f"N;{n};{c.upper()}": numbers[n] + c for n in numbers for c in cases}
    rows = [(w, w + s, cell) for w in stems(12) for cell, s in cells.items() if cell != "N;PL;TOK"]
    (row,) = sublex.paradigms([*rows, ("wug", "", "N;PL;TOK")]).filled
    assert row["form"] == "wuglartok"
    assert row["probability"] < 0.5


def test_a_gap_that_nothing_reaches_is_reported():
    header, *rows = table(CROSSED, 8)
    result = sublex.paradigms([header, *rows, ["empty", "", "", ""]])
    assert {(row["form"], row["probability"]) for row in result.filled} == {("", 0)}
    assert "3 gaps could not be filled" in said(result)
    assert len(result.tables()["lexemes"]) == 8


def test_variants_are_both_learned():
    rows = [[w, f"{w}ti/{w}du"] for w in stems(20)]
    (row,) = sublex.paradigms([["present", "past"], *rows, ["blur", ""]]).filled
    assert {row["form"], row["runners_up"].split()[0]} == {"blurti", "blurdu"}
    assert 0.3 < row["probability"] < 0.7


def test_typing_errors_head_the_suspects():
    header, *rows = table([("a", "i", "pu", "n", "ʃe"), ("e", "o", "ke", "m", "ta")])
    meant = {(rows[n][0], header[c]): rows[n][c] for n, c in ((3, 1), (20, 4), (41, 2))}
    for n, c in ((3, 1), (20, 4), (41, 2)):
        rows[n][c] = rows[n][c][:2] + "f" + rows[n][c][2:]
    suspects = sublex.paradigms([header, *rows]).suspects.head(3)
    assert {(row["lexeme"], row["cell"]): row["expected"] for row in suspects} == meant


def test_the_latin_declensions(latin):
    coarse = {row["lexeme"]: row["coarse_class"] for row in latin.tables()["lexemes"]}
    declensions = [("rose", "sailor"), ("master", "wolf"), ("king", "consul"), ("fruit", "hand")]
    assert all(coarse[one] == coarse[other] for one, other in declensions)
    assert len({coarse[name] for name in ("rose", "master", "king", "fruit", "day")}) == 5
    assert forms(latin.filled)["riches", "acc.pl"] == "dīvitiās"
    assert ("riches", "nom.sg") not in forms(latin.filled)


def test_the_order_of_the_rows_does_not_matter():
    header, *rows = table(CROSSED, 24)
    for n, row in enumerate(rows[:12]):
        row[1 + n % 3] = ""
    one, other = (sublex.paradigms([header, *order]).to_dict() for order in (rows, rows[::-1]))
    assert sorted(map(str, one.pop("filled"))) == sorted(map(str, other.pop("filled")))
    assert one == other


def test_a_saved_model_fills_as_the_original_does(latin, tmp_path):
    latin.save(tmp_path / "model.json")
    loaded = sublex.load(tmp_path / "model.json")
    new = [{"gender": "n", "nom.sg": "agmen"}, {"gender": "m", "nom.sg": "cantor"}]
    assert list(loaded.predict(new)) == list(latin.predict(new))
    assert forms(loaded.predict(new))["agmen", "gen.sg"] == "agminis"
    assert forms(loaded.filled) == forms(latin.filled)
    assert list(loaded.predict(new[:1])) == list(loaded.predict(new))[:9]


def test_cross_validation_cannot_guess_a_coin():
    rng = random.Random(1)
    rows = [(w, w + rng.choice("ae"), "V;PST") for w in stems(200)]
    held_out = sublex.evaluate(sublex.paradigms(rows), folds=4).held_out
    assert 0.38 < held_out.accuracy < 0.62
    assert held_out.log_loss == pytest.approx(math.log(2), abs=0.25)
    regular = sublex.paradigms([(w, w + "a", "V;PST") for w in stems(20)])
    assert sublex.evaluate(regular, folds=4).held_out.accuracy == 1


def test_the_commands(tmp_path):
    run = partial(helpers.run, cwd=tmp_path)
    assert run("example", "latin", "--out", "out", "--export").returncode == 0
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert {"filled.tsv", "completed.tsv", "entropy.pdf", "tree.svg", "results.xlsx"} <= names
    (tmp_path / "new.csv").write_text("gender,nom.sg,gen.pl\nf,aqua,\n", encoding="utf-8")
    lines = run("predict", "out/model.json", "new.csv").stdout.splitlines()
    assert lines[0].startswith("lexeme\tcell\tform\tprobability\tevidence")
    assert [line.split("\t")[:3] for line in lines[1:]] == [["aqua", "gen.pl", "aquārum"]]
    assert "held-out words are right" in run("evaluate", "out/model.json", "--folds", "2").stdout
    refused = run("evaluate", "out/model.json", "new.csv")
    assert refused.returncode == 1
    assert "--folds alone" in refused.stderr


def test_a_cell_that_hides_a_stem_change_is_no_principal_part_alone():
    rows = [[f"{w}{v}ko", f"{w}ekamos"] for w in stems(20) for v in ("e", "ie")]
    rows = [[f"w{n}", *row] for n, row in enumerate(rows)]
    parts = sublex.paradigms([["id", "sg", "pl"], *rows]).tables()["principal-parts"]
    assert [row["share_settled"] for row in parts] == [0.5, 0.5, 1]


def test_two_lexemes_prove_little():
    (row,) = sublex.paradigms([("sg", "pl"), ("kat", "kats"), ("dog", "")]).filled
    assert (row["form"], row["probability"] < 0.85) == ("dogs", True)
