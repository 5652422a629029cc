"""The commands for tableaux and rankings."""

from typing import Any

import click

from sublex.cli import options as o
from sublex.cli import terminal
from sublex.cli.running import run

STEPS = click.option("--steps", is_flag=True, help="Also show the Support and the learning steps.")


@click.command()
@click.argument("pairs")
@o.value("--constraints", "FILE", "The constraints to rank.", required=True)
@o.together(o.WUGS, o.FEATURES, o.ASSIGN, STEPS, o.OUTPUT, o.JSON, o.LEXICON)
def index(pairs: str, steps: bool, **options: Any) -> None:
    """Rank constraints from word pairs, with clones for lexical classes."""
    model = run("index", pairs, **options)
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
    result = run("rank", tableaux, families=dict(own.rsplit("=", 1) for own in family), **options)
    if steps and options["algorithm"] != "maxent" and not options["as_json"]:
        terminal.show_section(result.steps(), most=500)


COMMANDS = [index, rank]
