"""What a command would be run with, given a project's data and settings."""

from collections.abc import Mapping
from typing import Any

from sublex.api import Source
from sublex.errors import InputError
from sublex.formats.options import Typed
from sublex.options import COMMANDS, Command, Kind, Option
from sublex.options.values import from_text
from sublex.web import forms, grids
from sublex.web.records import File, Job, Run, Setup
from sublex.web.workspace import Workspace

OPEN = "load"  # the command of a job that only opens a saved model


def job_of(setup: Setup, command: Command, latest_model: str) -> Job:
    """Settings that do not apply are left out. `latest_model` is the id of a run, or empty."""
    given: dict[str, Any] = {}
    for option in forms.controls(command):
        key = forms.key_of(command, option)
        value = setup.files.get(key, setup.options.get(key))
        if value is not None:
            given[option.name] = value
    if "model" in command.parameters and latest_model:
        given.setdefault("model", latest_model)
    files, options = {}, {}
    for name, value in given.items():
        if not command.applies(command.parameters[name], given):
            continue
        if isinstance(value, File):
            files[name] = value
        else:
            options[name] = value
    return Job(command.name, files, options)


def applicable(job: Job) -> list[str]:
    """The names of the options that bear on it."""
    command = COMMANDS[job.command]
    given = {**job.files, **job.options}
    return [option.name for option in forms.controls(command) if command.applies(option, given)]


def check_complete(job: Job) -> None:
    command = COMMANDS[job.command]
    for argument in command.required or command.arguments:
        if argument.kind is Kind.MODEL and argument.name not in job.options:
            raise InputError(
                "There is no model of the present data. Learn one, open a model.json, or choose "
                "an earlier one under Model."
            )
        if argument.kind is Kind.FILE and argument.name not in job.files:
            raise InputError(
                f'"{argument.label}" is empty. Choose a file, drop one, or type in the table.'
            )


def changes(earlier: Job, later: Job) -> list[Option]:
    """The inputs and settings in which two jobs of one command differ."""
    before, after = {**earlier.files, **earlier.options}, {**later.files, **later.options}
    controls = forms.controls(COMMANDS[earlier.command])
    return [option for option in controls if before.get(option.name) != after.get(option.name)]


def named_runs(job: Job) -> list[str]:
    """The ids of the runs whose models it needs."""
    if job.command == OPEN:
        return []
    ids = []
    for name, value in job.options.items():
        option = COMMANDS[job.command].parameters[name]
        if option.kind is Kind.MODEL:
            ids += [model for model in as_texts(value) if model not in option.choices]
    return list(dict.fromkeys(ids))


def as_texts(value: Typed) -> list[str]:
    return value if isinstance(value, list) else [str(value)]


def arguments(workspace: Workspace, run: Run) -> dict[str, Any]:
    """For the API."""
    values: dict[str, Any] = {}
    for name, file in run.job.files.items():
        values[name] = grids.as_read(workspace, file)
    models = {id: workspace.original(file) for id, file in run.models.items()}
    for name, typed in run.job.options.items():
        option = COMMANDS[run.job.command].parameters[name]
        is_model = option.kind is Kind.MODEL
        values[name] = with_models(typed, models) if is_model else from_text(option, typed)
    return values


def with_models(typed: Typed, models: Mapping[str, Source | str]) -> Any:
    """A built-in rival keeps its name."""
    found = [models.get(name, name) for name in as_texts(typed)]
    return found if isinstance(typed, list) else found[0]


def in_words(option: Option, value: Typed) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(option.choices.get(text, text) for text in as_texts(value))


def default_name(job: Job, number: int) -> str:
    """Its number, its command, and the settings that are not at their defaults."""
    if job.command == OPEN:
        return f"{number} {job.files['model'].name}"
    command = COMMANDS[job.command]
    parts = [f"{number} {command.title}"]
    for name, value in job.options.items():
        option = command.parameters[name]
        if option.kind is Kind.CHOICE:
            parts.append(in_words(option, value))
        elif option.kind is Kind.COLUMN and name == "attributes":
            parts.append(f"with {in_words(option, value)}")
        elif option.is_numeric:
            parts.append(f"{option.label} {value}")
    return ", ".join(parts)
