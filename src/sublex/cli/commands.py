"""One function a command: it passes its options to the API and shows what comes back."""

from pathlib import Path
from typing import Any

import click

import sublex
from sublex.cli import options as o
from sublex.cli import terminal


def _call(function: str, *arguments: Any, **options: Any) -> Any:
    given = {name: value for name, value in options.items() if value not in (None, ())}
    with terminal.progress() as progress:
        return getattr(sublex, function)(*arguments, progress=progress, **given)


def _run(
    function: str, *arguments: Any, out: str | None, export: bool, as_json: bool, **options: Any
) -> Any:
    if export and not out:
        raise click.UsageError("--export needs a folder. Add --out DIR.")
    result = _call(function, *arguments, **options)
    written = result.write(out, export) if out else []
    terminal.show_result(result, as_json)
    terminal.show_written(written)
    return result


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
    _run("example", name, **options)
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
    _run("learn", pairs, **options)


@click.command()
@click.argument("model")
@click.argument("wugs")
@click.option("--explain", is_flag=True, help="Show each word's tableau instead.")
@o.TABLE
def predict(model: str, wugs: str, explain: bool, **options: Any) -> None:
    """Print a saved model's predictions for new words, as a tab-separated table."""
    loaded = sublex.load(model)
    if explain:
        tables = loaded.explanations(Path(wugs), **options)
        for first in tables[:1]:
            terminal.show_read(first.read, aside=False)
            terminal.show_notices(first.notices)
        for table in tables:
            terminal.show_table(table, len(table))
            for form, pairs in table.nearest.items():
                click.echo(f"{form} resembles {', '.join(pairs)}")
        return
    predictions = loaded.predict(Path(wugs), **options)
    terminal.show_read(predictions.read, aside=True)
    terminal.show_notices(predictions.notices)
    click.echo(predictions.to_tsv(), nl=False, color=True)


@click.command()
@click.argument("model")
@click.argument("responses", required=False)
@o.value("--against", "MODEL", "Compare with a second model.")
@o.value("--folds", "N", "Cross-validate on the model's own lexicon.", type=int)
@o.numbers("--sweep-sigma", "sigmas", float, "Learn again with each σ…")
@o.numbers("--sweep-min-size", "min_sizes", int, "…and with each minimum size.")
@o.value(
    "--jobs", "N", "Processes for folds and sweeps; -1 is all the cores. [default: 1]", type=int
)
@o.value("--response", "COLUMN", "The column of ratings, or none if each row is one answer.")
@o.value("--count", "COLUMN", "The column of counts.")
@o.value("--derivative", "COLUMN", "The column of derivatives.")
@click.option("--class", "classes", metavar="COLUMN", help="The column of classes, or none.")
@o.together(o.TABLE, o.OUTPUT, o.JSON)
def evaluate(model: str, responses: str | None, **options: Any) -> None:
    """Measure a model against speakers' responses, or against held-out words."""
    _run("evaluate", model, responses, **options)


STEPS = click.option("--steps", is_flag=True, help="Also show the Support and the learning steps.")


@click.command()
@click.argument("pairs")
@o.value("--constraints", "FILE", "The constraints to rank.", required=True)
@o.together(o.WUGS, o.FEATURES, o.ASSIGN, STEPS, o.OUTPUT, o.JSON, o.LEXICON)
def index(pairs: str, steps: bool, **options: Any) -> None:
    """Rank constraints from word pairs, with clones for lexical classes."""
    model = _run("index", pairs, **options)
    if steps and not options["as_json"]:
        terminal.show_section(model.ranking.steps(), most=500)


@click.command()
@click.argument("tableaux")
@o.choice("--algorithm", "bcd rcd lfcd maxent", "[default: bcd]")
@click.option(
    "--family",
    metavar="NAME=FAMILY",
    multiple=True,
    help="Declare a constraint as markedness, IO or OO.",
)
@o.flag(
    "--clone/--no-clone",
    "Clone constraints where words disagree. [default: if morphemes are named]",
)
@o.value(
    "--sigma", "S", "For maxent: the prior's standard deviation. [default: no prior]", type=float
)
@o.value("--bias", "FILE", "For maxent: each constraint's μ and spread.")
@o.choice("--bias-spread", "sigma variance", "Whether that spread is σ or σ².")
@o.value(
    "--winners", "FILE", "For a Praat grammar: its PairDistribution. [default: the one beside it]"
)
@o.value("--distribution", "NAME", "For a Praat collection: which distribution.")
@o.value("--grammar", "NAME", "For a Praat collection: which grammar. [default: the first]")
@o.together(o.ASSIGN, STEPS, o.ENCODING, o.SHEET, o.OUTPUT, o.JSON)
def rank(tableaux: str, family: tuple[str, ...], steps: bool, **options: Any) -> None:
    """Rank or weight the constraints of tableaux (OTSoft, CSV, HGR or Praat)."""
    if not all("=" in own for own in family):
        raise click.UsageError("--family takes NAME=FAMILY, as in --family Faith=IO.")
    result = _run("rank", tableaux, families=dict(own.rsplit("=", 1) for own in family), **options)
    if steps and options["algorithm"] != "maxent" and not options["as_json"]:
        terminal.show_section(result.steps(), most=500)


@click.command()
@click.argument("file")
@o.choice(
    "--kind", "pairs words responses features tableaux", "What the file holds. [default: guessed]"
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


COMMANDS = [example, learn, predict, evaluate, index, rank, check, serve]
