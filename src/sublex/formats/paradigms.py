"""Long tables, with one form a row (UniMorph, Paralex, CLDF), into tables of pairs."""

import json
import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from sublex.errors import InputError, listing
from sublex.formats.columns import Table
from sublex.formats.layout import Layout
from sublex.formats.names import plain
from sublex.formats.rows import Row
from sublex.formats.source import Source

_MISSING = "#MISSING#"
GAPS = frozenset(("#DEF#", _MISSING, "-", "--", "–", "—", "n/a", "N/A"))  # there is no such form
LEMMA = "lemma"  # in UniMorph, the first column can serve as a cell


class Long(NamedTuple):
    lexeme: int
    cell: int
    form: int


def long_columns(table: Table, layout: Layout) -> Long | None:
    """The lexeme, cell and form columns, if this is a long table."""
    if not table.header and layout.cell is None:
        tags = table.values(2)
        unimorph = 2 * sum(bool(re.fullmatch(r"[A-Z.]+(;[^\s;]+)+", t)) for t in tags) > len(
            table.rows
        )
        several = (
            len({_tags(t) for t in tags}) > 1 and not layout.attributes and layout.base is None
        )
        return Long(0, 2, 1) if layout.cells or (unimorph and several) else None
    lexeme, cell, form = (table.find(role, getattr(layout, role)) for role in Long._fields)
    if lexeme is not None and cell is not None and form is not None and layout.base is None:
        return Long(lexeme, cell, form)
    is_cldf = {"languageid", "parameterid"} <= {*map(plain, table.header)} and layout.base is None
    if layout.cells or layout.cell or layout.lexeme or layout.form or is_cldf:
        raise InputError(
            f"{table.sheet.name} has one form a row. Name the columns that pair the forms with "
            f"--lexeme, --cell and --form. Its columns are: {listing(table.header, 20)}."
        )
    return None


def _tags(cell: str) -> frozenset[str]:
    return frozenset(tag.strip() for tag in cell.casefold().split(";"))


def _cell(wanted: str, counts: Counter[str], name: str) -> frozenset[str]:
    """The cell with these tags, or else the only one that has them among others."""

    def atoms(cell: str) -> set[str]:
        return set(re.split(r"[;:+.\s]+", cell.casefold()))

    cells = {_tags(cell) for cell in counts}
    wider = {_tags(cell) for cell in counts if atoms(wanted) <= atoms(cell)}
    if _tags(wanted) in cells or wanted == LEMMA:
        return _tags(wanted)
    if len(wider) == 1:
        return wider.pop()
    raise InputError(f'{name} has no single cell "{wanted}". {_available(counts)}')


def _available(counts: Counter[str]) -> str:
    spelled = {_tags(cell): cell for cell in sorted(counts, reverse=True)}
    totals: Counter[str] = Counter()
    for cell, count in counts.items():
        totals[spelled[_tags(cell)]] += count
    return f"Its cells are: {listing((f'{c} ({n:,})' for c, n in sorted(totals.items())), 100)}."


def pair_up(table: Table, columns: Long, layout: Layout) -> Table:
    """Variants of a lexeme share its weight. A missing cell becomes a gap."""
    counts = Counter(table.values(columns.cell))
    if layout.cells is None:
        raise InputError(
            f"{table.sheet.name} holds whole paradigms. Name two cells with --cells FROM TO. "
            f"{_available(counts)}"
        )
    sides = [_cell(cell, counts, table.sheet.name) for cell in layout.cells]
    tags = {cell: _tags(cell) for cell in counts}
    language = [
        i
        for i, name in enumerate(table.header)
        if plain(name) == "languageid" and i != columns.cell
    ]
    lexemes: dict[tuple[str, ...], tuple[dict[str, Row], dict[str, Row]]] = {}
    for row in table.rows:
        forms = lexemes.setdefault(tuple(map(row.cell, [columns.lexeme, *language])), ({}, {}))
        for side, own in zip(sides, forms, strict=True):
            if side == tags.get(row.cell(columns.cell)) and row.cell(columns.form):
                own.setdefault(row.cell(columns.form), row)
            elif side == {LEMMA} and side not in tags.values():
                own.setdefault(row.cell(columns.lexeme), row)
    carried = [i for i in range(len(table.header)) if i not in (columns.cell, columns.form)] or [
        columns.lexeme
    ]
    rows = []
    for bases, derivatives in (forms for forms in lexemes.values() if any(forms)):
        for base, derivative in product(bases or [_MISSING], derivatives or [_MISSING]):
            row = derivatives.get(derivative) or bases[base]
            weight = 1 / (max(len(bases), 1) * max(len(derivatives), 1))
            rows.append(Row(row.number, [base, derivative, repr(weight), *map(row.cell, carried)]))
    names = [table.header[i] for i in carried] if table.header else ["lexeme"]
    return Table(table.sheet, ["base", "derivative", "probability", *names], rows)


def paralex_tables(package: Source) -> tuple[Source, Source | None]:
    """The forms and the sounds that a Paralex package lists."""
    try:
        paths = {own["name"]: own["path"] for own in json.loads(package.text())["resources"]}
        forms, *parts = map(
            package.beside, [paths["forms"]] if isinstance(paths["forms"], str) else paths["forms"]
        )
        sounds = package.beside(paths["sounds"]) if "sounds" in paths else None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"{package.name} is not a Paralex package that lists a forms table."
        ) from None
    rest = b"".join(b"\n" + part.data.partition(b"\n")[2] for part in parts)
    return Source(forms.name, forms.data + rest, forms.path), sounds
