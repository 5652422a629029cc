"""Ranking and weighting tableaux."""

import json
import math
import re
from itertools import combinations, permutations

import numpy as np
import pytest
from helpers import file, needs_data, run
from hypothesis import given
from hypothesis import strategies as st
from tableaux import TABLEAUX, counted, meets, names, otsoft, random_tableaux, table, winner

import sublex
from sublex import SublexError
from sublex.families import IO, MARKEDNESS, OO
from sublex.grammars.assignment import IndexedGrammar

seeds = st.integers(0, 10**6)
algorithms = st.sampled_from(["rcd", "bcd", "lfcd"])


def chosen(result):
    return [
        shown.candidates[int(np.argmax(shown.probabilities))] for shown in result.tableaux(10**6)
    ]


@needs_data
@pytest.mark.parametrize(
    "results", sorted(TABLEAUX.glob("otsoft_results/*_defaults.txt")), ids=lambda path: path.stem
)
def test_strata_match_otsoft(results):
    language, algorithm, _ = results.stem.split("_")
    section = results.read_text(encoding="latin-1").split("1. Result")[1].split("2. Tableaux")[0]
    strata = [
        [re.split(r"\s{2,}", line.strip())[0] for line in own.strip().splitlines()]
        for own in re.split(r"Stratum #\d", section)[1:]
    ]
    assert sublex.rank(next(TABLEAUX.glob(f"otsoft/{language}*")), algorithm).strata == strata


@needs_data
def test_known_rankings():
    korean = sublex.rank(TABLEAUX / "csv/Korean.csv")
    assert korean.strata[:4] == [
        ["*dh"],
        ["Ident (asp)"],
        ["*[+v][-v][+v]", "*aspiration"],
        ["*[-son/+voice]"],
    ]
    assert any("Stratum 2 is a tie" in notice for notice in korean.notices)
    assert sublex.rank(TABLEAUX / "csv/Korean.csv", "lfcd").strata[1] == ["Ident (asp)/_V"]
    for path in ("otsoft/pater_example.txt", "praat/pater_example.OTGrammar"):
        assert sublex.rank(TABLEAUX / path).strata == [
            ["One"],
            ["Two"],
            ["Three"],
            ["Four"],
            ["Five"],
        ]
    assert sublex.rank(TABLEAUX / "maxent/sa-shi.txt", "rcd").strata == [["*si", "Ident"], ["*sh"]]
    assert sublex.rank(TABLEAUX / "maxent/sa-shi.txt").strata == [["*si"], ["*sh"], ["Ident"]]
    assert not sublex.rank(TABLEAUX / "otsoft/richvoice_tableau.txt").consistent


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


@given(seeds, algorithms)
def test_a_hidden_ranking_is_always_learned(seed, algorithm):
    rng = np.random.default_rng(seed)
    marks, order = random_tableaux(rng, 15, 4, 8), rng.permutation(8)
    winners = [winner(own, order) for own in marks]
    result = sublex.rank(file(otsoft(marks, winners)), algorithm)
    assert chosen(result) == [f"c{w}" for w in winners]
    hidden = [names(8)[c] for c in order]
    assert all(
        hidden.index(high) < hidden.index(low) for high, low in result.to_dict()["necessary"]
    )


@given(seeds, algorithms)
def test_hidden_word_classes_are_always_learned(seed, algorithm):
    rng = np.random.default_rng(seed)
    marks, orders = random_tableaux(rng, 24, 4, 6), [rng.permutation(6) for _ in range(3)]
    winners = [winner(own, orders[t // 2 % 3]) for t, own in enumerate(marks)]
    result = sublex.rank(
        file(otsoft(marks, winners, [f"root{t // 2}" for t in range(24)])), algorithm
    )
    assert result.consistent
    assert chosen(result) == [f"c{w}" for w in winners]


@given(seeds)
def test_conflicts_and_necessary_rankings_against_brute_force(seed):
    rng = np.random.default_rng(seed)
    marks = random_tableaux(rng, 5, 2, 4)
    orders = [o for o in permutations(range(4)) if all(winner(own, o) == 0 for own in marks)]
    found = sublex.rank(file(otsoft(marks, [0] * 5))).to_dict()
    assert found["consistent"] == bool(orders)
    if orders:
        always = {
            (a, b)
            for a, b in permutations(range(4), 2)
            if all(o.index(a) < o.index(b) for o in orders)
        }
        direct = {
            (a, b) for a, b in always if not any({(a, c), (c, b)} <= always for c in range(4))
        }
        assert set(found["necessary"]) == {(names(4)[a], names(4)[b]) for a, b in direct}
    else:

        def hopeless(rows):
            return not any(
                all(winner(marks[t], o) == 0 for t in rows) for o in permutations(range(4))
            )

        rows = [int(pair[1]) for pair in found["conflict"]]
        assert hopeless(rows)
        assert not any(hopeless(fewer) for fewer in combinations(rows, len(rows) - 1))


def test_bcd_prefers_the_smallest_set_with_the_richest_cascade():
    header = "_ _ _ *A *B *C Max Dep Ident"
    # Max and Dep together free *A. Ident alone frees *B.
    smallest = sublex.rank(
        table(
            f"{header}, a w 1 1 _ _ _ _ _, _ l _ _ _ _ 1 _ _, b w 1 1 _ 1 _ _ _, "
            "_ l _ _ _ _ _ 1 _, c w 1 _ 1 _ _ _ _, _ l _ _ _ _ _ _ 1"
        )
    )
    assert smallest.strata[0] == ["Dep"]  # frees *C alone, and comes before Ident in the file
    # Max frees *A. Dep frees *B, which then frees *C.
    richest = sublex.rank(
        table(
            f"{header}, a w 1 1 _ _ _ _ _, _ l _ _ _ _ 1 _ _, b w 1 _ 1 _ _ _ _, "
            "_ l _ _ _ _ _ 1 _, c w 1 _ _ 1 _ _ _, _ l _ _ 1 _ _ _ _"
        )
    )
    assert richest.strata[:3] == [["Dep"], ["*B"], ["*C"]]


def test_the_restrictive_grammar_10a():
    result = sublex.rank(
        table("_ _ _ Dep *Complex, bit bit 1 _ _, _ bi.tə _ 1 _, blit blit _ _ 1, _ bə.lit _ 1 _")
    )
    assert result.strata == [["*Complex"], ["Dep"]]
    assert chosen(result) == ["bit", "bə.lit"]


def test_the_restrictive_grammar_12b():
    rows = (
        "gat gat 1 _ _ _, _ gad _ 1 1 _, gat-i ga.ti 1 _ _ _, _ ga.di _ 1 _ 1, "
        "gad-i ga.ti _ 1 _ _, _ ga.di _ _ _ 1"
    )
    result = sublex.rank(table(f"_ _ _ Ident-IO *VoiObs Ident-OO, {rows}"))
    assert result.strata == [["Ident-OO"], ["*VoiObs"], ["Ident-IO"]]
    assert chosen(result)[-1] == "ga.ti"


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
    assert chosen(result)[-2:] == ["changed", "faithful"]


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
    assert chosen(result)[:3] == ["c0", "c1", "c2"]
    assert "Set aside, for free variation: d, e, e." in result.notices


def test_bounded_and_tied_winners_are_named():
    found = sublex.rank(
        table("_ _ _ A B, x bad 1 1 1, _ good _ 1 _, y one 1 1 _, _ twin _ 1 _")
    ).to_dict()
    assert (found["consistent"], found["conflict"]) == (False, ["x: bad ~ good"])
    assert (found["bounded"], found["tied"]) == (["x: bad ~ good"], ["y: one ~ twin"])


def test_families_are_inferred_or_declared():
    rows = "a w 1 _ _ _ _, _ l _ 1 1 1 1"
    result = sublex.rank(
        table(f"_ _ _ Faith NoCoda Uniform Max-OO, {rows}"), families={"Uniform": "OO"}
    )
    assert result.strata == [["Uniform", "Max-OO"], ["NoCoda"], ["Faith"]]
    assert "Faith as IO, Max-OO as OO" in result.notices[0]
    in_file = sublex.rank(table(f"_ _ _ A B C D, family _ _ IO M OO M, {rows}"))
    assert (in_file.strata, in_file.notices) == ([["C"], ["B", "D"], ["A"]], [])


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


@pytest.mark.parametrize(
    "text",
    [
        "\t\t\tA\tB\n\t\t\ta\tb\nin\tx\t1\t*\t\n \ty\t\t**\t*!\t\n",
        "\t\t\tA\tB\nin\tx\t1\t1\n\ty\t\t2\t1\n",
        "Input,Output,Frequency,A,B\nin,x,1,1,0\nin,y,0,2,1\n",
        "My tableaux\n\ninput;candidate;obs.prob;tab.prob;A;B\nin;x;0,5;2;-1;0\nin;y;0;2;-2;-1\n",
        'File type = "ooTextFile"\n"Collection" 2 "OTGrammar" "g" 2 "A" 1 0 ! note\n'
        '"B" 1 0 0 1 "in" 2 "x" 1 0 "y" 2 1\n'
        '"PairDistribution" "d" 1 "in" "x" 2/2',
    ],
)
def test_the_layouts_are_read_alike(text):
    read = sublex.rank(file(text)).ranking.tableaux
    assert (read.constraints, read.inputs, read.candidates) == (["A", "B"], ["in"], ["x", "y"])
    assert (read.counts.tolist(), read.violations.tolist()) == ([1, 0], [[1, 0], [2, 1]])


def test_a_repeated_candidate_starts_a_new_tableau():
    assert (
        len(
            sublex.rank(
                table("_ _ _ A, in x 1 _, in y _ 1, in x _ _, in y 1 1"), "maxent"
            ).weighting.tableaux.inputs
        )
        == 2
    )


def test_the_command(tmp_path):
    path = tmp_path / "t.txt"
    path.write_bytes(table("_ _ _ Max *Coda, tat ta 1 1 _, _ tat _ _ 1").data)
    assert json.loads(run("rank", path, "--json").stdout)["strata"] == [["*Coda"], ["Max"]]
    assert "tat: ta ~ tat" in run("rank", path, "--steps").stdout


@given(seeds)
def test_the_conditions_are_complete_and_none_is_needless(seed):
    rng = np.random.default_rng(seed)
    marks, hidden = random_tableaux(rng, 4, 3, 5), rng.permutation(5)
    winners = [winner(tableau, hidden) for tableau in marks]
    conditions = sublex.rank(file(otsoft(marks, winners))).to_dict()["conditions"]

    def allowed(conditions):
        orders = permutations(range(5))
        return {order for order in orders if meets([names(5)[c] for c in order], conditions)}

    right = {o for o in permutations(range(5)) if [winner(t, o) for t in marks] == winners}
    assert allowed(conditions) == right
    for at, condition in enumerate(conditions):
        others = conditions[:at] + conditions[at + 1 :]
        for name in condition["lower"]:
            lower = [other for other in condition["lower"] if other != name]
            assert allowed(others + [condition | {"lower": lower}] * bool(lower)) > right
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


def test_a_ranking_is_applied_to_new_tableaux():
    result = sublex.rank(table("_ _ _ Max *Coda, tat ta 1 1 _, _ tat _ _ 1"))
    predicted = result.predict(table("input output *Coda Max, pak pak 1 0, pak pa 0 1"))
    assert [(row["candidate"], row["probability"]) for row in predicted] == [("pak", 0), ("pa", 1)]


@pytest.mark.parametrize(
    ("algorithm", "options", "message"),
    [
        ("bcd", {"test": True}, "--test goes with --algorithm maxent"),
        ("gla", {"sigma": 1}, "--sigma goes with --algorithm maxent"),
        ("hg", {"seed": 0}, "--seed goes with --algorithm gla or nhg"),
        ("nhg", {"clone": True}, "--clone goes with --algorithm bcd or rcd or lfcd"),
        ("gla", {"seed": -1}, "--seed must be"),
        ("gla", {"presentations": 0}, "--presentations must be"),
        ("maxent", {"sigmas": [1, 0]}, "σ must be a number above 0"),
        ("maxent", {"folds": 3}, "goes with --sweep-sigma"),
    ],
)
def test_an_option_that_cannot_be_used_is_refused(algorithm, options, message):
    with pytest.raises(SublexError, match=message):
        sublex.rank(table("_ _ _ A B, x a 1 1 _, _ b _ _ 1"), algorithm, **options)
