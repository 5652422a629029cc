"""What the data require of a ranking, and why there may be none."""

import re
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers import file, needs_data
from hypothesis import given
from tableaux import (
    TABLEAUX,
    conflicting,
    counted,
    meets,
    names,
    otsoft,
    random_tableaux,
    seeds,
    table,
    winner,
    winners_under,
)

import sublex


def orders_that_choose_the_first(marks):
    return [order for order in permutations(range(4)) if not any(winners_under(order, marks))]


def direct_rankings(orders):
    """Those that all the orders have, without the ones that follow from two others."""
    always = set.intersection(*(set(combinations(order, 2)) for order in orders))
    indirect = {(a, c) for a, b, c in permutations(range(4), 3) if {(a, b), (b, c)} <= always}
    return always - indirect


@given(seeds)
def test_conflicts_and_necessary_rankings_against_brute_force(seed):
    marks = np.array(random_tableaux(np.random.default_rng(seed), 5, 2, 4))
    orders = orders_that_choose_the_first(marks)
    found = sublex.rank(file(otsoft(marks, [0] * 5))).to_dict()
    assert found["consistent"] == bool(orders)
    if orders:
        expected = {(names(4)[high], names(4)[low]) for high, low in direct_rankings(orders)}
        assert set(found["necessary"]) == expected
    else:
        rows = conflicting(found)
        assert not orders_that_choose_the_first(marks[rows])
        for fewer in combinations(rows, len(rows) - 1):
            assert orders_that_choose_the_first(marks[list(fewer)])


def test_bounded_and_tied_winners_are_named():
    found = sublex.rank(
        table("_ _ _ A B, x bad 1 1 1, _ good _ 1 _, y one 1 1 _, _ twin _ 1 _")
    ).to_dict()
    assert (found["consistent"], found["conflict"]) == (False, ["x: bad ~ good"])
    assert (found["bounded"], found["tied"]) == (["x: bad ~ good"], ["y: one ~ twin"])


@given(seeds)
def test_the_conditions_are_complete_and_none_is_needless(seed):
    rng = np.random.default_rng(seed)
    marks, hidden = random_tableaux(rng, 4, 3, 5), rng.permutation(5)
    winners = [winner(tableau, hidden) for tableau in marks]
    conditions = sublex.rank(file(otsoft(marks, winners))).to_dict()["conditions"]

    def allowed(conditions):
        orders = zip(permutations(range(5)), permutations(names(5)), strict=True)
        return {order for order, named in orders if meets(named, conditions)}

    right = {o for o in permutations(range(5)) if winners_under(o, marks) == winners}
    assert allowed(conditions) == right
    for at, condition in enumerate(conditions):
        others = conditions[:at] + conditions[at + 1 :]
        for name in condition["lower"]:
            lower = [other for other in condition["lower"] if other != name]
            weaker = [*others, condition | {"lower": lower}] if lower else others
            assert allowed(weaker) > right
        for name in condition["higher"] if len(condition["higher"]) > 1 else ():
            higher = [other for other in condition["higher"] if other != name]
            assert allowed([*others, condition | {"higher": higher}]) < right
        tableau, won, lost = map(int, re.findall(r"\d", condition["pair"]))
        gaps = dict(zip(names(5), marks[tableau][lost] - marks[tableau][won], strict=True))
        assert all(gaps[name] > 0 for name in condition["higher"])
        assert all(gaps[name] < 0 for name in condition["lower"])


@pytest.mark.parametrize("size", [12, 70])
def test_the_conditions_of_many_pairs_do_not_depend_on_their_order(size):
    rng = np.random.default_rng(size)
    marks, hidden = [rng.poisson(3 / size, (5, size)) for _ in range(70)], rng.permutation(size)
    counts = np.eye(5, dtype=int)[[winner(tableau, hidden) for tableau in marks]]
    conditions = sublex.rank(counted(marks, counts)).to_dict()["conditions"]
    shuffled = sublex.rank(counted(marks, counts, rng.permutation(350))).to_dict()["conditions"]
    assert len(conditions) > 10
    assert shuffled == conditions
    assert meets([names(size)[c] for c in hidden], conditions)


def test_an_either_or_requirement_is_shown():
    result = sublex.rank(
        table("_ _ _ A B C D, x w 1 _ _ 1 _, _ l _ 1 1 _ _, y w 1 _ _ _ 1, _ l _ _ _ 1")
    )
    assert result.tables()["conditions"].rows == [("C ≫ D", "y: w ~ l"), ("A or B ≫ C", "x: w ~ l")]
    assert "incidental" not in result.page().html()


@needs_data
def test_the_conditions_of_azba_account_for_the_rankings_that_fail():
    found = sublex.rank(TABLEAUX / "csv/Azba.csv").to_dict()
    necessary = [{"higher": [high], "lower": [low]} for high, low in found["necessary"]]
    orders = [order for order in permutations(found["families"]) if meets(order, necessary)]
    failing = [order for order in orders if not meets(order, found["conditions"])]
    assert (len(failing), len(orders)) == (924, 2520)
