"""Alignment, and the reduction to whole operations."""

from helpers import best, operations, pairs, sizes

import sublex
from sublex.operations.alignment import Costs, Edit, align
from sublex.operations.cover import smallest_cover


def test_every_cheapest_alignment_is_found():
    transcription = sublex.learn(pairs("roz roziz, pure puer")).learned.transcription
    read = transcription.read
    word_pairs = [(read("roz"), read("roziz")), (read("pure"), read("puer"))]
    roses, swapped = align(transcription.inventory, word_pairs, Costs())
    assert sorted(roses) == [(Edit(2, 2, read("zi")),), (Edit(3, 3, read("iz")),)]
    assert swapped == [(Edit(2, 4, read("er")),)]


def test_the_last_nucleus_wins_a_tie():
    rows = pairs("rid rod, wiv wov, brek brok, stral strol")
    assert operations(sublex.learn(rows, method="paper")) == ["make the last nucleus [o]"]
    assert operations(sublex.learn(rows, method="paper", last_nucleus=False)) == [
        "make the penultimate segment [o]"
    ]


def test_a_vacuous_step_absorbs_words_only_if_the_change_is_the_rule():
    voiced = "lif livz, maθ maðz, dog dogz, pen penz, kar karz"
    assert sizes(sublex.learn(pairs(voiced))) == [5]
    assert sizes(sublex.learn(pairs(f"{voiced}, kat kats, map maps, buk buks, klif klifs"))) == [
        4,
        3,
        2,
    ]


def test_source_orientation_needs_the_same_material():
    rows = pairs("bolk bol, tarak tara, sinik sini")
    assert best(sublex.learn(rows, method="paper"), ["manat"]) == {"manat": "mana"}
    predicted = sublex.learn(rows, method="paper", source_oriented="delete").predict(["manat"])
    assert [(row["derivative"], row["probability"]) for row in predicted] == [("", 0)]
    assert "No operation applies to 1 wug: manat" in predicted.notices[0]


def test_an_exact_cover_beats_the_greedy_one():
    halves = [set(range(7)), set(range(7, 14))]
    tempting = [{0, 1, 2, 3, 7, 8, 9, 10}, {4, 5, 11, 12}, {6, 13}]
    assert smallest_cover([*tempting, *halves]) == ([3, 4], True)
