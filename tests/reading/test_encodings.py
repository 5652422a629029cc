"""One table, however it was saved."""

import io
import unicodedata
from importlib.util import find_spec

import pandas as pd
import pytest
from helpers import csv, file, run, sizes, trained
from samples import PLURALS, SPACED, UNSPACED, delimited, spelled_pairs

import sublex
from sublex import SublexError
from sublex.api import Source
from sublex.formats.output import workbook


def spreadsheet(rows, engine):
    data = io.BytesIO()
    pd.DataFrame(rows).to_excel(data, header=False, index=False, engine=engine)
    return Source("pairs", data.getvalue())


HEADED = [("Singular", "Plural"), *UNSPACED]
SAME_LEXICON = {
    "spaced TSV": file(delimited(SPACED)),
    "CSV": file(delimited(UNSPACED, ",")),
    "semicolons": file(delimited([(*row, "1,0") for row in UNSPACED], ";")),
    "quoted": file(delimited([(f'"{base}"', f'"{plural}"') for base, plural in HEADED], ",")),
    "CRLF": file(delimited(HEADED, end="\r\n")),
    "CR": file(delimited(SPACED, end="\r")),
    "BOM": file(delimited(HEADED), encoding="utf-8-sig"),
    "UTF-16": file(delimited(HEADED), encoding="utf-16"),
    "NFD": file(unicodedata.normalize("NFD", delimited(UNSPACED))),
    "title and gaps": file("Nouns from the field trip\n\n" + delimited(HEADED, " \t ", "\n\t\n")),
    "other order": file(
        delimited(
            [
                ("ID", "gloss", "PLURAL", "singular"),
                *((str(i), "x", d, b) for i, (b, d) in enumerate(UNSPACED)),
            ]
        )
    ),
    "unknown header": file(delimited([("Enkel", "Meer"), *SPACED])),
    "pasted with its fence": file(f"```csv\n{delimited(HEADED, ',')}```\n"),
    "two words a line": file(delimited(UNSPACED, " ")),
    "xlsx": Source("pairs.xlsx", workbook({"nouns": [["My nouns"], [], *HEADED]})),
    **({"ods": spreadsheet(HEADED, "odf")} if find_spec("odf") else {}),
    "data frame": pd.DataFrame(UNSPACED, columns=["singular", "plural"]),
}


@pytest.mark.parametrize("variant", SAME_LEXICON)
def test_one_lexicon_in_many_forms(variant):
    def predictions(source):
        model = sublex.learn(source)
        wugs = ["w ũ ɡ", "t a s"] if " " in model.training[0]["base"] else ["wũɡ", "tas"]
        return [
            (unicodedata.normalize("NFC", r["derivative"]).replace(" ", ""), r["probability"])
            for r in model.predict(wugs)
        ]

    assert predictions(SAME_LEXICON[variant]) == predictions(UNSPACED)


def test_the_locale_changes_nothing(tmp_path):
    (tmp_path / "pairs.csv").write_text(delimited(UNSPACED, ","), encoding="utf-8")
    (tmp_path / "wugs.txt").write_text("wũɡ\n", encoding="utf-8")
    ascii_ = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    usual, other = (
        run("learn", "pairs.csv", "--wugs", "wugs.txt", cwd=tmp_path, env=env).stdout
        for env in ({}, ascii_)
    )
    assert "wũɡz" in usual
    assert usual == other


def test_an_invisible_character_is_removed_with_a_notice():
    model = sublex.learn(file("kat\tkats\nma\u200bp\tmaps\n"))
    assert sizes(model) == [2]
    assert model.notices == ["pairs.tsv, row 2: removed an invisible zero width space (U+200B)."]


def test_another_encoding_is_named():
    legacy = file("käse\tkäsen\n", encoding="cp1252")
    with pytest.raises(SublexError, match=r"row 1.*--encoding"):
        sublex.learn(legacy)
    assert sublex.learn(legacy, encoding="windows-1252").training[0]["base"] == "käse"


@pytest.mark.parametrize("spelling", [False, True])
@pytest.mark.parametrize("rows", ["???,???? / ??,??", "k?t,k?ts / d?g,d?gz / map,maps"])
def test_letters_that_were_lost_in_saving(rows, spelling):
    with pytest.raises(SublexError, match=r"rows 1, 2: .* letters were lost in saving"):
        sublex.learn(csv(rows), spelling=spelling)


def test_the_row_names_of_r():
    table = file('"singular"\t"plural"\n"1"\t"kat"\t"kats"\n"2"\t"map"\t"maps"\n')
    assert trained(sublex.learn(table)) == {("kat", "kats"), ("map", "maps")}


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


def test_arrows_part_a_pair():
    assert spelled_pairs(PLURALS.replace("\t", " → ")) == spelled_pairs(PLURALS)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f"])
def test_thousands_parted_by_a_fixed_space(space):
    table = csv(f"base;derivative;count / lif;lifs;1{space}500 / lif;livz;500")
    assert [row.weight for row in sublex.learn(table).learned.training] == [0.75, 0.25]
