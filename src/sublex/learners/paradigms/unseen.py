"""Cells that no analogy reaches, because no other lexeme has them.

The sublexical learner takes the names of the cells for tags, so it can put a cell together from
processes that other cells have shown.
"""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from sublex.errors import SublexError
from sublex.learners.lexicon import Entry, Lexicon
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.voting import MOST_FORMS, NOBODY, GapCandidate
from sublex.learners.sublexical.settings import Settings
from sublex.learners.sublexical.training import learn
from sublex.phonology.inventory import Word

MOST_PAIRS = 250  # from the cells whose tags are most like those of the gaps
TRUST = 0.25  # in a cell that was never seen, whose affixes need not be the sum of its tags'
_TAGS = "tags"
Gap = tuple[int, int]  # a lexeme and a cell


def tags_of(cell: str) -> frozenset[str]:
    return frozenset(re.split(r"[;:,+._\s]+", cell.casefold())) - {""}


def fill_unseen(grid: Grid, gaps: Sequence[Gap]) -> dict[Gap, list[GapCandidate]]:
    """All start from the cell that most lexemes have. A lexeme without it gets no answer."""
    source = int(grid.serves.sum(axis=0).argmax())
    tags = [*map(tags_of, grid.columns)]
    seen = set().union(*(tags[cell] for cell in np.flatnonzero(grid.support[source])))
    gaps = [(lexeme, c) for lexeme, c in gaps if grid.attested[lexeme, source] and tags[c] & seen]
    pairs = _pairs(grid, source, {tag for _, cell in gaps for tag in tags[cell]}, tags)
    if not (gaps and pairs):
        return {}

    def entry(lexeme: int, cell: int) -> Entry:
        base, derivative = (grid.index.texts[form] for form in grid.forms[lexeme, [source, cell]])
        return Entry(Word(base), Word(derivative), columns={_TAGS: ";".join(sorted(tags[cell]))})

    lexicon = Lexicon(grid.paradigms.transcription, [entry(*pair) for pair in pairs], (_TAGS,))
    try:
        model = learn(lexicon, [], Settings())
    except SublexError:  # the forms are too unlike to share processes
        return {}
    filled = {}
    for gap, (_, outcomes) in zip(gaps, model.predict([entry(*g) for g in gaps]), strict=True):
        filled[gap] = [
            GapCandidate(
                outcome.derivative, round(TRUST * outcome.probability, 6), (source,), NOBODY
            )
            for outcome in outcomes[:MOST_FORMS]
        ]
    return filled


def _pairs(grid: Grid, source: int, wanted: set[str], tags: Sequence[frozenset[str]]) -> list[Gap]:
    """Attested forms, taken in turn from each cell that shares a tag with the gaps."""
    has_both = grid.attested & grid.serves[: len(grid.attested), [source]]
    likeness = [len(of_cell & wanted) / max(1, len(of_cell)) for of_cell in tags]
    taken: Counter[int] = Counter()
    ranked = []
    for lexeme, cell in np.argwhere(has_both).tolist():
        if cell != source and likeness[cell]:
            taken[cell] += 1
            ranked.append((taken[cell] / likeness[cell] ** 4, lexeme, cell))
    return [(lexeme, cell) for _, lexeme, cell in sorted(ranked)[:MOST_PAIRS]]
