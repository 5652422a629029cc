"""Speakers' answers are found or asked for, and the figures made from them do not flatter."""

import random
from itertools import product

import pytest
from helpers import csv, pairs, said

import sublex
from sublex import SublexError

MODEL = sublex.learn(
    pairs("kat kats, map maps, buk buks, dog dogz, bed bedz, pen penz, bas basiz, roz roziz")
)
FORMS = ("wug,wugz", "wug,wugs", "blik,bliks", "blik,blikz")


def table(header, *columns):
    """Two trials for each form if a column has eight cells."""
    cells = [column.split() for column in columns]
    rows = zip(FORMS * 2, *cells, strict=False)
    return csv(" / ".join([f"base,derivative,{header}", *map(",".join, rows)]))


def responses(source, **options):
    items = sublex.evaluate(MODEL, source, **options).fit.items
    return {item.derivative: item.response for item in items}


@pytest.mark.parametrize("name", ["judgment", "Accepted?", "response"])
def test_yes_and_no_are_averaged(name):
    trials = table(f"{name},subject", "yes no yes no Yes NO no no", "1 1 1 1 2 2 2 2")
    assert responses(trials) == {"wugz": 1, "wugs": 0, "bliks": 0.5, "blikz": 0}


@pytest.mark.parametrize(
    "source",
    [
        table("mean_z", "7 1 6 2"),
        table("Bewertung", "7 1 6 2"),
        table("n,rating,sd", "20 21 20 19", "7 1 6 2", "1 2 3 4"),
        table("rt,rating,frequency", "1 2 3 4 5 6 7 8", "7 1 5 2 7 1 7 2", "9 8 7 6 9 8 7 6"),
    ],
)
def test_the_one_column_that_can_be_the_answer(source):
    assert responses(source) == {"wugz": 7, "wugs": 1, "bliks": 6, "blikz": 2}


@pytest.mark.parametrize(
    "source",
    [
        table("n,mean_z", "20 20 20 20", "1.2 -1 1.1 -1.3"),
        table("count,mean_z", "20 21 20 20", "1.2 -1 1.1 -1.3"),
        table("frequency", "20 60 20 60 21 60 21 60"),
        table("frequency", "20 60 20 60"),
        table("response,rating", "yes no yes no", "7 1 6 2"),
        table("rating,rating_z", "7 1 6 2", "1 -1 1 -1"),
        table("ok", "yes no yes no yes no no no"),
        table("Urteil", "ja nein ja nein ja nein nein nein"),
        csv("base,response,rating / wug,wugz,7 / wug,wugs,2"),
    ],
)
def test_an_unclear_answer_is_a_question(source):
    with pytest.raises(SublexError, match=r"the response\? .*--response"):
        responses(source)
    assert sum(responses(source, response="none").values()) in (1, 2)


def test_answers_in_words_are_not_counted_as_productions():
    with pytest.raises(SublexError, match="`rating` has bad, good, and not numbers"):
        responses(table("rating", "good bad good bad"))


PRODUCTIONS = csv("base,derivative / wug,wugs / wug,wugs / blik,blikz / blik,blikz / blik,bliken")


def test_a_predicted_form_that_nobody_gave_scores_0_and_leads_the_misses():
    result = sublex.evaluate(MODEL, PRODUCTIONS)
    assert responses(PRODUCTIONS) == pytest.approx(
        {"wugs": 1, "wugz": 0, "blikz": 2 / 3, "bliken": 1 / 3, "bliks": 0}
    )
    assert {item.derivative for item in result.fit.misses(2)} == {"wugz", "bliks"}
    assert result.fit.overall.spearman < 0
    assert "Nobody gave 2 predicted forms" in said(result)
    swept = sublex.evaluate(MODEL, PRODUCTIONS, min_sizes=[1]).to_dict()["sweep"]
    assert swept[0]["spearman"] == result.fit.overall.spearman


def test_counts_exhaust_a_word_only_if_they_reach_its_total():
    counts = csv("base,derivative,count,total / wug,wugs,10,10 / blik,blikz,4,10")
    assert responses(counts) == {"wugs": 1, "wugz": 0, "blikz": 0.4}


def test_two_models_are_scored_on_all_that_either_predicts():
    other = sublex.learn(pairs("kat katen, dog dogen"))
    result = sublex.evaluate(MODEL, PRODUCTIONS, against=other)
    for fit in (result.fit, result.rival):
        assert {i.derivative for i in fit.items if not i.response} == {"wugz", "bliks", "wugen"}


def variable(share_of_u):
    stems = list(map("".join, product("ptkbdg", "ai", "mnlr")))
    rows = [("base", "derivative", "count")]
    for stem in stems:
        count = share_of_u(stem)
        rows += [(stem, stem + "u", count), (stem, stem + "e", 100 - count)]
    return sublex.learn(rows)


def test_a_variable_word_is_cross_validated_by_its_shares():
    rng = random.Random(0)
    coin_flips = variable(lambda stem: rng.choice([1, 99]))
    assert sublex.evaluate(coin_flips, folds=5).held_out.accuracy == pytest.approx(0.5, abs=0.17)
    by_vowel = variable(lambda stem: 90 if "a" in stem else 10)
    assert sublex.evaluate(by_vowel, folds=5).held_out.accuracy == pytest.approx(0.9)


def test_sizes_and_counts_are_weighted():
    model = variable(lambda stem: 95 if "a" in stem else 15)
    assert [(row["size"], row["rows"]) for row in model.sublexicons] == [(26.4, 48), (21.6, 48)]
    reason = model.summary()[0].processes[1].reasons[0]
    assert (reason.effect, reason.condition, reason.support) in (
        ("less likely", "the last vowel is [a]", "1.2 of 24 such words"),
        ("likelier", "the last vowel is [i]", "20.4 of 24 such words"),
    )


def test_a_tie_is_not_derived():
    rows = pairs("kat kati, mop mopi, sul sulu, ren renu")
    model = sublex.index(rows, constraints=["*tu#"])
    assert "derives 1 of 4 pairs" in model.headline
    assert [row["reason"][:5] for row in model.training] == ["", "a tie", "a tie", "a tie"]
    ranked = sublex.rank(csv(",,,A / x,a,1, / ,b,,1 / y,a,1,1 / ,b,,1"))
    assert "chooses 1 winner. In 1 other input, the winner only ties." in ranked.headline


def test_a_tie_divides_the_credit_in_cross_validation():
    rows = [(f"{c}at", f"{c}at{suffix}") for c, suffix in product("ptkb", "iu")][:-1]
    model = sublex.index(rows, constraints=["*#V"])
    assert sublex.evaluate(model, folds=4).held_out.accuracy == pytest.approx(0.5)


def test_an_evaluation_cites_the_models_own_method(dutch):
    html = sublex.evaluate(dutch, folds=2).page().html()
    assert "Coetzee" in html and "Becker" not in html


TRIALS = [
    (subject, *form.split(","), rating)
    for subject in (1, 2)
    for form, rating in zip(FORMS, (7, 1, 6, 2), strict=True)
]


def test_without_a_header_the_rating_is_the_only_number_after_the_forms():
    text = csv(" / ".join(",".join(map(str, row)) for row in TRIALS))
    for source in (TRIALS, text):
        assert responses(source) == {"wugz": 7, "wugs": 1, "bliks": 6, "blikz": 2}
    unrated = [(speaker, base, form) for speaker, base, form, *_ in TRIALS]
    speaker_last = [(*rest, speaker) for speaker, *rest in TRIALS]
    for unclear in (unrated, speaker_last):
        with pytest.raises(SublexError, match=r"is column .* the response"):
            responses(unclear)


@pytest.mark.parametrize(
    ("source", "question"),
    [
        (table("subject,key", "1 1 1 1 2 2 2 2", "j f j f j f j f"), "is `key` the response"),
        (table("Antwort", "ja nein ja nein ja nein ja nein"), "is `Antwort` the response"),
        (table("subject", "1 1 1 1 2 2 2 2"), "rows 2, 3: one `subject` has several derivatives"),
    ],
)
def test_judgments_are_not_counted_as_productions(source, question):
    with pytest.raises(SublexError, match=question):
        responses(source)
    assert responses(source, response="none")["wugz"] == 0.5


def test_a_trait_of_the_participants_is_no_judgment():
    trials = table("subject,dialect", "1 2 1 2 3 4 3 4", "a b a b a a a a")
    assert responses(trials)["wugz"] == 0.5


def test_counts_of_yes_and_no_are_a_share():
    found = responses(table("yes,no", "9 10 8 20", "1 90 2 80"))
    assert found == {"wugz": 0.9, "wugs": 0.1, "bliks": 0.8, "blikz": 0.2}


@pytest.mark.parametrize("source", [table("mean_rank", "1.2 1.8 1 2"), table("Rang", "1 2 1 2")])
def test_ranks_are_a_question(source):
    with pytest.raises(SublexError, match=r"the response\? .*give ranks a minus sign"):
        responses(source)


def test_bases_that_were_training_words_are_counted():
    result = sublex.evaluate(MODEL, csv("base,derivative,rating / kat,kats,7 / wug,wugs,1"))
    assert "trained on 1 of the 2 bases, so the fit may flatter it on new words: kat" in said(
        result
    )
    assert "trained on" not in said(sublex.evaluate(MODEL, table("rating", "7 1 6 2")))


def test_too_few_bases_have_no_interval():
    tables = sublex.evaluate(MODEL, table("rating", "7 1 6 2"), against=MODEL).tables()
    assert tables["fit"][0]["95% interval"] == "n/a"
    assert tables["comparison"][0]["result"] == "0.000 (n/a)"
