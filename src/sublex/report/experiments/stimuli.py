"""The table of an experiment's items."""

from collections.abc import Mapping, Sequence

from sublex.learners.experiments.pool import WordPool
from sublex.learners.experiments.predictors import LearnedPredictor
from sublex.learners.lexicon import Entry
from sublex.phonology.distances import Neighbourhood
from sublex.phonology.words import Words
from sublex.report.table import Cell, Table, distinct_names

PLACES = ("likeliest", "second", "third")
NEIGHBOURS = 3


def stimulus_table(
    words: Sequence[Entry],
    design: Mapping[str, Sequence[Cell]],
    pool: WordPool,
    model: LearnedPredictor,
) -> Table:
    """`design` has further columns."""
    transcription, attributes = model.model.transcription, model.model.attributes
    real = Neighbourhood(Words.of(pool.inventory, pool.real))
    rows = []
    for number, (word, outcomes) in enumerate(zip(words, model.outcomes(words), strict=True)):
        forms: list[Cell] = []
        for outcome in list(outcomes.values())[: len(PLACES)]:
            forms += [*transcription.write([outcome.derivative]), round(outcome.probability, 4)]
        while len(forms) < 2 * len(PLACES):
            forms.append("")
        nearest = transcription.write(pool.real[i] for i in real.nearest(word.base, NEIGHBOURS))
        likeness = round(pool.lookalikes.likeness(word.base), 3)
        planned = [
            *(word.columns[name] for name in attributes),
            *(column[number] for column in design.values()),
        ]
        rows.append([word.typed[0], *planned, *forms, likeness, ", ".join(nearest)])
    ours = list(design)
    for place in PLACES:
        ours += [place, f"p_{place}"]
    header = distinct_names(["base", *attributes], [*ours, "wordlikeness", "neighbours"])
    return Table("Nonce words", header, rows)
