"""The command line: a thin shell over the API, which loads only once a command runs."""

import io
import sys

import click

from sublex import __version__
from sublex.cli import commands
from sublex.errors import SublexError
from sublex.tuning import tune_process


@click.group(
    commands=commands.ALL,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="sublex")
def group() -> None:
    """Learn how words alternate, and predict what speakers do with new words.

    Start with `sublex example`, or `sublex serve` for a page in your browser.
    """


def main() -> None:
    tune_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        group(prog_name="sublex")
    except SublexError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit(
            "Error: there is not enough memory. Use fewer pairs or constraints, "
            "or raise --min-size."
        )
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}.")
