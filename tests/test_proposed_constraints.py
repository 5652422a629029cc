"""Indexation when no constraints are given."""

import random

import pytest
from helpers import best, file, pairs

import sublex
from sublex.api import examples


def test_the_base_alone_can_show_a_process():
    rows = [
        ("base", "derivative", "underlying"),
        *pairs("bunt bunda bund, rat rata rat, tak taga tag"),
    ]
    assert sublex.index(rows).to_dict()["strata"] == [
        ["*[-sonorant,+voice]#"],
        ["Ident-IO(voice)"],
        ["Ident-OO(voice)"],
    ]


def test_the_dutch_pairs_alone_give_coetzees_pattern(tmp_path):
    files = examples()["dutch"].files
    model = sublex.index(files["pairs"])
    found = model.to_dict()
    assert found["classes"] == {
        "Ident-OO(long)[NA]": ["ˈfɔd", "ˈkɑt", "ˈstɛl", "ˈvɪp"],
        "Ident-OO(long)[A]": ["ˈspɛl", "ˈsxɪp", "ˈxɑt", "ˈxɔd"],
    }
    lengthening = "*[+syllabic,-long,-heavy]"
    assert {("Ident-OO(long)[NA]", lengthening), (lengthening, "Ident-OO(long)[A]")} <= {
        *found["necessary"]
    }
    assert best(model, ["ˈnɔl", "ˈxɛk"]) == {"ˈnɔl": "ˈnɔlən", "ˈxɛk": "ˈxɛkən"}
    model.write(tmp_path)
    again = sublex.index(files["pairs"], constraints=tmp_path / "grammar.txt")
    assert again.to_dict()["strata"] == found["strata"]


def random_stem(rng):
    segments = {"C": "ptkbdgmnsl", "V": "aeiou"}
    return "".join(rng.choice(segments[kind]) for kind in rng.choice(["CVC", "CVCVC"]))


def swapped(segment, old, new):
    return segment.translate(str.maketrans(old, new))


PROCESSES = {
    "palatalisation": lambda s: s[:-1] + swapped(s[-1], "kg", "ʧʤ") + "i",
    "assimilation": lambda s: s[:-1] + swapped(s[-1], "bdg", "ptk") + "ta",
    "raising": lambda s: s[:-2] + swapped(s[-2], "eo", "iu") + s[-1] + "i",
    "syncope": lambda s: (s[:-2] + s[-1] if len(s) > 3 else s) + "a",
    "allomorphy": lambda s: s + ("iz" if s[-1] == "s" else "s" if s[-1] in "ptk" else "z"),
}


@pytest.mark.parametrize("name", PROCESSES)
def test_a_regular_process_needs_no_clones_and_extends_to_new_words(name):
    rng, process = random.Random(name), PROCESSES[name]
    stems = list(dict.fromkeys(random_stem(rng) for _ in range(110)))
    rows = [(stem, process(stem)) for stem in stems[20:]]
    model = sublex.index(rows)
    assert model.to_dict()["classes"] == {}
    assert best(model, stems[:20]) == {stem: process(stem) for stem in stems[:20]}
    assert sublex.index(rng.sample(rows, len(rows))).tables() == model.tables()


def test_a_feature_with_a_short_name_can_alternate():
    features = file("\tsyllabic\thi\tlab\na\t+\t-\t-\ni\t+\t+\t-\nt\t-\t-\t-\np\t-\t-\t+\n")
    rows = pairs("tat titi, pat piti, tap tipi, pit piti")
    model = sublex.index(rows, features=features)
    assert best(model, ["pap"]) == {"pap": "pipi"}


def test_metathesis_gets_linearity():
    model = sublex.index(pairs("hosa hoas, pure puer, tiko tiok"))
    assert "Linearity-OO = OO: Linearity" in model.to_dict()["constraints"]
    assert best(model, ["sika"]) == {"sika": "siak"}


def test_with_nothing_to_explain_no_constraints_are_proposed():
    with pytest.raises(sublex.SublexError, match="no constraints to propose"):
        sublex.index(pairs("kat kata, dog doga"))
