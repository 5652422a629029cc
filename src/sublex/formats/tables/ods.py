"""What the workbook library does not tell of an OpenDocument sheet: merged cells and errors."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

Address = tuple[int, int]  # of a cell: its row and column, from 0


def is_ods(data: bytes) -> bool:
    return data.startswith(b"PK") and "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()


def merges_and_errors(
    data: bytes, sheet: str
) -> tuple[list[tuple[Address, Address]], dict[Address, str]]:
    merges, errors = [], {}
    for (row, column), cell in _cells(data, sheet):
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height > 1 or width > 1:
            merges.append(((row, column), (row + height - 1, column + width - 1)))
        if cell.get(f"{_CALC}value-type") == "error":
            errors[row, column] = "".join(cell.itertext()).strip()
    return merges, errors


def _cells(data: bytes, sheet: str) -> Iterator[tuple[Address, ElementTree.Element]]:
    content = zipfile.ZipFile(io.BytesIO(data)).read("content.xml")
    if b'"error"' not in content and b"-spanned" not in content:
        return
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        if table.get(f"{_TABLE}name") != sheet:
            continue
        row = 0
        for cells in table.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in cells:
                yield (row, column), cell
                column += _number(cell, "columns-repeated")
            row += _number(cells, "rows-repeated")


def _number(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
