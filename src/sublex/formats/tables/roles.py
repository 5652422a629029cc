"""Which column holds what. Every kind of table is read by these rules:

1. A column that the user names has that role.
2. Otherwise the candidates are the free columns whose cells suit the role: those with its own
   name, else those with an ordinary name for it, else, if it must be filled, all of them.
3. A word in both spelling and transcription counts once, as the user's options ask.
4. If several are left, and no two have names that answer each other, the user is asked.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from sublex.errors import InputError, listing
from sublex.formats.tables.columns import Column
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.names import COUNTERPARTS, NAMES, SPELLED, TRANSCRIBED, name_parts, plain

NONE = "none"  # given instead of a column, it leaves the role empty
_NEARLY_BEST = 0.75  # of the likeness of the best pair of unnamed columns
_UNRELATED = 0.25  # a likeness that words reach by chance
_MOST_COMPARED = 8  # columns


def _has_words(column: Column) -> bool:
    return column.has_words


@dataclass(frozen=True)
class Role:
    name: str  # also that of its option
    names: frozenset[str]
    suits: Callable[[Column], bool] = lambda column: bool(column.distinct)
    required: bool = False

    def is_named(self, column: Column) -> bool:
        """Only the names of words may be qualified: `noun_plural` is a plural, but
        `syllable_count` is no count."""
        return (column.head if self.suits is _has_words else plain(column.name)) in self.names


def word_role(name: str, names: frozenset[str], required: bool = True) -> Role:
    return Role(name, names, _has_words, required)


def number_role(name: str) -> Role:
    return Role(name, NAMES[name], lambda column: column.has_numbers)


def text_role(name: str) -> Role:
    return Role(name, NAMES[name])


BASE = word_role("base", NAMES["base"])
DERIVATIVE = word_role("derivative", NAMES["derivative"])


class _ColumnPair(NamedTuple):
    base: Column
    derivative: Column


_Option = TypeVar("_Option", bound=tuple[Column, ...])  # a column or a pair that could be read


class Roles:
    """The roles of one table's columns, as they are settled."""

    def __init__(
        self,
        table: InputTable,
        given: Mapping[str, object] | None = None,
        spelling: bool = False,
        earlier_names: Mapping[str, str] | None = None,
    ) -> None:
        """`earlier_names` are what the user has called the roles before, in the lexicon."""
        self.table = table
        self.columns: dict[str, Column] = {}
        self.attributes: dict[str, Column] = {}
        self.set_aside: list[Column] = []  # for a role that is settled later
        self.offers_options = True  # with which the user can name a column
        self._spelling = spelling
        self._earlier_names = earlier_names or {}
        self._given = {role: str(name) for role, name in (given or {}).items() if name is not None}
        for role, name in self._given.items():
            if name != NONE or table.has(name):
                self.columns[role] = table.named(name)

    def __getitem__(self, role: str) -> Column:
        return self.columns[role]

    def __contains__(self, role: str) -> bool:
        return role in self.columns

    def index(self, role: str) -> int | None:
        return self.columns[role].index if role in self.columns else None

    def name_attributes(self, names: Iterable[object]) -> None:
        for name in names:
            column = self.table.named(str(name))
            self.attributes[column.title] = column

    def is_given(self, role: str) -> bool:
        return role in self._given

    @property
    def used(self) -> list[Column]:
        return [*self.columns.values(), *self.attributes.values()]

    @property
    def _untaken(self) -> list[Column]:
        taken = {*self.used, *self.set_aside}
        return [column for column in self.table.columns if column not in taken]

    @property
    def free(self) -> list[Column]:
        return [column for column in self._untaken if column.distinct]

    def candidates(self, role: Role) -> list[Column]:
        if role.name in self.columns:
            return [self.columns[role.name]]
        if self.is_given(role.name):
            return []
        earlier_name = plain(self._earlier_names.get(role.name, ""))
        if earlier_name:
            as_earlier = [column for column in self.free if plain(column.name) == earlier_name]
            if as_earlier:
                return as_earlier
        named = [column for column in self._untaken if role.is_named(column) and role.suits(column)]
        exact = [column for column in named if plain(column.name) == role.name]
        if exact and role.name in role.names:
            return exact + [column for column in named if _says_how(column) and column not in exact]
        if named or not role.required:
            return named
        return list(filter(role.suits, self._untaken))

    def find(self, role: Role) -> Column | None:
        candidates = self.candidates(role)
        if role.suits is _has_words:
            options = self._as_asked([(column,) for column in candidates])
            candidates = _varied([column for (column,) in options])
        # Without a header, order is all that there is to go by.
        if self.table.header and len({tuple(column.cells) for column in candidates}) > 1:
            raise self.question(role.name, candidates)
        if candidates:
            self.columns[role.name] = candidates[0]
        return self.columns.get(role.name)

    def find_pair(self, derivative: Role = DERIVATIVE) -> None:
        """Two columns of related words. Their names give the direction, or else their order."""
        bases = self.candidates(BASE)[:_MOST_COMPARED]
        derivatives = self.candidates(derivative)[:_MOST_COMPARED]
        if self.is_given("base") and self.is_given("derivative") and bases and derivatives:
            return
        options: dict[frozenset[Column], _ColumnPair] = {}
        for base, other in product(bases, derivatives):
            if base is not other:
                options.setdefault(frozenset((base, other)), _ColumnPair(base, other))
        if not options:
            raise InputError(
                f"{self.table.name}: found no column for the "
                f"{'derivative' if bases else 'base'}. Put each base and its derivative in two "
                "columns, parted by a tab, comma or semicolon, or name them with --base and "
                "--derivative."
            )
        pairs = _matched(self._as_asked(list(options.values())))
        if len(pairs) > 1:
            pairs = _related(pairs, derivative)
        if len(pairs) > 1:
            choices = listing((f"{base} to {other}" for base, other in pairs), 6, " or ")
            raise InputError(
                f"{self.table.name}: do the pairs go from {choices}? "
                "Say which, with --base and --derivative. For whole paradigms, run "
                "sublex paradigms."
            )
        self.columns["base"], self.columns["derivative"] = pairs[0]

    def _as_asked(self, options: list[_Option]) -> list[_Option]:
        """Those in transcription, or with `spelling` in spelling; else those of one kind."""
        if len(options) < 2:
            return options
        transcribed, spelled = [], []
        for option in options:
            if all(column.is_transcribed for column in option):
                transcribed.append(option)
            elif not any(column.is_transcribed for column in option):
                spelled.append(option)
        if self._spelling:
            return spelled or transcribed or options
        return transcribed or spelled or options

    def question(self, role: str, columns: Sequence[Column], remedy: str = "") -> InputError:
        if not self.offers_options:
            remedy = "Remove or rename the others."
        return InputError(
            f"{self.table.name}: is {listing(columns, separator=' or ')} the {role}? "
            + (remedy or f'Head that column "{role}", or name it with --{role}.')
        )

    def carried(self, skipped: Iterable[Column]) -> dict[str, Column]:
        """The named columns that go through to the output, under distinct names."""
        carried: dict[str, Column] = {}
        others = set(self.table.columns).difference(skipped)
        for column in sorted(others, key=lambda column: column.index):
            if column.name:
                taken = column.name in carried
                carried[f"{column.name} ({column.index + 1})" if taken else column.name] = column
        return carried

    def statement(self, count: str, *clauses: str, carries: bool = False) -> str:
        """One line that accounts for every column. `carries`: the other named ones are kept."""
        parts = list(filter(None, clauses))
        if self.attributes:
            parts.append(f"{listing(self.attributes.values(), 20)} may predict the class")
        carried = [column for column in self.free if column.name and carries]
        unused = [column for column in self.free if column not in carried]
        if carried:
            parts.append(f"{listing(carried, 20)} only carried through")
        if unused:
            parts.append(f"{listing(unused, 20)} not used")
        header = "" if self.table.header else " (no header)"
        return f"{count} in {PurePath(self.table.name).name}{header}: {'; '.join(parts)}."


def _says_how(column: Column) -> bool:
    """Whether its name tells how its words are written, as that of a second copy would."""
    return not (TRANSCRIBED | SPELLED).isdisjoint(name_parts(column.meaning))


def _varied(columns: list[Column]) -> list[Column]:
    """Without those whose few values must be conditions or the like."""
    most = max((len(column.distinct) for column in columns), default=0)
    return [column for column in columns if 2 * len(column.distinct) > most]


def _matched(pairs: list[_ColumnPair]) -> list[_ColumnPair]:
    """Those whose names answer each other, unless there is another kind of derivative to choose."""
    if len({pair.derivative.head for pair in pairs}) > 1:
        return pairs
    return list(filter(_names_answer, pairs)) or pairs


def _names_answer(pair: _ColumnPair) -> bool:
    """As `nom_sg` and `nom_pl` do."""
    base, derivative = pair
    if base.head not in COUNTERPARTS:
        return False
    answer = plain(base.meaning).replace(base.head, COUNTERPARTS[base.head])
    return answer == plain(derivative.meaning)


def _related(pairs: list[_ColumnPair], derivative: Role) -> list[_ColumnPair]:
    """Those whose words are related. A copy of a column is no other choice."""
    distinct: dict[frozenset[tuple[str, ...]], _ColumnPair] = {}
    for pair in pairs:
        distinct.setdefault(frozenset(tuple(column.cells) for column in pair), pair)
    pairs = [pair for words, pair in distinct.items() if len(words) > 1] or pairs[:1]
    likeness = [base.likeness(other) for base, other in pairs]
    named = all(BASE.is_named(base) and derivative.is_named(other) for base, other in pairs)
    least = min(_UNRELATED, max(likeness)) if named else _NEARLY_BEST * max(likeness)
    return [pair for pair, alike in zip(pairs, likeness, strict=True) if alike >= least]
