"""Inflection classes. A fine class has the same exponents throughout; coarse ones join fine ones
whose cells mostly stand to each other alike."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sublex.arrays import Floats, Ints
from sublex.operations.processes.analogy import Rule, longest_shared, rule_between

MOST_CLUSTERED = 400  # fine classes, the largest. Each other one joins the nearest of them.
MOST_PAIRS = 150  # of cells, by which classes are compared
Exponent = tuple[str, ...]  # what comes before, between and after the parts of the stem
Paradigm = Sequence[str]  # a form for each cell, or "" where there is none


class FineClass(NamedTuple):
    exponents: tuple[Exponent, ...]  # for each cell; empty where there is no form
    members: list[int]
    coarse: int = 0  # they are numbered from the largest


class InflectionClasses(NamedTuple):
    fine: list[FineClass]  # the largest first
    distances: Floats  # between those that were clustered


def find_classes(paradigms: Sequence[Paradigm]) -> InflectionClasses:
    fine = _fine_classes(paradigms)
    sizes = np.array([len(fine_class.members) for fine_class in fine])
    rules = _rules([paradigms[fine_class.members[0]] for fine_class in fine])
    distances = np.array([_distances(of_class, rules[:MOST_CLUSTERED]) for of_class in rules])
    between = distances[:MOST_CLUSTERED]
    np.fill_diagonal(between, 0)
    nearest = distances.argmin(axis=1)
    nearest[: len(between)] = np.arange(len(between))
    clusters = _clusters(between, sizes[:MOST_CLUSTERED])[nearest]
    largest_first = np.argsort(-np.bincount(clusters, sizes), kind="stable")
    for number, coarse in enumerate(np.argsort(largest_first)[clusters].tolist()):
        fine[number] = fine[number]._replace(coarse=coarse)
    return InflectionClasses(fine, between)


def _fine_classes(paradigms: Sequence[Paradigm]) -> list[FineClass]:
    members: dict[tuple[Exponent, ...], list[int]] = {}
    for number, paradigm in enumerate(paradigms):
        parts = iter(_around_the_stem([form for form in paradigm if form]))
        exponents = tuple(next(parts) if form else () for form in paradigm)
        members.setdefault(exponents, []).append(number)
    classes = [FineClass(exponents, numbers) for exponents, numbers in members.items()]
    return sorted(classes, key=lambda fine_class: -len(fine_class.members))


def tree_of(distances: Floats) -> Floats:
    """By average linkage, in SciPy's layout."""
    from scipy.cluster.hierarchy import linkage

    return linkage(distances[np.triu_indices(len(distances), 1)], "average")


def _around_the_stem(forms: Sequence[str]) -> list[Exponent]:
    """The stem is the longest stretch that all the forms share, with any others on either side."""
    stem = longest_shared(forms) if forms and all(forms) else ""
    if not stem:
        return [(form,) for form in forms]
    heads, _, tails = zip(*(form.partition(stem) for form in forms), strict=True)
    before, after = _around_the_stem(heads), _around_the_stem(tails)
    return [(*head, *tail) for head, tail in zip(before, after, strict=True)]


def _rules(paradigms: Sequence[Paradigm]) -> Ints:
    """Paradigms × pairs of cells: a number for the rule, or -1."""
    pairs = list(combinations(range(len(paradigms[0])), 2))
    chosen = np.random.default_rng(0).permutation(len(pairs))[:MOST_PAIRS].tolist()
    numbers: dict[Rule, int] = {}
    rules = np.full((len(paradigms), len(chosen)), -1, np.int32)
    for column, (source, target) in enumerate(pairs[i] for i in chosen):
        for row, paradigm in enumerate(paradigms):
            if paradigm[source] and paradigm[target]:
                rule = rule_between(paradigm[source], paradigm[target])
                rules[row, column] = numbers.setdefault(rule, len(numbers))
    return rules


def _distances(rules: Ints, others: Ints) -> Floats:
    """The share of the pairs of cells that both have, in which their rules differ."""
    in_both = (others >= 0) & (rules >= 0)
    return 1 - ((others == rules) & in_both).sum(axis=1) / np.maximum(in_both.sum(axis=1), 1)


def _clusters(distances: Floats, sizes: Ints) -> Ints:
    """Classes join while they are nearer to each other than two lexemes are on average."""
    from scipy.cluster.hierarchy import fcluster

    if len(sizes) == 1:
        return np.zeros(1, int)
    shares = sizes / sizes.sum()
    clusters = fcluster(tree_of(distances), shares @ distances @ shares, "distance")
    return clusters - 1  # SciPy counts from 1
