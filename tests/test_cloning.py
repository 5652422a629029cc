"""Lexical classes in tableaux, and the clones that a new word gets."""

import numpy as np
import pytest
from helpers import file
from hypothesis import given
from tableaux import (
    demotions,
    otsoft,
    random_tableaux,
    ranked_winners,
    seeds,
    table,
    winner,
)

import sublex
from sublex.families import IO, MARKEDNESS, OO
from sublex.grammars.assignment import IndexedGrammar


@given(seeds, demotions)
def test_hidden_word_classes_are_always_learned(seed, algorithm):
    rng = np.random.default_rng(seed)
    marks, orders = random_tableaux(rng, 24, 4, 6), [rng.permutation(6) for _ in range(3)]
    winners = [winner(tableau, orders[t // 2 % 3]) for t, tableau in enumerate(marks)]
    result = sublex.rank(
        file(otsoft(marks, winners, [f"root{t // 2}" for t in range(24)])), algorithm
    )
    assert result.consistent
    assert ranked_winners(result) == [f"c{w}" for w in winners]


@pytest.mark.parametrize(
    ("swp", "io", "oo", "alternates"),
    [
        ([1], [0, 2], [2], True),  # (15a), by (16a.i)
        ([1], [2], [0, 2], False),  # (15b), by (16b.i)
        ([1], [3], [0, 2], False),  # (23b), by (16b.ii)
        ([0, 2], [3], [1], False),  # (15c) with OO above SWP-NA, by (16c.ii)
        ([0, 2], [1], [3], True),  # (15c) with IO above SWP-NA, by (16c.i)
    ],
)
def test_the_grammars_of_15_treat_a_new_word_as_the_paper_says(swp, io, oo, alternates):
    grammar = IndexedGrammar([MARKEDNESS, IO, OO], [swp, io, oo], {})
    faithful, lengthened = grammar.probabilities(np.array([[1, 0, 0], [0, 1, 1]]), "default", {})
    assert (lengthened, faithful) == (alternates, not alternates)


def test_clause_16a_ii():
    assert IndexedGrammar([IO, OO], [[0, 2], [1]], {}).default_ranks.tolist() == [2, 1]


def test_an_affix_can_be_the_indexed_morpheme():
    rows = [
        (
            f"{root}-{affix} {root}+{affix} faithful "
            f"{'_' if affix == 'ik' or root == 'new' else 1} 1 _, "
            f"_ _ changed {1 if affix == 'ik' and root != 'new' else '_'} _ 1"
        )
        for root in ("tat", "pot", "mut", "new")
        for affix in ("ik", "im")
    ]
    result = sublex.rank(
        table("input morphemes candidate frequency *ti Ident-OO," + ",".join(rows))
    )
    assert result.classes == {"Ident-OO[NA]": ["im"], "Ident-OO[A]": ["ik"]}
    assert ranked_winners(result)[-2:] == ["changed", "faithful"]


def test_three_classes_and_free_variation():
    def word(name, won):
        marks = ["1 _ _", "_ 1 _", "_ _ 1"]
        return ",".join(
            f"{name if i == 0 else '_'} c{i} {1 if i in won else '_'} {marks[i]}" for i in range(3)
        )

    words = [
        word("a", [0]),
        word("b", [1]),
        word("c", [2]),
        word("d", [0, 1]),
        word("e", [0]),
        word("e", [2]),
    ]
    result = sublex.rank(table("_ _ _ *M Max Dep," + ",".join(words)), clone=True)
    assert ranked_winners(result)[:3] == ["c0", "c1", "c2"]
    assert "Set aside, for free variation: d, e, e." in result.notices
