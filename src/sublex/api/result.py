"""What every command gives back: something to read, and files to keep."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from sublex.api.provenance import without_folders
from sublex.formats.output import Files, Rows, tsv, workbook, write_files
from sublex.formats.source import Source
from sublex.report import figures, latex
from sublex.report.figures import Drawing
from sublex.report.page import Page, Section
from sublex.report.sheets import table_sheet, tableau_sheet
from sublex.report.table import Table


class Result(ABC):
    title: str
    headline: str
    notices: list[str]
    read: list[str]  # a line for each input, which gives the role of each of its columns
    sources: dict[str, Source]  # the inputs, which output must never overwrite
    terms: ClassVar[Mapping[str, str]] = {}  # from which its glossary is taken

    @abstractmethod
    def summary(self) -> Sequence[Section]:
        """The main findings, as the terminal shows them."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The main findings as plain data, as `--json` prints them."""

    def sections(self) -> Sequence[Section]:
        """The whole report."""
        return self.summary()

    def tables(self) -> dict[str, Table]:
        """By the name of their file."""
        return {}

    def figures(self) -> dict[str, Drawing]:
        """By the name of their file."""
        return {}

    def page(self) -> Page:
        notices = without_folders(self.notices, self.sources)
        return Page(self.title, self.headline, notices, self.sections(), self.read, self.terms)

    def files(self) -> Files:
        tables = {f"{name}.tsv": partial(_tsv, table) for name, table in self.tables().items()}
        return {**tables, "report.html": lambda: self.page().html()}

    def exports(self) -> Files:
        """Files for a paper, and for other programs."""
        drawn = {}
        for name, draw in self.figures().items():
            for kind in ("svg", "pdf"):
                drawn[f"{name}.{kind}"] = partial(_figure_file, draw, kind)
        return {"results.xlsx": self._workbook, "results.tex": self._latex, **drawn}

    def write(self, folder: str | os.PathLike[str], export: bool = False) -> list[Path]:
        """Write the results into a folder: all of them, or none."""
        files = {**self.files(), **(self.exports() if export else {})}
        return self._write(Path(folder), self._named_for(Path(folder), files))

    def _latex_tables(self) -> Iterable[Table]:
        """Those that a paper might print."""
        return self.tables().values()

    def _workbook_tables(self) -> dict[str, Table]:
        """By the name of their sheet."""
        return self.tables()

    def _latex(self) -> str:
        return latex.document(self.page(), self._latex_tables())

    def _workbook(self) -> bytes:
        page = self.page()
        sheets: dict[str, Rows] = {
            name: table_sheet(table) for name, table in self._workbook_tables().items()
        }
        for section in page.sections:
            if section.words:
                sheets[section.words.name] = tableau_sheet(section.words)
        sheets["notices"] = [[line] for line in (page.headline, *page.read, *page.notices)]
        return workbook(sheets)

    def _named_for(self, folder: Path, files: Files) -> Files:
        """The files under the names that they get in this folder."""
        return files

    def _write(self, folder: Path, files: Files) -> list[Path]:
        inputs = (source.path for source in self.sources.values() if source.path)
        refusals: list[str] = []
        written = write_files(folder, files, inputs, refusals)
        self.notices += [refusal for refusal in refusals if refusal not in self.notices]
        return written

    def _repr_html_(self) -> str:
        return Page(self.title, self.headline, self.notices, self.summary(), self.read).fragment()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headline}>"


def _tsv(table: Table) -> str:
    return tsv(table.with_header())


def _figure_file(draw: Drawing, kind: str) -> bytes:
    return figures.saved(draw(), kind)
