"""The bundled examples."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import sublex
from sublex.api.result import Result
from sublex.errors import InputError, Progress, quiet, suggestion

_FOLDER = Path(__file__).parents[1] / "examples"
MAIN = "english"


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    about: str
    task: str
    files: dict[str, Path]  # by role
    options: dict[str, Any]


@cache
def examples() -> dict[str, Example]:
    listed = tomllib.loads((_FOLDER / "examples.toml").read_text(encoding="utf-8"))
    return {name: _example(name, entry) for name, entry in listed.items()}


def _example(name: str, entry: dict[str, Any]) -> Example:
    files = {role: _FOLDER / path for role, path in entry.get("shared", {}).items()}
    files |= {path.stem: path for path in sorted((_FOLDER / name).iterdir())}
    about, task = " ".join(entry["about"].split()), entry.get("task", "learn")
    return Example(name, entry["title"], about, task, files, entry.get("options", {}))


def example(name: str = MAIN, progress: Progress = quiet, **options: Any) -> Result:
    """Run a bundled example, perhaps with other options."""
    if name not in examples():
        raise InputError(
            f'There is no example "{name}". '
            f"{suggestion(name, examples())} See sublex example --list."
        )
    bundled = examples()[name]
    command = getattr(sublex, bundled.task)
    result: Result = command(**bundled.files | bundled.options | options, progress=progress)
    result.title = bundled.title
    return result
