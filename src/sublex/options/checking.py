"""The command that only reads. On the page, each file is checked as it is given."""

from sublex.options import reading
from sublex.options.option import Command, Kind, Option
from sublex.options.tableaux import WINNERS

KINDS = ("pairs", "paradigms", "words", "responses", "features", "constraints", "tableaux")

CHECK = Command(
    "check",
    "Check",
    "Show how a file is read, and all its problems.",
    (Option("file", Kind.FILE, "File", "Any input."),),
    (
        Option(
            "kind",
            Kind.CHOICE,
            "Kind",
            "What the file holds.",
            otherwise="guessed",
            choices={kind: kind for kind in KINDS},
        ),
        reading.FEATURES,
        Option(
            "model",
            Kind.MODEL,
            "Model",
            "Read words, responses or constraints as this model would.",
        ),
        *WINNERS,
        reading.CONDITIONS,
        *reading.PAIRS,
        *(option for option in reading.RESPONSES if option not in reading.PAIRS),
    ),
)
