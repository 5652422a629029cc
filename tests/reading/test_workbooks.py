"""Workbooks are read as their users see them."""

import io

import pytest
from helpers import run, trained
from samples import MODEL, ROWS
from xlsxwriter import Workbook

import sublex
from sublex import SublexError
from sublex.api import Source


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


def test_a_heading_merged_across_columns_is_no_pair():
    def fill(opened):
        write(opened.add_worksheet(), [("sg", "pl"), *ROWS]).merge_range("A11:B11", "sibilants")

    with pytest.raises(SublexError, match="row 11: the base or the derivative is missing"):
        sublex.learn(book(fill))
    assert trained(sublex.learn(book(fill), skip_incomplete=True)) == set(ROWS)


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
