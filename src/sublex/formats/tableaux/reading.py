"""Reading tableaux from OTSoft, OT-Help, maxent.ot, HGR and Praat files."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from sublex.errors import InputError, listing
from sublex.formats.source import Source
from sublex.formats.tableaux.assembly import assemble
from sublex.formats.tableaux.columns import find_columns
from sublex.formats.tableaux.families import checked_family, guess_family, untagged
from sublex.formats.tableaux.praat import PraatChoice, is_praat_file, read_praat
from sublex.formats.tableaux.winners import with_winners
from sublex.formats.tables.names import repeated
from sublex.formats.tables.sheets import read_sheet
from sublex.grammars.tableaux import Tableaux
from sublex.phonology.symbols import nfc


class TableauxOptions(NamedTuple):
    encoding: str = "utf-8"
    sheet: str | None = None
    praat: PraatChoice = PraatChoice()
    families: Mapping[str, str] = {}


@dataclass
class TableauxReading:
    tableaux: Tableaux
    inferred: list[str]  # the constraints whose family was guessed from the name
    notices: list[str]
    statement: str
    abbreviations: dict[str, int]  # with the number of the constraint


class _Written(NamedTuple):
    """What one file says."""

    tableaux: Tableaux
    statement: str
    notices: list[str]
    families: dict[int, str]  # that a heading declares, by the number of the constraint
    abbreviations: dict[str, int]


def read_tableaux(source: Source, options: TableauxOptions) -> TableauxReading:
    encoding, choice, winners = options.encoding, options.praat, options.praat.winners
    if not is_praat_file(source, encoding):
        written = _from_table(source, options)
        _compact(written.tableaux)
    elif winners and not is_praat_file(winners, encoding):
        written = _from_praat(source, PraatChoice(grammar=choice.grammar), encoding)
    else:  # Praat's own winners are read with the grammar
        written, winners = _from_praat(source, choice, encoding), None
    tableaux, statement, notices = written.tableaux, written.statement, written.notices
    if winners:
        tableaux, origin = with_winners(tableaux, winners, choice.distribution, encoding, notices)
        statement += f" {origin}"

    names, declared = _names_and_families(written, source)
    for typed, family in options.families.items():
        name = nfc(typed)
        declared[name] = checked_family(name, family, names)
    families = [declared.get(name) or guess_family(name) for name in names]
    inferred = [name for name in names if name not in declared]
    tableaux = replace(tableaux, constraints=names, families=families)
    return TableauxReading(tableaux, inferred, notices, statement, written.abbreviations)


def _from_praat(source: Source, choice: PraatChoice, encoding: str) -> _Written:
    notices: list[str] = []
    tableaux, statement = read_praat(source, choice, encoding, notices)
    return _Written(tableaux, statement, notices, families={}, abbreviations={})


def _from_table(source: Source, options: TableauxOptions) -> _Written:
    sheet = read_sheet(source, options.encoding, options.sheet)
    columns = find_columns(sheet)
    tableaux = assemble(columns)
    statement = columns.statement(len(tableaux.inputs))
    return _Written(tableaux, statement, sheet.notices, columns.families, columns.abbreviations)


def _compact(tableaux: Tableaux) -> None:
    """Make the forms anew. They lie scattered through the memory that the table's rows took,
    which Python gives back only once nothing in it is alive."""
    lists = [forms for forms in (tableaux.inputs, tableaux.candidates, tableaux.overt) if forms]
    texts = [json.dumps(forms) for forms in lists]
    for forms in lists:
        forms.clear()
    for forms, text in zip(lists, texts, strict=True):
        forms += json.loads(text)


def _names_and_families(written: _Written, source: Source) -> tuple[list[str], dict[str, str]]:
    """The constraints' names without any tags, and the families that the file declares."""
    names, declared = [], {}
    for number, (name, tag) in enumerate(map(untagged, written.tableaux.constraints)):
        names.append(name)
        family = written.families.get(number, tag)
        if family:
            declared[name] = family
    twice = repeated(names)
    if twice:
        raise InputError(f"{source.name} has two constraints named {listing(twice)}. Rename one.")
    return names, declared
