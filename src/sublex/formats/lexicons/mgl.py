"""The Minimal Generalization Learner's `.in` files."""

from dataclasses import replace

from sublex.errors import InputError
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.sheets import Row, Sheet

_SECTIONS = ("morphological categories:", "input forms:", "test forms:", "illicit sequences:")


def sections(sheet: Sheet) -> dict[str, list[Row]]:
    """The rows under each heading, or nothing if this is no MGL file."""
    headed: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for row in sheet.rows:
        if row.cell(0).lower() in _SECTIONS:
            rows = headed[row.cell(0).lower()] = []
        elif not (row is sheet.rows[-1] and row.cell(0) == "end"):
            rows.append(row)
    return headed if "input forms:" in headed else {}


def input_forms(sheet: Sheet, headed: dict[str, list[Row]]) -> InputTable:
    if headed.get("illicit sequences:"):
        sheet.notices.append(
            f"{sheet.name}: the illicit sequences are not used. Write them as constraints, "
            "if you need them."
        )
    if not headed["input forms:"]:
        raise InputError(f'{sheet.name} has no pairs under "Input forms:". Add some.')
    header = ["base", "derivative", "frequency", "base gloss", "derivative gloss", "notes"]
    return InputTable(replace(sheet, typed=False), header, headed["input forms:"])


def test_forms(sheet: Sheet, headed: dict[str, list[Row]]) -> InputTable:
    return InputTable(sheet, [], headed.get("test forms:", []))
