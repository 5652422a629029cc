"""Telling a table's titles and header from its data."""

import pytest
from helpers import csv, file, said, trained
from samples import MODEL, PLURALS, spelled_pairs

import sublex


@pytest.mark.parametrize(
    "first",
    ["stimulus,stimuli", "give up,gives up", "word,words", "item,items", "wug,wugs", "noun,nouns"],
)
def test_a_first_pair_is_never_a_header(first):
    table = csv(f"{first} / look after,looks after / run,runs / sit down,sits down / cat,cats")
    assert len(trained(sublex.learn(table, spelling=True))) == 5


@pytest.mark.parametrize("first", [("Berlin", "Berlins"), ("source", "sourcing")])
def test_a_first_pair_is_not_taken_for_a_header(first):
    assert first in spelled_pairs("\t".join(first) + "\n" + PLURALS)


@pytest.mark.parametrize(
    "first", ["sing\tsang", "present\tpresented", "form\tformed", "past\tpasted"]
)
def test_a_word_that_could_name_a_column_is_still_a_word(first):
    model = sublex.learn(file(f"{first}\nwalk\twalked\n"), spelling=True, wugs=file("wug\nblick\n"))
    assert len(model.training) == 2
    assert len(model.wugs) == 2


def test_a_guessed_header_is_named():
    model = sublex.learn(csv("Enkel,Meer / k a t,k a t s / m a p,m a p s"))
    assert '"Enkel Meer" is read as a header' in said(model)


def test_a_group_of_headings_above_the_header():
    assert MODEL.predict(csv("Stimuli,Design / base,item / tak,1"))[0]["base"] == "tak"


def test_a_repeated_heading_above_the_header():
    model = sublex.learn(csv("Noun,Noun / Singular,Plural / cat,cats / dog,dogs"), spelling=True)
    assert trained(model) == {("cat", "cats"), ("dog", "dogs")}
    assert "row 1: skipped as a title" in said(model)


def test_a_first_row_that_differs_far_more_than_the_others_is_pointed_out():
    rows = "стол,столы / кот,коты / нос,носы"
    model = sublex.learn(csv(f"единственное,множественное / {rows}"), spelling=True)
    assert "row 1 is read as a pair. If it is a header, add --header." in said(model)
    assert said(sublex.learn(csv(rows), spelling=True)) == ""


def test_headings_over_pairs_of_columns_give_way_to_the_header():
    table = csv("Spelling,,IPA, / sg,pl,sg,pl / cat,cats,kat,kats / book,books,buk,buks")
    assert trained(sublex.learn(table, base=3, derivative=4)) == {("kat", "kats"), ("buk", "buks")}
