"""What the workbench keeps."""

from pathlib import PurePath
from typing import Any

from msgspec import Struct, field

from sublex.formats.options import Typed
from sublex.web.names import file_name

UTF8 = "utf-8"


class File(Struct, frozen=True):
    name: str
    digest: str  # under which its bytes are kept
    encoding: str = UTF8
    sheet: str = ""  # of a workbook, if it is not the one that would be read anyway
    is_typed: bool = False  # in the page, which makes it UTF-8

    @property
    def name_as_read(self) -> str:
        """A chosen sheet is read as a table of its own."""
        if not self.sheet:
            return self.name
        return file_name(f"{PurePath(self.name).stem} ({self.sheet}).tsv")


class Setup(Struct, frozen=True):
    """A project's data and settings at one moment."""

    files: dict[str, File] = field(default_factory=dict)  # by slot
    options: dict[str, Typed] = field(default_factory=dict)  # by the keys of `forms`
    example: str = ""  # from which it started, as long as its main table is that example's


class Project(Struct):
    id: str
    name: str = ""  # by default, that of its first file
    task: str = "learn"  # the command that was last in view
    setup: Setup = field(default_factory=Setup)
    undone: list[Setup] = field(default_factory=list)
    earlier: list[Setup] = field(default_factory=list)
    typing: str = ""  # the slot or setting at whose end the last change was typed
    trial: dict[str, Any] = field(default_factory=dict)  # what is typed under "Try it"
    changed_at: float = 0

    @property
    def title(self) -> str:
        example = f"{self.setup.example} (example)" if self.setup.example else ""
        return self.name or example or "Untitled"


class Job(Struct, frozen=True):
    """A command with its inputs, each under its name in the API."""

    command: str
    files: dict[str, File]
    options: dict[str, Typed]  # a model is given as the id of its run


class Run(Struct):
    id: str
    project: str
    number: int  # within the project
    name: str
    job: Job
    models: dict[str, File]  # those that the job names, as they were when it started
    started_at: float


class Ending(Struct):
    """How a run ended."""

    files: list[str] = field(default_factory=list)
    first_wug: str = ""
    problems: list[str] = field(default_factory=list)
