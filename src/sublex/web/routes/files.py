"""A project's inputs: given, looked at, edited and removed."""

from typing import Literal

from flask import Blueprint, abort, request
from msgspec import Struct
from msgspec.structs import replace

from sublex.api import Source
from sublex.web import editing, forms, grids, views
from sublex.web.records import UTF8
from sublex.web.routes.common import Reply, bench, body

routes = Blueprint("files", __name__)
SLOT = f"<any({', '.join(forms.SLOTS)}):slot>"


class _Edited(Struct):
    text: str = ""
    rows: list[list[str]] | None = None
    delimiter: Literal["\t", ",", ";", "|"] = "\t"


class _Reading(Struct):
    encoding: str = UTF8
    sheet: str = ""


@routes.post(f"/projects/<id>/files/{SLOT}")
def upload(id: str, slot: str) -> Reply:
    """The name is only ever a label."""
    source = Source(request.args.get("name", slot), request.get_data())
    with bench().editing(id) as project:
        editing.change(project, editing.with_upload(bench().workspace, project.setup, slot, source))
    return views.state(bench(), project)


@routes.get(f"/projects/<id>/files/{SLOT}")
def content(id: str, slot: str) -> Reply:
    with bench().workspace.locked():
        file = bench().workspace.project(id).setup.files.get(slot) or abort(404)
        source = bench().workspace.original(file)
    return grids.content(source, slot, file.encoding, file.sheet)


@routes.put(f"/projects/<id>/files/{SLOT}")
def edit(id: str, slot: str) -> Reply:
    edited = body(_Edited)
    text = edited.text if edited.rows is None else grids.as_text(edited.rows, edited.delimiter)
    with bench().editing(id) as project:
        workspace, setup = bench().workspace, project.setup
        typing = editing.typed_slot(workspace, setup, slot, text) if edited.rows is None else ""
        editing.change(project, editing.with_text(workspace, setup, slot, text), typing)
    return views.state(bench(), project)


@routes.patch(f"/projects/<id>/files/{SLOT}")
def read_otherwise(id: str, slot: str) -> Reply:
    reading = body(_Reading)
    with bench().editing(id) as project:
        file = project.setup.files.get(slot) or abort(404)
        file = replace(file, encoding=reading.encoding, sheet=reading.sheet)
        editing.change(project, editing.with_file(bench().workspace, project.setup, slot, file))
    return views.state(bench(), project)


@routes.delete(f"/projects/<id>/files/{SLOT}")
def remove(id: str, slot: str) -> Reply:
    with bench().editing(id) as project:
        editing.change(project, editing.without_file(bench().workspace, project.setup, slot))
    return views.state(bench(), project)


@routes.post(f"/projects/<id>/files/{SLOT}/from/<other>")
def copy(id: str, slot: str, other: str) -> Reply:
    with bench().editing(id) as project:
        editing.change(project, editing.with_copy(bench().workspace, project.setup, slot, other))
    return views.state(bench(), project)


@routes.post("/pasted")
def pasted() -> Reply:
    """Text from the clipboard is divided into cells as a file would be."""
    return grids.content(Source("The pasted text", request.get_data()), slot="")
