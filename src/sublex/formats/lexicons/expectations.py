"""What new words must be like to suit a lexicon, and where they are not."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sublex.constraints.forms import attribute_values
from sublex.errors import listing, place, suggestion
from sublex.formats.tables.cells import NO_VALUE, as_integer
from sublex.learners.lexicon import Entry, Learned, Lexicon
from sublex.phonology.inventory import Word
from sublex.phonology.novelty import Familiarity
from sublex.phonology.transcription import Transcription

MOST_NOVELTIES = 8
_SEPARATORS = {" ": "spaces", ".": "dots"}


class _NewValue(NamedTuple):
    """A value of an attribute that no training word has."""

    attribute: str
    value: str
    is_alone: bool  # in a cell that has no known value


@dataclass
class Expected:
    transcription: Transcription
    attributes: tuple[str, ...]
    names: Mapping[str, str]  # the lexicon's own names for its columns, by role
    lexicon: Callable[[], Lexicon]  # read only where it is needed

    @classmethod
    def of(
        cls, known: Lexicon | Learned, reading: Mapping[str, object], lexicon: Callable[[], Lexicon]
    ) -> "Expected":
        """`reading` has the options with which the lexicon was read."""
        names = dict(zip(("base", "derivative"), known.cells, strict=True))
        for role in ("underlying", "morphemes"):
            if reading.get(role):
                names[role] = str(reading[role])
        return cls(known.transcription, known.attributes, names, lexicon)

    @property
    def spelling(self) -> bool:
        return self.transcription.notation.splitter.spelling

    def as_trained(self, attribute: str, cell: str) -> str:
        """The cell as the lexicon writes that value."""
        if attribute not in self.attributes or attribute_values(cell) <= self._values[attribute]:
            return cell
        if cell in NO_VALUE:
            return ""
        known = sorted(self._values[attribute])
        return next((value for value in known if as_integer(value) == as_integer(cell)), cell)

    def problems(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        yield from self._misspaced(source, entries)
        for new, rows in self._new_values(entries):
            if new.is_alone:
                known = listing(sorted(self._values[new.attribute]), 30)
                yield (
                    f"{place(source, *rows)}: {self._never_seen(new)} Its values are: {known}. "
                    "An empty cell means none of them."
                )

    def notices(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        for new, rows in self._new_values(entries):
            yield f"{place(source, *rows)}: {self._never_seen(new)} It has no effect."
        yield from self._novelties(source, entries)

    def _novelties(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        """Segments and stresses that training never had, the commonest first."""
        distinct = {entry.base: entry for entry in reversed(entries)}  # each at its first row
        wugs: dict[str, list[Entry]] = {}
        for entry in distinct.values():
            remark = ", and ".join(self._familiarity.novelty(entry.base).remarks)
            if remark:
                wugs.setdefault(remark, []).append(entry)
        remarks = sorted(wugs, key=lambda remark: (-len(wugs[remark]), remark))
        for remark in remarks[:MOST_NOVELTIES]:
            example = min(wugs[remark], key=lambda entry: entry.typed)
            typed, _ = example.typed
            (nearest,) = self.transcription.write([self._familiarity.novelty(example.base).nearest])
            yield (
                f"{place(source, *sorted(entry.row for entry in wugs[remark]))}: {remark}, so the "
                f'prediction may mislead. For "{typed}", did you mean "{nearest}"?'
            )
        others = chain.from_iterable(wugs[remark] for remark in remarks[MOST_NOVELTIES:])
        rows = sorted(entry.row for entry in others)
        if rows:
            yield f"{place(source, *rows)}: other segments that no training word has."

    @cached_property
    def _familiarity(self) -> Familiarity:
        def bases() -> list[Word]:
            return [entry.base for entry in self.lexicon().entries]

        return Familiarity(self.transcription, bases)

    @cached_property
    def _values(self) -> dict[str, set[str]]:
        """Those that each attribute has in the lexicon."""
        values = {}
        for attribute in self.attributes:
            cells = {entry.columns[attribute] for entry in self.lexicon().entries}
            values[attribute] = set(chain.from_iterable(map(attribute_values, cells)))
        return values

    def _new_values(self, entries: Sequence[Entry]) -> Iterator[tuple[_NewValue, list[int]]]:
        """Each with its rows."""
        for attribute in self.attributes:
            known = self._values[attribute]
            rows: dict[_NewValue, list[int]] = {}
            for entry in entries:
                values = attribute_values(entry.columns[attribute])
                for value in values - known:
                    new = _NewValue(attribute, value, is_alone=values.isdisjoint(known))
                    rows.setdefault(new, []).append(entry.row)
            yield from sorted(rows.items())

    def _never_seen(self, new: _NewValue) -> str:
        hint = suggestion(new.value, self._values[new.attribute])
        return f'no training word has the {new.attribute} "{new.value}". {hint}'

    def _misspaced(self, source: str, entries: Sequence[Entry]) -> Iterator[str]:
        """Spaced wugs beside an unspaced lexicon, or the reverse, would give nonsense."""
        separator = self.transcription.notation.splitter.separator
        if separator:
            rows = [entry.row for entry in entries if self._is_unspaced(entry, separator)]
            marks = _SEPARATORS[separator]
            remedy = f"has {marks} between segments. Add {marks}"
        else:
            rows = [entry.row for entry in entries if _is_spaced(entry)]
            remedy = "has no spaces between segments. Remove the spaces"
        if rows:
            yield f"{place(source, *rows)}: the lexicon {remedy} here too."

    def _is_unspaced(self, entry: Entry, separator: str) -> bool:
        """Several letters that were read as nothing, or as one segment that the lexicon lacks."""
        typed, _ = entry.typed
        if len(typed) <= 2 or separator in typed:
            return False
        if len(entry.base) == 1:
            return ord(entry.base) > len(self.transcription.inventory.attested)
        return not entry.base


def _is_spaced(entry: Entry) -> bool:
    """Every other segment is a space."""
    typed, _ = entry.typed
    return 2 * typed.count(" ") + 1 >= len(entry.base) > 2
