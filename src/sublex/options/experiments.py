"""The commands for designing a wug test, and for analysing it."""

from dataclasses import replace

from sublex.options import reading
from sublex.options.lexicons import MODEL
from sublex.options.option import FROM_ONE, Command, Kind, Option, Panel, Prerequisite, Range
from sublex.options.tableaux import FOLDS, SEED, SIGMAS

_RIVALS = {"mgl": "Minimal generalization (mgl)", "gcm": "Generalized context model (gcm)"}
_WITH_RESPONSES = Prerequisite("responses")

WUGS = Command(
    "wugs",
    "Design a wug test",
    "Make up nonce words for an experiment, as a table that a model can predict.",
    (MODEL,),
    (
        Option(
            "number",
            Kind.INTEGER,
            "Number of words",
            "How many words.",
            default=40,
            range=Range(1, 10_000, "a whole number from 1 to 10,000"),
        ),
        Option(
            "like",
            Kind.TEXT,
            "Patterns to have",
            "A pattern that every word must have, such as [+nasal]#.",
            is_multiple=True,
            metavar="PATTERN",
        ),
        Option(
            "cross",
            Kind.TEXT,
            "Factors to cross",
            "An attribute, constraint or pattern to cross.",
            is_multiple=True,
            metavar="NAME",
        ),
        Option(
            "against",
            Kind.MODEL,
            "Disagreeing with",
            "Choose words on which this model, or mgl or gcm, disagrees most.",
            choices=_RIVALS,
        ),
        Option("avoid", Kind.FILE, "Words to avoid", "More words that must not come up."),
        replace(SEED, help="Another number gives other words."),
        reading.ENCODING,
    ),
    writes_files=False,
)
EVALUATE = Command(
    "evaluate",
    "Evaluate",
    "Measure a model against speakers' responses, or against held-out words.",
    (
        MODEL,
        Option(
            "responses",
            Kind.FILE,
            "Responses",
            "A base, a derivative and its rating or count on each row, or one trial on each.",
        ),
    ),
    (
        Option(
            "against",
            Kind.MODEL,
            "Rival models",
            "Compare with another model, or with mgl or gcm.",
            choices=_RIVALS,
            is_multiple=True,
            prerequisite=_WITH_RESPONSES,
        ),
        Option(
            "without",
            Kind.TEXT,
            "Compare without",
            "Compare with a model that lacks this attribute.",
            is_multiple=True,
            prerequisite=_WITH_RESPONSES,
            metavar="ATTRIBUTE",
            panel=Panel.MORE,
        ),
        replace(reading.CONDITIONS, prerequisite=_WITH_RESPONSES),
        Option(
            "test",
            Kind.SWITCH,
            "Test the constraints",
            "Fit the constraints' weights to the lexicon and to the speakers.",
            prerequisite=_WITH_RESPONSES,
        ),
        Option(
            "constraints",
            Kind.FILE,
            "Constraints to test",
            "Test these constraints, and not the model's own.",
            prerequisite=_WITH_RESPONSES,
            slot="tested",
        ),
        replace(FOLDS, help="Cross-validate on the model's own lexicon, with so many folds."),
        replace(
            SIGMAS, help="Learn again with each σ.", prerequisite=_WITH_RESPONSES, panel=Panel.MORE
        ),
        Option(
            "min_sizes",
            Kind.INTEGER,
            "Smallest sizes to try",
            "Learn again with each minimum size.",
            range=FROM_ONE,
            is_multiple=True,
            prerequisite=_WITH_RESPONSES,
            spelled="--sweep-min-size",
            panel=Panel.MORE,
        ),
        Option(
            "jobs",
            Kind.INTEGER,
            "Processes",
            "Processes for folds and sweeps; -1 is all the cores.",
            default=1,
            panel=Panel.MORE,
        ),
        *reading.RESPONSES,
    ),
    last_is_optional=True,
)
