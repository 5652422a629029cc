"""Reading tableaux from OTSoft, maxent.ot, HGR and Praat files, and writing OTSoft's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array
from sublex.errors import InputError, listing, place, suggestion
from sublex.families import IO, MARKEDNESS, OO
from sublex.formats.names import NAMES, plain
from sublex.formats.praat import is_praat, read_praat
from sublex.formats.rows import Row, Sheet, is_workbook, parse_number, read_sheet
from sublex.formats.source import Source
from sublex.grammars.tableaux import Tableaux, split_morphemes

_FAMILIES = {
    "markedness": MARKEDNESS,
    "m": MARKEDNESS,
    "io": IO,
    "f": IO,
    "faithfulness": IO,
    "oo": OO,
}
_FAITHFUL = re.compile(
    r"ide|fai|id[-_ (\[]|max|dep|map|\*ma|f:|.*(?<![a-z])(?-i:IO)(?![a-z])", re.IGNORECASE
)
_OUTPUT_OUTPUT = re.compile(r"(?<![A-Z])OO(?![A-Za-z])|[-_\]]oo(?![a-z])")
_ROLES = {
    "input": ("input", "ur"),
    "candidate": ("candidate", "output", "candidates"),
    "count": (
        "frequency",
        "freq",
        "count",
        "counts",
        "probability",
        "prob",
        "obsprob",
        "observed",
        "winner",
        "optimal",
    ),
    "scale": ("tabprob",),
    "morphemes": ("morpheme", "morphemes"),
}
_WINNER_MARKS = ("☞", "x", "w", "yes", "true", "→", "✓")


class TableauxOptions(NamedTuple):
    encoding: str = "utf-8"
    sheet: str | None = None
    winners: Source | None = None  # Praat's PairDistribution
    distribution: str | None = None
    families: Mapping[str, str] = {}


@dataclass
class TableauxReading:
    tableaux: Tableaux
    inferred: list[str]  # the constraints whose family was guessed from the name
    notices: list[str]


def read_tableaux(source: Source, options: TableauxOptions) -> TableauxReading:
    notices: list[str] = []
    declared: dict[str, str] = {}
    if not is_workbook(source) and is_praat(source.text(options.encoding)):
        tableaux = read_praat(
            source, options.winners, options.distribution, options.encoding, notices
        )
    else:
        sheet = read_sheet(source, options.encoding, options.sheet)
        tableaux, notices = _from_sheet(sheet, declared), sheet.notices
    names = tableaux.constraints
    if len(set(names)) < len(names):
        twice = sorted({name for name in names if names.count(name) > 1})
        raise InputError(f"{source.name} has two constraints named {listing(twice)}. Rename one.")
    if not tableaux.counts.any():
        raise InputError(
            f"{source.name} marks no winner. Put 1, or a count, in the third column of each winner."
        )
    declared = {
        name: _FAMILIES[match[1].lower()]
        for name in names
        if (match := re.match("(M|IO|OO):", name))
    } | declared
    declared |= {name: _family(name, family, names) for name, family in options.families.items()}
    families = [declared.get(name) or _guess_family(name) for name in names]
    inferred = [name for name in names if name not in declared]
    return TableauxReading(replace(tableaux, families=families), inferred, notices)


def _guess_family(name: str) -> str:
    return OO if _OUTPUT_OUTPUT.search(name) else IO if _FAITHFUL.match(name) else MARKEDNESS


def _family(name: str, family: str, names: Sequence[str]) -> str:
    if name not in names:
        raise InputError(f'There is no constraint "{name}". {suggestion(name, names)}')
    if family.lower() not in _FAMILIES:
        raise InputError(f'"{family}" is not a family. For {name}, write markedness, IO or OO.')
    return _FAMILIES[family.lower()]


class _Header(NamedTuple):
    first: int  # the column of inputs
    candidates: int
    counts: int
    scale: int | None  # HGR's weight for a whole tableau
    morphemes: int | None
    constraints: dict[int, str]
    row: Row


def _header(sheet: Sheet) -> tuple[_Header, list[Row]]:
    first = min(next(i for i, cell in enumerate(row.cells) if cell) for row in sheet.rows)
    at = next((i for i, row in enumerate(sheet.rows) if any(row.cells[first + 3 :])), None)
    if at is None:
        raise InputError(
            f"{sheet.name} has no constraints. The columns are input, candidate, frequency, "
            "then one for each constraint."
        )
    if at:
        sheet.notices.append(
            f"{place(sheet.name, *(r.number for r in sheet.rows[:at]))}: skipped as a title."
        )
    row, *rows = sheet.rows[at:]
    return _roles(sheet, row, first), rows


def _roles(sheet: Sheet, row: Row, margin: int) -> _Header:
    """Columns go by their names. Without those, the first three are input, candidate and count."""
    keys, where = [plain(cell) for cell in row.cells], place(sheet.name, row.number)
    named = {
        role: next((keys.index(n) for n in own if n in keys), None) for role, own in _ROLES.items()
    }
    remarks = (i for i, key in enumerate(keys) if key in (*NAMES["remark"], "harmony"))
    others = {*named.values(), *remarks}
    free = (i for i in count(margin) if i not in others)
    inputs, candidates, counts = (
        next(free) if (i := named[r]) is None else i for r in ("input", "candidate", "count")
    )
    names = {
        i: " ".join(n.split())
        for i, n in enumerate(row.cells)
        if n and i not in {*others, inputs, candidates, counts}
    }
    if all(parse_number(name) is not None or not name.strip("*!") for name in names.values()):
        raise InputError(f"{where}: the constraints' names are missing. Add a header row.")
    if row.cell(counts) and named["count"] is None:
        raise InputError(
            f'{where}: "{row.cells[counts]}" stands where the winners are marked. '
            "Add a column named frequency."
        )
    return _Header(inputs, candidates, counts, named["scale"], named["morphemes"], names, row)


def _from_sheet(sheet: Sheet, declared: dict[str, str]) -> Tableaux:
    header, rows = _header(sheet)
    names = list(header.constraints.values())
    while rows and _is_heading(rows[0], header):
        cells = {name: cell for i, name in header.constraints.items() if (cell := rows[0].cell(i))}
        if rows.pop(0).cell(header.first) or {*map(str.lower, cells.values())} <= _FAMILIES.keys():
            declared |= {name: _family(name, cell, names) for name, cell in cells.items()}
    if problems := list(_problems(sheet, header, rows)):
        raise InputError(*problems)
    starts = list(_starts(header, rows))
    sizes = np.diff([*starts, len(rows)])
    counts = np.array([_count(sheet, row, header.counts) for row in rows])
    if header.scale is not None:
        counts *= np.repeat([sheet.number(rows[i], header.scale) for i in starts], sizes)
    return Tableaux(
        constraints=names,
        families=[],
        inputs=[rows[i].cells[header.first] for i in starts],
        candidates=[row.cell(header.candidates) for row in rows],
        tableau=np.repeat(np.arange(len(starts)), sizes),
        counts=counts,
        violations=_violations(sheet, header, rows),
        morphemes=None
        if header.morphemes is None
        else [split_morphemes(rows[i].cell(header.morphemes)) for i in starts],
    )


def _is_heading(row: Row, header: _Header) -> bool:
    """A row of abbreviations, or of the constraints' families."""
    return plain(row.cell(header.first)) in ("", "family") and not row.cell(header.candidates)


def _problems(sheet: Sheet, header: _Header, rows: list[Row]) -> Iterator[str]:
    if not rows or not rows[0].cell(header.first):
        yield (
            f"{place(sheet.name, *(r.number for r in rows[:1]))}: "
            "the first tableau needs an input and a candidate."
        )
    if blank := [row.number for row in rows if not row.cell(header.candidates)]:
        yield (
            f"{place(sheet.name, *blank)}: the candidate is missing. Write one, such as ∅, "
            "or delete the row."
        )
    named = {header.first, header.candidates, header.counts}
    for column in range(max((len(row.cells) for row in rows), default=0)):
        if column in named or header.row.cell(column):
            continue
        if stray := [row.number for row in rows if row.cell(column)]:
            yield (
                f"{place(sheet.name, *stray)}: column {column + 1} has no constraint's name. "
                "Add it to the header."
            )


def _starts(header: _Header, rows: list[Row]) -> Iterator[int]:
    """Every filled input cell starts a tableau, unless all are filled. Then a tableau ends
    where its input changes or a candidate repeats."""
    if not all(row.cell(header.first) for row in rows):
        yield from (i for i, row in enumerate(rows) if row.cell(header.first))
        return
    word, morphemes, seen = None, "", set[str]()
    for i, row in enumerate(rows):
        candidate, own = row.cells[header.candidates], row.cell(header.morphemes)
        if row.cells[header.first] != word or candidate in seen or own not in ("", morphemes):
            word, morphemes, seen = row.cells[header.first], own, set()
            yield i
        seen.add(candidate)


def _count(sheet: Sheet, row: Row, column: int) -> float:
    cell = row.cell(column).lower()
    if cell in ("", "0", "no", "false", "1", *_WINNER_MARKS):
        return float(cell == "1" or cell in _WINNER_MARKS)
    return sheet.amount(row, column)


class _Marks(dict[str, float]):
    """Reads "2", "**" and "*!*" alike. What is none of these is not a number."""

    def __missing__(self, cell: str) -> float:
        text = cell.replace("!", "").replace(" ", "").strip("✓✔")
        value = len(text) if set(text) <= {"*"} else parse_number(text)
        return self.setdefault(cell, np.nan if value is None else value)


def _violations(sheet: Sheet, header: _Header, rows: list[Row]) -> Array:
    columns = list(header.constraints)
    padding, pick = [""] * (columns[-1] + 1), itemgetter(columns[0], *columns)
    cells = chain.from_iterable(pick(row.cells + padding) for row in rows)
    marks = np.fromiter(map(_Marks().__getitem__, cells), float).reshape(len(rows), -1)[:, 1:]
    if len(bad := np.argwhere(np.isnan(marks))):
        raise InputError(
            *(
                (
                    f'{place(sheet.name, rows[r].number)}: "{rows[r].cell(columns[c])}" is not a '
                    "number of violations. Write digits or asterisks."
                )
                for r, c in bad[:100].tolist()
            )
        )
    if marks.min() < 0 == marks.max(initial=0):
        sheet.notices.append(f"{sheet.name}: negative numbers are read as violations.")
        marks = np.abs(marks)
    whole = np.abs(marks).max() < 2**14 and (marks == marks.round()).all()
    return marks.astype(np.int16) if whole else marks


def otsoft_rows(tableaux: Tableaux) -> Iterator[list[str]]:
    yield from [["", "", "", *tableaux.constraints]] * 2
    starts = dict(zip(tableaux.runs.starts.tolist(), tableaux.inputs, strict=True))
    for i, (candidate, marks) in enumerate(
        zip(tableaux.candidates, tableaux.violations.tolist(), strict=True)
    ):
        yield [
            starts.get(i, ""),
            candidate,
            *(f"{n:.12g}" if n else "" for n in (tableaux.counts[i], *marks)),
        ]
