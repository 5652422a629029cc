"""A large table of unrelated words is refused early, and no lexicon is taken for one."""

import random

import pytest
from languages import broken_plural, flat, sample, stem

import sublex

SIZE = 2_200  # enough to be checked


def words(seed):
    rng = random.Random(seed)
    return [flat(stem(rng, least=3)) for _ in range(SIZE)]


@pytest.mark.parametrize("method", ["joint", "paper"])
def test_columns_that_were_sorted_apart_are_refused(method):
    rows = list(zip(words(0), sorted(word + "ta" for word in words(0)), strict=True))
    with pytest.raises(sublex.SublexError, match="seem unrelated"):
        sublex.learn(rows, method=method)


def with_a_share_of_junk():
    junk = list(zip(words(1), words(2), strict=True))[: SIZE // 10]
    return [(word, word + "ta") for word in words(0)] + junk


def templatic():
    return sample(broken_plural, 2 * SIZE, seed=0)


def with_every_segment_changed():
    rng = random.Random(0)
    changes = str.maketrans("ptksiu", "bdgzeo")
    bases = []
    for _ in range(2 * SIZE):
        bases.append("".join(rng.choice("ptks") + rng.choice("iu") for _ in range(4)))
    return [(base, base.translate(changes)) for base in bases]


@pytest.mark.parametrize("lexicon", [with_a_share_of_junk, templatic, with_every_segment_changed])
def test_a_lexicon_is_not_refused(lexicon):
    rows = sorted(set(lexicon()))
    assert len(rows) > 2_000
    derived = [row for row in sublex.learn(rows).training if row["sublexicon"]]
    assert len(derived) > 0.99 * len(rows)
