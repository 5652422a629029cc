"""The analogies that could fill some gaps.

An analogy takes a known form of the lexeme, its *source*, and does to it what a *model* lexeme does
between the same two cells. A *route* is one source for one gap, and the models of a route that have
the same rule make one *application* of that rule to the source.
"""

from typing import NamedTuple

import numpy as np

from sublex.arrays import Bools, Floats, Ints
from sublex.learners.paradigms.grid import Grid
from sublex.operations.processes.analogy import apply_rule

MOST_SOURCES = 6  # of one gap: its closest known cells
MOST_WITNESSES = 12  # known cells, in which a model should be like the lexeme
MOST_MODELS = 48  # of one source: those whose forms are most like it
NO_CELL = -1


class Queries(NamedTuple):
    """Forms to predict, each with what is known of its lexeme."""

    lexemes: Ints
    targets: Ints
    known: Bools  # queries × cells: the forms that may be used

    def select(self, rows: Ints | Bools | slice) -> "Queries":
        return Queries(self.lexemes[rows], self.targets[rows], self.known[rows])


class Routes(NamedTuple):
    """An entry for each, in the order of the queries."""

    query: Ints
    slot: Ints  # among the query's witnesses
    lexeme: Ints
    source: Ints  # a cell
    target: Ints
    base: Ints  # the number of the form in the source cell


class Applications(NamedTuple):
    """An entry for each, in the order of the routes."""

    route: Ints
    rule: Ints
    form: list[str]  # what it makes; empty if the source is too short for the rule
    strains: Floats  # applications × the processes that were forced, moved and skipped


class Analogies:
    """`route`, `model` and `application` have an entry for each, in the order of the routes."""

    def __init__(self, grid: Grid, queries: Queries) -> None:
        self.grid, self.queries = grid, queries
        self.witnesses = _closest_known(grid, queries)
        self.routes = _routes(grid, queries, self.witnesses)
        # Both are routes × places. The places that hold a model are the analogies.
        self.neighbours, self.is_model = _nearest_models(grid, self.routes)
        self.route, _ = np.nonzero(self.is_model)
        self.model = self.neighbours[self.is_model]
        places = grid.rules.places(self.routes.source, self.routes.target)
        span = len(grid.rules.listed) + 1
        keys = self.route * span + grid.rules.at(places[self.route], self.model)
        distinct, self.application = np.unique(keys, return_inverse=True)
        self.applications = _applied(grid, self.routes, *np.divmod(distinct, span))


def _closest_known(grid: Grid, queries: Queries) -> Ints:
    """Queries × known cells that another lexeme has together with the target, or NO_CELL. First
    come the closest, and then an even sample of the others."""
    is_evidence = grid.is_evidence[queries.lexemes]
    is_itself = is_evidence & grid.is_evidence[queries.lexemes, queries.targets][:, None]
    usable = queries.known & (grid.support[queries.targets] > is_itself)
    closeness = np.where(usable, grid.closeness[queries.targets], -1)
    order = np.argsort(-closeness, axis=1, kind="stable")
    slots = np.arange(min(MOST_WITNESSES, order.shape[1]))
    spare = np.maximum(usable.sum(axis=1, keepdims=True) - MOST_WITNESSES, 0)
    skipped = spare * np.maximum(slots + 1 - MOST_SOURCES, 0) // (MOST_WITNESSES - MOST_SOURCES)
    closest = np.take_along_axis(order, slots + skipped, axis=1)
    return np.where(np.take_along_axis(usable, closest, axis=1), closest, NO_CELL)


def _routes(grid: Grid, queries: Queries, witnesses: Ints) -> Routes:
    query, slot = np.nonzero(witnesses[:, :MOST_SOURCES] != NO_CELL)
    lexeme, source = queries.lexemes[query], witnesses[query, slot]
    return Routes(query, slot, lexeme, source, queries.targets[query], grid.forms[lexeme, source])


def _nearest_models(grid: Grid, routes: Routes) -> tuple[Ints, Bools]:
    """For each route, the rows with both its cells that are nearest to its source in alphabetical
    order, and which of them are models: not padding, and not the lexeme itself."""
    height, width = grid.forms.shape
    pairs, pair_of = np.unique(routes.source * width + routes.target, return_inverse=True)
    sources, targets = np.divmod(pairs, width)
    sorted_rows, places = grid.alphabetical
    by_cell = grid.is_evidence.T
    has_both = np.take_along_axis(by_cell[sources] & by_cell[targets], sorted_rows[sources], axis=1)
    # All the pairs' rows stand in one sorted list, each as its pair × height + its place.
    listed = np.flatnonzero(has_both)
    first, end = np.searchsorted(listed, [pair_of * height, (pair_of + 1) * height])
    middle = np.searchsorted(listed, pair_of * height + places[routes.source, routes.lexeme])
    sizes = np.minimum(end - first, MOST_MODELS)
    starts = np.clip(middle - MOST_MODELS // 2, first, end - sizes)
    steps = np.arange(sizes.max(initial=0))
    taken = listed.take(starts[:, None] + steps, mode="clip") % height
    rows = sorted_rows[routes.source[:, None], taken].astype(np.intp)
    return rows, (steps < sizes[:, None]) & (grid.owners[rows] != routes.lexeme[:, None])


def _applied(grid: Grid, routes: Routes, route: Ints, rule: Ints) -> Applications:
    """A rule is applied to a form only once, however many routes ask for that."""
    texts, rules = grid.index.texts, grid.rules.listed
    span = len(rules) + 1
    keys = routes.base[route].astype(np.int64) * span + rule
    distinct, which = np.unique(keys, return_inverse=True)
    forms: list[str] = []
    strains: list[int] = []
    for key in distinct.tolist():
        base, number = divmod(key, span)
        form, forced, moved, skipped = apply_rule(rules[number], texts[base])
        forms.append(form)
        strains += forced, moved, skipped
    made = [forms[i] for i in which.tolist()]
    return Applications(route, rule, made, np.array(strains, np.float32).reshape(-1, 3)[which])
