"""Whether speakers use the constraints that the lexicon supports."""

import math

import numpy as np
import pytest
from speakers import CONSTRAINTS, SPEAKERS, lexicon, share_of_u, shares_of_u, stems, trials

import sublex

WORDS = stems(60, 7)
TRIALS = trials(WORDS)


@pytest.fixture(scope="module")
def model():
    return sublex.learn(lexicon(), constraints=CONSTRAINTS)


def test_speakers_follow_two_constraints_and_not_the_third(model):
    result = sublex.evaluate(model, TRIALS, test=True)
    rows = {row["constraint"]: row for row in result.tables()["constraints"]}
    for name, weight in zip(("Nasal", "Short", "High"), SPEAKERS[1:], strict=True):
        assert rows[name]["speakers"] == pytest.approx(-weight, abs=0.3)
        assert rows[name]["lexicon_p"] < 0.001
    assert rows["Nasal"]["speakers_p"] < 0.001 < 0.05 < rows["High"]["speakers_p"]
    assert rows["High"]["difference_p"] < 0.001
    assert result.to_dict()["temperature"] > 2
    assert "<0.001" in result.page().html().replace("&lt;", "<")


def test_the_weights_and_errors_are_those_of_a_robust_logistic_regression(model):
    sm, observed = pytest.importorskip("statsmodels.api"), shares_of_u(TRIALS)
    rows = [("base", "derivative", "response"), *((w, w + "u", y) for w, y in observed.items())]
    table = sublex.evaluate(model, rows, constraints=CONSTRAINTS[:1]).tables()["constraints"]
    nasal = np.array([word[-1] in "mn" for word in observed], float)
    theirs = sm.GLM(list(observed.values()), sm.add_constant(nasal), sm.families.Binomial())
    theirs = theirs.fit(cov_type="HC0")
    low, high = map(float, table[0]["speakers_interval"].split(" to "))
    assert table[0]["speakers"] == pytest.approx(-theirs.params[1], abs=0.02)
    assert 1 < (high - low) / (2 * 1.96 * theirs.bse[1]) < 1.2


def test_an_induced_constraint_has_no_p_in_the_lexicon():
    model = sublex.learn(lexicon(500, weights=(-2, 4, 0, 0)))
    rows = [
        ("base", "derivative", "response"),
        *((w, w + "u", share_of_u(w, SPEAKERS)) for w in WORDS),
    ]
    (row,) = sublex.evaluate(model, rows, test=True).tables()["constraints"]
    assert math.isnan(row["lexicon_p"])
    assert math.isnan(row["difference_p"])
    assert row["chosen_again"] == 1
