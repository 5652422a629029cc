"""Seeded inputs for the benchmarks."""

import contextlib
import os
import random
import runpy
import sys
import tempfile
from itertools import islice, product
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
SHARED = Path(os.environ.get("SUBLEX_SHARED", HERE.parents[1] / "shared")).resolve()
DATA = SHARED / "data"


def yardstick():
    """Five million updates of a dictionary: the unit of the speed budgets."""
    return runpy.run_path(str(SHARED / "tools/yardstick.py"))["yardstick"]()


def lexicon(name, constraints=False):
    folder = DATA / "lexicons" / name
    options = []
    if (folder / "features.txt").exists():
        options += ["--features", folder / "features.txt"]
    if constraints:
        options += ["--constraints", folder / "constraints.txt"]
    return [folder / "train.txt", "--wugs", folder / "test.txt", *options]


def write(path, rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def words(count, seed=0, syllables=(2, 4)):
    rng, distinct = random.Random(seed), set()
    while len(distinct) < count:
        size = rng.randint(*syllables)
        shape = "".join("CVC" if rng.random() < 0.4 else "CV" for _ in range(size))
        distinct.add("".join(rng.choice("aeiou" if s == "V" else "ptkbdgmnslrʃ") for s in shape))
    return sorted(distinct)


def made_up_pairs(count):
    """A language that nothing was tuned to: harmony, epenthesis, voicing and rare classes."""
    rng = random.Random(1)
    for word in words(count):
        vowel = "i" if [s for s in word if s in "aeiou"][-1] in "ei" else "u"
        voiced = word[:-1] + word[-1].translate(str.maketrans("ptk", "bdg"))
        stem = voiced if rng.random() < len(word) / 12 else word
        regular = stem + ("n" if word[-1] in "aeiou" else vowel + "n")
        yield word, rng.choices([regular, word, "ma" + word, word[:-1] + "ot"], [94, 3, 2, 1])[0]


def spaced_wugs(count):
    rng = random.Random(2)
    onsets, vowels = ["b", "k", "s p", "ɡ l", "t r", "m", "f", "ʃ"], ["i", "ɪ", "ɛ", "æ", "ʌ", "u"]
    syllables = list(map(" ".join, product(onsets, vowels, "pdnŋzkt")))
    return rng.sample([(f"{a} {b}",) for a in syllables for b in syllables], count)


def tableaux(path, count, weighted=False):
    """10 candidates and 50 constraints, with Poisson(0.3) violations. Winners follow a hidden
    ranking, or are 20 draws from hidden weights."""
    rng = np.random.default_rng(0)
    marks = rng.poisson(0.3, (count, 10, 50))
    order, weights = rng.permutation(50), rng.uniform(0, 3, 50)
    rows = [["", "", "", *(f"Max{c}" if c % 2 else f"*M{c}" for c in range(50))]] * 2
    for number, tableau in enumerate(marks):
        if weighted:
            odds = np.exp(-tableau @ weights)
            counts = rng.multinomial(20, odds / odds.sum())
        else:
            winner, *_ = np.lexsort(tableau[:, order].T)
            counts = (np.arange(10) == winner).astype(int)
        for c, violations in enumerate(tableau.tolist()):
            rows.append(["" if c else f"i{number}", f"c{c}", counts[c], *violations])
    return write(path, rows)


def many_constraints(count):
    letters = islice(product("aeioudgmnslrptkb", repeat=4), count)
    return [(f"*{a}{b}.*{c}{d}",) for a, b, c, d in letters]


def print_tables(*tables):
    """Those whose names have a word of the command line, or all. They work in a scratch folder."""
    if not DATA.is_dir():
        sys.exit("Skipped: other people's data are not in ../shared or in $SUBLEX_SHARED.")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for table in tables:
            if not sys.argv[1:] or any(word in table.__name__ for word in sys.argv[1:]):
                print(f"\n{table.__name__}")
                table()
