"""Tableaux from the Praat grammar and distribution that the user chooses."""

from graphlib import CycleError
from pathlib import PurePath
from typing import NamedTuple, TypeVar

import numpy as np

from sublex.errors import InputError, counted, listing
from sublex.formats.source import Source
from sublex.formats.tableaux.columns import count_tableaux
from sublex.formats.tableaux.praat_objects import Distribution, PraatGrammar, PraatObjects
from sublex.formats.tables.workbooks import is_workbook
from sublex.grammars.a_priori import from_the_top
from sublex.grammars.tableaux import Tableaux

T = TypeVar("T")


class PraatChoice(NamedTuple):
    winners: Source | None = None  # a PairDistribution or a table, in a file of its own
    distribution: str | None = None  # by name: one of a collection, or a language of the table
    grammar: str | None = None
    needs_winners: bool = False  # so that there must be a distribution, and only one


def is_praat_file(source: Source, encoding: str) -> bool:
    return not is_workbook(source) and '"ooTextFile"' in source.text(encoding)[:100]


def read_praat(
    source: Source, choice: PraatChoice, encoding: str, notices: list[str]
) -> tuple[Tableaux, str]:
    """The tableaux, and a statement of what was read."""
    objects = _objects(source, choice.winners, encoding)
    grammar_name = choice.grammar or next(iter(objects.grammars))
    grammar = _chosen(objects.grammars, grammar_name, "--grammar", source)
    winners: Distribution = {}
    origin = ""
    if choice.distribution or len(objects.distributions) == 1 or choice.needs_winners:
        winners, origin = _winners(objects, choice.distribution, source)
    elif objects.distributions:
        notices.append(
            f"{source.name}: no winners were read. --distribution picks one of "
            f"{listing(objects.distributions)}."
        )
    if len(objects.grammars) > 1 and not choice.grammar:
        notices.append(
            f'{source.name}: read the grammar "{grammar_name}" of {listing(objects.grammars)}. '
            "--grammar picks another."
        )
    statement = (
        f"{count_tableaux(len(grammar.inputs))} in {PurePath(source.name).name}: "
        f"{counted(len(grammar.constraints), 'constraint')} from the OTGrammar `{grammar_name}`"
        f"{origin}."
    )
    return _tableaux(grammar, winners, source), statement


def read_fixed_rankings(source: Source, encoding: str) -> list[tuple[str, str]]:
    """Those of the file's first grammar, by name."""
    grammar = next(iter(_objects(source, None, encoding).grammars.values()))
    names = grammar.constraints
    return [(names[high], names[low]) for high, low in grammar.fixed_rankings]


def read_distribution(source: Source, name: str | None, encoding: str) -> Distribution:
    objects = PraatObjects()
    objects.read(source, encoding)
    winners, _ = _winners(objects, name, source)
    return winners


def _winners(objects: PraatObjects, name: str | None, source: Source) -> tuple[Distribution, str]:
    if not objects.distributions:
        raise InputError(
            f"{source.name}: an OTGrammar and a PairDistribution are both needed. "
            "Give the grammar, and the other with --winners."
        )
    (only, *others) = objects.distributions
    name = name or ("" if others else only)
    winners = _chosen(objects.distributions, name, "--distribution", source)
    return winners, f"; winners from the PairDistribution `{name}`"


def _objects(source: Source, winners: Source | None, encoding: str) -> PraatObjects:
    objects = PraatObjects()
    objects.read(source, encoding)
    if not objects.grammars:
        partner = source.sibling(".OTGrammar")
    elif winners or objects.distributions:
        partner = winners
    else:
        partner = source.sibling(".PairDistribution")
    if partner:
        objects.read(partner, encoding)
    if not objects.grammars:
        raise InputError(
            f"{source.name} has no OTGrammar. Give the grammar, and the winners with --winners."
        )
    return objects


def _chosen(objects: dict[str, T], name: str, option: str, source: Source) -> T:
    if name not in objects:
        raise InputError(f"{source.name}: choose one of {listing(objects)} with {option}.")
    return objects[name]


def _tableaux(grammar: PraatGrammar, winners: Distribution, source: Source) -> Tableaux:
    if not (grammar.constraints and grammar.candidates):
        raise InputError(f"{source.name} has no constraints or no tableaux. Add some in Praat.")
    inputs = [grammar.inputs[tableau] for tableau in grammar.tableau]
    pairs = list(zip(inputs, grammar.candidates, strict=True))
    known = set(pairs)
    strays = [pair for pair, count in winners.items() if count < 0 or (count and pair not in known)]
    if strays:
        raise InputError(
            f"{source.name}: {listing(map(' → '.join, strays))} is no candidate, or weighs less "
            "than 0. Correct the distribution."
        )
    try:
        a_priori = from_the_top(grammar.fixed_rankings)
    except CycleError:
        raise InputError(
            f"{source.name}: its fixed rankings run in a circle. Remove one of them."
        ) from None
    return Tableaux(
        constraints=grammar.constraints,
        families=[],
        inputs=grammar.inputs,
        candidates=grammar.candidates,
        tableau=np.array(grammar.tableau),
        counts=np.array([winners.get(pair, 0.0) for pair in pairs]),
        violations=np.array(grammar.violations),
        a_priori=a_priori,
    )
