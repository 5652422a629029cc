"""Pairs from the formats of UniMorph, Paralex, CLDF and the Minimal Generalization Learner."""

import json

import pytest
from helpers import DATA, csv, file, needs_data, operations, said, sizes, trained

import sublex
from sublex import SublexError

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


def test_a_lexeme_without_the_cell_is_no_pair():
    table = file("walk\twalked\tV;PST\ntalk\ttalked\tV;PST\njump\tjumps\tV;PRS\n")
    model = sublex.learn(table, spelling=True, cells=("lemma", "V;PST"))
    assert "2 of 2 pairs" in model.headline
    assert "1 lexeme without a form in the cell V;PST: jump" in said(model)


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


def test_a_paralex_forms_table_is_found_by_its_columns(tmp_path):
    (tmp_path / "cells.csv").write_text("cell_id,label\nsg,singular\n")
    (tmp_path / "nouns.csv").write_text("lexeme,cell,phon_form\na,sg,p a\na,pl,p a n\n")
    listed = [{"name": name, "path": f"{name}.csv"} for name in ("cells", "nouns")]
    (tmp_path / "x.package.json").write_text(json.dumps({"resources": listed}))
    model = sublex.learn(tmp_path / "x.package.json", cells=("sg", "pl"))
    assert trained(model) == {("p a", "p a n")}


CLDF = "Language_ID,Parameter_ID,Form,Segments,Cell / "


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
