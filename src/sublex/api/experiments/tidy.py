"""The user's own rows of responses, each with what the models predict for it."""

from collections.abc import Sequence

import numpy as np

from sublex.formats.responses.reading import ResponseReading
from sublex.formats.responses.trials import scale_ends
from sublex.learners.experiments.predictors import predict
from sublex.learners.experiments.responses import Item, Responses
from sublex.learners.experiments.study import Study
from sublex.report.experiments.fits import probability_names
from sublex.report.table import Cell, Table, distinct_names


def tidy_table(study: Study, reading: ResponseReading) -> Table:
    """In a forced choice, all the trials of an item are told of the same one of its two forms."""
    used = sorted({number for number in reading.of_table if number is not None})
    # A choice that the study has the other way round is turned, and so is its response.
    in_order = {
        (item.entry.typed, item.rival.typed) for item in study.responses.items if item.rival
    }
    items, turned = {number: reading.items[number] for number in used}, set()
    for number, choice in items.items():
        if choice.rival and (choice.rival.typed, choice.entry.typed) in in_order:
            items[number] = Item(choice.rival, choice.entry)
            turned.add(number)
    predicted = dict(zip(used, _predicted(study, list(items.values()), reading.keys), strict=True))
    ours = ["predicted_form", "its_response", "operation", *probability_names(study)]
    given = [value for value in reading.values if value is not None]
    sum_of_ends = sum(scale_ends(np.array(given)))
    rows = []
    cells = zip(*(column.cells for column in reading.table.columns), strict=True)
    for row, item, value in zip(cells, reading.of_table, reading.values, strict=True):
        added: Sequence[Cell] = ["" for _ in ours]
        if item is not None and value is not None:
            form, *predictions = predicted[item]
            added = [form, sum_of_ends - value if item in turned else value, *predictions]
        rows.append([*row, *added])
    theirs = distinct_names(ours, [column.title for column in reading.table.columns])[len(ours) :]
    return Table("Every row", [*theirs, *ours], rows)


def _predicted(study: Study, items: list[Item], keys: Sequence[str]) -> list[tuple[Cell, ...]]:
    asked = Responses(items, tuple(keys))
    forms = [item.entry.typed[1] for item in items]
    operations = study.main.operations([item.entry for item in items])
    columns = [predict(model, asked).values.tolist() for model in study.predictors.values()]
    return list(zip(forms, operations, *columns, strict=True))
