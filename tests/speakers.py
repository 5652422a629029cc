"""A made-up language with a variable suffix, and simulated speakers of it."""

import math
import random
from typing import NamedTuple

from languages import flat, stem

CONSTRAINTS = ["Nasal = base: *[+nasal]#", "Short = base: *#σσ#", "High = base: *[+high]C₀#"]
LEXICON = (-0.5, 2.0, -1.5, 1.5)  # log odds of -u: at the start, and for each constraint
SPEAKERS = (0.0, 1.0, -0.75, 0.0)  # who follow two of them, at half the strength


class Trial(NamedTuple):
    participant: str
    base: str
    derivative: str
    rival: str
    response: int  # 1 if the derivative was chosen

    @property
    def chosen(self):
        return self.derivative if self.response else self.rival

    @property
    def rejected(self):
        return self.rival if self.response else self.derivative


def stems(count, seed):
    rng, distinct = random.Random(seed), {}
    while len(distinct) < count:
        distinct[flat(stem(rng, least=2, codas=0.7))] = None
    return list(distinct)


def share_of_u(word, weights, shift=0.0):
    vowels = [segment for segment in word if segment in "aeiou"]
    marks = (1, word[-1] in "mn", len(vowels) == 2, vowels[-1] in "iu")
    log_odds = shift + sum(mark * weight for mark, weight in zip(marks, weights, strict=True))
    return 1 / (1 + math.exp(-log_odds))


def lexicon(count=900, seed=0, weights=LEXICON):
    rng = random.Random(seed)
    return [
        (w, w + ("u" if rng.random() < share_of_u(w, weights) else "e")) for w in stems(count, seed)
    ]


def trials(words, participants=30, seed=0, weights=SPEAKERS, spread=0.0):
    """Forced choices. `spread` is the deviation of the participants' own liking for -u."""
    rng = random.Random(seed)
    rows = [Trial._fields]
    for participant in range(participants):
        shift = rng.gauss(0, spread)
        for word in words:
            chose_u = rng.random() < share_of_u(word, weights, shift)
            rows.append(Trial(f"p{participant}", word, word + "u", word + "e", int(chose_u)))
    return rows


def shares_of_u(rows):
    """By base, from a table of trials."""
    _, *answers = rows
    responses = {}
    for trial in answers:
        responses.setdefault(trial.base, []).append(trial.response)
    return {base: sum(of_base) / len(of_base) for base, of_base in responses.items()}
