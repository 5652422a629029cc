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
UNSEEN_DISCOUNT = 0.25  # the affixes of a cell need not be the sum of those of its tags
_TAGS = "tags"
Gap = tuple[int, int]  # a lexeme and a cell


def tags_of(cell: str) -> frozenset[str]:
    return frozenset(re.split(r"[;:,+._\s]+", cell.casefold())) - {""}


def fill_unseen(grid: Grid, gaps: Sequence[Gap]) -> dict[Gap, list[GapCandidate]]:
    """All start from the cell that most lexemes have. A lexeme without it gets no answer."""
    source = int(grid.is_evidence.sum(axis=0).argmax())
    tags = [tags_of(cell) for cell in grid.columns]
    seen = set().union(*(tags[cell] for cell in np.flatnonzero(grid.support[source])))
    gaps = [(lexeme, c) for lexeme, c in gaps if grid.attested[lexeme, source] and tags[c] & seen]
    if not gaps:
        return {}
    wanted = set().union(*(tags[cell] for _, cell in gaps))
    pairs = _pairs(grid, source, wanted, tags)
    if not pairs:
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
    for gap, prediction in zip(gaps, model.predict([entry(*gap) for gap in gaps]), strict=True):
        candidates = []
        for outcome in prediction.outcomes[:MOST_FORMS]:
            probability = round(UNSEEN_DISCOUNT * outcome.probability, 6)
            candidates.append(GapCandidate(outcome.derivative, probability, (source,), NOBODY))
        filled[gap] = candidates
    return filled


def _pairs(grid: Grid, source: int, wanted: set[str], tags: Sequence[frozenset[str]]) -> list[Gap]:
    """Attested forms, taken in turn from each cell that shares a tag with the gaps. The more of
    its tags it shares, the oftener its turn comes."""
    has_both = grid.attested & grid.is_evidence[: len(grid.attested), [source]]
    likeness = [len(of_cell & wanted) / max(1, len(of_cell)) for of_cell in tags]
    taken: Counter[int] = Counter()
    ranked = []
    for lexeme, cell in np.argwhere(has_both).tolist():
        if cell != source and likeness[cell]:
            taken[cell] += 1
            ranked.append((taken[cell] / likeness[cell] ** 4, lexeme, cell))
    return [(lexeme, cell) for _, lexeme, cell in sorted(ranked)[:MOST_PAIRS]]
