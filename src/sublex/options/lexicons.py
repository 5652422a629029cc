"""The commands that learn from words, and the one that applies what they learn."""

from dataclasses import replace

from sublex.options import reading
from sublex.options.option import (
    FINITE,
    FROM_ONE,
    POSITIVE,
    Command,
    Kind,
    Option,
    Panel,
    Prerequisite,
)
from sublex.options.tableaux import A_PRIORI, ASSIGN

PAIRS = Option("pairs", Kind.FILE, "Word pairs", "A base and its derivative on each row.")
WUGS = Option("wugs", Kind.FILE, "New words", "New words to predict, one on each row.")
MODEL = Option("model", Kind.MODEL, "Model", "A model that was learned from words.")
CONSTRAINTS = Option(
    "constraints",
    Kind.FILE,
    "Constraints",
    "Your own constraints, one on each line, such as *[+voice]#.",
    otherwise="found in the pairs",
)

_GRAMMARS = (
    Option(
        "method",
        Kind.CHOICE,
        "Method",
        "Train all the grammars together, or as Allen & Becker do.",
        default="joint",
        choices={"joint": "joint", "paper": "as in the paper"},
    ),
    Option(
        "min_size",
        Kind.INTEGER,
        "Smallest sublexicon",
        "Leave out sublexicons with fewer pairs.",
        default=1,
        range=FROM_ONE,
    ),
    Option(
        "sigma",
        Kind.NUMBER,
        "σ",
        "How closely to follow the lexicon: below 1 is smoother, above 1 is sharper. In the "
        "paper's method, the prior's standard deviation.",
        otherwise="1; paper: 100000",
        range=POSITIVE,
    ),
    Option(
        "induce",
        Kind.YES_NO,
        "Induce constraints",
        "Induce constraints.",
        otherwise="if none are given",
    ),
    Option(
        "mu",
        Kind.NUMBER,
        "μ",
        "The prior's mean for given constraints.",
        default=0,
        range=FINITE,
        panel=Panel.MORE,
    ),
    Option(
        "phonotactics",
        Kind.SWITCH,
        "Phonotactics",
        "Add a language-wide phonotactic grammar.",
        panel=Panel.MORE,
    ),
    Option(
        "grammars_proper",
        Kind.YES_NO,
        "Judge derivatives too",
        "Judge derivatives too, or only bases.",
        default=True,
        opposite="--gatekeepers-only",
        panel=Panel.MORE,
    ),
    Option(
        "divide_by_z",
        Kind.SWITCH,
        "Divide by Z",
        "Normalise each grammar before comparing them.",
        prerequisite=Prerequisite("method", ("paper",)),
        panel=Panel.MORE,
    ),
    Option(
        "size_prior",
        Kind.SWITCH,
        "Size prior",
        "Multiply each probability by the sublexicon's size.",
        prerequisite=Prerequisite("method", ("paper",), is_enforced=False),
        panel=Panel.MORE,
    ),
    Option(
        "sample",
        Kind.INTEGER,
        "Sample",
        "Learn from a fixed random sample of so many pairs.",
        otherwise="all the pairs",
        range=FROM_ONE,
        panel=Panel.MORE,
    ),
)
_OPERATIONS = (
    Option(
        "operations",
        Kind.CHOICE,
        "Kinds of operation",
        "The kinds of operation.",
        otherwise="the method's own",
        choices={"all": "all", "paper": "the paper's"},
        panel=Panel.MORE,
    ),
    Option(
        "mutation",
        Kind.CHOICE,
        "Mutations",
        "Change to a segment, or change features.",
        default="both",
        choices={"both": "both", "segmental": "segmental", "featural": "featural"},
        panel=Panel.MORE,
    ),
    Option(
        "source_oriented",
        Kind.TEXT,
        "Source-oriented",
        "Any of delete,mutate,metathesize: apply only to the same material.",
        metavar="KINDS",
        panel=Panel.MORE,
    ),
    Option(
        "last_nucleus",
        Kind.YES_NO,
        "Last nucleus as a locus",
        "Allow the last nucleus as a locus.",
        default=True,
        panel=Panel.MORE,
    ),
    Option(
        "threshold",
        Kind.INTEGER,
        "Threshold",
        "Drop hypotheses with fewer pairs before reduction.",
        default=1,
        range=FROM_ONE,
        panel=Panel.MORE,
    ),
)
_CONFIG = Option(
    "config",
    Kind.FILE,
    "Configuration",
    "A JSON configuration of the original learner.",
    panel=Panel.NOWHERE,  # it names files, and the page reads none by name
)

LEARN = Command(
    "learn",
    "Sublexical learner",
    "Find sublexicons and their grammars in word pairs, and predict new words.",
    (PAIRS,),
    (WUGS, CONSTRAINTS, reading.FEATURES, _CONFIG, *reading.PAIRS, *_GRAMMARS, *_OPERATIONS),
    last_is_optional=True,
)
INDEX = Command(
    "index",
    "Lexical indexation",
    "Rank constraints from word pairs, with clones for lexical classes.",
    (PAIRS,),
    (WUGS, CONSTRAINTS, reading.FEATURES, replace(A_PRIORI, slot="fixed"), ASSIGN, *reading.PAIRS),
)
PARADIGMS = Command(
    "paradigms",
    "Paradigms",
    "Fill the gaps in whole paradigms, and find their classes and principal parts.",
    (Option("table", Kind.FILE, "Paradigms", "A lexeme on each row, or a form on each row."),),
    (
        Option("fill", Kind.FILE, "Table to fill", "A second table, whose gaps are filled too."),
        reading.FEATURES,
        *reading.WORDS,
        *reading.LONG_TABLE,
        reading.column(
            "ignore", "no cell", "A column of a wide table that is no cell.", is_multiple=True
        ),
        *reading.TABLE,
    ),
)
PREDICT = Command(
    "predict",
    "Predict",
    "Apply a model to new words, or to new lexemes.",
    (MODEL, WUGS),
    (reading.BASE, *reading.HOMOPHONES, *reading.LONG_TABLE, *reading.TABLE),
    writes_files=False,
)
