"""The words that each clone of a constraint judges, and what the clones are called."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Ints
from sublex.families import MARKEDNESS
from sublex.grammars.cloning import Morphemes, Round, covering
from sublex.grammars.demotion import ranks_of
from sublex.grammars.tableaux import Support, Tableaux

_WHOLE_WORD = "\0"  # marks a word among its morphemes, so that it cannot be taken for one


class LexicalClass(NamedTuple):
    """The words for which one clone is the right one."""

    clone: str
    constraint: int
    rank: int
    words: list[int]
    morphemes: list[str]


def word_morphemes(tableaux: Tableaux) -> list[tuple[str, ...]]:
    """Each word's named morphemes, and then the word itself."""
    named = tableaux.morphemes or [()] * len(tableaux.inputs)
    forms = [tableaux.inputs[tableaux.bases.get(t, t)] for t in range(len(named))]
    words = list(zip(forms, named, strict=True))
    homophones = Counter(form for form, _ in set(words))
    morphemes = []
    for form, names in words:
        label = f"{form} ({' '.join(names)})" if homophones[form] > 1 else form
        morphemes.append((*names, _WHOLE_WORD + label))
    return morphemes


def classes_of(
    constraint: int, clones: Mapping[int, str], pairs: Support, ranks: Ints, morphemes: Morphemes
) -> Iterator[LexicalClass]:
    """A word is listed on its clone if another would get it wrong. `clones` has their names by
    stratum, and `ranks` each word's stratum for each constraint."""
    matters = np.zeros(len(ranks), bool)
    pairs = pairs[pairs.marks[:, constraint] != 0]
    tried = ranks.copy()
    for rank in clones:
        tried[:, constraint] = rank
        matters[pairs.tableau[~pairs.satisfied(tried)]] = True
    for rank, name in clones.items():
        has_clone = ranks[:, constraint] == rank
        words, others = np.flatnonzero(matters & has_clone), np.flatnonzero(matters & ~has_clone)
        listed = [m.removeprefix(_WHOLE_WORD) for m in covering(words, others, morphemes)]
        yield LexicalClass(name, constraint, rank, words.tolist(), listed)


def listed_morphemes(classes: Sequence[LexicalClass]) -> dict[str, dict[int, int]]:
    """For each morpheme, the stratum of each clone that lists it."""
    listed: dict[str, dict[int, int]] = {}
    for lexical_class in classes:
        for morpheme in lexical_class.morphemes:
            listed.setdefault(morpheme, {})[lexical_class.constraint] = lexical_class.rank
    return listed


def inherited(morphemes: Sequence[str], listed: Mapping[str, dict[int, int]]) -> dict[int, int]:
    """The stratum of each clone that a new word gets from its listed morphemes."""
    ranks: dict[int, int] = {}
    for morpheme in morphemes:
        ranks |= listed.get(morpheme.removeprefix(_WHOLE_WORD), {})
    return ranks


def clone_names(tableaux: Tableaux, stage: Round) -> list[str]:
    """Clones are named for their words: NA for those that stay most faithful, A for the others."""
    clones = stage.indexing.clones
    ranks = ranks_of(stage.demotion.strata, len(clones)).tolist()
    by_constraint: dict[int, list[int]] = {}
    for column, clone in enumerate(clones):
        by_constraint.setdefault(clone.constraint, []).append(column)
    names = [tableaux.constraints[clone.constraint] for clone in clones]
    for constraint, columns in by_constraint.items():
        if len(columns) == 1:
            continue
        columns.sort(key=lambda column: (ranks[column], clones[column].level == 0))
        if tableaux.families[constraint] == MARKEDNESS:
            columns.reverse()
        most_faithful, *alternating = columns
        names[most_faithful] += "[NA]"
        for number, column in enumerate(alternating, 1):
            names[column] += "[A]" if len(alternating) == 1 else f"[A{number}]"
    return names
