"""Files for a paper, and for other programs."""

import shutil
import subprocess
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import file, said
from matplotlib.backends.backend_agg import FigureCanvasAgg
from python_calamine import CalamineWorkbook
from tableaux import needs_praat, otsoft, praat_shares, praat_winners, random_tableaux, winner

import sublex
from sublex.formats.output import workbook
from sublex.report.ot.hasse import hasse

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
    winners = [winner(rows, orders[t % len(orders)]) for t, rows in enumerate(marks)]
    sublex.rank(file(otsoft(marks, winners)), ["bcd", "rcd", "lfcd"][seed % 3], clone=True).write(
        tmp_path, export=True
    )
    assert praat_winners(tmp_path) == [f"c{w}" for w in winners]


@needs_praat
def test_praat_reads_the_dutch_grammar_and_maxent_weights(dutch, tmp_path):
    dutch.write(tmp_path, export=True)
    forms = [row[cell] for row in dutch.training for cell in ("base", "derivative")]
    assert sorted(praat_winners(tmp_path)) == sorted(forms)
    sublex.rank(file("\t\t\tA\tB\nx\ta\t9\t1\t\n\tb\t1\t\t1\n"), "maxent").write(
        tmp_path, export=True
    )
    assert praat_shares(tmp_path) == pytest.approx([0.9, 0.1], abs=0.01)


@pytest.mark.parametrize("name", ["tableaux-otsoft.txt", "grammar.OTGrammar"])
def test_exported_tableaux_read_back(dutch, tmp_path, name):
    dutch.write(tmp_path, export=True)
    assert ("Ident-OO[NA]", "SWP") in sublex.rank(tmp_path / name).to_dict()["necessary"]


GRADIENT = "\t\t\tA\tB\nx\ta\t99\t\t0.25\n\tb\t1\t0.9\t0.25\nx\ta\t30\t0.9\t\n\tb\t70\t0.9\t-0.5\n"


@needs_praat
def test_praat_gives_our_probabilities_for_fractions_and_homophones(tmp_path):
    result = sublex.rank(file(GRADIENT), "maxent")
    result.write(tmp_path, export=True)
    assert result.weighting.probabilities == pytest.approx([0.99, 0.01, 0.3, 0.7], abs=1e-5)
    assert praat_shares(tmp_path) == pytest.approx([0.99, 0.01, 0.3, 0.7], abs=0.01)


@pytest.mark.parametrize("name", ["tableaux-otsoft.txt", "grammar.OTGrammar"])
def test_an_export_reads_back_as_the_same_analysis(name, tmp_path):
    weighted = sublex.rank(file(GRADIENT), "maxent")
    weighted.write(tmp_path, export=True)
    again = sublex.rank(tmp_path / name, "maxent")
    assert again.log_likelihood == pytest.approx(weighted.log_likelihood)
    families = {"A": "IO", "Maximal": "markedness", "Max": "OO", "Linearity": "IO", "Dep": "IO"}
    rows = "\t\t\t" + "\t".join(families) + "\nx\ta\t1\t\t1\n\tb\t\t1\t\t1\t1\t1\n"
    ranked = sublex.rank(file(rows), families=families)
    ranked.write(tmp_path, export=True)
    again = sublex.rank(tmp_path / name)
    assert (again.to_dict()["families"], again.strata) == (families, ranked.strata)


def test_otsoft_can_tell_the_families_by_its_own_rule():
    rows = "\t\t\tLinearity\t*Marked\tMax\nx\ta\t1\t\t1\n\tb\t\t1\t\t1\n"
    header = sublex.rank(file(rows)).exports()["tableaux-otsoft.txt"]().splitlines()[0]
    assert header.split() == ["Faith(IO):Linearity", "Markedness:*Marked", "Max"]


def test_what_a_format_cannot_hold_is_refused_and_the_rest_written(tmp_path):
    rows = f"\t\t\tA\nx\t{'a' * 40_000}\t9\t\n\tb\t1\t3.14159265\n\tc\t1\t27.1828\n"
    result = sublex.rank(file(rows), "maxent")
    written = {path.name for path in result.write(tmp_path, export=True)}
    assert written == {path.name for path in tmp_path.iterdir()}
    assert set(result.exports()) - written == {"results.xlsx", "grammar.OTGrammar"}
    assert "40,000 characters in a cell, and Excel holds only 32,767" in said(result)
    assert "Praat holds only whole violations" in said(result)
    with pytest.raises(sublex.SublexError, match="16,385 columns"):
        workbook({"wide": [["x"] * 16_385]})


@pytest.mark.parametrize("seed", range(8))
def test_no_line_of_a_hasse_diagram_touches_a_name(seed):
    rng = np.random.default_rng(seed)
    names = [f"{'Con' * rng.integers(1, 6)}{i}" for i in range(12)]
    pairs = [(a, b) for i, a in enumerate(names) for b in names[i + 1 :] if rng.random() < 0.25]
    figure = hasse(pairs)
    (axes,) = figure.axes
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in axes.texts]
    assert len(axes.lines) == len(pairs)
    assert not any(box.count_overlaps(boxes) > 1 for box in boxes)
    for line in axes.lines:
        path = line.get_transform().transform_path(line.get_path())
        assert not any(path.intersects_bbox(box, filled=False) for box in boxes)


def test_notebooks(english):
    frame = english.predictions.to_frame()
    assert frame.groupby("base")["probability"].sum().tolist() == pytest.approx([1] * 10)
    assert english.sublexicons.to_frame()["size"].sum() == len(english.training)
    assert "<table>" in english.predictions._repr_html_()
    assert "add [ɪd] at the right edge" in english._repr_html_()
