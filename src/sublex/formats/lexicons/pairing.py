"""Two cells of a long table of paradigms, as a table of pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.tables.cells import similarity
from sublex.formats.tables.columns import Column
from sublex.formats.tables.faults import refuse_faults
from sublex.formats.tables.input_table import InputTable
from sublex.formats.tables.long import CONCEPT, tag_set, typed_forms
from sublex.formats.tables.names import plain
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row
from sublex.learners.paradigms.lexemes import LEMMA

_MISSING = "#MISSING#"
_ONE_WORD = 0.6  # the likeness that two spaced words need to be forms of one, and not synonyms


_Name = tuple[str, ...]  # a lexeme, and any language


class _Pair(NamedTuple):
    base: str
    derivative: str
    weight: float = 1


@dataclass
class _Lexeme:
    """Its forms in the two cells, each with its row."""

    bases: dict[str, Row] = field(default_factory=dict)
    derivatives: dict[str, Row] = field(default_factory=dict)

    def variants(self) -> Iterator[_Pair]:
        """Each base with each derivative. They share the lexeme's weight."""
        for base, derivative in product(self.bases, self.derivatives):
            yield _Pair(base, derivative, 1 / (len(self.bases) * len(self.derivatives)))

    def synonyms(self) -> Iterator[_Pair]:
        """Each derivative with the base that is most like it, if there is no doubt which."""
        claimed: dict[str, list[str]] = {base: [] for base in self.bases}
        for derivative in self.derivatives:
            base = _closest(derivative, list(self.bases))
            if base is None:
                yield _Pair(_MISSING, derivative)
            else:
                claimed[base].append(derivative)
        for base, derivatives in claimed.items():
            related = [form for form in derivatives if similarity(base, form) > _ONE_WORD]
            if len(self.bases) == len(self.derivatives) == 1:
                related = derivatives
            yield from (_Pair(base, form, 1 / len(related)) for form in related)
            yield from (_Pair(_MISSING, form) for form in derivatives if form not in related)
            if not related:
                yield _Pair(base, _MISSING)


def pair_up(roles: Roles, layout: Layout) -> InputTable:
    table = roles.table
    if layout.cells is None:
        raise InputError(
            f"{table.name} holds whole paradigms. Name two cells with --cells FROM TO, or run "
            f"sublex paradigms. {_available(roles['cell'])}"
        )
    refuse_faults(table, roles.used)
    lexemes = _lexemes(roles, layout.cells)
    _note_absent_cells(lexemes, layout.cells, table)
    carried = list(roles.carried([roles["cell"], roles["form"]]).values()) or [roles["lexeme"]]
    by_concept = CONCEPT.is_named(roles["lexeme"])
    rows = []
    for lexeme in lexemes.values():
        if not (lexeme.bases and lexeme.derivatives):
            continue
        for base, derivative, weight in lexeme.synonyms() if by_concept else lexeme.variants():
            row = lexeme.derivatives.get(derivative) or lexeme.bases[base]
            others = [row.cell(column.index) for column in carried]
            rows.append(Row(row.number, [base, derivative, repr(weight), *others]))
    if not rows:
        raise InputError(
            f"{table.name}: no lexeme has both {' and '.join(layout.cells)}. Check "
            f"that {roles['lexeme']} holds the lexemes, or name that column with --lexeme."
        )
    header = ["base", "derivative", "probability", *(column.name or "lexeme" for column in carried)]
    return InputTable(replace(table.sheet, typed=False), header, rows)


def _lexemes(roles: Roles, wanted: tuple[str, str]) -> dict[_Name, _Lexeme]:
    names, lemmas = _lexeme_names(roles), roles["lexeme"].index
    base_cells, derivative_cells = _cells_meant(roles, wanted, names)
    lexemes: dict[_Name, _Lexeme] = defaultdict(_Lexeme)
    rows = zip(
        names, roles["cell"].cells, typed_forms(roles["form"]), roles.table.rows, strict=True
    )
    for name, cell, form, row in rows:
        lexeme = lexemes[name]
        for cells, forms in ((base_cells, lexeme.bases), (derivative_cells, lexeme.derivatives)):
            if not cells:
                forms.setdefault(row.cell(lemmas), row)
            elif cell in cells and row.cell(roles["form"].index):
                forms.setdefault(form, row)
    return lexemes


def _lexeme_names(roles: Roles) -> list[_Name]:
    """Of each row."""
    languages = [column.cells for column in roles.free if plain(column.name) == "languageid"]
    return list(zip(roles["lexeme"].cells, *languages, strict=True))


def _cells_meant(roles: Roles, wanted: tuple[str, str], names: list[_Name]) -> list[set[str]]:
    """The cells of the bases and of the derivatives; none for the lemma. Several may serve as one
    if they differ only in tags that each lexeme keeps, such as its gender."""
    table, column = roles.table, roles["cell"]
    sides = [_matches(name, column.distinct) for name in wanted]
    kept_tags: dict[_Name, frozenset[str]] = {}
    for name, cells in zip(wanted, sides, strict=True):
        is_single = bool(cells) or name == LEMMA
        if len(set(map(tag_set, cells))) > 1:
            shared = frozenset.intersection(*map(_atoms, cells))
            extras = {cell: _atoms(cell) - shared for cell in cells}
            is_single = all(
                kept_tags.setdefault(lexeme, extras[cell]) == extras[cell]
                for lexeme, cell in zip(names, column.cells, strict=True)
                if cell in cells
            )
            table.notices.append(f"{table.name}: {name} stands for {listing(sorted(cells))}.")
        if not is_single:
            raise InputError(f'{table.name} has no single cell "{name}". {_available(column)}')
    return sides


def _matches(wanted: str, cells: set[str]) -> set[str]:
    """The cells with just these tags, or else those that have them among others."""
    exact = {cell for cell in cells if tag_set(cell) == tag_set(wanted)}
    if exact or wanted == LEMMA:
        return exact
    return {cell for cell in cells if _atoms(wanted) <= _atoms(cell)}


def _atoms(cell: str) -> frozenset[str]:
    return frozenset(re.split(r"[;:+.\s]+", cell.casefold()))


def _available(cells: Column) -> str:
    spellings = {tag_set(cell): cell for cell in sorted(cells.distinct, reverse=True)}
    totals: Counter[str] = Counter()
    for cell, count in Counter(filter(None, cells.cells)).items():
        totals[spellings[tag_set(cell)]] += count
    with_counts = [f"{cell} ({count:,})" for cell, count in sorted(totals.items())]
    return f"Its cells are: {listing(with_counts, 100)}."


def _closest(form: str, bases: list[str]) -> str | None:
    likeness = [similarity(base, form) for base in bases]
    return bases[likeness.index(max(likeness))] if likeness.count(max(likeness)) == 1 else None


def _note_absent_cells(
    lexemes: dict[_Name, _Lexeme], cells: tuple[str, str], table: InputTable
) -> None:
    base, derivative = cells
    absent: dict[str, list[str]] = {}
    for (name, *_), lexeme in lexemes.items():
        if bool(lexeme.bases) != bool(lexeme.derivatives):
            absent.setdefault(derivative if lexeme.bases else base, []).append(name)
    for cell, names in sorted(absent.items()):
        table.notices.append(
            f"{table.name}: left out {counted(len(names), 'lexeme')} without a form in the "
            f"cell {cell}: {listing(sorted(names))}."
        )
