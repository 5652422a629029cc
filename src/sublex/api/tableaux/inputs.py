"""The files that `rank` and `typology` are given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sublex.api.arguments import as_list, given_sources
from sublex.errors import InputError
from sublex.formats.source import Source
from sublex.formats.tableaux.a_priori import DOMINATES, read_a_priori
from sublex.formats.tableaux.praat import PraatChoice
from sublex.formats.tableaux.reading import TableauxOptions, read_tableaux
from sublex.grammars.tableaux import Tableaux


@dataclass
class TableauInputs:
    """What was read, and what is to be said of it."""

    sources: dict[str, Source]
    read: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    inferred: list[str] = field(default_factory=list)  # families that were guessed from names
    settings: dict[str, Any] = field(default_factory=dict)
    encoding: str = "utf-8"

    @property
    def title(self) -> str:
        return Path(next(iter(self.sources.values())).name).name

    def read_another(self, given: Any, role: str) -> Tableaux:
        """One more file of tableaux."""
        source = self.sources[role] = Source.of(given, role)
        reading = read_tableaux(source, TableauxOptions(self.encoding))
        self.read.append(reading.statement)
        self.notices += reading.notices
        return reading.tableaux


def read_inputs(
    tableaux: Any,
    *,
    a_priori: Any,
    winners: Any,
    distribution: str | None,
    grammar: str | None,
    encoding: str,
    sheet: str | None,
    families: Mapping[str, str] | None = None,
    needs_winners: bool = False,
) -> tuple[Tableaux, TableauInputs]:
    sources = given_sources(tableaux=tableaux, winners=winners)
    choice = PraatChoice(sources.get("winners"), distribution, grammar, needs_winners)
    options = TableauxOptions(encoding, sheet, choice, families or {})
    reading = read_tableaux(sources["tableaux"], options)
    read, stated = reading.tableaux, a_priori_sources(a_priori)
    if needs_winners and not read.counts.any():
        raise InputError(
            f"{sources['tableaux'].name} marks no winner. Put ☞ before each winner, or counts in a "
            "column named frequency, or give a table of them with --winners. sublex typology "
            "needs none."
        )
    names, abbreviations = read.constraints, reading.abbreviations
    fixed = read_a_priori(stated.values(), names, abbreviations, read.a_priori, encoding)
    inputs = TableauInputs(
        sources | stated, [reading.statement], reading.notices, reading.inferred, encoding=encoding
    )
    if fixed:
        rankings = "; ".join(f"{names[high]} ≫ {names[low]}" for high, low in sorted(fixed))
        inputs.read.append(f"A priori: {rankings}.")
    return replace(read, a_priori=fixed), inputs


def a_priori_sources(given: Any) -> dict[str, Source]:
    """By their role. Each that is given is a file, a typed ranking, or a pair of names."""
    sources, typed = [], []
    for item in as_list(given):
        if isinstance(item, tuple | list):
            typed.append(" >> ".join(map(str, item)))
        elif isinstance(item, str) and DOMINATES.search(item):
            typed.append(item)
        elif isinstance(item, str) and ">" in item:
            raise InputError(f'"{item}" is no ranking. Write one as A >> B.')
        else:
            sources.append(Source.of(item, "a-priori rankings"))
    if typed:
        # With a byte-order mark, it is read alike whatever encoding the files have.
        sources.append(Source("--a-priori", "\n".join(typed).encode("utf-8-sig", "replace")))
    roles = ["a priori", *(f"a priori {number}" for number in range(2, len(sources) + 1))]
    return dict(zip(roles, sources, strict=False))
