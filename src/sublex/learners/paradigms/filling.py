"""The model of a table of paradigms: learning it, and filling gaps with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from sublex.errors import Progress, quiet
from sublex.grammars.maxent import one_thread
from sublex.learners.paradigms.agreement import Agreement
from sublex.learners.paradigms.analogies import MOST_MODELS, Questions
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.lexemes import Lexeme, ParadigmLexicon
from sublex.learners.paradigms.unseen import fill_unseen
from sublex.learners.paradigms.voting import CueWeights, GapCandidate, answer
from sublex.learners.paradigms.weighing import learn_weights
from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription

TRUSTED = 0.75  # the probability from which a filled gap serves as a model for other lexemes
Filling = dict[
    int, list[GapCandidate]
]  # of one lexeme: each gap's choices, with the one taken first


@dataclass(frozen=True)
class ParadigmModel:
    paradigms: ParadigmLexicon
    weights: CueWeights
    settings: dict[str, Any] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)

    @property
    def transcription(self) -> Transcription:
        return self.paradigms.transcription

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.paradigms)

    @one_thread
    def fill(self, newcomers: Sequence[Lexeme] | None = None) -> list[Filling]:
        """The gaps of new lexemes, which do not affect each other, or else the table's own."""
        if newcomers is None:
            grid, first = self.grid, 0
        else:
            grid, first = Grid(self.paradigms, newcomers), len(self.paradigms.lexemes)
        fillings = [*map(Agreement(grid).settle, _votes(grid, self.weights, first))]
        unreached = [
            (lexeme, cell)
            for lexeme, filling in enumerate(fillings, first)
            for cell, choices in filling.items()
            if not choices
        ]
        for (lexeme, cell), choices in fill_unseen(grid, unreached).items():
            fillings[lexeme - first][cell] = choices
        return fillings


@one_thread
def learn_paradigms(paradigms: ParadigmLexicon, progress: Progress = quiet) -> ParadigmModel:
    """Where models are few, the surest guesses join them, and the weights are fitted again."""
    progress("Weighing the analogies")
    grid = Grid(paradigms)
    weights = learn_weights(grid)
    if _lacks_models(grid):
        progress("Learning from the surest guesses")
        lexemes = []
        for lexeme, filling in zip(paradigms.lexemes, _votes(grid, weights), strict=True):
            guesses = {
                paradigms.cells[cell]: Word(choices[0].form)
                for cell, choices in filling.items()
                if choices and choices[0].probability >= TRUSTED
            }
            lexemes.append(replace(lexeme, guesses=guesses))
        grid = Grid(replace(paradigms, lexemes=lexemes))
        weights = learn_weights(grid)
    model = ParadigmModel(grid.paradigms, weights)
    vars(model)["grid"] = grid  # with the rules that it has worked out
    return model


def _lacks_models(grid: Grid) -> bool:
    between_cells = np.triu(grid.support, 1)
    shared = between_cells[between_cells > 0]
    has_gaps = any(lexeme.gaps for lexeme in grid.lexemes)
    return has_gaps and len(shared) > 0 and bool(np.median(shared) < MOST_MODELS)


def _votes(grid: Grid, weights: CueWeights, first: int = 0) -> list[Filling]:
    """For the lexemes from `first` on. Gaps of one cell are asked together, which is quickest."""
    is_gap = np.zeros(grid.attested.shape, bool)
    for number, lexeme in enumerate(grid.lexemes[first:], first):
        is_gap[number, [grid.columns[cell] for cell in lexeme.gaps]] = True
    targets, lexemes = np.nonzero(is_gap.T)
    answers = answer(grid, weights, Questions(lexemes, targets, grid.attested[lexemes]))
    fillings: list[Filling] = [{} for _ in grid.lexemes[first:]]
    for number, target, choices in zip(lexemes.tolist(), targets.tolist(), answers, strict=True):
        fillings[number - first][target] = choices
    return fillings
