"""Which column holds what: it is stated, and asked where it is unclear."""

import io
import json
import math
import random

import pytest
from helpers import csv, file, operations, pairs, run, said, trained
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

import sublex
from sublex import SublexError
from sublex.api import Source

ROWS = pairs("kat kats, map maps, buk buks, dog dogz, bed bedz, pen penz, bas basiz, roz roziz")
MODEL = sublex.learn(ROWS)
BOTH_WAYS = "cat,kæt,cats,kæts / dog,dɔg,dogs,dɔgz"


def test_every_command_begins_with_what_it_read(tmp_path):
    tables = {
        "p.csv": "Singular,Plural,gloss\nkat,kats,cat\ndog,dogz,dog\n",
        "w.txt": "tak\ngod\n",
        "r.csv": "subject,base,derivative,rating\n1,tak,taks,5\n2,tak,taks,7\n1,tak,takz,1\n",
        "t.csv": "Input,Output,Frequency,Max\npat,pat,1,0\npat,pa,0,1\n",
        "c.txt": "*z#\n",
    }
    for name, text in tables.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    lexicon = "2 pairs in p.csv: from `Singular` to `Plural`; `gloss` only carried through."
    expected = {
        "learn p.csv --out o": lexicon,
        "check p.csv": lexicon,
        "index p.csv --constraints c.txt": lexicon,
        "predict o/model.json w.txt --explain": "2 wugs in w.txt (no header): from column 1.",
        "evaluate o/model.json r.csv": "3 trials in r.csv: `rating` averaged for each `base` and "
        "`derivative`; participants in `subject`.",
        "rank t.csv": "1 tableau in t.csv: inputs in `Input`; candidates in `Output`; winners in "
        "`Frequency`; 1 constraint in `Max`.",
    }
    for command, line in expected.items():
        assert run(*command.split(), cwd=tmp_path).stdout.splitlines()[0] == line
    table = run("predict", "o/model.json", "w.txt", cwd=tmp_path)
    assert (table.stdout[:5], table.stderr[:15]) == ("base\t", "2 wugs in w.txt")
    assert json.loads(run("learn", "p.csv", "--json", cwd=tmp_path).stdout)["read"] == [lexicon]
    assert lexicon in (tmp_path / "o/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "header",
    [
        "singular,singular_ipa,plural,plural_ipa",
        "base,base (IPA),derivative,derivative (IPA)",
        "Singular,IPA,Plural,IPA",
        "sg_orth,sg_phon,pl_orth,pl_phon",
        "word,transcription,plural,plural transcription",
    ],
)
def test_transcribed_columns_are_read_unless_spelling_is_asked_for(header):
    table = csv(f"{header} / {BOTH_WAYS}")
    assert trained(sublex.learn(table)) == {("kæt", "kæts"), ("dɔg", "dɔgz")}
    assert trained(sublex.learn(table, spelling=True)) == {("cat", "cats"), ("dog", "dogs")}


@pytest.mark.parametrize(
    ("header", "direction"),
    [
        ("feminine,masculine", "from `masculine` to `feminine`"),
        ("past,participle", "from `past` to `participle`"),
        ("gen_sg,nom_sg", "from `gen_sg` to `nom_sg`"),
    ],
)
def test_the_direction_is_stated(header, direction):
    assert direction in sublex.learn(csv(f"{header} / pətit,pəti / gʁos,gʁo")).read[0]


@pytest.mark.parametrize(
    "header", ["present,past,participle / ", "Eins,Zwei,Drei / ", "verb,plural,plural 2 / ", ""]
)
def test_two_possible_pairs_are_a_question(header):
    table = csv(header + "sing,sang,sung / ring,rang,rung / walk,walked,walked / go,went,gone")
    with pytest.raises(SublexError, match=r"do the pairs go from .* or .*--derivative"):
        sublex.learn(table, spelling=True)
    assert ("sing", "sung") in trained(sublex.learn(table, spelling=True, base=1, derivative=3))


@pytest.mark.parametrize(
    "first",
    ["stimulus,stimuli", "give up,gives up", "word,words", "item,items", "wug,wugs", "noun,nouns"],
)
def test_a_first_pair_is_never_a_header(first):
    table = csv(f"{first} / look after,looks after / run,runs / sit down,sits down / cat,cats")
    assert len(trained(sublex.learn(table, spelling=True))) == 5


def test_a_guessed_header_is_named():
    model = sublex.learn(csv("Enkel,Meer / k a t,k a t s / m a p,m a p s"))
    assert '"Enkel Meer" is read as a header' in said(model)


def test_missing_forms():
    model = sublex.learn(csv("kat,kats / bed,NA / NA,dogz / ban,nan"), spelling=True)
    assert trained(model) == {("kat", "kats"), ("ban", "nan")}
    assert "rows 2, 3: left out, because a form is missing" in said(model)
    with pytest.raises(SublexError, match="row 2: the base or the derivative is missing"):
        sublex.learn([("kat", "kats"), ("bed", math.nan)])


@pytest.mark.parametrize("spelling", [False, True])
@pytest.mark.parametrize("rows", ["???,???? / ??,??", "k?t,k?ts / d?g,d?gz / map,maps"])
def test_letters_that_were_lost_in_saving(rows, spelling):
    with pytest.raises(SublexError, match=r"rows 1, 2: .* letters were lost in saving"):
        sublex.learn(csv(rows), spelling=spelling)


def test_a_form_counted_0_times_makes_no_sublexicon():
    model = sublex.learn(csv("base,derivative,count / kat,kats,3 / dog,dogz,2 / dog,dogən,0"))
    assert operations(model) == ["add [s] at the right edge", "add [z] at the right edge"]
    assert "row 4: left out, because its count or weight is 0" in said(model)


def test_each_ragged_row_is_named():
    table = csv("gloss;singular;plural;gender / dog;Hund;Hunde;m / Katze;Katzen;f / a;b;Tag;Tage;m")
    with pytest.raises(SublexError) as caught:
        sublex.learn(table, spelling=True)
    assert [problem[:35] for problem in caught.value.problems] == [
        "table.csv, row 3: it has 3 cells, b",
        "table.csv, row 4: it has 5 cells, b",
    ]
    typed = sublex.learn(csv("singular,plural,note / kat,kats,rare / map,maps"))
    assert (len(trained(typed)), said(typed)[:29]) == (2, "table.csv, row 3: fewer cells")


def test_the_row_names_of_r():
    table = file('"singular"\t"plural"\n"1"\t"kat"\t"kats"\n"2"\t"map"\t"maps"\n')
    assert trained(sublex.learn(table)) == {("kat", "kats"), ("map", "maps")}


def book(fill):
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as opened:
        fill(opened)
    return Source("book.xlsx", data.getvalue())


def write(sheet, rows):
    for number, row in enumerate(rows):
        sheet.write_row(number, 0, row)
    return sheet


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A"])
@pytest.mark.parametrize(
    ("read", "rows"),
    [
        (sublex.learn, [("base", "derivative", "", "p"), *((*row, "", 1) for row in ROWS)]),
        (sublex.rank, [("", "", "", "Max"), ("pat", "pat", 1), ("", "pa")]),
        (
            lambda table: sublex.evaluate(MODEL, table),
            [("base", "derivative", "", "rating"), *((*row, "", 1) for row in ROWS)],
        ),
    ],
)
def test_an_error_in_a_workbook_is_named(read, rows, error):
    table = book(lambda b: write(b.add_worksheet(), rows).write_formula("D3", "=1/0", None, error))
    with pytest.raises(SublexError, match=f"cell D3 holds the error {error}"):
        read(table)


def test_a_workbook_is_read_as_its_user_sees_it():
    def fill(opened):
        hidden = write(opened.add_worksheet("old"), [("x", "xy")] * 9)
        sheet = opened.add_worksheet("nouns")
        sheet.merge_range("A1:C1", "Nouns")
        sheet.write_row("A2", ["singular", "plural", "gender"])
        sheet.write_column("A3", ["kat", "map"])
        sheet.write_column("B3", ["kats", "maps"])
        sheet.merge_range("C3:C5", "f")
        sheet.write_row("A5", ["fiʃ", "fiʃ"])
        sheet.activate()
        hidden.hide()

    model = sublex.learn(book(fill), attributes="gender")
    rows = [(row["base"], row["derivative"], row["gender"]) for row in model.training]
    assert rows == [("fiʃ", "fiʃ", "f"), ("kat", "kats", "f"), ("map", "maps", "f")]


def test_merged_cells_and_errors_in_an_opendocument_sheet():
    odf = pytest.importorskip("odf.opendocument")
    from odf.table import CoveredTableCell, Table, TableCell, TableRow
    from odf.text import P

    def cell(text, **options):
        made = TableCell(valuetype="string", **options)
        made.addElement(P(text=text))
        return made

    def saved(*rows):
        document, table, data = odf.OpenDocumentSpreadsheet(), Table(name="a"), io.BytesIO()
        for cells in rows:
            table.addElement(TableRow())
            for one in cells:
                table.lastChild.addElement(cell(one) if isinstance(one, str) else one)
        document.spreadsheet.addElement(table)
        document.write(data)
        return Source("a.ods", data.getvalue())

    header = ("base", "derivative", "gender")
    merged = ("kat", "kats", cell("f", numberrowsspanned=2)), ("map", "maps", CoveredTableCell())
    model = sublex.learn(saved(header, *merged), attributes="gender")
    assert [row["gender"] for row in model.training] == ["f", "f"]
    error = cell("#N/A", stringvalue="")
    calc = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
    error.setAttrNS(calc, "value-type", "error")
    with pytest.raises(SublexError, match="cell C2 holds the error #N/A"):
        sublex.learn(saved(header, ("kat", "kats", error)), attributes="gender")


def test_a_lexeme_without_the_cell_is_no_pair():
    table = file("walk\twalked\tV;PST\ntalk\ttalked\tV;PST\njump\tjumps\tV;PRS\n")
    model = sublex.learn(table, spelling=True, cells=("lemma", "V;PST"))
    assert "2 of 2 pairs" in model.headline
    assert "1 lexeme without a form in the cell V;PST: jump" in said(model)


CLDF = "Language_ID,Parameter_ID,Form,Segments,Cell / "


def test_cldf_slashes_and_synonyms():
    rows = (
        "x,dog,kua,k u/w a,sg / x,dog,kuan,k u/w a n,pl / x,dog,bo,b o,sg / x,dog,bon,b o n,pl / "
        "x,cat,mi,m i,sg / x,cat,min,m i h/ n,pl / x,cat,tolun,t o l u n,pl / "
        "x,man,ar,a r,sg / x,man,ludi,l u d i,pl"
    )
    model = sublex.learn(csv(CLDF + rows), cells=("sg", "pl"))
    assert trained(model) == {
        ("k w a", "k w a n"),
        ("b o", "b o n"),
        ("m i", "m i n"),
        ("a r", "l u d i"),
    }
    assert "row 8: left out" in said(model)


def test_an_empty_column_of_forms_gives_way_to_the_filled_one():
    cldf = csv(CLDF + "x,dog,kun,,sg / x,dog,kuni,,pl")
    assert trained(sublex.learn(cldf, cells=("sg", "pl"))) == {("kun", "kuni")}
    paralex = csv("lexeme,cell,phon_form,orth_form / a,sg,k a t,cat / a,pl,k a t s,cats")
    assert trained(sublex.learn(paralex, cells=("sg", "pl"))) == {("k a t", "k a t s")}
    assert trained(sublex.learn(paralex, cells=("sg", "pl"), spelling=True)) == {("cat", "cats")}


def test_a_paralex_forms_table_is_found_by_its_columns(tmp_path):
    (tmp_path / "cells.csv").write_text("cell_id,label\nsg,singular\n")
    (tmp_path / "nouns.csv").write_text("lexeme,cell,phon_form\na,sg,p a\na,pl,p a n\n")
    listed = [{"name": name, "path": f"{name}.csv"} for name in ("cells", "nouns")]
    (tmp_path / "x.package.json").write_text(json.dumps({"resources": listed}))
    model = sublex.learn(tmp_path / "x.package.json", cells=("sg", "pl"))
    assert trained(model) == {("p a", "p a n")}


def test_python_values_mean_what_the_caller_meant():
    expected = MODEL.predict(["wug"]).rows
    for given_ in ("wug", {"base": ["wug"]}, {"base": "wug"}, {"wug"}, ("wug",)):
        assert MODEL.predict(given_).rows == expected
    with pytest.raises(SublexError, match="No such file"):
        MODEL.predict("wugs.txt")
    model = sublex.learn(dict(ROWS), constraints="*[+voice]#")
    assert (trained(model), model.files()["grammar.txt"]()) == (set(ROWS), "*[+voice]#\n")
    bases, derivatives = zip(*ROWS, strict=True)
    assert trained(sublex.learn({"one": bases, "many": derivatives})) == set(ROWS)


def test_on_the_command_line_a_name_is_always_a_file(tmp_path):
    MODEL.save(tmp_path / "model.json")
    assert "No such file" in run("predict", "model.json", "wugs", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    "table",
    [
        "item,wug / item1,tak / item2,god / item3,bep",
        "condition,nonce_word / a,tak / a,god / b,bep",
        "word,IPA / tack,tak / god,god / bep,bep",
    ],
)
def test_the_column_of_wugs(table):
    assert list(dict.fromkeys(row["base"] for row in MODEL.predict(csv(table)))) == [
        "tak",
        "god",
        "bep",
    ]


def test_two_columns_of_wugs_are_a_question():
    with pytest.raises(SublexError, match="is `word` or `stem` the base"):
        MODEL.predict(csv("word,stem / taka,tak / goda,god"))


ANSWERS = [("tak", "taks", 6), ("tak", "takz", 2), ("god", "godz", 7), ("god", "gods", 3)]
TABLES = {
    "pairs": (lambda table: sublex.learn(table).predict(["tak"]).rows, "singular,plural", ROWS),
    "wugs": (
        lambda table: sorted(row[:3] for row in MODEL.predict(table).rows),
        "nonce",
        [("tak",), ("god",), ("bez",)],
    ),
    "ratings": (
        lambda table: sublex.evaluate(MODEL, table).fit.items,
        "base,derivative,rating",
        [*ANSWERS, ("tak", "taks", 5)],
    ),
    "productions": (
        lambda table: sublex.evaluate(MODEL, table).fit.items,
        "base,derivative",
        [(base, form) for base, form, count in ANSWERS for _ in range(count)],
    ),
    "tableaux": (
        lambda table: [set(stratum) for stratum in sublex.rank(table).strata],
        "input,candidate,frequency,Max,Dep,NoCoda",
        [
            (form, *row)
            for form in ("pat", "kat")
            for row in (("a", 1, 1, 0, 0), ("b", 0, 0, 0, 1), ("c", 0, 0, 1, 0))
        ],
    ),
}
NAMES = "id item notes gloss rt age frequency n length list Wort x syllable_count correct p"
CELLS = {
    "numbers": lambda rng: str(rng.randrange(900)),
    "small numbers": lambda rng: str(rng.randrange(3)),
    "words": lambda rng: "".join(rng.choices("ptkaiumn", k=5)),
    "labels": lambda rng: rng.choice("AB"),
    "answers": lambda rng: rng.choice(["yes", "no"]),
    "blanks": lambda rng: "",
}


def as_table(rows):
    return csv(" / ".join(",".join(map(str, row)) for row in rows))


@pytest.mark.parametrize("kind", TABLES)
@given(st.booleans(), st.integers(0, 10**6))
def test_shuffling_the_rows_changes_nothing(kind, headed, seed):
    result, header, rows = TABLES[kind]
    top = [header.split(",")] if headed or kind == "tableaux" else []
    shuffled = random.Random(seed).sample(rows, len(rows))
    assert result(as_table(top + shuffled)) == result(as_table([header.split(","), *rows]))


@pytest.mark.parametrize("kind", TABLES)
@given(st.sampled_from(NAMES.split()), st.sampled_from(sorted(CELLS)), st.integers(0, 10**6))
def test_an_irrelevant_column_changes_nothing_silently(kind, name, cells, seed):
    result, header, rows = TABLES[kind]
    rng, names = random.Random(seed), header.split(",")
    at = rng.randrange(len(names) + 1)
    wider = [[*names[:at], name, *names[at:]]]
    wider += [[*row[:at], CELLS[cells](rng), *row[at:]] for row in rows]
    try:
        found = result(as_table(wider))
    except SublexError as error:
        assert name in str(error) or ", row" in str(error)  # a question, or a cell to correct
        return
    if found != result(as_table([names, *rows])):
        # Only a name with a documented role may take one, or in tableaux a column of violations.
        assert name in ("n", "p") or (kind == "tableaux" and cells != "words")
        (line,) = sublex.check(as_table(wider), kind=READ_AS[kind]).read
        assert f"`{name}`" in line and f"`{name}` not used" not in line


READ_AS = {"pairs": "pairs", "productions": "responses", "tableaux": "tableaux"}


def test_a_group_of_headings_above_the_header():
    assert MODEL.predict(csv("Stimuli,Design / base,item / tak,1"))[0]["base"] == "tak"


@pytest.mark.parametrize(
    ("rows", "clear"), [("1.200;2,5", False), ("1.200;2.5", True), ("1,200;2,5", True)]
)
def test_a_mark_before_three_digits_goes_by_the_other_numbers(rows, clear):
    one, other = rows.split(";")
    table = csv(f"base;derivative;probability / kat;kats;{one} / map;maps;{other}")
    if clear:
        assert [row.weight for row in sublex.learn(table).learned.training] == [1.2, 2.5]
    else:
        with pytest.raises(SublexError, match="decimal point or a thousands point"):
            sublex.learn(table)


def test_a_heading_merged_across_columns_is_no_pair():
    def fill(opened):
        write(opened.add_worksheet(), [("sg", "pl"), *ROWS]).merge_range("A11:B11", "sibilants")

    with pytest.raises(SublexError, match="row 11: the base or the derivative is missing"):
        sublex.learn(book(fill))
    assert trained(sublex.learn(book(fill), skip_incomplete=True)) == set(ROWS)


def test_a_repeated_heading_above_the_header():
    model = sublex.learn(csv("Noun,Noun / Singular,Plural / cat,cats / dog,dogs"), spelling=True)
    assert trained(model) == {("cat", "cats"), ("dog", "dogs")}
    assert "row 1: skipped as a title" in said(model)


def test_a_first_row_that_differs_far_more_than_the_others_is_pointed_out():
    rows = "стол,столы / кот,коты / нос,носы"
    model = sublex.learn(csv(f"единственное,множественное / {rows}"), spelling=True)
    assert "row 1 is read as a pair. If it is a header, add --header." in said(model)
    assert said(sublex.learn(csv(rows), spelling=True)) == ""


@pytest.mark.parametrize("gender", ["f", "neuter"])
def test_a_later_columns_value_does_not_slip_into_a_short_row(gender):
    other = "neuter" if gender == "neuter" else "n"
    table = csv(f"singular,plural,gender / Tag,Tage,m / Leute,{gender} / Ei,Eier,{other}")
    with pytest.raises(SublexError, match="row 3: it has 2 cells, but the header has 3"):
        sublex.learn(table, spelling=True)


@pytest.mark.parametrize("gap", ["None", "none", "?", "#NV", "#Н/Д", "#¡VALOR!", "#NOM?"])
def test_other_ways_to_say_that_a_form_is_missing(gap):
    model = sublex.learn(csv(f"sg,pl / cat,cats / mud,{gap} / non,none"), spelling=True)
    assert trained(model) == {("cat", "cats"), ("non", "none")}
    assert "row 3: left out, because a form is missing" in said(model)


@pytest.mark.parametrize(
    ("table", "line"),
    [
        ("word,singular,plural / cat,kat,kats / map,map,maps", "`singular` to `plural`; `word`"),
        ("sg,pl,pl2 / kat,kats,kativ / map,maps,", "`sg` to `pl`; `pl2`"),
    ],
)
def test_names_that_answer_each_other_are_the_pair(table, line):
    assert f"from {line} only carried through" in sublex.learn(csv(table)).read[0]


def test_cells_may_leave_out_a_lexemes_own_tags():
    rows = "Tag,Tag,N;MASC;SG / Tag,Tage,N;MASC;PL / Uhr,Uhr,N;FEM;SG / Uhr,Uhren,N;FEM;PL"
    model = sublex.learn(csv(rows), spelling=True, cells=("N;SG", "N;PL"))
    assert trained(model) == {("Tag", "Tage"), ("Uhr", "Uhren")}
    with pytest.raises(SublexError, match='no single cell "N;PL"'):
        sublex.learn(csv(f"{rows} / Tag,Tagen,N;MASC;PL;DAT"), cells=("N;SG", "N;PL"))


def test_the_cells_of_a_wide_table_are_its_columns():
    table = csv("lexeme,nom.sg,nom.pl,gen.sg / cat,kat,kats,kata / dog,dog,dogz,doga")
    model = sublex.learn(table, cells=("nom.sg", "gen.sg"))
    assert trained(model) == {("kat", "kata"), ("dog", "doga")}


def test_a_named_index_is_read_as_columns():
    pandas = pytest.importorskip("pandas")
    trials = pandas.DataFrame(ANSWERS, columns=["base", "derivative", "rating"])
    means = trials.groupby(["base", "derivative"]).mean()
    for given_ in (means, means["rating"]):
        assert sublex.evaluate(MODEL, given_).fit.items == sublex.evaluate(MODEL, trials).fit.items


def test_pairs_and_wugs_on_the_sheets_of_one_workbook(tmp_path):
    def sheets(*names):
        def fill(opened):
            write(opened.add_worksheet("nouns"), [("sg", "pl"), *ROWS])
            for name in names:
                write(opened.add_worksheet(name), [("base",), ("fep",)])

        return book(fill)

    two, three = sheets("wugs"), sheets("wugs", "pilot")
    assert {row["base"] for row in sublex.learn(two, wugs=two).predictions} == {"fep"}
    with pytest.raises(SublexError, match="are the wugs on the sheet wugs or pilot"):
        sublex.learn(three, wugs=three)
    MODEL.save(tmp_path / "model.json")
    (tmp_path / "book.xlsx").write_bytes(three.data)
    done = run("predict", "model.json", "book.xlsx", "--sheet", "pilot", cwd=tmp_path)
    assert done.stdout.splitlines()[1].startswith("fep\tfeps\t")


def test_headings_over_pairs_of_columns_give_way_to_the_header():
    table = csv("Spelling,,IPA, / sg,pl,sg,pl / cat,cats,kat,kats / book,books,buk,buks")
    assert trained(sublex.learn(table, base=3, derivative=4)) == {("kat", "kats"), ("buk", "buks")}
