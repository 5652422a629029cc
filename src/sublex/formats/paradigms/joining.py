"""The lexemes that two tables of paradigms have in common."""

from collections import Counter
from dataclasses import replace
from itertools import product

from sublex.errors import listing
from sublex.formats.paradigms.assembly import ParadigmTable
from sublex.formats.paradigms.slots import Heading
from sublex.formats.tables.cells import similarity
from sublex.learners.paradigms.lexemes import Lexeme

SAME_LEXEME = 0.65  # a likeness that some two of its forms reach


def join_lexemes(main: ParadigmTable, second: ParadigmTable) -> None:
    """A lexeme that is in both tables is one, if its name is unique and its forms agree."""
    in_main, joined = _uniquely_named(main), []
    for name, heading in _uniquely_named(second).items():
        if name not in in_main:
            continue
        known, lexeme = main.lexemes[in_main[name]], second.lexemes[heading]
        if _could_be_one(lexeme, known):
            main.lexemes[in_main[name]] = second.lexemes[heading] = _joined(known, lexeme)
            joined.append(heading.name)
    if joined:
        second.notices.append(
            f"{second.name}: taken for the lexemes of those names in {main.name}, whose forms are "
            f"then known: {listing(sorted(joined))}."
        )


def _uniquely_named(table: ParadigmTable) -> dict[Heading, Heading]:
    """The headings that have no homonym, each by itself without its row."""
    uses = Counter(heading.without_row for heading in table.lexemes)
    return {
        heading.without_row: heading for heading in table.lexemes if uses[heading.without_row] == 1
    }


def _could_be_one(lexeme: Lexeme, other: Lexeme) -> bool:
    """Two tables may each number their own lexemes from 1."""
    if any(other.forms.get(cell, forms) != forms for cell, forms in lexeme.forms.items()):
        return False
    pairs = list(product(lexeme.words(), other.words()))
    return not pairs or any(similarity(*pair) > SAME_LEXEME for pair in pairs)


def _joined(lexeme: Lexeme, other: Lexeme) -> Lexeme:
    forms = dict(sorted({**lexeme.forms, **other.forms}.items()))
    defective = (lexeme.defective | other.defective).difference(forms)
    gaps = (lexeme.gaps | other.gaps).difference(forms, defective)
    return replace(lexeme, forms=forms, gaps=gaps, defective=defective)
