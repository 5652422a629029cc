"""Which column holds what: it is stated, and asked where it is unclear."""

import json

import pytest
from helpers import csv, file, run, trained
from samples import MODEL

import sublex
from sublex import SublexError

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
    report = (tmp_path / "o/report.html").read_text(encoding="utf-8")
    assert lexicon in report.replace("<em>", "`").replace("</em>", "`")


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
    ("table", "line"),
    [
        ("word,singular,plural / cat,kat,kats / map,map,maps", "`singular` to `plural`; `word`"),
        ("sg,pl,pl2 / kat,kats,kativ / map,maps,", "`sg` to `pl`; `pl2`"),
    ],
)
def test_names_that_answer_each_other_are_the_pair(table, line):
    assert f"from {line} only carried through" in sublex.learn(csv(table)).read[0]


def test_columns_by_name_or_number_and_others_carried_through():
    table = file("meaning\tA\tB\tnote\ncat\tkat\tkats\t=1+1\n")
    for columns in ({"base": "a", "derivative": "B"}, {"base": 2, "derivative": 3}):
        model = sublex.learn(table, **columns, wugs=file("base\tderivative\titem\nwug\twugz\t7\n"))
        assert (model.training[0]["meaning"], model.training[0]["note"]) == ("cat", "=1+1")
        assert (model.predictions[0]["attested"], model.predictions[0]["item"]) == ("wugz", "7")
    with pytest.raises(SublexError, match=r'no column "C"\. Its columns are: meaning, A, B, note'):
        sublex.learn(table, base="C")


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
