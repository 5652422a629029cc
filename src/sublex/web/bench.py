"""The projects and their runs, as one server holds them."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock

from sublex import api
from sublex.errors import InputError
from sublex.options import COMMANDS
from sublex.web import jobs
from sublex.web.names import file_name
from sublex.web.records import File, Job, Project, Run
from sublex.web.runner import Runner
from sublex.web.workspace import GoneError, Workspace, new_id

MODELS_IN_MEMORY = 4


class Bench:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.runner = workspace, Runner(workspace)
        self._model_lock = Lock()  # a model serves one request at a time
        self._load = lru_cache(MODELS_IN_MEMORY)(api.load)

    @contextmanager
    def editing(self, id: str, may_free_files: bool = True) -> Iterator[Project]:
        """Looking for unused files reads every record, which a typed word need not wait for."""
        with self.workspace.locked():
            project = self.workspace.project(id)
            yield project
            self.workspace.save_project(project)
            if may_free_files:
                self.workspace.delete_unused_files()

    def runs_of(self, project: Project) -> list[Run]:
        return [run for run in self.workspace.runs() if run.project == project.id]

    def has_model(self, run: Run) -> bool:
        ending = self.runner.ending(run)
        return ending is not None and "model.json" in ending.files

    def latest_model(self, project: Project) -> str:
        """The id of its run. There is none if the table that it learned from has changed since."""
        run = next(filter(self.has_model, self.runs_of(project)), None)
        if run is None:
            return ""
        if run.job.command == jobs.OPEN:
            return run.id
        (table,) = COMMANDS[run.job.command].arguments
        return run.id if run.job.files[table.name] == project.setup.files.get(table.name) else ""

    def job(self, project: Project, command: str) -> Job:
        return jobs.job_of(project.setup, COMMANDS[command], self.latest_model(project))

    def start(self, project: Project, job: Job, remark: str = "") -> Run:
        """Runs that failed make way, and give back their numbers."""
        for earlier in self.runs_of(project):
            ending = self.runner.ending(earlier)
            if ending and ending.problems:
                self.runner.delete(earlier)
        number = 1 + max((run.number for run in self.runs_of(project)), default=0)
        name = ", ".join(filter(None, [jobs.default_name(job, number), remark]))
        run = Run(new_id(), project.id, number, name, job, self._model_files(job), time.time())
        self.runner.start(run)
        return run

    def _model_files(self, job: Job) -> dict[str, File]:
        """Each is named after its run, which is what a comparison then calls it."""
        files: dict[str, File] = {}
        for id in jobs.named_runs(job):
            run = self._run_with_model(id)
            taken = [file.name for file in (*job.files.values(), *files.values())]
            name = file_name(re.sub(r"[,:/\\]", "", run.name) + ".json", taken)
            data = (self.workspace.results_of(run) / "model.json").read_bytes()
            files[id] = self.workspace.keep(name, data)
        return files

    def _run_with_model(self, id: str) -> Run:
        try:
            run = self.workspace.run(id)
        except GoneError:
            raise GoneError("A model that is chosen has been deleted. Choose another.") from None
        if not self.has_model(run):
            raise InputError(f'The run "{run.name}" has no model.')
        return run

    @contextmanager
    def model(self, id: str) -> Iterator["api.Model | api.Paradigms"]:
        with self.workspace.locked():
            path = self.workspace.results_of(self._run_with_model(id)) / "model.json"
        with self._model_lock:
            yield self._load(path)

    def delete_run(self, run: Run) -> None:
        with self.workspace.locked():
            self.runner.delete(run)
            self.workspace.delete_unused_files()
            self._load.cache_clear()

    def delete_project(self, project: Project) -> None:
        with self.workspace.locked():
            for run in self.runs_of(project):
                self.delete_run(run)
            self.workspace.delete_project(project)
            self.workspace.delete_unused_files()
