"""The nonce words from which an experiment's items are chosen."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from sublex.arrays import Bools
from sublex.constraints.constraint import Constraint, violations
from sublex.learners.experiments.nonce import Lookalikes
from sublex.learners.lexicon import Entry, Learned, base_forms
from sublex.phonology.inventory import Word
from sublex.phonology.symbols import nfc

MOST_DRAWS = 150_000  # with each length of memory
BATCH = 1_000
LEAST_YIELD = 0.001  # the share of a batch that is new, below which drawing is given up


class WordPool:
    def __init__(
        self, model: Learned, like: Sequence[Constraint], avoided: Collection[str], seed: int
    ) -> None:
        """Each word has all the patterns in `like`. `avoided` are as they were typed."""
        self._model, self._like, self._rng = model, like, random.Random(seed)
        homes = model.homes()
        entries, sizes = model.lexicon().entries, Counter(homes)
        # The words of small sublexicons count for more, so that their patterns turn up too.
        weights: dict[str, float] = {}
        for entry, home in zip(entries, homes, strict=True):
            weights[entry.base] = max(weights.get(entry.base, 0), sizes[home] ** -0.5)
        self.real, self.inventory = sorted(weights), model.transcription.inventory
        self.lookalikes = Lookalikes(self.inventory, weights)
        self._taken = {*(word for entry in entries for word in entry.pair), ""}
        self._avoided = {*map(_bare, avoided)}
        self.values = sorted(_values(entry, model.attributes) for entry in entries)

    def draw(self, count: int) -> list[Entry]:
        """As many as there are, up to `count`. A small lexicon has few trigrams, so it goes on with
        bigrams."""
        entries: list[Entry] = []
        seen: set[str] = set()
        for memory in (2, 1):
            for _ in range(MOST_DRAWS // BATCH):
                if len(entries) >= count:
                    return entries[:count]
                drawn = dict.fromkeys(self.lookalikes.draw(self._rng, memory) for _ in range(BATCH))
                new = [word for word in drawn if word not in seen]
                seen.update(new)
                entries += self.admitted(new)
                if len(new) <= LEAST_YIELD * BATCH:
                    break
        return entries[:count]

    def admitted(self, words: Iterable[str], like: Entry | None = None) -> list[Entry]:
        """Those that are new and have the patterns, with the attributes of `like` or of a random
        real word."""
        names, entries = self._model.attributes, []
        for word in words:
            if word not in self._taken:
                values = dict(zip(names, self._rng.choice(self.values), strict=True))
                entries.append(Entry(Word(word), columns=like.columns if like else values))
        has_all = np.flatnonzero(self.marks(self._like, entries).all(axis=1))
        return [entries[number] for number in has_all.tolist()]

    def marks(self, constraints: Sequence[Constraint], entries: Sequence[Entry]) -> Bools:
        """Words × constraints: whether each is violated."""
        if not (constraints and entries):
            return np.zeros((len(entries), len(constraints)), bool)
        forms = base_forms(self._model.transcription, entries, self._model.attributes)
        return violations(constraints, forms) > 0

    def written(self, entries: Sequence[Entry]) -> list[Entry]:
        """Without those that are avoided, or that would be read back as other words."""
        transcription = self._model.transcription
        texts = transcription.write(entry.base for entry in entries)
        return [
            entry._replace(typed=(text, ""))
            for entry, text in zip(entries, texts, strict=True)
            if _bare(text) not in self._avoided
            and transcription.notation.symbols(text) == transcription.inventory.spell(entry.base)
        ]


def _values(entry: Entry, attributes: Sequence[str]) -> tuple[str, ...]:
    return tuple(entry.columns[name] for name in attributes)


def _bare(text: str) -> str:
    """Without what a dictionary may write otherwise: spaces, dots, stress, ties and letter case."""
    return re.sub("[\\s.ˈˌ\u0361]", "", nfc(text).casefold()).replace("ɡ", "g")
