"""results.tex compiles, and nothing in it runs off an A4 page."""

import re
import shutil
import subprocess

import pytest
from helpers import DATA, file, lexicon, needs_data

import sublex
from sublex.api import examples

pytestmark = pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
BEGIN, END = r"\begin{document}", r"\end{document}"


def faults(results, folder, font="Charis SIL"):
    """What XeLaTeX complains of. The documents are joined, since it is slow to start."""
    bodies = []
    for result in results:
        preamble, body = result.exports()["results.tex"]().split(BEGIN)
        bodies.append("{" + body.replace(END, r"\clearpage}"))
    document = preamble.replace("Charis SIL", font) + BEGIN + "".join(bodies) + END
    (folder / "all.tex").write_text(document, encoding="utf-8")
    command = ["xelatex", "-halt-on-error", "-no-shell-escape", "-no-pdf", "all.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return re.findall("Overfull.*", (folder / "all.log").read_text(errors="replace"))


def test_the_examples_fit(tmp_path):
    assert faults((sublex.example(name) for name in examples()), tmp_path) == []


@needs_data
def test_the_sample_tableaux_fit(tmp_path):
    folder = DATA / "tableaux"
    samples = [*folder.glob("otsoft/*"), *folder.glob("csv/*"), folder / "maxent/russian_preps.txt"]
    unmarked = folder / "otsoft/tesar_stress_length.txt"
    samples = sorted(set(samples) - {unmarked})
    results = [sublex.rank(sample, "maxent") for sample in samples]
    small = [sample for sample in samples if sample.stat().st_size < 10_000]
    results += [sublex.rank(sample, clone=True) for sample in small]
    results.append(
        sublex.rank(folder / "otsoft/AnttilaFinnishGenitivePlurals.txt", "maxent", test=True)
    )
    results.append(sublex.typology(folder / "otsoft/IlokanoHiatusResolution.txt", "hg"))
    results.append(sublex.typology(unmarked))
    assert faults(results, tmp_path) == []


@needs_data
def test_a_sample_lexicon_and_its_wug_test_fit(tmp_path):
    folder = DATA / "lexicons/turkish"
    model = sublex.learn(**lexicon("turkish", True), wugs=folder / "test.txt", method="paper")
    fit = sublex.evaluate(model, folder / "human.tsv")
    assert faults([model, fit], tmp_path) == []


@pytest.mark.parametrize("font", ["Charis SIL", "DejaVu Serif"])
def test_very_long_names_and_cells_fit(font, tmp_path):
    names = [f"{'W' * (7 * number % 90)}Max{number}" for number in range(30)]
    marks = "\t".join("1" for _ in names[1:])
    rows = "\t\t\t" + "\t".join(names) + f"\n{'m' * 150}\t{'æ' * 3000}\t1\t\t{marks}\n\tb\t\t1\n"
    tableaux = file(rows, "W" * 120 + ".txt")
    results = [sublex.rank(tableaux), sublex.rank(tableaux, "maxent"), sublex.typology(tableaux)]
    assert faults(results, tmp_path, font) == []


def test_it_keeps_the_notices_and_every_column():
    names = [f"Constraint{number}" for number in range(60)]
    marks = "\t".join("1" for _ in names)
    rows = "\t\t\t" + "\t".join(names) + f"\nx\ta\t1\n\tb\t\t{marks}\ny\ta\t1\t1\n\tb\t1\n"
    latex = sublex.rank(file(rows)).exports()["results.tex"]()
    _, tableaux = latex.split(r"\subsection*{Tableaux}")
    assert "Note: Set aside, for free variation: y." in latex
    assert set(re.findall(r"Constraint\d+", tableaux)) == set(names)
    assert tableaux.count(r"\ding{43} & a &") > 1  # each block repeats the candidates
