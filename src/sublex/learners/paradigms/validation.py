"""Cross-validation of a table of paradigms."""

import random
from dataclasses import replace

from sublex.learners.paradigms.filling import learn_paradigms
from sublex.learners.paradigms.lexemes import LEMMA, Lexeme, ParadigmLexicon
from sublex.learners.paradigms.voting import NOBODY, GapCandidate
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
    model = learn_paradigms(paradigms.with_lexemes(others))
    fillings = model.fill([_with_gaps(lexeme) for lexeme in tests])
    scores = []
    for lexeme, filling in zip(tests, fillings, strict=True):
        for column, candidates in filling.items():
            scores.append(_score(paradigms, lexeme, paradigms.cells[column], candidates))
    return scores


def _score(
    paradigms: ParadigmLexicon, lexeme: Lexeme, cell: str, candidates: list[GapCandidate]
) -> Score:
    variants = lexeme.forms[cell]
    share = sum((c.probability for c in candidates if c.form in variants), 0.0)
    taken = candidates[0] if candidates else GapCandidate("", 0.0, (), NOBODY)
    if taken.form in variants:
        return Score(weight=1, credit=1, probability=share or None, mistake=None)
    attested, predicted = paradigms.transcription.write([variants[0], taken.form])
    mistake = Mistake(lexeme.name, attested, predicted, taken.probability, share, cell)
    return Score(weight=1, credit=0, probability=share or None, mistake=mistake)


def _with_gaps(lexeme: Lexeme) -> Lexeme:
    cells = sorted(lexeme.forms.keys() - {LEMMA})
    fewest = 0 if LEMMA in lexeme.forms else 1
    count = max(fewest, round(KEPT * len(cells)))
    kept = {LEMMA, *random.Random(lexeme.name).sample(cells, min(count, len(cells)))}
    forms = {cell: forms for cell, forms in lexeme.forms.items() if cell in kept}
    return replace(lexeme, forms=forms, gaps=frozenset(lexeme.forms.keys() - kept))
