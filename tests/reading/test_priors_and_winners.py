"""The small tables that come with tableaux: priors, a-priori rankings and winners."""

import unicodedata

import pytest
from helpers import csv, said

import sublex
from sublex import SublexError

TABLEAUX = "input,candidate,frequency,Max,*Cödä / pat,pat,3,0,1 / pat,pa,1,1,0"


def weights(bias, tableaux=TABLEAUX):
    result = sublex.rank(csv(tableaux), "maxent", bias=csv(bias), bias_spread="sigma")
    return result.to_dict()["weights"]


@pytest.mark.parametrize(
    "bias",
    [
        "Max,2,0.001 / *Cödä,5,0.001",
        "Beschränkung,Mittel,Streuung / Max,2,0.001 / *Cödä,5,0.001",
        ",sigma,mu / Max,0.001,2 / *Cödä,0.001,5",
        "σ,μ,Constraint / 0.001,2,Max / 0.001,5,*Cödä",
        unicodedata.normalize("NFD", "Max,2,0.001 / *Cödä,5,0.001"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_priors_go_by_the_header_and_the_constraints_names(bias, form):
    tableaux = unicodedata.normalize(form, TABLEAUX)
    assert weights(bias, tableaux) == pytest.approx({"Max": 2, "*Cödä": 5}, abs=0.01)


@pytest.mark.parametrize(
    ("bias", "problem"),
    [
        ("constraint,mu,sigma", "has no priors"),
        ("Max,2,1 / Max,3,1", 'row 2: "Max" has another prior above'),
        ("Mxa,two,1 / *Cödä,3,1", 'row 1: "two" in column 2 is not a number'),
    ],
)
def test_no_prior_is_lost_silently(bias, problem):
    with pytest.raises(SublexError, match=problem):
        weights(bias)


@pytest.mark.parametrize(
    "rankings", ["Max,*Cödä,", "HIGHER,LOWER / Max,*Cödä", "note,lower,higher / sure,*Cödä,Max"]
)
def test_a_list_of_a_priori_rankings(rankings):
    result = sublex.rank(csv(TABLEAUX), "maxent", a_priori=csv(rankings))
    assert "A priori: Max ≫ *Cödä." in result.read


def test_a_winner_without_a_count_is_pointed_out():
    result = sublex.rank(csv(TABLEAUX), winners=csv("input,output,count / pat,pa,2 / pat,pat,"))
    assert "row 3: an empty count is taken as 0" in said(result)
