"""The command for whole paradigms."""

from typing import Any

import click

from sublex.cli import options as o
from sublex.cli.running import run


@click.command()
@click.argument("table")
@o.value("--fill", "FILE", "A second table, whose gaps are filled too.")
@o.value("--ignore", "COLUMN", "A column of a wide table that is no cell.", multiple=True)
@o.together(o.FEATURES, o.OUTPUT, o.JSON, o.WORDS, o.LONG_TABLE, o.HEADER, o.ENCODING, o.SHEET)
def paradigms(table: str, **options: Any) -> None:
    """Fill the gaps in whole paradigms, and find their classes and principal parts."""
    run("paradigms", table, **options)
