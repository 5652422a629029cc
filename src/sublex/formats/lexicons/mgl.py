"""The Minimal Generalization Learner's `.in` files."""

from dataclasses import replace

from sublex.errors import InputError
from sublex.formats.tables.sheets import Row, Sheet
from sublex.formats.tables.table import InputTable

_SECTIONS = ("morphological categories:", "input forms:", "test forms:", "illicit sequences:")


def sections(sheet: Sheet) -> dict[str, list[Row]]:
    """The rows under each heading, or nothing if this is no MGL file."""
    found: dict[str, list[Row]] = {}
    rows: list[Row] = []
    for row in sheet.rows:
        if row.cells[0].lower() in _SECTIONS:
            rows = found[row.cells[0].lower()] = []
        elif not (row is sheet.rows[-1] and row.cells[0] == "end"):
            rows.append(row)
    return found if "input forms:" in found else {}


def input_forms(sheet: Sheet, found: dict[str, list[Row]]) -> InputTable:
    if found.get("illicit sequences:"):
        sheet.notices.append(
            f"{sheet.name}: the illicit sequences are not used. Write them as constraints, "
            "if you need them."
        )
    if not found["input forms:"]:
        raise InputError(f'{sheet.name} has no pairs under "Input forms:". Add some.')
    header = ["base", "derivative", "frequency", "base gloss", "derivative gloss", "notes"]
    return InputTable(replace(sheet, typed=False), header, found["input forms:"])


def test_forms(sheet: Sheet, found: dict[str, list[Row]]) -> InputTable:
    return InputTable(sheet, [], found.get("test forms:", []))
