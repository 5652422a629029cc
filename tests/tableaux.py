"""Random tableaux, and Praat's opinion of a grammar."""

import shutil
import subprocess

import numpy as np
import pytest
from helpers import DATA, file
from hypothesis import strategies as st

TABLEAUX = DATA / "tableaux"
needs_praat = pytest.mark.skipif(not shutil.which("praat"), reason="Praat is not installed")
seeds = st.integers(0, 10**6)
demotions = st.sampled_from(["rcd", "bcd", "lfcd"])


def table(text, name="tableaux.txt"):
    """Rows parted by commas and cells by spaces, with _ for an empty cell."""
    rows = []
    for row in text.split(","):
        rows.append([cell.strip("_") for cell in row.split()])
    return file(tabbed(rows), name)


def tabbed(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def counted(tableaux, counts, order=None):
    """Every row has its input, so that they can be put in any `order`."""
    rows = []
    for t, marks in enumerate(tableaux):
        rows += [[f"i{t}", f"c{c}", counts[t][c], *row] for c, row in enumerate(marks)]
    rows = rows if order is None else [rows[row] for row in order]
    lines = [["input", "output", "frequency", *names(tableaux[0].shape[1])], *rows]
    return file(tabbed(lines), "tableaux.txt")


def shares(result):
    """The predicted share of each overt form."""
    return {(c["input"], c["candidate"]): c["probability"] for c in result.to_dict()["candidates"]}


def conflicting(found):
    """The numbers of the tableaux in a conflict, whose pairs are named as in "i3: c0 ~ c1"."""
    return [int(label.partition(":")[0].removeprefix("i")) for label in found["conflict"]]


def meets(order, conditions):
    """Whether a total ranking of names meets conditions as the JSON gives them."""
    return all(
        min(map(order.index, condition["higher"])) < min(map(order.index, condition["lower"]))
        for condition in conditions
    )


def names(size):
    return [f"Max{c}" if c % 2 else f"*M{c}" for c in range(size)]


def random_tableaux(rng, inputs, candidates, constraints):
    """No two candidates of a tableau tie."""
    tableaux = []
    while len(tableaux) < inputs:
        marks = rng.poisson(0.7, (candidates, constraints))
        if len(np.unique(marks, axis=0)) == candidates:
            tableaux.append(marks)
    return tableaux


def winner(marks, order):
    return min(range(len(marks)), key=lambda c: marks[c][list(order)].tolist())


def otsoft(tableaux, winners, morphemes=None):
    header = ["", "", "", *names(tableaux[0].shape[1])]
    lines = [[*header, "morphemes"] if morphemes else header]
    for t, marks in enumerate(tableaux):
        for c, row in enumerate(marks):
            line = [f"i{t}" if c == 0 else "", f"c{c}", int(c == winners[t]), *row]
            lines.append([*line, morphemes[t]] if morphemes else line)
    return tabbed(lines)


def winners_under(order, tableaux):
    return [winner(marks, order) for marks in tableaux]


def ranked_winners(result):
    """The candidate that a ranking chooses in each of its tableaux."""
    return [shown.candidates[np.argmax(shown.probabilities)] for shown in result.tableaux(10**6)]


def praat(folder, lines):
    script = folder / "script.praat"
    seed = "random_initializeWithSeedUnsafelyButPredictably (1)"  # Praat samples, and breaks ties
    script.write_text("\n".join([seed, *lines]) + "\n", encoding="utf-8")
    command = ["praat", "--run", "--no-pref-files", "--utf8", script]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()


def praat_winners(folder):
    lines = [
        'Read from file: "grammar.PairDistribution"',
        'Read from file: "grammar.OTGrammar"',
        "size = Get number of tableaus",
        "for t to size",
        "w = Get winner: t",
        "form$ = Get candidate: t, w",
        "appendInfoLine: form$",
        "endfor",
    ]
    return praat(folder, lines)


def praat_shares(folder, trials=100_000, noise=0):
    """How often Praat chooses each candidate, when it is given each input."""
    lines = [
        'Read from file: "grammar.OTGrammar"',
        f"To PairDistribution: {trials}, {noise}",
        "size = Get number of pairs",
        "for p to size",
        "w = Get weight: p",
        "appendInfoLine: w",
        "endfor",
    ]
    return [float(count) / trials for count in praat(folder, lines)]
