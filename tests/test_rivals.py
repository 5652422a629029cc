"""The two older models that serve as baselines."""

import math

import pytest
from helpers import pairs
from scipy import stats

import sublex


def rival_scores(rows, name, forms):
    responses = [(base, derivative, n) for n, (base, derivative) in enumerate(pairs(forms))]
    items = sublex.evaluate(sublex.learn(pairs(rows)), responses, against=name).rival.items
    return {item.derivative: item.probability for item in items}


def test_minimal_generalization_by_hand():
    """The best rule for -s is "after [ap]", with 3 hits of 3. No rule for -z reaches [p]."""
    rows = "tap taps, kap kaps, map maps, dog dogz, bed bedz, rip ripen"
    scores = rival_scores(rows, "mgl", "pap paps, pap papz")
    reliability = 3.5 / 4
    spread = math.sqrt(reliability * (1 - reliability) / 3)
    assert scores == {"paps": pytest.approx(reliability - stats.t.ppf(0.55, 2) * spread), "papz": 0}


def test_the_context_model_shares_out_similarity():
    scores = rival_scores("ta tas, tati tatin", "gcm", "tai tais, tai tain, tatit tatitn")
    assert scores["tais"] == pytest.approx(0.5) == scores["tain"]
    assert scores["tatitn"] == pytest.approx(1 / (1 + math.exp(-2 / 0.8)))
