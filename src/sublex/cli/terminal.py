"""Showing results and progress in the terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sublex.errors import Progress, counted

if TYPE_CHECKING:
    from rich.console import Console

    from sublex.api import Predictions, Result, Table
    from sublex.api.lexicons.model import Explanation
    from sublex.report.page import Section

MOST_PROCESSES = 15
PATIENCE = 2  # seconds before progress is written to a log
_OUR_FILES = (
    "model.json",
    "sublexicons.tsv",
    "processes.tsv",
    "training.tsv",
    "predictions.tsv",
    "weights.tsv",
    "classes.tsv",
    "conflict.tsv",
    "strata.tsv",
    "conditions.tsv",
    "languages.tsv",
    "results.xlsx",
    "results.tex",
    "evaluation.html",
    "grammar.OTGrammar",
)


def _console(stderr: bool = False) -> "Console":
    from rich.console import Console

    width = None if sys.stdout.isatty() else 10_000
    return Console(markup=False, highlight=False, emoji=False, width=width, stderr=stderr)


@contextmanager
def progress() -> Iterator[Progress]:
    if sys.stderr.isatty():
        with _console(stderr=True).status("Starting") as status:
            yield status.update
    else:
        start = time.monotonic()
        yield (
            lambda step: (
                click.echo(f"{step}…", err=True) if time.monotonic() - start > PATIENCE else None
            )
        )


def show_notices(notices: Sequence[str]) -> None:
    for notice in notices:
        click.echo(f"{click.style('Note:', fg='yellow')} {notice}", err=True)


def show_read(lines: Sequence[str], aside: bool) -> None:
    """`aside` keeps standard output for a table or for JSON."""
    for line in lines:
        click.secho(line, dim=True, err=aside)


def show_result(result: "Result", as_json: bool) -> None:
    show_read(result.read, aside=as_json)
    show_notices(result.notices)
    if as_json:
        click.echo(_json(result.to_dict() | {"read": result.read}))
        return
    click.secho(result.headline, bold=True)
    for section in result.summary():
        show_section(section)


def _json(found: dict[str, Any]) -> bytes:
    """JSON has no NaN, so an undefined figure is null. NumPy's numbers become plain ones."""
    from msgspec import json

    return json.format(json.encode(found, enc_hook=lambda number: number.item()), indent=1)


def show_section(section: "Section", most: int = 25) -> None:
    for text in filter(None, (section.finding, section.text)):
        click.echo(f"\n{text}")
    largest = sorted(section.processes, key=lambda card: -card.size)[:MOST_PROCESSES]
    for card in (card for card in section.processes if card in largest):
        examples = ", ".join(f"{base} → {derivative}" for base, derivative in card.examples[:3])
        name = click.style(card.name, fg="cyan", bold=True)
        click.echo(f"\n{name}  ({card.size_in_words})\n  {examples}")
        for reason in card.reasons[:3]:
            figures = "; ".join(filter(None, [reason.support, f"strength {reason.strength:.2f}"]))
            click.echo(
                f"  {reason.effect} if {reason.condition}" + click.style(f"  ({figures})", dim=True)
            )
    rest = len(section.processes) - MOST_PROCESSES
    if rest > 0:
        click.echo(f"\n… and {counted(rest, 'smaller one')}, which --out lists.")
    for table in section.tables:
        show_table(table, most)


def show_tsv(table: "Predictions") -> None:
    """Standard output gets the table alone."""
    show_read(table.read, aside=True)
    show_notices(table.notices)
    click.echo(table.to_tsv(), nl=False, color=True)


def show_explanations(tableaux: Sequence["Explanation"]) -> None:
    if tableaux:
        show_read(tableaux[0].read, aside=False)
        show_notices(tableaux[0].notices)
    for tableau in tableaux:
        lines = [_plain_table(tableau)]
        for form, pairs in tableau.nearest.items():
            lines.append(f"{form} resembles {', '.join(pairs)}")
        click.echo("\n".join(lines))


def _plain_table(table: "Table") -> str:
    """With its title, and never folded. This is far quicker than `show_table`."""
    from rich.cells import cell_len

    from sublex.report.rendering import show

    columns = []
    for number, cells in enumerate(zip(*table.with_header(), strict=True)):
        texts = [*map(show, cells)]
        widths = [len(text) if text.isascii() else cell_len(text) for text in texts]
        spaces = [" " * (max(widths) - width) for width in widths]
        sides = (spaces, texts) if table.is_numeric(number) else (texts, spaces)
        columns.append(map(str.__add__, *sides))
    header, *rows = ("   ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return "\n".join(["", table.title, header, "─" * cell_len(header), *rows, *table.notes])


def show_table(table: "Table", most: int) -> None:
    from rich import box
    from rich import table as rich_table
    from rich.text import Text

    from sublex.report.rendering import show

    if not table.rows:
        return
    drawn = rich_table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for i, name in enumerate(table.header):
        drawn.add_column(
            Text(name), justify="right" if table.is_numeric(i) else "left", overflow="fold"
        )
    for row in table.rows[:most]:
        drawn.add_row(*(Text(show(cell)) for cell in row))
    click.secho(f"\n{table.title}", bold=True)
    _console().print(drawn)
    if len(table) > most:
        click.echo(f"… and {counted(len(table) - most, 'more row')}, which --out or --json gives.")
    for note in table.notes:
        click.echo(note)


def show_written(paths: Sequence[Path]) -> None:
    if paths:
        (report,) = (path for path in paths if path.suffix == ".html")
        folder = report.parent
        click.echo(
            f"\nWrote {counted(len(paths), 'file')}. Open {report} to read the results.", err=True
        )
        older = [n for n in _OUR_FILES if (folder / n).exists() and folder / n not in paths]
        if older and report.name == "report.html":
            show_notices([f"{folder} also holds {', '.join(older)} from an earlier run."])
