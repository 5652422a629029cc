"""The process that carries out one run. It prints each step, and stops when the server does."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from threading import Thread
from typing import Any

from sublex import api
from sublex.api import Result
from sublex.errors import SublexError, counted
from sublex.formats.output import write_files
from sublex.report.page import Section
from sublex.web import jobs
from sublex.web.records import Ending, Run
from sublex.web.runner import end_process
from sublex.web.workspace import Workspace, write


class _OneTable(Result):
    """The result of a command that only prints a table."""

    def __init__(self, name: str, table: "api.Predictions") -> None:
        self._name, self._table = name, table
        self.title, self.headline = table.title, f"{table.title}: {counted(len(table), 'row')}."
        self.notices, self.read, self.sources = table.notices, table.read, {}

    def summary(self) -> Sequence[Section]:
        return [Section(self.title, tables=[self._table])]

    def tables(self) -> dict[str, api.Table]:
        return {self._name: self._table}

    def to_dict(self) -> dict[str, Any]:
        return {self._name: list(self._table)}


def _result(workspace: Workspace, run: Run) -> Result:
    values = jobs.arguments(workspace, run)
    if run.job.command == jobs.OPEN:
        return api.load(values["model"])
    result = getattr(api, run.job.command)(**values, progress=_report)
    if isinstance(result, Result):
        return result
    return _OneTable("predictions" if run.job.command == "predict" else run.job.command, result)


def _first_wug(result: Result) -> str:
    predictions = getattr(result, "predictions", None)
    return predictions[0].get("base", "") if predictions else ""


def _report(step: str) -> None:
    print(step, flush=True)


def perform(workspace: Workspace, run: Run) -> None:
    """The page and the model come first. The other files are written while those are in use."""
    try:
        result = _result(workspace, run)
        _report("Writing the report")
        write(workspace.folder_of(run) / "page.html", result.page().fragment(f"run-{run.id}-"))
    except SublexError as error:
        workspace.save_ending(run, Ending(problems=list(error.problems)))
        return
    folder, files, exports = workspace.results_of(run), dict(result.files()), result.exports()
    names = [*files, *exports]
    if "model.json" in files:
        write(folder / "model.json", files.pop("model.json")())
    workspace.save_ending(run, Ending(names, _first_wug(result)))
    refusals: list[str] = []
    for batch in (files, exports):
        write_files(folder, batch, [], refusals)
    if refusals:
        write(folder / "not-written.txt", "\n".join(refusals))


def _stop_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    end_process(os.getpid())


def main() -> None:
    Thread(target=_stop_with_the_server, daemon=True).start()
    folder, run_id = sys.argv[1:]
    workspace = Workspace(Path(folder))
    perform(workspace, workspace.run(run_id))
