"""Inputs in the grid, with their roles and their problems."""

import zipfile

from languages import harmony_across_neutral_vowels, sample
from playwright.sync_api import expect
from workbench import NOUNS

import sublex
from sublex.formats.output import workbook

GERMAN = "Singular;Plural;Genus;Herkunft\nMühle;Mühlen;f;alt\nTür;Türen;f;alt\nBüro;Büros;n;neu\n"


def role(bench, column):
    return bench.page.get_by_label(f"Role of {column}")


def test_typing_pasting_and_undoing_by_keyboard(bench):
    bench["#more-reading summary"].focus()
    while not bench[".inlet:focus"].count():
        bench.keys.press("Tab")
    bench.type("kat\tkats\nmap\tmaps\n")
    expect(bench["#read"]).to_contain_text("2 pairs")
    bench.paste("".join(f"d{vowel}{end}\td{vowel}{end}z\r\n" for vowel in "aeiou" for end in "bgn"))
    expect(bench["#read"]).to_contain_text("17 pairs")
    bench.keys.press("Shift+ArrowRight")
    bench.keys.press("Control+c")
    assert bench.page.evaluate("navigator.clipboard.readText()") == "dab\tdabz"
    bench.keys.press("Delete")
    expect(bench["#read"]).to_contain_text("16 pairs")
    bench.keys.press("Control+z")
    expect(bench.cell(3, 2)).to_have_text("dabz")
    bench.keys.press("Escape")
    bench.type("dunz")
    expect(bench["#found"]).to_have_text("1 of 1")
    expect(bench.cell(17, 2)).to_be_in_viewport()


def test_a_workbook_is_shown_asked_about_and_edited_in_place(bench):
    pairs = [line.split("\t") for line in NOUNS.splitlines()]
    rows = [("Wort", "Eins", "Viele"), *((base, base, plural) for base, plural in pairs)]
    rows[1] = ("cat", "kat", "kats")
    book = workbook({"Nomen": rows, "Neue": [("base",), ("wug",)]})
    bench.give("Word pairs", "nouns.xlsx", book)
    expect(bench.cell(2, 1)).to_have_text("cat")
    expect(bench["#file-problems"]).to_contain_text("do the pairs go from")
    expect(bench["#file-problems"]).not_to_contain_text("--")
    role(bench, "Eins").select_option(label="base")
    role(bench, "Viele").select_option(label="derivative")
    expect(bench["#read"]).to_contain_text("from Eins to Viele")
    expect(bench["#file-problems"]).to_be_hidden()
    bench.cell(8, 2).click()
    bench.type("lip\tlips\n")
    expect(bench["#read"]).to_contain_text("7 pairs in nouns.tsv: from Eins to Viele")
    bench.give("New words", "nouns.xlsx", book)
    bench.set("Sheet", "Neue")
    expect(bench.cell(2, 1)).to_have_text("wug")
    expect(bench.run()).to_contain_text("wugz")


def test_each_problem_stands_at_its_row_and_goes_when_it_is_mended(bench):
    bench.give("Word pairs", "nouns.tsv", NOUNS + "lip\t\n" * 10)
    expect(bench["#file-problems"]).to_contain_text("and 2 more")
    expect(bench.control("Skip incomplete rows")).to_be_visible()
    bench.start()
    expect(bench["#problems"]).to_contain_text("is missing")
    bench.click("14", "#file-problems")
    last = bench[".tabulator-row"].filter(has=bench[".tabulator-row-header:text-is('16')"])
    expect(last).to_contain_text("is missing")
    bench.click("Skip incomplete rows", "#file-problems")
    expect(bench[".problems li, .at-row .problem"]).to_have_count(0)
    expect(bench.run()).to_contain_text("6 of 6 pairs")


def test_each_file_has_its_own_encoding_and_several_columns_can_predict(bench):
    bench.give("Word pairs", "Nomen.csv", GERMAN.encode("cp1252"))
    expect(bench["#file-problems"]).to_contain_text("name its encoding with Encoding")
    bench.set("Encoding", "Windows-1252")
    bench.click("Ordinary spelling", "#file-problems")
    for column in ("Genus", "Herkunft"):
        role(bench, column).select_option(label="predictor")
    expect(bench["#read"]).to_contain_text("Genus, Herkunft may predict")
    bench.cell(5, 1).click()
    bench.type("Übung\tÜbungen\tf\talt\n")
    expect(bench["#read"]).to_contain_text("4 pairs")
    expect(bench["#encoding"]).to_be_hidden()
    bench.slot("New words")
    bench.cell(1, 1).click()
    bench.type("base\tGenus\tHerkunft\nMülung\tf\talt\n")
    expect(bench["#read"]).to_contain_text("1 wug")
    expect(bench.run()).to_contain_text("Mülungen")
    bench.task("Evaluate")
    trials = (
        "a,b,Genus,Herkunft,x,y\nLür,Lüren,f,alt,7,1\nLür,Lürs,f,alt,2,5\nKüro,Küros,n,neu,6,2\n"
    )
    bench.give("Responses", "Antworten.csv", trials.encode("mac_roman"))
    bench.set("Encoding", "Mac Roman")
    expect(bench.cell(2, 2)).to_have_text("Lüren")
    role(bench, "x").select_option(label="response")
    expect(bench["#file-problems"]).to_be_hidden()
    bench.run()
    with zipfile.ZipFile(bench.download("Download everything")) as archive:
        assert "Lüren" in archive.read("results/responses.tsv").decode()


def test_a_suggested_digraph_is_set_with_one_click(bench):
    words = ("tʃat", "tʃip", "matʃ", "tʃuk", "bitʃ")
    bench.give("Word pairs", "nouns.tsv", "".join(f"{word}\t{word}a\n" for word in words))
    bench.click("Segments of several letters: tʃ", "#file-notices")
    expect(bench.control("Segments of several")).to_have_value("tʃ")
    expect(bench["#file-notices"]).to_be_hidden()


def test_a_praat_grammar_with_its_winners_and_options_that_do_not_apply(bench):
    exports = sublex.example("tableaux").exports()
    bench.task("Rank or weight")
    bench.give("Tableaux", "g.OTGrammar", exports["grammar.OTGrammar"]())
    bench.give("Winners", "g.PairDistribution", exports["grammar.PairDistribution"]())
    bench.slot("Tableaux")
    expect(bench["#read"]).to_contain_text("g.PairDistribution")
    expect(bench[".problems li"]).to_have_count(0)
    bench.set("Algorithm", "MaxEnt")
    bench.set("σ", "3")
    bench.set("Test each constraint", True)
    expect(bench.run()).to_contain_text("MaxEnt weights")
    bench.set("Algorithm", "BCD")
    expect(bench["#settings"]).not_to_contain_text("σ")
    bench["#more-reading summary"].click()
    bench.set("*VoicedCoda", "OO")
    expect(bench.run()).to_contain_text("BCD found a ranking")
    expect(bench["#reports code"].first).to_contain_text("--options options.json")


def test_text_stays_text(bench):
    name, word = "<img src=x onerror=alert(1)>.csv", "<script>alert(1)</script>"
    bench.give("Word pairs", name, f"Hund,Hunde\n{word},{word}e\n")
    expect(bench["#file-problems"]).to_contain_text("does not look like IPA")
    expect(bench.cell(2, 1)).to_have_text(word)
    bench.set("Ordinary spelling", True)
    expect(bench.run()).to_contain_text(f"{word}e")
    bench.set("Project", name)
    bench.control("Run").fill(name)
    bench.set("A new word", name)
    expect(bench["#runs"]).to_contain_text(name)


def test_the_grid_grows_under_ones_fingers(bench):
    rows = [
        "ʃip\tʃipa\t\t\tx",
        "sap\tsapa\t'x\t(a&b%)\t#!$",
        *(f"ŋa{end}\tŋa{end}a\tx\ty\t" for end in "ptkbdgmnlrs"),
    ]
    bench.cell(1, 1).click()
    bench.type("\n".join(rows) + "\n")
    bench.run()
    with zipfile.ZipFile(bench.download("Download everything")) as archive:
        assert archive.read("pairs.tsv").decode().splitlines() == rows


def test_typing_straight_after_a_paste_or_an_undo_lands_where_it_should(bench):
    bench.give("Word pairs", "nouns.tsv", NOUNS)
    bench.cell(1, 1).click()
    bench.paste("lip\tlips\nhat\thats\n")
    bench.type("\n\nnut\tnuts\n")
    bench.settle()
    bench.type("oops\n")
    bench.keys.press("Control+z")
    bench.type("bid\tbidz\n")
    bench.settle()
    bench.page.reload()
    bases = ["lip", "hat", "nut", "dog", "bid", "pen"]
    expect(bench[".tabulator-row [tabulator-field=c0]:has(bdi:not(:empty))"]).to_have_text(bases)


def test_undo_shows_the_file_that_it_changes_and_takes_back_a_whole_text(bench):
    bench.give("Word pairs", "nouns.tsv", NOUNS)
    bench.slot("Constraints")
    bench["#text"].press_sequentially("*t#", delay=100)
    bench.slot("Word pairs")
    bench.click("Undo")
    expect(bench["#undone"]).to_have_text("Undone: Constraints")
    expect(bench["#text"]).to_be_visible()
    expect(bench["#text"]).to_have_value("")


def test_a_cell_that_is_found_far_down_a_large_file_can_be_typed_over(bench):
    rows = dict(sample(harmony_across_neutral_vowels, 2_000, 0, new=True))
    base, derivative = max(rows.items(), key=lambda pair: (len(pair[0]), pair))
    del rows[base]
    lines = [f"{one}\t{other}" for one, other in rows.items()]
    lines.insert(1_500, f"{base}\t{derivative}")
    bench.give("Word pairs", "large.tsv", "\n".join(lines))
    bench["#find"].fill(derivative)
    bench.keys.press("Shift+Tab")
    bench.type(f"{base}s\n")
    bench.slot("New words")
    bench.slot("Word pairs")
    bench["#find"].fill(f"{base}s")
    expect(bench.cell(1_501, 2)).to_have_text(f"{base}s")
    bench.cell(1_501, 1).click()
    bench.page.mouse.wheel(0, -20_000)
    expect(bench.cell(1_501, 1)).to_have_count(0)
    bench.type("zzz\n")
    expect(bench.cell(1_501, 1)).to_have_text("zzz")
    bench["#find"].fill("zzz")
    bench.click("Delete rows")
    bench.page.reload()
    bench.settle()
    bench["#find"].fill(f"{base}s")
    expect(bench["#found"]).to_have_text("no match")
    expect(bench["#read"]).to_contain_text(f"{len(rows):,} pairs")
