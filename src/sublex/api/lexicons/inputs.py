"""The files that a learner of word pairs is given."""

from dataclasses import asdict, dataclass
from typing import TypeVar

from sublex.api.lexicons.model import Model
from sublex.api.provenance import provenance, without_folders
from sublex.constraints.constraint import Constraint
from sublex.constraints.vocabulary import Vocabulary
from sublex.errors import InputError, Progress
from sublex.formats.layout import Layout
from sublex.formats.lexicons.constraints import read_constraints
from sublex.formats.lexicons.expectations import Expected
from sublex.formats.lexicons.pairs import read_pairs
from sublex.formats.lexicons.wugs import Wugs, read_wugs_beside, wugs_of
from sublex.formats.source import Source
from sublex.learners.lexicon import Learned, Lexicon

AnyModel = TypeVar("AnyModel", bound=Model)


@dataclass
class LexiconInputs:
    """Everything is read before anything is learned, so that a bad file is found at once."""

    lexicon: Lexicon
    constraints: list[Constraint]
    wugs: Wugs | None
    sources: dict[str, Source]
    notices: list[str]
    layout: Layout
    statement: str

    @classmethod
    def read(
        cls, sources: dict[str, Source], layout: Layout, progress: Progress
    ) -> "LexiconInputs":
        if "pairs" not in sources:
            raise InputError("Give a file of word pairs, or a configuration that names one.")
        progress("Reading the files")
        reading = read_pairs(sources["pairs"], sources.get("features"), layout)
        if reading.problems:
            raise InputError(*reading.problems)
        lexicon = reading.lexicon
        vocabulary = Vocabulary(lexicon.transcription, lexicon.attributes)
        constraints = []
        if "constraints" in sources:
            constraints = read_constraints(sources["constraints"], vocabulary, layout.encoding)
        expected = Expected.of(lexicon, asdict(layout), lambda: lexicon)
        wugs = wugs_of(reading.wugs, expected, Layout()) if reading.wugs else None
        if "wugs" in sources:
            wugs = read_wugs_beside(sources["pairs"], sources["wugs"], expected, layout)
        is_packaged = reading.sources["pairs"] is not sources["pairs"]
        package = {"package": sources["pairs"]} if is_packaged else {}
        sources = sources | reading.sources | package
        return cls(lexicon, constraints, wugs, sources, reading.notices, layout, reading.statement)

    def model(self, kind: type[AnyModel], learned: Learned, progress: Progress) -> AnyModel:
        learned.notices[:0] = without_folders(self.notices, self.sources)
        learned.settings["reading"] = self.layout.changed()
        progress("Predicting")
        return kind(learned, provenance(self.sources), self.sources, self.wugs, self.statement)
