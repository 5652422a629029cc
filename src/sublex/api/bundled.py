"""The bundled examples."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sublex.api.inflecting import paradigms
from sublex.api.lexicons.indexing import index
from sublex.api.lexicons.learning import learn
from sublex.api.result import Result
from sublex.api.tableaux.ranking import rank
from sublex.errors import InputError, Progress, quiet, suggestion

_FOLDER = Path(__file__).parents[1] / "examples"
MAIN = "english"
TASKS: dict[str, Any] = {"learn": learn, "index": index, "rank": rank, "paradigms": paradigms}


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
    return {
        name: Example(
            name,
            own["title"],
            " ".join(own["about"].split()),
            own.get("task", "learn"),
            {role: _FOLDER / path for role, path in own.get("shared", {}).items()}
            | {path.stem: path for path in sorted((_FOLDER / name).iterdir())},
            own.get("options", {}),
        )
        for name, own in listed.items()
    }


def example(name: str = MAIN, progress: Progress = quiet, **options: Any) -> Result:
    """Run a bundled example, perhaps with other options."""
    if name not in examples():
        raise InputError(
            f'There is no example "{name}". '
            f"{suggestion(name, examples())} See sublex example --list."
        )
    own = examples()[name]
    result: Result = TASKS[own.task](**own.files | own.options | options, progress=progress)
    result.title = own.title
    return result
