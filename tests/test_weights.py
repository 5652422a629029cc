"""The weights that the two methods fit."""

import math
from itertools import product

import numpy as np
import pytest
from helpers import chances, said
from hypothesis import given
from hypothesis import strategies as st
from languages import PLURALS

import sublex
from sublex.grammars.maxent import Evidence, Prior, loss

VOICING = ["*[+voice]#", "*[-voice]#", "*[-strident]#", "*[+strident]#"]


def assert_gradient(violations, evidence, size, step, tolerance):
    rng = np.random.default_rng(0)
    weights, prior = rng.normal(size=size), Prior(rng.normal(size=size), rng.uniform(1, 3, size))

    def value(point):
        return loss(point, violations, evidence, prior)[0]

    numeric = [(value(weights + d) - value(weights - d)) / (2 * step) for d in np.eye(size) * step]
    assert loss(weights, violations, evidence, prior)[1] == pytest.approx(numeric, abs=tolerance)


@given(st.integers(0, 10**6))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    # Four tableaux. The second observation may be either of two candidates.
    evidence = Evidence(
        np.repeat(np.arange(4), 3),
        np.array([0, 3, 5, 6, 7]),
        np.array([0, 1, 1, 2, 3]),
        rng.uniform(0, 9, 4),
        rng.normal(size=12),
    )
    assert_gradient(rng.poisson(1, (12, 5)), evidence, 5, 1e-5, 1e-5)


def test_the_joint_fit_reaches_the_rates_of_the_lexicon():
    stems = list(map("".join, product("ptkmnsl", "aeiou", "pb")))
    rows = [(s, s + ("ta" if s[1] in ("aeio" if s[2] == "p" else "a") else "ki")) for s in stems]
    model = sublex.learn(rows, constraints=["base: *[+voice]#"], sigma=1000)
    assert chances(model, "rap")["rapta"] == pytest.approx(0.8, abs=0.002)
    assert chances(model, "rab")["rabta"] == pytest.approx(0.2, abs=0.002)


def test_the_variants_of_section_2_3():
    def odds(**options):
        made = chances(sublex.learn(PLURALS, constraints=["*#V"], method="paper", **options), "wug")
        return made["wugz"] / made["wugiz"]

    assert odds() == pytest.approx(1)
    assert odds(size_prior=True) == pytest.approx(5 / 2)

    # A gatekeeper that shuts out k of the 11 bases has Z = 11 - k.
    def z_odds(**options):
        model = sublex.learn(
            PLURALS, constraints=["*[+strident]#"], method="paper", grammars_proper=False, **options
        )
        made = chances(model, "wug")
        return made["wugz"] / made["wugiz"]

    assert z_odds(divide_by_z=True) / z_odds() == pytest.approx(11 / 9, rel=1e-4)


def test_gatekeepers_alone():
    weights = sublex.learn(
        PLURALS, constraints=VOICING, method="paper", grammars_proper=False
    ).tables()["weights"]
    assert {row["grammar"] for row in weights} == {"gatekeeper"}


def test_a_gatekeeper_matches_the_closed_form():
    # Of the members' observed probability, 1/4 is on the one base in two that violates.
    rows = [("ta", "tan", 0.75), ("at", "atn", 0.25), ("ta", "tas", 0.25), ("at", "ats", 0.75)]
    weights = sublex.learn(rows, constraints=["base: *C#"], method="paper").tables()["weights"]
    assert [(r["operation"][:7], r["weight"]) for r in weights] == [
        ("add [n]", pytest.approx(math.log(3)))
    ]


@pytest.mark.parametrize("method", ["joint", "paper"])
def test_a_constraint_keeps_its_own_prior(method):
    weights = sublex.learn(PLURALS, constraints=["*[+nasal]#\t3\t0.0001"], method=method).tables()[
        "weights"
    ]
    fitted = [row["weight"] for row in weights if row["grammar"] != "bias"]
    assert len(fitted) == {"joint": 3, "paper": 6}[method]
    assert fitted == pytest.approx([3] * len(fitted), abs=1e-3)


@pytest.mark.parametrize("method", ["joint", "paper"])
def test_constraints_with_the_same_violations_act_as_one_with_their_joint_prior(method):
    twins = ["base: *[+voice]# sigma=3", "base: *[+voice]$ sigma=4"]
    model = sublex.learn(PLURALS, constraints=twins, method=method)
    single = sublex.learn(PLURALS, constraints=["base: *[+voice]# sigma=5"], method=method)
    assert chances(model, "wug") == pytest.approx(chances(single, "wug"), abs=1e-3)
    weights = {}
    for row in model.tables()["weights"]:
        if row["grammar"] == "gatekeeper" and row["operation"].startswith("add [s]"):
            weights[row["constraint"]] = row["weight"]
    narrow, wide = weights["base: *[+voice]#"], weights["base: *[+voice]$"]
    assert narrow / wide == pytest.approx(9 / 16, rel=1e-2)
    assert "only their sum is known" in said(model)
