"""The last section of a report: what made it, and what to cite."""

from collections.abc import Iterable
from typing import Any

from sublex.report.page import Section
from sublex.report.table import Table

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


def about(settings: dict[str, Any], provenance: dict[str, Any], methods: Iterable[str]) -> Section:
    version = provenance["sublex_version"]
    works = [f"sublex {version}.", *(SOURCES[method] for method in methods if method in SOURCES)]
    inputs = [(role, file["name"], file["sha256"]) for role, file in provenance["inputs"].items()]
    versions = [("sublex", version), *provenance["libraries"].items()]
    chosen = [(name.replace("_", " "), _setting(value)) for name, value in settings.items()]
    tables = [
        Table("Please cite", ["work"], [[work] for work in works]),
        Table("Inputs", ["role", "file", "SHA-256"], inputs),
        Table("Versions", ["program", "version"], versions),
        Table("Settings", ["setting", "value"], chosen),
    ]
    return Section("About this run", tables=tables)


def _setting(value: object) -> str:
    if value is None:
        return "default"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        parts = (f"{name.replace('_', ' ')} {_setting(part)}" for name, part in value.items())
        return ", ".join(parts)
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return str(value)
