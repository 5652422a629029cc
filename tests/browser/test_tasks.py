"""Each of the other commands, in a narrow window."""

import pytest
from playwright.sync_api import expect

WIDTH = 400


@pytest.fixture
def narrow(bench):
    bench.page.set_viewport_size({"width": WIDTH, "height": 800})
    return bench


def run_within_the_window(bench):
    report = bench.run()
    assert bench.page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    assert "--" not in " ".join(bench[".notices, .headline, .caption"].all_inner_texts())
    return report


def test_tableaux_are_typed_ranked_weighted_and_give_a_typology(narrow):
    narrow.task("Rank or weight")
    narrow.cell(1, 1).click()
    narrow.type("input\toutput\tfrequency\tNoCoda\tMax\ntap\tta\t1\t0\t1\ntap\ttap\t0\t1\t0\n")
    expect(narrow["#read"]).to_contain_text("2 constraints")
    expect(run_within_the_window(narrow)).to_contain_text("NoCoda ≫ Max")
    narrow.set("Algorithm", "Stochastic OT (GLA)")
    narrow.set("Presentations", "many")
    narrow.start()
    expect(narrow["#problems"]).to_contain_text("Presentations must be a whole number")
    narrow.set("Presentations", "1000")
    expect(narrow["#problems"]).to_be_hidden()
    expect(run_within_the_window(narrow)).to_contain_text("ranking values")
    narrow.task("Typology")
    expect(run_within_the_window(narrow)).to_contain_text("predicts 2 languages")


def test_paradigms_are_filled_and_cross_validated(narrow):
    narrow.example("Latin")
    expect(run_within_the_window(narrow)).to_contain_text("Filled")
    narrow.task("Evaluate")
    narrow.set("Folds", "2")
    expect(run_within_the_window(narrow)).to_contain_text("of held-out words are right")


def test_stimuli_are_made_and_new_words_predicted(narrow):
    narrow.task("Design a wug test")
    narrow.start()
    expect(narrow["#problems"]).to_contain_text("There is no model")
    narrow.example("harmonises")
    run_within_the_window(narrow)
    narrow.task("Design a wug test")
    narrow.set("Number of words", "6")
    expect(run_within_the_window(narrow)).to_contain_text("6 nonce words")
    narrow.task("Predict")
    narrow.give("New words", "more.txt", "sot\n")
    expect(run_within_the_window(narrow)).to_contain_text("sotun")
