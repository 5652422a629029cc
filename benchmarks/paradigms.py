"""Print the figures of docs/results.md for whole paradigms.

python benchmarks/paradigms.py [WORD ...]     only the tables whose names have a WORD
"""

import csv
import random
from pathlib import Path
from statistics import correlation, mean

import speed
from fit import row
from inputs import DATA, print_tables, words, write, yardstick

import sublex

FOLDER = DATA / "paradigms"
LATIN = FOLDER / "LatInfLexi1.1-nouns.csv"
ANSWERS = sorted((FOLDER / "conll2017").glob("*_answers.tsv"))


def read(path, delimiter="\t"):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter, quoting=csv.QUOTE_NONE))


def beside(answers, kind):
    return answers.with_name(answers.name.replace("answers", kind))


def marked(filled, answers):
    """Each gap's probability, and whether its form is right."""
    return [(r["probability"], (r["lexeme"], r["cell"], r["form"]) in answers) for r in filled]


def accuracy():
    every = []
    row("", [path.name.split("_")[0] for path in ANSWERS], "")
    for size in ("10", "50"):
        figures = []
        for path in ANSWERS:
            result = sublex.paradigms(beside(path, size), fill=beside(path, "gaps"), spelling=True)
            marks = marked(result.filled, {(lemma, tags, form) for lemma, form, tags in read(path)})
            figures.append(100 * mean(is_right for _, is_right in marks))
            every += marks
        row(f"from {size}, and the mean", [*figures, mean(figures)], ".1f")
    for path in sorted((FOLDER / "sparse").glob("*_answers.tsv")):
        result = sublex.paradigms(beside(path, "2"), spelling=True)
        marks = marked(result.filled, {*map(tuple, read(path))})
        row(f"sparse {path.stem}", [100 * mean(is_right for _, is_right in marks)], ".1f")
        every += marks
    for least, most in ((0, 0.3), (0.3, 0.6), (0.6, 0.9), (0.9, 1.1)):
        band = [(chance, is_right) for chance, is_right in every if least <= chance < most]
        chances, rights = zip(*band, strict=True)
        row(f"from {least}: {len(rights):,} forms, given and right", [mean(chances), mean(rights)])


def qumin_name(cell):
    """NOUN:Nom+Sing is nom.sing."""
    return cell.removeprefix("NOUN:").lower().replace("+", ".")


def latin():
    theirs = {(a, b): figures for a, b, *figures in read(FOLDER / "latin_qumin.tsv")[1:]}
    ours = list(sublex.paradigms(LATIN).tables()["predictability"])
    names = [(qumin_name(r["from"]), qumin_name(r["to"])) for r in ours]
    for column, measure in enumerate(("entropy", "accuracy")):
        sides = [r[measure] for r in ours], [float(theirs[a, b][column]) for a, b in names]
        row(f"{measure}: our mean, Qumin's, and r", [*map(mean, sides), correlation(*sides)])
    row("typing errors among the first 100 suspects", [*map(typing_errors_found, range(3))], "")


def typing_errors_found(seed):
    """50 random forms each get one letter added, dropped or changed."""
    rng = random.Random(seed)
    forms = {(lexeme, cell): form for lexeme, cell, _, form, *_ in read(LATIN, ",")[1:]}
    spoiled = rng.sample([slot for slot, form in forms.items() if not form.startswith("#")], 50)
    for slot in spoiled:
        form = forms[slot]
        at = rng.choice([i for i, letter in enumerate(form) if letter != "ː"])
        letter = rng.choice([other for other in "aeioutrnsmkl" if other != form[at]])
        rest = form[at + 1 :].removeprefix("ː")
        forms[slot] = form[:at] + rng.choice([letter + form[at:], rest or letter, letter + rest])
    rows = [(lexeme, cell, form) for (lexeme, cell), form in forms.items()]
    suspects = sublex.paradigms([("lexeme", "cell", "form"), *rows]).suspects.head(100)
    listed = {(r["lexeme"], r["cell"]) for r in suspects}
    return len(listed.intersection(spoiled))


def made_up_table(lexemes, cells=50):
    """Six classes, a stem change in some cells of some lexemes, and three gaps in ten."""
    rng = random.Random(0)
    endings = [rng.choices(words(200, syllables=(1, 2)), k=cells) for _ in range(6)]
    yield ["lexeme", *(f"cell{cell}" for cell in range(cells))]
    for number, stem in enumerate(words(lexemes)):
        suffixes, changed = rng.choice(endings), stem.replace("a", rng.choice("aae"))
        forms = [(changed if cell % 5 else stem) + suffixes[cell] for cell in range(cells)]
        yield [number, *(form if rng.random() < 0.7 else "" for form in forms)]


def timing():
    speed.UNIT = yardstick()
    speed.command("Latin nouns", "paradigms", LATIN, "--out", "out", budget=13, note="Qumin: 130")
    for gaps in sorted((FOLDER / "conll2017").glob("*_gaps.tsv")):
        table = max(gaps.parent.glob(gaps.name.replace("gaps", "[15]0")))
        arguments = "paradigms", table, "--fill", gaps, "--spelling", "--out", "out"
        speed.command(table.stem, *arguments, budget=40 if "basque" in table.stem else 20)


def growth():
    speed.UNIT = yardstick()
    for lexemes in (1_000, 10_000):
        table = write(Path("table.tsv"), made_up_table(lexemes))
        speed.command(f"{lexemes:,} lexemes × 50 cells", "paradigms", table, "--out", "out")


if __name__ == "__main__":
    print_tables(accuracy, latin, timing, growth)
