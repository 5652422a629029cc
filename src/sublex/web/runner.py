"""Runs under way. Each has a process of its own, so it can be stopped at once."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Thread

from filelock import Timeout

from sublex.errors import InputError, LimitError
from sublex.web.records import Ending, Run
from sublex.web.workspace import Workspace

MOST_RUNNING = 4
_INTERRUPTED = (
    "This run was cut short: sublex was stopped, ran out of memory, or met a fault that its "
    "terminal shows. Run it again."
)


def end_process(number: int) -> None:
    """With the processes of its folds, where the system has groups of processes."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(number, signal.SIGTERM)
        else:
            os.killpg(number, signal.SIGKILL)


class _Worker:
    def __init__(self, workspace: Workspace, run: Run) -> None:
        self.run, self.step = run, "Starting"
        self._claim = workspace.claim(run)
        self._claim.acquire()
        self._process = subprocess.Popen(
            # With -P, no file in the current folder can stand in for a module.
            [sys.executable, "-P", "-m", "sublex.web", str(workspace.folder), run.id],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
        )
        self._follower = Thread(target=self._follow, daemon=True)
        self._follower.start()

    def _follow(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                self.step = line.strip()
            self.wait()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> None:
        self._process.wait()
        self._claim.release()

    def stop(self) -> None:
        if self.is_alive:
            end_process(self._process.pid)
        self.wait()
        self._follower.join(timeout=1)


class Runner:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._workers: dict[str, _Worker] = {}

    def start(self, run: Run) -> None:
        alive = [worker for worker in self._workers.values() if worker.is_alive]
        if sum(self._workspace.ending(worker.run) is None for worker in alive) >= MOST_RUNNING:
            raise LimitError(f"{MOST_RUNNING} runs are under way. Wait for one, or cancel it.")
        self._workspace.save_run(run)
        self._workers[run.id] = _Worker(self._workspace, run)

    def ending(self, run: Run) -> Ending | None:
        """None while it is under way."""
        ending = self._workspace.ending(run)
        if ending or self._is_under_way(run):
            return ending
        return self._workspace.ending(run) or Ending(problems=[_INTERRUPTED])  # or just ended

    def _is_under_way(self, run: Run) -> bool:
        """Here, or in another server."""
        worker = self._workers.get(run.id)
        if worker:
            return worker.is_alive
        try:
            with self._workspace.claim(run):
                return False
        except Timeout:
            return True

    def step(self, run: Run) -> str:
        worker = self._workers.get(run.id)
        return worker.step if worker else "Running in another sublex"

    def wait(self, run: Run) -> None:
        """Until all its files are written."""
        worker = self._workers.get(run.id)
        if worker:
            worker.wait()

    def delete(self, run: Run) -> None:
        if run.id in self._workers:
            self._workers.pop(run.id).stop()
        elif self._is_under_way(run):
            raise InputError("Another sublex is at work on this run. Cancel it on that one's page.")
        self._workspace.delete_run(run)

    def stop_all(self) -> None:
        for worker in list(self._workers.values()):
            worker.stop()
