"""The command that repeats a run, and the download in which it works."""

import io
import json
import re
import zipfile
from typing import NamedTuple

from sublex.formats.options import Typed
from sublex.options import COMMANDS, Kind, Option
from sublex.web import grids, jobs
from sublex.web.records import Run
from sublex.web.workspace import Workspace

OPTIONS_FILE = "options.json"
_MISSING = "Not written: {}. Unless not-written.txt says why, the run was cut short.\n"
# Text that sh, cmd and PowerShell all pass on unchanged: as it is, or else between double quotes.
# On Windows, click would take * ? [ ~ for a pattern of files.
_BARE = re.compile(r"[\w-]+|\w[\w.-]*", re.ASCII)
_UNQUOTABLE = re.compile(r"""["“”„$`\\%!*?\[~^&|<>\x00-\x1f]""")


class CommandLine(NamedTuple):
    text: str
    options: dict[str, Typed]  # that no shell can be trusted with, and that go in a file


def command_line(run: Run) -> CommandLine:
    if run.job.command == jobs.OPEN:
        return CommandLine("", {})
    command = COMMANDS[run.job.command]
    values: dict[str, Typed] = {name: file.name_as_read for name, file in run.job.files.items()}
    values |= run.job.options
    model_names = {id: file.name for id, file in run.models.items()}
    words, in_file = ["sublex", command.name], {}
    for name, option in command.parameters.items():
        if name not in values:
            continue
        value = values[name]
        if option.kind is Kind.MODEL:
            value = jobs.with_models(value, model_names)
        if option in command.arguments:
            words.append(str(value))
        elif any(map(_UNQUOTABLE.search, jobs.as_texts(value))):
            in_file[name] = value
        else:
            words += _words(option, value)
    if in_file:
        words += ["--options", OPTIONS_FILE]
    if command.writes_files:
        words += ["--out", "results", "--export"]
    quoted = [word if _BARE.fullmatch(word) else f'"{word}"' for word in words]
    return CommandLine(" ".join(quoted), in_file)


def _words(option: Option, value: Typed) -> list[str]:
    if isinstance(value, bool):
        return [option.flag if value else option.negative_flag]
    if option.kind is Kind.CELLS:
        return [option.flag, *value]
    words = []
    for text in jobs.as_texts(value):
        words += [option.flag, text]
    return words


def everything(workspace: Workspace, run: Run, names: list[str]) -> bytes:
    """A zip file of the inputs, the command and the results, which should have these names."""
    command = command_line(run)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in (*run.job.files.values(), *run.models.values()):
            source = grids.as_read(workspace, file)
            archive.writestr(source.name, source.data)
        if command.text:
            archive.writestr("command.txt", command.text + "\n")
        if command.options:
            archive.writestr(OPTIONS_FILE, json.dumps(command.options, ensure_ascii=False))
        for path in sorted(workspace.results_of(run).glob("[!.]*")):
            archive.writestr(f"results/{path.name}", path.read_bytes())
        missing = [name for name in names if not (workspace.results_of(run) / name).exists()]
        if missing:
            archive.writestr("results/missing.txt", _MISSING.format(", ".join(missing)))
    return data.getvalue()
