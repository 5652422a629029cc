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
from sublex.web.records import Draft, File, Job, Project
from sublex.web.workspace import Workspace

MOST_UNDONE = 100


def change(project: Project, draft: Draft, typing: str = "") -> None:
    """A run of keys at the end of one text is one step. `typing` names that text."""
    if draft == project.draft:
        return
    if not (typing and typing == project.typing):
        project.earlier = [*project.earlier, project.draft][-MOST_UNDONE:]
    project.draft, project.undone, project.typing = draft, [], typing
    if draft.files and not (project.name or draft.example):
        project.name = PurePath(next(iter(draft.files.values())).name).stem


def typed_setting(draft: Draft, changes: Mapping[str, Any]) -> str:
    """The key of the one setting that the changes only add text to, if there is one."""
    for key, text in changes.items():
        earlier = draft.options.get(key, "")
        if len(changes) == 1 and isinstance(text, str) and text.startswith(str(earlier)):
            return key
    return ""


def typed_slot(workspace: Workspace, draft: Draft, slot: str, text: str) -> str:
    """The slot, if the text only adds to what it has."""
    earlier = workspace.original(draft.files[slot]).data if slot in draft.files else b""
    return slot if text.encode(errors="replace").startswith(earlier) else ""


def undo(project: Project) -> None:
    if project.earlier:
        project.undone.append(project.draft)
        project.draft, project.typing = project.earlier.pop(), ""


def redo(project: Project) -> None:
    if project.undone:
        project.earlier.append(project.draft)
        project.draft = project.undone.pop()


def with_options(draft: Draft, changes: Mapping[str, Any]) -> Draft:
    """An empty value puts its option back to the default."""
    options = dict(draft.options)
    for key, value in changes.items():
        if key not in forms.SETTINGS:
            raise InputError(f'There is no setting "{key}".')
        if is_given(value) and value != "":
            options[key] = as_typed(forms.SETTINGS[key], value, "The page")
        else:
            options.pop(key, None)
    return replace(draft, options=options)


def with_file(workspace: Workspace, draft: Draft, slot: str, file: File | None) -> Draft:
    files = dict(draft.files)
    if file:
        files[slot] = file
    else:
        files.pop(slot, None)
    return _without_outgrown_example(workspace, replace(draft, files=files), slot)


def with_upload(workspace: Workspace, draft: Draft, slot: str, upload: Source) -> Draft:
    """How a table is read is forgotten with it, unless a new version takes its place."""
    file = workspace.keep(_free_name(draft, slot, upload.name), upload.data)
    replaced = draft.files.get(slot)
    others = [other.digest for name, other in draft.files.items() if name != slot]
    if replaced and PurePath(replaced.name).stem != PurePath(file.name).stem:
        draft = _without_reading(draft, slot)
    if file.digest in others and is_workbook(upload):  # a second input, on its second sheet
        file = replace(file, sheet=next(iter(sheet_names(upload)[1:]), ""))
    return with_file(workspace, draft, slot, file)


def with_copy(workspace: Workspace, draft: Draft, slot: str, other_slot: str) -> Draft:
    """A table that suits another task is taken along, unless that has one of its own."""
    if slot in draft.files or other_slot not in draft.files:
        return draft
    file = draft.files[other_slot]
    return with_file(workspace, draft, slot, replace(file, name=_free_name(draft, slot, file.name)))


def without_file(workspace: Workspace, draft: Draft, slot: str) -> Draft:
    return with_file(workspace, _without_reading(draft, slot), slot, None)


def with_text(workspace: Workspace, draft: Draft, slot: str, text: str) -> Draft:
    """What is typed is always UTF-8, whatever the file was."""
    if not text.strip():
        return with_file(workspace, draft, slot, None)
    edited = draft.files.get(slot)
    if edited is None:
        name = f"{slot}.txt" if slot in forms.TYPED_AS_LINES else f"{slot}.tsv"
    elif is_workbook(workspace.original(edited)):
        name = PurePath(edited.name).with_suffix(".tsv").name
    else:
        name = edited.name
    file = workspace.keep(_free_name(draft, slot, name), text.encode(errors="replace"))
    return with_file(workspace, draft, slot, replace(file, is_typed=True))


def with_job(draft: Draft, job: Job) -> Draft:
    """The data and the settings that a run had."""
    command = COMMANDS[job.command]
    files, options = dict(draft.files), dict(draft.options)
    for option in forms.controls(command):
        key = forms.key_of(command, option)
        files.pop(key, None)
        options.pop(key, None)
        if option.name in job.files:
            files[key] = job.files[option.name]
        if option.name in job.options:
            options[key] = job.options[option.name]
    return replace(draft, files=files, options=options)


def of_example(workspace: Workspace, example: Example) -> Draft:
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
    return with_options(Draft(files, {}, example.name), options)


def _free_name(draft: Draft, slot: str, name: str) -> str:
    """The inputs of one command are downloaded into one folder."""
    others = forms.slots_beside(slot) & draft.files.keys()
    return file_name(name, [draft.files[other].name for other in others])


def _without_reading(draft: Draft, slot: str) -> Draft:
    kept = {key: value for key, value in draft.options.items() if not key.startswith(f"{slot}.")}
    return replace(draft, options=kept)


def _without_outgrown_example(workspace: Workspace, draft: Draft, slot: str) -> Draft:
    """Once the main table is the user's own, what is left of the example goes."""
    example = examples().get(draft.example)
    if example is None or slot != forms.main_slot(COMMANDS[example.task]):
        return draft
    bundled = of_example(workspace, example)
    if slot in draft.files and _has_most_of(workspace, draft.files[slot], bundled.files[slot]):
        return draft
    files = {name: file for name, file in draft.files.items() if file != bundled.files.get(name)}
    options = dict(draft.options)
    for key, value in bundled.options.items():
        if options.get(key) == value:
            del options[key]
    return Draft(files, options)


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
