"""What each command does: pass its options to the API, and show what comes back."""

from pathlib import Path
from typing import Any

import click

import sublex
from sublex.cli import terminal
from sublex.cli.declared import declared
from sublex.options import COMMANDS
from sublex.options.checking import CHECK

MOST_EXPLAINED = 100  # tableaux
MOST_STEPS = 500

Arguments = dict[str, Any]

_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
_steps = click.option("--steps", is_flag=True, help="Also show the Support and the learning steps.")


def _output(function: Any) -> Any:
    out = click.option("--out", metavar="DIR", help="Write the results and a report there.")
    export = click.option(
        "--export", is_flag=True, help="With --out, add xlsx, LaTeX, figures and tableau files."
    )
    return out(export(_json(function)))


def _call(name: str, values: Arguments) -> Any:
    with terminal.progress() as progress:
        return getattr(sublex, name)(**values, progress=progress)


def _run(name: str, values: Arguments, out: str | None, export: bool, as_json: bool) -> Any:
    if export and not out:
        raise click.UsageError("--export needs a folder. Add --out DIR.")
    result = _call(name, values)
    written = result.write(out, export) if out else []
    terminal.show_result(result, as_json)
    terminal.show_written(written)
    return result


def _plain_command(name: str) -> click.Command:
    @declared(COMMANDS[name])
    @_output
    def command(values: Arguments, **output: Any) -> None:
        _run(name, values, **output)

    return command


@click.command()
@click.argument("name", default="english")
@click.option("--list", "is_listed", is_flag=True, help="List the examples.")
@_output
def example(name: str, is_listed: bool, **output: Any) -> None:
    """Run a bundled example: by default, the English past tense."""
    from sublex.api import Table, examples

    if is_listed:
        rows = [(bundled.name, bundled.title) for bundled in examples().values()]
        terminal.show_table(Table("", ["name", "what it shows"], rows), len(rows))
        return
    _run("example", {"name": name}, **output)
    click.echo(f"\n{examples()[name].about}", err=True)
    click.echo("Its files: " + ", ".join(map(str, examples()[name].files.values())), err=True)


@declared(COMMANDS["index"])
@_steps
@_output
def index(values: Arguments, steps: bool, **output: Any) -> None:
    model = _run("index", values, **output)
    if steps and not output["as_json"]:
        terminal.show_section(model.ranking.steps(), MOST_STEPS)


@declared(COMMANDS["rank"])
@click.option("--explain", is_flag=True, help="Also show the tableaux.")
@_steps
@_output
def rank(values: Arguments, explain: bool, steps: bool, **output: Any) -> None:
    result = _run("rank", values, **output)
    if output["as_json"]:
        return
    if explain:
        for table in result.explanations(MOST_EXPLAINED):
            terminal.show_table(table, len(table))
    if steps:
        terminal.show_section(result.steps(), MOST_STEPS)


@declared(COMMANDS["predict"])
@click.option("--explain", is_flag=True, help="Show each word's tableau instead.")
def predict(values: Arguments, explain: bool) -> None:
    from sublex.api import Model

    values["wugs"] = Path(values["wugs"])
    if not explain:
        terminal.show_tsv(_call("predict", values))
        return
    model = sublex.load(values.pop("model"))
    if not isinstance(model, Model):
        raise click.UsageError("Paradigms have no tableaux. The evidence column explains them.")
    terminal.show_explanations(model.explanations(**values))


@declared(COMMANDS["wugs"])
def wugs(values: Arguments) -> None:
    terminal.show_tsv(_call("wugs", values))


@declared(CHECK)
@_json
def check(values: Arguments, as_json: bool) -> None:
    result = sublex.check(**values)
    terminal.show_result(result, as_json)
    if result.problems:
        raise SystemExit("\n".join(f"Problem: {problem}" for problem in result.problems))


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8642,
    show_default=True,
    help="0 picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option(
    "--workspace",
    type=Path,
    metavar="DIR",
    envvar="SUBLEX_WORKSPACE",
    help="Where your work is kept. [default: among your account's application data]",
)
def serve(port: int, no_browser: bool, workspace: Path | None) -> None:
    """Open the workbench in your browser. Nothing leaves this computer."""
    import webbrowser

    from sublex.web.server import Server

    server = Server(workspace or Path(click.get_app_dir("sublex", roaming=False)), port)
    click.echo(f"sublex is at {server.address} (Ctrl-C stops it)")
    click.echo(f"Your work is kept in {server.workspace.folder}")
    if not no_browser:
        webbrowser.open(server.launcher().as_uri())
    server.serve()


ALL = [
    example,
    *map(_plain_command, ("learn", "paradigms", "typology", "evaluate")),
    index,
    rank,
    predict,
    wugs,
    check,
    serve,
]
