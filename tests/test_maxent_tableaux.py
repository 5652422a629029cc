"""MaxEnt weights for tableaux."""

import math

import pytest
from helpers import needs_data
from tableaux import (
    TABLEAUX,
    table,
)

import sublex
from sublex import SublexError


@needs_data
@pytest.mark.parametrize(
    ("path", "sigma", "log_likelihood"),
    [
        ("csv/amp_demo_grammar.csv", None, -258.978656),
        ("maxent/russian_preps.txt", 223.6068, -13.81636),
        ("otsoft/AnttilaFinnishGenitivePlurals.txt", 10, -923.0053),
        ("otsoft/sample_hu_wug.txt", None, -695.72965),
    ],
)
def test_known_likelihoods(path, sigma, log_likelihood):
    result = sublex.rank(TABLEAUX / path, "maxent", sigma=sigma)
    assert result.log_likelihood == pytest.approx(log_likelihood, abs=5e-5)
    if "amp_" in path:
        assert list(result.weights.values()) == pytest.approx([0.6190, 0], abs=1e-4)


@needs_data
@pytest.mark.parametrize(
    "path",
    [
        path
        for folder in ("csv", "maxent", "otsoft", "praat")
        for path in sorted(TABLEAUX.glob(f"{folder}/*"))
        if path.stem != "tesar_stress_length"  # which has no winners
    ],
    ids=lambda p: p.name,
)
def test_every_file_is_read(path):
    if "constraints" in path.name:
        result = sublex.rank(
            TABLEAUX / "maxent/sa-shi.txt", "maxent", bias=path, bias_spread="variance"
        )
    else:
        result = sublex.rank(
            path, "maxent", distribution="ilokano" if "Ilokano_" in path.name else None
        )
    assert len(result.weights) >= 2
    assert -math.inf < result.log_likelihood <= 0


def test_large_counts_and_violations_do_not_overflow():
    found = sublex.rank(table("_ _ _ C, a x 900 8, _ y 100 9"), "maxent").to_dict()
    assert found["weights"]["C"] == pytest.approx(math.log(9))
    assert found["log_likelihood"] == pytest.approx(900 * math.log(0.9) + 100 * math.log(0.1))
    assert (found["aic"], found["bic"]) == pytest.approx(
        [k - 2 * found["log_likelihood"] for k in (2, math.log(1000))]
    )


def test_a_bias_file_is_matched_by_name_and_a_weight_of_800_is_finite():
    tableaux, bias = table("_ _ _ A B, a x 1 1 _, _ y _ _ 1"), table("B 3 0.000001, A 800 0.000001")
    result = sublex.rank(tableaux, "maxent", bias=bias, bias_spread="sigma")
    assert result.weights == pytest.approx({"A": 800, "B": 3})
    assert result.log_likelihood == pytest.approx(-797)
    with pytest.raises(SublexError, match="--bias-spread"):
        sublex.rank(tableaux, "maxent", bias=bias)
