"""The options that say how a table is laid out, and how its words are written."""

from typing import Any

from sublex.options.option import Kind, Option, Panel


def column(name: str, label: str, text: str, **more: Any) -> Option:
    return Option(name, Kind.COLUMN, label, text, panel=Panel.READING, **more)


# On the page, each file has an encoding and a sheet of its own.
ENCODING = Option(
    "encoding",
    Kind.TEXT,
    "Encoding",
    "The files' encoding, if it is not UTF-8 or UTF-16.",
    default="utf-8",
    metavar="NAME",
    panel=Panel.NOWHERE,
)
SHEET = Option(
    "sheet",
    Kind.TEXT,
    "Sheet",
    "The sheet of a workbook.",
    otherwise="the first",
    metavar="NAME",
    panel=Panel.NOWHERE,
)
HEADER = Option(
    "header",
    Kind.YES_NO,
    "Header row",
    "Whether the table has a header.",
    otherwise="automatic",
    panel=Panel.READING,
)
TABLE = (HEADER, ENCODING, SHEET)

FEATURES = Option(
    "features",
    Kind.FILE,
    "Features",
    "A feature table, with a segment on each row.",
    otherwise="built-in IPA or ARPAbet",
)
WORDS = (
    Option(
        "spelling",
        Kind.SWITCH,
        "Ordinary spelling",
        "The words are in ordinary spelling, not IPA.",
        panel=Panel.READING,
    ),
    Option(
        "segments",
        Kind.TEXT,
        "Segments of several letters",
        "Segments of several letters, in unspaced words.",
        metavar='"tʃ ng"',
        panel=Panel.READING,
    ),
    column(
        "attributes",
        "predictor",
        "Let a column, such as gender, predict the class.",
        is_multiple=True,
        spelled="--attribute",
    ),
    Option(
        "nucleus_feature",
        Kind.TEXT,
        "Nucleus feature",
        "The feature that marks nuclei.",
        default="syllabic",
        metavar="NAME",
        panel=Panel.MORE_READING,
    ),
)

BASE = column("base", "base", "The column of bases, by name or number.")
DERIVATIVE = column("derivative", "derivative", "The column of derivatives.")
COUNT = column("count", "count", "A column of counts, or none.", may_be_none=True)
HOMOPHONES = (
    column("underlying", "underlying form", "A column of underlying forms.", may_be_none=True),
    column("morphemes", "morphemes", "A column that names the morphemes.", may_be_none=True),
)
LONG_TABLE = (
    column("lexeme", "lexeme", "In a table of paradigms, the column of lexemes."),
    column("cell", "cell", "In a table with one form a row, the column of cells."),
    column("form", "form", "In a table with one form a row, the column of forms."),
)
PAIRS = (
    *WORDS,
    BASE,
    DERIVATIVE,
    column("probability", "probability", "A column that weights each row.", may_be_none=True),
    COUNT,
    column(
        "frequency",
        "token frequency",
        "A column of token frequencies, which is only carried through.",
        may_be_none=True,
    ),
    *HOMOPHONES,
    Option(
        "skip_incomplete",
        Kind.SWITCH,
        "Skip incomplete rows",
        "Leave out rows with an empty base or derivative.",
        panel=Panel.MORE_READING,
    ),
    Option(
        "cells",
        Kind.CELLS,
        "Two cells to pair",
        "In a table of whole paradigms, the two cells to pair.",
        panel=Panel.MORE_READING,
    ),
    *LONG_TABLE,
    *TABLE,
)
CONDITIONS = column("by", "condition", "Cross the outcomes with this condition.", is_multiple=True)
RESPONSES = (
    BASE,
    DERIVATIVE,
    column(
        "response",
        "response",
        "The column of ratings, or none if each row is one answer.",
        may_be_none=True,
    ),
    COUNT,
    column(
        "rival",
        "rival form",
        "The column of the forms that they were set against, or none.",
        may_be_none=True,
    ),
    column("participant", "participant", "The column of participants, or none.", may_be_none=True),
    column(
        "classes", "class", "The column of classes, or none.", may_be_none=True, spelled="--class"
    ),
    *TABLE,
)
