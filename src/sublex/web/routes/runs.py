"""Runs: started, read, compared, tried, downloaded and deleted."""

import io

from flask import Blueprint, Response, abort, request, send_file
from msgspec import Struct

from sublex.errors import InputError
from sublex.options import COMMANDS
from sublex.report.rendering import macros
from sublex.web import comparing, editing, jobs, repeating, views
from sublex.web.names import file_name
from sublex.web.records import Ending, Job, Run
from sublex.web.routes.common import Reply, bench, body
from sublex.web.routes.projects import LONGEST_NAME
from sublex.web.workspace import GoneError

routes = Blueprint("runs", __name__)
EVERYTHING = "sublex-results.zip"


class _Renamed(Struct):
    name: str


def _run(id: str) -> Run:
    with bench().workspace.locked():
        return bench().workspace.run(id)


def _finished(id: str) -> tuple[Run, Ending]:
    with bench().workspace.locked():
        run = bench().workspace.run(id)
        ending = bench().runner.ending(run)
    if ending is None or ending.problems:
        raise InputError(f'The run "{run.name}" has no result.')
    return run, ending


@routes.post("/projects/<id>/runs/<command>")
def start(id: str, command: str) -> Reply:
    if command not in COMMANDS:
        abort(404)
    with bench().editing(id) as project:
        job = bench().job(project, command)
        jobs.check_complete(job)
        run = bench().start(project, job)
    return views.started(bench(), project, run)


@routes.post("/projects/<id>/models")
def open_model(id: str) -> Reply:
    name, data = file_name(request.args.get("name", "model.json")), request.get_data()
    with bench().editing(id) as project:
        file = bench().workspace.keep(name, data)
        run = bench().start(project, Job(jobs.OPEN, {"model": file}, {}))
    return views.started(bench(), project, run)


@routes.get("/runs/<id>")
def show(id: str) -> Reply:
    run, ending = _finished(id)
    return {
        "html": (bench().workspace.folder_of(run) / "page.html").read_text(encoding="utf-8"),
        "command": repeating.command_line(run).text,
        "everything": EVERYTHING,
        "files": ending.files,
    }


@routes.patch("/runs/<id>")
def rename(id: str) -> Reply:
    with bench().workspace.locked():
        run = _run(id)
        run.name = body(_Renamed).name.strip()[:LONGEST_NAME] or jobs.default_name(
            run.job, run.number
        )
        bench().workspace.save_run(run)
    return {}


@routes.delete("/runs/<id>")
def delete(id: str) -> Reply:
    """A run that is under way is cancelled."""
    bench().delete_run(_run(id))
    return {}


@routes.post("/runs/<id>/restore")
def restore(id: str) -> Reply:
    run = _run(id)
    if run.job.command == jobs.OPEN:
        raise InputError("A saved model has no files to bring back.")
    with bench().editing(run.project) as project:
        editing.change(project, editing.with_job(project.setup, run.job))
    return views.state(bench(), project)


@routes.get("/runs/<id>/comparisons/<other>")
def compare(id: str, other: str) -> Reply:
    (first, _), (second, _) = _finished(id), _finished(other)
    tables = comparing.comparison(bench(), first, second)
    return {"html": "".join(macros().table(table) for table in tables)}


@routes.get("/runs/<id>/files/<name>")
def download(id: str, name: str) -> Response:
    """`name` is one of the result's own list, never a path."""
    run, ending = _finished(id)
    if name != EVERYTHING and name not in ending.files:
        abort(404)
    folder = bench().workspace.results_of(run)
    if not (folder / name).exists():
        bench().runner.wait(run)
    if name == EVERYTHING:
        data = repeating.everything(bench().workspace, _run(id), ending.files)
    elif (folder / name).exists():
        data = (folder / name).read_bytes()
    elif (folder / "not-written.txt").exists():
        raise GoneError((folder / "not-written.txt").read_text(encoding="utf-8"))
    else:
        raise GoneError(f"{name} is not there: the run was cut short or deleted. Run it again.")
    return send_file(io.BytesIO(data), "application/octet-stream", True, download_name=name)
