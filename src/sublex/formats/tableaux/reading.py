"""Reading tableaux from OTSoft, OT-Help, maxent.ot, HGR and Praat files."""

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


def read_tableaux(source: Source, options: TableauxOptions) -> TableauxReading:
    encoding, choice, winners = options.encoding, options.praat, options.praat.winners
    notices: list[str] = []
    in_headings: dict[int, str] = {}
    abbreviations: dict[str, int] = {}
    if is_praat_file(source, encoding):
        if winners and not is_praat_file(winners, encoding):
            choice = PraatChoice(grammar=choice.grammar)
        else:
            winners = None  # Praat's own are read with the grammar
        tableaux, statement = read_praat(source, choice, encoding, notices)
    else:
        sheet = read_sheet(source, encoding, options.sheet)
        columns = find_columns(sheet)
        tableaux, notices = assemble(columns), sheet.notices
        statement = columns.statement(len(tableaux.inputs))
        in_headings, abbreviations = columns.families, columns.abbreviations
    if winners:
        language = options.praat.distribution
        tableaux, origin = with_winners(tableaux, winners, language, encoding, notices)
        statement += f" {origin}"

    names, declared = _names_and_families(tableaux.constraints, in_headings, source)
    for name, family in options.families.items():
        declared[name] = checked_family(name, family, names)
    families = [declared.get(name) or guess_family(name) for name in names]
    inferred = [name for name in names if name not in declared]
    tableaux = replace(tableaux, constraints=names, families=families)
    return TableauxReading(tableaux, inferred, notices, statement, abbreviations)


def _names_and_families(
    written: list[str], in_headings: Mapping[int, str], source: Source
) -> tuple[list[str], dict[str, str]]:
    """The constraints' names without any tags, and the families that the file declares."""
    names, declared = [], {}
    for number, (name, tag) in enumerate(map(untagged, written)):
        names.append(name)
        family = in_headings.get(number, tag)
        if family:
            declared[name] = family
    twice = repeated(names)
    if twice:
        raise InputError(f"{source.name} has two constraints named {listing(twice)}. Rename one.")
    return names, declared
