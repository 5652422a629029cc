"""A language-wide phonotactic grammar: what real words avoid and random strings do not.
Allen & Becker suggest one in their §2.5."""

from collections.abc import Sequence

import numpy as np

from sublex.arrays import Floats
from sublex.constraints.constraint import Constraint, violations
from sublex.constraints.forms import Forms
from sublex.constraints.language import parse_constraints
from sublex.constraints.vocabulary import Vocabulary
from sublex.grammars.maxent import Evidence, Prior, fit
from sublex.phonology.classes import natural_classes
from sublex.phonology.inventory import Word, show_values
from sublex.phonology.words import Words

SIZE = 60  # constraints
MOST_WORDS = 5_000
SHUFFLES = 4  # random strings for each word
SIGMA = 1.0
MOST_OBSERVED = 0.1  # of what chance would give, for a sequence to be a gap
LEAST_GAIN = 3  # in nats


def learn_phonotactics(
    words: Sequence[Word], vocabulary: Vocabulary
) -> list[tuple[Constraint, float]]:
    distinct = sorted(set(words))
    real = Words.of(vocabulary.inventory, distinct[:: 1 + len(distinct) // MOST_WORDS])
    shuffled = np.tile(real.grid, (SHUFFLES, 1))
    shuffled[shuffled > 0] = np.random.default_rng(0).permutation(shuffled[shuffled > 0])
    lines = _gaps(real, Words(real.inventory, shuffled))
    constraints = parse_constraints(lines, vocabulary)
    both = Words(real.inventory, np.vstack([real.grid, shuffled]))
    counts = (np.arange(len(both)) < len(real)).astype(float)
    evidence = Evidence.of_counts(np.zeros(len(both), int), counts)
    matrix = violations(constraints, Forms(both)).astype(float)
    weights = fit(matrix, evidence, Prior(0, SIGMA), tolerance=1e-9).weights
    weighted = zip(constraints, weights.tolist(), strict=True)
    return [(constraint, weight) for constraint, weight in weighted if weight > 0]


def _bigrams(words: Words) -> Floats:
    """How often each segment precedes each other. 0 is the edge of the word."""
    size = len(words.inventory)
    before = np.roll(words.grid, 1, axis=1).astype(int)
    counts = np.bincount((before * size + words.grid).ravel(), minlength=size * size).astype(float)
    counts[0] = 0
    return counts.reshape(size, size)


def _gaps(real: Words, shuffled: Words) -> list[str]:
    """Sequences of two classes that are far rarer than chance, each found beyond the last."""
    classes = natural_classes(real.inventory)
    names = ["#", *(show_values(natural.values) for natural in classes)]
    members = np.zeros((len(names), len(real.inventory)))
    members[0, 0] = 1
    for row, natural in enumerate(classes, 1):
        members[row, list(natural.members)] = 1
    observed = members @ _bigrams(real) @ members.T + 1
    chance = _bigrams(shuffled) / SHUFFLES
    lines = []
    for _ in range(SIZE):
        expected = members @ chance @ members.T + 1
        gain = expected - observed * (1 + np.log(expected / observed))
        gain[observed >= expected * MOST_OBSERVED] = 0
        left, right = np.unravel_index(gain.argmax(), gain.shape)
        if gain[left, right] < LEAST_GAIN:
            break
        chance[np.outer(members[left], members[right]) > 0] *= (
            observed[left, right] / expected[left, right]
        )
        lines.append(
            f"derivative: *{names[left]}{names[right]}  // words seldom have this sequence"
        )
    return lines
