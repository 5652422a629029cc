"""The analysis into processes, and the grammar of each."""

import math
import random
import re
from itertools import combinations, product

import pytest
from helpers import best, chances, operations, pairs, said
from languages import flat, liquid_dissimilation, lymans_law, sample, stem

import sublex
from sublex.api import examples


def processes(model):
    return [row["process"] for row in model.tables()["processes"]]


def conditions(model):
    return [constraint.text for constraint in model.learned.constraints]


def stems(count, seed=0, **options):
    rng, distinct = random.Random(seed), {}
    while len(distinct) < count:
        distinct[flat(stem(rng, **options))] = None
    return list(distinct)


@pytest.fixture(scope="module")
def english():
    return sublex.learn(examples()["english"].files["pairs"])


def test_a_combination_that_was_never_seen():
    """A last [a] is fronted, and sibilants take their own suffix. No training word has both."""

    def plural(word):
        return re.sub("a(?=[^aeiou]*$)", "e", word) + ("is" if word[-1] == "s" else "ka")

    words = stems(900, codas=0.7, least=2)
    both = [word for word in words if re.search("as$", word)]
    model = sublex.learn([(word, plural(word)) for word in words if word not in both])
    assert len(both) > 5
    assert best(model, both) == {word: plural(word) for word in both}


def test_five_words_in_five_thousand_make_a_rule():
    words = stems(5005, least=2)
    rows = [(word, word + "ta") for word in words[5:]] + [(w + "ʃ", w + "ʃi") for w in words[:5]]
    model = sublex.learn(rows)
    assert best(model, ["komuʃ", "komus"]) == {"komuʃ": "komuʃi", "komus": "komusta"}


def test_an_ending_is_replaced():
    rows = [(w + "able", w + "ability") for w in stems(30)] + [
        (w, w + "ness") for w in stems(30, 1)
    ]
    model = sublex.learn(rows, spelling=True)
    assert any(name.startswith("replace the ending") for name in operations(model))
    assert best(model, ["glorpable"]) == {"glorpable": "glorpability"}


def test_a_suffix_on_the_first_word_of_a_phrase():
    phrases = zip(stems(8), stems(8, 1), strict=True)
    model = sublex.learn([(f"{a}-{b}", f"{a}n-{b}") for a, b in phrases])
    assert best(model, ["blimatako-ri"]) == {"blimatako-ri": "blimatakon-ri"}


def test_a_prefix_follows_a_particle():
    rng = random.Random(0)
    verbs = [(rng.choice(["", "", "uf", "hinaf", "aʃ"]), word) for word in stems(150)]
    model = sublex.learn([(particle + verb, f"{particle}xy{verb}") for particle, verb in verbs])
    assert len(processes(model)) == 1
    assert "after any particle" in processes(model)[0]
    assert best(model, ["hinaftolomaki"]) == {"hinaftolomaki": "hinafxytolomaki"}


def test_suffixes_split_into_parts_that_make_an_unseen_cell():
    numbers = {"SG": "", "PL": "lar"}
    owners = {"OWN0": "", "OWN1": "im", "OWN2": "un"}
    cases = {"NOM": "", "LOC": "de", "ABL": "tok", "GEN": "sip"}
    cells = {
        f"{n};{o};{c}": numbers[n] + owners[o] + cases[c]
        for n, o, c in product(numbers, owners, cases)
    }
    unseen = cells.pop("PL;OWN1;ABL")
    rows = [
        {"base": word, "derivative": word + suffix, "tags": tags}
        for word, (tags, suffix) in zip(stems(460, codas=1), [*cells.items()] * 20, strict=True)
    ]
    top = sublex.learn(rows, attributes="tags").predict([{"base": "wug", "tags": "PL;OWN1;ABL"}])[0]
    assert top["derivative"] == "wug" + unseen


def test_an_exception_is_listed_for_its_word_alone():
    model = sublex.learn([*((word, word + "ta") for word in stems(40)), ("golo", "wenti")])
    assert chances(model, "golo") == {"wenti": 1}
    assert chances(model, "molo") == {"molota": 1}
    assert "1 exception" in model.headline
    assert "golo → wenti" in said(model.predict(["golo"]))


@pytest.mark.parametrize("seed", range(4))
def test_noise_gets_no_conditions(seed):
    rng = random.Random(seed)
    model = sublex.learn([(w, w + ("a" if rng.random() < 0.7 else "u")) for w in stems(300, seed)])
    assert conditions(model) == []
    assert all(0.55 < chances(model, wug)[wug + "a"] < 0.85 for wug in stems(20, 99, new=True))


@pytest.mark.parametrize(
    ("pattern", "rule"),
    [
        (liquid_dissimilation, r"\]# on \[\+consonantal,\+approximant\]"),
        (lymans_law, r"\[-sonorant,\+voice\] once"),
    ],
)
def test_the_true_rule_is_printed(pattern, rule):
    assert any(re.search(rule, text) for text in conditions(sublex.learn(sample(pattern, 200, 1))))


def test_the_english_grammar_fits_on_a_page(english):
    assert len(conditions(english)) <= 60
    assert "base: *[d,t]#" in conditions(english)
    assert not re.search(
        r"letter=|_part=|class\d|delayed_release", english.files()["grammar.txt"]()
    )


def test_a_tableau_adds_up_and_shows_the_nearest_words(english):
    tableau = english.explain("ˈsplɪŋ")
    assert all("ɪŋ → " in pair for pair in tableau.nearest["ˈsplʌŋ"])
    totals = [float(row["total"]) for row in tableau]
    odds = [row["probability"] / tableau[0]["probability"] for row in tableau]
    assert odds == pytest.approx([math.exp(totals[0] - total) for total in totals], rel=0.06)


def test_giving_constraints_says_that_induction_is_off():
    rows = pairs("kat kats, map maps, dog dogz, bed bedz")
    assert "--induce" in said(sublex.learn(rows, constraints=["*[+voice]#"]))
    assert "--induce" not in said(sublex.learn(rows, constraints=["*[+voice]#"], induce=True))


def test_the_named_constraints_alone_give_the_english_forms(english):
    verbs = sorted({row["base"] for row in english.training})
    named = sublex.learn(examples()["english"].files["pairs"], constraints=conditions(english))
    ours, theirs = best(named, verbs), best(english, verbs)
    assert sum(ours[verb] == theirs[verb] for verb in verbs) >= 0.99 * len(verbs)


def test_no_two_english_conditions_of_a_process_say_the_same(english):
    by_process = {}
    for row in english.tables()["weights"]:
        if row["grammar"] == "gatekeeper":
            violators = {pair["base"] for pair in english.violators(row["constraint"])}
            by_process.setdefault(row["operation"], []).append(violators)
    pairs_of_them = [pair for sets in by_process.values() for pair in combinations(sets, 2)]
    assert pairs_of_them
    assert all(len(one & other) < 0.85 * len(one | other) for one, other in pairs_of_them)


def test_a_consonant_that_goes_with_a_shared_ending_is_a_process_of_its_own():
    words = stems(60, codas=1)
    model = sublex.learn([(word + "ə", re.sub("[nrt]$", "", word)) for word in words])
    assert sorted(processes(model)) == ["delete the ending [ə]", "delete the last segment"]
