"""Filled gaps, suspect forms and what to ask next, in words."""

from collections.abc import Iterable, Sequence
from functools import cache

from sublex.learners.paradigms.description import Question
from sublex.learners.paradigms.lexemes import Lexeme, ParadigmLexicon
from sublex.learners.paradigms.suspects import Suspect
from sublex.learners.paradigms.voting import NOBODY, GapCandidate
from sublex.report.table import Cell, Table

FILLED = ["lexeme", "cell", "form", "probability", "evidence", "runners_up"]
MOST_RUNNERS_UP, LEAST_PROBABILITY = 3, 0.01


class Wording:
    def __init__(self, paradigms: ParadigmLexicon, like: str = "") -> None:
        """Forms are written as `like` is."""
        self._paradigms, self._cells = paradigms, paradigms.cells
        self.form = cache(paradigms.transcription.writer(like))

    def attested(self, lexeme: Lexeme, cell: str) -> str:
        return "/".join(map(self.form, lexeme.forms[cell]))

    def filled(self, lexeme: Lexeme, cell: int, choices: Sequence[GapCandidate]) -> list[Cell]:
        """From the form on."""
        if not choices:
            return ["", 0.0, "none", ""]
        taken, *others = choices
        runners_up = [
            f"{self.form(other.form)} ({other.probability:.2f})"
            for other in others[:MOST_RUNNERS_UP]
            if other.probability >= LEAST_PROBABILITY
        ]
        evidence = self.evidence(lexeme, cell, taken)
        return [self.form(taken.form), taken.probability, evidence, "; ".join(runners_up)]

    def evidence(self, lexeme: Lexeme, cell: int, choice: GapCandidate) -> str:
        sources = [self._cells[source] for source in choice.sources]
        parts = [", ".join(f"{self.attested(lexeme, source)} ({source})" for source in sources)]
        if choice.model != NOBODY:
            model = self._paradigms.lexemes[choice.model]
            pair = (self._of_model(model, name) for name in (sources[0], self._cells[cell]))
            parts.append("like " + " → ".join(pair))
        elif sources:
            parts.append("by the processes of other cells")
        if choice.twin != NOBODY:
            parts.append(f"to agree with {self._cells[choice.twin]}")
        return "; ".join(filter(None, parts))

    def _of_model(self, lexeme: Lexeme, cell: str) -> str:
        if cell in lexeme.forms:
            return self.attested(lexeme, cell)
        return "*" + self.form(lexeme.guesses[cell])

    def suspects(self, suspects: Iterable[Suspect]) -> Table:
        rows = []
        for number, column, probability, expected in suspects:
            lexeme, cell = self._paradigms.lexemes[number], self._cells[column]
            attested: list[Cell] = [
                lexeme.name,
                cell,
                self.attested(lexeme, cell),
                round(probability, 6) + 0.0,
            ]
            rows.append([*attested, *self.filled(lexeme, column, [expected])[:3]])
        header = ["lexeme", "cell", "form", "probability", "expected", "expected_probability"]
        return Table("The least likely forms", [*header, "evidence"], rows)

    def questions(self, questions: Iterable[Question]) -> Table:
        rows = [
            (self._paradigms.lexemes[lexeme].name, cell, round(gain, 3), round(doubt, 3))
            for lexeme, cell, gain, doubt in sorted(questions, key=lambda q: (-q.gain, q.lexeme))
        ]
        header = ["lexeme", "cell", "errors_settled", "errors_expected"]
        return Table("What to ask next", header, rows)
