"""The languages of a system, found by consistency.

Inputs join one at a time, and each language so far goes on with every candidate that it can
still choose. A language is a row with the number of its winner in each tableau. The candidates
of a tableau must all differ in their violations.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sublex.arrays import Array, Floats, Ints
from sublex.errors import LimitError
from sublex.grammars.entailment import CELLS, Conditions, minimal_basis, side_by_side
from sublex.grammars.harmonic import have_weights

MAX_OUTPUTS = 50_000_000  # languages × inputs
HG_AT_ONCE = 600  # languages that are tried before their number is checked


class RankedLanguages(NamedTuple):
    winners: Ints  # languages × tableaux
    conditions: Conditions  # a system for each language


def ot_languages(tableaux: Sequence[Array], a_priori: Ints, most: int) -> RankedLanguages:
    """`tableaux` has the violations of each, and `a_priori` rows of W and L."""
    conditions = Conditions.of(a_priori).reduced().fused()
    winners = np.zeros((1, 0), np.int32)
    for violations in tableaux:
        contenders, demands = _contenders(violations)
        depth = len(conditions.w) + len(demands.w)
        chosen: list[Ints] = []
        unreduced: list[Conditions] = []
        for languages, options in _extensions(len(winners), len(contenders), CELLS // (depth + 1)):
            joined = conditions.systems(languages).joined(demands.systems(options))
            possible = joined.consistent()
            chosen.append(_extended(winners, languages[possible], contenders[options[possible]]))
            _check_count(sum(map(len, chosen)), len(tableaux), most)
            unreduced.append(joined.systems(possible))
        # Reduction is most of the work, so it waits until the count is known to be within bounds.
        winners, conditions = np.vstack(chosen), side_by_side(list(_reduced(unreduced)))
    return RankedLanguages(winners, conditions)


def hg_languages(tableaux: Sequence[Array], a_priori: Ints, most: int) -> Ints:
    winners = np.zeros((1, 0), np.int32)
    for done, violations in enumerate(tableaux, 1):
        alone = np.arange(len(violations))[:, None]
        contenders = _weighable(alone, [violations], a_priori)[:, 0]
        chosen = []
        for languages, options in _extensions(len(winners), len(contenders), HG_AT_ONCE):
            extended = _extended(winners, languages, contenders[options])
            if len(contenders) > 1:
                extended = _weighable(extended, tableaux[:done], a_priori)
            chosen.append(extended)
            _check_count(sum(map(len, chosen)), len(tableaux), most)
        winners = np.vstack(chosen)
    return winners


def gaps_of(language: Ints, tableaux: Sequence[Array], a_priori: Ints) -> Floats:
    """Each loser's violations minus its winner's, wherever the winner needs to be heavier."""
    gaps = np.vstack([a_priori, *map(_gaps, tableaux, language)]).astype(float)
    return gaps[(gaps < 0).any(axis=1)]


def _gaps(violations: Array, winner: int) -> Array:
    return violations - violations[winner]


def _weighable(languages: Ints, tableaux: Sequence[Array], a_priori: Ints) -> Ints:
    return languages[have_weights(gaps_of(winners, tableaux, a_priori) for winners in languages)]


def _contenders(violations: Array) -> tuple[Ints, Conditions]:
    """The candidates that some ranking chooses, and what each of them requires."""
    contenders = []
    for candidate in range(len(violations)):
        if Conditions.of(_gaps(violations, candidate)).consistent().item():
            contenders.append(candidate)
    demands = []
    for contender in contenders:
        basis = minimal_basis(violations[contenders] - violations[contender])
        assert basis is not None
        demands.append(basis.conditions.fused())
    return np.array(contenders, np.int32), side_by_side(demands)


def _extensions(languages: int, options: int, step: int) -> Iterator[tuple[Ints, Ints]]:
    """Every language with every option, so many at a time."""
    for start in range(0, languages * options, step):
        yield np.divmod(np.arange(start, min(start + step, languages * options)), options)


def _extended(winners: Ints, languages: Ints, candidates: Ints) -> Ints:
    return np.column_stack([winners[languages], candidates]).astype(np.int32)


def _reduced(parts: list[Conditions]) -> Iterator[Conditions]:
    for conditions in parts:
        depth, count = conditions.w.shape
        step = max(1, CELLS // (depth + 1) ** 2)
        for start in range(0, count, step):
            yield conditions.systems(slice(start, start + step)).reduced().fused()


def _check_count(languages: int, inputs: int, most: int) -> None:
    """Every language of some of the inputs is part of at least one language of them all."""
    if languages > most:
        raise LimitError(
            f"The typology has more than {most:,} languages, so the search was stopped. Use fewer "
            "inputs or constraints, add a-priori rankings, or raise --max-languages."
        )
    if languages * inputs > MAX_OUTPUTS:
        raise LimitError(
            f"The typology has more than {MAX_OUTPUTS // inputs:,} languages, which is the most "
            f"that can be listed for {inputs:,} inputs. Use fewer inputs or constraints."
        )
