"""The folder in which work is kept. Only its owner can open it.

projects/ID.json
files/SHA-256         each version of each input
runs/ID/              run.json, then ending.json, page.html and results/
"""

import hashlib
import logging
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import TypeVar

import msgspec
from filelock import BaseFileLock, FileLock

from sublex.api import Source
from sublex.errors import InputError, SublexError
from sublex.formats.output import write_files
from sublex.web.records import Ending, File, Project, Run

Record = TypeVar("Record")
_ID = re.compile("[0-9a-f]{12}")


class GoneError(SublexError):
    """Something that has been deleted is asked for."""


def new_id() -> str:
    return secrets.token_hex(6)


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
        except OSError as error:
            raise InputError(
                f"Cannot keep your work in {folder}: {error.strerror}. Choose another place with "
                "--workspace."
            ) from None
        self._thread_lock, self._file_lock = RLock(), FileLock(self.folder / "lock")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Against other threads, and other servers that have the same folder."""
        with self._thread_lock, self._file_lock:
            yield

    def claim(self, run: Run) -> BaseFileLock:
        """It is held by the server that is carrying the run out."""
        return FileLock(self.folder_of(run) / "running", blocking=False, thread_local=False)

    def projects(self) -> list[Project]:
        """The latest first."""
        projects = _read_all(self.folder.glob("projects/*.json"), Project)
        return sorted(projects, key=lambda project: -project.changed_at)

    def project(self, id: str) -> Project:
        path = self.folder / "projects" / f"{id}.json"
        if not (_ID.fullmatch(id) and path.exists()):
            raise GoneError("That project has been deleted.")
        return _read(path, Project)

    def save_project(self, project: Project) -> None:
        project.changed_at = time.time()
        write(self.folder / "projects" / f"{project.id}.json", msgspec.json.encode(project))

    def delete_project(self, project: Project) -> None:
        (self.folder / "projects" / f"{project.id}.json").unlink()

    def runs(self) -> list[Run]:
        """The latest first."""
        runs = _read_all(self.folder.glob("runs/*/run.json"), Run)
        return sorted(runs, key=lambda run: -run.started_at)

    def run(self, id: str) -> Run:
        path = self.folder / "runs" / id / "run.json"
        if not (_ID.fullmatch(id) and path.exists()):
            raise GoneError("That run has been deleted.")
        return _read(path, Run)

    def folder_of(self, run: Run) -> Path:
        return self.folder / "runs" / run.id

    def results_of(self, run: Run) -> Path:
        return self.folder_of(run) / "results"

    def save_run(self, run: Run) -> None:
        write(self.folder_of(run) / "run.json", msgspec.json.encode(run))

    def delete_run(self, run: Run) -> None:
        shutil.rmtree(self.folder_of(run))

    def ending(self, run: Run) -> Ending | None:
        path = self.folder_of(run) / "ending.json"
        try:
            return _read(path, Ending) if path.exists() else None
        except InputError as error:
            return Ending(problems=list(error.problems))

    def save_ending(self, run: Run, ending: Ending) -> None:
        write(self.folder_of(run) / "ending.json", msgspec.json.encode(ending))

    def keep(self, name: str, data: bytes) -> File:
        digest = hashlib.sha256(data).hexdigest()
        if not (self.folder / "files" / digest).exists():
            write(self.folder / "files" / digest, data)
        return File(name, digest)

    def original(self, file: File) -> Source:
        """It has no path, so nothing in it can lead to another file on this computer."""
        return Source(file.name, (self.folder / "files" / file.digest).read_bytes())

    def delete_unused_files(self) -> None:
        """Any record that mentions a file keeps it, even one that is damaged."""
        records = [*self.folder.glob("projects/*.json"), *self.folder.glob("runs/*/run.json")]
        used = set()
        for record in records:
            used.update(re.findall(rb"[0-9a-f]{64}", record.read_bytes()))
        for path in self.folder.glob("files/[0-9a-f]*"):
            if path.name.encode() not in used:
                path.unlink()


def write(path: Path, content: str | bytes) -> None:
    """Whole, or not at all."""
    write_files(path.parent, {path.name: lambda: content}, [], [])


def _read(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}). Restore it, or delete it.") from None


def _read_all(paths: Iterable[Path], kind: type[Record]) -> list[Record]:
    """One damaged record does not hide the others."""
    records = []
    for path in paths:
        try:
            records.append(_read(path, kind))
        except InputError as error:
            logging.getLogger(__name__).warning("%s", error)
    return records
