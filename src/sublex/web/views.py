"""What the page is told of a project."""

from typing import Any

from sublex.api import examples
from sublex.options import COMMANDS
from sublex.web import jobs, previews
from sublex.web.bench import Bench
from sublex.web.records import File, Job, Project, Run


def state(bench: Bench, project: Project) -> dict[str, Any]:
    """All that the page draws, but for the contents of files and results."""
    with bench.workspace.locked():
        latest_model = bench.latest_model(project)
        current = {
            name: jobs.job_of(project.setup, command, latest_model)
            for name, command in COMMANDS.items()
        }
        runs = []
        for run in bench.workspace.runs():
            job = current.get(run.job.command) if run.project == project.id else None
            runs.append(_run(bench, run, job))
        projects = [
            {"id": other.id, "name": other.title, "changedAt": other.changed_at}
            for other in bench.workspace.projects()
        ]
    example = examples().get(project.setup.example)
    return {
        "id": project.id,
        "name": project.title,
        "task": project.task,
        "about": example.about if example else "",
        "files": {slot: _file(file) for slot, file in project.setup.files.items()},
        "options": project.setup.options,
        "applicable": {name: jobs.applicable(job) for name, job in current.items()},
        "previews": {name: previews.signature(job) for name, job in current.items()},
        "latestModel": latest_model,
        "trial": project.trial,
        "canUndo": bool(project.earlier),
        "canRedo": bool(project.undone),
        "projects": projects,
        "runs": runs,
    }


def started(bench: Bench, project: Project, run: Run) -> dict[str, Any]:
    return state(bench, project) | {"started": run.id}


def _file(file: File) -> dict[str, Any]:
    return {
        "name": file.name,
        "nameAsRead": file.name_as_read,
        "digest": file.digest,
        "encoding": file.encoding,
        "sheet": file.sheet,
        "isTyped": file.is_typed,
    }


def _run(bench: Bench, run: Run, current: Job | None) -> dict[str, Any]:
    """`current` is what its command would be run with now."""
    ending = bench.runner.ending(run)
    changed = jobs.changes(run.job, current) if current else []
    return {
        "id": run.id,
        "project": run.project,
        "name": run.name,
        "command": run.job.command,
        "isRunning": ending is None,
        "step": bench.runner.step(run),
        "problems": ending.problems if ending else [],
        "hasModel": bool(ending and "model.json" in ending.files),
        "changed": [option.label for option in changed],
    }
