"""`wugs`: nonce words for an experiment."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, product
from math import ceil
from typing import Any

import numpy as np

from sublex.api.arguments import as_list, follows
from sublex.api.experiments.lineup import Lineup, of_pairs
from sublex.api.lexicons.model import Model
from sublex.api.saving import Predictions
from sublex.constraints.constraint import Constraint
from sublex.constraints.language import parse_constraints
from sublex.errors import InputError, LimitError, Progress, counted, listing, quiet
from sublex.formats.source import Source
from sublex.formats.tables.sheets import read_sheet
from sublex.learners.experiments.design import Crossing, disagreements, evenly_spread
from sublex.learners.experiments.pool import WordPool
from sublex.learners.experiments.predictors import LearnedPredictor, Predictor
from sublex.learners.lexicon import Entry
from sublex.options.experiments import WUGS
from sublex.report.experiments.stimuli import stimulus_table
from sublex.report.table import Cell

MAX_CROSSED, MAX_ROWS = 5, 100_000
DRAWN_FOR_EACH, FEWEST_DRAWN = 8, 1_500  # words in the pool: for each item, and in all


@dataclass
class _Items:
    words: list[Entry]
    design: dict[str, list[Cell]] = field(default_factory=dict)  # further columns
    how: str = "spread over its predictions"


@follows(WUGS)
def wugs(
    model: Any,
    *,
    against: Any = None,
    number: int = 40,
    like: str | Sequence[str] = (),
    cross: str | Sequence[str] = (),
    avoid: Any = None,
    seed: int = 0,
    encoding: str = "utf-8",
    progress: Progress = quiet,
) -> Predictions:
    """`number` words that sound like the model's lexicon, and are not in it or in `avoid`.

    Each has the patterns in `like`. They spread over the model's predictions, or are those on which
    it most disagrees with `against`. `cross` names attributes, and constraints or patterns."""
    main = of_pairs(model, "Nonce words are made for a model of word pairs, not of paradigms.")
    like, cross = as_list(like), as_list(cross)
    attributes = {name.casefold(): name for name in main.learned.attributes}
    cross = [attributes.get(name.casefold(), name) for name in cross]
    lineup = Lineup.of(main, against, (), progress)
    first, *others = lineup.predictors.values()
    assert isinstance(first, LearnedPredictor)
    crossed = _patterns(main, [name for name in cross if name not in main.learned.attributes])
    if len(others) + bool(crossed) > 1 or len(crossed) > MAX_CROSSED:
        raise InputError(
            f"Give one model with --against, or else cross up to {MAX_CROSSED} constraints."
        )
    lacking = set(lineup.attributes).difference(main.learned.attributes)
    if lacking:
        raise InputError(
            f"Only the second model has {listing(sorted(lacking))}. Give that one first."
        )
    progress("Making up words")
    pool = WordPool(main.learned, _patterns(main, like), _avoided(avoid, encoding), seed)
    words = pool.written(pool.draw(max(FEWEST_DRAWN, DRAWN_FOR_EACH * number)))
    if not words:
        raise InputError(
            "No new word could be made. The lexicon may be too small, or have nothing like the "
            "patterns given with --like."
        )
    progress("Choosing among them")
    if crossed:
        items = _crossed(pool, words, crossed, number)
    elif others:
        items = _disputed(words, first, others[0], number)
    else:
        items = _Items(evenly_spread(words, first)[:number])
    notices = (
        [f"Only {len(items.words):,} such words were found."] if len(items.words) < number else []
    )
    read = f"{main.origin} {counted(len(items.words), 'nonce word')}, {items.how}."
    for column, name in enumerate(main.learned.attributes):
        if name in cross:
            items = _with_each(items, name, sorted({values[column] for values in pool.values}))
    table = stimulus_table(items.words, items.design, pool, first)
    return Predictions(table.title, table.header, table.rows, notices, [read])


def _patterns(model: Model, texts: Sequence[str]) -> list[Constraint]:
    """Each is the name of one of the model's constraints, or is written as a constraint."""
    known = {constraint.name: constraint for constraint in model.learned.constraints}
    vocabulary, patterns = model.vocabulary, []
    for text in texts:
        starred = "*" + text if text.startswith("#") else text  # or it would be a comment
        parsed = (
            [known[text]] if text in known else parse_constraints([starred], vocabulary, "pattern")
        )
        if not (parsed and parsed[0].judges_bases):
            raise InputError(
                f'"{text}" says nothing of a base. Write a pattern, such as "[+nasal]#".'
            )
        patterns += parsed
    return patterns


def _avoided(given: Any, encoding: str) -> set[str]:
    """Every cell of the table."""
    rows = [] if given is None else read_sheet(Source.of(given, "wugs"), encoding).rows
    return set(chain.from_iterable(row.cells for row in rows))


def _disputed(
    words: list[Entry], first: LearnedPredictor, second: Predictor, number: int
) -> _Items:
    distances = disagreements(words, first, second)
    best = np.argsort(-distances, kind="stable")[:number].tolist()
    design: dict[str, list[Cell]] = {"disagreement": distances[best].tolist()}
    return _Items([words[i] for i in best], design, "on which the models disagree most")


def _crossed(pool: WordPool, words: list[Entry], crossed: list[Constraint], number: int) -> _Items:
    cells = list(product((0, 1), repeat=len(crossed)))
    crossing = Crossing(pool, words, crossed)
    sets = crossing.sets(ceil(number / len(cells)))
    if not sets:
        empty = min(range(len(cells)), key=lambda cell: len(crossing.stock[cell]))
        marks = zip(crossed, cells[empty], strict=True)
        named = " and ".join(f"{'with' if mark else 'without'} {c.name}" for c, mark in marks)
        raise InputError(f"No word was found {named}. Cross constraints that can vary apart.")
    names = ["set", *(constraint.name for constraint in crossed)]
    rows = [(set_number, *cell) for set_number, cell in product(range(1, len(sets) + 1), cells)]
    design: dict[str, list[Cell]] = dict(
        zip(names, map(list, zip(*rows, strict=True)), strict=True)
    )
    return _Items(list(chain.from_iterable(sets)), design, "in matched sets")


def _with_each(items: _Items, attribute: str, values: Sequence[str]) -> _Items:
    if len(items.words) * len(values) > MAX_ROWS:
        raise LimitError(f"Crossing {attribute} gives over {MAX_ROWS:,} rows. Ask for fewer words.")
    words = [
        word._replace(columns={**word.columns, attribute: value})
        for word, value in product(items.words, values)
    ]
    design = {}
    for name, column in items.design.items():
        design[name] = [cell for cell, _ in product(column, values)]
    return _Items(words, design, items.how)
