"""What every command gives back: something to read, and files to keep."""

import os
import platform
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import sublex
from sublex.errors import InputError, suggestion
from sublex.formats.output import Files, tsv, workbook, write_files
from sublex.formats.source import Source
from sublex.learners.tableau import Tableau
from sublex.report import figures, latex
from sublex.report.page import Page, Section
from sublex.report.table import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
MOST_LATEX_ROWS = 500
MOST_LATEX_TABLEAUX = 100


class Result(ABC):
    title: str
    headline: str
    notices: list[str]
    read: list[str]  # a line for each input, which gives the role of each of its columns
    sources: dict[str, Source]  # the inputs, which output must never overwrite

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

    def figures(self) -> dict[str, Callable[[], "Figure"]]:
        return {}

    def tableaux(self, most: int) -> Iterable[Tableau]:
        return ()

    def page(self) -> Page:
        notices = without_folders(self.notices, self.sources)
        return Page(self.title, self.headline, notices, self.sections(), self.read)

    def files(self) -> Files:
        tables = {
            f"{name}.tsv": _later(tsv, own.with_header) for name, own in self.tables().items()
        }
        return {**tables, "report.html": lambda: self.page().html()}

    def exports(self) -> Files:
        """Files for a paper, and for other programs."""
        tables = self.tables()
        drawn = {
            f"{name}.{kind}": _later(figures.saved, draw, kind)
            for name, draw in self.figures().items()
            for kind in ("svg", "pdf")
        }
        return {
            "results.xlsx": lambda: workbook(
                {name: own.with_header() for name, own in tables.items()}
            ),
            "results.tex": lambda: latex.document(
                map(_for_print, self._printed()), self.tableaux(MOST_LATEX_TABLEAUX)
            ),
            **drawn,
        }

    def _printed(self) -> Iterable[Table]:
        return self.tables().values()

    def write(self, folder: str | os.PathLike[str], export: bool = False) -> list[Path]:
        """Write the results into a folder: all of them, or none."""
        files = {**self.files(), **(self.exports() if export else {})}
        return self._write(Path(folder), self._named_for(Path(folder), files))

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


def _later(then: Callable[..., T], make: Callable[[], Any], *arguments: Any) -> Callable[[], T]:
    return lambda: then(make(), *arguments)


def _for_print(table: Table) -> Table:
    cut = f" (the first {MOST_LATEX_ROWS} rows)" * (len(table) > MOST_LATEX_ROWS)
    return Table(table.title + cut, table.header, table.rows[:MOST_LATEX_ROWS])


def provenance(sources: Mapping[str, Source]) -> dict[str, Any]:
    """What made a result. Files are named without their folders, which may be private."""
    loaded = {
        name: sys.modules[name].__version__ for name in ("numpy", "scipy") if name in sys.modules
    }
    return {
        "sublex_version": sublex.__version__,
        "libraries": {"Python": platform.python_version(), **loaded},
        "inputs": {
            role: {"name": Path(own.name).name, "sha256": own.sha256}
            for role, own in sources.items()
        },
    }


def given_sources(**inputs: Any) -> dict[str, Source]:
    return {role: Source.of(given, role) for role, given in inputs.items() if given is not None}


def without_folders(notices: Iterable[str], sources: Mapping[str, Source]) -> list[str]:
    """For files that may be shared, which should not tell where their inputs were kept."""
    plain = list(notices)
    for source in sources.values():
        plain = [notice.replace(source.name, Path(source.name).name) for notice in plain]
    return plain


_NUMBERS = ("min_size", "sigma", "mu", "sample", "threshold")


def sort_options(options: Mapping[str, Any], *kinds: type) -> list[Any]:
    """Keyword options, as one object of each kind. An option that is None keeps its default."""
    names = [{field.name for field in fields(kind)} for kind in kinds]
    if unknown := sorted(set(options).difference(*names)):
        raise InputError(
            f'There is no option "{unknown[0]}". {suggestion(unknown[0], set().union(*names))}'
        )
    given = {name: _normal(name, value) for name, value in options.items() if value is not None}
    if texts := [name for name in _NUMBERS if isinstance(given.get(name), str)]:
        raise InputError(f"{texts[0]} must be a number. Remove the quotation marks.")
    return [
        kind(**{n: v for n, v in given.items() if n in own})
        for kind, own in zip(kinds, names, strict=True)
    ]


def _normal(name: str, value: Any) -> Any:
    if isinstance(value, str) and name in ("attributes", "ignore"):
        return (value,)
    if isinstance(value, str) and name in ("segments", "source_oriented"):
        return tuple(value.replace(",", " ").split())
    value = value.tolist() if hasattr(value, "tolist") else value  # from NumPy or pandas
    return tuple(value) if isinstance(value, list) else value
