"""The cues to how reliable an analogy is. Models save their weights by these names."""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Ints
from sublex.learners.paradigms.analogies import NO_CELL, Analogies
from sublex.learners.paradigms.forms import EdgeView, shared_length
from sublex.learners.paradigms.rules import NO_RULE

Cues = dict[str, Array]


class AnalogyCues(NamedTuple):
    of_rules: Cues  # a value for each application
    of_models: Cues  # a value for each analogy

    @classmethod
    def of(cls, analogies: Analogies) -> "AnalogyCues":
        return cls(_rule_cues(analogies), _model_cues(analogies))


def _rule_cues(analogies: Analogies) -> Cues:
    """How well supported the rule is among the route's models, and how well it fits the source."""
    grid, applications = analogies.grid, analogies.applications
    counts = np.bincount(analogies.application, grid.shares[analogies.model])
    sizes = grid.rules.sizes(applications.rule)
    forced, moved, skipped = applications.strains.T
    fitting = counts * (forced + moved + skipped == 0)

    def of_route(values: Array) -> Array:
        return np.bincount(applications.route, values)[applications.route]

    models, that_fit = of_route(counts), of_route(fitting)
    return {
        "models": np.log(models),
        "unanimity": np.log(of_route(counts**2) / models**2),
        "unanimity of those that fit": np.log((of_route(fitting**2) + 1) / (that_fit**2 + 2)),
        "share that fit": that_fit / models,
        "distance of the cells": np.log1p(of_route(counts * (sizes.lost + sizes.gained)) / models),
        "models of the rule": np.log(counts),
        "only one model": counts <= 1,
        "forced": forced,
        "moved": moved,
        "skipped": skipped,
        "segments lost": np.log1p(sizes.lost),
        "segments matched": np.log1p(sizes.lost) * (fitting > 0),
        "segments gained": np.log1p(sizes.gained),
        "processes": np.minimum(sizes.processes, 4),
    }


def _model_cues(analogies: Analogies) -> Cues:
    """How like the lexeme the model is."""
    grid, routes, route, model = analogies.grid, analogies.routes, analogies.route, analogies.model
    index, source = grid.index, routes.source[route]
    ours, theirs = routes.base[route], grid.forms[model, source]
    sizes = grid.rules.sizes(analogies.applications.rule)
    cues = {
        "share of its lexeme": np.log(grid.shares)[model],
        "guessed source": grid.is_guess[model, source],
        "guessed target": grid.is_guess[model, routes.target[route]],
        "length": np.minimum(np.abs(index.lengths[ours] - index.lengths[theirs]), 4) / 2,
        "syllables": index.syllables[ours] == index.syllables[theirs],
        "words": index.breaks[ours] == index.breaks[theirs],
        **_edge_cues("left", index.left, ours, theirs, sizes.left_reach[analogies.application]),
        **_edge_cues("right", index.right, ours, theirs, sizes.right_reach[analogies.application]),
        **_agreement_cues(analogies),
    }
    for name, values in zip(grid.paradigms.attributes, grid.attributes.T, strict=True):
        our_values, their_values = values[routes.lexeme[route]], values[grid.owners[model]]
        cues[f"attribute: {name}"] = (our_values == their_values) & (our_values >= 0)
    return cues


def _edge_cues(side: str, edge: EdgeView, ours: Ints, theirs: Ints, reach: Ints) -> Cues:
    """How much the two source forms share at one edge, and beyond the reach of the rule there."""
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


def _agreement_cues(analogies: Analogies) -> Cues:
    """Whether the model inflects as the lexeme does, between the source and its other known cells.

    This is the inner loop of filling. It works on routes × neighbours, in the narrowest types.
    """
    grid, routes, models = analogies.grid, analogies.routes, analogies.neighbours
    totals = np.zeros((4, *models.shape), np.int8)
    compared, agreeing, endings, vowels = totals
    for slot, witnesses in enumerate(analogies.witnesses.T):
        if (witnesses == NO_CELL).all():
            break
        has_other = (witnesses[routes.query] != NO_CELL) & (routes.slot != slot)
        other = np.where(has_other, witnesses[routes.query], routes.source)
        places = grid.rules.places(*np.sort([routes.source, other], axis=0))
        our_rules = grid.rules.at(places, routes.lexeme)[:, None]
        their_rules = grid.rules.at(places[:, None], models)
        is_comparable = has_other[:, None] & (their_rules != NO_RULE)
        compared += is_comparable
        agreeing += is_comparable & (their_rules == our_rules)
        start = other[:, None] * len(grid.forms)  # of that cell, in arrays of cells × rows
        ours, theirs = start + routes.lexeme[:, None], start + models
        endings += is_comparable * shared_length(grid.endings.take(ours), grid.endings.take(theirs))
        vowels += is_comparable & (grid.last_vowels.take(ours) == grid.last_vowels.take(theirs))
    compared, agreeing, endings, vowels = (t[analogies.is_model].astype(np.float32) for t in totals)
    differing, compared = compared - agreeing, np.maximum(compared, 1)
    return {
        "agreement": agreeing / compared,
        "full agreement": (agreeing > 0) & (differing == 0),
        "disagreements": np.log1p(differing),
        "other endings": endings / compared,
        "other vowels": vowels / compared,
    }
