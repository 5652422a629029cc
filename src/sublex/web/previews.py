"""How a job's files would be read, before it is run."""

import hashlib
from typing import Any

import msgspec

from sublex import api
from sublex.errors import SublexError, naming_every_row
from sublex.options import COMMANDS
from sublex.options.checking import CHECK
from sublex.options.values import from_text
from sublex.report.rendering import macros
from sublex.web import forms, grids
from sublex.web.bench import Bench
from sublex.web.records import Job

_KINDS = {
    "pairs": "pairs",
    "table": "paradigms",
    "tableaux": "tableaux",
    "responses": "responses",
    "wugs": "words",
    "constraints": "constraints",
    "features": "features",
    "predict": "tableaux",
    "against": "tableaux",
}
_NEED_A_MODEL = ("responses", "wugs", "constraints")


def preview(bench: Bench, job: Job) -> dict[str, Any]:
    """By slot. The problems of a file that is not among them are found by a run."""
    command = COMMANDS[job.command]
    sources, checks = {}, {}
    for name, file in job.files.items():
        try:
            with bench.workspace.locked():
                sources[name] = grids.as_read(bench.workspace, file)
        except FileNotFoundError:  # its project has just been deleted
            return {}
        except SublexError as error:
            checks[name] = api.Check({}, file.name, problems=list(error.problems))
    with naming_every_row():
        if "model" in job.options:
            with bench.model(str(job.options["model"])) as model:
                checks |= _checks(job, sources, model)
        else:
            checks |= _checks(job, sources, None)
    return {forms.slot_of(command.parameters[name]): _view(check) for name, check in checks.items()}


def signature(job: Job) -> str:
    """It changes whenever the preview may."""
    bearing = {name: value for name, value in job.options.items() if name in CHECK.parameters}
    return hashlib.sha256(msgspec.json.encode([job.files, bearing])).hexdigest()


def _checks(job: Job, sources: dict[str, api.Source], model: Any) -> dict[str, api.Check]:
    command = COMMANDS[job.command]
    main = command.arguments[-1].name
    checks = {}
    for name in sorted(sources.keys() & _KINDS.keys(), key=lambda name: name != main):
        if name in _NEED_A_MODEL and model is None:
            continue
        options = _reading_options(job, sources) if name == main else {}
        if name in _NEED_A_MODEL:
            options["model"] = model
        checks[name] = api.check(sources[name], kind=_KINDS[name], **options)
        if name == "pairs" and checks[name].expected:
            model = checks[name]
    if "winners" in sources and "tableaux" in checks:
        checks["winners"] = _problems_of(sources["winners"], checks["tableaux"])
    return checks


def _problems_of(source: api.Source, table_check: api.Check) -> api.Check:
    """Takes them from the check of the table beside which it was read."""
    problems = [problem for problem in table_check.problems if problem.startswith(source.name)]
    if problems:
        table_check.problems = [
            problem for problem in table_check.problems if problem not in problems
        ]
        table_check.headline = ""
    return api.Check({}, source.name, headline="", problems=problems)


def _reading_options(job: Job, sources: dict[str, api.Source]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for name, option in CHECK.parameters.items():
        if name in sources:
            options[name] = sources[name]
        elif name in job.options and name != "model":
            options[name] = from_text(option, job.options[name])
    return options


def _view(check: api.Check) -> dict[str, Any]:
    return {
        "summary": "" if check.problems else " ".join(check.read) or check.headline,
        "problems": check.problems,
        "notices": check.notices,
        "columns": check.columns,
        "uses": check.uses,
        "headerRow": check.header_row,
        "families": check.families,
        "details": "".join(macros().table(table) for table in check.tables().values()),
    }
