"""The commands for tableaux and rankings, and for typologies."""

from typing import Any

import click

from sublex.cli import options as o
from sublex.cli import terminal
from sublex.cli.running import run

MOST_EXPLAINED = 100  # tableaux

STEPS = click.option("--steps", is_flag=True, help="Also show the Support and the learning steps.")
A_PRIORI = click.option(
    "--a-priori",
    metavar="FILE",
    multiple=True,
    help='Fixed rankings: a file of them, or one typed as "A >> B".',
)
TABLEAUX = o.together(
    A_PRIORI,
    o.value(
        "--winners",
        "FILE",
        "A table of inputs and their outputs, or a PairDistribution. [default: those in the "
        "tableaux, or beside a Praat grammar]",
    ),
    o.value("--distribution", "NAME", "Which distribution, or which language of --winners."),
    o.value("--grammar", "NAME", "For a Praat collection: which grammar. [default: the first]"),
    o.ENCODING,
    o.SHEET,
    o.OUTPUT,
    o.JSON,
)
MAXENT = o.together(
    o.value(
        "--sigma", "S", "For maxent: the prior's standard deviation. [default: none]", type=float
    ),
    o.value("--bias", "FILE", "For maxent: each constraint's μ and spread."),
    o.choice("--bias-spread", "sigma variance", "Whether that spread is σ or σ²."),
    o.numbers("--sweep-sigma", "sigmas", float, "For maxent: choose σ by cross-validation,"),
    o.value("--folds", "N", "with so many folds. [default: 5]", type=int),
    o.flag("--test", "For maxent: standard errors, intervals, and a test of each constraint."),
    o.value(
        "--against",
        "FILE",
        "For maxent: compare the same data under other constraints,",
        multiple=True,
    ),
    o.value("--without", "NAME", "or without these constraints.", multiple=True),
)


@click.command()
@click.argument("pairs")
@o.value("--constraints", "FILE", "The constraints to rank. [default: proposed from the pairs]")
@o.together(o.WUGS, o.FEATURES, A_PRIORI, o.ASSIGN, STEPS, o.OUTPUT, o.JSON, o.LEXICON)
def index(pairs: str, steps: bool, **options: Any) -> None:
    """Rank constraints from word pairs, with clones for lexical classes."""
    model = run("index", pairs, **options)
    if steps and not options["as_json"]:
        terminal.show_section(model.ranking.steps(), most=500)


@click.command()
@click.argument("tableaux")
@o.choice("--algorithm", "bcd rcd lfcd maxent gla nhg hg", "[default: bcd]")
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
@o.together(o.ASSIGN, MAXENT)
@o.value("--seed", "N", "For gla and nhg: the seed of the random numbers. [default: 0]", type=int)
@o.value(
    "--presentations", "N", "For gla and nhg: the forms that it hears. [default: 400000]", type=int
)
@o.value("--predict", "FILE", "New tableaux, to which the learned grammar is applied.")
@click.option("--explain", is_flag=True, help="Also show the tableaux.")
@o.together(STEPS, TABLEAUX)
def rank(
    tableaux: str, family: tuple[str, ...], steps: bool, explain: bool, **options: Any
) -> None:
    """Rank or weight the constraints of tableaux (OTSoft, CSV, HGR or Praat)."""
    if not all("=" in declaration for declaration in family):
        raise click.UsageError("--family takes NAME=FAMILY, as in --family Faith=IO.")
    families = dict(declaration.rsplit("=", 1) for declaration in family)
    result = run("rank", tableaux, families=families, **options)
    if options["as_json"]:
        return
    for table in result.explanations(MOST_EXPLAINED) if explain else ():
        terminal.show_table(table, len(table))
    if steps:
        terminal.show_section(result.steps(), most=500)


@click.command()
@click.argument("tableaux")
@o.choice("--theory", "ot hg", "With hg, also what weighting adds to ranking. [default: ot]")
@o.value("--max-languages", "N", "Stop beyond so many. [default: 200000, or 5000 for hg]", type=int)
@TABLEAUX
def typology(tableaux: str, **options: Any) -> None:
    """List the languages that the constraints predict. The tableaux need no winners."""
    run("typology", tableaux, **options)


COMMANDS = [index, rank, typology]
