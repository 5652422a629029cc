"""Models that a release has saved open, whole, in every later one."""

import json
import re
from dataclasses import asdict, dataclass, fields, is_dataclass

import pytest
from helpers import ROOT, chances, file, pairs

import sublex
from sublex import SublexError
from sublex.formats.layout import Layout
from sublex.formats.models.migrations import FORMAT_VERSION
from sublex.formats.models.operations import CLASSES
from sublex.learners import validation
from sublex.learners.sublexical.settings import Settings
from sublex.operations.changes import Change
from sublex.operations.loci import Locus
from sublex.operations.material import Material
from sublex.phonology.diacritics import DIACRITICS
from sublex.phonology.ipa import ipa_chart

FIXTURES = sorted(ROOT.glob("tests/models/*/*.json"))
PARADIGMS = ROOT / "tests/models/2/paradigms/nouns.json"
each_fixture = pytest.mark.parametrize(
    "path", FIXTURES, ids=lambda path: f"{path.parent.name}-{path.stem}"
)
SAVED = sublex.learn(pairs("kat kats, dog dogz, map maps, pʲin pʲinz")).files()["model.json"]()


def saved_rows(path):
    """The table beside a model, which has what it once predicted."""
    header, *lines = path.with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]


def assert_same_rows(table, saved, **tolerance):
    for row, expected in zip(table, saved, strict=True):
        probability = pytest.approx(float(expected["probability"]), **tolerance)
        assert row == expected | {"probability": probability}


def assert_predicts_as_saved(model, path):
    saved, wugs = saved_rows(path), []
    for row in saved:
        _base, _derivative, _probability, _source, *attributes = row
        wug = {name: row[name] for name in ("base", *attributes)}
        if wug not in wugs:
            wugs.append(wug)
    assert_same_rows(model.predict(wugs), saved, rel=1e-9)


@each_fixture
def test_a_saved_model_predicts_as_it_did_and_saves_again_whole(path, tmp_path):
    model = sublex.load(path)
    assert_predicts_as_saved(model, path)
    model.save(tmp_path / "again.json")
    again = sublex.load(tmp_path / "again.json")
    assert_predicts_as_saved(again, path)
    assert (again.tables(), again.page().html()) == (model.tables(), model.page().html())
    (mapping,) = json.loads(path.read_bytes())["mappings"]
    assert [list(row[:4]) for row in again.training.rows] == [r[:4] for r in mapping["training"]]


@each_fixture
def test_a_saved_model_cross_validates(path):
    held_out = sublex.evaluate(path, folds=2).held_out
    assert held_out.unreachable + held_out.accuracy <= 1 + 1e-9


@each_fixture
def test_sorting_the_keys_changes_nothing(path):
    text = json.dumps(json.loads(path.read_bytes()), sort_keys=True, indent=1)
    assert_predicts_as_saved(sublex.load(file(text, "model.json")), path)


def test_a_saved_model_of_paradigms_fills_as_it_did(tmp_path):
    sublex.load(PARADIGMS).save(tmp_path / "again.json")
    new = [{"sg": "wuga", "class": "a"}, {"pl": "blimi", "class": "b"}]
    for path in (PARADIGMS, tmp_path / "again.json"):
        assert_same_rows(sublex.load(path).predict(new), saved_rows(PARADIGMS), abs=1e-4)


def kinds(base):
    found = {base} if is_dataclass(base) and base.__module__.startswith("sublex") else set()
    return found.union(*map(kinds, base.__subclasses__()))


def test_every_kind_and_setting_has_a_fixture():
    models = [sublex.load(path) for path in FIXTURES]
    text = "".join(model.files()["model.json"]() for model in models)
    assert set(CLASSES.values()) == kinds(Change) | kinds(Locus) | kinds(Material)
    tags = {record.__struct_config__.tag for record in CLASSES} | {"ipa", "letters", "table"}
    assert tags - set(re.findall(r'"kind": "(.*?)"', text)) == set()
    defaults = json.loads(json.dumps(asdict(Settings())))
    settings = [model.learned.settings for model in models]
    unset = [n for n, value in defaults.items() if all(s.get(n, value) == value for s in settings)]
    assert unset == []
    of_responses = {"response", "classes", "rival", "participant"}
    settings.append(sublex.load(PARADIGMS).learned.settings)
    reading = {name for saved in settings for name in saved["reading"]}
    assert {field.name for field in fields(Layout)} - of_responses - reading == set()
    assert any(getattr(model.learned, "phonotactics", None) for model in models)


def test_each_kind_saves_all_its_fields():
    for record, kind in CLASSES.items():
        assert set(record.__struct_fields__) == {field.name for field in fields(kind)}


def test_a_new_setting_does_not_break_a_saved_model(monkeypatch):
    @dataclass(frozen=True)
    class Later(Settings):
        novelty: int = 0

    before = sublex.evaluate(FIXTURES[0], folds=2).held_out
    monkeypatch.setattr(validation, "Settings", Later)
    assert sublex.evaluate(FIXTURES[0], folds=2).held_out == before


def test_a_model_keeps_the_features_that_it_was_trained_with(monkeypatch):
    def predictions():
        old = sublex.load(ROOT / "tests/models/1/induced.json")
        new = sublex.load(file(SAVED, "model.json"))
        return [chances(model, wug) for model in (old, new) for wug in ("wug", "tav", "sitʲ")]

    before = predictions()
    for symbol in "ɡv":
        monkeypatch.setitem(ipa_chart().rows[symbol], "voice", "-")
    monkeypatch.setitem(DIACRITICS["ʲ"], "voice", "+")
    assert predictions() == before


def test_numbers_may_be_rewritten():
    assert '1.0, "", ""]' in SAVED
    rewritten = sublex.load(file(SAVED.replace('1.0, "", ""]', '1, "", ""]'), "model.json"))
    assert chances(rewritten, "wug") == chances(sublex.load(file(SAVED, "model.json")), "wug")


@pytest.mark.parametrize("text", [SAVED, (ROOT / "tests/models/1/cells.json").read_text("utf-8")])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"size": 2', '"size": 3'), "damaged"),
        (lambda text: re.sub(r'n": \d,', f'n": {FORMAT_VERSION + 1},', text, count=1), "newer"),
        (lambda text: "[]", "not a sublex model"),
    ],
)
def test_a_damaged_or_newer_model(text, change, message):
    with pytest.raises(SublexError, match=message):
        sublex.load(file(change(text), "model.json"))
