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

    def filled(self, lexeme: Lexeme, cell: int, candidates: Sequence[GapCandidate]) -> list[Cell]:
        """The columns of FILLED that follow the lexeme and the cell."""
        if not candidates:
            return ["", 0.0, "none", ""]
        taken, *others = candidates
        runners_up = [
            f"{self.form(other.form)} ({other.probability:.2f})"
            for other in others[:MOST_RUNNERS_UP]
            if other.probability >= LEAST_PROBABILITY
        ]
        evidence = self.evidence(lexeme, cell, taken)
        return [self.form(taken.form), taken.probability, evidence, "; ".join(runners_up)]

    def evidence(self, lexeme: Lexeme, cell: int, candidate: GapCandidate) -> str:
        sources = [self._cells[source] for source in candidate.sources]
        parts = [", ".join(f"{self.attested(lexeme, source)} ({source})" for source in sources)]
        if candidate.model != NOBODY:
            model = self._paradigms.lexemes[candidate.model]
            pair = (self._of_model(model, name) for name in (sources[0], self._cells[cell]))
            parts.append("like " + " → ".join(pair))
        elif sources:
            parts.append("by the processes of other cells")
        if candidate.twin != NOBODY:
            parts.append(f"to agree with {self._cells[candidate.twin]}")
        return "; ".join(filter(None, parts))

    def _of_model(self, lexeme: Lexeme, cell: str) -> str:
        if cell in lexeme.forms:
            return self.attested(lexeme, cell)
        return "*" + self.form(lexeme.guesses[cell])

    def suspects(self, suspects: Iterable[Suspect]) -> Table:
        rows: list[list[Cell]] = []
        for suspect in suspects:
            lexeme, cell = self._paradigms.lexemes[suspect.lexeme], self._cells[suspect.cell]
            attested = self.attested(lexeme, cell), round(suspect.probability, 6) + 0.0
            expected = self.form(suspect.expected.form), suspect.expected.probability
            evidence = self.evidence(lexeme, suspect.cell, suspect.expected)
            rows.append([lexeme.name, cell, *attested, *expected, evidence])
        header = ["lexeme", "cell", "form", "probability", "expected", "expected_probability"]
        return Table("The least likely forms", [*header, "evidence"], rows, keys=2)

    def questions(self, questions: Iterable[Question]) -> Table:
        rows = []
        for question in sorted(questions, key=lambda question: (-question.gain, question.lexeme)):
            name = self._paradigms.lexemes[question.lexeme].name
            rows.append((name, question.cell, round(question.gain, 3), round(question.doubt, 3)))
        header = ["lexeme", "cell", "errors_settled", "errors_expected"]
        return Table("What to ask next", header, rows, keys=2)
