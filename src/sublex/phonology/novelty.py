"""What a new word has that no training word had, and the nearest word that lacks it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sublex.errors import counted
from sublex.phonology.inventory import Word
from sublex.phonology.prosody import NUCLEI, roles
from sublex.phonology.symbols import is_boundary, parts
from sublex.phonology.transcription import Transcription

Stresses = tuple[bool, ...]  # for each nucleus, whether it bears the main stress
FIXED_STRESS = 10  # polysyllables, after which stress that is always in one place counts as fixed


class Novelty(NamedTuple):
    remarks: list[str]
    nearest: Word


class Familiarity:
    def __init__(self, transcription: Transcription, bases: Callable[[], Sequence[Word]]) -> None:
        """`bases` gives the training words, which are read only if stress is in question."""
        self._transcription, self._inventory = transcription, transcription.inventory
        self._bases = bases
        self._sounds = {self._sound(number) for number in self._inventory.attested}

    def novelty(self, word: Word) -> Novelty:
        remarks = []
        segments = [ord(segment) for segment in word]
        for at, segment in enumerate(segments):
            if segment > len(self._inventory.attested) and self._is_new(segment):
                segments[at] = self._nearest(segment, self._stresses(chr(segment)) == (True,))
                new, old = (self._transcription.show(chr(n)) for n in (segment, segments[at]))
                remarks.append(f'no training word has "{new}" (the nearest is "{old}")')
        stresses = self._stresses(word)
        remark = self._stress_remark(stresses)
        if remark:
            remarks.append(remark)
            self._restress(segments, self._usual_stresses(len(stresses)))
        return Novelty(list(dict.fromkeys(remarks)), Word("".join(map(chr, segments))))

    def _sound(self, segment: int) -> str:
        """Without stress, which is judged over the whole word, or letter case."""
        symbol = self._inventory.symbols[segment]
        if self._inventory.chart.kind == "letters":
            return symbol.lower()
        return parts(symbol).core + parts(symbol).tone

    def _is_new(self, segment: int) -> bool:
        symbol = self._inventory.symbols[segment]
        return self._sound(segment) not in self._sounds and not is_boundary(symbol)

    def _nearest(self, segment: int, stressed: bool) -> int:
        inventory = self._inventory
        distances = inventory.remember("distances", inventory.distances)[segment]
        wanted = (stressed,) if inventory.nuclei()[segment] else ()
        alike = [n for n in inventory.attested if self._stresses(chr(n)) == wanted]
        choices = alike or inventory.attested
        return choices[int(np.argmin(distances[choices]))]

    def _stresses(self, word: str) -> Stresses:
        shape = word.translate(self._inventory.remember("roles", self._roles))
        return tuple([role.isupper() for role in shape if role in NUCLEI])

    def _roles(self) -> list[int]:
        return roles(self._inventory).tolist()

    @cached_property
    def _patterns(self) -> Counter[Stresses]:
        if not any(self._stresses("".join(map(chr, self._inventory.attested)))):
            return Counter([(False,)])
        return Counter(filter(None, map(self._stresses, self._bases())))

    def _stress_remark(self, stresses: Stresses) -> str:
        if not stresses or stresses in self._patterns:
            return ""
        counts = {sum(pattern) for pattern in self._patterns}
        if sum(stresses) not in counts:
            if not any(stresses):
                return "every training word has a stress"
            if counts == {0}:
                return "no training word has a stress"
            return f"no training word has {sum(stresses)} main stresses"
        for edge, step in (("first", 1), ("last", -1)):
            place = self._fixed_place(step)
            if place is None or sum(stresses) != 1 or len(stresses) <= place:
                continue
            if stresses[::step].index(True) != place:
                where = f"{counted(place, 'syllable')} away from" if place else "on"
                return f"every training word has its stress {where} the {edge} syllable"
        return ""

    def _fixed_place(self, step: int) -> int | None:
        """How many syllables from one edge stress always falls, if it does."""
        places: Counter[int] = Counter()
        for pattern, count in self._patterns.items():
            if len(pattern) > 1 and sum(pattern) == 1:
                places[pattern[::step].index(True)] += count
        lengths = {len(pattern) for pattern in self._patterns if len(pattern) > 1}
        is_fixed = len(places) == 1 and places.total() >= FIXED_STRESS
        return min(places) if is_fixed and (len(lengths) > 1 or min(places) == 0) else None

    def _usual_stresses(self, size: int) -> Stresses:
        """The commonest pattern of this length, or of the nearest, fitted from the left."""
        counts = self._patterns
        usual = min(
            counts, key=lambda pattern: (abs(len(pattern) - size), -counts[pattern], pattern)
        )
        if not any(usual):
            return (False,) * size
        from_right = self._fixed_place(-1)
        place = usual.index(True) if from_right is None else max(0, size - 1 - from_right)
        return tuple(at == min(place, size - 1) for at in range(size))

    def _restress(self, segments: list[int], stresses: Stresses) -> None:
        nuclei = [at for at, segment in enumerate(segments) if self._inventory.nuclei()[segment]]
        for at, stressed in zip(nuclei, stresses, strict=False):
            if self._stresses(chr(segments[at])) != (stressed,):
                segments[at] = self._nearest(segments[at], stressed)
