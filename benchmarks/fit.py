"""Print the tables of docs/results.md that are not about speed.

python benchmarks/fit.py [WORD ...]     only the tables whose names have a WORD
"""

from statistics import mean
from unittest.mock import patch

import numpy as np
from inputs import DATA, print_tables
from joblib import Parallel, delayed

import sublex
from sublex.api import examples
from sublex.learners.sublexical import priors

STUDIES = (
    *("english_past", "english_plural", "turkish", "french", "spanish", "hungarian"),
    *("english_past_2021", "german_participle", "german_plural", "hungarian_variation"),
)
SPELLED = {"german_plural": "gender", "hungarian_variation": "suffix"}  # with their attributes
DRAWS = 12


def row(name, figures, form=".3f"):
    print(f"| {name} | {' | '.join(format(figure, form) for figure in figures)} |", flush=True)


def folder_of(name):
    lexicon = DATA / "lexicons" / name
    return lexicon if lexicon.is_dir() else DATA / "studies" / name


def learn(name, **options):
    folder = folder_of(name)
    features = folder / "features.txt" if (folder / "features.txt").exists() else None
    if options.get("method") == "paper":
        options["constraints"] = folder / "constraints.txt"
    if name in SPELLED:
        options |= {"spelling": True, "attributes": SPELLED[name]}
    return sublex.learn(next(folder.glob("train.t*")), features=features, **options)


def fit(name, **options):
    return sublex.evaluate(learn(name, **options), folder_of(name) / "human.tsv").fit


def speakers():
    """With the two rivals, trained on the same pairs."""
    figures = []
    for name in STUDIES:
        result = sublex.evaluate(learn(name), folder_of(name) / "human.tsv", against=["mgl", "gcm"])
        figures.append([of_model.overall.spearman for of_model in result.fits.values()])
        overall, by_class = result.fit.overall, result.fit.by_class
        interval = "{:.2f}–{:.2f}".format(*overall.spearman_interval)
        classes = ", ".join(f"{group} {within.spearman:.2f}" for group, within in by_class.items())
        row(name, [overall.n, *(f"{rho:.3f}" for rho in figures[-1]), interval, classes], "")
    row("mean of sublex, mgl and gcm", np.mean(figures, axis=0))


def paper():
    past = fit("english_past", method="paper", min_size=11, sigma=10)
    row(
        "English past: all, " + ", ".join(past.by_class),
        [c.spearman for c in (past.overall, *past.by_class.values())],
    )
    for mutation in ("both", "segmental"):
        fits = (
            fit("english_plural", method="paper", min_size=10, sigma=s, mutation=mutation)
            for s in (10, None)
        )
        row(
            f"English plural, {mutation} mutation: σ 10, default σ",
            [with_sigma.overall.spearman for with_sigma in fits],
        )


def with_drawn_priors(seed):
    rng = np.random.default_rng(seed)
    strengths = {name: 0.05 * 40 ** rng.random() for name in ("resemblance", "crossed")}
    drawn = priors.Priors(
        letters=rng.uniform(1, 5),
        named=0.5 * 8 ** rng.random(),
        fading=rng.uniform(0.3, 1),
        itself=rng.uniform(0.05, 0.95),
        **strengths,
    )
    with patch.object(priors, "PRIORS", drawn):
        return [fit(name).overall.spearman for name in STUDIES]


def one_language_out():
    """Draw settings from wide ranges. Score each study with the draw that does
    best on the other languages. A language's studies are left out together."""
    scores = np.array(Parallel(-1)(delayed(with_drawn_priors)(seed) for seed in range(DRAWS)))
    languages = np.array([name.split("_")[0] for name in STUDIES])
    held = [
        scores[scores[:, languages != language].mean(axis=1).argmax(), study]
        for study, language in enumerate(languages)
    ]
    row("settings chosen without that language", [*held, mean(held)])
    row("settings drawn at random, on average", [*scores.mean(axis=0), scores.mean()])


def accuracy(train, development):
    top = {}
    for form in sublex.learn(train, spelling=True, attributes="tags").predict(development):
        top.setdefault((form["base"], form["tags"], form["attested"]), form["derivative"])
    return 100 * mean(attested == likeliest for (_, _, attested), likeliest in top.items())


def inflection():
    folder, figures = DATA / "inflection", []
    for name in ("eng_100", "eng_1000", "deu_100", "deu_600", "ara_100", "ara_1000"):
        train = folder / f"{name.replace('_', '_train_')}.tsv"
        figures.append(accuracy(train, folder / f"{name[:3]}_dev.tsv"))
    row("sublex", figures, ".1f")


def paradigm_cells():
    trains = sorted((DATA / "inflection/conll2017").glob("*_train.tsv"))
    figures = [accuracy(path, path.with_name(path.name.replace("train", "dev"))) for path in trains]
    row(", ".join(path.stem for path in trains), [*figures, mean(figures)], ".1f")


def held_out():
    folder = DATA / "paradigms"
    latin = {"cell": "PoSTag:features", "form": "form_IPA", "cells": ("Nom+Sing", "Gen+Sing")}
    models = {
        "Tagalog": lambda: sublex.learn(
            folder / "unimorph_tgl", cells=("V;NFIN", "V;IPFV;AGFOC"), spelling=True
        ),
        "Latin": lambda: sublex.learn(folder / "LatInfLexi1.1-nouns.csv", **latin),
        "Mixtec": lambda: sublex.learn(folder / "xty.trn", cells=("V;IRR", "V;IPFV")),
        "Hebrew": lambda: learn("hebrew"),
    }
    for name, make in models.items():
        model = make()
        scores = sublex.evaluate(model, folds=5, jobs=-1).held_out
        largest = "; ".join(
            f"{large['operation']} ({large['size']})" for large in model.sublexicons.head(4)
        )
        pairs = round(sum(sublexicon["size"] for sublexicon in model.sublexicons))
        row(
            name,
            [
                pairs,
                len(model.sublexicons),
                f"{scores.accuracy:.1%}",
                f"{scores.unreachable:.1%}",
                largest,
            ],
            "",
        )


def coetzee():
    def rate(model, shape):
        forms = [form for form in model.predictions if form.get("shape") == shape]
        lengthened = sum(form["probability"] for form in forms if "ː" in form["derivative"])
        return lengthened / len({form["base"] for form in forms})

    for name, shape in (("1", None), ("3-most", None), ("3-all", None), ("2", "VC"), ("2", "VCC")):
        files = examples()[f"experiment-{name}"].files
        models = [
            sublex.index(**files, assign=rule) for rule in ("default", "proportional", "blend")
        ]
        models.append(sublex.learn(files["pairs"], wugs=files["wugs"]))
        row(f"Experiment {name} {shape or ''}", [rate(model, shape) for model in models], ".1%")


if __name__ == "__main__":
    print_tables(speakers, paper, inflection, paradigm_cells, held_out, coetzee, one_language_out)
