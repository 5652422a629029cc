"""A model of whole paradigms, to and from its record."""

from sublex.formats.models import schema
from sublex.formats.models.transcriptions import restore_transcription
from sublex.learners.paradigms.filling import ParadigmModel
from sublex.learners.paradigms.lexemes import Lexeme, ParadigmLexicon
from sublex.learners.paradigms.voting import CueWeights
from sublex.phonology.inventory import Word


def record_paradigms(model: ParadigmModel) -> schema.Paradigms:
    paradigms, columns = model.paradigms, model.grid.columns

    def spelled(word: Word) -> str:
        return "\t".join(paradigms.transcription.inventory.spell(word))

    lexemes = []
    for lexeme in paradigms.lexemes:
        forms = []
        for cell, variants in lexeme.forms.items():
            forms += [(columns[cell], spelled(form)) for form in variants]
        record = schema.Lexeme(
            name=lexeme.name,
            part_of_speech=lexeme.part_of_speech,
            attributes=list(lexeme.attributes),
            forms=forms,
            guesses=[(columns[cell], spelled(form)) for cell, form in lexeme.guesses.items()],
            gaps=sorted(columns[cell] for cell in lexeme.gaps),
            defective=sorted(columns[cell] for cell in lexeme.defective),
        )
        lexemes.append(record)
    return schema.Paradigms(
        cells=list(paradigms.cells),
        attributes=list(paradigms.attributes),
        lexemes=lexemes,
        analogy_weights=list(model.weights.analogies.items()),
        form_weights=list(model.weights.forms.items()),
    )


def restore_paradigms(record: schema.Paradigms, whole: schema.Model) -> ParadigmModel:
    cells, transcription = record.cells, restore_transcription(whole.transcription)

    def word(symbols: str) -> Word:
        return transcription.inventory.word(symbols.split("\t"))

    lexemes = []
    for lexeme in record.lexemes:
        forms: dict[str, tuple[Word, ...]] = {}
        for column, form in lexeme.forms:
            forms[cells[column]] = (*forms.get(cells[column], ()), word(form))
        restored = Lexeme(
            lexeme.name,
            forms,
            gaps=frozenset(cells[column] for column in lexeme.gaps),
            defective=frozenset(cells[column] for column in lexeme.defective),
            attributes=tuple(lexeme.attributes),
            part_of_speech=lexeme.part_of_speech,
            guesses={cells[column]: word(form) for column, form in lexeme.guesses},
        )
        lexemes.append(restored)
    paradigms = ParadigmLexicon(transcription, cells, lexemes, tuple(record.attributes))
    weights = CueWeights(dict(record.analogy_weights), dict(record.form_weights))
    return ParadigmModel(paradigms, weights, whole.settings, whole.notices)
