"""The analogies that could fill some gaps, each with the cues to how far it can be trusted.

An analogy takes a known form of the lexeme, its *source*, and does to it what a *model* lexeme does
between the same two cells.
"""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Bools, Floats, Ints
from sublex.learners.paradigms.forms import EdgeView, shared_length
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.rules import NO_RULE
from sublex.operations.processes.analogy import apply_rule

MOST_SOURCES = 6  # of one gap: its closest known cells
MOST_WITNESSES = 12  # known cells, in which a model should be like the lexeme
MOST_MODELS = 48  # of one source: those whose forms are most like it
Cues = dict[str, Array]


class Questions(NamedTuple):
    """Gaps, each with what is known of its lexeme."""

    lexemes: Ints
    targets: Ints
    known: Bools  # questions × cells: the forms that may be used

    def select(self, rows: Ints | Bools | slice) -> "Questions":
        return Questions(self.lexemes[rows], self.targets[rows], self.known[rows])


class Analogies:
    """Its arrays have one entry for each analogy, in the order of the questions."""

    def __init__(self, grid: Grid, questions: Questions) -> None:
        self._grid, self._index, self._questions = grid, grid.index, questions
        self._witnesses = _closest_known(grid, questions)
        # A *route* is one source of one question.
        self.asking, self._slots = np.nonzero(self._witnesses[:, :MOST_SOURCES] >= 0)
        self.cells = self._witnesses[self.asking, self._slots]
        self._bases = grid.forms[questions.lexemes[self.asking], self.cells]
        self.routes, self.models = self._nearest_models()
        places = grid.rules.places(self.cells, questions.targets[self.asking])
        rules = grid.rules.at(places[self.routes], self.models)
        # Models with the same rule make one *application* of it to the source.
        span = len(grid.rules.listed) + 1
        keys, self.applications = np.unique(self.routes * span + rules, return_inverse=True)
        self.applied_on, self._rules = np.divmod(keys, span)
        self.made, self._strains = self._apply()

    def _nearest_models(self) -> tuple[Ints, Ints]:
        grid, width = self._grid, len(self._grid.columns)
        ranks = grid.busy_edge.ranks
        targets = self._questions.targets[self.asking]
        pairs, pair_of = np.unique(self.cells * width + targets, return_inverse=True)
        sources, targets = np.divmod(pairs, width)
        of_pair, rows = np.nonzero(grid.serves.T[sources] & grid.serves.T[targets])
        keys = of_pair * len(ranks) + ranks[grid.forms[rows, sources[of_pair]]]
        order = np.argsort(keys, kind="stable")
        bounds = np.searchsorted(of_pair, np.arange(len(pairs) + 1))
        first, end = bounds[pair_of], bounds[pair_of + 1]
        sizes = np.minimum(end - first, MOST_MODELS)
        middle = np.searchsorted(keys[order], pair_of * len(ranks) + ranks[self._bases])
        starts = np.clip(middle - MOST_MODELS // 2, first, end - sizes)
        routes, steps = np.nonzero(np.arange(MOST_MODELS) < sizes[:, None])
        models = rows[order[starts[routes] + steps]]
        is_other = grid.owners[models] != self._questions.lexemes[self.asking][routes]
        return routes[is_other], models[is_other]

    def _apply(self) -> tuple[list[str], Floats]:
        """The form that each application makes, and how it had to strain its rule."""
        texts, rules = self._index.texts, self._grid.rules.listed
        span = len(rules) + 1
        distinct, which = np.unique(
            self._bases[self.applied_on].astype(np.int64) * span + self._rules, return_inverse=True
        )
        outcomes = [apply_rule(rules[key % span], texts[key // span]) for key in distinct.tolist()]
        strains = np.array([outcome[1:] for outcome in outcomes], np.float32).reshape(-1, 3)
        return [outcomes[i].form for i in which.tolist()], strains[which]

    def rule_cues(self) -> Cues:
        """One value for each application."""
        route = self.applied_on
        counts = np.bincount(self.applications, self._grid.shares[self.models])
        *_, lost, gained, processes = self._grid.rules.sizes[self._rules].T
        forced, moved, skipped = self._strains.T
        fitting = counts * (self._strains.sum(axis=1) == 0)

        def of_route(values: Array) -> Array:
            return np.bincount(route, values)[route]

        models, that_fit = of_route(counts), of_route(fitting)
        return {
            "models": np.log(models),
            "unanimity": np.log(of_route(counts**2) / models**2),
            "unanimity of those that fit": np.log((of_route(fitting**2) + 1) / (that_fit**2 + 2)),
            "share that fit": that_fit / models,
            "distance of the cells": np.log1p(of_route(counts * (lost + gained)) / models),
            "models of the rule": np.log(counts),
            "only one model": counts <= 1,
            "forced": forced,
            "moved": moved,
            "skipped": skipped,
            "segments lost": np.log1p(lost),
            "segments matched": np.log1p(lost) * (fitting > 0),
            "segments gained": np.log1p(gained),
            "processes": np.minimum(processes, 4),
        }

    def model_cues(self) -> Cues:
        """One value for each analogy: how like the lexeme its model is."""
        grid, index, models = self._grid, self._index, self.models
        ours, theirs = self._bases[self.routes], grid.forms[models, self.cells[self.routes]]
        reaches = grid.rules.sizes[self._rules, :2][self.applications]
        lexemes = self._questions.lexemes[self.asking][self.routes]
        targets = self._questions.targets[self.asking][self.routes]
        our_values, their_values = grid.attributes[lexemes], grid.attributes[grid.owners[models]]
        cues = {
            "share of its lexeme": np.log(grid.shares)[models],
            "guessed source": grid.is_guess[models, self.cells[self.routes]],
            "guessed target": grid.is_guess[models, targets],
            "length": np.minimum(np.abs(index.lengths[ours] - index.lengths[theirs]), 4) / 2,
            "syllables": index.syllables[ours] == index.syllables[theirs],
            "words": index.breaks[ours] == index.breaks[theirs],
            **self._edge_cues("left", index.left, ours, theirs, reaches[:, 0]),
            **self._edge_cues("right", index.right, ours, theirs, reaches[:, 1]),
            **self._agreement_cues(),
        }
        for column, name in enumerate(grid.paradigms.attributes):
            values = our_values[:, column]
            cues[f"attribute: {name}"] = (values == their_values[:, column]) & (values >= 0)
        return cues

    def _edge_cues(self, side: str, edge: EdgeView, ours: Ints, theirs: Ints, reach: Ints) -> Cues:
        shared = shared_length(edge.segments[ours], edge.segments[theirs])
        skeleton = shared_length(edge.skeleton[ours], edge.skeleton[theirs])
        vowels = shared_length(edge.vowels[ours], edge.vowels[theirs])
        cues = {f"{side} context {size}": shared - reach >= size for size in range(4)}
        return cues | {
            f"{side} segments": np.log1p(shared, dtype=np.float32),
            f"{side} skeleton": np.log1p(skeleton * (shared > 0), dtype=np.float32),
            f"{side} skeleton at the site": skeleton > reach,
            f"{side} vowel": vowels > 0,
            f"{side} vowels": vowels > 1,
        }

    def _agreement_cues(self) -> Cues:
        """Whether the model inflects as the lexeme does between its known cells."""
        grid, questions, index = self._grid, self._questions, self._index
        agreeing, differing, endings, vowels = np.zeros((4, len(self.models)), np.float32)
        for slot in range((self._witnesses >= 0).sum(axis=1).max(initial=0)):
            others = self._witnesses[self.asking, slot]
            has_other = (others >= 0) & (self._slots != slot)
            others = np.where(has_other, others, self.cells)
            other_forms = grid.forms[questions.lexemes[self.asking], others]
            places = grid.rules.places(
                np.minimum(self.cells, others), np.maximum(self.cells, others)
            )
            our_rules = grid.rules.at(places, questions.lexemes[self.asking])
            their_rules = grid.rules.at(places[self.routes], self.models)
            counts = has_other[self.routes] & (their_rules != NO_RULE)
            agrees = their_rules == our_rules[self.routes]
            agreeing += counts & agrees
            differing += counts & ~agrees
            theirs = grid.forms[self.models, others[self.routes]]
            ours = index.right.segments[other_forms][self.routes]
            endings += counts * np.minimum(shared_length(ours, index.right.segments[theirs]), 4)
            ours = index.right.vowels[other_forms][self.routes]
            vowels += counts & (shared_length(ours, index.right.vowels[theirs]) > 0)
        compared = np.maximum(agreeing + differing, 1)
        return {
            "agreement": agreeing / compared,
            "full agreement": (agreeing > 0) & (differing == 0),
            "disagreements": np.log1p(differing),
            "other endings": endings / compared,
            "other vowels": vowels / compared,
        }


def _closest_known(grid: Grid, questions: Questions) -> Ints:
    """Questions × known cells that another lexeme has together with the target, or -1. First come
    the closest, and then an even sample of the others."""
    serves = grid.serves[questions.lexemes]
    is_itself = serves & grid.serves[questions.lexemes, questions.targets][:, None]
    usable = questions.known & (grid.support[questions.targets] > is_itself)
    closeness = np.where(usable, grid.closeness[questions.targets], -1)
    order = np.argsort(-closeness, axis=1, kind="stable")
    slots = np.arange(min(MOST_WITNESSES, order.shape[1]))
    spare = np.maximum(usable.sum(axis=1, keepdims=True) - MOST_WITNESSES, 0)
    skipped = spare * np.maximum(slots + 1 - MOST_SOURCES, 0) // (MOST_WITNESSES - MOST_SOURCES)
    closest = np.take_along_axis(order, slots + skipped, axis=1)
    return np.where(np.take_along_axis(usable, closest, axis=1), closest, -1)
