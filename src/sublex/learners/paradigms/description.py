"""What a table of paradigms says about its language."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sublex.learners.paradigms.classes import InflectionClasses, find_classes
from sublex.learners.paradigms.filling import Filling, ParadigmModel
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme
from sublex.learners.paradigms.predictability import Predictability, measure
from sublex.learners.paradigms.principal_parts import PrincipalParts, find_principal_parts
from sublex.learners.paradigms.systems import find_systems
from sublex.learners.paradigms.voting import GapCandidate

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
    """The largest system first. Classes are found with the gaps filled."""
    paradigms, columns = model.paradigms, model.grid.columns
    descriptions = []
    for system in find_systems(paradigms.cells, paradigms.lexemes):
        members = [
            n for n, lexeme in enumerate(paradigms.lexemes) if system.has(lexeme) and lexeme.forms
        ]
        if not members:
            continue
        predictability = measure(model.grid, np.array(members), system.cells)
        cells = predictability.cells
        if len(cells) < 2:
            continue
        filled = [
            [_form(paradigms.lexemes[n], cell, fillings[n].get(columns[cell])) for cell in cells]
            for n in members
        ]
        classes = find_classes(filled)
        asked = (_question(n, fillings[n], model, predictability) for n in members if fillings[n])
        questions = [question for question in asked if question.gain >= WORTH_ASKING]
        first = next(cell for cell in cells if cell != LEMMA)
        name = system.part_of_speech or (f"the lexemes with {first}" if system.telling else "")
        parts = find_principal_parts(classes.fine)
        rest = len(system.cells) - len(cells)
        descriptions.append(
            Description(name, members, predictability, classes, parts, questions, rest)
        )
    return sorted(descriptions, key=lambda description: -len(description.lexemes))


def _form(lexeme: Lexeme, cell: str, choices: list[GapCandidate] | None) -> str:
    if cell in lexeme.forms:
        return lexeme.forms[cell][0]
    return choices[0].form if choices else ""


def _question(
    lexeme: int, filling: Filling, model: ParadigmModel, predictability: Predictability
) -> Question:
    """An answer lifts each other gap to the accuracy with which its cell predicts that one, but by
    no more than the doubt that it removes itself."""
    cells = [model.paradigms.cells[column] for column in filling]
    doubts = np.array(
        [1 - choices[0].probability if choices else 1 for choices in filling.values()]
    )
    accuracy = predictability.accuracy_between(cells)
    np.fill_diagonal(accuracy, 1)
    gains = np.clip(accuracy - (1 - doubts), 0, doubts[:, None]).sum(axis=1).round(6)
    best = int(gains.argmax())
    return Question(lexeme, cells[best], float(gains[best]), float(doubts.sum()))
