"""A second file of tableaux, brought into line with the first."""

from dataclasses import replace

import numpy as np

from sublex.errors import InputError, listing
from sublex.grammars.tableaux import Tableaux


def with_same_constraints(other: Tableaux, main: Tableaux, name: str) -> Tableaux:
    """New candidates, with their columns in the order of the main file's."""
    missing = [constraint for constraint in main.constraints if constraint not in other.constraints]
    extra = [constraint for constraint in other.constraints if constraint not in main.constraints]
    if missing or extra:
        faults = [f"lacks {listing(missing)}"] if missing else []
        faults += [f"also has {listing(extra)}"] if extra else []
        raise InputError(
            f"{name} {' and '.join(faults)}. Give it the constraints of the main tableaux, under "
            "the same names."
        )
    columns = [other.constraints.index(constraint) for constraint in main.constraints]
    return replace(
        other,
        constraints=main.constraints,
        families=main.families,
        violations=other.violations[:, columns],
        a_priori=main.a_priori,
    )


def with_same_candidates(other: Tableaux, main: Tableaux, name: str) -> Tableaux:
    """Other constraints, with their rows in the order of the main file's."""
    if not other.counts.any() and len(set(main.inputs)) < len(main.inputs):
        raise InputError(f"{name} has homophones, which only their counts tell apart. Add those.")
    if len(other.candidates) != len(main.candidates):
        raise _mismatch(name, f"{len(other.candidates):,} candidates, not {len(main.candidates):,}")
    _, sorted_rows = other.in_order()
    rows = sorted_rows[main.places]
    counts, main_counts = other.by_form(other.counts)[rows], main.by_form(main.counts)
    for row, other_row in enumerate(rows.tolist()):
        mapping = _mapping(other, other_row)
        if mapping != _mapping(main, row):
            raise _mismatch(name, f"{mapping} where they have {_mapping(main, row)}")
    if other.counts.any() and not np.allclose(counts, main_counts):
        raise _mismatch(
            name, f"another count for {_mapping(main, np.argmax(counts != main_counts))}"
        )
    return replace(
        main,
        constraints=other.constraints,
        families=other.families,
        violations=other.violations[rows],
        a_priori=(),
    )


def _mapping(tableaux: Tableaux, row: int | np.intp) -> str:
    return f"{tableaux.inputs[tableaux.tableau[row]]} → {tableaux.candidates[row]}"


def _mismatch(name: str, fault: str) -> InputError:
    return InputError(
        f"{name} does not have the data of the main tableaux: it has {fault}. Likelihoods can be "
        "compared only on the same candidates and counts."
    )
