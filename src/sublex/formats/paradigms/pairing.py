"""Two cells of a table of paradigms, as a table of pairs."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from sublex.errors import InputError, counted, listing
from sublex.formats.layout import Layout
from sublex.formats.paradigms.long import CONCEPT, LONG_ROLES, cldf_sounds, tag_set
from sublex.formats.tables.faults import find_faults
from sublex.formats.tables.names import plain
from sublex.formats.tables.roles import Roles
from sublex.formats.tables.sheets import Row, Sheet
from sublex.formats.tables.table import InputTable, similarity
from sublex.learners.paradigms.lexemes import LEMMA

_MISSING = "#MISSING#"
_HEADER_ROWS = 3  # with any titles


def wide_layout(sheet: Sheet, layout: Layout) -> Layout:
    """Where the two cells head columns of their own, those are the base and the derivative."""
    wanted = set(map(plain, layout.cells or ()))
    is_wide = any(wanted <= set(map(plain, row.cells)) for row in sheet.rows[:_HEADER_ROWS])
    if layout.cells is None or any(layout.given(*LONG_ROLES).values()) or not is_wide:
        return layout
    return replace(layout, cells=None, base=layout.cells[0], derivative=layout.cells[1])


def _atoms(cell: str) -> frozenset[str]:
    return frozenset(re.split(r"[;:+.\s]+", cell.casefold()))


def _matches(wanted: str, counts: Counter[str]) -> set[str]:
    """The cells with just these tags, or else those that have them among others."""
    exact = {cell for cell in counts if tag_set(cell) == tag_set(wanted)}
    if exact or wanted == LEMMA:
        return exact
    return {cell for cell in counts if _atoms(wanted) <= _atoms(cell)}


def _sides(roles: Roles, wanted: tuple[str, str], counts: Counter[str]) -> list[set[str]]:
    """The cells of the bases and of the derivatives; none for the lemma. Several may serve as one
    if they differ only in tags that each lexeme keeps, such as its gender."""
    sides = [_matches(name, counts) for name in wanted]
    own_tags: dict[tuple[str, ...], frozenset[str]] = {}
    for name, cells in zip(wanted, sides, strict=True):
        is_single = bool(cells) or name == LEMMA
        if len(set(map(tag_set, cells))) > 1:
            shared = frozenset.intersection(*map(_atoms, cells))
            extras = {cell: _atoms(cell) - shared for cell in cells}
            is_single = all(
                own_tags.setdefault(lexeme, extras[cell]) == extras[cell]
                for lexeme, cell in zip(_lexeme_names(roles), roles["cell"].cells, strict=True)
                if cell in cells
            )
            roles.table.sheet.notices.append(
                f"{roles.table.sheet.name}: {name} stands for {listing(sorted(cells))}."
            )
        if not is_single:
            raise InputError(
                f'{roles.table.sheet.name} has no single cell "{name}". {_available(counts)}'
            )
    return sides


def _lexeme_names(roles: Roles) -> Iterator[tuple[str, ...]]:
    """For each row, its lexeme and any language."""
    language = [column for column in roles.free if plain(column.name) == "languageid"]
    return zip(*(column.cells for column in (roles["lexeme"], *language)), strict=True)


def _available(counts: Counter[str]) -> str:
    spelled = {tag_set(cell): cell for cell in sorted(counts, reverse=True)}
    totals: Counter[str] = Counter()
    for cell, count in counts.items():
        totals[spelled[tag_set(cell)]] += count
    return f"Its cells are: {listing((f'{c} ({n:,})' for c, n in sorted(totals.items())), 100)}."


@dataclass
class _Lexeme:
    """Its forms in the two cells, each with its row."""

    bases: dict[str, Row] = field(default_factory=dict)
    derivatives: dict[str, Row] = field(default_factory=dict)

    def variants(self) -> Iterator[tuple[str, str, float]]:
        """Each base with each derivative. They share the lexeme's weight."""
        pairs = list(product(self.bases, self.derivatives))
        return ((base, derivative, 1 / len(pairs)) for base, derivative in pairs)

    def synonyms(self) -> Iterator[tuple[str, str, float]]:
        """Each derivative with the base that is most like it, if there is no doubt which."""
        claimed: dict[str, list[str]] = {base: [] for base in self.bases}
        for derivative in self.derivatives:
            base = _closest(derivative, list(self.bases))
            if base is None:
                yield _MISSING, derivative, 1
            else:
                claimed[base].append(derivative)
        for base, derivatives in claimed.items():
            related = [form for form in derivatives if similarity(base, form) > _SYNONYM]
            if len(self.bases) == len(self.derivatives) == 1:
                related = derivatives
            yield from ((base, form, 1 / len(related)) for form in related)
            yield from ((_MISSING, form, 1) for form in derivatives if form not in related)
            if not related:
                yield base, _MISSING, 1


_SYNONYM = 0.6  # the likeness that two spaced words need to be forms of one


def _closest(form: str, bases: list[str]) -> str | None:
    likeness = [similarity(base, form) for base in bases]
    return bases[likeness.index(max(likeness))] if likeness.count(max(likeness)) == 1 else None


def pair_up(roles: Roles, layout: Layout) -> InputTable:
    table, sheet = roles.table, roles.table.sheet
    counts = Counter(filter(None, roles["cell"].cells))
    if layout.cells is None:
        raise InputError(
            f"{sheet.name} holds whole paradigms. Name two cells with --cells FROM TO, or run "
            "sublex paradigms. "
            f"{_available(counts)}"
        )
    problems, _ = find_faults(table, roles.used)
    if problems:
        raise InputError(*problems)
    lexemes = _lexemes(roles, _sides(roles, layout.cells, counts))
    _note_absent_cells(lexemes, layout.cells, table)
    carried = list(roles.carried([roles["cell"], roles["form"]]).values()) or [roles["lexeme"]]
    by_concept = CONCEPT.is_named(roles["lexeme"])
    rows = []
    for lexeme in (lexeme for lexeme in lexemes.values() if lexeme.bases and lexeme.derivatives):
        for base, derivative, weight in lexeme.synonyms() if by_concept else lexeme.variants():
            row = lexeme.derivatives.get(derivative) or lexeme.bases[base]
            others = [row.cell(column.index) for column in carried]
            rows.append(Row(row.number, [base, derivative, repr(weight), *others]))
    if not rows:
        raise InputError(
            f"{sheet.name}: no lexeme has both {layout.cells[0]} and {layout.cells[1]}. Check "
            f"that {roles['lexeme']} holds the lexemes, or name that column with --lexeme."
        )
    names = [column.name or "lexeme" for column in carried]
    return InputTable(
        replace(sheet, typed=False), ["base", "derivative", "probability", *names], rows
    )


def _lexemes(roles: Roles, sides: list[set[str]]) -> dict[tuple[str, ...], _Lexeme]:
    lexeme, cell, form = (roles[role].index for role in LONG_ROLES)
    is_cldf = plain(roles["form"].name) == "segments"
    lexemes: dict[tuple[str, ...], _Lexeme] = {}
    for name, row in zip(_lexeme_names(roles), roles.table.rows, strict=True):
        found = lexemes.setdefault(name, _Lexeme())
        for cells, forms in zip(sides, (found.bases, found.derivatives), strict=True):
            if not cells:
                forms.setdefault(row.cell(lexeme), row)
            elif row.cell(cell) in cells and row.cell(form):
                forms.setdefault(cldf_sounds(row.cell(form)) if is_cldf else row.cell(form), row)
    return lexemes


def _note_absent_cells(
    lexemes: dict[tuple[str, ...], _Lexeme], cells: tuple[str, str], table: InputTable
) -> None:
    absent: dict[str, list[str]] = {}
    for (name, *_), lexeme in sorted(lexemes.items()):
        if bool(lexeme.bases) != bool(lexeme.derivatives):
            absent.setdefault(cells[1] if lexeme.bases else cells[0], []).append(name)
    for cell, names in sorted(absent.items()):
        table.sheet.notices.append(
            f"{table.sheet.name}: left out {counted(len(names), 'lexeme')} without a form in the "
            f"cell {cell}: {listing(names)}."
        )
