"""What a file of new words must be like to suit a lexicon, and where it is not."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sublex.constraints.constraint import attribute_values
from sublex.errors import InputError, LimitError, listing, place, suggestion
from sublex.formats.layout import Layout
from sublex.formats.lexicons import mgl
from sublex.formats.lexicons.entries import typed_entry
from sublex.formats.lexicons.pairs import MAX_ROWS
from sublex.formats.source import Source
from sublex.formats.tables.header import find_table
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row, as_integer, read_sheet
from sublex.formats.tables.table import NO_VALUE, Column, InputTable
from sublex.learners.lexicon import Entry, Lexicon
from sublex.phonology.novelty import Familiarity
from sublex.phonology.transcription import Transcription

MOST_NOVELTIES = 8
_SEPARATORS = {" ": "spaces", ".": "dots"}


@dataclass
class Expected:
    transcription: Transcription
    attributes: tuple[str, ...]
    names: Mapping[str, str]  # the lexicon's own names for its columns, by role
    lexicon: Callable[[], Lexicon]  # read only where it is needed

    def table(self, source: Source, layout: Layout, words: int) -> InputTable:
        spelling = self.transcription.notation.splitter.spelling
        sheet = read_sheet(source, layout.encoding, layout.sheet, spelling)
        if len(sheet.rows) > MAX_ROWS:
            raise LimitError(f"{source.name} has over {MAX_ROWS:,} rows. Split it.")
        if sections := mgl.sections(sheet):
            return mgl.test_forms(sheet, sections)
        names = [*self.names.values(), *self.attributes, *layout.column_names]
        return find_table(sheet, layout.header, names, words)

    def roles(self, table: InputTable, given: Mapping[str, object]) -> Roles:
        """With the attributes. Without a header, they are the last columns, in their order."""
        roles = Roles(table, given, self.transcription.notation.splitter.spelling, self.names)
        if not table.header and len(roles.free) > len(self.attributes):
            last = roles.free[len(roles.free) - len(self.attributes) :]
            roles.attributes = dict(zip(self.attributes, last, strict=True))
        elif missing := [name for name in self.attributes if not table.has(name)]:
            raise InputError(
                f"{table.sheet.name} lacks {listing(missing)}, which the model uses. "
                "Add that column."
            )
        else:
            roles.attributes = {name: table.named(name) for name in self.attributes}
        return roles

    def typed_entry(self, row: Row, roles: Roles, carried: Mapping[str, Column]) -> Entry:
        """With each attribute as the lexicon writes it."""
        entry = typed_entry(row, roles, carried)
        values = {name: self._as_trained(name, entry.columns[name]) for name in self.attributes}
        return entry._replace(columns={**entry.columns, **values}) if values else entry

    def _as_trained(self, name: str, cell: str) -> str:
        known = self._values[name]
        if attribute_values(cell) <= known:
            return cell
        alike = (value for value in sorted(known) if as_integer(value) == as_integer(cell))
        return "" if cell in NO_VALUE else next(alike, cell)

    def problems(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        yield from self._misspaced(source, entries)
        for name, value, rows, alone in self._new_values(entries):
            if alone:
                yield (
                    f"{place(source, *rows)}: {self._never_seen(name, value)} Its values are: "
                    f"{listing(sorted(self._values[name]), 30)}. An empty cell means none of them."
                )

    def notices(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        for name, value, rows, _ in self._new_values(entries):
            yield f"{place(source, *rows)}: {self._never_seen(name, value)} It has no effect."
        alike: dict[str, list[Entry]] = {}
        for entry in {entry.base: entry for entry in reversed(entries)}.values():
            if remarks := self._familiarity.novelty(entry.base).remarks:
                alike.setdefault(", and ".join(remarks), []).insert(0, entry)
        novel = sorted(alike.items(), key=lambda item: (-len(item[1]), item[0]))
        for remark, words in novel[:MOST_NOVELTIES]:
            first = min(words, key=lambda entry: entry.typed)
            (nearest,) = self.transcription.write([self._familiarity.novelty(first.base).nearest])
            yield (
                f"{place(source, *sorted(entry.row for entry in words))}: {remark}, so the "
                f'prediction may mislead. For "{first.typed[0]}", did you mean "{nearest}"?'
            )
        if rest := [entry.row for _, words in novel[MOST_NOVELTIES:] for entry in words]:
            yield f"{place(source, *sorted(rest))}: other segments that no training word has."

    @cached_property
    def _familiarity(self) -> Familiarity:
        return Familiarity(self.transcription, lambda: [e.base for e in self.lexicon().entries])

    @cached_property
    def _values(self) -> dict[str, set[str]]:
        entries = self.lexicon().entries
        cells = {name: {entry.columns[name] for entry in entries} for name in self.attributes}
        return {name: set().union(*map(attribute_values, cells[name])) for name in cells}

    def _new_values(self, entries: Sequence[Entry]) -> Iterator[tuple[str, str, list[int], bool]]:
        """Each attribute value that training lacks, its rows, and whether a cell has no other."""
        for name in self.attributes:
            rows: dict[tuple[str, bool], list[int]] = {}
            for entry in entries:
                values = attribute_values(entry.columns[name])
                for value in values - self._values[name]:
                    alone = values.isdisjoint(self._values[name])
                    rows.setdefault((value, alone), []).append(entry.row)
            yield from ((name, value, rows[value, alone], alone) for value, alone in sorted(rows))

    def _never_seen(self, name: str, value: str) -> str:
        return f'no training word has the {name} "{value}". {suggestion(value, self._values[name])}'

    def _misspaced(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        """Spaced wugs beside an unspaced lexicon, or the reverse, would give nonsense."""
        newest = chr(len(self.transcription.inventory.attested))
        if separator := self.transcription.notation.splitter.separator:
            lumps = (e for e in entries if len(e.typed[0]) > 2 and separator not in e.typed[0])
            rows = [e.row for e in lumps if not e.base or (len(e.base) == 1 and e.base > newest)]
            remedy = "has {0} between segments. Add {0}".format(_SEPARATORS[separator])
        else:
            rows = [e.row for e in entries if 2 * e.typed[0].count(" ") + 1 >= len(e.base) > 2]
            remedy = "has no spaces between segments. Remove the spaces"
        if rows:
            yield f"{place(source, *rows)}: the lexicon {remedy} here too."
