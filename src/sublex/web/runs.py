"""Runs in the background, which a page can watch and cancel."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock, Thread

from sublex.api import Result
from sublex.errors import LimitError, Progress, SublexError

MOST_RUNNING = 4
MOST_KEPT = 24  # the runs least recently looked at are forgotten first


class _CancelledError(Exception):
    pass


@dataclass
class Run:
    command: str
    name: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    state: str = "running"  # then "done", "failed" or "cancelled"
    step: str = "Starting"
    problems: tuple[str, ...] = ()
    result: Result | None = None
    html: str = ""
    lock: Lock = field(default_factory=Lock)  # a result serves one request at a time

    def _progress(self, step: str) -> None:
        if self.state == "cancelled":
            raise _CancelledError
        self.step = step

    def perform(self, work: Callable[[Progress], Result]) -> None:
        try:
            result = work(self._progress)
            self._progress("Writing the report")
            self.html = result.page().fragment(prefix=f"{self.name}-")
            self._progress("Done")
            self.result, self.state = result, "done"
        except _CancelledError:
            pass
        except SublexError as error:
            self.problems, self.state = error.problems, "failed"
        except Exception:
            logging.getLogger(__name__).exception("A run failed")
            self.problems, self.state = (
                ("sublex met a fault of its own. The terminal has the details.",),
                "failed",
            )

    def cancel(self) -> None:
        if self.state == "running":
            self.state = "cancelled"


class Runs:
    def __init__(self) -> None:
        self._runs: dict[str, Run] = {}
        self._lock = Lock()

    def start(self, command: str, work: Callable[[Progress], Result]) -> Run:
        run = Run(command)
        with self._lock:
            if sum(own.state == "running" for own in self._runs.values()) >= MOST_RUNNING:
                raise LimitError(f"{MOST_RUNNING} runs are under way. Wait for one, or cancel it.")
            finished = [name for name, own in self._runs.items() if own.state != "running"]
            for name in finished[:-MOST_KEPT]:
                del self._runs[name]
            self._runs[run.name] = run
        Thread(target=run.perform, args=[work], daemon=True).start()
        return run

    def __getitem__(self, name: str) -> Run:
        with self._lock:
            if name not in self._runs:
                raise SublexError("This result is no longer held. Run it again.")
            return self._runs.setdefault(name, self._runs.pop(name))
