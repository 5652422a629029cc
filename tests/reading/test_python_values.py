"""Lists, dictionaries and data frames in place of files."""

import pytest
from helpers import run, trained
from samples import ANSWERS, MODEL, ROWS

import sublex
from sublex import SublexError


def test_python_values_mean_what_the_caller_meant():
    expected = MODEL.predict(["wug"]).rows
    for given_ in ("wug", {"base": ["wug"]}, {"base": "wug"}, {"wug"}, ("wug",)):
        assert MODEL.predict(given_).rows == expected
    with pytest.raises(SublexError, match="No such file"):
        MODEL.predict("wugs.txt")
    model = sublex.learn(dict(ROWS), constraints="*[+voice]#")
    assert (trained(model), model.files()["grammar.txt"]()) == (set(ROWS), "*[+voice]#\n")
    bases, derivatives = zip(*ROWS, strict=True)
    assert trained(sublex.learn({"one": bases, "many": derivatives})) == set(ROWS)


def test_on_the_command_line_a_name_is_always_a_file(tmp_path):
    MODEL.save(tmp_path / "model.json")
    assert "No such file" in run("predict", "model.json", "wugs", cwd=tmp_path).stderr


def test_a_named_index_is_read_as_columns():
    pandas = pytest.importorskip("pandas")
    trials = pandas.DataFrame(ANSWERS, columns=["base", "derivative", "rating"])
    means = trials.groupby(["base", "derivative"]).mean()
    for given_ in (means, means["rating"]):
        assert sublex.evaluate(MODEL, given_).fit.items == sublex.evaluate(MODEL, trials).fit.items
