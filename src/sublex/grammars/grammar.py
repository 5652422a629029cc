"""What every grammar can do, however it was learned."""

from typing import ClassVar, Protocol

from sublex.arrays import Floats
from sublex.grammars.tableaux import Tableaux


class Grammar(Protocol):
    def probabilities(self, tableaux: Tableaux) -> Floats:
        """Of each candidate, in any tableaux that have the grammar's constraints."""


class NumericGrammar(Grammar, Protocol):
    """One that gives each constraint a number."""

    decision: ClassVar[str]  # how it chooses a winner, by Praat's name for that strategy
    adds_up: ClassVar[bool]  # its numbers are weights, and not places on a ranking scale

    @property
    def values(self) -> Floats: ...
