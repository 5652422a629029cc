"""What every command does: pass its options to the API, and show what comes back."""

from typing import Any

import click

import sublex
from sublex.cli import terminal


def call(function: str, *arguments: Any, **options: Any) -> Any:
    given = {name: value for name, value in options.items() if value not in (None, ())}
    with terminal.progress() as progress:
        return getattr(sublex, function)(*arguments, progress=progress, **given)


def run(
    function: str, *arguments: Any, out: str | None, export: bool, as_json: bool, **options: Any
) -> Any:
    if export and not out:
        raise click.UsageError("--export needs a folder. Add --out DIR.")
    result = call(function, *arguments, **options)
    written = result.write(out, export) if out else []
    terminal.show_result(result, as_json)
    terminal.show_written(written)
    return result
