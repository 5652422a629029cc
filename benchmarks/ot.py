"""Measure the learners of tableaux, beside Praat where it can do the same.

    python benchmarks/ot.py [WORD ...]     only the groups whose names have a WORD

Times are CPU time in yardsticks. Commands are timed as whole processes.
"""

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import inputs
import numpy as np
from inputs import DATA, write, yardstick
from speed import measure

import sublex

TABLEAUX = DATA / "tableaux"
STRESS = TABLEAUX / "hidden/stress_tableaux.tsv"
STRESS_LANGUAGES = TABLEAUX / "hidden/stress_languages.tsv"
SEEDS = range(1, 6)
# The values that Praat's own dialog offers: 100,000 forms at each of four plasticities.
LEARN = 'Learn: 2, "Symmetric all", 1, 100000, 0.1, 4, 0.1, "yes", 1'
READ_GRAMMAR = 'grammar = Read from file: "grammar.OTGrammar"'


def script(seed, *lines):
    seeding = f"random_initializeWithSeedUnsafelyButPredictably ({seed})"
    Path("script.praat").write_text("\n".join([seeding, *lines]) + "\n")
    return "praat", "--run", "--no-pref-files", "script.praat"


def export(result):
    for name in ("grammar.OTGrammar", "grammar.PairDistribution"):
        Path(name).write_text(result.exports()[name](), encoding="utf-8")


def praat_shares(name, trials):
    """Of each candidate, as Praat samples them from the grammar in a file."""
    command = script(
        99,
        f'Read from file: "{name}"',
        f"To PairDistribution: {trials}, 2",
        "size = Get number of pairs",
        "for pair to size",
        "count = Get weight: pair",
        "appendInfoLine: count",
        "endfor",
    )
    return np.array(subprocess.check_output(command).split(), float) / trials


def praat_learns(seed):
    """From equal values. Gives the CPU seconds, and leaves the grammar in a file."""
    command = script(
        seed,
        READ_GRAMMAR,
        "Reset all rankings: 100",
        'Read from file: "grammar.PairDistribution"',
        "plusObject: grammar",
        LEARN,
        "selectObject: grammar",
        'Save as short text file: "learned.OTGrammar"',
    )
    seconds, _, status = measure(*command)
    assert status == 0, "Praat failed"
    return seconds


def error(result, shares):
    """In percentage points, over the candidates of the tableaux that have observations."""
    tableaux = result.weighting.tableaux
    observed = tableaux.winner_counts[tableaux.tableau] > 0
    return 100 * np.abs(shares - tableaux.observed)[observed].mean()


def spread(values):
    return f"{np.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


def frequencies():
    """Praat samples both grammars, so that the two errors are measured alike."""
    print("| Data | Learner | sublex's error | Praat's error | Largest difference, in s.e. |")
    print("| --- | --- | ---: | ---: | ---: |")
    for title, path, distribution in (
        ("Ilokano", "praat/Ilokano_data.txt", "ilokano"),
        ("Faetar", "praat/Faetar_data.txt", None),
        ("Finnish", "praat/Anttila_data.txt", None),
        ("Finnish, OTSoft's file", "otsoft/AnttilaFinnishGenitivePlurals.txt", None),
    ):
        for algorithm in ("gla", "nhg"):
            ours, theirs, differences = [], [], []
            for seed in SEEDS:
                result = sublex.rank(
                    TABLEAUX / path, algorithm, distribution=distribution, seed=seed
                )
                export(result)
                shares, trials = praat_shares("grammar.OTGrammar", 200_000), result.weighting.trials
                ours.append(error(result, shares))
                differences.append(in_standard_errors(result, shares, trials).max())
                praat_learns(seed)
                theirs.append(error(result, praat_shares("learned.OTGrammar", 200_000)))
            figures = f"{spread(ours)} | {spread(theirs)} | {max(differences):.1f}"
            print(f"| {title} | {algorithm} | {figures} |", flush=True)


def in_standard_errors(result, shares, trials):
    """How far Praat's shares are from ours, for the same grammar."""
    predicted = result.weighting.probabilities
    mean = (predicted + shares) / 2
    variance = mean * (1 - mean) * (1 / trials + 1 / 200_000)
    return np.abs(predicted - shares) / np.sqrt(np.maximum(variance, 1e-12))


def gradual():
    print("| 2,000 tableaux | sublex's error | Praat's error | sublex's time | Praat's time |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for data, weighted in (("drawn from weights", True), ("of one ranking", False)):
        path = inputs.tableaux(Path("tableaux.txt"), 2000, weighted)
        for algorithm in ("gla", "nhg"):
            command = "rank", path, "--algorithm", algorithm, "--json"
            seconds = measure(sys.executable, "-m", "sublex", *command)[0]
            result = sublex.rank(path, algorithm)
            export(result)
            ours = error(result, praat_shares("grammar.OTGrammar", 2000))
            praat_seconds = praat_learns(1)
            theirs = error(result, praat_shares("learned.OTGrammar", 2000))
            times = f"{seconds / UNIT:.2f} | {praat_seconds / UNIT:.2f}"
            print(f"| {algorithm}, {data} | {ours:.3f} | {theirs:.3f} | {times} |", flush=True)


def typologies():
    print("| Mean violations | Languages | Yardsticks | Budget | Peak MB |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    for mean in (0.05, 0.1, 0.15, 0.18, 0.3, 1, 2):
        marks = np.random.default_rng(0).poisson(mean, (20, 8, 15))
        rows = [["", "", "", *(f"C{c}" for c in range(15))]]
        for tableau, candidate in np.ndindex(20, 8):
            rows.append([f"i{tableau}", f"c{candidate}", "", *marks[tableau, candidate]])
        command = sys.executable, "-m", "sublex", "typology", write(Path("system.txt"), rows)
        seconds, megabytes, status = measure(*command, "--json")
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        stated = re.search(r"(?:predicts|more than) ([\d,]+)", done.stdout + done.stderr)
        count = int(stated[1].replace(",", ""))
        languages = f"stopped beyond {count:,}" if status else f"{count:,}"
        figures = f"{seconds / UNIT:.2f} | {1 + count / 2000:.2f} | {megabytes:.0f}"
        print(f"| {mean} | {languages} | {figures} |", flush=True)


def stress_languages():
    languages = {}
    with STRESS_LANGUAGES.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            languages.setdefault(row["language"], {})[row["input"]] = row["overt"]
    return languages


def optimal_forms(rows, strata):
    """By plain evaluation of the file, with each stratum in the order in which it is listed."""
    order = [constraint for stratum in strata for constraint in stratum]
    candidates = {}
    for row in rows:
        profile = tuple(int(row[constraint]) for constraint in order)
        candidates.setdefault(row["input"], {}).setdefault(profile, set()).add(row["output"])
    # Forms that tie are joined, so that a tie is never the observed form.
    return {form: " ~ ".join(outputs[min(outputs)]) for form, outputs in candidates.items()}


def with_observations(rows, forms):
    """The stress tableaux of one language, in a file of their own."""
    observed = [[*row.values(), int(forms[row["input"]] == row["output"])] for row in rows]
    return write(Path("language.tsv"), [[*rows[0], "frequency"], *observed])


def hidden():
    languages = stress_languages()
    with STRESS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    learned, seconds, as_commands = Counter(), Counter(), 0
    for forms in languages.values():
        path, results = with_observations(rows, forms), {}
        for algorithm in ("bcd", "maxent", "hg"):
            start = time.process_time()
            results[algorithm] = sublex.rank(path, algorithm).to_dict()
            seconds[algorithm] += time.process_time() - start
        learned["bcd"] += optimal_forms(rows, results.pop("bcd")["strata"] or []) == forms
        for algorithm, result in results.items():
            shares = {(c["input"], c["candidate"]): c["probability"] for c in result["candidates"]}
            learned[algorithm] += all(shares.get(pair, 0) > 0.9 for pair in forms.items())
        as_commands += measure(sys.executable, "-m", "sublex", "rank", path, "--json")[0]
    print(f"| {len(languages)} stress languages | Learned | Yardsticks in all, reading included |")
    print("| --- | ---: | ---: |")
    for algorithm, total in seconds.items():
        print(f"| {algorithm}, through the API | {learned[algorithm]} | {total / UNIT:.1f} |")
    print(f"| bcd, as a command for each | | {as_commands / UNIT:.1f} |")


if __name__ == "__main__":
    if not (DATA.is_dir() and shutil.which("praat")):
        sys.exit(
            "Skipped: this needs Praat, and other people's data in ../shared or $SUBLEX_SHARED."
        )
    UNIT = yardstick()
    print(f"A yardstick is {UNIT:.2f} s.")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for group in (frequencies, gradual, typologies, hidden):
            if not sys.argv[1:] or any(word in group.__name__ for word in sys.argv[1:]):
                print()
                group()
