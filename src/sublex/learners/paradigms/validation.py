"""Cross-validation of a table of paradigms."""

import random
from dataclasses import replace

from sublex.learners.paradigms.filling import learn_paradigms
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme, ParadigmLexicon
from sublex.learners.validation import HeldOut, Mistake, Score, held_out, in_folds

KEPT = 0.2  # of a held-out lexeme's forms, beside its lemma
METHOD = "Each held-out lexeme keeps any lemma and a fifth of its forms, and the rest are filled."


def cross_validate(
    paradigms: ParadigmLexicon, folds: int, jobs: int = 1
) -> tuple[HeldOut, list[Mistake]]:
    """Each lexeme is held out once, with its homonyms. Most of its forms are hidden, and filled
    from the rest by a model of the other lexemes."""
    lexemes = [replace(lexeme, guesses={}) for lexeme in paradigms.lexemes]
    names = {lexeme.name: lexeme.name for lexeme in lexemes if len(lexeme.forms) > 1}
    plain = paradigms.with_lexemes(lexemes)
    return held_out(_scores, [(plain, fold) for fold in in_folds(names, folds, "lexemes")], jobs)


def _scores(paradigms: ParadigmLexicon, names: set[str]) -> list[Score]:
    others = [lexeme for lexeme in paradigms.lexemes if lexeme.name not in names]
    tests = [lexeme for lexeme in paradigms.lexemes if lexeme.name in names]
    fillings = learn_paradigms(paradigms.with_lexemes(others)).fill([*map(_with_gaps, tests)])
    scores = []
    for lexeme, filling in zip(tests, fillings, strict=True):
        for cell, choices in filling.items():
            forms = lexeme.forms[paradigms.cells[cell]]
            shares = [choice.probability for choice in choices if choice.form in forms]
            form, probability = choices[0][:2] if choices else ("", 0.0)
            attested, predicted = paradigms.transcription.write([forms[0], form])
            mistake = Mistake(
                lexeme.name,
                attested,
                predicted,
                probability,
                sum(shares) + 0.0,
                paradigms.cells[cell],
            )
            is_right = form in forms
            scores.append(Score(1, is_right, sum(shares) or None, None if is_right else mistake))
    return scores


def _with_gaps(lexeme: Lexeme) -> Lexeme:
    cells = sorted(lexeme.forms.keys() - {LEMMA})
    count = max(LEMMA not in lexeme.forms, round(KEPT * len(cells)))
    kept = {LEMMA, *random.Random(lexeme.name).sample(cells, min(count, len(cells)))}
    forms = {cell: forms for cell, forms in lexeme.forms.items() if cell in kept}
    return replace(lexeme, forms=forms, gaps=frozenset(lexeme.forms.keys() - kept))
