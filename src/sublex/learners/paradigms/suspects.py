"""The attested forms that the rest of the table makes least likely."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sublex.grammars.maxent import one_thread
from sublex.learners.paradigms.analogies import Queries
from sublex.learners.paradigms.filling import ParadigmModel
from sublex.learners.paradigms.voting import GapCandidate, answer

FEWEST_CHECKED, SHARE_CHECKED = 6_000, 0.1  # of the forms: whichever is more
FLOOR = 0.001  # the probability of a form that no analogy makes


class Suspect(NamedTuple):
    lexeme: int
    cell: int
    probability: float  # of the attested form, or of all its variants
    expected: GapCandidate

    @property
    def odds(self) -> float:
        """Against the attested form. A doubtful expectation counts for less."""
        doubt = 1 - self.expected.probability - self.probability
        return self.expected.probability / (self.probability + FLOOR + 0.1 * doubt)


@one_thread
def find_suspects(model: ParadigmModel, class_sizes: Sequence[int]) -> tuple[list[Suspect], int]:
    """The most suspect first, and how many forms were checked. Each is predicted from its lexeme's
    other forms. An error leaves its lexeme in a small class, so those are checked first."""
    grid = model.grid
    lexemes, cells = np.nonzero(grid.attested & ~grid.is_lemma)
    most = max(FEWEST_CHECKED, int(SHARE_CHECKED * len(lexemes)))
    checked = np.argsort(np.array(class_sizes)[lexemes], kind="stable")[:most]
    checked = checked[np.argsort(cells[checked], kind="stable")]
    lexemes, cells = lexemes[checked], cells[checked]
    known = grid.attested[lexemes]
    known[np.arange(len(known)), cells] = False
    answers = answer(grid, model.weights, Queries(lexemes, cells, known))
    suspects = []
    for lexeme, cell, candidates in zip(lexemes.tolist(), cells.tolist(), answers, strict=True):
        forms = grid.lexemes[lexeme].forms[grid.paradigms.cells[cell]]
        if candidates and candidates[0].form not in forms:
            probability = sum(
                candidate.probability for candidate in candidates if candidate.form in forms
            )
            suspects.append(Suspect(lexeme, cell, probability, candidates[0]))
    suspects.sort(key=lambda suspect: (-round(suspect.odds, 4), suspect.lexeme, suspect.cell))
    return suspects, len(checked)
