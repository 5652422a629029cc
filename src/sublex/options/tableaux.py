"""The commands that learn from tableaux."""

from dataclasses import replace

from sublex.options import reading
from sublex.options.option import (
    FROM_ONE,
    FROM_ZERO,
    POSITIVE,
    Command,
    Kind,
    Option,
    Panel,
    Prerequisite,
    Range,
)

_RANKING = ("bcd", "rcd", "lfcd")
_WITH_RANKING = Prerequisite("algorithm", _RANKING)
_READ_BY_RANKING = Prerequisite("algorithm", _RANKING, is_enforced=False)
_WITH_MAXENT = Prerequisite("algorithm", ("maxent",))
_WITH_NOISE = Prerequisite("algorithm", ("gla", "nhg"))

TABLEAUX = Option(
    "tableaux",
    Kind.FILE,
    "Tableaux",
    "A candidate on each row: its input, its form, its frequency, then its violations. OTSoft, "
    "HGR and Praat files are read too.",
)
A_PRIORI = Option(
    "a_priori",
    Kind.FILE,
    "Fixed rankings",
    'Fixed rankings, in a file or typed as "A >> B".',
    is_multiple=True,
)
ASSIGN = Option(
    "assign",
    Kind.CHOICE,
    "A new word's class",
    "How a new word gets its class.",
    default="default",
    choices={"default": "the default class", "proportional": "proportional", "blend": "blend"},
)
WINNERS = (
    Option(
        "winners",
        Kind.FILE,
        "Winners",
        "A table of inputs and their outputs, or a PairDistribution.",
        otherwise="those in the tableaux, or beside a Praat grammar",
    ),
    Option(
        "distribution",
        Kind.TEXT,
        "Distribution",
        "Which distribution, or which language of the winners.",
        metavar="NAME",
        panel=Panel.MORE_READING,
    ),
    Option(
        "grammar",
        Kind.TEXT,
        "Praat grammar",
        "For a Praat collection: which grammar.",
        otherwise="the first",
        metavar="NAME",
        panel=Panel.MORE_READING,
    ),
)
FAMILIES = Option(
    "families",
    Kind.FAMILIES,
    "Constraint families",
    "Declare a constraint as markedness, IO or OO.",
    choices={"markedness": "markedness", "IO": "IO", "OO": "OO"},
    is_multiple=True,
    prerequisite=_READ_BY_RANKING,
    panel=Panel.MORE_READING,
    spelled="--family",
)
SIGMAS = Option(
    "sigmas",
    Kind.NUMBER,
    "σs to try",
    "Choose among these σs by cross-validation.",
    range=POSITIVE,
    is_multiple=True,
    spelled="--sweep-sigma",
)
FOLDS = Option(
    "folds",
    Kind.INTEGER,
    "Folds",
    "The folds of the cross-validation.",
    range=Range(2, 1e18, "a whole number, 2 or more"),
)
SEED = Option(
    "seed", Kind.INTEGER, "Seed", "The seed of the random numbers.", default=0, range=FROM_ZERO
)

_CLONING = (
    Option(
        "clone",
        Kind.YES_NO,
        "Clone constraints",
        "Clone constraints where words disagree.",
        otherwise="if morphemes are named",
        prerequisite=_WITH_RANKING,
    ),
    replace(ASSIGN, prerequisite=_READ_BY_RANKING),
)
_MAXENT = (
    Option(
        "sigma",
        Kind.NUMBER,
        "σ",
        "The prior's standard deviation.",
        otherwise="no prior",
        range=POSITIVE,
        prerequisite=_WITH_MAXENT,
    ),
    Option(
        "bias", Kind.FILE, "Priors", "Each constraint's μ and spread.", prerequisite=_WITH_MAXENT
    ),
    Option(
        "bias_spread",
        Kind.CHOICE,
        "The priors' spread",
        "Whether the priors' spread is σ or σ².",
        choices={"sigma": "σ", "variance": "σ²"},
        prerequisite=Prerequisite("bias", is_enforced=False),
    ),
    replace(SIGMAS, prerequisite=_WITH_MAXENT),
    replace(FOLDS, default=5, prerequisite=Prerequisite("sigmas")),
    Option(
        "test",
        Kind.SWITCH,
        "Test each constraint",
        "Standard errors, intervals, and a test of each constraint.",
        prerequisite=_WITH_MAXENT,
    ),
    Option(
        "against",
        Kind.FILE,
        "Other constraints",
        "Compare the same data under other constraints.",
        is_multiple=True,
        prerequisite=_WITH_MAXENT,
    ),
    Option(
        "without",
        Kind.TEXT,
        "Compare without",
        "Compare with a grammar that lacks these constraints.",
        is_multiple=True,
        prerequisite=_WITH_MAXENT,
        metavar="NAME",
    ),
)
_SAMPLING = (
    replace(SEED, prerequisite=_WITH_NOISE),
    Option(
        "presentations",
        Kind.INTEGER,
        "Presentations",
        "How many forms the learner hears.",
        default=400_000,
        range=Range(1, 100_000_000, "a whole number from 1 to 100,000,000"),
        prerequisite=_WITH_NOISE,
    ),
)

RANK = Command(
    "rank",
    "Rank or weight",
    "Rank or weight the constraints of tableaux (OTSoft, CSV, HGR or Praat).",
    (TABLEAUX,),
    (
        Option(
            "algorithm",
            Kind.CHOICE,
            "Algorithm",
            "How the grammar is learned.",
            default="bcd",
            choices={
                "bcd": "BCD",
                "rcd": "RCD",
                "lfcd": "LFCD",
                "maxent": "MaxEnt",
                "gla": "Stochastic OT (GLA)",
                "nhg": "Noisy HG",
                "hg": "HG",
            },
        ),
        FAMILIES,
        *WINNERS,
        A_PRIORI,
        Option("predict", Kind.FILE, "New tableaux", "Apply the grammar to these tableaux."),
        *_CLONING,
        *_MAXENT,
        *_SAMPLING,
        reading.ENCODING,
        reading.SHEET,
    ),
)
TYPOLOGY = Command(
    "typology",
    "Typology",
    "List the languages that the constraints predict. The tableaux need no winners.",
    (TABLEAUX,),
    (
        Option(
            "theory",
            Kind.CHOICE,
            "Theory",
            "With hg, also what weighting adds to ranking.",
            default="ot",
            choices={"ot": "OT", "hg": "HG, beside OT"},
        ),
        Option(
            "max_languages",
            Kind.INTEGER,
            "Most languages",
            "Stop beyond so many.",
            otherwise="200000; hg: 5000",
            range=FROM_ONE,
        ),
        *WINNERS,
        A_PRIORI,
        reading.ENCODING,
        reading.SHEET,
    ),
)
