"""What a report says: a headline, notices and sections. The terminal and the page both show it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sublex.learners.tableau import Tableau
from sublex.report.rendering import render
from sublex.report.table import Table
from sublex.report.tableaux import printed

MOST_FORMS = 4
MOST_NEAREST = 3  # forms, each with the pairs that it resembles
MOST_CELLS = 400_000  # in all the tableaux of a page, which keeps it within a few megabytes
ALLEN_BECKER = (
    "Allen, Blake & Michael Becker (2015). "
    "Learning alternations from surface forms with sublexical phonology. Manuscript."
)
COETZEE = "Coetzee, Andries W. (2008). Learning lexical indexation."
SOURCES = {
    "sublexical": ALLEN_BECKER,
    "indexed": COETZEE,
    "bcd": (
        "Prince, Alan & Bruce Tesar (2004). Learning phonotactic distributions. "
        "In Constraints in Phonological Acquisition."
    ),
    "rcd": "Tesar, Bruce & Paul Smolensky (2000). Learnability in Optimality Theory.",
    "lfcd": (
        "Hayes, Bruce (2004). Phonological acquisition in Optimality Theory: the early stages. "
        "In Constraints in Phonological Acquisition."
    ),
    "maxent": (
        "Goldwater, Sharon & Mark Johnson (2003). "
        "Learning OT constraint rankings using a maximum entropy model."
    ),
    "mgl": (
        "Albright, Adam & Bruce Hayes (2003). Rules vs. analogy in English past tenses. "
        "Cognition 90."
    ),
    "gcm": "Nosofsky, Robert (1990). Relations between exemplar-similarity and likelihood models.",
    "predictability": (
        "Ackerman, Farrell & Robert Malouf (2013). Morphological organization: the low "
        "conditional entropy conjecture. Language 89."
    ),
    "principal parts": (
        "Finkel, Raphael & Gregory Stump (2007). Principal parts and morphological typology. "
        "Morphology 17."
    ),
    "gla": (
        "Boersma, Paul & Bruce Hayes (2001). Empirical tests of the Gradual Learning Algorithm."
    ),
    "nhg": (
        "Boersma, Paul & Joe Pater (2016). "
        "Convergence properties of a gradual learning algorithm for Harmonic Grammar."
    ),
    "hg": (
        "Potts, Christopher, Joe Pater, Karen Jesney, Rajesh Bhatt & Michael Becker (2010). "
        "Harmonic Grammar with linear programming."
    ),
    "ot": "Prince, Alan & Paul Smolensky (1993). Optimality Theory.",
    "ipa": "Hayes, Bruce (2009). Introductory Phonology, for the built-in features.",
}

LikelyForms = Sequence[tuple[str, float]]


@dataclass
class Section:
    title: str
    text: str = ""
    tables: Sequence[Table] = ()
    figure: str = ""  # SVG
    finding: str = ""  # the section's result in one line
    processes: Sequence[dict[str, Any]] = ()
    words: dict[str, Any] = field(default_factory=dict)


@dataclass
class Page:
    title: str
    headline: str
    notices: Sequence[str]
    sections: Sequence[Section]
    read: Sequence[str] = ()  # how each input was read

    def html(self) -> str:
        """One file that works offline."""
        return render("report.html", prefix="", **vars(self))

    def fragment(self, prefix: str = "") -> str:
        return render("results.html", prefix=prefix, **vars(self))


def word_list(words: Iterable[tuple[Tableau, LikelyForms | None]], total: int) -> dict[str, Any]:
    """The data behind a searchable list: each word's likeliest forms, and its tableau."""
    names: dict[str, int] = {}
    listed, cells = [], 0
    for tableau, forms in words:
        own = printed(tableau)
        ranked = forms or sorted(
            zip(tableau.candidates, tableau.probabilities, strict=True), key=lambda f: -f[1]
        )
        likely = [
            (form, float(f"{share:.5g}"))
            for i, (form, share) in enumerate(ranked[:MOST_FORMS])
            if i == 0 or share >= 0.005
        ]
        columns = [names.setdefault(name, len(names)) for name in own.constraints]
        flags = [[*map(int, own.winners)], [*map(int, own.breaks)]]
        listed.append(
            [
                own.input,
                likely,
                [own.input, columns, own.rows, own.probabilities, *flags] if own.rows else None,
                [(form, ", ".join(pairs)) for form, pairs in tableau.nearest[:MOST_NEAREST]],
            ]
        )
        if (cells := cells + (len(own.rows) + 1) * (len(columns) + 6)) > MOST_CELLS:
            break
    return {"words": listed, "names": list(names), "total": total}


def about(settings: dict[str, Any], provenance: dict[str, Any], methods: Iterable[str]) -> Section:
    version = provenance["sublex_version"]
    inputs = [(role, own["name"], own["sha256"]) for role, own in provenance["inputs"].items()]
    chosen = [(name.replace("_", " "), _setting(value)) for name, value in settings.items()]
    return Section(
        "About this run",
        tables=[
            Table(
                "Please cite",
                ["work"],
                [[f"sublex {version}."], *([SOURCES[m]] for m in methods if m in SOURCES)],
            ),
            Table("Inputs", ["role", "file", "SHA-256"], inputs),
            Table(
                "Versions",
                ["program", "version"],
                [("sublex", version), *provenance["libraries"].items()],
            ),
            Table("Settings", ["setting", "value"], chosen),
        ],
    )


def _setting(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {_setting(own)}" for name, own in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return (
        "default"
        if value is None
        else ("no", "yes")[value]
        if isinstance(value, bool)
        else str(value)
    )
