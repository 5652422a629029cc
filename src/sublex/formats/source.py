"""An input: the bytes of a file or an upload, or rows given in Python."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import webencodings

from sublex.errors import InputError, LimitError, place
from sublex.formats.python_values import as_table_text

MAX_BYTES = 200_000_000
_FILE_NAME = re.compile(r"(?i)\.(txt|[ct]sv|tab|xls[xmb]?|ods|json|in|dat)$|\w[/\\]\w|^~")
# What shows that a string is itself the input, where no file has that name.
_CONTENT = {
    "wugs": re.compile("."),
    "constraints": re.compile(r"[*\[#^$]|\b(Ident|Max|Dep)\b"),
}


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes
    path: Path | None = None
    header: bool | None = None  # whether it has one, where Python's types leave no doubt

    @classmethod
    def of(cls, given: Any, name: str = "input") -> "Source":
        """From a path, a data frame, a dictionary of columns, or a list of words, of pairs or of
        dictionaries. One wug or one constraint may be a plain string."""
        if isinstance(given, Source):
            return given
        if isinstance(given, str) and _is_content(given, name):
            header = None if "\n" in given else False
            return cls(name, given.encode(errors="replace"), header=header)
        if isinstance(given, str | os.PathLike):
            return cls._read(Path(given))
        if isinstance(given, bytes) or not isinstance(given, Iterable):
            raise InputError(f"The {name} must be a path, a list or a data frame.")
        text, header = as_table_text(given, name)
        return cls(name, text.encode(errors="replace"), header=header)

    @classmethod
    def _read(cls, path: Path) -> "Source":
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}. Check the name and the folder.") from None
        if len(data) > MAX_BYTES:
            raise LimitError(
                f"{path} is over {MAX_BYTES // 10**6} MB. Keep only the rows that you need."
            )
        return cls(os.fsencode(path).decode(errors="replace"), data, path)

    def beside(self, name: str) -> "Source":
        """A file that this one names. An upload has no folder, so it can name none."""
        if self.path is None:
            raise InputError(f"{self.name} needs the file {name}. Give that file itself.")
        return Source.of(self.path.parent / name)

    def sibling(self, suffix: str) -> "Source | None":
        path = self.path and self.path.with_suffix(suffix)
        return Source.of(path) if path and path.is_file() else None

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    def text(self, encoding: str = "utf-8") -> str:
        """With every kind of line end as a newline."""
        remedy = (
            "Save it as UTF-8, or name its encoding with --encoding, as in --encoding windows-1252."
        )
        try:
            text, _ = webencodings.decode(self.data, encoding, errors="strict")
        except UnicodeError as error:
            row = self.data[: getattr(error, "start", 0)].count(b"\n") + 1
            raise InputError(
                f"{place(self.name, row)}: this is not {encoding} text. {remedy}"
            ) from None
        except LookupError:
            raise InputError(
                f'--encoding: "{encoding}" is unknown. Try windows-1252 or macintosh.'
            ) from None
        if "\0" in text:
            raise InputError(f"{self.name} is not {encoding} text. {remedy}")
        return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_content(text: str, role: str) -> bool:
    if os.path.exists(text):  # noqa: PTH110 (Path.exists raises on a very long name)
        return False
    if "\n" in text:
        return True
    return role in _CONTENT and bool(_CONTENT[role].search(text)) and not _FILE_NAME.search(text)
