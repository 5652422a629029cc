"""Linguists' files, as they are."""

import io
import json
import unicodedata
from importlib.util import find_spec

import pandas as pd
import pytest
from helpers import DATA, best, chances, file, lexicon, needs_data, operations, pairs, run, sizes
from hypothesis import given
from hypothesis import strategies as st

import sublex
from sublex import SublexError
from sublex.api import Source
from sublex.formats.output import workbook
from sublex.phonology.chart import specified
from sublex.phonology.ipa import DIACRITICS, ipa_chart
from sublex.phonology.splitting import Splitter

SPACED = [
    ("k a t", "k a t s"), ("m ẽ p", "m ẽ p s"), ("kʷ iː k", "kʷ iː k s"), ("d o ɡ", "d o ɡ z"),
    ("b aɪ̯ d", "b aɪ̯ d z"), ("p ũ n", "p ũ n z"), ("m a t͡ʃ", "m a t͡ʃ i z"), ("r o z", "r o z i z"),
]  # fmt: skip
UNSPACED = [tuple(word.replace(" ", "") for word in row) for row in SPACED]


def text(rows, delimiter="\t", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def segments(word, **options):
    row = sublex.check([("base", "derivative"), (word, word)], kind="pairs", **options).tables()[
        "segmentations"
    ][0]
    return row["base"].split(" · ")


def spreadsheet(rows, engine):
    data = io.BytesIO()
    pd.DataFrame(rows).to_excel(data, header=False, index=False, engine=engine)
    return Source("pairs", data.getvalue())


HEADED = [("Singular", "Plural"), *UNSPACED]
SAME_LEXICON = {
    "spaced TSV": file(text(SPACED)),
    "CSV": file(text(UNSPACED, ",")),
    "semicolons": file(text([(*row, "1,0") for row in UNSPACED], ";")),
    "quoted": file(text([[f'"{cell}"' for cell in row] for row in HEADED], ",")),
    "CRLF": file(text(HEADED, end="\r\n")),
    "CR": file(text(SPACED, end="\r")),
    "BOM": file(text(HEADED), encoding="utf-8-sig"),
    "UTF-16": file(text(HEADED), encoding="utf-16"),
    "NFD": file(unicodedata.normalize("NFD", text(UNSPACED))),
    "title and gaps": file("Nouns from the field trip\n\n" + text(HEADED, " \t ", "\n\t\n")),
    "other order": file(
        text(
            [
                ("ID", "gloss", "PLURAL", "singular"),
                *((str(i), "x", d, b) for i, (b, d) in enumerate(UNSPACED)),
            ]
        )
    ),
    "unknown header": file(text([("Enkel", "Meer"), *SPACED])),
    "two words a line": file(text(UNSPACED, " ")),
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
    (tmp_path / "pairs.csv").write_text(text(UNSPACED, ","), encoding="utf-8")
    (tmp_path / "wugs.txt").write_text("wũɡ\n", encoding="utf-8")
    ascii_ = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    usual, other = (
        run("learn", "pairs.csv", "--wugs", "wugs.txt", cwd=tmp_path, env=env).stdout
        for env in ({}, ascii_)
    )
    assert "wũɡz" in usual
    assert usual == other


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("d͡zaka", "d͡z a k a"),
        ("kʷa", "kʷ a"),
        ("tʲa", "tʲ a"),
        ("pʰa", "pʰ a"),
        ("ʧaːt", "ʧ aː t"),
        ("baɪ̯t", "b aɪ̯ t"),
        ("ⁿdaᵐba", "ⁿd a ᵐb a"),
        ("atta", "a t t a"),
        ("ta.ma-k", "t a m a - k"),
        ("ˈstoma", "s t ˈo m a"),
        ("man⁵⁵ta˧", "m a⁵⁵ n t a˧"),
        ("mǎ", "m ǎ"),
        ("k'at'a", "k' a t' a"),
        ("[kat]", "k a t"),
        ("bɚd", "b ɚ d"),
    ],
)
def test_splitting(word, expected):
    assert segments(word) == expected.split()


@pytest.mark.parametrize(
    ("one", "other"), [("gogo", "ɡoɡo"), ("ʧa", "t͡ʃa"), ("a:t", "aːt"), ("tˁa", "tˤa")]
)
def test_look_alikes_are_one_segment_and_keep_their_spelling(one, other):
    model = sublex.learn([(one, other + "s"), (other, one + "s")])
    assert operations(model) == ["add [s] at the right edge"]
    assert best(model, [f"m{one}", f"m{other}"]) == {
        f"m{one}": f"m{one}s",
        f"m{other}": f"m{other}s",
    }


def test_a_precomposed_accent_is_no_change():
    assert operations(sublex.learn([("pé", "pe\u0301s")])) == ["add [s] at the right edge"]


def test_a_stress_mark_belongs_to_the_nucleus():
    model = sublex.learn([("ˈtoma", "toˈma")])
    assert "stress" in operations(model)[0]
    assert best(model, ["ˈpiku"]) == {"ˈpiku": "piˈku"}


def test_dots_and_stress_marks_follow_the_users_habits():
    model = sublex.learn(pairs("təl.ˈsɛp təl.ˈsɛ.pən, məs.ˈpɪt məs.ˈpɪ.tən, ˈkat ˈka.tən"))
    assert operations(model) == ["add [ən] at the right edge"]
    assert best(model, ["dəf.ˈsɔk", "ə.ˈstɔmp"]) == {
        "dəf.ˈsɔk": "dəf.ˈsɔ.kən",
        "ə.ˈstɔmp": "ə.ˈstɔm.pən",
    }


def test_declared_segments_and_inventories():
    table = file("\tsyll\tnasal\tdorsal\nn\t-\t+\t-\ng\t-\t-\t+\nng\t-\t+\t+\na\t+\t-\t0\n")
    assert (
        segments("nganga", features=table)
        == segments("nganga", segments="ng")
        == ["ng", "a", "ng", "a"]
    )


def test_words_of_one_segment():
    assert sizes(sublex.learn(file("a\to\ni\tu\n"), mutation="segmental")) == [1, 1]


def test_words_that_look_like_missing_values():
    model = sublex.learn(file("nan\tnanz\nnull\tnullz\nNA\tNAs\n"), spelling=True)
    assert sorted(row["base"] for row in model.training if row["sublexicon"]) == [
        "NA",
        "nan",
        "null",
    ]


@pytest.mark.parametrize(
    "first", ["sing\tsang", "present\tpresented", "form\tformed", "past\tpasted"]
)
def test_a_word_that_could_name_a_column_is_still_a_word(first):
    model = sublex.learn(file(f"{first}\nwalk\twalked\n"), spelling=True, wugs=file("wug\nblick\n"))
    assert len(model.training) == 2
    assert len(model.wugs) == 2


def test_an_invisible_character_is_removed_with_a_notice():
    model = sublex.learn(file("kat\tkats\nma\u200bp\tmaps\n"))
    assert sizes(model) == [2]
    assert model.notices == ["pairs.tsv, row 2: removed an invisible zero width space (U+200B)."]


FEATURES = "symbol\tIPA\tsyllabic\tvoice\np\tp\t-\t-\nr\tr\t-\t+\nɾ\tɾ\t-\t+\na\ta\t+\t+\n"


def test_all_unknown_symbols_are_named_at_once():
    with pytest.raises(SublexError) as caught:
        sublex.learn(file("pa\tpar\npaʘ\tpaʘr\nʘaŋ\tpa\n"), features=file(FEATURES))
    assert 'row 3: no features are known for "ŋ" (U+014B)' in str(caught.value)
    assert 'rows 2, 3: no features are known for "ʘ" (U+0298). Correct it, or add it' in str(
        caught.value
    )


def test_a_short_feature_row_is_named():
    with pytest.raises(SublexError, match=r"f.txt, row 6"):
        sublex.learn(pairs("pa par"), features=file(FEATURES + "t\tt\t-\n", "f.txt"))


def test_segments_with_equal_features_stay_distinct():
    model = sublex.learn(pairs("para paɾa"), features=file(FEATURES))
    assert "r and ɾ have the same features" in model.notices[0]
    assert best(model, ["rara"]) == {"rara": "raɾa"}


def test_a_feature_change_picks_the_segment_that_the_language_uses():
    table = (
        "\tsyl\tvoice\tlab\np\t-\t-\t+\nb\t-\t+\t+\nt\t-\t-\t-\nd\t-\t+\t-\nɖ\t-\t+\t-\n"
        "a\t+\t+\t-\n"
    )
    model = sublex.learn(pairs("ɖap ɖaba, tap taba"), features=file(table))
    assert best(model, ["pat"]) == {"pat": "paɖa"}


def test_distinct_ipa_segments_have_distinct_features():
    chart = ipa_chart()
    marked = [(letter, mark) for letter in chart.rows for mark in DIACRITICS if mark not in letter]
    symbols = {*chart.rows, *(chart.symbol(letter + mark) for letter, mark in marked)}
    symbols |= {"aɪ̯", "aʊ̯", "ˈa", "ˌa", "a1", "a5", "a\u0301", "ⁿd", "k͡s", "t͡x"}
    assert len({specified(chart.features(symbol)) for symbol in symbols}) == len(symbols)


def test_arpabet_needs_no_table():
    model = sublex.learn(
        [
            ("K AE1 T", "K AE1 T S"),
            ("D AO1 G", "D AO1 G Z"),
            ("M AE1 P", "M AE1 P S"),
            ("B IY1", "B IY1 Z"),
        ]
    )
    assert best(model, ["W AH1 G", "B L IH1 K"]) == {
        "W AH1 G": "W AH1 G Z",
        "B L IH1 K": "B L IH1 K S",
    }
    assert len(model.violators("*[+stress,+long]")) == 2


def test_spelling_in_any_script_keeps_its_case():
    rows = pairs(
        "Стол Столы, завод заводы, билет билеты, Книга Книги, рука руки, нога ноги, салат салаты"
    )
    with pytest.raises(SublexError, match=r"does not look like IPA.*--spelling"):
        sublex.learn(rows)
    assert best(sublex.learn(rows, spelling=True), ["Бузот", "Тука"]) == {
        "Бузот": "Бузоты",
        "Тука": "Туки",
    }
    nuclei = sublex.check(rows, spelling=True).tables()["inventory"][0]["segments, with counts"]
    assert {item[0] for item in nuclei.split(", ")} == set("аоиыеу")


def test_another_encoding_is_named():
    legacy = file("käse\tkäsen\n", encoding="cp1252")
    with pytest.raises(SublexError, match=r"row 1.*--encoding"):
        sublex.learn(legacy)
    assert sublex.learn(legacy, encoding="windows-1252").training[0]["base"] == "käse"


def test_columns_by_name_or_number_and_others_carried_through():
    table = file("meaning\tA\tB\tnote\ncat\tkat\tkats\t=1+1\n")
    for columns in ({"base": "a", "derivative": "B"}, {"base": 2, "derivative": 3}):
        model = sublex.learn(table, **columns, wugs=file("base\tderivative\titem\nwug\twugz\t7\n"))
        assert (model.training[0]["meaning"], model.training[0]["note"]) == ("cat", "=1+1")
        assert (model.predictions[0]["attested"], model.predictions[0]["item"]) == ("wugz", "7")
    with pytest.raises(SublexError, match=r'no column "C"\. Its columns are: meaning, A, B, note'):
        sublex.learn(table, base="C")


@pytest.mark.parametrize(
    ("name", "values", "weights"),
    [
        ("probability", "0,75 0,25 1", [0.75, 0.25, 1]),
        ("count", "30 10 500", [0.75, 0.25, 1]),
        ("frequency", "30 10 500", [1, 1, 1]),
    ],
)
def test_probabilities_counts_and_frequencies(name, values, weights):
    rows = zip(["lif;lifs", "lif;livz", "tap;taps"], values.split(), strict=True)
    model = sublex.learn(file(f"base;derivative;{name}\n" + text(rows, ";")))
    assert [row.weight for row in model.learned.training] == weights


def test_an_incomplete_row_is_never_dropped_silently():
    table = "kat\tkats\nmap\t\nsand\t—\n"
    with pytest.raises(SublexError, match="row 2: the base or the derivative is missing"):
        sublex.learn(file(table))
    model = sublex.learn(file(table), skip_incomplete=True)
    assert [row["reason"] for row in model.training] == [
        "",
        "a form is missing",
        "a form is missing",
    ]


@pytest.mark.parametrize(("lexicon_", "wug"), [(SPACED, "wug"), (UNSPACED, "w u g")])
def test_wugs_must_be_spaced_like_the_lexicon(lexicon_, wug):
    with pytest.raises(SublexError, match="spaces between"):
        sublex.learn(lexicon_, wugs=[wug])


UNIMORPH = (
    "kat\tkat\tN;NOM;SG\nkat\tkati\tN;PL;NOM\nmur\tmur\tN;SG;NOM\nmur\tmuri\tN;NOM;PL\n"
    "mur\tmuri\tN;NOM;PL\n"
)


def test_unimorph():
    assert sizes(sublex.learn(file(UNIMORPH), cells=("N;NOM;SG", "N;NOM;PL"))) == [2]
    assert sizes(sublex.learn(file(UNIMORPH), cells=("lemma", "PL"))) == [2]
    with pytest.raises(
        SublexError,
        match=r"--cells FROM TO, .* Its cells are: N;NOM;PL \(3\), N;NOM;SG \(2\)",
    ):
        sublex.learn(file(UNIMORPH))


def test_paralex(tmp_path):
    forms = (
        "form_id,lexeme,cell,phon_form\n1,a,sg,p a\n2,a,pl,p aː\n3,a,pl,p a p\n4,b,sg,a p\n"
        "5,b,pl,#DEF#\n"
    )
    (tmp_path / "forms.csv").write_text(forms, encoding="utf-8")
    (tmp_path / "sounds.csv").write_text(
        "sound_id,tier,syllabic,round\np,segmental,0,\na,segmental,1,0\nː,length,,\n",
        encoding="utf-8",
    )
    package = tmp_path / "x.package.json"
    package.write_text(
        json.dumps({"resources": [{"name": n, "path": f"{n}.csv"} for n in ("forms", "sounds")]})
    )
    model = sublex.learn(package, cells=("sg", "pl"))
    assert [(row.derivative, row.weight) for row in model.learned.training] == [
        ("#DEF#", None),
        ("p a p", 0.5),
        ("p aː", 0.5),
    ]
    assert [len(model.violators(f"base: *#[{value}round]")) for value in "0-"] == [2, 0]


def test_cldf():
    forms = file(
        "ID,Language_ID,Parameter_ID,Form,Segments,Number\n1,x,dog,cun,k u n,sg\n"
        "2,x,dog,cuni,k u n i,pl\n3,y,dog,bo,b o,sg\n"
    )
    with pytest.raises(SublexError, match="--lexeme, --cell and --form"):
        sublex.learn(forms)
    assert operations(sublex.learn(forms, cell="Number", cells=("sg", "pl"))) == [
        "add [i] at the right edge"
    ]


def test_mgl(tmp_path):
    (tmp_path / "x.in").write_text(
        "A title\nMorphological categories:\n\tA\tB\nInput forms:\nCa\tCat\t90\tx\ty\n"
        "taC\ttaCt\t2\nTest forms:\naC\nIllicit sequences:\nend\n"
    )
    (tmp_path / "x.fea").write_text(
        "ASCII\tSeg.\tsyllabic\tstrident\n\t\tsyl\tstr\n67\tC\t0\t1\n116\tt\t0\t0\n97\ta\t1\t-1\n"
    )
    model = sublex.learn(tmp_path / "x.in")
    assert model.predictions[0]["derivative"] == "aCt"
    assert len(model.violators("*[0strident][+strident]")) == 1


def test_check_shows_everything_at_once(tmp_path):
    (tmp_path / "p.csv").write_text(
        "singular,plural,count\nkat,kats,1\nkat,katz,many\nkat,kats,2\nmap,,1\nKup,kups,1\n"
    )
    done = run("check", tmp_path / "p.csv")
    assert done.returncode == 1
    assert all(f"p.csv, row {row}:" in done.stderr for row in (3, 5, 6))
    assert all(part in done.stdout for part in ("k · a · t", "Inventory", "Duplicates", "2, 4"))


@pytest.mark.parametrize(
    ("content", "headline"),
    [
        ("wug\nblik\n", "2 words"),
        (FEATURES, "A feature table"),
        ("\t\t\tA\nx\ty\t1\t1\n", "Tableaux"),
    ],
)
def test_check_knows_other_files(content, headline):
    assert sublex.check(file(content)).headline.startswith(headline)


@given(st.text(max_size=30), st.booleans())
def test_splitting_loses_no_symbol(word, spelling):
    def letters(text):
        return sorted(unicodedata.normalize("NFD", text))

    assert letters("".join(Splitter(spelling=spelling, segments=("ng",)).split(word))) == letters(
        word
    )


onsets = st.sampled_from(["t", "kʷ", "t͡ʃ", "ʧ", "g", "ⁿd", "pl", "st", "s"])
rhymes = st.sampled_from(["a", "aː", "ẽ", "aɪ̯", "on", "ú", "im"])
typed_words = st.lists(
    st.tuples(
        st.sampled_from(["", "", "ˈ", "ˌ"]), onsets, rhymes, st.sampled_from(["", "", "⁵⁵"])
    ).map("".join),
    min_size=1,
    max_size=4,
)


@given(st.lists(typed_words, min_size=2, max_size=5), st.sampled_from(["", ".", "-"]))
def test_written_forms_read_back_the_same(words, joint):
    texts = [joint.join(word) for word in words]
    own = sublex.learn(
        [("base", "derivative"), *zip(texts, texts, strict=True)]
    ).learned.transcription
    for word in [*map(own.read, texts), own.read(texts[0]) + own.read(texts[1])]:
        assert own.read(own.write([word])[0]) == word


@needs_data
def test_english_plural_without_its_feature_table():
    assert (
        chances(sublex.learn(lexicon("english_plural")["pairs"], min_size=10), "W AH1 G")[
            "W AH1 G Z"
        ]
        > 0.95
    )


@needs_data
@pytest.mark.parametrize(
    ("path", "options", "operation"),
    [
        (
            "paradigms/LatInfLexi1.1-nouns.csv",
            {"cell": "PoSTag:features", "form": "form_IPA", "cells": ("Nom+Sing", "Gen+Sing")},
            "replace the ending [um] with [iː]",
        ),
        (
            "paradigms/unimorph_tgl",
            {"cells": ("V;NFIN", "V;IPFV;AGFOC"), "spelling": True},
            "a copy of",
        ),
        ("paradigms/xty.trn", {"cells": ("V;IRR", "V;IPFV")}, "[tone=4]"),
        ("paradigms/ctp.trn", {"cells": ("V;PFV;3", "V;HAB;3")}, "[tone="),
        ("mgl/CELEXFull_unicode_nostress.in", {}, "add [d] at the right edge"),
    ],
)
def test_the_fields_formats(path, options, operation):
    assert operation in " ".join(operations(sublex.learn(DATA / path, **options))[:6])


PLURALS = "cat\tcats\nmap\tmaps\ndog\tdogs\nbook\tbooks\npin\tpins\n"


def trained(text):
    return {tuple(row[:2]) for row in sublex.learn(file(text), spelling=True).training.rows}


@pytest.mark.parametrize("first", [("Berlin", "Berlins"), ("source", "sourcing")])
def test_a_first_pair_is_not_taken_for_a_header(first):
    assert first in trained("\t".join(first) + "\n" + PLURALS)


def test_variants_in_one_cell_are_two_pairs():
    assert {("roof", "roofs"), ("roof", "rooves")} < trained(PLURALS + "roof\troofs/rooves\n")


def test_arrows_part_a_pair():
    assert trained(PLURALS.replace("\t", " → ")) == trained(PLURALS)


def test_bare_suffixes_are_refused():
    with pytest.raises(SublexError, match="bare suffixes"):
        trained("cat\t-s\nbox\t-es\ndog\t-s\n")


def test_a_short_list_has_the_right_vowels():
    rows = pairs("cat cats, fly flies, bird birds, book books, myth myths, lamp lamps, gym gyms")
    nuclei = sublex.check(rows, spelling=True).tables()["inventory"][0]["segments, with counts"]
    assert {item[0] for item in nuclei.split(", ")} == set("aeioy")
