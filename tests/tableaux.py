"""Random tableaux, and Praat's opinion of a grammar."""

import shutil
import subprocess

import numpy as np
import pytest

needs_praat = pytest.mark.skipif(not shutil.which("praat"), reason="Praat is not installed")


def names(size):
    return [f"Max{c}" if c % 2 else f"*M{c}" for c in range(size)]


def random_tableaux(rng, inputs, candidates, constraints):
    """No two candidates of a tableau tie."""
    found = []
    while len(found) < inputs:
        marks = rng.poisson(0.7, (candidates, constraints))
        if len(np.unique(marks, axis=0)) == candidates:
            found.append(marks)
    return found


def winner(marks, order):
    return min(range(len(marks)), key=lambda c: marks[c][list(order)].tolist())


def otsoft(tableaux, winners, morphemes=None):
    lines = [["", "", "", *names(tableaux[0].shape[1]), *["morphemes"] * bool(morphemes)]]
    for t, marks in enumerate(tableaux):
        for c, row in enumerate(marks):
            lines.append(
                [
                    f"i{t}" * (c == 0),
                    f"c{c}",
                    int(c == winners[t]),
                    *row,
                    *([morphemes[t]] if morphemes else []),
                ]
            )
    return "".join("\t".join(map(str, line)) + "\n" for line in lines)


def praat_winners(folder):
    script = folder / "winners.praat"
    script.write_text(
        'Read from file: "grammar.PairDistribution"\nRead from file: "grammar.OTGrammar"\n'
        "size = Get number of tableaus\nfor t to size\nw = Get winner: t\n"
        "form$ = Get candidate: t, w\nappendInfoLine: form$\nendfor\n"
    )
    command = ["praat", "--run", "--no-pref-files", "--utf8", script]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True
    ).stdout.splitlines()
