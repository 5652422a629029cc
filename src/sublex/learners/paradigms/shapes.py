"""How like the other lexemes' forms a candidate is: the grammar proper of a cell."""

from collections.abc import Sequence

import numpy as np

from sublex.arrays import Array, Floats, Ints
from sublex.phonology.inventory import Inventory
from sublex.phonology.words import Words

MOST_FORMS = 20_000  # that are counted: an even sample of the lexemes stands for the others
_BASE = 1 << 13  # above the number of any segment
_EDGE = _BASE - 1
_WHOLE_WORD = ("trigrams", "bigrams", "vowel pairs")  # the other sequences stand at an edge


class Shapes:
    def __init__(
        self, inventory: Inventory, texts: Sequence[str], forms: Ints, owners: Ints
    ) -> None:
        """`forms` is rows × cells, and numbers the texts. `owners` has the lexeme of each row."""
        self._inventory, self._texts = inventory, texts
        sampled = owners % (1 + np.count_nonzero(forms) // MOST_FORMS) == 0
        rows, cells = np.nonzero(forms * sampled[:, None])
        lexemes = owners[rows]
        words = Words.of(inventory, [texts[form] for form in forms[rows, cells].tolist()])
        sequences = _sequences(words)
        self._anywhere = {name: _Tally(sequences[name], lexemes) for name in _WHOLE_WORD}
        self._in_cell = {
            name: _Tally(_within(codes, cells), lexemes) for name, codes in sequences.items()
        }

    def cues(
        self, forms: Sequence[str], lexemes: Ints, cells: Ints, sources: Ints
    ) -> dict[str, Floats]:
        """`sources` numbers the known forms behind each one. What they have needs no precedent."""
        sequences = _sequences(Words.of(self._inventory, forms))
        distinct, which = np.unique(sources, return_inverse=True)
        known = _sequences(Words.of(self._inventory, [self._texts[n] for n in distinct.tolist()]))
        cues = {}
        for name, codes in sequences.items():
            in_cell = self._in_cell[name].others(_within(codes, cells), lexemes)
            if name not in _WHOLE_WORD:
                cues[name] = np.log1p(in_cell[:, 0])
                continue
            in_sources = known[name][which.reshape(sources.shape)].reshape(len(forms), 1, -1)
            is_new = (codes > 0) & ~(codes[:, :, None] == in_sources).any(axis=2)
            anywhere = self._anywhere[name].others(codes, lexemes)
            cues[f"new {name}"] = np.log1p(is_new.sum(axis=1))
            cues[f"rare {name} in the cell"] = np.log1p((is_new / (1 + in_cell)).sum(axis=1))
            cues[f"rare {name} anywhere"] = np.log1p((is_new / (1 + anywhere)).sum(axis=1))
        return cues


class _Tally:
    """How many lexemes have each sequence."""

    def __init__(self, codes: Array, lexemes: Ints) -> None:
        rows, places = np.nonzero(codes)
        self._codes, numbers = np.unique(np.append(codes[rows, places], 0), return_inverse=True)
        # Each lexeme with each of its sequences, as one number.
        self._owned = np.unique(np.append(lexemes[rows] * len(self._codes), 0) + numbers)
        self._counts = np.bincount(self._owned % len(self._codes))

    def others(self, codes: Array, lexemes: Ints) -> Ints:
        """Forms × sequences, without each form's own lexeme."""
        numbers = np.searchsorted(self._codes, codes, side="right") - 1
        owned = lexemes[:, None] * len(self._codes) + numbers
        is_its_own = self._owned[np.searchsorted(self._owned, owned, side="right") - 1] == owned
        return np.where(self._codes[numbers] == codes, self._counts[numbers] - is_its_own, 0)


def _within(codes: Array, cells: Ints) -> Array:
    """Numbers that tell the same sequence in different cells apart."""
    return np.where(codes > 0, codes * _BASE + cells[:, None], 0)


def _sequences(words: Words) -> dict[str, Array]:
    """For each kind, forms × places: a number for the sequence there, or 0."""
    trigrams, bigrams = _grams(words, 3), _grams(words, 2)
    rows, lengths = np.arange(len(words)), words.lengths
    return {
        "trigrams": trigrams,
        "bigrams": bigrams,
        "vowel pairs": _grams(words.tier(words.inventory.nuclei()), 2),
        "last segment": bigrams[rows, lengths][:, None],
        "last two segments": trigrams[rows, lengths - 1][:, None],
        "last three segments": trigrams[rows, np.maximum(lengths - 2, 0)][:, None],
        "first two segments": trigrams[:, :1],
    }


def _grams(words: Words, size: int) -> Array:
    """The segments of each n-gram are the digits of its number. An edge counts as a segment."""
    grid = np.pad(words.grid.astype(np.int64), ((0, 0), (1, size)))
    grid[:, 0] = grid[np.arange(len(grid)), words.lengths + 1] = _EDGE
    codes = np.zeros((len(grid), grid.shape[1] - size), np.int64)
    for offset in range(size):
        segments = grid[:, offset : offset + codes.shape[1]]
        codes = np.where(segments > 0, codes * _BASE + segments, 0)
    return codes
