"""Two runs side by side: what they were given, and what they predict."""

import csv
from operator import itemgetter
from pathlib import Path

from sublex.api import Table
from sublex.options import COMMANDS, Kind
from sublex.report.table import Cell
from sublex.web import jobs
from sublex.web.bench import Bench
from sublex.web.records import Run

_COMPARED = ("predictions.tsv", "candidates.tsv", "filled.tsv")
_FORMS = ("derivative", "candidate", "form")  # the column of what an item may become
_NOT_OF_ITEMS = (
    "probability",
    "operation",
    "observed",
    "harmony",
    "parse",
    "evidence",
    "runners_up",
)
LEAST_SHOWN = 0.005  # a form's probability, in one of the runs

Records = list[dict[str, str]]


def comparison(bench: Bench, first: Run, second: Run) -> list[Table]:
    tables = [_input_table(first, second)]
    for run in (first, second):
        bench.runner.wait(run)
    for name in _COMPARED:
        paths = [bench.workspace.results_of(run) / name for run in (first, second)]
        if all(path.exists() for path in paths):
            tables.append(_probability_table(first, second, *map(_rows, paths)))
    return tables


def _inputs(run: Run) -> dict[str, str]:
    """By their labels."""
    if run.job.command == jobs.OPEN:
        return {"Task": "a saved model", "Model": run.job.files["model"].name}
    command = COMMANDS[run.job.command]
    inputs = {"Task": command.title}
    for name, file in run.job.files.items():
        sheet = f", {file.sheet}" if file.sheet else ""
        inputs[command.parameters[name].label] = f"{file.name}{sheet} (version {file.digest[:6]})"
    model_names = {id: Path(file.name).stem for id, file in run.models.items()}
    for name, value in run.job.options.items():
        option = command.parameters[name]
        named = jobs.with_models(value, model_names) if option.kind is Kind.MODEL else value
        inputs[option.label] = jobs.in_words(option, named)
    return inputs


def _input_table(first: Run, second: Run) -> Table:
    one, other = _inputs(first), _inputs(second)
    rows = []
    for label in one | other:
        if one.get(label) != other.get(label):
            rows.append((label, one.get(label, "not given"), other.get(label, "not given")))
    header = ["", first.name, second.name]
    return Table("Data and settings that differ", header, rows or [("none", "", "")])


def _rows(path: Path) -> Records:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def _probability_table(first: Run, second: Run, first_rows: Records, second_rows: Records) -> Table:
    """For the items that both runs have. The greatest differences come first."""
    title = "Probabilities, with the greatest differences first"
    shared = (
        [name for name in first_rows[0] if name in second_rows[0]]
        if first_rows and second_rows
        else []
    )
    form = next((name for name in _FORMS if name in shared), None)
    if form is None or "probability" not in shared:
        return Table(title, [], [])
    naming = [name for name in shared if name != form and name not in _NOT_OF_ITEMS]
    one, other = (_by_item(rows, naming, form) for rows in (first_rows, second_rows))
    compared: list[tuple[float, list[Cell]]] = []
    for item in filter(other.__contains__, one):
        for output in one[item] | other[item]:
            before, after = one[item].get(output, 0.0), other[item].get(output, 0.0)
            cells: list[Cell] = [before, after, after - before]
            if form == "form" and not (before and after):  # a gap is listed only with its best form
                cells = [before or "not chosen", after or "not chosen", ""]
            if max(before, after) >= LEAST_SHOWN:
                compared.append((abs(after - before), [*item, output, *cells]))
    compared.sort(key=itemgetter(0), reverse=True)
    header = [*naming, form, first.name, second.name, "difference"]
    return Table(title, header, [row for _, row in compared])


def _by_item(
    rows: Records, naming: list[str], form: str
) -> dict[tuple[str, ...], dict[str, float]]:
    items: dict[tuple[str, ...], dict[str, float]] = {}
    for row in rows:
        item = tuple(row[name] for name in naming)
        items.setdefault(item, {})[row[form]] = float(row["probability"] or 0)
    return items
