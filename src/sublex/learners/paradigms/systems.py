"""The inflectional systems of one table, such as its nouns and its verbs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sublex.learners.paradigms.lexemes import LEMMA, Lexeme

LEAST_LEXEMES = 3  # for a single cell to be a system of its own


@dataclass(frozen=True)
class System:
    part_of_speech: str  # empty if the table does not say
    cells: list[str]
    telling: frozenset[str] = frozenset()  # the cells that only its lexemes have

    def has(self, lexeme: Lexeme) -> bool:
        if self.telling:
            return not self.telling.isdisjoint(lexeme.forms)
        return lexeme.part_of_speech == self.part_of_speech


def find_systems(cells: Sequence[str], lexemes: Sequence[Lexeme]) -> list[System]:
    """By the parts of speech, or else by the sets of cells that no lexeme crosses."""
    used: dict[str, set[str]] = {}
    for lexeme in lexemes:
        used.setdefault(lexeme.part_of_speech, set()).update(lexeme.forms)
    if len(used) > 1:
        return [System(part, _in_order(used[part], cells)) for part in sorted(used)]
    (part,) = used
    groups = _connected(cells, lexemes)
    if all(len(group) == 1 for group in groups):  # as where each lexeme has one form to its name
        return [System(part, list(cells))]
    groups = [g for g in groups if len(g) > 1 or _holders(g, lexemes) >= LEAST_LEXEMES]
    if len(groups) < 2:
        return [System(part, list(cells))]
    common = set(cells).difference(*groups)
    return [System(part, _in_order(common | group, cells), group) for group in groups]


def _in_order(chosen: set[str], cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell in chosen]


def cells_of(lexeme: Lexeme, systems: Sequence[System]) -> set[str]:
    """Those of its system, or all if nothing tells which that is."""
    fitting = [system for system in systems if system.has(lexeme)] or systems
    return {cell for system in fitting for cell in system.cells}


def _connected(cells: Sequence[str], lexemes: Sequence[Lexeme]) -> list[frozenset[str]]:
    """A citation form is left out, since all may have one."""
    everywhere = set(cells).intersection(*(lexeme.forms for lexeme in lexemes if lexeme.forms))
    citation = {LEMMA, *_in_order(everywhere, cells)[:1]}
    group_of = {cell: frozenset([cell]) for cell in cells if cell not in citation}
    for together in {frozenset(lexeme.forms) - citation for lexeme in lexemes}:
        groups = {group_of[cell] for cell in together}
        if len(groups) > 1:
            joined = frozenset().union(*groups)
            group_of.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(group_of.values()))


def _holders(cells: frozenset[str], lexemes: Sequence[Lexeme]) -> int:
    return sum(not cells.isdisjoint(lexeme.forms) for lexeme in lexemes)
