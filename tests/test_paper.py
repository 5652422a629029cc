"""Allen & Becker's known answers, on their own data."""

import pytest
from helpers import DATA, best, lexicon, needs_data, operations, run, sizes

import sublex

pytestmark = needs_data
PROJECTS = DATA / "original_projects"


def paper(name, **options):
    return sublex.learn(**lexicon(name, constraints=True), method="paper", **options)


def fit(model, name):
    return sublex.evaluate(model, DATA / "lexicons" / name / "human.tsv").fit


def test_table_14():
    model = paper("english_past", min_size=8)
    assert sizes(model) == [2104, 1146, 791, 30, 29, 20, 18, 15, 12, 11, 10, 8]
    assert operations(model)[3:5] == ["make the last nucleus [oʊ̯]", "no change"]
    assert "is proven smallest" in model.headline
    left_out = [row for row in model.training if not row["sublexicon"]]
    assert len(left_out) == 4253 - sum(sizes(model))
    assert all("fewer than 8 pairs" in row["reason"] for row in left_out)


def test_english_past_fits_speakers_as_published():
    past = fit(paper("english_past", min_size=11, sigma=10), "english_past")
    figures = [past.overall, past.by_class["regular"], past.by_class["irregular"]]
    assert [round(figure.spearman, 2) for figure in figures] == [0.87, 0.56, 0.64]
    lines = (DATA / "lexicons/english_past/published_predictions.tsv").read_text(encoding="utf-8")
    published = {}
    for line in lines.splitlines()[1:]:
        base, derivative, probability = line.split("\t")
        published[base, derivative] = float(probability)
    for item in past.items:
        expected = published.get((item.base, item.derivative), 0)
        assert item.probability == pytest.approx(expected, abs=0.02)


def test_english_plural_sublexicons():
    model = paper("english_plural", min_size=10)
    assert sizes(model) == [6692, 2699, 770, 123]
    assert operations(model)[3] == "make the last segment [+voice], add [Z] at the right edge"


@pytest.mark.parametrize(
    ("options", "spearman"),
    [({"sigma": 10}, 0.64), ({}, 0.47), ({"sigma": 10, "mutation": "segmental"}, 0.36)],
)
def test_english_plural_fits_speakers(options, spearman):
    model = paper("english_plural", min_size=10, **options)
    assert fit(model, "english_plural").overall.spearman == pytest.approx(spearman, abs=0.01)


@pytest.mark.parametrize("method", ["paper", "joint"])
@pytest.mark.parametrize(
    ("config", "answers"),
    [
        ("berber/_conf2.txt", {"a l o β": "t a l o p", "a g l i": "t a g l i t"}),
        ("rotuman/_conf.txt", {"b u f o": "b u o f", "r u s i": "r y s"}),
    ],
)
def test_small_cases(config, answers, method):
    model = sublex.learn(config=PROJECTS / config, method=method)
    assert len(model.sublexicons) in {"paper": [2], "joint": [2, 3]}[method]
    assert best(model, list(answers)) == answers


def test_tagalog_needs_multiple_consumption():
    places = ["after the first segment", "after the second segment", "at the left edge"]
    assert sorted(operations(paper("tagalog"))) == [f"add [i n] {place}" for place in places]


def test_turkish_k_is_deleted_and_not_changed_to_i():
    assert "delete the last segment, add [i] at the right edge" in operations(paper("turkish"))


@pytest.mark.parametrize("folder", sorted(DATA.glob("lexicons/*")), ids=lambda path: path.name)
def test_every_lexicon_runs_with_no_threshold(folder):
    model = paper(folder.name, wugs=folder / "test.txt")
    assert all(row["sublexicon"] for row in model.training)
    assert sum(row["probability"] for row in model.predictions) == pytest.approx(len(model.wugs))


@pytest.mark.parametrize("config", sorted(PROJECTS.glob("*/_conf*")), ids=str)
def test_every_configuration_runs(config, tmp_path):
    assert run("learn", "--config", config, "--out", tmp_path).returncode == 0
    assert len((tmp_path / "predictions.tsv").read_text(encoding="utf-8").splitlines()) > 2


@pytest.mark.parametrize(
    ("name", "floor"),
    [
        ("english_past", 0.86),
        ("english_plural", 0.55),
        ("turkish", 0.78),
        ("french", 0.78),
        ("spanish", 0.3),
        ("hungarian", 0.47),
    ],
)
def test_induced_constraints_fit_speakers(name, floor):
    assert fit(sublex.learn(**lexicon(name)), name).overall.spearman >= floor


def test_the_plural_is_readable():
    model = sublex.learn(**lexicon("english_plural"))
    (row,) = (
        row for row in model.sublexicons if row["operation"] == "add [IH0 Z] at the right edge"
    )
    assert row["strongest constraints"].startswith("base: *[+strident]#")
    first = model.predict(["W AH1 G"])[0]
    assert (first["derivative"], first["probability"] > 0.95) == ("W AH1 G Z", True)
