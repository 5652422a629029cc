"""The commands for designing a wug test, and for analysing it."""

from typing import Any

import click

from sublex.cli import options as o
from sublex.cli import terminal
from sublex.cli.running import call, run


@click.command()
@click.argument("model")
@o.value("--number", "N", "How many words. [default: 40]", type=int)
@o.value("--like", "PATTERN", "A pattern that every word must have.", multiple=True)
@o.value("--against", "MODEL", "Choose words on which this model, mgl or gcm disagrees most.")
@o.value("--cross", "NAME", "An attribute, constraint or pattern to cross.", multiple=True)
@o.value("--avoid", "FILE", "More words that must not come up.")
@o.value("--seed", "N", "Another number gives other words. [default: 0]", type=int)
@o.ENCODING
def wugs(model: str, **options: Any) -> None:
    """Print nonce words for an experiment, as a table that predict reads."""
    terminal.show_tsv(call("wugs", model, **options))


@click.command()
@click.argument("model")
@click.argument("responses", required=False)
@o.value("--against", "MODEL", "Compare with another model, or with mgl or gcm.", multiple=True)
@o.value("--without", "ATTRIBUTE", "Compare with a model that lacks this attribute.", multiple=True)
@o.value("--by", "COLUMN", "Cross the outcomes with this condition.", multiple=True)
@o.flag("--test", "Fit the constraints' weights to the lexicon and to the speakers.")
@o.value("--constraints", "FILE", "Test these constraints, and not the model's own.")
@o.value("--folds", "N", "Cross-validate on the model's own lexicon.", type=int)
@o.numbers("--sweep-sigma", "sigmas", float, "Learn again with each σ…")
@o.numbers("--sweep-min-size", "min_sizes", int, "…and with each minimum size.")
@o.value(
    "--jobs", "N", "Processes for folds and sweeps; -1 is all the cores. [default: 1]", type=int
)
@o.value("--response", "COLUMN", "The column of ratings, or none if each row is one answer.")
@o.value("--count", "COLUMN", "The column of counts.")
@o.value("--derivative", "COLUMN", "The column of derivatives.")
@o.value("--rival", "COLUMN", "The column of the forms that they were set against, or none.")
@o.value("--participant", "COLUMN", "The column of participants, or none.")
@click.option("--class", "classes", metavar="COLUMN", help="The column of classes, or none.")
@o.together(o.TABLE, o.OUTPUT, o.JSON)
def evaluate(model: str, responses: str | None, **options: Any) -> None:
    """Measure a model against speakers' responses, or against held-out words."""
    run("evaluate", model, responses, **options)


COMMANDS = [wugs, evaluate]
