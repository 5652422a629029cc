"""Reading a-priori rankings: typed as `A >> B`, in OTSoft's table, or fixed in a Praat grammar."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError
from itertools import pairwise, product
from typing import NamedTuple

from sublex.errors import InputError, place, suggestion
from sublex.formats.source import Source
from sublex.formats.tableaux.families import constraint_name
from sublex.formats.tableaux.praat import is_praat_file, read_fixed_rankings
from sublex.formats.tables.names import plain
from sublex.formats.tables.sheets import Sheet, read_sheet
from sublex.formats.tables.workbooks import is_workbook
from sublex.grammars.a_priori import APriori, from_the_top

DOMINATES = re.compile(r">>|≫|»")
_COMMENT = re.compile(r"^\s*[#%]\s.*|(^|\s)//.*")
_NOT_MARKED = ("", "0", "no", "false")


class Stated(NamedTuple):
    where: str
    higher: str
    lower: str


def read_a_priori(
    sources: Iterable[Source],
    constraints: Sequence[str],
    abbreviations: Mapping[str, int],
    fixed: APriori,
    encoding: str,
) -> APriori:
    """The rankings of all the sources, together with those already `fixed`."""
    numbers = {constraint_name(name): number for name, number in abbreviations.items()}
    numbers |= {constraint_name(name): number for number, name in enumerate(constraints)}
    rankings, problems = list(fixed), []
    for source in sources:
        stated = list(_stated(source, numbers, encoding))
        if not stated:
            problems.append(f"{source.name} has no ranking. Write one on each line, as A >> B.")
        for where, higher, lower in stated:
            unknown = [name for name in (higher, lower) if constraint_name(name) not in numbers]
            problems += [
                f'{where}: there is no constraint "{name}". {suggestion(name, numbers)}'
                for name in unknown
            ]
            if not unknown:
                rankings.append((numbers[constraint_name(higher)], numbers[constraint_name(lower)]))
    if problems:
        raise InputError(*dict.fromkeys(problems))
    try:
        return from_the_top(rankings)
    except CycleError as error:
        _, cycle = error.args
        circle = " ≫ ".join(constraints[number] for number in cycle)
        raise InputError(
            f"The a-priori rankings run in a circle: {circle}. Remove one of them."
        ) from None


def _stated(source: Source, known: Mapping[str, int], encoding: str) -> Iterable[Stated]:
    if is_praat_file(source, encoding):
        return (Stated(source.name, *names) for names in read_fixed_rankings(source, encoding))
    if not is_workbook(source) and DOMINATES.search(source.text(encoding)):
        return _typed(source.name, enumerate(source.text(encoding).split("\n"), 1), known)
    sheet = read_sheet(source, encoding)
    lines = [(row.number, " ".join(row.cells)) for row in sheet.rows]
    if any(DOMINATES.search(line) for _, line in lines):
        return _typed(source.name, lines, known)
    return _listed(sheet, known) or _marked(sheet)


def _typed(
    name: str, lines: Iterable[tuple[int, str]], known: Mapping[str, int]
) -> Iterator[Stated]:
    """Each line is a chain, such as A >> {B, C} >> D. A semicolon begins another."""
    for number, line in lines:
        where = place(name, number)
        chains = _COMMENT.sub("", line).split(";")
        for chain in filter(None, (text.strip(' \t,"') for text in chains)):
            strata = [_stratum(text.strip(), known) for text in DOMINATES.split(chain)]
            if len(strata) < 2 or not all(map(all, strata)):
                raise InputError(f'{where}: "{chain}" is no ranking. Write one as A >> B.')
            for higher, lower in pairwise(strata):
                yield from (Stated(where, *names) for names in product(higher, lower))


def _stratum(text: str, known: Mapping[str, int]) -> list[str]:
    """A comma parts two names, unless it is inside brackets or inside a constraint's name."""
    if constraint_name(text) in known:
        return [text]
    if text.startswith("{") and text.endswith("}"):
        return _stratum(text[1:-1].strip(), known)
    return [name.strip() for name in re.split(r",(?![^()\[\]]*[)\]])", text)]


def _listed(sheet: Sheet, known: Mapping[str, int]) -> list[Stated]:
    """Two columns of names, which are the higher and the lower unless a header says otherwise."""
    header, *rows = sheet.rows
    names = list(map(plain, header.cells))
    if "higher" in names and "lower" in names:
        higher, lower = names.index("higher"), names.index("lower")
    elif all(
        not any(row.cells[2:]) and constraint_name(row.cell(1)) in known for row in rows or [header]
    ):
        higher, lower, rows = 0, 1, sheet.rows
    else:
        return []
    return [
        Stated(place(sheet.name, row.number), row.cell(higher), row.cell(lower)) for row in rows
    ]


def _marked(sheet: Sheet) -> Iterator[Stated]:
    """In OTSoft's table, a mark says that its row's constraint dominates its column's."""
    header, *rows = sheet.rows
    if header.cell(0):
        raise InputError(
            f"{place(sheet.name, header.number)}: this is no ranking. Write each as A >> B, or "
            "give OTSoft's table of a-priori rankings."
        )
    for row in rows:
        for column, cell in enumerate(row.cells[1:], 1):
            if cell.lower() in _NOT_MARKED:
                continue
            where = place(sheet.name, row.number)
            if not (row.cell(0) and header.cell(column)):
                raise InputError(f"{where}: name the row and the column of the mark {cell}.")
            yield Stated(where, row.cell(0), header.cell(column))
