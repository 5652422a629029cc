"""A posted form as arguments for the API, and as the command that would repeat it."""

import shlex
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any

from flask import request

from sublex.api import Source
from sublex.errors import InputError


def _yes(text: str) -> bool:
    return text != "no"


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


Options = dict[str, Callable[[str], Any]]
_TEXT = (
    "encoding",
    "sheet",
    "base",
    "derivative",
    "probability",
    "count",
    "underlying",
    "morphemes",
    "segments",
    "lexeme",
    "cell",
    "form",
)
READING: Options = {
    **dict.fromkeys(_TEXT, str),
    "spelling": _yes,
    "header": _yes,
    "skip_incomplete": _yes,
    "attributes": _lines,
}
# Only these options reach the API, and none of them names a file.
OPTIONS: dict[str, Options] = {
    "learn": READING
    | {"method": str, "min_size": int, "sigma": float, "induce": _yes, "phonotactics": _yes},
    "index": READING | {"assign": str},
    "rank": {
        "encoding": str,
        "sheet": str,
        "algorithm": str,
        "clone": _yes,
        "assign": str,
        "sigma": float,
        "distribution": str,
    },
}
FILES = {
    "learn": ("pairs", "wugs", "constraints", "features"),
    "index": ("pairs", "wugs", "constraints", "features"),
    "rank": ("tableaux", "winners"),
}


def task() -> str:
    if (name := request.form.get("task", "")) not in OPTIONS:
        raise InputError("Choose a learner.")
    return name


def uploads(*roles: str) -> dict[str, Source]:
    """The first role is required. A file's name is only ever a label."""
    if roles[0] not in request.files:
        raise InputError(f"Add the {roles[0]} first: choose a file, drop one, or paste the text.")
    found: dict[str, Source] = {}
    for role in filter(request.files.__contains__, roles):
        name = PureWindowsPath(request.files[role].filename or role).name or role
        taken = any(own.name == name for own in found.values())
        found[role] = Source(f"{role}-{name}" if taken else name, request.files[role].read())
    return found


def options(kinds: Options) -> dict[str, Any]:
    found = {}
    for name, kind in kinds.items():
        if text := request.form.get(name, "").strip():
            try:
                found[name] = kind(text.replace(",", ".") if kind is float else text)
            except ValueError:
                raise InputError(
                    f'{name.replace("_", " ").capitalize()}: "{text}" is not a suitable number.'
                ) from None
    cells = tuple(request.form.get(name, "").strip() for name in ("cell_from", "cell_to"))
    return found | ({"cells": cells} if all(cells) and "cell" in kinds else {})


def command(name: str, sources: dict[str, Source], given: dict[str, Any]) -> str:
    paths = {role: "./" * own.name.startswith("-") + own.name for role, own in sources.items()}
    first, *others = paths
    words = [
        "sublex",
        name,
        paths[first],
        *(word for role in others for word in (f"--{role}", paths[role])),
    ]
    for option, value in given.items():
        flag = option.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif option == "attributes":
            words += [word for column in value for word in ("--attribute", column)]
        else:
            words += [f"--{flag}", *(value if isinstance(value, tuple) else [str(value)])]
    return shlex.join([*words, "--out", "results", "--export"])


def evaluation_command(responses: Source, models: int) -> str:
    second = ["--against", "second/model.json"] * (models > 1)
    return shlex.join(
        [
            "sublex",
            "evaluate",
            "results/model.json",
            f"./{responses.name}",
            *second,
            "--out",
            "fit",
            "--export",
        ]
    )
