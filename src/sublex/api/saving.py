"""What the results that can be saved share: models of word pairs, and of whole paradigms."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from sublex.api.result import Result
from sublex.formats.models import dump_model
from sublex.formats.output import Files, tsv
from sublex.report.about import about
from sublex.report.page import Section
from sublex.report.table import Table

if TYPE_CHECKING:
    from sublex.learners.lexicon import Learned
    from sublex.learners.paradigms.filling import ParadigmModel


@dataclass(frozen=True, repr=False)
class Predictions(Table):
    notices: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)

    def to_tsv(self) -> str:
        return tsv(self.with_header())


class SavableResult(Result):
    methods: ClassVar[tuple[str, ...]]  # what to cite
    learned: "Learned | ParadigmModel"
    provenance: dict[str, Any]
    origin: str  # a sentence on what it was learned from

    def save(self, path: str | os.PathLike[str]) -> None:
        self._write(Path(path).parent, {Path(path).name: self._json})

    def files(self) -> Files:
        return {"model.json": self._json, **super().files()}

    def _json(self) -> str:
        return dump_model(self.learned, self.provenance)

    def _about(self) -> Section:
        methods = (*self.methods, self.learned.transcription.inventory.chart.kind)
        return about(self.learned.settings, self.provenance, methods)
