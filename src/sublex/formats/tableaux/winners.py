"""Reading what was observed: a cell that marks a winner, or a file of winners kept apart from
the tableaux."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from sublex.errors import InputError, counted, listing, place, suggestion
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import COUNT, HANDS, INPUT, OUTPUT
from sublex.formats.tableaux.praat import is_praat_file, read_distribution
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.roles import Role, Roles
from sublex.formats.tables.sheets import Row, Sheet, read_sheet
from sublex.grammars.tableaux import Tableaux
from sublex.phonology.symbols import LOOK_ALIKES, brackets_of, nfc, nfd

WINNER_MARKS = dict.fromkeys(("", "0", "no", "false"), 0.0)
WINNER_MARKS |= dict.fromkeys(("1", *HANDS, "x", "w", "yes", "true", "→", "✓"), 1.0)
_LANGUAGE = Role("language", frozenset(("language", "dialect", "distribution")))


class _Observation(NamedTuple):
    where: str
    input: str
    output: str
    frequency: float


def form_key(form: str) -> str:
    """The same for a form with or without its slashes, and with any look-alike letters."""
    return nfd(form[1:-1] if brackets_of(form) else form).translate(LOOK_ALIKES)


def read_count(sheet: Sheet, row: Row, column: int) -> float:
    count = WINNER_MARKS.get(row.cell(column).lower())
    return sheet.amount(row, column) if count is None else count


def with_winners(
    tableaux: Tableaux, source: Source, language: str | None, encoding: str, notices: list[str]
) -> tuple[Tableaux, str]:
    """The tableaux with these winners in place of their own, and a statement of what was read."""
    if is_praat_file(source, encoding):
        pairs = read_distribution(source, language, encoding)
        observations = [_Observation(source.name, *pair, n) for pair, n in pairs.items() if n]
        statement = f"Winners from the PairDistribution in {PurePath(source.name).name}."
    else:
        observations, statement = _from_table(source, language, encoding, notices)
    if tableaux.counts.any():
        notices.append(f"The winners in {source.name} replace those that the tableaux mark.")
    counts, problems = np.zeros(len(tableaux.candidates)), []
    finder = _Finder(tableaux)
    for observation in observations:
        try:
            counts[finder.row(observation)] += observation.frequency
        except InputError as error:
            problems.append(f"{observation.where}: {error}")
    if problems:
        raise InputError(*problems)
    return replace(tableaux, counts=counts), statement


def _from_table(
    source: Source, language: str | None, encoding: str, notices: list[str]
) -> tuple[list[_Observation], str]:
    sheet = read_sheet(source, encoding)
    roles = _roles(sheet)
    rows = _of_language(roles, language)
    observations = list(_observations(roles, rows))
    clauses = [f"inputs in {roles['input']}", f"outputs in {roles['candidate']}"]
    if "winners" in roles:
        clauses.append(f"counts in {roles['winners']}")
        blank = [row.number for row in rows if not row.cell(roles["winners"].index)]
        if blank:
            sheet.notices.append(f"{place(sheet.name, *blank)}: an empty count is taken as 0.")
    if "language" in roles:
        clauses.append(f"only {rows[0].cell(roles['language'].index)} in {roles['language']}")
    notices += sheet.notices
    return observations, roles.statement(counted(len(observations), "winner"), *clauses)


def _roles(sheet: Sheet) -> Roles:
    """By the header. Without one, the columns are input, output and perhaps a count."""
    for at, row in enumerate(sheet.rows[:20]):
        roles = Roles(InputTable(sheet, row.cells, sheet.rows[at + 1 :]))
        roles.offers_options = False
        if all(any(map(role.is_named, roles.table.columns)) for role in (INPUT, OUTPUT)):
            if not (roles.find(INPUT) and roles.find(OUTPUT)):
                raise InputError(f"{sheet.name} has no winners. Write an input and its output.")
            roles.find(COUNT)
            roles.find(_LANGUAGE)
            sheet.note_titles(sheet.rows[:at])
            return roles
    roles = Roles(InputTable(sheet, [], sheet.rows))
    if len(roles.free) not in (2, 3):
        raise InputError(
            f"{sheet.name}: found no columns of winners. Head them input, output and, if there "
            "are counts, frequency."
        )
    roles.columns |= zip(("input", "candidate", "winners"), roles.free, strict=False)
    return roles


def _of_language(roles: Roles, language: str | None) -> list[Row]:
    name, rows = roles.table.name, roles.table.rows
    if "language" not in roles:
        if language:
            raise InputError(f'{name} has no column named "language". Leave out --distribution.')
        return rows
    cells = [nfc(cell) for cell in roles["language"].cells]
    blank = [row.number for row, cell in zip(rows, cells, strict=True) if not cell]
    if blank:
        raise InputError(f"{place(name, *blank)}: the language is missing. Write it on each row.")
    known = list(dict.fromkeys(cells))
    language = nfc(str(language or (known[0] if len(known) == 1 else "")))
    if language not in known:
        raise InputError(f"{name}: choose one of {listing(known)} with --distribution.")
    return [row for row, cell in zip(rows, cells, strict=True) if cell == language]


def _observations(roles: Roles, rows: list[Row]) -> Iterator[_Observation]:
    sheet = roles.table.sheet
    for row in rows:
        count = read_count(sheet, row, roles["winners"].index) if "winners" in roles else 1.0
        forms = row.cell(roles["input"].index), row.cell(roles["candidate"].index)
        yield _Observation(place(sheet.name, row.number), *forms, count)


class _Finder:
    """Finds an observed form among the candidates: as it is typed, or else by its key."""

    def __init__(self, tableaux: Tableaux) -> None:
        self._tableaux = tableaux
        self._inputs: dict[str, list[int]] = {}
        for tableau, form in enumerate(tableaux.inputs):
            self._inputs.setdefault(form_key(form), []).append(tableau)

    def row(self, observation: _Observation) -> int:
        tableaux = self._tableaux
        namesakes = self._inputs.get(form_key(observation.input), [])
        if not namesakes:
            hint = suggestion(observation.input, tableaux.inputs)
            raise InputError(f'no tableau has the input "{observation.input}". {hint}')
        if len(namesakes) > 1:
            raise InputError(
                f'several tableaux have the input "{observation.input}". Give each its own.'
            )
        rows = tableaux.rows(namesakes[0])
        forms, output = (tableaux.overt or tableaux.candidates)[rows], observation.output
        if output not in forms:
            output = next((form for form in forms if form_key(form) == form_key(output)), output)
        if output not in forms:
            raise InputError(
                f'"{output}" is no candidate of "{observation.input}". {suggestion(output, forms)}'
            )
        return rows.start + forms.index(output)
