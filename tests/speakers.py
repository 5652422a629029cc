"""A made-up language with a variable suffix, and simulated speakers of it."""

import math
import random

from languages import flat, stem

CONSTRAINTS = ["Nasal = base: *[+nasal]#", "Short = base: *#σσ#", "High = base: *[+high]C₀#"]
LEXICON = (-0.5, 2.0, -1.5, 1.5)  # log odds of -u: at the start, and for each constraint
SPEAKERS = (0.0, 1.0, -0.75, 0.0)  # who follow two of them, at half the strength


def stems(count, seed):
    rng, found = random.Random(seed), {}
    while len(found) < count:
        found[flat(stem(rng, least=2, codas=0.7))] = None
    return list(found)


def share_of_u(word, weights, shift=0.0):
    vowels = [segment for segment in word if segment in "aeiou"]
    marks = (1, word[-1] in "mn", len(vowels) == 2, vowels[-1] in "iu")
    return 1 / (1 + math.exp(-shift - sum(map(math.prod, zip(marks, weights, strict=True)))))


def lexicon(count=900, seed=0, weights=LEXICON):
    rng = random.Random(seed)
    return [
        (w, w + ("u" if rng.random() < share_of_u(w, weights) else "e")) for w in stems(count, seed)
    ]


def trials(words, participants=30, seed=0, weights=SPEAKERS, spread=0.0):
    """Forced choices. `spread` is the deviation of the participants' own liking for -u."""
    rng = random.Random(seed)
    rows = [("participant", "base", "derivative", "rival", "response")]
    for participant in range(participants):
        shift = rng.gauss(0, spread)
        for word in words:
            chose_u = rng.random() < share_of_u(word, weights, shift)
            rows.append((f"p{participant}", word, word + "u", word + "e", int(chose_u)))
    return rows
