"""What a report says: tableaux that can be followed, a glossary, and the workbook."""

import math
import random
import re
from collections import Counter

import pytest
from helpers import file, pairs
from python_calamine import CalamineWorkbook

import sublex

# Two words voice their t and one does not. The last does both.
VOICING = file(
    "\t\t\tIdent\t*VTV\n"
    "kat\tkati\t\t\t1\n\tkadi\t1\t1\t\n"
    "sap\tsapi\t\t\t1\n\tsabi\t1\t1\t\n"
    "at\tati\t1\t\t1\n\tadi\t\t1\t\n"
    "ot\toti\t3\t\t1\n\todi\t1\t1\t\n",
    "voicing.txt",
)
VARIABLE = file("\t\t\tA\tB\nx\ta\t9\t\t100\n\tb\t3\t1\t\ny\ta\t1\t\t250\n\tb\t1\t1\t\n")


def worth(cell):
    """Of a number, or of a sum of violations × weights."""
    products = (term.split("×") for term in cell.split(" + ") if term)
    return sum(math.prod(map(float, factors)) for factors in products)


def check_by_hand(tableau):
    """Each row adds up to its total, and the total gives its probability."""
    notes = " ".join(tableau.notes)
    log_z = float(re.search(r"Z = exp\((.*?)\)", notes)[1])
    parts = tableau.header[tableau.header.index("operation") + 1 : tableau.header.index("total")]
    for row in tableau:
        total = float(row["total"])
        assert sum(worth(row[part]) for part in parts) == pytest.approx(total, abs=0.06)
        assert -total - log_z == pytest.approx(math.log(row["probability"]), abs=0.011)
    cut = re.search(r"Not shown: \d+ derivations?, with (\S+) in all", notes)
    unshown = float(cut[1]) if cut else 0
    assert sum(row["probability"] for row in tableau) + unshown == pytest.approx(1, abs=0.001)
    assert len({(row[tableau.title], row["operation"]) for row in tableau}) == len(tableau)


def check_against_predictions(model, word):
    """A form's probability is that of its row, unless a note gives the sum of several."""
    tableau = model.explain(word)
    predicted = {row["derivative"]: row["probability"] for row in model.predict([word])}
    sums = dict(re.findall(r"derivations of (\S+) add up to (\d\.\d+)", " ".join(tableau.notes)))
    shown = Counter()
    for row in tableau:
        shown[row[word]] += row["probability"]
    for form, probability in shown.items():
        assert float(sums.get(form, probability)) == pytest.approx(predicted[form], abs=0.0011)


def test_a_tableau_of_several_steps_can_be_followed_to_its_probability(english):
    words = [wug.typed[0] for wug in english.wugs]
    for word, tableau in zip(words, english.explanations(words), strict=True):
        check_by_hand(tableau)
        check_against_predictions(english, word)
    assert {"resemblance", "bias", "competition"} <= set(english.explain("ˈsplɪŋ").header)


@pytest.mark.parametrize("name", ["gender", "harmony", "reduplication", "tagalog", "arabic"])
def test_other_tableaux_can_be_followed(name):
    model = sublex.example(name)
    wugs = [{"base": wug.typed[0], **wug.columns} for wug in model.wugs]
    for tableau in filter(None, model.explanations(wugs)):
        check_by_hand(tableau)


def test_a_cell_has_the_violations_and_the_weight_of_the_weights_table():
    rows = pairs("kat kats, map maps, tik tiks, dog dogz, bed bedz, bag bagz, gad gadz")
    model = sublex.learn(rows, method="paper", constraints=["Voiced = *[+voice,-syllabic]"])
    weights = {(row["operation"], row["grammar"]): row for row in model.tables()["weights"]}
    tableau = model.explain("bad")
    check_by_hand(tableau)
    (row,) = (row for row in tableau if row["bad"] == "bads")
    assert row["Voiced"] == f"2×{weights[row['operation'], 'gatekeeper']['weight']:.2f}"


def test_constraints_that_have_no_column_are_counted_and_summed():
    rng = random.Random(0)
    words = sorted({"".join(rng.choices("ptkbdgmnsaeiou", k=6)) for _ in range(80)})
    rows = [(word, word + rng.choice(["la", "ri"])) for word in words]
    constraints = [f"*{letter}" for letter in "ptkbdgmnsaeiou"]
    model = sublex.learn(rows, method="paper", constraints=constraints)
    tableau = model.explain("patekibodugamanas")
    assert any(re.fullmatch(r"\d+ other constraints", name) for name in tableau.header)
    check_by_hand(tableau)


def test_a_listed_exception_says_why_its_tableau_differs(english):
    assert "listed as an exception" in " ".join(english.explain("ˈɡoʊ̯").notes)
    assert "exception" not in " ".join(english.explain("ˈwʌɡ").notes)


def test_a_maxent_tableau_can_be_followed_and_has_observed_beside_predicted():
    for tableau in sublex.rank(VARIABLE, "maxent").explanations(2):
        *constraints, _, observed, predicted = tableau.header[2:]
        assert (observed, predicted) == ("observed", "probability")
        weights = {name: float(re.search(r"\((.*)\)", name)[1]) for name in constraints}
        odds = [math.exp(float(row["harmony"])) for row in tableau]
        for row, row_odds in zip(tableau, odds, strict=True):
            penalty = sum(weight * worth(row[name]) for name, weight in weights.items())
            assert -penalty == pytest.approx(float(row["harmony"]), abs=0.03)
            assert row_odds / sum(odds) == pytest.approx(row["probability"], abs=0.005)


def test_a_word_that_is_set_aside_gets_no_hand():
    *learned, varying = sublex.rank(VOICING, clone=True).explanations(4)
    assert all("☞" in str(tableau) for tableau in learned)
    assert varying.notes == ["Set aside, for free variation."]
    assert not re.search("[☞!]|probability", str(varying))
    assert [row["observed"] for row in varying] == ["0.750", "0.250"]
    weighted = sublex.rank(
        file("\t\t\tA\tB\nx\ta\t1\t\t1\n\tb\t\t1\ny\ta\t1\t\t1\n\tb\t1\t1\n"), "hg"
    )
    assert ["☞" in str(tableau) for tableau in weighted.explanations(2)] == [True, False]


@pytest.mark.parametrize("algorithm", ["bcd", "hg"])
def test_inconsistent_data_still_show_their_tableaux(algorithm):
    result = sublex.rank(VOICING, algorithm)
    tableaux = result.explanations(10)
    assert not result.consistent
    assert sorted(tableau.title for tableau in tableaux) == ["at", "kat", "ot", "sap"]
    assert "at" in [tableau.title for tableau in tableaux[:2]]  # it is in every conflict
    assert not any("☞" in str(tableau) for tableau in tableaux)
    assert "kadi &" in result.exports()["results.tex"]()


def test_candidates_with_one_name_are_told_apart():
    rows = "\t\t\tA\tB\nx\twin\t1\t\t1\n\tlose\t\t1\t\n\tlose\t\t1\t\n"
    (tableau,) = sublex.rank(file(rows)).explanations(1)
    assert len({tuple(row) for row in tableau.rows}) == len(tableau)


def test_predictions_show_their_attributes():
    model = sublex.example("gender")
    assert model.explain("Pund", gender="neuter").title == "Pund (gender: neuter)"
    assert "gender" in model.summary()[-1].tables[0].header
    assert "Pund (gender: feminine)" in model.exports()["results.tex"]()


def test_the_glossary_has_only_the_terms_that_the_report_uses(english, dutch):
    assert {"sublexicon", "process", "resemblance", "strength"} <= set(english.page().glossary())
    assert {"clone", "Support", "stratum", "base"} <= set(dutch.page().glossary())
    assert not {"harmony", "sublexicon", "t-order"} & set(dutch.page().glossary())
    weighted = sublex.rank(VARIABLE, "maxent").page().glossary()
    assert "harmony" in weighted
    assert not {"clone", "standard error"} & set(weighted)


def sheets(result, folder):
    result.write(folder, export=True)
    book = CalamineWorkbook.from_path(folder / "results.xlsx")
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def test_the_workbook_holds_the_tableaux_and_the_support(tmp_path):
    book = sheets(sublex.rank(VOICING, clone=True), tmp_path)
    assert ["kat: kadi ~ kati", "L", "W"] in book["support"]
    assert "*VTV[A]" in book["support after cloning"][0]
    assert ["☞", "kadi", "", "*", 1.0] in book["tableaux"]
    assert ["Set aside, for free variation: ot."] in book["notices"]


def test_the_workbook_of_an_indexed_model_holds_both_kinds_of_tableau(dutch, tmp_path):
    assert {"tableaux", "tableaux of wugs", "support"} <= set(sheets(dutch, tmp_path))


def test_a_cut_is_stated(monkeypatch, english):
    monkeypatch.setattr("sublex.report.words.MOST_CELLS", 1)
    monkeypatch.setattr("sublex.report.packing.MOST_CELLS", 400)
    html, cut = english.page().html(), "Only the first 1 of the 10 words have their tableaux"
    assert cut in html
    assert cut in english.exports()["results.tex"]()
    assert "The first 100 of 2,716 rows." in html


def test_nonce_words_are_refused_for_paradigms_in_their_own_words():
    with pytest.raises(sublex.SublexError, match="Nonce words are made for a model of word pairs"):
        sublex.wugs(sublex.example("latin"))
