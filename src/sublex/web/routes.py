"""What the page can ask for."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from flask import Blueprint, Response, abort, current_app, request, send_file

from sublex import api
from sublex.errors import InputError, Progress
from sublex.formats.output import as_bytes, contents
from sublex.report.rendering import macros
from sublex.web import forms
from sublex.web.runs import Run, Runs

routes = Blueprint("routes", __name__)
Reply = dict[str, Any]
EVERYTHING = "sublex-results.zip"


def _runs() -> Runs:
    return current_app.extensions["runs"]


@contextmanager
def _result(run: Run) -> Iterator[api.Result]:
    if run.result is None:
        raise InputError("That run has no result.")
    with run.lock:
        yield run.result


@contextmanager
def _model(run: Run) -> Iterator[api.Model]:
    with _result(run) as result:
        if not isinstance(result, api.Model):
            raise InputError("This needs a model that was learned from word pairs.")
        yield result


@routes.get("/examples/<name>")
def example(name: str) -> Reply:
    own = api.examples().get(name) or abort(404)
    files = {
        role: {"name": path.name, "text": path.read_text(encoding="utf-8")}
        for role, path in own.files.items()
    }
    return {"task": own.task, "about": own.about, "files": files, "options": own.options}


@routes.post("/check")
def check() -> Reply:
    task = forms.task()
    kind = forms.FILES[task][0]
    sources = forms.uploads(kind, "features")
    options = forms.options(forms.READING if task != "rank" else {"encoding": str, "sheet": str})
    found = api.check(sources[kind], kind=kind, features=sources.get("features"), **options)
    html = "".join(
        [
            macros().notices(found.notices),
            *(macros().table(own, 12) for own in found.tables().values()),
        ]
    )
    return {
        "headline": " ".join([found.headline, *found.read]),
        "html": html,
        "problems": found.problems,
        "columns": found.columns,
        "roles": found.roles,
    }


@routes.post("/runs")
def start() -> Reply:
    task = forms.task()
    arguments = forms.uploads(*forms.FILES[task]), forms.options(forms.OPTIONS[task])
    function: Callable[..., api.Result] = getattr(api, task)
    run = _runs().start(
        forms.command(task, *arguments),
        lambda progress: function(**arguments[0], **arguments[1], progress=progress),
    )
    return {"run": run.name}


@routes.post("/evaluations")
def evaluate() -> Reply:
    """One model against speakers, or two side by side."""
    responses = forms.uploads("responses")["responses"]
    runs = [_runs()[name] for name in dict.fromkeys(request.form.getlist("run")[:2])] or abort(400)

    def work(progress: Progress) -> api.Result:
        with ExitStack() as held:
            models = {
                run.name: held.enter_context(_model(run))
                for run in sorted(runs, key=lambda run: run.name)
            }
            first, *second = (models[run.name] for run in runs)
            return api.evaluate(
                first, responses, against=next(iter(second), None), progress=progress
            )

    return {"run": _runs().start(forms.evaluation_command(responses, len(runs)), work).name}


@routes.get("/runs/<name>")
def status(name: str) -> Reply:
    run = _runs()[name]
    reply: Reply = {"state": run.state, "step": run.step, "problems": run.problems}
    if reply["state"] == "done":
        with _result(run) as result:
            attributes = result.learned.attributes if isinstance(result, api.Model) else ()
            reply |= {
                "html": run.html,
                "command": run.command,
                "files": [EVERYTHING, *result.files(), *result.exports()],
                "attributes": attributes,
            }
    return reply


@routes.delete("/runs/<name>")
def cancel(name: str) -> Reply:
    _runs()[name].cancel()
    return {}


@routes.post("/runs/<name>/word")
def word(name: str) -> Reply:
    with _model(_runs()[name]) as model:
        attributes = {
            column: request.form.get(f"attribute:{column}", "")
            for column in model.learned.attributes
        }
        section, notices = model.word_section(request.form["text"], **attributes)
        return {"html": macros().notices(notices) + macros().words(section.words, "forms")}


@routes.post("/runs/<name>/constraint")
def constraint(name: str) -> Reply:
    with _model(_runs()[name]) as model:
        table = model.violators(request.form["text"])
    return {"html": macros().table(table, 15) if table else macros().notices([table.title + "."])}


@routes.get("/runs/<name>/files/<file>")
def download(name: str, file: str) -> Response:
    """`file` is a key of the result's own list, never a path."""
    with _result(_runs()[name]) as result:
        made = {**result.files(), **result.exports()}
        content = _zipped(result, made) if file == EVERYTHING else (made.get(file) or abort(404))()
    data = io.BytesIO(as_bytes(content))
    return send_file(data, "application/octet-stream", as_attachment=True, download_name=file)


def _zipped(result: api.Result, made: dict[str, Callable[[], str | bytes]]) -> bytes:
    """With the inputs, so that the run's command works in the unpacked folder."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in {own.name: own for own in result.sources.values()}.items():
            archive.writestr(name, source.data)
        refusals: list[str] = []
        for name, content in contents(made, refusals):
            archive.writestr(f"results/{name}", content)
        if refusals:
            archive.writestr("results/not-written.txt", "\n".join(refusals))
    return data.getvalue()
