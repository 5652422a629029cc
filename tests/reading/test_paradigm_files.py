"""The layouts in which paradigms come."""

import json

import pytest
from helpers import file, said

import sublex

CELLS = ("N;NOM;SG", "N;NOM;PL", "N;DAT;PL")
NOUNS = {word: (word, word + "i", word + "ibus") for word in ("pat", "mol", "kurin", "sed", "bulo")}
LONG = [
    (word, form, cell)
    for word, forms in NOUNS.items()
    for form, cell in zip(forms, CELLS, strict=True)
]
GAP = [("wug", "wug", CELLS[0]), ("wug", "wugi", CELLS[1]), ("wug", "", CELLS[2])]
WIDE = [CELLS, *NOUNS.values(), ("wug", "wugi", "")]


def text(rows, separator="\t"):
    return "".join(separator.join(row) + "\n" for row in rows)


def filled(result):
    return [(row["lexeme"], row["cell"], row["form"]) for row in result.filled]


@pytest.mark.parametrize(
    "content",
    [
        text(LONG + GAP),
        text(GAP[::-1] + LONG),
        text([(word, cell, form) for word, form, cell in LONG + GAP]),
        text([("lexeme", "form", "cell"), *LONG, *GAP], ","),
        text([("Lemma", "Form", "Features"), *LONG, *GAP]),
        text([("lexeme", "phon_form", "cell"), *LONG, *GAP[:2], ("wug", "#MISSING#", CELLS[2])]),
        text([*LONG, *GAP[:2]]),
        text(WIDE),
        "My nouns, 2nd draft\n\n" + text(WIDE, ",") + ",,\n",
        text([*WIDE[:-1], ("wug", "wugi", "?")]),
        text([*WIDE[:-1], ("wug", "wugi", "NA")]),
    ],
)
def test_every_layout_gives_the_same(content):
    assert filled(sublex.paradigms(file(content))) == [("wug", CELLS[2], "wugibus")]


@pytest.mark.parametrize("mark", ["-", "—", "#DEF#"])
def test_a_form_that_does_not_exist_stays_so(mark):
    result = sublex.paradigms(file(text([*WIDE, (mark, "blori", "")])))
    assert [cell for lexeme, cell, _ in filled(result)] == [CELLS[2]] * 2
    assert result.files()["completed.tsv"]().endswith(f"{mark}\tblori\t*bloribus\n")


def test_a_second_table_keeps_its_own_names_for_cells():
    result = sublex.paradigms(LONG, fill=[("wug", "", "pl;dat;n")])
    assert filled(result) == [("wug", "pl;dat;n", "wugibus")]
    assert result.files()["completed-fill.tsv"]() == "wug\t*wugibus\tpl;dat;n\n"


def test_a_lexeme_in_both_tables_is_one():
    table = [("lexeme", "form", "cell"), *((f"n{len(w)}{w[0]}", f, c) for w, f, c in LONG)]
    table += [("x", "wugi", CELLS[1])]
    asked = [("lexeme", "form", "cell"), ("x", "", CELLS[1]), ("x", "", CELLS[2])]
    assert filled(sublex.paradigms(table, fill=asked)) == [
        ("x", CELLS[1], "wugi"),
        ("x", CELLS[2], "wugibus"),
    ]


def test_a_list_of_lemmas_is_filled_whole():
    assert [row["form"] for row in sublex.paradigms(LONG).predict(file("lemma\nwug\n"))] == [
        "wugibus",
        "wugi",
        "wug",
    ]


def test_glosses_and_genders_are_not_cells():
    glosses = ("Fuß", "Mühle", "Hahn", "Sitz", "Zwiebel", "Ding")
    rows = [
        (g, "mf"[n % 2], *row) for n, (g, row) in enumerate(zip(glosses, WIDE[1:], strict=True))
    ]
    result = sublex.paradigms([("Bedeutung", "Genus", *CELLS), *rows])
    assert filled(result) == [("Ding", CELLS[2], "wugibus")]
    assert "lexemes in `Bedeutung`" in result.read[0]
    assert "`Genus` not used" in result.read[0]


def test_parts_of_speech_keep_to_their_own_cells():
    rows = [(*forms, "", "") for forms in WIDE[1:]]
    rows += [("", "", "", word + "ar", word + "o") for word in ("kant", "bal", "mir")]
    result = sublex.paradigms([(*CELLS, "inf", "1sg"), *rows, ("", "", "", "zumar", "")])
    assert filled(result) == [("wug", CELLS[2], "wugibus"), ("zumar", "1sg", "zumo")]
    assert [len(system["lexemes"]) for system in result.to_dict()["systems"]] == [6, 4]
    assert "another part of speech" in said(result)


def test_a_noun_and_a_verb_may_share_a_lemma():
    verbs = [(word, word + "ed", "V;PST") for word in ("pat", "mol", "tip")]
    assert filled(sublex.paradigms(LONG + verbs)) == []


def test_a_paralex_package(tmp_path):
    rows = [(str(n), w, c, " ".join(f)) for n, (w, f, c) in enumerate(LONG + GAP)]
    header = ("form_id", "lexeme", "cell", "phon_form")
    (tmp_path / "forms.csv").write_text(text([header, *rows], ","), encoding="utf-8")
    package = tmp_path / "toy.package.json"
    package.write_text(json.dumps({"resources": [{"name": "forms", "path": "forms.csv"}]}))
    assert filled(sublex.paradigms(package)) == [("wug", CELLS[2], "w u g i b u s")]


def test_cldf():
    rows = [(str(n), "toy", w, f, " ".join(f), c) for n, (w, f, c) in enumerate(LONG + GAP)]
    header = ("ID", "Language_ID", "Parameter_ID", "Form", "Segments", "Case")
    result = sublex.paradigms([header, *rows], cell="Case")
    assert filled(result) == [("wug", CELLS[2], "w u g i b u s")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*WIDE, ("wQg", "", "")], 'row 8: no features are known for "Q"'),
        (WIDE[1:], "row 1: these look like forms"),
        ([*WIDE, ("wug", "#REF!", "")], "cell B8 holds the error #REF!"),
        ([("sg", "pl", "pl"), *WIDE[1:]], "names pl twice"),
        (
            [("lexeme", "form", "cell"), *LONG, ("wug", "wugi", "")],
            "row 17: the lexeme or the cell",
        ),
        ([("sg", "pl"), ("pat", ""), ("", "moli")], "no lexeme has forms in two cells"),
        ([("lexeme", "cell", "x"), *LONG], "Name that column with --form"),
        ([(f"w{n % 2}", "pat", f"N;{n}") for n in range(3_001)], "the limit is 3,000"),
    ],
)
def test_bad_tables_are_refused(rows, message):
    with pytest.raises(sublex.SublexError, match=message):
        sublex.paradigms(file(text(rows)))


def test_a_model_refuses_a_cell_that_it_lacks():
    with pytest.raises(sublex.SublexError, match='no cell "N;ABL;PL"'):
        sublex.paradigms(LONG).predict([("wug", "", "N;ABL;PL")])


def test_markup_in_a_name_stays_text():
    header = ("<script>sg", "$pl$", "dat")
    html = sublex.paradigms([header, *WIDE[1:], ("tik", "tiko", "tikus")]).page().html()
    assert "<script>sg" not in html
    assert "&lt;script&gt;sg" in html


def test_two_tables_that_number_their_own_lexemes_are_kept_apart():
    table = [("id", *CELLS), *((str(n), *forms) for n, forms in enumerate(WIDE[1:]))]
    result = sublex.paradigms(table, fill=[("id", *CELLS), ("5", "", "", "zaribus")])
    assert [form for _, _, form in filled(result)] == ["wugibus", "zar", "zari"]


def test_a_repeated_row_is_one_lexeme():
    result = sublex.paradigms([*WIDE, WIDE[1], ("mol", "", "molibus")])
    assert result.read[0].startswith("6 lexemes")
    assert result.filled[1]["evidence"] == "attested in another row"


def test_the_completed_table_can_be_read_again():
    completed = sublex.paradigms(WIDE).files()["completed.tsv"]()
    assert filled(sublex.paradigms(file(completed))) == [("wug", CELLS[2], "wugibus")]


def test_a_header_in_another_script():
    nouns = ("стол", "дом", "мост", "сад")
    rows = [("м", word, word + "а", word + "ы") for word in nouns]
    table = [("род", "им", "род.п", "мн"), *rows, ("м", "нос", "", "носы")]
    assert filled(sublex.paradigms(file(text(table)), spelling=True)) == [("нос", "род.п", "носа")]


def test_a_citation_form_does_not_join_nouns_to_verbs():
    rows = [(word, word + "s", "", "") for word in ("kat", "dog", "pen")]
    rows += [(word, "", word + "ed", word + "in") for word in ("tok", "pul", "rest")]
    result = sublex.paradigms([("word", "pl", "past", "ing"), *rows, ("zap", "", "zaped", "")])
    assert filled(result) == [("zap", "ing", "zapin")]


def test_a_table_on_its_side_is_refused():
    with pytest.raises(sublex.SublexError, match="a row for each cell"):
        sublex.paradigms(
            list(zip(*[("", *CELLS), *((w, *f) for w, f in NOUNS.items())], strict=True))
        )
