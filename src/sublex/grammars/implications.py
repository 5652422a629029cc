"""T-orders: the mappings that a language must have if it has another (Anttila & Andrus 2006)."""

import numpy as np

from sublex.arrays import Ints


def implications(languages: Ints) -> list[tuple[int, int]]:
    """A language is a row of winners, numbered through all the tableaux. A winner that every
    language has follows from anything, and is left out."""
    varies = (languages != languages[0]).any(axis=0)
    pairs = []
    for tableau in np.flatnonzero(varies).tolist():
        for winner in np.unique(languages[:, tableau]).tolist():
            having = languages[languages[:, tableau] == winner]
            settled = (having == having[0]).all(axis=0) & varies
            settled[tableau] = False
            pairs += [(winner, implied) for implied in having[0, settled].tolist()]
    return pairs
