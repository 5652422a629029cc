"""What a model file holds, in the newest format. These classes describe the file and nothing else.

Any change to them is a new format: see `migrations.py`. Where order matters there is a list,
because tools may sort the keys of JSON. Words are lists of symbols.
"""

from typing import Any, Literal

import msgspec

Symbols = list[str]
Values = list[tuple[str, str]]  # features with their values
Number = int | float


class Record(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Tagged(Record, tag_field="kind"):
    """One of several alternatives, which its tag tells apart."""


# Loci


class Counted(Tagged, tag="counted"):
    edge: str
    skip: int
    width: int


class Nucleus(Tagged, tag="nucleus"):
    which: str


class SyllablePart(Tagged, tag="syllable part"):
    which: str
    part: str


class Foot(Tagged, tag="foot"):
    which: str
    by_weight: bool


class Opening(Tagged, tag="opening"):
    skeleton: str


class Whole(Tagged, tag="whole"):
    with_onset: bool


class Consonant(Tagged, tag="consonant"):
    index: int


class Searched(Tagged, tag="searched"):
    which: str
    values: Values


class Member(Tagged, tag="member"):
    which: str


class MemberEdge(Tagged, tag="member edge"):
    which: str


class Particle(Tagged, tag="particle"):
    particles: list[Symbols]


Locus = (
    Counted
    | Nucleus
    | SyllablePart
    | Foot
    | Opening
    | Whole
    | Consonant
    | Searched
    | Member
    | MemberEdge
    | Particle
)


# Material


class Fixed(Tagged, tag="fixed"):
    segments: Symbols


class Copy(Tagged, tag="copy"):
    locus: Locus
    unstressed: bool


class Harmonic(Tagged, tag="harmonic"):
    segments: Symbols
    names: list[str]
    trigger: Locus
    default: Symbols


Material = Fixed | Copy | Harmonic


# Changes


class Insertion(Tagged, tag="insertion"):
    locus: Locus
    side: str
    material: list[Material]


class Deletion(Tagged, tag="deletion"):
    locus: Locus
    source: Symbols


class Mutation(Tagged, tag="mutation"):
    locus: Locus
    segments: Symbols
    source: Symbols
    crosses_classes: bool


class FeatureChange(Tagged, tag="feature change"):
    locus: Locus
    values: Values
    old_values: Values


class Metathesis(Tagged, tag="metathesis"):
    locus: Locus
    source: Symbols


class VowelMelody(Tagged, tag="vowel melody"):
    segments: Symbols
    edge: str


class ProsodicMelody(Tagged, tag="prosodic melody"):
    melody: list[Values]
    edge: str


class Spreading(Tagged, tag="spreading"):
    locus: Locus
    name: str
    trigger: Locus


class Template(Tagged, tag="template"):
    consonants: int
    material: list[Material]


class Truncation(Tagged, tag="truncation"):
    locus: Locus


class Alternation(Tagged, tag="alternation"):
    locus: Locus
    values: Values
    source: Symbols
    segments: Symbols


class Everywhere(Tagged, tag="everywhere"):
    source: Symbols
    segments: Symbols
    members: Values
    values: Values
    before: Values
    after: Values


Change = (
    Insertion
    | Deletion
    | Mutation
    | FeatureChange
    | Metathesis
    | VowelMelody
    | ProsodicMelody
    | Spreading
    | Template
    | Truncation
    | Alternation
    | Everywhere
)


# How words are read and written


class Splitter(Record):
    separator: str
    spelling: bool
    segments: list[str]
    ejectives: bool
    leading_tones: list[str]
    marks_by_context: bool


class Chart(Record):
    kind: Literal["ipa", "letters", "table"]
    features: list[str]
    shared: dict[str, str]  # the values that all the rows have
    rows: list[list[str]]  # a symbol, then its values for the other features
    empty: dict[str, str]
    nucleus: str
    diacritics: list[tuple[str, Values]]
    synonyms: dict[str, str] | None


class Habits(Record):
    spellings: dict[str, str]
    places: dict[str, int]
    style: dict[str, str]


class Transcription(Record):
    splitter: Splitter
    chart: Chart
    segments: Symbols  # those attested
    habits: Habits


# What was learned. Constraints are numbered by their place in the mapping's list, and
# processes by their place among those of all the steps.

Weights = list[tuple[int, float]]
Ranks = list[tuple[int, int]]  # constraints, each with the stratum of one of its clones


class Pair(Record, array_like=True):
    base: str
    derivative: str
    home: str
    note: str
    cells: list[str]  # under the mapping's `columns`
    weight: float | None
    underlying: str
    morphemes: str


class Highlight(Record):
    constraint: int
    judges: Literal["base", "derivative"]
    weight: float
    members: Number
    violators: Number
    examples: list[str]


class Process(Record):
    description: str  # only for people who read the file
    changes: list[Change]
    size: Number
    bias: float
    gatekeeper: Weights
    proper: Weights
    partners: Weights
    resemblance: dict[str, float]  # by trait
    converged: bool
    examples: list[tuple[str, str]]
    given: str
    highlights: list[Highlight]


class Step(Record):
    name: str
    repeats: int
    edges: list[Literal["left", "right"]]
    processes: list[Process]


class Sublexicon(Record, array_like=True):
    path: list[int]
    size: Number
    examples: list[tuple[str, str]]


class Listing(Record, array_like=True):
    base: Symbols
    underlying: Symbols
    morphemes: str
    attributes: list[str]
    ranks: Ranks
    confined: bool


class Tableau(Record, array_like=True):
    input: str
    morphemes: list[str]
    base_of: int | None  # if it derives a base: the tableau of that word's derivative
    candidates: list[tuple[str, Number, list[int]]]  # each with its count and its violations


class Mapping(Record, tag_field="learner"):
    """From one paradigm cell to another."""

    cells: tuple[str, str]
    attributes: list[str]
    constraints: list[str]  # as lines of a constraints file
    columns: list[str]
    training: list[Pair]


class Sublexical(Mapping, tag="sublexical"):
    steps: list[Step]
    sublexicons: list[Sublexicon]
    proven_smallest: bool
    phonotactics: Weights


class Indexed(Mapping, tag="indexed"):
    operations: list[list[Change]]
    sizes: list[Number]
    stem_changes: list[tuple[Symbols, Symbols]]  # old and new
    base_affixes: list[tuple[Symbols, Symbols]]  # prefix and suffix
    strata: list[list[str]]
    families: list[str]
    ranks: list[list[int]]
    a_priori: list[tuple[int, int]]  # the higher and the lower constraint, from the top down
    conflicts: list[tuple[str, float]]
    classes: list[tuple[str, list[str]]]
    listings: list[Listing]
    listed_morphemes: list[tuple[str, Ranks]]
    tableaux: list[Tableau]
    underived_bases: int


class Lexeme(Record, array_like=True):
    """Cells are numbered by their place in the list of cells."""

    name: str
    part_of_speech: str
    attributes: list[str]
    forms: list[tuple[int, str]]  # with a tab between their symbols
    guesses: list[tuple[int, str]]
    gaps: list[int]
    defective: list[int]


class Paradigms(Record, tag_field="learner", tag="paradigms"):
    cells: list[str]
    attributes: list[str]
    lexemes: list[Lexeme]
    analogy_weights: list[tuple[str, float]]  # by cue
    form_weights: list[tuple[str, float]]


class Input(Record):
    name: str
    sha256: str


class Model(Record):
    sublex_version: str
    libraries: dict[str, str]
    inputs: dict[str, Input]  # by role
    notices: list[str]
    settings: dict[str, Any]  # the options of the API, by name
    transcription: Transcription
    mappings: tuple[Sublexical | Indexed | Paradigms]
