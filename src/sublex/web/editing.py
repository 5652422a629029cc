"""Changes to a project's data and settings. Each can be undone."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from msgspec.structs import replace

from sublex.api import Example, Source, examples
from sublex.errors import InputError, SublexError
from sublex.formats.options import as_typed
from sublex.formats.tables.sheets import read_cells
from sublex.formats.tables.workbooks import is_workbook, sheet_names
from sublex.options import COMMANDS, Kind
from sublex.options.values import is_given
from sublex.web import forms, grids
from sublex.web.names import file_name
from sublex.web.records import UTF8, File, Job, Project, Setup
from sublex.web.workspace import Workspace

MOST_UNDONE = 100


def change(project: Project, setup: Setup, typing: str = "") -> None:
    """A run of keys at the end of one text is one step. `typing` names that text."""
    if setup == project.setup:
        return
    if not (typing and typing == project.typing):
        project.earlier = [*project.earlier, project.setup][-MOST_UNDONE:]
    project.setup, project.undone, project.typing = setup, [], typing
    if setup.files and not (project.name or setup.example):
        project.name = PurePath(next(iter(setup.files.values())).name).stem


def typed_setting(setup: Setup, changes: Mapping[str, Any]) -> str:
    """The key of the one setting that the changes only add text to, if there is one."""
    for key, text in changes.items():
        earlier = setup.options.get(key, "")
        if len(changes) == 1 and isinstance(text, str) and text.startswith(str(earlier)):
            return key
    return ""


def typed_slot(workspace: Workspace, setup: Setup, slot: str, text: str) -> str:
    """The slot, if the text only adds to what it has."""
    earlier = workspace.original(setup.files[slot]).data if slot in setup.files else b""
    return slot if text.encode(errors="replace").startswith(earlier) else ""


def undo(project: Project) -> None:
    if project.earlier:
        project.undone.append(project.setup)
        project.setup, project.typing = project.earlier.pop(), ""


def redo(project: Project) -> None:
    if project.undone:
        project.earlier.append(project.setup)
        project.setup = project.undone.pop()


def with_options(setup: Setup, changes: Mapping[str, Any]) -> Setup:
    """An empty value puts its option back to the default."""
    options = dict(setup.options)
    for key, value in changes.items():
        if key not in forms.SETTINGS:
            raise InputError(f'There is no setting "{key}".')
        if is_given(value) and value != "":
            options[key] = as_typed(forms.SETTINGS[key], value, "The page")
        else:
            options.pop(key, None)
    return replace(setup, options=options)


def with_file(workspace: Workspace, setup: Setup, slot: str, file: File | None) -> Setup:
    files = dict(setup.files)
    if file:
        files[slot] = file
    else:
        files.pop(slot, None)
    return _without_outgrown_example(workspace, replace(setup, files=files), slot)


def with_upload(workspace: Workspace, setup: Setup, slot: str, upload: Source) -> Setup:
    """How a table is read is forgotten with it, unless a new version takes its place."""
    file = workspace.keep(_free_name(setup, slot, upload.name), upload.data)
    sheets = _sheets(upload)
    beside = [setup.files[other].digest for other in forms.slots_beside(slot) & setup.files.keys()]
    replaced = setup.files.get(slot)
    if replaced and PurePath(replaced.name).stem == PurePath(file.name).stem:
        sheet = replaced.sheet if replaced.sheet in sheets else ""
        encoding = UTF8 if _is_unicode(upload) else replaced.encoding
        file = replace(file, encoding=encoding, sheet=sheet)
    elif replaced:
        setup = _without_reading(setup, slot)
    if file.digest in beside and len(sheets) > 1 and not file.sheet:
        file = replace(file, sheet=sheets[1])  # one workbook for two inputs
    return with_file(workspace, setup, slot, file)


def _sheets(upload: Source) -> list[str]:
    return sheet_names(upload) if is_workbook(upload) else []


def _is_unicode(upload: Source) -> bool:
    try:
        upload.text()
    except InputError:
        return False
    return True


def with_copy(workspace: Workspace, setup: Setup, slot: str, other_slot: str) -> Setup:
    """A table that suits another task is taken along, unless that has one of its own."""
    if slot in setup.files or other_slot not in setup.files:
        return setup
    file = setup.files[other_slot]
    return with_file(workspace, setup, slot, replace(file, name=_free_name(setup, slot, file.name)))


def without_file(workspace: Workspace, setup: Setup, slot: str) -> Setup:
    return with_file(workspace, _without_reading(setup, slot), slot, None)


def with_text(workspace: Workspace, setup: Setup, slot: str, text: str) -> Setup:
    """What is typed is always UTF-8, whatever the file was."""
    if not text.strip():
        return with_file(workspace, setup, slot, None)
    edited = setup.files.get(slot)
    if edited is None:
        name = f"{slot}.txt" if slot in forms.TYPED_AS_LINES else f"{slot}.tsv"
    elif is_workbook(workspace.original(edited)):
        name = PurePath(edited.name).with_suffix(".tsv").name
    else:
        name = edited.name
    file = workspace.keep(_free_name(setup, slot, name), text.encode(errors="replace"))
    return with_file(workspace, setup, slot, replace(file, is_typed=True))


def with_job(setup: Setup, job: Job) -> Setup:
    """The data and the settings that a run had."""
    command = COMMANDS[job.command]
    files, options = dict(setup.files), dict(setup.options)
    for option in forms.controls(command):
        key = forms.key_of(command, option)
        files.pop(key, None)
        options.pop(key, None)
        if option.name in job.files:
            files[key] = job.files[option.name]
        if option.name in job.options:
            options[key] = job.options[option.name]
    return replace(setup, files=files, options=options)


def of_example(workspace: Workspace, example: Example) -> Setup:
    command = COMMANDS[example.task]
    files = {}
    for name, path in example.files.items():
        slot = forms.slot_of(command.parameters[name])
        files[slot] = workspace.keep(path.name, path.read_bytes())
    options = {}
    for name, value in example.options.items():
        option = command.parameters[name]
        is_one_of_several = option.kind is Kind.COLUMN and isinstance(value, str)
        options[forms.key_of(command, option)] = [value] if is_one_of_several else value
    return with_options(Setup(files, {}, example.name), options)


def _free_name(setup: Setup, slot: str, name: str) -> str:
    """The inputs of one command are downloaded into one folder."""
    others = forms.slots_beside(slot) & setup.files.keys()
    return file_name(name, [setup.files[other].name for other in others])


def _without_reading(setup: Setup, slot: str) -> Setup:
    prefix = forms.reading_prefix(slot)
    kept = {key: value for key, value in setup.options.items() if not key.startswith(prefix)}
    return replace(setup, options=kept)


def _without_outgrown_example(workspace: Workspace, setup: Setup, slot: str) -> Setup:
    """Once the main table is the user's own, what is left of the example goes."""
    example = examples().get(setup.example)
    if example is None or slot != forms.main_slot(COMMANDS[example.task]):
        return setup
    bundled = of_example(workspace, example)
    if slot in setup.files and _has_most_of(workspace, setup.files[slot], bundled.files[slot]):
        return setup
    files = {name: file for name, file in setup.files.items() if file != bundled.files.get(name)}
    options = dict(setup.options)
    for key, value in bundled.options.items():
        if options.get(key) == value:
            del options[key]
    return Setup(files, options)


def _has_most_of(workspace: Workspace, file: File, example: File) -> bool:
    """Whether most of its words are the example's."""
    try:
        words, bundled = _words(workspace, file), _words(workspace, example)
    except SublexError:
        return False
    return 2 * len(words & bundled) > len(words)


def _words(workspace: Workspace, file: File) -> set[str]:
    rows, _ = read_cells(grids.as_read(workspace, file))
    return {cell for row in rows for cell in row if cell}
