"""Time every feature through the command line and the API.

    python benchmarks/speed.py [WORD ...]     only the groups whose names have a WORD

Times are CPU time in yardsticks. Commands are timed as whole processes, with their bytecode
compiled, as it is once sublex is installed.
"""

import compileall
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import inputs
from inputs import DATA, HERE, lexicon, write

import sublex

MEMORY_CAP, TIME_CAP = 4 << 30, 600
PAPER = ["--method", "paper", "--out", "out", "--min-size"]
# A process starts with its parent's peak memory, so a small one launches each command.
LAUNCHER = """
import os, subprocess, sys
process = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, used = os.wait4(process.pid, 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, status)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    status: float


def show(name, seconds, megabytes, budget=None, note=""):
    yardsticks = seconds / UNIT
    verdict = "" if budget is None else f"{budget:g} {'ok' if yardsticks <= budget else 'OVER'}"
    memory = f"{megabytes:.0f}" if megabytes else ""
    print(f"| {name:<52} | {yardsticks:7.2f} | {memory:>5} | {verdict:<9} | {note} |", flush=True)


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (TIME_CAP, TIME_CAP))


def measure(*command):
    launch = [sys.executable, "-c", LAUNCHER, *map(str, command)]
    return Usage(*map(float, subprocess.check_output(launch, preexec_fn=capped).split()))


def command(name, *arguments, budget=None, note=""):
    usage = measure(sys.executable, "-m", "sublex", *arguments)
    note = {0: note, 256: "refused"}.get(usage.status, "FAILED")
    show(name, usage.seconds, usage.megabytes, budget, note)
    return usage


def call(name, work, budget=None, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        result = work()
    show(name, (time.process_time() - start) / repeats, None, budget)
    return result


def paper():
    command("`--help`", "--help", budget=0.3)
    past = lexicon("english_past", constraints=True)
    command(
        "paper, English past",
        "learn",
        *past,
        *PAPER,
        11,
        "--sigma",
        10,
        budget=3.5,
        note="Java MGL: 36",
    )
    command(
        "paper, English past, 3 sublexicons",
        "learn",
        *past,
        *PAPER,
        100,
        note="the original: 1,500",
    )
    for name, budget in (("english_plural", 4), ("hebrew", 20)):
        command(
            f"paper, {name}", "learn", *lexicon(name, constraints=True), *PAPER, 10, budget=budget
        )


def joint():
    for train in sorted((DATA / "inflection/conll2017").glob("*_train.tsv")):
        tagged = ["--spelling", "--attribute", "tags", "--out", "out"]
        command(f"joint, CoNLL {train.stem}", "learn", train, *tagged, budget=10)
    budgets = {
        "hebrew": 15,
        "english_plural": 6,
        "hungarian": 4,
        "russian": None,
        "english_past": 2.5,
    }
    for name, budget in budgets.items():
        command(f"joint, {name}", "learn", *lexicon(name), "--out", "out", budget=budget)
    model, human = "out/model.json", DATA / "lexicons/english_past/human.tsv"
    command(
        "`predict`, 10,000 wugs",
        "predict",
        model,
        write(Path("wugs.txt"), inputs.spaced_wugs(10_000)),
        budget=4,
    )
    command("`evaluate`, with its report", "evaluate", model, human, "--out", "fit")
    command("`evaluate`, 5 folds", "evaluate", model, "--folds", 5)
    hebrew = DATA / "lexicons/hebrew"
    command(
        "`check`, 11,599 pairs",
        "check",
        hebrew / "train.txt",
        "--features",
        hebrew / "features.txt",
    )
    command("`example`, with every export", "example", "--out", "example", "--export")
    command("`example ulwa`, 6 pairs", "example", "ulwa")


def praat(path, theory, learn):
    """The CPU time for Praat to read the same tableaux and learn from them."""
    if not shutil.which("praat"):
        return "Praat is not installed"
    files = sublex.rank(path, "maxent").exports()
    grammar = files["grammar.OTGrammar"]().replace("MaximumEntropy", theory)
    Path("g.OTGrammar").write_text(grammar)
    Path("g.PairDistribution").write_text(files["grammar.PairDistribution"]())
    read = (
        'g = Read from file: "g.OTGrammar"\nReset all rankings: 100\nRead from file: '
        '"g.PairDistribution"\nplusObject: g\n'
    )
    Path("learn.praat").write_text(read + learn + "\n")
    seconds, _, status = measure("praat", "--run", "--no-pref-files", "learn.praat")
    return f"Praat: {seconds / UNIT:.2f}" if status == 0 else "Praat failed"


def ranking():
    ranked, weighted = (inputs.tableaux(Path(f"t{w}.txt"), 2000, w) for w in (False, True))
    peer = praat(ranked, "OptimalityTheory", 'Learn: 0, "EDCD", 1, 100000, 0.1, 1, 0, "yes", 1')
    for algorithm, budget in (("rcd", 0.75), ("bcd", 0.75), ("lfcd", None)):
        command(
            f"`rank`, {algorithm}, 2,000 tableaux",
            "rank",
            ranked,
            "--algorithm",
            algorithm,
            "--json",
            budget=budget,
            note=peer,
        )
    peer = praat(
        weighted, "MaximumEntropy", 'Learn: 0, "Symmetric all", 1, 100000, 0.1, 4, 0.1, "yes", 1'
    )
    command(
        "`rank`, maxent, 2,000 tableaux",
        "rank",
        weighted,
        "--algorithm",
        "maxent",
        "--json",
        budget=1.5,
        note=f"{peer}; maxent.ot: 170",
    )
    command("`rank`, bcd, with its report", "rank", ranked, "--out", "ranked")
    turkish = [
        *lexicon("turkish"),
        "--constraints",
        HERE / "turkish.txt",
        "--assign",
        "proportional",
    ]
    command("`index`, Turkish", "index", *turkish, "--out", "turkish", budget=6)


def api():
    past = DATA / "lexicons/english_past"
    sublex.example("ulwa")  # imports are counted with the commands
    model = call(
        "API: `learn`, English past",
        lambda: sublex.learn(past / "train.txt", features=past / "features.txt"),
    )
    wugs = inputs.spaced_wugs(20)
    call("API: `predict`, one wug", lambda: model.predict([wugs.pop()]), 0.1, len(wugs))
    call("API: `predict`, 10,000 wugs", lambda: model.predict(inputs.spaced_wugs(10_000)), 4)
    call("API: `index`, Dutch", lambda: sublex.example("dutch"))


def scale():
    def tenfold(name, size, arguments):
        small = command(f"{size // 10:,} {name}", *arguments(size // 10))
        large = measure(sys.executable, "-m", "sublex", *arguments(size))
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        note = "FAILED" if large.status else f"×{slower:.1f} time, ×{larger:.1f} memory"
        budget = round(12 * small.seconds / UNIT)
        show(f"{size:,} {name}", large.seconds, large.megabytes, budget, note)

    def learn(size):
        wugs = write(Path("wugs.txt"), zip(inputs.words(10_000, seed=3)))
        return (
            "learn",
            write(Path("pairs.tsv"), inputs.made_up_pairs(size)),
            "--wugs",
            wugs,
            "--out",
            size,
        )

    tenfold("made-up pairs, with 10,000 wugs", 100_000, learn)
    print(
        "| the report of the first: "
        f"{Path('10000/report.html').stat().st_size / 1e6:.1f} MB | | | 5 MB | |"
    )
    tenfold(
        "wugs",
        100_000,
        lambda size: (
            "predict",
            "10000/model.json",
            write(Path("wugs.txt"), zip(inputs.words(size, seed=4))),
        ),
    )
    tenfold(
        "tableaux, bcd",
        20_000,
        lambda size: ("rank", inputs.tableaux(Path("t.txt"), size), "--json"),
    )
    tenfold(
        "tableaux, maxent",
        20_000,
        lambda size: ("rank", inputs.tableaux(Path("t.txt"), size, True), "--algorithm", "maxent"),
    )


def hard_shapes():
    def learn(name, rows, *options, budget=None):
        command(
            name, "learn", write(Path("hard.tsv"), rows), "--out", "hard", *options, budget=budget
        )

    unrelated = list(zip(inputs.words(5000), inputs.words(5000, seed=1)[::-1], strict=True))
    learn("5,000 unrelated pairs", unrelated, budget=2)
    learn("500 unrelated pairs", unrelated[::10])
    learn(
        "words of 40 to 100 equal segments",
        [("a" * n, "a" * (n + k)) for n in range(40, 70) for k in (1, 30)],
    )
    long = inputs.words(1000, syllables=(20, 20))
    learn(
        "1,000 pairs with ten changes", [(w, re.sub("(....)", r"\1f", w, count=10)) for w in long]
    )
    many = write(Path("many.txt"), inputs.many_constraints(20_000))
    for method in ("joint", "paper"):
        learn(
            f"20,000 constraints, {method}",
            inputs.made_up_pairs(2000),
            "--constraints",
            many,
            "--method",
            method,
            budget=20,
        )
    endless = write(Path("endless.txt"), [("((a+)+)+b",)])
    learn(
        "a pattern that would backtrack without end",
        [("a" * 90, "a" * 91), ("ab", "abs")],
        "--constraints",
        endless,
    )


if __name__ == "__main__":
    if not DATA.is_dir():
        sys.exit(
            "Skipped: other people's data and the yardstick are not in "
            "../shared or in $SUBLEX_SHARED."
        )
    compileall.compile_dir(Path(sublex.__file__).parent, quiet=1)
    UNIT = inputs.yardstick()
    print(
        f"A yardstick is {UNIT:.2f} s.\n\n| Run | Yardsticks | Peak MB | Budget | Beside |\n"
        "| --- | ---: | ---: | --- | --- |"
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for group in (paper, joint, ranking, api, scale, hard_shapes):
            if not sys.argv[1:] or any(word in group.__name__ for word in sys.argv[1:]):
                group()
