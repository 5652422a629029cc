"""The commands for lexicons and models."""

from pathlib import Path
from typing import Any

import click

import sublex
from sublex.cli import options as o
from sublex.cli import terminal
from sublex.cli.running import run


@click.command()
@click.argument("name", default="english")
@click.option("--list", "listed", is_flag=True, help="List the examples.")
@o.together(o.OUTPUT, o.JSON)
def example(name: str, listed: bool, **options: Any) -> None:
    """Run a bundled example: by default, the English past tense."""
    from sublex.api import Table, examples

    if listed:
        terminal.show_table(
            Table("", ["name", "what it shows"], [(e.name, e.title) for e in examples().values()]),
            100,
        )
        return
    run("example", name, **options)
    click.echo(f"\n{examples()[name].about}", err=True)
    click.echo("Its files: " + ", ".join(map(str, examples()[name].files.values())), err=True)


@click.command()
@click.argument("pairs", required=False)
@o.together(
    o.WUGS, o.FEATURES, o.value("--constraints", "FILE", "Your own constraints. [default: induced]")
)
@o.value("--config", "FILE", "A JSON configuration of the original learner.")
@o.together(o.OUTPUT, o.JSON, o.LEXICON, o.LEARNER)
def learn(pairs: str | None, **options: Any) -> None:
    """Find sublexicons and their grammars in word pairs, and predict new words."""
    run("learn", pairs, **options)


@click.command()
@click.argument("model")
@click.argument("wugs")
@click.option("--explain", is_flag=True, help="Show each word's tableau instead.")
@o.together(o.TABLE, o.LONG_TABLE)
def predict(model: str, wugs: str, explain: bool, **options: Any) -> None:
    """Print a saved model's predictions for new words or lexemes, as a tab-separated table."""
    from sublex.api import Model

    loaded = sublex.load(model)
    if explain:
        if not isinstance(loaded, Model):
            raise click.UsageError("Paradigms have no tableaux. The evidence column explains them.")
        tables = loaded.explanations(Path(wugs), **options)
        for first in tables[:1]:
            terminal.show_read(first.read, aside=False)
            terminal.show_notices(first.notices)
        for table in tables:
            nearest = [
                f"{form} resembles {', '.join(pairs)}" for form, pairs in table.nearest.items()
            ]
            click.echo("\n".join([terminal.plain_table(table), *nearest]))
        return
    terminal.show_tsv(loaded.predict(Path(wugs), **options))


@click.command()
@click.argument("file")
@o.choice(
    "--kind",
    "pairs paradigms words responses features tableaux",
    "What the file holds. [default: guessed]",
)
@o.together(o.FEATURES, o.JSON, o.LEXICON)
def check(file: str, as_json: bool, **options: Any) -> None:
    """Show how a file is read, and all its problems."""
    result = sublex.check(file, **options)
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
def serve(port: int, no_browser: bool) -> None:
    """Open the workbench in your browser. Nothing leaves this computer."""
    from sublex.web import make_server

    server = make_server(port)
    address = f"http://127.0.0.1:{server.port}/"
    click.echo(f"sublex is at {address} (Ctrl-C stops it)")
    if not no_browser:
        click.launch(address)
    server.serve_forever()


COMMANDS = [example, learn, predict, check, serve]
