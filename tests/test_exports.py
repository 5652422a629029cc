"""Files for a paper, and for other programs."""

import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import file
from python_calamine import CalamineWorkbook
from tableaux import needs_praat, otsoft, praat_winners, random_tableaux, winner

import sublex

NASTY = '<script>alert("x")</script> \\input{a} & 100% $_#^~\''


@pytest.fixture(scope="module")
def nasty():
    rows = [
        ("base", "derivative", NASTY),
        ("-ən", "-əns", "=1+1"),
        ("=ka", "=kaz", "@"),
        ("@", "@s", NASTY),
        ("<b>", "<b>z", "[x]"),
    ]
    name = NASTY.replace("%", "")
    model = sublex.learn(rows, spelling=True, wugs=["<i>$", "=ka"], constraints=[f"{name} = *[a]#"])
    tableaux = file(
        f"\t\t\t{NASTY}\tMax\n{NASTY}\t[ʃa]\t1\t\t*\n\t*{NASTY}\t\t**\n", "<img src=x>.txt"
    )
    return (
        model,
        sublex.rank(tableaux),
        sublex.evaluate(model, [("<i>$", "<i>$s", 1, NASTY), ("<i>$", "<i>$z", 2, "_$b$")]),
    )


def test_users_text_stays_text_in_html(nasty):
    for result in nasty:
        for html in (result.page().html(), result._repr_html_()):
            assert not any(tag in html for tag in ("<script>alert", "<i>", "<b>z", "<img"))
    assert "&lt;script&gt;alert" in nasty[1].page().html()


def test_the_report_needs_no_network(english, dutch):
    for result in (english, dutch):
        html = result.page().html()
        assert not any(mark in html for mark in ('src="', 'href="http', "url(http", "@import"))
        assert result.provenance["inputs"]["pairs"]["sha256"] in html


def test_forms_stay_text_in_the_workbook(nasty, tmp_path):
    nasty[0].write(tmp_path, export=True)
    rows = (
        CalamineWorkbook.from_path(tmp_path / "results.xlsx")
        .get_sheet_by_name("training", load_merged_cells=False)
        .to_python()
    )
    assert [(row[0], row[4]) for row in rows[1:]] == [
        ("-ən", "=1+1"),
        ("<b>", "[x]"),
        ("=ka", "@"),
        ("@", NASTY),
    ]
    with zipfile.ZipFile(tmp_path / "results.xlsx") as book:
        assert not any(b"<f>" in book.read(name) for name in book.namelist())


@pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
def test_the_latex_compiles(nasty, english, dutch, tmp_path):
    for i, result in enumerate([*nasty, english, dutch]):
        result.write(tmp_path / str(i), export=True)
        command = ["xelatex", "-halt-on-error", "-no-shell-escape", "results.tex"]
        done = subprocess.run(command, cwd=tmp_path / str(i), capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        assert "Missing character" not in (tmp_path / str(i) / "results.log").read_text(
            errors="replace"
        )


def test_figures(nasty, dutch):
    for result, name, label in ((dutch, "hasse", "Ident-OO[NA]"), (nasty[2], "scatter", "<i>$z")):
        exports = result.exports()
        assert label in ElementTree.fromstring(exports[f"{name}.svg"]()).itertext()
        assert exports[f"{name}.pdf"]().startswith(b"%PDF")


def test_tableaux_mark_the_fatal_violation():
    result = sublex.rank(file("\t\t\t*A\tMax\nx\twin\t1\t1\t1\n\tlose\t\t3\t\n"))
    assert r"\ding{43} & win & {*} & {*}" in result.exports()["results.tex"]()
    assert " & lose & {*}{*}!{*} & " in result.exports()["results.tex"]()


@needs_praat
@pytest.mark.parametrize("seed", range(6))
def test_praat_picks_our_winners(seed, tmp_path):
    rng = np.random.default_rng(seed)
    marks, orders = (
        random_tableaux(rng, 30, 5, 8),
        [rng.permutation(8) for _ in range(1 + seed // 3)],
    )
    winners = [winner(own, orders[t % len(orders)]) for t, own in enumerate(marks)]
    sublex.rank(file(otsoft(marks, winners)), ["bcd", "rcd", "lfcd"][seed % 3], clone=True).write(
        tmp_path, export=True
    )
    assert praat_winners(tmp_path) == [f"c{w}" for w in winners]


@needs_praat
def test_praat_reads_the_dutch_grammar_and_maxent_weights(dutch, tmp_path):
    dutch.write(tmp_path, export=True)
    assert sorted(praat_winners(tmp_path)) == sorted(row["derivative"] for row in dutch.training)
    sublex.rank(file("\t\t\tA\tB\nx\ta\t9\t1\t\n\tb\t1\t\t1\n"), "maxent").write(
        tmp_path, export=True
    )
    assert praat_winners(tmp_path) == ["a"]


@pytest.mark.parametrize("name", ["tableaux-otsoft.txt", "grammar.OTGrammar"])
def test_exported_tableaux_read_back(dutch, tmp_path, name):
    dutch.write(tmp_path, export=True)
    assert ("Ident-OO[NA]", "SWP") in sublex.rank(tmp_path / name).to_dict()["necessary"]


def test_notebooks(english):
    frame = english.predictions.to_frame()
    assert frame.groupby("base")["probability"].sum().tolist() == pytest.approx([1] * 10)
    assert english.sublexicons.to_frame()["size"].sum() == len(english.training)
    assert "<table>" in english.predictions._repr_html_()
    assert "add [ɪd] at the right edge" in english._repr_html_()
