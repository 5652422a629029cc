"""Print the figures of docs/results.md for designing and analysing wug tests.

python benchmarks/experiments.py [WORD ...]     only the tables whose names have a WORD
"""

import random
import sys
from pathlib import Path
from statistics import mean

import inputs
import numpy as np
import speed
from fit import folder_of, learn, row
from inputs import HERE, print_tables, write, yardstick

import sublex

sys.path.insert(0, str(HERE.parent / "tests"))
import speakers

RUNS = 300


def turkish():
    human, conditions = folder_of("turkish") / "human.tsv", HERE / "turkish-conditions.txt"
    result = sublex.evaluate(learn("turkish"), human, constraints=conditions)
    print(result.tables()["constraints"], result.summary()[2].finding, sep="\n")


def coverage():
    """Each run has 60 new words and 30 new participants, who differ in their liking for -u."""
    model = sublex.learn(speakers.lexicon(), constraints=speakers.CONSTRAINTS)
    everyone = speakers.stems(6_000, 1)
    whole = sublex.evaluate(model, speakers.trials(everyone, spread=0.3), test=True)
    truth = [row["speakers"] for row in whole.tables()["constraints"]]
    covered = []
    for run in range(RUNS):
        rows = speakers.trials(random.Random(run).sample(everyone, 60), seed=run + 1, spread=0.3)
        result = sublex.evaluate(model, rows, test=True)
        pairs = [(result.fit.overall.spearman_interval, whole.fit.overall.spearman)]
        pairs += [(result.fit.overall.pearson_interval, whole.fit.overall.pearson)]
        pairs += [(result.usage.slope.interval, whole.usage.slope.value)]
        pairs += zip((use.speakers.interval for use in result.usage.uses), truth, strict=True)
        covered.append([low <= true <= high for (low, high), true in pairs])
    row("Spearman, Pearson, temperature, three weights", np.mean(covered, axis=0), ".1%")


def shares_by_word(model, words):
    shares = {}
    for r in model.predict(words):
        shares.setdefault(r["base"], {})[r["derivative"]] = r["probability"]
    return shares


def items_needed(true, other, words):
    """The fewest with which one speaker's answers favour the true model in 95% of the runs."""
    rng, evidence = np.random.default_rng(0), []
    true_shares, other_shares = shares_by_word(true, words), shares_by_word(other, words)
    for word in words:
        ours = np.array(list(true_shares[word].values()))
        theirs = np.array([other_shares[word].get(form, 0) for form in true_shares[word]])
        ratios = np.log((ours + 1e-3) / (theirs + 1e-3))
        evidence.append(rng.choice(ratios, 2_000, p=ours / ours.sum()))
    wins = (np.cumsum(evidence, axis=0) > 0).mean(axis=1)
    return int(np.flatnonzero(wins < 0.95).max(initial=-1)) + 2


def discrimination():
    """The random items are drawn from 2,000 of the command's own."""
    rivals = {
        name: (learn(name), learn(name, method="paper", min_size=10, sigma=10))
        for name in ("english_past", "french", "hungarian")
    }
    pairs, constraints = speakers.lexicon(), speakers.CONSTRAINTS
    for missing in constraints:
        fewer = [constraint for constraint in constraints if constraint != missing]
        models = (sublex.learn(pairs, constraints=given) for given in (constraints, fewer))
        rivals[f"made up, without {missing}"] = tuple(models)
    for name, (true, other) in rivals.items():
        chosen = [r["base"] for r in sublex.wugs(true, against=other, number=200)]
        words = [r["base"] for r in sublex.wugs(true, number=2_000)]
        samples = (random.Random(seed).sample(words, 400) for seed in range(5))
        at_random = mean(items_needed(true, other, sample) for sample in samples)
        row(f"{name}: chosen, random", [items_needed(true, other, chosen), at_random], ".0f")


def timing():
    speed.UNIT = yardstick()
    learn("english_past").save("model.json")
    speed.command("200 nonce words", "wugs", "model.json", "--number", 200, budget=3)
    wugs = write(Path("wugs.txt"), inputs.spaced_wugs(10_000))
    speed.command(
        "`predict --explain`, 10,000 wugs", "predict", "model.json", wugs, "--explain", budget=10
    )
    sublex.learn(speakers.lexicon()).save("model.json")
    header, *answers = speakers.trials(speakers.stems(200, 1), participants=1_000)
    timed = [(*trial, number) for number, trial in enumerate(answers)]
    trials = write(Path("trials.tsv"), [(*header, "rt"), *timed])
    speed.command("200,000 trials", "evaluate", "model.json", trials, "--out", "out", budget=10)


if __name__ == "__main__":
    print_tables(turkish, coverage, discrimination, timing)
