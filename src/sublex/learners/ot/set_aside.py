"""The tableaux that a categorical learner must leave out, each with the reason."""

import numpy as np

from sublex.arrays import Bools
from sublex.grammars.cloning import Morphemes, self_contradicting
from sublex.grammars.tableaux import Support, Tableaux

FREE_VARIATION = "free variation"
UNREACHABLE = "a winner that no ranking of these constraints can choose"
UNREACHABLE_BASE = "a base that no ranking can derive together with its derivative"


def in_free_variation(tableaux: Tableaux) -> dict[int, str]:
    return dict.fromkeys(np.flatnonzero(tableaux.winner_counts > 1).tolist(), FREE_VARIATION)


def beyond_cloning(tableaux: Tableaux, pairs: Support, morphemes: Morphemes) -> dict[int, str]:
    """The tableaux that contradict themselves, or the other tableaux of their word. A base gives
    way to its derivative."""
    pairs = tableaux.with_a_priori(pairs, np.unique(pairs.tableau).tolist())
    _, word = np.unique([whole_word for *_, whole_word in morphemes], return_inverse=True)
    is_base = tableaux.is_base

    def in_contradicting_words(included: Bools) -> Bools:
        some = pairs[included[pairs.tableau]]
        return np.isin(word, self_contradicting(some.marks, word[some.tableau]))

    reasons = np.full(len(word), "", object)
    reasons[in_contradicting_words(~is_base) & ~is_base] = FREE_VARIATION
    reasons[self_contradicting(pairs.marks, pairs.tableau)] = UNREACHABLE
    if is_base.any():
        left = reasons == ""
        reasons[in_contradicting_words(left) & left & is_base] = UNREACHABLE_BASE
    return {tableau: reason for tableau, reason in enumerate(reasons.tolist()) if reason}
