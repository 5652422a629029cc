"""Coetzee's learner, from word pairs."""

import json
import random
from collections import Counter
from functools import partial

import pytest
from helpers import DATA, ROOT, best, chances, needs_data, pairs, run, said

import sublex
from sublex.api import examples

THREE = examples()["experiment-1"].files["constraints"]
GRAMMAR_23B = [["Ident-OO[NA]"], ["SWP"], ["Ident-OO[A]"], ["Ident-IO"]]
DATA_25 = pairs("məlˈtɛp məlˈtɛpən, təlˈsɛp təlˈseːpən, kənˈdɪp kənˈdiːpən, dəfˈsɔk dəfˈsoːkən")


def test_dutch_gives_23b(dutch):
    wanted = {name for (name,) in GRAMMAR_23B}
    strata = [wanted.intersection(stratum) for stratum in dutch.to_dict()["strata"]]
    assert [list(stratum) for stratum in strata if stratum] == GRAMMAR_23B
    assert dutch.to_dict()["classes"]["Ident-OO[NA]"] == ["ˈfɔd", "ˈkɑt", "ˈstɛl", "ˈvɪp"]
    assert chances(dutch, "ˈnɔl")["ˈnɔlən"] == 1
    assert chances(dutch, "ˈnɔl")["ˈnoːlən"] == 0


def test_dutch_reproduces_its_nouns_after_saving(dutch, tmp_path):
    dutch.save(tmp_path / "model.json")
    predicted = sublex.load(tmp_path / "model.json").predict(examples()["dutch"].files["pairs"])
    assert [
        (r["derivative"] == r["plural"], r["probability"]) for r in predicted if r["probability"]
    ] == [(True, 1)] * 8


def test_the_steps_are_those_of_18_to_23():
    model = sublex.index(pairs("ˈkat ˈkatən, ˈxat ˈxaːtən"), constraints=THREE)
    steps, support, cloned = model.ranking.steps().tables
    assert [marks for _, *marks in support.rows] == [["L", "W", "W"], ["W", "L", "L"]]
    assert len(cloned.header) == 1 + 6
    assert [" ".join(sorted(row["what"].replace(",", "").split())) for row in steps] == [
        "Ident-IO Ident-OO SWP clone",
        "Ident-OO[NA] place",
        "SWP[A] SWP[NA] place",
        "Ident-OO[A] place",
        "Ident-IO[A] Ident-IO[NA] place",
        "clones merge",
    ]


def test_data_25_give_lexicon_27c():
    found = sublex.index(DATA_25, constraints=THREE).to_dict()
    assert found["strata"] == GRAMMAR_23B
    assert found["classes"] == {
        "Ident-OO[NA]": ["məlˈtɛp"],
        "Ident-OO[A]": ["dəfˈsɔk", "kənˈdɪp", "təlˈsɛp"],
    }


def test_with_no_exceptions_there_are_no_clones_and_new_words_alternate():
    model = sublex.index(DATA_25[1:], constraints=THREE)
    assert model.to_dict()["classes"] == {}
    assert best(model, ["ˈnɔl"]) == {"ˈnɔl": "ˈnoːlən"}


def test_the_restrictive_grammar_12b_from_pairs():
    constraints = ["IO: Ident [voice]", "*[-sonorant,+voice,+coda]", "OO: Ident [voice]"]
    model = sublex.index(pairs("gat gati, pok poki, zep zepi"), constraints=constraints)
    assert model.to_dict()["strata"] == [[name] for name in reversed(constraints)]
    assert best(model, [{"base": "bat", "underlying": "bad"}]) == {"bat": "bati"}


@pytest.mark.parametrize(
    ("name", "default", "proportional", "people"),
    [
        ("experiment-1", 0, 0.5, 0.358),
        ("experiment-3-most", 0, 0.75, 0.525),
        ("experiment-3-all", 1, 1, 0.947),
    ],
)
def test_the_assignment_rules(name, default, proportional, people):
    def rate(rule):
        model = sublex.example(name, assign=rule)
        return sum(
            row["probability"] for row in model.predictions if "ː" in row["derivative"]
        ) / len(model.wugs)

    assert (rate("default"), rate("proportional")) == pytest.approx((default, proportional))
    assert rate("blend") == pytest.approx(people, abs=0.05)


TWO_PROCESSES = ["*V[-voice]V", "*e C₀ i", "OO: Ident [voice]", "OO: Ident [high]"]


def test_independent_exceptions_and_the_order_of_rows():
    rows = pairs(
        "lap labi, sop sopi, nak nagi, mut muti, ren rini, lem lemi, set sidi, pek peki, "
        "tep tebi, ket kiti"
    )
    learn = partial(sublex.index, constraints=TWO_PROCESSES, assign="proportional")
    model = learn(rows)
    assert best(model, [base for base, _ in rows]) == dict(rows)
    assert len(model.to_dict()["classes"]) == 4
    assert chances(model, "net") == pytest.approx(
        {"nidi": 1 / 4, "neti": 1 / 4, "nedi": 1 / 4, "niti": 1 / 4}
    )
    assert learn(random.Random(0).sample(rows, len(rows))).tables() == model.tables()


def test_variation_is_reported_unless_morphemes_tell_the_words_apart():
    rows = [("ˈkat", "ˈkatən", "cat"), ("ˈkat", "ˈkaːtən", "quay"), ("ˈxat", "ˈxaːtən", "hole")]
    varying = sublex.index([("base", "derivative", "gloss"), *rows], constraints=THREE)
    assert [row["reason"] for row in varying.training] == ["free variation", "free variation", ""]
    apart = sublex.index([("base", "derivative", "morpheme"), *rows], constraints=THREE)
    assert apart.to_dict()["classes"] == {"Ident-OO[NA]": ["cat"], "Ident-OO[A]": ["quay", "hole"]}


def test_the_command(tmp_path):
    files = examples()["experiment-1"].files
    inputs = files["pairs"], "--constraints", THREE, "--wugs", files["wugs"]
    done = run("index", *inputs, "--assign", "blend", "--json", "--out", tmp_path)
    assert json.loads(done.stdout)["strata"] == GRAMMAR_23B
    written = (tmp_path / "predictions.tsv").read_text(encoding="utf-8")
    assert run("predict", tmp_path / "model.json", files["wugs"]).stdout == written


@needs_data
def test_turkish():
    path = DATA / "lexicons/turkish/train.txt"
    model = sublex.index(path, constraints=ROOT / "benchmarks/turkish.txt", assign="proportional")
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    distinct = {(base, derivative) for base, derivative, _ in rows}
    forms = Counter(base for base, _ in distinct)
    steady = {base: derivative for base, derivative, _ in rows if forms[base] == 1}
    assert best(model, list(steady)) == steady
    for final in ("p", "t", "ʧ", "k"):
        words = [
            (base, derivative == f"{base} i", float(p))
            for base, derivative, p in rows
            if base.endswith(f" {final}")
        ]
        lexical = sum(p for _, faithful, p in words if not faithful) / sum(p for *_, p in words)
        wugs = sorted({f"z a z a {base}" for base, *_ in words})
        rate = sum(
            r["probability"] for r in model.predict(wugs) if r["derivative"] != r["base"] + " i"
        ) / len(wugs)
        assert rate == pytest.approx(lexical, abs=0.03), final


def test_homophones_that_differ_in_an_attribute_keep_their_own_classes(tmp_path):
    rows = [
        {"base": "ˈpat", "derivative": "ˈpatən", "gender": "m"},
        {"base": "ˈpat", "derivative": "ˈpaːtən", "gender": "n"},
        {"base": "ˈkat", "derivative": "ˈkatən", "gender": "n"},
    ]
    sublex.index(rows, constraints=THREE, attributes="gender").save(tmp_path / "model.json")
    model = sublex.load(tmp_path / "model.json")
    for row in rows:
        wug = {"base": row["base"], "gender": row["gender"]}
        assert model.predict([wug])[0]["derivative"] == row["derivative"]


def test_a_training_word_brings_its_underlying_form(dutch):
    for row in dutch.training:
        assert best(dutch, [row["base"]]) == {row["base"]: row["derivative"]}


DEVOICING = [
    ("base", "derivative", "underlying"),
    *pairs("sada sat sad, roga rok rog, raka rak rak, doma dom dom"),
]


def test_final_devoicing_comes_out_as_in_the_textbook():
    constraints = [
        "VcdFinal = *[-sonorant,+voice]#",
        "VcdObs = *[-sonorant,+voice]",
        "Ident = IO: Ident [voice]",
    ]
    model = sublex.index(DEVOICING, constraints=constraints)
    assert model.to_dict()["strata"] == [["VcdFinal"], ["Ident"], ["VcdObs"]]
    assert best(model, ["goda", "moka"]) == {"goda": "got", "moka": "mok"}
    candidates = {tableau.input: set(tableau.candidates) for tableau in model.tableaux(99)}
    assert candidates["sad (base)"] == {"sada", "sata"}
    assert candidates["dom"] == {"dom", "tom"}


def test_a_change_applies_wherever_the_ranking_wants_it():
    model = sublex.index(pairs("mat mada, lip liba, sok soga"), constraints=TWO_PROCESSES[::2])
    assert best(model, ["kopotak"]) == {"kopotak": "kobodaga"}


def test_a_word_that_the_constraints_would_change_too_much_is_named(tmp_path):
    rows = pairs("kopuk kopuga, mat mada, lip liba")
    sublex.index(rows, constraints=TWO_PROCESSES[::2]).save(tmp_path / "model.json")
    model = sublex.load(tmp_path / "model.json")
    assert model.headline.endswith("derives 3 of 3 pairs, but not the base of 1 word.")
    assert "In kopuk, a change elsewhere in the stem would beat the derivative" in said(model)
    assert best(model, ["kopuk"]) == {"kopuk": "kopuga"}


def test_a_constraint_may_hold_only_in_derivatives():
    rows = pairs("sada sad, roga rog, doma dom")
    model = sublex.index(rows, constraints=["derivative: *V#", "IO: Max"])
    assert model.headline.endswith("derives 3 of 3 pairs.")
    assert "but not the base of 3 words" in sublex.index(rows, constraints=["*V#", "Max"]).headline


def test_a_saved_model_keeps_its_tableaux(dutch, tmp_path):
    dutch.save(tmp_path / "model.json")
    model = sublex.load(tmp_path / "model.json")
    assert model.tableaux(16) == dutch.tableaux(16)[:16]
    assert model.to_dict()["conditions"] == dutch.to_dict()["conditions"] != []
    for name in ("tableaux-otsoft.txt", "grammar.OTGrammar"):
        assert model.exports()[name]() == dutch.exports()[name]()
