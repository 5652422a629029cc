"""Projects and their settings. Each change is answered with the project's new state."""

from typing import Any

from flask import Blueprint, abort, current_app
from msgspec import Struct

from sublex.api import examples
from sublex.options import COMMANDS
from sublex.web import editing, forms, previews, views
from sublex.web.records import Project
from sublex.web.routes.common import Reply, bench, body
from sublex.web.workspace import new_id

routes = Blueprint("projects", __name__)
LONGEST_NAME = 120


class _NewProject(Struct):
    example: str = ""
    instead_of: str = ""  # a project whose place it takes, if nothing has been done there


class _Changes(Struct):
    name: str | None = None
    task: str | None = None
    options: dict[str, Any] | None = None
    trial: dict[str, Any] | None = None


@routes.get("/start")
def start() -> Reply:
    with bench().workspace.locked():
        projects = [project.id for project in bench().workspace.projects()]
    return {
        "commands": [forms.describe(command) for command in COMMANDS.values()],
        "textSlots": sorted(forms.TYPED_AS_LINES),
        "examples": [
            {"name": example.name, "title": example.title} for example in examples().values()
        ],
        "projects": projects,
        "maxUpload": current_app.config["MAX_CONTENT_LENGTH"],
        "folder": str(bench().workspace.folder),
    }


@routes.post("/projects")
def create() -> Reply:
    wanted, workspace = body(_NewProject), bench().workspace
    with bench().workspace.locked():
        project = Project(new_id())
        for other in workspace.projects():
            if other.id == wanted.instead_of and _is_blank(other):
                project = other
        if wanted.example:
            example = examples().get(wanted.example) or abort(404)
            project.task, project.setup = example.task, editing.of_example(workspace, example)
        workspace.save_project(project)
    return views.state(bench(), project)


def _is_blank(project: Project) -> bool:
    has_history = project.setup.files or project.earlier or project.undone
    return not (has_history or project.name or bench().runs_of(project))


@routes.get("/projects/<id>")
def show(id: str) -> Reply:
    with bench().workspace.locked():
        return views.state(bench(), bench().workspace.project(id))


@routes.patch("/projects/<id>")
def change(id: str) -> Reply:
    changes = body(_Changes)
    with bench().editing(id, may_free_files=bool(changes.options)) as project:
        if changes.name is not None:
            project.name = changes.name.strip()[:LONGEST_NAME]
        if changes.task in COMMANDS:
            project.task = changes.task
        if changes.options:
            typing = editing.typed_setting(project.setup, changes.options)
            editing.change(project, editing.with_options(project.setup, changes.options), typing)
        project.trial |= changes.trial or {}
    return views.state(bench(), project)


@routes.post("/projects/<id>/<any(undo, redo):step>")
def step_through_history(id: str, step: str) -> Reply:
    with bench().editing(id) as project:
        (editing.undo if step == "undo" else editing.redo)(project)
    return views.state(bench(), project)


@routes.delete("/projects/<id>")
def delete(id: str) -> Reply:
    bench().delete_project(bench().workspace.project(id))
    return {}


@routes.get("/projects/<id>/previews/<command>")
def preview(id: str, command: str) -> Reply:
    if command not in COMMANDS:
        abort(404)
    with bench().workspace.locked():
        job = bench().job(bench().workspace.project(id), command)
    return previews.preview(bench(), job)
