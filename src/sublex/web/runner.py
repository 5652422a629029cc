"""Runs under way. Each has a process of its own, so it can be stopped at once."""

import os
import subprocess
import sys
from threading import Thread

from sublex.errors import LimitError
from sublex.web.records import Ending, Run
from sublex.web.workspace import Workspace

MOST_RUNNING = 4
_INTERRUPTED = (
    "This run was cut short: sublex was stopped, ran out of memory, or met a fault that its "
    "terminal shows. Run it again."
)


class _Worker:
    def __init__(self, workspace: Workspace, run: Run) -> None:
        self.run, self.step = run, "Starting"
        self._process = subprocess.Popen(
            # With -P, no file in the current folder can stand in for a module.
            [sys.executable, "-P", "-m", "sublex.web", str(workspace.folder), run.id],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )
        self._follower = Thread(target=self._follow, daemon=True)
        self._follower.start()

    def _follow(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                self.step = line.strip()
            process.wait()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        self._process.wait()

    def stop(self) -> None:
        self._process.kill()
        self._follower.join()


class Runner:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._workers: dict[str, _Worker] = {}

    def start(self, run: Run) -> None:
        self._workers = {id: worker for id, worker in self._workers.items() if worker.is_alive}
        endings = [self._workspace.ending(worker.run) for worker in self._workers.values()]
        if endings.count(None) >= MOST_RUNNING:
            raise LimitError(f"{MOST_RUNNING} runs are under way. Wait for one, or cancel it.")
        self._workspace.save_run(run)
        self._workers[run.id] = _Worker(self._workspace, run)

    def ending(self, run: Run) -> Ending | None:
        """None while it is under way."""
        is_alive = run.id in self._workers and self._workers[run.id].is_alive
        ending = self._workspace.ending(run)
        return ending if ending or is_alive else Ending(problems=[_INTERRUPTED])

    def step(self, run: Run) -> str:
        return self._workers[run.id].step if run.id in self._workers else ""

    def wait(self, run: Run) -> None:
        """Until all its files are written."""
        worker = self._workers.get(run.id)
        if worker:
            worker.wait()

    def delete(self, run: Run) -> None:
        if run.id in self._workers:
            self._workers.pop(run.id).stop()
        self._workspace.delete_run(run)

    def stop_all(self) -> None:
        for worker in self._workers.values():
            worker.stop()
