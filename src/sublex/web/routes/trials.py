"""Words and constraints that are tried on a run's model."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint
from msgspec import Struct, field

from sublex import api
from sublex.errors import InputError
from sublex.web import editing, jobs, trials, views
from sublex.web.routes.common import Reply, bench, body

routes = Blueprint("trials", __name__)


class _Typed(Struct):
    text: str
    attributes: dict[str, str] = field(default_factory=dict)


@contextmanager
def _model_of_pairs(id: str) -> Iterator["api.Model"]:
    with bench().model(id) as model:
        if not isinstance(model, api.Model):
            raise InputError("This needs a model that was learned from word pairs.")
        yield model


@routes.get("/runs/<id>/trial")
def starting_point(id: str) -> Reply:
    """A model of paradigms has none."""
    with bench().workspace.locked():
        ending = bench().workspace.ending(bench().workspace.run(id))
    with bench().model(id) as model:
        if not (ending and isinstance(model, api.Model)):
            return {}
        return trials.starting_point(model, ending.first_wug)


@routes.post("/runs/<id>/word")
def word(id: str) -> Reply:
    typed = body(_Typed)
    with _model_of_pairs(id) as model:
        return trials.word_answer(model, typed.text, typed.attributes)


@routes.post("/runs/<id>/constraint")
def constraint(id: str) -> Reply:
    with _model_of_pairs(id) as model:
        return trials.constraint_answer(model, body(_Typed).text)


@routes.post("/runs/<id>/added-constraint")
def add_constraint(id: str) -> Reply:
    """It joins the project's constraints, and the model is learned again."""
    text, run = body(_Typed).text, bench().workspace.run(id)
    with _model_of_pairs(id) as model:
        model.violators(text)  # which refuses what is no constraint
    bench().runner.wait(run)
    with bench().editing(run.project) as project:
        if run.job.command != jobs.OPEN and run.job != bench().job(project, run.job.command):
            raise InputError("That run is out of date. First bring back its data and settings.")
        editing.change(project, trials.with_constraint(bench().workspace, project.setup, run, text))
        job = bench().job(project, run.job.command)
        started = bench().start(project, job, f"with {text.strip()}")
    return views.started(bench(), project, started)
