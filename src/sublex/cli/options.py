"""Options that several commands share. Each is None unless given, so defaults live in the API."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

Decorator = Callable[[Any], Any]


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def value(name: str, metavar: str, text: str, **more: Any) -> Decorator:
    if metavar == "FILE":
        more["type"] = Path  # the API might take a plain string for a word
    return click.option(name, metavar=metavar, help=text, **more)


def flag(name: str, text: str) -> Decorator:
    return click.option(name, is_flag=True, default=None, help=text)


def choice(name: str, choices: str, text: str) -> Decorator:
    return click.option(name, type=click.Choice(choices.split(), case_sensitive=False), help=text)


def numbers(name: str, destination: str, kind: type, text: str) -> Decorator:
    def parse(context: click.Context, parameter: click.Parameter, given: str | None) -> Any:
        try:
            return given and [kind(number) for number in given.split(",")]
        except ValueError:
            raise click.BadParameter(
                "give numbers with commas between them, as in 1,5,10"
            ) from None

    return click.option(name, destination, metavar="N,N,…", callback=parse, help=text)


ENCODING = value("--encoding", "NAME", "The files' encoding, if it is not UTF-8 or UTF-16.")
SHEET = value("--sheet", "NAME", "The sheet of a workbook. [default: the first]")
FEATURES = value("--features", "FILE", "A feature table. [default: built-in IPA or ARPAbet]")
WUGS = value("--wugs", "FILE", "New words to predict.")
JSON = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
ASSIGN = choice(
    "--assign", "default proportional blend", "How a new word gets its class. [default: default]"
)
OUTPUT = together(
    value("--out", "DIR", "Write the results and a report into this folder."),
    click.option(
        "--export", is_flag=True, help="With --out, add xlsx, LaTeX, figures and tableau files."
    ),
)
HEADER = flag("--header/--no-header", "Whether the table has a header. [default: found]")
TABLE = together(
    value("--base", "COLUMN", "The column of bases, by name or number."), HEADER, ENCODING, SHEET
)
LONG_TABLE = together(
    value("--lexeme", "COLUMN", "In a table of paradigms, the column of lexemes,"),
    value("--cell", "COLUMN", "and if it has one form a row, that of cells"),
    value("--form", "COLUMN", "and that of forms."),
)
WORDS = together(
    flag("--spelling", "The words are in ordinary spelling, not IPA."),
    value("--segments", '"tʃ ng"', "Segments of several letters, in unspaced words."),
    click.option(
        "--attribute",
        "attributes",
        metavar="COLUMN",
        multiple=True,
        help="Let a column, such as gender, predict the class.",
    ),
    value("--nucleus-feature", "NAME", "The feature that marks nuclei. [default: syllabic]"),
)
LEXICON = together(
    WORDS,
    TABLE,
    value("--derivative", "COLUMN", "The column of derivatives."),
    value("--probability", "COLUMN", "A column that weights each row, or none."),
    value("--count", "COLUMN", "A column that shares out each base among its derivatives."),
    value("--frequency", "COLUMN", "A column of token frequencies, which is only carried through."),
    value("--underlying", "COLUMN", "A column of underlying forms, for indexation."),
    value("--morphemes", "COLUMN", "A column that names each word's morphemes."),
    flag("--skip-incomplete", "Leave out rows with an empty base or derivative."),
    value("--cells", "FROM TO", "In a table of whole paradigms, the two cells to pair.", nargs=2),
    LONG_TABLE,
)
LEARNER = together(
    choice(
        "--method",
        "joint paper",
        "Train all the grammars together, or as Allen & Becker do. [default: joint]",
    ),
    value("--min-size", "N", "Leave out sublexicons with fewer pairs. [default: 1]", type=int),
    value(
        "--sigma",
        "S",
        "How closely to follow the lexicon: below 1 is smoother, above 1 is sharper. For "
        "--method paper, the prior's standard deviation. [default: 1, or 100000 for paper]",
        type=float,
    ),
    value("--mu", "M", "The prior's mean for given constraints. [default: 0]", type=float),
    flag("--induce/--no-induce", "Induce constraints. [default: only if none are given]"),
    flag("--phonotactics", "Add a language-wide phonotactic grammar."),
    choice(
        "--operations",
        "all paper",
        "The kinds of operation. [default: all for joint, paper for paper]",
    ),
    choice(
        "--mutation",
        "both segmental featural",
        "Change to a segment, or change features. [default: both]",
    ),
    value(
        "--source-oriented",
        "KINDS",
        "Any of delete,mutate,metathesize: apply only to the same material.",
    ),
    flag("--last-nucleus/--no-last-nucleus", "Allow the last nucleus as a locus. [default: yes]"),
    value(
        "--threshold",
        "N",
        "Drop hypotheses with fewer pairs before reduction. [default: 1]",
        type=int,
    ),
    flag(
        "--grammars-proper/--gatekeepers-only",
        "Judge derivatives too, or only bases. [default: both]",
    ),
    flag("--divide-by-z", "For paper: normalise each grammar before comparing them."),
    flag("--size-prior", "Multiply each probability by the sublexicon's size."),
    value("--sample", "N", "Learn from a fixed random sample of the pairs.", type=int),
)
