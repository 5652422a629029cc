"""The model of a table of paradigms: learning it, and filling gaps with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from sublex.errors import Progress, quiet
from sublex.grammars.maxent import one_thread
from sublex.learners.paradigms.agreement import Agreement, Filling
from sublex.learners.paradigms.analogies import MOST_MODELS, Queries
from sublex.learners.paradigms.grid import Grid
from sublex.learners.paradigms.lexemes import Lexeme, ParadigmLexicon
from sublex.learners.paradigms.unseen import fill_unseen
from sublex.learners.paradigms.voting import CueWeights, answer
from sublex.learners.paradigms.weighing import learn_weights
from sublex.phonology.inventory import Word
from sublex.phonology.transcription import Transcription

__all__ = ["Filling", "ParadigmModel", "learn_paradigms"]

SURE_GUESS = 0.75  # the probability from which a filled gap serves as a model for other lexemes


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
        """The gaps of new lexemes, which are no evidence for each other, or else the table's."""
        if newcomers is None:
            grid, first = self.grid, 0
        else:
            grid, first = Grid(self.paradigms, newcomers), len(self.paradigms.lexemes)
        agreement = Agreement(grid)
        fillings = [agreement.settle(gaps) for gaps in _votes(grid, self.weights, first)]
        unreached = []
        for lexeme, filling in enumerate(fillings, first):
            unreached += [(lexeme, cell) for cell, candidates in filling.items() if not candidates]
        for (lexeme, cell), candidates in fill_unseen(grid, unreached).items():
            fillings[lexeme - first][cell] = candidates
        return fillings


@one_thread
def learn_paradigms(paradigms: ParadigmLexicon, progress: Progress = quiet) -> ParadigmModel:
    """Where models are few, the surest guesses join them, and the weights are fitted again."""
    progress("Weighing the analogies")
    grid = Grid(paradigms)
    weights = learn_weights(grid)
    if _lacks_models(grid):
        progress("Learning from the surest guesses")
        grid = Grid(_with_guesses(paradigms, _votes(grid, weights)))
        weights = learn_weights(grid)
    model = ParadigmModel(grid.paradigms, weights)
    vars(model)["grid"] = grid  # fills the cached property, keeping the rules worked out
    return model


def _with_guesses(paradigms: ParadigmLexicon, fillings: list[Filling]) -> ParadigmLexicon:
    lexemes = []
    for lexeme, filling in zip(paradigms.lexemes, fillings, strict=True):
        guesses = {}
        for cell, candidates in filling.items():
            if candidates and candidates[0].probability >= SURE_GUESS:
                guesses[paradigms.cells[cell]] = Word(candidates[0].form)
        lexemes.append(replace(lexeme, guesses=guesses))
    return replace(paradigms, lexemes=lexemes)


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
    answers = answer(grid, weights, Queries(lexemes, targets, grid.attested[lexemes]))
    fillings: list[Filling] = [{} for _ in grid.lexemes[first:]]
    for number, target, candidates in zip(lexemes.tolist(), targets.tolist(), answers, strict=True):
        fillings[number - first][target] = candidates
    return fillings
