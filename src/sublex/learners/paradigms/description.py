"""What a table of paradigms says about its language."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.learners.paradigms.classes import InflectionClasses, Paradigm, find_classes
from sublex.learners.paradigms.filling import Filling, ParadigmModel
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme
from sublex.learners.paradigms.predictability import Predictability, measure
from sublex.learners.paradigms.principal_parts import PrincipalParts, find_principal_parts
from sublex.learners.paradigms.systems import System, find_systems

WORTH_ASKING = 0.05  # the fewest errors that an answer must be expected to put right


class Question(NamedTuple):
    """What to ask a speaker about one lexeme."""

    lexeme: int
    cell: str
    gain: float  # how many more of its gaps should then be right, this one included
    doubt: float  # how many are expected to be wrong now


@dataclass(frozen=True)
class Description:
    """Of one system. The members of its classes are places in `lexemes`."""

    name: str
    lexemes: list[int]
    predictability: Predictability
    classes: InflectionClasses
    principal_parts: list[PrincipalParts]
    questions: list[Question]
    undescribed: int  # cells, beyond the limit or never attested

    @property
    def cells(self) -> list[str]:
        return self.predictability.cells


def describe(model: ParadigmModel, fillings: list[Filling]) -> list[Description]:
    """The largest system first."""
    systems = find_systems(model.paradigms.cells, model.paradigms.lexemes)
    descriptions = filter(None, (_describe(system, model, fillings) for system in systems))
    return sorted(descriptions, key=lambda description: -len(description.lexemes))


def _describe(system: System, model: ParadigmModel, fillings: list[Filling]) -> Description | None:
    """Classes are found with the gaps filled. None if there are no two cells to compare."""
    lexemes = model.paradigms.lexemes
    members = [n for n, lexeme in enumerate(lexemes) if lexeme.forms and system.has(lexeme)]
    if not members:
        return None
    predictability = measure(model.grid, np.array(members), system.cells)
    cells = predictability.cells
    if len(cells) < 2:
        return None
    columns = {cell: model.grid.columns[cell] for cell in cells}
    classes = find_classes([_completed(lexemes[n], fillings[n], columns) for n in members])
    questions = [_question(n, fillings[n], model, predictability) for n in members if fillings[n]]
    first = next(cell for cell in cells if cell != LEMMA)
    return Description(
        name=system.part_of_speech or (f"the lexemes with {first}" if system.telling else ""),
        lexemes=members,
        predictability=predictability,
        classes=classes,
        principal_parts=find_principal_parts(classes.fine),
        questions=[question for question in questions if question.gain >= WORTH_ASKING],
        undescribed=len(system.cells) - len(cells),
    )


def _completed(lexeme: Lexeme, filling: Filling, columns: Mapping[str, int]) -> Paradigm:
    forms = []
    for cell, column in columns.items():
        if cell in lexeme.forms:
            forms.append(str(lexeme.forms[cell][0]))
        elif filling.get(column):
            forms.append(filling[column][0].form)
        else:
            forms.append("")
    return forms


def _question(
    lexeme: int, filling: Filling, model: ParadigmModel, predictability: Predictability
) -> Question:
    """An answer lifts each other gap to the accuracy with which its cell predicts that one, but by
    no more than the doubt that it removes itself."""
    cells = [model.paradigms.cells[column] for column in filling]
    chances = [candidates[0].probability if candidates else 0 for candidates in filling.values()]
    doubts = 1 - np.array(chances)
    accuracy = predictability.accuracy_between(cells)
    np.fill_diagonal(accuracy, 1)
    gains = np.clip(accuracy - (1 - doubts), 0, doubts[:, None]).sum(axis=1).round(6)
    best = int(gains.argmax())
    return Question(lexeme, cells[best], float(gains[best]), float(doubts.sum()))
